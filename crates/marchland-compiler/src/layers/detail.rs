//! Detail where the map is finer than its data: valleys within the heights, tributaries, and winding edges for the classes.

use marchland_geo::{Grid, KM_PER_DEGREE, Raster, parallel};
use marchland_nature::air::Climate;
use marchland_nature::detail::{self, Stir};
use marchland_nature::field::{change, halved_to};
use marchland_nature::life::Cover;
use marchland_nature::water::{Balance, WaterPlan, Waters};
use marchland_package::{Kind, River};
use marchland_recipe::tables::Role;
use marchland_recipe::values::Number;

use super::{Layers, POSSIBLE_HEIGHTS, pictures, resample};
use crate::sources::{ClassNumbers, Classed, Contents, Field};

/// A source is coarse if its cells are so many times as wide as the survey's.
const COARSE: f32 = 2.5;
/// The embedded rivers suit cells of this width.
const RIVERS_KM: f32 = 9.0;
/// What dry land gives to the rivers, as a share of the usual.
const ARID_RUNOFF: f32 = 0.1;
const SEMI_ARID_RUNOFF: f32 = 0.25;

#[derive(Debug, Hash)]
pub(crate) struct DetailPlan {
    /// Whether heights get it. If the recipe does not say, the user's own do not.
    pub heights: Option<bool>,
    /// The other smooth layers that do.
    pub roles: Vec<Role>,
    /// If the rivers get tributaries: times as many as usual.
    pub tributaries: Option<Number<0, 20>>,
    pub seed: u64,
}

pub(super) struct Detail<'a> {
    sources: &'a Contents,
    survey: &'a Grid,
    plan: &'a DetailPlan,
    /// A source with wider cells is coarse.
    least_km: f32,
}

fn cell_km(raster: &marchland_formats::Raster) -> f32 {
    (raster.cell_height * KM_PER_DEGREE) as f32
}

impl<'a> Detail<'a> {
    pub fn new(sources: &'a Contents, survey: &'a Grid, plan: &'a DetailPlan) -> Self {
        Self { sources, survey, plan, least_km: COARSE * (survey.km2() / survey.pixel_count() as f64).sqrt() as f32 }
    }

    pub fn refine(&self, layers: &mut Layers) {
        let depths = || {
            Some(detail::rounded(
                layers.depths.as_ref()?,
                self.of_fields(Role::Depth, &self.sources.depth)?,
                self.survey,
            ))
        };
        let (heights, (depths, [cover, climate])) =
            parallel::join(|| self.heights(layers), || (depths(), self.classes(layers)));
        layers.heights = heights.or(layers.heights.take());
        layers.depths = depths.or(layers.depths.take());
        for (classes, stirred) in [(&mut layers.discrete.cover, cover), (&mut layers.discrete.climate, climate)] {
            stirred.into_iter().for_each(|cells| classes.cells = cells);
        }
    }

    /// Shares that a source of `suitability` has placed are as fine as that.
    pub fn farmland(&self, farmland: Raster<f32>, layers: &Layers) -> Raster<f32> {
        let fields =
            if self.sources.suitability.is_empty() { &self.sources.land_use } else { &self.sources.suitability };
        match self.of_fields(Role::LandUse, fields).zip(layers.heights.as_ref()) {
            Some((source_km, heights)) => detail::on_level_ground(&farmland, heights, source_km, self.survey),
            None => farmland,
        }
    }

    /// The width of the finest of some sources' cells, if they are coarse and their role gets detail.
    fn coarse_km(&self, role: Role, widths: impl Iterator<Item = f32>) -> Option<f32> {
        widths.reduce(f32::min).filter(|&km| km >= self.least_km && self.plan.roles.contains(&role))
    }

    fn of_fields(&self, role: Role, fields: &[Field]) -> Option<f32> {
        self.coarse_km(role, fields.iter().map(|field| cell_km(&field.raster)))
    }

    /// The finer sources, and the user's own, are laid over the detail as they are.
    fn heights(&self, layers: &Layers) -> Option<Raster<f32>> {
        let (all, survey) = (&self.sources.elevation[..], self.survey);
        let is_refined =
            |field: &&Field| cell_km(&field.raster) >= self.least_km && self.plan.heights.unwrap_or(!field.is_own);
        let (refined, kept) = all.split_at(all.iter().take_while(is_refined).count());
        let source_km = refined.iter().map(|field| cell_km(&field.raster)).reduce(f32::min)?;
        let mut heights =
            detail::relief(layers.heights.as_ref()?, source_km, &layers.outlets(), survey, self.plan.seed);
        let kept = resample::within(POSSIBLE_HEIGHTS, kept, survey);
        if let Some(kept) = pictures::measures(kept, self.sources, Role::Elevation, survey) {
            change(&mut heights, |cell, computed| if kept[cell].is_nan() { computed } else { kept[cell] });
        }
        Some(heights)
    }

    /// They run to the given rivers, lakes and seas, and have the least size. None rises in a desert or on ice.
    pub fn tributaries(&self, layers: &Layers) -> Vec<River> {
        let is_due = |_: &_| RIVERS_KM >= self.least_km || layers.is_drawn;
        let Some((rivers, heights)) = self.plan.tributaries.filter(is_due).zip(layers.heights.as_ref()) else {
            return Vec::new();
        };
        let is_barren =
            layers.vegetation.meanings(|name| matches!(Cover::named(name), Some(Cover::Desert | Cover::Ice)));
        let runoffs = layers.climate.meanings(|name| match Climate::named(name) {
            Some(Climate::Arid) => ARID_RUNOFF,
            Some(Climate::SemiArid) => SEMI_ARID_RUNOFF,
            _ => 1.0,
        });
        let runoff = |cell| match is_barren[usize::from(layers.vegetation.cells[cell])] {
            true => 0.0,
            false => runoffs[usize::from(layers.climate.cells[cell])],
        };
        let balance =
            Balance { runoff: Raster::from_fn(self.survey.size(), runoff), evaporation: Raster::filled([1, 1], 0.0) };
        let plan = WaterPlan { rivers: *rivers as f32, has_lakes: false, seed: self.plan.seed };
        let heights = heights.map(|metres| if metres.is_nan() { 0.0 } else { metres });
        let streams = Waters::of(&heights, &layers.outlets(), &balance, self.survey, plan).streams(&layers.grid);
        streams.into_iter().map(|stream| River { name: String::new(), size: 1, pixels: stream.pixels() }).collect()
    }

    /// The cover and the climate.
    fn classes(&self, layers: &Layers) -> [Option<Raster<super::ClassId>>; 2] {
        let width = |role: Role, sources: &[Classed]| {
            let rasters = sources
                .iter()
                .filter_map(|it| if let ClassNumbers::Raster(raster) = &it.numbers { Some(raster) } else { None });
            self.coarse_km(role, rasters.map(cell_km))
        };
        let widths = [width(Role::Vegetation, &self.sources.cover), width(Role::Climate, &self.sources.climate)];
        let Some(source_km) = widths[0].or(widths[1]) else { return [None, None] };
        let land = layers.share_of(Kind::Land, &halved_to(1 << 20, self.survey));
        let stir = Stir::new(source_km, &land, self.survey, self.plan.seed);
        [(widths[0], &layers.cover), (widths[1], &layers.climate)]
            .map(|(width, classes)| width.map(|_| stir.apply(&classes.cells)))
    }
}
