//! The PNG images of a package.

mod deflate;
mod encode;
mod labels;

pub use encode::{Layout, encode, encode_reusing};
pub use labels::encode_ids;
pub use marchland_tables::image::{SEA_LEVEL, decode_colours, decode_heights, decode_ids};
