//! Keys: names in plain letters, made unique.

use marchland_map::{Location, fold};
use rustc_hash::FxHashSet;

use crate::describe::{Site, World};
use crate::ledger::Ledger;
use crate::recipe::Settings;

const MAX_LENGTH: usize = 48;

/// A location's key is `known` from the recipe or the ledger, or else new. No key in the ledger is issued again.
/// Among namesakes, the one with the highest `standing` gets the bare name.
pub(super) fn give_keys(
    world: &World,
    ledger: &Ledger,
    locations: &mut [Location],
    sites: &[Site],
    standing: &[f64],
    known: &[Option<&str>],
    recipe: &Settings,
) {
    let plots = &world.board.plots[1..];
    let places = recipe.places.iter().map(|place| &*place.get_ref().key);
    let mut keys = Keys::reserving(
        places
            .chain(recipe.anchors.iter().map(|anchor| &*anchor.get_ref().key))
            .chain(ledger.entries.keys().map(String::as_str)),
    );
    let mut order: Vec<usize> = (0..locations.len()).collect();
    order.sort_by(|&a, &b| {
        plots[b].pin.is_some().cmp(&plots[a].pin.is_some()).then(standing[b].total_cmp(&standing[a]))
    });
    for index in order {
        let (location, state) = (&mut locations[index], &world.layers.politics.states[sites[index].state as usize]);
        // A village's key always has its country, which leaves the short keys to cities and to the recipe's places.
        let is_village = standing[index] >= 0.0 && plots[index].city.is_none() && world.board.regions.is_none();
        let own = if is_village { format!("{} {}", location.name, location.country) } else { location.name.clone() };
        let stem = plots[index].pin.map_or(&own, |pin| &world.board.pins[pin as usize].1);
        location.key = known[index].map_or_else(
            || keys.issue(stem, &[location.country.as_str(), &state.name][usize::from(is_village)..]),
            String::from,
        );
    }
}

/// The keys that have been given out.
pub(super) struct Keys(FxHashSet<String>);

impl Keys {
    pub fn reserving<'a>(keys: impl Iterator<Item = &'a str>) -> Self {
        Self(keys.map(String::from).collect())
    }

    /// A new key for a name. If it is taken, the first of `qualifiers` that makes it new is added, or else a number.
    pub fn issue(&mut self, name: &str, qualifiers: &[&str]) -> String {
        let mut stem = fold(&name.replace('°', ""));
        stem.truncate(stem[..stem.len().min(MAX_LENGTH)].trim_end_matches('_').len());
        if !stem.starts_with(|first: char| first.is_ascii_lowercase()) {
            stem = format!("place_{stem}").trim_end_matches('_').into();
        }
        let suffixes =
            qualifiers.iter().map(|qualifier| fold(qualifier)).filter(|suffix| !suffix.is_empty() && *suffix != stem);
        let mut key = stem.clone();
        let mut suffixes = suffixes.chain((2..).map(|number: u32| number.to_string()));
        while self.0.contains(&key) {
            key = format!("{stem}_{}", suffixes.next().unwrap_or_default());
        }
        self.0.insert(key.clone());
        key
    }
}
