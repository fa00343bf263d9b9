//! Dividing a bloc into its regions: a greedy start, and then simulated annealing.
//!
//! What is minimised is the unevenness of value, plus the length of the borders, plus a price for each unit, parent
//! region and country that is divided. Every region stays in one piece, islands apart.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use marchland_geo::hash::HashRng;
use marchland_geo::{DisjointSets, Nearby};
use rustc_hash::FxHashMap;

use super::blocs::Bloc;
use super::{MergePlan, Node};
use crate::tally::{commonest, tally};

const MOVES_PER_NODE: usize = 500;
/// With more nodes than this to a region, evenness comes easily and each move costs more, so each node gets fewer.
const FINE_NODES: usize = 30;
const TEMPERATURES: [f64; 2] = [0.04, 0.0008];
/// Value above this, and more than a little above the bloc's mean, costs `EXCESS` times as much again.
const CEILING: f64 = 1.22;
const EXCESS: f64 = 12.0;
/// A region this many times as rich as the bloc's mean tries harder moves.
const STUCK: f64 = 1.25;
/// An island is linked with so many nodes, within this share of a region's width.
const ISLAND_LINKS: usize = 3;
const ISLAND_REACH: f64 = 0.7;
/// What a host's merely touching a guest counts for, against having all of its border.
const LEAST_CONTACT: f64 = 0.4;
/// A move that costs so many temperatures is refused without a draw.
const HOPELESS: f64 = 12.0;
/// Where a bloc's mean is over the ceiling, a region has no excess up to this multiple of it.
const ALLOWANCE: f64 = 1.05;

/// The nodes of each of the bloc's regions.
pub(super) fn divide(bloc: &Bloc, all: &[Node], plan: &MergePlan) -> Vec<Vec<u32>> {
    if bloc.regions == 1 {
        return vec![bloc.nodes.clone()];
    }
    let nodes = connected(bloc, all);
    let mut division = Division::new(&nodes, greedy(&nodes, bloc.regions), bloc.regions, plan);
    division.anneal(HashRng::new(plan.seed, "regions").with(nodes[0].unit.into()));
    let mut regions = vec![Vec::new(); bloc.regions];
    bloc.nodes.iter().zip(division.homes).for_each(|(&node, home)| regions[home].push(node));
    regions
}

/// The bloc's nodes, numbered among themselves, with links of no length over the shortest gaps between its parts.
fn connected(bloc: &Bloc, all: &[Node]) -> Vec<Node> {
    let numbers: FxHashMap<u32, u32> = bloc.nodes.iter().copied().zip(0..).collect();
    let inside = |node: &Node| node.links.iter().filter_map(|&(other, km)| Some((*numbers.get(&other)?, km))).collect();
    let mut nodes: Vec<Node> =
        bloc.nodes.iter().map(|&node| Node { links: inside(&all[node as usize]), ..all[node as usize] }).collect();
    let mut parts = DisjointSets::new(nodes.len());
    (0..)
        .zip(&nodes)
        .for_each(|(number, node)| node.links.iter().for_each(|&(other, _)| _ = parts.join(number, other)));
    let nearby = Nearby::new((0..).zip(&nodes).map(|(number, node)| (node.centre, number)));
    // An island has several ways out, or it would pin down the node that it hangs from.
    let width_km = (nodes.iter().map(|node| node.km2).sum::<f64>() / bloc.regions as f64).sqrt();
    let masses = parts.clone().into_numbers();
    let mainland = commonest(masses.iter().map(|&mass| (mass, 1.0)));
    for a in (0..nodes.len()).filter(|&node| Some(masses[node]) != mainland) {
        for (b, _) in nearby.closest(nodes[a].centre, ISLAND_LINKS, ISLAND_REACH * width_km, |other| {
            masses[other as usize] != masses[a]
        }) {
            parts.join(a as u32, b);
            nodes[a].links.push((b, 0.0));
            nodes[b as usize].links.push((a as u32, 0.0));
        }
    }
    // Borůvka's algorithm: each part but the largest takes its shortest way out, until there is one.
    loop {
        let roots: Vec<u32> = (0..nodes.len() as u32).map(|number| parts.find(number)).collect();
        let largest = commonest(roots.iter().map(|&root| (root, 1.0)));
        let mut exits = BTreeMap::new();
        for (number, &root) in (0..).zip(&roots).filter(|&(_, &root)| Some(root) != largest) {
            let exit = nearby.nearest(nodes[number as usize].centre, f64::MAX, |other| roots[other as usize] != root);
            let exit = exit.map(|(other, km)| Reverse((km.to_bits(), number, other)));
            exits.entry(root).and_modify(|known| *known = exit.max(*known)).or_insert(exit);
        }
        if exits.is_empty() {
            return nodes;
        }
        for Reverse((_, a, b)) in exits.into_values().flatten().filter(|Reverse((_, a, b))| parts.join(*a, *b)) {
            nodes[a as usize].links.push((b, 0.0));
            nodes[b as usize].links.push((a, 0.0));
        }
    }
}

