//! Coasts with bays, capes and islets at every scale, down to a pixel.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pieces, Pixel, Runs};

use super::PLANNING_CELLS;
use crate::Field;
use crate::field::{between, halved_to, mix, ramp, resampled, smoothed, zip};
use crate::fractal::Fractal;
use crate::places::{cell_km, in_space, row_of_spots, span_km};

/// Each finer octave of a coast has this share of the last one's strength. A half would give a smooth line.
const GAIN: f32 = 0.64;
/// The smoothest and the most broken stretches have these multiples of the roughness.
const VARIETY: [f32; 2] = [0.6, 1.7];
/// The widest bays that a scribble gets, as a share of the side of its land.
const SCRIBBLE_BAYS: f32 = 0.13;
/// As shares of those: how far its line is bent, and the widths over which it is blurred for the lesser noise to move it.
const BEND: f32 = 0.21;
const SHORE_WIDTHS: [f32; 3] = [0.08, 0.22, 0.5];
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

    let blurs = SHORE_WIDTHS.map(|bays| smoothed(&shares, planning, bays * bay_km));
    let depths = zip(&blurs[0], &blurs[2], |near, far| mix(near, far, 0.42) - 0.5);
    let bends = Bends::new(bay_km, strength, planning, rng);
    let narrows = bends.carry(&narrows(&shares, &blurs, bay_km, planning), planning);
    let depths = Field::from_fn(planning.size(), |cell| match narrows[cell] {
        0.0 => between(&depths, planning.wraps, bends.follow(cell, 1.0)),
        // Neither the bends nor the noise may close a strait or cut a spit.
        side => 0.5_f32.copysign(side),
    });
    // Far from the line the field must outgrow the noise, or the open sea would be strewn with islands.
    let inwardness = depths.map(|depth| depth / (1.0 - 3.4 * depth * depth));
    let rough = shore(&inwardness, 0.4 * bay_km, SCRIBBLE_ROUGHNESS * strength, grid, rng);
    without_puddles(&rough, f64::from(bay_km * bay_km) / 60.0, grid)
}

/// Above 0 along the middle of a spit and below 0 along that of a strait, where a blur of the land has a crest or a trough.
fn narrows(shares: &Field, blurs: &[Field; 3], bay_km: f32, grid: &Grid) -> Field {
    const ACROSS: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [0.7, 0.7], [0.7, -0.7]];
    const LEAST_FALL: f32 = 0.08;
    let reaches = SHORE_WIDTHS.map(|bays| 1.5 * bays * bay_km / cell_km(grid));
    Field::from_fn(grid.size(), |cell| {
        let side = (shares[cell] - 0.5).signum();
        let fall = |blur: usize, way: [f32; 2]| {
            let aside = [0, 1].map(|axis| cell[axis] as f32 + 0.5 + reaches[blur] * way[axis]);
            side * (blurs[blur][cell] - between(&blurs[blur], grid.wraps, aside))
        };
        let near_shore = (0..2).filter(|_| (blurs[1][cell] - 0.5).abs() < 0.49);
        let falls =
            near_shore.flat_map(|blur| ACROSS.map(|way| fall(blur, way).min(fall(blur, way.map(|axis| -axis)))));
        side * (falls.fold(0.0, f32::max) - LEAST_FALL).max(0.0)
    })
}

/// The great bays and capes that are bent into a scribble.
struct Bends {
    /// In cells, to the right and down.
    steps: [Field; 2],
    wraps: bool,
}

impl Bends {
    /// In a single step they would fold over.
    const STEPS: u32 = 4;

    fn new(bay_km: f32, strength: f32, grid: &Grid, rng: HashRng) -> Self {
        let noise = Fractal::new(rng.with_text("bends"), 1.5 * bay_km, 3, 0.5);
        let step_km = BEND * strength * bay_km / Self::STEPS as f32;
        let along = |axis: usize| {
            in_space(grid, |cell, spot| {
                step_km * noise.sibling(axis as u32).at(spot) / grid.pixel_km(cell)[axis] as f32
            })
        };
        Self { steps: [0, 1].map(along), wraps: grid.wraps }
    }

    /// Moves lines of cells that are not 0 without breaking them. Where two are pressed together, the stronger stays.
    fn carry(&self, lines: &Field, grid: &Grid) -> Field {
        let moved = |cell: Pixel| {
            let [x, y] = self.follow(cell, -1.0).map(|axis| axis.floor() as i64);
            grid.pixel(x, y)
        };
        let mut carried = Field::filled(grid.size(), 0.0);
        let cells = (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| [x, y]));
        for cell in cells.filter(|&cell| lines[cell] != 0.0) {
            for on in grid.sides(cell).filter_map(|side| Some(grid.between(moved(cell)?, moved(side)?))).flatten() {
                carried[on] = if lines[cell].abs() > carried[on].abs() { lines[cell] } else { carried[on] };
            }
        }
        carried
    }

    /// Where a cell comes from in the `direction` 1, and where it goes in -1.
    fn follow(&self, cell: Pixel, direction: f32) -> [f32; 2] {
        let step =
            |at: [f32; 2], _| [0, 1].map(|axis| at[axis] + direction * between(&self.steps[axis], self.wraps, at));
        (0..Self::STEPS).fold(cell.map(|axis| axis as f32 + 0.5), step)
    }
}

/// The land, with each body of water filled that is smaller than a sea and does not reach the map's edge.
pub fn without_holes(land: &Runs<bool>, least_sea_km2: f64, grid: &Grid) -> Runs<bool> {
    let pieces = Pieces::of(land, grid);
    let mut is_land: Vec<bool> = pieces.list.iter().map(|piece| piece.value || piece.km2 < least_sea_km2).collect();
    for (y, xs, number) in pieces.image.iter() {
        if grid.step([xs.start, y], -1, -1).is_none() || grid.step([xs.end - 1, y], 1, 1).is_none() {
            is_land[number as usize] = pieces.list[number as usize].value;
        }
    }
    pieces.painted(&is_land)
}

/// The noise leaves little holes behind a shore. Unlike [`without_holes`], this fills those at the map's edge too.
fn without_puddles(land: &Runs<bool>, least_km2: f64, grid: &Grid) -> Runs<bool> {
    let pieces = Pieces::of(land, grid);
    pieces.painted(&pieces.list.iter().map(|piece| piece.value || piece.km2 < least_km2).collect::<Vec<_>>())
}
