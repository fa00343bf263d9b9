//! The tables, a column at a time, which is small to send and quick to parse. `viewer/data/atlas.js` reads them.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::{Extent, Grid, extents};
use marchland_package::{Cell, Edge, EdgeKind, GridInfo, Group, Kind, Location, Map, Method, Package};
use serde::Serialize;

use super::Scene;
use super::changes::Change;
use super::colours::Colours;
use super::columns::{self, extra_cell, extra_names};
use super::relief::HEIGHTS;
use super::rivers::RIVERS;
use super::tiles;

/// What is small enough to be sent whole with each patch.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct About<'a> {
    name: &'a str,
    method: Method,
    year: i32,
    grid: &'a GridInfo,
    levels: &'a [String],
    tile_side: u32,
    sizes: Vec<[u32; 2]>,
    digests: BTreeMap<&'static str, Option<&'a String>>,
    colours: &'a Colours,
}

impl<'a> About<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let manifest = &scene.package.map.manifest;
        Self {
            name: &manifest.name,
            method: manifest.method,
            year: manifest.year,
            grid: &manifest.grid,
            levels: &manifest.levels,
            tile_side: tiles::SIDE,
            sizes: scene.ids.sizes(),
            colours: scene.colours(),
            digests: [("relief", manifest.files.get(HEIGHTS)), ("rivers", manifest.files.get(RIVERS))].into(),
        }
    }
}

/// What the page needs before it can draw: the grid, the records and the groups.
#[derive(Serialize)]
pub(super) struct Atlas<'a> {
    #[serde(flatten)]
    about: About<'a>,
    changes: Option<&'a [Change]>,
    groups: Vec<GroupRow<'a>>,
    columns: BTreeMap<&'static str, Column<'a>>,
    extra: BTreeMap<&'a str, Column<'a>>,
    shapes: BTreeMap<&'static str, Vec<Cell<'static>>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Column<'a> {
    Plain(Vec<Cell<'a>>),
    /// Few distinct words, and each row's place among them.
    Coded {
        words: Vec<&'a str>,
        codes: Vec<usize>,
    },
}

impl<'a> Atlas<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let Package { map, grid, .. } = &*scene.package;
        let mut columns = BTreeMap::new();
        for column in columns::fixed() {
            let cells = map.locations.iter().map(|location| columns::cell(column, location));
            let sent = if columns::is_coded(column) {
                coded(&cells.map(Cell::text).collect::<Vec<_>>())
            } else {
                Column::Plain(cells.collect())
            };
            columns.insert(column.name, sent);
        }
        let mut extra = BTreeMap::new();
        for name in extra_names(&map.locations) {
            let texts: Vec<&str> = map.locations.iter().map(|location| extra_cell(location, name)).collect();
            extra.insert(name, coded(&texts));
        }
        let extents = extents(scene.ids.finest(), map.locations.len() + 1, grid);
        let mut shapes: BTreeMap<_, Vec<_>> = SHAPE_COLUMNS.into_iter().map(|name| (name, Vec::new())).collect();
        for (location, extent) in map.locations.iter().zip(&extents[1..]) {
            for (name, cell) in SHAPE_COLUMNS.into_iter().zip(shape_cells(location, extent, grid)) {
                shapes.entry(name).or_default().push(cell);
            }
        }
        let groups = map.groups.iter().map(GroupRow::of).collect();
        Self { about: About::of(scene), changes: scene.changes.as_deref(), groups, columns, extra, shapes }
    }
}

fn coded<'a>(texts: &[&'a str]) -> Column<'a> {
    let words: BTreeSet<&str> = texts.iter().copied().chain([""]).collect();
    let words: Vec<&str> = words.into_iter().collect();
    let codes = texts.iter().map(|text| words.partition_point(|word| word < text)).collect();
    Column::Coded { words, codes }
}

pub(super) const SHAPE_COLUMNS: [&str; 5] = ["x", "y", "middleX", "middleY", "pixels"];

/// Where a location is in the image, in the order of [`SHAPE_COLUMNS`].
pub(super) fn shape_cells(location: &Location, extent: &Extent, grid: &Grid) -> [Cell<'static>; 5] {
    let [x, y] = grid.to_image(location.point()).map(|axis| Cell::Decimal((axis * 10.0).round() / 10.0));
    let [middle_x, middle_y] = extent.middle.map(|axis| Cell::Whole(axis.into()));
    [x, y, middle_x, middle_y, Cell::Whole(extent.pixels as i64)]
}

/// A group's level, key, name, kind and parent.
#[derive(Serialize)]
pub(super) struct GroupRow<'a>(&'a str, &'a str, &'a str, Kind, &'a str);

impl<'a> GroupRow<'a> {
    pub fn of(group: &'a Group) -> Self {
        Self(&group.level, &group.key, &group.name, group.kind, &group.parent)
    }
}

/// The edges, as `viewer/data/links.js` reads them.
#[derive(Serialize)]
pub(super) struct Links<'a> {
    a: Vec<u32>,
    b: Vec<u32>,
    km: Vec<f64>,
    details: Vec<Option<Detail<'a>>>,
}

impl<'a> Links<'a> {
    pub fn of(map: &'a Map) -> Self {
        let edges = whole_edges(map);
        Self {
            a: edges.iter().map(|edge| edge.a).collect(),
            b: edges.iter().map(|edge| edge.b).collect(),
            km: edges.iter().map(|edge| edge.distance_km).collect(),
            details: edges.into_iter().map(Detail::of).collect(),
        }
    }
}

/// An edge to nowhere is a fault to be listed, not a reason to show nothing.
pub(super) fn whole_edges(map: &Map) -> Vec<&Edge> {
    map.edges.iter().filter(|edge| map.location(edge.a).and(map.location(edge.b)).is_some()).collect()
}

#[derive(PartialEq, Serialize)]
pub(super) struct Detail<'a> {
    kind: EdgeKind,
    name: &'a str,
    river: Option<u8>,
    waterway: &'a str,
}

impl<'a> Detail<'a> {
    /// Most edges are plain borders, which have none.
    pub fn of(Edge { kind, name, river, waterway, .. }: &'a Edge) -> Option<Self> {
        let is_plain = *kind == EdgeKind::Border && river.is_none() && waterway.is_empty();
        (!is_plain).then_some(Self { kind: *kind, name, river: *river, waterway })
    }
}
