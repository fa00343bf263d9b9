//! Finding straits: the shortest gap of open water between each two landmasses that lie close.

use std::ops::Range;

use marchland_geo::{Grid, Pieces, Pixel, Raster, chord_km, parallel};
use marchland_package::{Class, Edge, EdgeKind};
use marchland_recipe::Result;
use marchland_recipe::values::Number;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cut::Board;
use crate::layers::Layers;
use crate::measure::LandMask;

/// The side of the squares in which the greatest landmass is noted, so that open coasts are passed over quickly.
const BLOCK: u32 = 16;
/// A shore looks at most this many pixels out.
const MOST_REACH: f64 = 512.0;

/// Where two landmasses come close.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Gap {
    /// The smaller first.
    masses: [u32; 2],
    shores: [Pixel; 2],
    km: f64,
}

/// By their landmasses, and then from the closest up. They depend on the coasts alone, which few edits move.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Gaps(Vec<Gap>);

/// For each two landmasses, a strait over the first gap that joins passable land and crosses nothing but water.
/// It is left out unless it passes a pixel that `is_wanted`.
pub(super) fn across(Gaps(gaps): &Gaps, board: &Board, is_wanted: &(dyn Fn(Pixel) -> bool + Sync)) -> Vec<Edge> {
    let over = |gap: &Gap| {
        let [a, b] = [board.at(gap.shores[0])?, board.at(gap.shores[1])?];
        if [a, b].iter().any(|&id| board.plot(id).class == Some(Class::Impassable)) {
            return None;
        }
        let pixels = board.grid.between(gap.shores[0], gap.shores[1]);
        let line = pixels.iter().filter_map(|&pixel| board.at(pixel));
        let (land, water): (Vec<_>, Vec<_>) = line.partition(|&id| board.plot(id).is_land());
        let via = water.get(water.len() / 2).filter(|_| land.iter().all(|id| [a, b].contains(id)))?.label();
        Some((super::landed(super::crossing(EdgeKind::Strait, [a, b], Some(via), ""), gap.shores, board), pixels))
    };
    let first = |gaps: &&[Gap]| {
        let (strait, pixels) = gaps.iter().find_map(over)?;
        let is_needed = strait.a != strait.b && !board.touch(super::ends(&strait));
        (is_needed && pixels.into_iter().any(is_wanted)).then_some(strait)
    };
    let pairs: Vec<&[Gap]> = gaps.chunk_by(|a, b| a.masses == b.masses).collect();
    parallel::each(&pairs, first).into_iter().flatten().collect()
}

pub(crate) fn find_gaps(LandMask(land): &LandMask, layers: &Layers, strait_km: &Number<0, 500>) -> Result<Gaps> {
    let masses = Pieces::of(land, &layers.grid);
    let lookout = Lookout::new(&masses, &layers.grid, layers.scale.km(**strait_km));
    let largest = lookout.ranks.iter().copied().max().unwrap_or(WATER);
    let in_row = |y: usize| {
        let mut gaps = Vec::new();
        for (xs, mass) in masses.image.row(y as u32).iter() {
            // Each shore looks for larger landmasses only, so every pair is tried from one side.
            let rank = lookout.ranks[mass as usize];
            if rank != WATER && rank != largest && lookout.may_see_larger(y as u32, xs.clone(), rank) {
                let shores = shore_pixels(&masses, y as u32, xs, mass).into_iter();
                gaps.extend(shores.flat_map(|shore| lookout.gaps_from(shore, mass)));
            }
        }
        gaps
    };
    let mut gaps = parallel::map(layers.grid.height as usize, in_row).concat();
    gaps.par_sort_by(|a, b| a.masses.cmp(&b.masses).then(a.km.total_cmp(&b.km)));
    Ok(Gaps(gaps))
}

/// Orders landmasses by size, from 1.
type Rank = u32;
const WATER: Rank = 0;

struct Lookout<'a> {
    masses: &'a Pieces<bool>,
    grid: &'a Grid,
    limit_km: f64,
    /// By mass.
    ranks: Vec<Rank>,
    /// By block.
    greatest: Raster<Rank>,
}

impl<'a> Lookout<'a> {
    fn new(masses: &'a Pieces<bool>, grid: &'a Grid, limit_km: f64) -> Self {
        let mut by_size: Vec<usize> = (0..masses.list.len()).filter(|&mass| masses.list[mass].value).collect();
        by_size.sort_by_key(|&mass| masses.list[mass].pixels);
        let mut ranks = vec![WATER; masses.list.len()];
        for (rank, mass) in (1..).zip(by_size) {
            ranks[mass] = rank;
        }
        let greatest = Raster::from_rows(grid.size().map(|side| side.div_ceil(BLOCK)), |y, blocks: &mut [Rank]| {
            for y in y * BLOCK..(y * BLOCK + BLOCK).min(grid.height) {
                for (xs, mass) in masses.image.row(y).iter().filter(|&(_, mass)| ranks[mass as usize] != WATER) {
                    for block in &mut blocks[(xs.start / BLOCK) as usize..xs.end.div_ceil(BLOCK) as usize] {
                        *block = ranks[mass as usize].max(*block);
                    }
                }
            }
        });
        Self { masses, grid, limit_km, ranks, greatest }
    }

