//! Resamples a projected or turned raster into longitude and latitude. Each cell takes the nearest, so classes stay whole.

use rayon::prelude::*;

use super::affine::Affine;
use super::{Layout, Raster, Samples};
use crate::crs::Crs;
use crate::error::Fault;
use crate::geometry::rings::extent;
use crate::{Options, Point, limits};

/// The points each way at which an area is sampled to find its extent in another system.
const LATTICE: usize = 64;
/// A raster smaller than this is resampled at twice its resolution, which halves the error of taking the nearest.
const SMALL_CELLS: usize = 1 << 22;

/// The way between a grid's own coordinates and degrees.
pub(super) struct Frame<'a> {
    crs: &'a Crs,
    turn: Option<Affine>,
    /// The x of the grid's middle, near which a longitude is to be found.
    middle: f64,
}

impl<'a> Frame<'a> {
    pub fn new(layout: Layout, crs: &'a Crs) -> Result<Self, Fault> {
        let frame = Self { crs, turn: layout.turn, middle: 0.0 };
        let middle = frame.turned(layout.point_at(0.5, 0.5));
        if !matches!(crs, Crs::Other(_)) {
            crs.to_degrees(middle)?;
        }
        Ok(Self { middle: middle[0], ..frame })
    }

    fn turned(&self, [x, y]: Point) -> Point {
        self.turn.map_or([x, y], |turn| turn.apply([x, -y]))
    }

    fn to_degrees(&self, point: Point) -> Option<Point> {
        self.crs.to_degrees(self.turned(point)).ok()
    }

    fn to_source(&self, degrees: Point) -> Option<Point> {
        let point = self.crs.to_source(degrees, self.middle)?;
        Some(self.turn.map(|turn| turn.undo(point)).map_or(point, |[column, row]| [column, -row]))
    }
}

/// The caller's window and cell size, in the file's own coordinates.
pub(super) fn in_source_units(options: &Options, layout: Layout, frame: &Frame) -> Result<Options, Fault> {
    let [_, south, _, north] = extent_in_degrees(layout, frame)?;
    let rows = if layout.turn.is_some() { layout.width.min(layout.height) } else { layout.height };
    let units_per_degree = (layout.step[1] * rows as f64).abs() / (north - south);
    let window = options.window.and_then(|window| {
        let points = lattice(Layout::within(window, 1, 1)).map(|point| frame.to_source(point));
        let [west, south, east, north] = extent(points.collect::<Option<Vec<_>>>()?);
        let margin = (east - west).max(north - south) / LATTICE as f64;
        Some([west - margin, south - margin, east + margin, north + margin])
    });
    Ok(Options { window, cell_degrees: options.cell_degrees.map(|cell| cell * units_per_degree), ..options.clone() })
}

/// `source` has its edges and cell sizes in its own coordinates.
pub(super) fn to_degrees(source: &Raster, frame: &Frame) -> Result<Raster, Fault> {
    let (origin, step) = ([source.west, source.north], [source.cell_width, -source.cell_height]);
    let layout = Layout { width: source.width, height: source.height, origin, step, turn: None };
    let bounds = extent_in_degrees(layout, frame)?;
    let fineness = if source.width * source.height < SMALL_CELLS { 2 } else { 1 };
    let goes_round = bounds[2] - bounds[0] >= 360.0;
    // A turned grid may lie with its diagonal either way.
    let diagonal = (source.width.pow(2) + source.height.pow(2)).isqrt();
    let [width, height] = if frame.turn.is_some() { [diagonal; 2] } else { [source.width, source.height] };
    let [width, height] = [if goes_round { width.max(2 * height) } else { width }, height].map(|side| side * fineness);
    limits::PIXELS.check(width * height)?;

    let target = Layout::within(bounds, width, height);
    let value = |index: usize| {
        let [across, down] =
            [(index % width, width), (index / width, height)].map(|(at, all)| (at as f64 + 0.5) / all as f64);
        let point = frame.to_source(target.point_at(across, down))?;
        let [x, y] = [0, 1].map(|axis| (point[axis] - origin[axis]) / step[axis]);
        let is_inside = (0.0..source.width as f64).contains(&x) && (0.0..source.height as f64).contains(&y);
        is_inside.then(|| source.get(x as usize, y as usize))?
    };
    let samples =
        Samples::F32((0..width * height).into_par_iter().map(|index| value(index).unwrap_or(f32::NAN)).collect());
    let ([west, north], [cell_width, down]) = (target.origin, target.step);
    Ok(Raster { width, height, west, north, cell_width, cell_height: -down, samples })
}

fn lattice(layout: Layout) -> impl Iterator<Item = Point> {
    let fractions = || (0..=LATTICE).map(|index| index as f64 / LATTICE as f64);
    fractions().flat_map(move |down| fractions().map(move |across| layout.point_at(across, down)))
}

/// West, south, east and north; east is past 180° if that makes it narrower.
fn extent_in_degrees(layout: Layout, frame: &Frame) -> Result<[f64; 4], Fault> {
    let mut points: Vec<Point> = lattice(layout).filter_map(|point| frame.to_degrees(point)).collect();
    let [left, bottom, right, top] = extent([layout.point_at(0.0, 0.0), layout.point_at(1.0, 1.0)]);
    for pole in [-90.0, 90.0] {
        if frame.to_source([0.0, pole]).is_some_and(|[x, y]| left <= x && x <= right && bottom <= y && y <= top) {
            points.extend((-2..=2).map(|quarter| [90.0 * f64::from(quarter), pole]));
        }
    }
    let from_zero: Vec<Point> = points.iter().map(|&[lon, lat]| [lon.rem_euclid(360.0), lat]).collect();
    let ([west, south, east, north], [other_west, _, other_east, _]) = (extent(&points), extent(&from_zero));
    if west >= east || south >= north {
        return Err(Fault::new("its grid lies outside its coordinate system; set `crs` to the right one"));
    }
    Ok(match (east - west, other_east - other_west) {
        (..=300.0, _) => [west, south, east, north],
        (_, ..=260.0) => [other_west, south, other_east, north],
        _ => [-180.0, south, 180.0, north],
    })
}
