//! Layers: the sources laid on the grid.
//!
//! Shapes are drawn at full size, as runs. Smooth fields go on the *survey*, a coarser grid of about the resolution
//! of their sources, and are interpolated where a pixel needs them. What is read then gets its `detail`, and `nature`
//! computes the layers that the recipe asks it for.

mod canvas;
mod classes;
mod cost_surface;
mod detail;
mod drawn_countries;
mod drawn_rivers;
mod farmland;
mod holes;
mod nature;
pub(crate) mod pictures;
mod politics;
mod realms;
mod resample;
mod rivers;
mod rules;
mod scopes;
pub(crate) mod shipped;
mod towns;
mod waters;

use std::ops::{Deref, RangeInclusive};

use marchland_geo::{Blur, Grid, Point, Raster, Runs, parallel};
use marchland_nature::field::halved_to;
use marchland_package::{Kind, River};
use marchland_recipe::tables::{FarmlandSettings, ReliefSettings, RiverSettings, Role};
use marchland_recipe::{Result, TypeRule};
use serde::{Deserialize, Serialize};

pub(crate) use self::canvas::{Canvas, CanvasPlan};
pub(crate) use self::classes::{ClassId, Classes};
pub(crate) use self::cost_surface::{CostSurface, noise_of};
use self::detail::Detail;
pub(crate) use self::detail::DetailPlan;
use self::nature::Nature;
pub(crate) use self::nature::NaturePlan;
pub(crate) use self::politics::{Politics, STATELESS_KM};
pub(crate) use self::realms::{RealmPlan, Realms};
pub(crate) use self::rivers::middle_row;
pub(crate) use self::rules::RuleIndex;
pub(crate) use self::scopes::Picker;
pub(crate) use self::towns::warn_of_stray_towns;
use self::waters::Shores;
pub(crate) use self::waters::{WaterPlan, part_checkerboards, stroke_pixels, surface};
use crate::memo::{Log, Slot, Storable};
use crate::sources::{Contents, Town, Towns};
use crate::tongues::{TonguePlan, Tongues};

/// The cover that the `glaciers` source paints over the `vegetation` source.
const GLACIER: &str = "glacier";
/// The most cells on which the land is shared among the tongues.
const TONGUE_CELLS: u32 = 40_000;
/// Beyond these lie the usual marks for no-data, such as -9,999 and 32,767. Feet fit too.
const POSSIBLE_HEIGHTS: RangeInclusive<f32> = -9000.0..=32_000.0;

#[derive(Debug, Hash)]
pub(crate) struct LayerPlan<'a> {
    pub waters: WaterPlan<'a>,
    pub relief: &'a ReliefSettings,
    pub farmland: &'a FarmlandSettings,
    pub rivers: &'a RiverSettings,
    pub vegetation: &'a [TypeRule],
    pub units: UnitsAre,
    /// With a source of `polities`.
    pub realms: Option<RealmPlan<'a>>,
    /// Only where drawn countries may need names, so that another seed leaves the Earth's layers as they are.
    pub seed: Option<u64>,
    /// If any layer is computed.
    pub nature: Option<NaturePlan<'a>>,
    pub detail: DetailPlan,
    /// Without it, invented names are in the common tongue.
    pub tongues: Option<TonguePlan>,
}

/// What the source of `units` stands for.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub(crate) enum UnitsAre {
    /// States, or in an image countries, whose borders bind the locations.
    States,
    /// The locations themselves.
    Locations,
    /// Parts of the locations, which are kept on a finer raster than the layers'.
    Parts,
}

/// The layers, of which the smooth fields are stored apart.
#[derive(Debug)]
pub(crate) struct Layers {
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
    discrete: DiscreteLayers,
}

/// The layers of labels and lines.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct DiscreteLayers {
    pub grid: Grid,
    pub survey: Grid,
    pub scale: Scale,
    /// Land, sea or lake; `None` is off the map.
    pub surface: Runs<Option<Kind>>,
    pub politics: Politics,
    /// With a source of `polities`.
    pub realms: Option<Realms>,
    pub rivers: Vec<River>,
    /// The given ways through wastes.
    pub routes: Vec<Vec<Point>>,
    pub climate: Classes,
    /// The classes of the `vegetation` source.
    pub cover: Classes,
    /// The natural vegetation, in the recipe's types.
    pub vegetation: Classes,
    /// The classes of the `terrain` source, which win over the rules.
    pub terrain: Classes,
    /// Whether the world is flat or comes from an image, and so is not the Earth.
    pub is_drawn: bool,
    /// The computed rivers that ships can use, each by its name and from which size on.
    pub navigable: Vec<(String, u8)>,
    /// The computed towns. They have no names, so a location's name stays with its key when they move.
    pub settlements: Vec<Town>,
    pub tongues: Tongues,
}

