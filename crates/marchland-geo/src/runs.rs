//! Rasters of labels, stored as runs of equal pixels. A world of 134 million pixels has about 2 million runs.

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::grid::rescale;
use crate::{Grid, Pixel, Raster};

/// The rows that one thread takes at a time.
pub(crate) const BAND: u32 = 128;

/// One row of [`Runs`]. Neighbouring runs always differ.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Row<T> {
    /// Each run's end column, exclusive, and its value.
    runs: Vec<(u32, T)>,
}

impl<T> Default for Row<T> {
    fn default() -> Self {
        Self { runs: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Row<T> {
    /// A row from the end and the value of each of at most `most` stretches.
    #[inline]
    pub(crate) fn of_ends(most: usize, stretches: impl Iterator<Item = (u32, T)>) -> Self {
        let mut row = Self { runs: Vec::with_capacity(most) };
        stretches.for_each(|(end, value)| row.push(end, value));
        if row.runs.len() < most / 2 {
            row.runs = row.runs.clone();
        }
        row
    }

    /// Extends the row with `value` up to the column `end`. Does nothing if it is that long already.
    #[inline]
    pub fn push(&mut self, end: u32, value: T) {
        match self.runs.last_mut() {
            Some(last) if last.0 >= end => {}
            Some(last) if last.1 == value => last.0 = end,
            None if end == 0 => {}
            _ => self.runs.push((end, value)),
        }
    }

    /// The runs, from left to right.
    pub fn iter(&self) -> impl Iterator<Item = (Range<u32>, T)> + '_ {
        let mut start = 0;
        self.runs.iter().map(move |&(end, value)| (std::mem::replace(&mut start, end)..end, value))
    }

    /// The parts of the runs that lie in some columns.
    pub fn within(&self, xs: Range<u32>) -> impl Iterator<Item = (Range<u32>, T)> + '_ {
        let mut start = xs.start;
        self.runs[self.index(start)..].iter().map_while(move |&(end, value)| {
            let run = start..end.min(xs.end);
            start = end;
            (!run.is_empty()).then_some((run, value))
        })
    }

    /// The stretches in which neither this row nor another changes, with the values of both.
    pub fn zip<'a, U: Copy>(&'a self, other: &'a Row<U>) -> impl Iterator<Item = (Range<u32>, T, U)> + 'a {
        self.overlaps(other).map(|(xs, i, j)| (xs, self.runs[i].1, other.runs[j].1))
    }

    /// As [`zip`](Self::zip), with the numbers of the runs in place of their values.
    pub(crate) fn overlaps<'a, U>(
        &'a self,
        other: &'a Row<U>,
    ) -> impl Iterator<Item = (Range<u32>, usize, usize)> + 'a {
        let (mut start, mut i, mut j) = (0, 0, 0);
        std::iter::from_fn(move || {
            let (mine, theirs) = (self.runs.get(i)?.0, other.runs.get(j)?.0);
            let found = (start..mine.min(theirs), i, j);
            start = found.0.end;
            i += usize::from(mine == start);
            j += usize::from(theirs == start);
            Some(found)
        })
    }

    /// How many pixels it has so far.
    pub fn end(&self) -> u32 {
        self.runs.last().map_or(0, |run| run.0)
    }

    /// How many runs there are.
    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// The value of the run with a number.
    pub(crate) fn value(&self, run: usize) -> T {
        self.runs[run].1
    }

    fn index(&self, x: u32) -> usize {
        self.runs.partition_point(|run| run.0 <= x)
    }

    /// The value in a column.
    pub fn get(&self, x: u32) -> T {
        self.runs[self.index(x)].1
    }

    /// The values in a column and in those on its left and right, as far as the row has them.
    #[inline]
    pub fn around(&self, x: u32) -> [T; 3] {
        let run = self.index(x);
        let left = self.runs[run - usize::from(run > 0 && self.runs[run - 1].0 == x)];
        let right = self.runs.get(run + usize::from(self.runs[run].0 == x + 1)).unwrap_or(&self.runs[run]);
        [left.1, self.runs[run].1, right.1]
    }

    /// A quicker [`get`](Self::get), for columns that never decrease.
    pub fn reader(&self) -> impl FnMut(u32) -> T + '_ {
        let mut run = 0;
        move |x| {
            while self.runs[run].0 <= x {
                run += 1;
            }
            self.runs[run].1
        }
    }

    /// Gives some columns a value.
    pub fn paint(&mut self, xs: Range<u32>, value: T) {
        if xs.is_empty() {
            return;
        }
        // One more run on each side is rewritten too, since the new one may merge with it.
        let touched = self.index(xs.start).saturating_sub(1)..(self.index(xs.end) + 1).min(self.runs.len());
        let (left, right) = (self.runs[touched.start], self.runs[touched.end - 1]);
        let inner = |x: u32| self.runs[touched.clone()].iter().find(|run| run.0 > x).copied();
        let before = xs.start.checked_sub(1).and_then(inner).map(|(_, old)| (xs.start, old));
        let pieces = [Some((left.0.min(xs.start), left.1)), before, Some((xs.end, value)), inner(xs.end), Some(right)];
        let (mut patch, mut count) = ([left; 5], 0);
        for (end, value) in pieces.into_iter().flatten() {
            match patch[..count].last_mut() {
                Some(last) if last.0 >= end => {}
                Some(last) if last.1 == value => last.0 = end,
                None if end == 0 => {}
                _ => (patch[count], count) = ((end, value), count + 1),
            }
        }
        self.runs.splice(touched, patch[..count].iter().copied());
    }

    /// Writes out the pixels from the column `start` on.
    pub fn decode(&self, start: u32, pixels: &mut [T]) {
        for (xs, value) in self.within(start..start + pixels.len() as u32) {
            pixels[(xs.start - start) as usize..(xs.end - start) as usize].fill(value);
        }
    }
}

