//! How large a location should be in each place: small where many live and along coasts, large where few do.

use marchland_geo::parallel;
use marchland_geo::{Grid, Pixel, Raster, Runs};
use marchland_package::{Class, Kind};
use marchland_recipe::tables::SizeSettings;

use super::GrowPlan;
use super::atoms::Zones;
use crate::layers::Layers;
use crate::sources::Towns;
use crate::tally::in_steps;

/// Sizes are planned on a grid this many times as coarse as the survey.
const COARSENESS: u32 = 4;
/// Below this many times `min_pixels`, repair would take back many of the locations.
const LEAST_PIXELS: f64 = 4.0;
/// People and emphasis are blurred over so many widths of a mean location.
const DENSITY_BLUR: f64 = 0.8;
const EMPHASIS_BLUR: f64 = 3.0;
/// Empty land counts as having this share of the mean density.
const LEAST_DENSITY: f64 = 0.01;
/// A town on a small island has its people spread as if this share of its surroundings were land.
const LEAST_LAND: f32 = 0.3;
/// A cell of the sea counts as all coast if one part in this many is land.
const ISLAND_WEIGHT: f32 = 8.0;

/// The wanted area of a location, by place.
pub(super) struct Sizes<'a> {
    grid: &'a Grid,
    coarse: Grid,
    km2: Raster<f32>,
    least_pixels: f64,
    pub mean_km2: f64,
}

impl<'a> Sizes<'a> {
    /// The wanted area at a pixel. Some classes have a size of their own, which is given as a multiple of the mean.
    pub fn km2(&self, pixel: Pixel, fixed: Option<f64>, thickness: f64) -> f64 {
        let km2 = fixed.map_or(self.km2[self.coarse.pixel_from(self.grid, pixel)].into(), |size| size * self.mean_km2);
        (km2 / thickness).max(self.least_pixels * self.grid.pixel_km2(pixel))
    }

    pub fn fixed(class: Option<Class>, settings: &SizeSettings) -> Option<f64> {
        match class? {
            Class::Settled => None,
            Class::Corridor => Some(*settings.corridor),
            Class::Impassable => Some(*settings.impassable),
        }
    }

    pub fn on_land(zones: &Zones, count: u32, towns: &Towns, layers: &'a Layers, plan: &GrowPlan) -> Self {
        // Sizes are planned for the count in steps of 19%. Within a step, a higher count only adds seeds to the same ones.
        let (settings, count) = (plan.sizes, in_steps(count.into(), 4.0));
        let coarse = layers.survey.coarsened(COARSENESS);
        let playable = || zones.list[1..].iter().filter(|zone| !zone.plot.is_outside());
        let land_km2: f64 = playable().map(|zone| zone.km2).sum();
        let mean_km2 = rounded(land_km2 / count);
        let fixed_count: f64 = playable()
            .filter_map(|zone| Some(zone.km2 / mean_km2 / Self::fixed(zone.plot.class, settings)?.max(0.01)))
            .sum();

        let is_settled = zones.image.map(|zone| zones.list[zone as usize].plot.class == Some(Class::Settled));
        let settled = coverage(&is_settled, &layers.survey, &coarse);
        let density = density(towns, layers, &coarse, &settled, settings, DENSITY_BLUR * mean_km2.sqrt());
        let emphasis = Raster::from_rows(coarse.size(), |y, row| {
            for (weight, point) in row.iter_mut().zip(coarse.row_centres(y)) {
                let applying = settings.emphasis.iter().filter(|emphasis| emphasis.bounds.contains(point));
                *weight = applying.map(|emphasis| *emphasis.weight as f32).product();
            }
        });
        let emphasis = emphasis.blurred(&coarse, EMPHASIS_BLUR * mean_km2.sqrt());
        let weights = Raster::from_fn(coarse.size(), |cell| {
            emphasis[cell] * libm::powf(density[cell], *settings.contrast as f32)
        });
        let limits = [*settings.smallest * mean_km2, *settings.largest * mean_km2];
        let km2 = scale_to_count(&weights, &settled, &coarse, limits, count - fixed_count);
        Self::new(layers, plan, coarse, km2, mean_km2)
    }

