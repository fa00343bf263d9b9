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

pub use board::{Board, EdgeRef, GroupRef, LocationRef, Step};
pub use error::Error;
pub use manifest::{FORMAT, GridInfo, MAX_SIDE, Manifest, Method};
pub use records::{Class, Edge, EdgeKind, Group, Kind, Location, Map, River};
#[cfg(feature = "package")]
pub use {
    check::{Fault, FaultKind, MIN_PIXELS, check},
    folder::StagedFolder,
    package::{Package, PackageWriter, sha256},
    place::{fold, is_key, parse_point},
};
