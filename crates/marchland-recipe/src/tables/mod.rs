//! The recipe's tables, a file for each stage's. The comments on their fields are the JSON Schema's descriptions.

#![expect(missing_docs, reason = "`presets/defaults.toml` explains every key")]

mod cut;
mod edits;
mod generate;
mod grid;
mod groups;
mod grow;
mod hand_work;
mod layers;
mod links;
mod merge;
mod names;
mod overrides;
mod painted;
mod people;
mod places;
mod preview;
mod scenario;
mod scopes;
mod sources;

pub use cut::*;
pub use edits::*;
pub use generate::*;
pub use grid::*;
pub use groups::*;
pub use grow::*;
pub use hand_work::*;
pub use layers::*;
pub use links::*;
pub use merge::*;
pub use names::*;
pub use overrides::*;
pub use painted::*;
pub use people::*;
pub use places::*;
pub use preview::*;
pub use scenario::*;
pub use scopes::*;
pub use sources::*;
