//! Computed heights and depths, and the weather over them.

use marchland_geo::{Grid, KM_PER_DEGREE, parallel};
use marchland_nature::Field;
use marchland_nature::air::{Climate, Sky, Weather};
use marchland_nature::field::change;
use marchland_nature::land::{self, SketchedRanges, Uplift};
use marchland_package::Kind;
use marchland_recipe::tables::Role;

use super::life::LIVING;
use super::{Nature, USUAL_MOUNTAINS, sketches};
use crate::layers::{Layers, WaterPlan};

/// A flat map lies about this latitude, and spans from the first to the second number of degrees, as its size suits.
const USUAL_LATITUDE: f32 = 44.0;
const SPANS: [f32; 2] = [22.0, 134.0];
const HIGHEST_LATITUDE: f32 = 70.0;

/// What life needs of the steps before it.
pub(in crate::layers) struct Setting {
    pub(super) weather: Weather,
    /// Where the map has no heights of its own: those that were computed for the other layers' sake.
    pub(super) hidden_heights: Option<Field>,
}

impl Nature<'_> {
    /// Computes the heights, depths, lakes and rivers. There is a setting if any more is to be computed.
    pub fn shape(&mut self, layers: &mut Layers, waters: &WaterPlan) -> Option<Setting> {
        let plan = self.plan;
        let has_waters = plan.computes_any(&[Role::Rivers, Role::Lakes]);
        let needs_weather = has_waters || plan.computes_any(&LIVING);
        let needs_heights = plan.computes(Role::Elevation) || needs_weather && layers.heights.is_none();
        let land = layers.share_of(Kind::Land, &layers.survey);
        let (heights, depths) = parallel::join(
            || needs_heights.then(|| self.heights(&land, layers)),
            || plan.computes(Role::Depth).then(|| land::sea_floor(&land, &self.plates, &layers.survey, plan.seed)),
        );
        layers.depths = depths.or(layers.depths.take());
        let given = || Some(layers.heights.as_ref()?.map(|metres| if metres.is_nan() { 0.0 } else { metres }));
        let mut heights = heights.or_else(given)?;

        let weather = needs_weather.then(|| self.weather(&land, &heights, layers));
        if let Some(weather) = weather.as_ref().filter(|_| has_waters) {
            self.drain(&mut heights, needs_heights, weather, layers, waters);
        }
        if plan.computes(Role::Elevation) {
            let is_sea = layers.share_of(Kind::Sea, &layers.survey);
            change(&mut heights, |cell, metres| if is_sea[cell] > 0.0 { 0.0 } else { metres.max(1.0) });
            layers.heights = Some(heights);
            return Some(Setting { weather: weather?, hidden_heights: None });
        }
        let is_complete = layers.heights.as_ref().is_some_and(|own| own.cells().iter().all(|metres| !metres.is_nan()));
        Some(Setting { weather: weather?, hidden_heights: (!is_complete).then_some(heights) })
    }

    /// Rivers that are given keep the floors of their valleys.
    fn heights(&self, land: &Field, layers: &Layers) -> Field {
        let (generate, survey, seed) = (self.plan.generate, &layers.survey, self.plan.seed);
        let sketches = sketches::gather(self.sources, &generate.ranges, &layers.grid);
        let usual = if sketches.is_empty() || self.plan.computes(Role::Land) { USUAL_MOUNTAINS } else { 0.0 };
        let mut uplift = match &self.globe {
            Some(globe) => globe.uplift(survey),
            None => Uplift::of(land, &self.plates, self.plan.mountains(usual), survey, seed),
        };
        let ranges = SketchedRanges::raise(&mut uplift, &sketches, &self.plates, &layers.grid, seed);
        if !layers.rivers.is_empty() {
            uplift.yield_to(&layers.river_sizes(), survey);
        }
        let mut heights = land::erode(&uplift, &layers.outlets(), survey, seed);
        ranges.trim(&mut heights, survey);
        heights
    }

    fn weather(&self, land: &Field, heights: &Field, layers: &Layers) -> Weather {
        let generate = self.plan.generate;
        let given = generate.latitudes.as_ref().map(|edges| edges.get_ref().map(|degrees| *degrees as f32));
        let sky = Sky {
            warmth_c: **generate.warmth.get_ref() as f32,
            wetness: **generate.wetness.get_ref() as f32,
            latitudes: given.unwrap_or_else(|| usual_latitudes(&layers.grid)),
            waves: layers.is_drawn.then_some(self.plan.seed),
        };
        let on_land = Field::from_fn(heights.size(), |cell| heights[cell] * land[cell]);
        let weather = match &self.globe {
            Some(globe) => globe.weather(&on_land, &layers.survey, sky),
            None => Weather::of(land, &on_land, &layers.survey, sky),
        };
        let known = layers.climate.meanings(Climate::named);
        match known.iter().any(Option::is_some) {
            true => weather.within(layers.climate.cells.map(|class| known[usize::from(class)])),
            false => weather,
        }
    }
}

/// A map that wraps is a whole world.
fn usual_latitudes(grid: &Grid) -> [f32; 2] {
    let own = (grid.pixel_km([0, 0])[1] * f64::from(grid.height) / KM_PER_DEGREE) as f32;
    let span = if grid.wraps { SPANS[1] } else { own.clamp(SPANS[0], SPANS[1]) };
    let top = (USUAL_LATITUDE + span / 2.0).min(HIGHEST_LATITUDE);
    [top - span, top]
}
