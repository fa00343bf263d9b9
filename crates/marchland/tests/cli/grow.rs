//! What a grown map must show.

use std::collections::BTreeSet;

use marchland_package::{Class, EdgeKind, Kind};

use crate::desk::{ANATOLIA, Desk, at};

#[test]
fn anatolia_is_where_the_atlas_has_it() {
    let desk = Desk::new();
    let package = desk.build("map", ANATOLIA);
    let map = &package.map;
    assert!((210..=235).contains(&map.locations.iter().filter(|location| location.is_land()).count()));

    let istanbul = at(&package, [28.92, 41.04]);
    assert_eq!((&*istanbul.key, &*istanbul.country, istanbul.coastal), ("istanbul", "TUR", Some(true)));
    assert_eq!(at(&package, [33.2, 38.2]).terrain, "plateau");
    assert_eq!(at(&package, [32.86, 39.93]).name, "Ankara");
    assert_eq!(at(&package, [30.87, 38.05]).kind, Kind::Lake);
    assert!(at(&package, [34.0, 42.7]).name.contains("Black Sea"));

    let bosphorus = map.edges.iter().find(|edge| edge.name == "Bosphorus").unwrap();
    assert_eq!(
        (bosphorus.kind, bosphorus.other(istanbul.id)),
        (EdgeKind::Strait, Some(map.find("uskudar").unwrap().id))
    );
    assert_eq!(map.location(bosphorus.via.unwrap()).unwrap().kind, Kind::Sea);
    assert!(map.edges.iter().any(|edge| edge.kind == EdgeKind::Strait && edge.name.is_empty()));
    assert!(map.edges.iter().any(|edge| edge.waterway == "Euphrates" && edge.river.is_some()));
    let levels: Vec<_> = map.groups_of(istanbul).map(|group| group.level.as_str()).collect();
    assert_eq!(levels, ["province", "area", "region", "subcontinent"]);
}

#[test]
fn a_country_that_is_all_on_the_map_keeps_its_total_exactly() {
    let desk = Desk::new();
    desk.write("totals.csv", "adm0_a3,population\nCYP,1234567\nTUR,50000000\n");
    let recipe = ANATOLIA.replace("35, 40", "34, 40") + "sources.country_population.path = \"totals.csv\"\n";
    let map = desk.build("map", &recipe).map;
    let of = |country: &'static str| map.locations.iter().filter(move |location| location.country == country);
    assert_eq!(of("CYP").filter_map(|location| location.population).sum::<u64>(), 1_234_567);
    assert!(of("CYP").all(|location| location.population_estimated == Some(false)));
    assert!(of("GRC").all(|location| location.population_estimated == Some(true)));
    assert!(of("GRC").filter_map(|location| location.population).sum::<u64>() > 1_000_000);
}

#[test]
fn a_desert_is_impassable_but_for_its_oases_and_the_ways_between() {
    let desk = Desk::new();
    let recipe = "format = 1\nextends = \"world\"\ngrid = { bounds = [20, 20, 37, 32], width = 640 }\ncut = { land = 200, water = 20 }\n\
                  places = [{ key = \"zerzura\", name = \"Zerzura\", lon = 25.2, lat = 24.5 }]";
    let package = desk.build("map", recipe);
    assert_eq!(at(&package, [32.64, 25.69]).class, Some(Class::Settled));
    assert_eq!(at(&package, [25.52, 29.2]).class, Some(Class::Settled));
    assert_eq!((&*at(&package, [25.2, 24.5]).key, at(&package, [25.2, 24.5]).class), ("zerzura", Some(Class::Settled)));
    let km2 = |class| package.map.locations.iter().filter(|l| l.class == Some(class)).map(|l| l.area_km2).sum::<f64>();
    assert!(km2(Class::Impassable) > km2(Class::Corridor) && km2(Class::Corridor) > 0.0);
    assert!(
        package.map.locations.iter().filter(|l| l.class == Some(Class::Impassable)).all(|l| l.population == Some(0))
    );
    assert!(package.map.edges.iter().any(|edge| edge.kind == EdgeKind::Canal && edge.name == "Suez Canal"));
}

