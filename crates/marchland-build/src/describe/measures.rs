//! Reading the layers under each location.

use std::ops::AddAssign;

use marchland_geo::{Raster, overlay};
use marchland_map::{Kind, Location};
use rayon::prelude::*;

use super::world::Stretches;
use super::{Site, World};
use crate::layers::{Classes, STATELESS_KM};

/// Adds to the entry for `key` in a short list.
pub(crate) fn tally<K: PartialEq, N: AddAssign>(list: &mut Vec<(K, N)>, key: K, amount: N) {
    match list.iter_mut().rev().find(|(known, _)| *known == key) {
        Some((_, sum)) => *sum += amount,
        None => list.push((key, amount)),
    }
}

/// The key with the largest sum; the last of them, in a tie.
pub(crate) fn commonest<K: PartialEq>(amounts: impl IntoIterator<Item = (K, f64)>) -> Option<K> {
    let mut sums = Vec::new();
    amounts.into_iter().for_each(|(key, amount)| tally(&mut sums, key, amount));
    sums.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(key, _)| key)
}

pub(super) fn place_in_states(world: &World, locations: &mut [Location], sites: &mut [Site]) {
    let (politics, (exact, ids)) = (&world.layers.politics, world.exact());
    let states = world.board.regions.as_ref().map_or(&politics.image, |regions| &regions.lattice.units);
    let areas = overlay(ids, sites.len() + 1, states, exact).split_off(1);
    (locations, sites, areas).into_par_iter().filter(|(location, ..)| location.is_land()).for_each(
        |(location, site, areas)| {
            site.states = areas.into_iter().filter(|&(state, _)| state != 0).collect();
            if site.states.is_empty() && politics.states.len() > 1 {
                let cell = exact.pixel_at(location.point()).unwrap_or_default();
                let nearest =
                    states.nearest(exact, cell, exact.reach(cell, world.layers.scale.km(STATELESS_KM)), |state| {
                        state != 0
                    });
                site.states.extend(nearest.map(|cell| (states.get(cell), location.area_km2)));
            }
            site.country =
                commonest(site.states.iter().map(|&(state, km2)| (politics.country_of(state), km2))).unwrap_or(0);
            site.state =
                commonest(site.states.iter().copied().filter(|&(state, _)| politics.country_of(state) == site.country))
                    .unwrap_or(0);
            let country = &politics.countries[site.country as usize];
            (location.country, location.owner) = (country.code.clone(), country.name.clone());
        },
    );
}

/// Owners in each of the map's years, and districts in place of today's units.
pub(super) fn place_in_history(world: &World, locations: &mut [Location], sites: &mut [Site]) {
    let overlay = |labels| overlay(&world.board.ids, world.board.plots.len(), labels, &world.layers.grid).split_off(1);
    if let Some(realms) = &world.layers.realms {
        for (location, areas) in
            locations.iter_mut().zip(overlay(&realms.image)).filter(|(location, _)| location.is_land())
        {
            let owner = |year: usize| {
                commonest(areas.iter().map(|&(realm, km2)| (realms.owner(realm, year), km2))).unwrap_or("").to_owned()
            };
            location.owner = owner(0);
            location.extra.extend(
                realms.years.iter().enumerate().skip(1).map(|(index, year)| (format!("owner_{year}"), owner(index))),
            );
        }
    }
    if let Some(districts) = &world.layers.politics.districts {
        for (site, areas) in sites.iter_mut().zip(overlay(districts)).filter(|(site, _)| site.state != 0) {
            site.state = commonest(areas).filter(|&district| district != 0).unwrap_or(site.state);
        }
    }
}

pub(super) fn trace_rivers(world: &World, sites: &mut [Site]) {
    let (grid, ids) = (&world.layers.grid, &world.board.ids);
    let banks = |river: &marchland_map::River| {
        let mut banks = Vec::new();
        // Two opposite sides are enough to see both banks, whichever way the river runs.
        for pixel in river
            .pixels
            .iter()
            .step_by(2)
            .flat_map(|&pixel| [grid.step(pixel, 1, 1), grid.step(pixel, -1, -1)])
            .flatten()
        {
            tally(&mut banks, ids.get(pixel), 1);
        }
        banks
    };
    let banks: Vec<_> = world.layers.rivers.par_iter().map(banks).collect();
    for (river, banks) in (0..).zip(banks) {
        banks
            .into_iter()
            .filter(|&(id, _)| id != 0)
            .for_each(|(id, pixels)| sites[id as usize - 1].rivers.push((river, pixels)));
    }
}