impl Deref for Layers {
    type Target = DiscreteLayers;

    fn deref(&self) -> &DiscreteLayers {
        &self.discrete
    }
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

/// A painted map brings its own `surface`. The `towns` are for bending the borders of states, and the `lists` of names for
/// the tongues to imitate.
pub(crate) fn draw(
    sources: Vec<&Contents>,
    canvas: &Canvas,
    surface: Option<&Runs<Option<Kind>>>,
    towns: Option<&Towns>,
    lists: Option<&Vec<Vec<String>>>,
    plan: &LayerPlan,
    log: Log,
) -> Result<Layers> {
    let mut sources = Contents::gather(&sources);
    canvas.check_pictures(&sources)?;
    log.warn_all(sources.identify_totals());
    let (sources, survey) = (&sources, &canvas.survey);
    let mut nature = plan.nature.as_ref().map(|plan| Nature::new(sources, &canvas.grid, plan));
    let no_shores = Shores::default();
    let mut layers = read(sources, canvas, surface, nature.as_ref().map_or(&no_shores, |it| &it.shores), plan);
    if let Some(tongues) = &plan.tongues {
        let land = layers.share_of(Kind::Land, &halved_to(TONGUE_CELLS, survey));
        layers.discrete.tongues =
            Tongues::over(&land, &survey.resized(land.size()), lists.map_or(&[], Vec::as_slice), tongues);
    }

    let detail = Detail::new(sources, survey, &plan.detail);
    detail.refine(&mut layers);
    let setting = nature.as_mut().and_then(|nature| nature.shape(&mut layers, &plan.waters));
    layers.ridges = layers.heights.as_ref().map(|heights| ridges(heights, survey, *plan.relief.surroundings_km));
    let is_land = || layers.share_of(Kind::Land, survey);
    let farmland = farmland::draw(sources, layers.ridges.as_ref(), is_land, survey, plan.farmland);
    layers.farmland = farmland.map(|farmland| detail.farmland(farmland, &layers));
    if let Some((nature, setting)) = nature.zip(setting) {
        nature.enliven(&mut layers, &setting);
    }

    layers.discrete.vegetation = rules::natural_vegetation(&layers, plan.vegetation);
    let tributaries = detail.tributaries(&layers);
    layers.discrete.rivers.splice(..0, tributaries);
    if let Some(realms) = &plan.realms {
        let cities = towns.map_or(&[][..], |towns| &towns.cities);
        layers.discrete.realms = Some(Realms::draw(&sources.polities, cities, &layers, realms));
    }
    Ok(layers)
}

/// The layers that come straight from their sources.
fn read(
    sources: &Contents,
    canvas: &Canvas,
    surface: Option<&Runs<Option<Kind>>>,
    shores: &Shores,
    plan: &LayerPlan,
) -> Layers {
    let (grid, survey) = (&canvas.grid, &canvas.survey);
    let field = |rasters, role| pictures::measures(resample::measures(rasters, survey), sources, role, survey);
    let classes = |rasters, role| Classes::resample(rasters, survey).with_pictures(sources, role, survey);
    let smooth = || {
        let heights = resample::within(POSSIBLE_HEIGHTS, &sources.elevation, survey);
        let heights = pictures::measures(heights, sources, Role::Elevation, survey);
        let density = field(&sources.density, Role::Density).map(|field| field.map(|value| value.max(0.0)));
        let cover = cover(classes(&sources.cover, Role::Vegetation), sources, survey);
        ([heights, field(&sources.depth, Role::Depth), density], cover)
    };
    let shapes = || {
        let surface = || surface.cloned().unwrap_or_else(|| waters::surface_with(shores, sources, grid, &plan.waters));
        parallel::join(surface, || Politics::draw(sources, grid, plan.units != UnitsAre::Parts))
    };
    let ((surface, politics), ([mut heights, depths, density], cover)) = parallel::join(shapes, smooth);
    if let Some(heights) = &mut heights {
        holes::fill(heights, &surface);
    }

    let followed = sources.pictures(Role::Rivers).flat_map(|picture| drawn_rivers::follow(picture, &surface, grid));
    let followed: Vec<_> = followed.collect();
    let borders = sources.pictures(Role::Borders).filter(|_| plan.units != UnitsAre::Parts);
    let countries = borders.chain(sources.pictures(Role::Units).filter(|_| plan.units == UnitsAre::States)).next();
    let is_pictured = [Role::Land, Role::Units].into_iter().any(|role| sources.pictures(role).next().is_some());
    let is_invented = plan.nature.as_ref().is_some_and(|nature| nature.computes(Role::Land));
    let discrete = DiscreteLayers {
        grid: grid.clone(),
        survey: survey.clone(),
        scale: Scale::of(grid),
        politics: match countries {
            Some(picture) => drawn_countries::draw(picture, &surface, grid, plan.seed.unwrap_or_default()),
            None => politics,
        },
        surface,
        realms: None,
        rivers: rivers::trace(&sources.rivers.iter().chain(&followed).collect::<Vec<_>>(), grid, plan.rivers),
        routes: sources.routes.to_vec(),
        climate: classes(&sources.climate, Role::Climate),
        terrain: classes(&sources.terrain, Role::Terrain),
        cover,
        vegetation: Classes::unknown(survey),
        is_drawn: is_pictured || is_invented || grid.projection().is_none(),
        navigable: Vec::new(),
        settlements: Vec::new(),
        tongues: Tongues::default(),
    };
    Layers { heights, ridges: None, depths, farmland: None, density, discrete }
}

impl Layers {
    /// 1 in each cell of a grid whose middle is of a kind, and 0 in the others.
    fn share_of(&self, kind: Kind, grid: &Grid) -> Raster<f32> {
        self.surface.resized(grid.size()).map(|own| f32::from(own == Some(kind))).to_raster()
    }

