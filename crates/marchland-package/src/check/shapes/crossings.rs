//! Edges that meet anywhere but end to end. Only those that pass through one square of a grid are compared.

use marchland_geo::arcs::{Vertex, turn};
use rayon::prelude::*;

/// A square is about as wide as this many edges are long.
const EDGES_ACROSS: i64 = 3;

/// Two arcs that cross or touch, or one that does so with itself.
pub(super) struct Crossing {
    pub arcs: [usize; 2],
    pub near: Vertex,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    arc: u32,
    /// Of its first vertex, in the arc.
    index: u32,
}

/// At most one for each square.
pub(super) fn find(arcs: &[Vec<Vertex>]) -> Vec<Crossing> {
    let (mut length, mut count) = (0, 0);
    for ends in arcs.iter().flat_map(|arc| arc.windows(2)) {
        length += i64::from(ends[0][0].abs_diff(ends[1][0]).max(ends[0][1].abs_diff(ends[1][1])));
        count += 1;
    }
    let side = (EDGES_ACROSS * length / count.max(1_i64)).max(1);

    let mut entries: Vec<([i32; 2], Edge)> = Vec::new();
    for (arc, vertices) in (0..).zip(arcs) {
        for (index, ends) in (0..).zip(vertices.windows(2)) {
            // A repeated point does no harm.
            if ends[0] != ends[1] {
                visit_squares(ends[0], ends[1], side, |square| entries.push((square, Edge { arc, index })));
            }
        }
    }
    entries.par_sort_unstable();
    entries.par_chunk_by(|a, b| a.0 == b.0).filter_map(|square| first_crossing(arcs, square)).collect()
}

/// Visits every square that a segment touches, and perhaps a few beside them.
fn visit_squares(a: Vertex, b: Vertex, side: i64, mut visit: impl FnMut([i32; 2])) {
    let [top, bottom] = if a[1] <= b[1] { [a, b] } else { [b, a] }.map(|vertex| vertex.map(i64::from));
    let (across, down) = (bottom[0] - top[0], bottom[1] - top[1]);
    for row in top[1] / side..=bottom[1] / side {
        let x_at = |y: i64| top[0] + (across * (y.clamp(top[1], bottom[1]) - top[1])).div_euclid(down);
        let [from, to] = if down == 0 { [top[0], bottom[0]] } else { [x_at(row * side), x_at((row + 1) * side)] };
        for column in from.min(to) / side..=from.max(to) / side {
            visit([column as i32, row as i32]);
        }
    }
}

fn first_crossing(arcs: &[Vec<Vertex>], square: &[([i32; 2], Edge)]) -> Option<Crossing> {
    for (rank, &(_, first)) in square.iter().enumerate() {
        for &(_, second) in &square[rank + 1..] {
            if let Some(near) = meeting(arcs, first, second) {
                return Some(Crossing { arcs: [first.arc as usize, second.arc as usize], near });
            }
        }
    }
    None
}

/// A vertex near where two edges meet, if they must not. Of two in one arc, `first` is the earlier.
fn meeting(arcs: &[Vec<Vertex>], first: Edge, second: Edge) -> Option<Vertex> {
    let ends = |edge: Edge| [0, 1].map(|end| arcs[edge.arc as usize][edge.index as usize + end]);
    let ([a, b], [c, d]) = (ends(first), ends(second));
    let are_apart =
        |axis: usize| a[axis].max(b[axis]) < c[axis].min(d[axis]) || c[axis].max(d[axis]) < a[axis].min(b[axis]);
    if are_apart(0) || are_apart(1) {
        return None;
    }
    let straddles = |from, to, p, q| turn(from, to, p).signum() * turn(from, to, q).signum() < 0;
    if straddles(a, b, c, d) && straddles(c, d, a, b) || [a, b] == [c, d] || [a, b] == [d, c] {
        return Some(a);
    }
    for (vertex, from, to) in [(a, c, d), (b, c, d), (c, a, b), (d, a, b)] {
        if turn(from, to, vertex) == 0 && from.min(to) < vertex && vertex < from.max(to) {
            return Some(vertex);
        }
    }

    let shared = [b, a].into_iter().find(|vertex| [c, d].contains(vertex))?;
    let ends_arc = |edge: Edge| {
        let arc = &arcs[edge.arc as usize];
        shared == arc[0] || shared == arc[arc.len() - 1]
    };
    let between = || &arcs[first.arc as usize][first.index as usize + 1..=second.index as usize];
    let are_successive = first.arc == second.arc && between().iter().all(|&vertex| vertex == shared);
    let is_junction = ends_arc(first) && ends_arc(second);
    (!are_successive && !is_junction).then_some(shared)
}
