//! The pixels of a map, and where each lies on the globe.

use std::f64::consts::TAU;
use std::ops::Range;

use crate::projection::Cone;
use crate::{Projection, parallel};

/// The mean radius of the Earth.
pub const EARTH_RADIUS_KM: f64 = 6371.0088;
/// Of latitude.
pub const KM_PER_DEGREE: f64 = EARTH_RADIUS_KM.to_radians();
const EARTH_RADIUS_M: f64 = 6_371_008.8;
/// Where a pixel's size changes along a row, it is tabled for this many stretches of the row.
const SCALE_COLUMNS: u32 = 128;

/// Longitude and latitude in degrees; on a flat grid, a position in the full-size image.
pub type Point = [f64; 2];
/// Column and row, from the top left.
pub type Pixel = [u32; 2];
/// A point in space, in kilometres. Distances between these know no seam and no pole.
pub type Position = [f64; 3];

/// The straight distance between two positions: within 0.1% of the distance on the ground up to 1,000 km.
#[inline]
pub fn chord_km(a: Position, b: Position) -> f64 {
    let [x, y, z] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    (x * x + y * y + z * z).sqrt()
}

#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Surface {
    Globe { projection: Projection, meridian: f64, cone: Cone },
    Plane { km_per_unit: f64 },
}

#[derive(Debug, Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Scale {
    km: [f64; 2],
    km2: f64,
}

/// An image laid over the globe or a plane.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Grid {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Whether the last column touches the first.
    pub wraps: bool,
    /// The outer edges: west, south, east and north, in the projection's metres or a plane's units.
    pub bounds: [f64; 4],
    surface: Surface,
    scales: Vec<Scale>,
    scale_span: u32,
}

impl Grid {
    /// An image that just shows `degrees`: west, south, east and north, where west > east crosses the date line.
    pub fn covering(projection: Projection, degrees: [f64; 4], size: [u32; 2]) -> Self {
        let span = longitude_span(degrees);
        let wraps = span >= 360.0 && projection.is_cylindrical();
        Self::on_globe(
            projection,
            wrap_degrees(degrees[0] + span / 2.0),
            metres_around(projection, degrees),
            size,
            wraps,
        )
    }

    /// The multiple of 64 rows that makes the pixels of [`covering`](Self::covering) most nearly square.
    pub fn fitting_height(projection: Projection, degrees: [f64; 4], width: u32) -> u32 {
        let [west, south, east, north] = metres_around(projection, degrees);
        ((f64::from(width) * (north - south) / (east - west) / 64.0).round() as u32).clamp(1, 1 << 20) * 64
    }

    /// An image with the given edges, in the metres of a projection about `meridian`.
    pub fn on_globe(projection: Projection, meridian: f64, bounds: [f64; 4], size: [u32; 2], wraps: bool) -> Self {
        Self::new(Surface::Globe { projection, meridian, cone: projection.cone() }, bounds, size, wraps)
    }

    /// An image of a plane, or of a cylinder if it wraps.
    pub fn flat(size: [u32; 2], km_per_pixel: f64, wraps: bool) -> Self {
        Self::new(Surface::Plane { km_per_unit: km_per_pixel }, [0.0, size[1].into(), size[0].into(), 0.0], size, wraps)
    }

    fn new(surface: Surface, bounds: [f64; 4], [width, height]: [u32; 2], wraps: bool) -> Self {
        let mut grid = Self { width, height, wraps, bounds, surface, scales: Vec::new(), scale_span: width };
        if !grid.is_rectilinear() {
            grid.scale_span = width.div_ceil(SCALE_COLUMNS);
        }
        let columns = width.div_ceil(grid.scale_span);
        let centre =
            |i: u32| [(f64::from(i % columns) + 0.5) * f64::from(grid.scale_span), f64::from(i / columns) + 0.5];
        grid.scales =
            parallel::map((columns * height) as usize, |i| grid.measure(centre(i as u32))).into_iter().collect();
        grid
    }

