//! What an export tells its user.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use crate::Game;

/// What an export wrote.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The game.
    pub game: Game,
    /// The mod's folder.
    pub folder: PathBuf,
    /// How many files were written.
    pub files: usize,
    /// Their size in all.
    pub bytes: u64,
    /// How many of each thing the mod has, in the game's own words.
    pub counts: BTreeMap<String, usize>,
    /// What had to be changed or left out to suit the game.
    pub notes: Vec<String>,
    /// What the modder must still do.
    pub next_steps: Vec<String>,
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (folder, megabytes) = (self.folder.display(), self.bytes as f64 / 1e6);
        write!(formatter, "Wrote {folder} for {}: {} files, {megabytes:.1} MB", self.game, self.files)?;
        for (plural, &count) in &self.counts {
            write!(formatter, "\n{count:>8} {}", noun_for(count, plural))?;
        }
        self.notes.iter().try_for_each(|note| write!(formatter, "\nnote: {note}"))?;
        self.next_steps.iter().try_for_each(|step| write!(formatter, "\nnext: {step}"))
    }
}

/// The noun that goes with a count, from its plural.
fn noun_for(count: usize, plural: &str) -> String {
    match plural.strip_suffix("ies") {
        _ if count != 1 => plural.into(),
        Some(stem) => format!("{stem}y"),
        None => plural.strip_suffix('s').unwrap_or(plural).into(),
    }
}

/// The first few of a list, and how many more there are.
pub(crate) fn some_of(items: &[String]) -> String {
    const SHOWN: usize = 5;
    match items.split_at_checked(SHOWN) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => items.join(", "),
    }
}
