//! What the first release wrote. Every later one must open it and build on it, so `tests/releases/1` is never rewritten.

use marchland_map::Board;
use marchland_package::{Location, Package};

use crate::desk::Desk;

const METHODS: [&str; 3] = ["grow", "merge", "painted"];

#[test]
fn its_packages_open_whole() {
    let desk = Desk::new();
    desk.copy("tests/releases/1", "old");
    for method in METHODS {
        let folder = format!("old/{method}/package");
        let (package, board) = (Package::open(desk.path(&folder)).unwrap(), Board::open(desk.path(&folder)).unwrap());

        assert_eq!((package.check().unwrap(), package.map.manifest.method.as_str()), (Vec::new(), method));
        for location in &package.map.locations {
            let found = board.by_key(&location.key).unwrap();
            assert_eq!((found.serial(), found.name()), (location.serial, location.name.as_str()));
        }

        desk.ok(&["export", &folder, "--to", "geojson", "--out", method]);
    }
}

#[test]
fn its_owners_are_factions_and_its_own_columns_outlast_the_new_ones() {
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

#[test]
fn its_recipes_and_ledgers_can_be_extended() {
    let desk = Desk::new();
    desk.copy("tests/releases/1", "old");
    for method in METHODS {
        let (recipe, folder) = (format!("old/{method}/recipe.toml"), format!("old/{method}/package"));
        let old = Package::open(desk.path(&folder)).unwrap().map;
        let largest =
            old.locations.iter().filter(|location| location.is_land()).max_by_key(|location| location.area_km2 as u64);
        desk.write(&recipe, desk.read(&recipe) + &format!("\n[[edits]]\nsplit = \"{}\"\n", largest.unwrap().key));
        desk.ok(&["build", &recipe, "--out", &folder]);
        desk.ok(&["check", &folder]);
        let new = Package::open(desk.path(&folder)).unwrap().map;
        assert_eq!(new.locations.len(), old.locations.len() + 1, "{method}");
        assert!(old.locations.iter().all(|old| new.find(&old.key).unwrap().serial == old.serial), "{method}");
    }
}

/// `edited` has only the tables and the image of what 0.1.0 built from `edited.toml`. Shapes last only while the cut
/// does, so the ridges are those of then, with the cost that they had.
#[test]
fn its_hand_work_keeps_its_shapes_keys_and_groups_even_after_a_draft() {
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

#[test]
fn its_ledger_is_refused_if_it_has_been_cut_short() {
    let desk = Desk::new();
    let ledger = desk.copy("tests/releases/1/grow", ".").read("recipe.ledger.csv");
    let half: String = ledger.split_inclusive('\n').take(ledger.lines().count() / 2).collect();
    assert!(desk.write("recipe.ledger.csv", half).refused(&["build", "recipe.toml"]).contains("cut short"));
}
