//! A mod as it is gathered in memory, and putting it in place without destroying anyone's work.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use marchland_geo::parallel;
use marchland_package::{FolderWriter, Guard, sha256};

use crate::record::{self, Record, Series};
use crate::report::some_of;
use crate::{Error, Game, Report};

pub(crate) struct Draft {
    files: BTreeMap<String, Vec<u8>>,
    record: Record,
    report: Report,
    writer: FolderWriter,
}

impl Draft {
    /// Starts a mod that will go into `folder`.
    pub fn over(folder: &Path, game: Game, guard: &Guard) -> Result<Self, Error> {
        // The writer comes first, since it puts back a record that a killed export had taken out.
        let writer = FolderWriter::new(folder, guard)?;
        let record = Record::read(folder, game, guard.force)?;
        let (folder, counts) = (PathBuf::from(folder), BTreeMap::new());
        let report = Report { game, folder, files: 0, bytes: 0, counts, notes: Vec::new(), next_steps: Vec::new() };
        Ok(Self { files: BTreeMap::new(), record, report, writer })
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

    pub fn commit(mut self) -> Result<Report, Error> {
        let files: Vec<_> = self.files.iter().collect();
        parallel::each(&files, |(path, bytes)| self.writer.add(path, bytes)).into_iter().collect::<Result<(), _>>()?;
        let mut earlier = std::mem::replace(&mut self.record.files, self.writer.digests());
        // The record's numbers have been taken over, so it may be replaced even if it was merged by hand.
        if let Ok(bytes) = fs::read(self.report.folder.join(record::FILE)) {
            earlier.insert(record::FILE.into(), sha256(&bytes));
        }
        let text = serde_json::to_string_pretty(&self.record).map_err(|error| Error::file(record::FILE, error))? + "\n";
        let bytes = self.files.values().map(Vec::len).sum::<usize>() + text.len();
        self.writer.commit(marchland_package::Record { name: record::FILE.into(), text, earlier })?;
        Ok(Report { files: self.files.len() + 1, bytes: bytes as u64, ..self.report })
    }
}