    pub fn on_water(surface: &Runs<Option<Kind>>, count: u32, layers: &'a Layers, plan: &GrowPlan) -> Self {
        let (settings, count) = (plan.sizes, f64::from(count.max(1)));
        let coarse = layers.survey.coarsened(COARSENESS);
        let water = coverage(&surface.map(|kind| kind.is_some_and(|kind| kind != Kind::Land)), &layers.survey, &coarse);
        let land = coverage(&surface.map(|kind| kind == Some(Kind::Land)), &layers.survey, &coarse);
        // An island counts for more than its area, since it is what ships make for.
        let nearness =
            land.map(|share| (share * ISLAND_WEIGHT).min(1.0)).blurred(&coarse, layers.scale.km(*settings.coast_km));
        let closeness = |share: f32| (share.max(0.0) / (*settings.coast_share as f32).max(1e-3)).min(1.0);
        let weights = nearness.map(|share| libm::powf(*settings.ocean as f32, closeness(share).sqrt()));
        let km2 = scale_to_count(&weights, &water, &coarse, [0.0, coarse.km2()], count);
        let water_km2: f64 = cells(&water, &coarse).map(|(_, km2)| km2).sum();
        Self::new(layers, plan, coarse, km2, rounded(water_km2 / count))
    }

    fn new(layers: &'a Layers, plan: &GrowPlan, coarse: Grid, km2: Raster<f32>, mean_km2: f64) -> Self {
        Self { grid: &layers.grid, coarse, km2, least_pixels: LEAST_PIXELS * f64::from(plan.min_pixels), mean_km2 }
    }
}

/// The share of each coarse cell that a mask covers.
fn coverage(mask: &Runs<bool>, survey: &Grid, coarse: &Grid) -> Raster<f32> {
    Raster::reduced_from(survey.size(), &mask.resized(survey.size()).mapped(f32::from), coarse.size())
}

/// Each cell with some coverage, and the area covered.
fn cells<'a>(coverage: &'a Raster<f32>, grid: &'a Grid) -> impl Iterator<Item = (Pixel, f64)> + 'a {
    let all = (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| [x, y]));
    all.filter(|&cell| coverage[cell] > 0.0).map(|cell| (cell, f64::from(coverage[cell]) * grid.pixel_km2(cell)))
}

/// People per km² of settled land, smoothed, and never quite 0.
fn density(
    towns: &Towns,
    layers: &Layers,
    coarse: &Grid,
    settled: &Raster<f32>,
    settings: &SizeSettings,
    blur_km: f64,
) -> Raster<f32> {
    let mut people = match (&layers.density, &layers.farmland) {
        (Some(density), _) => density.reduced(coarse.size()),
        (None, Some(farmland)) => {
            farmland.reduced(coarse.size()).map(|share| share * *settings.farmland_density as f32)
        }
        (None, None) => Raster::filled(coarse.size(), 0.0),
    };
    let towns = towns.cities.iter().filter(|_| layers.density.is_none());
    let towns: Vec<_> = towns.filter_map(|town| Some((coarse.pixel_at(town.point)?, town.people))).collect();
    towns.into_iter().for_each(|(cell, count)| people[cell] += (count / coarse.pixel_km2(cell)) as f32);
    let (total, km2) = cells(settled, coarse)
        .fold((0.0, 0.0), |sums, (cell, km2)| (sums.0 + f64::from(people[cell]) * km2, sums.1 + km2));
    let floor = if total > 0.0 { rounded(LEAST_DENSITY * total / km2) as f32 } else { 1.0 };
    let (people, land) = (people.blurred(coarse, blur_km), settled.blurred(coarse, blur_km));
    Raster::from_fn(coarse.size(), |cell| floor + people[cell].max(0.0) / land[cell].max(LEAST_LAND))
}

/// Areas in inverse proportion to `weights`, within `limits`, such that about `count` of them fill what is covered.
fn scale_to_count(
    weights: &Raster<f32>,
    coverage: &Raster<f32>,
    grid: &Grid,
    [least, most]: [f64; 2],
    count: f64,
) -> Raster<f32> {
    let covered: Vec<(f32, f64)> = cells(coverage, grid).map(|(cell, km2)| (weights[cell], km2)).collect();
    // Parts of a fixed size, so that the sums do not depend on the number of threads.
    let parts: Vec<&[(f32, f64)]> = covered.chunks(8192).collect();
    let size = |factor: f64, weight: f32| (factor / f64::from(weight.max(1e-9))).min(most).max(least);
    let (mut low, mut high) = (1e-9_f64, 1e15_f64);
    for _ in 0..14 {
        let middle = (low * high).sqrt();
        let in_part = |part: &[(f32, f64)]| part.iter().map(|&(weight, km2)| km2 / size(middle, weight)).sum::<f64>();
        let fitting: f64 = parallel::each(&parts, |part| in_part(part)).into_iter().sum();
        if fitting > count { low = middle } else { high = middle }
    }
    let factor = rounded(high);
    weights.map(|weight| size(factor, weight) as f32)
}

/// Rounds a figure of the whole map to steps of about 4%, so that a small change in one place seldom moves it.
fn rounded(figure: f64) -> f64 {
    in_steps(figure, 16.0)
}
