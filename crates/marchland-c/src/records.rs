//! A board's rows as C's structs. `runtimes/csharp` and `runtimes/typescript` read the fields in this order.

use std::ffi::c_char;

use marchland_map::{EdgeRef, FactionRef, GroupRef, LocationRef};

use crate::board::{Board, step_count};

/// In place of an index or a choice that does not apply.
pub const NONE: u32 = u32::MAX;

#[repr(C)]
pub struct Text {
    bytes: *const c_char,
    length: usize,
}

impl Text {
    pub fn of<'a>(text: impl Into<Option<&'a str>>) -> Self {
        match text.into() {
            // Rust's empty string may point anywhere, and C's must be readable.
            None | Some("") => Self { bytes: c"".as_ptr(), length: 0 },
            Some(text) => Self { bytes: text.as_ptr().cast(), length: text.len() },
        }
    }
}

#[repr(C)]
#[derive(Default)]
pub struct Point {
    lon: f64,
    lat: f64,
    x: u32,
    y: u32,
}

impl Point {
    fn new([lon, lat]: [f64; 2], [x, y]: [u32; 2]) -> Self {
        Self { lon, lat, x, y }
    }
}

#[repr(C)]
pub struct Info {
    name: Text,
    method: u32,
    year: i32,
    width: u32,
    height: u32,
    wraps: bool,
    proj: Text,
    west: f64,
    south: f64,
    east: f64,
    north: f64,
    km_per_pixel: f64,
    location_count: u32,
    edge_count: u32,
    step_count: u32,
    group_count: u32,
    faction_count: u32,
    level_count: u32,
    location_column_count: u32,
    faction_column_count: u32,
}

impl From<&Board> for Info {
    fn from(Board { map, grid }: &Board) -> Self {
        let [west, south, east, north] = grid.bounds;
        Self {
            name: Text::of(map.name()),
            method: map.method() as u32,
            year: map.year(),
            width: grid.width,
            height: grid.height,
            wraps: grid.wrap_x,
            proj: Text::of(grid.proj.as_deref()),
            west,
            south,
            east,
            north,
            km_per_pixel: grid.km_per_pixel.unwrap_or(f64::NAN),
            location_count: map.locations().len() as u32,
            edge_count: map.edges().len() as u32,
            step_count: step_count(map) as u32,
            group_count: map.groups().len() as u32,
            faction_count: map.factions().len() as u32,
            level_count: map.levels().len() as u32,
            location_column_count: map.extra_columns().len() as u32,
            faction_column_count: map.faction_columns().len() as u32,
        }
    }
}

#[repr(C)]
pub struct Location {
    id: u32,
    serial: u32,
    key: Text,
    name: Text,
    kind: u32,
    land_class: u32,
    is_passable: bool,
    is_outside: bool,
    is_coastal: bool,
    is_population_estimated: bool,
    point: Point,
    area_km2: f64,
    terrain: Text,
    vegetation: Text,
    climate: Text,
    elevation_m: f64,
    population: i64,
    town_population: i64,
    value: f64,
    country: Text,
    owner: Text,
    faction: u32,
    parent: u32,
    has_port: bool,
    port_water: u32,
    port: Point,
}

impl From<LocationRef<'_>> for Location {
    fn from(location: LocationRef) -> Self {
        let people = |count: Option<u64>| count.map_or(-1, |count| count as i64);
        let port = location.port();
        Self {
            id: location.id(),
            serial: location.serial(),
            key: Text::of(location.key()),
            name: Text::of(location.name()),
            kind: location.kind() as u32,
            land_class: location.class().map_or(NONE, |class| class as u32),
            is_passable: location.is_passable(),
            is_outside: location.is_outside(),
            is_coastal: location.is_coastal(),
            is_population_estimated: location.is_population_estimated(),
            point: Point::new(location.point(), location.pixel()),
            area_km2: location.area_km2(),
            terrain: Text::of(location.terrain()),
            vegetation: Text::of(location.vegetation()),
            climate: Text::of(location.climate()),
            elevation_m: location.elevation_m().map_or(f64::NAN, f64::from),
            population: people(location.population()),
            town_population: people(location.town_population()),
            value: location.value().unwrap_or(f64::NAN),
            country: Text::of(location.country()),
            owner: Text::of(location.owner()),
            faction: faction_index(location.faction()),
            parent: group_index(location.parent()),
            has_port: port.is_some(),
            port_water: id_of(port.and_then(|port| port.water())),
            port: port.map(|port| Point::new(port.point(), port.pixel())).unwrap_or_default(),
        }
    }
}

