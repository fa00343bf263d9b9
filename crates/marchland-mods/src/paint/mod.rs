//! The images that the games share, and the formats that they are written in.

pub(crate) mod bmp;
pub(crate) mod dds;
mod ground;
mod heights;
pub(crate) mod packed;
pub(crate) mod png;
pub(crate) mod rivers;

pub(crate) use self::ground::Ground;
pub(crate) use self::heights::{Heights, Scale};
