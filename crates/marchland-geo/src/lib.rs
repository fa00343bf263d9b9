//! The geometry under Marchland. It knows nothing of games, and gives the same bits on every machine.
//!
//! - A [`Grid`] lays pixels over the globe or a plane, through a [`Projection`].
//! - [`Runs`] is a raster of labels, stored as runs of equal pixels; a [`Raster`] holds a smooth field, which [`Blur`] smooths more.
//! - [`draw`] turns shapes into runs, [`Pieces`] finds what is connected and [`contacts`] what touches.
//! - [`flood`] gives each pixel to the seed that reaches it most cheaply.
//! - [`Dijkstra`] searches any graph, and a [`Corner`] at which four labels meet tells how it can be mended.
//! - [`arcs`] traces labels into shapes that share their borders, and simplifies them.
//! - [`Nearby`] finds points by distance; [`hash`] and [`Noise`] stand in for chance.

pub mod arcs;
mod blur;
mod centres;
mod contacts;
mod corner;
mod dijkstra;
pub mod draw;
mod enlarge;
pub mod flood;
mod footprint;
mod grid;
pub mod hash;
mod nearby;
mod noise;
pub mod parallel;
mod pieces;
mod projection;
mod raster;
mod reproject;
mod ring;
mod row;
mod runs;
mod sets;
mod shortest_paths;
mod spurs;

pub use blur::{Blur, Rows};
pub use centres::{Extent, extents};
pub use contacts::{Contact, contacts, contacts_of, four_way_corners, is_four_way, overlay};
pub use corner::{Corner, Gift};
pub use dijkstra::{Dijkstra, Visit};
pub use grid::{EARTH_RADIUS_KM, Grid, KM_PER_DEGREE, Pixel, Point, Position, box_around, chord_km, floor};
pub use nearby::Nearby;
pub use noise::{Noise, Octave};
pub use pieces::{Piece, Pieces};
pub use projection::Projection;
pub use raster::Raster;
pub use ring::{RING, side_groups};
pub use row::Row;
pub use runs::Runs;
pub use sets::DisjointSets;
pub use shortest_paths::{Meeting, ShortestPaths};