/// The stretches of the survey's rows that a location covers.
struct Cells(Vec<Stretches>);

impl Cells {
    fn slices<'a, T: Copy + Default + Send + Sync>(&'a self, raster: &'a Raster<T>) -> impl Iterator<Item = &'a [T]> {
        self.0.iter().flatten().map(|(y, xs)| &raster.row(*y)[xs.start as usize..xs.end as usize])
    }

    /// The mean of some function of the known values.
    fn mean(&self, layer: &Option<Raster<f32>>, of: impl Fn(f32) -> f32) -> Option<f64> {
        let (mut sum, mut count) = (0.0, 0_u32);
        for &value in self.slices(layer.as_ref()?).flatten().filter(|value| !value.is_nan()) {
            (sum, count) = (sum + f64::from(of(value)), count + 1);
        }
        (count > 0).then(|| sum / f64::from(count))
    }

    fn class(&self, layer: &Classes) -> String {
        let mut counts = vec![0_u32; layer.names.len()];
        self.slices(&layer.cells)
            .take_while(|_| layer.names.len() > 1)
            .flatten()
            .for_each(|&class| counts[usize::from(class)] += 1);
        let commonest = (1..layer.names.len()).filter(|&class| counts[class] > 0).max_by_key(|&class| counts[class]);
        layer.names[commonest.unwrap_or(0)].clone()
    }
}

/// Heights, relief, cover and climate. Islets that the sources have missed take after the nearest land that is known.
pub(super) fn survey(world: &World, locations: &mut [Location], sites: &mut [Site]) {
    let layers = world.layers;
    let cells = world.runs(&world.board.ids.resized(layers.survey.size())).split_off(1);
    (&mut *locations, &mut *sites, cells).into_par_iter().for_each(|(location, site, cells)| {
        let mut cells = Cells(cells);
        if cells.0.is_empty() {
            let [x, y] = layers.survey.pixel_from(&layers.grid, site.pixel);
            cells.0.push(vec![(y, x..x + 1)]);
        }
        let height = match location.kind {
            Kind::Land => cells.mean(&layers.heights, |metres| metres).or(layers.heights.as_ref().map(|_| 0.0)),
            Kind::Sea => cells.mean(&layers.depths, |metres| metres.min(0.0)),
            Kind::Lake => None,
        };
        location.elevation_m = height.map(|metres| metres.round() as i32);
        if location.is_land() {
            (location.vegetation, location.climate) = (cells.class(&layers.vegetation), cells.class(&layers.climate));
            site.cover = cells.class(&layers.cover);
            location.terrain = cells.class(&layers.terrain);
            site.density = cells.mean(&layers.density, |people| people);
            site.relief_m = cells.mean(&layers.ridges, f32::abs);
            site.farmland = cells.mean(&layers.farmland, |share| share).unwrap_or(0.0);
        }
    });
    fill_blanks(locations, sites, |location| &mut location.vegetation);
    fill_blanks(locations, sites, |location| &mut location.climate);
}

fn fill_blanks(locations: &mut [Location], sites: &[Site], column: fn(&mut Location) -> &mut String) {
    let known = (0..locations.len()).filter(|&index| !column(&mut locations[index]).is_empty());
    let known = marchland_geo::Nearby::new(known.map(|index| (sites[index].centre, index as u32)));
    for (index, site) in sites.iter().enumerate() {
        if locations[index].is_land()
            && column(&mut locations[index]).is_empty()
            && let Some((other, _)) = known.nearest(site.centre, f64::MAX, |_| true)
        {
            *column(&mut locations[index]) = column(&mut locations[other as usize]).clone();
        }
    }
}
