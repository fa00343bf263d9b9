//! From what was done on the map to an entry of the recipe.
//!
//! The page and the entry both name locations and groups by their keys, which outlast a rebuild.

use std::collections::BTreeMap;

use marchland_package::{Class, EdgeKind, Map, is_key};
use serde::Deserialize;

use super::context::Context;
use super::document::{self, List, NewEntry, field};
use super::faction;
use super::names::{key_from, named};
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
    Close { keys: [String; 2] },
    Move { keys: Vec<String>, group: String },
    Form { keys: Vec<String>, name: String },
    Dissolve { key: String, group: Option<String> },
    Rename { key: String, name: String },
    Override { keys: Vec<String>, columns: BTreeMap<String, serde_json::Value> },
    Grant { keys: Vec<String>, faction: Option<String> },
    Road { keys: Vec<String>, name: Option<String>, size: u8 },
    Port { key: String, is_open: bool },
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Element {
    Land,
    Water,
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
            Self::Close { keys } => {
                edit(format!("Close the border of {}", names(keys)?), vec![field("close", list(keys)?)])
            }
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
            Self::Grant { keys, faction: None } => Ok(faction::grant(&Targets::find(map, keys)?, "", "nobody")),
            Self::Grant { keys, faction: Some(key) } => {
                Ok(faction::grant(&Targets::find(map, keys)?, key, &faction::find(map, key)?.name))
            }
            Self::Road { keys, name, size } => new_road(context, text, keys, name.as_deref(), *size),
            Self::Port { key, is_open } => new_port(map, key, *is_open),
        }
    }
}

/// A key made of a name, which nothing has ever had: an entry with the key of another place would be taken for that.
fn unused_key(context: &Context, text: &str, name: &str) -> String {
    let entries = document::entries(&document::plain(text));
    let is_taken = |key: &str| {
        (context.was_used)(key)
            || entries.iter().any(|entry| entry.new_key.as_deref() == Some(key))
            || Targets::one(&context.shown.map, &key.to_owned()).is_ok()
    };
    key_from(name, "place", is_taken)
}

fn new_road(context: &Context, text: &str, keys: &[String], name: Option<&str>, size: u8) -> Result<NewEntry, String> {
    let [first, .., last] = keys else { return Err("a road goes through two places or more".into()) };
    let map = &context.shown.map;
    let (from, to) = (Targets::one(map, first)?.names(), Targets::one(map, last)?.names());
    let name = name.and_then(|name| named(name).ok());
    let mut fields = vec![field("key", unused_key(context, text, name.unwrap_or(&format!("{from} {to} road"))))];
    fields.extend(name.map(|name| field("name", name)));
    fields.extend([field("through", Targets::find(map, keys)?.list()), field("size", i64::from(size))]);
    Ok(NewEntry { list: List::Roads, title: format!("Lay {} from {from} to {to}", name.unwrap_or("a road")), fields })
}

fn new_port(map: &Map, key: &String, is_open: bool) -> Result<NewEntry, String> {
    let target = Targets::one(map, key)?;
    let name = target.names();
    if is_open && !has_shore(map, key) {
        return Err(format!("{name} is not land on a shore, and can have no port"));
    }
    let title = if is_open { format!("Give {name} a port") } else { format!("Take the port of {name}") };
    Ok(NewEntry { list: List::Overrides, title, fields: vec![target.as_places(), field("port", is_open)] })
}

/// A merged map's sea has no locations, and only `coastal` tells of it.
fn has_shore(map: &Map, key: &str) -> bool {
    let Some(land) = map.locations.iter().find(|location| location.key == key && location.is_land()) else {
        return false;
    };
    let mut neighbours = map.edges.iter().filter_map(|edge| map.location(edge.other(land.id)?));
    land.coastal == Some(true) || neighbours.any(|neighbour| !neighbour.is_land())
}

fn new_override(targets: &Targets, columns: &BTreeMap<String, serde_json::Value>) -> Result<NewEntry, String> {
    if columns.is_empty() {
        return Err("no column was changed".into());
    }
    let mut fields = vec![targets.as_places()];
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
