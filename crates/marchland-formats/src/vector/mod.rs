//! Formats that hold shapes.

mod cursor;
mod curves;
mod dbf;
mod geojson;
pub(crate) mod geopackage;
pub(crate) mod json;
mod properties;
pub(crate) mod shapefile;
mod topojson;
mod wkb;
