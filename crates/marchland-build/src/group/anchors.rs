//! Groups that grow around named points, which a game supplies.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use marchland_geo::chord_km;
use schemars::JsonSchema;
use serde::Deserialize;

use super::graph::Graph;
use crate::describe::World;
use crate::recipe::values::{Key, Km, LonLat};

/// How far from land an anchor's point may lie.
const OFFSHORE_KM: f64 = 50.0;
/// A kilometre over water counts as this many over land.
const OVERSEAS: f64 = 2.0;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Anchor {
    /// The key of its group.
    pub key: Key,
    pub name: String,
    pub level: String,
    points: Vec<LonLat>,
    /// How far it reaches, as a town's would in a province; without this, until it meets another.
    reach_km: Option<Km>,
    /// Whether it may be left out where the recipe has no such level, as a preset's anchors are.
    #[serde(default)]
    pub(super) optional: bool,
}

/// For each node of land, the anchor that is nearest along the graph, if any can reach it.
pub(super) fn claims(anchors: &[&Anchor], graph: &Graph, world: &World) -> Vec<Option<usize>> {
    let mut node_of = vec![0; world.board.plots.len()];
    (0..)
        .zip(&graph.nodes)
        .for_each(|(number, node)| node.locations.iter().for_each(|&index| node_of[index as usize] = number));
    let mut queue = BinaryHeap::new();
    for (anchor, point) in
        anchors.iter().enumerate().flat_map(|(number, anchor)| anchor.points.iter().map(move |point| (number, point.0)))
    {
        if let Some(node) = world.land_at(point, OFFSHORE_KM).map(|index| node_of[index]) {
            // A node with a point in it is claimed before any other, by the point nearest its middle.
            let km = chord_km(world.layers.grid.position(point), graph.nodes[node as usize].centre);
            queue.push(Reverse((0, km.to_bits(), anchor, node)));
        }
    }
    let mut claims = vec![None; graph.nodes.len()];
    while let Some(Reverse((metres, _, anchor, number))) = queue.pop() {
        if claims[number as usize].is_none() && anchors[anchor].reach_km.is_none_or(|km| metres as f64 <= *km * 1e3) {
            claims[number as usize] = Some(anchor);
            let node = &graph.nodes[number as usize];
            for &(next, border_km) in &node.links {
                let km = chord_km(node.centre, graph.nodes[next as usize].centre)
                    * if border_km > 0.0 { 1.0 } else { OVERSEAS };
                queue.push(Reverse((metres + 1 + (km * 1e3) as u64, 0, anchor, next)));
            }
        }
    }
    claims
}
