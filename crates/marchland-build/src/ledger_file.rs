//! The ledger's file.
//!
//! A new ledger waits beside the old one until its package is in place, and then takes the old one's name. If a build is
//! killed between the two, the next finds it waiting and finishes the job.

use std::path::{Path, PathBuf};
use std::{fs, io};

use marchland_compiler::{Event, Ledger};
use marchland_package::{Package, PendingFile};
use marchland_recipe::{Error, Result};

use crate::progress::Progress;

/// A ledger with its text, so that a file which has not changed need not be parsed again.
pub(crate) struct Known {
    pub ledger: Ledger,
    text: Vec<u8>,
}

pub(crate) struct LedgerFile {
    pub path: PathBuf,
    next: PendingFile,
}

impl LedgerFile {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), next: PendingFile::new(path) }
    }

    /// The ledger beside a recipe. There is none if the recipe has had none and lies in a folder that cannot be written.
    pub fn beside(recipe: &Path, progress: &Progress) -> Option<Self> {
        let file = Self::new(&recipe.with_extension("ledger.csv"));
        let folder = recipe.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        // Root could write there all the same. Windows marks ordinary folders read-only, and means nothing by it.
        let is_marked = cfg!(unix) && folder.metadata().is_ok_and(|folder| folder.permissions().readonly());
        if !file.path.exists() && (is_marked || tempfile::tempfile_in(folder).is_err()) {
            let cause = "cannot be written, so this build keeps no ledger; give one with --ledger";
            progress.report(Event::Warning(&format!("{} {cause}", folder.display())));
            return None;
        }
        Some(file)
    }

    fn failed(&self, error: impl std::fmt::Display) -> Error {
        Error::new(format!("{}: {error}", self.path.display()))
    }

    /// The ledger, if there is a file yet. `package` is the folder that it was last built into.
    pub fn read(&self, package: &Path, known: Option<Known>) -> Result<Option<Known>> {
        if let Some(text) = self.next.waiting() {
            let waiting = Ledger::from_csv(&text).ok().zip(Package::open(package).ok());
            match waiting.is_some_and(|(ledger, package)| ledger.describes(&package.map)) {
                true => self.commit()?,
                false => self.next.abandon(),
            }
        }
        let Some(text) = self.text()? else { return Ok(None) };
        if let Some(known) = known.filter(|known| known.text == text) {
            return Ok(Some(known));
        }
        let hint = "mend it, or restore it from version control; it has not been touched";
        let ledger = Ledger::from_csv(&text).map_err(|cause| self.failed(cause).hint(hint))?;
        Ok(Some(Known { ledger, text }))
    }

    fn text(&self) -> Result<Option<Vec<u8>>> {
        match fs::read(&self.path) {
            Ok(text) => Ok(Some(text)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(self.failed(error)),
        }
    }

    /// Writes a ledger, together with the package that `put_package` puts in place. If the file is no longer the
    /// `basis` that the build read, it is left as it is, and there is no result.
    pub fn write_around(
        &self,
        ledger: Ledger,
        basis: Option<&Known>,
        put_package: impl FnOnce() -> Result<()>,
    ) -> Result<Option<Known>> {
        let is_as_read = || Result::<_>::Ok(self.text()?.as_ref() == basis.map(|known| &known.text));
        let text = ledger.to_csv();
        if !is_as_read()? {
            return Ok(None);
        }
        let staged = self.next.stage(&text).map_err(|error| self.failed(error));
        let put = staged.and_then(|()| put_package()).and_then(|()| is_as_read());
        if !put.inspect_err(|_| self.next.abandon())? {
            self.next.abandon();
            return Ok(None);
        }
        self.commit()?;
        Ok(Some(Known { ledger, text }))
    }

    fn commit(&self) -> Result<()> {
        self.next
            .commit()
            .map_err(|error| self.failed(error).hint("close any program that has it open, and build again"))
    }
}
