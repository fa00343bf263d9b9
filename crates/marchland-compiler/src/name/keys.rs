//! Keys, which are names in plain letters made unique, and serials.

use std::collections::BTreeSet;

use marchland_package::fold;
use marchland_recipe::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Name;
use crate::ids::{ByLocation, LocationId};
use crate::ledger::Ledger;
use crate::measure::World;

const MAX_LENGTH: usize = 48;

/// What a game knows a location by.
#[derive(Debug, Clone, Default)]
pub(crate) struct Identity {
    pub key: String,
    pub serial: u32,
}

/// A location is one of the `heirs`, or else gets a new key. No key of the ledger or the recipe is issued again.
pub(crate) fn give_keys(
    world: &World,
    names: &ByLocation<Name>,
    heirs: &ByLocation<Option<Identity>>,
    ledger: &Ledger,
    recipes_keys: &BTreeSet<&str>,
) -> Result<ByLocation<Identity>> {
    let board = &world.board;
    // A village's key always has its country, which leaves the short keys to cities and to the recipe's places.
    let is_village = |id| names[id].standing.is_some() && board.plot(id).city.is_none() && board.is_fine_grained();
    let mut identities = heirs.map(|id, heir| {
        let wanted = || match board.pin(id) {
            Some(pin) => stem(&pin.key),
            None if is_village(id) => stem(&format!("{} {}", names[id].text, world.sites[id].country_code)),
            None => stem(&names[id].text),
        };
        heir.clone().unwrap_or_else(|| Identity { key: wanted(), serial: 0 })
    });

    let mut newcomers: Vec<LocationId> = heirs.ids().filter(|&id| heirs[id].is_none()).collect();
    let standing = |id: LocationId| names[id].standing.unwrap_or(-1.0);
    let is_pinned = |id: LocationId| board.plot(id).pin.is_some();
    newcomers.sort_by(|&a, &b| is_pinned(b).cmp(&is_pinned(a)).then(standing(b).total_cmp(&standing(a))));
    let is_reserved = |key: &str| recipes_keys.contains(key) || ledger.entries().contains_key(key);
    let mut keys = Keys::reserving(&is_reserved);
    for id in newcomers {
        let site = &world.sites[id];
        let state = world.layers.politics.states[site.state as usize].name.as_str();
        let qualifiers: &[&str] = if is_village(id) { &[state] } else { &[&site.country_code, state] };
        identities[id].key = keys.issue(&identities[id].key, qualifiers);
    }
    give_serials(&mut identities, world, ledger);
    Ok(identities)
}

/// A location has its number in a painted map's table, or its key's serial, or else a new one.
fn give_serials(identities: &mut ByLocation<Identity>, world: &World, ledger: &Ledger) {
    let defined: BTreeSet<u32> = world.board.definitions().values().map(|row| row.number).collect();
    let given = ledger.entries().values().map(|entry| entry.serial).chain(defined.last().copied());
    let mut last = given.max().unwrap_or(0);
    for id in identities.ids() {
        let inherited = Some(identities[id].serial).filter(|serial| *serial != 0 && !defined.contains(serial));
        identities[id].serial = world.board.definition(id).map(|row| row.number).or(inherited).unwrap_or_else(|| {
            last += 1;
            last
        });
    }
}

/// The key that a name would get if it were the first to ask.
pub(crate) fn stem(name: &str) -> String {
    let mut stem = fold(&name.replace('°', ""));
    stem.truncate(stem[..stem.len().min(MAX_LENGTH)].trim_end_matches('_').len());
    if stem.starts_with(|first: char| first.is_ascii_lowercase()) {
        stem
    } else {
        format!("place_{stem}").trim_end_matches('_').into()
    }
}

/// The keys that have been given out.
pub(crate) struct Keys<'a> {
    is_reserved: &'a dyn Fn(&str) -> bool,
    issued: FxHashSet<String>,
    /// The last number that each stem was given, so that many namesakes do not each count from the start.
    counts: FxHashMap<String, u32>,
}

impl<'a> Keys<'a> {
    pub fn reserving(is_reserved: &'a dyn Fn(&str) -> bool) -> Self {
        Self { is_reserved, issued: FxHashSet::default(), counts: FxHashMap::default() }
    }

    /// A new key from a [`stem`]. If it is taken, the first of `qualifiers` that makes it new is added, or else a number.
    pub fn issue(&mut self, stem: &str, qualifiers: &[&str]) -> String {
        let words = qualifiers.iter().map(|qualifier| fold(qualifier)).filter(|word| !word.is_empty() && word != stem);
        let next_number = || self.counts.entry(stem.into()).and_modify(|last| *last += 1).or_insert(2).to_string();
        let suffixes = words.chain(std::iter::repeat_with(next_number));
        let mut keys = std::iter::once(stem.to_owned()).chain(suffixes.map(|suffix| format!("{stem}_{suffix}")));
        keys.find(|key| !(self.is_reserved)(key) && self.issued.insert(key.clone())).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_key_gets_a_qualifier_and_then_a_number() {
        let mut keys = Keys::reserving(&|key| key == "cordoba");
        let issued = [(); 3].map(|()| keys.issue(&stem("Córdoba"), &["ARG"]));
        assert_eq!(issued, ["cordoba_arg", "cordoba_2", "cordoba_3"]);
        assert_eq!(stem("12°N"), "place_12n");
    }
}
