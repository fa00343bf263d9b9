//! The tables as CSV.

use std::collections::BTreeMap;

use marchland_geo::parallel;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{ColumnType, Edge, Error, File, Group, Location, Map, binary, cell};

/// Each thread spells this many rows at a time.
const BATCH: usize = 2048;

/// A map's tables as files, with their names: `tables.bin`, `locations.csv`, `edges.csv` and `groups.csv`.
pub fn encode_tables(map: &Map) -> Result<Vec<(&'static str, File)>, Error> {
    let encode = |name: &'static str| {
        let in_file = |error| Error::file(name, error);
        let bytes = match name {
            "locations.csv" => write_locations(map).map_err(in_file),
            "edges.csv" => write(map, &Edge::COLUMNS, &map.edges, |edge| edge).map_err(in_file),
            "groups.csv" => write(map, &Group::COLUMNS, &map.groups, |group| group).map_err(in_file),
            _ => map.to_tables_bin(),
        };
        Ok((name, File::new(bytes?)))
    };
    let names = [binary::FILE, "locations.csv", "edges.csv", "groups.csv"];
    let files: Vec<_> = parallel::each(&names, |&name| encode(name));
    files.into_iter().collect()
}

/// A row with cells of text, which must not reach a spreadsheet as formulas.
pub(crate) trait Row: Clone + Serialize + Sync {
    /// `own` are the types of the recipe's own columns.
    fn change_texts(&mut self, own: &BTreeMap<String, ColumnType>, change: fn(&mut String));
}

impl Row for Location {
    fn change_texts(&mut self, own: &BTreeMap<String, ColumnType>, change: fn(&mut String)) {
        for text in self.texts_mut() {
            change(text);
        }
        for (column, text) in &mut self.extra {
            if !ColumnType::is_plain(own.get(column), text) {
                change(text);
            }
        }
    }
}

impl Row for Edge {
    fn change_texts(&mut self, _: &BTreeMap<String, ColumnType>, change: fn(&mut String)) {
        change(&mut self.waterway);
        change(&mut self.name);
    }
}

impl Row for Group {
    fn change_texts(&mut self, _: &BTreeMap<String, ColumnType>, change: fn(&mut String)) {
        for text in [&mut self.level, &mut self.key, &mut self.name, &mut self.parent] {
            change(text);
        }
    }
}

/// Writes rows under a header. `cells` is given each row with its texts escaped.
pub(crate) fn write<T: Row, R: Serialize>(
    map: &Map,
    columns: &[&str],
    rows: &[T],
    cells: impl Fn(T) -> R + Sync,
) -> csv::Result<Vec<u8>> {
    let escaped = |row: &T| {
        let mut row = row.clone();
        row.change_texts(&map.manifest.columns, cell::escape);
        cells(row)
    };
    let mut parts = vec![lines([columns])];
    let batches: Vec<&[T]> = rows.chunks(BATCH).collect();
    parts.extend(parallel::each(&batches, |rows| lines(rows.iter().map(escaped))));
    Ok(parts.into_iter().collect::<csv::Result<Vec<_>>>()?.concat())
}

fn lines(rows: impl IntoIterator<Item = impl Serialize>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// Writes the locations, with the recipe's own columns after the fixed ones.
pub(crate) fn write_locations(map: &Map) -> csv::Result<Vec<u8>> {
    let own = map.extra_columns();
    let columns: Vec<&str> = Location::COLUMNS.into_iter().chain(own.iter().copied()).collect();
    write(map, &columns, &map.locations, |mut location| {
        let own: Vec<_> = own.iter().map(|&column| location.extra.remove(column)).collect();
        (location, own)
    })
}

pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> csv::Result<Vec<T>> {
    csv::Reader::from_reader(bytes).into_deserialize().collect()
}

pub(crate) fn read_locations(bytes: &[u8]) -> csv::Result<Vec<Location>> {
    let mut reader = csv::Reader::from_reader(bytes);
    let header = reader.headers()?.clone();
    let read_one = |record: csv::Result<csv::StringRecord>| {
        let record = record?;
        let extra =
            header.iter().zip(&record).filter(|(column, cell)| !cell.is_empty() && !Location::COLUMNS.contains(column));
        let mut location: Location = record.deserialize(Some(&header))?;
        location.extra = extra.map(|(column, cell)| (column.to_owned(), cell.to_owned())).collect();
        Ok(location)
    };
    reader.records().map(read_one).collect()
}

/// Takes the apostrophes off again, in tables that have just been read.
pub(crate) fn unescape(map: &mut Map) {
    let own = &map.manifest.columns;
    unescape_rows(&mut map.locations, own);
    unescape_rows(&mut map.edges, own);
    unescape_rows(&mut map.groups, own);
}

fn unescape_rows(rows: &mut [impl Row], own: &BTreeMap<String, ColumnType>) {
    for row in rows {
        row.change_texts(own, cell::unescape);
    }
}
