//! Faults of a merged map's shapes, and places where the tables or the image disagree with them.

mod crossings;
mod measures;
mod rings;
mod sweep;

use std::collections::BTreeSet;

use marchland_geo::{Pixel, Runs, parallel};

use self::rings::Sides;
use super::{FaultKind, Report};
use crate::{Map, Shapes};

pub(super) fn check(map: &Map, shapes: &Shapes, ids: &Runs<u32>, report: &mut Report) {
    // Nothing can be measured on rings that are not whole.
    let Some(sides) = rings::check(map, &shapes.topology, report) else { return };

    let points: Vec<_> = map.locations.iter().map(|location| shapes.to_position(location.point())).collect();
    let (crossings, swept) =
        parallel::join(|| crossings::find(&shapes.topology.arcs), || sweep::sweep(&shapes.topology, &sides, &points));
    let mut clashes: Vec<Clash> = crossings.iter().map(|crossing| crossing.clash(&sides)).collect();
    // Where lines cross, the sweep finds the same faults again.
    if clashes.is_empty() {
        clashes = swept.overlaps;
    }
    let mut told = BTreeSet::new();
    for clash in clashes.iter().filter(|clash| told.insert(clash.ids)) {
        clash.tell(map, report.grid.pixel_at(shapes.to_point(clash.near)), report);
    }

    for (location, (id, found)) in map.locations.iter().zip((1..).zip(swept.ids_at_points)) {
        if found != id && clashes.is_empty() {
            report.blame(FaultKind::Measure, location, "has its point outside its shape");
        }
    }
    measures::check(map, shapes, ids, report);
    super::links::compare_borders(map, &measures::borders(shapes, &sides, report.grid), "the shapes", report);
}

/// Two shapes on the same ground, or one that is tangled with itself.
struct Clash {
    /// The lesser first.
    ids: [u32; 2],
    /// In the vertices' units.
    near: [f64; 2],
}

impl Clash {
    /// An id of 0 stands for the other.
    fn new(a: u32, b: u32, near: [f64; 2]) -> Self {
        let greater = a.max(b);
        Self { ids: [if a.min(b) == 0 { greater } else { a.min(b) }, greater], near }
    }

    fn tell(&self, map: &Map, pixel: Option<Pixel>, report: &mut Report) {
        let Some((a, b)) = map.location(self.ids[0]).zip(map.location(self.ids[1])) else { return };
        if self.ids[0] == self.ids[1] {
            report.blame_at(FaultKind::Shape, a, "has an outline that crosses or overlaps itself", pixel);
        } else {
            report.blame_at(FaultKind::Overlap, a, &format!("overlaps {}", b.key), pixel);
        }
    }
}

impl crossings::Crossing {
    fn clash(&self, sides: &[Sides]) -> Clash {
        let [first, second] = self.arcs.map(|arc| sides[arc].left.max(sides[arc].right));
        Clash::new(first, second, self.near.map(f64::from))
    }
}
