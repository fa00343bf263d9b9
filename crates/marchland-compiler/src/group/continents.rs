//! Continents: groups of about one size, with as few gates as can be. A gate is a member with a link that leads out.
//!
//! They are grown from members that lie far apart, and annealed one member at a time. The best of a few tries is kept.

use std::collections::VecDeque;

use marchland_geo::hash::HashRng;
use marchland_geo::{chord_km, parallel};
use marchland_package::EdgeKind;
use marchland_recipe::tables::Guide;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Graph;
use crate::link::{Links, ends};

/// The moves of all tries together, and the most tries.
const EFFORT: usize = 1_600_000;
const MOVES_PER_MEMBER: usize = 1200;
const MOST_TRIES: usize = 24;
const TEMPERATURES: [f64; 2] = [1.2, 0.1];
/// A continent may miss its size by this share for nothing. Each member more costs about as much as this many gates.
const LEEWAY: f64 = 0.3;
const MISFIT: f64 = 2.5;
/// What a link between continents costs, which tells divisions with equal gates apart.
const CROSSING: f64 = 0.1;

/// Divides the free nodes. Those that cannot be entered, or have no link, join the nearest continent.
pub(super) fn form(graph: &Graph, links: &Links, size: u32, is_free: impl Fn(usize) -> bool) -> Vec<Vec<u32>> {
    let free: Vec<usize> = (0..graph.nodes.len()).filter(|&node| is_free(node)).collect();
    let mut members = free.clone();
    members.retain(|&node| graph.nodes[node].guides.get(Guide::Class) != 0);
    if members.is_empty() {
        members.clone_from(&free);
    }
    let neighbours = neighbours(&members, graph, links);
    let count = (members.len() as f64 / f64::from(size)).round().max(1.0) as usize;
    let tries = (EFFORT / (MOVES_PER_MEMBER * members.len()).max(1)).clamp(1, MOST_TRIES);
    let attempt = |number: usize| {
        let rng = HashRng::new(number as u64, "continents");
        let mut division = Division::grown(&neighbours, count.min(members.len()), rng);
        (division.anneal(rng), division.homes)
    };
    let best = parallel::tasks(if members.is_empty() { 0 } else { tries }, &attempt)
        .into_iter()
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let homes = best.map(|(_, homes)| homes).unwrap_or_default();

    let homed: Vec<(usize, usize)> =
        members.iter().zip(homes).filter_map(|(&node, home)| Some((node, home?))).collect();
    let mut sets = vec![Vec::new(); count];
    for node in free {
        let km =
            |&&(other, _): &&(usize, usize)| chord_km(graph.nodes[node].centre, graph.nodes[other].centre).to_bits();
        let own = homed.binary_search_by_key(&node, |it| it.0).ok().map(|index| &homed[index]);
        sets[own.or_else(|| homed.iter().min_by_key(km)).map_or(0, |it| it.1)].push(node as u32);
    }
    sets.retain(|set| !set.is_empty());
    sets
}

/// By member, the others that an army can move to.
fn neighbours(members: &[usize], graph: &Graph, links: &Links) -> Vec<Vec<usize>> {
    let locations =
        members.iter().enumerate().flat_map(|(it, &node)| graph.nodes[node].locations.iter().map(move |&id| (id, it)));
    let member_of: FxHashMap<_, usize> = locations.collect();
    let mut neighbours = vec![Vec::new(); members.len()];
    for edge in links.edges.iter().filter(|edge| edge.kind != EdgeKind::Canal) {
        if let [Some(&a), Some(&b)] = ends(edge).map(|id| member_of.get(&id))
            && a != b
            && !neighbours[a].contains(&b)
        {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
    }
    neighbours
}

struct Division<'a> {
    neighbours: &'a [Vec<usize>],
    /// None for a member that no continent reaches.
    homes: Vec<Option<usize>>,
    sizes: Vec<usize>,
}

