//! The PNG images of a package.

mod decode;
#[cfg(feature = "package")]
mod encode;
#[cfg(feature = "package")]
mod labels;
mod picker;

pub use decode::{SEA_LEVEL, decode_heights, decode_ids};
#[cfg(feature = "package")]
pub use encode::{Layout, encode, encode_reusing};
#[cfg(feature = "package")]
pub use labels::encode_ids;
pub use picker::Picker;
