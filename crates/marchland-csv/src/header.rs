//! Finds a table's header among its first rows, under any title.

use crate::Hints;

/// How many filled rows are looked at.
pub const SAMPLE_ROWS: usize = 50;

/// The row that names a table's columns.
pub struct Header<'a> {
    /// As given.
    pub names: &'a [String],
    /// How many filled rows come before the data.
    pub rows_above_data: usize,
}

impl<'a> Header<'a> {
    /// The caller's names; or else the first of `rows` with the most wanted columns; or else the first that fills
    /// over half of the table's width.
    pub fn find(rows: &'a [Vec<String>], hints: Hints<'a>) -> Self {
        if let Some(names) = hints.columns {
            return Self { names, rows_above_data: 0 };
        }
        let filled = |row: &[String]| row.iter().filter(|cell| !cell.trim().is_empty()).count();
        let widest = rows.iter().map(|row| filled(row)).max().unwrap_or(0);
        let candidates = rows.iter().enumerate().map(|(index, names)| Self { names, rows_above_data: index + 1 });
        let best = candidates.rev().max_by_key(|header| (header.wanted(hints), 2 * filled(header.names) > widest));
        best.unwrap_or(Self { names: &[], rows_above_data: 0 })
    }

    /// How many of the columns that the caller wants it has.
    pub fn wanted(&self, hints: Hints) -> usize {
        hints.wanted.iter().filter(|wanted| self.names.iter().any(|name| same_name(name, wanted))).count()
    }
}

/// Whether two column names are the same but for case and outer spaces.
pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    if a.is_ascii() { a.eq_ignore_ascii_case(b) } else { a.to_lowercase() == b.to_lowercase() }
}
