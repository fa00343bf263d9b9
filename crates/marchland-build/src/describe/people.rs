//! People: each country's total goes first to its cities, and the rest to its land. Totals are conserved exactly.

use marchland_map::Location;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Site, World};
use crate::recipe::Weight;
use crate::recipe::values::{Number, Share};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PeopleSettings {
    /// A town in the water moves to land this near.
    pub offshore_km: Number<0, 500>,
    /// The most of a country's people that its cities may hold. Lists of cities count some people twice.
    urban_share: Share,
    /// The share of the rest that lives around the cities, and not on the land at large.
    near_cities: Share,
    /// How many times as many live on farmland as on wild land.
    farmland: Number<1, 1_000_000>,
    /// These multiply the density of people.
    pub weights: Vec<Weight>,
}

/// Lists each city in its location.
pub(super) fn house_cities(world: &World, sites: &mut [Site], settings: &PeopleSettings) {
    let mut is_seed = vec![false; world.sources.cities.len()];
    for (site, city) in
        sites.iter_mut().zip(&world.board.plots[1..]).filter_map(|(site, plot)| Some((site, plot.city?)))
    {
        site.cities.push(city);
        is_seed[city as usize] = true;
    }
    let homes = world.homes(&world.sources.cities, *settings.offshore_km);
    for (city, home) in (0..).zip(homes).filter(|&(city, _)| !is_seed[city as usize]) {
        home.into_iter().for_each(|home| sites[home].cities.push(city));
    }
}

/// What draws people to a location.
#[derive(Debug, Clone, Copy, Default)]
struct Draw {
    /// The people of its cities.
    urban: f64,
    /// Grows more slowly with their size, since small towns have more countryside for their people.
    suburban: f64,
    rural: f64,
}

pub(super) fn populate(world: &World, locations: &mut [Location], sites: &[Site], settings: &PeopleSettings) {
    let (cities, countries) = (&world.sources.cities, &world.layers.politics.countries);
    let has_totals = countries.iter().any(|country| country.people.is_some());
    if !has_totals && world.layers.density.is_none() && cities.iter().all(|city| city.people == 0.0) {
        return;
    }
    let draws: Vec<Draw> =
        locations.par_iter().zip(sites).map(|(location, site)| draw(world, location, site, settings)).collect();
    let mut people = vec![0; locations.len()];
    for ((country, members), shown) in countries.iter().zip(members(world, locations, sites)).zip(shares_on_map(world))
    {
        if let Some(total) = country.people {
            let shares =
                shares(&members.iter().map(|&index| draws[index]).collect::<Vec<_>>(), total * shown, settings);
            members
                .iter()
                .zip(apportion((total * shown).round() as u64, &shares))
                .for_each(|(&index, count)| people[index] += count);
        }
    }

    // A country with no total is as full as the known ones of its subregion and climate, or failing that of its climate.
    let is_known = |site: &Site| countries[site.country as usize].people.is_some();
    let peers = |index: usize| {
        let climate = locations[index].climate.as_str();
        [
            (Some(countries[sites[index].country as usize].subregion.as_str()), Some(climate)),
            (None, Some(climate)),
            (None, None),
        ]
    };
    let mut known = FxHashMap::<_, (f64, f64)>::default();
    for index in (0..sites.len()).filter(|&index| is_known(&sites[index]) && draws[index].rural > 0.0) {
        for sums in peers(index) {
            let sums = known.entry(sums).or_default();
            *sums = (sums.0 + (people[index] as f64 - draws[index].urban).max(0.0), sums.1 + draws[index].rural);
        }
    }
    for index in (0..sites.len()).filter(|&index| !is_known(&sites[index])) {
        // With no totals at all, a source of density is taken at its word.
        let alone = f64::from(sites[index].density.is_some());
        let density =
            peers(index).iter().find_map(|peers| known.get(peers)).map_or(alone, |(people, rural)| people / rural);
        people[index] += (draws[index].urban + density * draws[index].rural).round() as u64;
    }
    for ((location, site), people) in
        locations.iter_mut().zip(sites).zip(people).filter(|((location, _), _)| location.is_land())
    {
        (location.population, location.population_estimated) = (Some(people), Some(!is_known(site)));
    }
}

