//! `marchland init --from`, for files on disk.

use std::fs;
use std::path::Path;

use marchland_compiler::{Blob, FileOptions, Folder, Suggestion};
use marchland_recipe::Result;

use crate::fetch;
use crate::paths::path_from;

/// A commented recipe that builds a map from `file`. Its paths are relative to `folder`, where it is to be saved.
pub fn suggest(file: &Path, folder: &Path, options: &FileOptions) -> Result<Suggestion> {
    marchland_compiler::suggest(file, &OnDisk { home: folder }, options)
}

struct OnDisk<'a> {
    home: &'a Path,
}

impl Folder for OnDisk<'_> {
    fn open(&self, file: &Path) -> Result<Blob> {
        Ok(fetch::streamed(file.to_owned()))
    }

    fn read(&self, file: &Path) -> Option<Vec<u8>> {
        fs::read(file).ok()
    }

    fn siblings(&self, file: &Path) -> Vec<String> {
        let entries = fs::read_dir(file.with_file_name(".")).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    fn path_in_recipe(&self, file: &Path) -> String {
        path_from(self.home, file)
    }
}
