//! The files that a build reads, which neither it nor an export of its package may ever replace.
//!
//! A package holds no path of any machine, so the list is kept in the cache folder for the commands that come later.
//! It is filed under the package's manifest, and so is found again after the package has been moved or copied.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use marchland_package::{resolved, sha256};

use crate::options::Options;

impl Options {
    /// The recipes, ledgers and sources from which the package at `out` has been built on this machine.
    pub fn last_inputs(&self) -> Vec<PathBuf> {
        let package = resolved(&self.out);
        let listed = self.lists_of_inputs(&package).into_iter().flat_map(|list| read(&list));
        listed.map(|path| package.join(path)).collect()
    }

    /// As with the rest of the cache, a failure to write the list does not fail the build.
    pub(crate) fn remember_inputs(&self, inputs: &[PathBuf]) {
        let package = resolved(&self.out);
        let mut paths = BTreeSet::new();
        for input in inputs.iter().map(|input| resolved(input)) {
            // The way from the package stays right when the whole project moves.
            paths.extend(pathdiff::diff_paths(&input, &package));
            paths.insert(input);
        }
        let Ok(text) = serde_json::to_vec(&paths) else { return };
        for list in self.lists_of_inputs(&package).into_iter().filter(|_| !paths.is_empty()) {
            _ = fs::create_dir_all(self.cache.join("inputs")).and_then(|()| fs::write(list, &text));
        }
    }

    /// One by the package's folder, and one by its manifest.
    fn lists_of_inputs(&self, package: &Path) -> Vec<PathBuf> {
        let folder = package.as_os_str().as_encoded_bytes().to_vec();
        let identities = [folder].into_iter().chain(fs::read(package.join("map.json")));
        identities.map(|identity| self.cache.join("inputs").join(sha256(&identity))).collect()
    }
}

fn read(list: &Path) -> Vec<PathBuf> {
    fs::read(list).ok().and_then(|text| serde_json::from_slice(&text).ok()).unwrap_or_default()
}
