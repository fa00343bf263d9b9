//! The colours of the ground and the water, which hide the base game's painted Earth.

use marchland_geo::{Grid, Raster};

use super::heights::land_around;
use crate::mappings::Mappings;
use crate::world::World;

/// The colours are soft, so they are mixed at no more than this width.
const MOST_WIDTH: u32 = 2048;
const SHALLOWS: [f32; 3] = [128.0, 178.0, 196.0];
const DEEPS: [f32; 3] = [58.0, 104.0, 146.0];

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
        let colours = world.painted(|province| {
            let shore = world.neighbours(province).find(|other| other.is_land()).filter(|_| !province.is_land());
            mappings.ground(shore.unwrap_or(province)).0
        });
        let colours = colours.resized(grid.size()).to_raster();
        let channels = [0, 1, 2].map(|channel| colours.map(|colour| f32::from(colour[channel])).blurred(&picture, 2.5));
        Self { world, channels, nearness: land_around(&world.land, &grid, 6.0) }
    }

    /// Land and water, each in its colours.
    pub fn picture(&self, size: [u32; 2]) -> Raster<[u8; 3]> {
        let land = self.world.land.resized(size);
        let mut picture = self.water(size);
        let grid = self.world.grid.resized(size);
        picture.update(|y, row| {
            let mut values = vec![0.0; row.len()];
            for (channel, raster) in self.channels.iter().enumerate() {
                raster.interpolate_row(&grid, [0, y], &mut values);
                for x in land.row(y).iter().filter(|&(_, is_land)| is_land).flat_map(|(xs, _)| xs) {
                    row[x as usize][channel] = values[x as usize] as u8;
                }
            }
        });
        picture
    }

    /// Water all over, paler toward the land.
    pub fn water(&self, size: [u32; 2]) -> Raster<[u8; 3]> {
        self.nearness.interpolated(&self.world.grid.resized(size)).map(|nearness| {
            let share = (2.0 * nearness).clamp(0.0, 1.0).sqrt();
            [0, 1, 2].map(|channel| (DEEPS[channel] + (SHALLOWS[channel] - DEEPS[channel]) * share) as u8)
        })
    }
}
