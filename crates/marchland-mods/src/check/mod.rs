//! The known causes of a crash in each game, found from a mod's files alone.
//!
//! A mod overlays its game, so a file that it lacks may be the game's own. That something is missing is therefore a
//! fault only in a mod that replaces the game's whole map.

mod atlas;
mod ck3;
mod descriptor;
mod eu5;
mod heights;
mod hoi4;
mod images;
mod inspector;
mod jomini;
mod rivers;
mod triplea;
mod vic3;

use std::fmt;
use std::path::Path;

use marchland_package::Severity;
use serde::Serialize;

use self::inspector::Inspector;
use crate::{Error, Game};

/// The rules whose faults a game runs with: it shows the key for a name, finds a place for a model, or writes to its log.
const WARNINGS: [&str; 3] = ["unnamed", "locator", "landlocked"];

/// One thing that is wrong with a mod, and where.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The name of the rule that it breaks, such as `four_way_corner`.
    pub rule: &'static str,
    /// A warning, if the game fills in what is missing or only logs it.
    pub severity: Severity,
    /// The file, by its path within the mod.
    pub file: String,
    /// The line in that file, from 1.
    pub line: Option<usize>,
    /// The column and row at which to look in the map, from the top left as a paint program counts.
    pub pixel: Option<[u32; 2]>,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(formatter, ":{line}"))?;
        write!(formatter, ": {}", self.message)?;
        self.pixel.map_or(Ok(()), |[x, y]| write!(formatter, " (pixel {x},{y})"))
    }
}

/// Every fault of a mod's map, whoever made it. A file that is damaged is a fault, not an error.
pub fn check(folder: &Path, game: Game) -> Result<Vec<Fault>, Error> {
    std::fs::read_dir(folder).map_err(|error| Error::file(folder, error))?;
    let mut inspector = Inspector::new(folder, game);
    // Each gives up if it cannot read the provinces, and has then said why.
    let _finished = match game {
        Game::Hoi4 => hoi4::check(&mut inspector),
        Game::Ck3 => ck3::check(&mut inspector),
        Game::Vic3 => vic3::check(&mut inspector),
        Game::Eu5 => eu5::check(&mut inspector),
        Game::Triplea => triplea::check(&mut inspector),
    };
    Ok(inspector.faults)
}
