//! The hidden folder in which new files are gathered, and old ones wait until the new are in place.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::JoinHandle;

use super::guard::resolved;
use super::patience::patiently;
use super::swap;

/// A larger file reaches the disk on a thread of its own, so that no worker has to wait for it.
const LARGE_BYTES: usize = 1 << 19;
const LOCK: &str = "lock";

#[derive(Debug)]
pub(super) struct Workshop {
    /// The folder that is being written.
    pub target: PathBuf,
    folder: PathBuf,
    lock: Option<File>,
    flushes: Mutex<Vec<JoinHandle<io::Result<()>>>>,
}

impl Workshop {
    /// It lies beside the target, so that a killed run leaves nothing in that. Where it cannot, it lies inside.
    pub fn open(target: &Path) -> io::Result<Self> {
        let target = resolved(target);
        if target.exists() && !target.is_dir() {
            return Err(io::Error::other("this is a file, not a folder"));
        }
        let beside = target.with_file_name(format!(".{}.writing", target.file_name().unwrap_or_default().display()));
        let folder = match target.is_dir() {
            true if is_mount_point(&target) || fs::create_dir_all(&beside).is_err() => {
                target.join(".marchland.writing")
            }
            _ => beside,
        };
        let lock = patiently(|| lock(&folder))?;
        let workshop = Self { target, folder, lock: Some(lock), flushes: Mutex::default() };
        workshop.clear()?;
        fs::create_dir(workshop.new_files())?;
        Ok(workshop)
    }

    pub fn new_files(&self) -> PathBuf {
        self.folder.join("new")
    }

    pub fn old_files(&self) -> PathBuf {
        self.folder.join("old")
    }

    pub fn stand_in(&self) -> PathBuf {
        self.folder.join("stand-in")
    }

    /// The steps of a swap, which are on disk for as long as it may have to be undone.
    pub fn journal(&self) -> PathBuf {
        self.folder.join("journal.json")
    }

    pub fn stage(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.new_files().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let mut file = File::create(&path)?;
        if let Some(old) = self.target.join(name).metadata().ok().filter(fs::Metadata::is_file) {
            // A file system with no modes refuses this, and has none to lose.
            _ = file.set_permissions(old.permissions());
        }
        file.write_all(bytes)?;
        if bytes.len() < LARGE_BYTES {
            return file.sync_data();
        }
        let flush = std::thread::Builder::new().spawn(move || file.sync_data())?;
        self.flushes.lock().expect("pushing does not panic").push(flush);
        Ok(())
    }

    /// Waits until every staged file is on the disk.
    pub fn flush(&self) -> io::Result<()> {
        let flushes = std::mem::take(&mut *self.flushes.lock().expect("pushing does not panic"));
        let outcomes: Vec<_> =
            flushes.into_iter().map(|flush| flush.join().expect("flushing does not panic")).collect();
        outcomes.into_iter().collect()
    }

    fn clear(&self) -> io::Result<()> {
        swap::undo(self)?;
        for folder in [self.new_files(), self.old_files(), self.stand_in()] {
            if folder.exists() {
                patiently(|| fs::remove_dir_all(&folder))?;
            }
        }
        Ok(())
    }

    /// Lets go without tidying up, as a killed run does.
    #[cfg(test)]
    pub fn die(mut self) {
        self.lock = None;
        std::mem::forget(self);
    }
}

impl Drop for Workshop {
    fn drop(&mut self) {
        _ = self.flush();
        // What cannot be undone or removed now is left to the next run.
        if self.clear().is_ok() {
            _ = fs::remove_file(self.folder.join(LOCK));
            self.lock = None;
            _ = fs::remove_dir(&self.folder);
        }
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    let busy = || io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing this folder");
    fs::create_dir_all(folder)?;
    let path = folder.join(LOCK);
    let file = match File::options().write(true).create(true).truncate(false).open(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(busy()),
        opened => opened?,
    };
    // A run that has just ended takes its lock's file with it. Some network drives have no locks at all.
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(busy()),
        _ if !path.exists() => Err(busy()),
        _ => Ok(file),
    }
}

/// Files cannot be renamed into such a folder from beside it.
fn is_mount_point(folder: &Path) -> bool {
    #[cfg(unix)]
    let device = |path: &Path| path.metadata().ok().map(|found| std::os::unix::fs::MetadataExt::dev(&found));
    #[cfg(not(unix))]
    let device = |_: &Path| Some(0);
    folder.parent().is_none_or(|parent| device(parent) != device(folder))
}
