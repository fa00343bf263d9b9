//! The lists of points that `--geometry` adds to `world.json`, judged by the `geo` crate and by the package's image.

use std::collections::{BTreeMap, BTreeSet};

use geo::{Area, Contains, Distance, Euclidean, LineString, MultiPolygon, Polygon, Validation};
use marchland_package::EdgeKind;
use serde_json::Value;

use crate::desk::{ANATOLIA, Desk, FRANCE};

/// A world with land, sea and rivers across its seam.
pub const WRAPPING: &str = "format = 1\nextends = \"world\"\ngrid = { bounds = [-180, 55, 180, 72], width = 2048 }\n\
                            cut = { land = 200, water = 30 }\n";

pub type Point = [i64; 2];

pub fn world(desk: &Desk, flags: &[&str]) -> Value {
    desk.ok(&[&["export", "out/map", "--to", "json", "--out", "shapes", "--geometry"], flags].concat());
    serde_json::from_str(&desk.read("shapes/world.json")).unwrap()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn points(line: &Value) -> Vec<Point> {
    serde_json::from_value(line.clone()).unwrap()
}

pub fn rings(area: &Value) -> Vec<Vec<Point>> {
    list(&area["polygons"]).iter().flat_map(list).map(points).collect()
}

pub fn edges(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]])
}

fn shape(area: &Value) -> MultiPolygon {
    let ring = |ring: &Value| points(ring).iter().map(|point| point.map(|axis| axis as f64)).collect::<LineString>();
    let polygon = |rings: &Value| Polygon::new(ring(&rings[0]), list(rings)[1..].iter().map(ring).collect());
    list(&area["polygons"]).iter().map(polygon).collect()
}

/// The points of each part of an SVG path, as a game without `--geometry` has to find them.
fn parsed(path: &Value) -> Vec<Vec<Point>> {
    let part = |text: &str| {
        let text = text.replace('-', " -").replace(['l', 'z'], " ");
        let numbers: Vec<i64> = text.split_whitespace().map(|number| number.parse().unwrap()).collect();
        let step = |at: &mut Point, step: &[i64]| {
            *at = [at[0] + step[0], at[1] + step[1]];
            Some(*at)
        };
        numbers.chunks(2).scan([0, 0], step).collect()
    };
    path.as_str().unwrap().split('M').skip(1).map(part).collect()
}

#[test]
fn geometry_repeats_the_paths_as_points_and_changes_nothing_else() {
    let desk = Desk::new();
    desk.build("map", FRANCE);
    let mut full = world(&desk, &[]);
    assert!(list(&full["locations"]).iter().all(|location| rings(location) == parsed(&location["path"])));
    let lines = |road: &Value| list(&road["lines"]).iter().map(points).collect::<Vec<_>>();
    assert!(!list(&full["roads"]).is_empty() && list(&full["roads"]).iter().all(|it| lines(it) == parsed(&it["path"])));

    let added = ["polygons", "label_x", "label_y", "label_radius", "lines", "borders", "rivers"];
    let strip = |record: &mut Value| record.as_object_mut().unwrap().retain(|name, _| !added.contains(&name.as_str()));
    strip(&mut full);
    for table in ["locations", "groups", "roads"] {
        full[table].as_array_mut().unwrap().iter_mut().for_each(strip);
    }
    desk.ok(&["export", "out/map", "--to", "json", "--out", "shapes"]);
    assert_eq!(full, serde_json::from_str::<Value>(&desk.read("shapes/world.json")).unwrap());
    assert_eq!(desk.run(&["export", "out/map", "--to", "svg", "--out", "shapes", "--geometry"]).status, Some(2));
}

#[test]
fn borders_cover_every_ring_and_join_the_neighbours_across_the_seam_too() {
    let desk = Desk::new();
    let map = desk.build("map", WRAPPING).map;
    let world = world(&desk, &[]);
    let width = world["width"].as_i64().unwrap();
    let is_seam = |[a, b]: [Point; 2]| a[0] == b[0] && a[0] % width == 0;

    let (mut on_right, mut pairs, mut on_seam) = (BTreeMap::new(), BTreeSet::new(), 0);
    for border in list(&world["borders"]) {
        let [left, right] = ["left", "right"].map(|side| border[side].as_u64().unwrap() as u32);
        assert_ne!(left, right);
        pairs.insert([left.min(right), left.max(right)]);
        for edge in points(&border["points"]).windows(2) {
            if is_seam([edge[0], edge[1]]) {
                assert!(left != 0 && right != 0, "the seam is no coast");
                on_seam += 1;
            } else {
                assert!(on_right.insert([edge[0], edge[1]], right).is_none());
                on_right.insert([edge[1], edge[0]], left);
            }
        }
    }
    on_right.retain(|_, id| *id != 0);
    let mut of_rings = BTreeMap::new();
    for (id, location) in (1..).zip(list(&world["locations"])) {
        of_rings.extend(rings(location).iter().flat_map(|it| edges(it)).filter(|&it| !is_seam(it)).map(|it| (it, id)));
    }
    assert!(on_right == of_rings && on_seam > 0);
    pairs.retain(|pair| pair[0] != 0);
    let neighbours = map.edges.iter().filter(|edge| edge.kind == EdgeKind::Border).map(|edge| [edge.a, edge.b]);
    assert_eq!(pairs, neighbours.collect());
}

