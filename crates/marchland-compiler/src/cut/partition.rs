//! A map that is still being cut: an image of labels, and the little that the cut knows of each.

use std::sync::Arc;

use marchland_geo::{Extent, Grid, Pixel, Point, Runs, extents};
use marchland_package::{Class, Kind};
use serde::{Deserialize, Serialize};

use super::merge::Regions;
use super::repair_changes;
use crate::ids::CityId;
use crate::sources::Definitions;
use crate::sources::picture::Rgba;

/// A location, before it is measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plot {
    pub kind: Kind,
    pub class: Option<Class>,
    /// The number of its atom. No location crosses an atom's border.
    pub atom: u32,
    /// The pixel that it grew from. Pixels that no seed reached are held by a plot with none.
    pub seed: Option<Pixel>,
    /// The city at its seed.
    pub city: Option<CityId>,
    /// The number of the recipe's place at its seed.
    pub place: Option<u32>,
    /// The number of the name and key that its shape came with.
    pub pin: Option<u32>,
    /// On a painted map, its colour.
    pub colour: Option<Rgba>,
}

impl Plot {
    /// What stands for the label 0.
    pub const BACKGROUND: Self =
        Self { kind: Kind::Sea, class: None, atom: 0, seed: None, city: None, place: None, pin: None, colour: None };

    /// The atom of the ranges' walls and passes, which pay no heed to states: a border mostly runs along a crest.
    pub const RANGE: u32 = 1 << 30;

    /// The atom of the land beyond the playable area.
    pub const OUTSIDE: u32 = Self::RANGE + 1;

    /// The atom of the merged regions whose units the recipe has given.
    pub const TERRITORY: u32 = Self::RANGE + 2;

    /// Land beyond the playable area.
    pub fn outside(seed: Option<Pixel>) -> Self {
        Self { kind: Kind::Land, class: Some(Class::Impassable), atom: Self::OUTSIDE, seed, ..Self::default() }
    }

    pub fn is_outside(&self) -> bool {
        self.atom == Self::OUTSIDE && self.class == Some(Class::Impassable)
    }

    pub fn is_land(&self) -> bool {
        self.kind == Kind::Land
    }

    pub fn is_wall(&self) -> bool {
        self.atom == Self::RANGE && self.class == Some(Class::Impassable)
    }

    pub fn is_pass(&self) -> bool {
        self.atom == Self::RANGE && self.class == Some(Class::Corridor)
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

/// A name and a key that a location is given.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct Pin {
    pub name: String,
    pub key: String,
}

/// What plots refer to by number or colour.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Register {
    pub pins: Vec<Pin>,
    /// The recipe's places, each with its point.
    pub places: Vec<(Pin, Point)>,
    /// A painted map's table.
    pub definitions: Arc<Definitions>,
    /// Whether the shapes are the user's own work, whose faults are theirs to keep.
    pub keeps_faults: bool,
    /// Whether it is a game's mod, in which an edit may change nothing but what it names.
    pub is_mod: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Partition {
    /// 0 is off the map.
    pub ids: Runs<u32>,
    /// By label. The first is a blank.
    pub plots: Vec<Plot>,
    /// On a merged map, whose image is only a picture of these.
    pub regions: Option<Box<Regions>>,
    pub register: Register,
}

impl Partition {
    pub fn new(ids: Runs<u32>, plots: Vec<Plot>) -> Self {
        Self { ids, plots, regions: None, register: Register::default() }
    }

    /// Whether seas and lakes are divided into locations. If not, they are the background, with the label 0.
    pub fn has_water_locations(&self) -> bool {
        self.regions.is_none()
    }

    /// Whether a location may have several pieces on one landmass.
    pub fn allows_exclaves(&self) -> bool {
        self.regions.is_some()
    }

    /// The raster that defines the locations' shapes, and in which their seeds lie: the image on `grid`, or on a
    /// merged map the lattice.
    pub fn exact<'a>(&'a self, grid: &'a Grid) -> (&'a Grid, &'a Runs<u32>) {
        self.regions.as_ref().map_or((grid, &self.ids), |regions| (&regions.lattice.grid, &regions.lattice.ids))
    }

    /// Replaces the exact raster, and returns the old one.
    pub fn redraw(&mut self, ids: Runs<u32>, grid: &Grid) -> Runs<u32> {
        let Some(regions) = &mut self.regions else { return std::mem::replace(&mut self.ids, ids) };
        let old = regions.redraw(ids, self.plots.len());
        self.ids = regions.lattice.picture(grid);
        old
    }

    /// As [`redraw`](Self::redraw), and repairs what has changed. Says whether anything has in the end.
    pub fn redraw_soundly(&mut self, ids: Runs<u32>, grid: &Grid, min_pixels: u32) -> bool {
        let old = self.redraw(ids, grid);
        if self.regions.is_none() {
            repair_changes(self, &old, grid, min_pixels);
        }
        old != *self.exact(grid).1
    }

    /// The exact raster, with one location divided as `halves`, an image on `grid`, divides it.
    pub fn divided(&self, id: u32, halves: &Runs<u32>, grid: &Grid) -> Runs<u32> {
        match &self.regions {
            Some(regions) => regions.divided(id, halves, self.plots.len(), grid),
            None => self.ids.zip(halves, |old, new| if new == 0 { old } else { new }),
        }
    }

    /// A partition on which every label of `flooded` is a plot, and what it left dry in each zone is a seedless one.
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

    /// How many locations on the playable land have any ground.
    pub fn land_count(&self, grid: &Grid) -> usize {
        let plots = self.plots.iter().zip(self.exact(grid).1.pixel_counts(self.plots.len())).skip(1);
        plots.filter(|&(plot, pixels)| pixels > 0 && plot.is_land() && !plot.is_outside()).count()
    }

    /// By label, in the image.
    pub fn pixel_counts(&self) -> Vec<u64> {
        self.ids.pixel_counts(self.plots.len())
    }

    pub fn extents(&self, grid: &Grid) -> Vec<Extent> {
        extents(&self.ids, self.plots.len(), grid)
    }

    /// The nearest land to a pixel, within `km` or else two pixels.
    pub fn land_near(&self, grid: &Grid, pixel: Pixel, km: f64) -> Option<Pixel> {
        self.ids.nearest(grid, pixel, grid.reach(pixel, km).max(2), |id| id != 0 && self.plot(id).is_land())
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
