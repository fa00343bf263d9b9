//! CSV and its kin: cells between commas, semicolons, tabs or bars.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::header::{Header, SAMPLE_ROWS};
use crate::error::Fault;
use crate::features::{Builder, Cell};
use crate::numbers::Mark;
use crate::{File, Geometry, Options, Read, text};

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    let text = text::decode_file(&file.bytes, options)?;
    if let Some(byte) = text.find('\0') {
        let number = Lines { text: text.as_bytes(), at: 0, number: 1 }.number_at(byte);
        let cause = "it has a NUL byte, so it is no plain text; if it is a table, set `encoding` or save it as UTF-8";
        return Err(Fault::new(cause).at(format!("row {number}")));
    }
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_end_matches('\x1a');
    let dialect = Dialect::of(text, options)?;
    let sample = dialect.sample(text);
    let header = Header::find(&sample, options);
    let mut builder = Builder::of_rows(&file.name, (dialect.delimiter == b',').then_some(Mark::Point), options);
    header.names.iter().try_for_each(|name| builder.add_column(name).map(drop))?;

    let (mut reader, mut record) = (dialect.reader(text), StringRecord::new());
    let (mut lines, mut to_skip) = (Lines { text: text.as_bytes(), at: 0, number: 1 }, header.rows_above_data);
    let (width, mut notes, mut short) = (header.names.len(), Vec::new(), Vec::new());
    while reader.read_record(&mut record).map_err(Fault::damaged)? {
        if is_blank(&record) || to_skip > 0 {
            to_skip -= usize::from(!is_blank(&record));
            continue;
        }
        let number = lines.number_at(record.position().map_or(0, |position| position.byte() as usize));
        let is_cut_off = reader.position().byte() as usize == text.len() && !text.ends_with(['\n', '\r']);
        if width > 1 && is_note(&record, width) {
            notes.push(number);
            continue;
        }
        // Without a header, the caller may name fewer or more columns than there are.
        if options.columns.is_none() && record.len() != width {
            check_width(&record, width, is_cut_off).map_err(|fault| fault.at(format!("row {number}")))?;
            short.extend((record.len() < width).then_some(number));
        }
        record.iter().take(width).enumerate().try_for_each(|(column, cell)| builder.set(column, Cell::Text(cell)))?;
        builder.end_row(number, || Ok(Geometry::None))?;
    }
    let warnings = [("skipped notes among the rows", notes), ("filled short rows with empty cells", short)];
    Ok(Read { warnings: warnings.iter().filter_map(|(what, rows)| warning(what, rows)).collect(), ..builder.finish() })
}

fn is_blank(record: &StringRecord) -> bool {
    record.as_slice().trim().is_empty()
}

/// A footnote or a comment.
fn is_note(record: &StringRecord, width: usize) -> bool {
    record.len() == 1 || (record.len() != width && record[0].starts_with('#'))
}

fn check_width(record: &StringRecord, width: usize, is_cut_off: bool) -> Result<(), Fault> {
    let counts = format!("it has {} cells, but the header has {width}", record.len());
    if record.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
        Err(Fault::new(format!("{counts}; put quotes round any cell that holds the separator")))
    } else if record.len() < width && is_cut_off {
        Err(Fault::damaged(counts))
    } else {
        Ok(())
    }
}

fn warning(what: &str, rows: &[usize]) -> Option<String> {
    let first: Vec<String> = rows.iter().take(3).map(|row| format!("row {row}")).collect();
    (!rows.is_empty()).then(|| format!("{what}: {} in all, from {}", rows.len(), first.join(", ")))
}

/// Counts lines as an editor does, whatever ends them.
struct Lines<'a> {
    text: &'a [u8],
    at: usize,
    number: usize,
}

impl Lines<'_> {
    /// The line of the first thing at or after a byte, which is not before the last one asked for.
    fn number_at(&mut self, byte: usize) -> usize {
        let end = byte + self.text[byte..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        let passed = &self.text[std::mem::replace(&mut self.at, end)..end];
        let count = |end: u8| passed.iter().filter(|&&byte| byte == end).count();
        self.number += count(b'\n').max(count(b'\r'));
        self.number
    }
}

#[derive(Clone, Copy)]
struct Dialect {
    delimiter: u8,
    quoting: bool,
}

impl Dialect {
    /// The delimiter is the one that gives a header with the wanted columns, or else the most rows as wide as it.
    fn of(text: &str, options: &Options) -> Result<Self, Fault> {
        let fit = |&delimiter: &u8| {
            let rows = Self { delimiter, quoting: delimiter != b'\t' || text.starts_with('"') }.sample(text);
            let header = Header::find(&rows, options);
            let width = header.names.len().max(2);
            let count = |test: &dyn Fn(usize) -> bool| rows.iter().filter(|row| test(row.len())).count();
            (header.wanted(options), count(&|cells| cells == width), count(&|cells| cells > 1))
        };
        // Of equals the last wins, and commas are the likeliest to be part of the cells.
        let best = [b'|', b',', b';', b'\t'].into_iter().max_by_key(fit).filter(|best| fit(best).2 > 0);
        let delimiter = best.unwrap_or(b',');
        match stray_quote(text.as_bytes(), delimiter) {
            None => Ok(Self { delimiter, quoting: true }),
            // Tab-separated files often have no quoting, so that a quote is text.
            Some(_) if delimiter == b'\t' => Ok(Self { delimiter, quoting: false }),
            Some(byte) => {
                let number = Lines { text: text.as_bytes(), at: 0, number: 1 }.number_at(byte);
                let cause = "a cell opens a quote and does not end with it; close it, and double any quote inside";
                Err(Fault::new(cause).at(format!("row {number}")))
            }
        }
    }

    fn reader(self, text: &str) -> Reader<&[u8]> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.delimiter).quoting(self.quoting).has_headers(false).flexible(true);
        builder.from_reader(text.as_bytes())
    }

    fn sample(self, text: &str) -> Vec<Vec<String>> {
        let records = self.reader(text).into_records().map_while(Result::ok).filter(|record| !is_blank(record));
        records.take(SAMPLE_ROWS).map(|record| record.iter().map(str::to_owned).collect()).collect()
    }
}

/// The first quote that opens a cell but is not closed at a cell's end. The library would swallow rows after it.
fn stray_quote(text: &[u8], delimiter: u8) -> Option<usize> {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == delimiter || byte == b'\n' || byte == b'\r');
    let mut quotes = text.iter().enumerate().filter(|&(_, &byte)| byte == b'"').map(|(at, _)| at).peekable();
    while let Some(open) = quotes.next() {
        if is_edge(text[..open].last()) {
            let mut close = quotes.next();
            while close.is_some_and(|at| quotes.next_if_eq(&(at + 1)).is_some()) {
                close = quotes.next();
            }
            if !close.is_some_and(|at| is_edge(text[at + 1..].iter().find(|&&byte| byte != b' '))) {
                return Some(open);
            }
        }
    }
    None
}
