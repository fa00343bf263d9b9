//! Replacing a folder whole, so that a failure or a kill leaves the old one as it was.
//!
//! Linux and macOS swap the two folders in one step. Windows needs two, and refuses either while any file in the folder
//! is open, as a virus scanner has each new file for a moment. So a refusal is waited out, and a swap that stops
//! half-way is undone, by the next run if this one is killed.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::JoinHandle;
use std::time::Duration;

use crate::Error;

/// The waits between tries at a folder that is in use, which come to 4 seconds.
const WAITS_MS: [u64; 9] = [10, 20, 50, 120, 300, 500, 1000, 1000, 1000];

const LARGE_BYTES: usize = 1 << 19;

/// The next contents of a folder, gathered in a hidden one beside it. Dropping it discards them.
#[derive(Debug)]
pub struct StagedFolder {
    /// The target as it was given, for messages. Resolved, it starts with `\\?\` on Windows.
    shown: PathBuf,
    target: PathBuf,
    workshop: PathBuf,
    lock: Option<File>,
    /// The threads that wait for large files to reach the disk, so that no worker has to.
    flushes: Mutex<Vec<JoinHandle<io::Result<()>>>>,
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
        let lock =
            File::options().write(true).create(true).truncate(false).open(workshop.join("lock")).map_err(failed)?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::file(target, "another run is writing this folder"));
        }
        let staged =
            Self { shown: target.to_owned(), target: absolute, workshop, lock: Some(lock), flushes: Mutex::default() };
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
            rename(&self.retired(), &self.target)?;
        }
        let remove = |folder: &PathBuf| patiently(|| fs::remove_dir_all(folder));
        [self.draft(), self.retired()].iter().filter(|folder| folder.exists()).try_for_each(remove)
    }

    /// Adds a file, by its path within the folder.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.draft().join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let mut file = File::create(&path)?;
            file.write_all(bytes)?;
            if bytes.len() < LARGE_BYTES {
                return file.sync_data();
            }
            let flush = std::thread::Builder::new().spawn(move || file.sync_data())?;
            self.flushes.lock().expect("pushing does not panic").push(flush);
            Ok(())
        };
        write().map_err(|error| Error::file(self.shown.join(name), error))
    }

    /// Puts the new contents in place. Old files that `is_ours` does not claim, by their paths within the folder,
    /// are someone's own, and stay.
    pub fn commit(self, is_ours: impl Fn(&Path) -> bool) -> Result<(), Error> {
        let replace = || {
            self.flush()?;
            if !self.target.exists() {
                return rename(&self.draft(), &self.target);
            }
            self.keep_others(Path::new(""), &is_ours)?;
            exchange(&self.draft(), &self.target).or_else(|_| self.swap_in_two_steps())
        };
        replace().map_err(|error| {
            let hint = if is_in_use(&error) { "; close any program or terminal that is using it" } else { "" };
            Error::file(&self.shown, format!("cannot be replaced: {error}{hint}"))
        })
    }

    fn flush(&self) -> io::Result<()> {
        let flushes = std::mem::take(&mut *self.flushes.lock().expect("pushing does not panic"));
        let outcomes: Vec<_> =
            flushes.into_iter().map(|flush| flush.join().expect("flushing does not panic")).collect();
        outcomes.into_iter().collect()
    }

    fn swap_in_two_steps(&self) -> io::Result<()> {
        rename(&self.target, &self.retired())?;
        rename(&self.draft(), &self.target)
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
        _ = self.flush();
        // What cannot be removed now, the next run removes.
        if self.clear().is_ok() {
            self.lock = None;
            _ = fs::remove_dir_all(&self.workshop);
        }
    }
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// Tries again for as long as another program may be about to let go.
fn patiently(mut action: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for wait_ms in WAITS_MS {
        match action() {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(wait_ms)),
            result => return result,
        }
    }
    action()
}

