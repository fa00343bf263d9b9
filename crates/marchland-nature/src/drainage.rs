//! Which way water runs from each cell of the land.
//!
//! The land is entered from its outlets, always at the lowest cell that has been reached (Barnes's Priority-Flood). A pit is
//! not filled: the search runs down into it from its sill, so the way out winds as a valley does and is never ruled.

use marchland_geo::{Grid, Pixel, RING, Raster};

use crate::Field;
use crate::fractal::white;

/// Heights are queued in so many steps, which are finest for the lowest ground.
const LEVELS: usize = 1 << 15;
/// A slope counts for between this share of itself and all, by chance, or streams would keep to eight directions.
const LEAST_APPEAL: f32 = 0.25;
/// Water leaves by the edge of the map only where that is this much easier than the way to the sea.
const EDGE_TOLL_M: f32 = 30.0;

/// What the search knows of a cell. Any lesser number is the cell's node.
const UNSEEN: u32 = u32::MAX;
const QUEUED: u32 = u32::MAX - 1;
const WATER: u32 = u32::MAX - 2;

/// A forest of the land's cells, with a root at each outlet. Every node comes after the one that it drains to.
pub(crate) struct Drainage {
    pub cells: Vec<Pixel>,
    /// The node that each drains to. An outlet is its own.
    pub below: Vec<u32>,
}

impl Drainage {
    /// `is_outlet` holds for the sea, and for whatever else takes water away.
    pub fn of(heights: &Field, is_outlet: &Raster<bool>, grid: &Grid, salt: u32) -> Self {
        let mut states =
            Raster::from_fn(grid.size(), |cell| (heights[cell], if is_outlet[cell] { WATER } else { UNSEEN }));
        let (starts, mut queue) = (shores(is_outlet, grid), Queue::for_heights(heights));
        for &cell in &starts {
            queue.push(cell, heights[cell] + if is_outlet[cell] { 0.0 } else { EDGE_TOLL_M });
        }
        let mut drainage = Self { cells: Vec::new(), below: Vec::new() };
        while let Some(cell) = queue.pop() {
            let (height, state) = states[cell];
            if state < WATER {
                continue;
            }
            let node = drainage.cells.len() as u32;
            let [wide, high] = grid.pixel_km(cell).map(|km| km as f32);
            let diagonal = (wide * wide + high * high).sqrt();
            let mut best = (f32::MIN, node);
            for (side, (dx, dy)) in (0..).zip(RING) {
                let Some(other) = grid.step(cell, dx, dy) else { continue };
                match states[other] {
                    (level, UNSEEN) => {
                        states[other].1 = QUEUED;
                        queue.push(other, level);
                    }
                    (_, QUEUED | WATER) => {}
                    (level, below) => {
                        let km = if dx == 0 {
                            high
                        } else if dy == 0 {
                            wide
                        } else {
                            diagonal
                        };
                        let chance = white(salt ^ side, cell);
                        let appeal = (height - level) / km * (LEAST_APPEAL + (1.0 - LEAST_APPEAL) * chance);
                        if appeal > best.0 {
                            best = (appeal, below);
                        }
                    }
                }
            }
            states[cell].1 = node;
            drainage.cells.push(cell);
            drainage.below.push(if state == QUEUED { best.1 } else { node });
        }
        drainage
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Each node that is no outlet, with the one that it drains to, from the mouths up.
    pub fn upstream(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.below.iter().enumerate().map(|(node, &below)| (node, below as usize)).filter(|(node, below)| node != below)
    }

    /// A value for each node.
    pub fn gather(&self, value: impl Fn(Pixel) -> f32 + Sync) -> Vec<f32> {
        marchland_geo::parallel::each(&self.cells, |&cell| value(cell))
    }

    /// For each node, the sum of its own amount and of all that drain to it.
    pub fn accumulate(&self, mut amounts: Vec<f32>) -> Vec<f32> {
        for (node, below) in self.upstream().rev() {
            amounts[below] += amounts[node];
        }
        amounts
    }

    /// Writes each node's value to its cell.
    pub fn scatter(&self, values: &[f32], field: &mut Field) {
        for (&cell, &value) in self.cells.iter().zip(values) {
            field[cell] = value;
        }
    }
}

/// The outlets that touch land, and the land at the edge of the map.
fn shores(is_outlet: &Raster<bool>, grid: &Grid) -> Vec<Pixel> {
    let in_row = |y: usize| {
        let rows = [y.saturating_sub(1), y, (y + 1).min(grid.height as usize - 1)].map(|y| is_outlet.row(y as u32));
        let has_land: Vec<bool> = (0..grid.width as usize).map(|x| !(rows[0][x] & rows[1][x] & rows[2][x])).collect();
        let is_start = |&cell: &Pixel| match is_outlet[cell] {
            true => (-1..=1).filter_map(|dx| grid.step(cell, dx, 0)).any(|[x, _]| has_land[x as usize]),
            false => grid.step(cell, -1, -1).is_none() || grid.step(cell, 1, 1).is_none(),
        };
        (0..grid.width).map(|x| [x, y as u32]).filter(is_start).collect::<Vec<_>>()
    };
    marchland_geo::parallel::map(grid.height as usize, in_row).concat()
}

/// Cells by their height, in buckets.
struct Queue {
    buckets: Vec<Vec<[u16; 2]>>,
    lowest_bucket: usize,
    lowest_m: f32,
    steps_per_root: f32,
}

impl Queue {
    fn for_heights(heights: &Field) -> Self {
        let extremes = |[low, high]: [f32; 2], &height: &f32| [low.min(height), high.max(height)];
        let [lowest_m, highest_m] = heights.cells().iter().fold([0.0; 2], extremes);
        let levels = LEVELS.min(heights.cells().len());
        let steps_per_root = (levels - 1) as f32 / (highest_m + EDGE_TOLL_M - lowest_m).sqrt();
        Self { buckets: vec![Vec::new(); levels + 1], lowest_bucket: levels, lowest_m, steps_per_root }
    }

    #[inline]
    fn push(&mut self, cell: Pixel, height: f32) {
        let bucket = ((height - self.lowest_m).sqrt() * self.steps_per_root) as usize;
        self.buckets[bucket].push(cell.map(|axis| axis as u16));
        self.lowest_bucket = self.lowest_bucket.min(bucket);
    }

    #[inline]
    fn pop(&mut self) -> Option<Pixel> {
        loop {
            match self.buckets.get_mut(self.lowest_bucket)?.pop() {
                Some(cell) => return Some(cell.map(u32::from)),
                None => self.lowest_bucket += 1,
            }
        }
    }
}
