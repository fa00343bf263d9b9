//! Why an export or a check could not be done.

use std::fmt::Display;
use std::path::Path;

use crate::Game;

/// A failure to export or to check. Nothing has been written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written, or holds something that it must not.
    #[error(transparent)]
    File(#[from] marchland_package::Error),
    /// The map is beyond the game's limits.
    #[error("this map does not fit {game}: {}\nbuild it again with {}", causes.join("; "), flags(settings))]
    DoesNotFit {
        /// The game.
        game: Game,
        /// The limits that it breaks.
        causes: Vec<String>,
        /// Recipe settings that would fit, each as `KEY=VALUE`.
        settings: Vec<String>,
    },
    /// A painted map is beyond the game's limits, which no setting can mend.
    #[error(
        "this map does not fit {game}: {}\nchange the image and build it again: {}",
        causes.join("; "),
        remedies.join("; ")
    )]
    MustRepaint {
        /// The game.
        game: Game,
        /// The limits that it breaks.
        causes: Vec<String>,
        /// What to do to the image.
        remedies: Vec<String>,
    },
}

impl Error {
    pub(crate) fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        marchland_package::Error::file(path, cause).into()
    }
}

fn flags(settings: &[String]) -> String {
    settings.iter().map(|setting| format!("--set {setting}")).collect::<Vec<_>>().join(" ")
}
