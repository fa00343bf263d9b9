//! Where the labels of a raster meet.

use std::f64::consts::FRAC_PI_4;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::runs::BAND;
use crate::{Grid, Pixel, Row, Runs, parallel};

/// Two labels that share at least one pixel side.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact {
    /// The lesser label.
    pub a: u32,
    /// The greater label.
    pub b: u32,
    /// The length of their border. A staircase of pixels is on average 4/π as long as its line, which is allowed for.
    pub km: f64,
}

/// Every pair of labels that touch, across the seam too, in order.
pub fn contacts(labels: &Runs<u32>, grid: &Grid) -> Vec<Contact> {
    measure(grid, &|y, lengths| {
        lengths.add_within(labels.row(y), y, |_| true);
        let Some(below) = labels.rows().get(y as usize + 1) else { return };
        // Whether the two differ cannot be predicted, so they are sifted without a branch.
        let mut sides = vec![(0..0, 0, 0); labels.row(y).run_count() + below.run_count()];
        let mut count = 0;
        for (xs, above, below) in labels.row(y).zip(below) {
            sides[count] = (xs, above, below);
            count += usize::from(above != below);
        }
        sides.truncate(count);
        for (xs, above, below) in sides {
            lengths.add_under(y, xs, [above, below]);
        }
    })
}

/// The [`contacts`] of the wanted labels. It is quicker where those are few.
pub fn contacts_of(labels: &Runs<u32>, grid: &Grid, is_wanted: impl Fn(u32) -> bool + Sync) -> Vec<Contact> {
    measure(grid, &|y, lengths| {
        let row = labels.row(y);
        lengths.add_within(row, y, &is_wanted);
        let Some(below) = labels.rows().get(y as usize + 1) else { return };
        let mut stretches = Vec::new();
        for row in [row, below] {
            stretches.extend(row.iter().filter(|&(_, label)| is_wanted(label)).map(|(xs, _)| xs));
        }
        stretches.sort_by_key(|xs| xs.start);
        let mut done = 0;
        for xs in stretches {
            for (xs, above) in row.within(xs.start.max(done)..xs.end.max(done)) {
                done = xs.end;
                for (xs, below) in below.within(xs).filter(|&(_, below)| below != above) {
                    lengths.add_under(y, xs, [above, below]);
                }
            }
        }
    })
}

/// The kilometres of pixel sides between each two labels, in a band of rows.
struct Lengths<'a> {
    grid: &'a Grid,
    by_pair: FxHashMap<u64, f64>,
}

impl Lengths<'_> {
    #[inline]
    fn add(&mut self, [a, b]: [u32; 2], km: f64) {
        *self.by_pair.entry(u64::from(a.min(b)) << 32 | u64::from(a.max(b))).or_default() += km;
    }

    /// The sides between the runs of a row.
    #[inline]
    fn add_within(&mut self, row: &Row<u32>, y: u32, is_wanted: impl Fn(u32) -> bool) {
        let mut left = row.value(if self.grid.wraps { row.run_count() - 1 } else { 0 });
        for (xs, label) in row.iter() {
            if label != left && (is_wanted(left) || is_wanted(label)) {
                self.add([left, label], self.grid.pixel_km([xs.start, y])[1]);
            }
            left = label;
        }
    }

    /// The lower sides of a stretch of a row.
    #[inline]
    fn add_under(&mut self, y: u32, xs: Range<u32>, labels: [u32; 2]) {
        self.add(labels, self.grid.pixel_km([xs.start, y])[0] * f64::from(xs.end - xs.start));
    }
}

fn measure(grid: &Grid, add_row: &(dyn Fn(u32, &mut Lengths) + Sync)) -> Vec<Contact> {
    let in_band = |band: usize| {
        let (top, mut lengths) = (band as u32 * BAND, Lengths { grid, by_pair: FxHashMap::default() });
        for y in top..(top + BAND).min(grid.height) {
            add_row(y, &mut lengths);
        }
        let contact = |(pair, km): (u64, f64)| Contact { a: (pair >> 32) as u32, b: pair as u32, km: km * FRAC_PI_4 };
        lengths.by_pair.into_iter().map(contact).collect::<Vec<_>>()
    };
    let mut found = parallel::tasks(grid.height.div_ceil(BAND) as usize, &in_band).concat();
    found.par_sort_by_key(|contact| u64::from(contact.a) << 32 | u64::from(contact.b));
    found.dedup_by(|later, kept| {
        let is_same = (later.a, later.b) == (kept.a, kept.b);
        kept.km += if is_same { later.km } else { 0.0 };
        is_same
    });
    found
}

/// For each label below `count`, the area that it has of each label of another raster, in order of those.
pub fn overlay(labels: &Runs<u32>, count: usize, others: &Runs<u32>, grid: &Grid) -> Vec<Vec<(u32, f64)>> {
    let in_band = |band: usize| {
        let (top, mut areas) = (band as u32 * BAND, FxHashMap::<(u32, u32), f64>::default());
        for y in top..(top + BAND).min(labels.size()[1]) {
            for (xs, label, other) in labels.row(y).zip(others.row(y)) {
                *areas.entry((label, other)).or_default() += grid.run_km2(y, xs);
            }
        }
        areas
    };
    let mut areas = vec![Vec::<(u32, f64)>::new(); count];
    for ((label, other), km2) in
        parallel::tasks(labels.size()[1].div_ceil(BAND) as usize, &in_band).into_iter().flatten()
    {
        let areas = &mut areas[label as usize];
        match areas.binary_search_by_key(&other, |area| area.0) {
            Ok(index) => areas[index].1 += km2,
            Err(index) => areas.insert(index, (other, km2)),
        }
    }
    areas
}

/// Whether four labels, none of them 0, all differ.
#[inline]
pub fn is_four_way([a, b, c, d]: [u32; 4]) -> bool {
    // Each comparison alone is hard to predict, and all together are not.
    (a != b) & (a != c) & (a != d) & (b != c) & (b != d) & (c != d) && a.min(b).min(c).min(d) != 0
}

/// The top left pixel of every block of two by two with four different labels, in reading order. 0 is no label.
pub fn four_way_corners(labels: &Runs<u32>, grid: &Grid) -> Vec<Pixel> {
    labels.corners(grid, is_four_way)
}

impl<T: Copy + PartialEq + Send + Sync> Runs<T> {
    /// The top left pixels of the wanted blocks of two by two, among those whose columns differ.
    /// A block's values are given in reading order.
    pub fn corners(&self, grid: &Grid, is_wanted: impl Fn([T; 4]) -> bool + Sync) -> Vec<Pixel> {
        let in_row = |y: u32| {
            let (upper, lower) = (self.row(y), self.row(y + 1));
            let mut left = grid.wraps.then(|| (upper.get(grid.width - 1), lower.get(grid.width - 1)));
            let is_wanted = &is_wanted;
            upper.zip(lower).filter_map(move |(xs, above, below)| {
                let (above_left, below_left) = left.replace((above, below))?;
                let x = xs.start.checked_sub(1).unwrap_or(grid.width - 1);
                is_wanted([above_left, above, below_left, below]).then_some([x, y])
            })
        };
        parallel::map(grid.height as usize - 1, |y| in_row(y as u32).collect::<Vec<Pixel>>()).concat()
    }
}
