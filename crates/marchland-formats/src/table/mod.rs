//! Formats that hold rows and no shapes.

pub(crate) mod delimited;
mod header;
pub(crate) mod workbook;
