//! Groups that an edit forms, or leaves empty.

use super::{Workbench, isle};

const JOIN_THE_SOUTH: &str = "[[edits]]\njoin = ['56,24', '24,40', '72,40']\n";

#[test]
fn an_emptied_county_goes_and_what_named_it_names_its_heir() {
    let bench = Workbench::open(isle::ck3);
    let titles = bench.text("common/landed_titles/00.txt").replace("capital = c_north", "capital = c_south");
    bench.desk.write("mod/common/landed_titles/00.txt", titles);
    bench.desk.write("mod/map_data/geographical_regions/00.txt", "isle = { counties = { c_south c_north } }");
    bench.desk.write("mod/events/raid.txt", "\ne.2 = { title:c_south.holder = { } flag = c_south_raid }");
    let report = bench.apply("[[edits]]\ndissolve = 'c_south'\n");
    assert!(
        report.contains("events/raid.txt:2: this named South (c_south), and now names North (c_north)"),
        "{report}"
    );
    assert_eq!(bench.text("events/raid.txt"), "\ne.2 = { title:c_north.holder = { } flag = c_south_raid }");
    assert_eq!(bench.text("map_data/geographical_regions/00.txt"), "isle = { counties = { c_north } }");
    assert!(!(bench.text("common/landed_titles/00.txt") + &bench.text("history/titles/isle.txt")).contains("c_south"));
    assert_eq!(bench.build().map.find("b_dunmere").unwrap().parent, "c_north");
}

#[test]
fn the_last_state_takes_the_number_of_one_that_is_emptied() {
    let bench = Workbench::open(isle::hoi4);
    let event =
        "e = { 2 = { add_manpower = 2 } owns_state = 1 controls_province = 2 random_list = { 2 = { } } target = 2 }";
    bench.desk.write("mod/events/raid.txt", event).write("mod/map/airports.txt", "1={2 }\n2={5 }\n");
    let north =
        bench.text("history/states/1.txt").replace("\thistory", "\tmanpower = 5\n\tresources = { oil = 2 }\n\thistory");
    bench.desk.write("mod/history/states/1.txt", north);
    let report = bench.apply("[[edits]]\nmove = ['p2', 'p3']\ngroup = 'state_2'\n");
    assert_eq!(bench.text("events/raid.txt"), event.replacen("2 =", "1 =", 1));
    assert!(
        report.contains("raid.txt:1: this named North (1)") && report.contains("raid.txt:1: if this 2"),
        "{report}"
    );
    let state = bench.text("history/states/2.txt");
    assert!(["id = 1\n", "manpower = 4005", "oil = 2", "{ 4 5 2 3 }"].iter().all(|it| state.contains(it)), "{state}");
    assert_eq!((&*bench.text("history/states/1.txt"), &*bench.text("map/airports.txt")), ("", "1={5 }\n"));
    assert!(bench.text("map/buildings.txt").lines().all(|row| row.starts_with("1;")));
}

#[test]
fn no_state_is_emptied_if_the_last_may_be_the_base_games() {
    let bench = Workbench::open(isle::hoi4);
    bench.desk.write("mod/history/states/2.txt", bench.text("history/states/2.txt").replace("id = 2", "id = 9"));
    let refusal = bench.add(JOIN_THE_SOUTH).refused(&["apply", "map.toml"]);
    assert!(refusal.contains("the mod lacks some"), "{refusal}");
}

const CITIES: &str = "gfx/map/map_object_data/generated_map_object_locators_city.txt";
const POPS: &str = "common/history/pops/00.txt";

fn peopled_vic3() -> Workbench {
    let bench = Workbench::open(isle::vic3);
    let states = bench.text("map_data/state_regions/00.txt").replace(" city", " arable_land = 40 city");
    let states = states.replace("id = 2", "id = 2 prime_land = { x040404 }")
        + "STATE_SEA = { id = 3000 provinces = { x010101 } }\n";
    let cities = "game_object_locator={ instances={\n{ id=1 position={ 24 0 40 } }\n{ id=2 position={ 24 0 24 } }\n} }";
    bench.desk.write("mod/map_data/state_regions/00.txt", states).write(&format!("mod/{CITIES}"), cities);
    bench.desk.write("mod/common/strategic_regions/00.txt", "isle = { states = { STATE_NORTH STATE_SOUTH } }");
    bench.desk.write(
        &format!("mod/{POPS}"),
        "POPS = { s:STATE_SOUTH = { region_state:QAB = { create_pop = { size = 400 } } } }",
    );
    bench.build();
    bench
}

#[test]
fn a_new_state_region_has_hubs_models_owners_and_its_share_of_land_and_people() {
    let bench = peopled_vic3();
    bench.apply("[[edits]]\nform = 'west'\nname = 'West'\nmembers = ['x040404']\n");
    let states = bench.text("map_data/state_regions/00.txt");
    let new = "arable_land = 10 city = \"x050505\" }\nSTATE_WEST = {\n\tid = 3\n\tprovinces = { \"x040404\" }\n\
        \tprime_land = { x040404 }\n\tcity = \"x040404\"\n\tport = \"x040404\"\n\tarable_land = 30\n\tnaval_exit_id = 3000\n}\n";
    assert!(states.contains(new), "{states}");
    let pops = "size = 100 } } } s:STATE_WEST = { region_state:QAB = { create_pop = { size = 300 } } } }";
    assert!(bench.text(POPS).ends_with(pops), "{}", bench.text(POPS));
    assert!(bench.text(CITIES).contains("id=3") && !bench.text(CITIES).contains("id=2 position={ 24 0 24 }"));
    let map = bench.build().map;
    let city = map.find("x040404").unwrap();
    assert_eq!((&*city.name, &*city.faction), ("West", "qab"));
    assert_eq!(Vec::from_iter(map.groups_of(city).map(|group| &*group.key)), ["state_west", "isle"]);
}

#[test]
fn an_emptied_state_region_leaves_its_land_and_people_to_its_heir() {
    let bench = peopled_vic3();
    bench.apply(JOIN_THE_SOUTH);
    assert!(bench.files().values().all(|file| !String::from_utf8_lossy(file).contains("STATE_SOUTH")));
    assert!(bench.text("map_data/state_regions/00.txt").contains("arable_land = 80"));
    assert!(bench.text(POPS).contains("s:STATE_NORTH = { region_state:QAA = { create_pop = { size = 400 }"));
    assert!(!bench.text(CITIES).contains("id=2"));
}
