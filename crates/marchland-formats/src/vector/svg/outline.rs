//! The geometry of a path: its curves as short sides, the area that its fill rule covers, and what a clip leaves.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::clip::FloatClip;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::string::clip::ClipRule;
use usvg::tiny_skia_path::{self, PathSegment};

use crate::geometry::extents::{self, Extent};
use crate::geometry::rings::{self, Polygon, Ring};
use crate::{Geometry, Point};

const MOST_SIDES_OF_A_CURVE: f64 = 128.0;
/// All the borders of 30,000 provinces, as one path, come to about a hundredth of this.
const MOST_CROSSINGS: f64 = 1e7;

/// SVG's `matrix(a b c d e f)`, with more precision than the library keeps.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Matrix(pub [f64; 6]);

impl Matrix {
    /// This after `inner`.
    pub fn after(self, inner: usvg::Transform) -> Self {
        let [a, b, c, d, e, f] = self.0;
        let [sx, ky, kx, sy, tx, ty] = [inner.sx, inner.ky, inner.kx, inner.sy, inner.tx, inner.ty].map(f64::from);
        Self([
            a * sx + c * ky,
            b * sx + d * ky,
            a * kx + c * sy,
            b * kx + d * sy,
            a * tx + c * ty + e,
            b * tx + d * ty + f,
        ])
    }

    fn apply(self, point: tiny_skia_path::Point) -> Point {
        let ([a, b, c, d, e, f], x, y) = (self.0, f64::from(point.x), f64::from(point.y));
        [a * x + c * y + e, b * x + d * y + f]
    }
}

/// Each subpath as a line that strays no more than `tolerance` from its curves.
pub(super) fn flatten(path: &tiny_skia_path::Path, matrix: Matrix, tolerance: f64) -> Vec<Vec<Point>> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(start) => lines.push(std::mem::replace(&mut line, vec![matrix.apply(start)])),
            PathSegment::LineTo(end) => line.push(matrix.apply(end)),
            PathSegment::QuadTo(a, end) => add_curve(&mut line, &[a, end].map(|point| matrix.apply(point)), tolerance),
            PathSegment::CubicTo(a, b, end) => {
                add_curve(&mut line, &[a, b, end].map(|point| matrix.apply(point)), tolerance);
            }
            PathSegment::Close => line.extend(line.first().copied()),
        }
    }
    lines.push(line);
    // Nothing of a map is as far out as a transform can throw it.
    let is_within_reach = |point: &Point| point.iter().all(|coordinate| coordinate.abs() < f64::from(f32::MAX));
    lines.retain(|line| line.len() > 1 && line.iter().all(is_within_reach));
    lines
}

/// Even steps, as many as Wang's formula asks, so that two neighbours who draw one curve each way get the same points.
fn add_curve(line: &mut Vec<Point>, controls: &[Point], tolerance: f64) {
    let Some(&start) = line.last() else { return };
    let mut hull = [start; 4];
    hull[1..=controls.len()].copy_from_slice(controls);
    let degree = controls.len();
    let bend = |three: &[Point]| {
        let [x, y] = [0, 1].map(|axis| three[0][axis] + three[2][axis] - 2.0 * three[1][axis]);
        (x * x + y * y).sqrt()
    };
    let sharpest = hull[..=degree].windows(3).map(bend).fold(0.0, f64::max);
    let sides =
        ((degree * (degree - 1)) as f64 * sharpest / (8.0 * tolerance)).sqrt().ceil().min(MOST_SIDES_OF_A_CURVE);
    for step in 1..sides as usize {
        // De Casteljau's construction.
        let (share, mut points) = (step as f64 / sides, hull);
        for count in (1..=degree).rev() {
            for index in 0..count {
                let [from, to] = [points[index], points[index + 1]];
                points[index] = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
            }
        }
        line.push(points[0]);
    }
    line.push(hull[degree]);
}

/// Whether outlines go to and fro so often that their crossings would fill the memory. Sides that sweep their box
/// `a` times across and `b` times down cross in up to about `a × b` places.
pub(super) fn is_scribble(outlines: &[Ring]) -> bool {
    let extent = rings::extent(outlines.iter().flatten());
    let sweeps = |axis: usize| {
        let sides = outlines.iter().flat_map(|outline| outline.windows(2));
        sides.map(|side| (side[1][axis] - side[0][axis]).abs()).sum::<f64>() / (extent[axis + 2] - extent[axis])
    };
    sweeps(0) * sweeps(1) > MOST_CROSSINGS
}

/// The area that `rule` paints within these outlines.
pub(super) fn fill(outlines: &[Ring], rule: usvg::FillRule) -> Vec<Polygon> {
    closed(outlines.simplify_shape(match rule {
        usvg::FillRule::NonZero => FillRule::NonZero,
        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
    }))
}

/// Polygons from [`fill`], joined where they touch or overlap.
pub(super) fn union(polygons: Vec<Polygon>) -> Vec<Polygon> {
    fill(&polygons.into_iter().flatten().collect::<Vec<_>>(), usvg::FillRule::NonZero)
}

fn closed(polygons: Vec<Polygon>) -> Vec<Polygon> {
    polygons.into_iter().map(|polygon| polygon.into_iter().map(rings::closed).collect()).collect()
}

/// The part of a shape that is within `window`.
pub(super) fn clip(shape: Geometry, window: &[Polygon]) -> Geometry {
    let extent = shape.extent();
    let near: Vec<Ring> = window.iter().flatten().filter_map(|ring| near_part(ring, extent)).collect();
    match shape {
        Geometry::Polygons(polygons) => {
            let outlines: Vec<Ring> = polygons.into_iter().flatten().collect();
            Geometry::Polygons(closed(outlines.overlay(&near, OverlayRule::Intersect, FillRule::NonZero)))
        }
        Geometry::Lines(lines) => Geometry::Lines(lines.clip_by(
            &near,
            FillRule::NonZero,
            ClipRule { invert: false, boundary_included: true },
        )),
        other => other,
    }
}

/// A ring that is the same within `extent` and has few points outside, since one coast may clip every province.
fn near_part(ring: &[Point], extent: Extent) -> Option<Ring> {
    let [west, south, east, north] = extent;
    let sides_beyond = |[x, y]: Point| {
        u8::from(x < west) | u8::from(y < south) << 1 | u8::from(x > east) << 2 | u8::from(y > north) << 3
    };
    if !extents::meet(rings::extent(ring), extent) {
        return None;
    }
    let mut kept = vec![ring[0]];
    for pair in ring[1..].windows(2) {
        if sides_beyond(kept[kept.len() - 1]) & sides_beyond(pair[0]) & sides_beyond(pair[1]) == 0 {
            kept.push(pair[0]);
        }
    }
    Some(kept)
}
