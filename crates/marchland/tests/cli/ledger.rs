//! The ledger's file through accidents: damage, renaming, branches and builds at once.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use marchland_package::Package;

use crate::desk::{ANATOLIA, Desk};

fn serials(package: &Package) -> BTreeMap<String, u32> {
    package.map.locations.iter().map(|location| (location.key.clone(), location.serial)).collect()
}

/// With a map whose serials are not those of a first build.
fn with_a_past() -> Desk {
    let desk = Desk::new();
    desk.build("map", &ANATOLIA.replace("land = 220", "land = 150"));
    desk.build("map", ANATOLIA);
    desk
}

#[test]
fn a_damaged_one_stops_the_build_and_is_left_alone() {
    let desk = with_a_past();
    let (ledger, package) = (desk.read("map.ledger.csv"), desk.digests("out/map"));
    let ankara = ledger.find("\nankara,").unwrap();
    let without_the_first_rows =
        ledger[..ledger.find('\n').unwrap()].to_owned() + &ledger[ledger.find("\nkonya,").unwrap()..];
    for (damaged, message) in [
        (ledger.replacen("\nankara", "\n<<<<<<< HEAD\nankara", 1), "merge conflict"),
        (ledger[..ankara + 9].into(), "cut short"),
        (ledger[..ankara + 1].into(), "cut short"),
        (ledger.replacen("\nankara,", "\nankara,x", 1), "for its serial"),
        (without_the_first_rows, "does not know them"),
    ] {
        let stderr = desk.write("map.ledger.csv", &damaged).refused(&["build", "map.toml"]);
        assert!(stderr.contains(message), "{stderr}");
        assert!(desk.read("map.ledger.csv") == damaged && desk.digests("out/map") == package);
    }
}

#[test]
fn a_recipe_that_is_renamed_or_has_lost_it_is_not_renumbered_unasked() {
    let desk = with_a_past();
    fs::rename(desk.path("map.toml"), desk.path("atlas.toml")).unwrap();
    assert!(desk.refused(&["build", "atlas.toml"]).contains("map.ledger.csv has no recipe"));

    fs::remove_file(desk.path("map.ledger.csv")).unwrap();
    assert!(desk.refused(&["build", "atlas.toml", "--out", "out/map"]).contains("atlas.ledger.csv is missing"));
    assert!(!desk.path("atlas.ledger.csv").exists());
    desk.ok(&["build", "atlas.toml", "--out", "out/map", "--force"]);
}

#[test]
fn a_build_that_adds_nothing_does_not_write_it() {
    let desk = with_a_past();
    let resaved = desk.read("map.ledger.csv").replace('\n', "\r\n");
    desk.write("map.ledger.csv", &resaved).build("map", &ANATOLIA.replace("land = 220", "land = 150"));
    assert!(desk.read("map.ledger.csv") == resaved);
}

/// Builds each entry on a branch of its own, merges the ledgers as git does, and builds both. Returns whether the merge
/// was clean, the serials on each branch and after it, and the last build's warnings.
fn merge(desk: &Desk, recipe: &str, entries: [&str; 2]) -> (bool, [BTreeMap<String, u32>; 3], String) {
    desk.build("map", recipe);
    let base = desk.read("map.ledger.csv");
    let [ours, theirs] = [0, 1].map(|side| {
        let built = desk.write("map.ledger.csv", &base).build("map", &format!("{recipe}{}", entries[side]));
        desk.write(["ours", "theirs"][side], desk.read("map.ledger.csv"));
        serials(&built)
    });
    desk.write("base", base);
    let mut git = Command::new("git");
    let git = git.args(["merge-file", "ours", "base", "theirs"]).current_dir(desk.path("")).status().unwrap();
    desk.write("map.ledger.csv", desk.read("ours")).write("map.toml", format!("{recipe}{}", entries.concat()));
    let run = desk.run(&["build", "map.toml"]);
    assert!(run.status == Some(0) && !desk.read("map.ledger.csv").contains("<<<<"), "{}", run.stderr);
    (git.success(), [ours, theirs, serials(&Package::open(desk.path("out/map")).unwrap())], run.stderr)
}

fn place(key: &str, [lon, lat]: [f64; 2]) -> String {
    format!("[[places]]\nkey = '{key}'\nlon = {lon}\nlat = {lat}\n")
}

#[test]
fn two_branches_that_each_add_a_location_merge_and_keep_their_serials() {
    let west = place("fort_a", [30.0, 39.0]);
    for (other, must_be_clean) in [
        (place("fort_b", [36.0, 39.0]), true),
        ("[[edits]]\nsplit = 'konya'\n".into(), true),
        (place("fort_b", [30.0, 39.05]), false),
    ] {
        let (is_clean, [ours, theirs, merged], warnings) = merge(&Desk::new(), ANATOLIA, [&west, &other]);
        assert!((is_clean || !must_be_clean) && warnings.is_empty(), "{other}{warnings}");
        assert_eq!(merged, ours.into_iter().chain(theirs).collect());
    }
}

#[test]
fn on_a_painted_map_the_second_of_two_branches_gets_the_next_number_and_a_warning() {
    let desk = Desk::new();
    let recipe = desk.copy("tests/releases/1/painted", ".").read("recipe.toml");
    let (_, [ours, theirs, merged], warnings) =
        merge(&desk, &recipe, [&place("fort_a", [5.0, 30.0]), &place("fort_b", [110.0, 30.0])]);
    assert_eq!((ours["fort_a"], theirs["fort_b"] + 1), (merged["fort_a"], merged["fort_b"]));
    assert!(warnings.contains("`fort_b` now has the serial") && desk.run(&["build", "map.toml"]).stderr.is_empty());
}

#[test]
fn builds_at_once_take_turns_and_give_no_serial_twice() {
    let desk = with_a_past();
    let build = |seed: u32| {
        let out = format!("seed-{seed}");
        desk.ok(&["build", "map.toml", "--out", &out, "--set", &format!("seed={seed}")]);
        serials(&Package::open(desk.path(&out)).unwrap())
    };
    let all =
        std::thread::scope(|scope| [2, 3, 4].map(|seed| scope.spawn(move || build(seed))).map(|it| it.join().unwrap()));
    let mut keys = BTreeMap::new();
    for (key, serial) in all.iter().flatten() {
        assert_eq!(*keys.entry(serial).or_insert(key), key);
    }
    assert_eq!(build(3), all[1]);
}
