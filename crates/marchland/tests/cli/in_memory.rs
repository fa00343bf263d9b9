//! A package that is held in memory does all that one in a folder does.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use marchland_export::Format;
use marchland_mods::Game;
use marchland_package::{File, Guard, Package, PackageWriter, encode_tables, sha256};

use crate::desk::{ANATOLIA, Desk, FRANCE};

fn held(opened: &Package) -> Package {
    let mut package = Package::new(opened.map.clone(), opened.grid.clone(), opened.image().unwrap());
    for name in opened.map.manifest.files.keys() {
        package.add(name, File::new(opened.file(name).unwrap().unwrap()));
    }
    for (name, file) in encode_tables(&opened.map).unwrap() {
        package.add(name, file);
    }
    package
}

/// The digest of every file under a folder.
fn digests(folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        match fs::read(entry.path()) {
            Ok(bytes) => _ = found.insert(name, sha256(&bytes)),
            Err(_) => found.extend(digests(&entry.path()).into_iter().map(|(path, digest)| (name.join(path), digest))),
        }
    }
    found
}

fn write_everything(package: &Package, out: &Path) {
    PackageWriter::new(&out.join("package")).unwrap().write(package).unwrap();
    for format in [Format::Svg, Format::GeoJson] {
        marchland_export::export(package, format, &out.join("shapes"), &Default::default()).unwrap();
    }
    marchland_godot::export(package, &out.join("godot"), &Guard::default()).unwrap();
    marchland_view::export(package, &out.join("web"), &Guard::default()).unwrap();
    marchland_mods::export(package, Game::Triplea, &out.join("mod"), &Default::default()).unwrap();
}

#[test]
fn it_is_checked_written_and_exported_to_the_same_bytes() {
    for recipe in [ANATOLIA, FRANCE] {
        let desk = Desk::new();
        let opened = desk.build("map", recipe);
        let package = held(&opened);
        assert_eq!(package.paths().count(), 0);
        assert_eq!(package.check().unwrap(), opened.check().unwrap());

        write_everything(&opened, &desk.path("from_folder"));
        write_everything(&package, &desk.path("from_memory"));
        assert_eq!(digests(&desk.path("from_memory")), digests(&desk.path("from_folder")));
        assert_eq!(digests(&desk.path("from_memory/package")), digests(&desk.path("out/map")));
    }
}

#[test]
fn a_file_keeps_its_bytes_and_digest_through_serde() {
    let file = File::new(b"map".into());
    assert_eq!(file.digest(), sha256(b"map"));
    assert_eq!(serde_json::from_str::<File>(&serde_json::to_string(&file).unwrap()).unwrap(), file);
}
