//! The graph that one level is formed on: of locations at first, and then of the groups below.

use marchland_geo::{DisjointSets, Nearby, Position};
use marchland_map::{Edge, EdgeKind, Kind, Location};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::GUIDES;
use crate::describe::{Site, World, commonest, tally};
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
    pub links: Vec<(u32, f64)>,
}

impl Node {
    pub fn with_links(&self, links: Vec<(u32, f64)>) -> Self {
        Self { links, locations: self.locations.clone(), masses: self.masses.clone(), ..*self }
    }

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
        let mut numbers = FxHashMap::default();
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
        let mut links = vec![Vec::new(); locations.len()];
        for edge in edges.iter().filter(|edge| edge.kind == EdgeKind::Border) {
            let (a, b) = (edge.a - 1, edge.b - 1);
            if locations[a as usize].kind == locations[b as usize].kind {
                masses.join(a, b);
                let km = edge.length_km.unwrap_or(0.0).max(1e-6);
                links[a as usize].push((b, km));
                links[b as usize].push((a, km));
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
            node.links.iter().for_each(|&(other, _)| _ = parts.join(number, other));
        }
        let parts = parts.into_numbers();
        let mut sizes = vec![0; parts.len()];
        parts.iter().for_each(|&part| sizes[part as usize] += 1);
        let nearby = Nearby::new((0..).zip(&self.nodes).map(|(number, node)| (node.centre, number)));
        // The smaller part looks for the larger, which spares the continents the search.
        let largest = sizes.iter().copied().max().unwrap_or(0);
        let nearest = |number: usize| {
            let node = &self.nodes[number];
            let is_wanted =
                |other: u32| parts[other as usize] != parts[number] && self.nodes[other as usize].kind == node.kind;
            let found = nearby.closest(node.centre, OVERSEAS_LINKS, km + node.km2.sqrt(), is_wanted);
            found.into_iter().map(move |(other, _)| [number as u32, other])
        };
        let seekers =
            (0..parts.len()).into_par_iter().filter(|&number| sizes[parts[number] as usize] < largest || largest == 1);
        for [a, b] in seekers.flat_map_iter(nearest).collect::<Vec<_>>() {
            tally(&mut self.nodes[a as usize].links, b, 0.0);
            tally(&mut self.nodes[b as usize].links, a, 0.0);
        }
    }

    /// The graph in which each set of nodes is one. Links over water are dropped.
    pub fn contracted<'a>(self, sets: impl Iterator<Item = &'a [u32]> + Clone) -> Self {
        let mut numbers = vec![0; self.nodes.len()];
        (0..).zip(sets.clone()).for_each(|(number, set)| set.iter().for_each(|&node| numbers[node as usize] = number));
        let merge = |(number, set): (u32, &[u32])| {
            let mut node = self.nodes[set[0] as usize].with_links(Vec::new());
            set[1..].iter().for_each(|&member| node.absorb(&self.nodes[member as usize]));
            for &(other, km) in set.iter().flat_map(|&member| &self.nodes[member as usize].links) {
                if numbers[other as usize] != number && km > 0.0 {
                    tally(&mut node.links, numbers[other as usize], km);
                }
            }
            let majority =
                |guide: usize| commonest(node.locations.iter().map(|&index| (self.guides[index as usize][guide], 1.0)));
            Node { guides: std::array::from_fn(|guide| majority(guide).unwrap_or(0)), ..node }
        };
        Self { nodes: (0..).zip(sets).collect::<Vec<_>>().into_par_iter().map(merge).collect(), guides: self.guides }
    }
}
