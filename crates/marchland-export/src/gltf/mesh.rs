//! Triangles and lines in the plane, from polygons and polylines.

use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;
use marchland_geo::arcs::{Polygon, Topology, Vertex};

use crate::plane;

/// A ribbon's corner reaches no further from its line than this many times its sides do.
const MITRE_LIMIT: f64 = 1.5;

/// With glTF's numbers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Lines = 1,
    /// Anticlockwise, as the map is seen.
    Triangles = 4,
}

pub(super) struct Mesh {
    pub mode: Mode,
    pub points: Vec<[f64; 2]>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// Has every vertex of the rings and no other, so neighbours meet without a crack. Delaunay's rule spares an
    /// engine's physics the slivers.
    pub fn of_polygons(shapes: &Topology, polygons: &[Polygon]) -> Self {
        let mut mesh = Self::new(Mode::Triangles);
        for polygon in polygons {
            let ring = |ring: Vec<Vertex>| ring.into_iter().map(|[x, y]| IntPoint::new(x, y)).collect();
            let rings: Vec<Vec<IntPoint<i32>>> = plane::rings(shapes, polygon).into_iter().map(ring).collect();
            let triangles = rings.uncheck_triangulate().into_delaunay().into_triangulation::<u32>();
            // They are anticlockwise with y up, and the plane has y down.
            let first = mesh.next_index();
            mesh.indices.extend(triangles.indices.iter().rev().map(|index| first + index));
            mesh.points.extend(triangles.points.iter().map(|point| [point.x, point.y].map(f64::from)));
        }
        mesh
    }

    /// From the plane's origin.
    pub fn of_rectangle([width, height]: [f64; 2]) -> Self {
        let points = vec![[0.0, 0.0], [0.0, height], [width, 0.0], [width, height]];
        Self { mode: Mode::Triangles, points, indices: vec![0, 1, 2, 2, 1, 3] }
    }

    /// Lines that are a pixel of the screen wide at any distance.
    pub fn of_hairlines<'a>(lines: impl Iterator<Item = &'a [Vertex]>) -> Self {
        let mut mesh = Self::new(Mode::Lines);
        for line in lines {
            let first = mesh.next_index();
            mesh.points.extend(line.iter().map(|vertex| vertex.map(f64::from)));
            mesh.indices.extend((first + 1..mesh.next_index()).flat_map(|index| [index - 1, index]));
        }
        mesh
    }

    /// Lines with a width on the ground.
    pub fn of_ribbons<'a>(lines: impl Iterator<Item = (&'a [Vertex], f64)>) -> Self {
        let mut mesh = Self::new(Mode::Triangles);
        for (line, width) in lines {
            let normals: Vec<[f64; 2]> = line.windows(2).map(|edge| normal(edge[0], edge[1])).collect();
            for (index, vertex) in line.iter().enumerate() {
                let [x, y] = vertex.map(f64::from);
                let [out_x, out_y] = mitre(normals[index.saturating_sub(1)], normals[index.min(normals.len() - 1)]);
                let left = mesh.next_index();
                mesh.points.extend([-width / 2.0, width / 2.0].map(|side| [x + side * out_x, y + side * out_y]));
                if index > 0 {
                    mesh.indices.extend([left - 2, left - 1, left, left, left - 1, left + 1]);
                }
            }
        }
        mesh
    }

    fn new(mode: Mode) -> Self {
        Self { mode, points: Vec::new(), indices: Vec::new() }
    }

    fn next_index(&self) -> u32 {
        self.points.len() as u32
    }
}

/// One unit to the right of an edge.
fn normal(from: Vertex, to: Vertex) -> [f64; 2] {
    let [x, y] = [0, 1].map(|axis| f64::from(to[axis] - from[axis]));
    let length = (x * x + y * y).sqrt().max(1.0);
    [-y / length, x / length]
}

/// Where the sides of two edges meet, each a unit out along its normal.
fn mitre(before: [f64; 2], after: [f64; 2]) -> [f64; 2] {
    let [x, y] = [0, 1].map(|axis| (before[axis] + after[axis]) / 2.0);
    let square = (x * x + y * y).max(1.0 / (MITRE_LIMIT * MITRE_LIMIT));
    [x / square, y / square]
}
