//! A Marchland package: its types, and how to read, write and check one.

mod binary;
mod board;
#[cfg(feature = "package")]
mod check;
mod error;
#[cfg(feature = "package")]
mod folder;
#[cfg(feature = "image")]
pub mod image;
mod manifest;
#[cfg(feature = "package")]
mod package;
#[cfg(feature = "package")]
mod place;
mod records;
#[cfg(feature = "package")]
mod tables;
mod travel;

pub use board::{Board, EdgeRef, GroupRef, LocationRef, Step};
pub use error::Error;
#[cfg(feature = "image")]
pub use image::Picker;
pub use manifest::{FORMAT, GridInfo, MAX_SIDE, Manifest, Method};
pub use records::{Class, Edge, EdgeKind, Group, Kind, Location, Map, River};
pub use travel::{Adjusted, Carriage, Costs, Depot, Distances, Leg, Network, Path, Search, Supply, SupplyRules};
#[cfg(feature = "package")]
pub use {
    check::{Fault, FaultKind, MIN_PIXELS, check},
    folder::StagedFolder,
    package::{Package, PackageWriter, sha256},
    place::{fold, is_key, parse_point},
};
