//! Maps of other years, from small invented sources.

use serde_json::json;

use crate::desk::{ANATOLIA, Desk, at, rectangles};

const SOURCES: &str = r#"
year = 1350
atoms.years = [1450]
[sources]
polities = { path = "states.json", licence = "own", skip = { name = "(*" } }
districts = { path = "districts.json", licence = "own" }
cities = { path = "wide.csv", year_columns = ["AD_{}", "BC_{-}"], amend = [{ name = "Astray", lon = 36.0 }] }
more = { role = "cities", path = "long.tsv", licence = "own", scale = 1000, fields = { year = "year", population = "thousands" } }
country_population.fields.population = ""
totals = { role = "country_population", path = "totals.csv", licence = "own", fields = { year = "year" }, aliases = { Kypros = "CYP" } }
"#;

#[test]
fn a_year_has_its_own_states_cities_and_people() {
    let desk = Desk::new();
    let state = |name: &str, [from, to]: [i32; 2], bounds| (json!({ "name": name, "from": from, "to": to }), bounds);
    desk.write(
        "states.json",
        rectangles(&[
            state("Westmark", [1300, 1400], [26.0, 36.0, 32.0, 40.0]),
            state("Eastmark", [1300, 1400], [32.0, 37.2, 36.0, 40.0]),
            state("Empire", [1401, 1500], [26.0, 36.0, 34.0, 40.0]),
            state("(League)", [1300, 1500], [30.0, 38.0, 33.0, 39.0]),
        ]),
    );
    desk.write("districts.json", rectangles(&[state("Phrygia", [1000, 2000], [28.6, 37.4, 31.9, 39.8])]));
    desk.write("wide.csv", "name,lon,lat,BC_100,AD_1300,AD_1400,AD_1900\nIstanbul,28.95,41.02,,40000,90000,\nAstray,-36,39,,,20000,\nNewtown,31,39,,,,50000\n");
    desk.write("long.tsv", "name\tlon\tlat\tyear\tthousands\nKonstantinopel\t28,96\t41,03\t1350\t50\nIconium\t32,5\t37,87\t1300\t30\nIconium\t32,5\t37,87\t1400\t30\n");
    desk.write("totals.csv", "name,year,population\nKypros,1300,100000\nKypros,1400,400000\nTurkey,1350,7000000\n");
    let package = desk.build(
        "map",
        &(ANATOLIA.replace("35, 40", "34, 40")
            + "names.former = [{ key = \"a\", name = \"Istanbul\", was = \"Constantinople\", until = 1453 }]"
            + SOURCES),
    );
    let map = &package.map;

    let owners = |point| {
        (at(&package, point).owner.as_str(), at(&package, point).extra.get("owner_1450").map_or("", String::as_str))
    };
    assert_eq!(
        [[31.0, 38.5], [33.0, 38.5], [35.0, 38.5], [38.5, 39.0]].map(owners),
        [("Westmark", "Empire"), ("Eastmark", "Empire"), ("Eastmark", ""), ("", "")]
    );
    assert!(
        desk.read("out/map/owners-1450.csv").contains("iconium,Empire\n")
            && desk.path("out/map/political.png").exists()
    );
    let ids = package.ids().unwrap();
    let border_column =
        |y: u32| ids.row(y).iter().find(|(_, id)| map.location(*id).unwrap().owner == "Eastmark").unwrap().0.start;
    let rows = [39.5, 37.8].map(|lat| package.grid.pixel_at([32.0, lat]).unwrap()[1]);
    assert!(
        (rows[0]..rows[1]).map(border_column).collect::<std::collections::BTreeSet<_>>().len() > 4,
        "the border is still ruled"
    );

    assert_eq!(at(&package, [28.95, 41.02]).name, "Constantinople");
    assert_eq!(["Astray", "Konstantinopel", "Newtown"].map(|name| map.find(name).is_ok()), [true, false, false]);
    assert!(map.find("Constantinople").unwrap().population >= Some(60_000));
    assert_eq!(
        map.locations
            .iter()
            .filter(|location| location.country == "CYP")
            .filter_map(|location| location.population)
            .sum::<u64>(),
        200_000
    );
    assert!(map.groups.iter().any(|group| group.name.contains("Phrygia")));
}

#[test]
fn a_game_can_anchor_its_own_areas() {
    let anchors = "anchors = [{ key = \"rum\", name = \"Rûm\", level = \"area\", points = [[32.5, 37.9]] },\n\
                   { key = \"pontus\", name = \"Pontus\", level = \"area\", points = [[37, 40.7]] }]";
    let desk = Desk::new();
    let package = desk.build("map", &format!("{ANATOLIA}{anchors}"));
    let area = |point| package.map.groups_of(at(&package, point)).nth(1).unwrap().key.as_str();
    assert_eq!([[30.5, 37.5], [38.5, 40.3]].map(area), ["rum", "pontus"]);
}

#[test]
fn offline_one_message_lists_every_missing_file() {
    let desk = Desk::new();
    let stderr = desk.refused(&["build", "world-1337", "--offline"]);
    assert!(
        ["cliopatria.geojson.zip", "Ecoregions2017.dbf", "buringh:"].iter().all(|file| stderr.contains(file)),
        "{stderr}"
    );
    desk.write("fine.toml", "format = 1\nextends = [\"world-1836\", \"detail\"]");
    assert!(desk.refused(&["sources", "fine.toml"]).contains("accept_licences"));
    let listed = |year: &str| {
        desk.ok(&["sources", "fine.toml", "--set", "accept_licences=['LicenseRef-HydroSHEDS']", "--set", year])
    };
    assert!(listed("year=1836").contains("18.50 GB") && !listed("year=1836").contains("pasture"));
    assert!(!listed("year=1900").contains("KK10") && listed("year=1900").contains("pasture"));
}

#[test]
fn a_bad_row_stops_only_a_table_that_the_user_can_correct() {
    let desk = Desk::new();
    let rows = [
        "name\tlon\tlat\tpopulation",
        "Iconium (see Konya)\t32,5\t37,87\t30000",
        "Ancyra, Galatia\t32854\t39933\t40000",
        "Gangra\t33,62\t40,6\tmany",
        "Nowhere\t32,5\t712345\t50000",
    ];
    let recipe = |keys: &str| format!("{ANATOLIA}sources.cities = {{ path = 'towns.tsv', licence = 'own', {keys} }}");
    desk.write("towns.tsv", rows.join("\n")).write("own.toml", recipe("name_ends_at = ','"));
    assert!(desk.refused(&["build", "own.toml"]).contains("`many`"));

    let keys = "skip_bad_rows = true, name_ends_at = [',', '('], amend = [{ name = 'Ikonion', lon = 32 }]";
    let run = desk.write("map.toml", recipe(keys)).run(&["build", "map.toml"]);
    for warning in ["decimal marks in 1, first Ancyra", "first Nowhere", "column `population`", "names Ikonion"] {
        assert!(run.stderr.contains(warning), "{warning}: {}", run.stderr);
    }
    let package = marchland_package::Package::open(desk.path("out/map")).unwrap();
    assert_eq!([[32.854, 39.933], [32.5, 37.87]].map(|point| at(&package, point).name.as_str()), ["Ancyra", "Iconium"]);
}
