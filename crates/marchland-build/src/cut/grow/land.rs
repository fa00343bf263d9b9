//! The land's locations: cities first, then free seeds, and one flood at full size.

use marchland_geo::flood::Seed;
use marchland_geo::hash::Dice;
use marchland_geo::{Pixel, extents};
use marchland_map::Class;
use rayon::prelude::*;

use super::atoms::Zones;
use super::islets;
use super::sizes::Sizes;
use crate::cut::scatter::{Dart, Scatter, centre_seeds};
use crate::cut::{Board, Ground, Plot};
use crate::layers::Layers;
use crate::recipe::Settings;
use crate::sources::{Sources, Town};

/// A great city's seed covers the pixels this near, and so both banks of its river.
const GREAT_CITY_PIXELS: f64 = 2.5;

/// The seeds of the land.
pub(super) struct Sown {
    plots: Vec<Plot>,
    /// For each zone that is an islet, the pixel whose location it joins.
    moorings: Vec<Option<Pixel>>,
    pub mean_km2: f64,
}

pub(super) fn sow(
    zones: &Zones,
    count: u32,
    sources: &Sources,
    layers: &Layers,
    ground: &Ground,
    recipe: &Settings,
) -> Sown {
    let (grid, settings) = (&layers.grid, &recipe.sizes);
    let sizes = Sizes::on_land(zones, count, sources, layers, recipe);
    let size_km2 =
        |pixel: Pixel, zone: u32| sizes.km2(pixel, Sizes::fixed(zones.list[zone as usize].plot.class, settings));
    let sited = |(number, town)| {
        site(town, zones, layers, recipe).map(|pixel| (number as u32, town, pixel, zones.image.get(pixel)))
    };
    let cities: Vec<(u32, &Town, Pixel, u32)> =
        sources.notable_cities(*settings.city_people).par_iter().enumerate().filter_map(sited).collect();

    let is_great = |town: &Town| town.people >= *settings.great_city_people;
    let islet_km2 = layers.scale.km2(*settings.islet_km2).max(sizes.mean_km2 / 30.0);
    let mut is_islet: Vec<bool> = zones.list.iter().map(|zone| zone.is_island && zone.km2 < islet_km2).collect();
    cities.iter().filter(|(_, town, ..)| is_great(town)).for_each(|&(.., zone)| is_islet[zone as usize] = false);
    let reach_km = layers.scale.km(*settings.islet_reach_km).max(sizes.mean_km2.sqrt() / 2.0);
    let moorings =
        islets::moorings(zones, &extents(&zones.image, zones.list.len(), grid), grid, reach_km, |zone| is_islet[zone]);
    let is_wanted = |zone: u32| moorings[zone as usize].is_none();

    let zone_plots = zones.plots();
    let mut scatter = Scatter::new(grid, &zones.image, &zone_plots, count);
    let dart = |&(number, town, pixel, zone): &(u32, &Town, Pixel, u32)| {
        let room = if is_great(town) { *settings.great_city_room } else { *settings.city_room };
        is_wanted(zone).then(|| Dart::new(grid, pixel, zone, room * size_km2(pixel, zone).sqrt(), Some(number)))
    };
    scatter.land(&mut cities.par_iter().filter_map(dart).collect::<Vec<_>>(), 1.0, count);
    scatter.fill(count, Dice::new(recipe.seed, "land"), is_wanted, size_km2, sizes.mean_km2 / 3.0);

    let mut plots = scatter.plots;
    let coarse = layers.grid_for(sizes.mean_km2, 9.0);
    let (ground, coarse_zones) =
        (ground.without_noise(&coarse, layers, &recipe.borders), zones.image.resized(coarse.size()));
    for _ in 0..*settings.rounds {
        centre_seeds(&mut plots, &zones.image, grid, &coarse, |seeds| ground.flood(&coarse_zones, seeds));
    }
    Sown { plots, moorings, mean_km2: sizes.mean_km2 }
}

/// A town's pixel. Coasts and borders are drawn less exactly than towns, so it moves to the nearest settled land of its
/// own country, or failing that of any.
fn site(town: &Town, zones: &Zones, layers: &Layers, recipe: &Settings) -> Option<Pixel> {
    let pixel = layers.grid.pixel_at(town.point)?;
    let reach = layers.grid.reach(pixel, layers.scale.km(*recipe.people.offshore_km)).max(2);
    let country = layers.politics.country_number(&town.country);
    let is_settled = |zone: u32| zones.list[zone as usize].plot.class == Some(Class::Settled);
    let is_home = |other: u32| country == 0 || other == 0 || other == country;
    let at_home = zones
        .image
        .nearest(&layers.grid, pixel, reach, |zone| is_settled(zone) && is_home(zones.list[zone as usize].country));
    at_home.or_else(|| zones.image.nearest(&layers.grid, pixel, reach, is_settled))
}

impl Sown {
    pub fn flood(&self, zones: &Zones, sources: &Sources, ground: &Ground, recipe: &Settings) -> Board {
        let grid = ground.grid;
        let seeds_of = |(label, plot): (usize, &Plot)| {
            let (label, mut seeds) = (label as u32, Vec::new());
            let Some(pixel) = plot.seed else { return seeds };
            let is_here = |other: &Pixel| zones.image.get(*other) == zones.image.get(pixel);
            if plot.city.is_some_and(|city| sources.cities[city as usize].people >= *recipe.sizes.great_city_people) {
                let near = grid.around(
                    pixel,
                    (GREAT_CITY_PIXELS * grid.pixel_km2(pixel).sqrt()).min(*recipe.people.offshore_km / 2.0),
                );
                seeds.extend(near.map(|(pixel, _)| pixel).filter(is_here).map(|pixel| Seed { pixel, label }));
            } else {
                // A seed in a river would spread along both banks, and the river would be no border.
                let bank = std::iter::once(pixel)
                    .chain(grid.sides(pixel))
                    .filter(is_here)
                    .find(|&other| !ground.is_river(other));
                seeds.push(Seed { pixel: bank.unwrap_or(pixel), label });
            }
            seeds
        };
        let seeds: Vec<Seed> = self.plots.par_iter().enumerate().flat_map_iter(seeds_of).collect();
        let may_pass = |from: u32, to: u32| from != 0 && self.plots[from as usize].is_like(&self.plots[to as usize]);
        let mut flooded = ground.flood(&zones.image, &seeds).without_spurs(may_pass);
        // A settlement's own pixel is its location's, even on the far side of a river or a border that the noise drew.
        let settled = self
            .plots
            .par_iter()
            .enumerate()
            .filter_map(|(label, plot)| Some((label as u32, plot.seed.filter(|_| plot.is_fixed())?)));
        let is_astray = |&(label, pixel): &(u32, Pixel)| {
            flooded.get(pixel) != label && grid.sides(pixel).any(|side| flooded.get(side) == label)
        };
        settled.filter(is_astray).collect::<Vec<_>>().into_iter().for_each(|(label, pixel)| flooded.set(pixel, label));
        let moored: Vec<u32> =
            self.moorings.iter().map(|mooring| mooring.map_or(0, |pixel| flooded.get(pixel))).collect();
        let flooded = flooded.zip(&zones.image, |label, zone| label.max(moored[zone as usize]));
        Board::of_flood(&flooded, self.plots.clone(), &zones.image, &zones.plots())
    }
}
