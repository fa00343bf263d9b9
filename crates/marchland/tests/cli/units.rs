//! Units as real files have them: on one another, with gaps between them, far from the sea and without names.

use marchland_geo::Point;
use marchland_geo::hash::HashRng;
use marchland_package::{EdgeKind, FaultKind, Map, Package};
use serde_json::{Value, json};

use crate::desk::{Desk, at};

/// A feature's properties, and its ring without the closing point.
pub type Unit = (Value, Vec<Point>);

/// In Mongolia.
const INLAND: Point = [100.0, 44.0];
/// In the South Pacific, so of no country on Earth.
const NOWHERE: Point = [-130.0, -40.0];

fn rectangle(name: &str, [west, south, east, north]: [f64; 4]) -> Unit {
    (json!({ "name": name, "level": 2 }), vec![[west, south], [east, south], [east, north], [west, north]])
}

/// Three rows of four one-degree bricks, `A0` to `C3`, of which the middle row is offset. They have 23 borders.
pub fn bricks([west, south]: Point) -> Vec<Unit> {
    let mut units = Vec::new();
    for (row, letter) in (0..).zip(["A", "B", "C"]) {
        for column in 0..4 {
            let (x, y) = (west + f64::from(column) + f64::from(row % 2) / 2.0, south + f64::from(row));
            units.push(rectangle(&format!("{letter}{column}"), [x, y, x + 1.0, y + 1.0]));
        }
    }
    units
}

/// Writes the units, and returns a recipe that ends in their table.
pub fn recipe(desk: &Desk, units: &[Unit], regions: usize) -> String {
    let feature = |(properties, ring): &Unit| {
        let ring: Vec<_> = ring.iter().chain(&ring[..1]).collect();
        json!({ "type": "Feature", "properties": properties, "geometry": { "type": "Polygon", "coordinates": [ring] } })
    };
    let features: Vec<Value> = units.iter().map(feature).collect();
    desk.write("units.geojson", json!({ "type": "FeatureCollection", "features": features }).to_string());
    format!(
        "format = 1\ncut = {{ method = \"merge\", land = {regions} }}\ngrid.width = 512\nmerge.cells = 9000\n\
         [sources.units]\npath = \"units.geojson\"\nlicence = \"own\"\n"
    )
}

/// A package with no faults, and the warnings of its build.
fn build(desk: &Desk, recipe: &str) -> (Package, String) {
    let run = desk.write("map.toml", recipe).run(&["build", "map.toml"]);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let package = Package::open(desk.path("out/map")).unwrap();
    assert_eq!(package.check().unwrap(), []);
    (package, run.stderr.lines().filter(|line| line.contains("warning")).collect())
}

fn merged(units: &[Unit], regions: usize) -> (Package, String, Desk) {
    let desk = Desk::new();
    let (package, warnings) = build(&desk, &recipe(&desk, units, regions));
    (package, warnings, desk)
}

fn count(map: &Map, kind: EdgeKind) -> usize {
    map.edges.iter().filter(|edge| edge.kind == kind).count()
}

fn holes(package: &Package) -> usize {
    package.shapes().unwrap().unwrap().topology.shapes.iter().flatten().map(|rings| rings.len() - 1).sum()
}

/// Each side gets four edges, and each unit moves its own copy of each point by up to `degrees`.
fn simplified_apart(units: &[Unit], degrees: f64) -> Vec<Unit> {
    let mut moved = units.to_vec();
    for (number, (_, ring)) in (0..).zip(&mut moved) {
        let corners = std::mem::take(ring);
        for step in 0..4 * corners.len() {
            let (from, to) = (corners[step / 4], corners[(step / 4 + 1) % corners.len()]);
            let slip =
                |axis: usize| HashRng::new(0, "slip").with(number).with((2 * step + axis) as u64).unit() * 2.0 - 1.0;
            let share = (step % 4) as f64 / 4.0;
            ring.push([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]) + degrees * slip(axis)));
        }
    }
    moved
}

#[test]
fn a_unit_inside_another_keeps_its_ground_in_any_order() {
    let town = [rectangle("Town", [101.3, 44.3, 101.7, 44.7])];
    let shapes = [[&town[..], &bricks(INLAND)].concat(), [&bricks(INLAND)[..], &town].concat()].map(|units| {
        let (package, warnings, desk) = merged(&units, 13);
        assert_eq!((at(&package, [101.5, 44.5]).name.as_str(), warnings.as_str()), ("Town", ""));
        assert_eq!(at(&package, [101.1, 44.5]).name, "A1");
        desk.read("out/map/locations.topojson")
    });
    assert_eq!(shapes[0], shapes[1]);
}

#[test]
fn twins_are_one_and_a_name_that_is_lost_is_told() {
    let mut units = bricks(INLAND);
    units.extend(simplified_apart(&units[5..6], 1e-3));
    let (package, warnings, _desk) = merged(&units, 12);
    assert_eq!((package.map.locations.len(), count(&package.map, EdgeKind::Border)), (12, 23));
    assert!(!warnings.contains("left out"), "{warnings}");

    units[12].0["name"] = "Alias".into();
    let (package, warnings, _desk) = merged(&units, 12);
    assert_eq!(at(&package, [102.0, 45.5]).name, "B1");
    assert!(warnings.contains("1, first Alias (feature 13) under B1 (feature 6)"), "{warnings}");
}

