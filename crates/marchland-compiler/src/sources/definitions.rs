//! The table that says what each colour of a painted map is, in Paradox's form: `id;r;g;b;…`.
//!
//! Hearts of Iron IV goes on with the kind, the coast and the terrain, and the older games with a name. A table with a
//! header may have its columns in any order.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use marchland_package::Kind;
use marchland_recipe::tables::{Role, Source};
use marchland_recipe::{Error, Result};
use serde::{Deserialize, Serialize};

use super::SourcePlan;
use super::open::Opened;
use super::picture::{Rgba, spelled};
use crate::host::Blob;

/// The table is read without a header, into this many numbered columns.
pub(super) const COLUMNS: usize = 16;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Definition {
    pub number: u32,
    pub kind: Option<Kind>,
    pub name: String,
    pub terrain: String,
    /// Where it is in its file.
    pub place: String,
}

pub(crate) type Definitions = BTreeMap<Rgba, Definition>;

/// Which column holds what.
struct Layout {
    number: usize,
    colour: [usize; 3],
    kind: Option<usize>,
    name: Option<usize>,
    terrain: Option<usize>,
}

impl Layout {
    fn of(rows: &[Vec<&str>]) -> Self {
        let find = |row: &[&str], words: &[&str]| {
            row.iter().position(|cell| words.iter().any(|word| cell.eq_ignore_ascii_case(word)))
        };
        let colour =
            |row: &[&str]| Some([find(row, &["r", "red"])?, find(row, &["g", "green"])?, find(row, &["b", "blue"])?]);
        let header = rows.iter().take(10).find_map(|row| Some((row, colour(row)?)));
        let named = |words: &[&str]| find(header?.0, words);
        let colour = header.map_or([1, 2, 3], |(_, colour)| colour);
        let has_kinds = rows.iter().filter(|row| kind_of(row[4]).is_some()).count() * 2 > rows.len();
        let is_paradox = colour == [1, 2, 3];
        Self {
            number: named(&["id", "province", "number"]).unwrap_or(0),
            colour,
            kind: named(&["kind", "type", "province_type"]).or(has_kinds.then_some(4)),
            name: named(&["name"]).or((is_paradox && !has_kinds).then_some(4)),
            terrain: named(&["terrain", "province_terrain"]).or((is_paradox && has_kinds).then_some(6)),
        }
    }
}

/// Spreadsheets may write a whole number as `12.0`.
fn whole<T: TryFrom<i64>>(cell: &str) -> Option<T> {
    let number = cell.replace(',', ".").parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
    (number as i64).try_into().ok()
}

fn kind_of(word: &str) -> Option<Kind> {
    match word.to_ascii_lowercase().as_str() {
        "land" => Some(Kind::Land),
        "sea" | "ocean" => Some(Kind::Sea),
        "lake" => Some(Kind::Lake),
        _ => None,
    }
}

/// Reads a table that no recipe names yet.
pub(crate) fn definitions_in(path: &Path, blob: Blob, encoding: Option<&str>) -> Result<Definitions> {
    let mut source = Source::at_path(&path.display().to_string());
    source.encoding = encoding.map(String::from);
    let plan = SourcePlan {
        name: "definitions",
        source: &source,
        role: Role::Definitions,
        blob,
        years: Vec::new(),
        is_flat: false,
        is_own_table: true,
        is_own_amendment: Vec::new(),
    };
    let mut definitions = Definitions::new();
    read(&Opened::read(&plan, None)?, &mut definitions, &mut Vec::new())?;
    Ok(definitions)
}

pub(super) fn read(opened: &Opened, definitions: &mut Definitions, warnings: &mut Vec<String>) -> Result<()> {
    let table = opened.features()?;
    let columns: Vec<Vec<&str>> =
        table.columns().iter().map(|name| table.texts(name)).collect::<Result<_, _>>().map_err(Error::new)?;
    let cell = |row: usize, column: usize| columns.get(column).map_or("", |cells| cells[row].trim());
    let rows: Vec<Vec<&str>> =
        (0..table.len()).map(|row| (0..COLUMNS).map(|column| cell(row, column)).collect()).collect();
    let (layout, mut places, mut repeats) = (Layout::of(&rows), BTreeMap::new(), Vec::new());
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row[0].starts_with('#')) {
        let place = table.place_of(index);
        let number = whole::<u32>(row[layout.number].trim_start_matches(char::is_alphabetic));
        let (Some(number @ ..=0x7fff_ffff), [Some(red), Some(green), Some(blue)]) =
            (number, layout.colour.map(|column| whole::<u8>(row[column])))
        else {
            // Above the first province, it is a title or the header.
            if places.is_empty() && layout.colour.iter().all(|&column| row[column].parse::<f64>().is_err()) {
                continue;
            }
            let error = opened.error(&format!("has no number and colour in {place}"));
            return Err(error.hint("a row starts id;red;green;blue, with colours from 0 to 255"));
        };
        if let Some(first) = places.insert(number, place.clone()) {
            return Err(opened.error(&format!("gives the number {number} twice, in {first} and {place}")));
        }
        let text = |column: Option<usize>| {
            column.map(|column| row[column]).filter(|cell| !["x", "unknown"].contains(cell)).unwrap_or("").to_owned()
        };
        let word = text(layout.kind);
        if !word.is_empty() && kind_of(&word).is_none() {
            return Err(opened.error(&format!("has `{word}` in {place}, which is not land, sea or lake")));
        }
        match definitions.entry([red, green, blue, u8::MAX]) {
            // The games' tables open with a row 0 that stands for nothing.
            _ if number == 0 => {}
            Entry::Occupied(first) => {
                repeats.push(format!("{} in {} and {place}", spelled(*first.key()), first.get().place))
            }
            Entry::Vacant(slot) => {
                slot.insert(Definition {
                    number,
                    kind: kind_of(&word),
                    name: text(layout.name),
                    terrain: text(layout.terrain),
                    place,
                });
            }
        }
    }
    if definitions.is_empty() {
        return Err(opened.error("has no rows of the form id;red;green;blue"));
    }
    if !repeats.is_empty() {
        warnings.push(format!(
            "{}: of two rows with one colour the first is used: {}",
            opened.name,
            repeats.join("; ")
        ));
    }
    Ok(())
}
