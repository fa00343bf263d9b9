//! Where the labels of a raster meet.

use std::f64::consts::FRAC_PI_4;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::runs::BAND;
use crate::{Grid, Pixel, Runs, parallel};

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
    let in_band = |band: u32| {
        let mut lengths: FxHashMap<u64, f64> = FxHashMap::default();
        let mut add = |a: u32, b: u32, km: f64| {
            *lengths.entry(u64::from(a.min(b)) << 32 | u64::from(a.max(b))).or_default() += km
        };
        for y in band * BAND..(band * BAND + BAND).min(grid.height) {
            let row = labels.row(y);
            let mut left = row.get(if grid.wraps { grid.width - 1 } else { 0 });
            for (xs, label) in row.iter() {
                if label != left {
                    add(left, label, grid.pixel_km([xs.start, y])[1]);
                }
                left = label;
            }
            if y + 1 < grid.height {
                for (xs, above, below) in row.zip(labels.row(y + 1)).filter(|(_, above, below)| above != below) {
                    add(above, below, grid.pixel_km([xs.start, y])[0] * xs.len() as f64);
                }
            }
        }
        lengths.into_iter().map(|(pair, km)| Contact { a: (pair >> 32) as u32, b: pair as u32, km: km * FRAC_PI_4 })
    };
    let mut found: Vec<Contact> =
        (0..grid.height.div_ceil(BAND)).into_par_iter().with_max_len(1).flat_map_iter(in_band).collect();
    found.par_sort_by_key(|contact| (contact.a, contact.b));
    found.dedup_by(|later, kept| {
        let is_same = (later.a, later.b) == (kept.a, kept.b);
        kept.km += if is_same { later.km } else { 0.0 };
        is_same
    });
    found
}

/// For each label below `count`, the area that it has of each label of another raster, in order of those.
pub fn overlay(labels: &Runs<u32>, count: usize, others: &Runs<u32>, grid: &Grid) -> Vec<Vec<(u32, f64)>> {
    let both = labels.zip(others, |label, other| (label, other));
    let mut areas = vec![Vec::<(u32, f64)>::new(); count];
    for ((label, other), km2) in both.by_band(|km2: &mut f64, y, xs, _| *km2 += grid.run_km2(y, xs)) {
        let areas = &mut areas[label as usize];
        match areas.binary_search_by_key(&other, |area| area.0) {
            Ok(index) => areas[index].1 += km2,
            Err(index) => areas.insert(index, (other, km2)),
        }
    }
    areas
}

/// Whether four labels, none of them 0, all differ.
pub fn is_four_way([a, b, c, d]: [u32; 4]) -> bool {
    a != b && a != c && a != d && b != c && b != d && c != d && a.min(b).min(c).min(d) != 0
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
