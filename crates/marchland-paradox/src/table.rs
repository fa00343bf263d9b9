//! Files of rows, such as `railways.txt`: no quotes, and `#` starts a comment. For CSV, see [`sheet`](crate::sheet).

use std::fmt::Display;

use crate::spot::lines;
use crate::{Span, Spot, decode};

/// A line of a table.
#[derive(Debug, Clone)]
pub struct Row {
    /// Without the spaces around them.
    pub cells: Vec<String>,
    /// Its line.
    pub at: Spot,
    /// Its bytes, without its comment and the end of its line.
    pub span: Span,
    /// The bytes of each cell.
    pub cell_spans: Vec<Span>,
}

impl Row {
    /// Empty if the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// The rows of a table, without blank lines and comments. If the separator is a space, several count as one.
pub fn read(text: impl AsRef<[u8]>, separator: char, file: &Spot) -> Vec<Row> {
    let bytes = text.as_ref();
    let is_separator = |&byte: &u8| char::from(byte) == separator || separator == ' ' && byte == b'\t';
    let row = |(line, span): (usize, Span)| {
        let span = span.split(bytes, |&byte| byte == b'#').next()?.trimmed(bytes);
        let cells = span.split(bytes, is_separator).map(|cell| cell.trimmed(bytes));
        let cell_spans: Vec<Span> = cells.filter(|cell| separator != ' ' || cell.start < cell.end).collect();
        let cells = cell_spans.iter().map(|cell| decode(&bytes[cell.range()])).collect();
        (span.start < span.end).then(|| Row { cells, at: file.on(line), span, cell_spans })
    };
    lines(bytes).filter_map(row).collect()
}

/// Rows that each end as Windows ends them, which Hearts of Iron needs and the others take.
pub fn write(rows: impl IntoIterator<Item = impl Display>) -> String {
    rows.into_iter().map(|row| format!("{row}\r\n")).collect()
}
