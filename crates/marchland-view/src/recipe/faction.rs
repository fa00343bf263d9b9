//! Founding a faction, or changing one. A recipe has one entry for each, so a change is made where that stands.

use marchland_package::{Faction, Map};
use serde::Deserialize;
use toml_edit::{Item, TableLike, Value};

use super::context::Context;
use super::document::{self, Fields, List, NewEntry, field};
use super::names::{key_from, named};
use super::settings::to_toml;
use super::targets::Targets;

/// What is not given stays as it is.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FactionChange {
    /// None for a new faction.
    key: Option<String>,
    name: Option<String>,
    short_name: Option<String>,
    colour: Option<String>,
    /// The key of a location.
    capital: Option<String>,
}

impl FactionChange {
    /// What it makes of a plain text, and what it does, in words.
    pub(super) fn write(&self, context: &Context, text: &str) -> Result<(String, String), String> {
        let map = &context.shown.map;
        let old = self.key.as_ref().map(|key| find(map, key)).transpose()?;
        let changes = self.fields(map)?;
        let name = named(self.name.as_deref().or(old.map(|old| &*old.name)).unwrap_or_default())?;
        let (key, title) = match old {
            Some(old) => (old.key.clone(), format!("Change {}", old.name)),
            None => (unused_key(context, text, name), format!("Found {name}")),
        };

        let mut changed = match amend(text, &key, &changes)? {
            Some(amended) => amended,
            None => {
                let fields = [vec![field("key", &key)], inherited(context, &key, &changes), changes].concat();
                document::append(text, &NewEntry { list: List::Factions, title: title.clone(), fields })?
            }
        };
        // An override wins over a faction's entry, so only a later one can take the capital from it.
        if let Some(capital) = &self.capital
            && painter(text, capital)?.is_some_and(|painter| painter != key)
        {
            changed = document::append(&changed, &grant(&Targets::one(map, capital)?, &key, name))?;
        }
        Ok((changed, title))
    }

    fn fields(&self, map: &Map) -> Result<Fields, String> {
        let is_namesake = |other: &&Faction| {
            Some(&*other.name) == self.name.as_deref().map(str::trim) && Some(&other.key) != self.key.as_ref()
        };
        if let Some(namesake) = map.factions.iter().find(is_namesake) {
            return Err(format!("another faction is named {}", namesake.name));
        }
        let texts = [
            ("name", &self.name),
            ("short_name", &self.short_name),
            ("colour", &self.colour),
            ("capital", &self.capital),
        ];
        let given = texts.into_iter().filter_map(|(key, text)| Some(field(key, text.as_deref()?.trim())));
        Some(given.collect::<Fields>()).filter(|fields| !fields.is_empty()).ok_or_else(|| "nothing was changed".into())
    }
}

pub(super) fn find<'a>(map: &'a Map, key: &str) -> Result<&'a Faction, String> {
    map.faction(key).ok_or_else(|| format!("the faction `{key}` is no longer on the map"))
}

/// The override that gives some land to the faction with a key, or with an empty one to nobody.
pub(super) fn grant(land: &Targets, key: &str, name: &str) -> NewEntry {
    let title = format!("Give {} to {name}", land.names());
    NewEntry { list: List::Overrides, title, fields: vec![land.as_places(), field("faction", key)] }
}

/// An entry with the key of another faction would take that one over.
fn unused_key(context: &Context, text: &str, name: &str) -> String {
    let document = document::parse(text).ok();
    let own = document.as_ref().map(|document| document::tables(document, List::Factions)).unwrap_or_default();
    let is_taken = |key: &str| {
        context.shown.map.faction(key).is_some()
            || (context.faction_entry)(key).is_some()
            || own.iter().any(|entry| has_key(*entry, key))
    };
    key_from(name, "faction", is_taken)
}

fn has_key(entry: &dyn TableLike, key: &str) -> bool {
    entry.get("key").and_then(Item::as_str) == Some(key)
}

/// What an entry of an extended recipe says beside the changes. The new entry replaces that one, so it must say it too.
fn inherited(context: &Context, key: &str, changes: &Fields) -> Fields {
    let mut entry = (context.faction_entry)(key).unwrap_or_default();
    entry.retain(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
    entry.iter().filter_map(|(name, value)| Some(field(name, to_toml(value)?))).collect()
}

/// The text with the changes in its own entry for a faction, if it has one.
fn amend(text: &str, key: &str, changes: &Fields) -> Result<Option<String>, String> {
    let parsed = document::parse(text)?;
    let Some(index) = document::tables(&parsed, List::Factions).iter().position(|entry| has_key(*entry, key)) else {
        return Ok(None);
    };
    let mut document = parsed.into_mut();
    let item = &mut document[List::Factions.key()][index];
    let entry = item.as_table_like_mut().ok_or("a faction is not a table in the recipe")?;
    let count = entry.len();
    for (name, value) in changes {
        let name = if name == "colour" && entry.contains_key("color") { "color" } else { name };
        document::set(entry, name, value.clone());
    }
    // The space before its closing brace would be left before a comma.
    if let Item::Value(Value::InlineTable(entry)) = item
        && entry.len() > count
    {
        entry.fmt();
    }
    Ok(Some(document.to_string()))
}

/// Whom the last override that names a location and sets its holder gives it to.
fn painter(text: &str, location: &str) -> Result<Option<String>, String> {
    let holder = |entry: &dyn TableLike| {
        let places = entry.get("places").and_then(Item::as_array).into_iter().flatten();
        let mut places = places.chain(entry.get("place").and_then(Item::as_value));
        let holder = entry.get("faction").or(entry.get("owner"))?.as_str()?;
        places.any(|place| place.as_str() == Some(location)).then(|| holder.to_owned())
    };
    Ok(document::tables(&document::parse(text)?, List::Overrides).into_iter().rev().find_map(holder))
}
