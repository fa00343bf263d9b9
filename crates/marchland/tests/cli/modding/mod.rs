//! `init --from MOD` and `apply`, on one small island written as a mod for each game.

mod games;
mod groups;
pub mod isle;
mod references;
mod reports;
mod safety;
mod saved;

use std::collections::BTreeMap;
use std::fs;

use marchland_package::Package;

use crate::desk::Desk;

/// Splits Aldby, and joins Corrow to Brae. Corrow's number is not the last.
const SPLIT: &str = "[[edits]]\nsplit = '24,24'\nline = [[24, 0], [24, 64]]\n";
pub const JOIN: &str = "[[edits]]\njoin = ['56,24', '24,40']\n";

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let missing: Vec<_> = parts.iter().filter(|part| !text.contains(**part)).collect();
    assert!(missing.is_empty(), "{missing:?} is not in\n{text}");
}

/// A desk with a mod in `mod`, and its recipe.
struct Workbench {
    desk: Desk,
    recipe: String,
}

impl Workbench {
    fn open(write: fn(&Desk)) -> Self {
        let desk = Desk::new();
        write(&desk);
        desk.ok(&["init", "--from", "mod"]);
        Self { recipe: desk.read("map.toml"), desk }
    }

    /// Replaces some text in one of the mod's files.
    fn swap(&self, file: &str, old: &str, new: &str) {
        assert!(self.text(file).contains(old), "{file} lacks {old}");
        self.desk.write(
            &format!("mod/{file}"),
            self.text(file).replace(old, new).chars().map(|it| it as u8).collect::<Vec<u8>>(),
        );
    }

    fn add(&self, entries: &str) -> &Desk {
        self.desk.write("map.toml", self.desk.read("map.toml") + entries)
    }

    /// Returns the report.
    fn apply(&self, entries: &str) -> String {
        let report = self.add(entries).ok(&["apply", "map.toml"]);
        assert_eq!(self.desk.read("map.toml"), self.recipe);
        report
    }

    fn build(&self) -> Package {
        self.desk.ok(&["build", "map.toml"]);
        Package::open(self.desk.path("out/map")).unwrap()
    }

    /// A letter for each byte.
    fn text(&self, file: &str) -> String {
        fs::read(self.desk.path("mod").join(file)).unwrap().into_iter().map(char::from).collect()
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let root = self.desk.path("mod");
        let (mut files, mut folders) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                match fs::read(&path) {
                    Ok(bytes) => _ = files.insert(path.strip_prefix(&root).unwrap().display().to_string(), bytes),
                    Err(_) => folders.push(path),
                }
            }
        }
        files
    }
}
