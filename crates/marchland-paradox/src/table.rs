//! The games' tables: no quotes, and `#` starts a comment.

use std::fmt::Display;

use crate::Spot;

/// A line of a table.
#[derive(Debug, Clone)]
pub struct Row {
    /// Without the spaces around them.
    pub cells: Vec<String>,
    /// Its line.
    pub at: Spot,
}

impl Row {
    /// Empty if the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// The rows of a table, without blank lines and comments. If the separator is a space, several count as one.
pub fn read(text: &str, separator: char, file: &Spot) -> Vec<Row> {
    let row = |(line, text): (usize, &str)| {
        let text = text.split('#').next().unwrap_or_default().trim();
        let cells = text.split(separator).map(str::trim).filter(|cell| separator != ' ' || !cell.is_empty());
        (!text.is_empty()).then(|| Row { cells: cells.map(str::to_owned).collect(), at: file.on(line) })
    };
    (1..).zip(text.lines()).filter_map(row).collect()
}

/// Rows that each end as Windows ends them, which Hearts of Iron needs and the others take.
pub fn write(rows: impl IntoIterator<Item = impl Display>) -> String {
    rows.into_iter().map(|row| format!("{row}\r\n")).collect()
}
