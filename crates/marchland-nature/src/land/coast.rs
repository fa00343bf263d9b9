//! Coasts with bays, capes and islets at every scale, down to a pixel.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pieces, Runs};

use super::PLANNING_CELLS;
use crate::Field;
use crate::field::{between, halved_to, mix, ramp, resampled, smoothed};
use crate::fractal::Fractal;
use crate::places::{cell_km, in_space, row_of_spots, span_km};

/// Each finer octave of a coast has this share of the last one's strength. A half would give a smooth line.
const GAIN: f32 = 0.64;
/// The smoothest and the most broken stretches have these multiples of the roughness.
const VARIETY: [f32; 2] = [0.6, 1.7];
/// The widest bays that a scribble gets, as a share of the side of its land.
const SCRIBBLE_BAYS: f32 = 0.13;
/// As shares of those: how far its line is bent, and the widths within which the lesser noise may move it: in a
/// strait or on a spit, elsewhere, and at the most.
const BEND: f32 = 0.21;
const SHORE_WIDTHS: [f32; 3] = [0.025, 0.08, 0.5];
const SCRIBBLE_ROUGHNESS: f32 = 0.2;

/// The land where a field, with noise of about `roughness` added to it, is above 0.
pub(super) fn shore(field: &Field, widest_km: f32, roughness: f32, grid: &Grid, rng: HashRng) -> Runs<bool> {
    let planning = grid.resized(field.size());
    let moods = Fractal::new(rng.with_text("moods"), 4.0 * widest_km, 2, 0.5);
    let levels = in_space(&planning, |cell, spot| {
        let mood = mix(VARIETY[0], VARIETY[1], ramp(moods.at(spot), [-1.2, 1.8]));
        -field[cell] / (roughness * mood)
    });
    let levels = resampled(&levels, &halved_to(4 * PLANNING_CELLS, grid));
    let noise = Fractal::down_to(rng.with_text("shore"), widest_km, 1.5 * cell_km(grid), GAIN);
    Runs::from_fn(grid.size(), |y| {
        let mut row = vec![0.0; grid.width as usize];
        levels.interpolate_row(grid, [0, y], &mut row);
        row.into_iter().zip(row_of_spots(y, grid)).map(|(level, spot)| noise.exceeds(spot, level)).collect()
    })
}

/// A natural coast near a scribbled one. At a `strength` of 1 it strays by about a fortieth of the land's width.
pub fn roughen(land: &Runs<bool>, strength: f32, grid: &Grid, seed: u64) -> Runs<bool> {
    let (planning, rng) = (&halved_to(PLANNING_CELLS, grid), HashRng::new(seed, "coast"));
    let shares =
        land.resized(halved_to(4 * PLANNING_CELLS, grid).size()).map(f32::from).to_raster().reduced(planning.size());
    let share = shares.cells().iter().map(|&share| f64::from(share)).sum::<f64>() / shares.cells().len() as f64;
    let bay_km = (SCRIBBLE_BAYS * span_km(grid) * (share as f32).sqrt()).max(cell_km(grid));

    // The great bays are bent into the scribble, which loses none of its islands and straits.
    let bends = Fractal::new(rng.with_text("bends"), 1.5 * bay_km, 4, 0.52);
    let bent = in_space(planning, |cell, spot| {
        let stray = |axis: usize| {
            BEND * strength * bay_km * bends.sibling(axis as u32).at(spot) / planning.pixel_km(cell)[axis] as f32
        };
        between(&shares, planning.wraps, [0, 1].map(|axis| cell[axis] as f32 + 0.5 + stray(axis)))
    });
    let [narrow, near, far] = SHORE_WIDTHS.map(|bays| smoothed(&bent, planning, bays * bay_km));
    let inwardness = Field::from_fn(planning.size(), |cell| {
        // Water with land far around it is a strait, and land with water a spit or an island. Neither may be lost.
        let lopsided = (far[cell] - 0.5).abs();
        let own = mix(near[cell], narrow[cell], ramp(lopsided, [0.12, 0.35]));
        let depth = (own - 0.5) * (0.58 + 0.84 * lopsided);
        // Far from the line the field must outgrow the noise, or the open sea would be strewn with islands.
        depth / (1.0 - 3.4 * depth * depth)
    });
    let rough = shore(&inwardness, 0.4 * bay_km, SCRIBBLE_ROUGHNESS * strength, grid, rng);
    without_puddles(&rough, f64::from(bay_km * bay_km) / 60.0, grid)
}

/// The noise leaves little holes behind a shore.
fn without_puddles(land: &Runs<bool>, least_km2: f64, grid: &Grid) -> Runs<bool> {
    let pieces = Pieces::of(land, grid);
    pieces.painted(&pieces.list.iter().map(|piece| piece.value || piece.km2 < least_km2).collect::<Vec<_>>())
}
