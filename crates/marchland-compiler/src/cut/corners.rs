//! Corners at which four locations meet, which Paradox games reject. Each is mended by handing over one pixel.

use marchland_geo::{Grid, Pixel, four_way_corners, is_four_way};

use super::Partition;
use super::repair::Scope;

/// The eight pixels around one, in order round it, starting at a side.
const RING: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Clean,
    /// Some corner could be mended only at a price, so the partition must be looked over again.
    Disturbed,
}

/// `pixels` is how many each plot has.
pub(super) fn mend(
    partition: &mut Partition,
    grid: &Grid,
    mut pixels: Vec<u64>,
    min_pixels: u64,
    scope: &Scope,
) -> Outcome {
    let mut outcome = Outcome::Clean;
    for corner in four_way_corners(&partition.ids.only_rows(scope.rows.clone()), grid) {
        let Some(block) = grid.block(corner).filter(|block| is_four_way(block.map(|pixel| partition.ids.get(pixel))))
        else {
            continue;
        };
        if !block.iter().any(|&pixel| scope.has(partition.ids.get(pixel))) {
            continue;
        }
        let gifts = [(0, 1), (1, 0), (2, 3), (3, 2), (0, 2), (2, 0), (1, 3), (3, 1)].into_iter().map(|(from, to)| {
            let (pixel, giver, taker) = (block[from], partition.ids.get(block[from]), partition.ids.get(block[to]));
            let (old, new) = (partition.plot(giver), partition.plot(taker));
            let harm = u8::from(!can_spare(partition, grid, pixel)) + u8::from(pixels[giver as usize] <= min_pixels);
            let harm = harm + u8::from(makes_corner(partition, grid, pixel, taker));
            let (moves_coast, is_outside) = (old.is_land() != new.is_land(), !scope.has(giver) || !scope.has(taker));
            let is_seed = old.is_fixed() && old.seed == Some(pixel);
            ((moves_coast, harm, is_outside, !old.is_land(), is_seed, !old.is_like(new)), pixel, giver, taker)
        });
        if let Some(((moves_coast, harm, ..), pixel, giver, taker)) = gifts.min() {
            partition.ids.set(pixel, taker);
            pixels[giver as usize] -= 1;
            pixels[taker as usize] += 1;
            outcome = if harm > 0 || moves_coast { Outcome::Disturbed } else { outcome };
        }
    }
    outcome
}

/// Whether a pixel's location stays in one piece without it, judging by its eight neighbours.
fn can_spare(partition: &Partition, grid: &Grid, pixel: Pixel) -> bool {
    let id = partition.ids.get(pixel);
    let is_own = RING.map(|(dx, dy)| grid.step(pixel, dx, dy).is_some_and(|other| partition.ids.get(other) == id));
    let ends_a_group = |side: &usize| is_own[*side] && !(is_own[side + 1] && is_own[(side + 2) % 8]);
    [0, 2, 4, 6].into_iter().filter(ends_a_group).count() <= 1
}

fn makes_corner(partition: &Partition, grid: &Grid, pixel: Pixel, taker: u32) -> bool {
    let blocks =
        [(-1, -1), (0, -1), (-1, 0), (0, 0)].into_iter().filter_map(|(dx, dy)| grid.block(grid.step(pixel, dx, dy)?));
    blocks
        .map(|block| block.map(|other| if other == pixel { taker } else { partition.ids.get(other) }))
        .any(is_four_way)
}
