//! The records of a Marchland map, and the layout of `tables.bin`: what a game and the tools have in common.
//!
//! A game depends on `marchland-map` and a tool on `marchland-package`. Both give these items under their own names.

pub mod binary;
mod column;
#[cfg(feature = "tools")]
mod cut_off;
mod error;
#[cfg(feature = "image")]
pub mod image;
#[cfg(feature = "tools")]
mod json;
mod location;
mod manifest;
#[cfg(feature = "tools")]
mod place;
mod records;
pub mod words;

pub use column::{Cell, CellType, Column};
pub use error::Error;
pub use location::Location;
pub use manifest::{ColumnType, FORMAT, GridInfo, MAX_SIDE, MIN_PIXELS, Manifest, Method};
#[cfg(feature = "tools")]
pub use place::{fold, likely_meanings, parse_point};
pub use records::{Class, Edge, EdgeKind, Faction, Group, Kind, Map, River, Road, is_key};
