//! The ledger as CSV.

use marchland_geo::parallel;
use marchland_package::cell;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Deed, Entry, Ledger, Origin};

pub(super) const COLUMNS: [&str; 11] =
    ["key", "serial", "level", "kind", "origin", "turn", "name", "mark", "home", "width", "beside"];
/// The key of the last row. Without it, the file has been cut short.
pub(super) const END: &str = "(end)";
/// What stands before and after the fingerprint in a deed's key.
pub(super) const DEED: [&str; 2] = ["(entry ", ")"];
pub(super) const ORIGINS: [(&str, Origin); 4] =
    [("cut", Origin::Cut), ("edit", Origin::Edit), ("recipe", Origin::Recipe), ("", Origin::Unknown)];

/// Names are percent-encoded. In plain ASCII, the file outlasts whatever encoding a spreadsheet saves it in.
const ENCODED: &AsciiSet = &CONTROLS.add(b'%');
/// Each thread spells this many rows at a time.
const BATCH: usize = 1024;

#[derive(Clone, Copy)]
enum Row<'a> {
    Entry(&'a Entry),
    Deed(u64, &'a Deed),
}

impl Ledger {
    /// The text of its file: the cut's keys in order, each followed by the hand work beside it.
    pub fn to_csv(&self) -> Vec<u8> {
        let deeds = self.deeds.iter().map(|(&fingerprint, deed)| Row::Deed(fingerprint, deed));
        let mut rows: Vec<Row> = self.entries.iter().map(Row::Entry).chain(deeds).collect();
        rows.sort_by_key(|row| row.place_in_file());

        let notes = self.note_columns.iter().map(String::as_str);
        let header: Vec<String> = COLUMNS.into_iter().chain(notes).map(as_cell).collect();
        let width = header.len();
        let batches: Vec<_> = rows.chunks(BATCH).collect();
        let body = parallel::each(&batches, |batch| lines(batch.iter().map(|row| row.cells()), width));
        [lines([header], width), body.concat(), lines([vec![END.into()]], width)].concat()
    }
}

impl<'a> Row<'a> {
    fn place_in_file(self) -> (&'a str, Option<&'a str>) {
        match self {
            Self::Entry(entry) if entry.beside.is_empty() => (&entry.key, None),
            Self::Entry(entry) => (&entry.beside, Some(&entry.key)),
            Self::Deed(_, deed) => (&deed.beside, Some("")),
        }
    }

    fn cells(self) -> Vec<String> {
        let (mut cells, width, beside, notes) = match self {
            Self::Entry(entry) => (cells_of(entry), entry.home.and_then(|it| it.width), &entry.beside, &entry.notes),
            Self::Deed(fingerprint, deed) => {
                let [before, after] = DEED;
                (vec![format!("{before}{fingerprint:016x}{after}")], deed.width, &deed.beside, &deed.notes)
            }
        };
        cells.resize(COLUMNS.len() - 2, String::new());
        cells.push(width.map_or(String::new(), |width| width.to_string()));
        cells.push(beside.clone());
        cells.extend(notes.iter().map(|note| as_cell(note)));
        cells
    }
}

/// Up to its home.
fn cells_of(entry: &Entry) -> Vec<String> {
    let origin = ORIGINS.iter().find(|(_, origin)| *origin == entry.origin).map_or("", |(word, _)| word);
    vec![
        entry.key.clone(),
        if entry.serial == 0 { String::new() } else { entry.serial.to_string() },
        entry.level.clone(),
        if entry.is_water { "water" } else { "land" }.into(),
        origin.into(),
        entry.turn.to_string(),
        as_cell(&utf8_percent_encode(&entry.name, ENCODED).to_string()),
        entry.mark.clone(),
        entry.home.map_or(String::new(), |home| home.to_string()),
    ]
}

fn as_cell(text: &str) -> String {
    let mut text = text.to_owned();
    cell::escape(&mut text);
    text
}

fn lines(rows: impl IntoIterator<Item = Vec<String>>, width: usize) -> Vec<u8> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for mut row in rows {
        row.resize(width, String::new());
        table.write_record(row).expect("the rows are of one length");
    }
    table.into_inner().expect("memory can be written")
}
