//! A recipe file that the page edits while its owner may be editing it too.

mod context;
mod document;
mod edit;
mod faction;
mod inline;
mod names;
mod outline;
mod settings;
mod shape;
mod targets;

use std::sync::Arc;

pub(crate) use context::Context;
use document::Entry;
use edit::Edit;
use faction::FactionChange;
use marchland_package::Error;
pub(crate) use outline::{Findings, Outline};
use serde::Deserialize;
use settings::SettingValues;

use crate::{ModStep, RecipeStore};

/// All that the page can ask of a recipe. None of it can name a source or a path.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Command {
    Add(Edit),
    Faction(FactionChange),
    Remove(Entry),
    Set(SettingValues),
    Undo,
    Redo,
    Rebuild,
    Apply(ModStep),
}

/// What the page posts.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    /// The address of the scene in whose image the command's positions are.
    #[serde(default)]
    pub map: String,
    pub command: Command,
}

/// A text of the recipe, and the change between it and its neighbour in the history.
pub(crate) struct Version {
    pub text: String,
    change: String,
}

impl Version {
    /// What a command makes of a text, if it changes it. Without a map there is no context, and no entry can be added.
    pub fn after(text: &str, command: &Command, context: Option<&Context>) -> Result<Option<Self>, String> {
        let context = context.ok_or("there is no map to edit yet");
        let (changed, change) = match command {
            Command::Add(edit) => {
                let new = edit.entry(context?, text)?;
                (document::rewrite(text, |text| document::append(text, &new))?, new.title)
            }
            Command::Faction(change) => {
                let (changed, title) = change.write(context?, &document::plain(text))?;
                (document::rewrite(text, |_| Ok(changed))?, title)
            }
            Command::Remove(entry) => {
                (document::rewrite(text, |text| document::remove(text, entry))?, format!("Remove “{}”", entry.title))
            }
            Command::Set(settings) => {
                (document::rewrite(text, |text| settings.write(text))?, "Change the settings".to_owned())
            }
            Command::Undo | Command::Redo | Command::Rebuild | Command::Apply(_) => return Ok(None),
        };
        Ok((changed != text).then_some(Self { text: changed, change }))
    }
}

pub(crate) struct RecipeFile {
    pub store: Arc<dyn RecipeStore>,
    /// As last read or written.
    text: String,
    /// What the last build of that text found.
    pub findings: Findings,
    earlier: Vec<Version>,
    later: Vec<Version>,
}

impl RecipeFile {
    pub fn open(store: Arc<dyn RecipeStore>) -> Result<Self, Error> {
        let text = store.recipe().map_err(|cause| Error::file(store.recipe_path(), cause))?;
        Ok(Self { store, text, findings: Findings::default(), earlier: Vec::new(), later: Vec::new() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes in a change from outside. That ends the history, since going back would overwrite it.
    /// Returns whether there was one.
    pub fn refresh(&mut self) -> Result<bool, Error> {
        let now = Self::open(self.store.clone())?;
        let is_changed = now.text != self.text;
        if is_changed {
            *self = now;
        }
        Ok(is_changed)
    }

    /// Saves the last of some versions, each of which follows from the one before and is a step of the history.
    pub fn commit(&mut self, versions: &[Version]) -> Result<(), String> {
        let Some(last) = versions.last() else { return Ok(()) };
        let mut before = self.save(last.text.clone())?;
        for Version { text, change } in versions {
            self.earlier.push(Version { text: before, change: change.clone() });
            before = text.clone();
        }
        self.later.clear();
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), String> {
        self.travel(|file| (&mut file.earlier, &mut file.later))
    }

    pub fn redo(&mut self) -> Result<(), String> {
        self.travel(|file| (&mut file.later, &mut file.earlier))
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
        let saved = self.store.replace_recipe(&self.text, &text);
        saved.map_err(|cause| Error::file(self.store.recipe_path(), cause).to_string())?;
        self.findings = Findings::default();
        Ok(std::mem::replace(&mut self.text, text))
    }
}
