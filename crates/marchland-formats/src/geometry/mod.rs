//! Shapes, and the one tidy form that every reader gives them.

mod date_line;
pub(crate) mod extents;
pub(crate) mod rings;
pub(crate) mod stacking;
mod tangles;

use extents::Extent;

use crate::crs::{Crs, FLAT_ADVICE};
use crate::error::Fault;

/// Longitude and latitude, in degrees; or x and y on a [`Plane`](crate::Plane).
pub type Point = [f64; 2];

/// A feature's shape. On the globe, longitudes are within −180..=180, and shapes across the date line are cut at it.
#[derive(Debug, Clone, PartialEq)]
pub enum Geometry {
    /// A table's row, or a feature with no shape.
    None,
    /// One or more points.
    Points(Vec<Point>),
    /// One or more lines, of at least two points each.
    Lines(Vec<Vec<Point>>),
    /// One or more polygons: an anticlockwise outer ring, then clockwise holes. Rings are closed, and may cross
    /// themselves if the file's do. Anticlockwise is as seen with y upwards.
    Polygons(Vec<Vec<Vec<Point>>>),
}

impl Geometry {
    /// The number of points in it.
    pub fn vertices(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Points(points) => points.len(),
            Self::Lines(lines) => lines.iter().map(Vec::len).sum(),
            Self::Polygons(polygons) => polygons.iter().flatten().map(Vec::len).sum(),
        }
    }

    /// Its polygons, if it has any.
    pub(crate) fn polygons(&self) -> &[rings::Polygon] {
        match self {
            Self::Polygons(polygons) => polygons,
            _ => &[],
        }
    }

    /// On the plane.
    pub(crate) fn area(&self) -> f64 {
        self.polygons().iter().map(rings::area).sum()
    }

    /// The least x and y, then the greatest. With no points, the least are infinite.
    pub(crate) fn extent(&self) -> Extent {
        match self {
            Self::None => rings::extent(std::iter::empty::<Point>()),
            Self::Points(points) => rings::extent(points),
            Self::Lines(lines) => rings::extent(lines.iter().flatten()),
            Self::Polygons(polygons) => rings::extent(polygons.iter().flatten().flatten()),
        }
    }

    /// Whether a ring has a spike of no width, or crosses itself.
    pub fn is_tangled(&self) -> bool {
        matches!(self, Self::Polygons(polygons) if polygons.iter().flatten().any(|ring| tangles::is_tangled(ring)))
    }

    /// Joins two members of a collection. Of different dimensions, the higher stays.
    pub(crate) fn join(self, other: Self) -> Self {
        fn both<T>(mut first: Vec<T>, second: Vec<T>) -> Vec<T> {
            first.extend(second);
            first
        }
        match (self, other) {
            (shape, empty) | (empty, shape) if empty.is_empty() => shape,
            (Self::Polygons(a), Self::Polygons(b)) => Self::Polygons(both(a, b)),
            (Self::Lines(a), Self::Lines(b)) => Self::Lines(both(a, b)),
            (Self::Points(a), Self::Points(b)) => Self::Points(both(a, b)),
            (shape @ Self::Polygons(_), _) | (_, shape @ Self::Polygons(_)) => shape,
            (shape @ Self::Lines(_), _) | (_, shape) => shape,
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::None => true,
            Self::Points(points) => points.is_empty(),
            Self::Lines(lines) => lines.iter().all(Vec::is_empty),
            Self::Polygons(polygons) => polygons.iter().flatten().all(Vec::is_empty),
        }
    }
}

/// Brings a shape from its file's coordinates into the form that [`Geometry`] promises.
pub(crate) fn tidy(shape: Geometry, crs: &Crs) -> Result<Geometry, Fault> {
    let is_on_globe = !matches!(crs, Crs::Plane);
    let shape = match shape {
        Geometry::None => Geometry::None,
        Geometry::Points(points) if is_on_globe => {
            Geometry::Points(convert(points, crs)?.into_iter().map(date_line::wrap).collect())
        }
        Geometry::Points(points) => Geometry::Points(convert(points, crs)?),
        Geometry::Lines(lines) => {
            let mut pieces = Vec::with_capacity(lines.len());
            for line in lines {
                let line = convert(line, crs)?;
                if is_on_globe {
                    pieces.extend(date_line::cut_line(line));
                } else if line.len() > 1 {
                    pieces.push(line);
                }
            }
            Geometry::Lines(pieces)
        }
        Geometry::Polygons(polygons) => {
            let mut pieces = Vec::with_capacity(polygons.len());
            for polygon in polygons {
                let polygon = polygon.into_iter().map(|ring| convert(ring, crs).map(rings::closed));
                let mut polygon = polygon.collect::<Result<Vec<_>, _>>()?;
                if !polygon.first().is_some_and(|outer| rings::is_ring(outer)) {
                    continue;
                }
                polygon.retain(|ring| rings::is_ring(ring));
                if is_on_globe {
                    pieces.extend(date_line::cut_polygon(polygon));
                } else {
                    rings::wind(&mut polygon);
                    pieces.push(polygon);
                }
            }
            Geometry::Polygons(pieces)
        }
    };
    Ok(if shape.is_empty() { Geometry::None } else { shape })
}

/// Into degrees, unless the points are on a plane.
fn convert(mut points: Vec<Point>, crs: &Crs) -> Result<Vec<Point>, Fault> {
    // Nearly every point is in degrees already, and clear of the world's edges.
    let is_plain = |[lon, lat]: Point| lon.abs() < 179.0 && lat.abs() <= 90.0 && !matches!(crs, Crs::Other(_));
    for point in points.iter_mut().filter(|point| !is_plain(**point)) {
        if !point.iter().all(|coordinate| coordinate.is_finite()) {
            return Err(Fault::new("a coordinate is not a number; mend or delete the feature"));
        }
        if !matches!(crs, Crs::Plane) {
            *point = date_line::snap(crs.to_degrees(*point).map_err(|fault| fault.or(FLAT_ADVICE))?);
        }
    }
    points.dedup();
    Ok(points)
}
