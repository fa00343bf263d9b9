//! Builds a Marchland recipe into a package on disk.
//!
//! ```no_run
//! use marchland_build::{Options, Recipe, build};
//!
//! let recipe = Recipe::load("world", &["grid.width=4096".into()])?;
//! let summary = build(&recipe, &Options::new("out/world"), &|_| {})?;
//! println!("{} locations on land", summary.land);
//! # Ok::<(), marchland_build::Error>(())
//! ```
//!
//! This is the compiler's host on a computer: it finds and downloads the sources, keeps the cache and the ledger's
//! file, tells the time, and writes the package. A [`Workspace`] does that again and again with one compiler.
//! If a recipe starts from a game's mod, [`apply`] writes its edits back into that.

mod apply;
mod descriptor;
mod fetch;
mod host;
mod inputs;
mod ledger_file;
mod modded;
mod options;
mod paths;
mod progress;
mod renumbering;
mod shipped;
mod store;
mod suggest;
mod summary;
mod workspace;

pub use apply::{Applied, Destination, FileOutcome, Undone, apply, undo};
pub use descriptor::mod_at;
pub use fetch::{SourceFile, source_files};
pub use marchland_compiler::{Event, FileOptions, Guess, Ledger, Suggestion};
pub use marchland_modding::Note;
pub use marchland_recipe::{Error, Excerpt, Preset, Recipe, Result, schema, starter};
pub use modded::suggest_for_mod;
pub use options::Options;
pub use paths::{full_path, is_writable};
pub use progress::StageTime;
pub use shipped::{Adopted, adopt, package_at};
pub use suggest::suggest;
pub use summary::{Summary, ValueSpread};
pub use workspace::{Workspace, build};
