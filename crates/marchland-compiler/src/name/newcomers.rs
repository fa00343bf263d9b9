//! The names of locations that hand work makes. Each is named by itself, so no other name changes.

use std::cell::OnceCell;

use marchland_geo::Point;
use marchland_geo::hash::HashRng;
use marchland_package::Kind;

use super::bids::{Bidder, Round, Spot};
use super::locations::rng_at;
use super::words::{Words, fill};
use super::{Name, NamePlan, Namesakes};
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;
use crate::sources::{Gazetteer, Town};

/// Names new locations by what is known of the cut, before any hand work.
pub(crate) struct Namer<'a> {
    pub world: &'a World,
    pub namesakes: &'a Namesakes,
    pub gazetteer: &'a Gazetteer,
    pub names: &'a ByLocation<Name>,
    pub plan: NamePlan<'a>,
}

/// A bidder that is made when it is first needed. That takes time, and most new locations are named after a town.
#[derive(Default)]
pub(crate) struct LazyBidder<'a>(OnceCell<Bidder<'a>>);

impl<'a> Namer<'a> {
    pub fn of_town(&self, town: &Town) -> String {
        Words::of(&self.plan).of_town(town).into()
    }

    /// A name for something with no town, at a point in or near the cut's location `root`.
    pub fn after_surroundings(
        &self,
        bidder: &LazyBidder<'a>,
        root: LocationId,
        kind: Kind,
        point: Point,
        is_free: impl Fn(&str) -> bool,
    ) -> String {
        if self.world.board.is_mod() {
            return self.after_its_side(root, point, is_free);
        }
        let rng = rng_at(point, &self.plan);
        let mut wishes = match super::is_invented(&self.world.layers, self.gazetteer) {
            true if self.plan.names.imitate => Vec::new(),
            true => self.listed_names(kind, rng),
            false => self.bids(bidder, Spot { id: root, kind, point, centre: self.world.board.grid.position(point) }),
        };
        let pattern = Words::of(&self.plan).pattern_for(kind);
        wishes.extend(
            (kind != Kind::Land && self.world.sites[root].is_land()).then(|| fill(pattern, &[&self.names[root].text])),
        );
        let invented = (0..).map(|attempt| {
            fill(pattern, &[&self.world.layers.tongues.name(self.world.sites[root].centre, rng, attempt)])
        });
        wishes.into_iter().chain(invented).find(|name| !name.trim().is_empty() && is_free(name)).unwrap_or_default()
    }

    /// A mod has no names to spare, so a new part is called after the side of the whole that it lies on.
    fn after_its_side(&self, whole: LocationId, point: Point, is_free: impl Fn(&str) -> bool) -> String {
        let [east, north] = self.world.board.grid.offset_km(self.world.sites[whole].point, point);
        let sides = [(east, "East"), (-east, "West"), (north, "North"), (-north, "South")];
        let side = sides.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or("", |(_, side)| side);
        let name = format!("{side} {}", self.names[whole].text);
        let numbered = (2..).map(|number: u32| format!("{name} {number}"));
        [name.clone()].into_iter().chain(numbered).find(|name| is_free(name)).unwrap_or_default()
    }

    /// The user's list, shuffled.
    fn listed_names(&self, kind: Kind, rng: HashRng) -> Vec<String> {
        let mut names = if kind == Kind::Land { self.gazetteer.stock.clone() } else { Vec::new() };
        names.sort_by_cached_key(|name| rng.with_text(name));
        names
    }

    /// From the best down.
    fn bids(&self, bidder: &LazyBidder<'a>, spot: Spot) -> Vec<String> {
        let make = || Bidder::new(self.world, self.namesakes, self.gazetteer, self.names, &self.plan);
        let of_round = |round: Round| {
            let mut bids = bidder.0.get_or_init(make).bids(spot, round);
            bids.sort_by(|a, b| b.worth.total_cmp(&a.worth));
            bids.into_iter().map(|bid| bid.name)
        };
        Round::ALL.into_iter().take(2).flat_map(of_round).collect()
    }
}
