//! Blurring a field: two passes of a box each way, across the seam too.
//!
//! All four are made on one row after another, so nothing of the field's size is held but the result.

use std::ops::Range;
use std::slice::ChunksMut;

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
        self.in_bands(&|top, rows| {
            let mut passes = Passes::new(self, top, field);
            for (y, row) in (top..).zip(rows) {
                passes.row(y, row);
            }
        })
    }

    /// The blur of some weighted values over that of their weights, which counts as no less than `least_weight`.
    pub fn mean(&self, weighted: Rows, weights: Rows, least_weight: f32) -> Raster<f32> {
        self.in_bands(&|top, rows| {
            let [mut weighted, mut weights] = [weighted, weights].map(|field| Passes::new(self, top, field));
            let mut totals = vec![0.0; self.grid.width as usize];
            for (y, row) in (top..).zip(rows) {
                weighted.row(y, row);
                weights.row(y, &mut totals);
                for (cell, total) in row.iter_mut().zip(&totals) {
                    *cell /= total.max(least_weight);
                }
            }
        })
    }

    /// `fill` is given some rows of the result, and the number of the first.
    fn in_bands(&self, fill: &(dyn Fn(usize, ChunksMut<f32>) + Sync)) -> Raster<f32> {
        let (width, rows) = (self.grid.width as usize, BAND.max(2 * self.margin));
        let mut result = Raster::filled(self.grid.size(), 0.0);
        parallel::rows_mut(result.cells_mut(), width * rows, &|band, cells| fill(band * rows, cells.chunks_mut(width)));
        result
    }
}

/// The four passes over a field, from some row down.
struct Passes<'a> {
    blur: &'a Blur<'a>,
    field: Rows<'a>,
    down: [BoxDown<'a>; 2],
    /// A row before and after the first pass along it, with room at both ends.
    padded: [Vec<f32>; 2],
}

impl<'a> Passes<'a> {
    fn new(blur: &'a Blur, top: usize, field: Rows<'a>) -> Self {
        let down = [top.saturating_sub(blur.margin), top].map(|top| BoxDown::new(blur, top));
        Self { blur, field, down, padded: Default::default() }
    }

    fn row(&mut self, y: usize, result: &mut [f32]) {
        let (reach, wraps) = (self.blur.reaches[y][0], self.blur.grid.wraps);
        let ([first, second], [before, after]) = (&mut self.down, &mut self.padded);
        let row = reach as usize + 1..reach as usize + 1 + result.len();
        before.resize(row.end + row.start, 0.0);
        after.resize(row.end + row.start, 0.0);
        let mut once = |y: usize, means: &mut [f32]| first.row(y, &mut |y, row| (self.field)(y as u32, row), means);
        second.row(y, &mut once, &mut before[row.clone()]);
        box_along(before, reach, wraps, &mut after[row]);
        box_along(after, reach, wraps, result);
    }
}

/// The means of a box that moves down the columns.
struct BoxDown<'a> {
    blur: &'a Blur<'a>,
    /// The latest rows of the source, each in the place of an earlier one, and the number of the next.
    ring: Vec<Vec<f32>>,
    unread: usize,
    sums: Vec<f64>,
    /// The rows in the sums. Those beyond the field's edge are copies of that.
    summed: Range<i64>,
}

impl<'a> BoxDown<'a> {
    fn new(blur: &'a Blur, top: usize) -> Self {
        let width = blur.grid.width as usize;
        let ring = vec![vec![0.0; width]; 2 * blur.margin + 1];
        Self {
            blur,
            ring,
            unread: top.saturating_sub(blur.margin),
            sums: vec![0.0; width],
            summed: top as i64..top as i64,
        }
    }

    /// Rows must be asked for in order, and so are those of the source.
    fn row(&mut self, y: usize, source: &mut dyn FnMut(usize, &mut [f32]), means: &mut [f32]) {
        let (last, places) = (self.blur.grid.height as usize - 1, self.ring.len());
        while self.unread <= last.min(y + self.blur.margin) {
            source(self.unread, &mut self.ring[self.unread % places]);
            self.unread += 1;
        }
        let row = |y: i64| &self.ring[y.clamp(0, last as i64) as usize % places];
        let reach = self.blur.reaches[y][1];
        let (top, bottom) = (y as i64 - reach as i64, y as i64 + reach as i64 + 1);
        if (top, bottom) == (self.summed.start + 1, self.summed.end + 1) {
            for (sum, (&gained, &lost)) in self.sums.iter_mut().zip(row(bottom - 1).iter().zip(row(top - 1))) {
                *sum = *sum + f64::from(gained) - f64::from(lost);
            }
        } else {
            // The box is new, or has another height.
            let gained = (top..self.summed.start).chain(self.summed.end..bottom).map(|y| (y, 1.0));
            let lost = (self.summed.start..top).chain(bottom..self.summed.end).map(|y| (y, -1.0));
            for (y, sign) in gained.chain(lost) {
                for (sum, &value) in self.sums.iter_mut().zip(row(y)) {
                    *sum += sign * f64::from(value);
                }
            }
        }
        self.summed = top..bottom;
        let (fringe, scale) = (reach.fract(), 1.0 / (2.0 * reach + 1.0));
        for (((mean, &sum), above), below) in means.iter_mut().zip(&self.sums).zip(row(top - 1)).zip(row(bottom)) {
            *mean = (sum as f32 + fringe * (above + below)) * scale;
        }
    }
}

/// The mean over `reach` cells either way; a fraction of a cell counts in part. The row is in the middle of `padded`.
fn box_along(padded: &mut [f32], reach: f32, wraps: bool, means: &mut [f32]) {
    let (whole, width) = (reach as usize, means.len());
    for i in 0..=whole {
        padded[i] = padded[if wraps { width + i } else { whole + 1 }];
        padded[whole + 1 + width + i] = padded[if wraps { whole + 1 + i } else { whole + width }];
    }
    // Only the running sum must go cell by cell. The rest is done with vectors.
    let mut sum: f64 = padded[..=2 * whole].iter().map(|&value| f64::from(value)).sum();
    for (total, (&lost, &gained)) in means.iter_mut().zip(padded.iter().zip(&padded[2 * whole + 1..])) {
        sum += f64::from(gained) - f64::from(lost);
        *total = sum as f32;
    }
    let (fringe, scale) = (reach.fract(), 1.0 / (2.0 * reach + 1.0));
    for (total, (before, after)) in means.iter_mut().zip(padded.iter().zip(&padded[2 * whole + 2..])) {
        *total = (*total + fringe * (before + after)) * scale;
    }
}
