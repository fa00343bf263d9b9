//! The keys of a recipe that the page's form can set.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use toml_edit::{Item, Table, Value};

use super::document::{self, parse, whole_lines};

const KEYS: [&str; 29] = [
    "year",
    "seed",
    "grid.projection",
    "grid.bounds",
    "grid.width",
    "generate.missing",
    "generate.seed",
    "generate.land_share",
    "generate.continents",
    "generate.coast",
    "generate.mountains",
    "generate.warmth",
    "generate.wetness",
    "generate.latitudes",
    "generate.rivers",
    "generate.people",
    "names.tongues",
    "cut.land",
    "cut.water",
    "cut.min_pixels",
    "cut.split_oversized",
    "cut.join_small_countries",
    "sizes.contrast",
    "atoms.units",
    "links.strait_km",
    "starts.players",
    "realms.count",
    "network.roads",
    "network.ports",
];

/// Values by their dotted keys. Null stands for what the recipe inherits.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SettingValues(BTreeMap<String, Json>);

impl SettingValues {
    /// Those that a recipe sets itself.
    pub(super) fn of(text: &str) -> Self {
        let Ok(document) = parse(text) else { return Self::default() };
        let own = |key: &str| Some((key.to_owned(), to_json(find(document.as_item(), key)?.as_value()?)));
        Self(KEYS.into_iter().filter_map(own).collect())
    }

    pub(super) fn write(&self, text: &str) -> Result<String, String> {
        self.0.iter().try_fold(text.to_owned(), |text, (key, value)| match value {
            _ if !KEYS.contains(&key.as_str()) => Err(format!("`{key}` cannot be set from the page")),
            Json::Null => unset(&text, key),
            _ => set(&text, key, to_toml(value).ok_or_else(|| format!("`{key}` cannot be {value}"))?),
        })
    }
}

fn find<'a>(root: &'a Item, key: &str) -> Option<&'a Item> {
    key.split('.').try_fold(root, |item, part| item.get(part))
}

/// The table that holds a key, made if need be, and the key's name there.
fn home<'a, 'k>(root: &'a mut Table, key: &'k str) -> Result<(&'a mut dyn toml_edit::TableLike, &'k str), String> {
    let Some((table, name)) = key.split_once('.') else { return Ok((root, key)) };
    let item = root.entry(table).or_insert_with(toml_edit::table);
    if let Some(table) = item.as_table_mut().filter(|table| !table.is_dotted()) {
        table.set_implicit(false);
    }
    Ok((item.as_table_like_mut().ok_or_else(|| format!("`{table}` is not a table in the recipe"))?, name))
}

fn set(text: &str, key: &str, value: Value) -> Result<String, String> {
    let mut document = parse(text)?.into_mut();
    let (table, name) = home(&mut document, key)?;
    document::set(table, name, value);
    Ok(document.to_string())
}

/// Turns a key's lines into comments, which keeps the comments around them.
fn unset(text: &str, key: &str) -> Result<String, String> {
    let document = parse(text)?;
    let Some(span) = find(document.as_item(), key).and_then(Item::span) else { return Ok(text.to_owned()) };
    if key.split_once('.').is_some_and(|(table, _)| document[table].is_inline_table()) {
        let mut document = document.into_mut();
        home(&mut document, key).map(|(table, name)| table.remove(name))?;
        return Ok(document.to_string());
    }
    let lines = whole_lines(text, span);
    let comments: String = text[lines.clone()].split_inclusive('\n').map(|line| format!("# {line}")).collect();
    Ok([&text[..lines.start], &comments, &text[lines.end..]].concat())
}

/// A number, a flag, a word or a list of them.
pub(super) fn to_toml(value: &Json) -> Option<Value> {
    match value {
        Json::Bool(flag) => Some((*flag).into()),
        Json::Number(number) => number.as_i64().map(Value::from).or_else(|| number.as_f64().map(Value::from)),
        Json::String(word) => Some(word.into()),
        Json::Array(items) => items.iter().map(to_toml).collect(),
        Json::Null | Json::Object(_) => None,
    }
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::String(word) => word.value().as_str().into(),
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::Datetime(_) | Value::InlineTable(_) => Json::Null,
    }
}
