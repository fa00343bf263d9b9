//! The record of each province: its key, name, colour, people and owner.

use std::collections::BTreeSet;

use marchland_geo::hash::HashRng;
use marchland_geo::{Extent, Grid, Runs, extents};
use marchland_package::{Kind, Location, Map, Package, is_key};

use super::cut::{Cut, Part};
use super::{Bounds, Colour, Keys, Province, bounds};
use crate::Error;
use crate::draft::Draft;

/// The games need people, so each passable province gets this many where a map has none.
const STAND_IN_POPULATION: u64 = 10_000;

/// Refuses a package whose tables or image could not be trusted in a script. Returns the box of each id.
pub(super) fn vet(package: &Package, ids: &Runs<u32>) -> Result<Vec<Bounds>, Error> {
    let Map { locations, groups, edges, .. } = &package.map;
    let refuse = |file: &str, cause: String| Err(Error::file(package.label().join(file), cause));
    let mut seen = BTreeSet::new();
    let keys = locations.iter().map(|location| ("locations.csv", &location.key));
    for (file, key) in keys.chain(groups.iter().map(|group| ("groups.csv", &group.key))) {
        if !is_key(key) || !seen.insert(key) {
            return refuse(file, format!("the key {key:?} is malformed or repeated"));
        }
    }
    if let Some((_, location)) = (1..).zip(locations).find(|(id, location)| location.id != *id) {
        return refuse("locations.csv", format!("{} is out of order", location.key));
    }
    let mut ends = edges.iter().flat_map(|edge| [edge.a, edge.b].into_iter().chain(edge.via));
    if let Some(id) = ends.find(|&id| package.map.location(id).is_none()) {
        return refuse("edges.csv", format!("no location has the id {id}"));
    }
    if let Some((y, xs, id)) = ids.iter().find(|&(_, _, id)| id as usize > locations.len()) {
        return refuse("locations.png", format!("no location has the id {id}, at pixel {},{y}", xs.start));
    }
    Ok(bounds(ids, locations.len() + 1))
}

/// `map` is the package's, with factions.
pub(super) fn describe(
    package: &Package,
    map: &Map,
    cut: &Cut,
    grid: &Grid,
    keys: &mut Keys,
    draft: &mut Draft,
) -> Vec<Province> {
    let measures = extents(&cut.ids, cut.parts.len() + 1, grid);
    let own_keys = claim_keys(map, keys, draft);
    let capitals: BTreeSet<[&str; 2]> = map.factions.iter().map(|it| [&*it.key, &*it.capital]).collect();
    let has_people = map.locations.iter().any(|location| location.population.is_some());
    let describe_one = |(id, (part, extent)): (u32, (&Part, &Extent))| {
        let Extent { pixels, middle, .. } = *extent;
        let mut province = Province { kind: part.kind, pixel: middle, middle, pixels, ..Province::default() };
        let Some(location) = map.location(part.origin) else {
            let (key, name) = match part.kind {
                Kind::Land => ("edge", "Edge of the World"),
                Kind::Sea => ("sea", "Open Sea"),
                Kind::Lake => ("lake", "Lake"),
            };
            let key = keys.claim(&format!("{key}_{}_{}", part.brick[0], part.brick[1]));
            return Province { key, name: name.to_owned(), ..province };
        };
        let city = package.grid.pixel_at(location.point()).filter(|&pixel| cut.ids.get(pixel) == id);
        let stand_in = if has_people || !location.is_passable() { 0 } else { STAND_IN_POPULATION };
        province.pixel = city.unwrap_or(middle);
        province.population = location.population.unwrap_or(stand_in);
        province.serial = (id == part.origin).then_some(location.serial);
        province.is_capital = id == part.origin && capitals.contains(&[&*location.faction, &*location.key]);
        let key = own_keys.get(id as usize - 1).cloned().unwrap_or_else(|| keys.claim(&location.key));
        inherit(province, location, key)
    };
    let mut provinces: Vec<Province> = (1..).zip(cut.parts.iter().zip(&measures[1..])).map(describe_one).collect();
    share_people(&mut provinces, map.locations.len());
    let recoloured = give_colours(&mut provinces, map);
    draft.note_each("these have new colours, since theirs were black or another's", &recoloured);

    if provinces.iter().any(|province| province.is_outside) {
        draft.note("the land beyond the playable area is impassable");
    }

    let added = &provinces[map.locations.len()..];
    let parts: Vec<_> = added.iter().filter(|part| part.origin != 0).map(|part| part.key.clone()).collect();
    draft.note_each("locations too long for the game were cut, which adds these", &parts);
    if added.len() > parts.len() {
        let count = added.len() - parts.len();
        let is_water = added.iter().any(|it| it.origin == 0 && !it.is_land());
        let what = match (is_water, count) {
            (true, 1) => "stretch of water",
            (true, _) => "stretches of water",
            (false, 1) => "impassable filler",
            (false, _) => "impassable fillers",
        };
        draft.note(format!("the pixels of no location became {count} {what}"));
    }
    provinces
}

