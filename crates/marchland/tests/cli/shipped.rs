//! `init --from PACKAGE`: recipes that start from a built map.

use std::collections::{BTreeMap, BTreeSet};

use marchland_package::{EdgeKind, Location, Map, Package, sha256};

use crate::desk::{ANATOLIA, Desk, FRANCE, at, rectangles};

/// Starts `kept.toml` from a package, and returns its text.
fn keep(desk: &Desk, package: &str) -> String {
    desk.ok(&["init", "--from", package, "--out", "kept.toml"]);
    desk.read("kept.toml")
}

/// Builds a recipe, and then one that starts from its package, which must give the same files.
fn kept(desk: &Desk, recipe: &str) -> (Package, String) {
    let old = desk.build("map", recipe);
    let text = keep(desk, "out/map");
    desk.build("kept", &text);
    assert_eq!(desk.digests("out/kept"), desk.digests("out/map"));
    (old, text)
}

fn people(map: &Map) -> u64 {
    map.locations.iter().filter_map(|location| location.population).sum()
}

/// The edges between the locations that `is_wanted`, by their keys and kind, with all their other cells but `via`.
fn edges(map: &Map, is_wanted: impl Fn(&str) -> bool) -> BTreeMap<String, String> {
    let mut edges = BTreeMap::new();
    for edge in &map.edges {
        let mut keys = [edge.a, edge.b].map(|id| map.location(id).unwrap().key.as_str());
        keys.sort_unstable();
        if keys.into_iter().all(&is_wanted) {
            let cells = (edge.length_km, edge.distance_km, edge.river, &edge.waterway, &edge.name);
            edges.insert(format!("{} {}", keys.join("-"), edge.kind), format!("{cells:?}"));
        }
    }
    edges
}

/// Holds that locations with the same pixels have the same rows and edges. Returns the keys of the others.
fn touched(old: &Package, new: &Package) -> BTreeSet<String> {
    let changes = marchland_package::diff(old, new).unwrap();
    let touched: BTreeSet<String> = [changes.added, changes.retired, changes.reshaped].concat().into_iter().collect();
    for was in old.map.locations.iter().filter(|location| !touched.contains(&location.key)) {
        let mut is = new.map.find(&was.key).unwrap().clone();
        is.id = was.id;
        assert_eq!(&is, was);
    }
    let is_untouched = |key: &str| !touched.contains(key);
    assert_eq!(edges(&old.map, is_untouched), edges(&new.map, is_untouched));
    assert_eq!(people(&old.map), people(&new.map));
    touched
}

fn largest(map: &Map) -> &Location {
    let settled = map.locations.iter().filter(|location| location.is_passable());
    settled.max_by(|a, b| a.area_km2.total_cmp(&b.area_km2)).unwrap()
}

/// Splits the largest location of a kept package, and holds the halves to the whole.
fn split_largest(desk: &Desk, old: &Package, text: &str) {
    let whole = largest(&old.map);
    let new = desk.build("kept", &format!("{text}\n[[edits]]\nsplit = \"{}\"\n", whole.key));
    touched(old, &new);
    let is_new = |location: &&Location| old.map.locations.iter().all(|was| was.key != location.key);
    let [half] = new.map.locations.iter().filter(is_new).collect::<Vec<_>>()[..] else { panic!("one is added") };
    assert!(old.map.locations.iter().all(|was| was.serial != half.serial));
    assert_eq!((&half.terrain, &half.owner, &half.parent), (&whole.terrain, &whole.owner, &whole.parent));
    let rest = new.map.find(&whole.key).unwrap();
    assert_eq!((rest.serial, &rest.extra), (whole.serial, &whole.extra));
    assert!((half.area_km2 + rest.area_km2 - whole.area_km2).abs() < 0.02 * whole.area_km2);
}

