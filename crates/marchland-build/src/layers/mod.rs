//! Layers: the sources laid on the grid.
//!
//! Shapes are drawn at full size, as runs. Smooth fields go on the *survey*, a coarser grid of about the resolution
//! of their sources, and are interpolated where a pixel needs them.

mod drawn_countries;
mod drawn_rivers;
mod farmland;
mod grid;
pub(crate) mod pictures;
mod politics;
mod realms;
mod resample;
mod rivers;
mod waters;

use marchland_geo::draw::Window;
use marchland_geo::hash::Dice;
use marchland_geo::{Grid, Noise, Octave, Raster, Runs};
use marchland_map::{Kind, Method, River};
use serde::Deserialize;

pub(crate) use self::farmland::FarmlandSettings;
pub(crate) use self::grid::GridSettings;
pub(crate) use self::politics::Politics;
pub(crate) use self::realms::Realms;
pub(crate) use self::resample::Classes;
pub(crate) use self::rivers::RiverSettings;
pub(crate) use self::waters::{Stroke, WaterSettings, part_checkerboards};
use crate::recipe::values::Km;
use crate::recipe::{Facts, Settings, When};
use crate::sources::{Need, Role, Sources};

/// The cover that the `glaciers` source paints over the `vegetation` source.
const GLACIER: &str = "glacier";
/// How a limit on latitude wanders, in cells and degrees.
const WOBBLE: [Octave; 3] = [
    Octave { pixels: 48.0, strength: 0.6 },
    Octave { pixels: 12.0, strength: 0.4 },
    Octave { pixels: 3.0, strength: 0.3 },
];

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReliefSettings {
    /// How far the surroundings reach with which a height is compared.
    surroundings_km: Km,
}

#[derive(Debug)]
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
    pub heights: Option<Raster<f32>>,
    /// Metres above the mean of the surroundings.
    pub ridges: Option<Raster<f32>>,
    /// Metres, negative under the sea; NaN where unknown.
    pub depths: Option<Raster<f32>>,
    /// The share that is farmed or built on.
    pub farmland: Option<Raster<f32>>,
    /// People per km², or any measure in proportion.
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
#[derive(Debug, Clone, Copy)]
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

/// About 4,096 × 2,048 cells at most, but with no more than four pixels to a cell's side.
fn survey_of(grid: &Grid) -> Grid {
    grid.coarsened((1..4).find(|&factor| grid.pixel_count() <= 9_000_000 * u64::from(factor * factor)).unwrap_or(4))
}

/// What a grid needs of a raster source.
pub(crate) fn need_of(grid: &Grid) -> Need {
    let [west, south, east, north] = Window::of(grid).degrees();
    let wrapped = |lon: f64| (lon + 180.0).rem_euclid(360.0) - 180.0;
    let window =
        if east - west >= 360.0 { [-180.0, south, 180.0, north] } else { [wrapped(west), south, wrapped(east), north] };
    Need { window, cell_degrees: (north - south) / f64::from(survey_of(grid).height) }
}

/// Land, sea and lake, as the sources of those have them.
pub(crate) fn surface(sources: &Sources, grid: &Grid, settings: &Settings) -> Runs<Option<Kind>> {
    waters::draw(sources, grid, Scale::of(grid), settings)
}

impl Layers {
    /// A painted map brings its own `surface`.
    pub fn draw(sources: &Sources, grid: Grid, surface: Option<Runs<Option<Kind>>>, settings: &Settings) -> Self {
        let (survey, scale) = (survey_of(&grid), Scale::of(&grid));
        let field = |rasters, role| pictures::measures(resample::measures(rasters, &survey), sources, role, &survey);
        let classes = |rasters, role| Classes::resample(rasters, &survey).with_pictures(sources, role, &survey);
        let heights = field(&sources.elevation, Role::Elevation);
        let mut cover = classes(&sources.cover, Role::Vegetation);
        let glacier = cover.number(GLACIER);
        cover.paint(&survey, sources.glaciers.iter().map(|polygon| (&polygon[..], glacier)));
        if let Some(ice) = pictures::mask(sources, Role::Glaciers, |name| name == GLACIER, &survey) {
            cover.lay(&ice.map(|is_ice| if is_ice { glacier } else { 0 }));
        }
        let surface = surface.unwrap_or_else(|| self::surface(sources, &grid, settings));
        let ridges = heights.as_ref().map(|heights| ridges(heights, &survey, *settings.relief.surroundings_km));
        let is_land = || surface.resized(survey.size()).map(|kind| f32::from(kind == Some(Kind::Land))).to_raster();
        let drawn: Vec<_> =
            sources.pictures(Role::Rivers).flat_map(|picture| drawn_rivers::follow(picture, &surface, &grid)).collect();
        let is_painted = settings.cut.get_ref().method == Method::Painted;
        let countries =
            sources.pictures(Role::Borders).chain(sources.pictures(Role::Units).filter(|_| !is_painted)).next();
        let mut layers = Self {
            farmland: farmland::draw(sources, ridges.as_ref(), is_land, &survey, &settings.farmland),
            realms: None,
            politics: match countries {
                Some(picture) => drawn_countries::draw(picture, &surface, &grid, settings.seed),
                None => Politics::draw(sources, &grid),
            },
            surface,
            rivers: rivers::trace(sources.rivers.iter().chain(&drawn).collect(), &grid, &settings.rivers),
            ridges,
            heights,
            depths: field(&sources.depth, Role::Depth),
            density: field(&sources.density, Role::Density).map(|field| field.map(|value| value.max(0.0))),
            climate: classes(&sources.climate, Role::Climate),
            terrain: classes(&sources.terrain, Role::Terrain),
            cover,
            scale,
            vegetation: Classes::unknown(&survey),
            grid,
            survey,
        };
        layers.vegetation = layers.natural_vegetation(settings);
        layers.realms = Realms::draw(sources, &layers, settings);
        layers
    }