    /// How many columns a shore looks along, and the rows.
    fn view(&self, from: Pixel) -> (i32, Range<u32>) {
        let [columns, rows] = self.grid.pixel_km(from).map(|side| (self.limit_km / side).min(MOST_REACH) as u32 + 2);
        (columns as i32, from[1].saturating_sub(rows)..(from[1] + rows + 1).min(self.grid.height))
    }

    /// Whether a landmass of a higher rank may be in view from anywhere on a stretch of a row.
    fn may_see_larger(&self, y: u32, xs: Range<u32>, rank: Rank) -> bool {
        let (columns, ys) = self.view([xs.start, y]);
        let mut blocks = ys.start / BLOCK..ys.end.div_ceil(BLOCK);
        // Along a curved row the view changes.
        !self.grid.is_rectilinear() || blocks.any(|row| self.has_larger(row, xs.clone(), columns, rank))
    }

    /// The same, for one row of blocks. It may always be so across the seam.
    fn has_larger(&self, row: u32, xs: Range<u32>, columns: i32, rank: Rank) -> bool {
        let (left, right) = (xs.start.checked_add_signed(-columns), xs.end + columns as u32);
        let blocks = (left.unwrap_or(0) / BLOCK) as usize..right.min(self.grid.width).div_ceil(BLOCK) as usize;
        self.grid.wraps && (left.is_none() || right > self.grid.width)
            || self.greatest.row(row)[blocks].iter().any(|&other| other > rank)
    }

    /// The nearest pixel of each larger landmass within the limit.
    fn gaps_from(&self, from: Pixel, mass: u32) -> Vec<Gap> {
        let (grid, rank) = (self.grid, self.ranks[mass as usize]);
        let (sides, (columns, ys)) = (grid.pixel_km(from), self.view(from));
        let blocks = ys.start / BLOCK..ys.end.div_ceil(BLOCK);
        let blocks =
            blocks.filter(|&row| self.has_larger(row, from[0]..from[0] + 1, columns, rank)).map(|row| row * BLOCK);
        let width = i64::from(grid.width);
        let window = |turn: i64| {
            let x = i64::from(from[0]) + turn;
            let [left, right] = [-columns, columns + 1].map(|dx| (x + i64::from(dx)).clamp(0, width) as u32);
            (left < right && (turn == 0 || grid.wraps)).then_some((x, left..right))
        };
        let windows = [window(0), window(-width), window(width)];
        // Shores are half a pixel nearer than the centres of their pixels.
        let pixel_km = grid.pixel_km2(from).sqrt();

        let mut gaps: Vec<Gap> = Vec::new();
        for y in blocks.flat_map(|top| top.max(ys.start)..(top + BLOCK).min(ys.end)) {
            for (x, window) in windows.iter().flatten().cloned() {
                for (xs, other) in self.masses.image.row(y).within(window) {
                    if self.ranks[other as usize] <= rank {
                        continue;
                    }
                    let column = x.clamp(xs.start.into(), i64::from(xs.end) - 1);
                    let offset = [(column - x) as f64 * sides[0], f64::from(y.abs_diff(from[1])) * sides[1], 0.0];
                    let km = chord_km(offset, [0.0; 3]) - pixel_km;
                    let gap = Gap { masses: [mass, other], shores: [from, [column as u32, y]], km };
                    match gaps.iter_mut().find(|known| known.masses == gap.masses) {
                        Some(known) if km < known.km => *known = gap,
                        None if km <= self.limit_km => gaps.push(gap),
                        _ => {}
                    }
                }
            }
        }
        gaps
    }
}

/// The ends of a run of land, and every other pixel of it that has water above or below.
fn shore_pixels(masses: &Pieces<bool>, y: u32, xs: Range<u32>, mass: u32) -> Vec<Pixel> {
    let beside = [y.wrapping_sub(1), y + 1].into_iter().filter_map(|y| masses.image.rows().get(y as usize));
    let exposed = beside
        .flat_map(|row| row.within(xs.clone()).filter(|&(_, other)| other != mass))
        .flat_map(|(xs, _)| xs.step_by(2));
    let mut columns: Vec<u32> = exposed.chain([xs.start, xs.end - 1]).collect();
    columns.sort_unstable();
    columns.dedup();
    columns.into_iter().map(|x| [x, y]).collect()
}
