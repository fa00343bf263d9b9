//! People: each country's total goes first to its cities, and the rest to its land. Totals are conserved exactly.

use marchland_geo::{Grid, Point, Raster, parallel};
use marchland_package::{Location, Package};
use marchland_recipe::tables::PeopleSettings;
use marchland_recipe::{Result, Weight};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Homes, Site};
use crate::ids::{ByLocation, CityId, LocationId};
use crate::layers::Layers;
use crate::sources::{Contents, Town, Towns};

/// A few outposts beyond the map's edge do not make a country partial: with this share on the map, it is whole.
const WHOLE_SHARE: f64 = 0.99;
/// Without cities, a country's share on the map is judged by one in this many corners of its units.
const CORNER_STEP: usize = 32;
/// A town shows that people live around it. That is spread over these distances, on a grid this much coarser than the
/// survey. Land that is far from every town counts as having this much of it.
const HINTERLAND_KM: [f64; 2] = [30.0, 110.0];
const HINTERLAND_COARSENESS: u32 = 4;
const LEAST_HINTERLAND: f64 = 0.002;
/// What a town counts as that a chronicle has, and no list of cities.
const ATTESTED_PEOPLE: f64 = 3000.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Population {
    pub people: u64,
    /// Whether its country has no total, and was judged by others.
    pub is_estimated: bool,
}

/// What the sharing out needs to know that does not depend on the locations.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Census {
    /// By country, the share of it that the map shows.
    shown: Vec<f64>,
    /// By city, the number of its country.
    city_countries: Vec<u32>,
    /// How thickly towns lie, on a coarse grid and with a mean of about 1 where there are any.
    hinterlands: (Grid, Raster<f32>),
}

/// `dated` are the `towns` that stand in the map's year.
pub(crate) fn take_census(units: Vec<&Contents>, towns: &Towns, dated: &Towns, layers: &Layers) -> Result<Census> {
    let by_country = || {
        let country_of = |town: &Town| layers.politics.country_number(&town.country);
        let city_countries = parallel::each(&towns.cities, country_of);
        let countries = city_countries.iter().copied().chain(towns.named_points.iter().map(country_of));
        let all_towns = countries.zip(towns.cities.iter().chain(&towns.named_points));
        let by_towns =
            shares_shown(all_towns.map(|(country, town)| (country, town.point, town.people)).collect(), layers);
        let mut corners = Vec::new();
        for unit in units.iter().flat_map(|source| &source.units) {
            let country = layers.politics.country_number(&unit.country);
            if by_towns[country as usize].is_none() {
                let points = unit.polygons.iter().flat_map(|polygon| polygon[0].iter().step_by(CORNER_STEP));
                corners.extend(points.map(|&point| (country, point, 1.0)));
            }
        }
        let judged = by_towns.into_iter().zip(shares_shown(corners, layers)).map(|(towns, units)| towns.or(units));
        (judged.map(|share| share.filter(|&share| share < WHOLE_SHARE).unwrap_or(1.0)).collect(), city_countries)
    };
    let ((shown, city_countries), hinterlands) = parallel::join(by_country, || hinterlands(dated, layers));
    Ok(Census { shown, city_countries, hinterlands })
}

/// For each country that has any samples, the share of their weight that is on the map.
fn shares_shown(samples: Vec<(u32, Point, f64)>, layers: &Layers) -> Vec<Option<f64>> {
    let mut sums = vec![[0.0; 2]; layers.politics.countries.len()];
    for (country, point, weight) in samples {
        let [shown, all] = &mut sums[country as usize];
        *shown += if layers.grid.pixel_near(point).is_some() { weight } else { 0.0 };
        *all += weight;
    }
    sums.into_iter().map(|[shown, all]| (all > 0.0).then(|| shown / all)).collect()
}

