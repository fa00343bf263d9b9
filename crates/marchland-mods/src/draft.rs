//! A mod as it is gathered in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;

use marchland_package::File;
use rayon::prelude::*;

use crate::record::{self, Record, Series};
use crate::report::some_of;
use crate::{Error, Game, Report};

/// A finished mod in memory.
#[derive(Debug)]
#[non_exhaustive]
pub struct Mod {
    /// Each file but the record, with its path.
    pub files: Vec<(String, File)>,
    /// The text of the file [`RECORD`](crate::RECORD), by which the next export keeps this one's numbers.
    pub record: String,
    /// What it holds. It has no folder.
    pub report: Report,
}

pub(crate) struct Draft {
    files: BTreeMap<String, Vec<u8>>,
    record: Record,
    report: Report,
}

impl Draft {
    /// Starts a mod that follows the export which left a record.
    pub fn after(record: Record) -> Self {
        let (game, folder, counts) = (record.game, PathBuf::new(), BTreeMap::new());
        let report = Report { game, folder, files: 0, bytes: 0, counts, notes: Vec::new(), next_steps: Vec::new() };
        Self { files: BTreeMap::new(), record, report }
    }

    pub fn game(&self) -> Game {
        self.report.game
    }

    pub fn add(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), content.into());
    }

    pub fn has_files_in(&self, folder: &str) -> bool {
        let prefix = format!("{folder}/");
        self.files.range(prefix.clone()..).next().is_some_and(|(path, _)| path.starts_with(&prefix))
    }

    pub fn count(&mut self, what: &str, count: usize) {
        self.report.counts.insert(what.to_owned(), count);
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.report.notes.push(note.into());
    }

    pub fn notes(&mut self) -> &mut Vec<String> {
        &mut self.report.notes
    }

    /// Notes what has happened to some things, if there are any.
    pub fn note_each(&mut self, what: &str, things: &[String]) {
        if !things.is_empty() {
            self.note(format!("{what}: {}", some_of(things)));
        }
    }

    pub fn next_step(&mut self, step: impl Into<String>) {
        self.report.next_steps.push(step.into());
    }

    pub fn series(&mut self, name: &str) -> &mut Series {
        self.record.numbers.entry(name.to_owned()).or_default()
    }

    /// Numbers and counts things that the game wants from 1 with no gaps. See [`Series::without_gaps`].
    pub fn number<'a>(&mut self, what: &str, things: impl Iterator<Item = (&'a str, Option<u32>)>) -> Vec<u32> {
        let (numbers, moved) = self.series(what).without_gaps(&things.collect::<Vec<_>>());
        if !moved.is_empty() {
            // All are listed, since the modder's own files may name any of them.
            self.add(format!("renumbered-{}.txt", what.replace(' ', "-")), moved.join("\n") + "\n");
        }
        self.note_each(&format!("{what} were renumbered, since the game allows no gaps"), &moved);
        self.count(what, numbers.len());
        numbers
    }

    pub fn finish(mut self) -> Result<Mod, Error> {
        let files: Vec<_> = self.files.into_par_iter().map(|(path, bytes)| (path, File::new(bytes))).collect();
        self.record.files = files.iter().map(|(path, file)| (path.clone(), file.digest().into())).collect();
        let record =
            serde_json::to_string_pretty(&self.record).map_err(|error| Error::file(record::FILE, error))? + "\n";
        let bytes = files.iter().map(|(_, file)| file.bytes().len()).sum::<usize>() + record.len();
        let report = Report { files: files.len() + 1, bytes: bytes as u64, ..self.report };
        Ok(Mod { files, record, report })
    }
}
