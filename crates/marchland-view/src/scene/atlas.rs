//! The tables, a column at a time, which is small to send and quick to parse. `viewer/data/atlas.js` reads them.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::extents;
use marchland_package::{Edge, EdgeKind, Location, Map, Package};
use serde::Serialize;
use serde_json::{Value, json};

use super::relief::HEIGHTS;
use super::tiles::{self, Pyramid};

/// What the page needs before it can draw: the grid, the records and the groups.
pub(super) fn atlas(package: &Package, ids: &Pyramid) -> Value {
    let Package { map, grid, .. } = package;
    let manifest = &map.manifest;
    let extents = &extents(ids.finest(), map.locations.len() + 1, grid)[1..];
    let points: Vec<[f64; 2]> = map.locations.iter().map(|location| grid.to_image(location.point())).collect();
    let tenths = |value: f64| (value * 10.0).round() / 10.0;
    let digest = |name: &str| manifest.files.get(name);

    let mut atlas = json!({
    "name": manifest.name,
    "method": manifest.method,
    "year": manifest.year,
    "grid": manifest.grid,
    "levels": manifest.levels,
    "tileSide": tiles::SIDE,
    "sizes": ids.sizes(),
    "digests": { "relief": digest(HEIGHTS), "rivers": digest("rivers.json") },
    });
    atlas["groups"] = map.groups.iter().map(|g| json!([g.level, g.key, g.name, g.kind, g.parent])).collect();
    atlas["columns"] = columns(&map.locations);
    atlas["extra"] = extra_columns(&map.locations).into_iter().collect();
    atlas["shapes"] = Value::from_iter([
        ("x", column(&points, |point| tenths(point[0]))),
        ("y", column(&points, |point| tenths(point[1]))),
        ("middleX", column(extents, |extent| extent.middle[0])),
        ("middleY", column(extents, |extent| extent.middle[1])),
        ("pixels", column(extents, |extent| extent.pixels)),
    ]);
    atlas
}

fn column<'a, Row, Cell: Into<Value>>(rows: &'a [Row], cell: impl Fn(&'a Row) -> Cell) -> Value {
    rows.iter().map(cell).collect()
}

/// A column of few distinct words: those words, and each row's place among them.
fn coded<'a>(locations: &'a [Location], word: impl Fn(&'a Location) -> &'a str) -> Value {
    let words: Vec<&str> = locations.iter().map(&word).chain([""]).collect::<BTreeSet<_>>().into_iter().collect();
    let codes = column(locations, |location| words.partition_point(|&other| other < word(location)));
    Value::from_iter([("words", words.into()), ("codes", codes)])
}

fn columns(all: &[Location]) -> Value {
    let flag = |flag: Option<bool>| flag.map(u8::from);
    Value::from_iter([
        ("key", column(all, |l| l.key.as_str())),
        ("serial", column(all, |l| l.serial)),
        ("name", column(all, |l| l.name.as_str())),
        ("kind", coded(all, |l| l.kind.as_str())),
        ("class", coded(all, |l| l.class.map_or("", |class| class.as_str()))),
        ("lon", column(all, |l| l.lon)),
        ("lat", column(all, |l| l.lat)),
        ("area_km2", column(all, |l| l.area_km2)),
        ("terrain", coded(all, |l| &l.terrain)),
        ("vegetation", coded(all, |l| &l.vegetation)),
        ("climate", coded(all, |l| &l.climate)),
        ("elevation_m", column(all, |l| l.elevation_m)),
        ("coastal", column(all, |l| flag(l.coastal))),
        ("population", column(all, |l| l.population)),
        ("population_estimated", column(all, |l| flag(l.population_estimated))),
        ("value", column(all, |l| l.value)),
        ("country", coded(all, |l| &l.country)),
        ("owner", coded(all, |l| &l.owner)),
        ("parent", coded(all, |l| &l.parent)),
    ])
}

fn extra_columns(locations: &[Location]) -> BTreeMap<&str, Value> {
    let names: BTreeSet<&String> = locations.iter().flat_map(|location| location.extra.keys()).collect();
    let cells = |name| coded(locations, |location| location.extra.get(name).map_or("", String::as_str));
    names.into_iter().map(|name| (name.as_str(), cells(name))).collect()
}

/// The edges. Most are plain borders, so only the others have details, by their place in the list.
pub(super) fn links(map: &Map) -> impl Serialize {
    #[derive(Serialize)]
    struct Links<'a> {
        a: Vec<u32>,
        b: Vec<u32>,
        km: Vec<f64>,
        details: BTreeMap<usize, Detail<'a>>,
    }
    #[derive(Serialize)]
    struct Detail<'a> {
        kind: EdgeKind,
        name: &'a str,
        river: Option<u8>,
        waterway: &'a str,
    }
    // An edge to nowhere is a fault to be listed, not a reason to show nothing.
    let is_whole = |edge: &&Edge| map.location(edge.a).and(map.location(edge.b)).is_some();
    let edges: Vec<&Edge> = map.edges.iter().filter(is_whole).collect();
    let details = edges.iter().enumerate().filter_map(|(index, Edge { kind, name, river, waterway, .. })| {
        let is_plain = *kind == EdgeKind::Border && river.is_none() && waterway.is_empty();
        (!is_plain).then_some((index, Detail { kind: *kind, name, river: *river, waterway }))
    });
    Links {
        a: edges.iter().map(|edge| edge.a).collect(),
        b: edges.iter().map(|edge| edge.b).collect(),
        km: edges.iter().map(|edge| edge.distance_km).collect(),
        details: details.collect(),
    }
}
