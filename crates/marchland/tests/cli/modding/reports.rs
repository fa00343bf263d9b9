//! What `init` and `apply` say of things that they cannot take as they are.

use std::fs;

use super::{JOIN, SPLIT, Workbench, assert_has, isle};
use crate::desk::Desk;

#[test]
fn a_rename_tells_what_it_has_written_and_what_still_has_the_old_name() {
    let bench = Workbench::open(isle::eu4);
    let names = " north_area:0 \"North\"\n north_area_name:0 \"North\"\n north_area_adj:0 \"Northern\"\n";
    for language in ["english", "french"] {
        bench.desk.write(&format!("mod/localisation/a_l_{language}.yml"), format!("l_{language}:\n{names}"));
    }
    let report = bench.apply("[[edits]]\nrename = 'north_area'\nname = 'Łód $'\n");
    assert_eq!(bench.desk.read("mod/localisation/a_l_english.yml").matches("\"Łód\"").count(), 2);
    assert_has(
        &report,
        &["is written as Łód,", "outside Windows-1252", "english.yml:4: this is renamed", "french.yml:2:"],
    );
}

#[test]
fn a_strange_terrain_a_reused_number_and_a_port_or_road_that_is_not_written_are_told_of() {
    let bench = Workbench::open(isle::hoi4);
    let entries = "[[overrides]]\nplace = 'p4'\nport = false\n[[roads]]\nkey = 'way'\nthrough = ['p4', 'p5']\n";
    let report = bench.add(entries).ok(&["apply", "map.toml"]);
    assert_has(
        &report,
        &["the port of province 4 is not written", "the road from province 4 to", "No file of mod changes"],
    );
    bench.desk.write("map.toml", &bench.recipe);
    let report = bench.apply(&format!("{SPLIT}{JOIN}[[overrides]]\nplace = 'p5'\nterrain = 'forrest'\n"));
    assert_has(&report, &["changes from forest to forrest", "had the terrain `forrest`", "the new province 4 takes"]);
}

#[test]
fn edits_are_not_applied_to_groups_that_they_were_not_seen_on() {
    let bench = Workbench::open(isle::hoi4);
    bench.swap("history/states/1.txt", "id = 1", "id = 2");
    bench.swap("history/states/2.txt", "id = 2", "id = 1");
    let refusal = bench.add("[[edits]]\nmove = 'p2'\ngroup = 'state_2'\n").refused(&["apply", "map.toml"]);
    assert_has(&refusal, &["has changed since"]);
}

#[test]
fn a_mod_without_a_map_or_without_its_list_of_seas_is_told_so() {
    let desk = Desk::new();
    assert_has(&desk.write("bare/in_game/events/e.txt", "").refused(&["init", "--from", "bare"]), &["no game's map"]);
    isle::vic3(&desk);
    fs::remove_file(desk.path("mod/map_data/default.map")).unwrap();
    assert_has(&desk.run(&["init", "--from", "mod"]).stderr, &["default.map: it is missing, so all is taken for land"]);
}

#[test]
fn rows_that_cannot_be_read_are_warned_of() {
    let bench = Workbench::open(isle::hoi4);
    bench.swap("map/definition.csv", "3;land", "3;lund");
    bench.swap("map/adjacencies.csv", "\n2;4", "\nn/a;4");
    let warnings = bench.desk.run(&["build", "map.toml"]).stderr;
    assert_has(&warnings, &["definition.csv:4: `lund` is not", "adjacencies.csv:2: this does not start"]);
}

#[test]
fn a_list_that_the_mod_leaves_to_the_base_game_is_told_of() {
    let report = Workbench::open(isle::eu4).apply(SPLIT);
    assert!(report.contains("map/climate.txt: the mod has none") && !report.contains("map/area.txt: "), "{report}");
}
