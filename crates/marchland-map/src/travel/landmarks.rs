//! Lower bounds on the cost of a journey, from known costs to and from a few far places.
//!
//! This is the ALT method of Goldberg and Harrelson. It needs no geometry, so it suits any costs that a game gives.

use super::{Network, Search};

const COUNT: usize = 8;

/// A location's costs from each landmark, and then the complements of its costs to each. One step of a journey
/// raises none of them by more than it costs. Together they fill a cache line.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
struct Bearings([u32; 2 * COUNT]);

#[derive(Debug, Clone)]
pub(super) struct Landmarks {
    /// By id.
    bearings: Vec<Bearings>,
}

impl Landmarks {
    /// Gives each separate part of a network its own landmarks, each as far as can be from those before it.
    pub fn of(network: &Network) -> Self {
        let (reversed, mut search) = (network.reversed(), Search::new());
        let parts = parts_of([network, &reversed]);
        let mut costs_from = |network: &Network, sources: &[u32]| -> Vec<u32> {
            let found = search.distances(network, sources.iter().copied());
            (0..network.slots() as u32).map(|id| found.cost(id).unwrap_or(u32::MAX)).collect()
        };

        let mut bearings = vec![Bearings([0; 2 * COUNT]); network.slots()];
        let mut remoteness = costs_from(network, &parts.iter().map(|part| part[0]).collect::<Vec<_>>());
        for slot in 0..COUNT {
            // One search serves every part, since it cannot pass from one to another.
            let farthest = |part: &Vec<u32>| {
                part.iter().copied().max_by_key(|&id| Some(remoteness[id as usize]).filter(|&cost| cost < u32::MAX))
            };
            let chosen: Vec<u32> = parts.iter().filter_map(farthest).collect();
            let (from, to) = (costs_from(network, &chosen), costs_from(&reversed, &chosen));
            for (id, Bearings(bearings)) in bearings.iter_mut().enumerate() {
                (bearings[slot], bearings[COUNT + slot]) = (from[id], !to[id]);
                remoteness[id] = if slot == 0 { from[id] } else { remoteness[id].min(from[id]) };
            }
        }
        Self { bearings }
    }

    /// For any location, a cost that no way from it to `goal` can beat.
    pub fn least_cost_to(&self, goal: u32) -> impl Fn(u32) -> u32 {
        let Bearings(goal) = self.bearings[goal as usize];
        move |id| {
            let here = &self.bearings[id as usize].0;
            goal.iter().zip(here).fold(0, |most, (goal, here)| most.max(goal.saturating_sub(*here)))
        }
    }
}

/// The sets of locations that open steps join, taken either way.
fn parts_of(both_ways: [&Network; 2]) -> Vec<Vec<u32>> {
    let mut is_seen = vec![false; both_ways[0].slots()];
    let mut is_new = |id: u32| !std::mem::replace(&mut is_seen[id as usize], true);
    let mut parts = Vec::new();
    for first in both_ways[0].ids() {
        let (mut part, mut next) = (Vec::from_iter(is_new(first).then_some(first)), 0);
        while let Some(&id) = part.get(next) {
            let neighbours = both_ways.iter().flat_map(|network| network.exits(id)).map(|exit| exit.to);
            part.extend(neighbours.filter(|&id| is_new(id)));
            next += 1;
        }
        parts.extend((part.len() > 1).then_some(part));
    }
    parts
}
