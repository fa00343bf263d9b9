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
    if (value >= *possible.start()) & (value <= *possible.end()) { [value * share, share] } else { [0.0; 2] }
}

/// Changes a cell unless no data is near. `column` gives the values of the upper and the lower row.
#[inline]
fn bilinear(cell: &mut f32, across: &Tap, scale: f32, column: impl Fn(usize) -> [Weighted; 2]) {
    let [(left, left_share), (right, right_share)] = across.around;
    let ([a, c], [b, d]) = (column(left as usize), column(right as usize));
    let [sum, weights] =
        [0, 1].map(|i| a[i] * left_share + b[i] * right_share + c[i] * left_share + d[i] * right_share);
    if weights > 1e-3 {
        *cell = sum / weights * scale;
    }
}

/// Where a point lies along one axis of a raster.
struct Tap {
    nearest: u32,
    /// The cells whose centres are on either side, with their weights.
    around: [(u32, f32); 2],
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
            .then_some(Self { nearest: place as u32, around: [(before as u32, 1.0 - share), (after as u32, share)] })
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
                let value = |column: usize, row: u32| self.raster.get(column, row as usize).unwrap_or(f32::NAN);
                let column = |column| down.around.map(|(row, share)| weighted(value(column, row), share, possible));
                bilinear(cell, across, scale, column);
            });
        };
        let Some(down) = self.row(self.grid.centre([0, y])[1]) else { return };
        let [(upper, upper_share), (lower, lower_share)] = down.around;
        let values = self.raster.row(upper as usize).into_iter().zip(self.raster.row(lower as usize));
        let pair = |(upper, lower)| [weighted(upper, upper_share, possible), weighted(lower, lower_share, possible)];
        let pairs: Vec<[Weighted; 2]> = values.map(pair).collect();
        for (cell, across) in cells.iter_mut().zip(columns) {
            if let Some(across) = across {
                bilinear(cell, across, scale, |column| pairs[column]);
            }
        }
    }

    /// Sets each cell of one of the grid's rows to the class of the value under it, unless that is 0. No data is NaN.
    pub fn classify(&self, y: u32, cells: &mut [ClassId], class_of: impl Fn(f32) -> ClassId) {
        let set = |cell: &mut ClassId, class: ClassId| *cell = if class == 0 { *cell } else { class };
        let Some(columns) = &self.columns else {
            return self.along_curve(y, cells, |cell, across, down| {
                set(
                    cell,
                    class_of(self.raster.get(across.nearest as usize, down.nearest as usize).unwrap_or(f32::NAN)),
                );
            });
        };
        let Some(down) = self.row(self.grid.centre([0, y])[1]) else { return };
        let values = self.raster.row(down.nearest as usize);
        let mut classes = Vec::with_capacity(values.len());
        for run in values.chunk_by(|a, b| a.to_bits() == b.to_bits()) {
            classes.resize(classes.len() + run.len(), class_of(run[0]));
        }
        for (cell, across) in cells.iter_mut().zip(columns) {
            set(cell, across.as_ref().map_or(0, |across| classes[across.nearest as usize]));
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