    fn measure(&self, [x, y]: [f64; 2]) -> Scale {
        let step = |dx: f64, dy: f64| {
            let [from, to] = [-0.05, 0.05].map(|t| self.position(self.to_point([x + t * dx, y + t * dy])));
            [0, 1, 2].map(|axis| (to[axis] - from[axis]) * 10.0)
        };
        let (u, v) = (step(1.0, 0.0), step(0.0, 1.0));
        let normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
        let km2 = match self.surface {
            // Exact, and right in the stretches that reach over the globe's edge.
            Surface::Globe { projection: Projection::EqualEarth | Projection::LambertAzimuthal { .. }, .. } => {
                let [west, south, east, north] = self.bounds;
                (east - west) * (north - south) / 1e6 / self.pixel_count() as f64
            }
            _ => chord_km(normal, [0.0; 3]),
        };
        Scale { km: [u, v].map(|side| chord_km(side, [0.0; 3]).max(1e-9)), km2 }
    }

    /// The same map with pixels about `factor` times as wide and high.
    pub fn coarsened(&self, factor: u32) -> Self {
        self.resized([self.width.div_ceil(factor), self.height.div_ceil(factor)])
    }

    /// The same map in an image of another size.
    pub fn resized(&self, size: [u32; 2]) -> Self {
        if size == self.size() { self.clone() } else { Self::new(self.surface, self.bounds, size, self.wraps) }
    }

