//! Rings on the plane: closing, winding, and which lies in which.

use std::borrow::Borrow;
use std::cell::OnceCell;

use super::Point;
use super::extents::{Extent, Extents};

pub(crate) type Ring = Vec<Point>;
pub(crate) type Polygon = Vec<Ring>;

pub(crate) fn closed(mut ring: Ring) -> Ring {
    if ring.first() != ring.last() {
        ring.push(ring[0]);
    }
    ring
}

/// Whether a closed ring has the three corners that an area needs.
pub(crate) fn is_ring(ring: &[Point]) -> bool {
    ring.len() >= 4
}

/// Twice the area; positive if anticlockwise.
fn signed_area(ring: &[Point]) -> f64 {
    ring.windows(2).map(|side| (side[0][0] - side[1][0]) * (side[0][1] + side[1][1] - 2.0 * ring[0][1])).sum()
}

/// The area within the outer ring and outside the holes.
pub(crate) fn area(polygon: &Polygon) -> f64 {
    let mut areas = polygon.iter().map(|ring| signed_area(ring).abs() / 2.0);
    areas.next().unwrap_or(0.0) - areas.sum::<f64>()
}

/// Turns the outer ring anticlockwise and the holes clockwise.
pub(crate) fn wind(polygon: &mut Polygon) {
    for (index, ring) in polygon.iter_mut().enumerate() {
        if (signed_area(ring) < 0.0) == (index == 0) {
            ring.reverse();
        }
    }
}

/// Sorts loose closed rings into polygons by what lies in what, since files get their winding wrong.
pub(crate) fn nest(mut rings: Vec<Ring>) -> Vec<Polygon> {
    if rings.len() == 1 {
        return vec![rings];
    }
    let extents: Vec<Extent> = rings.iter().map(extent).collect();
    let areas: Vec<f64> = rings.iter().map(|ring| signed_area(ring).abs()).collect();
    let mut eastward: Vec<usize> = (0..rings.len()).collect();
    eastward.sort_by(|&a, &b| extents[a][0].total_cmp(&extents[b][0]).then(areas[b].total_cmp(&areas[a])));

    // In this order a ring comes after all that surround it, and the last of those is the closest.
    let mut outer_of: Vec<Option<usize>> = vec![None; rings.len()];
    let indexed: Vec<OnceCell<IndexedRing>> = rings.iter().map(|_| OnceCell::new()).collect();
    let mut boxes: Vec<_> = eastward.iter().map(|&ring| extents[ring]).enumerate().collect();
    let (boxes, mut places) = (Extents::new(&mut boxes), Vec::new());
    for (place, &ring) in eastward.iter().enumerate() {
        let own = extents[ring];
        let surrounds = |other: Extent| (0..2).all(|axis| other[axis] <= own[axis] && own[axis + 2] <= other[axis + 2]);
        boxes.search(&surrounds, &mut places);
        places.sort_unstable();
        let mut earlier = places.drain(..).filter(|&other| other < place).map(|other| eastward[other]);
        let around = earlier
            .rfind(|&other| indexed[other].get_or_init(|| IndexedRing::new(&rings[other])).surrounds(&rings[ring]));
        outer_of[ring] = around.filter(|&around| outer_of[around].is_none());
    }

    drop(indexed);

    let mut polygons: Vec<Polygon> = vec![Vec::new(); rings.len()];
    let (outers, holes): (Vec<usize>, Vec<usize>) = (0..rings.len()).partition(|&ring| outer_of[ring].is_none());
    for ring in outers.into_iter().chain(holes) {
        polygons[outer_of[ring].unwrap_or(ring)].push(std::mem::take(&mut rings[ring]));
    }
    polygons.retain(|polygon| !polygon.is_empty());
    polygons
}

/// West, south, east and north.
pub(crate) fn extent(points: impl IntoIterator<Item: Borrow<Point>>) -> Extent {
    let empty = [f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY];
    points
        .into_iter()
        .map(|point| *point.borrow())
        .fold(empty, |[west, south, east, north], [x, y]| [west.min(x), south.min(y), east.max(x), north.max(y)])
}

/// A ring's sides sorted into bands of latitude, so that a coast with thousands of lakes is not walked for each.
pub(super) struct IndexedRing<'a> {
    south: f64,
    bands_per_unit: f64,
    bands: Vec<Vec<&'a [Point]>>,
}

impl<'a> IndexedRing<'a> {
    pub fn new(ring: &'a [Point]) -> Self {
        let [_, south, _, north] = extent(ring);
        // With more bands than this, the sides that cross several would outnumber the rest.
        let crossings = ring.windows(2).map(|side| (side[1][1] - side[0][1]).abs()).sum::<f64>() / (north - south);
        let count = ((ring.len() as f64 / (crossings + 8.0)) as usize).max(1);
        let mut indexed =
            Self { south, bands_per_unit: count as f64 / (north - south), bands: vec![Vec::new(); count] };
        for side in ring.windows(2) {
            let [from, to] = [side[0][1], side[1][1]].map(|y| indexed.band_of(y));
            for band in &mut indexed.bands[from.min(to)..=from.max(to)] {
                band.push(side);
            }
        }
        indexed
    }

    fn band_of(&self, y: f64) -> usize {
        (((y - self.south) * self.bands_per_unit) as usize).min(self.bands.len() - 1)
    }

    /// Rings may touch, so the first point of `inner` that is clear of this one decides.
    fn surrounds(&self, inner: &[Point]) -> bool {
        let middles = inner.windows(2).map(|side| [side[0][0].midpoint(side[1][0]), side[0][1].midpoint(side[1][1])]);
        inner.iter().copied().chain(middles).find_map(|point| self.contains(point)).unwrap_or(false)
    }

    /// Nothing if the point is on the ring.
    pub fn contains(&self, [x, y]: Point) -> Option<bool> {
        let mut inside = false;
        for side in &self.bands[self.band_of(y)] {
            let ([ax, ay], [bx, by]) = (side[0], side[1]);
            let turn = (bx - ax) * (y - ay) - (by - ay) * (x - ax);
            if turn == 0.0 && (ax.min(bx)..=ax.max(bx)).contains(&x) && (ay.min(by)..=ay.max(by)).contains(&y) {
                return None;
            }
            inside ^= (ay > y) != (by > y) && (turn > 0.0) == (by > ay);
        }
        Some(inside)
    }
}
