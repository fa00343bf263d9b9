//! Simplification that keeps a topology valid, after Visvalingam and Whyatt.
//!
//! A vertex goes if the triangle that it makes with its neighbours is small and holds no other vertex. An edge can
//! enter a triangle only by ending in it, so no two ever cross. An island goes when it is small, or down to an
//! empty triangle, unless it is its label's largest polygon.

use rustc_hash::FxHashSet;

use super::obstacles::Obstacles;
use super::{Ring, Topology, Vertex, arc_number, turn};

/// Simplifies a topology step by step. After every step it is valid.
#[derive(Debug, Clone)]
pub struct Simplifier {
    topology: Topology,
    /// The arcs of each label's main outline.
    is_essential: Vec<bool>,
    /// The arcs with a label on one side only.
    is_coast: Vec<bool>,
}

impl Simplifier {
    /// Starts from a valid topology.
    pub fn new(topology: Topology) -> Self {
        let mut is_essential = vec![false; topology.arcs.len()];
        let outlines = topology.shapes.iter().filter_map(|polygons| polygons.first()?.first());
        outlines.flatten().for_each(|&reference| is_essential[arc_number(reference)] = true);
        let is_coast = topology.owners().into_iter().map(|[lesser, _]| lesser == 0).collect();
        Self { topology, is_essential, is_coast }
    }

    /// The shapes as they now are.
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// One pass, which takes at most every other vertex. `limit` gives the largest triangle that each arc may lose.
    /// Returns how many vertices went.
    pub fn thin(&mut self, limit: impl Fn(usize) -> f64) -> usize {
        let mut removed = self.sink_islets(&limit);
        let arcs = &mut self.topology.arcs;
        let mut obstacles = Obstacles::new(arcs.iter().flatten().copied());
        let chord = |a: Vertex, b: Vertex| [a.min(b), a.max(b)];
        let mut bare: FxHashSet<_> =
            arcs.iter().filter(|arc| arc.len() == 2).map(|arc| chord(arc[0], arc[1])).collect();

        for (number, arc) in arcs.iter_mut().enumerate().filter(|(_, arc)| arc.len() > 2) {
            let (limit, old) = ((2.0 * limit(number)) as i64, std::mem::take(arc));
            let size = |index: usize| {
                old.get(index + 1).map_or(i64::MAX, |&next| turn(old[index - 1], old[index], next).abs())
            };
            let is_closed = old[0] == old[old.len() - 1];
            if is_closed
                && old.len() == 4
                && !self.is_essential[number]
                && size(1) <= limit
                && obstacles.is_clear([old[0], old[1], old[2]])
            {
                old[..3].iter().for_each(|&vertex| obstacles.remove(vertex));
                removed += 3;
                continue;
            }
            let mut spare = old.len().saturating_sub(if is_closed { 4 } else { 2 });
            arc.push(old[0]);
            for (index, three) in (1..).zip(old.windows(3)) {
                let is_smallest = arc[arc.len() - 1] == three[0] && size(index) <= limit.min(size(index + 1));
                let would_be_bare = arc.len() == 1 && index + 2 == old.len();
                if spare > 0
                    && is_smallest
                    && obstacles.is_clear([three[0], three[1], three[2]])
                    && (!would_be_bare || bare.insert(chord(three[0], three[2])))
                {
                    obstacles.remove(three[1]);
                    (spare, removed) = (spare - 1, removed + 1);
                } else {
                    arc.push(three[1]);
                }
            }
            arc.push(old[old.len() - 1]);
        }

        let is_gone = |ring: &[i32]| arcs[arc_number(ring[0])].is_empty();
        for polygons in &mut self.topology.shapes {
            polygons.retain(|rings| !is_gone(&rings[0]));
            polygons.iter_mut().for_each(|rings| rings.retain(|ring| !is_gone(ring)));
        }
        removed
    }

    /// Empties the arcs of small polygons that border on nothing, which may touch others at their corners.
    fn sink_islets(&mut self, limit: impl Fn(usize) -> f64) -> usize {
        let is_small_islet = |ring: &&Ring| {
            ring.iter().all(|&reference| self.is_coast[arc_number(reference)])
                && ring.iter().map(|&reference| self.topology.arcs[arc_number(reference)].len()).sum::<usize>() < 64
                && self.topology.twice_area(ring).abs() as f64 <= limit(arc_number(ring[0]))
        };
        let lesser =
            self.topology.shapes.iter().flat_map(|polygons| polygons.iter().skip(1)).filter(|rings| rings.len() == 1);
        let sunk: Vec<i32> = lesser.map(|rings| &rings[0]).filter(is_small_islet).flatten().copied().collect();
        sunk.into_iter().map(|reference| std::mem::take(&mut self.topology.arcs[arc_number(reference)]).len()).sum()
    }
}
