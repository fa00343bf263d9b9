//! From labels to arcs.
//!
//! An arc runs from junction to junction through the middles of the pixel sides between two labels, which turns a
//! staircase into a slope. Two such lines are never closer than 0.7 of a pixel, so each can be smoothed by up to
//! half of that without a look at the others. Long straight sides are found afterwards.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::straighten::square_distance;
use super::{Polygon, Ring, Straightening, Topology, Vertex, arc_number};
use crate::{Grid, Pieces, Runs, parallel};

/// In halves of a pixel.
const TOLERANCE: f64 = 0.68;
/// No smoothed edge spans more pixel sides than this, so that it stays in place when it is projected.
const LONGEST_EDGE: usize = 96;
/// A turn between two straight runs of this many pixel sides is a true corner, and no step of a slope.
const CORNER_SIDES: usize = 4;
/// Stands for the piece beyond the image's edge.
const OUTSIDE: u32 = u32::MAX;

/// A piece's border, from one corner of a pixel to another, with the piece on its right.
struct Trail {
    sides: [u32; 2],
    vertices: Vec<Vertex>,
}

impl Topology {
    /// Traces the labels below `count`, with one edge for each straight side. Shapes end at the image's edges, even if
    /// it wraps.
    pub fn trace(labels: &Runs<u32>, count: usize) -> Self {
        Self::trace_within(labels, count, &Straightening::default())
    }

    /// As [`trace`](Self::trace), within some limits.
    pub fn trace_within(labels: &Runs<u32>, count: usize, limits: &Straightening) -> Self {
        let mut topology = Self::of_trails(labels, count, |trail| smoothed(&with_corners(trail)));
        topology.straighten(limits);
        topology
    }

    /// Traces the labels so closely that every pixel's centre stays in its shape. All corners are cut.
    pub fn trace_closely(labels: &Runs<u32>, count: usize) -> Self {
        Self::of_trails(labels, count, smoothed)
    }

    fn of_trails(labels: &Runs<u32>, count: usize, to_arc: fn(&[Vertex]) -> Vec<Vertex>) -> Self {
        let pieces = Pieces::of(labels, &Grid::flat(labels.size(), 1.0, false));
        let tracer = Tracer { image: &pieces.image };
        let label = |piece: u32| pieces.list.get(piece as usize).map_or(0, |piece| piece.value);

        let mut trails: Vec<Trail> =
            tracer.junctions().into_par_iter().flat_map_iter(|junction| tracer.trails_from(junction)).collect();
        // A piece inside another has no junction on its outer ring, so no trail has passed over its first pixel.
        let mut has_outline = vec![false; pieces.list.len()];
        for trail in &trails {
            for piece in trail.sides.into_iter().filter(|&piece| piece != OUTSIDE) {
                let [x, y] = pieces.list[piece as usize].first.map(|axis| 2 * axis as i32);
                has_outline[piece as usize] |= trail.vertices.contains(&[x + 1, y]);
            }
        }
        let enclosed = pieces.list.par_iter().zip(has_outline).filter(|(_, has_outline)| !has_outline);
        trails.par_extend(enclosed.map(|(piece, _)| tracer.follow(piece.first.map(|axis| axis as i32), [1, 0], true)));
        trails.retain(|trail| trail.sides.iter().any(|&piece| label(piece) != 0));

        let mut references = vec![Vec::new(); pieces.list.len()];
        for (number, trail) in (0..).zip(&trails) {
            for (piece, reference) in
                trail.sides.into_iter().zip([number, !number]).filter(|&(piece, _)| label(piece) != 0)
            {
                references[piece as usize].push(reference);
            }
        }
        let mut topology =
            Self { arcs: parallel::each(&trails, |trail| to_arc(&trail.vertices)), shapes: vec![Vec::new(); count] };
        let mut order: Vec<usize> = (0..pieces.list.len()).filter(|&piece| pieces.list[piece].value != 0).collect();
        order.sort_by_key(|&piece| std::cmp::Reverse(pieces.list[piece].pixels));
        let polygons: Vec<Polygon> = parallel::each(&order, |&piece| topology.polygon(&references[piece]));
        order
            .into_iter()
            .zip(polygons)
            .for_each(|(piece, polygon)| topology.shapes[pieces.list[piece].value as usize].push(polygon));
        topology
    }

