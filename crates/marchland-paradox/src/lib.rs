//! The text files of Paradox's maps. It touches no disk: text goes in and values come out, or the other way round.
//!
//! - [`script`] is the games' own language, and [`table`] their kind of CSV.
//! - [`definitions`] is `definition.csv`, which says what each colour is. [`default_map`] says which are water.

pub mod default_map;
pub mod definitions;
pub mod script;
mod spot;
pub mod table;

pub use spot::Spot;

/// The byte order mark, which some of the games' files must start with and others must not.
pub const BOM: &str = "\u{feff}";

/// A file's text, without its byte order mark. Bytes that are not UTF-8 are replaced.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.strip_prefix(BOM.as_bytes()).unwrap_or(bytes)).into_owned()
}
