//! `marchland apply`: writing a recipe's edits into the mod that it started from.

mod journal;
mod remainder;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use marchland_compiler::{Compiler, Event, Ledger};
use marchland_modding::{FileChange, Note, Plan};
use marchland_package::{FileLock, Guard};
use marchland_recipe::tables::{Edit, HandWork};
use marchland_recipe::{Error, Recipe, Result};
use serde::Serialize;

use self::journal::Journal;
use crate::host::Computer;
use crate::modded::{self, OpenMod};
use crate::options::Options;
use crate::paths::fault_of;
use crate::progress::Progress;

/// Where the changed files go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    /// Into the mod, and the edits leave the recipe.
    Mod,
    /// Into the folder [`Options::out`].
    Aside,
    /// Only into the diff.
    Nowhere,
}

/// What has been written, or would be.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Applied {
    /// That of the mod.
    #[serde(rename = "mod")]
    pub folder: PathBuf,
    /// What happens to the map, a sentence for each thing.
    pub summary: Vec<String>,
    /// In order of their paths.
    pub files: Vec<FileOutcome>,
    /// What a person must look at.
    pub notes: Vec<Note>,
    /// If nothing was written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
}

/// What happens to one of a mod's files.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct FileOutcome {
    /// Within the mod.
    pub path: String,
    /// `added`, `changed` or `removed`.
    pub outcome: &'static str,
}

/// What has been taken back.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Undone {
    /// As when it was applied.
    pub summary: Vec<String>,
    /// The paths within the mod.
    pub files: Vec<String>,
    /// Whether the recipe is as it was before. It is left alone if it has changed since.
    pub has_edits_again: bool,
    /// If it has changed, a copy of it as it was, with the edits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub former_recipe: Option<PathBuf>,
}

/// Works out the smallest change that gives a recipe's mod the recipe's map, and writes it whole or not at all.
pub fn apply(
    recipe: &Recipe,
    destination: Destination,
    options: &Options,
    listener: &(dyn Fn(Event) + Sync),
) -> Result<Applied> {
    let (path, folder) = paths(recipe)?;
    let journal = Journal::beside(path, &folder);
    let _turn = (destination == Destination::Mod).then(|| take_turn(path)).transpose()?;
    if destination == Destination::Mod && journal.finish_what_was_cut_short()? {
        let error = Error::new("the last apply was cut short after it had changed the mod, and has now been finished");
        return Err(error.hint("its edits have left the recipe; apply again if there are more"));
    }
    let text = std::fs::read_to_string(path).map_err(|error| fault_of(path, error))?;
    let (opened, plan) = plan(recipe, options, &Progress::new(listener)).map_err(|error| recipe.locate(error))?;
    match destination {
        Destination::Mod => write_in_place(recipe, &text, &opened, &plan, &journal, options)?,
        Destination::Aside if !plan.changes.0.is_empty() => {
            let guard = Guard::new(options.force).sparing(plan.changes.0.keys().map(|file| folder.join(file)));
            plan.changes.write_aside(&options.out, &guard).map_err(Error::new)?;
        }
        _ => opened.remember_as_seen(Some(path), options),
    }
    let files = plan.changes.0.iter().map(outcome).collect();
    let diff = (destination == Destination::Nowhere).then(|| plan.changes.diff());
    Ok(Applied { folder, summary: plan.summary, files, notes: plan.notes, diff })
}

/// Takes back the last [`apply`] of a recipe that has not been taken back, unless its files have changed since.
pub fn undo(recipe: &Recipe, options: &Options) -> Result<Undone> {
    let (path, folder) = paths(recipe)?;
    let _turn = take_turn(path)?;
    let journal = Journal::beside(path, &folder);
    journal.finish_what_was_cut_short()?;
    let undone = journal.undo()?;
    modded::forget_what_was_seen(path, options);
    Ok(undone)
}

/// The recipe's file, and its mod's folder.
fn paths(recipe: &Recipe) -> Result<(&Path, PathBuf)> {
    let error = || {
        Error::new("this recipe does not start from a mod").hint("write one that does with `marchland init --from MOD`")
    };
    recipe.path().zip(modded::path_in(recipe).map(|path| recipe.resolve(path))).ok_or_else(error)
}

fn take_turn(recipe: &Path) -> Result<FileLock> {
    FileLock::try_beside(recipe).ok_or_else(|| Error::new("another apply of this recipe is running"))
}

fn plan(recipe: &Recipe, options: &Options, progress: &Progress) -> Result<(Arc<OpenMod>, Plan)> {
    let host = Computer::open(recipe, options, progress, None)?;
    let opened = host.opened.clone().ok_or_else(|| Error::new("this recipe does not start from a mod"))?;
    let edited = Compiler::transient().compile(&host, recipe, &Ledger::default())?.package;
    progress.report(Event::Stage("changes"));
    let plan = opened.source.plan(&edited, &given_names(recipe)).map_err(Error::new)?;
    Ok((opened, plan))
}

/// The names that a person has written into the recipe.
fn given_names(recipe: &Recipe) -> BTreeSet<String> {
    let name = |entry: &HandWork| match entry {
        HandWork::Edit(Edit::Rename(_, name)) => Some(name.clone()),
        HandWork::Place(place) => Some(place.name()),
        HandWork::Override(entry) => Some(entry.get("name")?.get_ref().as_str()?.to_owned()),
        _ => None,
    };
    recipe.hand_work().iter().filter_map(|entry| name(entry.get_ref())).collect()
}

fn write_in_place(
    recipe: &Recipe,
    text: &str,
    opened: &OpenMod,
    plan: &Plan,
    journal: &Journal,
    options: &Options,
) -> Result<()> {
    let remainder = remainder::of(text, recipe, plan)?;
    if plan.changes.0.is_empty() && remainder == text {
        return Ok(());
    }
    if !opened.source.is_current() {
        let error = Error::new("nothing was written, because the mod changed while it was being read");
        return Err(error.hint("let the other program finish, and apply again"));
    }
    if opened.is_unseen(journal.recipe, options) {
        let error =
            Error::new("nothing was written, because the mod's map has changed since this recipe was last built");
        return Err(error.hint("its edits may mean other ground now; look at them with --dry-run, and apply again"));
    }
    journal.write(plan, text, &remainder)?;
    modded::forget_what_was_seen(journal.recipe, options);
    Ok(())
}

fn outcome((path, FileChange { old, new }): (&String, &FileChange)) -> FileOutcome {
    let outcome = match (old, new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    };
    FileOutcome { path: path.clone(), outcome }
}
