//! A game's start in `report`, `inspect` and `diff`.

use serde_json::{Value, json};

use crate::desk::{Desk, rectangles};

/// Six square lands in a row, from `a` in the west to `f` in the east.
fn row_of_lands() -> Desk {
    let land = |(west, name): (i32, char)| (json!({ "name": name }), [west, 40, west + 1, 41].map(f64::from));
    let desk = Desk::new();
    desk.write("lands.geojson", rectangles(&(10..).zip('a'..='f').map(land).collect::<Vec<_>>()));
    desk
}

const ROW: &str = r#"format = 1
cut.method = "painted"
grid.width = 384
sources.units = { path = "lands.geojson", licence = "own", fields = { name = "name" } }
"#;

const WEST: &str = r##"
[[factions]]
key = "west"
name = "The West"
colour = "#112233"
capital = "a"
holds = ["b"]
"##;

fn json_of(desk: &Desk, arguments: &[&str]) -> Value {
    serde_json::from_str(&desk.ok(&[arguments, &["--json"]].concat())).unwrap()
}

#[test]
fn a_report_has_each_faction_and_takes_a_closed_border_for_no_way() {
    let desk = row_of_lands();
    desk.build("open", &format!("{ROW}{WEST}"));
    let report = json_of(&desk, &["report", "out/open"]);
    let west = &report["factions"][0];
    assert_eq!(
        [&west["key"], &west["land"]["locations"], &west["room"]["locations"]],
        [&json!("west"), &json!(2), &json!(4)]
    );
    assert_eq!(report["chokepoints"]["links"][0]["cuts_off"], 3);
    assert_eq!(report["dead_ends"].as_array().unwrap().len(), 2);

    desk.build("shut", &format!("{ROW}{WEST}[[edits]]\nclose = [\"c\", \"d\"]\n"));
    let report = json_of(&desk, &["report", "out/shut"]);
    assert_eq!([&report["landmasses"], &report["factions"][0]["room"]["locations"]], [2, 1]);
    let text = desk.ok(&["report", "out/shut"]);
    assert!(text.contains("6 passable locations in 2 pieces") && text.contains("\n  west  "), "{text}");

    let text = desk.ok(&["inspect", "out/shut", "c"]);
    assert!(text.contains("(d), closed") && !text.contains("(b), closed"), "{text}");
    assert!(desk.ok(&["inspect", "out/shut", "a"]).contains("west, #112233, whose capital is here"));
    assert_eq!(json_of(&desk, &["inspect", "out/shut", "b"])["faction"]["name"], "The West");
    assert!(desk.ok(&["diff", "out/open", "out/shut"]).contains("Borders:\n  1 closed\n    c – d\n"));
}

#[test]
fn the_starts_share_all_the_land() {
    let desk = row_of_lands();
    desk.build("map", &format!("{ROW}starts.players = 2\n"));
    let report = json_of(&desk, &["report", "out/map"]);
    let rooms: Vec<_> = report["starts"].as_array().unwrap().iter().map(|it| &it["room"]["locations"]).collect();
    assert_eq!(rooms, [3, 3]);
    assert!(desk.ok(&["report", "out/map"]).contains("the most room is 1.00 times the least"));
}

#[test]
fn a_report_of_an_old_package_has_the_gates_of_any_level_and_says_how_to_get_all_rows() {
    let desk = Desk::new();
    desk.copy("tests/releases/1", "old");
    for method in ["grow", "merge", "painted"] {
        let report = json_of(&desk, &["report", &format!("old/{method}/package")]);
        assert!(report["land"]["locations"].as_u64() > Some(0), "{method}");
    }
    let by_province = ["report", "old/grow/package", "--level", "province"];
    let report = json_of(&desk, &by_province);
    let provinces = report["continents"].as_array().unwrap();
    assert!(provinces.iter().any(|province| province["gates"][0]["to"][0].is_string()));

    let whole = desk.ok(&[&by_province[..], &["--all"]].concat());
    assert!(provinces.iter().all(|it| whole.contains(it["key"].as_str().unwrap())) && !whole.contains(" more"));
    assert!(desk.refused(&["report", "old/grow/package", "--level", "shire"]).contains("this map has province"));
}

#[test]
fn diff_tells_of_factions_and_of_land_that_changed_hands() {
    let desk = row_of_lands();
    desk.build("old", &format!("{ROW}{WEST}[[factions]]\nkey = \"gone\"\ncapital = \"f\"\n"));
    let west = WEST.replace("#112233", "#445566").replace("\"a\"", "\"c\"");
    desk.build("new", &format!("{ROW}{west}[[factions]]\nkey = \"east\"\ncapital = \"f\"\n"));
    let text = desk.ok(&["diff", "out/old", "out/new"]);
    for line in [
        "Factions: 3 locations changed hands",
        "1 added\n    east (1 location)",
        "1 retired\n    gone (1 location)",
        "west: #112233 → #445566",
        "west: a → c",
        "gone → east: f",
        "west → nobody: a",
    ] {
        assert!(text.contains(line), "{line} is not in {text}");
    }
    assert!(!desk.ok(&["diff", "out/new", "out/new"]).contains("Factions"));
}

#[test]
fn roads_and_ports_are_shown_by_inspect_and_only_counted_by_diff() {
    let desk = Desk::new();
    desk.build("bare", &format!("{}network = {{ roads = false, ports = false }}\n", crate::desk::ANATOLIA));
    let map = desk.build("map", crate::desk::ANATOLIA).map;
    let roads = || map.edges.iter().filter(|edge| edge.road.is_some());
    let ports = || map.locations.iter().filter(|location| location.harbour().is_some());

    let text = desk.ok(&["diff", "out/bare", "out/map"]);
    let counts = [
        format!("Links with a road: {} added, 0 removed", roads().count()),
        format!("Ports: {} added, 0 removed", ports().count()),
    ];
    assert_eq!(text.lines().skip(1).collect::<Vec<_>>(), counts);

    let port = ports().next().unwrap();
    let text = desk.ok(&["inspect", "out/map", &port.key]);
    assert!(text.contains(&format!("({})\n", port.port)) && !text.contains("port_lon"), "{text}");
    let town = map.location(roads().next().unwrap().a).unwrap();
    assert!(desk.ok(&["inspect", "out/map", &town.key]).contains("by a road of size"));
}
