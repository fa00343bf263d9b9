//! The highlands: ground that stands far above its foot, and is a ridge or rugged, as the edge of a plateau is not.

use std::borrow::Cow;

use marchland_geo::{Grid, Pieces, Pixel, Raster, Runs};
use marchland_recipe::tables::RangeSettings;

use super::Chart;
use crate::layers::Layers;

/// The foot of a range is found on a grid this many times as coarse as the chart.
const COARSENESS: u32 = 3;
/// As shares of `rise_m`: how far a ridge stands above even its higher side, or else how rugged it is.
const RIDGE_SHARE: f32 = 0.6;
const RUGGED_SHARE: f32 = 0.15;
/// Latitudes, and what the rise is multiplied by there: people live higher up in the tropics.
const TREE_LINE: [(f32, f32); 3] = [(22.0, 1.4), (45.0, 1.0), (65.0, 0.8)];

/// The least standing of each rank, where 1 is that of a wall.
const NEAR_STANDING: f32 = 0.3;
const SLOPE_STANDING: f32 = 0.62;
const SUMMIT_STANDING: f32 = 0.76;
const MASSIF_STANDING: f32 = 1.05;
/// How far a shoulder and a massif lie above their surroundings, as shares of `rise_m`, on cells of the usual size.
const SHOULDER_EMINENCE: f32 = 0.07;
const MASSIF_EMINENCE: f32 = 0.17;
const USUAL_CELL_KM: f64 = 8.0;

/// A highland needs so many cells with a standing of 1, and a hollow in it so many cells to stay one.
const LEAST_CORE_CELLS: usize = 4;
const LEAST_HOLLOW_CELLS: u64 = 45;

#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Rank {
    #[default]
    Lowland,
    /// A crest may run over it.
    Slope,
    /// It is part of the wall where it lies beside a crest, and its highest cells are summits.
    Shoulder,
    /// It is part of the wall wherever it lies.
    Massif,
}

pub(super) struct Highlands {
    pub ranks: Raster<Rank>,
    /// Smoothed heights, in metres. They are known in and around the highlands.
    pub levels: Raster<i16>,
    /// Those that are not lowland, in reading order.
    pub cells: Vec<Pixel>,
}

#[derive(Clone, Copy, Default)]
struct Reading {
    rank: Rank,
    is_core: bool,
    level: i16,
}

pub(super) fn survey(heights: &Raster<f32>, chart: &Chart, layers: &Layers, settings: &RangeSettings) -> Highlands {
    let grid = &chart.grid;
    let heights = match heights.size() == grid.size() {
        true => Cow::Borrowed(heights),
        false => Cow::Owned(mean_heights(heights, grid)),
    };
    let setting = Setting::of(&heights, chart, layers, settings);
    let near = setting.near_highlands().resized(grid.size());
    let stretches = |y: u32| near.row(y).iter().filter(|&(_, is_near)| is_near).map(|(xs, _)| xs);
    let readings = Raster::from_rows(grid.size(), |y, row| {
        for xs in stretches(y) {
            setting.read([xs.start, y], &heights, grid, &mut row[xs.start as usize..xs.end as usize]);
        }
    });

    let near_cells = (0..grid.height).flat_map(|y| stretches(y).flatten().map(move |x| [x, y]));
    let high = near_cells.filter(|&cell| readings[cell].rank > Rank::Lowland);
    let is_high = Runs::from_spans(grid.size(), false, high.map(|[x, y]| (y, x..x + 1, true)));
    let pieces = Pieces::of(&is_high, grid);
    let mut cores = vec![0; pieces.list.len()];
    for (y, xs, piece) in pieces.image.iter().filter(|run| pieces.list[run.2 as usize].value) {
        cores[piece as usize] += xs.filter(|&x| readings[[x, y]].is_core).count();
    }
    let is_kept = |number: usize| match pieces.list[number] {
        piece if piece.value => cores[number] >= LEAST_CORE_CELLS,
        hollow => {
            let above = grid.step(hollow.first, 0, -1).map(|cell| cores[pieces.image.get(cell) as usize]);
            hollow.pixels < LEAST_HOLLOW_CELLS && above.is_some_and(|cores| cores >= LEAST_CORE_CELLS)
        }
    };
    let kept = pieces.painted(&(0..cores.len()).map(is_kept).collect::<Vec<_>>());
    let cells: Vec<Pixel> = kept.iter().filter(|run| run.2).flat_map(|(y, xs, _)| xs.map(move |x| [x, y])).collect();
    let mut ranks = Raster::filled(grid.size(), Rank::Lowland);
    for &cell in &cells {
        ranks[cell] = if readings[cell].rank == Rank::Lowland { Rank::Slope } else { readings[cell].rank };
    }
    Highlands { ranks, levels: readings.map(|reading| reading.level), cells }
}

/// What a cell is compared with, on a coarser grid.
struct Setting {
    around: Raster<f32>,
    /// The ground on the lower side of a range, and on the higher.
    foot: Raster<f32>,
    plinth: Raster<f32>,
    ruggedness: Raster<f32>,
    /// The rise that a wall takes there.
    needed: Raster<f32>,
    rise_m: f32,
    /// What an eminence of 1 is, in metres.
    eminence_m: f32,
}

