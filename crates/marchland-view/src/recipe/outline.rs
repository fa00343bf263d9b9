//! What the page shows of a recipe, and which entry each of a build's problems is about.

use serde::Serialize;

use super::document::{self, Entry, Located};
use super::settings::SettingValues;
use super::{RecipeFile, Version};
use crate::Problem;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Outline {
    name: String,
    settings: SettingValues,
    /// In the order in which they take effect.
    entries: Vec<Listed>,
    /// Why entries of the recipes that this one extends do not apply.
    unmet_elsewhere: Vec<String>,
    /// What undoing would take back, and what redoing would do again.
    undo: Option<String>,
    redo: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
struct Listed {
    #[serde(flatten)]
    entry: Entry,
    /// Why it fails the build.
    failure: Option<String>,
    /// Why the map was built without it, or without a part of it.
    unmet: Option<String>,
}

/// What a build found wrong with a text.
#[derive(Debug, Clone, Default)]
pub(crate) struct Findings {
    pub failures: Vec<Problem>,
    pub unmet: Vec<Problem>,
}

struct Entries {
    text: String,
    list: Vec<Located>,
}

impl Entries {
    fn of(text: &str) -> Self {
        let text = document::plain(text);
        Self { list: document::entries(&text), text }
    }

    fn index_of(&self, problem: &Problem) -> Option<usize> {
        document::entry_at(&self.text, &self.list, problem.spot?)
    }

    /// By entry, the reasons of its problems.
    fn reasons(&self, problems: &[Problem]) -> Vec<Option<String>> {
        let mut reasons = vec![None; self.list.len()];
        for problem in problems {
            if let Some(index) = self.index_of(problem) {
                let earlier = reasons[index].take().map_or(String::new(), |earlier: String| earlier + "\n");
                reasons[index] = Some(earlier + &problem.reason);
            }
        }
        reasons
    }
}

impl Findings {
    /// Why one of a text's last entries fails or is unmet, if one is.
    pub fn against_last(&self, count: usize, text: &str) -> Option<String> {
        if self.failures.is_empty() && self.unmet.is_empty() {
            return None;
        }
        let entries = Entries::of(text);
        let first = entries.list.len().saturating_sub(count);
        [&self.failures, &self.unmet]
            .into_iter()
            .flat_map(|problems| entries.reasons(problems).split_off(first))
            .flatten()
            .next()
    }

    /// The failures, as what a change to a sound recipe would bring about.
    pub fn as_consequences(&self, text: &str) -> String {
        let entries = Entries::of(text);
        let line = |problem: &Problem| match entries.index_of(problem) {
            Some(index) => format!("“{}” would fail: {}", entries.list[index].entry.title, problem.reason),
            // A message about a setting says "this", and leaves it to the line to say which.
            None => match problem.spot.and_then(|spot| entries.text.lines().nth(spot.line.checked_sub(1)?)) {
                Some(line) => format!("`{}`: {}", line.split(" #").next().unwrap_or(line).trim(), problem.reason),
                None => problem.reason.clone(),
            },
        };
        self.failures.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

impl RecipeFile {
    pub fn outline(&self) -> Outline {
        let entries = Entries::of(&self.text);
        let Findings { failures, unmet } = &self.findings;
        let elsewhere = unmet.iter().filter(|problem| entries.index_of(problem).is_none());
        let unmet_elsewhere = elsewhere.map(|problem| problem.reason.clone()).collect();
        let reasons = entries.reasons(failures).into_iter().zip(entries.reasons(unmet));
        let listed = |(located, (failure, unmet)): (Located, _)| Listed { entry: located.entry, failure, unmet };
        let change = |versions: &[Version]| versions.last().map(|version| version.change.clone());
        Outline {
            name: self.store.recipe_path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
            settings: SettingValues::of(&self.text),
            entries: entries.list.into_iter().zip(reasons).map(listed).collect(),
            unmet_elsewhere,
            undo: change(&self.earlier),
            redo: change(&self.later),
        }
    }
}
