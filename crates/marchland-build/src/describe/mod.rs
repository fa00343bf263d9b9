//! Describe: what each location is like. It serves every method alike.

mod measures;
mod people;
mod point;
mod resources;
mod world;

use marchland_geo::{Extent, Pixel, Point, Position};
use marchland_map::{Kind, Location};
use rayon::prelude::*;

pub(crate) use self::measures::{commonest, tally};
pub(crate) use self::people::PeopleSettings;
pub(crate) use self::resources::draw_resources;
pub(crate) use self::world::World;
use crate::recipe::{Facts, Settings, TypeRule};
use crate::sources::picture::spelled;

/// What later stages need to know of a location, beyond its record.
#[derive(Debug, Clone, Default)]
pub(crate) struct Site {
    /// The position of its middle.
    pub centre: Position,
    /// The pixel of its middle.
    pub pixel: Pixel,
    /// The numbers of the state and the country that hold most of it.
    pub state: u32,
    pub country: u32,
    /// The states that hold any of it, with the area of each.
    pub states: Vec<(u32, f64)>,
    /// The numbers of its cities, the one that it grew from first and then by falling population.
    pub cities: Vec<u32>,
    /// The numbers of the rivers that run through it or along it, with their pixels there.
    pub rivers: Vec<(u32, u32)>,
    cover: String,
    relief_m: Option<f64>,
    farmland: f64,
    /// People per km², by the `density` source.
    density: Option<f64>,
    /// Unknown on a flat grid.
    point: Option<Point>,
}

impl Site {
    /// What rules can ask about.
    pub fn facts<'a>(&'a self, location: &'a Location) -> Facts<'a> {
        let (relief_m, farmland, point) = (self.relief_m, self.farmland, self.point);
        Facts { cover: &self.cover, river: !self.rivers.is_empty(), relief_m, farmland, point, ..Facts::of(location) }
    }
}

/// The records, as yet without names or groups, and their sites. Both are in id order, so id 1 is at index 0.
pub(crate) fn describe(world: &World, recipe: &Settings) -> (Vec<Location>, Vec<Site>) {
    let (mut locations, mut sites) = land(world, recipe);
    people::house_cities(world, &mut sites, &recipe.people);
    people::populate(world, &mut locations, &sites, &recipe.people);
    (locations, sites)
}

/// As [`describe`], without the cities and people.
pub(crate) fn land(world: &World, recipe: &Settings) -> (Vec<Location>, Vec<Site>) {
    let (board, extents) = (world.board, &world.extents);
    let (mut locations, mut sites): (Vec<_>, Vec<_>) = (1..board.plots.len() as u32)
        .into_par_iter()
        .map(|id| outline(id, extents[id as usize], world, recipe))
        .unzip();
    for (a, b, _) in world.borders() {
        for (own, other) in [(a, b), (b, a)] {
            let shore = if board.plots[own + 1].is_land() { Kind::Sea } else { Kind::Land };
            if board.plots[other + 1].kind == shore {
                locations[own].coastal = Some(true);
            }
        }
    }
    world.ports.iter().for_each(|&(_, id)| locations[id as usize - 1].coastal = Some(true));
    measures::place_in_states(world, &mut locations, &mut sites);
    measures::place_in_history(world, &mut locations, &mut sites);
    measures::trace_rivers(world, &mut sites);
    measures::survey(world, &mut locations, &mut sites);
    for (location, colour) in
        locations.iter_mut().zip(&board.plots[1..]).filter_map(|(own, plot)| Some((own, plot.colour?)))
    {
        location.extra.insert(Location::COLOUR.into(), spelled(colour));
        match world.sources.definitions.get(&colour) {
            Some(row) if !row.terrain.is_empty() => location.terrain.clone_from(&row.terrain),
            None if !world.sources.definitions.is_empty() => {
                _ = location.extra.insert(Location::UNDEFINED.into(), "true".into())
            }
            _ => {}
        }
    }
    locations.par_iter_mut().zip(&sites).filter(|(location, _)| location.is_land()).for_each(|(location, site)| {
        if site.relief_m.is_some() && location.terrain.is_empty() {
            location.terrain = TypeRule::choose(&recipe.terrain, &site.facts(location)).unwrap_or("").into();
        }
        if let Some(cleared) = TypeRule::choose(&recipe.land_use, &site.facts(location)) {
            location.vegetation = cleared.into();
        }
    });

    (locations, sites)
}

fn outline(id: u32, extent: Extent, world: &World, recipe: &Settings) -> (Location, Site) {
    let ((grid, ids), plot) = (world.exact(), world.board.plot(id));
    let settlement = match (plot.place, plot.city) {
        (Some(place), _) => Some(recipe.places[place as usize].get_ref().point()),
        (None, city) => city.map(|city| world.sources.cities[city as usize].point),
    };
    let is_safely_inside = |&point: &Point| point::is_safely_in(id, point, grid, ids);
    let [lon, lat] = if world.board.regions.is_some() {
        let inner = || grid.centre(world.inner_cells[id as usize]).map(|axis| rounded(axis, 7));
        settlement.and_then(|place| point::near_place(id, place, world.board, &world.layers.grid)).unwrap_or_else(inner)
    } else {
        let pixel = plot.seed.filter(|&seed| plot.is_fixed() && ids.get(seed) == id).unwrap_or(extent.middle);
        let centre = grid.centre(pixel);
        let shortest = || {
            let mut roundings = (3..12).map(|digits| centre.map(|axis| rounded(axis, digits)));
            roundings.find(|short| grid.pixel_at(*short) == grid.pixel_at(centre) && is_safely_inside(short))
        };
        settlement.filter(is_safely_inside).or_else(shortest).unwrap_or(centre)
    };
    let area_km2 = rounded(extent.km2, if extent.km2 < 100.0 { 4 } else { 1 });
    let location = Location {
        id,
        serial: id,
        kind: plot.kind,
        class: plot.class,
        lon,
        lat,
        area_km2,
        coastal: Some(false),
        value: world
            .board
            .regions
            .as_ref()
            .and_then(|regions| regions.values.get(id as usize))
            .map(|&value| rounded(value, 4)),
        ..Location::default()
    };
    let site = Site {
        centre: grid.position(grid.centre(extent.middle)),
        pixel: world.layers.grid.pixel_at(grid.centre(extent.middle)).unwrap_or_default(),
        point: grid.projection().map(|_| [lon, lat]),
        ..Site::default()
    };
    (location, site)
}

/// A number with at most so many digits after the point.
pub(crate) fn rounded(number: f64, digits: u32) -> f64 {
    let scale = 10_u64.pow(digits) as f64;
    (number * scale).round() / scale + 0.0
}
