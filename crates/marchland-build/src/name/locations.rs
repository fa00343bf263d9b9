//! The names and keys of locations.

use marchland_geo::hash::Dice;
use marchland_geo::{Nearby, Point};
use marchland_map::{Kind, Location};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::auction::{Bid, auction};
use super::gazetteer::{Gazetteer, Sort};
use super::invented::{invent, name_the_rest};
use super::keys::give_keys;
use super::{Settings, fill};
use crate::cut::Plot;
use crate::describe::{Site, World};
use crate::ledger::Ledger;
use crate::recipe::{self, TypeRule};
use crate::sources::Town;

/// How many of the nearest names an empty location bids with.
const NEAR_NAMES: usize = 4;
/// A name is borrowed from at most this many times a location's own width away.
const BORROWING_REACH: f64 = 8.0;
/// A sea with more locations than this is too large for directions to tell them apart.
const MAX_DIRECTED: usize = 20;

pub(crate) fn name_locations(
    world: &World,
    ledger: &Ledger,
    gazetteer: &Gazetteer,
    locations: &mut [Location],
    sites: &[Site],
    recipe: &recipe::Settings,
) {
    let standing = name_settlements(world, locations, sites, recipe);
    for (id, (location, plot)) in
        (1..).zip(locations.iter_mut().zip(&world.board.plots[1..])).filter(|(_, (_, plot))| plot.place.is_none())
    {
        let merged = world.board.regions.as_ref().map(|regions| &regions.names[id]).filter(|name| !name.is_empty());
        if let Some(name) = plot.pin.map(|pin| &world.board.pins[pin as usize].0).or(merged) {
            location.name.clone_from(name);
        }
    }
    for (location, row) in locations.iter_mut().zip(world.definitions()).filter_map(|(own, row)| Some((own, row?))) {
        if !row.name.is_empty() {
            location.name.clone_from(&row.name);
        }
    }
    let place_key = |plot: &Plot| plot.place.map(|place| &*recipe.places[place as usize].get_ref().key);
    let given: Vec<Option<&str>> = world.board.plots[1..].iter().map(place_key).collect();
    let known: Vec<Option<&str>> =
        given.iter().zip(ledger.heirs(world, &given)).map(|(given, heir)| given.or(heir)).collect();
    if world.sources.is_invented {
        let old: Vec<_> = known.iter().map(|key| Some(ledger.entries.get((*key)?)?.name.as_str())).collect();
        name_the_rest(locations, &old, &world.sources.names, gazetteer, recipe);
    }
    let namer = Namer::new(world, gazetteer, locations, sites, &recipe.names);
    let bids = (0..locations.len())
        .into_par_iter()
        .map(|index| if locations[index].name.is_empty() { namer.bids(index) } else { Vec::new() })
        .collect();
    let mut taken: FxHashSet<String> = locations.iter().map(|location| location.name.clone()).collect();
    for (location, won) in
        locations.iter_mut().zip(auction(bids, &mut taken)).filter(|(location, _)| location.name.is_empty())
    {
        let dice = Dice::new(recipe.seed, "names").with(location.lon.to_bits()).with(location.lat.to_bits());
        location.name = won
            .or_else(|| (0..).map(|attempt| invent(dice.with(attempt))).find(|name| taken.insert(name.clone())))
            .unwrap_or_default();
    }

    give_keys(world, ledger, locations, sites, &standing, &known, recipe);
}

/// Names locations after the recipe's places, their cities, or the largest place name in them.
/// Returns the standing of each one's namesake.
pub(super) fn name_settlements(
    world: &World,
    locations: &mut [Location],
    sites: &[Site],
    recipe: &recipe::Settings,
) -> Vec<f64> {
    let sources = world.sources;
    let mut namesakes: Vec<_> = sites
        .par_iter()
        .map(|site| {
            site.cities.iter().map(|&city| &sources.cities[city as usize]).find(|city| !city.name.trim().is_empty())
        })
        .collect();
    let homes = world.homes(&sources.named_points, *recipe.people.offshore_km);
    let named = sources.named_points.iter().zip(homes).filter(|(point, _)| !point.name.trim().is_empty());
    for (point, home) in named.filter_map(|(point, home)| Some((point, home?))) {
        namesakes[home].get_or_insert(point);
    }
    locations.par_iter_mut().zip(&namesakes).for_each(|(location, namesake)| {
        let place = world.board.plot(location.id).place.map(|place| recipe.places[place as usize].get_ref());
        location.name = place
            .map(|place| place.name())
            .or(namesake.map(|town| recipe.names.of_town(&town.name, recipe.year).into()))
            .unwrap_or_default();
    });
    // A city of the map's own time comes before any later namesake.
    let standing = |(town, site): (&Option<&Town>, &Site)| {
        town.map_or(-1.0, |town| town.people + if site.cities.is_empty() { 0.0 } else { 1e10 })
    };
    namesakes.iter().zip(sites).map(standing).collect()
}

