//! What can go wrong with a package.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A failure to read, write or search a package.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read or written, or holds something that it must not.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A key, name or point picks out no location, or several.
    #[error("{0}")]
    Place(String),
}

impl Error {
    /// A fault of one file or folder.
    pub fn file(path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::File { path: path.as_ref().to_owned(), cause: cause.to_string() }
    }
}