/// Each location's key in the game. Of two that the game would confuse, the older stays as it is.
fn claim_keys(map: &Map, keys: &mut Keys, draft: &mut Draft) -> Vec<String> {
    let mut claimed: Vec<String> = map.locations.iter().map(|location| location.key.clone()).collect();
    let mut unserved: Vec<&Location> = map.locations.iter().collect();
    unserved.sort_by_key(|location| location.serial);
    unserved.retain(|location| !keys.take(&location.key));
    let mut changes = Vec::new();
    for Location { id, key, .. } in unserved {
        claimed[*id as usize - 1] = keys.claim(key);
        changes.push(format!("{key} to {}", claimed[*id as usize - 1]));
    }
    draft.note_each("keys were changed that the game would take for other words", &changes);
    claimed
}

fn inherit(province: Province, location: &Location, key: String) -> Province {
    Province {
        key,
        name: location.name.clone(),
        origin: location.id,
        is_passable: location.is_passable(),
        is_outside: location.is_outside(),
        faction: if location.is_land() { location.faction.clone() } else { String::new() },
        terrain: location.terrain.clone(),
        vegetation: location.vegetation.clone(),
        climate: location.climate.clone(),
        elevation_m: location.elevation_m.unwrap_or(0),
        ..province
    }
}

/// Divides the people of each location that was cut by the size of its parts, so that the sum stays.
fn share_people(provinces: &mut [Province], location_count: usize) {
    let (mains, added) = provinces.split_at_mut(location_count);
    let mut whole: Vec<u64> = mains.iter().map(|main| main.pixels).collect();
    for part in added.iter().filter(|part| part.origin != 0) {
        whole[part.origin as usize - 1] += part.pixels;
    }
    for part in added.iter_mut().filter(|part| part.origin != 0) {
        let main = part.origin as usize - 1;
        part.population = (u128::from(part.population) * u128::from(part.pixels) / u128::from(whole[main])) as u64;
        mains[main].population -= part.population;
    }
}

/// Painted colours come first and those of serials next, so that neither depends on what else is on the map.
/// Returns the keys of those that could not keep a painted colour.
fn give_colours(provinces: &mut [Province], map: &Map) -> Vec<String> {
    let painted = |province: &Province| {
        province.serial.and(map.location(province.origin))?.extra.get(Location::COLOUR).and_then(|it| Colour::parse(it))
    };
    let mut order: Vec<&mut Province> = provinces.iter_mut().collect();
    order.sort_by_cached_key(|province| (painted(province).is_none(), province.serial.is_none(), province.serial));
    let mut taken = BTreeSet::from([Colour::BLACK]);
    for province in order {
        let rng = HashRng::new(0, &province.key);
        let spare = (0..).map(|attempt| Colour::by_chance(rng.with(attempt)));
        let mut wishes = painted(province).into_iter().chain(province.serial.map(Colour::of_serial)).chain(spare);
        province.colour = wishes.find(|&colour| taken.insert(colour)).expect("colours outnumber provinces");
    }
    let is_changed = |province: &&Province| painted(province).is_some_and(|colour| colour != province.colour);
    provinces.iter().filter(is_changed).map(|province| province.key.clone()).collect()
}