struct Namer<'a> {
    world: &'a World<'a>,
    gazetteer: &'a Gazetteer,
    locations: &'a [Location],
    sites: &'a [Site],
    settings: &'a Settings,
    /// Names that land nearby may borrow: those of settlements, and of lakes.
    lenders: Vec<(&'a str, Point)>,
    nearby: Nearby,
    /// How many of the lenders are settlements; they come first.
    settlements: u32,
}

impl<'a> Namer<'a> {
    fn new(
        world: &'a World<'a>,
        gazetteer: &'a Gazetteer,
        locations: &'a [Location],
        sites: &'a [Site],
        settings: &'a Settings,
    ) -> Self {
        let settlements = locations
            .iter()
            .filter(|location| !location.name.is_empty())
            .map(|location| (location.name.as_str(), location.point()));
        let lakes = world.sources.lakes.iter().filter(|lake| !lake.name.trim().is_empty());
        let lenders: Vec<_> = settlements
            .chain(lakes.filter_map(|lake| Some((lake.name.as_str(), *lake.polygons.first()?[0].first()?))))
            .collect();
        let nearby =
            Nearby::new((0..).zip(&lenders).map(|(number, (_, point))| (world.layers.grid.position(*point), number)));
        let settlements = locations.iter().filter(|location| !location.name.is_empty()).count() as u32;
        Self { world, gazetteer, locations, sites, settings, lenders, nearby, settlements }
    }

    fn bids(&self, index: usize) -> Vec<Bid> {
        if self.locations[index].is_land() { self.land_bids(index) } else { self.water_bids(index) }
    }

    /// The nearest names to borrow, each with its point and its distance in widths of the location.
    fn near(&self, index: usize) -> impl Iterator<Item = (&str, Point, f64)> {
        let width_km = self.locations[index].area_km2.sqrt().max(self.world.layers.scale.km(40.0));
        let is_land = self.locations[index].is_land();
        let reach_km = BORROWING_REACH * width_km * if is_land { 1.0 } else { 3.0 };
        let found = self
            .nearby
            .closest(self.sites[index].centre, NEAR_NAMES, reach_km, |number| is_land || number < self.settlements);
        found
            .into_iter()
            .map(move |(number, km)| (self.lenders[number as usize].0, self.lenders[number as usize].1, km / width_km))
    }

    /// Bids for a name as it stands, and with a direction before it.
    fn bare_and_directed(&self, name: String, offset: [f64; 2], worth: f64) -> Vec<Bid> {
        let mut bids: Vec<Bid> = self
            .settings
            .directed(&name, offset)
            .into_iter()
            .map(|(name, fit)| (name, worth * (0.5 + 0.3 * fit)))
            .collect();
        bids.push((name, worth * (1.0 - 0.15 * (offset[0].abs() + offset[1].abs()).min(2.0))));
        bids
    }

