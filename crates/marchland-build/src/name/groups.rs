//! The names and keys of groups.

use std::collections::BTreeMap;

use marchland_map::{Group, Kind, Location};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::auction::{Bid, auction};
use super::gazetteer::{Gazetteer, Namesake, Sort, middle};
use super::keys::Keys;
use super::{Settings, fill};
use crate::describe::World;
use crate::group::{Cluster, Tier};
use crate::recipe;

/// A group takes a namesake's name outright if they have this share of their locations in common.
const SAME: f64 = 0.45;
/// It takes the name with a direction if this share of it lies in the namesake.
const MOSTLY: f64 = 0.65;

/// The rows of `groups.csv`, from the lowest level up. Sets each location's `parent`.
pub(crate) fn name_groups(
    world: &World,
    gazetteer: &Gazetteer,
    locations: &mut [Location],
    tiers: &[Tier],
    recipe: &recipe::Settings,
) -> Vec<Group> {
    let anchored = recipe.anchors.iter().map(|anchor| &*anchor.get_ref().key);
    let mut keys = Keys::reserving(locations.iter().map(|location| location.key.as_str()).chain(anchored));
    let mut groups: Vec<Group> = Vec::new();
    let mut first_below = 0;
    for (height, tier) in tiers.iter().enumerate() {
        let namer = Namer { world, gazetteer, locations, settings: &recipe.names, height };
        let bids = tier.groups.par_iter().map(|cluster| namer.bids(cluster)).collect();
        let won = auction(bids, &mut FxHashSet::default());
        let first = groups.len();
        for (cluster, name) in tier.groups.iter().zip(won) {
            let chief = &locations[chiefs(cluster, locations)[0]];
            let name = name.unwrap_or_else(|| chief.name.clone());
            let key = cluster.anchor.map_or_else(
                || keys.issue(&format!("{name} {}", &*tier.level.key), &[&chief.country]),
                |anchor| anchor.key.to_string(),
            );
            for &member in &cluster.members {
                let parent = if height == 0 {
                    &mut locations[member as usize].parent
                } else {
                    &mut groups[first_below + member as usize].parent
                };
                parent.clone_from(&key);
            }
            groups.push(Group {
                level: tier.level.key.to_string(),
                key,
                name,
                kind: cluster.kind,
                parent: String::new(),
            });
        }
        first_below = first;
    }
    groups
}

/// The indices of a group's most notable locations: by people, and then by area.
fn chiefs(cluster: &Cluster, locations: &[Location]) -> Vec<usize> {
    let mut indices: Vec<usize> = cluster.locations.iter().map(|&index| index as usize).collect();
    indices.sort_by_key(|&index| std::cmp::Reverse((locations[index].population, locations[index].area_km2.to_bits())));
    indices.truncate(3);
    indices
}

struct Namer<'a> {
    world: &'a World<'a>,
    gazetteer: &'a Gazetteer,
    locations: &'a [Location],
    settings: &'a Settings,
    /// 0 for the lowest level.
    height: usize,
}

impl Namer<'_> {
    fn bids(&self, cluster: &Cluster) -> Vec<Bid> {
        if let Some(anchor) = cluster.anchor {
            return vec![(anchor.name.clone(), f64::MAX)];
        }
        let (grid, size) = (&self.world.layers.grid, cluster.locations.len() as f64);
        let centre = middle(&cluster.locations, &self.gazetteer.centres, self.locations, grid);
        let mut counts: BTreeMap<usize, f64> = BTreeMap::new();
        cluster
            .locations
            .iter()
            .flat_map(|&index| &self.gazetteer.covering[index as usize])
            .for_each(|&number| *counts.entry(number).or_default() += 1.0);
        let mut overlaps: Vec<(&Namesake, f64)> =
            counts.into_iter().map(|(number, count)| (&self.gazetteer.namesakes[number], count)).collect();
        overlaps.sort_by(|a, b| b.1.total_cmp(&a.1));
        let likeness = |shared: f64, members: usize| shared / (size + members as f64 - shared);

        let mut bids = Vec::new();
        for (rank, &(namesake, shared)) in overlaps.iter().enumerate() {
            let alike = likeness(shared, namesake.members.len());
            let bonus = if namesake.sort == Sort::Country { 0.05 } else { 0.0 };
            let is_water = namesake.sort == Sort::Waters;
            if alike >= SAME || is_water && alike >= SAME / 2.0 {
                bids.push((namesake.name.clone(), alike + bonus + if alike >= SAME { 0.1 } else { 0.0 }));
            }
            if shared / size >= MOSTLY || is_water && rank == 0 {
                let directed = self.settings.directed(&namesake.name, namesake.offset(centre, grid));
                bids.extend(
                    directed
                        .into_iter()
                        .map(|(name, fit)| (name, (0.2 + 0.5 * alike.min(SAME) + bonus) * (0.7 + 0.3 * fit))),
                );
            }
            let is_partner = |&&(other, _): &&(&Namesake, f64)| {
                other.sort == namesake.sort && other.sort != Sort::Feature && other.name != namesake.name
            };
            if let Some(&(other, also)) = overlaps[rank + 1..]
                .iter()
                .find(is_partner)
                .filter(|_| self.height > 0 && !namesake.name.contains(" and "))
            {
                let alike = likeness(shared + also, namesake.members.len() + other.members.len());
                if also / size >= 0.25 && alike >= SAME && !other.name.contains(" and ") {
                    bids.push((fill(&self.settings.pair, &[&namesake.name, &other.name]), alike + bonus - 0.2));
                }
            }
        }
        // A province is well named after its chief town. A larger group is so only when nothing else fits.
        let is_peopled = cluster.kind == Kind::Land && self.height == 0;
        let worth = [if is_peopled { 0.45 } else { 0.15 }, 0.02, 0.01];
        bids.extend(
            chiefs(cluster, self.locations)
                .into_iter()
                .zip(worth)
                .map(|(index, worth)| (self.locations[index].name.clone(), worth)),
        );
        if let Some((waters, _)) = overlaps.first().filter(|_| cluster.kind == Kind::Lake && cluster.members.len() > 1)
        {
            bids.push((fill(&self.settings.lakes, &[&waters.name]), 0.16));
        }
        bids
    }
}