#[test]
fn of_units_that_overlap_widely_the_smaller_keeps_its_ground() {
    let mut units = bricks(INLAND);
    units[1] = rectangle("Wide", [100.5, 44.0, 102.0, 45.0]);
    let (package, warnings, _desk) = merged(&units, 12);
    assert_eq!(at(&package, [100.8, 44.5]).name, "A0");
    assert!(warnings.contains("overlap") && warnings.contains("1, first Wide (feature 2) and A0"), "{warnings}");
}

#[test]
fn several_levels_are_refused_with_a_skip_that_works() {
    let mut units = bricks(INLAND);
    units.push(rectangle("Isle", [105.0, 44.0, 105.5, 44.5]));
    for (name, bounds) in [("South", [100.0, 44.0, 104.0, 45.0]), ("A0", [100.0, 46.0, 104.0, 47.0])] {
        units.insert(0, (json!({ "name": name, "level": 1 }), rectangle("", bounds).1));
    }
    units.insert(0, (json!({ "name": "Isle", "level": 1 }), units[14].1.clone()));
    let desk = Desk::new();
    let text = recipe(&desk, &units, 13);

    let refusal = desk.write("map.toml", &text).refused(&["build", "map.toml"]);
    let skip = refusal.rsplit('`').nth(1).unwrap();
    assert_eq!(skip, "skip = { level = [\"1\"] }", "{refusal}");
    let (package, warnings) = build(&desk, &(text + skip));
    assert_eq!((package.map.locations.len(), warnings.as_str()), (13, ""));
}

#[test]
fn a_unit_keeps_an_island_that_a_larger_one_has_too() {
    let desk = Desk::new();
    let text = recipe(&desk, &[], 2);
    let square = |x: f64| json!([[[x, 0.0], [x + 1.0, 0.0], [x + 1.0, 1.0], [x, 1.0], [x, 0.0]]]);
    let feature = |name: &str, polygons: Value| {
        let geometry = json!({ "type": "MultiPolygon", "coordinates": polygons });
        json!({ "type": "Feature", "properties": { "name": name }, "geometry": geometry })
    };
    let features = [feature("Isle", json!([square(0.0)])), feature("Realm", json!([square(0.0), square(2.0)]))];
    desk.write("units.geojson", json!({ "type": "FeatureCollection", "features": features }).to_string());
    assert_eq!(at(&build(&desk, &text).0, [0.5, 0.5]).name, "Isle");
}

#[test]
fn a_later_source_lies_over_an_earlier_one() {
    let desk = Desk::new();
    recipe(&desk, &[rectangle("Duchy", [100.0, 44.0, 102.0, 45.0])], 1);
    desk.write("duchy.geojson", desk.read("units.geojson"));
    let over = "[sources.duchy]\nrole = \"units\"\npath = \"duchy.geojson\"\nlicence = \"own\"";
    let (package, warnings) = build(&desk, &(recipe(&desk, &bricks(INLAND), 11) + over));
    assert_eq!(at(&package, [100.5, 44.5]).name, "Duchy");
    assert!(warnings.contains("others cover them: 2, first A0"), "{warnings}");
}

#[test]
fn gaps_from_simplifying_are_closed() {
    for degrees in [1.2e-3, 3e-3, 1e-2] {
        let units = simplified_apart(&bricks(NOWHERE), degrees);
        let (package, warnings, _desk) = merged(&units, 1);
        assert_eq!(holes(&package), 0, "by {degrees}");
        assert!(warnings.contains("gaps"), "{warnings}");

        let (package, _, _desk) = merged(&units, 12);
        assert_eq!(count(&package.map, EdgeKind::Border), 23);
        assert_eq!(package.map.find("B1").unwrap().coastal, Some(false));
    }
}

#[test]
fn a_lake_and_a_strait_stay_among_the_gaps() {
    let shore = [[0.0, 0.0], [1.0, 0.0], [1.0, 0.45], [0.95, 0.45], [0.95, 0.5], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]];
    let mut units = bricks([0.0, 0.0]);
    units[0].1 = shore.into();
    units.push(rectangle("Isle", [0.0, -0.51, 2.0, -0.01]));
    for units in [simplified_apart(&units, 5e-4), units] {
        assert_eq!(holes(&merged(&units, 1).0), 1);
        let map = merged(&units, 13).0.map;
        let isle = map.find("Isle").unwrap().id;
        assert!(map.edges.iter().all(|edge| edge.other(isle).is_none() || edge.kind == EdgeKind::Route));
    }
}

#[test]
fn landlocked_units_have_no_coast_and_no_sea_routes() {
    let desk = Desk::new();
    let land = "[sources.land]\npath = \"embedded:land.zip\"\nlicence = \"public-domain\"";
    for land in ["", land] {
        let map = build(&desk, &(recipe(&desk, &bricks(INLAND), 12) + land)).0.map;
        assert_eq!(count(&map, EdgeKind::Route), 0);
        assert!(map.locations.iter().all(|region| region.coastal == Some(false)));
    }
    assert_eq!(count(&merged(&bricks(NOWHERE), 12).0.map, EdgeKind::Route), 0);
}

