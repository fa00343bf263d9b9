//! Where a recipe's own files come from.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Whether a file is meant as a recipe, by its name.
pub fn is_recipe(path: impl AsRef<Path>) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// A place that holds recipes: the disk, or in a test or a browser, memory.
pub trait Files {
    /// At most `most` bytes of a file.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// One name for a file however its path is spelled, or none if there is no such file.
    fn identify(&self, path: &Path) -> Option<PathBuf>;
}

/// This computer's files.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn identify(&self, path: &Path) -> Option<PathBuf> {
        path.is_file().then(|| path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }
}

/// One text, which may extend presets.
pub(crate) struct OneText<'a>(pub &'a Path, pub &'a str);

impl Files for OneText<'_> {
    fn read(&self, _: &Path, _: u64) -> io::Result<Vec<u8>> {
        Ok(self.1.into())
    }

    fn identify(&self, path: &Path) -> Option<PathBuf> {
        (path == self.0).then(|| path.to_owned())
    }
}