/// The poorest group joins its poorest close neighbour, until `count` are left. Returns each node's group.
fn greedy(nodes: &[Node], count: usize) -> Vec<usize> {
    let mut sets = DisjointSets::new(nodes.len());
    let mut groups: Vec<(f64, Vec<(u32, f64)>)> = nodes.iter().map(|node| (node.value, node.links.clone())).collect();
    let mut queue: BinaryHeap<_> =
        (0..).zip(nodes).map(|(number, node)| Reverse((node.value.to_bits(), number))).collect();
    let mut left = nodes.len();
    while let Some(Reverse((value, guest))) = queue.pop().filter(|_| left > count) {
        if sets.find(guest) != guest || groups[guest as usize].0.to_bits() != value {
            continue;
        }
        let mut borders = Vec::new();
        groups[guest as usize].1.iter().for_each(|&(other, km)| tally(&mut borders, sets.find(other), km));
        borders.retain(|&(other, _)| other != guest);
        let perimeter: f64 = borders.iter().map(|(_, km)| km).sum::<f64>() + 1e-9;
        let price = |&(host, km): &(u32, f64)| {
            (groups[host as usize].0 + f64::from_bits(value)) / (LEAST_CONTACT + km / perimeter)
        };
        let Some(&(host, _)) = borders.iter().min_by(|a, b| price(a).total_cmp(&price(b))) else { continue };
        let (host_value, links) = std::mem::take(&mut groups[host as usize]);
        borders.extend(links);
        sets.join(guest, host);
        groups[guest.min(host) as usize] = (host_value + f64::from_bits(value), borders);
        queue.push(Reverse((groups[guest.min(host) as usize].0.to_bits(), guest.min(host))));
        left -= 1;
    }
    sets.into_numbers().into_iter().map(|group| group as usize).collect()
}

struct Division<'a> {
    nodes: &'a [Node],
    homes: Vec<usize>,
    values: Vec<f64>,
    sizes: Vec<usize>,
    target: f64,
    /// What a kilometre of border costs.
    per_km: f64,
    /// For each node, its unit, parent region and country, as indices into `spreads`, with the price of dividing each.
    families: Vec<[(usize, f64); 3]>,
    /// By family, whether a move can change what it costs. One of a single node, or of them all, never does.
    is_at_stake: Vec<bool>,
    /// For each family, how many of its nodes each region has.
    spreads: Vec<Vec<(usize, i32)>>,
    /// When each node was last reached in a search, and the number of the current search.
    visits: Vec<u64>,
    search: u64,
    /// The nodes that the search has reached, and those that it is to find. They are kept for their memory.
    reached: Vec<usize>,
    sought: Vec<usize>,
}

