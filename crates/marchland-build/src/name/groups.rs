//! The names and keys of groups.

use std::collections::BTreeMap;

use marchland_geo::Point;
use marchland_geo::hash::Dice;
use marchland_map::{Group, Kind, Location};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::auction::{Bid, auction};
use super::gazetteer::{Gazetteer, Namesake, Sort, middle};
use super::invented::invent;
use super::keys::{Keys, stem};
use super::locations::name_settlements;
use super::{Settings, fill};
use crate::describe::{Site, World};
use crate::group::{Cluster, Tier};
use crate::ledger::Ledger;
use crate::recipe;

/// A group takes a namesake's name outright if they have this share of their locations in common.
const SAME: f64 = 0.58;
/// With this share it may still, but a name with a direction is better.
const ALIKE: f64 = 0.35;
/// It takes the name with a direction if this share of it lies in the namesake.
const MOSTLY: f64 = 0.65;

/// The rows of `groups.csv`, from the lowest level up. Sets each location's `parent`.
pub(crate) fn name_groups(
    world: &World,
    ledger: &Ledger,
    gazetteer: &Gazetteer,
    locations: &mut [Location],
    tiers: &[Tier],
    recipe: &recipe::Settings,
) -> Vec<Group> {
    let anchored = recipe.anchors.iter().map(|anchor| &*anchor.get_ref().key);
    let own_keys: Vec<String> = locations.iter().map(|location| location.key.clone()).collect();
    let reserved: FxHashSet<&str> = own_keys.iter().map(String::as_str).chain(anchored).collect();
    let mut keys = Keys::reserving(ledger.entries.keys().map(String::as_str).chain(reserved.iter().copied()));
    let mut groups: Vec<Group> = Vec::new();
    let mut first_below = 0;
    for (height, tier) in tiers.iter().enumerate() {
        let namer = Namer { world, gazetteer, locations, settings: &recipe.names, height };
        let bid = |cluster: &Cluster| match namer.country(cluster).filter(|_| tier.level.is_by_country()) {
            Some(country) => vec![(country, f64::MAX)],
            None => namer.bids(cluster),
        };
        let bids = tier.groups.par_iter().map(bid).collect();
        let won = auction(bids, &mut FxHashSet::default());
        let first = groups.len();
        let members: Vec<&str> = match height {
            0 => locations.iter().map(|location| location.key.as_str()).collect(),
            _ => groups[first_below..].iter().map(|group| group.key.as_str()).collect(),
        };
        let heirs = ledger.group_heirs(tier, &members, |key| reserved.contains(key));
        for ((cluster, name), heir) in tier.groups.iter().zip(won).zip(heirs) {
            let chief = &locations[chiefs(cluster, locations)[0]];
            let name = name.unwrap_or_else(|| chief.name.clone());
            let known = cluster.anchor.map(|anchor| &*anchor.key).or(heir);
            let key = known.map_or_else(
                || keys.issue(&stem(&format!("{name} {}", &*tier.level.key)), &[&chief.country]),
                String::from,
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

/// Names merged regions as groups of the units and shards that they are made of, which `parts` describes.
pub(crate) fn name_regions(
    world: &World,
    parts: &[Location],
    sites: &[Site],
    regions: &[Vec<u32>],
    recipe: &recipe::Settings,
) -> Vec<String> {
    let (gazetteer, mut parts) = (Gazetteer::new(world, parts, sites, &recipe.names), parts.to_vec());
    name_settlements(world, &mut parts, sites, recipe);
    let namer = Namer { world, gazetteer: &gazetteer, locations: &parts, settings: &recipe.names, height: 1 };
    let bid = |members: &Vec<u32>| {
        let mut bids =
            namer.bids(&Cluster { kind: Kind::Land, members: Vec::new(), locations: members.clone(), anchor: None });
        // Of two regions with a good claim to one name, the second adds its country.
        let country = &parts[members[0] as usize].owner;
        let qualified = bids.iter().filter(|(name, worth)| *worth > SAME && !country.is_empty() && name != country);
        bids.extend(qualified.map(|(name, worth)| (format!("{name} ({country})"), worth - 0.2)).collect::<Vec<_>>());
        bids
    };
    let mut taken = FxHashSet::default();
    let won = auction(regions.par_iter().map(bid).collect(), &mut taken);
    let fallback = |members: &[u32], taken: &mut FxHashSet<String>| {
        let unit = &world.layers.politics.states[sites[members[0] as usize].state as usize].name;
        let dice = Dice::new(recipe.seed, "names").with(parts[members[0] as usize].lon.to_bits());
        let mut names = (2..)
            .map(|number| if unit.trim().is_empty() { invent(dice.with(number)) } else { format!("{unit} {number}") });
        names.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    won.into_iter().zip(regions).map(|(name, members)| name.unwrap_or_else(|| fallback(members, &mut taken))).collect()
}

/// The indices of a group's most notable locations: by people, and then by area.
fn chiefs(cluster: &Cluster, locations: &[Location]) -> Vec<usize> {
    let mut indices: Vec<usize> = cluster.locations.iter().map(|&index| index as usize).collect();
    indices.sort_by_cached_key(|&index| {
        std::cmp::Reverse((locations[index].population, locations[index].area_km2.to_bits()))
    });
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
    /// The name of the country that a group lies in, as its source gives it. An anchor's name comes before that.
    fn country(&self, cluster: &Cluster) -> Option<String> {
        let politics = &self.world.layers.politics;
        let code = &self.locations[*cluster.locations.first()? as usize].country;
        let name = &politics.countries[politics.country_number(code) as usize].name;
        (cluster.anchor.is_none() && cluster.kind == Kind::Land && !name.trim().is_empty()).then(|| name.clone())
    }

    fn bids(&self, cluster: &Cluster) -> Vec<Bid> {
        if let Some(anchor) = cluster.anchor {
            return vec![(anchor.name.clone(), f64::MAX)];
        }
        let overlaps = self.overlaps(cluster.locations.iter().map(|&index| index as usize));
        let centre = middle(&cluster.locations, &self.gazetteer.centres, self.locations, &self.world.layers.grid);
        let size: f64 = cluster.locations.iter().map(|&index| self.gazetteer.weights[index as usize]).sum();
        let mut bids: Vec<Bid> =
            overlaps.iter().flat_map(|&(namesake, shared)| self.after_one(namesake, shared, size, centre)).collect();
        if self.height > 0 {
            bids.extend((0..overlaps.len()).filter_map(|rank| self.after_two(&overlaps[rank..], size)));
        }
        if cluster.kind == Kind::Lake && overlaps.first().is_none_or(|&(_, shared)| shared < size) && size > 1.0 {
            bids = self.after_shores(cluster, centre);
        }
        // A province is well named after its chief town. A larger group is so only when nothing else fits.
        let is_peopled = cluster.kind == Kind::Land && self.height == 0;
        let worth = [if is_peopled { 0.45 } else { 0.05 }, 0.02, 0.01];
        bids.extend(
            chiefs(cluster, self.locations)
                .into_iter()
                .zip(worth)
                .map(|(index, worth)| (self.locations[index].name.clone(), worth)),
        );
        bids
    }

    /// The namesakes of some locations and how many each has of them, from the most down.
    fn overlaps(&self, indices: impl Iterator<Item = usize>) -> Vec<(&Namesake, f64)> {
        let mut counts: BTreeMap<usize, f64> = BTreeMap::new();
        for index in indices {
            self.gazetteer.covering[index]
                .iter()
                .for_each(|&number| *counts.entry(number).or_default() += self.gazetteer.weights[index]);
        }
        let mut overlaps: Vec<_> =
            counts.into_iter().map(|(number, count)| (&self.gazetteer.namesakes[number], count)).collect();
        overlaps.sort_by(|a, b| b.1.total_cmp(&a.1));
        overlaps
    }

    fn after_one(&self, namesake: &Namesake, shared: f64, size: f64, centre: Point) -> Vec<Bid> {
        let (members, is_water) = (namesake.size, namesake.sort == Sort::Waters);
        let (alike, bonus) = (shared / (size + members - shared), namesake.sort.bonus());
        let mut bids = Vec::new();
        if alike >= ALIKE || is_water && shared > MOSTLY * members {
            bids.push((
                namesake.name.clone(),
                bonus + if alike >= SAME && shared >= MOSTLY * members { alike + 0.1 } else { 0.6 * alike },
            ));
        }
        if shared / size >= ALIKE && shared < 0.8 * members {
            let offset = namesake.offset(centre, &self.world.layers.grid);
            let directed = if is_water {
                self.settings.sectors(&namesake.name, offset)
            } else {
                self.settings.directed(&namesake.name, offset)
            };
            let worth =
                (0.2 + 0.45 * alike + bonus * (4.0 * alike).min(1.0)) * if shared / size >= MOSTLY { 1.0 } else { 0.5 };
            bids.extend(directed.into_iter().map(|(name, fit)| (name, worth * (0.7 + 0.3 * fit))));
        }
        bids
    }

    /// The first of `overlaps` together with the next of its sort.
    fn after_two(&self, overlaps: &[(&Namesake, f64)], size: f64) -> Option<Bid> {
        let (&(first, shared), rest) = overlaps.split_first().filter(|((first, _), _)| first.sort != Sort::Feature)?;
        let &(second, also) = rest.iter().find(|(other, _)| other.sort == first.sort && other.name != first.name)?;
        let both = shared + also;
        let alike = both / (size + first.size + second.size - both);
        let joint = self.settings.pair.replace("{}", "");
        let reads_well = [first, second].iter().all(|namesake| !namesake.name.contains(&joint));
        let bonus = first.sort.bonus();
        (also / size >= 0.2 && alike >= ALIKE && reads_well)
            .then(|| (fill(&self.settings.pair, &[&first.name, &second.name]), alike + bonus - 0.22))
    }

    /// Several lakes are named after the smallest land that holds most of them.
    fn after_shores(&self, cluster: &Cluster, centre: Point) -> Vec<Bid> {
        let shores: Vec<usize> = cluster
            .locations
            .iter()
            .filter_map(|&index| self.gazetteer.shores[index as usize].first().copied())
            .collect();
        let mut bids = Vec::new();
        for (land, shared) in self.overlaps(shores.iter().copied()) {
            let share = shared / shores.len() as f64;
            let worth = share * share * (0.3 + shared / land.size);
            let directed = self.settings.directed(&land.name, land.offset(centre, &self.world.layers.grid));
            let names =
                directed.into_iter().map(|(name, fit)| (name, 0.7 + 0.2 * fit)).chain([(land.name.clone(), 1.0)]);
            bids.extend(names.map(|(name, fit)| (fill(&self.settings.lakes, &[&name]), 0.06 + worth * fit)));
        }
        bids
    }
}
