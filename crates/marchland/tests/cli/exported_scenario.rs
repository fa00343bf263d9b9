//! Factions, roads, ports and closed borders in the exported shapes.

use marchland_package::Package;
use serde_json::{Value, json};

use crate::desk::{ANATOLIA, Desk, FRANCE};

const KARAMANIDS: &str = r##"
[[factions]]
key = "karamanids"
name = "<Karamanids>"
colour = "#3a7ca5"
capital = "33.22,37.18"
reach_km = 150
gold = 12
"##;

/// A world whose seam is the date line, with a road across it in Chukotka.
const CHUKOTKA: &str = r#"format = 1
extends = "world"
grid = { bounds = [-180, 60, 180, 72], width = 2048 }
cut = { land = 200, water = 30 }
roads = [{ key = "winter_road", through = ["172,67", "-176,66.5"] }]
"#;

fn exported(desk: &Desk, target: &str, file: &str) -> String {
    desk.ok(&["export", "out/map", "--to", target, "--out", "shapes"]);
    desk.read(&format!("shapes/{file}"))
}

fn json_of(desk: &Desk, target: &str, file: &str) -> Value {
    serde_json::from_str(&exported(desk, target, file)).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The members of one of the SVG's innermost groups.
fn members<'a>(svg: &'a str, class: &str) -> Vec<&'a str> {
    let lines = svg.lines().skip_while(|line| !line.starts_with(&format!("<g class=\"{class}\""))).skip(1);
    lines.take_while(|&line| line != "</g>").collect()
}

fn karaman(desk: &Desk) -> Package {
    let map = desk.build("map", ANATOLIA).map;
    let is_inland = |id: u32| map.location(id).is_some_and(|it| it.is_passable() && it.coastal == Some(false));
    let edge = map.edges.iter().find(|edge| is_inland(edge.a) && is_inland(edge.b)).unwrap();
    let ends = [edge.a, edge.b].map(|id| &map.location(id).unwrap().key);
    desk.build("map", &format!("{ANATOLIA}{KARAMANIDS}[[edits]]\nclose = {ends:?}\n"))
}

#[test]
fn world_json_has_the_start_of_the_game_in_the_space_of_its_paths() {
    let desk = Desk::new();
    let package = karaman(&desk);
    let (map, world) = (&package.map, json_of(&desk, "json", "world.json"));
    let ids = package.ids().unwrap();
    let id_at = |x: &Value, y: &Value| ids.get([x, y].map(|axis| axis.as_u64().unwrap() as u32 / 2));

    let faction = list(&world["factions"]).iter().find(|faction| faction["key"] == "karamanids").unwrap();
    assert_eq!([&faction["colour"], &faction["gold"]], [&json!("#3a7ca5"), &json!(12)]);
    assert_eq!(world["levels"], json!(map.manifest.levels));

    let ports: Vec<_> = list(&world["locations"]).iter().filter(|it| it["port"].is_string()).collect();
    assert!(!ports.is_empty() && ports.iter().all(|port| port["id"] == id_at(&port["port_x"], &port["port_y"])));
    let straits: Vec<_> = list(&world["links"]).iter().filter(|link| link["kind"] == "strait").collect();
    assert!(!straits.is_empty() && straits.iter().all(|it| it["b"] == id_at(&it["shores"][1][0], &it["shores"][1][1])));
    assert_eq!(list(&world["links"]).iter().filter(|link| link["closed"] == true).count(), 1);

    let paved: Vec<_> = list(&world["links"]).iter().filter(|link| link["road"].is_number()).collect();
    assert!(!paved.is_empty() && paved.len() == list(&world["roads"]).len());
    for (link, road) in paved.iter().zip(list(&world["roads"])) {
        assert_eq!([&link["a"], &link["b"], &link["road"]], [&road["a"], &road["b"], &road["size"]]);
        let (start, _) = road["path"].as_str().unwrap()[1..].split_once('l').unwrap();
        let town = &world["locations"][road["a"].as_u64().unwrap() as usize - 1];
        let mut offsets = start
            .split(' ')
            .zip(["x", "y"])
            .map(|(at, axis)| at.parse::<i64>().unwrap() - town[axis].as_i64().unwrap());
        assert!(offsets.all(|offset| offset.abs() <= 2), "{road}");
    }
}

