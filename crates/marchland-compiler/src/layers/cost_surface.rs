//! What it costs the flood to cross each pixel of land. Fronts slow down on rivers and ridges, so they meet there.

use std::ops::Range;
use std::sync::Arc;

use marchland_geo::flood::{Seed, TILE, flood};
use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Noise, Octave, Pixel, Raster, Runs, parallel};
use marchland_package::River;
use marchland_recipe::tables::{BorderSettings, Octaves};

use super::{Layers, middle_row};

/// The cost of level ground. It leaves room in a byte for easier ground and for rivers.
const LEVEL: f32 = 6.0;
/// Between these depths below its surroundings, a river ceases to be a border.
const VALLEY_DEPTHS_M: [f32; 2] = [90.0, 240.0];

/// The noise of some octaves on a grid with `shrink` pixels to a cell.
pub(crate) fn noise_of(Octaves(octaves): &Octaves, rng: HashRng, shrink: f64) -> Noise {
    let octaves = octaves.iter().map(|(pixels, strength)| Octave { pixels: **pixels / shrink, strength: **strength });
    Noise::new(rng, &octaves.collect::<Vec<_>>())
}

pub(crate) struct CostSurface {
    pub grid: Grid,
    /// The cost before noise, on the survey.
    relief: Option<Arc<Raster<f32>>>,
    noise: Option<Noise>,
    /// The cost of each river pixel, and 0 elsewhere.
    rivers: Runs<u8>,
}

impl CostSurface {
    /// The costs at full size.
    pub fn new(layers: &Layers, settings: &BorderSettings, seed: u64) -> Self {
        let noise = noise_of(&settings.noise, HashRng::new(seed, "borders"), 1.0).exponential();
        let [least, most] = settings.ridge_limits.map(|limit| *limit as f32);
        let ridge_m = *settings.ridge_m as f32;
        let cost =
            |ridge: f32| if ridge == 0.0 { LEVEL } else { LEVEL * libm::expf(ridge / ridge_m).min(most).max(least) };
        let (rivers, relief) = parallel::join(
            || rivers(&layers.grid, layers, settings),
            || layers.ridges.as_ref().map(|ridges| Arc::new(ridges.map(cost))),
        );
        Self { grid: layers.grid.clone(), relief, noise: Some(noise), rivers }
    }

    /// The costs on a coarser grid of the map, as its rivers and ridges alone make them.
    pub fn without_noise(&self, grid: &Grid, layers: &Layers, settings: &BorderSettings) -> Self {
        Self { grid: grid.clone(), relief: self.relief.clone(), noise: None, rivers: rivers(grid, layers, settings) }
    }

    pub fn is_river(&self, pixel: Pixel) -> bool {
        self.rivers.get(pixel) != 0
    }

    /// Floods `zones` at these costs.
    pub fn flood(&self, zones: &Runs<u32>, seeds: &[Seed]) -> Runs<u32> {
        flood(&self.grid, zones, seeds, |start, costs| self.fill(start, costs))
    }

    /// The cost of each pixel in a stretch of a row.
    pub fn along(&self, y: u32, xs: Range<u32>) -> Vec<u8> {
        let (first, mut costs) = (xs.start / TILE * TILE, Vec::new());
        for start in (first..xs.end).step_by(TILE as usize) {
            let mut tile = vec![0; TILE.min(self.grid.width - start) as usize];
            self.fill([start, y], &mut tile);
            costs.extend(tile);
        }
        costs[(xs.start - first) as usize..(xs.end - first) as usize].to_vec()
    }

    fn fill(&self, [start, y]: Pixel, costs: &mut [u8]) {
        let mut smooth = [LEVEL; TILE as usize];
        if let Some(relief) = &self.relief {
            relief.interpolate_row(&self.grid, [start, y], &mut smooth[..costs.len()]);
        }
        if let Some(noise) = &self.noise {
            smooth.iter_mut().zip(noise.stretch([start, y])).for_each(|(smooth, noise)| *smooth *= noise);
        }
        // Adding 2²³ leaves the rounded number in the lowest bits, which unlike a cast is done with vectors.
        costs
            .iter_mut()
            .zip(smooth)
            .for_each(|(cost, smooth)| *cost = (smooth.clamp(1.0, 16.0 * LEVEL) + 8_388_608.0).to_bits() as u8);
        for (xs, river) in self.rivers.row(y).within(start..start + costs.len() as u32).filter(|(_, river)| *river != 0)
        {
            costs[(xs.start - start) as usize..(xs.end - start) as usize]
                .iter_mut()
                .for_each(|cost| *cost = river.max(*cost));
        }
    }
}

fn rivers(grid: &Grid, layers: &Layers, settings: &BorderSettings) -> Runs<u8> {
    let shrink = f64::from(layers.grid.width) / f64::from(grid.width);
    // A river in a deep valley joins its banks, and does not part them.
    let width_share = |pixel: Pixel| {
        let depth = layers.ridges.as_ref().map_or(0.0, |ridges| -ridges[layers.survey.pixel_from(&layers.grid, pixel)]);
        let [shallow, deep] = VALLEY_DEPTHS_M;
        f64::from(((deep - depth) / (deep - shallow)).clamp(0.0, 1.0))
    };
    let spans = |river: &River| {
        let pixels = settings.river_pixels.iter().take(river.size.into()).next_back().map_or(0.0, |pixels| **pixels);
        let span = |&pixel: &Pixel| {
            let [x, y] = grid.pixel_from(&layers.grid, pixel);
            (y, x..x + 1, (f64::from(LEVEL) * pixels * width_share(pixel) / shrink) as u8)
        };
        let mut spans: Vec<_> = river.pixels.iter().map(span).collect();
        spans.dedup();
        spans
    };
    Runs::from_lists(grid.size(), 0, &parallel::each_in_order_of(&layers.rivers, middle_row, spans))
}
