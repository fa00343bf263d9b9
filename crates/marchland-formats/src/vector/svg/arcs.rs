//! Refuses arcs so vast that the library, which splits each to a fixed tolerance, would never finish.

use roxmltree::Node;
use svgtypes::{Length, PathParser, PathSegment};

use crate::error::Fault;

/// An arc of this radius takes about 200 curves.
const LARGEST_RADIUS: f64 = 1e13;
/// The library draws a straight line for an arc with a radius below this.
const SMALLEST_RADIUS: f64 = 1e-5;

pub(super) fn check(element: Node) -> Result<(), Fault> {
    let radii = ["r", "rx", "ry"].into_iter().filter_map(|name| element.attribute(name)?.parse::<Length>().ok());
    let of_shape = radii.map(|radius| radius.number.abs()).fold(0.0, f64::max);
    let of_path = element.attribute("d").filter(|data| data.contains(['a', 'A'])).map_or(0.0, largest_radius);
    if of_shape.max(of_path) <= LARGEST_RADIUS {
        return Ok(());
    }
    let line = element.document().text_pos_at(element.range().start).row;
    Err(Fault::new("an arc is far too large for any page; delete its shape").at(format!("line {line}")))
}

/// An upper bound. Radii that cannot span an arc's ends are scaled up until they do.
fn largest_radius(data: &str) -> f64 {
    let (mut reach, mut largest) = (0.0, 0.0_f64);
    for segment in PathParser::from(data).map_while(Result::ok) {
        reach += match segment {
            PathSegment::MoveTo { x, y, .. }
            | PathSegment::LineTo { x, y, .. }
            | PathSegment::CurveTo { x, y, .. }
            | PathSegment::SmoothCurveTo { x, y, .. }
            | PathSegment::Quadratic { x, y, .. }
            | PathSegment::SmoothQuadratic { x, y, .. }
            | PathSegment::EllipticalArc { x, y, .. } => x.abs() + y.abs(),
            PathSegment::HorizontalLineTo { x, .. } => x.abs(),
            PathSegment::VerticalLineTo { y, .. } => y.abs(),
            PathSegment::ClosePath { .. } => 0.0,
        };
        if let PathSegment::EllipticalArc { rx, ry, .. } = segment {
            let (short, long) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
            if short > SMALLEST_RADIUS {
                largest = largest.max(long).max(reach * long / short);
            }
        }
    }
    largest
}
