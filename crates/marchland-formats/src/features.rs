//! Shapes and their columns, and the builder that every vector and table reader fills.

use std::collections::BTreeMap;

use crate::crs::Crs;
use crate::error::{Error, Fault, list, quote};
use crate::numbers::{self, Mark, Reading};
use crate::{Data, Filter, Geometry, Options, Read, geometry, limits};

/// Shapes with columns, or the rows of a table.
#[derive(Debug, Default)]
pub struct Features {
    /// One for each row.
    pub geometries: Vec<Geometry>,
    file: String,
    names: Vec<String>,
    columns: Vec<Column>,
    /// What messages call a row, and each row's number in the file.
    noun: &'static str,
    source_numbers: Vec<usize>,
    /// How to read `1,234` when no column settles it.
    usual_mark: Option<Mark>,
}

/// A column's filled cells, end to end.
#[derive(Debug, Default)]
struct Column {
    text: String,
    /// The row of each cell, and where it ends in `text`.
    cells: Vec<(u32, u32)>,
    /// Some cell was stored as text and not as a number, so that its decimal mark is in doubt.
    has_text: bool,
}

impl Column {
    fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut start = 0;
        self.cells.iter().map(move |&(row, end)| {
            (row as usize, &self.text[std::mem::replace(&mut start, end as usize)..end as usize])
        })
    }

    fn reading(&self) -> Reading {
        numbers::reading(self.filled().map(|(_, cell)| cell))
    }

    /// Where the cell of `row`, the newest, starts.
    fn start_of_newest(&self, row: usize) -> Option<usize> {
        let (last, earlier) = self.cells.split_last()?;
        (last.0 as usize == row).then(|| earlier.last().map_or(0, |&(_, end)| end as usize))
    }

    fn forget(&mut self, row: usize) {
        if let Some(start) = self.start_of_newest(row) {
            self.text.truncate(start);
            self.cells.pop();
        }
    }
}

/// Whether two column names are the same but for case and outer spaces.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    if a.is_ascii() { a.eq_ignore_ascii_case(b) } else { a.to_lowercase() == b.to_lowercase() }
}

impl Features {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.source_numbers.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The columns' names, in the file's order.
    pub fn columns(&self) -> &[String] {
        &self.names
    }

    /// Whether there is such a column, ignoring case and outer spaces.
    pub fn has(&self, column: &str) -> bool {
        self.names.iter().any(|name| same_name(name, column))
    }

    /// A column's cells exactly as given; an empty one is `""`.
    pub fn texts(&self, column: &str) -> Result<Vec<&str>, Error> {
        let mut texts = vec![""; self.len()];
        for (row, cell) in self.column(column)?.filled() {
            texts[row] = cell;
        }
        Ok(texts)
    }

    /// A column's cells as numbers, with decimal commas or thousands separators where they allow one reading.
    pub fn numbers(&self, column: &str) -> Result<Vec<Option<f64>>, Error> {
        let cells = self.column(column)?;
        let mut numbers = vec![None; self.len()];
        let mark = self.decimal_mark(column, cells)?;
        for (row, cell) in cells.filled() {
            numbers[row] = numbers::parse(cell, mark);
        }
        Ok(numbers)
    }

    /// Where a row is in its file, such as "feature 12" or "row 14".
    pub fn place_of(&self, row: usize) -> String {
        format!("{} {}", self.noun, self.source_numbers[row])
    }

    fn column(&self, wanted: &str) -> Result<&Column, Error> {
        let matching = |same: fn(&str, &str) -> bool| -> Vec<usize> {
            (0..self.names.len()).filter(|&index| same(&self.names[index], wanted)).collect()
        };
        let cause = match (&matching(|a, b| a == b)[..], &matching(same_name)[..]) {
            (&[index], _) | (_, &[index]) => return Ok(&self.columns[index]),
            (_, []) => format!("there is no column {}; the columns are {}", quote(wanted), list(&self.names)),
            _ => format!("several columns are named {}; rename all but one", quote(wanted)),
        };
        Err(Fault::new(cause).in_file(&self.file))
    }

    fn decimal_mark(&self, name: &str, column: &Column) -> Result<Mark, Error> {
        let refuse = |index: usize, cause: &str| {
            let (row, cell) = column.filled().nth(index).unwrap_or_default();
            let cause = format!("{} in column {} {cause}", quote(cell), quote(name));
            Fault::new(cause).at(self.place_of(row)).in_file(&self.file)
        };
        match column.reading() {
            Reading::Only(mark) => Ok(mark),
            Reading::Plain => Ok(Mark::Point),
            Reading::Ambiguous(_) if !column.has_text => Ok(Mark::Point),
            Reading::Ambiguous(index) => self.mark_of_other_columns().ok_or_else(|| {
                refuse(index, "could have decimals or thousands; write the numbers without thousands separators")
            }),
            Reading::Invalid(index) => {
                Err(refuse(index, "is not a number, or not written like those above it; correct it or leave it empty"))
            }
        }
    }

