//! CSV and its kin: cells between commas, semicolons, tabs or bars.

use std::borrow::Cow;

use csv::StringRecord;

use super::dialect::{Dialect, declared_delimiter, is_blank};
use super::header::Header;
use super::quotes::Flaw;
use crate::error::{Fault, tally};
use crate::features::{Builder, Cell};
use crate::numbers::Mark;
use crate::{File, Geometry, Options, Read, text};

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    let (text, is_garbled) = decode(file, options)?;
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_end_matches('\x1a');
    let dialect = match declared_delimiter(text) {
        Some((delimiter, rest)) => Dialect::with(rest, delimiter),
        None => Dialect::of(text, options),
    };
    let sample = dialect.sample();
    let header = Header::find(&sample, options);
    let width = header.names.len();
    let mut builder = Builder::of_rows(&file.name, (dialect.delimiter == b',').then_some(Mark::Point), options);
    for name in header.names {
        builder.add_column(unguarded(name))?;
    }

    let (mut rows, mut repairs) = (Rows::new(&dialect), Repairs::default());
    for above in 1..=header.rows_above_data {
        // A title may say what it likes.
        let is_header = above == header.rows_above_data;
        if let Some(row) = rows.next()?.filter(|row| is_header && row.flaw == Some(Flaw::Unclosed)) {
            return Err(unclosed_quote().at(place(row.number)));
        }
    }
    while let Some(row) = rows.next()? {
        if row.is_note(width) {
            repairs.notes.push(row.number);
            continue;
        }
        // Without a header, the caller may name fewer or more columns than there are.
        let due_width = if options.columns.is_none() { width } else { row.cells.len() };
        let is_unreadable = is_garbled && row.cells.as_slice().contains(['\0', char::REPLACEMENT_CHARACTER]);
        match row.check(due_width) {
            Err(fault) if !options.lenient => return Err(fault.at(place(row.number))),
            Ok(()) if !is_unreadable => {}
            _ => {
                repairs.unreadable.push(row.number);
                continue;
            }
        }
        repairs.short.extend((row.cells.len() < due_width).then_some(row.number));
        repairs.stray_quotes.extend(row.flaw.map(|_| row.number));
        for (column, cell) in row.cells.iter().take(width).enumerate() {
            builder.set(column, Cell::Text(unguarded(cell)))?;
        }
        builder.end_row(row.number, || Ok(Geometry::None))?;
    }
    Ok(Read { warnings: repairs.warnings(), ..builder.finish() })
}

/// The file's text, and whether some of it is no text, which only a lenient reading lets pass.
fn decode<'a>(file: &'a File, options: &Options) -> Result<(Cow<'a, str>, bool), Fault> {
    let text = match text::decode_file(&file.bytes, options) {
        Err(_) if options.lenient => return Ok((text::decode_file_with_gaps(&file.bytes, options)?, true)),
        text => text?,
    };
    match text.find('\0') {
        None => Ok((text, false)),
        Some(_) if options.lenient => Ok((text, true)),
        Some(byte) => {
            let cause = "it has a NUL byte, so it is no plain text; save it as UTF-8, or set `encoding` if it is in \
                         \"utf-16le\" or \"utf-16be\"";
            Err(Fault::new(cause).at(place(Lines::of(&text).number_at(byte))))
        }
    }
}

/// Takes off the apostrophe that keeps a spreadsheet from running a cell such as `=1+1`.
fn unguarded(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(rest) if rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@']) => rest,
        _ => cell,
    }
}

fn place(number: usize) -> String {
    format!("row {number}")
}

fn unclosed_quote() -> Fault {
    Fault::new("a cell opens a quote and does not end with it; close it, and double any quote inside")
}

/// The numbers of the rows that were not taken as they stood.
#[derive(Default)]
struct Repairs {
    notes: Vec<usize>,
    short: Vec<usize>,
    stray_quotes: Vec<usize>,
    unreadable: Vec<usize>,
}

impl Repairs {
    fn warnings(self) -> Vec<String> {
        let kinds = [
            ("skipped notes among the rows", self.notes),
            ("filled short rows with empty cells", self.short),
            ("kept stray quotes as text", self.stray_quotes),
            ("skipped rows that cannot be read", self.unreadable),
        ];
        kinds.into_iter().filter_map(|(what, rows)| tally(what, rows.into_iter().map(place))).collect()
    }
}

struct Row<'a> {
    cells: &'a StringRecord,
    /// Its line, as an editor counts.
    number: usize,
    /// The worst in any of its cells.
    flaw: Option<Flaw>,
    /// The file ends with it, and with no line end.
    is_cut_off: bool,
}

impl Row<'_> {
    /// A footnote or a comment.
    fn is_note(&self, width: usize) -> bool {
        let count = self.cells.len();
        width > 1 && ((count == 1 && self.flaw.is_none()) || (count != width && self.cells[0].starts_with('#')))
    }

    fn check(&self, width: usize) -> Result<(), Fault> {
        let is_short = self.cells.len() < width;
        let counts = || format!("it has {} cells, but the header has {width}", self.cells.len());
        if self.flaw == Some(Flaw::Unclosed) || (self.flaw.is_some() && is_short) {
            Err(unclosed_quote())
        } else if self.cells.len() > width && self.cells.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
            Err(Fault::new(format!("{}; put quotes round any cell that holds the separator", counts())))
        } else if is_short && self.is_cut_off {
            let advice = "download it again or, if the row is whole, end it with a line break";
            Err(Fault::new(format!("the file is damaged or cut short ({}); {advice}", counts())))
        } else {
            Ok(())
        }
    }
}

/// The rows that are not blank, one at a time.
struct Rows<'a> {
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    lines: Lines<'a>,
    /// Those of the rows still to come.
    flaws: &'a [(usize, Flaw)],
}

impl<'a> Rows<'a> {
    fn new(dialect: &'a Dialect) -> Self {
        let (lines, flaws) = (Lines::of(&dialect.mended.text), &dialect.mended.flaws);
        Self { reader: dialect.reader(), record: StringRecord::new(), lines, flaws }
    }

    fn next(&mut self) -> Result<Option<Row<'_>>, Fault> {
        while self.reader.read_record(&mut self.record).map_err(Fault::damaged)? {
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