    /// Chains a piece's arcs into rings, closing one whenever a junction comes round again, so that none touches itself.
    pub fn polygon(&self, references: &[i32]) -> Polygon {
        if let [island] = *references {
            return vec![vec![island]];
        }
        let ends = |reference: i32| {
            let arc = &self.arcs[arc_number(reference)];
            if reference < 0 { [arc[arc.len() - 1], arc[0]] } else { [arc[0], arc[arc.len() - 1]] }
        };
        let mut leaving: FxHashMap<Vertex, Vec<i32>> = FxHashMap::default();
        references.iter().for_each(|&reference| leaving.entry(ends(reference)[0]).or_default().push(reference));
        let mut rings: Vec<Ring> = Vec::new();
        for &first in references {
            let (mut path, mut passed, mut at) = (Vec::new(), FxHashMap::default(), ends(first)[0]);
            while let Some(reference) = leaving.get_mut(&at).and_then(Vec::pop) {
                passed.insert(at, path.len());
                path.push(reference);
                at = ends(reference)[1];
                if let Some(&start) = passed.get(&at) {
                    path[start..].iter().for_each(|&reference| _ = passed.remove(&ends(reference)[0]));
                    rings.push(path.split_off(start));
                }
            }
        }
        rings.sort_by_cached_key(|ring| -self.twice_area(ring));
        rings
    }
}

struct Tracer<'a> {
    image: &'a Runs<u32>,
}

impl Tracer<'_> {
    /// The pieces on the right and on the left of the pixel side that leaves a corner in a direction. `runs` are the
    /// numbers of the runs that were last looked at, in an even and in an odd row.
    #[inline]
    fn sides(&self, [x, y]: Vertex, [dx, dy]: Vertex, runs: &mut [usize; 2]) -> [u32; 2] {
        let right = self.piece((2 * x + dx - dy) >> 1, (2 * y + dy + dx) >> 1, runs);
        [right, self.piece((2 * x + dx + dy) >> 1, (2 * y + dy - dx) >> 1, runs)]
    }

    #[inline]
    fn piece(&self, x: i32, y: i32, runs: &mut [usize; 2]) -> u32 {
        match self.image.rows().get(y as usize) {
            Some(row) if (x as u32) < self.image.size()[0] => row.get_near(x as u32, &mut runs[y as usize % 2]),
            _ => OUTSIDE,
        }
    }

    /// The corners at which three or four sides between pieces meet, and those of the image.
    fn junctions(&self) -> Vec<Vertex> {
        let [width, height] = self.image.size();
        let outside = Runs::filled([width, 1], OUTSIDE);
        let in_row = |y: u32| {
            let [above, below] =
                [y.wrapping_sub(1), y].map(|y| self.image.rows().get(y as usize).unwrap_or(outside.row(0)));
            let mut left = (OUTSIDE, OUTSIDE);
            let columns = above.zip(below).map(|(xs, above, below)| (xs.start, (above, below))).chain([(width, left)]);
            let junctions = columns.filter_map(|(x, right)| {
                let left = std::mem::replace(&mut left, right);
                let sides = [left.0 != right.0, left.1 != right.1, left.0 != left.1, right.0 != right.1];
                let is_frame_corner = (x == 0 || x == width) && (y == 0 || y == height);
                (is_frame_corner || sides.iter().filter(|&&differ| differ).count() > 2).then_some([x as i32, y as i32])
            });
            junctions.collect::<Vec<_>>()
        };
        (0..=height).into_par_iter().flat_map_iter(in_row).collect()
    }

    /// Each trail is followed from one end only: that which has the lesser piece on its right.
    fn trails_from(&self, junction: Vertex) -> impl Iterator<Item = Trail> {
        let is_ours = move |direction: &Vertex| matches!(self.sides(junction, *direction, &mut [0; 2]), [right, left] if right < left);
        [[1, 0], [0, 1], [-1, 0], [0, -1]]
            .into_iter()
            .filter(is_ours)
            .map(move |direction| self.follow(junction, direction, false))
    }

    /// Follows a border to the next junction, or if it is a ring without one, back to its start.
    fn follow(&self, start: Vertex, mut direction: Vertex, is_ring: bool) -> Trail {
        let ([width, height], mut runs) = (self.image.size().map(|side| side as i32), [0; 2]);
        let sides = self.sides(start, direction, &mut runs);
        let (mut at, mut vertices) = (start, Vec::with_capacity(32));
        vertices.extend((!is_ring).then(|| start.map(|axis| 2 * axis)));
        loop {
            vertices.push([2 * at[0] + direction[0], 2 * at[1] + direction[1]]);
            at = [at[0] + direction[0], at[1] + direction[1]];
            let [dx, dy] = direction;
            let is_frame_corner = (at[0] == 0 || at[0] == width) && (at[1] == 0 || at[1] == height);
            direction = match self.sides(at, direction, &mut runs) {
                _ if at == start || is_frame_corner => break,
                ahead if ahead == sides => direction,
                ahead if ahead == [sides[0]; 2] => [dy, -dx],
                ahead if ahead == [sides[1]; 2] => [-dy, dx],
                _ => break,
            };
        }
        vertices.push(if is_ring { vertices[0] } else { at.map(|axis| 2 * axis) });
        Trail { sides, vertices }
    }
}

