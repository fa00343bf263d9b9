//! The files that `--data` offers in place of downloads.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use marchland_recipe::Result;
use marchland_recipe::tables::download_name;

use super::download::digest_of;
use crate::paths::fault_of;

/// Each file, with its digest once that has been needed.
pub(super) struct Offered(Vec<(PathBuf, OnceLock<Option<String>>)>);

impl Offered {
    pub fn in_folders(folders: &[PathBuf]) -> Result<Self> {
        let mut files = Vec::new();
        for folder in folders {
            let entries = fs::read_dir(folder).map_err(|error| fault_of(folder, error))?;
            let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
            paths.retain(|path| path.is_file());
            paths.sort();
            files.extend(paths.into_iter().map(|path| (path, OnceLock::new())));
        }
        Ok(Self(files))
    }

    /// The first file that is named as a browser would save an address.
    pub fn named_like(&self, url: &str) -> Option<&Path> {
        self.0.iter().map(|(path, _)| path.as_path()).find(|path| is_named_like(path, url))
    }

    /// A file with a digest. To spare hashing, those named like the address are tried first, and then the smallest.
    pub fn with_digest(&self, url: &str, pin: &str) -> Option<&Path> {
        let mut files: Vec<_> = self.0.iter().collect();
        files.sort_by_cached_key(|(path, _)| (!is_named_like(path, url), path.metadata().map_or(0, |file| file.len())));
        let found = files
            .into_iter()
            .find(|(path, digest)| digest.get_or_init(|| digest_of(path).ok()).as_deref() == Some(pin));
        found.map(|(path, _)| path.as_path())
    }
}

fn is_named_like(path: &Path, url: &str) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(download_name(url)))
}