impl<'a> Division<'a> {
    fn new(nodes: &'a [Node], homes: Vec<usize>, count: usize, plan: &MergePlan) -> Self {
        let settings = plan.merge;
        let (mut values, mut sizes, mut spreads, mut indices) =
            (vec![0.0; count], vec![0; count], Vec::new(), BTreeMap::new());
        let mut families = Vec::new();
        for (node, &home) in nodes.iter().zip(&homes) {
            (values[home], sizes[home]) = (values[home] + node.value, sizes[home] + 1);
            let parent_cost = if node.parent == 0 { 0.0 } else { *settings.region_cost };
            let own = [
                ((0, node.unit), *settings.unit_cost),
                ((1, node.parent), parent_cost),
                ((2, node.country), *settings.country_cost),
            ];
            families.push(own.map(|(family, cost)| {
                let index = *indices.entry(family).or_insert(spreads.len());
                spreads.resize(spreads.len().max(index + 1), Vec::new());
                tally(&mut spreads[index], home, 1);
                (index, cost)
            }));
        }
        let members = |spread: &Vec<(usize, i32)>| spread.iter().map(|&(_, held)| held as usize).sum();
        let is_at_stake = spreads.iter().map(|spread| (2..nodes.len()).contains(&members(spread))).collect();
        let target = (values.iter().sum::<f64>() / count as f64).max(1e-12);
        let width_km = (nodes.iter().map(|node| node.km2).sum::<f64>() / count as f64).sqrt();
        Self {
            nodes,
            homes,
            values,
            sizes,
            target,
            per_km: *settings.border_cost / width_km,
            families,
            is_at_stake,
            spreads,
            visits: vec![0; nodes.len()],
            search: 0,
            reached: Vec::new(),
            sought: Vec::new(),
        }
    }

    fn anneal(&mut self, rng: HashRng) {
        let counted = self.nodes.len().min((self.nodes.len() * FINE_NODES * self.values.len()).isqrt());
        let (moves, [hot, cold]) = (MOVES_PER_NODE * counted, TEMPERATURES);
        let (cooling, mut temperature) = (libm::pow(cold / hot, 1.0 / moves as f64), hot);
        let mut party = Vec::new();
        for step in 0..moves {
            temperature *= cooling;
            let list = rng.with(step as u64);
            let pick = |bits: u64, count: usize| (((bits & 0xff_ffff) * count as u64) >> 24) as usize;
            let node = pick(list.bits(), self.nodes.len());
            let links = &self.nodes[node].links;
            let (from, to) = (self.homes[node], self.homes[links[pick(list.bits() >> 24, links.len())].0 as usize]);
            if from == to {
                continue;
            }
            // Now and then a node takes along the rest of its unit or parent region, as far as that is with it.
            self.gather(
                node,
                [None, None, Some(0), Some(0), Some(0), Some(1)].get(pick(list.bits() >> 40, 7)).copied().flatten(),
                &mut party,
            );
            let is_accepted = |change: f64| {
                change <= 0.0
                    || change < HOPELESS * temperature && list.with(1).unit() < libm::exp(-change / temperature)
            };
            if party.len() == self.sizes[from] || !is_accepted(self.change(&party, from, to)) {
                continue;
            }
            self.shift(&party, from, to);
            if self.is_whole(&party, from) {
                continue;
            }
            self.shift(&party, to, from);
            // A region that is far too rich may be a chain of islands, which can shed nothing but a whole end.
            if self.values[from] > STUCK * self.target {
                self.add_stranded(&mut party, from);
                if is_accepted(self.change(&party, from, to)) {
                    self.shift(&party, from, to);
                }
            }
        }
    }

    /// Adds to a party all of its region but the richest piece that it would leave behind, and marks them.
    fn add_stranded(&mut self, party: &mut Vec<usize>, region: usize) {
        let members: Vec<usize> = (0..self.nodes.len()).filter(|&node| self.homes[node] == region).collect();
        let stays = |node: usize| self.homes[node] == region && !party.contains(&node);
        let mut pieces = DisjointSets::new(self.nodes.len());
        for &node in members.iter().filter(|&&node| stays(node)) {
            self.nodes[node]
                .links
                .iter()
                .filter(|link| stays(link.0 as usize))
                .for_each(|link| _ = pieces.join(node as u32, link.0));
        }
        let staying = members.iter().filter(|&&node| stays(node));
        let richest = commonest(staying.map(|&node| (pieces.find(node as u32), self.nodes[node].value)));
        *party = members.into_iter().filter(|&node| Some(pieces.find(node as u32)) != richest).collect();
        self.search += 1;
        party.iter().for_each(|&node| self.visits[node] = self.search);
    }