#[test]
fn a_groups_outline_is_the_union_of_its_members_and_a_label_has_its_room_at_any_budget() {
    let desk = Desk::new();
    let map = desk.build("map", ANATOLIA).map;
    world(&desk, &[]);
    let half = desk.read("shapes/world.json").len() / 2;
    for budget in [99_000_000, half] {
        let world = world(&desk, &["--max-bytes", &budget.to_string()]);
        assert!(desk.read("shapes/world.json").len() <= budget && map.manifest.levels.len() > 1);
        let areas: Vec<&Value> = list(&world["locations"]).iter().chain(list(&world["groups"])).collect();
        for group in list(&world["groups"]) {
            let members: Vec<_> = areas.iter().filter(|it| it["parent"] == group["key"]).map(|it| shape(it)).collect();
            // A valid shape has no two polygons that share an edge.
            assert_eq!(shape(group).check_validation(), Ok(()), "{}", group["key"]);
            assert_eq!(shape(group).signed_area(), members.iter().map(Area::signed_area).sum::<f64>());
        }
        for area in areas {
            let [x, y, radius] = ["label_x", "label_y", "label_radius"].map(|name| area[name].as_f64().unwrap());
            let (shape, point) = (shape(area), geo::Point::new(x, y));
            let rings = shape.iter().flat_map(|polygon| polygon.interiors().iter().chain([polygon.exterior()]));
            let room = rings.map(|ring| Euclidean.distance(&point, ring)).fold(f64::MAX, f64::min);
            assert!(shape.contains(&point) && (room - radius).abs() <= 1.0, "{}", area["key"]);
        }
    }
}

#[test]
fn a_label_lies_in_the_widest_part_of_a_ring_and_not_in_its_hole() {
    let desk = Desk::new();
    // The hole leaves 40 pixels on its right, and 10 on its other sides.
    let is_hole = |x: u32, y: u32| (10..88).contains(&x) && (10..54).contains(&y);
    desk.draw("units.png", [128, 64], |x, y| if is_hole(x, y) { [200, 0, 0] } else { [0, 200, 0] });
    let recipe = "format = 1\ngrid.projection = \"flat\"\ncut.method = \"painted\"\n\
                  sources.units = { path = \"units.png\", licence = \"own\" }\n";
    desk.build("map", recipe);
    let world = world(&desk, &[]);
    let ring = list(&world["locations"]).iter().find(|location| rings(location).len() == 2).unwrap();
    let [x, radius] = ["label_x", "label_radius"].map(|name| ring[name].as_i64().unwrap() / 2);
    assert!((106..=110).contains(&x) && (18..=20).contains(&radius), "{x}, {radius}");
}

#[test]
fn rivers_follow_their_pixels_and_never_jump_the_seam() {
    let desk = Desk::new();
    let mut rivers = desk.build("map", WRAPPING).rivers().unwrap();
    rivers.retain(|river| river.pixels.len() > 1);
    let world = world(&desk, &[]);
    assert!(!rivers.is_empty() && rivers.len() == list(&world["rivers"]).len());
    for (river, drawn) in rivers.iter().zip(list(&world["rivers"])) {
        assert!(drawn["size"] == river.size && drawn["name"].as_str().unwrap_or_default() == river.name);
        for line in list(&drawn["lines"]).iter().map(points) {
            let is_near =
                |point: &Point, pixel: &[u32; 2]| (0..2).all(|it| (point[it] - 2 * i64::from(pixel[it])).abs() <= 4);
            assert!(line.iter().all(|point| river.pixels.iter().any(|pixel| is_near(point, pixel))));
            assert!(line.windows(2).all(|step| (step[0][0] - step[1][0]).abs() < 1000));
        }
    }
}
