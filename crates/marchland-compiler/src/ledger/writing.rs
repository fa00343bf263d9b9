//! The ledger as CSV.

use marchland_geo::parallel;
use marchland_package::cell;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Banner, Deed, Entry, Ledger, Origin};

pub(super) const COLUMNS: [&str; 13] =
    ["key", "serial", "level", "kind", "origin", "turn", "name", "mark", "home", "width", "beside", "parent", "planet"];
/// The key of the last row. Without it, the file has been cut short.
pub(super) const END: &str = "(end)";
/// What stands before and after the fingerprint in a deed's key.
pub(super) const DEED: [&str; 2] = ["(entry ", ")"];
/// The same around the key of a faction.
pub(super) const BANNER: [&str; 2] = ["(faction ", ")"];
pub(super) const ORIGINS: [(&str, Origin); 4] =
    [("cut", Origin::Cut), ("edit", Origin::Edit), ("recipe", Origin::Given), ("format_1", Origin::Unknown)];

/// Names are percent-encoded. In plain ASCII, the file outlasts whatever encoding a spreadsheet saves it in.
const ENCODED: &AsciiSet = &CONTROLS.add(b'%');
/// For a name with a blank at an end, since cells are trimmed when they are read.
const ENCODED_WITH_BLANKS: &AsciiSet = &ENCODED.add(b' ');
/// Each thread spells this many rows at a time.
const BATCH: usize = 1024;

#[derive(Clone, Copy)]
enum Row<'a> {
    Entry(&'a Entry),
    Deed(u64, &'a Deed),
    Banner(&'a Banner),
}

impl Ledger {
    /// The text of its file: the cut's keys in order, each followed by the hand work beside it, and then the factions.
    pub fn to_csv(&self) -> Vec<u8> {
        let deeds = self.deeds.iter().map(|(&fingerprint, deed)| Row::Deed(fingerprint, deed));
        let mut rows: Vec<Row> = self.entries.iter().map(Row::Entry).chain(deeds).collect();
        rows.extend(self.banners.iter().map(Row::Banner));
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
            // No key begins with this.
            Self::Banner(banner) => ("~", Some(&banner.key)),
        }
    }

    fn cells(self) -> Vec<String> {
        let (cells, notes) = match self {
            Self::Entry(entry) => (entry_cells(entry), &entry.notes),
            Self::Deed(fingerprint, deed) => (deed_cells(fingerprint, deed), &deed.notes),
            Self::Banner(banner) => (banner_cells(banner), &banner.notes),
        };
        cells.into_iter().chain(notes.iter().map(|note| as_cell(note))).collect()
    }
}

fn entry_cells(entry: &Entry) -> [String; COLUMNS.len()] {
    [
        entry.key.clone(),
        or_blank(Some(entry.serial).filter(|&serial| serial != 0)),
        entry.level.clone(),
        if entry.is_water { "water" } else { "land" }.into(),
        word_for(entry.origin),
        entry.turn.to_string(),
        name_cell(&entry.name),
        entry.mark.clone(),
        or_blank(entry.home),
        or_blank(entry.home.and_then(|home| home.width)),
        entry.beside.clone(),
        entry.parent.clone(),
        entry.planet.clone(),
    ]
}

fn deed_cells(fingerprint: u64, deed: &Deed) -> [String; COLUMNS.len()] {
    COLUMNS.map(|column| match column {
        "key" => format!("{}{fingerprint:016x}{}", DEED[0], DEED[1]),
        "origin" => word_for(if deed.is_migrated { Origin::Unknown } else { Origin::Given }),
        "width" => or_blank(deed.width),
        "beside" => deed.beside.clone(),
        _ => String::new(),
    })
}

fn banner_cells(banner: &Banner) -> [String; COLUMNS.len()] {
    COLUMNS.map(|column| match column {
        "key" => format!("{}{}{}", BANNER[0], banner.key, BANNER[1]),
        "turn" => banner.turn.to_string(),
        "name" => name_cell(&banner.name),
        "mark" => banner.country.clone(),
        "parent" => banner.seat.clone(),
        _ => String::new(),
    })
}

fn name_cell(name: &str) -> String {
    as_cell(&utf8_percent_encode(name, if name.trim() == name { ENCODED } else { ENCODED_WITH_BLANKS }).to_string())
}

fn word_for(origin: Origin) -> String {
    or_blank(ORIGINS.iter().find(|(_, known)| *known == origin).map(|(word, _)| word))
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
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
