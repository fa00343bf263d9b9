//! Finding the straight sides in traced arcs.
//!
//! A straight line that has been drawn in pixels is traced as a zigzag up to a pixel wide. Douglas and Peucker's method
//! replaces each such stretch by its chord. The tolerance grows with the chord's length, so a winding coast keeps its
//! detail. A chord is taken only if it passes over no other vertex, which keeps the topology valid (Saalfeld, 1999).

use rustc_hash::FxHashSet;

use super::obstacles::Obstacles;
use super::{Topology, Vertex, arc_number, turn};
use crate::{Pixel, parallel};

/// In halves of a pixel: the zigzag's width, and a little for a junction that lies off the line.
const TOLERANCE: f64 = 2.5;
/// A short chord may stray by this share of its length at most.
const TOLERANCE_PER_LENGTH: f64 = 1.0 / 16.0;

/// What straightening must preserve. The default asks only that the shapes stay valid.
#[derive(Debug, Clone, Copy)]
pub struct Straightening<'a> {
    /// No new edge is longer than this many pixels, so that it stays in place when it is projected.
    pub longest_edge: f64,
    /// A label keeps its zigzags if it would lose or gain more than this share of its area.
    pub area_error: f64,
    /// The centres of these pixels stay inside their shapes.
    pub kept_inside: &'a [Pixel],
}

impl Default for Straightening<'_> {
    fn default() -> Self {
        Self { longest_edge: f64::INFINITY, area_error: f64::INFINITY, kept_inside: &[] }
    }
}

impl Topology {
    pub(super) fn straighten(&mut self, limits: &Straightening) {
        let centres = limits.kept_inside.iter().map(|pixel| pixel.map(|axis| 2 * axis as i32 + 1));
        let obstacles = Obstacles::new(self.arcs.iter().flatten().copied().chain(centres));
        let mut lines = Vec::with_capacity(self.arcs.len());
        let mut first_number = 0;
        for vertices in &self.arcs {
            lines.push(Line { vertices, first_number, obstacles: &obstacles, longest: 2.0 * limits.longest_edge });
            first_number += vertices.len();
        }
        let mut straight: Vec<Option<Vec<Vertex>>> = parallel::each(&lines, Line::straightened);

        self.refuse_collapses(&mut straight);
        if limits.area_error.is_finite() {
            self.refuse_area_errors(&mut straight, limits.area_error);
        }
        for (arc, straight) in self.arcs.iter_mut().zip(straight) {
            if let Some(straight) = straight {
                *arc = straight;
            }
        }
    }

    /// A loop needs three corners, and of two arcs between the same junctions only one can be a single edge.
    fn refuse_collapses(&self, straight: &mut [Option<Vec<Vertex>>]) {
        let chord = |arc: &[Vertex]| [arc[0].min(arc[1]), arc[0].max(arc[1])];
        let mut chords: FxHashSet<_> = self.arcs.iter().filter(|arc| arc.len() == 2).map(|arc| chord(arc)).collect();
        for arc in straight {
            arc.take_if(|arc| match arc.len() {
                2 => !chords.insert(chord(arc)),
                3 => arc[0] == arc[2],
                _ => false,
            });
        }
    }

    fn refuse_area_errors(&self, straight: &mut [Option<Vec<Vertex>>], share: f64) {
        let swept = |arc: &[Vertex]| arc.windows(2).map(|edge| turn([0, 0], edge[0], edge[1])).sum::<i64>();
        let before: Vec<i64> = self.arcs.iter().map(|arc| swept(arc)).collect();
        let mut after: Vec<i64> =
            straight.iter().zip(&before).map(|(arc, &before)| arc.as_deref().map_or(before, swept)).collect();
        let area = |label: usize, by_arc: &[i64]| -> i64 {
            let references = self.shapes[label].iter().flatten().flatten();
            references.map(|&arc| if arc < 0 { -by_arc[arc_number(arc)] } else { by_arc[arc_number(arc)] }).sum()
        };
        // Giving a label back its zigzags changes its neighbours too.
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            for label in 1..self.shapes.len() {
                let (old, new) = (area(label, &before), area(label, &after));
                if old.abs_diff(new) as f64 <= share * old.abs() as f64 {
                    continue;
                }
                is_settled = false;
                for arc in self.arcs_of(label) {
                    straight[arc] = None;
                    after[arc] = before[arc];
                }
            }
        }
    }
}

