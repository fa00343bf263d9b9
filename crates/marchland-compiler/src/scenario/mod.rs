//! Scenario: who holds the land when a game starts, and the roads and ports that join it.
//!
//! It works on the finished rows and edges. The land is shared out by the owners' names ([`Realms::share`]), overrides
//! may then move some, and [`Realms::found`] makes a faction of each owner. The searches are in `marchland-scenario`.

mod banners;
mod courses;
mod holdings;
mod ports;
mod realms;
mod roads;
#[cfg(test)]
mod tests;

use std::ops::Range;

use marchland_package::{Location, Map, Package};
use marchland_recipe::tables::{FactionEntry, NetworkSettings, RealmSettings, Reference, RoadEntry, StartSettings};
use marchland_recipe::values::Colour;
use marchland_recipe::{Spanned, Weight};

pub(crate) use self::courses::trace;
pub(crate) use self::ports::{find_ports, open_ports};
pub(crate) use self::realms::{Realms, known_capital};
pub(crate) use self::roads::{find_roads, lay_roads};
use crate::ids::LocationId;
use crate::measure::World;
use crate::record;

#[derive(Debug, Clone, Copy)]
pub(crate) struct ScenarioPlan<'a> {
    pub realms: &'a RealmSettings,
    pub starts: &'a Spanned<StartSettings>,
    pub network: &'a NetworkSettings,
    pub palette: &'a [Colour],
    pub seed: u64,
    /// The package that the map starts from, if it does.
    pub shipped: Option<&'a Package>,
}

/// The recipe's factions and roads, with what they name found on the finished board.
#[derive(Debug, Default)]
pub(crate) struct Statements<'a> {
    pub charters: Vec<Charter<'a>>,
    pub itineraries: Vec<Itinerary<'a>>,
    /// The locations whose owner an override has set, which nothing then takes.
    pub owned_by_hand: Vec<LocationId>,
}

#[derive(Debug)]
pub(crate) struct Charter<'a> {
    pub entry: &'a FactionEntry,
    pub span: Range<usize>,
    pub capital: Option<Mention<'a>>,
    pub holds: Vec<Mention<'a>>,
}

#[derive(Debug)]
pub(crate) struct Itinerary<'a> {
    pub entry: &'a RoadEntry,
    pub stops: Vec<Mention<'a>>,
}

/// A place or a group that an entry names, and its locations, of which there is at least one.
#[derive(Debug)]
pub(crate) struct Mention<'a> {
    pub reference: &'a Reference,
    pub ids: Vec<LocationId>,
}

fn row(map: &Map, id: LocationId) -> &Location {
    &map.locations[id.index()]
}

/// The product of the weights that apply to the location with an id.
fn weight_of(weights: &[Weight], id: u32, map: &Map, world: &World) -> f64 {
    LocationId::of_label(id).map_or(1.0, |id| Weight::product(weights, &record::facts(row(map, id), &world.sites[id])))
}
