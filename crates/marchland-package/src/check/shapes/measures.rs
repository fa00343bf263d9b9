//! The shapes' areas and borders, and whether the image is a picture of them.

use std::collections::BTreeSet;

use marchland_geo::arcs::Polygon;
use marchland_geo::{EARTH_RADIUS_KM, Grid, Runs};

use super::rings::Sides;
use crate::check::{FaultKind, Report, SPECK_CELLS};
use crate::{Location, MIN_PIXELS, Map, Shapes};

/// The table's area may be out by this share, and by a strip of a quarter of a cell along the outline.
const AREA_ERROR: f64 = 0.02;
/// A cell of the lattice is this many of the vertices' units wide.
const UNITS_PER_CELL: f64 = 2.0;
/// The image rounds a shape, but does not move another this many pixels into it.
const POINT_PIXELS: u32 = 8;

pub(super) fn check(map: &Map, shapes: &Shapes, ids: &Runs<u32>, report: &mut Report) {
    let grid = report.grid;
    let shown = ids.values();
    let mut specks = 0;
    for ((id, location), polygons) in (1..).zip(&map.locations).zip(&shapes.topology.shapes[1..]) {
        let size = Size::of(polygons, shapes, grid);
        let rim_km2 = size.km2 * size.outline_cells / size.cells / 4.0;
        let is_close = (location.area_km2 - size.km2).abs() <= AREA_ERROR * size.km2 + rim_km2 + 1.0;
        if !is_close {
            let what = format!("has a shape of {:.0} km², not {}", size.km2, location.area_km2);
            report.blame(FaultKind::Measure, location, &what);
        }
        // A traced shape lacks half a cell at its corners.
        specks += usize::from(size.cells < f64::from(SPECK_CELLS));

        check_picture(id, location, size.km2, shown.binary_search(&id).is_ok(), ids, report);
    }
    if 2 * specks > map.locations.len() {
        let message = format!("{specks} of the {} regions are only specks", map.locations.len());
        report.add(FaultKind::TooSmall, message, None);
    }

    let mut unknown = BTreeSet::new();
    for (y, xs, id) in ids.iter().filter(|&(_, _, id)| id as usize > map.locations.len()) {
        if unknown.insert(id) {
            report.add(FaultKind::UnknownId, format!("no location has the id {id}"), Some([xs.start, y]));
        }
    }
}

fn check_picture(id: u32, location: &Location, km2: f64, is_shown: bool, ids: &Runs<u32>, report: &mut Report) {
    let grid = report.grid;
    let pixel = grid.pixel_at(location.point());
    let pixels = km2 / grid.pixel_km2(pixel.unwrap_or([grid.width / 2, grid.height / 2]));
    let found = pixel.map_or(0, |pixel| ids.get(pixel));
    let is_near = |pixel| ids.nearest(grid, pixel, POINT_PIXELS, |other| other == id || other == 0).is_some();
    let can_be_missed = pixels < f64::from(MIN_PIXELS);
    if pixels < 1.0 {
        report.blame(FaultKind::Speck, location, "is smaller than a pixel");
    } else if !can_be_missed && !is_shown {
        report.blame(FaultKind::Measure, location, "is not in the image");
    } else if !can_be_missed && !pixel.is_none_or(is_near) {
        report.blame(FaultKind::Measure, location, "has its point deep in another's pixels");
    } else if found != id {
        report.blame(FaultKind::PointOffPixels, location, "has its point outside its pixels");
    }
}

#[derive(Default)]
struct Size {
    km2: f64,
    cells: f64,
    outline_cells: f64,
}

impl Size {
    fn of(polygons: &[Polygon], shapes: &Shapes, grid: &Grid) -> Self {
        // In these coordinates, area on the plane is area on the ground.
        let to_km = |position: [f64; 2]| {
            let [lon, lat] = shapes.to_point(position);
            match grid.km_per_unit() {
                Some(km) => [lon * km, lat * km],
                None => [lon.to_radians(), libm::sin(lat.to_radians())].map(|axis| axis * EARTH_RADIUS_KM),
            }
        };
        let under = |from: [f64; 2], to: [f64; 2]| (to[0] - from[0]) * (to[1] + from[1]) / 2.0;
        let mut size = Self::default();
        for ring in polygons.iter().flatten() {
            for ends in shapes.topology.vertices(ring).windows(2) {
                let [from, to] = [ends[0], ends[1]].map(|vertex| vertex.map(f64::from));
                size.km2 += under(to_km(from), to_km(to));
                size.cells += under(from, to) / (UNITS_PER_CELL * UNITS_PER_CELL);
                size.outline_cells += ((to[0] - from[0]).abs() + (to[1] - from[1]).abs()) / UNITS_PER_CELL;
            }
        }
        size
    }
}

/// The pairs of ids that share an arc or meet across the seam, the lesser first.
pub(super) fn borders(shapes: &Shapes, sides: &[Sides], grid: &Grid) -> BTreeSet<(u32, u32)> {
    let mut pairs: BTreeSet<_> = sides.iter().map(|it| (it.left.min(it.right), it.left.max(it.right))).collect();
    let seam = match grid.projection() {
        Some(_) => [-180.0, 180.0],
        None if grid.wraps => [0.0, f64::from(grid.width)],
        None => return pairs,
    };
    let [western, eastern] = seam.map(|lon| stretches_on(shapes.to_position([lon, 0.0])[0] as i32, shapes, sides));
    for west in &western {
        for east in eastern.iter().filter(|east| east.id != west.id && east.from < west.to && west.from < east.to) {
            pairs.insert((west.id.min(east.id), west.id.max(east.id)));
        }
    }
    pairs
}

/// An edge of a shape that runs along a meridian.
struct Stretch {
    id: u32,
    from: i32,
    to: i32,
}

fn stretches_on(x: i32, shapes: &Shapes, sides: &[Sides]) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for (arc, sides) in shapes.topology.arcs.iter().zip(sides) {
        for ends in arc.windows(2).filter(|ends| ends[0][0] == x && ends[1][0] == x) {
            let (from, to) = (ends[0][1].min(ends[1][1]), ends[0][1].max(ends[1][1]));
            stretches.push(Stretch { id: sides.left.max(sides.right), from, to });
        }
    }
    stretches
}
