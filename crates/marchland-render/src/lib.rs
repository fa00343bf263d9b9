//! What the preview, the viewer and the exports draw alike, so that France has one colour in all of them.
//!
//! - [`palette`] has the colours, and [`owner_colours`] shares them out among a map's owners.
//! - [`hillshade`] lights the slopes.

mod colour;
pub mod hillshade;
mod owners;
pub mod palette;

pub use colour::{Blend, Rgb, hex, mix};
pub use owners::{OwnerColours, colours_by, owner_colours};
