//! A Marchland map in a game: look-ups, paths and supply, with the same results on every machine.
//!
//! ```no_run
//! use marchland_map::{Board, Network, Search};
//!
//! let board = Board::open("out/world")?;
//! let [paris, madrid] = ["paris", "madrid"].map(|key| board.by_key(key).expect("it is on the map").id());
//! let marching = Network::new(&board, |step| step.is_by_land().then(|| step.edge().distance_m()));
//! if let Some(path) = Search::new().path(&marching, paris, madrid) {
//!     path.legs().for_each(|leg| println!("{}", leg.step.to().name()));
//! }
//! # Ok::<(), marchland_map::Error>(())
//! ```
//!
//! - A [`Board`] reads a package's `tables.bin` in place, as [`LocationRef`]s, [`EdgeRef`]s and [`GroupRef`]s.
//! - A [`Network`] holds a game's cost for each [`Step`], and a [`Search`] finds a [`Path`], [`Distances`] or [`Supply`].
//! - With the feature `image`, a `Picker` finds the location at a pixel, or at a longitude and latitude.
//! - With the feature `package`, tools can read, check and write every file: a `Package` is the folder, and a [`Map`]
//!   is its tables as records that can be changed.

mod binary;
mod board;
#[cfg(feature = "package")]
pub mod cell;
#[cfg(feature = "package")]
mod check;
mod error;
#[cfg(feature = "image")]
pub mod image;
mod manifest;
#[cfg(feature = "package")]
mod package;
#[cfg(feature = "package")]
mod package_writer;
#[cfg(feature = "package")]
mod place;
mod records;
#[cfg(feature = "package")]
mod shapes;
#[cfg(feature = "package")]
mod tables;
mod travel;
#[cfg(feature = "package")]
mod writer;

pub use board::{Board, EdgeRef, GroupRef, LocationRef, Step};
pub use error::Error;
#[cfg(feature = "image")]
pub use image::Picker;
pub use manifest::{ColumnType, FORMAT, GridInfo, MAX_SIDE, Manifest, Method};
pub use records::{Class, Edge, EdgeKind, Group, Kind, Location, Map, River};
pub use travel::{Adjusted, Carriage, Costs, Depot, Distances, Leg, Network, Path, Search, Supply, SupplyRules};
#[cfg(feature = "package")]
pub use {
    check::{Fault, FaultKind, MIN_PIXELS, SPECK_CELLS, Severity, check},
    package::Package,
    package_writer::PackageWriter,
    place::{fold, is_key, parse_point},
    shapes::Shapes,
    writer::{Digests, FolderWriter, Guard, PendingFile, Record, replace_file, sha256},
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/runtime.md")]
struct Guide;
