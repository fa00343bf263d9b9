//! One row of a raster of labels.

use std::ops::Range;

/// One row of [`Runs`](crate::Runs). Neighbouring runs always differ.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Row<T> {
    /// Each run's end column, exclusive, and its value.
    pub(crate) runs: Vec<(u32, T)>,
}

impl<T> Default for Row<T> {
    fn default() -> Self {
        Self { runs: Vec::new() }
    }
}

impl<T: Copy + PartialEq> Row<T> {
    /// A row from the end and the value of each of at most `most` stretches, none of them empty.
    #[inline]
    pub(crate) fn of_ends(most: usize, mut stretches: impl Iterator<Item = (u32, T)>) -> Self {
        let Some(first) = stretches.next() else { return Self::default() };
        let (mut runs, mut last, mut previous) = (vec![first; most], 0, first.1);
        // Whether a run goes on cannot be predicted, so there is no branch.
        for (end, value) in stretches {
            last += usize::from(value != previous);
            runs[last] = (end, value);
            previous = value;
        }
        runs.truncate(last + 1);
        Self { runs: if last < most / 2 { runs.clone() } else { runs } }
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
    #[inline]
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
    #[inline]
    pub(crate) fn value(&self, run: usize) -> T {
        self.runs[run].1
    }

    #[inline]
    fn index(&self, x: u32) -> usize {
        self.runs.partition_point(|run| run.0 <= x)
    }

    /// The value in a column.
    #[inline]
    pub fn get(&self, x: u32) -> T {
        self.runs[self.index(x)].1
    }

    /// As [`get`](Self::get), but quicker if the column is in or near the run with a number, which it sets to its own.
    #[inline]
    pub(crate) fn get_near(&self, x: u32, run: &mut usize) -> T {
        const STEPS: usize = 6;
        *run = (*run).min(self.runs.len() - 1);
        for _ in 0..STEPS {
            if self.runs[*run].0 <= x {
                *run += 1;
            } else if *run > 0 && self.runs[*run - 1].0 > x {
                *run -= 1;
            } else {
                return self.runs[*run].1;
            }
        }
        *run = self.index(x);
        self.runs[*run].1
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
