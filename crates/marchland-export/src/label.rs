//! Where a shape has the most room for a label: its pole of inaccessibility, found as Mapbox's `polylabel` finds it.

use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use marchland_geo::arcs::{Polygon, Topology, Vertex};
use marchland_geo::box_around;

/// The search ends when no point can have this many times the room of the best.
const GOOD_ENOUGH: f64 = 1.1;
/// A polygon with fewer units than this to its border is measured no more finely.
const FINEST_CELL: f64 = 0.25;
/// Of a shape's polygons, so many of the largest are tried.
const POLYGONS_TRIED: usize = 3;

/// The middle of the largest ellipse in a shape, and half its height.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Label {
    pub centre: Vertex,
    pub radius: f64,
}

/// The ellipse is `aspect` times as wide as it is high. None if there are no polygons.
pub(crate) fn label(shapes: &Topology, polygons: &[Polygon], aspect: f64) -> Option<Label> {
    let labels = polygons.iter().take(POLYGONS_TRIED).map(|polygon| pole(&Squeezed::new(shapes, polygon, aspect)));
    labels.reduce(|best, next| if next.radius > best.radius { next } else { best })
}

/// Halves the square that could hold the deepest point, until none could hold a much deeper one than the best.
fn pole(polygon: &Squeezed) -> Label {
    let [left, top, right, bottom] = box_around(polygon.rings[0].iter().copied());
    // A vertex is at least not outside, however thin the shape.
    let mut best = Label { centre: polygon.nearest_vertex(polygon.rings[0][0]), radius: 0.0 };
    let mut squares = vec![([(left + right) / 2.0, (top + bottom) / 2.0], (right - left).max(bottom - top) / 2.0)];
    // Positive floats are in the order of their bits.
    let mut queue = BinaryHeap::from([(f64::MAX.to_bits(), 0)]);
    while let Some((promise, index)) = queue.pop() {
        let ([x, y], half) = squares[index];
        if f64::from_bits(promise) <= best.radius * GOOD_ENOUGH {
            break;
        }
        for [dx, dy] in [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]] {
            let middle = [x + dx * half, y + dy * half];
            let depth = polygon.depth(middle);
            if depth > best.radius {
                // The answer is in whole units, and is measured there.
                let centre = polygon.nearest_vertex(middle);
                let radius = polygon.depth(polygon.squeeze(centre));
                best = if radius > best.radius { Label { centre, radius } } else { best };
            }
            let promise = depth + SQRT_2 * half / 2.0;
            if promise > best.radius * GOOD_ENOUGH && half > FINEST_CELL {
                queue.push((promise.to_bits(), squares.len()));
                squares.push((middle, half / 2.0));
            }
        }
    }
    best
}

/// A polygon that is narrowed so that the ellipse becomes a circle.
struct Squeezed {
    rings: Vec<Vec<[f64; 2]>>,
    aspect: f64,
}

impl Squeezed {
    fn new(shapes: &Topology, polygon: &Polygon, aspect: f64) -> Self {
        let empty = Self { rings: Vec::new(), aspect };
        let rings = polygon.iter().map(|ring| shapes.vertices(ring).into_iter().map(|it| empty.squeeze(it)).collect());
        Self { rings: rings.collect(), aspect }
    }

    fn squeeze(&self, [x, y]: Vertex) -> [f64; 2] {
        [f64::from(x) / self.aspect, f64::from(y)]
    }

    fn nearest_vertex(&self, [x, y]: [f64; 2]) -> Vertex {
        [(x * self.aspect).round() as i32, y.round() as i32]
    }

    /// The distance to the border, which is negative outside.
    fn depth(&self, [x, y]: [f64; 2]) -> f64 {
        let (mut is_inside, mut least) = (false, f64::MAX);
        for ring in &self.rings {
            for edge in ring.windows(2) {
                let ([ax, ay], [bx, by]) = (edge[0], edge[1]);
                let (along_x, along_y, to_x, to_y) = (bx - ax, by - ay, x - ax, y - ay);
                is_inside ^= (ay > y) != (by > y) && to_x < along_x * to_y / along_y;
                let share = (to_x * along_x + to_y * along_y) / (along_x * along_x + along_y * along_y);
                let share = share.clamp(0.0, 1.0);
                let (off_x, off_y) = (to_x - share * along_x, to_y - share * along_y);
                least = least.min(off_x * off_x + off_y * off_y);
            }
        }
        if is_inside { least.sqrt() } else { -least.sqrt() }
    }
}
