//! A map's locations, roads and rivers, as far as they have been simplified.

use std::ops::Range;

use marchland_geo::Grid;
use marchland_geo::arcs::{Simplifier, Topology, Vertex};
use marchland_package::{Package, River, Road};

use crate::{Error, plane};

/// A river's vertex is the mean of its pixels this far up and down stream, which turns stairs into a slope.
const RIVER_REACH: usize = 2;

pub(crate) struct Shapes {
    locations: Simplifier,
    roads: Lines<Road>,
    rivers: Lines<River>,
}

/// A road or a river, in two or more pieces if it crosses the seam.
pub(crate) struct Course<'a, T> {
    pub of: &'a T,
    pieces: &'a [Vec<Vertex>],
}

impl Shapes {
    /// Locations alone, in any units.
    pub fn new(locations: Topology) -> Self {
        Self { locations: Simplifier::new(locations), roads: Lines::none(), rivers: Lines::none() }
    }

    /// A package's locations and roads, in the plane.
    pub fn trace(package: &Package) -> Result<Self, Error> {
        let locations = Topology::trace(&*package.checked_image()?, package.map.locations.len() + 1);
        let pieces = |road: &Road| plane::pieces(&package.grid, road.points.iter().map(|point| point.map(f64::from)));
        Ok(Self { roads: Lines::new(package.roads()?, pieces), ..Self::new(locations) })
    }

    pub fn with_rivers(self, package: &Package) -> Result<Self, Error> {
        Ok(Self { rivers: Lines::new(package.rivers()?, |river| river_pieces(&package.grid, river)), ..self })
    }

    pub fn locations(&self) -> &Topology {
        self.locations.topology()
    }

    pub fn roads(&self) -> impl Iterator<Item = Course<'_, Road>> {
        self.roads.courses()
    }

    pub fn rivers(&self) -> impl Iterator<Item = Course<'_, River>> {
        self.rivers.courses()
    }

    pub fn vertex_count(&self) -> usize {
        let all = [&self.locations, &self.roads.pieces, &self.rivers.pieces];
        all.into_iter().flat_map(|it| &it.topology().arcs).map(Vec::len).sum()
    }

    /// One pass of [`Simplifier::thin`].
    pub fn thin_borders(&mut self, limit: impl Fn(usize) -> f64) -> usize {
        self.locations.thin(limit)
    }

    /// Takes from the roads and rivers every triangle of at most this area.
    pub fn thin_lines(&mut self, limit: f64) {
        for pieces in [&mut self.roads.pieces, &mut self.rivers.pieces] {
            while pieces.thin(|_| limit) > 0 {}
        }
    }
}

impl<'a, T> Course<'a, T> {
    /// Those that have not been simplified away.
    pub fn pieces(&self) -> impl Iterator<Item = &'a [Vertex]> + use<'a, T> {
        self.pieces.iter().map(Vec::as_slice).filter(|piece| !piece.is_empty())
    }
}

/// Things that are drawn as lines, and which of all the pieces each is made of.
struct Lines<T> {
    things: Vec<(T, Range<usize>)>,
    pieces: Simplifier,
}

impl<T> Lines<T> {
    fn new(things: Vec<T>, pieces_of: impl Fn(&T) -> Vec<Vec<Vertex>>) -> Self {
        let (mut with_pieces, mut arcs) = (Vec::new(), Vec::new());
        for thing in things {
            let first = arcs.len();
            arcs.extend(pieces_of(&thing));
            with_pieces.push((thing, first..arcs.len()));
        }
        Self { things: with_pieces, pieces: Simplifier::new(Topology { arcs, shapes: Vec::new() }) }
    }

    fn none() -> Self {
        Self::new(Vec::new(), |_| Vec::new())
    }

    fn courses(&self) -> impl Iterator<Item = Course<'_, T>> {
        self.things.iter().map(|(of, own)| Course { of, pieces: &self.pieces.topology().arcs[own.clone()] })
    }
}

fn river_pieces(grid: &Grid, river: &River) -> Vec<Vec<Vertex>> {
    let centres = river.pixels.iter().map(|pixel| pixel.map(|axis| f64::from(axis) + 0.5));
    plane::pieces(grid, centres).iter().map(|piece| smoothed(piece)).filter(|piece| piece.len() > 1).collect()
}

/// The reach shrinks towards the ends, which stay where they are, so that tributaries still meet.
fn smoothed(line: &[Vertex]) -> Vec<Vertex> {
    let mean_about = |index: usize| {
        let reach = RIVER_REACH.min(index).min(line.len() - 1 - index);
        let near = &line[index - reach..=index + reach];
        [0, 1].map(|axis| (near.iter().map(|it| f64::from(it[axis])).sum::<f64>() / near.len() as f64).round() as i32)
    };
    let mut vertices: Vec<Vertex> = (0..line.len()).map(mean_about).collect();
    vertices.dedup();
    vertices
}
