//! The plane of `map.svg`, `world.json` and `map.glb`. Its units are halves of the package's pixels, so that every
//! coordinate is a whole number.

use std::fmt::Write;

use marchland_geo::arcs::{Polygon, Topology, Vertex};
use marchland_geo::{Grid, Point, parallel};
use marchland_package::{Edge, Package};

use crate::seam;

pub(crate) const UNITS_PER_PIXEL: u32 = 2;

/// Its width and height.
pub(crate) fn size(grid: &Grid) -> [u32; 2] {
    grid.size().map(|side| UNITS_PER_PIXEL * side)
}

/// Where a longitude and latitude lie.
pub(crate) fn position(grid: &Grid, point: Point) -> Vertex {
    grid.to_image(point).map(|axis| (f64::from(UNITS_PER_PIXEL) * axis) as i32)
}

/// A line of positions in the image, in two or more pieces if it crosses the seam.
pub(crate) fn pieces(grid: &Grid, line: impl Iterator<Item = [f64; 2]>) -> Vec<Vec<Vertex>> {
    let [width, height] = grid.size().map(f64::from);
    let line = line.map(|[x, y]| [x, y.clamp(0.0, height)]);
    let pieces =
        if grid.wraps { seam::cut(line, width) } else { vec![line.map(|[x, y]| [x.clamp(0.0, width), y]).collect()] };
    seam::quantised(pieces, UNITS_PER_PIXEL.into())
}

/// A link over water, from shore to shore, or in a package with no shores from point to point.
pub(crate) fn crossing(Package { map, grid, .. }: &Package, edge: &Edge) -> Vec<Vec<Vertex>> {
    let ends = edge.shores().or_else(|| Some([map.location(edge.a)?.point(), map.location(edge.b)?.point()]));
    pieces(grid, ends.into_iter().flatten().map(|end| grid.to_image(end)))
}

/// A polygon's rings as vertices, with the first of each not repeated.
pub(crate) fn rings(shapes: &Topology, polygon: &Polygon) -> Vec<Vec<Vertex>> {
    let open = |mut vertices: Vec<Vertex>| {
        vertices.pop();
        vertices
    };
    polygon.iter().map(|ring| open(shapes.vertices(ring))).collect()
}

/// The SVG path of each location, in id order.
pub(crate) fn paths(shapes: &Topology) -> Vec<String> {
    let path = |polygons: &Vec<Polygon>| {
        polygons.iter().flat_map(|polygon| rings(shapes, polygon)).map(|ring| line_path(&ring) + "z").collect()
    };
    parallel::each(&shapes.shapes[1..], path)
}

/// The SVG path of one line.
pub(crate) fn line_path(vertices: &[Vertex]) -> String {
    let Some([x, y]) = vertices.first() else { return String::new() };
    let mut text = format!("M{x} {y}l");
    let steps = vertices.windows(2).flat_map(|edge| [edge[1][0] - edge[0][0], edge[1][1] - edge[0][1]]);
    for (index, step) in steps.enumerate() {
        // A minus sign is a separator too.
        _ = write!(text, "{}{step}", if index > 0 && step >= 0 { " " } else { "" });
    }
    text
}
