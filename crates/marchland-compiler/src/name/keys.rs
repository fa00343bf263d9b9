//! The keys and serials of the cut. A new key is a name in plain letters, made unique.

use std::collections::BTreeMap;

use marchland_geo::parallel;
use marchland_package::fold;
use marchland_recipe::Result;
use marchland_recipe::values::{Amount, LonLat};
use rustc_hash::FxHashMap;

use super::Name;
use super::heirs::Token;
use crate::ids::{ByLocation, LocationId};
use crate::ledger::{Draft, Entry, Home, Ledger, Origin};
use crate::measure::World;
use crate::memo::Log;

const MAX_LENGTH: usize = 48;

#[derive(Debug, Hash)]
pub(crate) struct KeyPlan<'a> {
    /// The keys that the recipe itself gives, with their points if they are places.
    pub own_keys: BTreeMap<&'a str, Option<LonLat>>,
    /// Those of its anchors, and of its levels.
    pub anchors: Vec<&'a str>,
    pub levels: Vec<&'a str>,
    pub great_city_people: Amount,
    /// Of an invented world. The keys of another are not inherited.
    pub planet: String,
}

/// What a game knows a location by.
#[derive(Debug, Clone, Default)]
pub(crate) struct Identity {
    pub key: String,
    pub serial: u32,
}

pub(crate) struct Keyed {
    pub identities: ByLocation<Identity>,
    /// The rows to add to the ledger.
    pub births: Vec<Entry>,
}

/// A location has the key of its place or of its row among the `heirs`, or else a new one.
pub(crate) fn give_keys(
    world: &World,
    names: &ByLocation<Name>,
    tokens: &ByLocation<Token>,
    heirs: &ByLocation<Option<usize>>,
    ledger: &Ledger,
    plan: &KeyPlan,
    log: Log,
) -> Result<Keyed> {
    let board = &world.board;
    let mut draft = Draft::new(ledger, &[]);
    let mut identities = heirs.map(|id, row| {
        let key = board.place(id).map(|(place, _)| &place.key).or(row.map(|row| &ledger.entries()[row].key));
        Identity { key: key.cloned().unwrap_or_default(), serial: 0 }
    });
    key_newcomers(&mut identities, world, names, plan, &mut draft);

    // A painted map's table has the last word on its numbers.
    draft.reserve_serials(board.definitions().values().map(|row| row.number));
    for id in identities.ids() {
        let (key, token) = (&identities[id].key, &tokens[id]);
        let old = board.definition(id).map(|row| row.number).or_else(|| draft.old_serial(key));
        let serial = old.unwrap_or_else(|| draft.next_serial());
        log.warn_all(old.is_none().then(|| draft.renumbering(key, serial)).flatten());
        let is_recorded = |entry: &Entry| entry.serial == serial && (!token.is_binding || entry.mark == token.mark);
        if !ledger.rows_of(key).any(is_recorded) {
            draft.add(Entry {
                key: key.clone(),
                serial,
                is_water: !board.plot(id).is_land(),
                origin: if board.place(id).is_some() { Origin::Given } else { Origin::Cut },
                name: names[id].text.clone(),
                mark: token.mark.clone(),
                planet: plan.planet.clone(),
                home: Some(Home::at(token.home, board.exact().0, &board.grid)),
                ..Entry::default()
            });
        }
        identities[id].serial = serial;
    }
    Ok(Keyed { identities, births: draft.into_entries() })
}

/// The greatest of some namesakes has the bare key, and a great city's waits for it even while it has no location.
fn key_newcomers(
    identities: &mut ByLocation<Identity>,
    world: &World,
    names: &ByLocation<Name>,
    plan: &KeyPlan,
    draft: &mut Draft,
) {
    let board = &world.board;
    let mut newcomers: Vec<LocationId> = identities.ids().filter(|&id| identities[id].key.is_empty()).collect();
    if newcomers.is_empty() {
        return;
    }
    let standing = |id: LocationId| names[id].standing.unwrap_or(-1.0);
    let is_pinned = |id: LocationId| board.plot(id).pin.is_some();
    newcomers.sort_by(|&a, &b| is_pinned(b).cmp(&is_pinned(a)).then(standing(b).total_cmp(&standing(a))));

    let great = world.towns.cities.iter().take_while(|city| city.people >= *plan.great_city_people);
    let mut greatest = FxHashMap::default();
    for city in great.filter(|city| board.grid.pixel_at(city.point).is_some() && board.is_fine_grained()) {
        greatest.entry(stem(&city.name)).or_insert(city.people);
    }
    // A village's key always has its country, which leaves the short keys to cities and to the recipe's places.
    let is_village = |id: LocationId| {
        let is_great = world.town(id).is_some_and(|town| town.people >= *plan.great_city_people);
        names[id].standing.is_some() && board.plot(id).city.is_none() && board.is_fine_grained() && !is_great
    };
    let stems = parallel::each(&newcomers, |&id| match board.pin(id) {
        Some(pin) => stem(&pin.key),
        None if is_village(id) => stem(&format!("{} {}", names[id].text, world.sites[id].country_code)),
        None => stem(&names[id].text),
    });
    for (id, wanted) in newcomers.into_iter().zip(stems) {
        let (site, town) = (&world.sites[id], world.town(id));
        let state = world.layers.politics.states[site.state as usize].name.as_str();
        let is_its_own_place = |LonLat(point)| board.land_near(point, 0.0) == Some(id) && board.plot(id).city.is_some();
        let is_the_recipes =
            |key: &str| plan.own_keys.get(key).is_some_and(|point| !point.is_some_and(is_its_own_place));
        let is_a_greater_citys =
            |key: &str| town.zip(greatest.get(key)).is_some_and(|(town, &people)| town.people < people);
        let is_barred = |key: &str| is_the_recipes(key) || board.given_name(id).is_none() && is_a_greater_citys(key);
        let qualifiers: &[&str] = if is_village(id) { &[state] } else { &[&site.country_code, state] };
        identities[id].key = draft.new_key(&wanted, qualifiers, is_barred);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_is_a_well_formed_key() {
        assert_eq!(["Córdoba", "12°N", "?"].map(stem), ["cordoba", "place_12n", "place"]);
    }
}
