//! Factions: the states of the sources, those that the recipe states, the players, and those that are grown.

use std::collections::BTreeMap;

use marchland_package::{Faction, Location, Map, fold};
use marchland_recipe::tables::{FactionEntry, RealmSettings};
use marchland_recipe::values::LonLat;
use marchland_recipe::{Error, Result};
use marchland_scenario::factions::{by_owner, enthrone, seat, title};

use super::banners::Herald;
use super::holdings::{Claimant, Land};
use super::{Charter, ScenarioPlan, Statements, row};
use crate::ledger::{Banner, Ledger};
use crate::measure::World;
use crate::memo::Memo;
use crate::record;

/// How far from land the point of a known capital may lie.
const OFFSHORE_KM: f64 = 20.0;

/// All who may hold land on a map.
pub(crate) struct Realms<'a> {
    plan: &'a ScenarioPlan<'a>,
    world: &'a World,
    memo: &'a Memo<'a>,
    herald: Herald<'a>,
    /// By name. Those that have no land in the end are left out of the map.
    factions: BTreeMap<String, Faction>,
    claimants: Vec<Claimant<'a>>,
}

impl<'a> Realms<'a> {
    /// Sets the `owner` and `faction` of every location. `cut` is the map without its hand work, if it has any.
    pub fn share(
        map: &mut Map,
        cut: Option<&Map>,
        stated: &'a Statements<'a>,
        world: &'a World,
        ledger: &'a Ledger,
        plan: &'a ScenarioPlan<'a>,
        memo: &'a Memo<'a>,
    ) -> Result<Self> {
        let (herald, factions, claimants) = (Herald::new(ledger), BTreeMap::new(), Vec::new());
        let mut realms = Self { plan, world, memo, herald, factions, claimants };
        for faction in plan.shipped.iter().flat_map(|package| &package.map.factions) {
            realms.herald.reserve(&faction.key, &faction.name);
            realms.factions.insert(faction.name.clone(), faction.clone());
        }
        realms.enrol_states(map, &stated.charters);
        let has_countries = stated.charters.iter().any(|charter| !charter.entry.countries.is_empty());
        let states: Vec<String> = map.locations.iter().filter(|_| has_countries).map(|it| it.owner.clone()).collect();
        let (for_grown, charters): (Vec<_>, Vec<_>) =
            stated.charters.iter().partition(|charter| realms.is_for_a_grown_one(charter.entry, map));
        let players: Vec<String> = (1..=*plan.starts.get_ref().players).map(|it| format!("player_{it}")).collect();
        realms.enrol_claimants(map, &charters, &players)?;
        realms.grant_wishes(map);

        let mut land = Land::new(map, world, plan, &stated.owned_by_hand);
        land.grant(&realms.claimants, &states)?;
        let is_seated = |claimant: &Claimant| !claimant.is_player || claimant.capital.is_some();
        let seated: Vec<bool> = realms.claimants.iter().map(is_seated).collect();
        land.reach(realms.claimants.iter().filter(|it| is_seated(it)));
        land.seat_players(&mut realms.claimants)?;
        land.reach(realms.claimants.iter().zip(seated).filter(|(_, was_seated)| !was_seated).map(|it| it.0));

        let count = *plan.realms.count as usize;
        if count > 0 || !plan.realms.from_sources {
            land.clear(&realms.claimants);
        }
        if count > 0 {
            let grown = land.grow(count, &realms.claimants, cut);
            if grown.len() < count {
                memo.warn(&format!("there is free land for only {} of the {count} of `realms.count`", grown.len()));
            }
            let seats = realms.herald.former_seats(map);
            for (name, capital) in grown {
                let mut faction = Faction::new(realms.herald.grown(&name, row(map, capital), map, &seats), &name);
                faction.capital.clone_from(&row(map, capital).key);
                realms.factions.insert(name, faction);
            }
            realms.enrol_claimants(map, &for_grown, &[])?;
        }
        for run in map.locations.chunk_by_mut(|a, b| a.owner == b.owner) {
            let key = realms.factions.get(&run[0].owner).map_or("", |faction| &faction.key);
            run.iter_mut().for_each(|location| key.clone_into(&mut location.faction));
        }
        Ok(realms)
    }

    /// Gives a key to each owner that has none, from the one with the most land down. An entry of its name has one.
    fn enrol_states(&mut self, map: &Map, charters: &[Charter]) {
        let mut states: Vec<(&str, Vec<&Location>)> = by_owner(&map.locations).into_iter().collect();
        states.retain(|(name, _)| !self.factions.contains_key(*name));
        for entry in charters.iter().map(|charter| charter.entry) {
            if let Some(index) = states.iter().position(|(name, _)| Some(*name) == entry.name.as_deref()) {
                let (name, _) = states.remove(index);
                self.herald.reserve(&entry.key, name);
                self.factions.insert(name.into(), self.new_state(&entry.key, name));
            }
        }
        states.sort_by_key(|(_, held)| std::cmp::Reverse(held.len()));

        let countries = &self.world.layers.politics.countries;
        let code_of = |name: &str| countries.iter().find(|it| it.name == name).map_or("", |it| it.code.as_str());
        let states = states.iter().map(|&(name, _)| (name, short_name(name, self.plan.realms), code_of(name)));
        let states: Vec<(&str, String, &str)> = states.collect();
        for (key, (name, ..)) in self.herald.states(&states).into_iter().zip(states) {
            self.factions.insert(name.into(), self.new_state(&key, name));
        }
    }

