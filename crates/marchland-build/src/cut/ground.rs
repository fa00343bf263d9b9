//! What it costs the flood to cross each pixel of land. Fronts slow down on rivers and ridges, so they meet there.

use std::sync::Arc;

use marchland_geo::flood::{Seed, TILE, flood};
use marchland_geo::hash::Dice;
use marchland_geo::{Grid, Noise, Octave, Pixel, Raster, Runs};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::layers::Layers;
use crate::recipe::values::{Amount, Number};

/// The cost of level ground. It leaves room in a byte for easier ground and for rivers.
const LEVEL: f32 = 6.0;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct BorderSettings {
    /// Ground this far above its surroundings costs e times as much.
    ridge_m: Number<1, 100_000>,
    /// The least and the most that relief may multiply the cost by.
    ridge_limits: [Amount; 2],
    /// What a river costs, in pixels of level ground, for each size class from 1 up.
    river_pixels: Vec<Number<0, 42>>,
    pub noise: Octaves,
    pub sea_noise: Octaves,
}

/// For each octave, its scale in pixels and its strength.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub(crate) struct Octaves(Vec<(Number<1, 512>, Number<0, 10>)>);

impl Octaves {
    /// The noise on a grid with `shrink` pixels to a cell.
    pub fn noise(&self, dice: Dice, shrink: f64) -> Noise {
        let octave = |(pixels, strength): &(Number<1, 512>, Number<0, 10>)| Octave {
            pixels: **pixels / shrink,
            strength: **strength,
        };
        Noise::new(dice, &self.0.iter().map(octave).collect::<Vec<_>>())
    }
}

pub(crate) struct Ground<'a> {
    pub grid: &'a Grid,
    /// The cost before noise, on the survey.
    relief: Option<Arc<Raster<f32>>>,
    noise: Option<Noise>,
    /// The cost of each river pixel, and 0 elsewhere.
    rivers: Runs<u8>,
}

impl<'a> Ground<'a> {
    /// The ground at full size.
    pub fn new(layers: &'a Layers, settings: &BorderSettings, seed: u64) -> Self {
        let noise = settings.noise.noise(Dice::new(seed, "borders"), 1.0).exponential();
        let ([least, most], ridge_m) = (settings.ridge_limits.map(|limit| *limit as f32), *settings.ridge_m as f32);
        let cost =
            |ridge: f32| if ridge == 0.0 { LEVEL } else { LEVEL * libm::expf(ridge / ridge_m).min(most).max(least) };
        let (rivers, relief) = rayon::join(
            || rivers(&layers.grid, layers, settings),
            || layers.ridges.as_ref().map(|ridges| Arc::new(ridges.map(cost))),
        );
        Self { grid: &layers.grid, relief, noise: Some(noise), rivers }
    }

    /// The ground on a coarser grid of the map, as its rivers and ridges alone make it.
    pub fn without_noise<'b>(&self, grid: &'b Grid, layers: &Layers, settings: &BorderSettings) -> Ground<'b> {
        Ground { grid, relief: self.relief.clone(), noise: None, rivers: rivers(grid, layers, settings) }
    }

    pub fn is_river(&self, pixel: Pixel) -> bool {
        self.rivers.get(pixel) != 0
    }

    /// Floods `zones` over this ground.
    pub fn flood(&self, zones: &Runs<u32>, seeds: &[Seed]) -> Runs<u32> {
        flood(self.grid, zones, seeds, |start, costs| self.fill(start, costs))
    }

    fn fill(&self, [start, y]: Pixel, costs: &mut [u8]) {
        let mut smooth = [LEVEL; TILE as usize];
        if let Some(relief) = &self.relief {
            relief.interpolate_row(self.grid, [start, y], &mut smooth[..costs.len()]);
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
    let spans = layers.rivers.iter().flat_map(|river| {
        let pixels = settings.river_pixels.iter().take(river.size.into()).next_back().map_or(0.0, |pixels| **pixels);
        let cost = (f64::from(LEVEL) * pixels / shrink) as u8;
        river.pixels.iter().map(|&pixel| grid.pixel_from(&layers.grid, pixel)).map(move |[x, y]| (y, x..x + 1, cost))
    });
    Runs::from_spans(grid.size(), 0, spans)
}
