//! Exported shapes, judged by the `geo` crate.

use geo::{Area, LineString, MultiPolygon, Polygon, Validation, Winding};
use marchland_geo::Grid;
use marchland_geo::arcs::Topology;
use marchland_geo::draw::Window;
use marchland_geo::hash::HashRng;
use serde_json::Value;

use crate::desk::{Desk, FRANCE};

/// Chukotka and Alaska, with the date line through them.
const BERING: &str = "format = 1\nextends = \"world\"\ngrid = { bounds = [170, 60, -160, 70], width = 256 }\ncut = { land = 25, water = 8 }\n";

fn shapes(text: &str) -> Vec<MultiPolygon> {
    let json: Value = serde_json::from_str(text).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let pair = |value: &Value| [0, 1].map(|axis| value[axis].as_f64().unwrap());
    let arc = |reference: &Value| {
        let reference = reference.as_i64().unwrap();
        let mut at = [0.0; 2];
        let mut points: Vec<_> = list(&json["arcs"][reference.max(!reference) as usize])
            .iter()
            .map(|step| {
                at = [at[0] + pair(step)[0], at[1] + pair(step)[1]];
                at
            })
            .collect();
        if reference < 0 {
            points.reverse();
        }
        points
    };
    let is_topology = json["type"] == "Topology";
    let ring = |ring: &Value| {
        let mut points: Vec<[f64; 2]> = if is_topology {
            list(ring).iter().flat_map(arc).rev().collect()
        } else {
            list(ring).iter().map(pair).collect()
        };
        points.dedup();
        LineString::from(points)
    };
    let polygon = |rings: &Value| Polygon::new(ring(&rings[0]), list(rings)[1..].iter().map(ring).collect());
    let (features, path) = if is_topology {
        (&json["objects"]["locations"]["geometries"], "/arcs")
    } else {
        (&json["features"], "/geometry/coordinates")
    };
    list(features).iter().map(|feature| list(feature.pointer(path).unwrap()).iter().map(polygon).collect()).collect()
}

#[test]
fn shapes_are_valid_and_never_overlap_down_to_the_least_budget() {
    let desk = Desk::new();
    for recipe in [FRANCE, BERING, &BERING.replace("width", "projection = \"lambert-azimuthal\", width")] {
        let count = desk.build("map", recipe).map.locations.len();
        for target in ["geojson", "topojson"] {
            let export = |budget: &str| {
                desk.run(&["export", "out/map", "--to", target, "--out", "shapes", "--max-bytes", budget])
            };
            let least: usize =
                export("10").stderr.trim().rsplit("the least that can is ").next().unwrap().parse().unwrap();
            for budget in [least, 3 * least] {
                assert_eq!(export(&budget.to_string()).status, Some(0));
                let text = desk.read(&format!("shapes/locations.{target}"));
                let shapes = shapes(&text);
                assert!(text.len() <= budget && shapes.len() == count);
                for shape in &shapes {
                    assert_eq!(shape.check_validation(), Ok(()), "{target} in {budget} bytes");
                    assert!(!shape.0.is_empty() && shape.iter().all(|polygon| polygon.exterior().is_ccw()));
                }
                let sum: f64 = shapes.iter().map(Area::unsigned_area).sum();
                assert!((geo::unary_union(&shapes).unsigned_area() / sum - 1.0).abs() < 1e-6, "{target} overlaps");
            }
        }
    }
}

#[test]
fn each_path_keeps_to_its_budget() {
    let desk = Desk::new();
    let map = desk.build("map", FRANCE).map;
    desk.ok(&["export", "out/map", "--to", "json", "--out", ".", "--max-path-bytes", "500"]);
    let world: Value = serde_json::from_str(&desk.read("world.json")).unwrap();
    let lengths: Vec<_> =
        world["locations"].as_array().unwrap().iter().map(|region| region["path"].as_str().unwrap().len()).collect();
    assert!(lengths.len() == 30 && lengths.iter().all(|length| (20..=500).contains(length)), "{lengths:?}");
    assert_eq!(world["links"].as_array().unwrap().len(), map.edges.len());
    assert!(
        desk.refused(&["export", "out/map", "--to", "svg", "--out", ".", "--max-path-bytes", "5"])
            .contains("the least that can is")
    );
    assert_eq!(desk.run(&["export", "out/map", "--to", "web", "--out", "web", "--max-bytes", "5"]).status, Some(2));
}

#[test]
fn straightened_shapes_are_valid_however_thin_and_crowded() {
    let grid = Grid::flat([300, 300], 1.0, false);
    for seed in 0..20 {
        // Long triangles, a few pixels wide, across one another.
        let random = |draw: u64| HashRng::new(seed, "slivers").with(draw).unit();
        let triangle = |first: u64| {
            let [tip, base] = [0, 2].map(|draw| [0, 1].map(|axis| 300.0 * random(first + draw + axis)));
            vec![vec![tip, base, [base[0] + 9.0 * random(first + 4), base[1] + 9.0 * random(first + 5)], tip]]
        };
        let triangles: Vec<_> = (0..25).map(|number| triangle(6 * number)).collect();
        let labelled: Vec<_> = triangles.iter().map(Vec::as_slice).zip(1..).collect();
        let topology = Topology::trace(&Window::of(&grid).fill(&labelled, 26), 27);

        let ring = |ring: &Vec<i32>| -> LineString {
            topology.vertices(ring).into_iter().map(|vertex| vertex.map(f64::from)).collect()
        };
        let polygon = |rings: &Vec<Vec<i32>>| Polygon::new(ring(&rings[0]), rings[1..].iter().map(ring).collect());
        let mut area = 0.0;
        for polygons in &topology.shapes {
            let shape: MultiPolygon = polygons.iter().map(polygon).collect();
            assert_eq!(shape.check_validation(), Ok(()), "seed {seed}");
            area += shape.unsigned_area();
        }
        assert_eq!(area, 600.0 * 600.0, "seed {seed}");
    }
}