    fn mark_of_other_columns(&self) -> Option<Mark> {
        let mut marks =
            self.columns.iter().filter(|column| column.has_text).filter_map(|column| match column.reading() {
                Reading::Only(mark) => Some(mark),
                _ => None,
            });
        marks.next().map_or(self.usual_mark, |first| marks.all(|mark| mark == first).then_some(first))
    }
}

/// The row that a [`Filter`] is asked about.
#[derive(Debug)]
pub struct Row<'a>(&'a Features);

impl Row<'_> {
    /// A cell as given; `""` if it is empty or there is no such column.
    pub fn text(&self, column: &str) -> &str {
        let Self(features) = self;
        (features.names.iter().zip(&features.columns))
            .filter(|(name, _)| same_name(name, column))
            .find_map(|(_, column)| Some(&column.text[column.start_of_newest(features.len())?..]))
            .unwrap_or("")
    }

    /// A cell as a number. With no column to judge by, a point is tried as the decimal mark before a comma.
    pub fn number(&self, column: &str) -> Option<f64> {
        let cell = self.text(column);
        numbers::parse(cell, Mark::Point).or_else(|| numbers::parse(cell, Mark::Comma))
    }
}

/// A cell as its file stores it.
#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Text(&'a str),
    /// Written by a program, with a decimal point.
    Number(&'a str),
}

/// Gathers [`Features`] a row at a time: first its cells, then its shape.
pub(crate) struct Builder {
    features: Features,
    by_name: BTreeMap<String, usize>,
    filter: Option<Filter>,
    crs: Crs,
    vertices: usize,
}

impl Builder {
    /// For shapes in `crs`.
    pub fn of_features(file: &str, crs: Crs, options: &Options) -> Self {
        let features =
            Features { file: file.to_owned(), noun: "feature", usual_mark: Some(Mark::Point), ..Features::default() };
        Self { features, by_name: BTreeMap::new(), filter: options.filter.clone(), crs, vertices: 0 }
    }

    /// For a table.
    pub fn of_rows(file: &str, usual_mark: Option<Mark>, options: &Options) -> Self {
        let mut builder = Self::of_features(file, Crs::Undeclared, options);
        (builder.features.noun, builder.features.usual_mark) = ("row", usual_mark);
        builder
    }

    /// Adds a column, even if its name is taken.
    pub fn add_column(&mut self, name: &str) -> Result<usize, Fault> {
        limits::COLUMNS.check(self.features.names.len() + 1)?;
        self.features.names.push(name.trim().to_owned());
        self.features.columns.push(Column::default());
        Ok(self.features.names.len() - 1)
    }

    /// Finds or adds a column, for formats whose rows each name their own.
    pub fn column_named(&mut self, name: &str) -> Result<usize, Fault> {
        if let Some(&index) = self.by_name.get(name) {
            return Ok(index);
        }
        let index = self.add_column(name)?;
        self.by_name.insert(name.to_owned(), index);
        Ok(index)
    }

    /// Fills a cell of the row in hand.
    pub fn set(&mut self, column: usize, cell: Cell) -> Result<(), Fault> {
        let (Cell::Text(text) | Cell::Number(text)) = cell;
        if !text.is_empty() {
            let row = self.features.len();
            let column = &mut self.features.columns[column];
            limits::COLUMN_BYTES.check(column.text.len() + text.len())?;
            column.forget(row);
            column.text.push_str(text);
            column.cells.push((row as u32, column.text.len() as u32));
            column.has_text |= matches!(cell, Cell::Text(_));
        }
        Ok(())
    }

    /// Ends the row in hand, which is `number` in its file. Its shape is decoded only if the filter keeps it.
    pub fn end_row(&mut self, number: usize, shape: impl FnOnce() -> Result<Geometry, Fault>) -> Result<(), Fault> {
        let row = self.features.len();
        if self.filter.as_ref().is_some_and(|Filter(keep)| !keep(&Row(&self.features))) {
            self.features.columns.iter_mut().for_each(|column| column.forget(row));
            return Ok(());
        }
        limits::ROWS.check(row + 1)?;
        self.features.source_numbers.push(number);
        let shape = shape().and_then(|shape| geometry::tidy(shape, &self.crs));
        let shape = shape.map_err(|fault| fault.at(self.features.place_of(row)))?;
        self.vertices += shape.vertices();
        limits::VERTICES.check(self.vertices)?;
        self.features.geometries.push(shape);
        Ok(())
    }

    pub fn finish(self) -> Read {
        Read { data: Data::Features(self.features), warnings: Vec::new() }
    }
}
