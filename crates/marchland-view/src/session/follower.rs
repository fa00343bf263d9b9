//! The part of a session that runs on a thread of its own, to build and to load.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use marchland_package::{Error, Package};

use super::Session;
use super::editor::Editor;
use crate::builder::Failure;

pub(crate) enum Follower {
    Package(PathBuf),
    Recipe(Box<Editor>),
}

impl Follower {
    /// Keeps a session on the latest map of its subject, until the program ends.
    pub fn follow(self, session: &Session) {
        match self {
            Self::Package(folder) => follow_package(&folder, session),
            Self::Recipe(editor) => editor.follow(session),
        }
    }
}

/// Loads a package whenever its manifest changes.
fn follow_package(folder: &Path, session: &Session) {
    let manifest = folder.join("map.json");
    let mut followed = None;
    loop {
        let seen = fs::read_to_string(&manifest).map_err(|cause| Failure::new(Error::file(&manifest, cause)));
        if followed.as_ref() != Some(&seen) {
            let load = || Package::open(folder).and_then(|package| session.load(package)).map_err(Failure::new);
            let outcome = seen.clone().and_then(|_| surviving(load));
            session.tell(|state| state.error = outcome.err().map(|failure| failure.message));
            followed = Some(seen);
        }
        session.rest();
    }
}

/// Turns a panic into a failure, so that the page hears of it and the next build can be tried.
pub(super) fn surviving(work: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Failure::new("the build stopped on a bug in Marchland")))
}
