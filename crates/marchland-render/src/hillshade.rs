//! Light on the slopes, from the north-west.
//!
//! Light runs from -1 in full shadow, through 0 on level ground, to 1 on a cliff that faces the sun.

use marchland_geo::{Grid, Pixel, Raster};

use crate::{Blend, mix};

const SUNLIGHT: Blend = [255.0, 250.0, 232.0];
const SHADOW: Blend = [38.0, 42.0, 62.0];
/// How much of the ground full sunlight hides, and how much full shadow does.
const MOST_SUNLIGHT: f32 = 0.55;
const MOST_SHADOW: f32 = 0.7;

/// The sea bed is lit as if it were this much as steep.
const UNDER_WATER: f32 = 0.2;

/// Brings any slope between -1 and 1, so that mountains do not outshine all else.
#[inline]
fn saturated(slope: f32) -> f32 {
    slope / (1.0 + slope.abs())
}

/// A colour under some light.
#[inline]
pub fn lit(colour: Blend, light: f32) -> Blend {
    if light > 0.0 { mix(colour, SUNLIGHT, MOST_SUNLIGHT * light) } else { mix(colour, SHADOW, -MOST_SHADOW * light) }
}

/// The light on ground whose slopes are shaded so many times steeper than life.
///
/// `rise` is in metres for each kilometre of a pixel's side, from the pixel before to the one after, summed over the
/// ways east and south. `pixel_km` is the pixel's width and height.
#[inline]
pub fn exaggerated_light(rise: f32, [wide, high]: [f32; 2], exaggeration: f32) -> f32 {
    /// The rise is over two pixels, and in metres.
    const RISE_PER_SLOPE: f32 = 2000.0;
    /// The exaggeration is as given where a pixel's side is the square of this, in kilometres.
    const ROOT_OF_USUAL_KM: f32 = 3.0;
    // Coarse pixels flatten the slopes, by about the root of their width.
    saturated(rise / RISE_PER_SLOPE * exaggeration * (wide * high).sqrt().sqrt() / ROOT_OF_USUAL_KM)
}

/// The slopes of some heights, for a texture that a shader lays under its colours.
#[derive(Debug, Clone, Copy)]
pub struct Slopes<'a> {
    metres: &'a Raster<f32>,
    grid: &'a Grid,
    /// From the pixel before to the one after.
    half_lit_rise_m: f32,
}

/// How the ground rises to the east and to the south, where 1 is lit half as brightly as can be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slope {
    east: f32,
    south: f32,
}

impl<'a> Slopes<'a> {
    /// `metres` has the size of `grid`. `half_lit_m` is the rise over a kilometre that gets a light of a half, where
    /// pixels are a kilometre wide.
    pub fn new(metres: &'a Raster<f32>, grid: &'a Grid, half_lit_m: f32) -> Self {
        let pixel_km = grid.pixel_km([grid.width / 2, grid.height / 2])[0] as f32;
        // Coarse pixels flatten the slopes, by about the root of their width.
        Self { metres, grid, half_lit_rise_m: 2.0 * half_lit_m * pixel_km.sqrt() }
    }

    /// The slope at a pixel.
    #[inline]
    pub fn at(&self, pixel: Pixel) -> Slope {
        let height = |dx, dy| {
            let metres = self.metres[self.grid.step(pixel, dx, dy).unwrap_or(pixel)];
            metres.max(metres * UNDER_WATER)
        };
        Slope {
            east: (height(1, 0) - height(-1, 0)) / self.half_lit_rise_m,
            south: (height(0, 1) - height(0, -1)) / self.half_lit_rise_m,
        }
    }
}

impl Slope {
    /// From -1 to 1.
    #[inline]
    pub fn light(self) -> f32 {
        saturated(self.east + self.south)
    }

    /// From 0 on level ground to 1 on a cliff, whichever way it faces.
    #[inline]
    pub fn steepness(self) -> f32 {
        saturated((self.east * self.east + self.south * self.south).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_west_side_of_a_ridge_is_lit_and_the_east_side_is_in_shadow() {
        let grid = Grid::flat([5, 3], 1.0, false);
        let metres = Raster::from_fn(grid.size(), |[x, _]| [0.0, 50.0, 100.0, 50.0, 0.0][x as usize]);
        let slopes = Slopes::new(&metres, &grid, 50.0);
        assert_eq!([1, 2, 3].map(|x| slopes.at([x, 1]).light()), [0.5, 0.0, -0.5]);
        assert_eq!([1, 2, 3].map(|x| slopes.at([x, 1]).steepness()), [0.5, 0.0, 0.5]);
    }

    #[test]
    fn level_ground_keeps_its_colour() {
        let grey = [128.0; 3];
        let under = |rise| lit(grey, exaggerated_light(rise, [9.0, 9.0], 16.0));
        assert_eq!(under(0.0), grey);
        assert!(under(-50.0)[0] < grey[0] && grey[0] < under(50.0)[0]);
    }
}
