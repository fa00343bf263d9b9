//! `marchland export --to godot`. What needs Godot itself is in `.ci/godot`.

use std::fs;
use std::path::{Path, PathBuf};

use marchland_map::{Board, Package, image};

use crate::{levant, marchland, text};

fn export(out: &Path) -> Result<String, String> {
    marchland(&["export", text(levant()), "--to", "godot", "--out", text(out)])
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn the_project_holds_the_whole_add_on_and_every_id() {
    let out = tempfile::tempdir().unwrap();
    export(out.path()).unwrap();

    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../marchland-godot/project");
    for source in files_under(&sources) {
        assert!(out.path().join(source.strip_prefix(&sources).unwrap()).is_file(), "{source:?} was left out");
    }
    let (package, map) = (Package::open(levant()).unwrap(), out.path().join("map"));
    assert_eq!(Board::open(&map).unwrap().locations().len(), package.map.locations.len());
    assert_eq!(fs::read(map.join("CREDITS.md")).ok(), package.file("CREDITS.md").unwrap());

    let tile = |column| image::decode_ids(&fs::read(map.join(format!("ids/{column}_0.png"))).unwrap(), [1025, 1024]);
    let tiles = [0, 1].map(|column| tile(column).unwrap());
    for (y, xs, id) in package.ids().unwrap().iter() {
        assert!(xs.into_iter().all(|x| tiles[x as usize / 1025].get([x % 1025, y]).swap_bytes() >> 8 == id));
    }
    assert!(fs::read_to_string(map.join("ids/1_0.png.import")).unwrap().contains("importer=\"keep\""));
}

#[test]
fn an_existing_project_gains_the_map_and_keeps_its_own_files() {
    let out = tempfile::tempdir().unwrap();
    let own = ["project.godot", "map/notes.txt", "addons/marchland/map.gd.uid"];
    for name in own.into_iter().chain(["map/ids/7_3.png"]) {
        fs::create_dir_all(out.path().join(name).parent().unwrap()).unwrap();
        fs::write(out.path().join(name), "mine").unwrap();
    }
    export(out.path()).unwrap();
    assert_eq!(own.map(|name| fs::read_to_string(out.path().join(name)).unwrap()), ["mine"; 3]);
    let exists = ["map/tables.bin", "addons/marchland/map.gd", "map/ids/7_3.png", "demo"]
        .map(|name| out.path().join(name).exists());
    assert_eq!(exists, [true, true, false, false]);
}

#[test]
fn a_folder_of_other_things_is_left_alone() {
    let out = tempfile::tempdir().unwrap();
    fs::write(out.path().join("thesis.txt"), "mine").unwrap();
    assert!(export(out.path()).unwrap_err().contains("this is not a Godot project"));
    assert_eq!(files_under(out.path()).len(), 1);
}

#[test]
fn a_name_cannot_become_a_setting() {
    let (mut package, out) = (Package::open(levant()).unwrap(), tempfile::tempdir().unwrap());
    package.map.manifest.name = "a\\\"\n[autoload]".into();
    marchland_godot::export(&package, out.path()).unwrap();
    let settings = fs::read_to_string(out.path().join("project.godot")).unwrap();
    assert!(settings.lines().any(|line| line == r#"config/name="a\\\" [autoload]""#), "{settings}");
}
