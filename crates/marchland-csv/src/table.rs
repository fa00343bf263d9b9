//! A table's header and then its data, with a count of what had to be repaired.

use crate::dialect::{Dialect, declared_delimiter};
use crate::numbers::Mark;
use crate::quotes::Flaw;
use crate::rows::Rows;
use crate::{Header, Hints, Refusal, tally};

/// A text whose delimiter and header have been found.
pub struct Table<'a> {
    dialect: Dialect<'a>,
    names: Vec<String>,
    rows_above_data: usize,
    hints: Hints<'a>,
}

impl<'a> Table<'a> {
    /// Looks at the first rows.
    pub fn new(text: &'a str, hints: Hints<'a>) -> Self {
        // DOS programs end a file with Ctrl-Z.
        let text = text.trim_end_matches('\x1a');
        let dialect = match declared_delimiter(text) {
            Some((delimiter, rest)) => Dialect::with(rest, delimiter),
            None => Dialect::of(text, hints),
        };
        let sample = dialect.sample();
        let header = Header::find(&sample, hints);
        let names = header.names.iter().map(|name| unguarded(name).trim().to_owned()).collect();
        Self { names, rows_above_data: header.rows_above_data, dialect, hints }
    }

    /// The columns' names. An empty text has none.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// How to read `1,234` when no column settles it.
    pub fn usual_mark(&self) -> Option<Mark> {
        (self.dialect.delimiter == b',').then_some(Mark::Point)
    }

    /// Gives `take` each row's line and cells, which may be fewer than the columns. Returns a warning for each kind
    /// of repair.
    pub fn read<E: From<Refusal>>(
        &self,
        mut take: impl FnMut(usize, &mut dyn Iterator<Item = &str>) -> Result<(), E>,
    ) -> Result<Vec<String>, E> {
        let Hints { columns, is_lenient, is_garbled, .. } = self.hints;
        let width = self.names.len();
        let (mut rows, mut repairs) = (Rows::new(&self.dialect), Repairs::default());
        for above in 1..=self.rows_above_data {
            // A title may say what it likes.
            let is_header = above == self.rows_above_data;
            if let Some(row) = rows.next()?.filter(|row| is_header && row.flaw == Some(Flaw::Unclosed)) {
                return Err(row.unclosed_quote().into());
            }
        }
        while let Some(row) = rows.next()? {
            if row.is_note(width) {
                repairs.notes.push(row.number);
                continue;
            }
            // Without a header, the caller may name fewer or more columns than there are.
            let due_width = if columns.is_none() { width } else { row.cells.len() };
            let is_unreadable = is_garbled && row.cells.as_slice().contains(['\0', char::REPLACEMENT_CHARACTER]);
            match row.check(due_width) {
                Err(refusal) if !is_lenient => return Err(refusal.into()),
                Ok(()) if !is_unreadable => {}
                _ => {
                    repairs.unreadable.push(row.number);
                    continue;
                }
            }
            repairs.short.extend((row.cells.len() < due_width).then_some(row.number));
            repairs.stray_quotes.extend(row.flaw.map(|_| row.number));
            take(row.number, &mut row.cells.iter().take(width).map(unguarded))?;
        }
        Ok(repairs.warnings())
    }
}

/// Takes off the apostrophe that keeps a spreadsheet from running a cell such as `=1+1`.
fn unguarded(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(rest) if rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@']) => rest,
        _ => cell,
    }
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
        kinds
            .into_iter()
            .filter_map(|(what, rows)| tally(what, rows.into_iter().map(|row| format!("row {row}"))))
            .collect()
    }
}
