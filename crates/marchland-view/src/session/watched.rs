//! The files that a recipe extends or draws on, and whether they have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What can be known of a file without reading it, for a source may be gigabytes.
#[derive(PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    bytes: u64,
}

/// None if there is no such file.
fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some(Stamp { modified: metadata.modified().ok(), bytes: metadata.len() })
}

#[derive(Default)]
pub(super) struct Watched(BTreeMap<PathBuf, Option<Stamp>>);

impl Watched {
    /// Watches these files and no others. A change since the last look is not forgotten.
    pub fn set(&mut self, paths: &[PathBuf]) {
        let mut known = std::mem::take(&mut self.0);
        for path in paths {
            self.0.entry(path.clone()).or_insert_with(|| known.remove(path).unwrap_or_else(|| stamp(path)));
        }
    }

    /// Whether any has changed since the last look.
    pub fn look(&mut self) -> bool {
        let mut is_changed = false;
        for (path, known) in &mut self.0 {
            let now = stamp(path);
            is_changed |= now != *known;
            *known = now;
        }
        is_changed
    }
}