    /// How far the ground lies from its surroundings, as a mean for each cell of a coarser grid.
    pub fn ruggedness(&self, coarse: &Grid) -> Option<Raster<f32>> {
        Some(self.ridges.as_ref()?.means_of(f32::abs, coarse.size()))
    }

    /// The size of the greatest river in each cell of the survey, or 0.
    fn river_sizes(&self) -> Raster<f32> {
        let mut sizes = Raster::filled(self.survey.size(), 0.0_f32);
        for river in &self.rivers {
            for cell in river.pixels.iter().map(|&pixel| self.survey.pixel_from(&self.grid, pixel)) {
                sizes[cell] = sizes[cell].max(river.size.into());
            }
        }
        sizes
    }

    /// For each cell of the survey, whether it is water or off the map, or has a river.
    fn outlets(&self) -> Raster<bool> {
        let (land, rivers) = (self.share_of(Kind::Land, &self.survey), self.river_sizes());
        Raster::from_fn(self.survey.size(), |cell| land[cell] == 0.0 || rivers[cell] > 0.0)
    }

    /// The computed towns, as a source of them.
    pub fn founded_towns(&self) -> Result<Contents> {
        Ok(Contents { cities: self.settlements.clone().into(), ..Contents::default() })
    }

    /// A grid on which a location of some area is still about `cells` wide. It is no finer than the survey.
    pub fn grid_for(&self, km2: f64, cells: f64) -> Grid {
        let pixels = (km2 / (self.grid.km2() / self.grid.pixel_count() as f64)).sqrt();
        self.grid.coarsened(((pixels / cells) as u32).min(4).max(self.grid.width.div_ceil(self.survey.width)))
    }
}

/// Each field is an entry of its own, so that they are written and read side by side.
impl Storable for Layers {
    fn save(&self, slot: &Slot) {
        let fields = [&self.heights, &self.ridges, &self.depths, &self.farmland, &self.density];
        let save_fields = || parallel::tasks(fields.len(), &|index| fields[index].save(&slot.part(index)));
        parallel::join(|| self.discrete.save(slot), save_fields);
    }

    fn load(slot: &Slot) -> Option<Self> {
        let load_fields = || parallel::tasks(5, &|index| Option::<Raster<f32>>::load(&slot.part(index)));
        let (discrete, fields) = parallel::join(|| DiscreteLayers::load(slot), load_fields);
        let [heights, ridges, depths, farmland, density] = fields.try_into().ok()?;
        Some(Self {
            heights: heights?,
            ridges: ridges?,
            depths: depths?,
            farmland: farmland?,
            density: density?,
            discrete: discrete?,
        })
    }
}

/// The cover with the glaciers on it.
fn cover(mut cover: Classes, sources: &Contents, survey: &Grid) -> Classes {
    let glacier = cover.id(GLACIER);
    cover.paint(survey, sources.glaciers.iter().map(|polygon| (&polygon[..], glacier)));
    if let Some(ice) = pictures::mask(sources, Role::Glaciers, |name| name == GLACIER, survey) {
        cover.lay(&ice.map(|is_ice| if is_ice { glacier } else { 0 }));
    }
    cover
}

fn ridges(heights: &Raster<f32>, survey: &Grid, km: f64) -> Raster<f32> {
    // Unknown heights are sea, and a lake's bed is no valley.
    let mut ridges = Blur::new(survey, km).of(&heights.mapped(|height| height.max(0.0)));
    ridges.update(|y, row| {
        for (mean, height) in row.iter_mut().zip(heights.row(y)) {
            *mean = height.max(0.0) - *mean;
        }
    });
    ridges
}
