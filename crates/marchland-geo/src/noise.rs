//! Smooth noise, computed once for a square and repeated over the map.

use crate::hash::HashRng;
use crate::{Pixel, Raster};

/// Many locations wide, so that the repetition cannot be seen, yet small enough to stay in the processor's cache.
const SIDE: u32 = 512;

/// One scale of the noise.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Octave {
    /// The distance between independent values.
    pub pixels: f64,
    /// The standard deviation.
    pub strength: f64,
}

/// A sum of octaves, with a mean of about 0.
#[derive(Debug, Clone)]
pub struct Noise {
    square: Raster<f32>,
}

impl Noise {
    /// The noise that a generator gives.
    pub fn new(rng: HashRng, octaves: &[Octave]) -> Self {
        let mut square = Raster::filled([SIDE; 2], 0.0);
        for (i, octave) in octaves.iter().enumerate() {
            let knots = (f64::from(SIDE) / octave.pixels).round().clamp(1.0, SIDE.into()) as u32;
            let rng = rng.with(i as u64);
            // A uniform value between these limits has the wanted deviation, once interpolation has taken its share.
            let limit = octave.strength * 2.1;
            let values = Raster::from_fn([knots; 2], |[x, y]| {
                ((rng.with(x.into()).with(y.into()).unit() * 2.0 - 1.0) * limit) as f32
            });
            let taps: Vec<_> = (0..SIDE).map(|pixel| catmull_rom(pixel, knots)).collect();
            square.update(|y, row| {
                let down = |x: u32| taps[y as usize].iter().map(|&(y, weight)| values[[x, y]] * weight).sum::<f32>();
                let line: Vec<f32> = (0..knots).map(down).collect();
                for (value, taps) in row.iter_mut().zip(&taps) {
                    *value += taps.iter().map(|&(x, weight)| line[x as usize] * weight).sum::<f32>();
                }
            });
        }
        Self { square }
    }

    /// The exponential of the noise: a factor about 1.
    pub fn exponential(&self) -> Self {
        Self { square: self.square.map(libm::expf) }
    }

    /// The values from a pixel on, as far as the next column that is a multiple of 512.
    #[inline]
    pub fn stretch(&self, [x, y]: Pixel) -> &[f32] {
        &self.square.row(y % SIDE)[(x % SIDE) as usize..]
    }

    /// The value at a pixel.
    #[inline]
    pub fn at(&self, [x, y]: Pixel) -> f32 {
        self.square[[x % SIDE, y % SIDE]]
    }
}

/// The four knots around a pixel, and the weight of each.
fn catmull_rom(pixel: u32, knots: u32) -> [(u32, f32); 4] {
    let (knot, t) = (pixel * knots / SIDE, (pixel * knots % SIDE) as f32 / SIDE as f32);
    let weights =
        [t * (t * (2.0 - t) - 1.0), t * t * (3.0 * t - 5.0) + 2.0, t * (t * (4.0 - 3.0 * t) + 1.0), t * t * (t - 1.0)];
    [0, 1, 2, 3].map(|i| ((knot + knots + i - 1) % knots, weights[i as usize] / 2.0))
}
