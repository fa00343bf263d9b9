//! Finding straits: the shortest gap of open water between each two landmasses that lie close.

use std::collections::BTreeMap;

use marchland_geo::{Grid, Pieces, Pixel, Raster, chord_km, parallel};
use marchland_package::{Class, Edge, EdgeKind};
use marchland_recipe::Result;
use marchland_recipe::values::Number;
use serde::{Deserialize, Serialize};

use crate::cut::Board;
use crate::layers::Layers;
use crate::measure::LandMask;

/// The side of the squares in which the greatest landmass is noted, so that open coasts are passed over quickly.
const BLOCK: u32 = 16;
/// A shore looks at most this many pixels out.
const MOST_REACH: f64 = 512.0;

/// Where two landmasses come close.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Gap {
    /// The smaller first.
    masses: [u32; 2],
    shores: [Pixel; 2],
    km: f64,
}

/// From the closest up. They depend on the coasts alone, which few edits move.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Gaps(Vec<Gap>);

/// For each two landmasses, a strait over the first gap that joins passable land and crosses nothing but water.
/// It is left out unless it passes a pixel that `is_wanted`.
pub(super) fn across(Gaps(gaps): &Gaps, board: &Board, is_wanted: &dyn Fn(Pixel) -> bool) -> Vec<Edge> {
    let mut straits = BTreeMap::new();
    for gap in gaps {
        if straits.contains_key(&gap.masses) {
            continue;
        }
        let [Some(a), Some(b)] = gap.shores.map(|pixel| board.at(pixel)) else { continue };
        if [a, b].iter().any(|&id| board.plot(id).class == Some(Class::Impassable)) {
            continue;
        }
        let pixels = board.grid.between(gap.shores[0], gap.shores[1]);
        let line = pixels.iter().filter_map(|&pixel| board.at(pixel));
        let (land, water): (Vec<_>, Vec<_>) = line.partition(|&id| board.plot(id).is_land());
        if !water.is_empty() && land.iter().all(|id| [a, b].contains(id)) {
            let via = Some(water[water.len() / 2].label());
            let strait = super::landed(super::crossing(EdgeKind::Strait, [a, b], via, ""), gap.shores, board);
            straits.insert(gap.masses, pixels.into_iter().any(is_wanted).then_some(strait));
        }
    }
    straits.into_values().flatten().filter(|edge| edge.a != edge.b && !board.touch(super::ends(edge))).collect()
}

pub(crate) fn find_gaps(LandMask(land): &LandMask, layers: &Layers, strait_km: &Number<0, 500>) -> Result<Gaps> {
    let masses = Pieces::of(land, &layers.grid);
    let lookout = Lookout::new(&masses, &layers.grid, layers.scale.km(**strait_km));
    let largest = (0..masses.list.len() as u32).filter_map(|mass| rank(&masses, mass)).max();
    let in_row = |y: usize| {
        let mut gaps = Vec::new();
        for (xs, mass) in masses.image.row(y as u32).iter() {
            // Each shore looks for larger landmasses only, so every pair is tried from one side.
            if rank(&masses, mass).is_some_and(|rank| Some(rank) != largest) {
                let shores = shore_pixels(&masses, y as u32, xs, mass).into_iter();
                gaps.extend(shores.flat_map(|shore| lookout.gaps_from(shore, mass)));
            }
        }
        gaps
    };
    let mut gaps = parallel::map(layers.grid.height as usize, in_row).concat();
    gaps.sort_by(|a, b| a.km.total_cmp(&b.km));
    Ok(Gaps(gaps))
}

/// Orders landmasses by size. Water has none.
type Rank = Option<(u64, u32)>;

fn rank(masses: &Pieces<bool>, mass: u32) -> Rank {
    Some(&masses.list[mass as usize]).filter(|piece| piece.value).map(|piece| (piece.pixels, mass))
}

struct Lookout<'a> {
    masses: &'a Pieces<bool>,
    grid: &'a Grid,
    limit_km: f64,
    /// By block.
    greatest: Raster<Rank>,
}