impl Setting {
    fn of(heights: &Raster<f32>, chart: &Chart, layers: &Layers, settings: &RangeSettings) -> Self {
        let coarse = chart.grid.coarsened(COARSENESS);
        let coarse_km = chart.cell_km * f64::from(COARSENESS);
        let means = mean_heights(heights, &coarse);
        let reach_km = settings.foot_km.max(coarse_km);
        let lowest = extremes(&means, &coarse, reach_km, f32::min);
        let rise_m = *settings.rise_m as f32;
        let ruggedness = layers.ruggedness(&coarse);
        let needed = Raster::from_rows(coarse.size(), |y, row| {
            for (needed, [_, lat]) in row.iter_mut().zip(coarse.row_centres(y)) {
                *needed = rise_m * coarse.projection().map_or(1.0, |_| tree_line(lat.abs() as f32));
            }
        });
        Self {
            around: means.blurred(&coarse, 0.75 * coarse_km),
            foot: lowest.blurred(&coarse, reach_km / 4.0),
            plinth: extremes(&lowest, &coarse, reach_km, f32::max).blurred(&coarse, reach_km / 4.0),
            ruggedness: ruggedness.map_or_else(|| means.map(|_| 0.0), |it| it.blurred(&coarse, 0.6 * coarse_km)),
            needed,
            rise_m,
            eminence_m: rise_m * (chart.cell_km / USUAL_CELL_KM).clamp(0.4, 1.5) as f32,
        }
    }

    /// Where the ground rises enough to be worth reading, with a wide margin.
    fn near_highlands(&self) -> Runs<bool> {
        let rises = |cell: Pixel| self.around[cell] - self.foot[cell] >= NEAR_STANDING * self.needed[cell];
        Runs::from_fn(self.foot.size(), |y| (0..self.foot.size()[0]).map(|x| rises([x, y])).collect())
    }

    /// Reads a stretch of a row.
    fn read(&self, [start, y]: Pixel, heights: &Raster<f32>, grid: &Grid, readings: &mut [Reading]) {
        let fields = [&self.around, &self.foot, &self.plinth, &self.ruggedness, &self.needed];
        let [around, foot, plinth, ruggedness, needed] = fields.map(|field| {
            let mut stretch = vec![0.0; readings.len()];
            field.interpolate_row(grid, [start, y], &mut stretch);
            stretch
        });
        for (x, reading) in readings.iter_mut().enumerate() {
            let level = smoothed(heights, grid, [start + x as u32, y]);
            let standing = |level: f32| {
                let shape = ((level - plinth[x]) / RIDGE_SHARE).max(ruggedness[x] / RUGGED_SHARE) / self.rise_m;
                ((level - foot[x]) / needed[x]).min(shape)
            };
            let (own, eminence) = (standing(level), (level - around[x]) / self.eminence_m);
            let rank = match () {
                () if own >= MASSIF_STANDING && eminence >= MASSIF_EMINENCE => Rank::Massif,
                () if own >= SUMMIT_STANDING && eminence >= SHOULDER_EMINENCE => Rank::Shoulder,
                // A saddle is low, but lies between heights.
                () if own.max(standing(level.midpoint(around[x]))) >= SLOPE_STANDING => Rank::Slope,
                () => Rank::Lowland,
            };
            *reading = Reading { rank, is_core: own >= 1.0, level: level as i16 };
        }
    }
}

/// On a coarser grid, with the sea at 0.
fn mean_heights(heights: &Raster<f32>, coarse: &Grid) -> Raster<f32> {
    heights.means_of(|height| height.max(0.0), coarse.size())
}

fn smoothed(heights: &Raster<f32>, grid: &Grid, cell: Pixel) -> f32 {
    const TAPS: [(i32, f32); 3] = [(-1, 0.21), (0, 0.58), (1, 0.21)];
    let height = |dx: i32, dy: i32| heights[grid.step(cell, dx, dy).unwrap_or(cell)].max(0.0);
    TAPS.iter().flat_map(|&(dy, down)| TAPS.map(|(dx, across)| height(dx, dy) * down * across)).sum()
}

/// The least or the greatest value in a box that reaches so far each way.
fn extremes(field: &Raster<f32>, grid: &Grid, km: f64, pick: impl Fn(f32, f32) -> f32 + Sync) -> Raster<f32> {
    let reach = |y: u32, axis: usize| (km / grid.pixel_km([grid.width / 2, y])[axis]).round().min(32.0) as u32;
    let fold_in =
        |row: &mut [f32], other: &[f32]| row.iter_mut().zip(other).for_each(|(own, &it)| *own = pick(*own, it));
    Raster::from_rows(grid.size(), |y, row| {
        row.copy_from_slice(field.row(y));
        for other in y.saturating_sub(reach(y, 1))..grid.height.min(y + reach(y, 1) + 1) {
            fold_in(row, field.row(other));
        }
        // A box that the seam cuts short misses no range.
        let columns = row.to_vec();
        for shift in 1..=(reach(y, 0) as usize).min(row.len()) {
            fold_in(row, &columns[shift..]);
            fold_in(&mut row[shift..], &columns);
        }
    })
}

fn tree_line(latitude: f32) -> f32 {
    let [(from, low), (to, high)] = if latitude < TREE_LINE[1].0 { [0, 1] } else { [1, 2] }.map(|it| TREE_LINE[it]);
    low + (high - low) * ((latitude - from) / (to - from)).clamp(0.0, 1.0)
}
