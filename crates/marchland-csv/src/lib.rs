//! CSV and its kin: cells between commas, semicolons, tabs or bars, as people and spreadsheets write them.
//!
//! It stands apart from `marchland-formats`, which tests it, so that the viewer's page can load it alone.

mod dialect;
mod header;
pub mod numbers;
mod quotes;
mod rows;
mod table;

pub use header::{Header, SAMPLE_ROWS, same_name};
pub use rows::line_of;
pub use table::Table;

/// What the caller knows of a table.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hints<'a> {
    /// Columns that help to find the header.
    pub wanted: &'a [String],
    /// The names of the columns, if the table has no header.
    pub columns: Option<&'a [String]>,
    /// Whether a row that cannot be read is skipped, and not refused.
    pub is_lenient: bool,
    /// Whether the text has NUL or U+FFFD for bytes that did not decode. Their rows are skipped.
    pub is_garbled: bool,
}

/// Why a table cannot be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal {
    /// The line at fault, as an editor counts.
    pub row: usize,
    /// What is wrong, and what to do.
    pub cause: String,
}

/// A warning that says `what` was done, how often, and the first few places. There is none if there is no place.
pub fn tally(what: &str, places: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let count = places.len();
    let first: Vec<String> = places.take(3).collect();
    (count > 0).then(|| format!("{what}: {count} in all, from {}", first.join(", ")))
}

/// Quotes a file's own text for a message: on one line, and not too long.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(100).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}`")
}
