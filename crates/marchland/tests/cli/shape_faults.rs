//! `check` on a merged map, with faults planted in its `locations.topojson`.

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::units::{bricks, recipe};

type Damage = fn(&mut Value);

fn geometries(topology: &mut Value) -> &mut Vec<Value> {
    topology["objects"]["locations"]["geometries"].as_array_mut().unwrap()
}

/// Gives the first shape a new polygon: an arc of steps from the middle of the brick `B1`, which is not that shape.
fn add_ring(topology: &mut Value, steps: &[[i64; 2]]) {
    let per_degree = (1.0 / topology["transform"]["scale"][0].as_f64().unwrap()).round() as i64;
    let start = [(180 + 2) * per_degree + 7, 91 * per_degree + per_degree / 3];
    let arcs = topology["arcs"].as_array_mut().unwrap();
    arcs.push(json!([&[start], steps].concat()));
    let arc = arcs.len() - 1;
    geometries(topology)[0]["arcs"].as_array_mut().unwrap().push(json!([[arc]]));
}

fn swap_ids(topology: &mut Value) {
    geometries(topology)[0]["id"] = 12.into();
    geometries(topology)[11]["id"] = 1.into();
}

#[test]
fn each_fault_of_a_shape_is_an_error_with_its_rule() {
    let desk = Desk::new();
    desk.build("map", &recipe(&desk, &bricks([0.0, 0.0]), 12));
    let sound: Value = serde_json::from_str(&desk.read("out/map/locations.topojson")).unwrap();
    let damages: [(&str, &str, Damage); 12] = [
        ("shape", "locations.topojson", |it| *it = json!([])),
        ("shape", "no shape for the id 12", |it| _ = geometries(it).pop()),
        ("shape", "two shapes", |it| geometries(it)[1]["id"] = 1.into()),
        ("shape", "not there", |it| geometries(it)[0]["arcs"][0][0][0] = 9999.into()),
        ("shape", "not closed", |it| _ = geometries(it)[0]["arcs"][0][0].as_array_mut().unwrap().pop()),
        ("shape", "wrong way", |it| add_ring(it, &[[9, 0], [0, 9], [-9, -9]])),
        ("shape", "crosses", |it| add_ring(it, &[[0, 30], [40, -20], [0, 5], [-40, -15]])),
        ("overlap", "overlaps", |it| add_ring(it, &[[0, 9], [9, 0], [-9, -9]])),
        ("overlap", "overlaps", |it| add_ring(it, &[[0, 9], [9000, 0], [-9000, -9]])),
        ("overlap", "overlaps", |it| geometries(it)[1]["arcs"] = geometries(it)[0]["arcs"].clone()),
        ("measure", "outside its shape", swap_ids),
        ("border", "touches", swap_ids),
    ];
    for (rule, words, damage) in damages {
        let mut topology = sound.clone();
        damage(&mut topology);
        let run = desk.write("out/map/locations.topojson", topology.to_string()).run(&["check", "out/map", "--json"]);
        let report: Value = serde_json::from_str(&run.stdout).unwrap();
        let is_expected = |fault: &Value| {
            fault["rule"] == rule && fault["severity"] == "error" && fault["message"].as_str().unwrap().contains(words)
        };
        assert!(
            run.status == Some(1) && report["faults"].as_array().unwrap().iter().any(is_expected),
            "{words}: {report}"
        );
    }
}

#[test]
fn an_area_must_be_that_of_the_shape() {
    let desk = Desk::new();
    let mut package = desk.build("map", &recipe(&desk, &bricks([0.0, 0.0]), 12));
    package.map.locations[3].area_km2 *= 1.03;
    let faults = package.check().unwrap();
    assert!(faults.len() == 1 && faults[0].message.contains("has a shape of 123"), "{faults:?}");
}
