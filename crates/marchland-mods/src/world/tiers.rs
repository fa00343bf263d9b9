//! A game's hierarchy, built tier on tier from the package's groups.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use marchland_package::{Group, Kind};

use super::{Keys, Province, World};
use crate::mappings::{Mappings, WHOLE_MAP};

/// Provinces that are in no group are gathered by squares, this many to the map's width.
const SQUARES: u32 = 8;

/// A state, a duchy or the like. It is all land, all sea or all lake.
#[derive(Debug, Clone)]
pub(crate) struct Cluster {
    pub key: String,
    pub name: String,
    pub kind: Kind,
    /// Its places in the tier below.
    pub members: Vec<usize>,
    pub provinces: Vec<usize>,
    /// Its foremost province.
    pub head: usize,
}

pub(crate) struct Tiers<'a> {
    world: &'a World<'a>,
    mappings: &'a Mappings,
    groups: BTreeMap<&'a str, &'a Group>,
    keys: Keys,
}

impl<'a> Tiers<'a> {
    pub fn new(world: &'a World, mappings: &'a Mappings) -> Self {
        let groups = world.package.map.groups.iter().map(|group| (group.key.as_str(), group)).collect();
        Self { world, mappings, groups, keys: world.keys.clone() }
    }

    /// The lowest tier, in which each wanted province is alone.
    pub fn provinces(&self, is_wanted: impl Fn(&Province) -> bool) -> Vec<Cluster> {
        let alone = |(head, Province { key, name, kind, .. }): (usize, &Province)| Cluster {
            key: key.clone(),
            name: name.clone(),
            kind: *kind,
            members: Vec::new(),
            provinces: vec![head],
            head,
        };
        self.world.all(is_wanted).map(alone).collect()
    }

    /// The next tier up.
    pub fn gather(&mut self, tier: &str, below: &[Cluster]) -> Vec<Cluster> {
        self.gather_apart(tier, below, |_| ())
    }

    /// The next tier up, in which members stay apart if `side` tells them apart.
    /// The largest part of a group keeps its key and name.
    pub fn gather_apart<S: Ord>(
        &mut self,
        tier: &str,
        below: &[Cluster],
        side: impl Fn(&Cluster) -> S,
    ) -> Vec<Cluster> {
        let mut parts: BTreeMap<_, BTreeMap<_, Vec<usize>>> = BTreeMap::new();
        for (place, (member, group)) in below.iter().zip(self.groups_of(tier, below)).enumerate() {
            parts.entry(group).or_default().entry((member.kind, side(member))).or_default().push(place);
        }
        let mut clusters = Vec::new();
        for ((key, name), parts) in parts {
            let mut parts: Vec<Cluster> = parts.into_values().map(|members| self.join(below, members)).collect();
            parts.sort_by_key(|part| (!self.world.provinces[part.head].is_passable, Reverse(part.provinces.len())));
            for (rank, part) in parts.into_iter().enumerate() {
                clusters.push(match rank {
                    0 => Cluster { key: self.keys.claim(&key), name: name.clone(), ..part },
                    _ => Cluster { key: self.keys.claim(&format!("{}_{tier}", part.key)), ..part },
                });
            }
        }
        clusters
    }

    /// The key and name of the group that each member belongs to in a tier.
    pub fn groups_of(&self, tier: &str, below: &[Cluster]) -> Vec<(String, String)> {
        let map = &self.world.package.map;
        let level = self.mappings.level(tier, map);
        let group_of = |member: &Cluster| {
            let head = &self.world.provinces[member.head];
            let Some(level) = level else { return (format!("{}_{tier}", head.key), member.name.clone()) };
            let lowest = map.location(head.origin).and_then(|location| self.groups.get(location.parent.as_str()));
            let chain = std::iter::successors(lowest, |group| self.groups.get(group.parent.as_str()));
            let (kind, square) = (head.kind, (self.world.grid.width / SQUARES).max(1));
            match chain.take(self.groups.len()).find(|group| group.level == level) {
                Some(group) => (group.key.clone(), group.name.clone()),
                None if level == WHOLE_MAP => (format!("{kind}_{tier}"), self.world.title().to_owned()),
                None => {
                    let [column, row] = head.middle.map(|at| at / square + 1);
                    let name = if kind == Kind::Land { "Lands" } else { "Waters" };
                    (format!("{kind}_{column}_{row}_{tier}"), format!("{name} {column}-{row}"))
                }
            }
        };
        below.iter().map(group_of).collect()
    }

    /// A cluster that goes by the key and name of its foremost province.
    fn join(&self, below: &[Cluster], members: Vec<usize>) -> Cluster {
        let provinces: Vec<usize> = members.iter().flat_map(|&member| &below[member].provinces).copied().collect();
        let head = self.world.head(&provinces);
        let Province { key, name, kind, .. } = &self.world.provinces[head];
        Cluster { key: key.clone(), name: name.clone(), kind: *kind, members, provinces, head }
    }
}
