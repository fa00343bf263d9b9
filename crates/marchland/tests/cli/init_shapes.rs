//! What `init --from` takes shapes, tables and rasters for.

use std::collections::BTreeSet;

use marchland_package::{Kind, Method};
use serde_json::{Value, json};

use crate::desk::{Desk, at, rectangles};
use crate::init_images::start;

const NAMES: [&str; 12] =
    ["Ash", "Birch", "Cedar", "Dale", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juniper", "Kale", "Larch"];

/// Three rows of four squares, from a south-western corner.
fn squares(corner: [f64; 2], side: f64, properties: impl Fn(usize) -> Value) -> Vec<(Value, [f64; 4])> {
    let square = |n: usize| {
        let [x, y] = [corner[0] + side * (n % 4) as f64, corner[1] + side * (n / 4) as f64];
        (properties(n), [x, y, x + side, y + side])
    };
    (0..12).map(square).collect()
}

fn named(n: usize) -> Value {
    json!({ "name": NAMES[n] })
}

fn with(shapes: &[(Value, [f64; 4])]) -> Desk {
    let desk = Desk::new();
    desk.write("map.json", rectangles(shapes));
    desk
}

/// The recipe that `init` writes for `map.json`.
fn recipe(desk: &Desk, flags: &[&str]) -> String {
    desk.ok(&[&["init", "--from", "map.json"], flags].concat());
    desk.read("map.toml")
}

#[test]
fn columns_are_found_as_publishers_name_them() {
    for (name, country) in
        [("NAME_LATN", "CNTR_CODE"), ("NAME_1", "GID_0"), ("shapeName", "shapeGroup"), ("nom", "ISO_A3")]
    {
        let desk =
            with(&squares([10.0, 45.0], 1.0, |n| json!({ "kind": NAMES[11 - n], name: NAMES[n], country: "XA" })));
        assert!(recipe(&desk, &[]).contains(&format!("fields = {{ name = \"{name}\", country = \"{country}\" }}")));
    }
}

#[test]
fn one_level_is_chosen_from_several() {
    let mut shapes = squares([10.0, 45.0], 1.0, |n| json!({ "name": NAMES[n], "admin_level": "6" }));
    shapes.push((json!({ "name": "Realm", "admin_level": "2" }), [10.0, 45.0, 14.0, 48.0]));
    shapes.push((json!({ "name": "Parish", "admin_level": "8" }), [10.0, 45.0, 10.5, 45.5]));
    assert!(recipe(&with(&shapes), &[]).contains("skip.admin_level = [\"2\", \"8\"]"));

    let mut shapes = squares([10.0, 45.0], 1.0, named);
    shapes.push((json!({ "name": "Realm" }), [10.0, 45.0, 14.0, 48.0]));
    assert!(recipe(&with(&shapes), &[]).contains("skip.name = [\"Realm\"]"));
}

#[test]
fn cells_of_ocean_are_sea() {
    let cell = |n: usize| {
        let (x, y) = (n % 8, n / 8);
        let kind = if (2..6).contains(&x) && (2..5).contains(&y) { "island" } else { "ocean" };
        (json!({ "id": n, "type": kind }), [x, y, x + 1, y + 1].map(|edge| edge as f64))
    };
    let desk = with(&(0..56).map(cell).collect::<Vec<_>>());
    let (report, package) = start(&desk, &["map.json"]);
    assert_eq!(report["kind"], "cells");
    assert_eq!([[4.0, 3.5], [0.5, 0.5]].map(|point| at(&package, point).kind), [Kind::Land, Kind::Sea]);
}

#[test]
fn what_lies_far_overseas_is_left_off_and_named() {
    let mut shapes = squares([0.0, 44.0], 1.0, named);
    shapes.push((json!({ "name": "Far Isle" }), [55.0, -21.5, 55.5, -21.0]));
    let text = recipe(&with(&shapes), &[]);
    assert!(text.contains("Far Isle") && text.contains("bounds = [-0.16, 43.84, 4.16, 47.16]"), "{text}");
    assert!(!recipe(&with(&squares([178.0, -19.0], 1.0, named)), &[]).contains("bounds"));
}

#[test]
fn a_refusal_advises_flags_that_work() {
    let desk = with(&squares([500_000.0, 5_000_000.0], 10_000.0, named));
    let refusal = desk.refused(&["init", "--from", "map.json"]);
    assert!(refusal.contains("--crs \"EPSG:32632\"") && refusal.contains("add --flat"), "{refusal}");
    assert!(recipe(&desk, &["--crs", "EPSG:32632"]).contains("crs = \"EPSG:32632\""));
    assert_eq!(start(&desk, &["map.json", "--flat"]).1.map.manifest.method, Method::Painted);

    let object = json!({ "type": "Polygon", "arcs": [[0]] });
    let arc = [[10, 45], [12, 45], [12, 47], [10, 47], [10, 45]];
    let desk = Desk::new();
    desk.write(
        "map.json",
        json!({ "type": "Topology", "arcs": [arc], "objects": { "a": object, "b": object } }).to_string(),
    );
    assert!(desk.refused(&["init", "--from", "map.json"]).contains("choose one with --layer"));
    assert!(recipe(&desk, &["--layer", "b"]).contains("layer = \"b\""));
}

#[test]
fn each_path_of_an_svg_is_a_location_with_its_name() {
    let paths: String =
        (0..9).map(|n| format!("<path id=\"{}\" d=\"M{}0 {n}h10v10h-10z\"/>", NAMES[n], n + 1)).collect();
    let desk = Desk::new();
    desk.write("map.svg", format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 110 20\">{paths}</svg>"));
    let package = start(&desk, &["map.svg"]).1;
    let land: Vec<_> = package.map.locations.iter().filter(|location| location.is_land()).collect();
    assert_eq!(land.len(), 9);
    assert_eq!(land.iter().map(|own| own.name.as_str()).collect::<BTreeSet<_>>(), NAMES[..9].iter().copied().collect());
    let [ash, ivy] = ["ash", "ivy"].map(|key| land.iter().find(|location| location.key == key).unwrap());
    assert!(ash.lon < ivy.lon && ash.lat < ivy.lat && at(&package, [3.0, 3.0]).kind == Kind::Sea);
}

#[test]
fn towns_and_rasters_say_what_they_are_taken_for() {
    let desk = Desk::new();
    desk.write("towns.csv", "Town,Lng,Lat\nAmbry,-3.7,40.4\nCorrin,-0.9,41.6\n");
    let told = desk.run(&["init", "--from", "towns.csv"]).stderr;
    assert!(told.contains("taken for 2 towns") && told.contains("`Lng` for the lon"), "{told}");
    for (file, role) in [("elevation", "elevation"), ("climate", "terrain")] {
        let path = format!("{}/../marchland-earth/data/{file}.tif", env!("CARGO_MANIFEST_DIR"));
        desk.ok(&["init", "--from", &path, "--out", &format!("{file}.toml")]);
        assert!(desk.read(&format!("{file}.toml")).contains(&format!("role = \"{role}\"")), "{file}");
    }
}

#[test]
fn a_recipe_is_not_taken_for_a_table() {
    let desk = Desk::new();
    let refusal = desk.write("isles.toml", "format = 1\n").refused(&["init", "--from", "isles.toml"]);
    assert!(refusal.contains("isles.toml is a recipe already"), "{refusal}");
}