    fn land_bids(&self, index: usize) -> Vec<Bid> {
        let (location, site, grid) = (&self.locations[index], &self.sites[index], &self.world.layers.grid);
        let landform = TypeRule::choose(&self.settings.landforms, &site.facts(location)).unwrap_or("{}");
        let mut bids = Vec::new();
        for namesake in self.gazetteer.covering[index].iter().map(|&number| &self.gazetteer.namesakes[number]) {
            // The fewer locations share a namesake, the more it says about each.
            let worth =
                if namesake.sort == Sort::Feature { 1.3 } else { 0.9 } / libm::pow(namesake.members.len() as f64, 0.17);
            let offset = namesake.offset(location.point(), grid);
            let mut own = self.bare_and_directed(namesake.name.clone(), offset, worth);
            own.truncate(own.len() - usize::from(namesake.members.len() > 6));
            bids.extend(own);
            if namesake.sort == Sort::Unit {
                bids.extend(self.bare_and_directed(fill(landform, &[&namesake.name]), offset, 0.4 * worth));
            }
        }
        for &(river, pixels) in &site.rivers {
            let river = &self.world.layers.rivers[river as usize];
            if !river.name.is_empty() {
                let (worth, middle) =
                    (0.6 + 0.01 * f64::from(pixels.min(25)), grid.centre(river.pixels[river.pixels.len() / 2]));
                let reach_km = grid.distance_km(middle, grid.centre(river.pixels[0])).max(1.0) / 2.0;
                let offset = grid.offset_km(middle, location.point()).map(|km| km / reach_km);
                bids.extend(self.bare_and_directed(fill(&self.settings.valley, &[&river.name]), offset, worth));
                bids.extend(self.bare_and_directed(fill(landform, &[&river.name]), offset, 0.85 * worth));
            }
        }
        for (name, point, widths) in self.near(index) {
            let [east, north] = grid.offset_km(point, location.point());
            let length = (east * east + north * north).sqrt().max(1e-9);
            bids.extend(self.bare_and_directed(
                fill(landform, &[name]),
                [east / length, north / length],
                1.0 / (1.0 + 0.3 * widths),
            ));
        }
        bids
    }

    fn water_bids(&self, index: usize) -> Vec<Bid> {
        let (location, grid) = (&self.locations[index], &self.world.layers.grid);
        let shores = self.gazetteer.shores[index]
            .iter()
            .map(|&land| self.locations[land].name.as_str())
            .filter(|name| !name.is_empty());
        let lands = shores
            .take(NEAR_NAMES)
            .map(|name| (name, 0.0))
            .chain(self.near(index).map(|(name, _, widths)| (name, widths)));
        let lands = (0..)
            .zip(lands)
            .map(|(rank, (name, widths))| (name, widths, 0.4 / (1.0 + widths) - 0.001 * f64::from(rank)));
        let Some(waters) = self.gazetteer.waters_of(index).map(|number| &self.gazetteer.namesakes[number]) else {
            let pattern = if location.kind == Kind::Lake { &self.settings.lake } else { &self.settings.sea };
            let word = pattern.replace("{}", "");
            let rivers = self.sites[index]
                .rivers
                .iter()
                .map(|&(river, _)| (self.world.layers.rivers[river as usize].name.as_str(), 0.0, 0.3));
            let fitting = lands.chain(rivers).filter(|(name, ..)| !name.is_empty() && !name.contains(word.trim()));
            let mut bids: Vec<Bid> = fitting
                .map(|(name, _, worth)| (fill(pattern, &[name]), worth / name.split(' ').count() as f64))
                .collect();
            for (name, point, _) in self.near(index).filter(|(name, ..)| !name.contains(word.trim())) {
                let directed = self.settings.directed(&fill(pattern, &[name]), grid.offset_km(point, location.point()));
                bids.extend(directed.into_iter().map(|(name, fit)| (name, 0.01 * fit)));
            }
            return bids;
        };
        let mut bids: Vec<Bid> = match waters.members.len() {
            1 => vec![(waters.name.clone(), 2.0)],
            2..=MAX_DIRECTED => self
                .settings
                .directed(&waters.name, waters.offset(location.point(), grid))
                .into_iter()
                .map(|(name, fit)| (name, 0.5 + fit))
                .collect(),
            _ => Vec::new(),
        };
        let is_near = |&(name, widths, _): &(&str, f64, f64)| widths < 1.2 && name != waters.name;
        bids.extend(
            lands.filter(is_near).map(|(name, _, worth)| (fill(&self.settings.offshore, &[&waters.name, name]), worth)),
        );
        if waters.members.len() <= MAX_DIRECTED {
            bids.push((waters.name.clone(), 0.1));
        }
        if grid.projection().is_some() {
            bids.extend([0, 1, 2].map(|digits| {
                (format!("{} {}", waters.name, bearings(location.point(), digits)), 0.01 / (1 + digits) as f64)
            }));
        }
        bids
    }
}

/// A position as a sailor gives it.
fn bearings([lon, lat]: Point, digits: usize) -> String {
    let (north, east) = (if lat < 0.0 { 'S' } else { 'N' }, if lon < 0.0 { 'W' } else { 'E' });
    format!("{:.digits$}°{north} {:.digits$}°{east}", lat.abs(), lon.abs())
}
