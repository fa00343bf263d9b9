//! The files that a build reads, which neither it nor an export of its package may ever replace.
//!
//! A package holds no path of any machine, so the list is kept in the cache folder for the commands that come later.

use std::fs;
use std::path::{self, Path, PathBuf};

use marchland_map::sha256;

use crate::options::Options;

impl Options {
    /// The recipe, ledger and sources from which the package at `out` was last built on this machine.
    pub fn last_inputs(&self) -> Vec<PathBuf> {
        let list = self.list_of_inputs().and_then(|list| fs::read(list).ok());
        list.and_then(|list| serde_json::from_slice(&list).ok()).unwrap_or_default()
    }

    /// As with the rest of the cache, a failure to write the list does not fail the build.
    pub(crate) fn remember_inputs(&self, inputs: &[PathBuf]) {
        let Some(list) = self.list_of_inputs().filter(|_| !self.no_cache) else { return };
        let inputs: Vec<PathBuf> = inputs.iter().flat_map(path::absolute).collect();
        if let Ok(text) = serde_json::to_vec(&inputs) {
            _ = fs::create_dir_all(list.parent().unwrap_or(Path::new(""))).and_then(|()| fs::write(list, text));
        }
    }

    fn list_of_inputs(&self) -> Option<PathBuf> {
        let package = self.out.canonicalize().ok()?;
        Some(self.cache.join("inputs").join(sha256(package.as_os_str().as_encoded_bytes())))
    }
}
