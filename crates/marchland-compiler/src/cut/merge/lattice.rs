//! The lattice: a fine raster of longitude and latitude on which units are snapped, split and dissolved.
//!
//! It always goes round the globe, so that its seam is the date line. Empty cells cost nothing, since it is stored as runs.
//! Under a flat map, it is the image with each pixel divided.

use std::sync::Arc;

use marchland_geo::arcs::{Straightening, Topology};
use marchland_geo::draw::Window;
use marchland_geo::{Extent, Grid, Pixel, Projection, Runs, contacts, extents};
use serde::{Deserialize, Serialize};

/// A cell of about 5 m is still well above the slips of a digitised border.
const MOST_PER_DEGREE: f64 = 20_000.0;
const FEWEST_PER_DEGREE: f64 = 10.0;
const MOST_PER_PIXEL: f64 = 100.0;
/// A program that joins points by great circles draws a longer edge noticeably out of place.
const LONGEST_EDGE_DEGREES: f64 = 2.0;
/// The share of a region's area that straightening its sides may gain or lose.
const AREA_ERROR: f64 = 0.005;

/// Where the cells of a lattice lie.
pub(super) struct Frame {
    pub grid: Grid,
    per_degree: f64,
    top: i32,
}

impl Frame {
    /// With about `cells` across a map.
    pub fn under(map: &Grid, cells: u32) -> Self {
        if map.projection().is_none() {
            let wanted = f64::from(cells) / f64::from(map.width.max(map.height));
            return Self::new(map, round_down(wanted.min(MOST_PER_PIXEL)));
        }
        let [west, south, east, north] = Window::of(map).shown();
        let wanted = f64::from(cells) / (east - west).max(2.0 * (north - south));
        Self::new(map, round_down(wanted.clamp(FEWEST_PER_DEGREE, MOST_PER_DEGREE)))
    }

    /// With so many cells to a degree, or to a pixel of a flat map. None if no lattice has that many.
    pub fn with_density(map: &Grid, per_degree: f64) -> Option<Self> {
        let most = if map.projection().is_none() { MOST_PER_PIXEL } else { MOST_PER_DEGREE };
        (per_degree <= most && per_degree == round_down(per_degree)).then(|| Self::new(map, per_degree))
    }

    fn new(map: &Grid, per_degree: f64) -> Self {
        if map.projection().is_none() {
            return Self { grid: map.resized(map.size().map(|side| side * per_degree as u32)), per_degree, top: 0 };
        }
        let [_, south, _, north] = Window::of(map).shown();
        let bottom = ((south + 90.0) * per_degree + 1e-6).floor();
        let top = ((north + 90.0) * per_degree - 1e-6).ceil().max(bottom + 2.0);
        let degrees = [-180.0, bottom / per_degree - 90.0, 180.0, top / per_degree - 90.0];
        let size = [(360.0 * per_degree) as u32, (top - bottom) as u32];
        Self { grid: Grid::covering(Projection::Equirectangular, degrees, size), per_degree, top: top as i32 }
    }
}

/// The greatest of 1, 2, 5, 10, 20 and so on that is not above a number. Coordinates then have few digits.
fn round_down(number: f64) -> f64 {
    let round_numbers = (0..5).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * f64::from(10_u32.pow(power))));
    round_numbers.filter(|&round| round <= number * 1.001).fold(1.0, f64::max)
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Lattice {
    pub grid: Grid,
    /// The number of each cell's unit, from 1.
    pub units: Arc<Runs<u32>>,
    /// The label of each cell: of its unit, shard or region.
    pub ids: Arc<Runs<u32>>,
    /// By label.
    pub extents: Vec<Extent>,
    /// Pixels of the map, each with the cell that it shows in place of the one under it.
    pub(super) stand_ins: Arc<Vec<(Pixel, Pixel)>>,
    /// Cells to a degree, or to a pixel of a flat map.
    per_degree: f64,
    /// The rows between the top and the south pole.
    top: i32,
}