fn draw(world: &World, location: &Location, site: &Site, settings: &PeopleSettings) -> Draw {
    if !location.is_passable() {
        return Draw::default();
    }
    let facts = site.facts(location);
    let weight = Weight::product(&settings.weights, &facts);
    let people = || site.cities.iter().map(|&city| world.sources.cities[city as usize].people);
    Draw {
        urban: people().sum(),
        suburban: people().map(|people| (people * people.sqrt()).sqrt()).sum(),
        rural: location.area_km2 * site.density.unwrap_or(weight * (1.0 + facts.farmland * (*settings.farmland - 1.0))),
    }
}

/// The locations of each country. One with none of its own lives in those that cover it, or that hold its cities.
fn members(world: &World, locations: &[Location], sites: &[Site]) -> Vec<Vec<usize>> {
    let politics = &world.layers.politics;
    let city_countries: Vec<u32> =
        world.sources.cities.par_iter().map(|city| politics.country_number(&city.country)).collect();
    let mut tiers = vec![[const { Vec::new() }; 3]; politics.countries.len()];
    for (index, site) in sites.iter().enumerate().filter(|&(index, _)| locations[index].is_land()) {
        let covered = site.states.iter().map(|&(state, _)| (politics.country_of(state), 1));
        let housed = site.cities.iter().map(|&city| (city_countries[city as usize], 2));
        for (country, tier) in [(site.country, 0)].into_iter().chain(covered).chain(housed) {
            let members = &mut tiers[country as usize][tier];
            members.extend(Some(index).filter(|index| members.last() != Some(index)));
        }
    }
    tiers.into_iter().map(|tiers| tiers.into_iter().find(|members| !members.is_empty()).unwrap_or_default()).collect()
}

/// The share of each country that the map shows, judged by its cities, or without any by the corners of its units.
fn shares_on_map(world: &World) -> Vec<f64> {
    let (grid, politics) = (&world.layers.grid, &world.layers.politics);
    let place = |country: &str, point, weight: f64| {
        (politics.country_number(country), grid.pixel_near(point).is_some(), weight)
    };
    let shares = |points: Vec<(u32, bool, f64)>| {
        let mut sums = vec![(0.0, 0.0); politics.countries.len()];
        for (country, is_shown, weight) in points {
            let sums = &mut sums[country as usize];
            *sums = (sums.0 + if is_shown { weight } else { 0.0 }, sums.1 + weight);
        }
        sums.into_iter().map(|(shown, all)| (all > 0.0).then(|| shown / all))
    };
    let towns = world.sources.cities.par_iter().chain(&world.sources.named_points);
    let by_cities = shares(towns.map(|town| place(&town.country, town.point, town.people)).collect());
    let corners = world.sources.units.par_iter().flat_map_iter(|unit| {
        unit.polygons
            .iter()
            .flat_map(|polygon| polygon[0].iter().step_by(32))
            .map(|&point| place(&unit.country, point, 1.0))
    });
    let by_units = shares(corners.collect());
    // A few outposts beyond the edge do not make a country partial.
    by_cities
        .zip(by_units)
        .map(|(cities, units)| cities.or(units).filter(|&share| share < 0.99).unwrap_or(1.0))
        .collect()
}

/// The shares of a country's locations in its people.
fn shares(draws: &[Draw], total: f64, settings: &PeopleSettings) -> Vec<f64> {
    let sum = |part: fn(&Draw) -> f64| draws.iter().map(part).sum::<f64>().max(f64::MIN_POSITIVE);
    let (urban, suburban, rural) = (sum(|draw| draw.urban), sum(|draw| draw.suburban), sum(|draw| draw.rural));
    let in_cities = urban.min(total * *settings.urban_share);
    let near_cities = if suburban > f64::MIN_POSITIVE { (total - in_cities) * *settings.near_cities } else { 0.0 };
    let on_the_land = total - in_cities - near_cities;
    draws
        .iter()
        .map(|draw| {
            draw.urban / urban * in_cities + draw.suburban / suburban * near_cities + draw.rural / rural * on_the_land
        })
        .collect()
}

/// Whole numbers in proportion to `shares` that add up to `total`. With no shares at all, they are equal.
fn apportion(total: u64, shares: &[f64]) -> Vec<u64> {
    let sum: f64 = shares.iter().sum();
    let (mut running, mut given) = (0.0, 0);
    let part = |(index, share): (usize, &f64)| {
        running += share;
        let fraction = if sum > 0.0 { running / sum } else { (index + 1) as f64 / shares.len() as f64 };
        let due = (total as f64 * fraction).round() as u64;
        due - std::mem::replace(&mut given, due)
    };
    shares.iter().enumerate().map(part).collect()
}
