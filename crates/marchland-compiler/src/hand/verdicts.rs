//! What has become of each entry.

use marchland_recipe::tables::HandWork;
use marchland_recipe::{Error, Result};

use super::script::{Script, Task};
use crate::ledger::{Deed, Deeds};

pub(super) struct Verdicts<'a> {
    script: &'a Script<'a>,
    /// Each with the number of its task.
    errors: Vec<(usize, Error)>,
    warnings: Vec<(usize, Error)>,
    /// By task, the key of the cut that its deed is filed under.
    beside: Vec<String>,
}

impl<'a> Verdicts<'a> {
    pub fn new(script: &'a Script<'a>) -> Self {
        Self { script, errors: Vec::new(), warnings: Vec::new(), beside: vec![String::new(); script.len()] }
    }

    /// The entry is wrong, whatever the cut.
    pub fn refuse(&mut self, task: &Task, error: Error) {
        self.errors.push((task.number, error.at(task.span.clone())));
    }

    /// What it names is gone, and the rest of the map is built without it.
    pub fn pass_over(&mut self, task: &Task, mut warning: Error) {
        // The excerpt is of one line, which need not say what the edit is about.
        if let HandWork::Edit(edit) = task.work
            && let Some(subject) = edit.references().first().filter(|it| !warning.message.contains(&format!("`{it}`")))
        {
            warning.message = format!("{} `{subject}`: {}", edit.verb(), warning.message);
        }
        self.warnings.push((task.number, warning.at(task.span.clone())));
    }

    /// It does not apply to this map, which is a mistake unless it did to another.
    pub fn miss(&mut self, task: &Task, error: Error) {
        if task.is_excused { self.pass_over(task, error) } else { self.refuse(task, error) }
    }

    pub fn script(&self) -> &'a Script<'a> {
        self.script
    }

    pub fn count(&self) -> usize {
        self.errors.len() + self.warnings.len()
    }

    /// Notes the key of the cut where an entry acts. Only the first that is noted counts.
    pub fn file(&mut self, task: &Task, key: &str) {
        if self.beside[task.number].is_empty() {
            self.beside[task.number] = key.into();
        }
    }

    pub fn close(mut self, tell: impl Fn(Error)) -> Result<Deeds> {
        for list in [&mut self.warnings, &mut self.errors] {
            list.sort_by_key(|&(number, _)| number);
            list.dedup();
        }
        for (_, warning) in self.warnings {
            tell(warning);
        }
        Error::all(self.errors.into_iter().map(|(_, error)| error))?;
        let deed = |(task, beside): (&Task, String)| {
            (task.fingerprint, Deed { is_migrated: task.is_migrated, width: task.width, beside, notes: Vec::new() })
        };
        Ok(self.script.iter().zip(self.beside).rev().map(deed).collect())
    }
}
