//! The most that the readers accept. Each limit is well above real use, and is checked before memory is set aside.

use crate::error::Fault;

/// A bound on the size of an input.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    /// The largest amount accepted.
    pub most: u64,
    unit: &'static str,
    advice: &'static str,
}

/// The size of one file.
pub const FILE_BYTES: Limit = Limit { most: 4 << 30, unit: "bytes", advice: "cut it down to the part that you need" };
/// The size of the members read from one archive.
pub const UNPACKED_BYTES: Limit =
    Limit { most: 3 << 30, unit: "bytes when unpacked", advice: "unpack it first, or save a workbook as CSV" };
/// The features or rows kept from one source.
pub const ROWS: Limit = Limit { most: 50_000_000, unit: "rows", advice: "keep only those that you need" };
/// The columns of one source.
pub const COLUMNS: Limit = Limit { most: 16_384, unit: "columns", advice: "keep only those that you need" };
/// The text in one column.
pub const COLUMN_BYTES: Limit = Limit { most: 2 << 30, unit: "bytes in one column", advice: "drop that column" };
/// The vertices kept from one source.
pub const VERTICES: Limit = Limit { most: 150_000_000, unit: "vertices", advice: "simplify the shapes" };
/// The cells of a raster as its file has it.
pub const SOURCE_CELLS: Limit = Limit { most: 1 << 34, unit: "cells", advice: "crop it or lower its resolution" };
/// The pixels of an image, and the cells of a raster once cropped and reduced.
pub const PIXELS: Limit = Limit { most: 1 << 30, unit: "pixels", advice: "crop it or lower its resolution" };
/// The cells of a raster that must be decoded in one piece.
pub const BLOCK_CELLS: Limit =
    Limit { most: 1 << 28, unit: "cells in one block", advice: "save it in tiles, or a picture as PNG" };
/// The depth of collections within collections, and of properties within properties.
pub const NESTING: Limit = Limit { most: 32, unit: "levels of nesting", advice: "flatten it" };
/// The size of a gzip file once unpacked, which it does not state.
pub const GUNZIPPED_BYTES: Limit = Limit { most: 1 << 30, unit: "bytes when unpacked", advice: "unpack it first" };
/// The depth of elements within elements in KML or SVG.
pub const XML_NESTING: Limit = Limit { most: 128, unit: "levels of nesting", advice: "ungroup it" };
/// The entities that an XML file declares.
pub const XML_ENTITIES: Limit = Limit { most: 4096, unit: "entities", advice: "save it again without them" };
/// The text that the entities of an XML file may repeat, and that the clones of an SVG do.
pub const XML_REPEATED_BYTES: Limit =
    Limit { most: 64 << 20, unit: "bytes repeated by entities or clones", advice: "save it again without them" };
/// The elements of an SVG, with those of its clones.
pub const DRAWN_ELEMENTS: Limit = Limit { most: 1_000_000, unit: "elements", advice: "delete the layers that you can" };

impl Limit {
    pub(crate) fn check(self, amount: impl TryInto<u64>) -> Result<(), Fault> {
        match amount.try_into() {
            Ok(amount) if amount <= self.most => Ok(()),
            _ => Err(self.refusal()),
        }
    }

    pub(crate) fn refusal(self) -> Fault {
        let Self { most, unit, advice } = self;
        Fault::new(format!("it is over the limit of {most} {unit}; {advice}"))
    }
}
