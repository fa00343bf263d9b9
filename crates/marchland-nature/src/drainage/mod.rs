//! Which way water runs from each cell of the land.
//!
//! Each cell drains down a steep slope, and each pit is then led out over the lowest way to an outlet (as in Cordonnier's
//! graph of basins). A pit is not filled: its stream is turned round, so the way out winds as a valley does.

mod pits;

use marchland_geo::{Grid, Pixel, RING, Raster, parallel};

use crate::Field;
use crate::fractal::white;

/// A slope counts for between this share of itself and all, by chance, or streams would keep to eight directions.
const LEAST_APPEAL: f32 = 0.25;
/// One thread lists the streams that end in so many rows.
const BAND: u32 = 16;

/// Where a cell's water goes: to a side of the [`RING`], by its number, or as one of these says.
type Way = u8;
const PIT: Way = 8;
const OUTLET: Way = 9;

/// A forest of the land's cells, with a root at each outlet. Every node comes after the one that it drains to.
pub(crate) struct Drainage {
    pub cells: Vec<Pixel>,
    /// The node that each drains to. An outlet is its own.
    pub below: Vec<u32>,
}

impl Drainage {
    /// `is_outlet` holds for the sea, and for whatever else takes water away.
    pub fn of(heights: &Field, is_outlet: &Raster<bool>, grid: &Grid, salt: u32) -> Self {
        let way = |cell: Pixel| if is_outlet[cell] { OUTLET } else { steepest(cell, heights, grid, salt) };
        let mut ways = Raster::from_fn(grid.size(), way);
        pits::lead_out(&mut ways, heights, grid);

        let band =
            |band: usize| Self::ending_in(band as u32 * BAND..grid.height.min((band as u32 + 1) * BAND), &ways, grid);
        let bands = parallel::tasks(grid.height.div_ceil(BAND) as usize, &band);
        let count = bands.iter().map(Self::len).sum();
        let mut all = Self { cells: Vec::with_capacity(count), below: Vec::with_capacity(count) };
        for Self { cells, below } in bands {
            let first = all.len() as u32;
            all.below.extend(below.into_iter().map(|node| first + node));
            all.cells.extend(cells);
        }
        all
    }

    /// The trees of the outlets in some rows. Each is listed depth first, so nodes that follow each other lie together.
    fn ending_in(rows: std::ops::Range<u32>, ways: &Raster<Way>, grid: &Grid) -> Self {
        let (mut own, mut waiting) = (Self { cells: Vec::new(), below: Vec::new() }, Vec::new());
        let feed = |waiting: &mut Vec<(Pixel, u32)>, cell: Pixel, node: usize| {
            for (side, other) in around(cell, grid) {
                if ways[other] == opposite(side) {
                    waiting.push((other, node as u32));
                }
            }
        };
        for y in rows {
            let rows = [y.saturating_sub(1), y, (y + 1).min(grid.height - 1)].map(|y| ways.row(y));
            let is_open_water =
                |x: usize| rows.iter().all(|row| row.get(x.wrapping_sub(1)..x + 2) == Some(&[OUTLET; 3]));
            for x in (0..grid.width).filter(|&x| rows[1][x as usize] == OUTLET && !is_open_water(x as usize)) {
                waiting.push(([x, y], own.len() as u32));
                while let Some((cell, below)) = waiting.pop() {
                    feed(&mut waiting, cell, own.len());
                    own.cells.push(cell);
                    own.below.push(below);
                }
            }
        }
        own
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
        parallel::each(&self.cells, |&cell| value(cell))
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

fn steepest(cell: Pixel, heights: &Field, grid: &Grid, salt: u32) -> Way {
    let [wide, high] = grid.pixel_km(cell).map(|km| km as f32);
    let diagonal = (wide * wide + high * high).sqrt();
    let lengths = [high, diagonal, wide, diagonal];
    let mut best = (0.0, PIT);
    for (side, other) in around(cell, grid) {
        let chance = LEAST_APPEAL + (1.0 - LEAST_APPEAL) * white(salt ^ u32::from(side), cell);
        let appeal = chance * (heights[cell] - heights[other]) / lengths[usize::from(side % 4)];
        best = if appeal > best.0 { (appeal, side) } else { best };
    }
    best.1
}

#[inline]
fn beside(cell: Pixel, side: Way, grid: &Grid) -> Option<Pixel> {
    let &(dx, dy) = RING.get(usize::from(side))?;
    grid.step(cell, dx, dy)
}

#[inline]
fn around(cell: Pixel, grid: &Grid) -> impl Iterator<Item = (Way, Pixel)> {
    (0..PIT).filter_map(move |side| Some((side, beside(cell, side, grid)?)))
}

#[inline]
fn opposite(side: Way) -> Way {
    side ^ 4
}
