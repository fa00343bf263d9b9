//! From what was done on the map to an entry of the recipe.
//!
//! The page speaks of ids and positions in the image that it shows. An entry speaks of longitudes and latitudes, which
//! still mean the same place after another seed, grid or edit has changed the keys.

use std::collections::BTreeMap;

use marchland_geo::Point;
use marchland_package::{Class, EdgeKind, Location, Package, fold, is_key};
use serde::Deserialize;
use toml_edit::{Array, Value};

use super::document::{List, NewEntry};
use super::settings::to_toml;

const POINTS_PER_LINE: usize = 5;

/// A position in the image.
type Position = [f64; 2];

#[derive(Debug, Deserialize)]
#[serde(tag = "tool", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Edit {
    Place { name: String, at: Position },
    Join { ids: Vec<u32> },
    Split { id: u32 },
    Give { id: u32, shape: Shape },
    Paint { class: Class, shape: Shape },
    Make { ground: Element, shape: Shape },
    Link { ids: [u32; 2], kind: Option<EdgeKind>, name: Option<String> },
    Unlink { ids: [u32; 2] },
    Move { id: u32, group: String },
    Rename { id: u32, name: String },
    Override { id: u32, columns: BTreeMap<String, serde_json::Value> },
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Element {
    Land,
    Water,
}

/// The stroke of a brush with a radius, or else the corners of a polygon.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shape {
    points: Vec<Position>,
    km: Option<f64>,
}

type Fields = Vec<(String, Value)>;

fn field(key: &str, value: impl Into<Value>) -> (String, Value) {
    (key.to_owned(), value.into())
}

impl Edit {
    pub(super) fn draft(self, shown: &Package) -> Result<NewEntry, String> {
        let find = |id| shown.map.location(id).ok_or_else(|| format!("no location has the id {id}"));
        let several = |key: &str, ids: &[u32]| {
            let locations = ids.iter().map(|&id| find(id)).collect::<Result<Vec<_>, _>>()?;
            if ids.len() < 2 || (1..ids.len()).any(|index| ids[..index].contains(&ids[index])) {
                return Err(format!("it takes two different locations to {key}"));
            }
            let names: Vec<_> = locations.iter().map(|location| location.name.as_str()).collect();
            Ok((names.join(" and "), field(key, locations.into_iter().map(place).collect::<Array>())))
        };
        let edit = |title, fields| Ok(NewEntry { list: List::Edits, title, fields });
        let shaped = |title: String, first, shape: Shape| {
            edit(title + &shape.whereabouts(shown), [vec![first], shape.fields(shown)?].concat())
        };

        match self {
            Self::Place { name, at } => new_place(shown, named(&name)?, at),
            Self::Join { ids } => {
                several("join", &ids).and_then(|(names, ends)| edit(format!("Join {names}"), vec![ends]))
            }
            Self::Split { id } => edit(format!("Split {}", find(id)?.name), vec![field("split", place(find(id)?))]),
            Self::Give { id, shape } => {
                shaped(format!("Give {} ground", find(id)?.name), field("give", place(find(id)?)), shape)
            }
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
            Self::Link { ids, kind, name } => {
                let (names, ends) = several("link", &ids)?;
                let kind = kind.map(|kind| field("kind", kind.as_str()));
                let name = name.as_deref().and_then(|name| named(name).ok()).map(|name| field("name", name));
                edit(format!("Link {names}"), [Some(ends), kind, name].into_iter().flatten().collect())
            }
            Self::Unlink { ids } => {
                several("unlink", &ids).and_then(|(names, ends)| edit(format!("Unlink {names}"), vec![ends]))
            }
            Self::Move { id, group } => {
                let known = shown.map.groups.iter().find(|known| known.key == group);
                let known = known.ok_or_else(|| format!("no group has the key `{group}`"))?;
                let title = format!("Move {} to the {} of {}", find(id)?.name, known.level, known.name);
                edit(title, vec![field("move", place(find(id)?)), field("group", group)])
            }
            Self::Rename { id, name } => {
                let (location, name) = (find(id)?, named(&name)?);
                let title = format!("Rename {} to {name}", location.name);
                edit(title, vec![field("rename", place(location)), field("name", name)])
            }
            Self::Override { id, columns } => new_override(find(id)?, &columns),
        }
    }
}

