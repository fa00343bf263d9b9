//! What every method hands over: an image of ids, and the little that the cut knows of each.

use marchland_geo::{Extent, Grid, Pixel, Runs, extents};
use marchland_map::{Class, Kind};

use super::merge::Regions;

/// A location, before it is described.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Plot {
    pub kind: Kind,
    pub class: Option<Class>,
    /// The number of its atom. No location crosses an atom's border.
    pub atom: u32,
    /// The pixel that it grew from. Pixels that no seed reached are held by a plot with none.
    pub seed: Option<Pixel>,
    /// The number of the city at its seed.
    pub city: Option<u32>,
    /// The number of the recipe's place at its seed.
    pub place: Option<u32>,
}

impl Plot {
    pub fn is_land(&self) -> bool {
        self.kind == Kind::Land
    }

    /// Whether the seed marks a settlement, and so must not move.
    pub fn is_fixed(&self) -> bool {
        self.city.is_some() || self.place.is_some()
    }

    /// Whether the two could be one location.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.class, self.atom) == (other.kind, other.class, other.atom)
    }

    /// Another plot of the same sort, with a free seed.
    pub fn offshoot(&self, seed: Pixel) -> Self {
        Self { kind: self.kind, class: self.class, atom: self.atom, seed: Some(seed), ..Self::default() }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Board {
    /// 0 is off the map.
    pub ids: Runs<u32>,
    /// By id. The first is a blank.
    pub plots: Vec<Plot>,
    /// On a merged map, whose image is only a picture of these.
    pub regions: Option<Box<Regions>>,
}

impl Board {
    /// A board on which every label of `flooded` is a plot, and what it left dry in each zone is a seedless one.
    pub fn of_flood(flooded: &Runs<u32>, mut plots: Vec<Plot>, zones: &Runs<u32>, zone_plots: &[Plot]) -> Self {
        let first = plots.len() as u32;
        plots.extend(zone_plots);
        Self {
            ids: flooded.zip(zones, |label, zone| if label == 0 && zone != 0 { first + zone } else { label }),
            plots,
            regions: None,
        }
    }

    pub fn plot(&self, id: u32) -> &Plot {
        &self.plots[id as usize]
    }

    /// Adds a plot with no pixels yet, and returns its id.
    pub fn add(&mut self, plot: Plot) -> u32 {
        self.plots.push(plot);
        self.plots.len() as u32 - 1
    }

    pub fn extents(&self, grid: &Grid) -> Vec<Extent> {
        extents(&self.ids, self.plots.len(), grid)
    }

    /// The nearest land to a pixel, within `km` or else two pixels.
    pub fn land_near(&self, grid: &Grid, pixel: Pixel, km: f64) -> Option<Pixel> {
        self.ids.nearest(grid, pixel, grid.reach(pixel, km).max(2), |id| id != 0 && self.plot(id).is_land())
    }

    /// Drops the plots with no pixels, and numbers the rest along a Hilbert curve, so that neighbours are close in memory.
    pub fn renumbered(&self, grid: &Grid) -> Self {
        let extents = self.extents(grid);
        let mut order: Vec<usize> = (1..self.plots.len()).filter(|&id| extents[id].pixels > 0).collect();
        order.sort_by_cached_key(|&id| hilbert(extents[id].middle));
        let mut new_ids = vec![0; self.plots.len()];
        (1..).zip(&order).for_each(|(new, &old)| new_ids[old] = new);
        let plots = std::iter::once(0).chain(order).map(|id| self.plots[id]).collect();
        Self { ids: self.ids.map(|id| new_ids[id as usize]), plots, regions: None }
    }
}

/// How far along a Hilbert curve a pixel lies.
pub(super) fn hilbert([mut x, mut y]: Pixel) -> u32 {
    let mut distance = 0;
    for bit in (0..16).rev() {
        let (right, low) = (x >> bit & 1, y >> bit & 1);
        distance = distance << 2 | (3 * right) ^ low;
        if low == 0 {
            (x, y) = if right == 1 { (!y, !x) } else { (y, x) };
        }
    }
    distance
}
