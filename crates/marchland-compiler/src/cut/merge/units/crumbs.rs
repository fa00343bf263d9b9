//! The tip of a sharp cape or inlet falls apart into single cells when it is drawn. They go to what lies around them.

use marchland_geo::{Grid, Pieces, Runs};

use crate::tally::commonest;

/// A crumb has no more cells than this, and lies this near to a larger piece of the same unit, or of water.
const CELLS: u32 = 3;

pub(super) fn sweep(units: &Runs<u32>, grid: &Grid) -> Runs<u32> {
    let pieces = Pieces::of(units, grid);
    let is_small = |number: u32| pieces.list[number as usize].pixels <= CELLS.into();
    let owner = |number: u32| pieces.list[number as usize].value;
    let mut owners: Vec<u32> = pieces.list.iter().map(|piece| piece.value).collect();
    for (number, piece) in (0..).zip(&pieces.list).filter(|&(number, _)| is_small(number)) {
        let is_source = |other: u32| owner(other) == piece.value && !is_small(other);
        if pieces.image.nearest(grid, piece.first, 2 * CELLS, is_source).is_some() {
            let beside = grid.sides(piece.first).map(|cell| pieces.image.get(cell)).filter(|&other| !is_small(other));
            owners[number as usize] = commonest(beside.map(|other| (owner(other), 1.0))).unwrap_or(piece.value);
        }
    }
    pieces.painted(&owners)
}
