//! The frame of a flat grid: which part of the sources' plain x and y it shows, and at what size.
//!
//! Every source is carried through the one frame as it is read, so all later stages see the grid's own pixels.

use std::hash::{Hash, Hasher};

use marchland_formats::{Geometry, Plane};
use marchland_geo::{Point, box_around};
use marchland_package::MAX_SIDE;
use marchland_recipe::tables::{Extent, GridSettings, YAxis};
use marchland_recipe::values::hash_bits;
use serde::{Deserialize, Serialize};

/// Shapes whose longer side has this many units get a pixel for each. Smaller ones get several.
const PIXEL_FOR_A_UNIT: [f64; 2] = [1024.0, 8192.0];
/// The longer side, about, of the grid for any others.
const USUAL_SIDE: f64 = 2048.0;
/// The sea around shapes, as a share of their longer side.
const MARGIN: f64 = 0.04;
/// Shapes that run along this share of their box's edge were cut off there, and get no margin.
const CROPPED_SHARE: f64 = 0.2;
/// A point this near to the edge, as a share of the longer side, is on it.
const ON_EDGE: f64 = 0.001;
/// A page has the shape of an image if their proportions differ by less than this share.
const SAME_SHAPE: f64 = 0.01;

/// Down in an SVG, and where the numbers look like the pixels of an image. Else up, as a GIS shows it.
pub(crate) fn y_axis_of(plane: Plane) -> YAxis {
    let [left, top, right, bottom] = plane.extent;
    let overhang = MARGIN * (bottom - top);
    let could_be_pixels = top >= -overhang && right.max(bottom) <= MAX_SIDE.into() && left >= -f64::from(MAX_SIDE);
    if plane.y_down || could_be_pixels && !fits_degrees(plane.extent) { YAxis::Down } else { YAxis::Up }
}

fn fits_degrees([west, south, east, north]: [f64; 4]) -> bool {
    west >= -180.0 && east <= 360.0 && south >= -90.0 && north <= 90.0
}

/// What set a frame.
#[derive(Debug, Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) enum Basis {
    /// The image that is cut, whose pixels are the units.
    Image,
    /// The recipe's `grid.extent`, or the page of an SVG.
    Page,
    /// The box around the shapes that are cut.
    Shapes,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Frame {
    /// The least x and y, and then the greatest.
    pub extent: [f64; 4],
    pub y_axis: YAxis,
    pub basis: Basis,
    /// The size that suits the source that is cut. `grid.km_per_pixel` is meant for this.
    pub own_size: [u32; 2],
    /// The grid's size.
    pub size: [u32; 2],
}

impl Hash for Frame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { extent, y_axis, basis, own_size, size } = self;
        hash_bits(*extent, state);
        (y_axis, basis, own_size, size).hash(state);
    }
}

impl Frame {
    pub fn of_image(size: [u32; 2]) -> Self {
        let extent = [0.0, 0.0, size[0].into(), size[1].into()];
        Self { extent, y_axis: YAxis::Down, basis: Basis::Image, own_size: size, size }
    }

