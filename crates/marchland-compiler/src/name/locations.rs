//! The names of locations.

use marchland_geo::hash::HashRng;
use marchland_geo::{Point, parallel};
use marchland_recipe::Result;
use marchland_recipe::tables::NameSettings;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Namesakes;
use super::auction::auction;
use super::bids::{Bidder, Round, Spot};
use super::invented::name_the_rest;
use super::words::{Words, fill};
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;
use crate::sources::{Chronicle, Gazetteer};

/// A city of the map's own time comes before any later namesake, however large.
const CITY_STANDING: f64 = 1e10;

#[derive(Debug, Hash)]
pub(crate) struct NamePlan<'a> {
    pub names: &'a NameSettings,
    pub year: i32,
    pub seed: u64,
    pub lenders: Lenders,
    /// The keys of the places, passes and anchors whose names are not to be used.
    pub muted: Vec<&'a str>,
}

/// Which of the layers lend their names.
#[derive(Debug, Clone, Copy, Hash)]
pub(crate) struct Lenders {
    /// With their regions and countries.
    pub units: bool,
    pub districts: bool,
    pub polities: bool,
    pub rivers: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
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
    let chronicle = Chronicle::new(&gazetteer.chronicle, &world.board.grid);
    let mut names = world.sites.map(|id, _| own_name(id, &chronicle, world, namesakes, plan));
    if let Some(old) = old {
        name_the_rest(&mut names, old, if plan.names.imitate { &[] } else { &gazetteer.stock }, world, namesakes, plan);
    }

    let bidder = Bidder::new(world, namesakes, gazetteer, &names, plan);
    let mut nameless: Vec<LocationId> = names.ids().filter(|&id| names[id].text.is_empty()).collect();
    let mut borrowed: Vec<(LocationId, String)> = Vec::new();
    for round in Round::ALL {
        let mut bids = parallel::each(&nameless, |&id| bidder.bids(Spot::of(id, world), round));
        let given = names.values().iter().map(|name| &name.text).chain(borrowed.iter().map(|(_, text)| text));
        let won = auction(&bids, &mut given.map(String::as_str).collect());
        let won: Vec<(LocationId, Option<String>)> =
            nameless.drain(..).zip(won).map(|(id, it)| (id, it.map(String::from))).collect();
        for (id, text) in won {
            match text {
                Some(text) => borrowed.push((id, text)),
                None => nameless.push(id),
            }
        }
        // There may be millions of texts to free.
        parallel::each_mut(&mut bids, &Vec::clear);
        if nameless.is_empty() {
            break;
        }
    }
    for (id, text) in borrowed {
        names[id] = Name { text, is_borrowed: true, ..names[id] };
    }
    invent_the_rest(&mut names, &nameless, world, plan);
    Ok(names)
}

fn invent_the_rest(names: &mut ByLocation<Name>, nameless: &[LocationId], world: &World, plan: &NamePlan) {
    if nameless.is_empty() {
        return;
    }
    let mut taken: FxHashSet<String> = names.values().iter().map(|name| name.text.clone()).collect();
    for &id in nameless {
        let site = &world.sites[id];
        let pattern = Words::of(plan).pattern_for(site.kind);
        let stem = |attempt| world.layers.tongues.name(site.centre, rng_at(site.point, plan), attempt);
        let mut attempts = (0..).map(|attempt| fill(pattern, &[&stem(attempt)]));
        let text = attempts.find(|name| taken.insert(name.clone())).unwrap_or_default();
        names[id] = Name { text, is_borrowed: true, ..names[id] };
    }
}

/// That of its place, shape, peak or town, if it has one. A wall or a pass takes none from a village that it happens to hold.
fn own_name(id: LocationId, chronicle: &Chronicle, world: &World, namesakes: &Namesakes, plan: &NamePlan) -> Name {
    let (board, after_town) = (&world.board, after_town(id, world, plan));
    let plot = board.plot(id);
    if plot.is_outside() {
        return Name { is_borrowed: true, ..Name::given(&outland(id, world, plan)) };
    }
    let given = match board.place(id) {
        Some((place, point)) => chronicle.name_of(&place.name, *point).or(Some(&place.name)),
        None => board.given_name(id).or(namesakes.peak_of(id)),
    };
    let pin = board.place(id).map(|(place, _)| place).or(board.pin(id));
    let is_muted = pin.is_some_and(|pin| plan.muted.contains(&pin.key.as_str()));
    match given.filter(|name| !name.is_empty() && !is_muted) {
        Some(given) => Name { text: given.into(), ..after_town },
        None if plot.is_wall() || plot.is_pass() => Name::given(""),
        None => after_town,
    }
}

/// Land outside the playable area is known only by the side of it that it lies on.
fn outland(id: LocationId, world: &World, plan: &NamePlan) -> String {
    let (grid, name) = (&world.board.grid, &plan.names.outside);
    let playable = || world.sites.values().iter().filter(|site| site.is_passable());
    let middle =
        [0, 1, 2].map(|axis| playable().map(|site| site.centre[axis]).sum::<f64>() / playable().count().max(1) as f64);
    let sides = Words::of(plan).sectors(name, grid.offset_km(grid.point_under(middle), world.sites[id].point));
    sides.into_iter().max_by(|a, b| a.worth.total_cmp(&b.worth)).map_or_else(|| name.clone(), |side| side.name)
}

/// It is empty if the location has no town.
pub(super) fn after_town(id: LocationId, world: &World, plan: &NamePlan) -> Name {
    let (cities, town) = (&world.homes.cities[id], world.town(id));
    Name {
        text: town.map_or("", |town| Words::of(plan).of_town(town)).into(),
        standing: town.map(|town| town.people + if cities.is_empty() { 0.0 } else { CITY_STANDING }),
        is_borrowed: false,
    }
}

/// Chance that belongs to a place, so that no other location's name depends on it.
pub(super) fn rng_at([lon, lat]: Point, plan: &NamePlan) -> HashRng {
    HashRng::new(plan.seed, "names").with(lon.to_bits()).with(lat.to_bits())
}
