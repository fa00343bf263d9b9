//! Douglas–Peucker simplification, for outlines that only place a name. Neighbours do not stay joined.

use marchland_formats::{Geometry, Point};

/// A ring that would collapse is simplified less.
pub fn simplified(shape: &Geometry, degrees: f64) -> Geometry {
    let Geometry::Polygons(polygons) = shape else { return shape.clone() };
    let ring = |ring: &Vec<Point>| {
        let attempt = |tolerance: f64| {
            let mut kept = vec![ring[0]];
            keep_corners(ring, tolerance, &mut kept);
            Some(kept).filter(|kept| kept.len() > 4)
        };
        [1.0, 0.25, 0.05].into_iter().find_map(|share| attempt(share * degrees)).unwrap_or_else(|| ring.clone())
    };
    Geometry::Polygons(polygons.iter().map(|polygon| polygon.iter().map(ring).collect()).collect())
}

/// Adds the points of `line` that matter, but for its first.
fn keep_corners(line: &[Point], tolerance: f64, kept: &mut Vec<Point>) {
    let last = line.len() - 1;
    let distances = (1..last).map(|index| (index, distance(line[index], line[0], line[last])));
    // A side over half the globe long would be read the other way round.
    let is_long = (line[last][0] - line[0][0]).abs() > 90.0;
    match distances.max_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((farthest, distance)) if distance > tolerance || is_long => {
            let corner = if distance > tolerance { farthest } else { line.len() / 2 };
            keep_corners(&line[..=corner], tolerance, kept);
            keep_corners(&line[corner..], tolerance, kept);
        }
        _ => kept.push(line[last]),
    }
}

fn distance([x, y]: Point, [ax, ay]: Point, [bx, by]: Point) -> f64 {
    let (dx, dy) = (bx - ax, by - ay);
    let along = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    libm::hypot(x - ax - along * dx, y - ay - along * dy)
}
