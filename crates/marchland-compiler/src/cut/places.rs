//! Places: each gets a location of its own, carved from those around it.

use marchland_geo::Grid;
use marchland_geo::flood::Seed;
use marchland_package::{Class, fold};
use marchland_recipe::Result;
use marchland_recipe::tables::Place;
use marchland_recipe::values::{LonLat, Number};
use serde::{Deserialize, Serialize};

use super::carving::{carve, halve_region, spare_neighbours, widen_slivers};
use super::{Board, Partition, Pin, Plot, repair_changes};
use crate::ids::CityId;
use crate::layers::{Canvas, CostSurface};
use crate::memo::Lazy;
use crate::sources::Towns;

/// A place that is farther than this from a city, and has another name, is not that city.
const SAME_CITY_KM: f64 = 5.0;

#[derive(Debug, Hash)]
pub(crate) struct PlacePlan {
    pub offshore_km: Number<0, 500>,
    pub oasis_km: Number<0, 500>,
    pub min_pixels: u32,
}

/// What is to have a location.
#[derive(Debug, Clone, Hash)]
pub(crate) struct Settler {
    pub pin: Pin,
    pub point: LonLat,
    pub takes: Takes,
    pub may_be_a_sliver: bool,
}

/// Whether a settler takes the whole of the location that it stands in.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub(crate) enum Takes {
    Never,
    /// If that is a city's which it stands on or is named after, or is too small for two.
    ItsCity,
    /// The same, but it leaves a city that is merely next to it alone, and may then find no room.
    ItsVeryCity,
    Always,
}

/// Why a settler has no location.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Homeless {
    OffTheMap,
    InTheWater,
    Outside,
    NoRoom,
}

/// The label of a settler's location.
pub(crate) type Settled = std::result::Result<u32, Homeless>;

impl Settler {
    pub fn of(place: &Place) -> Self {
        let pin = Pin { name: place.name(), key: place.key.to_string() };
        let takes = if place.optional { Takes::ItsVeryCity } else { Takes::ItsCity };
        Self { pin, point: LonLat(place.point()), takes, may_be_a_sliver: false }
    }
}

/// The board of a cut, with those of its own places that it has room for.
pub(crate) fn carve_places(
    cut: &Partition,
    settlers: &[Settler],
    towns: &Towns,
    canvas: &Canvas,
    costs: Lazy<CostSurface>,
    plan: &PlacePlan,
) -> Result<Board> {
    if settlers.is_empty() {
        return Ok(Board::new(cut, &canvas.grid));
    }
    let (partition, _) = settle(cut, settlers, towns, &canvas.grid, &costs, plan)?;
    Ok(Board::new(&partition, &canvas.grid))
}

