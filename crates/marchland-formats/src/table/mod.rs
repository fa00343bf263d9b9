//! Formats that hold rows and no shapes.

pub(crate) mod delimited;
mod dialect;
mod header;
mod quotes;
pub(crate) mod workbook;
