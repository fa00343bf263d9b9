//! Keys: names in plain letters, made unique.

use marchland_map::{Location, fold};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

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
    // A village's key always has its country, which leaves the short keys to cities and to the recipe's places.
    let is_village =
        |index: usize| standing[index] >= 0.0 && plots[index].city.is_none() && world.board.regions.is_none();
    let stems: Vec<String> = (0..locations.len())
        .into_par_iter()
        .map(|index| match (known[index], plots[index].pin, &locations[index]) {
            (Some(key), ..) => key.into(),
            (_, Some(pin), _) => stem(&world.board.pins[pin as usize].1),
            (.., own) if is_village(index) => stem(&format!("{} {}", own.name, own.country)),
            (.., own) => stem(&own.name),
        })
        .collect();
    locations.iter_mut().zip(stems).for_each(|(location, stem)| location.key = stem);
    let mut order: Vec<usize> = (0..locations.len()).filter(|&index| known[index].is_none()).collect();
    order.par_sort_by(|&a, &b| {
        plots[b].pin.is_some().cmp(&plots[a].pin.is_some()).then(standing[b].total_cmp(&standing[a]))
    });
    for index in order {
        let (location, state) = (&mut locations[index], &world.layers.politics.states[sites[index].state as usize]);
        location.key =
            keys.issue(&location.key, &[location.country.as_str(), &state.name][usize::from(is_village(index))..]);
    }
}

/// The key that a name would get if it were the first to ask.
pub(super) fn stem(name: &str) -> String {
    let mut stem = fold(&name.replace('°', ""));
    stem.truncate(stem[..stem.len().min(MAX_LENGTH)].trim_end_matches('_').len());
    if stem.starts_with(|first: char| first.is_ascii_lowercase()) {
        stem
    } else {
        format!("place_{stem}").trim_end_matches('_').into()
    }
}

/// The keys that have been given out.
pub(super) struct Keys<'a> {
    reserved: FxHashSet<&'a str>,
    issued: FxHashSet<String>,
    /// The last number that each stem was given, so that many namesakes do not each count from the start.
    counts: FxHashMap<String, u32>,
}

impl<'a> Keys<'a> {
    pub fn reserving(keys: impl Iterator<Item = &'a str>) -> Self {
        Self { reserved: keys.collect(), issued: FxHashSet::default(), counts: FxHashMap::default() }
    }

    /// A new key from a [`stem`]. If it is taken, the first of `qualifiers` that makes it new is added, or else a number.
    pub fn issue(&mut self, stem: &str, qualifiers: &[&str]) -> String {
        let words = qualifiers.iter().map(|qualifier| fold(qualifier)).filter(|word| !word.is_empty() && word != stem);
        let numbers = std::iter::repeat_with(|| {
            self.counts.entry(stem.into()).and_modify(|last| *last += 1).or_insert(2).to_string()
        });
        let mut keys =
            std::iter::once(stem.to_owned()).chain(words.chain(numbers).map(|suffix| format!("{stem}_{suffix}")));
        keys.find(|key| !self.reserved.contains(key.as_str()) && self.issued.insert(key.clone())).unwrap_or_default()
    }
}
