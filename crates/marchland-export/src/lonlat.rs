//! A package's shapes in longitude and latitude, cut at the date line.

use marchland_geo::arcs::{Polygon, Topology, Vertex, arc_number};
use marchland_geo::draw::Window;
use marchland_geo::{Grid, Projection, Row, Runs};
use marchland_map::Package;
use serde::Deserialize;

use crate::{Error, checked_ids};

const STORED: &str = "locations.topojson";
/// The most units to a degree with which 360° still fit a vertex.
const MOST_PER_DEGREE: f64 = 5e6;

/// The shapes in units east of 180°W and north of 90°S, the units to a degree, and the size of their finest detail.
pub(crate) fn shapes(package: &Package) -> Result<(Topology, f64, f64), Error> {
    let (grid, count) = (&package.grid, package.map.locations.len());
    if let Some(bytes) = package.file(STORED)? {
        return Ok(read(&bytes, count).map_err(|cause| marchland_map::Error::file(package.folder.join(STORED), cause))?);
    }
    let ids = checked_ids(package)?;
    if grid.projection().is_none() {
        return Ok((in_pixels(&ids, count), 2.0, 1.0));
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
    for ring in topology.shapes.iter_mut().flatten().flatten() {
        *ring = ring.iter().rev().map(|arc| !arc).collect();
    }
    topology
}

/// Traces an image whose columns are meridians. If the date line runs through it, its two sides change places first.
fn trace(ids: &Runs<u32>, grid: &Grid, count: usize) -> (Topology, f64, f64) {
    let [west, _, east, _] = Window::of(grid).shown();
    let (width, pitch) = (grid.width, (east - west) / f64::from(grid.width));
    let west = (west + 180.0 + pitch / 2.0).rem_euclid(360.0) - pitch / 2.0;
    let cut = (((360.0 - west) / pitch).round() as u32).min(width);
    // Unless the image goes all the way round, an empty column stands for the rest of the globe.
    let gap = u32::from(!grid.wraps && cut < width);
    let swapped = Runs::from_fn([width + gap, grid.height], |y| {
        let mut row = Row::default();
        ids.row(y).within(cut..width).for_each(|(xs, id)| row.push(xs.end - cut, id));
        row.push(width - cut + gap, 0);
        ids.row(y).within(0..cut).for_each(|(xs, id)| row.push(width - cut + gap + xs.end, id));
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
    let mut topology = Topology::trace(&swapped, count + 1);
    topology.transform(|[x, y]| [columns[x as usize], rows[y as usize]]);
    (topology, per_degree, per_degree * pitch / 2.0)
}

/// Reads a merged package's own TopoJSON.
fn read(bytes: &[u8], count: usize) -> Result<(Topology, f64, f64), String> {
    #[derive(Deserialize)]
    struct File {
        transform: Transform,
        objects: Objects,
        arcs: Vec<Vec<Vertex>>,
    }
    #[derive(Deserialize)]
    struct Transform {
        scale: [f64; 2],
    }
    #[derive(Deserialize)]
    struct Objects {
        locations: Collection,
    }
    #[derive(Deserialize)]
    struct Collection {
        geometries: Vec<Geometry>,
    }
    #[derive(Deserialize)]
    struct Geometry {
        arcs: Vec<Polygon>,
    }

    let File { transform, objects, mut arcs } = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    for arc in &mut arcs {
        (1..arc.len()).for_each(|i| arc[i] = [0, 1].map(|axis| arc[i][axis].saturating_add(arc[i - 1][axis])));
    }
    let shapes: Vec<_> = [Vec::new()]
        .into_iter()
        .chain(objects.locations.geometries.into_iter().map(|geometry| geometry.arcs))
        .collect();
    let is_whole = |rings: &Polygon| {
        !rings.is_empty()
            && rings.iter().all(|ring| {
                !ring.is_empty() && ring.iter().all(|&arc| arcs.get(arc_number(arc)).is_some_and(|arc| arc.len() > 1))
            })
    };
    if shapes.len() != count + 1
        || !shapes.iter().flatten().all(is_whole)
        || arcs.iter().flatten().flatten().any(|&axis| axis < 0)
    {
        return Err("it does not hold a whole shape for each location".into());
    }
    Ok((Topology { arcs, shapes }, (1.0 / transform.scale[0]).round(), 1.0))
}
