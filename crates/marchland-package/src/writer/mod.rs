//! The guarded writer, through which every command writes its files.
//!
//! It replaces or removes only what the folder's record says that it wrote and is still as it was written. It does all
//! of that or none, and leaves the folder itself, its modes and everything else in it alone.

mod checksums;
mod file;
mod guard;
mod lock;
mod package;
mod patience;
mod swap;
mod workshop;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub use self::checksums::with_record;
pub use self::file::{PendingFile, refuse_if_read_only, replace_file};
pub use self::guard::{Guard, resolved};
pub(crate) use self::guard::{is_inside, with_unix_line_ends};
pub use self::lock::FileLock;
pub use self::package::PackageWriter;
pub(crate) use self::package::with_checksum;
pub use self::patience::{move_patiently, read_if_there};
use self::workshop::Workshop;
use crate::{Error, File, sha256};

/// The SHA-256 of each of some files, by its path within their folder.
pub type Digests = BTreeMap<String, String>;

/// The file in which a folder says what was written there, such as a package's `map.json`.
#[derive(Debug)]
pub struct Record {
    /// Its path within the folder.
    pub name: String,
    /// What it is to say now.
    pub text: String,
    /// What the last writing left, this file included unless it is someone else's. Empty if there was none.
    pub earlier: Digests,
}

/// Gathers the next files of a folder, from any number of threads. Dropping it discards them.
#[derive(Debug)]
pub struct FolderWriter {
    /// The folder as it was given, for messages. Resolved, it starts with `\\?\` on Windows.
    shown: PathBuf,
    guard: Guard,
    workshop: Workshop,
    recorded: Mutex<Digests>,
    handed_over: Mutex<Digests>,
}

impl FolderWriter {
    /// Starts on `folder`, which need not exist, and undoes what a killed run left half done there.
    pub fn new(folder: &Path, guard: &Guard) -> Result<Self, Error> {
        let workshop = Workshop::open(folder).map_err(|error| Error::file(folder, error))?;
        let (recorded, handed_over) = Default::default();
        Ok(Self { shown: folder.to_owned(), guard: guard.clone(), workshop, recorded, handed_over })
    }

    /// Undoes what a killed run left half done in a folder. If there is nothing, it writes nothing.
    pub fn recover(folder: &Path) -> Result<(), Error> {
        if Workshop::has_begun_swap(folder) {
            Self::new(folder, &Guard::default())?;
        }
        Ok(())
    }

    /// Adds a file, by its path within the folder.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.stage(name, bytes, sha256(bytes), &self.recorded)
    }

    /// As [`add`](Self::add), for a file whose digest is known.
    pub fn add_file(&self, name: &str, file: &File) -> Result<(), Error> {
        self.stage(name, file.bytes(), file.digest().to_owned(), &self.recorded)
    }

    /// Adds a file that is the user's from now on. It stays out of the record, so no later writing removes it.
    pub fn hand_over(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.stage(name, bytes, sha256(bytes), &self.handed_over)
    }

    fn stage(&self, name: &str, bytes: &[u8], digest: String, list: &Mutex<Digests>) -> Result<(), Error> {
        if !is_inside(name) {
            return Err(Error::file(&self.shown, format!("`{name}` is not a file inside it")));
        }
        list.lock().expect("inserting does not panic").insert(name.to_owned(), digest);
        self.workshop.stage(name, bytes).map_err(|error| Error::file(self.shown.join(name), error))
    }

    /// The files that have been added so far, which the record must list.
    pub fn digests(&self) -> Digests {
        self.recorded.lock().expect("inserting does not panic").clone()
    }

    /// Puts the files in place with their record, and removes the earlier ones that are not among them.
    pub fn commit(self, record: Record) -> Result<(), Error> {
        self.hand_over(&record.name, record.text.as_bytes())?;
        self.swap(&record)
    }

    /// Changes a folder that is the user's, and leaves no record there. `earlier` are the files that may be replaced,
    /// as they were read. Those of them that have not been added again are removed.
    pub fn commit_over(self, earlier: Digests) -> Result<(), Error> {
        self.swap(&Record { name: String::new(), text: String::new(), earlier })
    }

    fn swap(self, record: &Record) -> Result<(), Error> {
        let mut wanted = self.digests();
        wanted.append(&mut self.handed_over.lock().expect("inserting does not panic"));
        let steps = self.guard.plan(&self.shown, &wanted, record)?;
        swap::put_in_place(&self.workshop, &steps, &wanted)
            .map_err(|error| Error::file(&self.shown, format!("cannot be written, and is as it was: {error}")))
    }

    /// As [`commit`](Self::commit), with a hidden list of checksums for the record. Each `kind` of output has its own,
    /// so that several can share a folder.
    ///
    /// In a folder with no record, the files that `leftovers` names are taken for an earlier output's. They go only by force.
    pub fn commit_as(self, kind: &str, leftovers: &[String]) -> Result<(), Error> {
        let record = checksums::record(&self.shown, kind, &self.digests(), leftovers)?;
        self.commit(record)
    }

    /// The files that lie in one of the folder's own folders now, by their paths within the first.
    pub fn files_in(&self, subfolder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.shown.join(subfolder)).into_iter().flatten().flatten();
        entries.map(|entry| format!("{subfolder}/{}", entry.file_name().display())).collect()
    }
}
