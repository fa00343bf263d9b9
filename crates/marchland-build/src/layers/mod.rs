//! Layers: the sources laid on the grid.
//!
//! Shapes are drawn at full size, as runs. Smooth fields go on the *survey*, a coarser grid of about the resolution
//! of their sources, and are interpolated where a pixel needs them.

mod classes;
mod drawn_countries;
mod drawn_rivers;
mod farmland;
mod grid;
pub(crate) mod pictures;
mod politics;
mod realms;
mod resample;
mod rivers;
mod rules;
mod towns;
mod waters;

use marchland_geo::draw::Window;

use marchland_geo::{Grid, Raster, Runs};
use marchland_map::{Kind, Method, River};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::classes::{ClassId, Classes};
pub(crate) use self::farmland::FarmlandSettings;
pub(crate) use self::grid::GridSettings;
pub(crate) use self::politics::{Politics, STATELESS_KM};
pub(crate) use self::realms::Realms;
pub(crate) use self::rivers::RiverSettings;
pub(crate) use self::towns::towns_in_water;
pub(crate) use self::waters::{Stroke, WaterSettings, part_checkerboards};
use crate::cache::Cache;
use crate::error::Result;
use crate::recipe::Settings;
use crate::recipe::values::{Count, Km};
use crate::sources::{Need, Role, Sources};

