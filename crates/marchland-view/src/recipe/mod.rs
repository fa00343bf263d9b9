//! A recipe file that the page edits while its owner may be editing it too.

mod document;
mod edit;
mod settings;

use std::fs;
use std::path::PathBuf;

use document::Entry;
use edit::Edit;
use marchland_package::{Error, Package, replace_file};
use serde::{Deserialize, Serialize};
use settings::SettingValues;

/// All that the page can ask of a recipe. None of it can name a source or a path.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Command {
    Add(Edit),
    Remove(Entry),
    Set(SettingValues),
    Undo,
    Redo,
    Rebuild,
}

/// What the page shows of a recipe.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Outline {
    name: String,
    settings: SettingValues,
    entries: Vec<Entry>,
    /// What undoing would take back, and what redoing would do again.
    undo: Option<String>,
    redo: Option<String>,
}

/// A text that the recipe had, and the change between it and its neighbour in the history.
struct Version {
    text: String,
    change: String,
}

pub(crate) struct RecipeFile {
    path: PathBuf,
    /// As last read or written.
    text: String,
    earlier: Vec<Version>,
    later: Vec<Version>,
}

impl RecipeFile {
    pub fn open(path: PathBuf) -> Result<Self, Error> {
        let text = fs::read_to_string(&path).map_err(|cause| Error::file(&path, cause))?;
        Ok(Self { path, text, earlier: Vec::new(), later: Vec::new() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes in a change from outside. That ends the history, since going back would overwrite it.
    /// Returns whether there was one.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        let now = Self::open(self.path.clone())?;
        let is_changed = now.text != self.text;
        if is_changed {
            *self = now;
        }
        Ok(is_changed)
    }

    pub fn outline(&self) -> Outline {
        let change = |versions: &[Version]| versions.last().map(|version| version.change.clone());
        Outline {
            name: self.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            settings: SettingValues::of(&self.text),
            entries: document::entries(&self.text),
            undo: change(&self.earlier),
            redo: change(&self.later),
        }
    }

    /// Changes the file as it is now. `shown` is the map on which the command was given.
    pub fn obey(&mut self, command: Command, shown: Option<&Package>) -> Result<(), String> {
        self.refresh().map_err(|error| error.to_string())?;
        let (text, change) = match command {
            Command::Add(edit) => {
                let draft = edit.draft(shown.ok_or("the map has been rebuilt since; try again")?)?;
                (document::rewrite(&self.text, |text| document::append(text, &draft))?, draft.title)
            }
            Command::Remove(entry) => {
                let text = document::rewrite(&self.text, |text| document::remove(text, &entry))?;
                (text, format!("Remove “{}”", entry.title))
            }
            Command::Set(settings) => {
                (document::rewrite(&self.text, |text| settings.write(text))?, "Change the settings".to_owned())
            }
            Command::Undo => return self.travel(|file| (&mut file.earlier, &mut file.later)),
            Command::Redo => return self.travel(|file| (&mut file.later, &mut file.earlier)),
            Command::Rebuild => return Ok(()),
        };
        if text != self.text {
            let text = self.save(text)?;
            self.earlier.push(Version { text, change });
            self.later.clear();
        }
        Ok(())
    }

    /// Goes to the last version in one list, and leaves the present one in the other.
    fn travel(&mut self, lists: fn(&mut Self) -> (&mut Vec<Version>, &mut Vec<Version>)) -> Result<(), String> {
        let wanted = lists(self).0.last().ok_or("there is no such step; a change from outside ends the history")?;
        let wanted = wanted.text.clone();
        let text = self.save(wanted)?;
        let (from, to) = lists(self);
        to.extend(from.pop().map(|Version { change, .. }| Version { text, change }));
        Ok(())
    }

    /// Writes a text, and returns the one that it replaces.
    fn save(&mut self, text: String) -> Result<String, String> {
        replace_file(&self.path, self.text.as_bytes(), text.as_bytes())
            .map_err(|cause| Error::file(&self.path, cause).to_string())?;
        Ok(std::mem::replace(&mut self.text, text))
    }
}
