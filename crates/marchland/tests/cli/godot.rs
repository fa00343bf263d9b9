//! `marchland export --to godot`. What needs Godot itself is in `.ci/godot`.

use std::fs;
use std::path::{Path, PathBuf};

use marchland_map::{Board, EdgeKind};
use marchland_package::image;

use crate::desk::{ANATOLIA, Desk};

const EXPORT: [&str; 6] = ["export", "out/map", "--to", "godot", "--out", "game"];

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn the_project_holds_the_whole_add_on_and_every_id() {
    let desk = Desk::new();
    // One pixel too wide for a single tile.
    let package = desk.build("map", &ANATOLIA.replace("width = 768", "width = 2049, height = 1024"));
    desk.ok(&EXPORT);

    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../marchland-godot/project");
    for source in files_under(&sources) {
        assert!(desk.path("game").join(source.strip_prefix(&sources).unwrap()).is_file(), "{source:?} was left out");
    }
    let map = desk.path("game/map");
    assert_eq!(Board::open(&map).unwrap().locations().len(), package.map.locations.len());
    assert_eq!(fs::read(map.join("CREDITS.md")).ok(), package.file("CREDITS.md").unwrap());

    let tile = |column| image::decode_ids(&fs::read(map.join(format!("ids/{column}_0.png"))).unwrap(), [1025, 1024]);
    let tiles = [0, 1].map(|column| tile(column).unwrap());
    for (y, xs, id) in package.ids().unwrap().iter() {
        assert!(xs.into_iter().all(|x| tiles[x as usize / 1025].get([x % 1025, y]).swap_bytes() >> 8 == id));
    }
    assert!(fs::read_to_string(map.join("ids/1_0.png.import")).unwrap().contains("importer=\"keep\""));

    desk.build("map", ANATOLIA);
    desk.ok(&EXPORT);
    assert!(!map.join("ids/1_0.png").exists() && desk.path("game/demo/demo.gd").exists());
}

#[test]
fn other_files_are_left_alone_and_only_a_project_gains_the_map() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    desk.write("game/map/notes.txt", "mine");
    assert!(desk.refused(&EXPORT).contains("this is not a Godot project"));
    assert_eq!(files_under(&desk.path("game")).len(), 1);

    desk.write("game/project.godot", "mine").write("game/addons/marchland/map.gd.uid", "mine");
    desk.ok(&EXPORT);
    let own = ["project.godot", "map/notes.txt", "addons/marchland/map.gd.uid"];
    assert_eq!(own.map(|name| desk.read(&format!("game/{name}"))), ["mine"; 3]);
    let others = ["map/tables.bin", "addons/marchland/map.gd", "demo"];
    assert_eq!(others.map(|name| desk.path("game").join(name).exists()), [true, true, false]);
}

#[test]
fn a_project_learns_of_the_classes_that_it_lacks() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    let (cache, own) = ("game/.godot/global_script_class_cache.cfg", "list=[{\n\"class\": &\"Mine\"\n}");
    desk.write("game/project.godot", "mine").write(cache, format!("{own}]\n")).ok(&EXPORT);
    let classes = desk.read(cache);
    assert!(classes.starts_with(&format!("{own},\n{{")) && classes.ends_with("}]\n"), "{classes}");
    assert_eq!(classes.matches("&\"MarchlandFaction\"").count(), 1);
    desk.ok(&EXPORT);
    assert_eq!(desk.read(cache), classes);
}

#[test]
fn a_package_of_the_first_release_gains_factions_and_shores() {
    let desk = Desk::new();
    desk.copy("tests/releases/1/grow/package", "out/map").ok(&EXPORT);
    let board = Board::open(desk.path("game/map")).unwrap();
    assert!(board.factions().len() > 0);
    let is_crossing = |kind| matches!(kind, EdgeKind::Strait | EdgeKind::Route);
    assert!(board.edges().any(|edge| is_crossing(edge.kind())));
    assert!(board.edges().all(|edge| edge.shores().is_some() == is_crossing(edge.kind())));
    assert_eq!(desk.read("game/map/roads.json"), "[]");
}

#[test]
fn a_name_cannot_become_a_setting() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    let manifest = desk.read("out/map/map.json").replace(r#""name": "map""#, r#""name": "a\\\"\n[autoload]""#);
    desk.write("out/map/map.json", manifest).ok(&EXPORT);
    let settings = desk.read("game/project.godot");
    assert!(settings.lines().any(|line| line == r#"config/name="a\\\" [autoload]""#), "{settings}");
}
