//! What names a province in less plain ways is rewritten, or else listed.

use super::{JOIN, Workbench, assert_has, isle};

#[test]
fn keys_in_any_case_lists_and_names_within_names_follow_a_number() {
    let bench = Workbench::open(isle::hoi4);
    bench.swap("history/states/2.txt", "provinces", "Provinces");
    bench.swap("localisation/english/isle_l_english.yml", "\"North\"", "\"By $VICTORY_POINTS_5$\"");
    let script =
        "@port = 5\nd = { highlight_provinces = { 4 5 } controls_province = @port\nset_variable = { my_prov = 5 } }";
    bench.desk.write("mod/common/decisions/d.txt", script).ok(&["build", "map.toml"]);
    let report = bench.apply(JOIN);
    assert_has(&bench.text("history/states/2.txt"), &["Provinces = { 4 }"]);
    assert_has(&bench.text("localisation/english/isle_l_english.yml"), &["By $VICTORY_POINTS_4$"]);
    assert_eq!(bench.text("common/decisions/d.txt"), script.replace("{ 4 5 }", "{ 3 4 }"));
    assert_has(&report, &["d.txt:1: if `@port` is Dunmere (5)", "write 4 in its place: my_prov = 5"]);
}

#[test]
fn code_in_windows_and_texts_is_listed_and_the_name_of_a_scope_stays() {
    let bench = Workbench::open(isle::ck3);
    let script = "e = { Province:5 = { save_scope_as = b_corrow } scope:b_corrow = { } max_province_distance = 5 }";
    bench.desk.write("mod/events/raid.txt", script).write("mod/gui/w.gui", "\nw = { on = \"[GetProvince('5')]\" }");
    bench.swap("localization/english/isle_l_english.yml", "\"Isle\"", "\"[GetTitleByKey('b_corrow').GetName]\"");
    let report = bench.apply(JOIN);
    assert_eq!(bench.text("events/raid.txt"), script.replace(":5", ":4"));
    assert_has(&report, &["gui/w.gui:2: if this 5 is", "isle_l_english.yml:4: if this b_corrow is"]);
    assert!(!report.contains("raid.txt:"), "{report}");
}

#[test]
fn a_town_passes_to_the_heir_and_a_market_is_not_doubled() {
    let bench = Workbench::open(isle::eu5);
    let start = "locations = { corrow = { rank = city } }\nmarket_manager = { add_market = corrow add_market = brae }";
    bench.desk.write("mod/main_menu/setup/start/07.txt", start);
    bench.apply(JOIN);
    let merged = "locations = { brae = { rank = city } }\nmarket_manager = { add_market = brae }";
    assert_eq!(bench.text("main_menu/setup/start/07.txt"), merged);
}

#[test]
fn a_new_seat_has_the_old_ones_history_at_every_date_and_what_is_lost_is_listed() {
    let bench = Workbench::open(isle::ck3);
    let later = "castle_holding 900.1.1 = { culture = manx special_building = tower }";
    bench.swap("history/provinces/isle.txt", "castle_holding", later);
    let report = bench.apply("[[edits]]\njoin = ['3', '2']\n[[edits]]\njoin = ['3', '4']\n");
    assert_has(&bench.text("history/provinces/zz_marchland.txt"), &["3 = { culture = norse holding = ", later]);
    assert_has(&report, &["isle.txt:2: the city_holding of Corrow (4) stood here"]);
}

#[test]
fn a_moved_barony_takes_its_comment_and_a_new_county_its_old_holders() {
    let bench = Workbench::open(isle::ck3);
    bench.swap(
        "history/titles/isle.txt",
        "c_north = { 800.1.1 = { holder = 1",
        "c_north = { 800.1.1 = { holder = 7 liege = d_isle",
    );
    bench.desk.write("mod/common/landed_titles/0-names.txt", "d_isle = { c_north = { b_aldby = { } } }");
    let report = bench.apply(
        "[[edits]]\nform = 'west'\nname = 'West'\nmembers = ['b_aldby']\n[[edits]]\nrename = 'b_brae'\nname = 'B'\n",
    );
    assert_has(&bench.text("history/titles/isle.txt"), &["c_west = { 800.1.1 = { holder = 7 liege = d_isle } }"]);
    let titles = bench.text("common/landed_titles/00.txt");
    assert_has(&titles, &["c_north = {\n\t\tb_brae", "b_aldby = { province = 2 } # the seat\n"]);
    assert_has(&report, &["0-names.txt:1: b_aldby is in c_west now"]);
}

#[test]
fn a_new_state_has_its_models_later_owners_and_scopes_of_the_old_are_listed() {
    let bench = Workbench::open(isle::hoi4);
    bench.swap("history/states/2.txt", "owner = QAB", "owner = QAB 1939.1.1 = { owner = QAA }");
    bench.desk.write("mod/events/fort.txt", "e = { 2 = { add_building_construction = { province = 5 } } }");
    let report = bench.apply("[[edits]]\nform = 'east'\nname = 'East'\nmembers = ['p5']\n");
    assert_has(&bench.text("history/states/3-east.txt"), &["1939.1.1 = {\n\t\t\towner = QAA"]);
    assert_has(&report, &["fort.txt:1: this reaches Dunmere (5) through the state 2, but it is in 3 now"]);
}

#[test]
fn a_new_owner_in_a_state_region_gets_people_and_the_scope_of_an_old_one_is_listed() {
    let bench = Workbench::open(isle::vic3);
    bench.swap("common/history/pops/00.txt", "QAB = { }", "QAB = { create_pop = { size = 400 } }");
    bench.desk.write("mod/events/e.txt", "e = { s:STATE_NORTH.region_state:QAA = { } }");
    let report = bench.apply(
        "[[overrides]]\nplace = 'x050505'\nowner = 'QAA'\n[[overrides]]\nplace = 'state_north'\nowner = 'QAB'\n",
    );
    let parts = ["QAB = { create_pop = { size = 300 }", "QAA = { create_pop = { size = 100 }"];
    assert_has(&bench.text("common/history/pops/00.txt"), &parts);
    assert_has(&report, &["e.txt:1: this names the part of STATE_NORTH that QAA had"]);
}

#[test]
fn a_strait_crosses_the_sea_that_both_its_ends_touch() {
    let bench = Workbench::open(isle::hoi4);
    bench.apply("[[edits]]\nlink = ['p2', 'p5']\nkind = 'strait'\n");
    assert_has(&bench.text("map/adjacencies.csv"), &["\n2;5;sea;1;"]);
}

#[test]
fn land_that_wins_a_coast_gets_a_port() {
    let bench = Workbench::open(isle::eu5);
    let number = |x: u32, y: u32| match (x / 16, y / 16) {
        (1..5, 1..3) if (40..56).contains(&x) && (24..40).contains(&y) => 3,
        (1..5, 1) => 2,
        (1..4, 2) => 4,
        (4, 2) => 5,
        _ => 1,
    };
    bench
        .desk
        .draw("mod/in_game/map_data/locations.png", [96, 64], |x, y| [number(x, y); 3])
        .ok(&["build", "map.toml"]);
    bench.apply("[[edits]]\ngive = 'brae'\narea = [[40, 16], [80, 16], [80, 32], [40, 32]]\n");
    assert_eq!(bench.build().map.find("brae").unwrap().port, "grey_sea");
}