    /// Of two that would have one short name, the second goes by its whole name.
    fn new_state(&self, key: &str, name: &str) -> Faction {
        let (mut faction, short) = (Faction::new(key, name), short_name(name, self.plan.realms));
        if self.factions.values().all(|other| other.short_name != short) {
            faction.short_name = short;
        }
        faction
    }

    /// Whether an entry is of no faction so far and has no land from anywhere, so that it can only mean a grown one.
    fn is_for_a_grown_one(&self, entry: &FactionEntry, map: &Map) -> bool {
        let FactionEntry { key, capital, holds, countries, reach_km, .. } = entry;
        let is_meant =
            |text: &str| [Some(&**key), entry.name.as_deref()].map(|it| it.map(fold)).contains(&Some(fold(text)));
        let has_land = capital.is_some() || reach_km.is_some() || !holds.is_empty() || !countries.is_empty();
        *self.plan.realms.count > 0
            && !has_land
            && !key.starts_with("player_")
            && !self.factions.values().any(|faction| is_meant(&faction.key) || is_meant(&faction.name))
            && !map.locations.iter().any(|location| !location.faction.is_empty() && is_meant(&location.faction))
    }

    fn enrol_claimants(&mut self, map: &mut Map, charters: &[&'a Charter<'a>], players: &[String]) -> Result<()> {
        let starts = self.plan.starts;
        let unstated = players.iter().filter(|key| charters.iter().all(|charter| *charter.entry.key != ***key));
        let all = charters.iter().map(|&it| (&*it.entry.key, Some(it))).chain(unstated.map(|key| (key.as_str(), None)));
        for (key, charter) in all {
            let (entry, is_player) = (charter.map(|it| it.entry), players.iter().any(|player| player == key));
            let span = charter.map_or(starts.span(), |charter| charter.span.clone());
            let name = entry.and_then(|entry| entry.name.as_deref());
            let mut faction = self.take_over(key, name, map).map_err(|error| error.at(span.clone()))?;
            let usual = players.iter().zip(&starts.get_ref().colours).find(|(player, _)| *player == key);
            if let Some((_, colour)) = usual.filter(|_| faction.colour.is_empty()) {
                faction.colour = marchland_render::hex(colour.0);
            }
            if let Some(entry) = entry {
                faction.short_name = entry.short_name.clone().unwrap_or(faction.short_name);
                faction.colour = entry.colour.map_or(faction.colour, |colour| marchland_render::hex(colour.0));
                let cells =
                    entry.columns.iter().map(|(column, value)| (column.to_string(), record::own_cell(value.get_ref())));
                faction.extra.extend(cells);
            }

            let stated = charter.and_then(|charter| Some(charter.capital.as_ref()?.ids[0]));
            let is_kept = |it: &&Location| is_player && it.key == faction.capital && it.owner == faction.name;
            let kept = || crate::ids::LocationId::of_label(map.locations.iter().find(is_kept)?.id);
            let reach_km = entry.and_then(|entry| entry.reach_km).or(starts.get_ref().reach_km.filter(|_| is_player));
            let (name, capital, reach_km) = (faction.name.clone(), stated.or_else(kept), reach_km.map(|km| *km));
            self.herald.reserve(key, &name);
            self.factions.insert(name.clone(), faction);
            self.claimants.push(Claimant { name, charter, is_player, span, capital, reach_km });
        }
        Ok(())
    }

    /// The state with a name or else a key, under both; or a new faction if there is none.
    fn take_over(&mut self, key: &str, name: Option<&str>, map: &mut Map) -> Result<Faction> {
        let by_key = self.factions.values().find(|faction| faction.key == key).map(|faction| faction.name.clone());
        let usual = title(key);
        let by_name = name.or(by_key.is_none().then_some(&usual)).filter(|name| self.factions.contains_key(*name));
        if let Some((other, name)) = by_key.as_deref().zip(by_name).filter(|(other, name)| other != name) {
            let error = Error::new(format!("the key `{key}` is that of {other}, and {name} is another faction"));
            return Err(error.hint("choose another key or name; to give one the other's land, list it in `countries`"));
        }
        let old = by_name.map(String::from).or(by_key).filter(|old| self.claimants.iter().all(|it| it.name != *old));
        let Some(mut faction) = old.and_then(|old| self.factions.remove(&old)) else {
            let name = name.unwrap_or(&usual).to_owned();
            return match self.factions.contains_key(&name) {
                true => {
                    Err(Error::new(format!("another faction is named {name}"))
                        .hint("give this one a `name` of its own"))
                }
                false => Ok(Faction::new(key, name)),
            };
        };
        faction.key = key.into();
        if let Some(name) = name.filter(|name| **name != faction.name) {
            for location in map.locations.iter_mut().filter(|location| location.owner == faction.name) {
                name.clone_into(&mut location.owner);
            }
            (faction.name, faction.short_name) = (name.into(), name.into());
        }
        Ok(faction)
    }

