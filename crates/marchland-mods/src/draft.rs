//! A mod as it is gathered in memory, and putting it in place without destroying anyone's work.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use marchland_map::{StagedFolder, sha256};
use rayon::prelude::*;

use crate::record::{self, Record, Series};
use crate::report::some_of;
use crate::{Error, Game, Report};

pub(crate) struct Draft {
    files: BTreeMap<String, Vec<u8>>,
    record: Record,
    report: Report,
    force: bool,
}

impl Draft {
    /// Starts a mod that will go into `folder`.
    pub fn over(folder: &Path, game: Game, force: bool) -> Result<Self, Error> {
        let record = Record::read(folder, game, force)?;
        let (folder, counts) = (PathBuf::from(folder), BTreeMap::new());
        let report = Report { game, folder, files: 0, bytes: 0, counts, notes: Vec::new(), next_steps: Vec::new() };
        Ok(Self { files: BTreeMap::new(), record, report, force })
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
        let staged = StagedFolder::new(&self.report.folder)?;
        let digests = self.files.par_iter().map(|(path, bytes)| (path.clone(), sha256(bytes))).collect();
        let mut before = std::mem::replace(&mut self.record.files, digests);
        before.retain(|path, _| Path::new(path).components().all(|part| matches!(part, Component::Normal(_))));
        if !self.force {
            self.guard(&before)?;
        }
        let record = serde_json::to_string_pretty(&self.record).map_err(|error| Error::file(record::FILE, error))?;
        self.add(record::FILE, record + "\n");
        self.files.par_iter().try_for_each(|(path, bytes)| staged.write(path, bytes))?;
        let ours: BTreeSet<&Path> = before.keys().map(Path::new).collect();
        staged.commit(|path| ours.contains(path))?;
        let bytes = self.files.values().map(|bytes| bytes.len() as u64).sum();
        Ok(Report { files: self.files.len(), bytes, ..self.report })
    }

    /// Refuses to replace or remove a file that is neither as the last export left it nor as this one would.
    fn guard(&self, before: &BTreeMap<String, String>) -> Result<(), Error> {
        let (folder, now) = (&self.report.folder, &self.record.files);
        let is_anothers = |path: &&String| match fs::read(folder.join(path)) {
            Ok(bytes) => ![before.get(*path), now.get(*path)].contains(&Some(&sha256(&bytes))),
            Err(error) => error.kind() != io::ErrorKind::NotFound,
        };
        let touched: BTreeSet<&String> = before.keys().chain(now.keys()).collect();
        let files: Vec<String> = touched.into_par_iter().filter(is_anothers).cloned().collect();
        if files.is_empty() { Ok(()) } else { Err(Error::WouldOverwrite { folder: folder.clone(), files }) }
    }
}
