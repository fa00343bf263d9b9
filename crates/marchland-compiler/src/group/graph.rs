//! The graph that one level is formed on: of locations at first, and then of the groups below.

use marchland_geo::{DisjointSets, Nearby, Position, parallel};
use marchland_package::{Edge, EdgeKind, Kind};

use super::members::{Guides, Member};
use crate::ids::{ByLocation, LocationId};
use crate::link::ends;
use crate::tally::{commonest, tally};

/// How many nodes on other landmasses or lakes each node is linked with.
const OVERSEAS_LINKS: usize = 4;

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub kind: Kind,
    pub locations: Vec<LocationId>,
    pub centre: Position,
    pub km2: f64,
    /// What most of it belongs to.
    pub guides: Guides,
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

pub(super) struct Graph<'a> {
    pub nodes: Vec<Node>,
    members: &'a ByLocation<Member>,
}

impl<'a> Graph<'a> {
    pub fn of_locations(members: &'a ByLocation<Member>, edges: &[Edge]) -> Self {
        let mut masses = DisjointSets::new(members.len());
        let mut links = members.filled(Vec::new());
        for edge in edges.iter().filter(|edge| edge.kind == EdgeKind::Border) {
            let [a, b] = ends(edge);
            if members[a].kind == members[b].kind {
                let [from, to] = [a, b].map(|id| id.index() as u32);
                masses.join(from, to);
                // A length of 0 would mean a link over water.
                let km = edge.length_km.unwrap_or(0.0).max(1e-6);
                links[a].push((to, km));
                links[b].push((from, km));
            }
        }
        let node = |((id, member), links): ((LocationId, &Member), _)| Node {
            kind: member.kind,
            locations: vec![id],
            centre: member.centre,
            km2: member.km2,
            guides: member.guides,
            masses: vec![masses.find(id.index() as u32)],
            links,
        };
        Self { nodes: members.iter().zip(links.into_values()).map(node).collect(), members }
    }

    /// Links each node with the nearest of its kind that it cannot walk or sail to.
    pub fn link_overseas(&mut self, km: f64) {
        let mut parts = DisjointSets::new(self.nodes.len());
        for (number, node) in (0..).zip(&self.nodes) {
            for &(other, _) in &node.links {
                parts.join(number, other);
            }
        }
        let parts = parts.into_numbers();
        let mut sizes = vec![0; parts.len()];
        for &part in &parts {
            sizes[part as usize] += 1;
        }
        let nearby = Nearby::new((0..).zip(&self.nodes).map(|(number, node)| (node.centre, number)));
        // The smaller part looks for the larger, which spares the continents the search.
        let largest = sizes.iter().copied().max().unwrap_or(0);
        let nearest = |number: usize| {
            let node = &self.nodes[number];
            let is_wanted =
                |other: u32| parts[other as usize] != parts[number] && self.nodes[other as usize].kind == node.kind;
            let found = nearby.closest(node.centre, OVERSEAS_LINKS, km + node.km2.sqrt(), is_wanted);
            found.into_iter().map(|(other, _)| [number as u32, other]).collect::<Vec<_>>()
        };
        let is_seeker = |number: &usize| sizes[parts[*number] as usize] < largest || largest == 1;
        let seekers: Vec<usize> = (0..parts.len()).filter(is_seeker).collect();
        for [a, b] in parallel::each(&seekers, |&number| nearest(number)).concat() {
            tally(&mut self.nodes[a as usize].links, b, 0.0);
            tally(&mut self.nodes[b as usize].links, a, 0.0);
        }
    }

    /// The graph in which each set of nodes is one. Links over water are dropped.
    pub fn contracted(self, sets: &[Vec<u32>]) -> Self {
        let mut numbers = vec![0; self.nodes.len()];
        for (number, set) in (0..).zip(sets) {
            for &node in set {
                numbers[node as usize] = number;
            }
        }
        let merge = |number: usize| {
            let parts = || sets[number].iter().map(|&member| &self.nodes[member as usize]);
            let mut node = self.nodes[sets[number][0] as usize].with_links(Vec::new());
            for part in parts().skip(1) {
                node.absorb(part);
            }
            for &(other, km) in parts().flat_map(|part| &part.links) {
                if numbers[other as usize] != number as u32 && km > 0.0 {
                    tally(&mut node.links, numbers[other as usize], km);
                }
            }
            let majority =
                |guide: usize| commonest(node.locations.iter().map(|&id| (self.members[id].guides.0[guide], 1.0)));
            Node { guides: Guides(std::array::from_fn(|guide| majority(guide).unwrap_or(0))), ..node }
        };
        Self { nodes: parallel::map(sets.len(), merge), members: self.members }
    }
}
