//! Shapes and their columns.

mod builder;
mod column;
mod gaps;

use std::sync::OnceLock;

pub(crate) use builder::Builder;
pub(crate) use column::Cell;
use column::Column;
use marchland_csv::same_name;

use crate::Geometry;
use crate::error::{Error, Fault, list, quote};
use crate::numbers::{self, Mark};

/// Shapes with columns, or the rows of a table.
#[derive(Debug, Default)]
pub struct Features {
    /// One for each row.
    pub geometries: Vec<Geometry>,
    plane: Option<Plane>,
    file: String,
    names: Vec<String>,
    columns: Vec<Column>,
    /// What messages call a row, and each row's number in the file.
    noun: &'static str,
    source_numbers: Vec<usize>,
    /// How to read `1,234` when no column settles it.
    usual_mark: Option<Mark>,
    /// How to read it once all the columns have been asked.
    agreed_mark: OnceLock<Option<Mark>>,
}

/// Where shapes in plain x and y lie.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plane {
    /// The least x and y, then the greatest: an SVG's page, or else the box round the shapes.
    pub extent: [f64; 4],
    /// Whether y grows down the page, as in an SVG.
    pub y_down: bool,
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

    /// Where the shapes lie, if there are any and they were read with [`Options::flat`](crate::Options::flat).
    pub fn plane(&self) -> Option<Plane> {
        self.plane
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
            texts[row] = cell.text();
        }
        Ok(texts)
    }

    /// A column's cells as numbers, with decimal commas or thousands separators where they allow one reading.
    pub fn numbers(&self, column: &str) -> Result<Vec<Option<f64>>, Error> {
        self.read_numbers(column, |_| self.mark_of_other_columns())
    }

    /// As [`numbers`](Self::numbers), for longitudes or latitudes: `51.054` cannot be in the thousands.
    pub fn degrees(&self, column: &str) -> Result<Vec<Option<f64>>, Error> {
        self.read_numbers(column, |cell| Some(Mark::inside(cell)))
    }

    /// As [`numbers`](Self::numbers), for whole things. No other column can show that `12.500` people are twelve and
    /// a half, so it is either thousands or refused.
    pub fn counts(&self, column: &str) -> Result<Vec<Option<f64>>, Error> {
        self.read_numbers(column, |cell| self.mark_of_other_columns().filter(|&mark| mark != Mark::inside(cell)))
    }

    /// `settle` is given a cell with two readings, if the column itself allows both.
    fn read_numbers(&self, column: &str, settle: impl Fn(&str) -> Option<Mark>) -> Result<Vec<Option<f64>>, Error> {
        let cells = self.column(column)?;
        let mut numbers = vec![None; self.len()];
        let mark = self.decimal_mark(column, cells, settle)?;
        for (row, cell) in cells.filled() {
            numbers[row] = match cell {
                Cell::Text(text) => numbers::parse(text, mark),
                Cell::Number(text) => numbers::parse(text, Mark::Point),
            };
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
            (&[index], _) | (_, &[index]) => match self.columns[index].flaw {
                None => return Ok(&self.columns[index]),
                Some((None, cause)) => format!("column {} {cause}", quote(wanted)),
                Some((Some(number), cause)) => format!("{} {number}: column {} {cause}", self.noun, quote(wanted)),
            },
            (_, []) => format!("there is no column {}; the columns are {}", quote(wanted), list(&self.names)),
            _ => format!("several columns are named {}; rename all but one", quote(wanted)),
        };
        Err(Fault::new(cause).in_file(&self.file))
    }

    fn decimal_mark(&self, name: &str, column: &Column, settle: impl Fn(&str) -> Option<Mark>) -> Result<Mark, Error> {
        let refuse = |(row, cause)| Fault::new(cause).at(self.place_of(row)).in_file(&self.file);
        column.reading().mark(name, settle).map_err(refuse)
    }

    fn mark_of_other_columns(&self) -> Option<Mark> {
        *self
            .agreed_mark
            .get_or_init(|| numbers::agreed_mark(self.columns.iter().map(Column::reading), self.usual_mark))
    }
}

/// The row that a [`Filter`](crate::Filter) is asked about.
#[derive(Debug)]
pub struct Row<'a>(&'a Features);

impl Row<'_> {
    /// A cell as given; `""` if it is empty or there is no such column.
    pub fn text(&self, column: &str) -> &str {
        let Self(features) = self;
        (features.names.iter().zip(&features.columns))
            .filter(|(name, _)| same_name(name, column))
            .find_map(|(_, column)| column.newest(features.len()))
            .unwrap_or("")
    }

    /// A cell as a number. With no column to judge by, a point is tried as the decimal mark before a comma.
    pub fn number(&self, column: &str) -> Option<f64> {
        let cell = self.text(column);
        numbers::parse(cell, Mark::Point).or_else(|| numbers::parse(cell, Mark::Comma))
    }
}