    /// An SVG's page, or else the shapes with a margin.
    pub fn of_shapes<'a>(plane: Plane, shapes: impl Iterator<Item = &'a Geometry>) -> Self {
        let (extent, basis) = match plane.y_down {
            true => (plane.extent, Basis::Page),
            false => (with_margin(plane, shapes), Basis::Shapes),
        };
        let size = fitting_size(extent);
        Self { extent, y_axis: y_axis_of(plane), basis, own_size: size, size }
    }

    /// This frame, which suits the source that is cut, with what the recipe says.
    pub fn adjusted(self, grid: &GridSettings) -> Self {
        let frame = grid.extent.map_or(self, |Extent(extent)| self.showing(extent));
        let width = grid.width.map_or(frame.own_size[0], |width| *width);
        let height = grid.height.map_or_else(|| height_like(frame.own_size, width), |height| *height);
        Self { y_axis: grid.y_axis.unwrap_or(frame.y_axis), size: [width, height], ..frame }
    }

    /// The frame with the recipe's `grid.extent`. An image keeps its size.
    fn showing(self, extent: [f64; 4]) -> Self {
        if self.basis == Basis::Image {
            return Self { extent, y_axis: y_axis_of(Plane { extent, y_down: false }), basis: Basis::Page, ..self };
        }
        let size = fitting_size(extent);
        Self { extent, basis: Basis::Page, own_size: size, size, ..self }
    }

    /// The frame as one source has it. Over an image, a page of its shape is stretched to cover it, and shapes that
    /// were traced in a GIS hang from its top edge.
    pub fn for_source(self, plane: Plane) -> Self {
        let [width, height] = self.own_size.map(f64::from);
        let [left, top, right, bottom] = plane.extent;
        let has_its_shape = ((right - left) * height / ((bottom - top) * width) - 1.0).abs() < SAME_SHAPE;
        match self.basis {
            Basis::Image if plane.y_down && has_its_shape => Self { extent: plane.extent, ..self },
            Basis::Image if !plane.y_down && top + bottom < 0.0 => {
                Self { extent: [0.0, -height, width, 0.0], y_axis: YAxis::Up, ..self }
            }
            _ => self,
        }
    }

    /// Whether any of a box is on the grid.
    pub fn meets(&self, [left, top, right, bottom]: [f64; 4]) -> bool {
        left <= self.extent[2] && right >= self.extent[0] && top <= self.extent[3] && bottom >= self.extent[1]
    }

    /// Whether a box could be in degrees, and is a speck in a frame that could not.
    pub fn dwarfs_degrees(&self, extent: [f64; 4]) -> bool {
        fits_degrees(extent) && !fits_degrees(self.extent.map(|edge| edge / 4.0))
    }

    /// The column and row of a point.
    pub fn to_grid(self, [x, y]: Point) -> Point {
        let ([left, least_y, right, most_y], [width, height]) = (self.extent, self.size.map(f64::from));
        let down = if self.y_axis == YAxis::Down { y - least_y } else { most_y - y };
        [(x - left) * width / (right - left), down * height / (most_y - least_y)]
    }

    /// Carries a shape into the grid. Its rings keep the sign of their area.
    pub fn place(self, shape: &mut Geometry) {
        let place = |points: &mut Vec<Point>| points.iter_mut().for_each(|point| *point = self.to_grid(*point));
        match shape {
            Geometry::None => {}
            Geometry::Points(points) => place(points),
            Geometry::Lines(lines) => lines.iter_mut().for_each(place),
            Geometry::Polygons(polygons) => {
                for ring in polygons.iter_mut().flatten() {
                    place(ring);
                    if self.y_axis == YAxis::Up {
                        ring.reverse();
                    }
                }
            }
        }
    }
}

fn fitting_size([left, top, right, bottom]: [f64; 4]) -> [u32; 2] {
    let sides = [right - left, bottom - top];
    let longer = sides[0].max(sides[1]);
    let pixels_per_unit = if longer > PIXEL_FOR_A_UNIT[1] {
        USUAL_SIDE / longer
    } else if longer >= PIXEL_FOR_A_UNIT[0] {
        1.0
    } else {
        (USUAL_SIDE / longer).round()
    };
    sides.map(|side| ((side * pixels_per_unit).round() as u32).max(2))
}

/// The plane's extent with room for a sea, unless the shapes have that already or were cut off at its edge.
pub(crate) fn with_margin<'a>(plane: Plane, shapes: impl Iterator<Item = &'a Geometry>) -> [f64; 4] {
    let [left, top, right, bottom] = plane.extent;
    let longer = (right - left).max(bottom - top).max(1e-9);
    let is_on = |point: Point, edge: usize| (point[edge % 2] - plane.extent[edge]).abs() <= ON_EDGE * longer;
    let (mut along_edges, mut corners) = (0.0, Vec::new());
    for shape in shapes {
        let Geometry::Polygons(polygons) = shape else { continue };
        for ring in polygons.iter().filter_map(|polygon| polygon.first()) {
            let [west, south, east, north] = box_around(ring.iter().copied());
            corners.extend([[west, south], [east, north]]);
            for side in ring.windows(2) {
                if let Some(edge) = (0..4).find(|&edge| is_on(side[0], edge) && is_on(side[1], edge)) {
                    along_edges += (side[0][1 - edge % 2] - side[1][1 - edge % 2]).abs();
                }
            }
        }
    }
    let covered = box_around(corners);
    let has_room = (0..4).all(|edge| (covered[edge] - plane.extent[edge]).abs() > MARGIN * longer / 4.0);
    let is_cropped = along_edges >= CROPPED_SHARE * 2.0 * (right - left + bottom - top);

    // Pixels keep their origin, so that they stay the numbers that their maker knows.
    let is_near_origin = left.min(top) > 0.0 && left.max(top) < longer / 2.0;
    if !plane.y_down && y_axis_of(plane) == YAxis::Down && is_near_origin {
        return [0.0, 0.0, (left + right).ceil(), (top + bottom).ceil()];
    } else if has_room || is_cropped {
        return plane.extent;
    }
    // A round step, of at most a hundredth of the map.
    let per_step = libm::pow(10.0, -libm::log10(longer / 100.0).floor());
    let [left, top] = [left, top].map(|edge| ((edge - MARGIN * longer) * per_step).floor() / per_step);
    let [right, bottom] = [right, bottom].map(|edge| ((edge + MARGIN * longer) * per_step).ceil() / per_step);
    [left, top, right, bottom]
}

/// The height that gives a grid the shape of an image.
pub(crate) fn height_like(size: [u32; 2], width: u32) -> u32 {
    ((f64::from(width) * f64::from(size[1]) / f64::from(size[0])).round() as u32).max(2)
}
