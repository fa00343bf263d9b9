//! A map small enough to check by eye.

use std::collections::BTreeMap;

use marchland_geo::{Grid, Projection, Runs, contacts};
use marchland_map::{Board, Class, Edge, EdgeKind, FORMAT, GridInfo, Group, Kind, Location, Manifest, Map, Method};

/// A letter is a location, and a degree square. The seas W and E meet only through the canal at c.
const PICTURE: [&str; 4] = [
    "WWabdEEi", //
    "WWambEEE", //
    "WWcccEEE", //
    "WWfLgEE.", //
];
/// In id order.
const KEYS: [&str; 11] =
    ["aldby", "brae", "crail", "dunn", "fell", "garth", "inch", "mount", "West_sea", "East_sea", "Loch"];

pub fn grid() -> Grid {
    Grid::covering(Projection::Equirectangular, [0.0, 0.0, 8.0, 4.0], [8, 4])
}

fn id_of(letter: char) -> u32 {
    KEYS.iter().position(|key| key.starts_with(letter)).map_or(0, |index| index as u32 + 1)
}

pub fn ids() -> Runs<u32> {
    Runs::from_rows(8, PICTURE.iter().map(|row| row.chars().map(id_of).collect()).collect())
}

fn location(id: u32, key: &str) -> Location {
    let (y, xs, _) = ids().iter().find(|run| run.2 == id).unwrap();
    let kind = match key {
        "West_sea" | "East_sea" => Kind::Sea,
        "Loch" => Kind::Lake,
        _ => Kind::Land,
    };
    let parent = match key {
        _ if kind != Kind::Land => "waters",
        "aldby" | "brae" | "dunn" | "inch" => "north",
        _ => "south",
    };
    Location {
        id,
        key: key.to_lowercase(),
        serial: 500 - 7 * id,
        name: key[..1].to_uppercase() + &key[1..].replace('_', " "),
        kind,
        class: (kind == Kind::Land).then_some(if key == "mount" { Class::Impassable } else { Class::Settled }),
        lon: f64::from(xs.start) + 0.5,
        lat: 3.5 - f64::from(y),
        area_km2: 12_345.678,
        parent: parent.into(),
        ..Location::default()
    }
}

pub fn map() -> Map {
    let mut locations: Vec<_> = (1..).zip(KEYS).map(|(id, key)| location(id, key)).collect();
    locations[0] = Location {
        name: "Áldby 港".into(),
        terrain: "hills".into(),
        vegetation: "woods".into(),
        climate: "oceanic".into(),
        elevation_m: Some(-3),
        coastal: Some(true),
        population: Some(9_000_000_000),
        population_estimated: Some(true),
        value: Some(1.25),
        country: "ISL".into(),
        owner: "The Isles".into(),
        extra: BTreeMap::from([("resource".into(), "fish".into()), ("forts".into(), "2".into())]),
        ..locations[0].clone()
    };
    locations[1].extra.insert("resource".into(), "wool".into());

    let edge = |a: u32, b: u32, kind| Edge { a, b, kind, distance_km: 100.0, ..Edge::default() };
    let touching = contacts(&ids(), &grid()).into_iter().filter(|contact| contact.a != 0);
    let mut edges: Vec<_> = touching
        .map(|contact| Edge { length_km: Some(111.2), ..edge(contact.a, contact.b, EdgeKind::Border) })
        .collect();
    for edge in edges.iter_mut().filter(|edge| [('a', 'b'), ('c', 'f')].contains(&letters(edge))) {
        (edge.river, edge.waterway) = (Some(3), "Tay".into());
    }
    edges.push(Edge { via: Some(id_of('E')), name: "Sound".into(), ..edge(id_of('d'), id_of('i'), EdgeKind::Strait) });
    edges.push(Edge { via: Some(id_of('L')), ..edge(id_of('c'), id_of('g'), EdgeKind::Strait) });
    edges.push(Edge { via: Some(id_of('c')), name: "Cut".into(), ..edge(id_of('W'), id_of('E'), EdgeKind::Canal) });
    edges.sort_by_key(|edge| (edge.a, edge.b, edge.kind));

    let group = |level: &str, key: &str, kind, parent: &str| Group {
        level: level.into(),
        key: key.into(),
        name: key.to_uppercase(),
        kind,
        parent: parent.into(),
    };
    let groups = vec![
        group("province", "south", Kind::Land, "isles"),
        group("province", "waters", Kind::Sea, "ocean"),
        group("province", "north", Kind::Land, "isles"),
        group("area", "ocean", Kind::Sea, ""),
        group("area", "isles", Kind::Land, ""),
    ];
    Map { manifest: manifest(), locations, edges, groups }
}

fn letters(edge: &Edge) -> (char, char) {
    [edge.a, edge.b].map(|id| char::from(KEYS[id as usize - 1].as_bytes()[0])).into()
}

pub fn manifest() -> Manifest {
    Manifest {
        format: FORMAT,
        name: "isles".into(),
        method: Method::Painted,
        year: -44,
        grid: GridInfo::of(&grid()),
        levels: vec!["province".into(), "area".into()],
        columns: Default::default(),
        files: BTreeMap::new(),
    }
}

pub fn board_of(map: &Map) -> Board {
    Board::from_bytes(map.to_tables_bin().unwrap()).unwrap()
}

pub fn board() -> Board {
    board_of(&map())
}