#[test]
fn a_grown_map_is_kept_with_its_hand_work_and_takes_more() {
    let desk = Desk::new();
    let work = "edits = [{ unlink = [\"istanbul\", \"uskudar\"] }]\n\
                overrides = [{ place = \"ankara\", fort = 3, motto = \"=1\", blank = \"\" }]\n";
    let (old, text) = kept(&desk, &format!("{ANATOLIA}{work}"));
    split_largest(&desk, &old, &text);

    let work = "[[places]]\nkey = \"gordion\"\nlon = 31.99\nlat = 39.65\n\
                [[edits]]\nsplit = \"26.44,40.12\"\n\
                [[edits]]\nmake = \"land\"\nbrush = [[31.0, 41.5]]\nkm = 24\n\
                [[edits]]\nmake = \"water\"\nbrush = [[36.0, 39.0]]\nkm = 150\n\
                [[overrides]]\nplace = \"gordion\"\nfort = 1\n";
    let new = desk.build("kept", &format!("{text}{work}"));
    assert!(touched(&old, &new).len() < 40);
    assert_eq!(at(&new, [31.99, 39.65]).key, "gordion");
    assert_eq!(at(&new, [31.0, 41.5]).country, "TUR");
    assert_eq!(new.map.manifest.columns, old.map.manifest.columns);
    let has_strait = |name: &str| new.map.edges.iter().any(|edge| edge.name == name);
    assert!(has_strait("Dardanelles") && !has_strait("Bosphorus"));
    assert!(desk.digests("out/kept")["preview.png"] != desk.digests("out/map")["preview.png"]);

    desk.build("kept", &text);
    assert_eq!(desk.digests("out/kept"), desk.digests("out/map"));
}

#[test]
fn a_merged_map_keeps_its_shapes_and_routes() {
    let desk = Desk::new();
    let (old, text) = kept(&desk, FRANCE);
    split_largest(&desk, &old, &text);
    let new = Package::open(desk.path("out/kept")).unwrap();
    let routes = |map: &Map| map.edges.iter().filter(|edge| edge.kind == EdgeKind::Route).count();
    assert_eq!(routes(&new.map), routes(&old.map));
    let [was, is] = [&old, &new].map(|package| package.shapes().unwrap().unwrap());
    let [vertices, new_vertices] = [&was, &is].map(|shapes| shapes.topology.arcs.concat().len());
    assert!(was.per_degree == is.per_degree && new_vertices.abs_diff(vertices) < vertices / 10);
}

#[test]
fn a_flat_merged_map_is_kept() {
    let desk = Desk::new();
    let unit = |name: &str, x: f64| (serde_json::json!({ "name": name }), [x, 0.0, x + 200.0, 300.0]);
    desk.write("units.geojson", rectangles(&[unit("Ash", 0.0), unit("Elm", 200.0), unit("Oak", 500.0)]));
    let recipe = "format = 1\ngrid = { projection = \"flat\", width = 256 }\ncut = { method = \"merge\", land = 3 }\n\
                  merge.cells = 3600\nsources.units = { path = \"units.geojson\", licence = \"own\" }\n";
    let (old, text) = kept(&desk, recipe);
    split_largest(&desk, &old, &text);
}

#[test]
fn the_owners_of_other_years_are_kept() {
    let desk = Desk::new();
    let state = |name: &str, to: i32, bounds| (serde_json::json!({ "name": name, "from": 1000, "to": to }), bounds);
    let states = [state("Rum", 1400, [30.0, 36.0, 36.0, 42.0]), state("Nicaea", 1300, [26.0, 36.0, 30.0, 42.0])];
    desk.write("states.geojson", rectangles(&states));
    let history =
        "year = 1250\natoms.years = [1350]\nsources.polities = { path = \"states.geojson\", licence = \"own\" }\n";
    let (old, text) = kept(&desk, &format!("{ANATOLIA}{history}"));
    assert!(["owners-1350.csv", "political.png"].iter().all(|name| old.map.manifest.files.contains_key(*name)));
    split_largest(&desk, &old, &text);
}

/// Each with its heading first.
fn columns(table: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(table.as_bytes());
    let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column].to_owned()).collect()).collect()
}

