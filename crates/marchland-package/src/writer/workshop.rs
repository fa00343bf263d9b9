//! The hidden folder in which new files are gathered, and old ones wait until the new are in place.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::JoinHandle;

use super::file::keep_mode;
use super::guard::resolved;
use super::lock::FileLock;
use super::patience::patiently;
use super::swap;

/// A larger file reaches the disk on a thread of its own, so that no worker has to wait for it.
const LARGE_BYTES: usize = 1 << 19;
const JOURNAL: &str = "journal.json";

#[derive(Debug)]
pub(super) struct Workshop {
    /// The folder that is being written.
    pub target: PathBuf,
    folder: PathBuf,
    lock: Option<FileLock>,
    flushes: Mutex<Vec<JoinHandle<io::Result<()>>>>,
}

impl Workshop {
    /// It lies beside the target, so that a killed run leaves nothing in that. Where it cannot, it lies inside.
    pub fn open(target: &Path) -> io::Result<Self> {
        let target = resolved(target);
        if target.exists() && !target.is_dir() {
            return Err(io::Error::other("this is a file, not a folder"));
        }
        let [beside, inside] = places_for(&target);
        let folder = match target.is_dir() {
            true if is_mount_point(&target) || fs::create_dir_all(&beside).is_err() => inside,
            _ => beside,
        };
        let lock = patiently(|| lock(&folder))?;
        let workshop = Self { target, folder, lock: Some(lock), flushes: Mutex::default() };
        workshop.clear()?;
        fs::create_dir(workshop.new_files())?;
        Ok(workshop)
    }

    /// Whether a swap of a folder's files is under way, or was when its run was killed.
    pub fn has_begun_swap(target: &Path) -> bool {
        places_for(&resolved(target)).iter().any(|folder| folder.join(JOURNAL).exists())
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
        self.folder.join(JOURNAL)
    }

    pub fn stage(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.new_files().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let mut file = File::create(&path)?;
        keep_mode(&self.target.join(name), &file);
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
                #[cfg(windows)]
                allow_removal(&folder);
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
            self.lock = None;
            _ = fs::remove_dir(&self.folder);
        }
    }
}

/// Where a folder's workshop may be: beside it, or inside.
fn places_for(target: &Path) -> [PathBuf; 2] {
    let name = target.file_name().unwrap_or_default().display();
    [target.with_file_name(format!(".{name}.writing")), target.join(".marchland.writing")]
}

fn lock(folder: &Path) -> io::Result<FileLock> {
    let busy = || io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing this folder");
    fs::create_dir_all(folder)?;
    match FileLock::try_at(&folder.join("lock")) {
        // A run that has just ended takes the folder with it.
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(busy()),
        taken => taken?.ok_or_else(busy),
    }
}

/// Some of the file systems under Windows refuse to remove a file that is read-only.
#[cfg(windows)]
#[expect(clippy::permissions_set_readonly_false, reason = "on Windows it clears a mark, and grants nothing")]
fn allow_removal(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(found) = entry.metadata() else { continue };
        let mut permissions = found.permissions();
        if found.is_dir() {
            allow_removal(&entry.path());
        } else if found.is_file() && permissions.readonly() {
            permissions.set_readonly(false);
            _ = fs::set_permissions(entry.path(), permissions);
        }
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
