//! The cut and everything that it was made from: what the later stages work on.

use marchland_geo::{Contact, Extent, Grid, Pixel, Point, Runs, contacts};
use rayon::prelude::*;

use crate::cut::Board;
use crate::cut::merge::Sea;
use crate::layers::Layers;
use crate::sources::{Definition, Sources, Town};

/// A merged region is on the coast if the sea is this many pixels away, since units and coasts are drawn apart.
const PORT_PIXELS: u32 = 2;
/// Along a row, a coast is tried for a port every this many pixels.
const SHORE_STEP: usize = 4;

/// Rows, and columns in each.
pub(crate) type Stretches = Vec<(u32, std::ops::Range<u32>)>;

pub(crate) struct World<'a> {
    pub sources: &'a Sources,
    pub layers: &'a Layers,
    pub board: &'a Board,
    pub contacts: Vec<Contact>,
    /// By id, on the exact raster.
    pub extents: Vec<Extent>,
    /// On a finished merged map, pixels of sea off the regions' coasts, each with its region's id.
    pub ports: Vec<(Pixel, u32)>,
    /// By id, the pixel of the exact raster that has a location's point, unless a settlement has.
    pub inner_cells: Vec<Pixel>,
}

impl<'a> World<'a> {
    pub fn new(sources: &'a Sources, layers: &'a Layers, board: &'a Board) -> Self {
        let (grid, ids) = board.exact(&layers.grid);
        Self::with_contacts(sources, layers, board, contacts(ids, grid))
    }

    pub fn with_contacts(sources: &'a Sources, layers: &'a Layers, board: &'a Board, contacts: Vec<Contact>) -> Self {
        let extents = board
            .regions
            .as_ref()
            .map_or_else(|| board.extents(&layers.grid), |regions| regions.lattice.extents.clone());
        let middles = extents.iter().map(|extent| extent.middle);
        let (ports, inner_cells) = match board.regions.as_ref().and_then(|regions| regions.sea.as_deref()) {
            Some(sea) => {
                (ports(&board.ids, sea, &layers.grid), super::point::inner_cells(board, &layers.grid, middles))
            }
            None => (Vec::new(), middles.collect()),
        };
        Self { sources, layers, board, contacts, extents, ports, inner_cells }
    }

    /// The sea of a finished merged map.
    pub fn sea(&self) -> Option<&'a Sea> {
        self.board.regions.as_ref()?.sea.as_deref()
    }

    /// The raster that defines the locations' shapes: the image, or on a merged map the lattice.
    pub fn exact(&self) -> (&'a Grid, &'a Runs<u32>) {
        self.board.exact(&self.layers.grid)
    }

    /// For each location of a painted map, its row in the table of definitions.
    pub fn definitions(&self) -> impl Iterator<Item = Option<&'a Definition>> {
        self.board.plots[1..].iter().map(|plot| self.sources.definitions.get(&plot.colour?))
    }

    /// By id, the runs of a raster of the locations, in reading order and in batches.
    pub fn runs(&self, ids: &Runs<u32>) -> Vec<Vec<Stretches>> {
        let mut runs = vec![Vec::new(); self.board.plots.len()];
        ids.by_band(|runs: &mut Stretches, y, xs, _| runs.push((y, xs)))
            .for_each(|(id, batch)| runs[id as usize].push(batch));
        runs
    }

    /// By id, a pixel of the exact raster that stays with a location through edits: its seed, or else its middle.
    pub fn seeds(&self) -> Vec<Pixel> {
        let plots = self.board.plots.par_iter().zip(&self.extents).enumerate();
        plots
            .map(|(id, (plot, extent))| {
                plot.seed.filter(|&seed| self.exact().1.get(seed) as usize == id).unwrap_or(extent.middle)
            })
            .collect()
    }

    /// The locations that touch, as indices into the list of locations, and the length of their border.
    pub fn borders(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        self.contacts
            .iter()
            .filter(|contact| contact.a != 0)
            .map(|contact| (contact.a as usize - 1, contact.b as usize - 1, contact.km))
    }

    /// As [`land_at`](Self::land_at), for many towns. They are taken from north to south, which spares the processor's cache.
    pub fn homes(&self, towns: &[Town], km: f64) -> Vec<Option<usize>> {
        let mut order: Vec<(i32, u32)> =
            (0..).zip(towns).map(|(number, town)| ((town.point[1] * 16.0) as i32, number)).collect();
        order.par_sort_unstable();
        let found: Vec<_> = order.par_iter().map(|&(_, town)| self.land_at(towns[town as usize].point, km)).collect();
        let mut homes = vec![None; towns.len()];
        order.into_iter().zip(found).for_each(|((_, town), home)| homes[town as usize] = home);
        homes
    }

    /// The index of the land location at a point, or within `km` of it.
    pub fn land_at(&self, point: Point, km: f64) -> Option<usize> {
        let grid = &self.layers.grid;
        let pixel = self.board.land_near(grid, grid.pixel_near(point)?, km)?;
        Some(self.board.ids.get(pixel) as usize - 1)
    }
}

/// A region has a port where the sea lies off its edge, with no other region between.
fn ports(ids: &Runs<u32>, sea: &Sea, grid: &Grid) -> Vec<(Pixel, u32)> {
    let in_row = |y: u32| {
        let mut shore = Vec::new();
        for (xs, id) in ids.row(y).iter().filter(|&(_, id)| id != 0) {
            shore.extend([(xs.start, id), (xs.end - 1, id)]);
        }
        for (xs, own, above) in ids.row(y).zip(ids.row(y - 1)).filter(|&(_, a, b)| a != b && a.min(b) == 0) {
            shore.extend(xs.step_by(SHORE_STEP).map(|x| (x, own.max(above))));
        }
        shore.into_iter().filter_map(move |(x, id)| {
            let port = sea.pixels.nearest(grid, [x, y], PORT_PIXELS, |is_sea| is_sea)?;
            let is_open = grid.between([x, y], port).into_iter().all(|pixel| [0, id].contains(&ids.get(pixel)));
            is_open.then_some((port, id))
        })
    };
    (1..grid.height).into_par_iter().flat_map_iter(in_row).collect()
}
