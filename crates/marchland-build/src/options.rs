//! How to run a build.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// What a build may use, and where it writes.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The folder of the package.
    pub out: PathBuf,
    /// Replaces even files there that Marchland did not write, or that have changed since. Never a source of the recipe.
    pub force: bool,
    /// The ledger, in place of `RECIPE.ledger.csv` beside the recipe. Without this, a preset has none.
    pub ledger: Option<PathBuf>,
    /// Neither reads nor writes cached results. Downloads are kept all the same.
    pub no_cache: bool,
    /// Folders whose files are taken in place of a download with the same SHA-256, or with its name if it has no pin.
    pub data: Vec<PathBuf>,
    /// Forbids downloads.
    pub offline: bool,
    /// Where downloads and results are kept: `$MARCHLAND_CACHE`, or else `marchland` in the user's cache folder.
    pub cache: PathBuf,
    /// Is given the address and the size of a download over 1 GB, and says whether to make it. By default, no.
    pub consent: fn(&str, u64) -> bool,
}

impl Options {
    /// A build into a folder.
    pub fn new(out: impl Into<PathBuf>) -> Self {
        let usual = || {
            etcetera::choose_base_strategy()
                .map_or_else(|_| std::env::temp_dir(), |folders| folders.cache_dir())
                .join("marchland")
        };
        let cache = std::env::var_os("MARCHLAND_CACHE").map_or_else(usual, PathBuf::from);
        Self {
            out: out.into(),
            force: false,
            ledger: None,
            no_cache: false,
            data: Vec::new(),
            offline: false,
            cache,
            consent: |_, _| false,
        }
    }
}
