//! What it costs the flood to cross each pixel of land. Fronts slow down on rivers and ridges, so they meet there.

use marchland_geo::flood::{Seed, TILE, flood};
use marchland_geo::hash::Dice;
use marchland_geo::{Grid, Noise, Octave, Pixel, Raster, Runs};
use serde::Deserialize;

use crate::layers::Layers;
use crate::recipe::values::{Amount, Number};

/// The cost of level ground. It leaves room in a byte for easier ground and for rivers.
const LEVEL: f32 = 6.0;

#[derive(Debug, Clone, Deserialize)]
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
#[derive(Debug, Clone, Deserialize)]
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
    relief: Option<Raster<f32>>,
    noise: Option<Noise>,
    /// The cost of each river pixel, and 0 elsewhere.
    rivers: Runs<u8>,
}

impl<'a> Ground<'a> {
    /// The ground at full size.
    pub fn new(layers: &'a Layers, settings: &BorderSettings, seed: u64) -> Self {
        let noise = settings.noise.noise(Dice::new(seed, "borders"), 1.0).exponential();
        Self { noise: Some(noise), ..Self::without_noise(&layers.grid, layers, settings) }
    }

    /// The ground on any grid of the map, as its rivers and ridges alone make it.
    pub fn without_noise(grid: &'a Grid, layers: &Layers, settings: &BorderSettings) -> Self {
        let ([least, most], ridge_m) = (settings.ridge_limits.map(|limit| *limit as f32), *settings.ridge_m as f32);
        let cost =
            |ridge: f32| if ridge == 0.0 { LEVEL } else { LEVEL * libm::expf(ridge / ridge_m).min(most).max(least) };
        let shrink = f64::from(layers.grid.width) / f64::from(grid.width);
        let spans = layers.rivers.iter().flat_map(|river| {
            let pixels =
                settings.river_pixels.iter().take(river.size.into()).next_back().map_or(0.0, |pixels| **pixels);
            let cells = river.pixels.iter().map(|&pixel| grid.pixel_from(&layers.grid, pixel));
            cells.map(move |[x, y]| (y, x..x + 1, (f64::from(LEVEL) * pixels / shrink) as u8))
        });
        Self {
            grid,
            relief: layers.ridges.as_ref().map(|ridges| ridges.map(cost)),
            noise: None,
            rivers: Runs::from_spans(grid.size(), 0, spans),
        }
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
        for ((x, cost), smooth) in (start..).zip(costs.iter_mut()).zip(smooth) {
            let noise = self.noise.as_ref().map_or(1.0, |noise| noise.at([x, y]));
            *cost = (smooth * noise + 0.5).clamp(1.0, 16.0 * LEVEL) as u8;
        }
        for (xs, river) in self.rivers.row(y).within(start..start + costs.len() as u32).filter(|(_, river)| *river != 0)
        {
            costs[(xs.start - start) as usize..(xs.end - start) as usize]
                .iter_mut()
                .for_each(|cost| *cost = river.max(*cost));
        }
    }
}
