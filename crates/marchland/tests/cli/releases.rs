//! What each release wrote, in `tests/releases/N`. Every later one must open it and build on it, so those folders are
//! never rewritten. Each has, for each method, a recipe with its ledger and its package.

use std::collections::BTreeSet;

use marchland_map::Board;
use marchland_package::{Location, Map, Package};
use serde_json::{Value, json};

use crate::desk::Desk;

const RELEASES: [u32; 2] = [1, 2];
const METHODS: [&str; 3] = ["grow", "merge", "painted"];

/// A copy of what one release wrote by one method.
struct Sample {
    release: u32,
    method: &'static str,
    desk: Desk,
    map: Map,
}

impl Sample {
    fn new(release: u32, method: &'static str) -> Self {
        // A failed test shows its output, and so the sample that it failed on.
        println!("tests/releases/{release}/{method}");
        let desk = Desk::new();
        let map = open(desk.copy(&format!("tests/releases/{release}/{method}"), "."), "package");
        Self { release, method, desk, map }
    }

    fn all() -> impl Iterator<Item = Self> {
        RELEASES.into_iter().flat_map(|release| METHODS.map(|method| (release, method))).map(|it| Self::new(it.0, it.1))
    }

    /// Adds a split to a recipe and builds it. The map must gain one location, and keep every key and serial.
    fn extend(&self, recipe: &str, out: &str) -> Map {
        let land = self.map.locations.iter().filter(|location| location.is_land());
        let largest = &land.max_by_key(|location| location.area_km2 as u64).unwrap().key;
        self.desk.write(recipe, self.desk.read(recipe) + &format!("\n[[edits]]\nsplit = \"{largest}\"\n"));
        self.desk.ok(&["build", recipe, "--out", out]);
        self.desk.ok(&["check", out]);

        let new = open(&self.desk, out);
        let (was, is) = (serials(&self.map), serials(&new));
        assert_eq!(was.difference(&is).collect::<Vec<_>>(), Vec::<&(&str, u32)>::new());
        assert_eq!(is.len(), was.len() + 1);
        // The ledger also has the serials of the locations that were joined away.
        let serial = is.difference(&was).next().unwrap().1.to_string();
        let ledger = self.desk.read(&recipe.replace(".toml", ".ledger.csv"));
        assert_eq!(ledger.lines().filter(|row| row.split(',').nth(1) == Some(&serial)).count(), 1);
        new
    }
}

fn open(desk: &Desk, folder: &str) -> Map {
    Package::open(desk.path(folder)).unwrap().map
}

fn serials(map: &Map) -> BTreeSet<(&str, u32)> {
    map.locations.iter().map(|location| (location.key.as_str(), location.serial)).collect()
}

/// What every recipe from the second release on states, as the runtime reads it.
fn assert_has_what_was_stated(board: &Board) {
    let faction = board.factions().find(|faction| faction.extra("knights") == Some("300")).unwrap();
    assert_eq!(faction.colour(), [0x2a, 0x52, 0xa0]);
    let granary = faction.holdings().find(|location| location.extra("granary") == Some("true")).unwrap();
    assert_eq!([granary.extra("tithe"), granary.extra("motto")], [Some("2.5"), Some("=1+1")]);
    assert!(granary.steps().any(|step| (step.edge().name(), step.edge().road()) == (Some("Via Regia"), Some(3))));
    assert!(board.edges().any(|edge| edge.is_closed()));
    assert!(board.locations().any(|location| location.port().is_some()));
}

#[test]
fn their_packages_open_whole() {
    for Sample { release, method, desk, map } in Sample::all() {
        assert_eq!(map.manifest.method.as_str(), method);
        assert_eq!(
            serde_json::from_str::<Value>(&desk.ok(&["check", "package", "--json"])).unwrap()["faults"],
            json!([])
        );
        let last = map.locations.last().unwrap();
        assert!(desk.ok(&["inspect", "package", &last.key]).contains(&last.name));

        let board = Board::open(desk.path("package")).unwrap();
        assert_eq!((board.locations().len(), board.edges().len()), (map.locations.len(), map.edges.len()));
        for location in &map.locations {
            let found = board.by_key(&location.key).unwrap();
            assert_eq!((found.serial(), found.name()), (location.serial, location.name.as_str()));
        }
        if release > 1 {
            assert_has_what_was_stated(&board);
        }
    }
}

#[test]
fn their_packages_can_be_exported() {
    for Sample { release, desk, map, .. } in Sample::all() {
        for target in ["geojson", "json"] {
            desk.ok(&["export", "package", "--to", target, "--out", target]);
        }
        let world: Value = serde_json::from_str(&desk.read("json/world.json")).unwrap();
        let locations = world["locations"].as_array().unwrap();
        let exported = locations.iter().map(|it| (it["key"].as_str().unwrap(), it["serial"].as_u64().unwrap() as u32));
        assert_eq!(exported.collect::<BTreeSet<_>>(), serials(&map));
        if release > 1 {
            let granary = locations.iter().find(|location| location["granary"] == json!(true)).unwrap();
            assert_eq!([&granary["tithe"], &granary["motto"]], [&json!(2.5), &json!("=1+1")]);
            assert!(world["roads"].as_array().unwrap().iter().any(|road| road["key"] == "via_regia"));
        }
    }
}