impl Lattice {
    /// Its labels are the units, all below `count`.
    pub(super) fn new(Frame { grid, per_degree, top }: Frame, units: Runs<u32>, count: usize) -> Self {
        let (extents, units) = (extents(&units, count, &grid), Arc::new(units));
        Self { ids: units.clone(), units, extents, grid, stand_ins: Arc::default(), per_degree, top }
    }

    /// The same lattice with other labels, all below `count`.
    pub fn with(&self, ids: Runs<u32>, count: usize) -> Self {
        Self {
            extents: extents(&ids, count, &self.grid),
            ids: Arc::new(ids),
            units: self.units.clone(),
            grid: self.grid.clone(),
            stand_ins: self.stand_ins.clone(),
            ..*self
        }
    }

    pub fn relabelled(&self, labels: &[u32], count: usize) -> Self {
        self.with(self.ids.map(|id| labels[id as usize]), count)
    }

    /// Clears the labels that touch no other and cover less than `km2`.
    pub fn drop_islands(&mut self, km2: f64) {
        let mut is_kept: Vec<bool> = self.extents.iter().map(|extent| extent.km2 >= km2).collect();
        for contact in contacts(&self.ids, &self.grid).iter().filter(|contact| contact.a != 0) {
            (is_kept[contact.a as usize], is_kept[contact.b as usize]) = (true, true);
        }
        self.ids = Arc::new(self.ids.map(|id| if is_kept[id as usize] { id } else { 0 }));
        self.extents.iter_mut().zip(is_kept).filter(|(_, is_kept)| !is_kept).for_each(|(extent, _)| extent.pixels = 0);
    }

    /// Numbers the labels that have cells from 1, and returns the old label of each, after 0.
    pub fn compact(&mut self) -> Vec<usize> {
        let kept: Vec<usize> =
            (0..self.extents.len()).filter(|&label| label == 0 || self.extents[label].pixels > 0).collect();
        let mut labels = vec![0; self.extents.len()];
        (0..).zip(&kept).for_each(|(new, &old)| labels[old] = new);
        self.ids = Arc::new(self.ids.map(|id| labels[id as usize]));
        self.extents = kept.iter().map(|&old| self.extents[old]).collect();
        kept
    }

    /// The labels as a map's image shows them. One that is smaller than a pixel gets one if it can.
    pub fn picture(&self, map: &Grid) -> Runs<u32> {
        let mut ids = self.ids.reprojected(&self.grid, map);
        for &(pixel, cell) in self.stand_ins.iter() {
            ids.set(pixel, self.ids.get(cell));
        }
        let mut pixels = ids.pixel_counts(self.extents.len());
        for (id, extent) in (0..).zip(&self.extents).skip(1) {
            if pixels[id as usize] == 0
                && let Some(middle) = map.pixel_at(self.grid.centre(extent.middle))
                && let Some(pixel) = ids.nearest(map, middle, 8, |other| other == 0 || pixels[other as usize] > 1)
            {
                let giver = &mut pixels[ids.get(pixel) as usize];
                *giver = giver.saturating_sub(1);
                ids.set(pixel, id);
            }
        }
        ids
    }

    /// The labels as TopoJSON. The centres of `kept_inside` stay in their shapes.
    pub fn to_topojson(&self, kept_inside: &[Pixel]) -> String {
        let is_flat = self.grid.projection().is_none();
        let longest_edge = if is_flat { f64::INFINITY } else { LONGEST_EDGE_DEGREES * self.per_degree };
        let limits = Straightening { longest_edge, area_error: AREA_ERROR, kept_inside };
        let mut topology = Topology::trace_within(&self.ids, self.extents.len(), &limits);
        // Vertices are in halves of a cell, and count from 180°W and 90°S.
        let per_degree = 2.0 * self.per_degree;
        if is_flat {
            topology.transform(|[x, y]| [x + 180 * per_degree as i32, y + 90 * per_degree as i32]);
            topology.reverse_rings();
        } else {
            topology.transform(|[x, y]| [x, 2 * self.top - y]);
        }
        topology.to_topojson(per_degree, |_| None)
    }
}
