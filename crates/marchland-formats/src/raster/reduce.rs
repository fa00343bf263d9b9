//! Crops and reduces a raster as it is decoded, a band of rows at a time, so that it is never held whole.

use std::ops::Range;

use rayon::prelude::*;

use super::{Layout, Raster, Sample};
use crate::error::Fault;
use crate::{Options, limits};

/// A rectangle of a file's cells.
pub(super) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// The part of a file to read, and how many of its cells each way make one of the result.
pub(super) struct Plan {
    layout: Layout,
    columns: Range<usize>,
    rows: Range<usize>,
    factor: [usize; 2],
    classes: bool,
}

impl Plan {
    /// The `window` and `cell_degrees` of `options` are in the file's own units.
    pub fn new(layout: Layout, options: &Options, wraps: bool) -> Result<Self, Fault> {
        let Layout { width, height, origin, step, .. } = layout;
        let factor = |step: f64, count: usize| {
            let most = options.cell_degrees.map_or(1, |degrees| (degrees / step.abs() + 1e-6) as usize).clamp(1, count);
            // A factor that divides the grid leaves no part cell to hang over the date line.
            (most.div_ceil(2)..=most).rev().find(|&factor| count.is_multiple_of(factor) && factor > 1).unwrap_or(most)
        };
        let factor = [factor(step[0], width), factor(step[1], height)];
        let (mut columns, mut rows) = (0..width, 0..height);
        if let Some([west, south, east, north]) = options.window {
            rows = cells_between([south, north], origin[1], step[1], height, factor[1]).unwrap_or(0..factor[1]);
            let east = if east < west { east + 360.0 } else { east };
            let spans = [-360.0, 0.0, 360.0]
                .map(|turn| if wraps { turn } else { 0.0 })
                .map(|turn| cells_between([west + turn, east + turn], origin[0], step[0], width, factor[0]));
            let all = spans.into_iter().flatten().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
            columns = all.unwrap_or(0..factor[0]);
        }
        let plan = Self { layout, columns, rows, factor, classes: options.classes };
        limits::PIXELS.check(plan.size()[0] * plan.size()[1])?;
        Ok(plan)
    }

    fn size(&self) -> [usize; 2] {
        [self.columns.len().div_ceil(self.factor[0]), self.rows.len().div_ceil(self.factor[1])]
    }

    /// `decode` adds the cells of an area to a buffer. Its bands end on multiples of `block_height`.
    pub fn read<T: Sample>(
        &self,
        block_height: usize,
        no_data: Option<T>,
        mut decode: impl FnMut(&Area, &mut Vec<T>) -> Result<(), Fault>,
    ) -> Result<Raster, Fault> {
        /// For each thread.
        const BAND_CELLS: usize = 1 << 20;
        /// A damaged file may claim any size, so room is made beforehand for no more than this.
        const TRUSTED_CELLS: usize = 1 << 24;
        let width = self.columns.len();
        limits::BLOCK_CELLS.check(block_height.max(self.factor[1]).saturating_mul(width))?;
        let band_height = (BAND_CELLS * rayon::current_num_threads() / width).max(1).next_multiple_of(block_height);
        let (mut pending, mut modes, mut means) = (Vec::new(), Vec::new(), Vec::new());
        let room = TRUSTED_CELLS.min(self.size()[0] * self.size()[1]);
        match (self.factor, self.classes) {
            ([1, 1], _) => pending.reserve(room),
            (_, true) => modes.reserve(room),
            (_, false) => means.reserve(room),
        }
        let mut top = self.rows.start;
        while top < self.rows.end {
            let bottom = (top + 1).next_multiple_of(band_height).min(self.rows.end);
            decode(&Area { columns: self.columns.clone(), rows: top..bottom }, &mut pending)?;
            top = bottom;
            if self.factor != [1, 1] {
                let spare = if top == self.rows.end { 0 } else { pending.len() % (width * self.factor[1]) };
                let ready = &pending[..pending.len() - spare];
                if self.classes {
                    modes.extend(self.in_blocks(ready, |rows| self.modes(rows, no_data)));
                } else {
                    means.extend(self.in_blocks(ready, |rows| self.means(rows, no_data)));
                }
                pending.drain(..pending.len() - spare);
            }
        }
        Ok(match (self.factor, self.classes) {
            ([1, 1], _) => self.place(pending, no_data),
            (_, true) => self.place(modes, no_data),
            (_, false) => self.place(means, None),
        })
    }

    /// Sums up each whole row of blocks.
    fn in_blocks<T: Sample, U: Copy + Send>(
        &self,
        rows: &[T],
        sum_up: impl Fn(&[T]) -> Vec<U> + Sync + Send,
    ) -> Vec<U> {
        rows.par_chunks(self.columns.len() * self.factor[1]).map(sum_up).collect::<Vec<_>>().concat()
    }

