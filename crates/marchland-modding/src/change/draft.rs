//! A mod's files with the changes so far, and what there is to say of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use marchland_paradox::script::{self, Node};
use marchland_paradox::sheet::{Columns, Sheet};
use marchland_paradox::table::{self, Row};
use marchland_paradox::{BOM, Editor, Encoding, Spot, is_utf_16};

use super::Note;
use crate::folder::{Folder, IS_UTF_16};
use crate::games::Conventions;
use crate::names::first_free;
use crate::{Changeset, Error, FileChange, Result};

/// Any number of threads may work on it, each on files of its own.
pub(crate) struct Draft<'a> {
    pub folder: &'a Folder,
    conventions: &'static Conventions,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    files: BTreeMap<String, FileChange>,
    notes: BTreeSet<Note>,
    refusals: BTreeSet<String>,
}

impl<'a> Draft<'a> {
    pub fn new(folder: &'a Folder, conventions: &'static Conventions) -> Self {
        Self { folder, conventions, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics while it holds the state")
    }

    fn spelt<'p>(&'p self, path: &'p str) -> &'p str {
        self.folder.find(path).unwrap_or(path)
    }

    pub fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        let changed = self.state().files.get(self.spelt(path)).map(|change| change.new.clone());
        changed.unwrap_or_else(|| self.folder.read(path))
    }

    /// Replaces, adds or removes a file.
    pub fn put(&self, path: &str, new: Option<Vec<u8>>) {
        let unchanged = || FileChange { old: self.folder.read(path), new: None };
        self.state().files.entry(self.spelt(path).to_owned()).or_insert_with(unchanged).new = new;
    }

    /// Adds lines to the end of a script, which is made if there is none.
    pub fn append(&self, path: &str, lines: &str) {
        if lines.is_empty() {
            return;
        } else if self.bytes(path).is_none() {
            self.put(path, Some(if self.conventions.has_bom { BOM.into() } else { Vec::new() }));
        }
        self.edit(path, |editor, _, _| editor.append(editor.encode(lines)));
    }

    /// None if there is no such file.
    pub fn edit<T>(&self, path: &str, change: impl FnOnce(&mut Editor, &[u8], &Spot) -> T) -> Option<T> {
        let bytes = self.bytes(path)?;
        let spot = self.folder.spot(path);
        let is_localisation = path.to_lowercase().ends_with(".yml");
        let text = if is_utf_16(&bytes) { &[] } else { &bytes[..] };
        let mut editor = Editor::new(text, if is_localisation { Encoding::Utf8 } else { self.conventions.encoding });
        let result = change(&mut editor, text, &spot);
        if is_utf_16(&bytes) && editor.is_idle() {
            self.note(&spot, format_args!("{IS_UTF_16}, so what it says of provinces is as it was"));
        } else if is_utf_16(&bytes) {
            self.refuse(format_args!("{spot}: {IS_UTF_16}; save it as UTF-8"));
        } else if !editor.is_idle() {
            self.put(path, Some(editor.finish()));
        }
        Some(result)
    }

    pub fn edit_script<T>(&self, path: &str, change: impl FnOnce(&mut Editor, &Node) -> T) -> Option<T> {
        self.edit(path, |editor, bytes, spot| change(editor, &self.parse(bytes, spot)))
    }

    /// For a table that is parted by spaces.
    pub fn edit_rows(&self, path: &str, change: impl FnOnce(&mut Editor, &[Row])) {
        self.edit(path, |editor, bytes, spot| change(editor, &table::read(bytes, ' ', spot)));
    }

    pub fn edit_sheet(&self, path: &str, columns: Columns, change: impl FnOnce(&mut Editor, &Sheet)) -> Option<()> {
        self.edit(path, |editor, bytes, spot| change(editor, &Sheet::read(bytes, columns, spot)))
    }

    /// The path for a new script: `stem.txt`, unless another file has that.
    pub fn free_path(&self, stem: &str) -> String {
        let is_free = |path: &str| !self.folder.has(path) && self.bytes(path).is_none();
        first_free(stem, |stem| is_free(&format!("{stem}.txt"))) + ".txt"
    }

    /// The scripts in a folder and below it, with those that have been added. An empty `folder` is the whole mod.
    pub fn scripts_in(&self, folder: &str) -> Vec<String> {
        let mut paths: Vec<String> = self.folder.files(folder, ".txt").map(String::from).collect();
        let state = self.state();
        let added = state.files.iter().filter(|(_, change)| change.old.is_none()).map(|(path, _)| path);
        paths.extend(added.filter(|path| Path::new(path).starts_with(folder) && path.ends_with(".txt")).cloned());
        paths
    }

    /// Removes a script. Unless its folder is replaced, an empty file must go on hiding the base game's of that name.
    pub fn remove(&self, path: &str, folder: &str) {
        self.put(path, (!self.folder.replaces(folder)).then(Vec::new));
    }

    /// Empty if there is no such file.
    pub fn script(&self, path: &str) -> Node {
        self.parse(&self.bytes(path).unwrap_or_default(), &self.folder.spot(path))
    }

    pub fn parse(&self, bytes: &[u8], spot: &Spot) -> Node {
        let (root, mistake) = script::parse(bytes, spot);
        if let Some(mistake) = mistake.filter(|mistake| mistake.is_refusal()) {
            self.note(&mistake.at, format_args!("{}, so what it says of provinces is as it was", mistake.message));
        }
        root
    }

    pub fn note(&self, at: &Spot, message: impl Display) {
        self.state().notes.insert(Note { file: at.file.to_string(), line: at.line, message: message.to_string() });
    }

    /// A note that is about no one file.
    pub fn remark(&self, message: impl Display) {
        self.note(&Spot::of(""), message);
    }

    /// The work goes on, so that one run gives every reason.
    pub fn refuse(&self, reason: impl Display) {
        self.state().refusals.insert(reason.to_string());
    }

    pub fn refuse_if_need_be(&self) -> Result<()> {
        let reasons: Vec<String> = self.state().refusals.iter().cloned().collect();
        if reasons.is_empty() { Ok(()) } else { Err(Error::Unwritable(reasons)) }
    }

    pub fn finish(self) -> Result<(Changeset, Vec<Note>)> {
        self.folder.take_warnings()?;
        self.refuse_if_need_be()?;
        let State { mut files, notes, .. } = std::mem::take(&mut *self.state());
        files.retain(|_, change| change.old != change.new);
        Ok((Changeset(files), notes.into_iter().collect()))
    }
}