#[test]
fn their_recipes_and_ledgers_can_be_extended() {
    for sample in Sample::all() {
        let new = sample.extend("recipe.toml", "package");
        if sample.release > 1 {
            assert_has_what_was_stated(&Board::open(sample.desk.path("package")).unwrap());
            assert!(sample.map.factions.iter().all(|old| new.faction(&old.key).is_some()));
            assert!(sample.map.groups.iter().all(|old| new.groups.iter().any(|group| group.key == old.key)));
        }
    }
}

/// A build with no ledger would give the same keys by itself, so this plants one that only the ledger can give.
#[test]
fn their_ledgers_decide_the_keys() {
    for release in RELEASES {
        let Sample { desk, map, .. } = Sample::new(release, "painted");
        let ledger = desk.read("recipe.ledger.csv").replace("alervomova", "planted");
        desk.write("recipe.ledger.csv", ledger).ok(&["build", "recipe.toml"]);
        assert_eq!(open(&desk, "out/recipe").find("planted").unwrap().serial, map.find("alervomova").unwrap().serial);
    }
}

#[test]
fn their_packages_can_be_started_from_and_extended() {
    for sample in Sample::all() {
        let desk = &sample.desk;
        desk.ok(&["init", "--from", "package", "--out", "kept.toml"]);
        desk.write("kept.ledger.csv", desk.read("recipe.ledger.csv")).ok(&["build", "kept.toml"]);
        let [old, kept] = ["package", "out/kept"].map(|folder| Package::open(desk.path(folder)).unwrap());
        assert_eq!((kept.image().unwrap(), serials(&kept.map)), (old.image().unwrap(), serials(&old.map)));

        sample.extend("kept.toml", "out/kept");
        if sample.release > 1 {
            assert_has_what_was_stated(&Board::open(desk.path("out/kept")).unwrap());
        }
    }
}

#[test]
fn their_ledgers_are_refused_if_they_have_been_cut_short() {
    for release in RELEASES {
        let desk = Sample::new(release, "grow").desk;
        let ledger = desk.read("recipe.ledger.csv");
        let half: String = ledger.split_inclusive('\n').take(ledger.lines().count() / 2).collect();
        assert!(desk.write("recipe.ledger.csv", half).refused(&["build", "recipe.toml"]).contains("cut short"));
    }
}

#[test]
fn the_first_releases_owners_are_factions_and_its_own_columns_outlast_the_new_ones() {
    let desk = Desk::new();
    let table = desk.copy("tests/releases/1/grow/package", "old").read("old/locations.csv");
    let with_own =
        |(row, line): (usize, &str)| format!("{line},{}\n", if row == 0 { "faction,port" } else { "horde,true" });
    desk.write("old/locations.csv", table.lines().enumerate().map(with_own).collect::<String>());

    let map = Package::open(desk.path("old")).unwrap().map;
    let held = map.locations.iter().find(|location| !location.owner.is_empty()).unwrap();
    assert_eq!([&held.extra["own_faction"], &held.extra["own_port"], &held.port], ["horde", "true", ""]);
    assert_eq!(map.faction(&held.faction).unwrap().name, held.owner);
}

/// `edited` has only the tables and the image of what 0.1.0 built from `edited.toml`. Shapes last only while the cut
/// does, so the ridges are those of then, with the cost that they had.
#[test]
fn the_first_releases_hand_work_keeps_its_shapes_keys_and_groups_even_after_a_draft() {
    for (method, draft) in METHODS.into_iter().flat_map(|method| [(method, None), (method, Some("seed=2"))]) {
        let desk = Desk::new();
        desk.copy(&format!("tests/releases/1/{method}"), ".");
        let old = Package::open(desk.path("edited")).unwrap();
        if let Some(setting) = draft {
            desk.ok(&["build", "edited.toml", "--set", setting, "--out", "draft"]);
        }
        for _ in 0..2 {
            let ridges = ["--set", "borders.ridge_m=38", "--set", "generate.detail=false"];
            let run = desk.run(&[&["build", "edited.toml"], &ridges[..]].concat());
            assert!(run.status == Some(0) && !run.stderr.contains("edited.toml"), "{method}: {}", run.stderr);
            let new = Package::open(desk.path("out/edited")).unwrap();
            assert_eq!(
                (new.map.locations.len(), new.map.groups.len()),
                (old.map.locations.len(), old.map.groups.len())
            );
            for was in &old.map.locations {
                let is = new.map.find(&was.key).unwrap();
                // A resource follows from the terrain, which is now measured otherwise.
                let kept = |it: &Location| {
                    let mut columns = it.extra.clone();
                    columns.remove("resource");
                    (it.serial, it.owner.clone(), columns)
                };
                assert_eq!(kept(is), kept(was), "{}", was.key);
                assert!((is.area_km2 / was.area_km2 - 1.0).abs() < 0.02, "{}", was.key);
                let chain = |package: &Package, it| {
                    package.map.groups_of(it).map(|group| group.key.clone()).collect::<Vec<_>>()
                };
                assert_eq!(chain(&new, is), chain(&old, was), "{}", was.key);
            }
        }
    }
}