    /// Of the cells that have data, in each of a row of blocks.
    fn means<T: Sample>(&self, rows: &[T], no_data: Option<T>) -> Vec<f32> {
        let (across, width) = (self.factor[0], self.columns.len());
        let (mut sums, mut counts) = (vec![0.0; width], vec![0_u32; width]);
        for row in rows.chunks(width) {
            for ((sum, count), cell) in sums.iter_mut().zip(&mut counts).zip(row) {
                let value = cell.value(no_data);
                *sum += f64::from(value.unwrap_or(0.0));
                *count += u32::from(value.is_some());
            }
        }
        let mean = |(sums, counts): (&[f64], &[u32])| match counts.iter().sum::<u32>() {
            0 => f32::NAN,
            count => (sums.iter().sum::<f64>() / f64::from(count)) as f32,
        };
        sums.chunks(across).zip(counts.chunks(across)).map(mean).collect()
    }

    /// Of the cells that have data, in each of a row of blocks.
    fn modes<T: Sample>(&self, rows: &[T], no_data: Option<T>) -> Vec<T> {
        let (across, width) = (self.factor[0], self.columns.len());
        let (changes, mut values) = (changes(rows, width), rows[..across.min(width) * (rows.len() / width)].to_vec());
        let rows: Vec<&[T]> = rows.chunks(width).collect();
        let mut modes = Vec::with_capacity(width.div_ceil(across));
        // Most blocks, such as the sea's, hold one value, and the same as the block before.
        let mut next_change = 0;
        for left in (0..width).step_by(across) {
            let right = width.min(left + across);
            if let Some(&before) = modes.last().filter(|_| right <= next_change) {
                modes.push(before);
                continue;
            }
            let mut count = 0;
            for row in &rows {
                for &cell in &row[left..right] {
                    values[count] = cell;
                    count += usize::from(cell.value(no_data).is_some());
                }
            }
            modes.push(mode(&mut values[..count]).or(no_data).unwrap_or(T::MISSING));
            next_change = changes[left..].iter().position(|&change| change != 0).map_or(width, |at| left + at);
        }
        modes
    }

    /// Turns the cells so that they run from the north-west.
    fn place<T: Sample>(&self, mut cells: Vec<T>, no_data: Option<T>) -> Raster {
        let ([width, height], Layout { origin, step, .. }) = (self.size(), self.layout);
        let (runs_west, runs_north) = (step[0] < 0.0, step[1] > 0.0);
        if runs_north {
            cells.reverse();
        }
        if runs_north != runs_west {
            cells.chunks_mut(width).for_each(<[T]>::reverse);
        }
        let [cell_width, cell_height] = [0, 1].map(|axis| step[axis].abs() * self.factor[axis] as f64);
        let [x, y] = [origin[0] + step[0] * self.columns.start as f64, origin[1] + step[1] * self.rows.start as f64];
        let west = if runs_west { x - cell_width * width as f64 } else { x };
        let north = if runs_north { y + cell_height * height as f64 } else { y };
        Raster { width, height, west, north, cell_width, cell_height, samples: T::store(cells, no_data) }
    }
}

/// For each column, whether any cell differs from the top one, or that from the one before. The loops vectorise.
fn changes<T: Sample>(rows: &[T], width: usize) -> Vec<u8> {
    let (top, mut changes) = (&rows[..width], vec![0; width]);
    let mark = |changes: &mut [u8], cells: &[T]| {
        changes.iter_mut().zip(cells).zip(top).for_each(|((change, cell), top)| *change |= u8::from(cell != top));
    };
    rows.chunks(width).skip(1).for_each(|row| mark(&mut changes, row));
    mark(&mut changes[1..], &top[1..]);
    changes
}

/// The whole blocks that cover two coordinates, and one more each side for interpolation.
fn cells_between(ends: [f64; 2], origin: f64, step: f64, count: usize, factor: usize) -> Option<Range<usize>> {
    let [a, b] = ends.map(|end| (end - origin) / step / factor as f64);
    let [start, end] =
        [a.min(b).floor() - 1.0, a.max(b).ceil() + 1.0].map(|block| (block as usize).saturating_mul(factor).min(count));
    (start < end).then_some(start..end)
}

/// The commonest value; of several, the highest.
fn mode<T: Sample>(values: &mut [T]) -> Option<T> {
    // Mostly the first or the last has more than half of the cells.
    let has_most = |&one: &T| 2 * values.iter().filter(|&&value| value == one).count() > values.len();
    if let Some(one) = [*values.first()?, *values.last()?].into_iter().find(has_most) {
        return Some(one);
    }
    values.sort_unstable_by(|&a, &b| f32::total_cmp(&a.into(), &b.into()));
    values.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0])
}
