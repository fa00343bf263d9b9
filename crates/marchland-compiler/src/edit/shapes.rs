//! The pixels that an edit's shape covers.

use std::f64::consts::TAU;

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Point, Runs};
use marchland_recipe::tables::Shape;
use marchland_recipe::values::LonLat;

const DISC_CORNERS: u32 = 32;

pub(super) fn mask(shape: &Shape, grid: &Grid) -> Runs<bool> {
    let rings = match shape {
        Shape::Polygon(corners) => vec![unwrapped(corners, grid)],
        Shape::Brush(line, km) => {
            let line = unwrapped(line, grid);
            let ends = line.iter().zip(line[1..].iter().chain(line.last()));
            ends.map(|(&from, &to)| capsule(from, to, **km, grid)).collect()
        }
    };
    let closed: Vec<[Vec<Point>; 1]> =
        rings.into_iter().map(|ring| [ring.iter().chain(ring.first()).copied().collect()]).collect();
    Window::of(grid).fill(&closed.iter().map(|rings| (&rings[..], true)).collect::<Vec<_>>(), false)
}

/// Each step goes the short way round, across the date line if need be.
fn unwrapped(points: &[LonLat], grid: &Grid) -> Vec<Point> {
    let mut points: Vec<Point> = points.iter().map(|point| point.0).collect();
    for index in (1..points.len()).filter(|_| grid.projection().is_some()) {
        points[index][0] -= ((points[index][0] - points[index - 1][0]) / 360.0).round() * 360.0;
    }
    points
}

/// The outline of all within `km` of a segment: half a circle round each end.
fn capsule(from: Point, to: Point, km: f64, grid: &Grid) -> Vec<Point> {
    let heading = grid.offset_km(from, to);
    let half = |centre: Point, start: f64| {
        let per_degree = grid.offset_km([centre[0], centre[1] - 0.5], [centre[0] + 1.0, centre[1] + 0.5]);
        (0..=DISC_CORNERS / 2).map(move |corner| {
            let (sine, cosine) = libm::sincos(
                libm::atan2(heading[1], heading[0]) + TAU * (start + f64::from(corner) / f64::from(DISC_CORNERS)),
            );
            [
                centre[0] + (km * cosine / per_degree[0].max(1e-3)).clamp(-180.0, 180.0),
                centre[1] + km * sine / per_degree[1],
            ]
        })
    };
    half(to, -0.25).chain(half(from, 0.25)).collect()
}
