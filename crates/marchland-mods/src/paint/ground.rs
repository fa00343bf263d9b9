//! The colours of the ground and the water, which hide the base game's painted Earth.

use marchland_geo::{Grid, Raster};
use marchland_render::{mix, palette};

use super::Scenery;
use super::heights::land_around;
use crate::mappings::Mappings;
use crate::world::World;

/// The colours are soft, so they are mixed at no more than this width.
const MOST_WIDTH: u32 = 2048;
/// Along each side of a pixel, in a picture that is smaller than the map.
const MOST_SAMPLES: u32 = 4;
/// How far colours mix, and how far out the water is paler, in pixels of the picture that they are mixed in.
const MIXING_PIXELS: f64 = 2.0;
const SHALLOWS_PIXELS: f64 = 4.2;

pub(crate) struct Ground<'a> {
    world: &'a World<'a>,
    /// Red, green and blue, carried a little way out to sea.
    channels: [Raster<f32>; 3],
    /// From 0 in the open sea to a half on a straight coast.
    nearness: Raster<f32>,
}

impl<'a> Ground<'a> {
    pub fn of(world: &'a World, mappings: &Mappings) -> Self {
        let grid = world.grid.coarsened(world.grid.width.div_ceil(MOST_WIDTH));
        let picture = Grid::flat(grid.size(), 1.0, grid.wraps);
        // Water takes the colour of land beside it, or the blur would carry another colour ashore.
        let colours = world.provinces.iter().map(|province| {
            let shore = world.neighbours(province).find(|other| other.is_land()).filter(|_| !province.is_land());
            mappings.ground(shore.unwrap_or(province)).0
        });
        let colours = Scenery::of(world, grid.size()).painted(&Vec::from_iter(colours));
        let channels =
            [0, 1, 2].map(|channel| colours.map(|colour| f32::from(colour[channel])).blurred(&picture, MIXING_PIXELS));
        // One blur would leave a square halo around an islet.
        let nearness = land_around(&world.land, &grid, SHALLOWS_PIXELS).blurred(&picture, SHALLOWS_PIXELS);
        Self { world, channels, nearness }
    }

    /// Land and water, each in its colours. A pixel on a coast mixes the two.
    pub fn picture(&self, size: [u32; 2]) -> Raster<[u8; 3]> {
        let samples = self.world.grid.width.div_ceil(size[0]).min(MOST_SAMPLES);
        let land = self.world.land.resized(size.map(|side| side * samples));
        let mut picture = self.water(size);
        let grid = self.world.grid.resized(size);
        picture.update(|y, row| {
            let (mut shares, mut values) = (vec![0.0; row.len()], vec![0.0; row.len()]);
            let runs = (0..samples).flat_map(|down| land.row(y * samples + down).iter());
            for x in runs.filter(|&(_, is_land)| is_land).flat_map(|(xs, _)| xs) {
                shares[(x / samples) as usize] += 1.0 / (samples * samples) as f32;
            }
            for (channel, raster) in self.channels.iter().enumerate() {
                raster.interpolate_row(&grid, [0, y], &mut values);
                for (pixel, (share, dry)) in row.iter_mut().zip(shares.iter().zip(&values)) {
                    pixel[channel] = (f32::from(pixel[channel]) * (1.0 - share) + dry * share) as u8;
                }
            }
        });
        picture
    }

    /// Water all over, paler toward the land.
    pub fn water(&self, size: [u32; 2]) -> Raster<[u8; 3]> {
        let [deeps, shallows] = [palette::DEEPS, palette::SHALLOWS].map(|colour| colour.map(f32::from));
        self.nearness.interpolated(&self.world.grid.resized(size)).map(|nearness| {
            let share = (2.0 * nearness).clamp(0.0, 1.0).sqrt();
            mix(deeps, shallows, share).map(|channel| channel as u8)
        })
    }
}
