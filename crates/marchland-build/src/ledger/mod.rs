//! The ledger: every key and serial ever given, with where its location lay. It is what makes them permanent.
//!
//! A location is recorded as a few points in longitude and latitude, so its key also outlives a change of width,
//! projection or bounds. A group is recorded by its members.

mod file;
mod matching;
mod record;

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::{Grid, Pixel, Point};
use marchland_map::{Kind, Map, fold};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::file::LedgerFile;
use self::matching::{Claim, best_matching};

use crate::describe::{World, rounded, tally};
use crate::error::{Error, Result};
use crate::group::Tier;
use crate::recipe::Settings;
use crate::sources::picture::spelled;

/// A city is the same one if it has the same name and is this near.
const SAME_CITY_KM: f64 = 40.0;
/// A place of the recipe may be moved this far and keep its key.
const SAME_PLACE_KM: f64 = 300.0;

/// One key, and what last held it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Entry {
    /// 0 for a group.
    pub serial: u32,
    /// Empty for a location.
    level: String,
    is_water: bool,
    is_retired: bool,
    parent: String,
    /// A location's, before any edit or override. Edits find it by this, and an invented one is kept.
    pub name: String,
    /// The name of the city that it grew from, or the colour that it is painted.
    city: String,
    /// Its seed, and then points spread over it.
    pub points: Vec<Point>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Ledger {
    pub entries: BTreeMap<String, Entry>,
    /// On a flat grid, the width of the image in which the points lie.
    width: Option<u32>,
}

impl Ledger {
    /// The ledger for a grid. Points on a flat one follow its width.
    pub fn on(mut self, grid: &Grid) -> Self {
        let width = grid.projection().is_none().then_some(grid.width);
        if let Some((old, new)) = self.width.zip(width).filter(|(old, new)| old != new) {
            let points = self.entries.values_mut().flat_map(|entry| &mut entry.points).flatten();
            points.for_each(|axis| *axis = rounded(*axis * f64::from(new) / f64::from(old), 2));
        }
        Self { width, ..self }
    }

    /// The entry of a key, or else of the one location that is meant by a name.
    pub fn find(&self, place: &str) -> Option<&Entry> {
        let named: Vec<&Entry> = self.entries.values().filter(|entry| entry.name == place).collect();
        let among_namesakes = || self.entries.get(&fold(place)).filter(|entry| entry.name == place);
        self.entries.get(place).or(if let [only] = named[..] { Some(only) } else { among_namesakes() })
    }

    /// The live location whose seed is at a pixel.
    pub fn seeded_at(&self, seed: Pixel, grid: &Grid) -> Option<(&String, &Entry)> {
        let is_there = |entry: &Entry| entry.points.first().is_some_and(|&point| grid.pixel_at(point) == Some(seed));
        self.entries.iter().find(|(_, entry)| !entry.is_retired && !entry.name.is_empty() && is_there(entry))
    }

    /// Refuses a place of the recipe that would carry a key off from where the game knows it.
    pub fn guard_keys(&self, recipe: &Settings, grid: &Grid) -> Result<()> {
        for entry in &recipe.places {
            let place = entry.get_ref();
            let is_elsewhere =
                |old: &&Entry| old.points.iter().all(|&point| grid.distance_km(point, place.point()) > SAME_PLACE_KM);
            if self.entries.get(&*place.key).filter(is_elsewhere).is_some() {
                let error = Error::new(format!("the ledger has given the key `{}` to another place", &*place.key))
                    .at(entry.span());
                return Err(error.hint("choose another key; or to move this one, delete its row from the ledger"));
            }
        }
        Ok(())
    }

