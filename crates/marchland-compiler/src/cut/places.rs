//! The recipe's places: each gets a location of its own, carved from those around it.

use std::collections::BTreeSet;

use marchland_geo::flood::Seed;
use marchland_geo::{Pixel, Runs, contacts};
use marchland_package::{Class, fold};
use marchland_recipe::tables::Place;
use marchland_recipe::values::Number;
use marchland_recipe::{Error, Result, Spanned};

use super::{Board, Partition, Pin, Plot, repair_changes, split};
use crate::layers::{Canvas, CostSurface};
use crate::memo::Lazy;
use crate::sources::Towns;

/// The radius of the land that a place in a waste is given, however coarse the map.
const LEAST_OASIS_PIXELS: f64 = 3.0;

#[derive(Debug, Hash)]
pub(crate) struct PlacePlan<'a> {
    pub places: &'a [Spanned<Place>],
    pub offshore_km: Number<0, 500>,
    pub oasis_km: Number<0, 500>,
    pub min_pixels: u32,
}

/// A place takes over the location of a city that it stands on or is named after. Otherwise it wins the pixels that
/// it would have won in the flood; in a waste, those of an oasis; on a merged map, its half of its region.
pub(crate) fn carve_places(
    cut: &Partition,
    towns: &Towns,
    canvas: &Canvas,
    costs: Lazy<CostSurface>,
    plan: &PlacePlan,
) -> Result<Board> {
    let grid = &canvas.grid;
    if plan.places.is_empty() {
        return Ok(Board::new(cut, grid));
    }
    let mut partition = cut.clone();
    let mut newcomers = Vec::new();
    for (number, entry) in (0..).zip(plan.places) {
        let place = entry.get_ref();
        partition.register.places.push((Pin { name: place.name(), key: place.key.to_string() }, place.point()));
        let on_map = grid.pixel_at(place.point());
        let Some(pixel) = on_map.and_then(|pixel| partition.land_near(grid, pixel, *plan.offshore_km)) else {
            let cause = if on_map.is_some() { "is in the water, far from land" } else { "is off the map" };
            refuse(entry, cause, "`lon` is east or west, and `lat` north or south")?;
            continue;
        };
        let id = partition.ids.get(pixel);
        if partition.regions.is_some() {
            let halves = split::halves(&mut partition, &[id], Some(pixel), costs.get()?);
            partition.redraw(partition.divided(id, &halves, grid), grid);
            if let Some(half) = partition.plots.last_mut() {
                half.place = Some(number);
            }
            continue;
        }
        let host = *partition.plot(id);
        let is_at_seed = host.seed.is_some_and(|seed| grid.between(seed, pixel).len() <= 2);
        let is_the_city = host.city.is_some_and(|city| is_at_seed || fold(&towns[city].name) == fold(&place.name()));
        if is_the_city && host.place.is_none() {
            partition.plots[id as usize] = Plot { seed: Some(pixel), place: Some(number), ..host };
        } else {
            let plot = Plot { class: Some(Class::Settled), place: Some(number), ..host.offshoot(pixel) };
            newcomers.push((Seed { pixel, label: partition.add(plot) }, id));
        }
    }
    if !newcomers.is_empty() {
        carve(&mut partition, &newcomers, costs.get()?, *plan.oasis_km);
        repair_changes(&mut partition, &cut.ids, grid, plan.min_pixels);
    }
    for (label, plot) in (0..).zip(&partition.plots) {
        if let Some((number, seed)) = plot.place.zip(plot.seed)
            && partition.ids.get(seed) != label
        {
            let hint = "move it from its neighbours, or raise `grid.width`";
            refuse(&plan.places[number as usize], "has no room for a location", hint)?;
        }
    }
    Ok(Board::new(&partition, grid))
}

fn refuse(entry: &Spanned<Place>, cause: &str, hint: &str) -> Result<()> {
    let place = entry.get_ref();
    if place.optional {
        Ok(())
    } else {
        Err(Error::new(format!("the place `{}` {cause}", &*place.key)).at(entry.span()).hint(hint))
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
    fn a_place_off_the_map_is_refused_unless_it_is_optional() {
        let project = |rest: &str| Project::painted(&HALVES).with(&format!("places = [{{ key = 'far', {rest} }}]"));
        assert!(project("lon = 90, lat = 3").refusal().contains("`far` is off the map"));
        assert_eq!(project("lon = 90, lat = 3, optional = true").compile().count(), 2);
    }
}
