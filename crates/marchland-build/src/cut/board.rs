//! What every method hands over: an image of ids, and the little that the cut knows of each.

use marchland_geo::{Extent, Grid, Pixel, Runs, extents};
use marchland_map::{Class, Kind};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::merge::Regions;
use crate::sources::picture::Rgba;

/// A location, before it is described.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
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
    /// The number of the name and key that an edit has fixed for it.
    pub pin: Option<u32>,
    /// On a painted map, its colour.
    pub colour: Option<Rgba>,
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

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Board {
    /// 0 is off the map.
    pub ids: Runs<u32>,
    /// By id. The first is a blank.
    pub plots: Vec<Plot>,
    /// On a merged map, whose image is only a picture of these.
    pub regions: Option<Box<Regions>>,
    /// Names and keys that edits have fixed.
    pub pins: Vec<(String, String)>,
}

impl Board {
    pub fn new(ids: Runs<u32>, plots: Vec<Plot>) -> Self {
        Self { ids, plots, regions: None, pins: Vec::new() }
    }

    /// The raster that defines the locations' shapes, and in which their seeds lie: the image on `grid`, or on a
    /// merged map the lattice.
    pub fn exact<'a>(&'a self, grid: &'a Grid) -> (&'a Grid, &'a Runs<u32>) {
        self.regions.as_ref().map_or((grid, &self.ids), |regions| (&regions.lattice.grid, &regions.lattice.ids))
    }

    /// Replaces the exact raster.
    pub fn redraw(&mut self, ids: Runs<u32>, grid: &Grid) {
        self.ids = match &mut self.regions {
            Some(regions) => regions.redraw(ids, self.plots.len()).picture(grid),
            None => ids,
        };
    }

    /// The exact raster, with one location divided as `halves`, an image on `grid`, divides it.
    pub fn divided(&self, id: u32, halves: &Runs<u32>, grid: &Grid) -> Runs<u32> {
        match &self.regions {
            Some(regions) => regions.divided(id, halves, self.plots.len(), grid),
            None => self.ids.zip(halves, |old, new| if new == 0 { old } else { new }),
        }
    }

    /// A board on which every label of `flooded` is a plot, and what it left dry in each zone is a seedless one.
    pub fn of_flood(flooded: &Runs<u32>, mut plots: Vec<Plot>, zones: &Runs<u32>, zone_plots: &[Plot]) -> Self {
        let first = plots.len() as u32;
        plots.extend(zone_plots);
        Self::new(flooded.zip(zones, |label, zone| if label == 0 && zone != 0 { first + zone } else { label }), plots)
    }

    /// The kind of each pixel, or `None` off the map.
    pub fn surface(&self) -> Runs<Option<Kind>> {
        self.ids.map(|id| (id != 0).then(|| self.plot(id).kind))
    }

    pub fn plot(&self, id: u32) -> &Plot {
        &self.plots[id as usize]
    }

    /// Adds a plot with no pixels yet, and returns its id.
    pub fn add(&mut self, plot: Plot) -> u32 {
        self.plots.push(plot);
        self.plots.len() as u32 - 1
    }

    /// How many locations on land have any ground.
    pub fn land_count(&self, grid: &Grid) -> usize {
        self.exact(grid).1.values().into_iter().filter(|&id| id != 0 && self.plot(id).is_land()).count()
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
        if let Some(regions) = &self.regions {
            if regions.lattice.extents[1..].iter().all(|extent| extent.pixels > 0)
                && (regions.values.iter().sum::<f64>() - (self.plots.len() - 1) as f64).abs() < 1e-6
            {
                return self.clone();
            }
            let (regions, kept) = regions.compacted();
            let plots = kept.into_iter().map(|id| self.plots[id]).collect();
            return Self {
                ids: regions.lattice.picture(grid),
                plots,
                regions: Some(Box::new(regions)),
                pins: self.pins.clone(),
            };
        }
        let extents = self.extents(grid);
        let mut order: Vec<usize> = (1..self.plots.len()).filter(|&id| extents[id].pixels > 0).collect();
        order.par_sort_by_cached_key(|&id| hilbert(extents[id].middle));
        let mut new_ids = vec![0; self.plots.len()];
        (1..).zip(&order).for_each(|(new, &old)| new_ids[old] = new);
        let plots = std::iter::once(0).chain(order).map(|id| self.plots[id]).collect();
        Self { ids: self.ids.map(|id| new_ids[id as usize]), plots, regions: None, pins: self.pins.clone() }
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
