//! The files that a change replaces, adds and removes, with their bytes before and after.

use std::collections::BTreeMap;
use std::path::Path;

use marchland_package::{Digests, FolderWriter, Guard, read_if_there, refuse_if_read_only, sha256};
use marchland_paradox::decode;
use similar::TextDiff;

use crate::{Error, Result};

/// One file's part of a change. None is no file.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FileChange {
    /// Its bytes before.
    pub old: Option<Vec<u8>>,
    /// Its bytes after.
    pub new: Option<Vec<u8>>,
}

/// A change to a mod, by the paths of its files within the mod.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Changeset(pub BTreeMap<String, FileChange>);

impl Changeset {
    /// A unified diff. An image gets one line.
    pub fn diff(&self) -> String {
        let of_file = |(path, FileChange { old, new }): (&String, &FileChange)| {
            if [".png", ".bmp"].iter().any(|ending| path.to_lowercase().ends_with(ending)) {
                return format!("Binary files a/{path} and b/{path} differ\n");
            }
            let heading =
                |side, bytes: &Option<_>| bytes.as_ref().map_or("/dev/null".into(), |_| format!("{side}/{path}"));
            let [was, is] = [old, new].map(|bytes| decode(bytes.as_deref().unwrap_or_default()));
            TextDiff::from_lines(&was, &is).unified_diff().header(&heading("a", old), &heading("b", new)).to_string()
        };
        self.0.iter().map(of_file).collect()
    }

    /// Makes the change in a mod's folder, whole or not at all. It is refused unless each file is still as it was.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let writer = FolderWriter::new(folder, &Guard::new(false))?;
        let mut changed = Vec::new();
        for (name, change) in &self.0 {
            let path = folder.join(name);
            if read_if_there(&path).map_err(|error| Error::file(&path, error))? != change.old {
                changed.push(name.clone());
            }
        }
        if !changed.is_empty() {
            return Err(Error::Changed(changed));
        }
        for (name, change) in &self.0 {
            let path = folder.join(name);
            refuse_if_read_only(&path).map_err(|error| Error::file(&path, error))?;
            if let Some(bytes) = &change.new {
                writer.add(name, bytes)?;
            }
        }
        let earlier = self.0.iter().filter_map(|(path, change)| Some((path.clone(), sha256(change.old.as_ref()?))));
        Ok(writer.commit_over(earlier.collect())?)
    }

    /// Writes the new and the changed files into another folder. In place of a removed one it puts an empty file, which
    /// hides it from the game.
    pub fn write_aside(&self, folder: &Path, guard: &Guard) -> Result<()> {
        let writer = FolderWriter::new(folder, guard)?;
        for (path, change) in &self.0 {
            writer.add(path, change.new.as_deref().unwrap_or_default())?;
        }
        Ok(writer.commit_over(Digests::new())?)
    }
}
