//! The broad shape of the land before rivers carve it: lowlands, plateaus, worn hills and young ranges.

use marchland_geo::Grid;
use marchland_geo::hash::HashRng;

use super::{PLANNING_CELLS, Plates};
use crate::Field;
use crate::field::{bell, change, halved_to, level_below, mix, ramp, smoothed};
use crate::fractal::Fractal;
use crate::places::{cell_km, in_space};

/// The mean height of the ground at the foot of what counts as mountains, and along a planet's greatest crests.
const FOOT_M: f32 = 1150.0;
pub(super) const CREST_M: f32 = 3700.0;
/// On a small map the hills lie closer together, so they shrink by this power of what the ranges do, or no plain would be left.
const GENTLENESS: f32 = 3.2;
/// The heights of the lowlands far inland, of a tableland above them, of worn hills, and of the plateau behind a range.
const LOWLAND_M: f32 = 260.0;
const TABLELAND_M: f32 = 620.0;
const HILLS_M: f32 = 480.0;
const PLATEAU_M: f32 = 1500.0;
/// How far a rift sinks the ground, as a share of its height.
const RIFT: f32 = 0.7;
/// The share of each sort of ground that stands above its valleys' floors.
const LOWLAND_RELIEF: f32 = 0.55;
const TABLELAND_RELIEF: f32 = 0.25;
pub(super) const RANGE_RELIEF: f32 = 0.8;

/// The land as it would be seen from afar.
#[derive(Debug)]
pub struct Uplift {
    /// The mean height around each cell.
    pub mean_m: Field,
    /// How much of that stands above the floors of the valleys.
    pub relief_m: Field,
    /// The distance over which those means are taken.
    pub grain_km: f32,
}

impl Uplift {
    /// Lowers the ground along rivers that are given, so that they lie in basins. `rivers` is above 0 on them.
    pub fn yield_to(&mut self, rivers: &Field, grid: &Grid) {
        const SINKING: f32 = 0.7;
        let planning = grid.resized(self.mean_m.size());
        let crossed = rivers.reduced(planning.size()).map(|share| f32::from(share > 0.0));
        let near = smoothed(&crossed, &planning, self.grain_km);
        let gain = 2.5 * self.grain_km / cell_km(&planning);
        for field in [&mut self.mean_m, &mut self.relief_m] {
            change(field, |cell, metres| metres * (1.0 - SINKING * ramp(gain * near[cell], [0.0, 1.2])));
        }
    }

    /// `land` is the share of each cell that is, at any size. The plates make the share `mountains` of it mountainous.
    pub fn of(land: &Field, plates: &Plates, mountains: f32, grid: &Grid, seed: u64) -> Self {
        let planning = &planning_of(grid);
        let (land, rng) = (&land.reduced(planning.size()), HashRng::new(seed, "uplift"));
        let range_km = plates.range_km;
        let scale = plates.height_scale();
        let gentle = libm::powf(scale, GENTLENESS);
        let [shore, inland, interior] = [0.3, 1.3, 4.0].map(|widths| smoothed(land, planning, widths * range_km));
        let strains =
            in_space(planning, |cell, spot| Some(spot).filter(|_| shore[cell] > 0.0).map(|it| plates.strain(it)));
        let noise = |purpose: &str, widths: f32, octaves| {
            Fractal::new(rng.with_text(purpose), widths * range_km, octaves, 0.55)
        };

        let (margins, folds, massifs) = (noise("margins", 22.0, 2), noise("folds", 4.5, 2), noise("massifs", 2.2, 3));
        let folding = in_space(planning, |cell, spot| {
            let Some(strain) = strains[cell] else { return 0.0 };
            let cordillera = bell((inland[cell] - 0.76) / 0.15) * ramp(margins.at(spot), [0.3, 1.5]);
            let belt = strain.crest.max(0.85 * cordillera) + 0.22 * strain.swell;
            // Chains branch and part within a belt, with basins between them.
            let chains = 0.55 + 0.6 * bell(folds.at(spot) / 0.55);
            (belt + 0.03) * chains * (1.0 + 0.21 * massifs.at(spot)).max(0.2)
        });
        let foot = level_below(mountains, &folding, |cell| land[cell], planning).max(1e-6);
        let top = level_below(0.03 * mountains, &folding, |cell| land[cell], planning).max(1.5 * foot);
        let presence = ramp(mountains, [0.0, 0.03]);

        let (rolls, tables, worn, belts) =
            (noise("rolls", 7.0, 4), noise("tables", 13.0, 4), noise("worn", 11.0, 3), noise("belts", 14.0, 1));
        let both = in_space(planning, |cell, spot| {
            let Some(strain) = strains[cell] else { return [1.0, 0.0] };
            let [shore, inland, interior] = [&shore, &inland, &interior].map(|share| ramp(share[cell], [0.35, 1.05]));
            let lowland = LOWLAND_M * (0.3 + 0.25 * inland + 0.45 * interior) * (1.0 + 0.3 * rolls.at(spot)).max(0.2);
            let table = tables.at(spot);
            let plateau = presence * PLATEAU_M * strain.swell * strain.swell * ramp(-table, [0.0, 1.2]);
            let tableland = (TABLELAND_M * ramp(table, [0.55, 1.25]) + plateau) * inland;
            let ridges = bell(worn.at(spot) / 0.42) * ramp(belts.at(spot), [-0.5, 1.0]);
            let hills = HILLS_M * (ridges + 0.5 * ramp(massifs.sibling(0).at(spot), [0.3, 2.2]));
            let rise = (folding[cell] - foot) / (top - foot);
            let range = match rise > 0.0 {
                true => mix(FOOT_M, CREST_M, rise.min(1.0) + 0.3 * (rise - 1.0).clamp(0.0, 1.0)),
                false => FOOT_M * libm::powf(folding[cell] / foot, 3.5),
            };
            let rugged = (gentle * hills + scale * presence * range) * (0.4 + 0.6 * shore);
            let [lowland, tableland] =
                [lowland, tableland].map(|metres| gentle * metres * (1.0 - RIFT * strain.rift) * (0.45 + 0.55 * shore));
            [
                lowland + tableland + rugged,
                LOWLAND_RELIEF * lowland + TABLELAND_RELIEF * tableland + RANGE_RELIEF * rugged,
            ]
        });
        Self { mean_m: both.map(|[mean, _]| mean), relief_m: both.map(|[_, relief]| relief), grain_km: 0.9 * range_km }
    }
}

/// The grid of a map's uplift.
pub(super) fn planning_of(grid: &Grid) -> Grid {
    halved_to(PLANNING_CELLS / 4, grid)
}
