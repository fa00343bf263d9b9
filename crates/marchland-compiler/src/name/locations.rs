//! The names of locations.

use marchland_geo::hash::HashRng;
use marchland_recipe::Result;
use marchland_recipe::tables::NameSettings;
use rustc_hash::FxHashSet;

use super::Namesakes;
use super::auction::auction;
use super::bids::{Bidder, Spot};
use super::invented::name_the_rest;
use super::words::Words;
use crate::ids::{ByLocation, LocationId};
use crate::invented_names::invent;
use crate::measure::World;
use crate::sources::Gazetteer;

/// A city of the map's own time comes before any later namesake, however large.
const CITY_STANDING: f64 = 1e10;

#[derive(Debug, Hash)]
pub(crate) struct NamePlan<'a> {
    pub names: &'a NameSettings,
    pub year: i32,
    pub seed: u64,
}

#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub text: String,
    /// Among namesakes, the one with the highest gets the bare key. None where there is no town.
    pub standing: Option<f64>,
    /// Whether it is made from another name.
    is_borrowed: bool,
}

impl Name {
    pub(super) fn given(text: &str) -> Self {
        Self { text: text.into(), standing: None, is_borrowed: false }
    }

    pub(super) fn may_be_borrowed(&self) -> bool {
        !self.text.is_empty() && !self.is_borrowed
    }
}

/// In an invented world, `old` has the name that each location's key had, and places are not named after their
/// surroundings.
pub(crate) fn name_locations(
    world: &World,
    namesakes: &Namesakes,
    gazetteer: &Gazetteer,
    old: Option<&ByLocation<Option<String>>>,
    plan: &NamePlan,
) -> Result<ByLocation<Name>> {
    let mut names = world.sites.map(|id, _| {
        let after_town = after_town(id, world, plan);
        world.board.given_name(id).map_or(after_town.clone(), |given| Name { text: given.into(), ..after_town })
    });
    if let Some(old) = old {
        name_the_rest(&mut names, old, &gazetteer.stock, world, namesakes, plan);
    }

    let nameless: Vec<LocationId> = names.ids().filter(|&id| names[id].text.is_empty()).collect();
    let bidder = Bidder::new(world, namesakes, gazetteer, &names, Words(plan.names));
    let bids = marchland_geo::parallel::each(&nameless, |&id| bidder.bids(Spot::of(id, world)));
    let mut taken: FxHashSet<&str> = names.values().iter().map(|name| name.text.as_str()).collect();
    let won = auction(&bids, &mut taken);

    let mut invented = FxHashSet::default();
    let mut new_name = |id: LocationId| {
        let mut attempts = (0..).map(|attempt| invent(rng_at(id, world, plan).with(attempt)));
        attempts.find(|name| !taken.contains(name.as_str()) && invented.insert(name.clone())).unwrap_or_default()
    };
    let texts: Vec<String> =
        nameless.iter().zip(won).map(|(&id, won)| won.map_or_else(|| new_name(id), String::from)).collect();
    for (id, text) in nameless.into_iter().zip(texts) {
        names[id] = Name { text, is_borrowed: true, ..names[id] };
    }
    Ok(names)
}

/// It is empty if the location has no town.
pub(super) fn after_town(id: LocationId, world: &World, plan: &NamePlan) -> Name {
    let (cities, town) = (&world.homes.cities[id], world.town(id));
    Name {
        text: town.map_or("", |town| Words(plan.names).of_town(&town.name, plan.year)).into(),
        standing: town.map(|town| town.people + if cities.is_empty() { 0.0 } else { CITY_STANDING }),
        is_borrowed: false,
    }
}

/// Chance that belongs to a place, so that no other location's name depends on it.
pub(super) fn rng_at(id: LocationId, world: &World, plan: &NamePlan) -> HashRng {
    let [lon, lat] = world.sites[id].point;
    HashRng::new(plan.seed, "names").with(lon.to_bits()).with(lat.to_bits())
}
