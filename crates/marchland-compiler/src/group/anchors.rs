//! Groups that grow around named points, which a game supplies.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use marchland_geo::{Point, chord_km};

use super::graph::Graph;
use crate::cut::Board;
use crate::ids::LocationId;
use marchland_recipe::tables::{Anchor, Level};

/// How far from land an anchor's point may lie.
const OFFSHORE_KM: f64 = 50.0;
/// A kilometre over water counts as this many over land.
const OVERSEAS: f64 = 2.0;

/// The location that an anchor's point means.
pub(crate) fn home_of(point: Point, board: &Board) -> Option<LocationId> {
    board.land_near(point, OFFSHORE_KM)
}

/// For each node of land, the anchor that is nearest along the graph, if any can reach it. An anchor stays `within`
/// what its first point is within.
pub(super) fn claims(anchors: &[&Anchor], level: &Level, graph: &Graph, board: &Board) -> Vec<Option<usize>> {
    let mut node_of = board.plots().filled(0);
    for (number, node) in (0..).zip(&graph.nodes) {
        for &id in &node.locations {
            node_of[id] = number;
        }
    }
    let mut bounds = vec![None; anchors.len()];
    let mut queue = BinaryHeap::new();
    for (number, anchor) in anchors.iter().enumerate() {
        for point in anchor.points() {
            let Some(start) = home_of(point, board).map(|id| node_of[id]) else { continue };
            let node = &graph.nodes[start as usize];
            bounds[number].get_or_insert(node.guides.binding(level));
            // A node with a point in it is claimed before any other, by the point nearest its middle.
            let km = chord_km(board.grid.position(point), node.centre);
            queue.push(Reverse((0, km.to_bits(), number, start)));
        }
    }
    let mut claims = vec![None; graph.nodes.len()];
    while let Some(Reverse((metres, _, anchor, number))) = queue.pop() {
        let node = &graph.nodes[number as usize];
        let is_in_reach = anchors[anchor].reach_km.is_none_or(|km| metres as f64 <= *km * 1e3);
        if claims[number as usize].is_some() || !is_in_reach || bounds[anchor] != Some(node.guides.binding(level)) {
            continue;
        }
        claims[number as usize] = Some(anchor);
        for &(next, border_km) in &node.links {
            let slowness = if border_km > 0.0 { 1.0 } else { OVERSEAS };
            let km = chord_km(node.centre, graph.nodes[next as usize].centre) * slowness;
            queue.push(Reverse((metres + 1 + (km * 1e3) as u64, 0, anchor, next)));
        }
    }
    claims
}