impl<'a> Division<'a> {
    /// Each continent starts as far from those before as can be, and takes what is nearest to it.
    fn grown(neighbours: &'a [Vec<usize>], count: usize, rng: HashRng) -> Self {
        let (mut homes, mut steps) = (vec![None; neighbours.len()], vec![usize::MAX; neighbours.len()]);
        for continent in 0..count {
            let aloofness = |&it: &usize| (!neighbours[it].is_empty() && steps[it] > 0, steps[it], rng.with(it as u64));
            let start = (0..neighbours.len()).max_by_key(aloofness).unwrap_or_default();
            let mut front = VecDeque::from([(start, 0)]);
            while let Some((member, count)) = front.pop_front() {
                if count < steps[member] {
                    (steps[member], homes[member]) = (count, Some(continent));
                    front.extend(neighbours[member].iter().map(|&next| (next, count + 1)));
                }
            }
        }
        let mut sizes = vec![0; count];
        for &home in homes.iter().flatten() {
            sizes[home] += 1;
        }
        Self { neighbours, homes, sizes }
    }

    /// Returns the cost that it ends with.
    fn anneal(&mut self, rng: HashRng) -> f64 {
        let ([hot, cold], moves) = (TEMPERATURES, (MOVES_PER_MEMBER * self.homes.len()).min(EFFORT));
        for step in 0..moves {
            let rng = rng.with(step as u64);
            let member = rng.bits() as usize % self.homes.len();
            let beside = &self.neighbours[member];
            let other = beside.get(rng.with(1).bits() as usize % beside.len().max(1));
            let (Some(from), Some(to)) = (self.homes[member], other.and_then(|&it| self.homes[it])) else { continue };
            if from == to || self.sizes[from] == 1 {
                continue;
            }
            let before = self.cost_around(member, [from, to]);
            self.shift(member, from, to);
            let temperature = hot * libm::pow(cold / hot, step as f64 / moves as f64);
            let is_accepted =
                rng.with(2).unit() < libm::exp((before - self.cost_around(member, [from, to])) / temperature);
            if !is_accepted || !self.is_whole(from, member) {
                self.shift(member, to, from);
            }
        }
        let gates: f64 = (0..self.homes.len()).map(|member| self.exposure(member)).sum();
        gates + (0..self.sizes.len()).map(|continent| self.misfit(continent)).sum::<f64>()
    }

    fn shift(&mut self, member: usize, from: usize, to: usize) {
        self.homes[member] = Some(to);
        self.sizes[from] -= 1;
        self.sizes[to] += 1;
    }

    fn cost_around(&self, member: usize, continents: [usize; 2]) -> f64 {
        let gates: f64 = self.neighbours[member].iter().chain([&member]).map(|&it| self.exposure(it)).sum();
        gates + self.misfit(continents[0]) + self.misfit(continents[1])
    }

    fn exposure(&self, member: usize) -> f64 {
        let crossings =
            self.neighbours[member].iter().filter(|&&other| self.homes[other] != self.homes[member]).count();
        f64::from(crossings > 0) + CROSSING * crossings as f64
    }

    fn misfit(&self, continent: usize) -> f64 {
        let mean = self.homes.len() as f64 / self.sizes.len() as f64;
        let excess = ((self.sizes[continent] as f64 - mean).abs() - LEEWAY * mean).max(0.0);
        MISFIT * excess * (1.0 + excess / mean)
    }

    /// Whether a continent is still in one piece, now that a member has left it.
    fn is_whole(&self, continent: usize, left: usize) -> bool {
        let kin =
            |member: usize| self.neighbours[member].iter().copied().filter(|&it| self.homes[it] == Some(continent));
        let mut sought: Vec<usize> = kin(left).collect();
        let mut front: VecDeque<usize> = sought.pop().into_iter().collect();
        let mut seen: FxHashSet<usize> = front.iter().copied().collect();
        while let Some(member) = front.pop_front().filter(|_| !sought.is_empty()) {
            sought.retain(|&other| other != member);
            front.extend(kin(member).filter(|&other| seen.insert(other)));
        }
        sought.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn continents_part_at_the_narrows() {
        // Two knots of five and of four, with one link between them.
        let knot = |members: std::ops::Range<usize>| {
            members.clone().map(move |a| members.clone().filter(|&b| b != a).collect())
        };
        let mut neighbours: Vec<Vec<usize>> = knot(0..5).chain(knot(5..9)).collect();
        neighbours[4].push(5);
        neighbours[5].push(4);
        let homes = [0, 0, 0, 1, 1, 1, 1, 1, 1].map(Some).to_vec();
        let mut division = Division { neighbours: &neighbours, homes, sizes: vec![3, 6] };
        division.anneal(HashRng::new(0, ""));
        assert_eq!(division.homes, [0, 0, 0, 0, 0, 1, 1, 1, 1].map(Some));
    }
}
