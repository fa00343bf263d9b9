//! Whether each ring is closed and rightly wound, and each side of an arc has one owner.

use marchland_geo::arcs::{Topology, arc_number};

use crate::Map;
use crate::check::{FaultKind, Report};

/// The ids on the two hands of one who walks along an arc. 0 is no location.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sides {
    pub left: u32,
    pub right: u32,
}

/// The sides of each arc, unless a ring is malformed.
pub(super) fn check(map: &Map, topology: &Topology, report: &mut Report) -> Option<Vec<Sides>> {
    let faults_before = report.faults.len();
    let mut sides = vec![Sides::default(); topology.arcs.len()];
    for ((id, location), polygons) in (1..).zip(&map.locations).zip(&topology.shapes[1..]) {
        let mut rings = polygons.iter().flat_map(|rings| rings.iter().enumerate());
        if let Some(flaw) = rings.find_map(|(rank, ring)| flaw(topology, ring, rank == 0)) {
            report.blame(FaultKind::Shape, location, flaw);
            continue;
        }

        let mut rival = 0;
        for &reference in polygons.iter().flatten().flatten() {
            let sides = &mut sides[arc_number(reference)];
            // An outer ring is clockwise, so a shape lies on the right.
            let side = if reference < 0 { &mut sides.left } else { &mut sides.right };
            rival = rival.max(std::mem::replace(side, id));
            if sides.left == sides.right {
                rival = id;
            }
        }
        if rival == id {
            report.blame(FaultKind::Shape, location, "has an outline that runs twice along one arc");
        } else if let Some(other) = map.location(rival) {
            report.blame(FaultKind::Overlap, location, &format!("overlaps {}", other.key));
        }
    }
    (report.faults.len() == faults_before).then_some(sides)
}

fn flaw(topology: &Topology, ring: &[i32], is_outer: bool) -> Option<&'static str> {
    let start = |reference: i32| {
        let arc = &topology.arcs[arc_number(reference)];
        if reference < 0 { arc[arc.len() - 1] } else { arc[0] }
    };
    let following = ring.iter().cycle().skip(1);
    if ring.iter().zip(following).any(|(&arc, &next)| start(!arc) != start(next)) {
        return Some("has a ring that is not closed");
    }
    let mut junctions: Vec<_> = ring.iter().map(|&arc| start(arc)).collect();
    junctions.sort_unstable();
    if junctions.windows(2).any(|pair| pair[0] == pair[1]) {
        return Some("has a ring that touches itself");
    }
    match topology.twice_area(ring) {
        0 => Some("has a ring with no area"),
        area if (area < 0) != is_outer => Some("has a ring that is wound the wrong way"),
        _ => None,
    }
}
