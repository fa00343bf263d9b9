//! The graph that one level is formed on: of locations at first, and then of the groups below.

use std::collections::BTreeMap;

use marchland_geo::{DisjointSets, Nearby, Position};
use marchland_map::{Edge, EdgeKind, Kind, Location};

use super::GUIDES;
use crate::describe::{Site, World, commonest};
use crate::name::Gazetteer;

/// How many nodes on other landmasses or lakes each node is linked with.
const OVERSEAS_LINKS: usize = 4;

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub kind: Kind,
    pub locations: Vec<u32>,
    pub centre: Position,
    pub km2: f64,
    /// What most of it belongs to, in the order of [`Guide`](super::Guide).
    pub guides: [u32; GUIDES],
    /// The landmasses or bodies of water that it has a part of, in order.
    pub masses: Vec<u32>,
    /// Its neighbours of the same kind, and the length of each border; 0 for a link over water.
    pub links: BTreeMap<u32, f64>,
}

impl Node {
    /// Takes in another node, except for its links. Its guides stay those of the part with more locations.
    pub fn absorb(&mut self, other: &Self) {
        let share = other.locations.len() as f64 / (self.locations.len() + other.locations.len()) as f64;
        self.centre = [0, 1, 2].map(|axis| self.centre[axis] + share * (other.centre[axis] - self.centre[axis]));
        self.guides = if share > 0.5 { other.guides } else { self.guides };
        self.km2 += other.km2;
        self.locations.extend(&other.locations);
        self.masses.extend(&other.masses);
        self.masses.sort_unstable();
        self.masses.dedup();
    }

    pub fn shared_masses(&self, other: &Self) -> usize {
        self.masses.iter().filter(|mass| other.masses.binary_search(mass).is_ok()).count()
    }
}

pub(super) struct Graph {
    pub nodes: Vec<Node>,
    /// The guides of each location.
    guides: Vec<[u32; GUIDES]>,
}

impl Graph {
    pub fn of_locations(
        world: &World,
        locations: &[Location],
        sites: &[Site],
        edges: &[Edge],
        gazetteer: &Gazetteer,
    ) -> Self {
        let politics = &world.layers.politics;
        let mut numbers = BTreeMap::new();
        let mut guides = Vec::new();
        for (index, (location, site)) in locations.iter().zip(sites).enumerate() {
            let mut number = |text| {
                let next = numbers.len() as u32;
                *numbers.entry(text).or_insert(next)
            };
            let region = number(politics.states[site.state as usize].region.as_str());
            let (subregion, climate) =
                (number(&politics.countries[site.country as usize].subregion), number(&location.climate));
            let waters = gazetteer.waters_of(index).map_or(u32::MAX, |namesake| namesake as u32);
            guides.push([
                site.country,
                site.state,
                region,
                subregion,
                location.is_passable().into(),
                climate,
                waters,
                number(&location.owner),
            ]);
        }

        let mut masses = DisjointSets::new(locations.len());
        let mut links = vec![BTreeMap::new(); locations.len()];
        for edge in edges.iter().filter(|edge| edge.kind == EdgeKind::Border) {
            let (a, b) = (edge.a - 1, edge.b - 1);
            if locations[a as usize].kind == locations[b as usize].kind {
                masses.join(a, b);
                let km = edge.length_km.unwrap_or(0.0).max(1e-6);
                links[a as usize].insert(b, km);
                links[b as usize].insert(a, km);
            }
        }
        let node = |(index, links): (usize, _)| Node {
            kind: locations[index].kind,
            locations: vec![index as u32],
            centre: sites[index].centre,
            km2: locations[index].area_km2,
            guides: guides[index],
            masses: vec![masses.find(index as u32)],
            links,
        };
        Self { nodes: links.into_iter().enumerate().map(node).collect(), guides }
    }

    /// Links each node with the nearest of its kind that it cannot walk or sail to.
    pub fn link_overseas(&mut self, km: f64) {
        let mut parts = DisjointSets::new(self.nodes.len());
        for (number, node) in (0..).zip(&self.nodes) {
            node.links.keys().for_each(|&other| _ = parts.join(number, other));
        }
        let parts = parts.into_numbers();
        let mut sizes = vec![0; parts.len()];
        parts.iter().for_each(|&part| sizes[part as usize] += 1);
        let nearby = Nearby::new((0..).zip(&self.nodes).map(|(number, node)| (node.centre, number)));
        // The smaller part looks for the larger, which spares the continents the search.
        let largest = sizes.iter().copied().max().unwrap_or(0);
        for number in (0..parts.len()).filter(|&number| sizes[parts[number] as usize] < largest || largest == 1) {
            let is_wanted = |other: u32| {
                parts[other as usize] != parts[number] && self.nodes[other as usize].kind == self.nodes[number].kind
            };
            let reach = km + self.nodes[number].km2.sqrt();
            for (other, _) in nearby.closest(self.nodes[number].centre, OVERSEAS_LINKS, reach, is_wanted) {
                self.nodes[number].links.insert(other, 0.0);
                self.nodes[other as usize].links.insert(number as u32, 0.0);
            }
        }
    }

    /// The graph in which each set of nodes is one. Links over water are dropped.
    pub fn contracted<'a>(self, sets: impl Iterator<Item = &'a [u32]> + Clone) -> Self {
        let mut numbers = vec![0; self.nodes.len()];
        (0..).zip(sets.clone()).for_each(|(number, set)| set.iter().for_each(|&node| numbers[node as usize] = number));
        let merge = |(number, set): (u32, &[u32])| {
            let mut node = Node { links: BTreeMap::new(), ..self.nodes[set[0] as usize].clone() };
            set[1..].iter().for_each(|&member| node.absorb(&self.nodes[member as usize]));
            for (&other, &km) in set.iter().flat_map(|&member| &self.nodes[member as usize].links) {
                if numbers[other as usize] != number && km > 0.0 {
                    *node.links.entry(numbers[other as usize]).or_default() += km;
                }
            }
            let majority =
                |guide: usize| commonest(node.locations.iter().map(|&index| (self.guides[index as usize][guide], 1.0)));
            Node { guides: std::array::from_fn(|guide| majority(guide).unwrap_or(0)), ..node }
        };
        Self { nodes: (0..).zip(sets).map(merge).collect(), guides: self.guides }
    }
}