#[test]
fn the_first_releases_packages_are_kept() {
    for method in ["grow", "merge", "painted"] {
        let desk = Desk::new();
        desk.copy(&format!("tests/releases/1/{method}"), "old");
        let (old, text) = (Package::open(desk.path("old/package")).unwrap(), keep(&desk, "old/package"));
        desk.write("kept.ledger.csv", desk.read("old/recipe.ledger.csv"));
        let new = desk.build("kept", &text);
        assert_eq!(new.image().unwrap(), old.image().unwrap());
        let is_encoded_anew = |name: &str| ["locations.png", "tables.bin", "map.json"].contains(&name);
        for (name, digest) in desk.digests("old/package").iter().filter(|(name, _)| !is_encoded_anew(name)) {
            match name.as_str() {
                // They gain the factions, roads and ports.
                "locations.csv" | "edges.csv" => {
                    let [was, is] = ["old/package", "out/kept"].map(|it| columns(&desk.read(&format!("{it}/{name}"))));
                    assert!(was.iter().all(|column| is.contains(column)), "{method}: {name}");
                }
                "preview.png" | "political.png" => assert!(new.map.manifest.files.contains_key(name)),
                _ => assert_eq!(&new.map.manifest.files[name], digest, "{method}: {name}"),
            }
        }
        assert_eq!((&new.map.manifest.grid, new.map.manifest.year), (&old.map.manifest.grid, old.map.manifest.year));
        split_largest(&desk, &old, &format!("{text}\n[network]\nports = false\n"));
    }
}

#[test]
fn nothing_is_replaced_and_idle_settings_are_refused() {
    let desk = Desk::new();
    desk.copy("tests/releases/1/grow/package", "old").write("taken.package/notes.txt", "mine");
    assert!(desk.refused(&["init", "--from", "old", "--out", "taken.toml"]).contains("taken.package exists already"));
    assert!(!desk.path("taken.toml").exists() && desk.read("taken.package/notes.txt") == "mine");
    keep(&desk, "old/map.json");
    assert!(desk.refused(&["init", "--from", "old", "--out", "kept.toml"]).contains("kept.toml exists already"));

    for setting in ["seed=2", "cut.land=30", "grid.width=256", "year=1900"] {
        assert!(desk.refused(&["build", "kept.toml", "--set", setting]).contains("cannot apply"), "{setting}");
    }
    assert!(desk.refused(&["build", "kept.toml", "--set", "cut.method=painted"]).contains("cannot be changed"));
    assert!(desk.refused(&["build", "kept.toml", "--out", "kept.package", "--force"]).contains("never replaced"));
}

#[test]
fn a_damaged_package_is_refused() {
    let desk = Desk::new();
    desk.copy("tests/releases/1/merge/package", "old");
    keep(&desk, "old");
    desk.write("kept.package/edges.csv", desk.read("old/edges.csv").replace('\n', "\r\n")).ok(&["build", "kept.toml"]);
    let manifest = desk.read("old/map.json");
    for name in desk.digests("old").into_keys().filter(|name| name != "map.json") {
        let bytes = std::fs::read(desk.path("old").join(&name)).unwrap();
        let (path, half) = (format!("kept.package/{name}"), &bytes[..bytes.len() / 2]);
        desk.write(&path, half);
        assert!(desk.refused(&["build", "kept.toml"]).contains("has changed since it was built"), "{name}");
        assert!(desk.refused(&["init", "--from", "kept.package"]).contains(&name));

        // With a digest that vouches for it, the damage must be found by reading.
        desk.write("kept.package/map.json", manifest.replace(&sha256(&bytes), &sha256(half)));
        if !["CREDITS.md", "tables.bin"].contains(&name.as_str()) {
            assert!(desk.refused(&["build", "kept.toml"]).contains("the package is damaged"), "{name}");
        }
        desk.write(&path, &bytes).write("kept.package/map.json", &manifest);
    }
    assert!(!desk.path("map.toml").exists() && !desk.path("map.package").exists());
}
