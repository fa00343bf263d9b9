//! What every vector and table reader fills.

use std::collections::BTreeMap;

use super::column::{Cell, Column};
use super::{Features, Plane, Row};
use crate::crs::Crs;
use crate::error::Fault;
use crate::geometry::extents;
use crate::numbers::Mark;
use crate::{Data, Filter, Geometry, Options, Read, geometry, limits};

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
        let mut builder = Self::of_features(file, Crs::Degrees, options);
        (builder.features.noun, builder.features.usual_mark) = ("row", usual_mark);
        builder
    }

    /// Sets where plain shapes lie, in place of the box round them.
    pub fn set_plane(&mut self, plane: Plane) {
        self.features.plane = Some(plane);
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
        let row = self.features.len();
        self.features.columns[column].set(row, cell)
    }

    /// Has a column refused if it is ever asked for. `number` is the row at fault, and `cause` follows its name.
    pub fn spoil(&mut self, column: usize, number: Option<usize>, cause: &'static str) {
        self.features.columns[column].flaw.get_or_insert((number, cause));
    }

    /// Ends the row in hand, which is `number` in its file. Its shape is decoded only if the filter keeps it.
    pub fn end_row(&mut self, number: usize, shape: impl FnOnce() -> Result<Geometry, Fault>) -> Result<(), Fault> {
        let row = self.features.len();
        if self.filter.as_ref().is_some_and(|Filter(keep)| !keep(&Row(&self.features))) {
            for column in &mut self.features.columns {
                column.forget(row);
            }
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

    pub fn finish(mut self) -> Read {
        if matches!(self.crs, Crs::Plane) && self.vertices > 0 {
            let extent = extents::union(self.features.geometries.iter().map(Geometry::extent));
            self.features.plane.get_or_insert(Plane { extent, y_down: false });
        }
        Data::Features(self.features).into()
    }
}
