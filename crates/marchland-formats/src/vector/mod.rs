//! Formats that hold shapes.

mod arcs;
mod cursor;
#[cfg(feature = "geopackage")]
mod curves;
mod dbf;
mod geojson;
#[cfg(feature = "geopackage")]
pub(crate) mod geopackage;
pub(crate) mod json;
pub(crate) mod kml;
mod properties;
pub(crate) mod script;
pub(crate) mod shapefile;
pub(crate) mod svg;
mod topojson;
#[cfg(feature = "geopackage")]
mod wkb;
