//! Replacing a folder whole, so that a failure or a kill leaves the old one as it was.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// The next contents of a folder, gathered in a hidden one beside it. Dropping it discards them.
#[derive(Debug)]
pub struct StagedFolder {
    target: PathBuf,
    workshop: PathBuf,
    lock: Option<File>,
}

impl StagedFolder {
    /// Starts on new contents for `target`, and clears away what a killed run left.
    pub fn new(target: &Path) -> Result<Self, Error> {
        let failed = |error: io::Error| Error::file(target, error);
        // Through a link, the folder that it points at is the one to replace.
        let absolute = fs::canonicalize(target).or_else(|_| std::path::absolute(target)).map_err(failed)?;
        let name = absolute.file_name().ok_or_else(|| Error::file(target, "this folder cannot be replaced"))?;
        let workshop = absolute.with_file_name(format!(".{}.partial", name.display()));
        fs::create_dir_all(&workshop).map_err(failed)?;
        let lock = File::create(workshop.join("lock")).map_err(failed)?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::file(target, "another run is writing this folder"));
        }
        let staged = Self { target: absolute, workshop, lock: Some(lock) };
        staged.clear().and_then(|()| fs::create_dir(staged.draft())).map_err(failed)?;
        Ok(staged)
    }

    fn draft(&self) -> PathBuf {
        self.workshop.join("new")
    }

    fn retired(&self) -> PathBuf {
        self.workshop.join("old")
    }

    fn clear(&self) -> io::Result<()> {
        if self.retired().exists() && !self.target.exists() {
            fs::rename(self.retired(), &self.target)?;
        }
        [self.draft(), self.retired()].iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir_all)
    }

    /// Adds a file, by its path within the folder.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.draft().join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = File::create(&path)?;
            file.write_all(bytes)?;
            file.sync_data()
        };
        write().map_err(|error| Error::file(self.target.join(name), error))
    }

    /// Puts the new contents in place. Old files that `is_ours` does not claim, by their paths within the folder,
    /// are someone's own, and stay.
    pub fn commit(self, is_ours: impl Fn(&Path) -> bool) -> Result<(), Error> {
        let replace = || {
            if !self.target.exists() {
                return fs::rename(self.draft(), &self.target);
            }
            self.keep_others(Path::new(""), &is_ours)?;
            exchange(&self.draft(), &self.target).or_else(|_| {
                fs::rename(&self.target, self.retired())?;
                fs::rename(self.draft(), &self.target)
            })
        };
        replace().map_err(|error| Error::file(&self.target, format!("cannot be replaced: {error}")))
    }

    fn keep_others(&self, within: &Path, is_ours: &impl Fn(&Path) -> bool) -> io::Result<()> {
        for entry in fs::read_dir(self.target.join(within))? {
            let entry = entry?;
            let name = within.join(entry.file_name());
            let kept = self.draft().join(&name);
            if entry.file_type()?.is_dir() {
                fs::create_dir_all(&kept)?;
                self.keep_others(&name, is_ours)?;
            } else if !is_ours(&name) && !kept.exists() {
                fs::hard_link(entry.path(), &kept).or_else(|_| fs::copy(entry.path(), &kept).map(drop))?;
            }
        }
        Ok(())
    }
}

impl Drop for StagedFolder {
    fn drop(&mut self) {
        // What cannot be removed now, the next run removes.
        if self.clear().is_ok() {
            self.lock = None;
            _ = fs::remove_dir_all(&self.workshop);
        }
    }
}

/// Swaps two folders in one step.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