#[test]
fn the_svg_has_a_group_for_each_kind_of_mark_and_a_path_only_for_a_location() {
    let desk = Desk::new();
    let map = karaman(&desk).map;
    let svg = exported(&desk, "svg", "map.svg");
    assert_eq!(svg.matches("<path").count(), map.locations.len());
    let held = map.locations.iter().filter(|it| it.faction == "karamanids" && it.is_passable());
    assert_eq!(svg.matches(r##"fill="#3a7ca5" data-faction="karamanids""##).count(), held.count());

    assert_eq!(members(&svg, "ports").len(), map.locations.iter().filter_map(|it| it.harbour()).count());
    assert_eq!(members(&svg, "capitals").len(), 2 * map.factions.len());
    assert_eq!(members(&svg, "road-1").len(), map.edges.iter().filter(|edge| edge.road == Some(1)).count());
    assert!(["closed", "straits", "frontiers"].iter().all(|class| !members(&svg, class).is_empty()));
    assert!(members(&svg, "faction-names").iter().any(|name| name.contains("&lt;Karamanids&gt;")));
}

#[test]
fn the_svg_outlines_and_names_each_level_and_shows_one_set_of_names() {
    let desk = Desk::new();
    let map = karaman(&desk).map;
    let svg = exported(&desk, "svg", "map.svg");
    let location = map.locations.iter().find(|location| location.faction == "karamanids").unwrap();
    let groups: Vec<&str> = map.groups_of(location).map(|group| &*group.key).collect();
    let tag = svg.lines().find(|line| line.starts_with(&format!("<path id=\"{}\"", location.key))).unwrap();
    assert!(groups.len() > 1 && tag.contains(&format!("data-groups=\"{}\"", groups.join(" "))));

    let [provinces, areas] = ["level-1", "level-2"].map(|class| members(&svg, class));
    assert!(!areas.is_empty() && areas.len() < provinces.len() && areas.iter().all(|line| provinces.contains(line)));
    assert_eq!(members(&svg, "level-1-names").len(), map.groups.iter().filter(|it| it.level == "province").count());
    assert_eq!(members(&svg, "location-names").len(), map.locations.iter().filter(|it| it.is_passable()).count());
    let shown: Vec<_> = svg.lines().filter(|it| it.contains("-names\"") && !it.contains("display=\"none\"")).collect();
    assert!(shown.len() == 1 && shown[0].contains("faction-names"), "{shown:?}");
}

#[test]
fn a_recipe_reads_only_the_locations_from_the_svg() {
    let desk = Desk::new();
    let count = desk.build("map", FRANCE).map.locations.len();
    exported(&desk, "svg", "map.svg");
    desk.ok(&["init", "--from", "shapes/map.svg", "--out", "again.toml"]);
    assert_eq!(
        desk.build("again", &desk.read("again.toml")).map.locations.iter().filter(|it| it.is_land()).count(),
        count
    );
}

#[test]
fn a_road_is_cut_at_the_date_line() {
    let desk = Desk::new();
    let roads = desk.build("map", CHUKOTKA).roads().unwrap();
    let geojson = json_of(&desk, "geojson", "roads.geojson");
    assert_eq!(list(&geojson["features"]).len(), roads.len());
    let lines_of = |road: &Value| serde_json::from_value(road["geometry"]["coordinates"].clone()).unwrap();
    let lines: Vec<Vec<Vec<[f64; 2]>>> = list(&geojson["features"]).iter().map(lines_of).collect();
    let mut steps = lines.iter().flatten().flat_map(|line| line.windows(2));
    assert!(steps.all(|step| (step[0][0] - step[1][0]).abs() < 10.0 && step[0][0].abs() <= 180.0));

    let is_cut = |&index: &usize| lines[index].len() == 2 && roads[index].key == "winter_road";
    let cut = (0..roads.len()).find(is_cut).unwrap();
    let ([lon, lat], enters) = (*lines[cut][0].last().unwrap(), lines[cut][1][0]);
    assert_eq!((lon.abs(), enters), (180.0, [-lon, lat]));

    let topojson = json_of(&desk, "topojson", "roads.topojson");
    let arc = topojson["objects"]["roads"]["geometries"][cut]["arcs"][1][0].as_u64().unwrap() as usize;
    let degrees = |axis: usize| {
        let [scale, translate] = ["scale", "translate"].map(|part| topojson["transform"][part][axis].as_f64().unwrap());
        topojson["arcs"][arc][0][axis].as_f64().unwrap() * scale + translate
    };
    assert!([0, 1].into_iter().all(|axis| (degrees(axis) - enters[axis]).abs() < 1e-6));

    let world = json_of(&desk, "json", "world.json");
    assert_eq!(world["roads"][cut]["path"].as_str().unwrap().matches('M').count(), 2);
}

#[test]
fn an_old_package_has_no_roads_and_leaves_no_file_of_them() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    assert!(desk.ok(&["export", "out/map", "--to", "geojson", "--out", "shapes"]).contains("roads.geojson"));
    desk.copy("tests/releases/1/grow/package", "old");
    for target in ["geojson", "svg", "json"] {
        desk.ok(&["export", "old", "--to", target, "--out", "shapes"]);
    }
    assert!(!desk.path("shapes/roads.geojson").exists() && desk.read("shapes/world.json").contains("\"roads\":[]"));
}

#[test]
fn a_package_whose_ids_are_not_its_rows_is_refused() {
    let desk = Desk::new();
    desk.copy("tests/releases/1/grow/package", "old");
    desk.write("old/locations.csv", desk.read("old/locations.csv").replace("\n5,", "\n95,"));
    for target in ["svg", "json"] {
        let refusal = desk.refused(&["export", "old", "--to", target, "--out", "shapes"]);
        assert!(refusal.contains("is out of order"), "{refusal}");
    }
}