    /// As [`coarsened`](Self::coarsened), but quick on a curved projection, where its pixels' sizes are taken from these.
    pub fn roughly_coarsened(&self, factor: u32) -> Self {
        if self.is_rectilinear() || factor == 1 {
            return self.coarsened(factor);
        }
        let [width, height] = self.size().map(|side| side.div_ceil(factor));
        let scale_span = width.div_ceil(SCALE_COLUMNS);
        let ratios = [f64::from(self.width) / f64::from(width), f64::from(self.height) / f64::from(height)];
        let scale = |[x, y]: Pixel| {
            let own = self.scale([rescale(x.min(width - 1), width, self.width), rescale(y, height, self.height)]);
            Scale { km: [0, 1].map(|axis| own.km[axis] * ratios[axis]), km2: own.km2 * ratios[0] * ratios[1] }
        };
        let middles = || (0..width.div_ceil(scale_span)).map(|stretch| stretch * scale_span + scale_span / 2);
        let scales = (0..height).flat_map(|y| middles().map(move |x| [x, y])).map(scale).collect();
        Self { width, height, scales, scale_span, wraps: self.wraps, bounds: self.bounds, surface: self.surface }
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// Width times height.
    pub fn pixel_count(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The projection and its central meridian, unless the grid is flat.
    pub fn projection(&self) -> Option<(Projection, f64)> {
        match self.surface {
            Surface::Globe { projection, meridian, .. } => Some((projection, meridian)),
            Surface::Plane { .. } => None,
        }
    }

    /// The scale of a flat grid.
    pub fn km_per_unit(&self) -> Option<f64> {
        match self.surface {
            Surface::Globe { .. } => None,
            Surface::Plane { km_per_unit } => Some(km_per_unit),
        }
    }

    /// The PROJ string of the projection, unless the grid is flat.
    pub fn proj(&self) -> Option<String> {
        let (projection, meridian) = self.projection()?;
        let centre = if meridian == 0.0 { String::new() } else { format!(" +lon_0={meridian}") };
        Some(format!("{}{centre} +R={EARTH_RADIUS_M}", projection.to_proj()))
    }

    /// Whether rows are parallels and columns are meridians.
    pub fn is_rectilinear(&self) -> bool {
        self.projection().is_none_or(|(projection, _)| projection.is_cylindrical())
    }

    /// Where a point lies in the image, which may be beyond its edges. Pixel centres are at halves.
    pub fn to_image(&self, [lon, lat]: Point) -> [f64; 2] {
        self.project(self.projection().map_or(lon, |(_, meridian)| wrap_degrees(lon - meridian)), lat)
    }

    /// As [`to_image`](Self::to_image), for a longitude measured from the central meridian and not wrapped.
    pub(crate) fn project(&self, lon: f64, lat: f64) -> [f64; 2] {
        self.in_image(match self.surface {
            Surface::Globe { projection, cone, .. } => {
                in_metres(projection.forward_on(cone, lon.to_radians(), lat.to_radians()))
            }
            Surface::Plane { .. } => [lon, lat],
        })
    }

    /// As [`project`](Self::project), but quicker and up to a few centimetres out.
    #[inline(always)]
    pub(crate) fn project_nearly(&self, lon: f64, lat: f64) -> [f64; 2] {
        self.in_image(match self.surface {
            Surface::Globe { projection, cone, .. } => {
                in_metres(projection.forward_nearly(cone, lon.to_radians(), lat.to_radians()))
            }
            Surface::Plane { .. } => [lon, lat],
        })
    }

    /// From the projection's metres, or a plane's units.
    #[inline(always)]
    fn in_image(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [west, south, east, north] = self.bounds;
        [(x - west) / (east - west) * f64::from(self.width), (north - y) / (north - south) * f64::from(self.height)]
    }

    /// The inverse of [`project`](Self::project).
    pub(crate) fn unproject(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [west, south, east, north] = self.bounds;
        let x = west + x / f64::from(self.width) * (east - west);
        let y = north - y / f64::from(self.height) * (north - south);
        match self.surface {
            Surface::Globe { projection, cone, .. } => {
                projection.inverse_on(cone, x / EARTH_RADIUS_M, y / EARTH_RADIUS_M).map(f64::to_degrees)
            }
            Surface::Plane { .. } => [x, y],
        }
    }

    /// The point shown at a position in the image.
    pub fn to_point(&self, at: [f64; 2]) -> Point {
        let [lon, lat] = self.to_unwrapped_point(at);
        [if self.projection().is_some() { wrap_degrees(lon) } else { lon }, lat]
    }

    /// As [`to_point`](Self::to_point), but the longitude runs on past ±180°, so that a shape stays in one piece.
    pub fn to_unwrapped_point(&self, at: [f64; 2]) -> Point {
        let [lon, lat] = self.unproject(at);
        [lon + self.projection().map_or(0.0, |(_, meridian)| meridian), lat]
    }

    /// The pixel that holds a point, if it is in the image.
    pub fn pixel_at(&self, point: Point) -> Option<Pixel> {
        let [x, y] = self.to_image(point);
        (x.is_finite() && y.is_finite()).then(|| self.pixel(floor(x), floor(y)))?
    }

    /// As [`pixel_at`](Self::pixel_at), but quicker, and within a few centimetres of a pixel's edge it may give the next.
    #[inline]
    pub fn pixel_near(&self, [lon, lat]: Point) -> Option<Pixel> {
        let [x, y] =
            self.project_nearly(self.projection().map_or(lon, |(_, meridian)| wrap_degrees(lon - meridian)), lat);
        (x.is_finite() && y.is_finite()).then(|| self.pixel(floor(x), floor(y)))?
    }

    /// The pixel at a column and row, across the seam if need be.
    #[inline]
    pub fn pixel(&self, x: i64, y: i64) -> Option<Pixel> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        if !(0..height).contains(&y) {
            None
        } else if (0..width).contains(&x) {
            Some([x as u32, y as u32])
        } else {
            self.wraps.then(|| [x.rem_euclid(width) as u32, y as u32])
        }
    }

    /// The pixel so many columns and rows from another.
    #[inline]
    pub fn step(&self, [x, y]: Pixel, dx: i32, dy: i32) -> Option<Pixel> {
        self.pixel(i64::from(x) + i64::from(dx), i64::from(y) + i64::from(dy))
    }

    /// The block of two by two with a given top left pixel, in reading order.
    pub fn block(&self, corner: Pixel) -> Option<[Pixel; 4]> {
        Some([corner, self.step(corner, 1, 0)?, self.step(corner, 0, 1)?, self.step(corner, 1, 1)?])
    }

    /// The pixels that share a side with one.
    #[inline]
    pub fn sides(&self, pixel: Pixel) -> impl Iterator<Item = Pixel> {
        [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().filter_map(move |(dx, dy)| self.step(pixel, dx, dy))
    }

    /// The pixels within `km` of one, with their distances, in reading order.
    pub fn around(&self, pixel: Pixel, km: f64) -> impl Iterator<Item = (Pixel, f64)> {
        let [wide, high] = self.pixel_km(pixel);
        let [columns, rows] = [wide, high].map(|side| (km / side).min(512.0) as i32);
        (-rows..=rows).flat_map(move |dy| (-columns..=columns).map(move |dx| (dx, dy))).filter_map(move |(dx, dy)| {
            let distance = chord_km([f64::from(dx) * wide, f64::from(dy) * high, 0.0], [0.0; 3]);
            self.step(pixel, dx, dy).filter(|_| distance <= km).map(|pixel| (pixel, distance))
        })
    }

    /// How many columns or rows from a pixel take in all that lies within `km` of it, up to a limit of 512.
    pub fn reach(&self, pixel: Pixel, km: f64) -> u32 {
        let [wide, high] = self.pixel_km(pixel);
        ((km / wide.min(high)).ceil() as u32).min(512)
    }

    /// The pixels from one to another in a straight line, the short way round. Each shares a side with the last.
    pub fn between(&self, from: Pixel, to: Pixel) -> Vec<Pixel> {
        let [from, mut to] = [from, to].map(|pixel| pixel.map(|axis| f64::from(axis) + 0.5));
        if self.wraps {
            to[0] -= ((to[0] - from[0]) / f64::from(self.width)).round() * f64::from(self.width);
        }
        let mut pixels = Vec::new();
        crate::draw::crossed(from, to, |x, y| pixels.extend(self.pixel(x, y)));
        pixels
    }

    /// The point at a pixel's centre.
    pub fn centre(&self, [x, y]: Pixel) -> Point {
        self.to_point([f64::from(x) + 0.5, f64::from(y) + 0.5])
    }

    /// The points at the centres of a row's pixels. Where the row is curved, they are exact every few pixels and
    /// interpolated between, except near a pole or a cut.
    pub fn row_centres(&self, y: u32) -> Vec<Point> {
        let stride = if self.is_rectilinear() { self.width } else { 16 };
        let exact = move |x: u32| self.to_unwrapped_point([f64::from(x) + 0.5, f64::from(y) + 0.5]);
        let is_flat = self.projection().is_none();
        let mut points = Vec::with_capacity(self.width as usize);
        for start in (0..self.width).step_by(stride as usize) {
            let (first, last) = (exact(start), exact(start + stride));
            let pitch = [0, 1].map(|axis| (last[axis] - first[axis]) / f64::from(stride));
            let is_smooth = self.is_rectilinear() || (last[0] - first[0]).abs() < 2.0;
            points.extend((start..(start + stride).min(self.width)).map(|x| {
                let steps = f64::from(x - start);
                let [lon, lat] =
                    if is_smooth { [first[0] + pitch[0] * steps, first[1] + pitch[1] * steps] } else { exact(x) };
                [if is_flat { lon } else { wrap_degrees(lon) }, lat]
            }));
        }
        points
    }

    /// The pixel that holds the centre of a pixel of another image of the same map.
    #[inline]
    pub fn pixel_from(&self, other: &Self, [x, y]: Pixel) -> Pixel {
        [rescale(x, other.width, self.width), rescale(y, other.height, self.height)]
    }

    /// A point's position in space.
    pub fn position(&self, [lon, lat]: Point) -> Position {
        match self.surface {
            Surface::Globe { .. } => {
                let (lon, lat) = (libm::sincos(lon.to_radians()), libm::sincos(lat.to_radians()));
                [lat.1 * lon.1, lat.1 * lon.0, lat.0].map(|axis| axis * EARTH_RADIUS_KM)
            }
            Surface::Plane { km_per_unit } if self.wraps => {
                let radius = self.bounds[2] / TAU;
                let (sine, cosine) = libm::sincos(lon / radius);
                [radius * cosine, radius * sine, -lat].map(|axis| axis * km_per_unit)
            }
            Surface::Plane { km_per_unit } => [lon * km_per_unit, -lat * km_per_unit, 0.0],
        }
    }

    /// The point of the surface under or above a position, such as the mean of several.
    pub fn point_under(&self, [x, y, z]: Position) -> Point {
        match self.surface {
            Surface::Globe { .. } => [libm::atan2(y, x), libm::atan2(z, (x * x + y * y).sqrt())].map(f64::to_degrees),
            Surface::Plane { km_per_unit } if self.wraps => {
                [(libm::atan2(y, x) / TAU).rem_euclid(1.0) * self.bounds[2], -z / km_per_unit]
            }
            Surface::Plane { km_per_unit } => [x / km_per_unit, -y / km_per_unit],
        }
    }

    /// How far east and north of `from` a nearby point lies, in kilometres.
    pub fn offset_km(&self, from: Point, to: Point) -> [f64; 2] {
        let (east, north) = (to[0] - from[0], to[1] - from[1]);
        match self.surface {
            Surface::Globe { .. } => {
                let east = wrap_degrees(east) * libm::cos(((from[1] + to[1]) / 2.0).to_radians());
                [east, north].map(|degrees| degrees.to_radians() * EARTH_RADIUS_KM)
            }
            Surface::Plane { km_per_unit } => {
                let turns = if self.wraps { (east / self.bounds[2]).round() } else { 0.0 };
                [(east - turns * self.bounds[2]) * km_per_unit, -north * km_per_unit]
            }
        }
    }

    /// The distance on the ground: along a great circle, on the globe.
    pub fn distance_km(&self, a: Point, b: Point) -> f64 {
        if self.projection().is_none() {
            let [east, north] = self.offset_km(a, b);
            return chord_km([east, north, 0.0], [0.0; 3]);
        }
        let half_chord = chord_km(self.position(a), self.position(b)) / (2.0 * EARTH_RADIUS_KM);
        2.0 * EARTH_RADIUS_KM * libm::asin(half_chord.min(1.0))
    }

    #[inline]
    fn scale(&self, [x, y]: Pixel) -> &Scale {
        if self.scale_span == self.width {
            return &self.scales[y as usize];
        }
        &self.scales[(y * self.width.div_ceil(self.scale_span) + x / self.scale_span) as usize]
    }

    /// A pixel's width and height on the ground.
    #[inline]
    pub fn pixel_km(&self, pixel: Pixel) -> [f64; 2] {
        self.scale(pixel).km
    }

    /// A pixel's area on the ground.
    #[inline]
    pub fn pixel_km2(&self, pixel: Pixel) -> f64 {
        self.scale(pixel).km2
    }

    /// The area of a stretch of a row.
    #[inline]
    pub fn run_km2(&self, y: u32, xs: Range<u32>) -> f64 {
        if self.scale_span == self.width {
            return self.scales[y as usize].km2 * f64::from(xs.end.saturating_sub(xs.start));
        }
        let (mut x, mut km2) = (xs.start, 0.0);
        while x < xs.end {
            let end = (x / self.scale_span + 1) * self.scale_span;
            km2 += self.pixel_km2([x, y]) * f64::from(end.min(xs.end) - x);
            x = end;
        }
        km2
    }

    /// The area of the whole image.
    pub fn km2(&self) -> f64 {
        (0..self.height).map(|y| self.run_km2(y, 0..self.width)).sum()
    }
}

/// From the units of a globe whose radius is 1.
#[inline(always)]
fn in_metres([x, y]: [f64; 2]) -> [f64; 2] {
    [x * EARTH_RADIUS_M, y * EARTH_RADIUS_M]
}

fn longitude_span([west, _, east, _]: [f64; 4]) -> f64 {
    if east > west { east - west } else { east - west + 360.0 }
}

/// The box around some degrees, projected about their middle meridian.
fn metres_around(projection: Projection, degrees: [f64; 4]) -> [f64; 4] {
    let (span, [_, south, _, north]) = (longitude_span(degrees), degrees);
    let project = |[i, j]: [f64; 2]| {
        projection.forward(((i - 0.5) * span).to_radians(), (south + j * (north - south)).to_radians())
    };
    box_around(lattice().map(project)).map(|edge| edge * EARTH_RADIUS_M)
}

/// Evenly spaced points of the unit square, its edges included.
pub(crate) fn lattice() -> impl Iterator<Item = [f64; 2]> {
    (0..=64).flat_map(|i| (0..=64).map(move |j| [f64::from(i) / 64.0, f64::from(j) / 64.0]))
}

/// The least x and y of some points, and then the greatest.
pub fn box_around(points: impl IntoIterator<Item = [f64; 2]>) -> [f64; 4] {
    // These are one instruction each, which `min` and `max` are not.
    let least = |known: f64, new: f64| if new < known { new } else { known };
    let greatest = |known: f64, new: f64| if new > known { new } else { known };
    let widen = |[west, south, east, north]: [f64; 4], [x, y]: [f64; 2]| {
        [least(west, x), least(south, y), greatest(east, x), greatest(north, y)]
    };
    points.into_iter().fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], widen)
}

/// Of `to` cells, the one that holds the centre of cell `index` out of `from`.
#[inline]
pub(crate) fn rescale(index: u32, from: u32, to: u32) -> u32 {
    ((2 * u64::from(index) + 1) * u64::from(to) / (2 * u64::from(from))) as u32
}

/// The standard `floor` is a slow call where the processor is not known to have it.
#[inline]
pub fn floor(number: f64) -> i64 {
    (number as i64).saturating_sub(i64::from((number as i64 as f64) > number))
}

#[inline]
fn wrap_degrees(lon: f64) -> f64 {
    if lon.abs() <= 180.0 { lon } else { lon - 360.0 * (lon / 360.0).round() }
}
