//! A mod's files on disk. As in the games on Windows, the case of a path does not matter.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use marchland_geo::parallel;
use marchland_paradox::script::{self, Node};
use marchland_paradox::sheet::{Columns, Sheet};
use marchland_paradox::table::Row;
use marchland_paradox::{Spot, is_utf_16};

use crate::{Error, Result};

pub(crate) const IS_UTF_16: &str = "it is saved as UTF-16, which the games cannot read";

/// The folders that one game or another loads. Notes, tools and old copies beside them are never looked at.
const LOADED: [&str; 18] = [
    ".metadata",
    "common",
    "customizable_localization",
    "decisions",
    "events",
    "games",
    "gfx",
    "gui",
    "history",
    "in_game",
    "loading_screen",
    "localisation",
    "localization",
    "main_menu",
    "map",
    "map_data",
    "missions",
    "tutorial",
];

#[derive(Debug, PartialEq)]
struct Listed {
    /// As it is spelt on disk.
    path: String,
    bytes: u64,
    modified: Option<SystemTime>,
}

pub(crate) struct Folder {
    root: PathBuf,
    /// By their paths in lower case, which is the order that the games load them in.
    files: BTreeMap<String, Listed>,
    warnings: Mutex<BTreeSet<String>>,
    /// The first file that is there but could not be read.
    failure: Mutex<Option<Error>>,
}

impl Folder {
    pub fn list(root: &Path) -> Self {
        let mut files = BTreeMap::new();
        let mut waiting = vec![String::new()];
        let mut visited = BTreeSet::new();
        let mut warnings = BTreeSet::new();
        while let Some(folder) = waiting.pop() {
            // Links may lead in a circle.
            if !visited.insert(marchland_package::resolved(&root.join(&folder))) {
                continue;
            }
            let entries = fs::read_dir(root.join(&folder));
            warnings.extend(entries.as_ref().err().map(|error| format!("{folder}: {error}, so it is passed over")));
            for entry in entries.into_iter().flatten().flatten() {
                let (Ok(name), Ok(found)) = (entry.file_name().into_string(), entry.path().metadata()) else {
                    let cause = "it is a broken link, or its name is not Unicode, so it is passed over";
                    warnings.extend(
                        (!folder.is_empty()).then(|| format!("{folder}{}: {cause}", entry.file_name().display())),
                    );
                    continue;
                };
                let path = format!("{folder}{name}");
                if found.is_file() && (!folder.is_empty() || is_descriptor(&name)) {
                    let listed = Listed { path, bytes: found.len(), modified: found.modified().ok() };
                    files.insert(listed.path.to_lowercase(), listed);
                } else if found.is_dir() && (!folder.is_empty() || LOADED.contains(&&*name.to_lowercase())) {
                    waiting.push(path + "/");
                }
            }
        }
        Self { root: root.to_owned(), files, warnings: warnings.into(), failure: Mutex::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn has_the_files_of(&self, other: &Self) -> bool {
        self.files == other.files
    }

    /// A file's path as it is spelt on disk.
    pub fn find(&self, path: &str) -> Option<&str> {
        self.files.get(&path.to_lowercase()).map(|listed| listed.path.as_str())
    }

    /// Whether there is such a file, or such a folder with a file in it.
    pub fn has(&self, path: &str) -> bool {
        self.find(path).is_some() || self.files(path, "").next().is_some()
    }

    /// The files in a folder and below it whose names end in some way, in order. An empty `folder` is the whole mod.
    pub fn files<'a>(&'a self, folder: &str, ending: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{}/", folder.to_lowercase()) };
        let within = self.files.range(prefix.clone()..).take_while(move |(path, _)| path.starts_with(&prefix));
        within.filter(move |(path, _)| path.ends_with(ending)).map(|(_, listed)| listed.path.as_str())
    }

    /// None if there is no such file. A failure to read one is told by [`take_warnings`](Self::take_warnings).
    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        let path = self.root.join(self.find(path)?);
        let note = |error| _ = self.failure.lock().expect("noting does not panic").get_or_insert(error);
        fs::read(&path).map_err(|error| note(Error::file(&path, error))).ok()
    }

    /// A file without which there is no map.
    pub fn require(&self, path: &str) -> Result<Vec<u8>> {
        let cause = "it is missing; if the mod uses the game's own, copy that here to open the map";
        self.read(path).ok_or_else(|| self.error(path, cause))
    }

    pub fn error(&self, path: &str, cause: impl Display) -> Error {
        Error::file(self.root.join(path), cause)
    }

    /// Empty if there is no such file.
    pub fn script(&self, path: &str) -> Node {
        let (root, mistake) = script::parse(self.read(path).unwrap_or_default(), &self.spot(path));
        if let Some(mistake) = mistake.filter(|mistake| mistake.is_refusal()) {
            self.warn(&mistake.at, format_args!("{}, so it is passed over", mistake.message));
        }
        root
    }

    /// Each of the scripts in a folder.
    pub fn each_script(&self, folder: &str) -> Vec<Node> {
        parallel::each(&self.files(folder, ".txt").collect::<Vec<_>>(), |path| self.script(path))
    }

    /// The entries of all the scripts in a folder, as one block.
    pub fn scripts(&self, folder: &str) -> Node {
        Node::block(self.each_script(folder).into_iter().flat_map(|root| root.children).collect(), Spot::of(folder))
    }

    /// Empty if there is no such file, or the games could not read it.
    pub fn text(&self, path: &str) -> Vec<u8> {
        let bytes = self.read(path).unwrap_or_default();
        if is_utf_16(&bytes) {
            self.warn(&self.spot(path), format_args!("{IS_UTF_16}, so it is passed over"));
            return Vec::new();
        }
        bytes
    }

    /// The rows of a table that the game parts with semicolons, however it has been saved.
    pub fn sheet(&self, path: &str, columns: Columns) -> Vec<Row> {
        let sheet = Sheet::read(self.text(path), columns, &self.spot(path));
        if let Some(complaint) = sheet.complaint() {
            self.warn(&self.spot(path), complaint);
        }
        sheet.rows
    }

    /// Whether its descriptor hides one of the base game's folders.
    pub fn replaces(&self, folder: &str) -> bool {
        let replaces = |path| self.script(path).all("replace_path").any(|it| it.value.trim_end_matches('/') == folder);
        self.files("", ".mod").any(replaces)
    }

    pub fn spot(&self, path: &str) -> Spot {
        Spot::of(self.find(path).unwrap_or(path))
    }

    pub fn warn(&self, at: &Spot, message: impl Display) {
        self.warnings.lock().expect("noting does not panic").insert(format!("{at}: {message}"));
    }

    /// The warnings since the last call, unless a file could not be read.
    pub fn take_warnings(&self) -> Result<Vec<String>> {
        let warnings = std::mem::take(&mut *self.warnings.lock().expect("noting does not panic"));
        self.failure.lock().expect("noting does not panic").take().map_or(Ok(warnings.into_iter().collect()), Err)
    }
}

/// The files beside the folders that matter. A recipe or a note there may change without the mod doing so.
fn is_descriptor(name: &str) -> bool {
    let name = name.to_lowercase();
    name.ends_with(".mod") || ["map.yml", "map.properties", "polygons.txt", "centers.txt"].contains(&&*name)
}
