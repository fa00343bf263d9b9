//! Keeping other runs from a file that is replaced as a whole, and so cannot hold a lock itself.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::guard::resolved;
use super::patience::is_in_use;

/// The lock of a hidden file beside another. It ends when this is dropped, or when the process does.
#[derive(Debug)]
pub struct FileLock(Option<(File, PathBuf)>);

impl FileLock {
    /// None if another run has it. Where no lock can be had, as in a folder that cannot be written, each run gets one.
    pub fn try_beside(path: &Path) -> Option<Self> {
        let path = resolved(path);
        let path = path.with_file_name(format!(".{}.lock", path.file_name().unwrap_or_default().display()));
        let file = match File::options().write(true).create(true).truncate(false).open(&path) {
            Ok(file) => file,
            Err(error) => return (!is_in_use(&error) || !path.exists()).then_some(Self(None)),
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            _ => is_still_at(&file, &path).then(|| Self(Some((file, path)))),
        }
    }
}

/// A run that ends takes its file with it, and a third may have made another since.
fn is_still_at(file: &File, path: &Path) -> bool {
    #[cfg(unix)]
    let identity = |found: fs::Metadata| std::os::unix::fs::MetadataExt::ino(&found);
    #[cfg(not(unix))]
    let identity = |found: fs::Metadata| found.created().ok();
    file.metadata().ok().map(identity) == path.metadata().ok().map(identity)
}

impl Drop for FileLock {
    fn drop(&mut self) {
        if let Some((_, path)) = &self.0 {
            _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_run_has_it_at_a_time_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.ledger.csv");
        let first = FileLock::try_beside(&path);
        assert!(first.is_some() && FileLock::try_beside(&path).is_none());
        drop(first);
        assert!(FileLock::try_beside(&path).is_some());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
