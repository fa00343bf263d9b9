//! What every command that writes must leave alone.

use std::fs;

use crate::desk::{ANATOLIA, Desk};

/// Each command that writes into `there`, with one of the files that it writes.
const WRITERS: [(&str, &str); 9] = [
    ("build new.toml", "locations.csv"),
    ("build new.toml", "map.json"),
    ("export out/new --to svg", "map.svg"),
    ("export out/new --to json", "world.json"),
    ("export out/new --to geojson", "locations.geojson"),
    ("export out/new --to web", "index.html"),
    ("export out/new --to godot", "addons/marchland/view/map.gdshader"),
    ("export out/new --to godot", "map/CREDITS.md"),
    ("diff out/old out/new", "successors.csv"),
];

/// The packages `out/old` and `out/new`.
fn two_maps() -> Desk {
    let desk = Desk::new();
    desk.build("old", &ANATOLIA.replace("land = 220", "land = 100"));
    desk.build("new", ANATOLIA);
    desk
}

fn words<'a>(line: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    line.split(' ').chain(more.iter().copied()).collect()
}

#[test]
fn a_file_that_is_not_ours_or_has_changed_goes_only_by_force() {
    let desk = two_maps();
    for (number, (line, name)) in WRITERS.into_iter().enumerate() {
        let (out, file) = (format!("there{number}"), format!("there{number}/{name}"));
        desk.write(&format!("{out}/project.godot"), "mine").write(&file, "mine");
        let stderr = desk.refused(&words(line, &["--out", &out]));
        assert!(stderr.contains(name) && stderr.contains("--force"), "{stderr}");
        assert_eq!(fs::read_dir(desk.path(&out)).unwrap().count(), 2, "{line}");
        assert_eq!(desk.read(&file), "mine");

        desk.ok(&words(line, &["--out", &out, "--force"]));
        let written = desk.read(&file);
        desk.write(&file, written.replacen('e', "E", 1));
        assert!(desk.refused(&words(line, &["--out", &out])).contains(name), "{line}");
        desk.ok(&words(line, &["--out", &out, "--force"]));
        assert_eq!((desk.read(&file), desk.read(&format!("{out}/project.godot"))), (written, "mine".into()));
    }
}

#[test]
fn our_own_files_are_renewed_even_with_the_line_ends_that_git_gives_them() {
    let desk = two_maps();
    for (line, name) in WRITERS {
        desk.ok(&words(line, &["--out", "fresh", "--force"]));
        desk.write("there/project.godot", "").ok(&words(&line.replace("new", "old"), &["--out", "there"]));
        let file = format!("there/{name}");
        desk.write(&file, desk.read(&file).replace('\n', "\r\n")).ok(&words(line, &["--out", "there"]));
        assert_eq!(desk.read(&file), desk.read(&format!("fresh/{name}")), "{line}");
        fs::remove_dir_all(desk.path("there")).unwrap();
    }
}

#[test]
fn a_renamed_map_in_the_manifest_is_a_change() {
    let desk = two_maps();
    desk.write("out/new/map.json", desk.read("out/new/map.json").replace("\"new\"", "\"My world\""));
    assert!(desk.refused(&["build", "new.toml"]).contains("map.json"));
}

#[test]
fn several_exports_share_a_folder() {
    let desk = two_maps();
    for line in ["export out/old --to svg", "export out/old --to json", "export out/new --to svg"] {
        desk.ok(&words(line, &["--out", "out/new"]));
    }
    desk.ok(&["build", "old.toml", "--out", "out/new"]);
    assert!(["map.svg", "world.json"].iter().all(|name| desk.path("out/new").join(name).is_file()));
}

#[test]
fn not_even_force_replaces_what_the_map_is_made_from() {
    let desk = Desk::new();
    desk.copy("../../examples/invented-continent", "isle");
    let before = desk.digests("isle");
    let stderr = desk.refused(&["build", "isle/recipe.toml", "--out", "isle", "--force"]);
    assert!(stderr.contains("heights.png") && !stderr.contains("--force"), "{stderr}");
    assert_eq!(desk.digests("isle"), before);

    // An export is given only the package, and still knows the recipe's sources.
    desk.copy("../../examples/real-country", "land");
    fs::rename(desk.path("land/provinces.geojson"), desk.path("land/locations.geojson")).unwrap();
    desk.write("land/recipe.toml", desk.read("land/recipe.toml").replace("provinces.geojson", "locations.geojson"));
    desk.ok(&["build", "land/recipe.toml", "--out", "map"]);
    for (target, out) in [("geojson", "land"), ("topojson", "map")] {
        let before = desk.digests(out);
        assert!(desk.refused(&["export", "map", "--to", target, "--out", out, "--force"]).contains("never replaced"));
        assert_eq!(desk.digests(out), before);
    }

    // And still does when the project has moved, and the build used no cache.
    desk.ok(&["build", "land/recipe.toml", "--out", "land/map", "--no-cache", "--set", "seed=7"]);
    fs::rename(desk.path("land"), desk.path("moved")).unwrap();
    let stderr = desk.refused(&["export", "moved/map", "--to", "geojson", "--out", "moved", "--force"]);
    assert!(stderr.contains("never replaced"), "{stderr}");
}

