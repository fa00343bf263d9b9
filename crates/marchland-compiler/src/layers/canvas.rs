//! The canvas: the map's grid, and the coarser survey under it.

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Projection, box_around};
use marchland_package::{MAX_SIDE, Package};
use marchland_recipe::tables::{GridSettings, ProjectionName, Role};
use marchland_recipe::values::Bounds;
use marchland_recipe::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::sources::{Basis, Contents, Frame, Need, Picture, height_like};

const DEFAULT_WIDTH: u32 = 4096;
/// What an invented world shows, unless the recipe says.
const PLANET_BOUNDS: [f64; 4] = [-180.0, -67.0, 180.0, 69.0];
const FLAT_SIZE: [u32; 2] = [2048, 1280];
/// A width that is suggested is a multiple of this.
const WIDTH_STEP: u32 = 64;
const MAX_PIXELS: u64 = 1 << 31;
/// The most pixels to the side of a cell of the survey.
const COARSEST_SURVEY: u32 = 4;
/// A larger map with no heights has a survey of half its width at most, since only heights show a finer one.
const SMALL_MAP_PIXELS: u64 = 1 << 20;

#[derive(Debug, Hash)]
pub(crate) struct CanvasPlan<'a> {
    pub grid: &'a GridSettings,
    /// The role of the source that is cut.
    pub cut: Role,
    /// The most that the survey may have.
    pub cells: u32,
    pub has_heights: bool,
    /// Whether the land is computed, so that no source sets the grid.
    pub is_invented: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Canvas {
    pub grid: Grid,
    pub survey: Grid,
    /// On a flat grid.
    frame: Option<Frame>,
    cut: Role,
    placing: Placing,
}

/// What decides whether an image has a place on the grid.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
struct Placing {
    is_flat: bool,
    is_equirectangular: bool,
    has_bounds: bool,
}

impl Placing {
    fn of(grid: &GridSettings) -> Self {
        let is_equirectangular = grid.projection == ProjectionName::Equirectangular;
        Self { is_flat: grid.is_flat(), is_equirectangular, has_bounds: grid.bounds.is_some() }
    }

    fn check(self, picture: &Picture) -> Result<()> {
        let fills_grid = (picture.is_on_grid || self.is_equirectangular) && self.has_bounds;
        match picture.bounds {
            Some(_) if self.is_flat => Err(picture.error("has `bounds` on the globe, and the grid is flat")),
            None if !self.is_flat && !fills_grid => {
                Err(picture.error("is an image, which does not say where it lies").hint(
                    "set `grid.projection = \"flat\"`; or give the source `bounds`, if it is equirectangular; \
                     or `on_grid = true`, if it is drawn on the grid's own projection and bounds",
                ))
            }
            _ => Ok(()),
        }
    }
}

impl Canvas {
    /// `base` is the source that is cut, where that sets the grid.
    pub fn lay_out(base: Option<&Contents>, plan: &CanvasPlan) -> Result<Self> {
        if plan.is_invented {
            let grid = lay_out_freely(plan.grid).map_err(Error::at_grid)?;
            let frame = plan.grid.is_flat().then(|| Frame::of_image(grid.size()).adjusted(plan.grid));
            return Ok(Self { frame, ..Self::on(grid, plan) });
        }
        let nothing = Contents::default();
        let base = base.unwrap_or(&nothing);
        let grid = lay_out(plan.grid, base, plan.cut).map_err(Error::at_grid)?;
        Ok(Self { frame: base.frame, ..Self::on(grid, plan) })
    }

    /// A package's own grid.
    pub fn of_package(package: &Package, plan: &CanvasPlan) -> Result<Self> {
        let has_heights = package.map.manifest.files.contains_key("heights.png");
        Ok(Self::on(package.grid.clone(), &CanvasPlan { has_heights, ..*plan }))
    }

    fn on(grid: Grid, plan: &CanvasPlan) -> Self {
        let finest = if plan.has_heights || grid.pixel_count() < SMALL_MAP_PIXELS { 1 } else { 2 };
        let fits = |factor: &u32| grid.pixel_count() <= u64::from(plan.cells) * u64::from(factor * factor);
        let survey = grid.coarsened((finest..COARSEST_SURVEY).find(fits).unwrap_or(COARSEST_SURVEY));
        Self { grid, survey, frame: None, cut: plan.cut, placing: Placing::of(plan.grid) }
    }