    /// Gives an owner to each location that an override has given only a faction, by its key or its name.
    fn grant_wishes(&mut self, map: &mut Map) {
        let mut owners: BTreeMap<String, String> = BTreeMap::new();
        for location in map.locations.iter_mut().filter(|it| it.owner.is_empty() && !it.faction.is_empty()) {
            let wish = std::mem::take(&mut location.faction);
            location.owner.clone_from(owners.entry(wish).or_insert_with_key(|wish| self.owner_meant(wish)));
        }
        self.enrol_states(map, &[]);
    }

    fn owner_meant(&mut self, wish: &str) -> String {
        let (wanted, known) = (fold(wish), || self.factions.values());
        let found = known()
            .find(|it| it.key == wish)
            .or_else(|| known().find(|it| it.key == wanted || fold(&it.name) == wanted));
        if let Some(faction) = found {
            return faction.name.clone();
        }
        if let Some(like) = known().find(|it| wanted.len() > 3 && strsim::damerau_levenshtein(&it.key, &wanted) == 1) {
            self.memo.warn(&format!("an override makes a new faction `{wish}`; did you mean `{}`?", like.key));
        }
        if !marchland_package::is_key(wish) {
            return wish.into();
        }
        self.herald.reserve(wish, &title(wish));
        self.factions.entry(title(wish)).or_insert(Faction::new(wish, title(wish))).name.clone()
    }

    /// Makes the map's table of factions, and returns the rows for the ledger.
    pub fn found(mut self, map: &mut Map) -> Result<Vec<Banner>> {
        self.grant_wishes(map);
        let holdings = by_owner(&map.locations);
        let lacks = self.claimants.iter().map(|claimant| lack(claimant, &holdings, map));
        Error::all(lacks.flatten())?;

        let mut factions = Vec::new();
        for (name, held) in holdings {
            let Some(mut faction) = self.factions.remove(name) else { continue };
            let stated = self.claimants.iter().find(|claimant| claimant.name == name).and_then(|it| it.capital);
            let kept = || held.iter().copied().find(|it| it.key == faction.capital && it.is_passable());
            let known = || known_capital(name, *self.plan.realms.capitals.get(name)?, map, self.world);
            let capital = stated.map(|id| row(map, id)).or_else(kept).or_else(known);
            faction.capital = capital.or_else(|| seat(held.iter().copied())).map_or(String::new(), |it| it.key.clone());
            factions.push(faction);
        }
        map.factions = factions;
        enthrone(map, &self.plan.palette.iter().map(|colour| colour.0).collect::<Vec<_>>());

        let values = self.claimants.iter().filter_map(|it| it.charter).flat_map(|charter| &charter.entry.columns);
        let values = values.map(|(column, value)| (column.to_string(), value.get_ref()));
        map.manifest.faction_columns = record::column_types(std::mem::take(&mut map.manifest.faction_columns), values);
        Ok(self.herald.banners)
    }
}

/// The location at a point of `realms.capitals`, if it can be the capital of the state with a name.
pub(crate) fn known_capital<'m>(name: &str, point: LonLat, map: &'m Map, world: &World) -> Option<&'m Location> {
    let location = row(map, world.board.land_near(point.0, OFFSHORE_KM)?);
    Some(location).filter(|location| location.owner == name && location.is_passable())
}

/// What a claimant lacks in the end: its capital, or any land at all.
fn lack(claimant: &Claimant, holdings: &BTreeMap<&str, Vec<&Location>>, map: &Map) -> Option<Error> {
    let Claimant { name, span, capital, .. } = claimant;
    let error = match capital.map(|id| row(map, id)) {
        Some(capital) if capital.owner != *name => {
            Error::new(format!("the capital of {name} is `{}`, which an override takes from it", capital.key))
        }
        _ if holdings.contains_key(&**name) => return None,
        // What it names is gone, of which there has been a warning.
        _ if claimant.charter.is_some_and(|it| it.entry.capital.is_some() || !it.entry.holds.is_empty())
            && capital.is_none() =>
        {
            return None;
        }
        _ => {
            let error = Error::new(format!("{name} holds no land"));
            match holdings.iter().find(|(other, _)| strsim::damerau_levenshtein(name, other) == 1) {
                Some((other, _)) => error.hint(format!("did you mean {other}?")),
                None => error.hint("give it a `capital`, or the key or name of a faction that is on the map"),
            }
        }
    };
    Some(error.at(span.clone()))
}

/// A name for a label.
fn short_name(name: &str, settings: &RealmSettings) -> String {
    let cut = |pattern: &String| {
        let (before, after) = pattern.split_once("{}")?;
        name.strip_prefix(before)?.strip_suffix(after).filter(|rest| !rest.is_empty())
    };
    let given = settings.short_names.get(name).map(String::as_str);
    given.or_else(|| settings.shorten.iter().find_map(cut)).unwrap_or(name).into()
}