#[test]
fn the_whole_earth_wraps_and_has_the_same_bytes_on_any_thread_count() {
    let desk = Desk::new();
    for threads in ["1", "3"] {
        let run =
            desk.run(&["build", "--set", "grid.width=1024", "--no-cache", "--threads", threads, "--out", threads]);
        assert!(run.stderr.contains("there is room for only"), "{}", run.stderr);
    }
    assert_eq!(desk.digests("1"), desk.digests("3"));
    desk.ok(&["check", "1"]);
    let ids = marchland_package::Package::open(desk.path("1")).unwrap().ids().unwrap();
    assert!((0..512).filter(|&y| ids.get([0, y]) == ids.get([1023, y])).count() > 256);
}

#[test]
fn nothing_on_land_redraws_the_sea() {
    let desk = Desk::new();
    let waters = [ANATOLIA.to_owned(), ANATOLIA.replace("land = 220", "land = 300")].map(|recipe| {
        let package = desk.build("map", &recipe);
        let area = |id| {
            package.map.location(id).filter(|location| !location.is_land()).map(|location| location.area_km2.to_bits())
        };
        package.ids().unwrap().map(area)
    });
    assert!(waters[0] == waters[1]);
}

#[test]
fn units_can_bind_locations_as_countries_do() {
    let desk = Desk::new();
    let square = |name: &str, west: f64, east: f64| {
        format!(
            r#"{{"type":"Feature","properties":{{"name":"{name}","adm0_a3":"AAA","admin":"A"}},"geometry":{{"type":"Polygon","coordinates":[[[{west},30],[{east},30],[{east},50],[{west},50],[{west},30]]]}}}}"#
        )
    };
    desk.write(
        "two.geojson",
        format!(
            r#"{{"type":"FeatureCollection","features":[{},{}]}}"#,
            square("Left", 10.0, 34.0),
            square("Right", 34.0, 50.0)
        ),
    );
    let crossings = |units: bool| {
        let package =
            desk.build("map", &format!("{ANATOLIA}atoms.units = {units}\nsources.units.path = \"two.geojson\"\n"));
        let ids = package.ids().unwrap();
        let sides = |lat: f64| [33.9, 34.1].map(|lon| ids.get(package.grid.pixel_at([lon, lat]).unwrap()));
        (0..40).map(|step| sides(37.0 + 0.1 * f64::from(step))).filter(|[left, right]| left == right).count()
    };
    assert!(crossings(false) > 10);
    assert_eq!(crossings(true), 0);
}

#[test]
fn a_coastline_alone_is_enough() {
    let desk = Desk::new();
    desk.write(
        "isle.json",
        r#"{"type":"Polygon","coordinates":[[[179,40],[-177,40],[-177.5,42],[179.2,42.3],[179,40]]]}"#,
    );
    let map = desk.build("map", "format = 1\ncut = { method = \"grow\", land = 30 }\ngrid.width = 256\nsources.land = { path = \"isle.json\", licence = \"own\" }").map;
    assert_eq!(map.locations.iter().filter(|location| location.is_land()).count(), 30);
    assert_eq!(map.locations.iter().map(|location| &location.name).collect::<BTreeSet<_>>().len(), map.locations.len());
    assert!(map.locations.iter().all(|location| location.terrain.is_empty() && location.population.is_none()));
}

#[test]
fn new_bounds_drop_a_presets_count_of_water_and_keep_the_users() {
    let desk = Desk::new();
    let water =
        |recipe: &str| desk.build("map", recipe).map.locations.iter().filter(|location| !location.is_land()).count();
    assert!((10..60).contains(&water(&ANATOLIA.replace(", water = 40", ""))));
    desk.write("base.toml", "format = 1\nextends = \"world\"\ncut.water = 120");
    assert!(water(&ANATOLIA.replace(", water = 40", "").replace("world", "base.toml")).abs_diff(120) < 10);
}

#[test]
fn a_great_city_on_a_river_keeps_its_location_on_a_coarse_grid() {
    let desk = Desk::new();
    let package = desk.build("map", "format = 1\nextends = \"world\"\ngrid.width = 2048\n");
    for (key, point) in [("paris", [2.35, 48.85]), ("moscow", [37.62, 55.75]), ("sydney", [151.2, -33.87])] {
        assert_eq!(at(&package, point).key, key);
    }
}
