//! A package's shapes in longitude and latitude, cut at the date line.

use marchland_geo::arcs::{Straightening, Topology};
use marchland_geo::draw::Window;
use marchland_geo::{Grid, Projection, Row, Runs};
use marchland_package::Package;

use crate::Error;

/// In pixels. A longer edge would leave its place, since rows are not evenly spaced in latitude.
const LONGEST_EDGE: f64 = 96.0;
/// The most units to a degree with which 360° still fit a vertex.
const MOST_PER_DEGREE: f64 = 5e6;

/// Shapes in whole units east of 180°W and north of 90°S.
pub(crate) struct InDegrees {
    pub topology: Topology,
    /// Units to a degree.
    pub per_degree: f64,
    /// The size of the finest detail, in units.
    pub grain: f64,
}

pub(crate) fn shapes(package: &Package) -> Result<InDegrees, Error> {
    let (grid, count) = (&package.grid, package.map.locations.len());
    if let Some(shapes) = package.shapes()? {
        return Ok(InDegrees { topology: shapes.topology, per_degree: shapes.per_degree, grain: 1.0 });
    }
    let ids = package.checked_image()?;
    if grid.projection().is_none() {
        return Ok(InDegrees { topology: in_pixels(&ids, count), per_degree: 2.0, grain: 1.0 });
    }
    if grid.is_rectilinear() {
        return Ok(trace(&ids, grid, count));
    }
    let plain = Grid::covering(
        Projection::Equirectangular,
        Window::of(grid).degrees(),
        grid.size().map(|side| side + side / 2),
    );
    Ok(trace(&ids.reprojected(grid, &plain), &plain, count))
}

/// A flat map's longitudes and latitudes are its columns and rows. They grow downwards, so its rings turn the other way.
fn in_pixels(ids: &Runs<u32>, count: usize) -> Topology {
    let mut topology = Topology::trace(ids, count + 1);
    topology.transform(|[x, y]| [x + 2 * 180, y + 2 * 90]);
    topology.reverse_rings();
    topology
}

/// Traces an image whose columns are meridians. If the date line runs through it, its two sides change places first.
fn trace(ids: &Runs<u32>, grid: &Grid, count: usize) -> InDegrees {
    let [west, _, east, _] = Window::of(grid).shown();
    let (width, pitch) = (grid.width, (east - west) / f64::from(grid.width));
    let west = (west + 180.0 + pitch / 2.0).rem_euclid(360.0) - pitch / 2.0;
    let cut = (((360.0 - west) / pitch).round() as u32).min(width);
    // Unless the image goes all the way round, an empty column stands for the rest of the globe.
    let gap = u32::from(!grid.wraps && cut < width);
    let swapped = Runs::from_fn([width + gap, grid.height], |y| {
        let mut row = Row::default();
        for (xs, id) in ids.row(y).within(cut..width) {
            row.push(xs.end - cut, id);
        }
        row.push(width - cut + gap, 0);
        for (xs, id) in ids.row(y).within(0..cut) {
            row.push(width - cut + gap + xs.end, id);
        }
        row
    });

    let lon = |x: f64| match (f64::from(width - cut), f64::from(width + gap)) {
        _ if grid.wraps => x * pitch,
        _ if cut == width => (west + x * pitch).clamp(0.0, 360.0),
        (beyond, _) if x <= beyond => x * pitch,
        (_, end) => 360.0 - (end - x) * pitch,
    };
    let per_degree = (2..7)
        .map(|power| f64::from(10_u32.pow(power)))
        .find(|per_degree| per_degree * pitch >= 100.0)
        .unwrap_or(MOST_PER_DEGREE);
    let whole = |degrees: f64| (degrees * per_degree).round() as i32;
    let columns: Vec<i32> = (0..=2 * (width + gap)).map(|x| whole(lon(f64::from(x) / 2.0))).collect();
    let rows: Vec<i32> =
        (0..=2 * grid.height).map(|y| whole(grid.to_point([0.0, f64::from(y) / 2.0])[1] + 90.0)).collect();
    let limits = Straightening { longest_edge: LONGEST_EDGE, ..Straightening::default() };
    let mut topology = Topology::trace_within(&swapped, count + 1, &limits);
    topology.transform(|[x, y]| [columns[x as usize], rows[y as usize]]);
    InDegrees { topology, per_degree, grain: per_degree * pitch / 2.0 }
}
