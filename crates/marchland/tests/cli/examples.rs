//! The examples, and the recipes that `init --from` writes.

use marchland_package::{Method, Package};

use crate::desk::{Desk, at, rectangles};

#[test]
fn every_example_builds_and_is_served_by_every_export() {
    let desk = Desk::new();
    for (example, method) in
        [("invented-continent", Method::Grow), ("real-country", Method::Merge), ("painted-map", Method::Painted)]
    {
        desk.copy(&format!("../../examples/{example}"), example);
        desk.ok(&["build", &format!("{example}/recipe.toml"), "--out", "map"]);
        desk.ok(&["check", "map"]);
        let map = Package::open(desk.path("map")).unwrap().map;
        assert_eq!(map.manifest.method, method);
        let land: Vec<_> = map.locations.iter().filter(|location| location.is_passable()).collect();
        desk.ok(&["inspect", "map", &land[0].key]);
        desk.ok(&["route", "map", &land[0].key, &land[land.len() - 1].key]);
        for target in ["svg", "json", "geojson", "topojson", "gltf", "web", "godot"] {
            desk.ok(&["export", "map", "--to", target, "--out", &format!("{example}-{target}")]);
        }
    }
}

#[test]
fn init_writes_a_recipe_that_builds_from_each_kind_of_file() {
    let desk = Desk::new();
    desk.copy("../../examples", "files");
    desk.write("files/coast.geojson", rectangles(&[(serde_json::json!({}), [10.0, 40.0, 14.0, 43.0])]));
    desk.write(
        "files/towns.csv",
        "Town;Longitude;Latitude;Population\nAmbry;-3,7;40,4;90000\nCorrin;-0,9;41,6;40000\n",
    );
    desk.write("files/heights.tif", std::fs::read("../marchland-formats/tests/files/lzw-tiles.tif").unwrap());
    let built = |file: &str| {
        let recipe = format!("recipes/{}.toml", file.replace('/', "-"));
        desk.ok(&["init", "--from", &format!("files/{file}"), "--out", &recipe]);
        desk.ok(&["build", &recipe, "--out", "map", "--set", "grid.width=512"]);
        Package::open(desk.path("map")).unwrap()
    };
    for (file, method) in [
        ("invented-continent/land.png", Method::Grow),
        ("painted-map/provinces.png", Method::Painted),
        ("real-country/provinces.geojson", Method::Merge),
        ("coast.geojson", Method::Grow),
        ("heights.tif", Method::Grow),
    ] {
        assert_eq!(built(file).map.manifest.method, method, "{file}");
    }
    assert_eq!(at(&built("towns.csv"), [-3.7, 40.4]).name, "Ambry");
    assert!(desk.write("notes.csv", "a,b\n1,2\n").refused(&["init", "--from", "notes.csv"]).contains("it has a, b"));
}

#[test]
fn the_schema_knows_every_key_of_the_presets() {
    fn assert_known(value: &toml::Value, schema: &serde_json::Value, path: &str) {
        let schema = schema["anyOf"].get(0).unwrap_or(schema);
        for (key, inner) in value.as_table().into_iter().flatten() {
            let known = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
            assert!(known.is_object() || *known == true, "{path}.{key}");
            assert_known(inner, known, &format!("{path}.{key}"));
        }
        value.as_array().into_iter().flatten().for_each(|item| assert_known(item, &schema["items"], path));
    }
    let schema: serde_json::Value = serde_json::from_str(&Desk::new().ok(&["schema"])).unwrap();
    for preset in marchland_build::Preset::ALL {
        assert_known(&toml::from_str(preset.text).unwrap(), &schema, preset.name);
    }
    let grid = &schema["properties"]["grid"];
    assert!(grid["additionalProperties"] == false && grid["properties"]["projection"]["default"] == "gall");
}