/// A trail with the true corners that it cuts put back.
fn with_corners(trail: &[Vertex]) -> Vec<Vertex> {
    // A ring starts in the middle of a side, and any other trail at a junction.
    let is_ring = (trail[0][0] + trail[0][1]) % 2 != 0;
    let (steps, run) = (trail.len() - 1, CORNER_SIDES - 1);
    let corner_after = |index: usize| {
        let (from, to) = (trail[index], trail[index + 1]);
        let has_room = if is_ring { steps > 2 * CORNER_SIDES } else { index >= run && index + run < steps };
        if from[0] == to[0] || from[1] == to[1] || !has_room {
            return None;
        }
        let before = trail[(index + steps - run) % steps];
        let after = if is_ring { trail[(index + 1 + run) % steps] } else { trail[index + 1 + run] };
        let is_straight = |a: Vertex, b: Vertex| (0..2).any(|axis| a[axis].abs_diff(b[axis]) as usize == 2 * run);
        let corner = if from[0] % 2 == 0 { [from[0], to[1]] } else { [to[0], from[1]] };
        (is_straight(before, from) && is_straight(to, after)).then_some(corner)
    };

    let mut vertices = Vec::with_capacity(trail.len() + 4);
    let ring_corner = if is_ring { corner_after(steps - 1) } else { None };
    vertices.extend(ring_corner);
    for (index, &vertex) in trail[..steps].iter().enumerate() {
        vertices.push(vertex);
        vertices.extend(corner_after(index));
    }
    if ring_corner.is_none() {
        vertices.push(trail[steps]);
    }
    vertices
}

/// Douglas and Peucker's simplification, within the tolerance.
fn smoothed(vertices: &[Vertex]) -> Vec<Vertex> {
    let mut kept = Vec::with_capacity(2 + vertices.len() / 4);
    kept.push(vertices[0]);
    let mut spans: Vec<_> = (0..vertices.len() - 1)
        .step_by(LONGEST_EDGE)
        .rev()
        .map(|from| (from, (from + LONGEST_EDGE).min(vertices.len() - 1)))
        .collect();
    while let Some((from, to)) = spans.pop() {
        let (start, end, mut farthest) = (vertices[from], vertices[to], (TOLERANCE * TOLERANCE, None));
        for (index, &vertex) in (from + 1..).zip(&vertices[from + 1..to]) {
            let square = square_distance(vertex, start, end);
            farthest = if square > farthest.0 { (square, Some(index)) } else { farthest };
        }
        match farthest.1 {
            Some(middle) => spans.extend([(middle, to), (from, middle)]),
            _ => kept.push(vertices[to]),
        }
    }
    kept
}
