//! The nature that no source gives, computed with the same bits on every machine. It knows nothing of recipes or games.
//!
//! ```text
//! land::Planet ─► land::uplift ─► land::erode ─► air::Weather ─► water::Waters ─► life::Cover ─► life::settle
//! ```
//!
//! Each step takes plain fields, so a source may stand in for any step before it. [`detail`] serves a map that is finer
//! than its sources.

pub mod air;
pub mod detail;
mod drainage;
pub mod field;
mod fractal;
pub mod land;
pub mod life;
mod places;
pub mod water;

pub use field::Field;
pub use places::centres;