#[repr(C)]
pub struct Edge {
    a: u32,
    b: u32,
    kind: u32,
    via: u32,
    length_km: f64,
    distance_km: f64,
    distance_m: u32,
    river: u32,
    road: u32,
    is_closed: bool,
    name: Text,
    waterway: Text,
    has_shores: bool,
    shore_a: Point,
    shore_b: Point,
}

impl From<EdgeRef<'_>> for Edge {
    fn from(edge: EdgeRef) -> Self {
        let [a, b] = edge.ends().map(LocationRef::id);
        let shores = edge.shores().map(|shores| shores.map(|shore| Point::new(shore.point(), shore.pixel())));
        let has_shores = shores.is_some();
        let [shore_a, shore_b] = shores.unwrap_or_default();
        Self {
            a,
            b,
            kind: edge.kind() as u32,
            via: id_of(edge.via()),
            length_km: edge.length_km().unwrap_or(f64::NAN),
            distance_km: edge.distance_km(),
            distance_m: edge.distance_m(),
            river: edge.river().map_or(0, u32::from),
            road: edge.road().map_or(0, u32::from),
            is_closed: edge.is_closed(),
            name: Text::of(edge.name()),
            waterway: Text::of(edge.waterway()),
            has_shores,
            shore_a,
            shore_b,
        }
    }
}

#[repr(C)]
pub struct Step {
    edge: u32,
    from: u32,
    to: u32,
    distance_m: u32,
    shore: u32,
    is_by_land: bool,
    is_by_sea: bool,
    is_by_canal: bool,
    waterway: Text,
}

impl From<marchland_map::Step<'_>> for Step {
    fn from(step: marchland_map::Step) -> Self {
        let is_by_sea = step.is_by_sea(|_| false);
        Self {
            edge: step.edge().index() as u32,
            from: step.from().id(),
            to: step.to().id(),
            distance_m: step.edge().distance_m(),
            shore: id_of(step.shore()),
            is_by_land: step.is_by_land(),
            is_by_sea,
            is_by_canal: !is_by_sea && step.is_by_sea(|_| true),
            waterway: Text::of(step.waterway()),
        }
    }
}

#[repr(C)]
pub struct Group {
    level: Text,
    key: Text,
    name: Text,
    kind: u32,
    parent: u32,
}

impl From<GroupRef<'_>> for Group {
    fn from(group: GroupRef) -> Self {
        Self {
            level: Text::of(group.level()),
            key: Text::of(group.key()),
            name: Text::of(group.name()),
            kind: group.kind() as u32,
            parent: group_index(group.parent()),
        }
    }
}

#[repr(C)]
pub struct Faction {
    key: Text,
    name: Text,
    short_name: Text,
    colour: u32,
    capital: u32,
}

impl From<FactionRef<'_>> for Faction {
    fn from(faction: FactionRef) -> Self {
        let [red, green, blue] = faction.colour();
        Self {
            key: Text::of(faction.key()),
            name: Text::of(faction.name()),
            short_name: Text::of(faction.short_name()),
            colour: u32::from_be_bytes([0, red, green, blue]),
            capital: faction.capital().id(),
        }
    }
}

pub fn id_of(location: Option<LocationRef>) -> u32 {
    location.map_or(0, LocationRef::id)
}

pub fn group_index(group: Option<GroupRef>) -> u32 {
    group.map_or(NONE, |group| group.index() as u32)
}

pub fn faction_index(faction: Option<FactionRef>) -> u32 {
    faction.map_or(NONE, |faction| faction.index() as u32)
}
