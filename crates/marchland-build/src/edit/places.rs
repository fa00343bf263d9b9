//! The recipe's places: each gets a location of its own, carved from those around it.

use std::collections::BTreeSet;

use marchland_geo::flood::Seed;
use marchland_geo::{Pixel, Point, Runs, contacts};
use marchland_map::{Class, fold};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::cut::{Board, Ground, Plot, repair_changes, split};
use crate::error::{Error, Result};
use crate::layers::Layers;
use crate::recipe::Settings;
use crate::recipe::values::{Coordinate, Key};
use crate::sources::Sources;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    pub key: Key,
    name: Option<String>,
    lon: Coordinate,
    lat: Coordinate,
    /// Whether it may be left out where it is off the map or there is no room, as a preset's places are.
    #[serde(default)]
    pub optional: bool,
}

impl Place {
    pub fn name(&self) -> String {
        self.name.clone().filter(|name| !name.trim().is_empty()).unwrap_or_else(|| self.key.to_string())
    }

    pub fn point(&self) -> Point {
        [*self.lon, *self.lat]
    }
}

/// A place takes over the location of a city that it stands on or is named after. Otherwise it wins the pixels that
/// it would have won in the flood; in a waste, those of an oasis; on a merged map, its half of its region.
pub(crate) fn carve_places(
    board: &mut Board,
    sources: &Sources,
    layers: &Layers,
    ground: &Ground,
    recipe: &Settings,
) -> Result<()> {
    let grid = &layers.grid;
    let mut newcomers = Vec::new();
    for (number, entry) in (0..).zip(&recipe.places) {
        let place = entry.get_ref();
        let Some(pixel) =
            grid.pixel_at(place.point()).and_then(|pixel| board.land_near(grid, pixel, *recipe.people.offshore_km))
        else {
            let cause = if grid.pixel_at(place.point()).is_some() {
                "is in the water, far from land"
            } else {
                "is off the map"
            };
            refuse(entry, cause, "`lon` is east or west, and `lat` north or south")?;
            continue;
        };
        let id = board.ids.get(pixel);
        if board.regions.is_some() {
            let halves = split::halves(board, &[id], Some(pixel), ground);
            board.redraw(board.divided(id, &halves, grid), grid);
            board.plots.last_mut().into_iter().for_each(|plot| plot.place = Some(number));
            continue;
        }
        let host = *board.plot(id);
        let is_the_city = host.city.map(|city| &sources.cities[city as usize]).is_some_and(|city| {
            fold(&city.name) == fold(&place.name())
                || host.seed.is_some_and(|seed| grid.between(seed, pixel).len() <= 2)
        });
        if is_the_city && host.place.is_none() {
            board.plots[id as usize] = Plot { seed: Some(pixel), place: Some(number), ..host };
        } else {
            let label = board.add(Plot { class: Some(Class::Settled), place: Some(number), ..host.offshoot(pixel) });
            newcomers.push((Seed { pixel, label }, id));
        }
    }
    if !newcomers.is_empty() {
        let before = board.ids.clone();
        carve(board, &newcomers, ground, *recipe.wastes.oasis_km);
        repair_changes(board, &before, grid, *recipe.cut.get_ref().min_pixels);
    }
    let holds_its_seed = |id: u32, plot: &Plot| plot.seed.is_none_or(|seed| board.ids.get(seed) == id);
    match (0..)
        .zip(&board.plots)
        .filter(|(id, plot)| plot.place.is_some() && !holds_its_seed(*id, plot))
        .filter_map(|(_, plot)| plot.place)
        .find(|&number| !recipe.places[number as usize].get_ref().optional)
    {
        Some(number) => refuse(
            &recipe.places[number as usize],
            "has no room for a location",
            "move it from its neighbours, or raise `grid.width`",
        ),
        None => Ok(()),
    }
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
fn carve(board: &mut Board, newcomers: &[(Seed, u32)], ground: &Ground, oasis_km: f64) {
    let grid = ground.grid;
    let is_settled = |id: u32| board.plot(id).class == Some(Class::Settled);
    let hosts: BTreeSet<u32> = newcomers.iter().map(|&(_, host)| host).filter(|&host| is_settled(host)).collect();
    let mut rivals = hosts.clone();
    for contact in
        contacts(&board.ids, grid).iter().filter(|contact| board.plot(contact.a).is_like(board.plot(contact.b)))
    {
        if hosts.contains(&contact.a) || hosts.contains(&contact.b) {
            rivals.extend([contact.a, contact.b]);
        }
    }
    let mut zones: Runs<u32> = board.ids.map(|id| if rivals.contains(&id) { board.plot(id).atom + 1 } else { 0 });
    for (seed, host) in newcomers.iter().filter(|&&(_, host)| !is_settled(host)) {
        let radius_km = oasis_km.max(3.0 * grid.pixel_km2(seed.pixel).sqrt());
        let oasis: Vec<Pixel> = grid
            .around(seed.pixel, radius_km)
            .map(|(pixel, _)| pixel)
            .filter(|&pixel| board.ids.get(pixel) == *host)
            .collect();
        oasis.into_iter().for_each(|pixel| zones.set(pixel, board.plot(*host).atom + 1));
    }
    let mut seeds: Vec<Seed> = newcomers.iter().map(|&(seed, _)| seed).collect();
    let old_seeds = rivals.iter().filter_map(|&label| Some(Seed { pixel: board.plot(label).seed?, label }));
    let is_free = |old: &Seed| newcomers.iter().all(|(new, _)| new.pixel != old.pixel);
    seeds.extend(old_seeds.filter(is_free));
    let first_new = newcomers[0].0.label;
    board.ids = board.ids.zip(&ground.flood(&zones, &seeds), |old, new| if new >= first_new { new } else { old });
}
