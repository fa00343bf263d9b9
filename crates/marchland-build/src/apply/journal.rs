//! Changing a mod and its recipe together, and keeping what it takes to undo that.
//!
//! Each apply leaves a numbered folder in `RECIPE.undo`, with the old bytes of its files. That is written first. The
//! recipe's next text then waits beside it while the mod is changed, so that a run which is killed in between is known by
//! the waiting text, and its edits are never applied twice.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use marchland_modding::{Changeset, FileChange, Plan};
use marchland_package::{FolderWriter, Guard, PendingFile, read_if_there, replace_file, sha256};
use marchland_recipe::{Error, Result};
use serde::{Deserialize, Serialize};

use super::Undone;
use crate::paths::fault_of;

/// So many applies can be undone, one after another.
const KEPT: usize = 10;
const RECORD: &str = "apply.json";
const TO_FINISH: &str = "the mod has been changed; apply again to finish";

#[derive(Serialize, Deserialize)]
struct Record {
    summary: Vec<String>,
    /// By its path, the SHA-256 of each file before and after. None is no file.
    files: BTreeMap<String, [Option<String>; 2]>,
    /// Its text before and after.
    recipe: [String; 2],
}

pub(super) struct Journal<'a> {
    pub recipe: &'a Path,
    of_mod: &'a Path,
    folder: PathBuf,
}

impl<'a> Journal<'a> {
    pub fn beside(recipe: &'a Path, of_mod: &'a Path) -> Self {
        Self { recipe, of_mod, folder: recipe.with_extension("undo") }
    }

