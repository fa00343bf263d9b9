//! A user's own towns and recipes, as they are really saved.

use serde_json::json;

use crate::desk::{Desk, at, rectangles};

const RECIPE: &str = "format = 1\ncut = { method = \"grow\", land = 12, water = 4 }\n\
                      grid = { bounds = [2, 49, 7, 53], width = 128 }\n\
                      sources.land = { path = \"land.json\", licence = \"own\" }\n\
                      sources.cities = { path = \"towns.csv\", licence = \"own\" }\n";
const HEADER: &str = "name,lon,lat,population\n";
const TOWNS: &str = "Ambry,3.5,50.5,120000\nCorrin,5.5,51.5,80000\n";

fn desk(rows: &str) -> Desk {
    let desk = Desk::new();
    desk.write("land.json", rectangles(&[(json!({}), [3.0, 50.0, 6.0, 52.0])])).write("isle.toml", RECIPE);
    desk.write("towns.csv", format!("{HEADER}{rows}"));
    desk
}

fn warnings(desk: &Desk) -> String {
    let run = desk.run(&["build", "isle.toml"]);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    run.stderr
}

#[test]
fn a_row_of_totals_is_skipped_with_a_warning() {
    let clean = desk(TOWNS);
    assert!(!warnings(&clean).contains("cities"));
    for total in ["Total,9,102,200000", "Yhteensä,9,102,200000", "TOTAL:,4.5,51,200000"] {
        let desk = desk(&format!("{TOWNS}{total}\nSource: a census,,,\n"));
        assert!(warnings(&desk).contains("cities: skipped a row of totals, row 4"), "{total}");
        assert_eq!(desk.read("out/isle/locations.csv"), clean.read("out/isle/locations.csv"), "{total}");
    }
    let message = desk(&format!("{TOWNS}Dray,500000,5700000,900\n")).refused(&["build", "isle.toml"]);
    assert!(message.contains("in row 4, which is not on the globe") && message.contains("in degrees"), "{message}");
}

#[test]
fn towns_that_would_be_on_the_map_if_swapped_are_refused() {
    let message = desk("Ambry,50.5,3.5,120000\nCorrin,51.5,5.5,80000\n").refused(&["build", "isle.toml"]);
    assert!(message.contains("(towns.csv) has 0 of its 2 places on the map, and would have 2 with"), "{message}");
}

#[test]
fn a_table_of_a_wider_world_is_not_taken_for_swapped() {
    let desk = desk(&format!("Ambry,3.5,50.5,120000\nMirror,50.5,3.5,900\n{}", "Far,-70,10,900\n".repeat(30)));
    assert_eq!(at(&desk.build("isle", RECIPE), [3.5, 50.5]).name, "Ambry");
}

#[test]
fn people_with_two_readings_are_refused() {
    let message = desk("Ambry,3.5,50.5,120.000\n").refused(&["build", "isle.toml"]);
    assert!(message.contains("row 2: `120.000` in column `population` could have decimals"), "{message}");
}

#[test]
fn a_source_of_cities_that_gives_none_says_so() {
    assert!(warnings(&desk("")).contains("cities: it has no rows"));
    assert!(warnings(&desk(",3.5,50.5,120000\n")).contains("cities: it has no names"));
    let desk = desk("");
    desk.write("towns.csv", rectangles(&[(json!({ "name": "Ambry" }), [3.0, 50.0, 4.0, 51.0])]));
    assert!(desk.refused(&["build", "isle.toml"]).contains("(towns.csv) has no points"));
}

#[test]
fn two_tables_mean_one_city_if_it_is_near_or_has_the_same_name() {
    let desk = desk(TOWNS);
    desk.write("more.csv", format!("{HEADER}AMBRY,3.9,50.5,150000\nOld Corrin,5.55,51.5,10\nCorrin,3.5,51.8,7000\n"));
    let more = "sources.more = { role = \"cities\", path = \"more.csv\", licence = \"own\" }";
    let package = desk.build("isle", &format!("{RECIPE}{more}"));
    let people: u64 = package.map.locations.iter().filter_map(|location| location.population).sum();
    assert_eq!(people, 150_000 + 80_000 + 7_000);
}

#[test]
fn a_recipe_that_came_through_a_word_processor_gets_a_hint() {
    for (recipe, hint) in [
        ("format =\u{a0}1\n", "no-break or hidden space"),
        ("format = 1\nextends = “world”\n", "not curly ones"),
        ("format = 1\ryear = 1337\r", "line ends"),
        ("```toml\nformat = 1\n```\n", "backticks"),
        ("format = 1\nextends = \"maps\\base\\world.toml\"\n", "forward slashes"),
    ] {
        let message = Desk::new().write("a.toml", recipe).refused(&["build", "a.toml"]);
        assert!(message.contains(hint), "{message}");
    }
}

#[test]
fn a_town_that_is_lost_or_has_no_people_is_named() {
    let desk = Desk::new();
    let build = |table: &str, keys: &str| {
        let source = format!("sources.cities = {{ path = 'towns.csv', licence = 'own', {keys} }}");
        desk.write("towns.csv", table).write("map.toml", format!("{}{source}", crate::desk::ANATOLIA));
        desk.run(&["build", "map.toml"])
    };
    let table = "name,lon,lat,population\n Iconium ,32.5,37.87,n/a\nAncyra,-32.85,39.93,4000\nGangra,33.6,40.6,900\n";
    let stderr = build(table, "skip = { name = ['gangra'] }, keep.size.min = 1").stderr;
    for warning in ["no figure in `population`", "first Ancyra at -32.85", "no `name` is `gangra`", "no column `size`"]
    {
        assert!(stderr.contains(warning), "{warning}: {stderr}");
    }
    assert!(desk.read("out/map/locations.csv").contains(",Iconium,"));
    assert!(build(&table.replace("population", "Pop. 2020"), "").stderr.contains("if `Pop. 2020` has them"));

    let run = build(&table.replace("Ancyra", "\"Ancyra").replace("Gangra", "Gangra\""), "");
    assert!(run.status == Some(1) && run.stderr.contains("runs on over whole rows"), "{}", run.stderr);
}
