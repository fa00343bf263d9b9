//! The solid ground: continents and their coasts, ranges, valleys and the sea's floor.

mod coast;
mod erosion;
mod globe;
mod planet;
mod plates;
mod sea_floor;
mod sketches;
mod uplift;

pub use coast::{roughen, without_holes};
pub use erosion::erode;
pub use globe::Globe;
pub use planet::{Planet, PlanetPlan};
pub use plates::Plates;
pub use sea_floor::sea_floor;
pub use sketches::{Sketch, SketchedRanges};
pub use uplift::Uplift;

/// The most cells on which the broad shapes are planned.
pub(crate) const PLANNING_CELLS: u32 = 600_000;
