//! What lies inside what. Along a line from west to east, each edge must leave the shape that the last one entered.
//!
//! If no edges cross, one such line through each arc finds every overlap, such as a shape inside one that has no hole for it.

use marchland_geo::arcs::Topology;
use rayon::prelude::*;

use super::Clash;
use super::rings::Sides;

/// How far a line keeps from whole coordinates, where it would pass through vertices.
const CLEARANCE: f64 = 1e-3;

pub(super) struct Swept {
    pub overlaps: Vec<Clash>,
    /// 0 for a point in no shape.
    pub ids_at_points: Vec<u32>,
}

/// An edge where a line crosses it.
#[derive(Clone, Copy)]
struct Gate {
    x: f64,
    west: u32,
    east: u32,
}

/// `points` are in the vertices' units.
pub(super) fn sweep(topology: &Topology, sides: &[Sides], points: &[[f64; 2]]) -> Swept {
    let line_through = |y: f64| y.floor() + (y - y.floor()).clamp(CLEARANCE, 1.0 - CLEARANCE);
    let mut lines: Vec<f64> = points.iter().map(|point| line_through(point[1])).collect();
    for arc in &topology.arcs {
        let slope = arc.windows(2).find(|ends| ends[0][1] != ends[1][1]);
        lines.extend(slope.map(|ends| f64::from(ends[0][1].min(ends[1][1])) + 0.5));
    }
    lines.sort_unstable_by(f64::total_cmp);
    lines.dedup();
    let gates = gates_on(&lines, topology, sides);

    let mut overlaps = Vec::new();
    for (&y, gates) in lines.iter().zip(&gates) {
        let mut inside = 0;
        for gate in gates {
            if gate.west != inside {
                let intruder = if gate.west == 0 { gate.east } else { gate.west };
                overlaps.push(Clash::new(inside, intruder, [gate.x, y]));
                break;
            }
            inside = gate.east;
        }
    }
    let id_at = |&[x, y]: &[f64; 2]| {
        let gates = gates.get(lines.partition_point(|&line| line < line_through(y)))?;
        gates.iter().rfind(|gate| gate.x <= x).map(|gate| gate.east)
    };
    Swept { overlaps, ids_at_points: points.iter().map(|point| id_at(point).unwrap_or(0)).collect() }
}

/// For each line, in order from the west.
fn gates_on(lines: &[f64], topology: &Topology, sides: &[Sides]) -> Vec<Vec<Gate>> {
    let mut gates = vec![Vec::new(); lines.len()];
    for (arc, sides) in topology.arcs.iter().zip(sides).filter(|(_, sides)| sides.left != sides.right) {
        for ends in arc.windows(2) {
            let [from, to] = [ends[0], ends[1]].map(|vertex| vertex.map(f64::from));
            let (west, east) = if to[1] > from[1] { (sides.left, sides.right) } else { (sides.right, sides.left) };
            let first = lines.partition_point(|&y| y < from[1].min(to[1]));
            for (line, &y) in (first..).zip(&lines[first..]).take_while(|&(_, &y)| y < from[1].max(to[1])) {
                let x = from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0]);
                gates[line].push(Gate { x, west, east });
            }
        }
    }
    gates.par_iter_mut().for_each(|gates| gates.sort_by(|a, b| a.x.total_cmp(&b.x)));
    gates
}
