//! The tables as CSV.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Location;

/// Writes rows under a header.
pub(crate) fn write<'a, T: Sync, R: Serialize>(
    columns: &[&str],
    rows: &'a [T],
    cells: impl Fn(&'a T) -> R + Sync,
) -> csv::Result<Vec<u8>> {
    fn lines(rows: impl IntoIterator<Item = impl Serialize>) -> csv::Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        rows.into_iter().try_for_each(|row| writer.serialize(row))?;
        writer.into_inner().map_err(|error| error.into_error().into())
    }
    let mut parts = vec![lines([columns])];
    parts.par_extend(rows.par_chunks(2048).map(|rows| lines(rows.iter().map(&cells))));
    Ok(parts.into_iter().collect::<csv::Result<Vec<_>>>()?.concat())
}

/// Writes the locations, with the recipe's own columns after the fixed ones.
pub(crate) fn write_locations(locations: &[Location]) -> csv::Result<Vec<u8>> {
    let mut extra = BTreeSet::new();
    extra.extend(locations.iter().flat_map(|location| location.extra.keys()).map(String::as_str));
    let columns: Vec<&str> = Location::COLUMNS.into_iter().chain(extra.iter().copied()).collect();
    write(&columns, locations, |location| {
        (location, extra.iter().map(|&column| location.extra.get(column)).collect::<Vec<_>>())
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
        let extra = extra.map(|(column, cell)| (column.to_owned(), cell.to_owned())).collect();
        Ok(Location { extra, ..record.deserialize(Some(&header))? })
    };
    reader.records().map(read_one).collect()
}
