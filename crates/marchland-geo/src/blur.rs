//! Blurring a field: two passes of a box each way, across the seam too.
//!
//! All four are made on one band of rows after another, so nothing of the field's size is held but the result.

use std::ops::Range;

use crate::{Grid, Raster, parallel};

/// The least height of a band. It does not depend on the thread count, so neither does the rounding.
const BAND: usize = 64;
/// A box whose half-width is this many deviations, applied twice, has the wanted variance.
const REACH_PER_DEVIATION: f64 = 1.225;

/// Writes one row of a field.
pub type Rows<'a> = &'a (dyn Fn(u32, &mut [f32]) + Sync);

/// A blur on a grid, for fields that need not exist as rasters.
#[derive(Debug, Clone)]
pub struct Blur<'a> {
    grid: &'a Grid,
    /// For each row, how many cells the box reaches across and down.
    reaches: Vec<[f32; 2]>,
    /// The most rows that one pass looks up or down.
    margin: usize,
}

impl<'a> Blur<'a> {
    /// With a deviation of `km` on the ground.
    pub fn new(grid: &'a Grid, km: f64) -> Self {
        let reach = |y: u32, axis: usize| {
            let cells = km * REACH_PER_DEVIATION / grid.pixel_km([grid.width / 2, y])[axis];
            (cells as f32 - 0.5).clamp(0.0, (grid.size()[axis] as f32 / 2.0 - 2.0).max(0.0))
        };
        let reaches: Vec<_> = (0..grid.height).map(|y| [reach(y, 0), reach(y, 1)]).collect();
        let margin = reaches.iter().map(|&[_, down]| down as usize + 1).max().unwrap_or(0);
        Self { grid, reaches, margin }
    }

    /// The blur of a field.
    pub fn of(&self, field: Rows) -> Raster<f32> {
        self.in_bands(&|ys, cells| self.band(ys, field, cells))
    }

    /// The blur of some weighted values over that of their weights, which counts as no less than `least_weight`.
    pub fn mean(&self, weighted: Rows, weights: Rows, least_weight: f32) -> Raster<f32> {
        self.in_bands(&|ys, cells| {
            let mut totals = vec![0.0; cells.len()];
            self.band(ys.clone(), weighted, cells);
            self.band(ys, weights, &mut totals);
            for (cell, total) in cells.iter_mut().zip(totals) {
                *cell /= total.max(least_weight);
            }
        })
    }

    fn in_bands(&self, fill: &(dyn Fn(Range<usize>, &mut [f32]) + Sync)) -> Raster<f32> {
        let (width, rows) = (self.grid.width as usize, BAND.max(2 * self.margin));
        let mut result = Raster::filled(self.grid.size(), 0.0);
        parallel::rows_mut(result.cells_mut(), width * rows, &|band, cells| {
            fill(band * rows..band * rows + cells.len() / width, cells);
        });
        result
    }

    fn band(&self, ys: Range<usize>, field: Rows, result: &mut [f32]) {
        let width = self.grid.width as usize;
        let widened = |by: usize| ys.start.saturating_sub(by)..(ys.end + by).min(self.grid.height as usize);
        let (outer, inner) = (widened(2 * self.margin), widened(self.margin));
        let (mut plain, mut once) = (vec![0.0; outer.len() * width], vec![0.0; inner.len() * width]);
        for (y, row) in outer.clone().zip(plain.chunks_mut(width)) {
            field(y as u32, row);
        }
        self.box_down((outer.start, &plain), (inner.start, &mut once));
        self.box_down((inner.start, &once), (ys.start, result));
        let mut padded = Vec::new();
        for (y, row) in ys.zip(result.chunks_mut(width)) {
            for _ in 0..2 {
                box_along(row, self.reaches[y][0], self.grid.wraps, &mut padded);
            }
        }
    }

    /// The source and the result are each some rows, with the number of the first.
    fn box_down(&self, (source_top, source): (usize, &[f32]), (result_top, result): (usize, &mut [f32])) {
        let (width, last) = (self.grid.width as usize, i64::from(self.grid.height) - 1);
        let row = |y: i64| &source[(y.clamp(0, last) as usize - source_top) * width..][..width];
        let mut sums = vec![0.0_f64; width];
        let mut summed = result_top as i64..result_top as i64;
        for (y, means) in (result_top..).zip(result.chunks_mut(width)) {
            let reach = self.reaches[y][1];
            let (top, bottom) = (y as i64 - reach as i64, y as i64 + reach as i64 + 1);
            let gained = (top..summed.start).chain(summed.end..bottom).map(|y| (y, 1.0));
            let lost = (summed.start..top).chain(bottom..summed.end).map(|y| (y, -1.0));
            for (y, sign) in gained.chain(lost) {
                for (sum, &value) in sums.iter_mut().zip(row(y)) {
                    *sum += sign * f64::from(value);
                }
            }
            summed = top..bottom;
            let (fringe, scale) = (reach.fract(), 1.0 / (2.0 * reach + 1.0));
            for (((mean, &sum), above), below) in means.iter_mut().zip(&sums).zip(row(top - 1)).zip(row(bottom)) {
                *mean = (sum as f32 + fringe * (above + below)) * scale;
            }
        }
    }
}

/// The mean over `reach` cells either way; a fraction of a cell counts in part.
fn box_along(row: &mut [f32], reach: f32, wraps: bool, padded: &mut Vec<f32>) {
    let (whole, width) = (reach as usize, row.len());
    padded.clear();
    padded.extend((0..=whole).map(|i| if wraps { row[width - 1 - whole + i] } else { row[0] }));
    padded.extend_from_slice(row);
    padded.extend((0..=whole).map(|i| if wraps { row[i] } else { row[width - 1] }));
    // Only the running sum must go cell by cell. The rest is done with vectors.
    let mut sum: f64 = padded[..=2 * whole].iter().map(|&value| f64::from(value)).sum();
    for (total, (&lost, &gained)) in row.iter_mut().zip(padded.iter().zip(&padded[2 * whole + 1..])) {
        sum += f64::from(gained) - f64::from(lost);
        *total = sum as f32;
    }
    let (fringe, scale) = (reach.fract(), 1.0 / (2.0 * reach + 1.0));
    for (total, (before, after)) in row.iter_mut().zip(padded.iter().zip(&padded[2 * whole + 2..])) {
        *total = (*total + fringe * (before + after)) * scale;
    }
}
