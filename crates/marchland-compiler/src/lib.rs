//! Marchland's compiler: a recipe and its sources in, a package in memory out.
//!
//! It touches no disk, network or clock. All that it knows of the outside comes through a [`Host`], so it runs as
//! well in a browser's tab as behind the command line, whose host is the crate `marchland-build`.
//!
//! ```text
//! sources ─► layers ─► cut ─► measure ─► name ─► link ─► group ─► hand ─► scenario ─► package
//! ```
//!
//! The cut is named, keyed and grouped by itself. `hand` then makes the recipe's places, edits and overrides in order,
//! reshaping the board with `edit` and filling the rows with `record`.
//!
//! Each stage is a module of plain functions, and imports only those before it. `pipeline` calls them in order,
//! through the memo, which remembers each result by its inputs.

// What every stage may use.
mod digest;
mod host;
mod ids;
mod ledger;
mod memo;
mod tally;
mod tongues;

// The stages.
mod cut;
mod edit;
mod group;
mod hand;
mod layers;
mod link;
mod measure;
mod name;
mod package;
mod record;
mod scenario;
mod sources;

// What calls them.
mod pipeline;
mod suggest;

#[cfg(test)]
mod sketch;

pub use digest::Digest;
pub use host::{Blob, Event, Host, Store};
pub use ledger::Ledger;
pub use pipeline::{Compiled, Compiler, try_source};
pub use suggest::{
    FileOptions, Folder, Guess, Suggestion, suggest, suggest_for_mod, suggest_for_package, suggest_for_region,
};
