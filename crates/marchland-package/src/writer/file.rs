//! Replacing one file that the user keeps, such as a recipe or a ledger, in one step.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::guard::resolved;
use super::patience::{move_patiently, read_if_there, wait_until_free};

/// The next text of a file, which waits beside it as `NAME.next`.
///
/// The file keeps its mode. If it is a link, the link stays and what it points at is replaced.
#[derive(Debug)]
pub struct PendingFile {
    path: PathBuf,
    waiting: PathBuf,
}

impl PendingFile {
    /// Touches nothing yet.
    pub fn new(path: &Path) -> Self {
        Self::with_ending(path, ".next")
    }

    fn with_ending(path: &Path, ending: &str) -> Self {
        let path = resolved(path);
        let mut waiting = path.clone().into_os_string();
        waiting.push(ending);
        Self { path, waiting: waiting.into() }
    }

    /// The text that is waiting, as it may be after a killed run.
    pub fn waiting(&self) -> io::Result<Option<Vec<u8>>> {
        read_if_there(&self.waiting)
    }

    /// Writes the text to the disk, where it waits. This fails if it could not take the file's place now.
    pub fn stage(&self, bytes: &[u8]) -> io::Result<()> {
        refuse_if_read_only(&self.path)?;
        wait_until_free(&self.path)?;
        fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
        let mut file = File::create(&self.waiting)?;
        keep_mode(&self.path, &file);
        file.write_all(bytes)?;
        file.sync_data()
    }

    /// Puts the waiting text in place.
    pub fn commit(&self) -> io::Result<()> {
        move_patiently(&self.waiting, &self.path)
    }

    /// Puts the waiting text in place, if the file's is still `old`. If this fails, the text goes on waiting.
    pub fn commit_over(&self, old: &[u8]) -> io::Result<()> {
        refuse_if_read_only(&self.path)?;
        if read_if_there(&self.path)?.unwrap_or_default() != old {
            return Err(io::Error::other("another program has just changed it; try again"));
        }
        self.commit()
    }

    /// Discards the waiting text.
    pub fn abandon(&self) {
        _ = fs::remove_file(&self.waiting);
    }
}

/// Replaces a file's text, if it is still `old`. A file that is absent counts as empty.
pub fn replace_file(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    // A text that a killed run has left waiting is the only sign of that run, and must stay.
    let pending = PendingFile::with_ending(path, ".saving");
    pending.stage(new).and_then(|()| pending.commit_over(old)).inspect_err(|_| pending.abandon())
}

/// A file that the user keeps is not replaced while it is read-only, even where the system would allow that.
pub fn refuse_if_read_only(path: &Path) -> io::Result<()> {
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::other("it is read-only, so nothing was written"));
    }
    Ok(())
}

/// Gives a file the mode of the one that it is to replace.
pub(super) fn keep_mode(old: &Path, new: &File) {
    if let Some(old) = old.metadata().ok().filter(fs::Metadata::is_file) {
        // A file system with no modes refuses this, and has none to lose.
        _ = new.set_permissions(old.permissions());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_a_file_leaves_the_text_that_waits_for_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.toml");
        let pending = PendingFile::new(&path);
        pending.stage(b"waiting").unwrap();
        replace_file(&path, b"", b"saved").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"saved");
        assert_eq!(pending.waiting().unwrap().unwrap(), b"waiting");
    }
}
