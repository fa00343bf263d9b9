//! Valleys and ridges, carved from coarse to fine.
//!
//! Ground that is lifted as fast as streams wear it down has a slope that falls with the area drained (the stream power
//! law). Summing those slopes up from the outlets gives branching ridges. Each finer grid starts from the last one's
//! valleys and adds their tributaries, and the result is scaled so that the land keeps its mean heights.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pixel, Raster, parallel};

use super::Uplift;
use crate::Field;
use crate::drainage::Drainage;
use crate::field::{change, mix, resampled, smoothed, zip};
use crate::fractal::white;
use crate::places::cell_km;

/// The coarsest grid has cells of at most this share of the grain.
const COARSEST: f32 = 1.3;
/// For the finest grid, the next and all others: how often it is carved, and how much of the ground each pass replaces.
const PASSES: [(u32, f32); 3] = [(1, 0.45), (2, 0.55), (3, 0.7)];
/// Rock differs: a slope is steeper or gentler by up to this share.
const HARDNESS: f32 = 0.5;
/// The ground is shaken by this share of its relief before water runs over it, where cells are as wide as the grain.
const SHAKE: f32 = 1.3;
/// No peak stands more than so many times the mean relief above its valleys.
const HIGHEST: f32 = 3.0;

/// Heights on a grid, with the valleys that run to the outlets: the sea, and any rivers that are known.
pub fn erode(uplift: &Uplift, is_outlet: &Raster<bool>, grid: &Grid, seed: u64) -> Field {
    let is_too_fine =
        |grid: &&Grid| 2.0 * cell_km(grid) <= COARSEST * uplift.grain_km && grid.width.min(grid.height) >= 16;
    let mut grids = vec![grid.clone()];
    while let Some(last) = grids.last().filter(is_too_fine) {
        grids.push(last.roughly_coarsened(2));
    }
    let (rng, outlets) = (HashRng::new(seed, "erosion"), is_outlet.map(f32::from));
    let mut relief = uplift.relief_m.clone();
    for (number, grid) in grids.iter().enumerate().skip(1).rev() {
        let level = Level::new(uplift, outlets.reduced(grid.size()).map(|share| share > 0.5), grid);
        relief = level.carve(&relief, PASSES[number.min(PASSES.len() - 1)], rng);
    }
    let finest = Level::new(uplift, is_outlet.clone(), grid);
    finest.heights(finest.carve(&relief, PASSES[0], rng))
}

/// One of the grids.
struct Level<'a> {
    grid: &'a Grid,
    is_outlet: Raster<bool>,
    /// Of the valleys.
    floors: Field,
    /// The mean height above those, and 0 at an outlet.
    wanted: Field,
    /// That, over the grain.
    broadly_wanted: Field,
    grain_km: f32,
}

impl<'a> Level<'a> {
    fn new(uplift: &Uplift, is_outlet: Raster<bool>, grid: &'a Grid) -> Self {
        let floors = resampled(&zip(&uplift.mean_m, &uplift.relief_m, |mean, relief| mean - relief), grid);
        let mut wanted = resampled(&uplift.relief_m, grid);
        change(&mut wanted, |cell, wanted| if is_outlet[cell] { 0.0 } else { wanted });
        let broadly_wanted = smoothed(&wanted, grid, uplift.grain_km);
        Self { grid, is_outlet, floors, wanted, broadly_wanted, grain_km: uplift.grain_km }
    }

    /// The heights above the floors, from those on a coarser grid.
    fn carve(&self, coarser: &Field, (passes, renewal): (u32, f32), rng: HashRng) -> Field {
        let mut relief = resampled(coarser, self.grid);
        for pass in 0..passes {
            let steady =
                self.scaled(self.steady(&relief, rng.with(self.grid.width.into()).with(pass.into()).bits() as u32));
            change(&mut relief, |cell, old| if self.is_outlet[cell] { 0.0 } else { mix(old, steady[cell], renewal) });
        }
        relief
    }

    /// The relief that the streams on some ground would come to, in proportion.
    fn steady(&self, relief: &Field, salt: u32) -> Field {
        let Self { grid, is_outlet, floors, wanted, grain_km, .. } = self;
        let chance = |cell: Pixel, what: u32| 2.0 * white(salt ^ what, cell) - 1.0;
        let coarseness = cell_km(grid) / grain_km;
        let shake = SHAKE * coarseness.sqrt();
        let mut ground = Field::from_fn(grid.size(), |cell| match is_outlet[cell] {
            true => floors[cell],
            false => floors[cell] + relief[cell] + shake * wanted[cell] * chance(cell, 1),
        });
        let drainage = Drainage::of(&ground, is_outlet, grid, salt);
        let drained = drainage.accumulate(vec![1.0; drainage.len()]);
        let mut rises = parallel::map(drainage.len(), |node| {
            let (cell, below) = (drainage.cells[node], drainage.cells[drainage.below[node] as usize]);
            let steps = (u32::from(cell[0] != below[0]) + u32::from(cell[1] != below[1])) as f32;
            // The slope falls with the area to the power of three eighths.
            let root = drained[node].sqrt().sqrt();
            wanted[cell] * (steps / (root * root * root)).sqrt() * (1.0 + HARDNESS * chance(cell, 2))
        });
        // A river forgets the ground that it has left far behind, so a plain beyond a range is not raised by it.
        let memory = 1.0 - (coarseness / 4.0).min(0.5);
        for (node, below) in drainage.upstream() {
            rises[node] += memory * rises[below];
        }
        change(&mut ground, |_, _| 0.0);
        drainage.scatter(&rises, &mut ground);
        ground
    }

    /// The same shapes, with the wanted mean.
    fn scaled(&self, mut relief: Field) -> Field {
        let found = smoothed(&relief, self.grid, self.grain_km);
        change(&mut relief, |cell, own| own * self.broadly_wanted[cell] / found[cell].max(1e-3));
        relief
    }

    /// Silt levels the valleys, and the ridges stand out the more.
    fn heights(&self, mut relief: Field) -> Field {
        change(&mut relief, |cell, own| {
            let share = (own / self.wanted[cell].max(1e-3)).max(0.0);
            let sharp = share * share.sqrt();
            self.wanted[cell] * sharp / (1.0 + (sharp / HIGHEST) * (sharp / HIGHEST)).sqrt()
        });
        let mut heights = self.scaled(relief);
        change(&mut heights, |cell, relief| self.floors[cell] + relief);
        heights
    }
}
