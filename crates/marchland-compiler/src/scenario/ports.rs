//! The ports: those of a package or those that are found, and then those that overrides ask for.

use marchland_geo::{Pixel, chord_km};
use marchland_package::{Kind, Location, Map, Package};
use marchland_scenario::ports::{self, Coast, Harbour};
use marchland_scenario::shores::short_point;

use super::{ScenarioPlan, row};
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;
use crate::memo::Memo;
use crate::tally::first_few;

/// A merged region's port is at one of its so many greatest cities. One this far from the sea is half as good a port.
const CITIES_TRIED: usize = 12;
const INLAND_KM: f64 = 25.0;

/// The harbours of a map, which it does not show yet.
pub(crate) struct Harbours {
    found: Vec<(u32, Harbour)>,
    /// For each location that an override asks about, the best that can be done.
    granted: Vec<(u32, Option<Harbour>)>,
}

/// A location's `port` is so far what an override has asked for: `true`, `false`, or the key of some water.
pub(crate) fn find_ports(map: &Map, world: &World, plan: &ScenarioPlan) -> Harbours {
    let shore = Shore::new(map, world);
    let found = match plan.shipped.filter(|package| package.has_network()) {
        _ if !plan.network.ports => Vec::new(),
        Some(package) => shore.inherit(package),
        None => shore.find(),
    };
    let wishful = map.locations.iter().filter(|location| !location.port.is_empty());
    Harbours { found, granted: wishful.map(|location| (location.id, shore.grant(location, &location.port))).collect() }
}

pub(crate) fn open_ports(map: &mut Map, Harbours { found, granted }: Harbours, memo: &Memo) {
    let wish = |&(id, _): &(u32, _)| std::mem::take(&mut map.locations[id as usize - 1].port);
    let wishes: Vec<String> = granted.iter().map(wish).collect();
    for (id, harbour) in found {
        ports::set(map, id, Some(harbour));
    }
    let mut landlocked = Vec::new();
    for (wish, (id, harbour)) in wishes.into_iter().zip(granted) {
        if harbour.is_some() || wish == "false" {
            ports::set(map, id, harbour);
        } else {
            // In a recipe of version 0.1.0, the column was the user's own.
            let location = &mut map.locations[id as usize - 1];
            location.extra.insert(Location::own_column("port"), wish);
            landlocked.push(location.key.clone());
        }
    }
    if !landlocked.is_empty() {
        let (count, first) = (landlocked.len(), first_few(&landlocked));
        memo.warn(&format!(
            "overrides give a `port` to locations that touch no such water: {count}, first {first}; \
             the value is in the column `own_port` instead"
        ));
    }
}

struct Shore<'a> {
    map: &'a Map,
    world: &'a World,
    coast: Coast<'a>,
    /// Where the sea has no locations, its pixels off each region's coast.
    offing: ByLocation<Vec<Pixel>>,
}

impl<'a> Shore<'a> {
    fn new(map: &'a Map, world: &'a World) -> Self {
        let board = &world.board;
        let mut offing = board.plots().filled(Vec::new());
        for &(pixel, id) in board.ports() {
            offing[id].push(pixel);
        }
        Self { map, world, coast: Coast::new(map, board.image(), &board.grid), offing }
    }

    /// A merged region is large enough to have a port if it has a coast.
    fn find(&self) -> Vec<(u32, Harbour)> {
        if self.world.board.has_water_locations() {
            return self.coast.ports();
        }
        let port =
            |id: LocationId, _| Some((id.label(), self.on_open_sea(id).filter(|_| row(self.map, id).is_passable())?));
        self.offing.map(port).into_values().into_iter().flatten().collect()
    }

    fn on_open_sea(&self, id: LocationId) -> Option<Harbour> {
        let (board, grid) = (&self.world.board, &self.world.board.grid);
        let offing: Vec<_> = self.offing[id].iter().map(|&pixel| (pixel, grid.position(grid.centre(pixel)))).collect();
        let cities = self.world.homes.cities[id].iter().take(CITIES_TRIED).map(|&city| &self.world.towns[city]);
        let towns = cities.map(|city| (city.point, city.people)).chain([(row(self.map, id).point(), 1.0)]);
        let site = |(point, people): ([f64; 2], f64)| {
            let position = grid.position(point);
            let (pixel, km) =
                offing.iter().map(|it| (it.0, chord_km(it.1, position))).min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((pixel, people / (1.0 + km * km / (INLAND_KM * INLAND_KM))))
        };
        let (pixel, _) = towns.filter_map(site).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Harbour { water: None, point: short_point(board.quay(id, pixel)?, grid) })
    }

    /// A sea is better than a lake.
    fn grant(&self, location: &Location, wish: &str) -> Option<Harbour> {
        match wish {
            "false" => None,
            "true" => (self.coast.harbour(location, |water| water.kind == Kind::Sea))
                .or_else(|| self.coast.harbour(location, |_| true))
                .or_else(|| self.on_open_sea(LocationId::of_label(location.id)?)),
            key => self.coast.harbour(location, |water| water.key == key),
        }
    }

    /// A package's port goes to whoever holds its point now, and stays there if its water does.
    fn inherit(&self, package: &Package) -> Vec<(u32, Harbour)> {
        let (board, grid) = (&self.world.board, &self.world.board.grid);
        let port = |old: &Location| {
            let (point, quay) = old.harbour().and_then(|point| Some((point, grid.pixel_at(point)?)))?;
            let location = Some(row(self.map, board.at(quay)?)).filter(|it| it.is_land())?;
            let beside = grid.sides(quay).filter_map(|side| board.at(side)).map(|id| row(self.map, id));
            let water = beside.filter(|it| !it.is_land()).max_by_key(|it| it.key == old.port).map(|it| it.id);
            match water.is_some() || !board.has_water_locations() {
                true => Some((location.id, Harbour { water, point })),
                false => Some((location.id, self.grant(location, "true")?)),
            }
        };
        package.map.locations.iter().filter_map(port).collect()
    }
}