    /// From the oldest on.
    fn numbers(&self) -> Vec<u32> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let whole = entries.filter(|entry| entry.path().join(RECORD).is_file());
        let mut numbers: Vec<u32> = whole.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
        numbers.sort_unstable();
        numbers
    }

    fn entry(&self, number: u32) -> PathBuf {
        self.folder.join(number.to_string())
    }

    fn last(&self) -> Result<Option<(PathBuf, Record)>> {
        let Some(entry) = self.numbers().pop().map(|number| self.entry(number)) else { return Ok(None) };
        let text = fs::read(entry.join(RECORD)).map_err(|error| fault_of(&entry, error))?;
        let record = serde_json::from_slice(&text).map_err(|error| fault_of(&entry.join(RECORD), error))?;
        Ok(Some((entry, record)))
    }

    fn discard(&self, entry: &Path) {
        _ = fs::remove_dir_all(entry);
        _ = fs::remove_dir(&self.folder);
    }

    fn recipe_is(&self, text: &str) -> Result<bool> {
        Ok(read(self.recipe)?.as_deref() == Some(text.as_bytes()))
    }

    /// Changes the mod, and gives the recipe a `new` text in place of its `old`.
    pub fn write(&self, plan: &Plan, old: &str, new: &str) -> Result<()> {
        let numbers = self.numbers();
        let next = PendingFile::new(self.recipe);
        let entry = self.entry(numbers.last().map_or(1, |last| last.saturating_add(1)));
        self.keep(&entry, plan, [old, new])?;
        let change = || {
            if !self.recipe_is(old)? {
                return Err(fault_of(self.recipe, "it has just changed, so nothing was written"));
            }
            next.stage(new.as_bytes()).map_err(|error| fault_of(self.recipe, error))?;
            plan.changes.write(self.of_mod).map_err(Error::new)
        };
        if let Err(error) = change() {
            next.abandon();
            self.discard(&entry);
            return Err(error);
        }
        next.commit_over(old.as_bytes()).map_err(|error| fault_of(self.recipe, error).hint(TO_FINISH))?;
        for &number in numbers.iter().rev().skip(KEPT - 1) {
            self.discard(&self.entry(number));
        }
        Ok(())
    }

    fn keep(&self, entry: &Path, plan: &Plan, recipe: [&str; 2]) -> Result<()> {
        let writer = FolderWriter::new(entry, &Guard::new(false))?;
        let mut files = BTreeMap::new();
        for (path, FileChange { old, new }) in &plan.changes.0 {
            if let Some(bytes) = old {
                writer.add(&format!("files/{path}"), bytes)?;
            }
            files.insert(path.clone(), [old, new].map(|bytes| bytes.as_deref().map(sha256)));
        }
        let record = Record { summary: plan.summary.clone(), files, recipe: recipe.map(String::from) };
        writer.add(RECORD, &serde_json::to_vec_pretty(&record).map_err(Error::new)?)?;
        Ok(writer.commit_over(BTreeMap::new())?)
    }

    /// Says whether a killed run had changed the mod, so that the recipe has now been changed to match.
    pub fn finish_what_was_cut_short(&self) -> Result<bool> {
        let next = PendingFile::new(self.recipe);
        let Some(waiting) = next.waiting().map_err(|error| fault_of(self.recipe, error))? else { return Ok(false) };
        let Some((entry, record)) = self.last()?.filter(|(_, last)| last.recipe[1].as_bytes() == waiting) else {
            return Ok(false);
        };
        FolderWriter::recover(self.of_mod)?;
        if !self.has_reached_the_mod(&record)? {
            next.abandon();
            self.discard(&entry);
            return Ok(false);
        }
        // The waiting text is the only sign that the mod has the edits, so it stays until the recipe has lost them.
        let [before, _] = &record.recipe;
        if !self.recipe_is(before)? {
            let error = fault_of(self.recipe, "it has changed since an apply that was cut short");
            return Err(error.hint("the mod has the edits of that apply; take them out, and delete the .next file"));
        }
        next.commit_over(before.as_bytes()).map_err(|error| fault_of(self.recipe, error).hint(TO_FINISH))?;
        Ok(true)
    }

    /// An apply changes all of its files or none, so any that nobody has worked on since tells which. If there is no such
    /// file the answer is yes, which keeps the record.
    fn has_reached_the_mod(&self, record: &Record) -> Result<bool> {
        let (mut any_as_before, mut any_as_after) = (false, false);
        for (path, [before, after]) in &record.files {
            let now = read(&self.of_mod.join(path))?.as_deref().map(sha256);
            any_as_before |= now == *before;
            any_as_after |= now == *after && now != *before;
        }
        Ok(any_as_after || (!any_as_before && !record.files.is_empty()))
    }

    pub fn undo(&self) -> Result<Undone> {
        let (entry, record) = self.last()?.ok_or_else(|| Error::new("there is no apply of this recipe to undo"))?;
        FolderWriter::recover(self.of_mod)?;
        let (mut changes, mut changed_since) = (Changeset::default(), Vec::new());
        for (path, [before, after]) in &record.files {
            let (kept, now) = (read(&entry.join("files").join(path))?, read(&self.of_mod.join(path))?);
            if kept.as_deref().map(sha256) != *before {
                return Err(fault_of(&entry, format_args!("its copy of {path} is missing or has changed")));
            } else if now.as_deref().map(sha256) != *after && now != kept {
                changed_since.push(path.clone());
            }
            changes.0.insert(path.clone(), FileChange { old: now, new: kept });
        }
        if !changed_since.is_empty() {
            let hint = format!("undoing would lose that work; the old files are in {}", entry.join("files").display());
            return Err(Error::new(marchland_modding::Error::Changed(changed_since)).hint(hint));
        }
        let [before, after] = &record.recipe;
        let has_edits_again = self.recipe_is(after)?;
        // The record has the only copy of the edits, so a recipe that cannot take them back stops the undo.
        let next = PendingFile::new(self.recipe);
        if has_edits_again {
            next.stage(before.as_bytes()).map_err(|error| fault_of(self.recipe, error))?;
        }
        let former_recipe = (!has_edits_again).then(|| self.set_aside(before)).transpose()?;
        changes.write(self.of_mod).map_err(Error::new).inspect_err(|_| next.abandon())?;
        if has_edits_again {
            let hint = "the mod has been put back; undo again to finish";
            let committed = next.commit_over(after.as_bytes()).inspect_err(|_| next.abandon());
            committed.map_err(|error| fault_of(self.recipe, error).hint(hint))?;
        }
        self.discard(&entry);
        Ok(Undone {
            summary: record.summary,
            files: record.files.into_keys().collect(),
            has_edits_again,
            former_recipe,
        })
    }

    /// Keeps an earlier text of the recipe under a name that follows from it.
    fn set_aside(&self, text: &str) -> Result<PathBuf> {
        let path = self.folder.join(format!("recipe-{}.toml", &sha256(text.as_bytes())[..8]));
        if !path.exists() {
            replace_file(&path, b"", text.as_bytes()).map_err(|error| fault_of(&path, error))?;
        }
        Ok(path)
    }
}

/// None if there is no such file.
fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    read_if_there(path).map_err(|error| fault_of(path, error))
}
