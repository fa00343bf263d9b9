//! A column's filled cells, end to end in one string, so that a row costs no allocation.

use crate::error::Fault;
use crate::limits;
use crate::numbers::{self, Reading};

/// A cell as its file stores it.
#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Text(&'a str),
    /// Written by a program, with a decimal point.
    Number(&'a str),
}

impl<'a> Cell<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Text(text) | Self::Number(text)) = self;
        text
    }
}

#[derive(Debug, Default)]
pub(super) struct Column {
    text: String,
    spans: Vec<Span>,
    /// Why it cannot be read, with the number of the row at fault if there is one.
    pub flaw: Option<(Option<usize>, &'static str)>,
}

#[derive(Debug)]
struct Span {
    row: u32,
    end: u32,
    is_number: bool,
}

impl Column {
    /// The cells that are not empty, with their rows.
    pub fn filled(&self) -> impl Iterator<Item = (usize, Cell<'_>)> {
        let mut start = 0;
        self.spans.iter().map(move |&Span { row, end, is_number }| {
            let text = &self.text[std::mem::replace(&mut start, end as usize)..end as usize];
            (row as usize, if is_number { Cell::Number(text) } else { Cell::Text(text) })
        })
    }

    /// What the cells stored as text allow, if they are taken for numbers.
    pub fn reading(&self) -> Reading<'_> {
        numbers::reading(self.filled().filter_map(|(row, cell)| match cell {
            Cell::Text(text) => Some((row, text)),
            Cell::Number(_) => None,
        }))
    }

    /// Fills the cell of `row`, which is the newest.
    pub fn set(&mut self, row: usize, cell: Cell) -> Result<(), Fault> {
        let text = cell.text();
        if !text.is_empty() {
            limits::COLUMN_BYTES.check(self.text.len() + text.len())?;
            self.forget(row);
            self.text.push_str(text);
            let is_number = matches!(cell, Cell::Number(_));
            self.spans.push(Span { row: row as u32, end: self.text.len() as u32, is_number });
        }
        Ok(())
    }

    /// The cell of `row`, which is the newest, unless it is empty.
    pub fn newest(&self, row: usize) -> Option<&str> {
        let (last, earlier) = self.spans.split_last()?;
        (last.row as usize == row).then(|| &self.text[earlier.last().map_or(0, |span| span.end as usize)..])
    }

    /// Empties the cell of `row`, which is the newest.
    pub fn forget(&mut self, row: usize) {
        if let Some(length) = self.newest(row).map(str::len) {
            self.text.truncate(self.text.len() - length);
            self.spans.pop();
        }
    }
}
