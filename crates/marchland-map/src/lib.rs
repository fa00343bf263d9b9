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
//! - A [`Board`] reads a package's `tables.bin` in place, as [`LocationRef`]s, [`EdgeRef`]s, [`GroupRef`]s and
//!   [`FactionRef`]s.
//! - A [`Network`] holds a game's cost for each [`Step`], and a [`Search`] finds a [`Path`], [`Distances`] or [`Supply`].
//! - With the feature `image`, a `Picker` finds the location at a pixel, or at a longitude and latitude.
//! - With the feature `package`, a `Package` reads and checks every file, a [`Map`] is its tables as records that can be
//!   changed, and a `PackageWriter` writes them. Tools find more in the crate `marchland-package`.

mod board;
#[cfg(feature = "image")]
mod picker;
mod travel;

/// The PNG images of a package.
#[cfg(feature = "image")]
pub mod image {
    pub use marchland_tables::image::{SEA_LEVEL, decode_heights, decode_ids};

    pub use crate::picker::Picker;
}

pub use board::{Board, EdgeRef, FactionRef, GroupRef, LocationRef, PortRef, ShoreRef, Step};
#[cfg(feature = "package")]
pub use marchland_package::{Fault, FaultKind, File, Guard, Package, PackageWriter, Severity, Shapes};
pub use marchland_tables::{
    Cell, CellType, Class, Column, ColumnType, Edge, EdgeKind, Error, FORMAT, Faction, GridInfo, Group, Kind, Location,
    MAX_SIDE, Manifest, Map, Method, River, Road,
};
#[cfg(feature = "image")]
pub use picker::Picker;
pub use travel::{
    Adjusted, Carriage, Costs, Depot, Distances, Leg, Network, NoRoute, Path, RouteRules, Search, Supply, SupplyRules,
    Way,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/runtime.md")]
struct Guide;
