//! Compiles a Marchland recipe and its sources into a map package.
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
//! Each stage is a module, and `pipeline` calls them in order.

mod cache;
mod compare;
mod cut;
mod describe;
mod edit;
mod error;
mod group;
mod idle;
mod inputs;
mod layers;
mod ledger;
mod link;
mod name;
mod options;
mod package;
mod pipeline;
mod progress;
mod recipe;
mod sources;
mod summary;

pub use compare::{Changes, compare};
pub use error::{Error, Excerpt, Result};
pub use options::Options;
pub use pipeline::{Built, build, build_and_keep};
pub use progress::{Event, StageTime};
pub use recipe::{FileOptions, Guess, Preset, Recipe, Suggestion, schema, starter, suggest};
pub use sources::{SourceFile, source_files};
pub use summary::{Summary, ValueSpread};
