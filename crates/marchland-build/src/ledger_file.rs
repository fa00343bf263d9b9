//! The ledger's file.
//!
//! A new ledger waits beside the old one until its package is in place, and then takes the old one's name. If a build is
//! killed between the two, the next finds it waiting and finishes the job. Builds that share a ledger take turns.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use marchland_compiler::{Event, Ledger};
use marchland_package::{FileLock, PendingFile, read_if_there};
use marchland_recipe::{Error, Result};

use crate::paths::{fault_of, is_writable};
use crate::progress::Progress;

/// A build that waits for another says so after the first, and gives up after the second.
const QUIET_WAIT: Duration = Duration::from_secs(2);
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const GLANCE: Duration = Duration::from_millis(25);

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
        if !file.path.exists() && !is_writable(folder) {
            let cause = "cannot be written, so this build keeps no ledger; give one with --ledger";
            progress.report(Event::Warning(&format!("{} {cause}", folder.display())));
            return None;
        }
        Some(file)
    }

    fn failed(&self, error: impl std::fmt::Display) -> Error {
        fault_of(&self.path, error)
    }

    /// Keeps other builds from the ledger for as long as the result lives.
    pub fn wait_for_turn(&self, progress: &Progress) -> Result<FileLock> {
        let start = Instant::now();
        loop {
            if let Some(lock) = FileLock::try_beside(&self.path) {
                return Ok(lock);
            }
            if start.elapsed() > LONGEST_WAIT {
                let error = self.failed("another build is using this ledger");
                return Err(error.hint("let it end or stop it, and build again"));
            }
            if start.elapsed() > QUIET_WAIT {
                let warning = format!("waiting for another build that uses {}", self.path.display());
                progress.report(Event::Warning(&warning));
            }
            std::thread::sleep(GLANCE);
        }
    }

    /// The ledger, if there is a file yet.
    pub fn read(&self, known: Option<Known>) -> Result<Option<Known>> {
        let known = self.parse(known)?;
        let Some(text) = self.next.waiting().map_err(|error| self.failed(error))? else { return Ok(known) };
        // Its further rows do no harm, even if its package never got into place.
        match Ledger::from_csv(&text) {
            Ok(ledger) if known.as_ref().is_none_or(|known| ledger.follows(&known.ledger)) => {
                self.commit()?;
                Ok(Some(Known { ledger, text }))
            }
            _ => {
                self.next.abandon();
                Ok(known)
            }
        }
    }

    fn parse(&self, known: Option<Known>) -> Result<Option<Known>> {
        let Some(text) = self.text()? else { return Ok(None) };
        if let Some(known) = known.filter(|known| known.text == text) {
            return Ok(Some(known));
        }
        let hint = "mend it, or restore it from version control; it has not been touched";
        let ledger = Ledger::from_csv(&text).map_err(|cause| self.failed(cause).hint(hint))?;
        Ok(Some(Known { ledger, text }))
    }

    fn text(&self) -> Result<Option<Vec<u8>>> {
        read_if_there(&self.path).map_err(|error| self.failed(error))
    }

    /// Writes a new ledger, if there is one, together with the package that `put_package` puts in place. If the file is
    /// no longer what is `known` of it, it is left as it is, and the answer is false.
    pub fn write_around(
        &self,
        ledger: Option<Ledger>,
        known: &mut Option<Known>,
        put_package: impl FnOnce() -> Result<()>,
    ) -> Result<bool> {
        let is_as_read = || Result::<_>::Ok(self.text()?.as_ref() == known.as_ref().map(|known| &known.text));
        if !is_as_read()? {
            return Ok(false);
        }
        let Some(ledger) = ledger else { return put_package().map(|()| true) };
        let text = ledger.to_csv();
        let staged = self.next.stage(&text).map_err(|error| self.failed(error));
        let put = staged.and_then(|()| put_package()).and_then(|()| is_as_read());
        if !put.inspect_err(|_| self.next.abandon())? {
            self.next.abandon();
            return Ok(false);
        }
        self.commit()?;
        *known = Some(Known { ledger, text });
        Ok(true)
    }

    fn commit(&self) -> Result<()> {
        self.next.commit().map_err(|error| self.failed(error))
    }
}
