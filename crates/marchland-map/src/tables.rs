//! The tables as CSV.

use std::collections::BTreeSet;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Location;

/// Writes rows under a header.
pub(crate) fn write<T: Serialize>(columns: &[&str], rows: impl IntoIterator<Item = T>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    writer.write_record(columns)?;
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(|error| error.into_error().into())
}

/// Writes the locations, with the recipe's own columns after the fixed ones.
pub(crate) fn write_locations(locations: &[Location]) -> csv::Result<Vec<u8>> {
    let extra: BTreeSet<&str> =
        locations.iter().flat_map(|location| location.extra.keys()).map(String::as_str).collect();
    let columns: Vec<&str> = Location::COLUMNS.into_iter().chain(extra.iter().copied()).collect();
    let rows = locations
        .iter()
        .map(|location| (location, extra.iter().map(|&column| location.extra.get(column)).collect::<Vec<_>>()));
    write(&columns, rows)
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
