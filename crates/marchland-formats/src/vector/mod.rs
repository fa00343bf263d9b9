//! Formats that hold shapes.

mod cursor;
mod dbf;
mod json;
pub(crate) mod shapefile;
pub(crate) mod topojson;