/// One arc.
struct Line<'a> {
    vertices: &'a [Vertex],
    /// The number that its first vertex has among the obstacles.
    first_number: usize,
    obstacles: &'a Obstacles,
    /// Of a chord, in halves of a pixel.
    longest: f64,
}

impl Line<'_> {
    /// None if no vertex can go.
    fn straightened(&self) -> Option<Vec<Vertex>> {
        let mut corners = vec![0];
        let mut spans = vec![(0, self.vertices.len() - 1)];
        while let Some((from, to)) = spans.pop() {
            if let Some(middle) = self.bend(from, to) {
                spans.extend([(middle, to), (from, middle)]);
                continue;
            }
            // A side that is parallel to an earlier chord has been divided somewhere along its length.
            if let [.., before, _] = corners[..]
                && self.bend(before, to).is_none()
            {
                corners.pop();
            }
            corners.push(to);
        }
        (corners.len() < self.vertices.len()).then(|| corners.into_iter().map(|index| self.vertices[index]).collect())
    }

    /// The vertex at which a stretch must be divided, or none if its chord can stand for it.
    fn bend(&self, from: usize, to: usize) -> Option<usize> {
        if to == from + 1 {
            return None;
        }
        let (start, end) = (self.vertices[from], self.vertices[to]);
        let mut farthest = from + 1;
        let mut greatest = 0.0;
        for index in from + 1..to {
            let square = square_distance(self.vertices[index], start, end);
            if square > greatest {
                (farthest, greatest) = (index, square);
            }
        }
        let length = square_distance(end, start, start).sqrt();
        if greatest.sqrt() > TOLERANCE.min(length * TOLERANCE_PER_LENGTH) {
            return Some(farthest);
        }
        if length > self.longest {
            let parts = (length / self.longest).ceil();
            let wanted = length * (parts / 2.0).floor() / parts;
            let is_far_enough = |index: &usize| square_distance(self.vertices[*index], start, start) >= wanted * wanted;
            return Some((from + 1..to).find(is_far_enough).unwrap_or(to - 1));
        }
        self.is_blocked(from, to).then_some(farthest)
    }

    /// Whether another vertex lies on a stretch's chord, or between the two.
    fn is_blocked(&self, from: usize, to: usize) -> bool {
        let stretch = &self.vertices[from..=to];
        let (start, end) = (self.vertices[from], self.vertices[to]);
        let own_numbers = self.first_number + from..=self.first_number + to;
        self.obstacles.around(stretch).any(|(vertex, number)| {
            if own_numbers.contains(&(number as usize)) || vertex == start || vertex == end {
                return false;
            }
            let square = square_distance(vertex, start, end);
            let is_on_chord = turn(start, end, vertex) == 0 && square < 0.25;
            square <= TOLERANCE * TOLERANCE && (is_on_chord || encloses(stretch, vertex))
        })
    }
}

/// The square of the distance from a vertex to a segment.
#[inline]
pub(super) fn square_distance(vertex: Vertex, start: Vertex, end: Vertex) -> f64 {
    let from_start = |to: Vertex| [f64::from(to[0] - start[0]), f64::from(to[1] - start[1])];
    let ([x, y], [along_x, along_y]) = (from_start(vertex), from_start(end));
    let scale = 1.0 / (along_x * along_x + along_y * along_y).max(1e-9);
    let share = ((x * along_x + y * along_y) * scale).clamp(0.0, 1.0);
    let (x, y) = (x - share * along_x, y - share * along_y);
    x * x + y * y
}

/// Whether a vertex is inside the ring that a stretch makes with its chord, by the even-odd rule.
fn encloses(stretch: &[Vertex], vertex: Vertex) -> bool {
    let mut is_inside = false;
    let mut from = stretch[stretch.len() - 1];
    for &to in stretch {
        if (from[1] > vertex[1]) != (to[1] > vertex[1]) {
            is_inside ^= (turn(from, to, vertex) > 0) == (to[1] > from[1]);
        }
        from = to;
    }
    is_inside
}
