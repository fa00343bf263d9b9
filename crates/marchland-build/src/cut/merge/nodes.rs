//! The graph that regions are formed on. A node is a unit, or a shard of one.

use std::collections::BTreeMap;

use marchland_geo::Position;
use marchland_map::Location;

use crate::describe::{Site, World};

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub value: f64,
    pub km2: f64,
    pub centre: Position,
    pub unit: u32,
    /// A number for its parent region; 0 if it has none.
    pub parent: u32,
    pub country: u32,
    /// Its neighbours, and the length of each border.
    pub links: Vec<(u32, f64)>,
}

pub(super) fn link(world: &World, locations: &[Location], sites: &[Site], values: &[f64]) -> Vec<Node> {
    let mut parents = BTreeMap::new();
    let node = |(index, &value): (usize, &f64)| {
        let unit = world.board.plots[index + 1].atom;
        let (state, next) = (&world.layers.politics.states[unit as usize], parents.len() as u32 + 1);
        let parent =
            if state.region.is_empty() { 0 } else { *parents.entry((state.country, &state.region)).or_insert(next) };
        Node {
            value,
            km2: locations[index].area_km2.max(1e-6),
            centre: sites[index].centre,
            unit,
            parent,
            country: state.country,
            links: Vec::new(),
        }
    };
    let mut nodes: Vec<Node> = values.iter().enumerate().map(node).collect();
    for (a, b, km) in world.borders() {
        nodes[a].links.push((b as u32, km));
        nodes[b].links.push((a as u32, km));
    }
    nodes
}
