//! Rasters of labels, stored as runs of equal pixels. A world of 134 million pixels has about 2 million runs.

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::grid::rescale;
use crate::{Grid, Pixel, Raster, Row, parallel};

/// The rows that one thread takes at a time.
pub(crate) const BAND: u32 = 128;

/// A raster of labels.
#[derive(Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Runs<T> {
    width: u32,
    rows: Vec<Row<T>>,
}

impl<T: Clone + Send + Sync> Clone for Runs<T> {
    fn clone(&self) -> Self {
        Self { width: self.width, rows: parallel::each(&self.rows, Row::clone) }
    }
}

impl<T: Copy + PartialEq + Send + Sync> Runs<T> {
    /// One value everywhere.
    pub fn filled(size: [u32; 2], value: T) -> Self {
        Self::from_fn(size, |_| Row { runs: vec![(size[0], value)] })
    }

    /// Builds the rows in parallel. Each must be as long as the width.
    pub fn from_fn([width, height]: [u32; 2], row: impl Fn(u32) -> Row<T> + Sync + Send) -> Self {
        Self::from_rows(width, Self::rows_of(height, &row))
    }

    /// Not generic over the function, so that it is compiled once for each type of value.
    fn rows_of(height: u32, row: &(dyn Fn(u32) -> Row<T> + Sync)) -> Vec<Row<T>> {
        parallel::map(height as usize, |y| row(y as u32))
    }

    /// Paints stretches of rows over a background, in order.
    pub fn from_spans(size: [u32; 2], background: T, spans: impl IntoIterator<Item = (u32, Range<u32>, T)>) -> Self {
        Self::from_lists(size, background, &[spans.into_iter().collect()])
    }

    /// As [`from_spans`](Self::from_spans), from one list of them after another.
    pub fn from_lists(size: [u32; 2], background: T, lists: &[Vec<(u32, Range<u32>, T)>]) -> Self {
        let mut counts = vec![0; size[1] as usize];
        for &(y, ..) in lists.iter().flatten() {
            counts[y as usize] += 1;
        }
        let mut by_row: Vec<Vec<(Range<u32>, T)>> = counts.into_iter().map(Vec::with_capacity).collect();
        for (y, xs, value) in lists.iter().flatten() {
            by_row[*y as usize].push((xs.clone(), *value));
        }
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
    #[inline]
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
            let mut row = Row { runs: Vec::with_capacity(runs.len()) };
            for &(end, value) in runs {
                row.push(((2 * u64::from(end) * new + old - 1) / (2 * old)) as u32, value);
            }
            row
        })
    }

    /// Every pixel written out.
    pub fn to_raster(&self) -> Raster<T>
    where
        T: Default,
    {
        Raster::from_rows(self.size(), self.mapped(|value| value))
    }

    /// The changed values row by row, for work that needs no raster of them.
    pub fn mapped<U: Copy>(&self, change: impl Fn(T) -> U + Sync) -> impl Fn(u32, &mut [U]) + Sync {
        move |y, row| {
            for (xs, value) in self.row(y).iter() {
                row[xs.start as usize..xs.end as usize].fill(change(value));
            }
        }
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
                for (xs, value) in row.iter() {
                    add(sums.entry(value).or_default(), y, xs, value);
                }
            }
            sums
        };
        let bands: Vec<&[Row<T>]> = self.rows.chunks(BAND as usize).collect();
        parallel::tasks(bands.len(), &|band| in_band((band, bands[band]))).into_iter().flatten()
    }

    /// The values that it has, in order.
    pub fn values(&self) -> Vec<T>
    where
        T: Hash + Ord,
    {
        let mut values: Vec<T> = self.by_band(|(): &mut (), _, _, _| {}).map(|(value, ())| value).collect();
        values.sort_unstable();
        values.dedup();
        values
    }

    /// Its [`values`](Self::values), and the image with each pixel's place among them, from 1.
    pub fn numbered(&self) -> (Vec<T>, Runs<u32>)
    where
        T: Hash + Ord,
    {
        let values = self.values();
        let numbers = self.map(|value| values.partition_point(|&other| other <= value) as u32);
        (values, numbers)
    }

    /// The nearest pixel on the ground with a wanted value, at most `reach` columns and rows away.
    pub fn nearest(&self, grid: &Grid, from: Pixel, reach: u32, is_wanted: impl Fn(T) -> bool) -> Option<Pixel> {
        if is_wanted(self.get(from)) {
            return Some(from);
        }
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

impl Runs<u32> {
    /// How many pixels each label below `count` has.
    pub fn pixel_counts(&self, count: usize) -> Vec<u64> {
        let mut pixels = vec![0; count];
        for row in &self.rows {
            for (xs, label) in row.iter() {
                pixels[label as usize] += u64::from(xs.end - xs.start);
            }
        }
        pixels
    }
}