impl<T: Copy + PartialEq> FromIterator<T> for Row<T> {
    fn from_iter<I: IntoIterator<Item = T>>(pixels: I) -> Self {
        let (mut row, mut pixels, mut end) = (Self::default(), pixels.into_iter(), 1);
        let Some(mut current) = pixels.next() else { return row };
        for value in pixels {
            if value != current {
                row.runs.push((end, std::mem::replace(&mut current, value)));
            }
            end += 1;
        }
        row.runs.push((end, current));
        row
    }
}

/// A raster of labels.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Runs<T> {
    width: u32,
    rows: Vec<Row<T>>,
}

impl<T: Copy + PartialEq + Send + Sync> Runs<T> {
    /// One value everywhere.
    pub fn filled(size: [u32; 2], value: T) -> Self {
        Self::from_fn(size, |_| Row { runs: vec![(size[0], value)] })
    }

    /// Builds the rows in parallel. Each must be as long as the width.
    pub fn from_fn([width, height]: [u32; 2], row: impl Fn(u32) -> Row<T> + Sync + Send) -> Self {
        Self::from_rows(width, (0..height).into_par_iter().with_max_len(64).map(row).collect())
    }

    /// Paints stretches of rows over a background, in order.
    pub fn from_spans(size: [u32; 2], background: T, spans: impl IntoIterator<Item = (u32, Range<u32>, T)>) -> Self {
        let mut by_row = vec![Vec::<(Range<u32>, T)>::new(); size[1] as usize];
        spans.into_iter().for_each(|(y, xs, value)| by_row[y as usize].push((xs, value)));
        Self::from_fn(size, |y| {
            // Most spans overlap none, and can simply be laid side by side. The rest are painted afterwards.
            let spans = &by_row[y as usize];
            let mut order: Vec<u64> =
                (0..).zip(spans).map(|(index, (xs, _))| u64::from(xs.start) << 32 | index).collect();
            order.sort_unstable();
            let span = |rank: usize| order.get(rank).map(|&key| &spans[key as u32 as usize]);
            let (mut row, mut reached, mut contested) =
                (Row { runs: Vec::with_capacity(spans.len() + 2) }, 0, Vec::new());
            for (rank, (xs, value)) in (0..order.len()).filter_map(|rank| Some((rank, span(rank)?))) {
                if xs.start < reached || span(rank + 1).is_some_and(|(next, _)| next.start < xs.end) {
                    contested.push(order[rank] as u32 as usize);
                } else {
                    row.push(xs.start, background);
                    row.push(xs.end, *value);
                }
                reached = reached.max(xs.end);
            }
            row.push(size[0], background);
            contested.sort_unstable();
            contested.into_iter().for_each(|index| row.paint(spans[index].0.clone(), spans[index].1));
            row
        })
    }

