//! Finding points by distance.

use crate::{Position, chord_km, parallel};

/// Below this many points a branch is searched whole.
const LEAF: usize = 8;

/// A k-d tree over positions. Results are ordered by distance and then by number, so ties always fall the same way.
#[derive(Debug, Clone)]
pub struct Nearby {
    /// Each branch has its median, on the axis of its depth, in the middle.
    points: Vec<(Position, u32)>,
}

impl Nearby {
    /// Indexes positions, each with the number by which it will be reported.
    pub fn new(points: impl IntoIterator<Item = (Position, u32)>) -> Self {
        fn arrange(points: &mut [(Position, u32)], axis: usize) {
            if points.len() > LEAF {
                let (below, _, above) =
                    points.select_nth_unstable_by(points.len() / 2, |a, b| a.0[axis].total_cmp(&b.0[axis]));
                parallel::join(|| arrange(below, (axis + 1) % 3), || arrange(above, (axis + 1) % 3));
            }
        }
        let mut points: Vec<_> = points.into_iter().collect();
        arrange(&mut points, 0);
        Self { points }
    }

    /// The nearest wanted point within `km`, and its distance.
    pub fn nearest(&self, to: Position, km: f64, is_wanted: impl Fn(u32) -> bool) -> Option<(u32, f64)> {
        self.closest(to, 1, km, is_wanted).pop()
    }

    /// Up to `count` of the nearest wanted points within `km`, with their distances.
    pub fn closest(&self, to: Position, count: usize, km: f64, is_wanted: impl Fn(u32) -> bool) -> Vec<(u32, f64)> {
        let mut found: Vec<(u32, f64)> = Vec::new();
        let mut reach = km;
        search(&self.points, 0, to, &mut reach, &mut |number, distance, reach| {
            if is_wanted(number) {
                found.insert(found.partition_point(|&(n, d)| (d, n) < (distance, number)), (number, distance));
                found.truncate(count);
                if let Some(&(_, farthest)) = found.last().filter(|_| found.len() == count) {
                    *reach = farthest;
                }
            }
        });
        found
    }

    /// Every point within `km`, with its distance.
    pub fn within(&self, to: Position, mut km: f64) -> Vec<(u32, f64)> {
        let mut found = Vec::new();
        search(&self.points, 0, to, &mut km, &mut |number, distance, _| found.push((number, distance)));
        found.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        found
    }
}

/// Visits the points within `reach`, which the visitor may shorten.
fn search(
    points: &[(Position, u32)],
    axis: usize,
    to: Position,
    reach: &mut f64,
    visit: &mut impl FnMut(u32, f64, &mut f64),
) {
    let middle = points.len() / 2;
    let is_leaf = points.len() <= LEAF;
    for &(position, number) in if is_leaf { points } else { &points[middle..=middle] } {
        let distance = chord_km(position, to);
        if distance <= *reach {
            visit(number, distance, reach);
        }
    }
    if !is_leaf {
        let gap = to[axis] - points[middle].0[axis];
        let (below, above) = (&points[..middle], &points[middle + 1..]);
        let (near, far) = if gap < 0.0 { (below, above) } else { (above, below) };
        search(near, (axis + 1) % 3, to, reach, visit);
        if gap.abs() <= *reach {
            search(far, (axis + 1) % 3, to, reach, visit);
        }
    }
}
