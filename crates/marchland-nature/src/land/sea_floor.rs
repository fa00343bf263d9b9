//! The sea's floor: shelves, the abyss, and the ridges and trenches between plates.

use marchland_geo::Grid;
use marchland_geo::hash::HashRng;

use super::PLANNING_CELLS;
use super::plates::{PLANET_SPAN_KM, Plates};
use crate::Field;
use crate::field::{halved_to, mix, ramp, resampled, smoothed};
use crate::fractal::Fractal;
use crate::places::{cell_km, in_space};

/// The depths at a shelf's edge and of a planet's abyss.
const SHELF_M: f32 = 130.0;
const ABYSS_M: f32 = 4700.0;
/// The seas of a smaller map are shallower by this power of its span.
const DEPTH_POWER: f32 = 0.22;
/// The shares of the abyss that a ridge between parting plates takes off, and an arc between colliding ones.
const RIDGE: f32 = 0.35;
const ARC: f32 = 0.45;

/// Metres, below 0. `land` is the share of each cell that is, at any size.
pub fn sea_floor(land: &Field, plates: &Plates, grid: &Grid, seed: u64) -> Field {
    let (planning, rng) = (&halved_to(PLANNING_CELLS, grid), HashRng::new(seed, "sea floor"));
    let (land, range_km) = (land.reduced(planning.size()), plates.range_km);
    let [near, far] = [0.35, 1.5].map(|widths| smoothed(&land, planning, widths * range_km));
    let broad = &halved_to(PLANNING_CELLS / 16, grid);
    let shelves = Fractal::new(rng.with_text("shelves"), 8.0 * range_km, 2, 0.5);
    let both = in_space(broad, |_, spot| {
        let strain = plates.strain(spot);
        [1.0 - RIDGE * strain.spreading - ARC * strain.crest, ramp(shelves.at(spot) - 2.0 * strain.swell, [-1.0, 1.2])]
    });
    let [deeps, shelves] = [0, 1].map(|part| resampled(&both.map(|both| both[part]), planning));
    let hills = Fractal::down_to(rng.with_text("hills"), 2.4 * range_km, 2.2 * cell_km(planning), 0.72);
    let abyss_m = ABYSS_M * libm::powf(plates.span_km / PLANET_SPAN_KM, DEPTH_POWER).min(1.0);
    let depths = in_space(planning, |cell, spot| {
        let nearness = (0.6 * near[cell] + mix(0.1, 0.9, shelves[cell]) * far[cell]).max(0.0).sqrt();
        if nearness > 0.95 {
            return -0.1 * SHELF_M;
        }
        let hills = hills.at(spot);
        let slope = ramp(nearness + 0.026 * hills, [0.66, -0.03]);
        -SHELF_M * mix(0.1, 1.0, ramp(nearness, [0.95, 0.4])) - abyss_m * slope * slope * (deeps[cell] - 0.028 * hills)
    });
    resampled(&depths, grid)
}
