//! The same bytes everywhere. A package's manifest has the digest of every other file, so its own stands for them all.
//!
//! When a change is meant to alter maps, `scripts/renew-golden` writes the new digests into `tests/golden`.

use std::fs;
use std::path::Path;

use marchland_geo::flood::InstructionSet;
use marchland_package::sha256;

use crate::desk::{ANATOLIA, Desk, FRANCE, PLANET};

/// Each instruction set builds with another number of threads, and the last two builds fill the cache and use it.
fn assert_golden(desk: &Desk, recipe: &str, name: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.txt"));
    let sets = InstructionSet::all().into_iter().map(InstructionSet::name);
    let uncached = sets.zip([1, 2, 7, 3].into_iter().cycle()).map(|(set, threads)| (set, threads, true));
    let cached = [(String::new(), 4, false), (String::new(), 1, false)];
    for (run, (set, threads, is_uncached)) in uncached.chain(cached).enumerate() {
        let ledger = format!("{run}.csv");
        let mut build = desk.command(&["build", recipe, "--out", "map", "--ledger", &ledger]);
        build.args(["--threads", &threads.to_string()]).args(is_uncached.then_some("--no-cache"));
        assert!(build.env("MARCHLAND_INSTRUCTIONS", &set).output().unwrap().status.success());

        let digest = &sha256((desk.read("map/map.json") + &desk.read(&ledger)).as_bytes())[..16];
        if run == 0 && std::env::var_os("MARCHLAND_RENEW_GOLDEN").is_some() {
            fs::write(&file, format!("{digest}\n")).unwrap();
        }
        assert_eq!(digest, fs::read_to_string(&file).unwrap().trim(), "{name} on {threads} threads with {set:?}");
    }
}

#[test]
fn golden_grown_earth() {
    let edits = "edits = [{ split = \"Ankara\" }, { make = \"water\", brush = [[33, 38], [34, 39]], km = 12 }]";
    assert_golden(Desk::new().write("grown.toml", format!("{ANATOLIA}{edits}")), "grown.toml", "grown");
}

#[test]
fn golden_grown_on_a_cone() {
    let recipe = ANATOLIA.replace("width = 768", "width = 512, projection = \"lambert-conic\"");
    assert_golden(Desk::new().write("conic.toml", recipe), "conic.toml", "conic");
}

#[test]
fn golden_merged() {
    assert_golden(Desk::new().write("merged.toml", FRANCE), "merged.toml", "merged");
}

#[test]
fn golden_scenario() {
    let stated = "starts.players = 3\nrealms.count = 4\nplay.bounds = [-2, 43, 7, 50]";
    assert_golden(Desk::new().write("board.toml", format!("{FRANCE}\n{stated}")), "board.toml", "board");
}

#[test]
fn golden_drawn() {
    assert_golden(Desk::new().copy("../../examples/invented-continent", "drawn"), "drawn/recipe.toml", "drawn");
}

#[test]
fn golden_invented() {
    assert_golden(Desk::new().write("planet.toml", PLANET), "planet.toml", "invented");
}

#[test]
fn golden_painted() {
    assert_golden(Desk::new().copy("../../examples/painted-map", "painted"), "painted/recipe.toml", "painted");
}