/// A settler that does not take its whole location wins the pixels that it would have won in the flood; in a waste,
/// those of an oasis; on a merged map, its half of its region.
pub(crate) fn settle(
    before: &Partition,
    settlers: &[Settler],
    towns: &Towns,
    grid: &Grid,
    costs: &Lazy<CostSurface>,
    plan: &PlacePlan,
) -> Result<(Partition, Vec<Settled>)> {
    let mut partition = before.clone();
    let (mut outcomes, mut newcomers) = (Vec::new(), Vec::<(Seed, u32)>::new());
    let mut to_widen = Vec::new();
    let pixels = std::cell::LazyCell::new(|| before.pixel_counts());
    for settler in settlers {
        let on_map = grid.pixel_at(settler.point.0);
        let Some(pixel) = on_map.and_then(|pixel| partition.land_near(grid, pixel, *plan.offshore_km)) else {
            outcomes.push(Err(on_map.map_or(Homeless::OffTheMap, |_| Homeless::InTheWater)));
            continue;
        };
        let id = partition.ids.get(pixel);
        let host = *partition.plot(id);
        if host.is_outside() {
            outcomes.push(Err(Homeless::Outside));
            continue;
        }
        let is_at_seed = host.seed.is_some_and(|seed| grid.between(seed, pixel).len() <= 2);
        let is_a_neighbour = |city: CityId| {
            settler.takes == Takes::ItsVeryCity && grid.distance_km(towns[city].point, settler.point.0) > SAME_CITY_KM
        };
        let is_named_so = |city: CityId| fold(&towns[city].name) == fold(&settler.pin.name);
        let is_the_city = host.city.is_some_and(|city| is_at_seed && !is_a_neighbour(city) || is_named_so(city));
        let is_cramped = || {
            !host.is_fixed() && pixels.get(id as usize).is_some_and(|&pixels| pixels < 2 * u64::from(plan.min_pixels))
        };
        let takes_all = match settler.takes {
            Takes::Never => false,
            Takes::ItsCity | Takes::ItsVeryCity => host.place.is_none() && (is_the_city || is_cramped()),
            Takes::Always => true,
        };
        let is_taken =
            host.place.is_some() && host.seed == Some(pixel) || newcomers.iter().any(|it| it.0.pixel == pixel);
        if (is_taken || is_at_seed && host.city.is_some_and(is_a_neighbour)) && !takes_all {
            outcomes.push(Err(Homeless::NoRoom));
            continue;
        }

        let place = Some(partition.register.places.len() as u32);
        partition.register.places.push((settler.pin.clone(), settler.point.0));
        let label = if takes_all {
            let seed = if partition.regions.is_some() { host.seed } else { Some(pixel) };
            partition.plots[id as usize] = Plot { seed, ..host };
            Some(id)
        } else if partition.regions.is_some() {
            halve_region(&mut partition, id, pixel, settler.may_be_a_sliver, costs.get()?)
        } else {
            let label = partition.add(Plot { class: Some(Class::Settled), ..host.offshoot(pixel) });
            newcomers.push((Seed { pixel, label }, id));
            to_widen.extend(newcomers.last().filter(|_| !settler.may_be_a_sliver));
            Some(label)
        };
        if let Some(label) = label {
            partition.plots[label as usize].place = place;
        }
        outcomes.push(label.ok_or(Homeless::NoRoom));
    }
    if !newcomers.is_empty() {
        let uncarved = partition.ids.clone();
        carve(&mut partition, &newcomers, costs.get()?, *plan.oasis_km);
        spare_neighbours(&mut partition, &uncarved, &to_widen, grid);
        widen_slivers(&mut partition, &to_widen, costs.get()?, plan.min_pixels);
        repair_changes(&mut partition, &before.ids, grid, plan.min_pixels);
    }
    let standing = partition.exact(grid).1.pixel_counts(partition.plots.len());
    let stands = |label: u32| if standing[label as usize] > 0 { Ok(label) } else { Err(Homeless::NoRoom) };
    let outcomes = outcomes.into_iter().map(|outcome| outcome.and_then(stands)).collect();
    Ok((partition, outcomes))
}

#[cfg(test)]
mod tests {
    use crate::sketch::Project;

    const HALVES: [&str; 2] = ["aabb", "aabb"];

    #[test]
    fn a_place_gets_a_location_with_its_key_around_its_point() {
        let map = Project::painted(&HALVES).with("places = [{ key = 'ford', lon = 3, lat = 3 }]").compile();
        assert_eq!((map.count(), map.at([3, 3]).key.as_str()), (3, "ford"));
        assert_eq!(map.at([24, 8]).key, "b");
    }

    #[test]
    fn a_place_at_the_end_of_a_spit_is_no_sliver() {
        let rows = ["aaaaaa~~", "aaaaaaaa", "aaaaaa~~", "aaaaaa~~", "aaaaaa~~", "aaaaaa~~"];
        let map = Project::painted(&rows).with("places = [{ key = 'cape', lon = 63, lat = 9 }]").compile();
        assert!(map.by_key("cape").area_km2 > 0.25 * map.by_key("a").area_km2);
    }

    #[test]
    fn a_place_off_the_map_is_refused_unless_it_is_optional() {
        let project = |rest: &str| Project::painted(&HALVES).with(&format!("places = [{{ key = 'far', {rest} }}]"));
        assert!(project("lon = 90, lat = 3").refusal().contains("`far` is off the map"));
        assert_eq!(project("lon = 90, lat = 3, optional = true").compile().count(), 2);
    }
}