    /// Takes finished rows. Each must be as long as the width.
    pub fn from_rows(width: u32, rows: Vec<Row<T>>) -> Self {
        assert!(rows.iter().all(|row| row.end() == width), "a row has the wrong length");
        Self { width, rows }
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.rows.len() as u32]
    }

    /// One row.
    pub fn row(&self, y: u32) -> &Row<T> {
        &self.rows[y as usize]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> &[Row<T>] {
        &self.rows
    }

    /// Every run with its row, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (u32, Range<u32>, T)> + '_ {
        (0..).zip(&self.rows).flat_map(|(y, row)| row.iter().map(move |(xs, value)| (y, xs, value)))
    }

    /// A pixel's value.
    pub fn get(&self, [x, y]: Pixel) -> T {
        self.row(y).get(x)
    }

    /// Changes one pixel.
    pub fn set(&mut self, [x, y]: Pixel, value: T) {
        self.paint(y, x..x + 1, value);
    }

    /// Changes a stretch of a row.
    pub fn paint(&mut self, y: u32, xs: Range<u32>, value: T) {
        self.rows[y as usize].paint(xs.start..xs.end.min(self.width), value);
    }

    /// A copy of some rows, with the default value in the others.
    pub fn only_rows(&self, ys: Range<u32>) -> Cow<'_, Self>
    where
        T: Default,
    {
        let blank = Row { runs: vec![(self.width, T::default())] };
        let row = |y: u32| if ys.contains(&y) { self.row(y).clone() } else { blank.clone() };
        if ys.len() == self.rows.len() { Cow::Borrowed(self) } else { Cow::Owned(Self::from_fn(self.size(), row)) }
    }

    /// Takes some rows from a raster of the same size.
    pub fn take_rows(&mut self, mut other: Self, ys: Range<u32>) {
        let ys = ys.start as usize..ys.end as usize;
        self.rows[ys.clone()].swap_with_slice(&mut other.rows[ys]);
    }

    /// Changes every value.
    pub fn map<U: Copy + PartialEq + Send + Sync>(&self, change: impl Fn(T) -> U + Sync) -> Runs<U> {
        Runs::from_fn(self.size(), |y| {
            let runs = &self.row(y).runs;
            Row::of_ends(runs.len(), runs.iter().map(|&(end, value)| (end, change(value))))
        })
    }

    /// Combines two rasters of one size, pixel by pixel.
    pub fn zip<U, V>(&self, other: &Runs<U>, combine: impl Fn(T, U) -> V + Sync) -> Runs<V>
    where
        U: Copy + PartialEq + Send + Sync,
        V: Copy + PartialEq + Send + Sync,
    {
        Runs::from_fn(self.size(), |y| {
            let (mine, theirs) = (self.row(y), other.row(y));
            Row::of_ends(
                mine.runs.len() + theirs.runs.len(),
                mine.zip(theirs).map(|(xs, a, b)| (xs.end, combine(a, b))),
            )
        })
    }

    /// The raster at another size: each new pixel takes the value under its centre.
    pub fn resized(&self, [width, height]: [u32; 2]) -> Self {
        let (old, new) = (u64::from(self.width), u64::from(width));
        Self::from_fn([width, height], |y| {
            let runs = &self.row(rescale(y, height, self.size()[1])).runs;
            Row::of_ends(
                runs.len(),
                runs.iter().map(|&(end, value)| (((2 * u64::from(end) * new + old - 1) / (2 * old)) as u32, value)),
            )
        })
    }

    /// Every pixel written out.
    pub fn to_raster(&self) -> Raster<T>
    where
        T: Default,
    {
        Raster::from_rows(self.size(), |y, pixels| self.row(y).decode(0, pixels))
    }

    /// Sums something for each value, from bands of rows that are worked on in parallel. The bands have a fixed height
    /// and come in order, so that rounding does not depend on the thread count.
    pub fn by_band<S: Default + Send>(
        &self,
        add: impl Fn(&mut S, u32, Range<u32>, T) + Sync,
    ) -> impl Iterator<Item = (T, S)>
    where
        T: Hash + Eq,
    {
        let in_band = |(band, rows): (usize, &[Row<T>])| {
            let mut sums = FxHashMap::<T, S>::default();
            for (y, row) in (band as u32 * BAND..).zip(rows) {
                row.iter().for_each(|(xs, value)| add(sums.entry(value).or_default(), y, xs, value));
            }
            sums
        };
        self.rows
            .par_chunks(BAND as usize)
            .with_max_len(1)
            .enumerate()
            .map(in_band)
            .collect::<Vec<_>>()
            .into_iter()
            .flatten()
    }

    /// The values that it has, in order.
    pub fn values(&self) -> Vec<T>
    where
        T: Hash + Ord,
    {
        let mut values: Vec<T> = self.by_band(|(): &mut (), _, _, _| {}).map(|(value, ())| value).collect();
        values.par_sort_unstable();
        values.dedup();
        values
    }

    /// The nearest pixel on the ground with a wanted value, at most `reach` columns and rows away.
    pub fn nearest(&self, grid: &Grid, from: Pixel, reach: u32, is_wanted: impl Fn(T) -> bool) -> Option<Pixel> {
        let [wide, high] = grid.pixel_km(from);
        let (x, width, reach) = (i64::from(from[0]), i64::from(self.width), i64::from(reach));
        let turns = if grid.wraps && (x < reach || x + reach >= width) { 3 } else { 1 };
        let mut best: Option<(f64, Pixel)> = None;
        for dy in (0..=2 * reach).map(|i| if i % 2 == 0 { i / 2 } else { -(i + 1) / 2 }) {
            let down = dy as f64 * high;
            if best.is_some_and(|(least, _)| least <= down * down) {
                break;
            }
            let Some([_, y]) = grid.step(from, 0, dy as i32) else { continue };
            for x in [x, x - width, x + width].into_iter().take(turns) {
                let window = (x - reach).clamp(0, width) as u32..(x + reach + 1).clamp(0, width) as u32;
                for (xs, _) in self.row(y).within(window).filter(|(_, value)| is_wanted(*value)) {
                    let column = x.clamp(xs.start.into(), i64::from(xs.end) - 1);
                    let across = (column - x) as f64 * wide;
                    let square = across * across + down * down;
                    if best.is_none_or(|(least, _)| square < least) {
                        best = Some((square, [column as u32, y]));
                    }
                }
            }
        }
        best.map(|(_, pixel)| pixel)
    }
}
