//! `map.glb`, read back byte by byte and held to the polygons of `world.json`.

use std::collections::BTreeMap;

use marchland_package::Package;
use serde_json::{Value, json};

use crate::desk::{ANATOLIA, Desk, FRANCE};
use crate::geometry::{Point, WRAPPING, edges, list, rings, world};

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn export(desk: &Desk, flags: &[&str]) -> Self {
        desk.ok(&[&["export", "out/map", "--to", "gltf", "--out", "art"], flags].concat());
        let bytes = std::fs::read(desk.path("art/map.glb")).unwrap();
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&bytes[..4], word(8)), (&b"glTF"[..], bytes.len()));
        let end = 20 + word(12);
        Self { json: serde_json::from_slice(&bytes[20..end]).unwrap(), buffer: bytes[end + 8..].to_vec() }
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    fn node(&self, name: &str) -> Option<&Value> {
        list(&self.json["nodes"]).iter().find(|node| node["name"] == name)
    }

    /// In id order. Each node on the way to them must lie in its group's.
    fn locations(&self) -> Vec<&Value> {
        let (mut groups, mut locations) = (vec![self.node("Locations").unwrap()], Vec::new());
        while let Some(group) = groups.pop() {
            for node in list(&group["children"]).iter().map(|child| self.item("nodes", child)) {
                assert_eq!(node["extras"]["parent"], group["extras"]["key"]);
                if node["mesh"].is_null() { &mut groups } else { &mut locations }.push(node);
            }
        }
        locations.sort_by_key(|node| node["extras"]["id"].as_u64());
        locations
    }

    fn primitive(&self, node: &Value) -> &Value {
        &self.item("meshes", &node["mesh"])["primitives"][0]
    }

    fn read<const N: usize>(&self, accessor: &Value) -> Vec<[f64; N]> {
        let accessor = self.item("accessors", accessor);
        let view = self.item("bufferViews", &accessor["bufferView"]);
        let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
        let size = if accessor["componentType"] == 5123 { 2 } else { 4 };
        let start = number(&view["byteOffset"]) + number(&accessor["byteOffset"]);
        let stride = number(&view["byteStride"]).max(N * size);
        let component = |at: usize| match (&self.buffer[at..at + size], accessor["componentType"] == 5126) {
            (bytes, true) => f32::from_le_bytes(bytes.try_into().unwrap()).into(),
            (bytes, false) => bytes.iter().rev().fold(0.0, |sum, &byte| 256.0 * sum + f64::from(byte)),
        };
        let element = |index: usize| std::array::from_fn(|axis| component(start + index * stride + axis * size));
        (0..number(&accessor["count"])).map(element).collect()
    }

    /// A node's corners in order, in the space of `world.json`.
    fn corners(&self, node: &Value, package: &Package) -> Vec<Point> {
        let primitive = self.primitive(node);
        let points: Vec<[f64; 3]> = self.read(&primitive["attributes"]["POSITION"]);
        self.read(&primitive["indices"]).into_iter().map(|[index]| in_plane(points[index as usize], package)).collect()
    }

    /// The edges of a node's triangles that have no triangle of it on their other side. Each must face up.
    fn rim(&self, node: &Value, package: &Package) -> Vec<[Point; 2]> {
        let mut counts: BTreeMap<[Point; 2], u32> = BTreeMap::new();
        for &[a, b, c] in self.corners(node, package).as_chunks().0 {
            assert!(twice_area(&[a, b, c]) < 0, "{} has the triangle {:?}", node["name"], [a, b, c]);
            edges(&[c, b, a]).for_each(|edge| *counts.entry(edge).or_default() += 1);
        }
        assert!(counts.values().all(|&count| count == 1));
        counts.keys().copied().filter(|&[a, b]| !counts.contains_key(&[b, a])).collect()
    }
}

fn in_plane([x, y, z]: [f64; 3], package: &Package) -> Point {
    assert_eq!(y, 0.0);
    let [width, height] = package.grid.size().map(f64::from);
    [200.0 * x + width, 200.0 * z + height].map(|axis| axis.round() as i64)
}

/// Positive if it is clockwise as the map is seen.
fn twice_area(ring: &[Point]) -> i64 {
    edges(ring).map(|[a, b]| a[0] * b[1] - a[1] * b[0]).sum()
}

