//! Carrying a source's raster onto the survey grid.

use std::ops::RangeInclusive;

use marchland_geo::{Grid, Raster};

use super::ClassId;
use crate::sources::Field;

/// Interpolates measures at the cells' centres, leaving out no-data. A cell with none at all is NaN.
pub(super) fn measures(sources: &[Field], grid: &Grid) -> Option<Raster<f32>> {
    within(f32::MIN..=f32::MAX, sources, grid)
}

/// As [`measures`]. A value that is not `possible` is one that the source has left undeclared as no-data.
pub(super) fn within(possible: RangeInclusive<f32>, sources: &[Field], grid: &Grid) -> Option<Raster<f32>> {
    let lookups: Vec<_> = sources.iter().map(|field| (Lookup::new(&field.raster, grid), field.scale as f32)).collect();
    let fill = |y: u32, row: &mut [f32]| {
        row.fill(f32::NAN);
        for (lookup, scale) in &lookups {
            lookup.interpolate(y, row, &possible, *scale);
        }
    };
    (!sources.is_empty()).then(|| Raster::from_rows(grid.size(), fill))
}

/// A value times its share, and that share. Both are 0 where there is no data.
type Weighted = [f32; 2];

#[inline]
fn weighted(value: f32, share: f32, possible: &RangeInclusive<f32>) -> Weighted {
    if possible.contains(&value) { [value * share, share] } else { [0.0; 2] }
}

/// Changes a cell unless no data is near. `value_at` takes 0 or 1 for the upper or lower row, and a column.
#[inline]
fn bilinear(cell: &mut f32, across: &Tap, scale: f32, value_at: impl Fn(usize, usize) -> Weighted) {
    let (mut sum, mut weights) = (0.0, 0.0);
    for row in 0..2 {
        for (column, weight) in across.around {
            let [value, share] = value_at(row, column);
            (sum, weights) = (sum + value * weight, weights + share * weight);
        }
    }
    if weights > 1e-3 {
        *cell = sum / weights * scale;
    }
}

/// Where a point lies along one axis of a raster.
struct Tap {
    nearest: usize,
    /// The cells whose centres are on either side, with their weights.
    around: [(usize, f32); 2],
}

impl Tap {
    /// `turn` is the cells in one turn of the globe, if the raster makes one.
    #[inline]
    fn at(place: f64, cells: usize, turn: Option<usize>) -> Option<Self> {
        let after = (place + 0.5) as u32 as usize;
        let share = (place + 0.5 - after as f64) as f32;
        let [before, after] = match turn {
            Some(turn) if after == 0 || after == turn => [turn - 1, 0],
            _ => [after.saturating_sub(1), after.min(cells - 1)],
        };
        (0.0..cells as f64)
            .contains(&place)
            .then_some(Self { nearest: place as u32 as usize, around: [(before, 1.0 - share), (after, share)] })
    }
}

pub(super) struct Lookup<'a> {
    raster: &'a marchland_formats::Raster,
    grid: &'a Grid,
    /// Where the grid's columns are meridians, the tap of each.
    columns: Option<Vec<Option<Tap>>>,
}

impl<'a> Lookup<'a> {
    pub fn new(raster: &'a marchland_formats::Raster, grid: &'a Grid) -> Self {
        let lookup = Self { raster, grid, columns: None };
        let columns = || grid.row_centres(0).into_iter().map(|[lon, _]| lookup.column(lon)).collect();
        Self { columns: grid.is_rectilinear().then(columns), ..lookup }
    }

    #[inline]
    fn column(&self, lon: f64) -> Option<Tap> {
        let (east, width) = (lon - self.raster.west, self.raster.width);
        let east = if (0.0..360.0).contains(&east) { east } else { east.rem_euclid(360.0) };
        let turn = (360.0 / self.raster.cell_width + 0.5) as usize;
        Tap::at(east / self.raster.cell_width, width, (1..=width).contains(&turn).then_some(turn))
    }

    #[inline]
    fn row(&self, lat: f64) -> Option<Tap> {
        Tap::at((self.raster.north - lat) / self.raster.cell_height, self.raster.height, None)
    }

    /// Sets those cells of one of the grid's rows that have data near.
    fn interpolate(&self, y: u32, cells: &mut [f32], possible: &RangeInclusive<f32>, scale: f32) {
        let Some(columns) = &self.columns else {
            return self.along_curve(y, cells, |cell, across, down| {
                bilinear(cell, across, scale, |row, column| {
                    let (row, share) = down.around[row];
                    weighted(self.raster.get(column, row).unwrap_or(f32::NAN), share, possible)
                });
            });
        };
        let Some(down) = self.row(self.grid.centre([0, y])[1]) else { return };
        let rows: [Vec<Weighted>; 2] = down.around.map(|(row, share)| {
            self.raster.row(row).into_iter().map(|value| weighted(value, share, possible)).collect()
        });
        for (cell, across) in cells.iter_mut().zip(columns) {
            if let Some(across) = across {
                bilinear(cell, across, scale, |row, column| rows[row][column]);
            }
        }
    }

    /// Sets each cell of one of the grid's rows to the class of the value under it, unless that is 0. No data is NaN.
    pub fn classify(&self, y: u32, cells: &mut [ClassId], class_of: impl Fn(f32) -> ClassId) {
        let set = |cell: &mut ClassId, class: ClassId| *cell = if class == 0 { *cell } else { class };
        let Some(columns) = &self.columns else {
            return self.along_curve(y, cells, |cell, across, down| {
                set(cell, class_of(self.raster.get(across.nearest, down.nearest).unwrap_or(f32::NAN)));
            });
        };
        let Some(down) = self.row(self.grid.centre([0, y])[1]) else { return };
        let values = self.raster.row(down.nearest);
        let mut classes = Vec::with_capacity(values.len());
        for run in values.chunk_by(|a, b| a.to_bits() == b.to_bits()) {
            classes.resize(classes.len() + run.len(), class_of(run[0]));
        }
        for (cell, across) in cells.iter_mut().zip(columns) {
            set(cell, across.as_ref().map_or(0, |across| classes[across.nearest]));
        }
    }

    /// Visits the cells of a row that is no parallel, with their taps across and down.
    #[inline]
    fn along_curve<T>(&self, y: u32, cells: &mut [T], visit: impl Fn(&mut T, &Tap, &Tap)) {
        for (cell, [lon, lat]) in cells.iter_mut().zip(self.grid.row_centres(y)) {
            if let Some((across, down)) = self.column(lon).zip(self.row(lat)) {
                visit(cell, &across, &down);
            }
        }
    }
}
