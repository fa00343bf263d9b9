//! From what was done on the map to an entry of the recipe.
//!
//! The page and the entry both name locations and groups by their keys, which outlast a rebuild.

use std::collections::BTreeMap;

use marchland_geo::Grid;
use marchland_package::{Class, EdgeKind, Package, fold, is_key};
use serde::Deserialize;
use toml_edit::Value;

use super::document::{self, List, NewEntry};
use super::settings::to_toml;
use super::shape::{self, Position, Shape};
use super::targets::Targets;

/// The keys with which an override says what it is for.
const NOT_COLUMNS: [&str; 3] = ["place", "places", "when"];

#[derive(Debug, Deserialize)]
#[serde(tag = "tool", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Edit {
    Place { name: String, at: Position },
    Join { keys: Vec<String> },
    Split { key: String, line: Option<Vec<Position>> },
    Give { key: String, shape: Shape },
    Paint { class: Class, shape: Shape },
    Make { ground: Element, shape: Shape },
    Link { keys: [String; 2], kind: Option<EdgeKind>, name: Option<String> },
    Unlink { keys: [String; 2] },
    Move { keys: Vec<String>, group: String },
    Form { keys: Vec<String>, name: String },
    Dissolve { key: String, group: Option<String> },
    Rename { key: String, name: String },
    Override { keys: Vec<String>, columns: BTreeMap<String, serde_json::Value> },
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Element {
    Land,
    Water,
}

/// What an edit is made on.
pub(crate) struct Context<'a> {
    /// The latest map.
    pub shown: &'a Package,
    /// The grid of the image that the edit's positions are in.
    pub drawn_on: Option<&'a Grid>,
    /// Whether an earlier map had a key.
    pub was_used: &'a dyn Fn(&str) -> bool,
}

pub(super) type Fields = Vec<(String, Value)>;

pub(super) fn field(key: &str, value: impl Into<Value>) -> (String, Value) {
    (key.to_owned(), value.into())
}

