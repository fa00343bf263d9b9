//! The PNG images of a package.

mod decode;
#[cfg(feature = "package")]
mod encode;
mod picker;

pub use decode::decode_ids;
#[cfg(feature = "package")]
pub use encode::{Layout, encode, encode_ids, encode_reusing};
pub use picker::Picker;
