//! Paths that are long, are not ASCII, or are spelt as on Windows.

use std::path::Path;

use crate::desk::Desk;
use crate::modding::{JOIN, isle};

/// Runs a command that must succeed, and whose messages must have no `\\?\`.
#[track_caller]
fn plainly(desk: &Desk, arguments: &[&str]) {
    let run = desk.run(arguments);
    let said = run.stdout + &run.stderr;
    assert!(run.status == Some(0) && !said.contains(r"\\?\"), "{arguments:?}: {said}");
}

/// Of more than the 260 letters that Windows used to allow.
fn deep_folder() -> String {
    ["Ærø's Карты 地図 🗺 (2) & 100% of a long name"; 7].join("/")
}

#[test]
fn a_long_path_in_any_script_takes_a_recipe_its_cache_its_package_and_exports() {
    let (desk, deep) = (Desk::new(), deep_folder());
    let [image, recipe, package, game, cache] =
        ["isle.png", "øy.toml", "kart", "spill", "cache"].map(|name| format!("{deep}/{name}"));
    plainly(desk.paint_isle(&deep), &["init", "--from", &image, "--out", &recipe]);
    assert!(desk.read(&recipe).contains("path = \"isle.png\""));
    plainly(&desk, &["build", &recipe, "--out", &package]);
    plainly(&desk, &["check", &package]);
    for target in ["godot", "web"] {
        plainly(&desk, &["export", &package, "--to", target, "--out", &format!("{game}/{target}")]);
    }

    let mut rebuild = desk.command(&["build", &recipe, "--out", &package, "--set", "name=other"]);
    assert!(rebuild.env("MARCHLAND_CACHE", desk.path(&cache)).output().unwrap().status.success());
    assert!(desk.read(&format!("{package}/map.json")).contains("\"other\""));
    assert!(!desk.names(&format!("{cache}/results")).is_empty());
}

#[test]
fn a_mod_at_such_a_path_is_applied_to_and_put_back() {
    let (desk, deep) = (Desk::new(), deep_folder());
    let [folder, recipe] = ["øy", "øy.toml"].map(|name| format!("{deep}/{name}"));
    isle::eu4(desk.write(&format!("{deep}/notes.txt"), ""));
    std::fs::rename(desk.path("mod"), desk.path(&folder)).unwrap();
    let before = desk.digests(&format!("{folder}/map"));
    plainly(&desk, &["init", "--from", &folder, "--out", &recipe]);
    plainly(desk.write(&recipe, desk.read(&recipe) + JOIN), &["apply", &recipe]);
    assert_ne!(desk.digests(&format!("{folder}/map")), before);
    plainly(&desk, &["apply", &recipe, "--undo"]);
    assert_eq!(desk.digests(&format!("{folder}/map")), before);
}

#[test]
fn a_recipe_may_have_backslashes_and_be_saved_by_notepad() {
    let desk = Desk::new();
    desk.paint_isle("art").ok(&["build", "art/map.toml", "--out", "plain"]);
    let recipe = desk.read("art/map.toml").replace("isle.png", r"..\art\isle.png").replace('\n', "\r\n");
    desk.write("maps/map.toml", format!("\u{feff}{recipe}")).ok(&["build", "maps/map.toml"]);
    assert_eq!(desk.read("out/map/locations.csv"), desk.read("plain/locations.csv"));
}

/// Under Wine, and on GitHub's runners, the repository and the temporary folder are on different drives.
#[test]
fn a_recipe_reaches_a_file_that_is_far_away_by_any_spelling() {
    let image = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases/1/painted/provinces.png");
    for spelling in [image.canonicalize().unwrap(), image] {
        let desk = Desk::new();
        desk.ok(&["init", "--from", spelling.to_str().unwrap()]);
        let recipe = desk.read("map.toml");
        assert!(!recipe.contains("/?/") && !recipe.contains('\\'), "{recipe}");
        plainly(&desk, &["build", "map.toml"]);
    }
}

#[cfg(windows)]
#[test]
fn another_spelling_is_the_same_folder_and_the_same_source() {
    let desk = Desk::new();
    desk.paint_isle("art").ok(&["build", r"art\map.toml", "--out", r"out\map\"]);
    let verbatim = desk.path("out/map").canonicalize().unwrap();
    for (seed, out) in [r"OUT\MAP", r".\out/map", verbatim.to_str().unwrap()].into_iter().enumerate() {
        desk.ok(&["build", r"ART\map.toml", "--out", out, "--set", &format!("name=map{seed}")]);
        assert!(desk.read("out/map/map.json").contains(&format!("map{seed}")));
    }
    assert_eq!(desk.names("out"), ["map"]);
    assert_eq!(desk.names("art"), ["isle.png", "map.ledger.csv", "map.toml"]);

    std::fs::rename(desk.path("art/isle.png"), desk.path("art/Locations.PNG")).unwrap();
    desk.write("art/map.toml", desk.read("art/map.toml").replace("isle.png", "LOCATIONS.png"));
    let stderr = desk.refused(&["build", "art/map.toml", "--out", "ART", "--force"]);
    assert!(stderr.contains("never replaced") && !stderr.contains(r"\\?\"), "{stderr}");
}
