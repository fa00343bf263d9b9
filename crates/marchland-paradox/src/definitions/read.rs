//! Reading the table. One with a header may have its columns in any order.

use std::collections::{BTreeMap, BTreeSet};

use marchland_tables::Kind;

use super::{CHANNELS, KIND, NAME, NUMBER, TERRAIN};
use crate::table::Row;

/// Where the games have the colour.
const COLOUR: [usize; 3] = [1, 2, 3];
/// Where they have the kind, or else the name.
const KIND_OR_NAME: usize = 4;
/// Where a table of kinds has the terrain.
const USUAL_TERRAIN: usize = 6;
/// A header is looked for in so many rows.
const HEADER_ROWS: usize = 10;
const LARGEST_NUMBER: u32 = i32::MAX as u32;
/// What the games write in a cell that says nothing.
const BLANKS: [&str; 2] = ["x", "unknown"];

/// What a row says of a colour.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Definition {
    /// From 1.
    pub number: u32,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// If the table tells.
    pub kind: Option<Kind>,
    /// Empty if it does not.
    pub name: String,
    /// Empty if it does not.
    pub terrain: String,
    /// The index of its row.
    pub row: usize,
}

/// A whole table, in the order of its rows.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Table {
    /// The first row of each colour.
    pub definitions: Vec<Definition>,
    /// The rows with a colour that an earlier one has.
    pub repeats: Vec<Definition>,
}

/// Why a table cannot be read. Rows are given by their indices.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields say what they are")]
pub enum Mistake {
    /// A row does not start `id;red;green;blue`.
    NoNumberAndColour { row: usize },
    /// Two rows have one number.
    RepeatedNumber { number: u32, rows: [usize; 2] },
    /// A kind is not land, sea or lake.
    UnknownKind { word: String, row: usize },
    /// It defines nothing.
    NoRows,
}

/// A row's number and colour, if it has them just where and how the games want them.
pub fn read_as_the_games_do(row: &Row) -> Option<(u64, [u8; 3])> {
    let [red, green, blue] = COLOUR.map(|column| row.cell(column).parse().ok());
    Some((row.cell(0).parse().ok()?, [red?, green?, blue?]))
}

/// Reads the cells of a table as a person may have kept it: with a title, a header, or a spreadsheet's numbers.
pub fn read(rows: &[Vec<&str>]) -> Result<Table, Mistake> {
    let layout = Layout::of(rows);
    let mut table = Table::default();
    let mut row_of_number = BTreeMap::new();
    let mut colours = BTreeSet::new();
    for (row, cells) in rows.iter().enumerate().filter(|(_, cells)| !cell(cells, 0).starts_with('#')) {
        let Some((number, colour)) = layout.number_and_colour(cells, row_of_number.len()) else {
            // Above the first province, it is a title or the header.
            let has_no_channel = layout.colour.iter().all(|&column| cell(cells, column).parse::<f64>().is_err());
            if row_of_number.is_empty() && has_no_channel {
                continue;
            }
            return Err(Mistake::NoNumberAndColour { row });
        };
        if let Some(first) = row_of_number.insert(number, row) {
            return Err(Mistake::RepeatedNumber { number, rows: [first, row] });
        }
        let word = text(cells, layout.kind);
        let kind = kind_of(&word);
        if kind.is_none() && !word.is_empty() {
            return Err(Mistake::UnknownKind { word, row });
        }
        // The games' tables open with a row 0 that stands for nothing.
        if number != 0 {
            let (name, terrain) = (text(cells, layout.name), text(cells, layout.terrain));
            let list = if colours.insert(colour) { &mut table.definitions } else { &mut table.repeats };
            list.push(Definition { number, colour, kind, name, terrain, row });
        }
    }
    if table.definitions.is_empty() { Err(Mistake::NoRows) } else { Ok(table) }
}

/// Which column holds what.
struct Layout {
    /// None if a header shows that there is none. The rows are then counted.
    number: Option<usize>,
    colour: [usize; 3],
    kind: Option<usize>,
    name: Option<usize>,
    terrain: Option<usize>,
}

impl Layout {
    fn of(rows: &[Vec<&str>]) -> Self {
        let find = |row: &[&str], words: &[&str]| {
            row.iter().position(|cell| words.iter().any(|word| cell.trim().eq_ignore_ascii_case(word)))
        };
        let colour = |row: &[&str]| Some([find(row, CHANNELS[0])?, find(row, CHANNELS[1])?, find(row, CHANNELS[2])?]);
        let header = rows.iter().take(HEADER_ROWS).find_map(|row| Some((row, colour(row)?)));
        let named = |words: &[&str]| find(header?.0, words);
        let colour = header.map_or(COLOUR, |(_, colour)| colour);
        let has_kinds = rows.iter().filter(|row| kind_of(cell(row, KIND_OR_NAME)).is_some()).count() * 2 > rows.len();
        let is_paradox = colour == COLOUR;
        Self {
            number: named(NUMBER).or((!colour.contains(&0)).then_some(0)),
            colour,
            kind: named(KIND).or(has_kinds.then_some(KIND_OR_NAME)),
            name: named(NAME).or((is_paradox && !has_kinds).then_some(KIND_OR_NAME)),
            terrain: named(TERRAIN).or((is_paradox && has_kinds).then_some(USUAL_TERRAIN)),
        }
    }

    fn number_and_colour(&self, cells: &[&str], rows_so_far: usize) -> Option<(u32, [u8; 3])> {
        let number = match self.number {
            Some(column) => whole(cell(cells, column).trim_start_matches(char::is_alphabetic))?,
            None => u32::try_from(rows_so_far + 1).ok()?,
        };
        let [red, green, blue] = self.colour.map(|column| whole(cell(cells, column)));
        (number <= LARGEST_NUMBER).then_some((number, [red?, green?, blue?]))
    }
}

fn cell<'a>(cells: &[&'a str], column: usize) -> &'a str {
    cells.get(column).map_or("", |cell| cell.trim())
}

fn text(cells: &[&str], column: Option<usize>) -> String {
    column.map(|column| cell(cells, column)).filter(|cell| !BLANKS.contains(cell)).unwrap_or("").to_owned()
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