fn hinterlands(towns: &Towns, layers: &Layers) -> (Grid, Raster<f32>) {
    let grid = layers.survey.coarsened(HINTERLAND_COARSENESS);
    let mut field = Raster::filled(grid.size(), 0.0);
    let attested = towns.named_points.iter().filter(|town| town.is_dated || town.called.is_some());
    let cities = towns.cities.iter().map(|city| (city.point, city.people));
    let known: Vec<(Point, f64)> = cities.chain(attested.map(|town| (town.point, ATTESTED_PEOPLE))).collect();
    let weigh = |&(point, people): &(Point, f64)| {
        let cell = grid.pixel_at(point)?;
        Some((cell, (people.sqrt() / grid.pixel_km2(cell)) as f32))
    };
    let weights: Vec<_> = parallel::each(&known, weigh).into_iter().flatten().collect();
    for &(cell, weight) in &weights {
        field[cell] += weight;
    }
    let [near, far] = HINTERLAND_KM.map(|km| field.blurred(&grid, km));
    let field = Raster::from_fn(grid.size(), |cell| (near[cell] + far[cell]).max(0.0));
    let mean = weights.iter().map(|&(cell, _)| f64::from(field[cell])).sum::<f64>() / weights.len() as f64;
    (grid, field.map(|value| if mean > 0.0 { value / mean as f32 } else { 1.0 }))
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

impl Draw {
    fn of(site: &Site, cities: &[CityId], towns: &Towns, census: &Census, settings: &PeopleSettings) -> Self {
        if !site.is_passable() {
            return Self::default();
        }
        let weight = Weight::product(&settings.weights, &site.facts(None));
        let (grid, hinterlands) = &census.hinterlands;
        let hinterland = grid.pixel_at(grid.point_under(site.centre)).map_or(0.0, |cell| hinterlands[cell].into());
        let pull = libm::pow(LEAST_HINTERLAND + f64::min(hinterland, *settings.enough_towns), *settings.town_pull);
        let density = site.density.unwrap_or(pull * weight * (1.0 + site.farmland * (*settings.farmland - 1.0)));
        let people = || cities.iter().map(|&city| towns[city].people);
        Self {
            urban: people().sum(),
            suburban: people().map(|people| (people * people.sqrt()).sqrt()).sum(),
            rural: site.area_km2 * density,
        }
    }
}

pub(crate) fn populate(
    sites: &ByLocation<Site>,
    homes: &Homes,
    towns: &Towns,
    census: &Census,
    layers: &Layers,
    settings: &PeopleSettings,
) -> Result<ByLocation<Option<Population>>> {
    let countries = &layers.politics.countries;
    let has_totals = countries.iter().any(|country| country.people.is_some());
    if !has_totals && layers.density.is_none() && towns.cities.iter().all(|city| city.people == 0.0) {
        return Ok(sites.filled(None));
    }
    let draws = sites.map(|id, site| Draw::of(site, &homes.cities[id], towns, census, settings));
    let (shown, members) =
        parallel::join(|| shares_in_play(sites, homes, towns, census), || members(sites, homes, census, layers));
    let counts = parallel::map(countries.len(), |country| {
        let total = countries[country].people? * shown[country];
        let shares = shares(&members[country].iter().map(|&id| draws[id]).collect::<Vec<_>>(), total, settings);
        Some(apportion(total.round() as u64, &shares))
    });
    let mut people = sites.filled(0);
    for (members, counts) in members.iter().zip(counts) {
        for (&id, count) in members.iter().zip(counts.into_iter().flatten()) {
            people[id] += count;
        }
    }
    estimate_the_rest(&mut people, &draws, sites, layers);
    let population = |(id, site): (LocationId, &Site)| {
        let is_estimated = countries[site.country as usize].people.is_none();
        site.is_land().then_some(Population { people: people[id], is_estimated })
    };
    Ok(sites.iter().map(population).collect())
}

/// By country, the share of it that is on the map and playable, as its cities tell.
fn shares_in_play(sites: &ByLocation<Site>, homes: &Homes, towns: &Towns, census: &Census) -> Vec<f64> {
    let mut sums = vec![[0.0; 2]; census.shown.len()];
    for id in sites.ids() {
        for &city in &homes.cities[id] {
            sums[census.city_countries[city.0 as usize] as usize][usize::from(sites[id].is_outside)] +=
                towns[city].people;
        }
    }
    let share = |(shown, [inside, outside]): (&f64, [f64; 2])| match outside > 0.0 {
        true => shown * inside / (inside + outside),
        false => *shown,
    };
    census.shown.iter().zip(sums).map(share).collect()
}

/// Those of a package's own rows.
pub(crate) fn people_as_shipped(package: &Package) -> Result<ByLocation<Option<Population>>> {
    let population = |row: &Location| {
        Some(Population { people: row.population?, is_estimated: row.population_estimated == Some(true) })
    };
    Ok(package.map.locations.iter().map(population).collect())
}

/// A country with no total is as full as the known ones of its subregion and climate, or failing that of its climate.
fn estimate_the_rest(
    people: &mut ByLocation<u64>,
    draws: &ByLocation<Draw>,
    sites: &ByLocation<Site>,
    layers: &Layers,
) {
    let country = |id: LocationId| &layers.politics.countries[sites[id].country as usize];
    let peers = |id: LocationId| {
        let climate = Some(&*sites[id].climate);
        [(Some(country(id).subregion.as_str()), climate), (None, climate), (None, None)]
    };
    let (known, unknown): (Vec<_>, Vec<_>) = sites.ids().partition(|&id| country(id).people.is_some());
    let mut sums = FxHashMap::<_, [f64; 2]>::default();
    for id in known.into_iter().filter(|&id| draws[id].rural > 0.0) {
        for peers in peers(id) {
            let [rural_people, rural_draw] = sums.entry(peers).or_default();
            *rural_people += (people[id] as f64 - draws[id].urban).max(0.0);
            *rural_draw += draws[id].rural;
        }
    }
    for id in unknown.into_iter().filter(|&id| sites[id].is_land()) {
        // With no totals at all, a source of density is taken at its word.
        let alone = f64::from(sites[id].density.is_some());
        let density = peers(id).iter().find_map(|peers| sums.get(peers)).map_or(alone, |[people, draw]| people / draw);
        people[id] += (draws[id].urban + density * draws[id].rural).round() as u64;
    }
}

/// The locations of each country. One with none of its own lives in those that cover it, or that hold its cities.
fn members(sites: &ByLocation<Site>, homes: &Homes, census: &Census, layers: &Layers) -> Vec<Vec<LocationId>> {
    #[derive(Clone, Default)]
    struct Candidates {
        own: Vec<LocationId>,
        covering: Vec<LocationId>,
        housing: Vec<LocationId>,
    }
    let mut candidates = vec![Candidates::default(); layers.politics.countries.len()];
    for (id, site) in sites.iter().filter(|(_, site)| site.is_land() && !site.is_outside) {
        let add = |list: &mut Vec<LocationId>| list.extend(Some(id).filter(|id| list.last() != Some(id)));
        add(&mut candidates[site.country as usize].own);
        for &(state, _) in &site.states {
            add(&mut candidates[layers.politics.country_of(state) as usize].covering);
        }
        for city in &homes.cities[id] {
            add(&mut candidates[census.city_countries[city.0 as usize] as usize].housing);
        }
    }
    let best = |it: Candidates| [it.own, it.covering, it.housing].into_iter().find(|list| !list.is_empty());
    candidates.into_iter().map(|candidates| best(candidates).unwrap_or_default()).collect()
}

/// The shares of a country's locations in its people.
fn shares(draws: &[Draw], total: f64, settings: &PeopleSettings) -> Vec<f64> {
    let sum = |part: fn(&Draw) -> f64| draws.iter().map(part).sum::<f64>().max(f64::MIN_POSITIVE);
    let (urban, suburban, rural) = (sum(|draw| draw.urban), sum(|draw| draw.suburban), sum(|draw| draw.rural));
    let in_cities = urban.min(total * *settings.urban_share);
    let near_cities = ((total - in_cities) * *settings.near_cities).min(in_cities * *settings.suburbs);
    let on_the_land = total - in_cities - near_cities;
    draws
        .iter()
        .map(|draw| {
            draw.urban / urban * in_cities + draw.suburban / suburban * near_cities + draw.rural / rural * on_the_land
        })
        .collect()
}

/// Whole numbers in proportion to `shares` that add up to `total`. With no shares at all, they are equal.
pub(crate) fn apportion(total: u64, shares: &[f64]) -> Vec<u64> {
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

#[cfg(test)]
mod tests {
    use super::apportion;
    use crate::sketch::Project;

    #[test]
    fn a_total_is_shared_out_to_the_last_person() {
        assert_eq!(apportion(10, &[1.0, 1.0, 1.0]), [3, 4, 3]);
        assert_eq!(apportion(4, &[0.0, 0.0]), [2, 2]);
    }

    #[test]
    fn a_town_just_offshore_lives_in_the_nearest_location() {
        let towns = [("Ely", [4, 4], 700), ("Rye", [25, 4], 500), ("Hythe", [20, 12], 40)];
        let map = Project::painted(&["aab~", "aab~"]).with_towns(&towns).compile();
        assert_eq!(["a", "b"].map(|key| map.by_key(key).population), [Some(700), Some(540)]);
    }
}
