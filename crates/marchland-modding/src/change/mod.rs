//! From an edited package to the smallest change of the mod that it came from.
//!
//! The steps run in order, each on the files as the last left them. After `mentions`, every file names provinces as
//! they are to be, and a new one is wherever its parent is. The later steps then move what the edits have moved,
//! and `retiring` takes out the groups that this has left empty.

pub(crate) mod adjacencies;
pub(crate) mod definitions;
mod draft;
mod identities;
mod mentions;
pub(crate) mod naming;
mod ranges;
pub(crate) mod regrouping;
pub(crate) mod retiring;
mod scripts;
mod snippets;
mod succession;
mod summary;
pub(crate) mod terrain;
mod tracing;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use marchland_package::Package;
use serde::Serialize;

pub(crate) use self::draft::Draft;
pub(crate) use self::scripts::{Role, Trail, edit_scripts_with};
pub(crate) use self::succession::Succession;
use crate::{Changeset, Error, Mod, Result, picture};

/// What it takes to write some edits into a mod.
#[derive(Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The files.
    pub changes: Changeset,
    /// What happens to the map, a sentence for each thing.
    pub summary: Vec<String>,
    /// What a person must look at afterwards.
    pub notes: Vec<Note>,
    /// The keys of the edited package that the mod will have under others, with those.
    pub new_keys: BTreeMap<String, String>,
    /// The columns of a location that this game's files can hold.
    pub columns: &'static [&'static str],
}

/// Something that has been mended by a guess, or could not be mended.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// Its path within the mod. Empty if it is about no one file.
    pub file: String,
    /// From 1.
    pub line: Option<usize>,
    /// What there is to see.
    pub message: String,
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        let colon = if self.file.is_empty() { "" } else { ": " };
        write!(formatter, "{}{line}{colon}{}", self.file, self.message)
    }
}

pub(crate) fn plan(opened: &Mod, edited: &Package, given_names: &BTreeSet<String>) -> Result<Plan> {
    let Some(dialect) = opened.game.dialect() else {
        let reason = format!("a map for {} can be opened, but not changed in place; use `export`", opened.game());
        return Err(Error::Unwritable(vec![reason]));
    };
    let draft = Draft::new(&opened.folder, dialect.conventions());
    let mut succession = tracing::trace(opened, edited, given_names, dialect, &draft)?;
    draft.refuse_if_need_be()?;

    repaint(&draft, &succession)?;
    mentions::rewrite(&draft, &succession, dialect);
    regrouping::write(&draft, &mut succession, dialect);
    dialect.write(&draft, &succession);
    retiring::write(&draft, &succession, dialect);
    naming::write(&draft, &succession, dialect);
    snippets::note(&draft, &succession);
    summary::note_lost_capitals(&draft, &succession);
    summary::note_inherited_lists(&draft, &succession, dialect.conventions().base_lists);
    summary::note_strange_types(&draft, &succession);

    let (changes, notes) = draft.finish()?;
    let levels = opened.game.facts().levels;
    let summary = summary::sentences(&succession);
    let new_keys = summary::new_keys(&succession, levels);
    Ok(Plan { changes, summary, notes, new_keys, columns: dialect.conventions().columns })
}

fn repaint(draft: &Draft, Succession { before, after, .. }: &Succession) -> Result<()> {
    let changed = before.ground.image.zip(&after.ground.image, |old, new| (old != new).then_some(new));
    let strokes = changed.iter().filter_map(|(y, xs, new)| Some((y, xs, after[new? as usize].colour)));
    let strokes: Vec<_> = strokes.collect();
    if !strokes.is_empty() {
        let (folder, path) = (draft.folder, &before.image_file);
        let file = picture::repaint(&folder.require(path)?, &strokes).map_err(|cause| folder.error(path, cause))?;
        draft.put(path, Some(file));
    }
    Ok(())
}
