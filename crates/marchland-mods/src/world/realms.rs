//! The countries that hold the land: the package's factions, each with a tag.

use std::borrow::Cow;
use std::collections::BTreeMap;

use marchland_package::{Faction, Location, Map};
use marchland_scenario::factions::found_on_owners;

use super::{Colour, Province, World};
use crate::Error;
use crate::draft::Draft;

/// The holder of land that has none, in games where all land needs one.
const UNCLAIMED: &str = "Unclaimed Lands";
/// A tag is one of these letters, a digit, and a digit or letter. The games' own are letters, or start with D.
const TAG_LETTERS: &[u8] = b"QXYZJVWUKGHLMNPRST";

pub(crate) struct Realm {
    pub name: String,
    pub tag: String,
    pub colour: Colour,
    pub provinces: Vec<usize>,
    pub capital: usize,
    pub is_unclaimed: bool,
    /// Whether it is one of the recipe's `[starts]`.
    pub is_player: bool,
}

pub(crate) struct Realms {
    /// The players first, then from the most populous down, and the unclaimed land last.
    pub list: Vec<Realm>,
    /// Each province's place in the list.
    holders: Vec<Option<usize>>,
}

impl Realms {
    /// The holders of the provinces that `is_held` picks, which must be one at least.
    pub fn new(world: &World, is_held: impl Fn(&Province) -> bool, draft: &mut Draft) -> Result<Self, Error> {
        let mut holdings: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, province) in world.all(is_held) {
            holdings.entry(&province.faction).or_default().push(index);
        }
        let factions: BTreeMap<&str, &Faction> = world.factions.iter().map(|it| (&*it.key, it)).collect();
        let landless = world.factions.iter().filter(|faction| !holdings.contains_key(&*faction.key));
        let landless: Vec<String> = landless.map(|faction| faction.name.clone()).collect();
        draft.note_each("these factions hold no land that the game lets them own, and are left out", &landless);

        let series = draft.series("countries");
        // The record of version 0.1.0 knows a country by its name.
        for faction in world.factions.iter().filter(|faction| !factions.contains_key(&*faction.name)) {
            series.rename(&faction.name, &faction.key);
        }
        let numbers = series.for_ever(holdings.keys().copied());

        let mut list = Vec::new();
        for ((key, provinces), number) in holdings.into_iter().zip(numbers) {
            let too_many = || Error::file(world.package.label(), "this map has more factions than there are tags for");
            let faction = factions.get(key).copied();
            list.push(Realm {
                name: faction.map_or(UNCLAIMED, |faction| &faction.name).to_owned(),
                tag: tag(number).ok_or_else(too_many)?,
                colour: faction.and_then(Faction::rgb).map_or(Colour::UNOWNED, Colour),
                capital: world.head(&provinces),
                provinces,
                is_unclaimed: faction.is_none(),
                is_player: faction.is_some_and(Faction::is_player),
            });
        }
        list.sort_by_cached_key(|realm| {
            // Players are numbered in the order of their capitals.
            let rank = if realm.is_player { realm.capital as u64 } else { !world.population(&realm.provinces) };
            (!realm.is_player, realm.is_unclaimed, rank)
        });

        let mut holders = vec![None; world.provinces.len()];
        for (place, realm) in list.iter().enumerate() {
            for &index in &realm.provinces {
                holders[index] = Some(place);
            }
        }
        Ok(Self { list, holders })
    }

    pub fn of(&self, province: usize) -> Option<&Realm> {
        self.holders[province].map(|place| &self.list[place])
    }
}

/// A game needs countries. On a map with no factions, today's countries stand in for them, or else the highest groups.
pub(super) fn with_factions(map: &Map) -> Cow<'_, Map> {
    if !map.factions.is_empty() {
        return Cow::Borrowed(map);
    }
    let has_countries = map.locations.iter().any(|location| !location.country.is_empty());
    let groups: BTreeMap<_, _> = map.groups.iter().map(|group| (&group.key, group)).collect();
    let highest_group = |location: &Location| {
        let chain = std::iter::successors(groups.get(&location.parent), |below| groups.get(&below.parent));
        chain.take(map.manifest.levels.len()).last().map(|group| group.name.clone())
    };
    let mut peopled = map.clone();
    for location in peopled.locations.iter_mut().filter(|location| location.is_land() && !location.is_outside()) {
        let stand_in = if has_countries { Some(location.country.clone()) } else { highest_group(location) };
        location.owner = stand_in.unwrap_or_default();
    }
    found_on_owners(&mut peopled);
    Cow::Owned(peopled)
}

/// Every key under which a country could have its name.
pub(super) fn name_keys() -> impl Iterator<Item = String> {
    (1..).map_while(tag).flat_map(|tag| [format!("{tag}_ADJ"), tag])
}

fn tag(number: u32) -> Option<String> {
    let index = number - 1;
    let letter = char::from(*TAG_LETTERS.get(index as usize / 360)?);
    Some(format!("{letter}{}{}", index / 36 % 10, char::from_digit(index % 36, 36)?.to_ascii_uppercase()))
}
