//! `[[overrides]]`: setting what the rules got wrong, or columns of the recipe's own.

use std::collections::BTreeMap;

use marchland_map::{Class, ColumnType, Location, Map, is_key};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::Spanned;

use super::locate;
use crate::describe::World;
use crate::error::{Error, Result};

/// A `place`, and a value for each of some columns.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct Override(#[schemars(with = "BTreeMap<String, Value>")] BTreeMap<Spanned<String>, Spanned<Value>>);

impl Override {
    pub fn get(&self, column: &str) -> Option<&Spanned<Value>> {
        self.0.get(column)
    }
}

/// Columns that follow from the map's shape or from the ledger, and the means to change each.
const DERIVED: [(&[&str], &str); 4] = [
    (&["id", "serial", "area_km2", "lon", "lat"], "it follows from the location's shape and history"),
    (&["key"], "give the location a key with an entry in [[places]]"),
    (&["kind"], "use an edit with `make`"),
    (&["parent"], "use an edit with `move` and `group`"),
];

/// Places are looked up before any override has renamed them.
pub(crate) fn apply_overrides(map: &mut Map, world: &World, overrides: &[Spanned<Override>]) -> Result<()> {
    let index_of = |entry: &Spanned<Override>| {
        let place =
            entry.get_ref().0.get("place").ok_or_else(|| Error::new("the key `place` is missing").at(entry.span()))?;
        let text = read(place.get_ref()).map_err(|error| error.at(place.span()))?;
        locate(&Spanned::new(place.span(), text), map, world)
    };
    let indices: Vec<usize> = overrides.iter().map(index_of).collect::<Result<_>>()?;
    for (entry, index) in overrides.iter().zip(indices) {
        for (column, value) in entry.get_ref().0.iter().filter(|(column, _)| column.get_ref() != "place") {
            set(&mut map.locations[index], column.get_ref(), value.get_ref())
                .map_err(|error| error.at(column.span()))?;
        }
    }
    map.manifest.columns.extend(column_types(overrides));
    Ok(())
}

/// The recipe's own columns in which every value is a number, or every one is true or false.
fn column_types(overrides: &[Spanned<Override>]) -> BTreeMap<String, ColumnType> {
    let mut types = BTreeMap::new();
    for (column, value) in overrides.iter().flat_map(|entry| &entry.get_ref().0) {
        let own = match value.get_ref() {
            Value::Number(_) => ColumnType::Number,
            Value::Bool(_) => ColumnType::Boolean,
            // An empty text clears a cell of any type.
            Value::String(text) if text.is_empty() => continue,
            _ => ColumnType::Text,
        };
        let shared = types.entry(column.get_ref().clone()).or_insert(own);
        if *shared != own {
            *shared = ColumnType::Text;
        }
    }
    types.retain(|column, own| *own != ColumnType::Text && !Location::COLUMNS.contains(&column.as_str()));
    types
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(value).map_err(|error| crate::recipe::in_plain_words(&error.to_string()))
}

fn set(location: &mut Location, column: &str, value: &Value) -> Result<()> {
    if let Some((_, means)) = DERIVED.iter().find(|(columns, _)| columns.contains(&column)) {
        return Err(Error::new(format!("`{column}` cannot be overridden")).hint(means));
    }
    let is_misspelt =
        |known: &&str| strsim::damerau_levenshtein(known, &column.to_lowercase()) <= usize::from(column.len() > 4);
    match column {
        "name" if read::<String>(value)?.trim().is_empty() => return Err(Error::new("a name cannot be empty")),
        "name" => location.name = read(value)?,
        "class" if !location.is_land() => {
            return Err(Error::new(format!("{} is water, which has no class", location.key)));
        }
        "class" => location.class = Some(read::<Class>(value)?),
        "terrain" => location.terrain = read(value)?,
        "vegetation" => location.vegetation = read(value)?,
        "climate" => location.climate = read(value)?,
        "country" => location.country = read(value)?,
        "owner" => location.owner = read(value)?,
        "elevation_m" => location.elevation_m = Some(read(value)?),
        "coastal" => location.coastal = Some(read(value)?),
        "population" => location.population = Some(read::<u32>(value)?.into()),
        "population_estimated" => location.population_estimated = Some(read(value)?),
        "value" => location.value = Some(read(value)?),
        _ if !is_key(column) || Location::COLUMNS.iter().any(is_misspelt) => {
            return Err(Error::new(format!("`{column}` is not a column, and cannot be the name of a new one"))
                .suggest(column, Location::COLUMNS));
        }
        _ => {
            let cell = match value {
                Value::String(text) => text.clone(),
                Value::Number(_) | Value::Bool(_) => value.to_string(),
                _ => return Err(Error::new("a column holds a text, a number, true or false")),
            };
            location.extra.insert(column.into(), cell);
        }
    }
    Ok(())
}