    /// For each location, the key that it inherits. `given` are the keys that the recipe gives, which nothing inherits.
    pub fn heirs(&self, world: &World, given: &[Option<&str>]) -> Vec<Option<&str>> {
        if self.entries.is_empty() {
            return vec![None; given.len()];
        }
        let ((grid, ids), seeds) = (world.exact(), world.seeds());
        let reserved: FxHashSet<&str> = given.iter().flatten().copied().collect();
        let old: Vec<_> = self
            .entries
            .iter()
            .filter(|(key, entry)| entry.level.is_empty() && !reserved.contains(key.as_str()))
            .collect();
        let mut cities = FxHashMap::<&str, Vec<(usize, Point)>>::default();
        for (index, city) in world.board.plots[1..]
            .iter()
            .enumerate()
            .filter_map(|(index, plot)| Some((index, &world.sources.cities[plot.city? as usize])))
        {
            cities.entry(&city.name).or_default().push((index, city.point));
        }
        let colours = world.board.plots[1..].iter().enumerate();
        let colours: BTreeMap<String, usize> =
            colours.filter_map(|(index, plot)| Some((spelled(plot.colour?), index))).collect();
        let claims_of = |(_, entry): &(&String, &Entry)| {
            let mut votes: Vec<(usize, u32)> =
                colours.get(&entry.city).map(|&index| (index, 2 * Claim::CERTAIN)).into_iter().collect();
            for (rank, pixel) in
                entry.points.iter().enumerate().filter_map(|(rank, &point)| Some((rank, grid.pixel_at(point)?)))
            {
                let id = ids.get(pixel);
                let is_seed = rank == 0 && seeds[id as usize] == pixel;
                if id != 0 {
                    tally(&mut votes, id as usize - 1, if is_seed { Claim::CERTAIN } else { 1 });
                }
                if is_seed && id != 0 && given[id as usize - 1].is_none() && world.board.plot(id).city.is_none() {
                    break;
                }
            }
            let namesakes = cities.get(entry.city.as_str()).into_iter().flatten();
            for &(index, _) in namesakes.filter(|(_, point)| grid.distance_km(*point, entry.points[0]) < SAME_CITY_KM) {
                tally(&mut votes, index, 2 * Claim::CERTAIN);
            }
            votes.retain(|&(index, _)| {
                given[index].is_none() && world.board.plots[index + 1].is_land() != entry.is_water
            });
            // A retired key comes back only if its place does.
            votes.retain(|&(_, count)| !entry.is_retired || count as usize > entry.points.len() * 2 / 3);
            votes.into_iter().map(|(heir, votes)| Claim { heir, votes, is_retired: entry.is_retired }).collect()
        };
        let claims: Vec<Vec<Claim>> = old.par_iter().map(claims_of).collect();
        best_matching(&claims, given.len())
            .into_iter()
            .map(|claimant| claimant.map(|index| old[index].0.as_str()))
            .collect()
    }

    /// For each group of a tier, the key that it inherits: that of the group that most of its members were in.
    /// `members` are the keys of the tier below.
    pub fn group_heirs(&self, tier: &Tier, members: &[&str], is_reserved: impl Fn(&str) -> bool) -> Vec<Option<&str>> {
        let mut claims: BTreeMap<&str, Vec<(usize, u32)>> = BTreeMap::new();
        let old_parents: Vec<_> =
            members.par_iter().map(|&key| self.entries.get_key_value(&self.entries.get(key)?.parent)).collect();
        for (heir, cluster) in tier.groups.iter().enumerate().filter(|(_, cluster)| cluster.anchor.is_none()) {
            let parents = cluster.members.iter().filter_map(|&member| old_parents[member as usize]);
            for (key, _) in parents.filter(|(key, old)| {
                old.level == *tier.level.key && old.is_water == (cluster.kind != Kind::Land) && !is_reserved(key)
            }) {
                tally(claims.entry(key).or_default(), heir, 1);
            }
        }
        let keys: Vec<&str> = claims.keys().copied().collect();
        let as_claims = |(key, votes): (&str, Vec<(usize, u32)>)| {
            votes
                .into_iter()
                .map(|(heir, votes)| Claim {
                    heir,
                    votes: votes.min(Claim::CERTAIN - 1),
                    is_retired: self.entries[key].is_retired,
                })
                .collect()
        };
        let claims: Vec<Vec<Claim>> = claims.into_iter().map(as_claims).collect();
        best_matching(&claims, tier.groups.len())
            .into_iter()
            .map(|claimant| claimant.map(|index| keys[index]))
            .collect()
    }

    /// Gives each location its number in a painted map's table, or its key's serial, or else a new one.
    pub fn number(&self, map: &mut Map, world: &World) {
        let defined: BTreeSet<u32> = world.sources.definitions.values().map(|row| row.number).collect();
        let mut last =
            self.entries.values().map(|entry| entry.serial).chain(defined.last().copied()).max().unwrap_or(0);
        let kept: Vec<_> =
            map.locations.par_iter().map(|location| Some(self.entries.get(&location.key)?.serial)).collect();
        for ((location, row), kept) in map.locations.iter_mut().zip(world.definitions()).zip(kept) {
            let known = row.map(|row| row.number).or(kept.filter(|serial| *serial != 0 && !defined.contains(serial)));
            last += u32::from(known.is_none());
            location.serial = known.unwrap_or(last);
        }
    }
}
