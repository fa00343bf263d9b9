//! Shapes that share their borders. Each border is stored once, as an arc, so simplifying it can open no gap.
//!
//! Every topology is traced from a raster of labels. Drawing shapes on a fine lattice first is what snaps them: it
//! closes hairline gaps, settles overlaps and self-crossings, and makes dissolving a matter of relabelling.

mod obstacles;
mod simplify;
mod straighten;
mod topojson;
mod trace;

pub use self::simplify::Simplifier;
pub use self::straighten::Straightening;

/// Whole coordinates. Tracing gives halves of a pixel, with y down.
pub type Vertex = [i32; 2];
/// Arcs from end to end; `!n` is arc `n` backwards.
pub type Ring = Vec<i32>;
/// An outer ring, clockwise as the image shows it, and then its holes.
pub type Polygon = Vec<Ring>;

/// Shapes, and the arcs that they are made of.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Topology {
    /// An arc that has been simplified away is empty.
    pub arcs: Vec<Vec<Vertex>>,
    /// The polygons of each label, largest first. Label 0 has none.
    pub shapes: Vec<Vec<Polygon>>,
}

/// The number of the arc that a ring refers to.
pub fn arc_number(reference: i32) -> usize {
    reference.max(!reference) as usize
}

impl Topology {
    /// A ring's vertices, with the first repeated at the end.
    pub fn vertices(&self, ring: &[i32]) -> Vec<Vertex> {
        let mut vertices = Vec::new();
        for &reference in ring {
            vertices.pop();
            let arc = self.arcs[arc_number(reference)].iter().copied();
            if reference < 0 { vertices.extend(arc.rev()) } else { vertices.extend(arc) }
        }
        vertices
    }

    /// Twice a ring's area: positive if it is clockwise with y down.
    pub fn twice_area(&self, ring: &[i32]) -> i64 {
        let vertices = self.vertices(ring);
        vertices.windows(2).map(|edge| turn(vertices[0], edge[0], edge[1])).sum()
    }

    /// The numbers of the arcs around a label.
    pub fn arcs_of(&self, label: usize) -> impl Iterator<Item = usize> {
        self.shapes[label].iter().flatten().flatten().map(|&reference| arc_number(reference))
    }

    /// The labels on the two sides of each arc, the lesser first. On a coast it is 0.
    pub fn owners(&self) -> Vec<[u32; 2]> {
        let mut owners = vec![[0; 2]; self.arcs.len()];
        for label in 1..self.shapes.len() {
            self.arcs_of(label).for_each(|arc| owners[arc] = [owners[arc][1], label as u32]);
        }
        owners
    }

    /// Winds every ring the other way.
    pub fn reverse_rings(&mut self) {
        for ring in self.shapes.iter_mut().flatten().flatten() {
            *ring = ring.iter().rev().map(|arc| !arc).collect();
        }
    }

    /// Moves every vertex.
    pub fn transform(&mut self, change: impl Fn(Vertex) -> Vertex) {
        self.arcs.iter_mut().flatten().for_each(|vertex| *vertex = change(*vertex));
    }
}

/// Twice the area of a triangle: positive if it turns clockwise with y down.
pub fn turn(a: Vertex, b: Vertex, c: Vertex) -> i64 {
    let [a, b, c] = [a, b, c].map(|vertex| vertex.map(i64::from));
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}
