//! Carrying a source's raster onto the survey grid.

use std::ops::RangeInclusive;

use marchland_geo::{Grid, Raster};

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
            lookup.each_in_row(y, row, |cell, taps| {
                *cell = bilinear(lookup.raster, taps, &possible).map_or(*cell, |value| value * scale)
            });
        }
    };
    (!sources.is_empty()).then(|| Raster::from_rows(grid.size(), fill))
}

#[inline]
fn bilinear(raster: &marchland_formats::Raster, [x, y]: [&Tap; 2], possible: &RangeInclusive<f32>) -> Option<f32> {
    let (mut sum, mut weights) = (0.0, 0.0);
    for (row, share) in y.around {
        for (column, weight) in x.around {
            if let Some(value) = raster.get(column, row).filter(|value| possible.contains(value)) {
                (sum, weights) = (sum + value * share * weight, weights + share * weight);
            }
        }
    }
    (weights > 1e-3).then(|| sum / weights)
}

/// Where a point lies along one axis of a raster.
pub(super) struct Tap {
    pub nearest: usize,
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

    /// Visits the cells of one of the grid's rows that are on the raster, with their taps across and down.
    #[inline]
    pub fn each_in_row<T>(&self, y: u32, cells: &mut [T], visit: impl Fn(&mut T, [&Tap; 2])) {
        let Some(columns) = &self.columns else {
            for (cell, [lon, lat]) in cells.iter_mut().zip(self.grid.row_centres(y)) {
                self.column(lon).zip(self.row(lat)).into_iter().for_each(|(x, y)| visit(cell, [&x, &y]));
            }
            return;
        };
        if let Some(down) = self.row(self.grid.centre([0, y])[1]) {
            cells
                .iter_mut()
                .zip(columns)
                .for_each(|(cell, across)| across.iter().for_each(|across| visit(cell, [across, &down])));
        }
    }
}
