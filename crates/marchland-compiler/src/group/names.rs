//! The names and keys of groups.

use std::collections::BTreeMap;

use marchland_geo::parallel;
use marchland_package::{Group, Kind, Location};
use marchland_recipe::tables::{Guide, Level, NameSettings};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cluster, GroupPlan, Tier};
use crate::ids::ByLocation;
use crate::ledger::matching::{Claim, best_matching};
use crate::ledger::{Entry, Ledger};
use crate::measure::World;
use crate::name::Namesakes;
use crate::name::auction::{Bid, auction};
use crate::name::keys::{Keys, stem};
use crate::name::sets::{Notable, SetBidder};
use crate::tally::tally;

/// The ledger, hashed, since every member of every group is looked up in it.
type Entries<'a> = FxHashMap<&'a str, &'a Entry>;

/// The rows of `groups.csv`, from the lowest level up, and the key of each location's group.
pub(crate) struct Hierarchy {
    pub groups: Vec<Group>,
    pub parents: Vec<String>,
}

/// `locations` are the rows, with their overrides.
pub(crate) fn name_groups(
    tiers: &[Tier],
    locations: &[Location],
    world: &World,
    namesakes: &Namesakes,
    ledger: &Ledger,
    plan: &GroupPlan,
    settings: &NameSettings,
) -> Hierarchy {
    let notables = locations.iter().map(|it| Notable { name: &it.name, population: it.population });
    let notables: ByLocation<Notable> = notables.collect();
    let bidder = |height: usize| SetBidder { world, namesakes, notables: &notables, settings, is_lowest: height == 0 };
    let names_of = |height: usize| names(&tiers[height], plan.levels[height], locations, &bidder(height), plan);
    let location_keys = || locations.iter().map(|location| location.key.as_str());
    let anchor_keys = plan.anchors.iter().map(|anchor| &*anchor.get_ref().key);
    let reserve = || location_keys().chain(anchor_keys).collect::<FxHashSet<_>>();
    let index = || ledger.entries().iter().map(|(key, entry)| (key.as_str(), entry)).collect::<Entries>();
    let (names, (reserved, entries)) =
        parallel::join(|| parallel::tasks(tiers.len(), &names_of), || (reserve(), index()));

    let is_reserved = |key: &str| reserved.contains(key) || entries.contains_key(key);
    let mut keys = Keys::reserving(&is_reserved);
    let mut hierarchy = Hierarchy { groups: Vec::new(), parents: vec![String::new(); locations.len()] };
    let mut first_below = None;
    for ((Tier(clusters), level), names) in tiers.iter().zip(&plan.levels).zip(names) {
        let below: Vec<&str> = match first_below {
            None => location_keys().collect(),
            Some(first) => hierarchy.groups[first..].iter().map(|group| group.key.as_str()).collect(),
        };
        let heirs = heirs(clusters, level, &below, &entries, &reserved);
        let first = hierarchy.groups.len();
        for ((cluster, name), heir) in clusters.iter().zip(names).zip(heirs) {
            let anchored = cluster.anchor.map(|anchor| &*plan.anchors[anchor].get_ref().key);
            let key = anchored.or(heir).map(String::from).unwrap_or_else(|| {
                let chief = &locations[bidder(0).chiefs(&cluster.locations)[0].index()];
                keys.issue(&stem(&format!("{name} {}", level.key)), &[&chief.country])
            });
            for &member in &cluster.members {
                match first_below {
                    None => hierarchy.parents[member as usize].clone_from(&key),
                    Some(first) => hierarchy.groups[first + member as usize].parent.clone_from(&key),
                }
            }
            hierarchy.groups.push(Group::new(level.key.to_string(), key, name, cluster.kind));
        }
        first_below = Some(first);
    }
    hierarchy
}

/// An anchor's name comes first, then that of a group's own country, and then whatever it wins.
fn names(
    Tier(clusters): &Tier,
    level: &Level,
    locations: &[Location],
    bidder: &SetBidder,
    plan: &GroupPlan,
) -> Vec<String> {
    let politics = &bidder.world.layers.politics;
    let country = |cluster: &Cluster| {
        let code = &locations[cluster.locations.first()?.index()].country;
        let name = &politics.countries[politics.country_number(code) as usize].name;
        (level.by == Some(Guide::Country) && cluster.kind == Kind::Land && !name.trim().is_empty()).then_some(name)
    };
    let bids_of = |cluster: &Cluster| match cluster
        .anchor
        .map(|anchor| &plan.anchors[anchor].get_ref().name)
        .or_else(|| country(cluster))
    {
        Some(name) => vec![Bid::new(name, f64::MAX)],
        None => bidder.bids(cluster.kind, &cluster.locations),
    };
    let bids = parallel::each(clusters, bids_of);
    let chief = |cluster: &Cluster| bidder.notables[bidder.chiefs(&cluster.locations)[0]].name;
    let won = auction(&bids, &mut FxHashSet::default());
    won.into_iter().zip(clusters).map(|(name, cluster)| name.unwrap_or_else(|| chief(cluster)).into()).collect()
}

/// For each group, the key that it inherits: that of the group that most of its members were in. `below` are the keys
/// of the tier below.
fn heirs<'a>(
    clusters: &[Cluster],
    level: &Level,
    below: &[&str],
    entries: &Entries<'a>,
    reserved: &FxHashSet<&str>,
) -> Vec<Option<&'a str>> {
    let is_open = |key: &str, entry: &Entry| entry.level == *level.key && !reserved.contains(key);
    let votes_of = |cluster: &Cluster| {
        let mut votes = Vec::new();
        for &member in cluster.members.iter().filter(|_| cluster.anchor.is_none()) {
            let parent = entries.get(below[member as usize]).and_then(|it| entries.get_key_value(it.parent.as_str()));
            let is_water = cluster.kind != Kind::Land;
            if let Some((&key, _)) = parent.filter(|(key, entry)| is_open(key, entry) && entry.is_water == is_water) {
                tally(&mut votes, key, 1);
            }
        }
        votes
    };
    let mut claims: BTreeMap<&str, Vec<Claim>> = BTreeMap::new();
    for (heir, votes) in parallel::each(clusters, votes_of).into_iter().enumerate() {
        for (key, votes) in votes {
            let votes = u32::min(votes, Claim::CERTAIN - 1);
            claims.entry(key).or_default().push(Claim { heir, votes, is_retired: entries[key].is_retired });
        }
    }
    let (keys, claims): (Vec<&str>, Vec<Vec<Claim>>) = claims.into_iter().unzip();
    best_matching(&claims, clusters.len()).into_iter().map(|claimant| Some(keys[claimant?])).collect()
}
