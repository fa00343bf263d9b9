//! Corners at which four provinces meet. A grown map has none, but cutting, a new seam and a painter all make them.

use marchland_geo::{Corner, Gift, Grid, four_way_corners};

use super::cut::Cut;
use super::{Bounds, Limits, bounds};

/// A mended corner may make another, which the next round mends.
const ROUNDS: usize = 8;

/// What a gift does wrong, from the worst down.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Price {
    overgrows_taker: bool,
    starves_giver: bool,
    makes_corner: bool,
    changes_kind: bool,
    splits_giver: bool,
}

/// Hands over one pixel at each corner, and lists those pixels.
pub(super) fn mend(cut: &mut Cut, grid: &Grid, limits: &Limits) -> Vec<String> {
    let largest = limits.largest_box(grid.size());
    let mut boxes = bounds(&cut.ids, cut.parts.len() + 1);
    let mut mended = Vec::new();
    for _ in 0..ROUNDS {
        for top_left in four_way_corners(&cut.ids, grid) {
            let Some(corner) = Corner::at(top_left, &cut.ids, grid) else { continue };
            let kind = |id: u32| cut.parts[id as usize - 1].kind;
            let grown = |gift: &Gift| boxes[gift.taker as usize].with(Bounds::of_pixel(gift.pixel));
            let (gift, _) = corner.cheapest_gift(&cut.ids, grid, |gift| Price {
                overgrows_taker: !grown(gift).fits(largest),
                starves_giver: boxes[gift.giver as usize].pixels <= limits.fewest_pixels,
                makes_corner: gift.makes_corner,
                changes_kind: kind(gift.giver) != kind(gift.taker),
                splits_giver: gift.splits_giver,
            });
            boxes[gift.taker as usize] = grown(&gift);
            boxes[gift.giver as usize].pixels -= 1;
            cut.ids.set(gift.pixel, gift.taker);
            mended.push(format!("{},{}", gift.pixel[0], gift.pixel[1]));
        }
    }
    mended
}
