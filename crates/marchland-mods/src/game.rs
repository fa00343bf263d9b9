//! The games, and how to tell their mods apart.

use std::fmt;
use std::path::Path;

use marchland_paradox::Layout;
use serde::{Deserialize, Serialize};

/// A game that takes map mods.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Game {
    /// Hearts of Iron IV.
    Hoi4,
    /// Crusader Kings III.
    Ck3,
    /// Victoria 3.
    Vic3,
    /// Europa Universalis V.
    Eu5,
    /// TripleA.
    Triplea,
    /// Europa Universalis IV, whose mods can be checked, but not exported.
    Eu4,
}

impl Game {
    /// Every game that a map can be exported for.
    pub const ALL: [Self; 5] = [Self::Hoi4, Self::Ck3, Self::Vic3, Self::Eu5, Self::Triplea];

    /// Its name on the command line and in a file of mappings.
    pub fn key(self) -> &'static str {
        self.names().0
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Hoi4 => ("hoi4", "Hearts of Iron IV"),
            Self::Ck3 => ("ck3", "Crusader Kings III"),
            Self::Vic3 => ("vic3", "Victoria 3"),
            Self::Eu5 => ("eu5", "Europa Universalis V"),
            Self::Triplea => ("triplea", "TripleA"),
            Self::Eu4 => ("eu4", "Europa Universalis IV"),
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.names().1)
    }
}

/// The game whose map a folder holds, if any.
pub fn detect(folder: &Path) -> Option<Game> {
    Layout::of(&|path| folder.join(path).exists()).map(|layout| match layout {
        Layout::Ck3 => Game::Ck3,
        Layout::Eu4 => Game::Eu4,
        Layout::Eu5 => Game::Eu5,
        Layout::Hoi4 => Game::Hoi4,
        Layout::TripleA => Game::Triplea,
        Layout::Vic3 => Game::Vic3,
    })
}
