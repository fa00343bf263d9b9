//! Why a mod cannot be opened or changed.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use marchland_package::words::listed;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure to open or change a mod. The mod is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written, or holds something that it must not.
    #[error(transparent)]
    File(#[from] marchland_package::Error),
    /// The folder is not a mod, or is one that leaves the map alone.
    #[error(
        "{}: there is no game's map in this folder; give the one that holds map/, map_data/ or in_game/", .0.display()
    )]
    NoMap(PathBuf),
    /// The game's files cannot hold some of the edits. Each reason says what to do.
    #[error("nothing was written, because the mod cannot take these changes:{}", listed(.0))]
    Unwritable(Vec<String>),
    /// Some files are no longer as they were read.
    #[error("nothing was written, because these files have changed since:{}", listed(.0))]
    Changed(Vec<String>),
}

impl Error {
    pub(crate) fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        marchland_package::Error::file(path, cause).into()
    }
}