impl Edit {
    /// Its entry, for the end of a text.
    pub(super) fn entry(&self, context: &Context, text: &str) -> Result<NewEntry, String> {
        let map = &context.shown.map;
        let names = |keys: &[String]| Targets::find(map, keys).map(|targets| targets.names());
        let name_of = |key| Targets::one(map, key).map(|target| target.names());
        let list = |keys: &[String]| Targets::find(map, keys).map(|targets| targets.list());
        let edit = |title, fields| Ok(NewEntry { list: List::Edits, title, fields });
        let shaped = |title: String, first, shape: &Shape| {
            edit(title + &shape.whereabouts(context), [vec![first], shape.fields(context)?].concat())
        };

        match self {
            Self::Place { name, at } => {
                let name = named(name)?;
                let [lon, lat] = shape::point(context, *at)?;
                let key = unused_key(context, text, name);
                let fields = vec![field("key", key), field("name", name), field("lon", lon), field("lat", lat)];
                Ok(NewEntry { list: List::Places, title: format!("Add {name}"), fields })
            }
            Self::Join { keys } if keys.len() < 2 => Err("it takes two locations to join".into()),
            Self::Join { keys } => edit(format!("Join {}", names(keys)?), vec![field("join", list(keys)?)]),
            Self::Split { key, line: None } => edit(format!("Split {}", name_of(key)?), vec![field("split", key)]),
            Self::Split { line: Some(line), .. } if line.len() < 2 => Err("a line needs two points".into()),
            Self::Split { key, line: Some(line) } => {
                let fields = vec![field("split", key), field("line", shape::points(context, line)?)];
                edit(format!("Split {} along a line", name_of(key)?), fields)
            }
            Self::Give { key, shape } => shaped(format!("Give {} ground", name_of(key)?), field("give", key), shape),
            Self::Paint { class, shape } => {
                shaped(format!("Paint {class} land"), field("paint", class.as_str()), shape)
            }
            Self::Make { ground, shape } => {
                let ground = match ground {
                    Element::Land => "land",
                    Element::Water => "water",
                };
                shaped(format!("Make {ground}"), field("make", ground), shape)
            }
            Self::Link { keys, kind, name } => {
                let mut fields = vec![field("link", list(keys)?)];
                fields.extend(kind.map(|kind| field("kind", kind.as_str())));
                fields.extend(name.as_deref().and_then(|name| named(name).ok()).map(|name| field("name", name)));
                edit(format!("Link {}", names(keys)?), fields)
            }
            Self::Unlink { keys } => edit(format!("Unlink {}", names(keys)?), vec![field("unlink", list(keys)?)]),
            Self::Move { keys, group } => {
                let moved = Targets::find(map, keys)?;
                let title = format!("Move {} to {}", moved.names(), name_of(group)?);
                edit(title, vec![field("move", moved.key_or_list()), field("group", group)])
            }
            Self::Form { keys, name } => {
                let name = named(name)?;
                let members = Targets::find(map, keys)?;
                let level = members.level_above(map)?;
                let key = unused_key(context, text, &format!("{name} {level}"));
                let fields = vec![field("form", key), field("name", name), field("members", members.list())];
                edit(format!("Form the {level} of {name}"), fields)
            }
            Self::Dissolve { key, group: None } => {
                edit(format!("Dissolve {}", name_of(key)?), vec![field("dissolve", key)])
            }
            Self::Dissolve { key, group: Some(group) } => {
                let title = format!("Dissolve {} into {}", name_of(key)?, name_of(group)?);
                edit(title, vec![field("dissolve", key), field("group", group)])
            }
            Self::Rename { key, name } => {
                let name = named(name)?;
                edit(format!("Rename {} to {name}", name_of(key)?), vec![field("rename", key), field("name", name)])
            }
            Self::Override { keys, columns } => new_override(&Targets::find(map, keys)?, columns),
        }
    }
}

fn named(name: &str) -> Result<&str, String> {
    Some(name.trim()).filter(|name| !name.is_empty()).ok_or_else(|| "a name cannot be empty".to_owned())
}

/// A key made of a name, which nothing has ever had: an entry with the key of another place would be taken for that.
fn unused_key(context: &Context, text: &str, name: &str) -> String {
    let stem = Some(fold(name)).filter(|key| is_key(key)).unwrap_or_else(|| fold(&format!("place {name}")));
    let entries = document::entries(&document::plain(text));
    let is_taken = |key: &String| {
        (context.was_used)(key)
            || entries.iter().any(|entry| entry.new_key.as_ref() == Some(key))
            || Targets::one(&context.shown.map, key).is_ok()
    };
    let mut key = stem.clone();
    for number in 2.. {
        if !is_taken(&key) {
            break;
        }
        key = format!("{stem}_{number}");
    }
    key
}

fn new_override(targets: &Targets, columns: &BTreeMap<String, serde_json::Value>) -> Result<NewEntry, String> {
    if columns.is_empty() {
        return Err("no column was changed".into());
    }
    let mut fields = match targets.is_one_location() {
        true => vec![field("place", targets.key_or_list())],
        false => vec![field("places", targets.list())],
    };
    for (column, value) in columns {
        if NOT_COLUMNS.contains(&column.as_str()) {
            return Err(format!("`{column}` cannot name a column, since it says what an override is for"));
        }
        if !is_key(column) {
            return Err(format!("`{column}` cannot name a column; use lower-case letters, digits and _"));
        }
        fields.push(field(column, to_toml(value).ok_or_else(|| format!("`{column}` cannot be {value}"))?));
    }
    let names: Vec<_> = columns.keys().map(String::as_str).collect();
    let title = format!("Set the {} of {}", names.join(", "), targets.names());
    Ok(NewEntry { list: List::Overrides, title, fields })
}
