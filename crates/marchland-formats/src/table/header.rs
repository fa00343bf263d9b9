//! Finds a table's header among its first rows, under any title.

use crate::Options;
use crate::features::same_name;

/// How many filled rows are looked at.
pub(super) const SAMPLE_ROWS: usize = 50;

/// How many of the columns that the caller wants are in a row.
pub(super) fn wanted_in(row: &[String], options: &Options) -> usize {
    options.wanted.iter().filter(|wanted| row.iter().any(|cell| same_name(cell, wanted))).count()
}

/// The first row with the most wanted columns; failing that, the first that fills over half of the table's width.
pub(super) fn find(rows: &[Vec<String>], options: &Options) -> usize {
    let filled = |row: &[String]| row.iter().filter(|cell| !cell.trim().is_empty()).count();
    let widest = rows.iter().map(|row| filled(row)).max().unwrap_or(0);
    let fit = |row: &[String]| (wanted_in(row, options), 2 * filled(row) > widest);
    (0..rows.len()).rev().max_by_key(|&index| fit(&rows[index])).unwrap_or(0)
}