fn is_in_use(error: &io::Error) -> bool {
    // Access denied, a sharing or lock violation, and a folder that is not empty since a deleted file is still open.
    const WINDOWS_CODES: [i32; 4] = [5, 32, 33, 145];
    error.kind() == io::ErrorKind::ResourceBusy
        || cfg!(windows) && error.raw_os_error().is_some_and(|code| WINDOWS_CODES.contains(&code))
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

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// A folder whose `file` says "old", and a draft of it whose `file` says "new".
    fn staged_in(root: &TempDir) -> (PathBuf, StagedFolder) {
        let target = root.path().join("map");
        fs::create_dir(&target).unwrap();
        fs::write(target.join("file"), "old").unwrap();
        let staged = StagedFolder::new(&target).unwrap();
        staged.write("file", b"new").unwrap();
        (target, staged)
    }

    #[track_caller]
    fn assert_settled(target: &Path, text: &str) {
        assert_eq!(fs::read_to_string(target.join("file")).unwrap(), text);
        assert_eq!(fs::read_dir(target.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_swap_in_two_steps_leaves_only_the_new_folder() {
        let root = TempDir::new().unwrap();
        let (target, staged) = staged_in(&root);
        staged.swap_in_two_steps().unwrap();
        drop(staged);
        assert_settled(&target, "new");
    }

    #[test]
    fn a_swap_whose_second_step_fails_is_undone() {
        let root = TempDir::new().unwrap();
        let (target, staged) = staged_in(&root);
        fs::remove_dir_all(staged.draft()).unwrap();
        assert!(staged.swap_in_two_steps().is_err() && !target.exists());
        drop(staged);
        assert_settled(&target, "old");
    }

    #[test]
    fn a_swap_that_was_killed_half_way_is_undone_by_the_next_run() {
        let root = TempDir::new().unwrap();
        let (target, mut staged) = staged_in(&root);
        fs::rename(&target, staged.retired()).unwrap();
        staged.lock = None;
        std::mem::forget(staged);
        drop(StagedFolder::new(&target).unwrap());
        assert_settled(&target, "old");
    }

    #[test]
    fn a_second_run_is_refused_and_spoils_nothing() {
        let root = TempDir::new().unwrap();
        let (target, staged) = staged_in(&root);
        assert!(StagedFolder::new(&target).unwrap_err().to_string().contains("another run"));
        staged.commit(|_| true).unwrap();
        assert_settled(&target, "new");
    }

    #[test]
    fn a_message_names_the_folder_as_it_was_given() {
        let root = TempDir::new().unwrap();
        fs::create_dir(root.path().join("map")).unwrap();
        let given = root.path().join("map").join("..").join("map");
        let staged = StagedFolder::new(&given).unwrap();
        staged.write("file", b"").unwrap();
        let message = staged.write("file/below", b"").unwrap_err().to_string();
        assert!(message.starts_with(&given.display().to_string()), "{message}");
    }

    #[test]
    fn only_a_folder_in_use_is_waited_for() {
        use io::ErrorKind::{NotFound, ResourceBusy};
        let after = |faults: &[io::ErrorKind]| {
            let mut faults = faults.iter();
            patiently(|| faults.next().map_or(Ok(()), |&fault| Err(fault.into()))).map_err(|error| error.kind())
        };
        assert_eq!(after(&[ResourceBusy, ResourceBusy]), Ok(()));
        assert_eq!(after(&[ResourceBusy, NotFound]), Err(NotFound));
    }

    #[test]
    fn a_file_that_is_open_for_a_moment_does_not_stop_the_swap() {
        let root = TempDir::new().unwrap();
        let (target, staged) = staged_in(&root);
        let scanned = File::open(staged.draft().join("file")).unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(100));
            drop(scanned);
        });
        staged.commit(|_| true).unwrap();
        assert_settled(&target, "new");
    }

    #[cfg(windows)]
    #[test]
    fn a_file_that_stays_open_keeps_the_old_folder_and_is_explained() {
        let root = TempDir::new().unwrap();
        let (target, staged) = staged_in(&root);
        let _held = File::open(target.join("file")).unwrap();
        assert!(staged.commit(|_| true).unwrap_err().to_string().contains("close any program"));
        assert_settled(&target, "old");
    }
}
