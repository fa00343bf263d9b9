//! Ranges where the user wants them. They are added to the uplift, and cut to their heights once they are carved.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pixel, Raster};

use super::uplift::{CREST_M, RANGE_RELIEF};
use super::{Plates, Uplift};
use crate::Field;
use crate::field::{bell, between, change, mix, ramp, resampled, under};
use crate::fractal::Fractal;
use crate::places::{cell_km, spot_of};

/// A range's peaks are about so many times as high as its mean.
const PEAK_PER_MEAN: f32 = 2.0;
/// Where its profile is above this, a cell is on its crest.
const CREST: f32 = 0.4;

/// A range where the user wants one.
#[derive(Debug, Clone)]
pub struct Sketch {
    /// The pixels of the map along its crest, or all over it.
    pub pixels: Vec<Pixel>,
    /// Of its highest peak. Without this or its width, it is like the map's other ranges.
    pub height_m: Option<f32>,
    /// From foot to foot.
    pub width_km: Option<f32>,
}

/// The highest of the sketches in one cell.
#[derive(Debug, Clone, Copy, Default)]
struct Rise {
    sketch: usize,
    /// 1 on its crest.
    profile: f32,
    mean_m: f32,
}

/// The sketches of a map, as raised ground.
#[derive(Debug)]
pub struct SketchedRanges<'a> {
    sketches: &'a [Sketch],
    rises: Raster<Rise>,
}

impl<'a> SketchedRanges<'a> {
    /// Adds them to an uplift. Each wanders, swells and sinks a little along its line.
    pub fn raise(uplift: &mut Uplift, sketches: &'a [Sketch], plates: &Plates, map: &Grid, seed: u64) -> Self {
        let planning = &map.resized(uplift.mean_m.size());
        let mut rises = Raster::filled(planning.size(), Rise::default());
        for (number, sketch) in sketches.iter().enumerate() {
            let half_km = sketch.width_km.map_or(plates.range_km, |km| km / 3.0).max(cell_km(planning));
            let crest_m = sketch.height_m.map_or(0.8 * CREST_M * plates.height_scale(), |peak| peak / PEAK_PER_MEAN);
            let profiles = profile(sketch, half_km, planning, map);
            let noise = Fractal::new(HashRng::new(seed, "sketches"), 2.5 * half_km, 3, 0.55);
            rises.update(|y, row| {
                for (x, rise) in (0..).zip(row).filter(|&(x, _)| profiles[[x, y]] > 0.0) {
                    let (cell, spot) = ([x, y], spot_of([x, y], planning));
                    let sides = planning.pixel_km(cell).map(|km| km as f32);
                    let stray = |axis: usize| 0.25 * half_km * noise.sibling(axis as u32).at(spot) / sides[axis];
                    let at = [0, 1].map(|axis| cell[axis] as f32 + 0.5 + stray(axis));
                    let profile = between(&profiles, planning.wraps, at);
                    let mean_m = crest_m * profile * (0.9 + 0.14 * noise.at(spot)).max(0.3);
                    if mean_m > rise.mean_m {
                        *rise = Rise { sketch: number, profile, mean_m };
                    }
                }
            });
        }
        let added = Field::from_fn(planning.size(), |cell| (rises[cell].mean_m - uplift.relief_m[cell] / 2.0).max(0.0));
        change(&mut uplift.mean_m, |cell, metres| metres + added[cell]);
        change(&mut uplift.relief_m, |cell, metres| metres + RANGE_RELIEF * added[cell]);
        Self { sketches, rises }
    }

    /// Scales each range that was given a height, so that its highest peak has that.
    pub fn trim(&self, heights: &mut Field, grid: &Grid) {
        if self.sketches.iter().all(|sketch| sketch.height_m.is_none()) {
            return;
        }
        let mut peaks = vec![1.0_f32; self.sketches.len()];
        for cell in (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| [x, y])) {
            let Rise { sketch, profile, .. } = self.rises[under(cell, grid, self.rises.size())];
            if profile > CREST {
                peaks[sketch] = peaks[sketch].max(heights[cell]);
            }
        }
        let gains = self.rises.map(|Rise { sketch, profile, .. }| {
            let gain = self.sketches[sketch].height_m.map_or(1.0, |wanted| (wanted / peaks[sketch]).min(4.0));
            mix(1.0, gain, ramp(profile, [0.0, CREST]))
        });
        let gains = resampled(&gains, grid);
        change(heights, |cell, metres| metres * gains[cell]);
    }
}

/// 1 on a sketch, and falling away from it, with foothills.
fn profile(sketch: &Sketch, half_km: f32, planning: &Grid, grid: &Grid) -> Field {
    const FOOTHILLS: f32 = 0.2;
    let mut is_on = Raster::filled(planning.size(), false);
    for &pixel in &sketch.pixels {
        is_on[planning.pixel_from(grid, pixel)] = true;
    }
    let mut profile = is_on.map(f32::from);
    let cells = (0..planning.height).flat_map(|y| (0..planning.width).map(move |x| [x, y]));
    for rim in cells.filter(|&cell| is_on[cell] && planning.sides(cell).any(|side| !is_on[side])) {
        for (cell, km) in planning.around(rim, (4.0 * half_km).into()) {
            let off = km as f32 / half_km;
            profile[cell] = profile[cell].max(mix(bell(off), bell(off / 1.8), FOOTHILLS));
        }
    }
    profile
}