    /// Refuses a grid of more pixels, with the size in its shape that would do.
    pub fn check_size(&self, most_pixels: u64) -> Result<()> {
        let ([width, height], pixels) = (self.grid.size(), self.grid.pixel_count());
        if pixels <= most_pixels {
            return Ok(());
        }
        // A pixel less than would just fit leaves room for the rounding of the height.
        let exact = f64::from(width) * (most_pixels as f64 / pixels as f64).sqrt();
        let fitting = (exact as u32).saturating_sub(1) / WIDTH_STEP * WIDTH_STEP;
        let error = Error::new(format!("there is not the memory here for a map of {width} × {height} pixels"));
        Err(error.at_grid().hint(format!("set `grid.width = {fitting}`, and leave out any `grid.height`")))
    }

    /// What it needs of the other sources.
    pub fn need(&self) -> Need {
        let [west, south, east, north] = Window::of(&self.grid).degrees();
        let wrapped = |lon: f64| (lon + 180.0).rem_euclid(360.0) - 180.0;
        let [west, east] = if east - west >= 360.0 { [-180.0, 180.0] } else { [west, east].map(wrapped) };
        let cell_degrees = (north - south) / f64::from(self.survey.height);
        Need { window: [west, south, east, north], cell_degrees, frame: self.frame }
    }

    /// Checks that every image has a place, and that those which fill the grid have one shape.
    pub fn check_pictures(&self, sources: &Contents) -> Result<()> {
        let (cut, frame) = (self.cut, self.frame);
        sources.pictures.iter().try_for_each(|picture| self.placing.check(picture))?;
        let filling = || {
            sources
                .pictures(cut)
                .chain(sources.pictures.iter().map(|it| &**it))
                .filter(|picture| picture.bounds.is_none())
        };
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
}

/// A flat grid shows its frame. Without `bounds`, another shows the source that is cut: all of an image, or shapes
/// with a margin of sea.
fn lay_out(settings: &GridSettings, sources: &Contents, cut: Role) -> Result<Grid> {
    if let Some(Frame { own_size, size, .. }) = sources.frame {
        let km = settings.km_per_pixel.max(1e-6) * f64::from(own_size[0]) / f64::from(size[0]);
        return Ok(Grid::flat(within_limits(size)?, km, settings.wrap));
    }
    if settings.extent.is_some() || settings.y_axis.is_some() {
        let error = Error::new("`grid.extent` and `grid.y_axis` are for a flat grid");
        return Err(error.hint("set `grid.projection = \"flat\"`, or on a globe use `grid.bounds`"));
    }
    let picture = sources.pictures(cut).next();
    let width =
        settings.width.map(|width| *width).or(picture.map(|picture| picture.size()[0])).unwrap_or(DEFAULT_WIDTH);
    let like_picture =
        picture.filter(|picture| picture.bounds.is_none()).map(|picture| height_like(picture.size(), width));
    let height = settings.height.map(|height| *height).or(like_picture);
    picture.map_or(Ok(()), |picture| Placing::of(settings).check(picture))?;
    let polygons = sources.land.iter().chain(sources.units.iter().flat_map(|unit| &unit.polygons));
    let around_shapes = || extent(polygons.map(|polygon| box_around(polygon[0].iter().copied())), settings.projection);
    let given = settings.bounds.map(|bounds| bounds.0).or(picture.and_then(|picture| picture.bounds));
    let bounds = given.unwrap_or_else(around_shapes);
    let projection = projection(settings.projection, bounds)?;
    let height = height.unwrap_or_else(|| Grid::fitting_height(projection, bounds, width));
    Ok(Grid::covering(projection, bounds, within_limits([width, height])?))
}

/// With no source to show, a globe shows nearly all of itself.
fn lay_out_freely(settings: &GridSettings) -> Result<Grid> {
    if !settings.is_flat() {
        let settings = GridSettings { bounds: settings.bounds.or(Some(Bounds(PLANET_BOUNDS))), ..settings.clone() };
        return lay_out(&settings, &Contents::default(), Role::Land);
    }
    let Frame { size, .. } = Frame::of_image(FLAT_SIZE).adjusted(settings);
    let km = settings.km_per_pixel.max(1e-6) * f64::from(FLAT_SIZE[0]) / f64::from(size[0]);
    Ok(Grid::flat(within_limits(size)?, km, settings.wrap))
}

fn projection(name: ProjectionName, bounds: [f64; 4]) -> Result<Projection> {
    let [west, south, east, north] = bounds;
    Ok(match name {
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
        ProjectionName::LambertAzimuthal => Projection::LambertAzimuthal { latitude: 90.0_f64.copysign(south + north) },
    })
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
