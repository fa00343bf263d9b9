//! What can go wrong with a package.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::words::listed;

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
    /// Writing would destroy someone's work, so nothing has been written.
    #[error("{}: {}", folder.display(), in_the_way(files, *has_record))]
    #[non_exhaustive]
    WouldOverwrite {
        /// The folder that was to be written.
        folder: PathBuf,
        /// The files, by their paths within it.
        files: Vec<String>,
        /// Whether the folder has a record of what was written there before.
        has_record: bool,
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

    /// A refusal to write a folder, for the files in it that are someone's work.
    pub fn would_overwrite(folder: &Path, files: Vec<String>, has_record: bool) -> Self {
        Self::WouldOverwrite { folder: folder.to_owned(), files, has_record }
    }
}

fn in_the_way(files: &[String], has_record: bool) -> String {
    let list = listed(files);
    let (cause, older) = match has_record {
        true => ("were not written by Marchland, or have changed since", ""),
        false => (
            "are in the way, and there is no record that Marchland wrote them",
            "\nhint: version 0.1.0 kept no record of its exports; if they are from one, --force is needed this once",
        ),
    };
    format!(
        "nothing was written, because these files {cause}:{list}\n\
         hint: move them away or choose another --out, or give --force to replace them{older}"
    )
}
