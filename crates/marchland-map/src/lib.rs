//! A Marchland package: its types, and how to read, write and check one.
//!
//! A [`Map`] is the tables of a package. A [`Package`] is a folder that holds them, with the image of location ids.

mod check;
mod error;
mod folder;
pub mod image;
mod manifest;
mod package;
mod place;
mod records;
mod tables;

pub use check::{Fault, FaultKind, MIN_PIXELS, check};
pub use error::Error;
pub use folder::StagedFolder;
pub use manifest::{FORMAT, GridInfo, MAX_SIDE, Manifest, Method};
pub use package::{Package, PackageWriter, sha256};
pub use place::{fold, is_key, parse_point};
pub use records::{Class, Edge, EdgeKind, Group, Kind, Location, Map, River};