impl<'a> Lookout<'a> {
    fn new(masses: &'a Pieces<bool>, grid: &'a Grid, limit_km: f64) -> Self {
        let greatest = Raster::from_rows(grid.size().map(|side| side.div_ceil(BLOCK)), |y, blocks: &mut [Rank]| {
            let rows = y * BLOCK..(y * BLOCK + BLOCK).min(grid.height);
            for (xs, mass) in rows.flat_map(|y| masses.image.row(y).iter()) {
                let Some(rank) = rank(masses, mass) else { continue };
                for block in &mut blocks[(xs.start / BLOCK) as usize..xs.end.div_ceil(BLOCK) as usize] {
                    *block = Some(rank).max(*block);
                }
            }
        });
        Self { masses, grid, limit_km, greatest }
    }

    /// Whether a larger landmass than `mass` may lie within some columns of a pixel, in its row of blocks.
    fn may_see_larger(&self, [x, y]: Pixel, columns: i32, mass: u32) -> bool {
        let is_larger = |dx: i32| {
            let edge = if dx < 0 { 0 } else { self.grid.width - 1 };
            let x = self.grid.step([x, y], dx, 0).map_or(edge, |[x, _]| x);
            self.greatest[[x / BLOCK, y / BLOCK]] > rank(self.masses, mass)
        };
        (-columns..columns).step_by(BLOCK as usize).chain([columns]).any(is_larger)
    }

    /// The nearest pixel of each larger landmass within the limit.
    fn gaps_from(&self, from: Pixel, mass: u32) -> Vec<Gap> {
        let grid = self.grid;
        let sides = grid.pixel_km(from);
        let [columns, rows] = sides.map(|side| (self.limit_km / side).min(MOST_REACH) as i32 + 2);
        let ys = from[1].saturating_sub(rows as u32)..(from[1] + rows as u32 + 1).min(grid.height);
        let blocks = (ys.start / BLOCK..ys.end.div_ceil(BLOCK)).map(|block| block * BLOCK);
        let blocks = blocks.filter(|&top| self.may_see_larger([from[0], top], columns, mass));
        let width = i64::from(grid.width);
        let turns: &[i64] = if grid.wraps { &[0, -width, width] } else { &[0] };
        let window = |turn: &i64| {
            let x = i64::from(from[0]) + turn;
            let [left, right] = [-columns, columns + 1].map(|dx| (x + i64::from(dx)).clamp(0, width) as u32);
            (left < right).then_some((x, left..right))
        };
        let mut blocks = blocks.peekable();
        let windows: Vec<_> = blocks.peek().map_or(Vec::new(), |_| turns.iter().filter_map(window).collect());
        // Shores are half a pixel nearer than the centres of their pixels.
        let (own, pixel_km) = (rank(self.masses, mass), grid.pixel_km2(from).sqrt());

        let mut gaps: Vec<Gap> = Vec::new();
        for y in blocks.flat_map(|top| top.max(ys.start)..(top + BLOCK).min(ys.end)) {
            for (x, window) in windows.iter().cloned() {
                for (xs, other) in self.masses.image.row(y).within(window) {
                    if rank(self.masses, other) <= own {
                        continue;
                    }
                    let column = x.clamp(xs.start.into(), i64::from(xs.end) - 1);
                    let offset = [(column - x) as f64 * sides[0], f64::from(y.abs_diff(from[1])) * sides[1], 0.0];
                    let km = chord_km(offset, [0.0; 3]) - pixel_km;
                    let gap = Gap { masses: [mass, other], shores: [from, [column as u32, y]], km };
                    match gaps.iter_mut().find(|known| known.masses == gap.masses) {
                        Some(known) if km < known.km => *known = gap,
                        None if km <= self.limit_km => gaps.push(gap),
                        _ => {}
                    }
                }
            }
        }
        gaps
    }
}

/// The ends of a run of land, and every other pixel of it that has water above or below.
fn shore_pixels(masses: &Pieces<bool>, y: u32, xs: std::ops::Range<u32>, mass: u32) -> Vec<Pixel> {
    let beside = [y.wrapping_sub(1), y + 1].into_iter().filter_map(|y| masses.image.rows().get(y as usize));
    let exposed = beside
        .flat_map(|row| row.within(xs.clone()).filter(|&(_, other)| other != mass))
        .flat_map(|(xs, _)| xs.step_by(2));
    let mut columns: Vec<u32> = exposed.chain([xs.start, xs.end - 1]).collect();
    columns.sort_unstable();
    columns.dedup();
    columns.into_iter().map(|x| [x, y]).collect()
}
