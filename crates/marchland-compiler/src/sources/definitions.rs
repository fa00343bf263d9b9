//! The table that says what each colour of a painted map is, in Paradox's form: `id;r;g;b;…`.

use std::collections::BTreeMap;
use std::path::Path;

use marchland_package::Kind;
use marchland_paradox::definitions::{self, Mistake};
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

pub(super) fn read(opened: &Opened, by_colour: &mut Definitions, warnings: &mut Vec<String>) -> Result<()> {
    let file = opened.features()?;
    let columns: Vec<Vec<&str>> =
        file.columns().iter().map(|name| file.texts(name)).collect::<Result<_, _>>().map_err(Error::new)?;
    let rows: Vec<Vec<&str>> = (0..file.len()).map(|row| columns.iter().map(|cells| cells[row]).collect()).collect();
    let table = definitions::read(&rows).map_err(|mistake| explained(mistake, opened, |row| file.place_of(row)))?;

    let mut repeats = Vec::new();
    for row in table.definitions.into_iter().chain(table.repeats) {
        let [red, green, blue] = row.colour;
        let colour = [red, green, blue, u8::MAX];
        let place = file.place_of(row.row);
        if let Some(first) = by_colour.get(&colour) {
            repeats.push(format!("{} in {} and {place}", spelled(colour), first.place));
            continue;
        }
        let definition = Definition { number: row.number, kind: row.kind, name: row.name, terrain: row.terrain, place };
        by_colour.insert(colour, definition);
    }
    if !repeats.is_empty() {
        let repeats = repeats.join("; ");
        warnings.push(format!("{}: of two rows with one colour the first is used: {repeats}", opened.name));
    }
    Ok(())
}

fn explained(mistake: Mistake, opened: &Opened, place_of: impl Fn(usize) -> String) -> Error {
    match mistake {
        Mistake::NoNumberAndColour { row } => opened
            .error(&format!("has no number and colour in {}", place_of(row)))
            .hint("a row starts id;red;green;blue, with colours from 0 to 255"),
        Mistake::RepeatedNumber { number, rows } => {
            let [first, second] = rows.map(place_of);
            opened.error(&format!("gives the number {number} twice, in {first} and {second}"))
        }
        Mistake::UnknownKind { word, row } => {
            opened.error(&format!("has `{word}` in {}, which is not land, sea or lake", place_of(row)))
        }
        Mistake::NoRows => opened.error("has no rows of the form id;red;green;blue"),
    }
}
