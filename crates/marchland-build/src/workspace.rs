//! One build, from finding the sources to putting the package and the ledger in place.

use std::sync::Arc;

use marchland_compiler::{Compiled, Compiler, Event, Host, Ledger};
use marchland_package::{Guard, PackageWriter};
use marchland_recipe::tables::Role;
use marchland_recipe::{Error, Recipe, Result};

use crate::host::Computer;
use crate::ledger_file::{Known, LedgerFile};
use crate::modded::OpenMod;
use crate::options::Options;
use crate::progress::Progress;
use crate::renumbering;
use crate::summary::Summary;

/// A build starts again if someone changes its ledger meanwhile, so many times in all.
const ATTEMPTS: usize = 3;

/// Builds a recipe on the current thread pool. A failure to compile or to write leaves the package and the ledger as
/// they were.
pub fn build(recipe: &Recipe, options: &Options, listener: &(dyn Fn(Event) + Sync)) -> Result<Summary> {
    let mut workspace = Workspace { compiler: Compiler::transient(), ledger: None, opened: None };
    let summary = workspace.build(recipe, options, listener);
    rayon::spawn(move || drop(workspace));
    summary
}

/// Builds a recipe again each time that it changes. It holds the results of its stages, so that a build does only
/// what the change calls for, and it reports each map with [`Event::Mapped`] before it writes it.
pub struct Workspace {
    compiler: Compiler,
    /// What the last build wrote.
    ledger: Option<Known>,
    /// The mod that the last build read.
    opened: Option<Arc<OpenMod>>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self { compiler: Compiler::resident(), ledger: None, opened: None }
    }
}

impl Workspace {
    /// As [`build`], with the same bytes.
    pub fn build(&mut self, recipe: &Recipe, options: &Options, listener: &(dyn Fn(Event) + Sync)) -> Result<Summary> {
        let progress = Progress::new(listener);
        for _ in 0..ATTEMPTS {
            if let Some(summary) = self.attempt(recipe, options, &progress).map_err(|error| recipe.locate(error))? {
                return Ok(summary);
            }
        }
        let error = Error::new("the ledger kept changing during the build, and has been left as it is");
        Err(error.hint("stop any other build of this recipe, and build again"))
    }

    /// The ledger as the last build left it.
    pub fn ledger(&self) -> Option<&Ledger> {
        self.ledger.as_ref().map(|known| &known.ledger)
    }

    /// None if the ledger has changed since it was read.
    fn attempt(&mut self, recipe: &Recipe, options: &Options, progress: &Progress) -> Result<Option<Summary>> {
        progress.report(Event::Stage("files"));
        let host = Computer::open(recipe, options, progress, self.opened.take())?;
        self.opened.clone_from(&host.opened);
        let ledger_file = match &options.ledger {
            // A mod's own files say what each province is called and numbered.
            _ if host.opened.is_some() => None,
            Some(path) => Some(LedgerFile::new(path)),
            None => recipe.path().and_then(|recipe| LedgerFile::beside(recipe, progress)),
        };
        let mut inputs = recipe.files();
        inputs.extend_from_slice(host.fetched_files());
        inputs.extend(ledger_file.as_ref().map(|file| file.path.clone()));
        let _turn = ledger_file.as_ref().map(|file| file.wait_for_turn(progress)).transpose()?;
        let writer = PackageWriter::guarded(&options.out, &Guard::new(options.force).sparing(inputs.clone()))?;

        self.ledger = match &ledger_file {
            Some(file) => file.read(self.ledger.take())?,
            None => None,
        };
        let empty = Ledger::default();
        let old = self.ledger.as_ref().map_or(&empty, |known| &known.ledger);
        let compiled = self.compiler.compile(&host, recipe, old);
        if let Some(file) = ledger_file.as_ref().filter(|_| !options.force) {
            let new = compiled.as_ref().ok();
            if self.ledger.is_none() && options.ledger.is_none() {
                renumbering::look_for_strays(new.map(|new| &new.package), &file.path, progress)?;
            }
            let is_numbered_by_table = recipe.settings().has_source(Role::Definitions) && recipe.hand_work().is_empty();
            if let Some(new) = new.filter(|new| new.is_new_cut && !is_numbered_by_table) {
                renumbering::compare_with_package(&new.package, old, &file.path, &options.out, progress)?;
            }
        }
        let Compiled { package, ledger, .. } = compiled?;

        host.report(Event::Stage("write"));
        let put_package = || Ok(writer.write(&package)?);
        let is_written = match &ledger_file {
            Some(file) => file.write_around(ledger, &mut self.ledger, put_package)?,
            None => put_package().map(|()| true)?,
        };
        if !is_written {
            return Ok(None);
        }
        options.remember_inputs(&inputs);
        if let Some(opened) = &host.opened {
            opened.remember_as_seen(recipe.path(), options);
        }
        let summary = Summary::new(&package.map, options.out.clone(), progress);
        // Freeing a million small things takes time, for which nobody need wait.
        rayon::spawn(move || drop(package));
        Ok(Some(summary))
    }
}