    /// Fills `party` with a node and those of one of its families that are joined to it in its region, and marks them.
    fn gather(&mut self, node: usize, family: Option<usize>, party: &mut Vec<usize>) {
        self.search += 1;
        self.visits[node] = self.search;
        party.clear();
        party.push(node);
        let Some(family) = family.filter(|&family| self.families[node][family].1 > 0.0) else { return };
        let mut next = 0;
        while let Some(&member) = party.get(next) {
            next += 1;
            for other in self.nodes[member].links.iter().map(|&(other, _)| other as usize) {
                if self.visits[other] != self.search
                    && self.homes[other] == self.homes[node]
                    && self.families[other][family].0 == self.families[node][family].0
                {
                    self.visits[other] = self.search;
                    party.push(other);
                }
            }
        }
    }

    fn unevenness(&self, value: f64) -> f64 {
        let (miss, excess) = (value - self.target, (value - CEILING.max(ALLOWANCE * self.target)).max(0.0));
        // A bloc whose regions are all poor is held to the same proportions as any other.
        (miss * miss + EXCESS * excess * excess) / (self.target * self.target).min(1.0)
    }

    /// What moving the party just gathered would cost.
    fn change(&self, party: &[usize], from: usize, to: usize) -> f64 {
        let value: f64 = party.iter().map(|&node| self.nodes[node].value).sum();
        let mut change = self.unevenness(self.values[from] - value) - self.unevenness(self.values[from]);
        change += self.unevenness(self.values[to] + value) - self.unevenness(self.values[to]);
        for (index, &node) in party.iter().enumerate() {
            for &(other, km) in
                self.nodes[node].links.iter().filter(|&&(other, _)| self.visits[other as usize] != self.search)
            {
                let home = self.homes[other as usize];
                change += self.per_km * km * (f64::from(home == from) - f64::from(home == to));
            }
            for (level, &(family, cost)) in self.families[node].iter().enumerate() {
                let is_kin = |other: &&usize| self.families[**other][level].0 == family;
                if cost > 0.0 && self.is_at_stake[family] && !party[..index].iter().any(|other| is_kin(&other)) {
                    let held = |region: usize| {
                        self.spreads[family].iter().find(|held| held.0 == region).map_or(0, |held| held.1 as usize)
                    };
                    change += cost
                        * (f64::from(held(to) == 0) - f64::from(held(from) == party.iter().filter(is_kin).count()));
                }
            }
        }
        change
    }

    fn shift(&mut self, party: &[usize], from: usize, to: usize) {
        for &node in party {
            self.homes[node] = to;
            (self.values[from], self.sizes[from]) = (self.values[from] - self.nodes[node].value, self.sizes[from] - 1);
            (self.values[to], self.sizes[to]) = (self.values[to] + self.nodes[node].value, self.sizes[to] + 1);
            for (family, _) in self.families[node].into_iter().filter(|&(family, _)| self.is_at_stake[family]) {
                tally(&mut self.spreads[family], from, -1);
                tally(&mut self.spreads[family], to, 1);
                self.spreads[family].retain(|held| held.1 != 0);
            }
        }
    }

    /// Whether a region is still in one piece now that a party has left it.
    fn is_whole(&mut self, party: &[usize], region: usize) -> bool {
        let Self { nodes, homes, visits, search, reached, sought, .. } = self;
        let beside =
            |node: usize| nodes[node].links.iter().map(|link| link.0 as usize).filter(|&it| homes[it] == region);
        sought.clear();
        sought.extend(party.iter().flat_map(|&node| beside(node)));
        let Some(start) = sought.pop() else { return true };
        *search += 1;
        visits[start] = *search;
        reached.clear();
        reached.push(start);
        for next in 0.. {
            while sought.pop_if(|node| visits[*node] == *search).is_some() {}
            let Some(&node) = reached.get(next).filter(|_| !sought.is_empty()) else { break };
            reached.extend(beside(node).filter(|&other| std::mem::replace(&mut visits[other], *search) != *search));
        }
        sought.is_empty()
    }
}
