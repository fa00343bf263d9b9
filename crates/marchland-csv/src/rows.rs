//! Splits a table into rows that know their lines and their flaws.

use csv::StringRecord;

use crate::Refusal;
use crate::dialect::{Dialect, is_blank};
use crate::quotes::Flaw;

/// The line of a text that a byte is on, as an editor counts.
pub fn line_of(text: &str, byte: usize) -> usize {
    Lines::of(text).number_at(byte)
}

pub struct Row<'a> {
    pub cells: &'a StringRecord,
    /// Its line, as an editor counts.
    pub number: usize,
    /// The worst in any of its cells.
    pub flaw: Option<Flaw>,
    /// The file ends with it, and with no line end.
    is_cut_off: bool,
}

impl Row<'_> {
    /// A footnote or a comment.
    pub fn is_note(&self, width: usize) -> bool {
        let count = self.cells.len();
        width > 1 && ((count == 1 && self.flaw.is_none()) || (count != width && self.cells[0].starts_with('#')))
    }

    pub fn unclosed_quote(&self) -> Refusal {
        self.refusal("a cell opens a quote and does not end with it; close it, and double any quote inside".into())
    }

    fn refusal(&self, cause: String) -> Refusal {
        Refusal { row: self.number, cause }
    }

    pub fn check(&self, width: usize) -> Result<(), Refusal> {
        let is_short = self.cells.len() < width;
        let counts = || format!("it has {} cells, but the header has {width}", self.cells.len());
        if self.flaw == Some(Flaw::Unclosed) || (self.flaw.is_some() && is_short) {
            Err(self.unclosed_quote())
        } else if self.cells.len() > width && self.cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            Err(self.refusal(format!("{}; put quotes round any cell that holds the separator", counts())))
        } else if is_short && self.is_cut_off {
            let advice = "download it again or, if the row is whole, end it with a line break";
            Err(self.refusal(format!("the file is damaged or cut short ({}); {advice}", counts())))
        } else {
            Ok(())
        }
    }
}

/// The rows that are not blank, one at a time.
pub struct Rows<'a> {
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    lines: Lines<'a>,
    /// Those of the rows still to come.
    flaws: &'a [(usize, Flaw)],
}

impl<'a> Rows<'a> {
    pub fn new(dialect: &'a Dialect) -> Self {
        let (lines, flaws) = (Lines::of(&dialect.mended.text), &dialect.mended.flaws);
        Self { reader: dialect.reader(), record: StringRecord::new(), lines, flaws }
    }

    pub fn next(&mut self) -> Result<Option<Row<'_>>, Refusal> {
        while self
            .reader
            .read_record(&mut self.record)
            .map_err(|error| Refusal { row: self.lines.number, cause: error.to_string() })?
        {
            let end = self.reader.position().byte() as usize;
            let (own, later) = self.flaws.split_at(self.flaws.partition_point(|&(byte, _)| byte < end));
            self.flaws = later;
            if is_blank(&self.record) {
                continue;
            }
            let start = self.record.position().map_or(0, |position| position.byte() as usize);
            return Ok(Some(Row {
                cells: &self.record,
                number: self.lines.number_at(start),
                flaw: own.iter().map(|&(_, flaw)| flaw).max(),
                is_cut_off: end == self.lines.text.len() && !matches!(self.lines.text.last(), Some(b'\n' | b'\r')),
            }));
        }
        Ok(None)
    }
}

/// Counts lines as an editor does, whatever ends them.
struct Lines<'a> {
    text: &'a [u8],
    at: usize,
    number: usize,
}

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        Self { text: text.as_bytes(), at: 0, number: 1 }
    }

    /// The line of the first thing at or after a byte, which is not before the last one asked for.
    fn number_at(&mut self, byte: usize) -> usize {
        let end = byte + self.text[byte..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let passed = &self.text[std::mem::replace(&mut self.at, end)..end];
        let count = |end: u8| passed.iter().filter(|&&byte| byte == end).count();
        self.number += count(b'\n').max(count(b'\r'));
        self.number
    }
}
