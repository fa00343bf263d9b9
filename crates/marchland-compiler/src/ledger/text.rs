//! The ledger as CSV, sorted by key so that it diffs and merges well.

use std::collections::BTreeMap;

use marchland_geo::{Point, parallel};
use marchland_package::{cell, is_key};
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::{Entry, Ledger};

const COLUMNS: [&str; 9] = ["key", "serial", "level", "kind", "status", "parent", "name", "city", "points"];
/// On a flat grid, the width of the image in which the points lie.
const WIDTH: &str = "width";
/// Each thread spells this many rows at a time.
const BATCH: usize = 1024;

#[derive(Debug, Deserialize)]
struct Line<'a> {
    key: String,
    serial: Option<u32>,
    level: String,
    kind: Element,
    status: Status,
    parent: String,
    name: String,
    city: String,
    /// `LON LAT`, with `/` between points.
    points: &'a str,
    #[serde(default)]
    width: Option<u32>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Element {
    Land,
    Water,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Live,
    Retired,
}

impl Ledger {
    /// The text of its file.
    pub fn to_csv(&self) -> Vec<u8> {
        let notes = self.note_columns.iter().map(String::as_str);
        let header = COLUMNS.into_iter().chain(self.width.map(|_| WIDTH)).chain(notes).map(String::from).collect();
        let entries: Vec<_> = self.entries.iter().collect();
        let batches: Vec<_> = entries.chunks(BATCH).collect();
        let rows = parallel::each(&batches, |batch| lines(batch.iter().map(|(key, entry)| self.cells(key, entry))));
        [lines([header].into_iter()), rows.concat()].concat()
    }

    fn cells(&self, key: &str, entry: &Entry) -> Vec<String> {
        let escaped = |text: &String| {
            let mut text = text.clone();
            cell::escape(&mut text);
            text
        };
        let mut cells = vec![
            key.into(),
            if entry.serial == 0 { String::new() } else { entry.serial.to_string() },
            entry.level.clone(),
            if entry.is_water { "water" } else { "land" }.into(),
            if entry.is_retired { "retired" } else { "live" }.into(),
            entry.parent.clone(),
            escaped(&entry.name),
            escaped(&entry.city),
            entry.points.iter().map(|[lon, lat]| format!("{lon} {lat}")).collect::<Vec<_>>().join("/"),
        ];
        cells.extend(self.width.map(|width| width.to_string()));
        cells.extend((0..self.note_columns.len()).map(|column| entry.notes.get(column).cloned().unwrap_or_default()));
        cells
    }

    /// Reads the text of its file, or says what is wrong with it.
    pub fn from_csv(bytes: &[u8]) -> Result<Self, String> {
        let is_marker = |line: &[u8]| [b"<<<<<<<", b"=======", b">>>>>>>"].iter().any(|mark| line.starts_with(*mark));
        if let Some(index) = bytes.split(|&byte| byte == b'\n').position(is_marker) {
            return Err(format!("line {} has the marker of a merge conflict", index + 1));
        }
        if !bytes.ends_with(b"\n") {
            return Err("it is cut short: its last line has no end".into());
        }
        let mut reader = csv::Reader::from_reader(bytes);
        let header = reader.headers().map_err(|error| error.to_string())?.clone();
        let is_note = |column: &str| !COLUMNS.contains(&column) && column != WIDTH;
        let note_columns: Vec<usize> = (0..header.len()).filter(|&column| is_note(&header[column])).collect();
        let records: Vec<_> = reader.records().collect::<Result<_, _>>().map_err(|error| error.to_string())?;
        let read = |record: &csv::StringRecord| {
            let line: Line = record.deserialize(Some(&header)).map_err(|error| error.to_string())?;
            Ok::<_, String>(Row::of(line, note_columns.iter().map(|&column| record[column].to_owned()).collect()))
        };

        let (mut entries, mut serials, mut width) = (BTreeMap::new(), FxHashSet::default(), None);
        for (number, row) in (2..).zip(parallel::each(&records, read)) {
            let row = row?;
            let fault = match row.serial {
                _ if !is_key(&row.key) => "is not a well-formed key",
                _ if entries.contains_key(&row.key) => "is there twice",
                _ if !row.has_sound_points => "has points that cannot be read",
                None | Some(0) if row.entry.level.is_empty() => "has no serial",
                Some(serial) if serial > u32::MAX / 2 => "has too large a serial",
                Some(serial) if !serials.insert(serial) => {
                    "has the serial of another key, as two branches may give; delete the newer row"
                }
                _ => {
                    width = row.width.filter(|&width| width > 0);
                    entries.insert(row.key, row.entry);
                    continue;
                }
            };
            return Err(format!("`{}` in line {number} {fault}", row.key));
        }
        if entries.is_empty() {
            return Err("it has no keys".into());
        }
        Ok(Self::new(entries, width, note_columns.into_iter().map(|column| header[column].to_owned()).collect()))
    }
}

/// A line that has been read, and not yet checked against the others.
struct Row {
    key: String,
    serial: Option<u32>,
    width: Option<u32>,
    has_sound_points: bool,
    entry: Entry,
}

impl Row {
    fn of(mut line: Line, notes: Vec<String>) -> Self {
        cell::unescape(&mut line.name);
        cell::unescape(&mut line.city);
        let points: Option<Vec<Point>> = line.points.split('/').filter(|_| line.level.is_empty()).map(point).collect();
        let has_sound_points = points.is_some();
        let entry = Entry {
            serial: line.serial.unwrap_or(0),
            level: line.level,
            is_water: line.kind == Element::Water,
            is_retired: line.status == Status::Retired,
            parent: line.parent,
            name: line.name,
            city: line.city,
            points: points.unwrap_or_default(),
            notes,
        };
        Self { key: line.key, serial: line.serial, width: line.width, has_sound_points, entry }
    }
}

fn point(text: &str) -> Option<Point> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let (lon, lat) = text.trim().split_once(' ')?;
    Some([number(lon)?, number(lat)?])
}

fn lines(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in rows {
        table.write_record(row).expect("the rows are of one length");
    }
    table.into_inner().expect("memory can be written")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::Project;

    #[test]
    fn a_column_of_the_users_own_is_kept_through_a_build() {
        let project = Project::painted(&["aabb", "aabb"]);
        let text = String::from_utf8(project.compile().ledger.to_csv()).unwrap();
        let noted: String = text.lines().map(|line| format!("{line},note on {}\n", &line[..1])).collect();
        let ledger = Ledger::from_csv(noted.as_bytes()).unwrap();
        assert_eq!(String::from_utf8(project.compile_on(&ledger).ledger.to_csv()).unwrap(), noted);
    }
}
