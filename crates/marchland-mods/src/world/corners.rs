//! Corners at which four provinces meet. A grown map has none, but cutting, a new seam and a painter all make them.

use marchland_geo::{Grid, Pixel, four_way_corners, is_four_way};

use super::cut::Cut;
use super::{Bounds, Limits, bounds};

/// A mended corner may make another, which the next round mends.
const ROUNDS: usize = 8;

/// Hands over one pixel at each corner, and lists those pixels.
pub(super) fn mend(cut: &mut Cut, grid: &Grid, limits: &Limits) -> Vec<String> {
    let largest = limits.largest_box(grid.size());
    let mut boxes = bounds(&cut.ids, cut.parts.len() + 1);
    let mut mended = Vec::new();
    for _ in 0..ROUNDS {
        for corner in four_way_corners(&cut.ids, grid) {
            let Some(pixels) = block(grid, corner) else { continue };
            let ids = pixels.map(|pixel| cut.ids.get(pixel));
            let price = |&(from, to): &(usize, usize)| {
                let (pixel, giver, taker) = (pixels[from], ids[from] as usize, ids[to] as usize);
                let own_sides = grid.sides(pixel).filter(|&side| cut.ids.get(side) == ids[from]).count();
                (
                    !boxes[taker].with(Bounds::of_pixel(pixel)).fits(largest),
                    boxes[giver].pixels <= limits.fewest_pixels,
                    makes_corner(cut, grid, pixel, ids[to]),
                    cut.parts[giver - 1].kind != cut.parts[taker - 1].kind,
                    own_sides == 2 && is_neck(cut, grid, pixels, from),
                )
            };
            let gifts = (0..4).flat_map(|from| [(from, from ^ 1), (from, from ^ 2)]);
            if let Some((from, to)) = gifts.min_by_key(price).filter(|_| is_four_way(ids)) {
                cut.ids.set(pixels[from], ids[to]);
                boxes[ids[from] as usize].pixels -= 1;
                boxes[ids[to] as usize] = boxes[ids[to] as usize].with(Bounds::of_pixel(pixels[from]));
                mended.push(format!("{},{}", pixels[from][0], pixels[from][1]));
            }
        }
    }
    mended
}

/// The two by two pixels with a given top left one, in reading order.
fn block(grid: &Grid, corner: Pixel) -> Option<[Pixel; 4]> {
    let [right, below, across] = [(1, 0), (0, 1), (1, 1)].map(|(dx, dy)| grid.step(corner, dx, dy));
    Some([corner, right?, below?, across?])
}

fn makes_corner(cut: &Cut, grid: &Grid, pixel: Pixel, taker: u32) -> bool {
    let id_at = |at: Pixel| if at == pixel { taker } else { cut.ids.get(at) };
    (0..4).filter_map(|n| block(grid, grid.step(pixel, -(n % 2), -(n / 2))?)).any(|at| is_four_way(at.map(id_at)))
}

/// Whether the pixel behind one of a block, seen from the corner, is another province's.
fn is_neck(cut: &Cut, grid: &Grid, block: [Pixel; 4], which: usize) -> bool {
    let outward = |bit: usize| if which & bit == 0 { -1 } else { 1 };
    let behind = grid.step(block[which], outward(1), outward(2));
    behind.is_some_and(|behind| cut.ids.get(behind) != cut.ids.get(block[which]))
}
