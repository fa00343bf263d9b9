//! The recipe's `[grid]` table.

use marchland_geo::{Grid, Projection, box_around};
use marchland_map::MAX_SIDE;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::recipe::values::{Bounds, Count, Number};
use crate::sources::{Basis, Frame, Picture, Role, Sources, YAxis};

const DEFAULT_WIDTH: u32 = 4096;
const MAX_PIXELS: u64 = 1 << 31;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GridSettings {
    pub projection: ProjectionName,
    pub bounds: Option<Bounds>,
    pub width: Option<Count<64, MAX_SIDE>>,
    pub height: Option<Count<64, MAX_SIDE>>,
    /// On a flat grid: whether the left edge joins the right.
    wrap: bool,
    /// On a flat grid: the side of a pixel, at the size that the map has if `width` is left out.
    km_per_pixel: Number<0, 1000>,
    /// On a flat grid: the least x and y that it shows, and then the greatest, in the units of the sources' shapes.
    extent: Option<Extent>,
    /// On a flat grid: which way the shapes' y grows.
    y_axis: Option<YAxis>,
}

/// `[least x, least y, greatest x, greatest y]`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<f64>")]
struct Extent([f64; 4]);

impl TryFrom<Vec<f64>> for Extent {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, &'static str> {
        let is_length = |length: f64| length.is_normal() && length > 0.0;
        match numbers[..] {
            [left, top, right, bottom] if is_length(right - left) && is_length(bottom - top) => {
                Ok(Self([left, top, right, bottom]))
            }
            _ => Err("an extent is four numbers: the least x and y, and then the greatest"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ProjectionName {
    Gall,
    Equirectangular,
    Miller,
    Mercator,
    EqualEarth,
    LambertConic,
    LambertAzimuthal,
    Flat,
}

impl GridSettings {
    pub fn is_flat(&self) -> bool {
        self.projection == ProjectionName::Flat
    }

    /// The frame of a flat grid: that which suits the source that is cut, with what the recipe says.
    pub fn frame(&self, own: Frame) -> Frame {
        let frame = self.extent.map_or(own, |Extent(extent)| own.showing(extent));
        let width = self.width.map_or(frame.own_size[0], |width| *width);
        let height = self.height.map_or_else(|| height_like(frame.own_size, width), |height| *height);
        Frame { y_axis: self.y_axis.unwrap_or(frame.y_axis), size: [width, height], ..frame }
    }

    /// The grid. A flat one shows its `frame`. Without `bounds`, another shows the source of the role that is `cut`: all
    /// of an image, or shapes with a margin of sea.
    pub fn lay_out(&self, sources: &Sources, cut: Role, frame: Option<Frame>) -> Result<Grid> {
        if let Some(Frame { own_size, size, .. }) = frame {
            let km = self.km_per_pixel.max(1e-6) * f64::from(own_size[0]) / f64::from(size[0]);
            return Ok(Grid::flat(within_limits(size)?, km, self.wrap));
        }
        if self.extent.is_some() || self.y_axis.is_some() {
            let error = Error::new("`grid.extent` and `grid.y_axis` are for a flat grid");
            return Err(error.hint("set `grid.projection = \"flat\"`, or on a globe use `grid.bounds`"));
        }
        let picture = sources.pictures(cut).next();
        let width =
            self.width.map(|width| *width).or(picture.map(|picture| picture.size()[0])).unwrap_or(DEFAULT_WIDTH);
        let like_picture =
            picture.filter(|picture| picture.bounds.is_none()).map(|picture| height_like(picture.size(), width));
        let height = self.height.map(|height| *height).or(like_picture);
        picture.map_or(Ok(()), |picture| self.check_placed(picture))?;
        let polygons = sources.land.iter().chain(sources.units.iter().flat_map(|unit| &unit.polygons));
        let around_shapes = || extent(polygons.map(|polygon| box_around(polygon[0].iter().copied())), self.projection);
        let given = self.bounds.map(|bounds| bounds.0).or(picture.and_then(|picture| picture.bounds));
        let bounds = given.unwrap_or_else(around_shapes);
        let projection = self.projection(bounds)?;
        let height = height.unwrap_or_else(|| Grid::fitting_height(projection, bounds, width));
        Ok(Grid::covering(projection, bounds, within_limits([width, height])?))
    }

    /// Checks that every image has a place, and that those which fill the grid have one shape.
    pub fn check_pictures(&self, sources: &Sources, cut: Role, frame: Option<Frame>) -> Result<()> {
        sources.pictures.iter().try_for_each(|picture| self.check_placed(picture))?;
        let filling = || sources.pictures(cut).chain(&sources.pictures).filter(|picture| picture.bounds.is_none());
        let Some(first) = filling().next() else { return Ok(()) };
        if frame.is_some_and(|frame| frame.basis == Basis::Shapes) {
            let [width, height] = first.size();
            return Err(first
                .error("is an image, which does not say where it lies among the shapes")
                .hint(format!("say what it covers in their units, as in `grid.extent = [0, 0, {width}, {height}]`")));
        }
        let (size, role) = frame.map_or((first.size(), first.role), |frame| (frame.own_size, cut));
        let [width, height] = size.map(u64::from);
        let is_unlike = |other: &&Picture| {
            let [wide, high] = other.size().map(u64::from);
            (wide * height).abs_diff(high * width) > width.max(wide).max(height).max(high)
        };
        filling().find(is_unlike).map_or(Ok(()), |other| {
            let [wide, high] = other.size();
            let cause = format!("is {wide} × {high} pixels, another shape than the {width} × {height} of `{role}`");
            Err(other.error(&cause).hint("crop or stretch it to match"))
        })
    }

    fn check_placed(&self, picture: &Picture) -> Result<()> {
        let fills_grid = picture.is_on_grid || self.projection == ProjectionName::Equirectangular;
        match picture.bounds {
            Some(_) if self.is_flat() => Err(picture.error("has `bounds` on the globe, and the grid is flat")),
            None if !(self.is_flat() || fills_grid && self.bounds.is_some()) => {
                Err(picture.error("is an image, which does not say where it lies").hint(
                    "set `grid.projection = \"flat\"`; or give the source `bounds`, if it is equirectangular; \
                     or `on_grid = true`, if it is drawn on the grid's own projection and bounds",
                ))
            }
            _ => Ok(()),
        }
    }

    fn projection(&self, bounds: [f64; 4]) -> Result<Projection> {
        let [west, south, east, north] = bounds;
        Ok(match self.projection {
            ProjectionName::Gall => Projection::Gall,
            ProjectionName::Equirectangular | ProjectionName::Flat => Projection::Equirectangular,
            ProjectionName::Miller => Projection::Miller,
            ProjectionName::Mercator if south < -89.0 || north > 89.0 => {
                return Err(Error::new("mercator cannot show a pole").hint("keep the bounds within 85° of the equator"));
            }
            ProjectionName::Mercator => Projection::Mercator,
            ProjectionName::EqualEarth => Projection::EqualEarth,
            ProjectionName::LambertConic if (south + north).abs() < 2.0 || south < -89.0 || north > 89.0 => {
                return Err(Error::new("lambert-conic cannot be centred on the equator or show a pole")
                    .hint("use lambert-azimuthal"));
            }
            // The usual rule: true scale a sixth of the way in from each edge.
            ProjectionName::LambertConic => {
                Projection::LambertConic { parallels: [1.0, 5.0].map(|sixths| south + (north - south) * sixths / 6.0) }
            }
            ProjectionName::LambertAzimuthal if east - west < 360.0 => {
                Projection::LambertAzimuthal { latitude: (south + north) / 2.0 }
            }
            ProjectionName::LambertAzimuthal => {
                Projection::LambertAzimuthal { latitude: 90.0_f64.copysign(south + north) }
            }
        })
    }
}

/// The height that gives a grid the shape of an image.
fn height_like(size: [u32; 2], width: u32) -> u32 {
    ((f64::from(width) * f64::from(size[1]) / f64::from(size[0])).round() as u32).max(2)
}

fn within_limits([width, height]: [u32; 2]) -> Result<[u32; 2]> {
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
        let message =
            format!("{width} × {height} pixels is past the limit of {MAX_SIDE} a side and {MAX_PIXELS} in all");
        return Err(Error::new(message).hint("lower `grid.width`"));
    }
    if width * height < 64 {
        return Err(Error::new(format!("{width} × {height} pixels is too small for a map")).hint("raise `grid.width`"));
    }
    Ok([width, height])
}

/// The narrowest bounds around some boxes, which may mean crossing the date line.
fn extent(boxes: impl Iterator<Item = [f64; 4]>, projection: ProjectionName) -> [f64; 4] {
    let mut boxes: Vec<_> = boxes.collect();
    boxes.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let [_, south, last, north] =
        box_around(boxes.iter().flat_map(|&[west, south, east, north]| [[west, south], [east, north]]));
    let mut reached = last - 360.0;
    let (mut gap, mut west) = (0.0, -180.0);
    for [low, _, high, _] in boxes {
        if low - reached > gap {
            (gap, west) = (low - reached, low);
        }
        reached = reached.max(high);
    }
    let margin = ((360.0 - gap).min(north - south) * 0.05).max(1e-3);
    let pole = if matches!(projection, ProjectionName::Mercator | ProjectionName::LambertConic) { 85.0 } else { 90.0 };
    let (south, north) = ((south - margin).clamp(-pole, pole - 1.0), (north + margin).clamp(1.0 - pole, pole));
    if gap < 4.0 * margin {
        [-180.0, south, 180.0, north]
    } else {
        [west - margin, south, west + 360.0 - gap + margin, north]
    }
}
