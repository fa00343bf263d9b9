//! Finds the rings that have a spike or cross themselves. Drawing mends them, so this serves only to tell the user.

use super::Point;
use super::extents::{Extents, meet};
use super::rings::extent;

/// The search gives up after this many pairs for each side. A coast needs about three, but a starburst all of them.
const PAIRS_PER_SIDE: usize = 32;

pub(super) fn is_tangled(ring: &[Point]) -> bool {
    has_spike(ring) || crosses_itself(ring)
}

/// Positive if `c` is to the left of the way from `a` to `b`.
fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn has_spike(ring: &[Point]) -> bool {
    let sides = || ring.windows(2);
    sides().zip(sides().cycle().skip(1)).any(|(side, next)| {
        let (a, b, c) = (side[0], side[1], next[1]);
        let goes_back = (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) < 0.0;
        // Along the date line it is where the shape was cut.
        goes_back && turn(a, b, c) == 0.0 && b[0].abs() != 180.0
    })
}

fn crosses_itself(ring: &[Point]) -> bool {
    let mut boxes: Vec<_> = ring.windows(2).map(extent).enumerate().collect();
    let (boxes, mut near, mut pairs) = (Extents::new(&mut boxes), Vec::new(), 0);
    let straddles = |a: &[Point], b: &[Point]| turn(a[0], a[1], b[0]) * turn(a[0], a[1], b[1]) < 0.0;
    for side in ring.windows(2) {
        let own = extent(side);
        boxes.search(&|other| meet(own, other), &mut near);
        pairs += near.len();
        if near.drain(..).any(|other| straddles(side, &ring[other..]) && straddles(&ring[other..], side)) {
            return true;
        }
        if pairs > PAIRS_PER_SIDE * ring.len() {
            break;
        }
    }
    false
}
