//! A merged region's point. It must lie in the region's shape, which is on the lattice, and in its pixels too.

use marchland_geo::{Grid, Pixel, Point, Runs};

use super::lattice::Lattice;
use crate::ids::{ByLocation, LocationId};
use crate::tally::rounded;

/// A point on a pixel's very edge might fall on the other side in another program's arithmetic.
const MARGIN: f64 = 1e-6;
/// A straightened border lies less than this many cells from the lattice's.
const CLEARANCE: i32 = 2;
/// After the point, which is about a centimetre.
pub(in crate::cut) const DIGITS: u32 = 7;
/// How many pixels from a place its region's point is looked for.
const PLACE_PIXELS: f64 = 4.0;

/// Whether a point, and all that rounding could make of it, is in the pixels of a location.
pub(in crate::cut) fn is_safely_in(id: LocationId, [lon, lat]: Point, grid: &Grid, image: &Runs<u32>) -> bool {
    let around = [[-MARGIN, -MARGIN], [MARGIN, MARGIN], [-MARGIN, MARGIN], [MARGIN, -MARGIN]];
    let is_in = |point: Point| grid.pixel_at(point).is_some_and(|pixel| image.get(pixel) == id.label());
    around.iter().all(|[east, north]| is_in([lon + east, lat + north]))
}

/// For each region, a cell of the lattice whose centre is in its pixels: its middle, or else that of its widest row.
pub(in crate::cut) fn inner_cells(lattice: &Lattice, image: &Runs<u32>, map: &Grid) -> ByLocation<Pixel> {
    let suits = |id: LocationId, cell: Pixel| {
        lattice.ids.get(cell) == id.label() && is_safely_in(id, lattice.grid.centre(cell), map, image)
    };
    let mut inner: ByLocation<Pixel> = lattice.extents[1..].iter().map(|extent| extent.middle).collect();
    // The width of the row that each has so far. None can better a middle.
    let mut widths = inner.map(|id, &middle| if suits(id, middle) { usize::MAX } else { 0 });
    for (y, xs, label) in image.iter() {
        if let Some(id) = LocationId::of_label(label)
            && xs.len() > widths[id]
            && let Some(under) = lattice.grid.pixel_at(map.centre([(xs.start + xs.end) / 2, y]))
            && let Some(cell) = [under].into_iter().chain(lattice.grid.sides(under)).find(|&cell| suits(id, cell))
        {
            inner[id] = cell;
            widths[id] = xs.len();
        }
    }
    inner
}

/// A place's own point, or if that is on its region's very edge, the centre of a pixel nearby.
pub(in crate::cut) fn near_place(
    id: LocationId,
    place: Point,
    lattice: &Lattice,
    image: &Runs<u32>,
    map: &Grid,
) -> Option<Point> {
    let is_well_inside = |point: &Point| {
        let Some(cell) = lattice.grid.pixel_at(*point) else { return false };
        let is_own = |dx, dy| lattice.grid.step(cell, dx, dy).is_some_and(|other| lattice.ids.get(other) == id.label());
        (-CLEARANCE..=CLEARANCE).all(|dy| (-CLEARANCE..=CLEARANCE).all(|dx| is_own(dx, dy)))
            && is_safely_in(id, *point, map, image)
    };
    let pixel = map.pixel_at(place)?;
    let mut nearby: Vec<(Pixel, f64)> = map.around(pixel, PLACE_PIXELS * map.pixel_km2(pixel).sqrt()).collect();
    nearby.sort_by(|a, b| a.1.total_cmp(&b.1));
    let centres = nearby.into_iter().map(|(pixel, _)| map.centre(pixel).map(|axis| rounded(axis, DIGITS)));
    [place].into_iter().chain(centres).find(is_well_inside)
}