#[test]
fn triangles_face_up_and_fill_each_location_to_the_very_edges_of_its_rings() {
    let desk = Desk::new();
    for recipe in [FRANCE, WRAPPING] {
        let package = desk.build("map", recipe);
        let (glb, world) = (Glb::export(&desk, &[]), world(&desk, &["--max-bytes", "99000000"]));
        assert_eq!(glb.locations().len(), package.map.locations.len());
        for (node, location) in glb.locations().into_iter().zip(list(&world["locations"])) {
            assert_eq!(node["name"], location["key"]);
            let rings = rings(location);
            let mut outline: Vec<_> = rings.iter().flat_map(|ring| edges(ring)).collect();
            outline.sort_unstable();
            assert_eq!(glb.rim(node, &package), outline);
            let area: i64 = glb.corners(node, &package).chunks(3).map(|triangle| -twice_area(triangle)).sum();
            assert_eq!(area, rings.iter().map(|ring| twice_area(ring)).sum::<i64>());
        }
        assert_eq!(glb.node("Sea").is_some(), recipe == FRANCE);
    }
}

#[test]
fn neighbours_leave_no_crack_down_to_the_least_budget() {
    let desk = Desk::new();
    let package = desk.build("map", ANATOLIA);
    let refusal = desk.refused(&["export", "out/map", "--to", "gltf", "--out", "art", "--max-bytes", "10"]);
    let least: u64 = refusal.trim().rsplit("the least that can is ").next().unwrap().parse().unwrap();
    let size = package.grid.size().map(|side| 2 * i64::from(side));
    let is_on_frame = |[a, b]: [Point; 2]| (0..2).any(|it| a[it] == b[it] && [0, size[it]].contains(&a[it]));
    for budget in [least, 3 * least / 2] {
        let glb = Glb::export(&desk, &["--max-bytes", &budget.to_string()]);
        assert!(desk.path("art/map.glb").metadata().unwrap().len() <= budget);
        let mut rims: Vec<_> = glb.locations().into_iter().flat_map(|node| glb.rim(node, &package)).collect();
        rims.sort_unstable();
        let open = rims.iter().filter(|&&[a, b]| rims.binary_search(&[b, a]).is_err() && !is_on_frame([a, b]));
        // A corner of the map may be cut off.
        assert!(open.count() <= 4 && rims.len() >= 3 * package.map.locations.len());
    }
}

#[test]
fn a_node_has_its_record_its_factions_colour_and_uvs_over_the_image() {
    let desk = Desk::new();
    let faction =
        "[[factions]]\nkey = \"karamanids\"\nname = \"Karaman\"\ncolour = \"#ff8000\"\ncapital = \"33.22,37.18\"\n";
    let package = desk.build("map", &format!("{ANATOLIA}{faction}[[overrides]]\nplace = \"33.22,37.18\"\nforts = 3\n"));
    let (glb, ids) = (Glb::export(&desk, &[]), package.ids().unwrap());
    let node = glb.node(&package.map.faction("karamanids").unwrap().capital).unwrap();
    let (record, primitive) = (&node["extras"], glb.primitive(node));

    let point = in_plane(serde_json::from_value(record["position"].clone()).unwrap(), &package);
    assert_eq!([&record["id"], &record["forts"]], [&json!(ids.get(point.map(|axis| axis as u32 / 2))), &json!(3)]);
    let material = glb.item("materials", &primitive["material"]);
    assert_eq!(material["name"], "karamanids");
    assert_eq!(material["pbrMetallicRoughness"]["baseColorFactor"], json!([1.0, 0.21586, 0.0, 1]));

    let attributes = &primitive["attributes"];
    assert!(glb.read(&attributes["NORMAL"]).iter().all(|normal| *normal == [0.0, 1.0, 0.0]));
    let [width, height] = package.grid.size().map(|side| 2.0 * f64::from(side));
    for (position, [u, v]) in glb.read(&attributes["POSITION"]).into_iter().zip(glb.read(&attributes["TEXCOORD_0"])) {
        assert_eq!(in_plane(position, &package), [u * width, v * height].map(|axis| axis.round() as i64));
    }
    assert!(["Borders", "SeaBorders", "Rivers", "Frontiers", "Roads", "Links"].iter().all(|it| glb.node(it).is_some()));
    assert!(glb.node("Closed").is_none());
}

#[test]
fn godots_changes_to_the_import_settings_outlast_another_export() {
    let desk = Desk::new();
    desk.copy("tests/releases/1/grow/package", "out/map");
    Glb::export(&desk, &[]);
    assert!(desk.read("art/map.glb.import").contains("use_name_suffixes=false"));
    desk.write("art/map.glb.import", "rewritten");
    Glb::export(&desk, &[]);
    assert_eq!(desk.read("art/map.glb.import"), "rewritten");
}
