//! The start of a game on the Earth: the examples, the classic board, and what becomes of a package's own.

use std::collections::BTreeSet;

use marchland_package::{Edge, Location, Map, Package};

use crate::desk::{ANATOLIA, Desk, FRANCE, at};

fn example(desk: &Desk, name: &str) -> Package {
    desk.copy(&format!("../../examples/{name}"), name);
    let run = desk.run(&["build", &format!("{name}/recipe.toml"), "--out", "map"]);
    assert!(run.status == Some(0) && !run.stderr.contains("warning"), "{}", run.stderr);
    desk.ok(&["check", "map"]);
    Package::open(desk.path("map")).unwrap()
}

fn km_of(map: &Map, road: &str) -> f64 {
    map.edges.iter().filter(|edge| edge.name == road && edge.road == Some(3)).map(|edge| edge.distance_km).sum()
}

/// The locations that have a link to another of their lowest groups.
fn gates(map: &Map) -> usize {
    let crosses = |edge: &&Edge| map.location(edge.a).unwrap().parent != map.location(edge.b).unwrap().parent;
    map.edges.iter().filter(crosses).flat_map(|edge| [edge.a, edge.b]).collect::<BTreeSet<_>>().len()
}

#[test]
fn japan_has_ten_clans_and_nothing_beyond_its_islands() {
    let desk = Desk::new();
    let japan = example(&desk, "japan-1560");
    assert_eq!(japan.map.factions.len(), 10);
    assert_eq!([&at(&japan, [138.19, 36.65]).faction, &at(&japan, [141.15, 39.7]).faction], ["takeda", ""]);
    assert!(at(&japan, [129.2, 35.8]).is_outside());
    assert!((350.0..650.0).contains(&km_of(&japan.map, "Tōkaidō")));
}

#[test]
fn rome_has_its_provinces_its_roads_and_its_quota() {
    let desk = Desk::new();
    let rome = example(&desk, "rome-117");
    let lugdunum = rome.map.find("Lugdunum").unwrap();
    assert_eq!((&*lugdunum.faction, &*rome.map.faction("rome").unwrap().capital), ("rome", "roma"));
    assert_eq!(at(&rome, [31.0, 30.5]).parent, "aegyptus_province");
    assert!((450.0..750.0).contains(&km_of(&rome.map, "Via Appia")));
    assert!((105..=135).contains(&rome.map.locations.iter().filter(|it| it.country == "ITA").count()));
}

#[test]
fn the_classic_board_has_six_continents_and_five_starts() {
    let Package { map, .. } = example(&Desk::new(), "classic-board");
    assert_eq!((map.locations.len(), map.groups.len(), map.factions.len()), (42, 6, 5));
    assert!(gates(&map) <= 21);
    assert_eq!(map.edges.iter().filter(|edge| edge.is_closed()).count(), 1);
    assert_eq!(map.edges.iter().filter(|edge| edge.shores().is_some()).count(), 18);
}

#[test]
fn continents_of_a_size_have_fewer_gates_than_plain_groups() {
    let desk = Desk::new();
    let board = |name: &str, level: &str| {
        let lines = "format = 1\nextends = 'classic-42'\nanchors = []\ngrid.width = 1024\nmerge.cells = 3600";
        desk.build(name, &format!("{lines}\nlevels = [{{ key = 'continent', {level} }}]")).map
    };
    let (sized, plain) = (board("sized", "size = 7"), board("plain", "least = 5, enough = 6, most = 9"));
    assert_eq!(sized.groups.len(), 6);
    let size = |key: &str| sized.locations.iter().filter(|location| location.parent == key).count();
    assert!(sized.groups.iter().all(|group| (4..=10).contains(&size(&group.key))));
    assert!(gates(&sized) <= 21 && gates(&sized) < gates(&plain), "{} and {}", gates(&sized), gates(&plain));
}

#[test]
fn units_dissolve_on_a_column() {
    let desk = Desk::new();
    desk.write("map.toml", format!("{FRANCE}\nsources.units.fields.territory = 'admin'"));
    assert!(desk.run(&["build", "map.toml"]).stderr.contains("regions smaller than a pixel: 2"));
    let Package { map, .. } = Package::open(desk.path("out/map")).unwrap();
    let names: Vec<&str> = map.locations.iter().map(|location| location.name.as_str()).collect();
    assert!(names.contains(&"France") && names.contains(&"Spain"), "{names:?}");
    assert_eq!(names.len(), map.locations.iter().map(|it| &it.country).collect::<BTreeSet<_>>().len());
}

#[test]
fn a_package_hands_on_its_factions_roads_and_ports_through_edits() {
    let desk = Desk::new();
    let stated = "factions = [{ key = 'hatti', capital = 'Ankara', reach_km = 200, king = 'Mursili' }]\n\
                  roads = [{ key = 'royal', name = 'Royal Road', through = ['Izmir', 'Ankara'] }]";
    let old = desk.build("map", &format!("{ANATOLIA}{stated}"));
    desk.ok(&["init", "--from", "out/map", "--out", "kept.toml"]);
    let text = desk.read("kept.toml");
    desk.build("kept", &text);
    assert_eq!(desk.digests("out/kept"), desk.digests("out/map"));

    let new = desk.build("kept", &format!("{text}\n[[edits]]\nsplit = 'Ankara'\n[[edits]]\nsplit = 'Izmir'\n"));
    assert_eq!(new.map.factions, old.map.factions);
    let harbours = |map: &Map| -> BTreeSet<_> {
        map.locations.iter().filter_map(Location::harbour).map(|it| it.map(f64::to_bits)).collect()
    };
    assert_eq!(harbours(&new.map), harbours(&old.map));
    assert!(km_of(&new.map, "Royal Road") >= 0.95 * km_of(&old.map, "Royal Road"));
    assert!(new.roads().unwrap().len() >= old.roads().unwrap().len());

    let moved = "[[roads]]\nkey = 'royal'\nname = 'New Road'\nthrough = ['Izmir', 'Bursa']";
    let moved = desk.build("kept", &format!("{text}\n{moved}")).map;
    assert!(km_of(&moved, "New Road") > 0.0 && moved.edges.iter().all(|edge| edge.name != "Royal Road"));
    let bare = desk.build("kept", &format!("{text}\n[network]\nroads = false\nports = false"));
    assert!(bare.roads().unwrap().is_empty() && harbours(&bare.map).is_empty());
}

#[test]
fn a_faction_takes_a_part_of_the_world_by_its_name() {
    let desk = Desk::new();
    let package = desk.build("map", &format!("{ANATOLIA}factions = [{{ key = \"west\", countries = \"Europe\" }}]"));
    assert_eq!(
        [[23.3, 42.6], [22.4, 39.6], [32.9, 39.9]].map(|point| at(&package, point).faction == "west"),
        [true, true, false]
    );
}
