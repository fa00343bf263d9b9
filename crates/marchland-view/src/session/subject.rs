//! What a server shows, and what builds it.

use std::path::PathBuf;
use std::sync::Arc;

use marchland_package::Package;

/// What a [`Server`](crate::Server) shows.
pub enum Subject {
    /// A package's folder, read-only. The page follows it when it is rebuilt.
    Package(PathBuf),
    /// A recipe, which the page can edit.
    Recipe {
        /// Its file.
        file: PathBuf,
        /// The folder of its package.
        out: PathBuf,
        /// What builds the one into the other.
        builder: Box<dyn Builder>,
    },
}

/// Builds a recipe's file into its package. It lives as long as the server, so it can keep its work between builds.
pub trait Builder: Send {
    /// Builds the file as it is now, tells [`News::Mapped`], and then writes the package.
    ///
    /// A failure must leave the old package as it was. If no map is told, the one in the folder is shown.
    fn build(&mut self, tell: &(dyn Fn(News) + Sync)) -> Result<(), String>;
}

/// What a [`Builder`] tells as it goes.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum News<'a> {
    /// A stage has begun.
    Stage(&'a str),
    /// The map is ready in memory. Of its files it needs only `heights.png`, `rivers.json` and `CREDITS.md`.
    ///
    /// Telling this returns when an open page has the map on screen or another edit waits, and after 400 ms at most.
    Mapped(&'a Arc<Package>),
}
