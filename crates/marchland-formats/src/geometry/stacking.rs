//! Which polygons of a drawing lie on which.

use std::cell::OnceCell;

use super::extents::{Extent, Extents};
use super::rings::{self, IndexedRing, Polygon};
use super::{Geometry, Point};

/// For each shape, the last one before it that `counts` and has its middle under it. `counts` is given the upper
/// shape's index, then the lower's.
pub(crate) fn shapes_beneath(shapes: &[&Geometry], counts: impl Fn(usize, usize) -> bool) -> Vec<Option<usize>> {
    let mut polygons: Vec<(usize, &Polygon)> = Vec::new();
    for (index, shape) in shapes.iter().enumerate() {
        polygons.extend(shape.polygons().iter().map(|polygon| (index, polygon)));
    }
    let indexed: Vec<OnceCell<Vec<IndexedRing>>> = polygons.iter().map(|_| OnceCell::new()).collect();
    let holds = |polygon: usize, point: Point| {
        let rings =
            indexed[polygon].get_or_init(|| polygons[polygon].1.iter().map(|ring| IndexedRing::new(ring)).collect());
        rings.iter().filter(|ring| ring.contains(point) == Some(true)).count() % 2 == 1
    };
    let mut boxes: Vec<_> = polygons.iter().map(|(_, polygon)| rings::extent(&polygon[0])).enumerate().collect();
    let (boxes, mut near) = (Extents::new(&mut boxes), Vec::new());

    let mut beneath = vec![None; shapes.len()];
    for (upper, shape) in shapes.iter().enumerate() {
        let Some([x, y]) = middle(shape) else { continue };
        near.clear();
        boxes.search(
            &|[west, south, east, north]: Extent| west <= x && x <= east && south <= y && y <= north,
            &mut near,
        );
        near.retain(|&polygon| polygons[polygon].0 < upper && counts(upper, polygons[polygon].0));
        near.sort_unstable();
        beneath[upper] = near.iter().rfind(|&&polygon| holds(polygon, [x, y])).map(|&polygon| polygons[polygon].0);
    }
    beneath
}

/// A point inside the largest polygon: the middle of the widest stretch of the line that halves it.
fn middle(shape: &Geometry) -> Option<Point> {
    let polygon = shape.polygons().iter().max_by(|a, b| rings::area(a).total_cmp(&rings::area(b)))?;
    let [_, south, _, north] = rings::extent(&polygon[0]);
    let y = south.midpoint(north);
    let mut crossings = Vec::new();
    for side in polygon.iter().flat_map(|ring| ring.windows(2)) {
        let ([ax, ay], [bx, by]) = (side[0], side[1]);
        if (ay > y) != (by > y) {
            crossings.push(ax + (bx - ax) * (y - ay) / (by - ay));
        }
    }
    crossings.sort_by(f64::total_cmp);
    let [from, to] = crossings.as_chunks().0.iter().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)))?;
    Some([from.midpoint(*to), y])
}
