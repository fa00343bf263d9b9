//! Places: each gets a location of its own, carved from those around it.

use std::collections::BTreeSet;
use std::ops::Range;

use marchland_geo::flood::Seed;
use marchland_geo::{Grid, Pixel, Runs, contacts};
use marchland_package::{Class, fold};
use marchland_recipe::Result;
use marchland_recipe::tables::Place;
use marchland_recipe::values::{LonLat, Number};
use serde::{Deserialize, Serialize};

use super::body::{Body, areas};
use super::{Board, Partition, Pin, Plot, repair_changes, split};
use crate::layers::{Canvas, CostSurface};
use crate::memo::Lazy;
use crate::sources::Towns;

/// The radius of the land that a place in a waste is given, however coarse the map.
const LEAST_OASIS_PIXELS: f64 = 3.0;
/// A part with less than this much of an even share is a sliver, and is widened to a share within the range.
const SLIVER: f64 = 0.4;
const WIDENED: Range<f64> = 0.6..0.85;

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
    Always,
}

/// Why a settler has no location.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Homeless {
    OffTheMap,
    InTheWater,
    NoRoom,
}

/// The label of a settler's location.
pub(crate) type Settled = std::result::Result<u32, Homeless>;

impl Settler {
    pub fn of(place: &Place) -> Self {
        let pin = Pin { name: place.name(), key: place.key.to_string() };
        Self { pin, point: LonLat(place.point()), takes: Takes::ItsCity, may_be_a_sliver: false }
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
    let extents = std::cell::LazyCell::new(|| before.extents(grid));
    for settler in settlers {
        let on_map = grid.pixel_at(settler.point.0);
        let Some(pixel) = on_map.and_then(|pixel| partition.land_near(grid, pixel, *plan.offshore_km)) else {
            outcomes.push(Err(on_map.map_or(Homeless::OffTheMap, |_| Homeless::InTheWater)));
            continue;
        };
        let id = partition.ids.get(pixel);
        let host = *partition.plot(id);
        let is_at_seed = host.seed.is_some_and(|seed| grid.between(seed, pixel).len() <= 2);
        let is_the_city =
            host.city.is_some_and(|city| is_at_seed || fold(&towns[city].name) == fold(&settler.pin.name));
        let is_cramped = || {
            !host.is_fixed() && extents.get(id as usize).is_some_and(|it| it.pixels < 2 * u64::from(plan.min_pixels))
        };
        let takes_all = match settler.takes {
            Takes::Never => false,
            Takes::ItsCity => host.place.is_none() && (is_the_city || is_cramped()),
            Takes::Always => true,
        };
        let is_taken =
            host.place.is_some() && host.seed == Some(pixel) || newcomers.iter().any(|it| it.0.pixel == pixel);
        if is_taken && !takes_all {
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
        carve(&mut partition, &newcomers, costs.get()?, *plan.oasis_km);
        widen_slivers(&mut partition, &to_widen, costs.get()?, plan.min_pixels);
        repair_changes(&mut partition, &before.ids, grid, plan.min_pixels);
    }
    let standing = partition.exact(grid).1.values();
    let stands = |label: u32| standing.binary_search(&label).map(|_| label).map_err(|_| Homeless::NoRoom);
    let outcomes = outcomes.into_iter().map(|outcome| outcome.and_then(stands)).collect();
    Ok((partition, outcomes))
}

/// The label of the half around a pixel, unless the region is too small.
fn halve_region(
    partition: &mut Partition,
    id: u32,
    pixel: Pixel,
    may_be_a_sliver: bool,
    costs: &CostSurface,
) -> Option<u32> {
    let label = partition.plots.len() as u32;
    let mut halves = split::halves(partition, &[id], Some(pixel), costs);
    partition.plots.get(label as usize)?;
    let [own, rest] = areas(&halves, [label, id], &costs.grid);
    if own.min(rest) < SLIVER * own.midpoint(rest) && !may_be_a_sliver {
        let body = Body::of(&partition.ids.map(|other| other == id), costs)?;
        halves = body.parted([pixel, body.farthest_from(pixel)], WIDENED.start / 2.0..WIDENED.end / 2.0, [label, id]);
    }
    partition.redraw(partition.divided(id, &halves, &costs.grid), &costs.grid);
    Some(label)
}

/// A place that is hemmed in by a river or a coast wins little in a flood, and one beside its host's seed may leave that
/// little. Such a pair is parted again.
fn widen_slivers(partition: &mut Partition, newcomers: &[(Seed, u32)], costs: &CostSurface, min_pixels: u32) {
    let mut pixels: Vec<f64> = partition.extents(&costs.grid).iter().map(|extent| extent.pixels as f64).collect();
    let in_settled_land = |&&(_, host): &&(Seed, u32)| partition.plot(host).class == Some(Class::Settled);
    let pairs: Vec<(Seed, u32)> = newcomers.iter().filter(in_settled_land).copied().collect();
    for &(Seed { pixel, label }, host) in &pairs {
        let siblings = || pairs.iter().filter(|pair| pair.1 == host).map(|pair| pixels[pair.0.label as usize]);
        let even = (siblings().sum::<f64>() + pixels[host as usize]) / (siblings().count() + 1) as f64;
        let [own, rest] = [label, host].map(|it| pixels[it as usize]);
        let least = (SLIVER * even).max(min_pixels.into());
        if own.min(rest) >= least || own + rest < 2.0 * least {
            continue;
        }
        let Some(body) = Body::of(&partition.ids.map(|id| id == label || id == host), costs) else { continue };
        let pixel = body.nearest(pixel);
        let hosts_seed = partition.plot(host).seed.filter(|_| partition.plot(host).is_fixed());
        let other = hosts_seed.map(|seed| body.nearest(seed)).unwrap_or_else(|| body.farthest_from(pixel));
        let share = |part: f64| ((part * even).max(least + 1.0) / (own + rest)).min(0.5);
        let (ends, labels) = if own < rest { ([pixel, other], [label, host]) } else { ([other, pixel], [host, label]) };
        let parts = body.parted(ends, share(WIDENED.start)..share(WIDENED.end), labels);
        pixels[label as usize] = 0.0;
        pixels[host as usize] = 0.0;
        for (y, xs, part) in parts.iter().filter(|&(.., part)| part != 0) {
            pixels[part as usize] += xs.len() as f64;
            partition.ids.paint(y, xs, part);
        }
    }
}

/// Floods each newcomer's host and the host's like neighbours again, and keeps what the newcomers win.
fn carve(partition: &mut Partition, newcomers: &[(Seed, u32)], costs: &CostSurface, oasis_km: f64) {
    let grid = &costs.grid;
    let is_settled = |id: u32| partition.plot(id).class == Some(Class::Settled);
    let hosts: BTreeSet<u32> = newcomers.iter().map(|&(_, host)| host).filter(|&host| is_settled(host)).collect();
    let mut rivals = hosts.clone();
    for contact in contacts(&partition.ids, grid)
        .iter()
        .filter(|contact| partition.plot(contact.a).is_like(partition.plot(contact.b)))
    {
        if hosts.contains(&contact.a) || hosts.contains(&contact.b) {
            rivals.extend([contact.a, contact.b]);
        }
    }
    let mut zones: Runs<u32> =
        partition.ids.map(|id| if rivals.contains(&id) { partition.plot(id).atom + 1 } else { 0 });
    for (seed, host) in newcomers.iter().filter(|&&(_, host)| !is_settled(host)) {
        let radius_km = oasis_km.max(LEAST_OASIS_PIXELS * grid.pixel_km2(seed.pixel).sqrt());
        let oasis: Vec<Pixel> = grid
            .around(seed.pixel, radius_km)
            .map(|(pixel, _)| pixel)
            .filter(|&pixel| partition.ids.get(pixel) == *host)
            .collect();
        oasis.into_iter().for_each(|pixel| zones.set(pixel, partition.plot(*host).atom + 1));
    }
    let mut seeds: Vec<Seed> = newcomers.iter().map(|&(seed, _)| seed).collect();
    let old_seeds = rivals.iter().filter_map(|&label| Some(Seed { pixel: partition.plot(label).seed?, label }));
    let is_free = |old: &Seed| newcomers.iter().all(|(new, _)| new.pixel != old.pixel);
    seeds.extend(old_seeds.filter(is_free));
    let first_new = newcomers[0].0.label;
    partition.ids =
        partition.ids.zip(&costs.flood(&zones, &seeds), |old, new| if new >= first_new { new } else { old });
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
