//! Detail for a map that is finer than its sources. It is plausible, and is not the real ground.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, RING, Raster};

use crate::Field;
use crate::field::{change, gradient, resampled, smoothed, smoothed_by, weighted_mean, zip};
use crate::fractal::Fractal;
use crate::land::{Uplift, erode};
use crate::places::{cell_km, in_space};

/// Distances, in cells of the source: over which its heights are kept, and over which its roughness is judged.
const KEPT: f32 = 0.45;
const GRAIN: f32 = 0.9;
const SURROUNDINGS: f32 = 0.9;
/// Interpolation has flattened the source, by about this share of what a blur would take from it again.
const CRISPNESS: f32 = 0.35;
/// The ground stands above its valleys by this multiple of the source's roughness, but by no more than it stands above
/// the lowest ground near it. So a plain at the foot of a range stays level.
const RELIEF: f32 = 4.5;
/// Even a plain has this share of its height as relief, and so many metres.
const LEAST_RELIEF: [f32; 2] = [0.02, 3.0];
/// An edge between classes is moved by about this share of a cell of the source.
const STIR: f32 = 0.36;
/// Fields keep half as readily to ground with this slope, in metres for each kilometre.
const HALF_FARMED_SLOPE: f32 = 22.0;

/// Valleys and ridges within `coarse` heights, which are interpolated from cells of `source_km` and are NaN at sea.
/// `is_outlet` holds for water and for the known rivers, which keep the floors of their valleys.
pub fn relief(coarse: &Field, source_km: f32, is_outlet: &Raster<bool>, grid: &Grid, seed: u64) -> Field {
    let planning = &grid.roughly_coarsened(((source_km / cell_km(grid) / 3.0) as u32).max(1));
    let known = coarse.means_of(|metres| f32::from(!metres.is_nan()), planning.size());
    let sums = coarse.means_of(|metres| if metres.is_nan() { 0.0 } else { metres }, planning.size());
    let heights = zip(&sums, &known, |sum, known| sum / known.max(1e-4));
    let around = |field: &Field, cells: f32| smoothed_by(&known, field, planning, cells * source_km);

    let mean_m = zip(&heights, &around(&heights, KEPT), |own, mean| own + CRISPNESS * (own - mean));
    let squares = zip(&heights, &around(&heights, SURROUNDINGS), |own, mean| (own - mean) * (own - mean));
    let roughness = around(&squares, SURROUNDINGS);
    let mut lowest = heights.clone();
    for _ in 0..(1.8 * source_km / cell_km(planning)).ceil() as u32 {
        lowest = Field::from_fn(planning.size(), |cell| {
            RING.into_iter()
                .filter_map(|(dx, dy)| planning.step(cell, dx, dy))
                .map(|it| lowest[it])
                .fold(lowest[cell], f32::min)
        });
    }
    let lowest = smoothed(&lowest, planning, GRAIN * source_km);
    let relief_m = Field::from_fn(planning.size(), |cell| {
        let rugged = (RELIEF * roughness[cell].max(0.0).sqrt()).min(0.9 * (mean_m[cell] - lowest[cell]));
        let least = LEAST_RELIEF[0] * mean_m[cell].abs() + LEAST_RELIEF[1];
        rugged.max(least.min(0.8 * mean_m[cell].abs() + 0.1))
    });
    let uplift = Uplift { mean_m, relief_m, grain_km: GRAIN * source_km };
    let mut fine = erode(&uplift, is_outlet, grid, seed);

    // Over a cell of the source, the ground gets back the source's height.
    let excess = zip(&fine.reduced(planning.size()), &uplift.mean_m, |own, mean| own - mean);
    let excess = resampled(&around(&excess, KEPT), grid);
    change(&mut fine, |cell, own| match coarse[cell] {
        metres if metres.is_nan() => metres,
        metres => (own - excess[cell]).max(metres.min(0.0) + 0.25 * metres.max(0.0)),
    });
    fine
}

/// A field that is interpolated from cells of `source_km`, without their corners. What is NaN stays so.
pub fn rounded(field: &Field, source_km: f32, grid: &Grid) -> Field {
    let known = field.mapped(|value| f32::from(!value.is_nan()));
    let values = field.mapped(|value| if value.is_nan() { 0.0 } else { value });
    let mut smooth = weighted_mean(&values, &known, grid, KEPT * source_km);
    smooth.update(|y, row| {
        for (smooth, &own) in row.iter_mut().zip(field.row(y)) {
            *smooth = if own.is_nan() { own } else { *smooth };
        }
    });
    smooth
}

/// Shares of farmland from cells of `source_km`, moved onto the level ground near them.
pub fn on_level_ground(farmland: &Field, heights: &Field, source_km: f32, grid: &Grid) -> Field {
    let heights = heights.map(|metres| metres.max(0.0));
    let ease = Field::from_fn(grid.size(), |cell| {
        let [across, down] = gradient(&heights, cell, grid).map(|slope| slope / HALF_FARMED_SLOPE);
        1.0 / (1.0 + across * across + down * down)
    });
    let [shares, usual] = [farmland, &ease].map(|field| smoothed(field, grid, 0.5 * source_km));
    Field::from_fn(grid.size(), |cell| (shares[cell] * ease[cell] / usual[cell].max(1e-3)).clamp(0.0, 1.0))
}

/// A smooth shift of every cell, which turns the square edges of a source's classes into winding ones.
#[derive(Debug)]
pub struct Stir<'a> {
    grid: &'a Grid,
    /// In cells, to the right and down.
    shifts: [Field; 2],
}

impl<'a> Stir<'a> {
    /// For a source with cells of `source_km`. `land` is the share of each cell that is, at any size.
    pub fn new(source_km: f32, land: &Field, grid: &'a Grid, seed: u64) -> Self {
        let coarse = &grid.roughly_coarsened(((source_km / cell_km(grid) / 4.0) as u32).max(1));
        let near_land = smoothed(&resampled(land, coarse), coarse, 0.5 * source_km);
        let noise = Fractal::new(HashRng::new(seed, "stir"), 1.7 * source_km, 3, 0.7);
        let shift = |axis: usize| {
            let cells = |cell, spot| {
                STIR * source_km * noise.sibling(axis as u32).at(spot)
                    / grid.pixel_km(grid.pixel_from(coarse, cell))[axis] as f32
            };
            resampled(
                &in_space(coarse, |cell, spot| if near_land[cell] > 1e-4 { cells(cell, spot) } else { 0.0 }),
                grid,
            )
        };
        Self { grid, shifts: [shift(0), shift(1)] }
    }

    /// Some classes, stirred. The default one means "unknown", and never replaces another.
    pub fn apply<T: Copy + Default + PartialEq + Send + Sync>(&self, classes: &Raster<T>) -> Raster<T> {
        Raster::from_fn(self.grid.size(), |cell| {
            let [right, down] =
                self.shifts.each_ref().map(|shifts| (shifts[cell] + 0.5_f32.copysign(shifts[cell])) as i32);
            let other = self.grid.step(cell, right, down).map(|other| classes[other]);
            other.filter(|&class| class != T::default()).unwrap_or(classes[cell])
        })
    }
}