/// The cover that the `glaciers` source paints over the `vegetation` source.
const GLACIER: &str = "glacier";
const FIELDS: [&str; 5] = ["heights", "ridges", "depths", "farmland", "density"];

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReliefSettings {
    /// How far the surroundings reach with which a height is compared.
    surroundings_km: Km,
    /// The most cells on which heights and other smooth layers are kept.
    cells: Count<10_000, 1_000_000_000>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Layers {
    pub grid: Grid,
    pub survey: Grid,
    pub scale: Scale,
    /// Land, sea or lake; `None` is off the map.
    pub surface: Runs<Option<Kind>>,
    pub politics: Politics,
    /// With a source of `polities`.
    pub realms: Option<Realms>,
    pub rivers: Vec<River>,
    /// Metres; NaN where unknown.
    #[serde(skip)]
    pub heights: Option<Raster<f32>>,
    /// Metres above the mean of the surroundings.
    #[serde(skip)]
    pub ridges: Option<Raster<f32>>,
    /// Metres, negative under the sea; NaN where unknown.
    #[serde(skip)]
    pub depths: Option<Raster<f32>>,
    /// The share that is farmed or built on.
    #[serde(skip)]
    pub farmland: Option<Raster<f32>>,
    /// People per km², or any measure in proportion.
    #[serde(skip)]
    pub density: Option<Raster<f32>>,
    pub climate: Classes,
    /// The classes of the `vegetation` source.
    pub cover: Classes,
    /// The natural vegetation, in the recipe's types.
    pub vegetation: Classes,
    /// The classes of the `terrain` source, which win over the rules.
    pub terrain: Classes,
}

/// The recipe's small sizes, such as that of a pond, are meant for a whole world. They shrink on a map of less.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Scale(f64);

impl Scale {
    const WORLD_KM2: f64 = 4e8;

    fn of(grid: &Grid) -> Self {
        Self((grid.km2() / Self::WORLD_KM2).sqrt().min(1.0))
    }

    pub fn km2(self, on_a_world: f64) -> f64 {
        on_a_world * self.0
    }

    pub fn km(self, on_a_world: f64) -> f64 {
        on_a_world * self.0.sqrt()
    }
}

/// Refuses what the layers could not hold, before any source is read.
pub(crate) fn check(settings: &Settings) -> Result<()> {
    classes::check_count(settings)?;
    settings.rivers.check()
}

/// It has no more than four pixels to a cell's side. Only heights show a finer one than two.
fn survey_of(grid: &Grid, settings: &Settings) -> Grid {
    let is_heightmap = settings.sources.values().any(|source| source.sea_level.is_some());
    let has_heights = is_heightmap || settings.has_source(Role::Elevation);
    let least = if has_heights || grid.pixel_count() < 1 << 20 { 1 } else { 2 };
    let fits = |factor: &u32| grid.pixel_count() <= u64::from(*settings.relief.cells) * u64::from(factor * factor);
    grid.coarsened((least..4).find(fits).unwrap_or(4))
}

/// What a grid needs of a raster source.
pub(crate) fn need_of(grid: &Grid, settings: &Settings) -> Need {
    let [west, south, east, north] = Window::of(grid).degrees();
    let wrapped = |lon: f64| (lon + 180.0).rem_euclid(360.0) - 180.0;
    let window =
        if east - west >= 360.0 { [-180.0, south, 180.0, north] } else { [wrapped(west), south, wrapped(east), north] };
    Need { window, cell_degrees: (north - south) / f64::from(survey_of(grid, settings).height) }
}

/// Land, sea and lake, as the sources of those have them.
pub(crate) fn surface(sources: &Sources, grid: &Grid, settings: &Settings) -> Runs<Option<Kind>> {
    waters::draw(sources, grid, Scale::of(grid), settings)
}

impl Layers {
    /// A painted map brings its own `surface`.
    pub fn draw(sources: &Sources, grid: Grid, surface: Option<Runs<Option<Kind>>>, settings: &Settings) -> Self {
        let (survey, scale) = (survey_of(&grid, settings), Scale::of(&grid));
        let field = |rasters, role| pictures::measures(resample::measures(rasters, &survey), sources, role, &survey);
        let classes = |rasters, role| Classes::resample(rasters, &survey).with_pictures(sources, role, &survey);
        let smooth = || {
            let heights = field(&sources.elevation, Role::Elevation);
            let ridges = heights.as_ref().map(|heights| ridges(heights, &survey, *settings.relief.surroundings_km));
            let density = field(&sources.density, Role::Density).map(|field| field.map(|value| value.max(0.0)));
            (
                [heights, ridges, field(&sources.depth, Role::Depth), density],
                cover(classes(&sources.cover, Role::Vegetation), sources, &survey),
            )
        };
        let shapes = || {
            rayon::join(
                || surface.unwrap_or_else(|| self::surface(sources, &grid, settings)),
                || Politics::draw(sources, &grid, settings.cut.get_ref().method),
            )
        };
        let ((surface, politics), ([heights, ridges, depths, density], cover)) = rayon::join(shapes, smooth);

        let is_land = || surface.resized(survey.size()).map(|kind| f32::from(kind == Some(Kind::Land))).to_raster();
        let drawn: Vec<_> =
            sources.pictures(Role::Rivers).flat_map(|picture| drawn_rivers::follow(picture, &surface, &grid)).collect();
        let is_painted = settings.cut.get_ref().method == Method::Painted;
        let countries =
            sources.pictures(Role::Borders).chain(sources.pictures(Role::Units).filter(|_| !is_painted)).next();
        let mut layers = Self {
            farmland: farmland::draw(sources, ridges.as_ref(), is_land, &survey, &settings.farmland),
            realms: None,
            politics: countries
                .map_or(politics, |picture| drawn_countries::draw(picture, &surface, &grid, settings.seed)),
            surface,
            rivers: rivers::trace(sources.rivers.iter().chain(&drawn).collect(), &grid, &settings.rivers),
            ridges,
            heights,
            depths,
            density,
            climate: classes(&sources.climate, Role::Climate),
            terrain: classes(&sources.terrain, Role::Terrain),
            cover,
            scale,
            vegetation: Classes::unknown(&survey),
            grid,
            survey,
        };
        layers.vegetation = rules::natural_vegetation(&layers, settings);
        layers.realms = Realms::draw(sources, &layers, settings);
        layers
    }

    /// The fields are entries of their own, so that they are written and read in parallel.
    pub fn remember(&self, cache: &Cache) {
        let fields = [&self.heights, &self.ridges, &self.depths, &self.farmland, &self.density];
        rayon::join(
            || cache.write("layers", self),
            || FIELDS.par_iter().zip(fields).for_each(|(name, field)| cache.write(name, field)),
        );
    }

    pub fn recall(cache: &Cache) -> Option<Self> {
        let (rest, fields) = rayon::join(
            || cache.read("layers"),
            || FIELDS.par_iter().map(|name| cache.read(name)).collect::<Option<Vec<_>>>(),
        );
        let [heights, ridges, depths, farmland, density] = fields?.try_into().ok()?;
        Some(Self { heights, ridges, depths, farmland, density, ..rest? })
    }

    /// A grid on which a location of some area is still about `cells` wide. It is no finer than the survey.
    pub fn grid_for(&self, km2: f64, cells: f64) -> Grid {
        let pixels = (km2 / (self.grid.km2() / self.grid.pixel_count() as f64)).sqrt();
        self.grid.coarsened(((pixels / cells) as u32).min(4).max(self.grid.width.div_ceil(self.survey.width)))
    }
}

/// The cover with the glaciers on it.
fn cover(mut cover: Classes, sources: &Sources, survey: &Grid) -> Classes {
    let glacier = cover.id(GLACIER);
    cover.paint(survey, sources.glaciers.iter().map(|polygon| (&polygon[..], glacier)));
    if let Some(ice) = pictures::mask(sources, Role::Glaciers, |name| name == GLACIER, survey) {
        cover.lay(&ice.map(|is_ice| if is_ice { glacier } else { 0 }));
    }
    cover
}

fn ridges(heights: &Raster<f32>, survey: &Grid, km: f64) -> Raster<f32> {
    // Unknown heights are sea, and a lake's bed is no valley.
    let ground = heights.map(|height| height.max(0.0));
    let mut ridges = ground.blurred(survey, km);
    ridges.update(|y, row| row.iter_mut().zip(ground.row(y)).for_each(|(mean, height)| *mean = height - *mean));
    ridges
}
