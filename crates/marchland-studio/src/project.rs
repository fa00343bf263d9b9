//! A recipe's folder, in memory: the recipe, its ledger and its sources.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use marchland_compiler::{Blob, Folder};
use marchland_formats::File;
use marchland_recipe::{Error, Files, Result};

/// Files by their paths, which have forward slashes and no `.` or `..`.
#[derive(Default)]
pub(crate) struct Project(pub BTreeMap<String, Vec<u8>>);

impl Project {
    /// The file that a path means. Recipes are mostly written on Windows, so the case of letters need not match.
    pub fn find(&self, path: &Path) -> Option<(&str, &[u8])> {
        let path = tidied(path)?;
        let alike = || self.0.iter().find(|(name, _)| name.to_lowercase() == path.to_lowercase());
        self.0.get_key_value(&path).or_else(alike).map(|(name, bytes)| (name.as_str(), &bytes[..]))
    }

    /// The file at a path, followed by its companions.
    pub fn with_companions(&self, path: &Path) -> Result<Vec<File>> {
        let missing = || Error::new(format!("this map has no file {}", path.display())).hint("add it under Project");
        let (name, bytes) = self.find(path).ok_or_else(missing)?;
        let main = File::new(name, bytes.to_vec());
        let companions = self.0.iter().filter(|(other, _)| main.has_companion(other));
        let companions: Vec<File> = companions.map(|(name, bytes)| File::new(name, bytes.clone())).collect();
        Ok([main].into_iter().chain(companions).collect())
    }

    /// All that is in a folder, by the paths within it.
    pub fn within(&self, folder: &Path) -> Vec<File> {
        let Some(folder) = tidied(folder) else { return Vec::new() };
        let inside = |(name, bytes): (&String, &Vec<u8>)| {
            let name = Path::new(name).strip_prefix(&folder).ok()?;
            Some(File::new(tidied(name)?, bytes.clone()))
        };
        self.0.iter().filter_map(inside).collect()
    }
}

/// A path as a project has it. None if it leads out of the project.
pub(crate) fn tidied(path: &Path) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = parts.pop()?,
            Component::Normal(name) => parts.push(name.to_str()?),
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(parts.join("/"))
}

pub(crate) fn stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or(path)
}

/// The path of a recipe's ledger.
pub(crate) fn ledger_of(recipe: &str) -> String {
    format!("{}.ledger.csv", recipe.rsplit_once('.').map_or(recipe, |(stem, _)| stem))
}

impl Files for Project {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let (_, bytes) = self.find(path).ok_or(ErrorKind::NotFound)?;
        Ok(bytes[..most.min(bytes.len() as u64) as usize].to_vec())
    }

    fn identify(&self, path: &Path) -> Option<PathBuf> {
        self.find(path).map(|(name, _)| name.into())
    }
}

impl Folder for Project {
    fn open(&self, file: &Path) -> Result<Blob> {
        self.with_companions(file).map(Blob::of_files)
    }

    fn read(&self, file: &Path) -> Option<Vec<u8>> {
        self.find(file).map(|(_, bytes)| bytes.to_vec())
    }

    fn siblings(&self, file: &Path) -> Vec<String> {
        let beside = self.0.keys().map(Path::new).filter(|other| other.parent() == file.parent());
        beside.filter_map(|other| Some(other.file_name()?.to_str()?.to_owned())).collect()
    }

    fn path_in_recipe(&self, file: &Path) -> String {
        tidied(file).unwrap_or_default()
    }
}