    /// A warning about the cities whose coordinates put them far out in the water. They are left out.
    pub fn towns_at_sea(&self, sources: &Sources, settings: &Settings) -> Option<String> {
        let is_at_sea = |pixel| {
            // Far enough not to count those whose island is only too small to draw.
            let reach = self.grid.reach(pixel, 8.0 * *settings.people.offshore_km).max(24);
            let is_inside = |axis: usize| (reach..self.grid.size()[axis].saturating_sub(reach)).contains(&pixel[axis]);
            self.surface.nearest(&self.grid, pixel, reach, |kind| kind == Some(Kind::Land)).is_none()
                && is_inside(0)
                && is_inside(1)
        };
        let lost: Vec<_> = sources
            .notable_cities(*settings.sizes.city_people)
            .iter()
            .filter(|town| self.grid.pixel_at(town.point).is_some_and(is_at_sea))
            .collect();
        let first: Vec<_> =
            lost.iter().take(5).map(|town| format!("{} at {},{}", town.name, town.point[0], town.point[1])).collect();
        (!lost.is_empty())
            .then(|| format!("left out {} cities that are far from any land, first {}", lost.len(), first.join("; ")))
    }

    /// A cover that no rule speaks of is a type by its own name.
    fn natural_vegetation(&self, settings: &Settings) -> Classes {
        let mut types = Classes { names: self.cover.names.clone(), cells: self.cover.cells.clone() };
        let by_rule: Vec<u8> = settings.vegetation.iter().map(|rule| types.number(rule.name())).collect();
        let rules = self.last_rule(settings.vegetation.iter().map(|rule| &rule.when));
        types.cells.update(|y, row| {
            row.iter_mut()
                .zip(rules.row(y))
                .for_each(|(cell, rule)| *cell = rule.map_or(*cell, |rule| by_rule[usize::from(rule)]));
        });
        types
    }

    /// For each cell of the survey, the number of the last of up to 256 conditions that holds there.
    pub fn last_rule<'a>(&self, conditions: impl Iterator<Item = &'a When>) -> Raster<Option<u8>> {
        let conditions: Vec<(u8, &When)> = (0..=u8::MAX).zip(conditions).collect();
        let layers = [&self.cover, &self.vegetation, &self.climate, &self.terrain];
        let on_globe = self.survey.projection().is_some();
        let (wobble, degrees) = (Noise::new(Dice::new(0, "latitudes"), &WOBBLE), self.scale.km(1.0));
        Raster::from_rows(self.survey.size(), |y, row| {
            // Names are compared once for each combination of classes in the row.
            let mut tabled = rustc_hash::FxHashMap::<[u8; 4], Vec<(u8, &When)>>::default();
            for ((x, cell), point) in (0..).zip(row).zip(self.survey.row_centres(y)) {
                let classes = layers.map(|layer| layer.cells[[x, y]]);
                let possible = tabled.entry(classes).or_insert_with(|| {
                    let [cover, vegetation, climate, terrain] =
                        [0, 1, 2, 3].map(|i| layers[i].names[usize::from(classes[i])].as_str());
                    let facts = Facts { cover, vegetation, climate, terrain, ..Facts::default() };
                    conditions.iter().rev().filter(|(_, when)| when.holds_for_types(&facts)).copied().collect()
                });
                if !possible.is_empty() {
                    let measure = |layer: &Option<Raster<f32>>| layer.as_ref().map(|layer| f64::from(layer[[x, y]]));
                    let facts = Facts {
                        elevation_m: measure(&self.heights),
                        relief_m: measure(&self.ridges).map(f64::abs),
                        farmland: measure(&self.farmland).unwrap_or(0.0),
                        point: on_globe.then_some(point),
                        wobble: degrees * f64::from(wobble.at([x, y])),
                        ..Facts::default()
                    };
                    *cell =
                        possible.iter().find(|(_, when)| when.holds_for_measures(&facts)).map(|&(number, _)| number);
                }
            }
        })
    }
}

fn ridges(heights: &Raster<f32>, survey: &Grid, km: f64) -> Raster<f32> {
    // Unknown heights are sea, and a lake's bed is no valley.
    let ground = heights.map(|height| height.max(0.0));
    let mut ridges = ground.blurred(survey, km);
    ridges.update(|y, row| row.iter_mut().zip(ground.row(y)).for_each(|(mean, height)| *mean = height - *mean));
    ridges
}
