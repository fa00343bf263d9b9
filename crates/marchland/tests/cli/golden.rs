//! The same bytes everywhere. A package's manifest has the digest of every other file, so its own stands for them all.
//!
//! When a change is meant to alter maps, put the digests that these tests report in their place.

use marchland_geo::flood::InstructionSet;
use marchland_package::sha256;

use crate::desk::{ANATOLIA, Desk, FRANCE};

/// Each instruction set builds with another number of threads, and the last two builds fill the cache and use it.
fn assert_golden(desk: &Desk, recipe: &str, digest: &str) {
    let sets = InstructionSet::all().into_iter().map(InstructionSet::name);
    let uncached = sets.zip([1, 2, 7, 3].into_iter().cycle()).map(|(set, threads)| (set, threads, true));
    for (run, (set, threads, is_uncached)) in
        uncached.chain([(String::new(), 4, false), (String::new(), 1, false)]).enumerate()
    {
        let mut build = desk.command(&[
            "build",
            recipe,
            "--out",
            "map",
            "--threads",
            &threads.to_string(),
            "--ledger",
            &format!("{run}.csv"),
        ]);
        assert!(
            build
                .args(is_uncached.then_some("--no-cache"))
                .env("MARCHLAND_INSTRUCTIONS", &set)
                .output()
                .unwrap()
                .status
                .success()
        );
        let found = sha256((desk.read("map/map.json") + &desk.read(&format!("{run}.csv"))).as_bytes());
        assert_eq!(&found[..16], digest, "{recipe} on {threads} threads with {set:?}");
    }
}

#[test]
fn golden_grown_earth() {
    let edits = "edits = [{ split = \"Ankara\" }, { make = \"water\", brush = [[33, 38], [34, 39]], km = 12 }]";
    assert_golden(Desk::new().write("grown.toml", format!("{ANATOLIA}{edits}")), "grown.toml", "0d73c28973b8dfe6");
}

#[test]
fn golden_grown_on_a_cone() {
    let recipe = ANATOLIA.replace("width = 768", "width = 512, projection = \"lambert-conic\"");
    assert_golden(Desk::new().write("conic.toml", recipe), "conic.toml", "e17f05e0f688e24a");
}

#[test]
fn golden_merged() {
    assert_golden(Desk::new().write("merged.toml", FRANCE), "merged.toml", "59064d90b4bb23f7");
}

#[test]
fn golden_drawn() {
    assert_golden(
        Desk::new().copy("../../examples/invented-continent", "drawn"),
        "drawn/recipe.toml",
        "87867670aa07cf18",
    );
}

#[test]
fn golden_painted() {
    assert_golden(Desk::new().copy("../../examples/painted-map", "painted"), "painted/recipe.toml", "ddcf8761a3082367");
}
