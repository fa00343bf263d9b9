//! Tells what separates a table's cells, and splits it by that.

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::Hints;
use crate::header::{Header, SAMPLE_ROWS};
use crate::quotes::{self, Mended};

/// Of equals the last wins, and commas are the likeliest to be part of the cells.
const DELIMITERS: [u8; 4] = [b'|', b',', b';', b'\t'];
/// The delimiter is told from this much of a table.
const SAMPLE_BYTES: usize = 1 << 18;

/// A table's text, ready to be split.
pub struct Dialect<'a> {
    pub delimiter: u8,
    pub mended: Mended<'a>,
}

/// How well a delimiter suits a table. The earlier fields count for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    wanted_columns: usize,
    rows_as_wide_as_header: usize,
    rows_split: usize,
}

impl<'a> Dialect<'a> {
    pub fn of(text: &'a str, hints: Hints) -> Self {
        let head = (SAMPLE_BYTES..text.len()).find_map(|end| text.get(..end)).unwrap_or(text);
        let fits = DELIMITERS.map(|delimiter| (Dialect::with(head, delimiter).fit(hints), delimiter));
        let best = fits.into_iter().max_by(|a, b| a.0.cmp(&b.0)).filter(|(fit, _)| fit.rows_split > 0);
        Self::with(text, best.map_or(b',', |(_, delimiter)| delimiter))
    }

    pub fn with(text: &'a str, delimiter: u8) -> Self {
        Self { delimiter, mended: quotes::mend(text, delimiter) }
    }

    fn fit(&self, hints: Hints) -> Fit {
        let rows = self.sample();
        let header = Header::find(&rows, hints);
        let width = header.names.len().max(2);
        Fit {
            wanted_columns: header.wanted(hints),
            rows_as_wide_as_header: rows.iter().filter(|row| row.len() == width).count(),
            rows_split: rows.iter().filter(|row| row.len() > 1).count(),
        }
    }

    pub fn reader(&self) -> Reader<&[u8]> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(self.delimiter).quoting(self.mended.has_quoting).has_headers(false).flexible(true);
        builder.from_reader(self.mended.text.as_bytes())
    }

    /// The first rows that are not blank.
    pub fn sample(&self) -> Vec<Vec<String>> {
        let records = self.reader().into_records().map_while(Result::ok).filter(|record| !is_blank(record));
        records.take(SAMPLE_ROWS).map(|record| record.iter().map(str::to_owned).collect()).collect()
    }
}

pub fn is_blank(record: &StringRecord) -> bool {
    record.as_slice().trim().is_empty()
}

/// Excel takes a first line such as `sep=;` for the delimiter. Gives that, and the text from the end of the line.
pub fn declared_delimiter(text: &str) -> Option<(u8, &str)> {
    match text.as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, b'\r' | b'\n', ..] if DELIMITERS.contains(delimiter) => {
            Some((*delimiter, &text["sep=;".len()..]))
        }
        _ => None,
    }
}
