//! The rest of a planet of which a map shows a part. With it, that part has the ranges and the weather that it has in the whole.

use marchland_geo::Grid;

use super::uplift::planning_of;
use super::{Plates, Uplift};
use crate::Field;
use crate::air::{Sky, Weather};
use crate::field::{halved_to, reprojected};

/// A whole planet, on few cells.
#[derive(Debug)]
pub struct Globe {
    grid: Grid,
    land: Field,
    uplift: Uplift,
}

impl Globe {
    pub(super) fn new(land: Field, plates: &Plates, mountains: f32, grid: Grid, seed: u64) -> Self {
        Self { uplift: Uplift::of(&land, plates, mountains, &grid, seed), land, grid }
    }

    /// Of the part that a grid shows.
    pub fn uplift(&self, grid: &Grid) -> Uplift {
        let Uplift { mean_m, relief_m, grain_km } = &self.uplift;
        let [mean_m, relief_m] = [mean_m, relief_m].map(|field| reprojected(field, &self.grid, &planning_of(grid)));
        Uplift { mean_m, relief_m, grain_km: *grain_km }
    }

    /// Over that part, which has `heights` of its own.
    pub fn weather(&self, heights: &Field, grid: &Grid, sky: Sky) -> Weather {
        let cells = self.grid.pixel_count() as f64 * grid.km2() / self.grid.km2();
        let own = halved_to(64 + 2 * cells as u32, grid);
        let within = heights.reduced(own.size());
        let heights = Field::from_fn(self.grid.size(), |cell| match own.pixel_at(self.grid.centre(cell)) {
            Some(cell) => within[cell],
            None => self.land[cell] * self.uplift.mean_m[cell],
        });
        Weather::of(&self.land, &heights, &self.grid, sky).part(&self.grid, grid)
    }
}
