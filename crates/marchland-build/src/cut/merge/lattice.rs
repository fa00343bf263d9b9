//! The lattice: a fine raster of longitude and latitude on which units are snapped, split and dissolved.
//!
//! It always goes round the globe, so that its seam is the date line. Empty cells cost nothing, since it is stored as runs.

use std::sync::Arc;

use marchland_geo::arcs::Topology;
use marchland_geo::draw::Window;
use marchland_geo::{Extent, Grid, Projection, Row, Runs, contacts, extents};
use serde::{Deserialize, Serialize};

use crate::sources::Sources;

/// A cell of about 5 m is still well above the slips of a digitised border.
const MOST_PER_DEGREE: f64 = 20_000.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Lattice {
    pub grid: Grid,
    /// The number of each cell's unit, from 1.
    pub units: Arc<Runs<u32>>,
    /// The label of each cell: of its unit, shard or region.
    pub ids: Runs<u32>,
    /// By label.
    pub extents: Vec<Extent>,
    per_degree: f64,
    /// The rows between the top and the south pole.
    top: i32,
}

impl Lattice {
    /// Draws the units that a map shows. Each that has a corner there gets at least one cell.
    pub fn of_units(sources: &Sources, map: &Grid, cells: u32) -> Self {
        let [west, south, east, north] = Window::of(map).shown();
        let wanted = (f64::from(cells) / (east - west).max(2.0 * (north - south))).min(MOST_PER_DEGREE);
        let round_numbers = (1..5).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * f64::from(10_u32.pow(power))));
        let per_degree = round_numbers.filter(|&number| number <= wanted * 1.001).fold(10.0, f64::max);
        let bottom = ((south + 90.0) * per_degree + 1e-6).floor();
        let top = ((north + 90.0) * per_degree - 1e-6).ceil().max(bottom + 2.0);
        let degrees = [-180.0, bottom / per_degree - 90.0, 180.0, top / per_degree - 90.0];
        let grid =
            Grid::covering(Projection::Equirectangular, degrees, [(360.0 * per_degree) as u32, (top - bottom) as u32]);

        let numbered = || (1..).zip(&sources.units);
        let polygons: Vec<_> = numbered()
            .flat_map(|(number, unit)| unit.polygons.iter().map(move |polygon| (&polygon[..], number)))
            .collect();
        let mut units = closed(&Window::of(&grid).fill(&polygons, 0));
        let mut is_drawn = vec![false; sources.units.len() + 1];
        units.iter().for_each(|(_, _, unit)| is_drawn[unit as usize] = true);
        for (number, unit) in numbered().filter(|&(number, _)| !is_drawn[number as usize]) {
            grid.pixel_at(unit.polygons[0][0][0]).into_iter().for_each(|cell| units.set(cell, number));
        }
        if east - west < 360.0 {
            let [from, to] = [east, west].map(|lon| ((lon + 180.0).rem_euclid(360.0) * per_degree).round() as u32);
            let beyond = if from <= to { [from..to, 0..0] } else { [from..grid.width, 0..to] };
            (0..grid.height).for_each(|y| beyond.iter().for_each(|xs| units.paint(y, xs.clone(), 0)));
        }
        let extents = extents(&units, sources.units.len() + 1, &grid);
        Self { ids: units.clone(), units: Arc::new(units), extents, grid, per_degree, top: top as i32 }
    }

    /// The same lattice with other labels, all below `count`.
    pub fn with(&self, ids: Runs<u32>, count: usize) -> Self {
        Self {
            extents: extents(&ids, count, &self.grid),
            ids,
            units: self.units.clone(),
            grid: self.grid.clone(),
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
        self.ids = self.ids.map(|id| if is_kept[id as usize] { id } else { 0 });
        self.extents.iter_mut().zip(is_kept).filter(|(_, is_kept)| !is_kept).for_each(|(extent, _)| extent.pixels = 0);
    }

    /// Numbers the labels that have cells from 1, and returns the old label of each, after 0.
    pub fn compact(&mut self) -> Vec<usize> {
        let kept: Vec<usize> =
            (0..self.extents.len()).filter(|&label| label == 0 || self.extents[label].pixels > 0).collect();
        let mut labels = vec![0; self.extents.len()];
        (0..).zip(&kept).for_each(|(new, &old)| labels[old] = new);
        self.ids = self.ids.map(|id| labels[id as usize]);
        self.extents = kept.iter().map(|&old| self.extents[old]).collect();
        kept
    }

    /// The labels as a map's image shows them. One that is smaller than a pixel gets one if it can.
    pub fn picture(&self, map: &Grid) -> Runs<u32> {
        let mut ids = self.ids.reprojected(&self.grid, map);
        let mut pixels = vec![0; self.extents.len()];
        ids.iter().for_each(|(_, xs, id)| pixels[id as usize] += xs.len());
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

    /// The labels as TopoJSON.
    pub fn to_topojson(&self) -> String {
        let mut topology = Topology::trace(&self.ids, self.extents.len());
        topology.transform(|[x, y]| [x, 2 * self.top - y]);
        topology.to_topojson(2.0 * self.per_degree, |_| None)
    }
}

/// Fills the gaps of one cell between two units, which a slip of the pen leaves when it falls on the cells' centres.
fn closed(units: &Runs<u32>) -> Runs<u32> {
    let height = units.size()[1];
    Runs::from_fn(units.size(), |y| {
        let mut row: Row<u32> = units.row(y).clone();
        let runs: Vec<_> = units.row(y).iter().collect();
        for three in
            runs.windows(3).filter(|three| three[1].1 == 0 && three[1].0.len() == 1 && three[0].1 != three[2].1)
        {
            row.paint(three[1].0.clone(), three[0].1);
        }
        let around = units.row(y.saturating_sub(1)).zip(units.row((y + 1).min(height - 1)));
        for (xs, above, _) in around.filter(|&(_, above, below)| above != below && above != 0 && below != 0) {
            units.row(y).within(xs).filter(|&(_, unit)| unit == 0).for_each(|(xs, _)| row.paint(xs, above));
        }
        row
    })
}
