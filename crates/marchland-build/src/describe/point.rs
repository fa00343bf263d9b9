//! A merged region's point. It must lie in the region's shape, which is on the lattice, and in its pixels too.

use marchland_geo::{Grid, Pixel, Point, Runs};

use crate::cut::Board;

/// A point on a pixel's very edge might fall on the other side in another program's arithmetic.
const MARGIN: f64 = 1e-6;
/// A straightened border lies less than this many cells from the lattice's.
const CLEARANCE: i32 = 2;
/// How many pixels from a place its region's point is looked for.
const PLACE_PIXELS: f64 = 4.0;

/// Whether a point, and all that rounding could make of it, is in the pixels of an id.
pub(super) fn is_safely_in(id: u32, [lon, lat]: Point, grid: &Grid, ids: &Runs<u32>) -> bool {
    let around = [[-MARGIN, -MARGIN], [MARGIN, MARGIN], [-MARGIN, MARGIN], [MARGIN, -MARGIN]];
    around.iter().all(|[east, north]| grid.pixel_at([lon + east, lat + north]).is_some_and(|it| ids.get(it) == id))
}

/// By id, a cell of the lattice whose centre is in the region's pixels: its middle, or else that of its widest row.
pub(super) fn inner_cells(board: &Board, map: &Grid, middles: impl Iterator<Item = Pixel>) -> Vec<Pixel> {
    let (lattice, cells) = board.exact(map);
    let suits = |id: u32, cell: Pixel| cells.get(cell) == id && is_safely_in(id, lattice.centre(cell), map, &board.ids);
    let mut inner: Vec<Pixel> = middles.collect();
    // The width of the row that each has so far. None can better a middle.
    let mut widths: Vec<usize> =
        (0..).zip(&inner).map(|(id, &middle)| if id == 0 || suits(id, middle) { usize::MAX } else { 0 }).collect();
    for (y, xs, id) in board.ids.iter() {
        if xs.len() > widths[id as usize]
            && let Some(under) = lattice.pixel_at(map.centre([(xs.start + xs.end) / 2, y]))
            && let Some(cell) = [under].into_iter().chain(lattice.sides(under)).find(|&cell| suits(id, cell))
        {
            (inner[id as usize], widths[id as usize]) = (cell, xs.len());
        }
    }
    inner
}

/// A place's own point, or if that is on its region's very edge, the centre of a pixel nearby.
pub(super) fn near_place(id: u32, place: Point, board: &Board, map: &Grid) -> Option<Point> {
    let (lattice, cells) = board.exact(map);
    let is_well_inside = |point: &Point| {
        let Some(cell) = lattice.pixel_at(*point) else { return false };
        let is_own = |dx: i32, dy: i32| lattice.step(cell, dx, dy).is_some_and(|other| cells.get(other) == id);
        (-CLEARANCE..=CLEARANCE).all(|dy| (-CLEARANCE..=CLEARANCE).all(|dx| is_own(dx, dy)))
            && is_safely_in(id, *point, map, &board.ids)
    };
    let pixel = map.pixel_at(place)?;
    let mut nearby: Vec<(Pixel, f64)> = map.around(pixel, PLACE_PIXELS * map.pixel_km2(pixel).sqrt()).collect();
    nearby.sort_by(|a, b| a.1.total_cmp(&b.1));
    let centres = nearby.into_iter().map(|(pixel, _)| map.centre(pixel).map(|axis| super::rounded(axis, 7)));
    [place].into_iter().chain(centres).find(is_well_inside)
}