#[test]
fn real_provinces_have_routes_from_their_real_coasts() {
    let desk = Desk::new();
    desk.copy("../../examples/real-country", ".");
    let (package, warnings) = build(&desk, &desk.read("recipe.toml"));
    let has_route = |point: Point| {
        let id = at(&package, point).id;
        package.map.edges.iter().any(|edge| edge.kind == EdgeKind::Route && edge.other(id).is_some())
    };
    let (sardinia, bolzano) = ([9.0, 40.5], [11.35, 46.7]);
    assert!(has_route(sardinia) && !has_route(bolzano));
    assert_eq!((at(&package, bolzano).coastal, warnings.as_str()), (Some(false), ""));
}

#[test]
fn straight_sides_are_exported_with_few_points() {
    let mut units = bricks([0.0, 0.0]);
    for point in units.iter_mut().flat_map(|unit| &mut unit.1) {
        *point = [point[0] + 0.37 * point[1], point[1] + 0.23 * point[0]];
    }
    let (package, _, desk) = merged(&units, 12);
    // A brick has four corners, up to two junctions on its sides, and the point that closes its ring.
    let most = 12 * 10;
    let shapes = package.shapes().unwrap().unwrap().topology;
    let stored: usize = shapes.shapes.iter().flatten().flatten().map(|ring| shapes.vertices(ring).len()).sum();
    assert!(stored <= most, "{stored}");

    desk.ok(&["export", "out/map", "--to", "json", "--out", "."]);
    let world: Value = serde_json::from_str(&desk.read("world.json")).unwrap();
    let paths = world["locations"].as_array().unwrap().iter().map(|region| region["path"].as_str().unwrap());
    let numbers = paths.flat_map(|path| path.split(|it: char| !it.is_ascii_digit())).filter(|it| !it.is_empty());
    let drawn = numbers.count() / 2;
    assert!(drawn <= most, "{drawn}");
}

#[test]
fn a_thin_region_has_its_point_in_its_pixels() {
    // The middle of a dumb-bell is on its bar, which is narrower than a pixel.
    let bar = [[1.0, 0.5], [3.0, 0.5], [3.0, 0.0], [4.0, 0.0], [4.0, 1.0], [3.0, 1.0], [3.0, 0.502], [1.0, 0.502]];
    let ring = [&[[0.0, 0.0], [1.0, 0.0]], &bar[..], &[[1.0, 1.0], [0.0, 1.0]]].concat();
    let (package, _, desk) = merged(&[(json!({ "name": "Bell" }), ring)], 1);
    let [lon, lat] = package.map.locations[0].point();
    assert!(desk.ok(&["inspect", "out/map", &format!("{lon},{lat}")]).starts_with("Bell"));
}

#[test]
fn a_country_has_its_own_name_and_a_nameless_unit_is_told() {
    let mut units = bricks(INLAND);
    for unit in &mut units {
        unit.0["country"] = "Valdoria".into();
    }
    units[2].0["name"] = Value::Null;
    let (package, warnings, _desk) = merged(&units, 12);
    assert_eq!(package.map.groups.iter().map(|group| &group.name).collect::<Vec<_>>(), ["Valdoria"]);
    assert!(warnings.contains("no name") && warnings.contains("1, first feature 3"), "{warnings}");
}

#[test]
fn units_smaller_than_a_cell_are_all_kept_and_told() {
    let mut units = bricks(INLAND);
    units.push(rectangle("Shrine", [100.50001, 44.50001, 100.50002, 44.50002]));
    units.push(rectangle("Well", [100.50003, 44.50001, 100.50004, 44.50002]));
    let desk = Desk::new();
    let run = desk.write("map.toml", recipe(&desk, &units, 14)).run(&["build", "map.toml"]);
    assert!(run.stderr.contains("smaller than a pixel: 2"), "{}", run.stderr);
    let faults = Package::open(desk.path("out/map")).unwrap().check().unwrap();
    assert_eq!(faults.iter().map(|fault| fault.kind).collect::<Vec<_>>(), [FaultKind::Speck; 2]);

    let report: Value = serde_json::from_str(&desk.ok(&["check", "out/map", "--json"])).unwrap();
    assert_eq!((&report["faults"][0]["rule"], &report["faults"][0]["severity"]), (&json!("speck"), &json!("warning")));
}

#[test]
fn no_region_lies_beyond_the_edge_of_a_curved_map() {
    let grid = "grid = { projection = \"lambert-conic\", bounds = [160, 50, -140, 72], width = 256 }";
    let recipe = format!("format = 1\nextends = \"regions-400\"\nseed = 96\n{grid}\ncut.land = 12\nmerge.cells = 3600");
    let desk = Desk::new();
    let (package, warnings) = build(&desk, &recipe);
    assert_eq!(package.ids().unwrap().values().len(), 1 + 12);
    assert!(!warnings.contains("room"), "{warnings}");
}
