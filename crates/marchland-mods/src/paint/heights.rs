//! Heights on a game's scale. The games draw water by height alone, so each pixel is kept on its own side of sea level.

use marchland_geo::{Grid, Raster, Runs};

use crate::Error;
use crate::world::World;

/// Half of a game's range lies below this, so that lowlands have relief too.
const HALF_HEIGHT_M: f32 = 3000.0;
/// Below this depth the sea bed is flat, which lets the open sea share one tile.
const FLOOR_M: f32 = 250.0;
/// The height of the interior where a package has no heights.
const INVENTED_M: f32 = 300.0;
/// Such heights are smooth, and are kept no wider than this.
const MOST_INVENTED_WIDTH: u32 = 2048;

/// The values that a game's height map has at four heights.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Scale {
    pub floor: f32,
    /// The highest water.
    pub shallows: f32,
    /// The lowest land.
    pub beach: f32,
    pub peak: f32,
}

pub(crate) struct Heights<'a> {
    world: &'a World<'a>,
    pub metres: Raster<f32>,
}

impl<'a> Heights<'a> {
    pub fn of(world: &'a World) -> Result<Self, Error> {
        Ok(Self::with(world, world.package.heights()?))
    }

    pub fn with(world: &'a World, metres: Option<Raster<f32>>) -> Self {
        Self { world, metres: metres.unwrap_or_else(|| invent(world)) }
    }

    /// The height under a pixel of the map, roughly.
    pub fn metres_at(&self, pixel: [u32; 2]) -> f32 {
        let (size, map) = (self.metres.size(), self.world.grid.size());
        self.metres[[0, 1].map(|axis| (u64::from(pixel[axis]) * u64::from(size[axis]) / u64::from(map[axis])) as u32)]
    }

    /// The height map at any size, rounded by `store`.
    pub fn draw<T>(&self, size: [u32; 2], scale: Scale, store: impl Fn(f32) -> T + Sync) -> Raster<T>
    where
        T: Copy + Default + Send + Sync,
    {
        Raster::from_rows(size, self.rows(size, scale, store))
    }

    /// As [`draw`](Self::draw), but fills a row when asked.
    pub fn rows<T>(
        &self,
        size: [u32; 2],
        scale: Scale,
        store: impl Fn(f32) -> T + Sync,
    ) -> impl Fn(u32, &mut [T]) + Sync {
        let (grid, land) = (self.world.grid.resized(size), self.world.land.resized(size));
        let Scale { floor, shallows, beach, peak } = scale;
        let above =
            move |metres: f32| beach + (peak - beach) * (1.5 * metres / (metres + 2.0 * HALF_HEIGHT_M)).min(1.0);
        let below = move |metres: f32| shallows - (shallows - floor) * (metres / FLOOR_M).min(1.0);
        move |y, row| {
            let mut metres = vec![0.0; row.len()];
            self.metres.interpolate_row(&grid, [0, y], &mut metres);
            for (xs, is_land) in land.row(y).iter() {
                let xs = xs.start as usize..xs.end as usize;
                let pairs = row[xs.clone()].iter_mut().zip(&metres[xs]);
                if is_land {
                    for (value, metres) in pairs {
                        *value = store(above(metres.max(0.0)) + 0.5);
                    }
                } else {
                    for (value, metres) in pairs {
                        *value = store(below((-metres).max(0.0)) + 0.5);
                    }
                }
            }
        }
    }
}

/// How much land lies around each pixel of a small picture of the map, from 0 to 1. `reach` is in its pixels.
pub(super) fn land_around(land: &Runs<bool>, grid: &Grid, reach: f64) -> Raster<f32> {
    let picture = Grid::flat(grid.size(), 1.0, grid.wraps);
    land.resized(grid.size()).to_raster().map(f32::from).blurred(&picture, reach)
}

/// Land that rises, and a sea bed that falls, with the distance from the coast.
fn invent(world: &World) -> Raster<f32> {
    let grid = world.grid.coarsened(world.grid.width.div_ceil(MOST_INVENTED_WIDTH));
    land_around(&world.land, &grid, f64::from(grid.width) / 100.0).map(|share| (2.0 * share - 1.0) * INVENTED_M)
}