fn place(location: &Location) -> String {
    format!("{},{}", location.lon, location.lat)
}

fn named(name: &str) -> Result<&str, String> {
    Some(name.trim()).filter(|name| !name.is_empty()).ok_or_else(|| "a name cannot be empty".to_owned())
}

/// The point at a position, with as many decimals as it takes to stay within a tenth of a pixel.
fn point(shown: &Package, position: Position) -> Result<Point, String> {
    let exact = shown.grid.to_point(position);
    if !exact.iter().all(|degrees| degrees.is_finite()) {
        return Err("that point is not on the map".into());
    }
    let [x, y] = shown.grid.to_image(exact);
    let is_near = |point: &Point| {
        let [rounded_x, rounded_y] = shown.grid.to_image(*point);
        (rounded_x - x).abs().max((rounded_y - y).abs()) < 0.1
    };
    let mut roundings =
        [1e2, 1e3, 1e4, 1e5].into_iter().map(|scale| exact.map(|value| (value * scale).round() / scale));
    Ok(roundings.find(is_near).unwrap_or(exact))
}

fn new_place(shown: &Package, name: &str, at: Position) -> Result<NewEntry, String> {
    let [lon, lat] = point(shown, at)?;
    let stem = Some(fold(name)).filter(|key| is_key(key)).unwrap_or_else(|| fold(&format!("place {name}")));
    // An entry with the key of another would replace that one.
    let keys = || shown.map.locations.iter().map(|l| &l.key).chain(shown.map.groups.iter().map(|group| &group.key));
    let mut key = stem.clone();
    for number in 2.. {
        if keys().all(|taken| *taken != key) {
            break;
        }
        key = format!("{stem}_{number}");
    }
    let fields = vec![field("key", key), field("name", name), field("lon", lon), field("lat", lat)];
    Ok(NewEntry { list: List::Places, title: format!("Add {name}"), fields })
}

fn new_override(location: &Location, columns: &BTreeMap<String, serde_json::Value>) -> Result<NewEntry, String> {
    if columns.is_empty() {
        return Err("no column was changed".into());
    }
    let mut fields = vec![field("place", place(location))];
    for (column, value) in columns {
        if !is_key(column) || column == "place" {
            return Err(format!("`{column}` cannot name a column; use lower-case letters, digits and _"));
        }
        fields.push(field(column, to_toml(value).ok_or_else(|| format!("`{column}` cannot be {value}"))?));
    }
    let names: Vec<_> = columns.keys().map(String::as_str).collect();
    Ok(NewEntry { list: List::Overrides, title: format!("Set the {} of {}", names.join(", "), location.name), fields })
}

impl Shape {
    fn fields(&self, shown: &Package) -> Result<Fields, String> {
        let mut points = Array::new();
        for (index, &position) in self.points.iter().enumerate() {
            let starts_line = self.points.len() > POINTS_PER_LINE && index % POINTS_PER_LINE == 0;
            let gap = if starts_line { "\n    " } else { &" "[..index.min(1)] };
            points.push_formatted(Value::from_iter(point(shown, position)?).decorated(gap, ""));
        }
        if points.len() > POINTS_PER_LINE {
            points.set_trailing_comma(true);
            points.set_trailing("\n");
        }
        match self.km {
            Some(km) if km > 0.0 && !points.is_empty() => Ok(vec![field("brush", points), field("km", km)]),
            None if points.len() >= 3 => Ok(vec![field("area", points)]),
            _ => Err("a stroke needs a point and a radius, and an area needs three corners".into()),
        }
    }

    /// Words that say where it is, for a title.
    fn whereabouts(&self, shown: &Package) -> String {
        let nearest = self.points.first().and_then(|&start| {
            let start = shown.grid.to_point(start);
            let km = |location: &Location| shown.grid.distance_km(start, location.point());
            shown.map.locations.iter().min_by(|a, b| km(a).total_cmp(&km(b)))
        });
        nearest.map_or(String::new(), |location| format!(" near {}", location.name))
    }
}
