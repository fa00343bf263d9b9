//! Keeping other runs from a file that is replaced as a whole, and so cannot hold a lock itself.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::guard::resolved;

/// The lock of a hidden file beside another. It ends when this is dropped, or when the process does.
#[derive(Debug)]
pub struct FileLock(Option<(File, PathBuf)>);

impl FileLock {
    /// None if another run has it. Where no lock can be had, as in a folder that cannot be written, each run gets one.
    pub fn try_beside(path: &Path) -> Option<Self> {
        let path = resolved(path);
        let path = path.with_file_name(format!(".{}.lock", path.file_name().unwrap_or_default().display()));
        Self::try_at(&path).unwrap_or(Some(Self(None)))
    }

    pub(super) fn try_at(path: &Path) -> io::Result<Option<Self>> {
        Ok(take(path)?.map(|file| Self(Some((file, path.to_owned())))))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        if let Some((_, path)) = self.0.as_ref().filter(|_| !cfg!(windows)) {
            _ = fs::remove_file(path);
        }
    }
}

/// A file that is shared with nobody is the lock. Windows removes it when it is closed, even by a kill.
#[cfg(windows)]
fn take(path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    use super::patience::{ACCESS_DENIED, SHARING_VIOLATION, windows_code};
    const DELETE_ON_CLOSE: u32 = 0x400_0000;
    const TIME_TO_GO: std::time::Duration = std::time::Duration::from_millis(50);

    let mut options = File::options();
    options.write(true).create(true).truncate(false).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    let mut opened = options.open(path);
    // The last run's file may be on its way out.
    if opened.as_ref().is_err_and(|error| windows_code(error) == Some(ACCESS_DENIED)) {
        std::thread::sleep(TIME_TO_GO);
        opened = options.open(path);
    }
    match opened {
        Err(error) if windows_code(&error) == Some(SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

#[cfg(not(windows))]
fn take(path: &Path) -> io::Result<Option<File>> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    // Any other failure is that of a network drive with no locks.
    if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
        return Ok(None);
    }
    // A run that ends takes its file with it, and a third may have made another since.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if path.metadata().ok().map(|found| found.ino()) != Some(file.metadata()?.ino()) {
            return Ok(None);
        }
    }
    Ok(Some(file))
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