#[test]
fn an_export_of_the_first_release_is_renewed_with_force_once() {
    let desk = two_maps();
    let export = |package: &'static str| vec!["export", package, "--to", "godot", "--out", "game"];
    desk.ok(&export("out/old"));
    fs::remove_file(desk.path("game/.marchland-godot.sha256")).unwrap();
    desk.write("game/map/ids/7_3.png", "of a larger map").write("game/map/ids/enemies.json", "mine");

    let stderr = desk.refused(&export("out/new"));
    assert!(stderr.contains("0.1.0") && stderr.contains("map/ids/7_3.png") && !stderr.contains("map.gd"), "{stderr}");
    desk.ok(&[export("out/new"), vec!["--force"]].concat());
    assert!(!desk.path("game/map/ids/7_3.png").exists());
    desk.ok(&export("out/old"));
    assert_eq!(desk.read("game/map/ids/enemies.json"), "mine");
}

#[cfg(unix)]
#[test]
fn folders_stay_themselves_and_everything_keeps_its_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    let desk = two_maps();
    let set_mode = |name: &str, mode| fs::set_permissions(desk.path(name), fs::Permissions::from_mode(mode)).unwrap();
    let mode = |name: &str| desk.path(name).metadata().unwrap().mode() & 0o777;
    fs::rename(desk.path("old.ledger.csv"), desk.path("kept.csv")).unwrap();
    symlink("kept.csv", desk.path("old.ledger.csv")).unwrap();
    let modes = [("out/new", 0o750), ("out/new/locations.csv", 0o600), ("kept.csv", 0o640)];
    modes.iter().for_each(|&(name, mode)| set_mode(name, mode));
    let inode = desk.path("out/new").metadata().unwrap().ino();

    let mut build = desk.command(&["build", "../../old.toml", "--out", "."]);
    assert!(build.current_dir(desk.path("out/new")).output().unwrap().status.success());
    desk.write("out/new/private/notes.txt", "mine");
    set_mode("out/new/private", 0o700);
    desk.ok(&["build", "new.toml"]);

    assert_eq!(desk.path("out/new").metadata().unwrap().ino(), inode);
    assert_eq!(modes.map(|(name, _)| (name, mode(name))), modes);
    assert_eq!(mode("out/new/private"), 0o700);
    assert!(desk.path("old.ledger.csv").is_symlink());
}

#[test]
fn names_like_formulas_stay_text_and_own_columns_keep_their_types() {
    let desk = Desk::new();
    let entries = r#"
        places = [{ key = "sum", name = "=1+1", lon = 34, lat = 39.5 }]
        anchors = [{ key = "shire", name = "@Shire", level = "province", points = [[34, 39.5]], reach_km = 100 }]
        edits = [{ link = ["istanbul", "sum"], name = "+Ferry" }]
        overrides = [{ place = "sum", owner = "'-Realm", tax = -2.5, code = "-7", holy = true, forts = 3 }]"#;
    let package = desk.build("map", &format!("{ANATOLIA}{entries}"));
    for (file, cells) in [
        ("out/map/locations.csv", &[",'=1+1,", ",''-Realm,", ",'-7,", ",-2.5"][..]),
        ("out/map/groups.csv", &[",'@Shire,"]),
        ("out/map/edges.csv", &[",'+Ferry"]),
        ("map.ledger.csv", &[",'=1+1,"]),
    ] {
        assert!(cells.iter().all(|cell| desk.read(file).contains(cell)), "{file}");
    }
    let location = package.map.find("sum").unwrap();
    assert_eq!([&location.name, &location.owner, &location.extra["code"]], ["=1+1", "'-Realm", "-7"]);

    desk.ok(&["export", "out/map", "--to", "json", "--out", "shapes"]);
    let board: serde_json::Value = serde_json::from_str(&desk.read("shapes/world.json")).unwrap();
    let inspected: serde_json::Value =
        serde_json::from_str(&desk.ok(&["inspect", "out/map", "sum", "--json"])).unwrap();
    for record in [&board["locations"][location.id as usize - 1], &inspected["location"]] {
        let own = ["name", "tax", "code", "holy", "forts"].map(|column| record[column].to_string());
        assert_eq!(own, ["\"=1+1\"", "-2.5", "\"-7\"", "true", "3"]);
    }
}
