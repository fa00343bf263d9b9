//! The names that a location with no settlement bids for. A bid's worth is about 1 for a name that plainly suits.

mod land;
mod water;

use marchland_geo::{Nearby, Point, Position};
use marchland_package::{Kind, River};

use super::auction::Bid;
use super::words::Words;
use super::{Name, NamePlan, Namesakes};
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;
use crate::sources::{Gazetteer, LandKind};

/// Land borrows a name from at most this many times its own width away, and water from three times as far.
const BORROWING_REACH: f64 = 8.0;
const REACH_OVER_WATER: f64 = 3.0;
/// On a whole world, no location counts as narrower than this.
const LEAST_WIDTH_KM: f64 = 40.0;

/// A name with a direction has this share of the worth, and the second more if the direction fits perfectly.
const DIRECTED_SHARE: f64 = 0.5;
const FIT_SHARE: f64 = 0.3;
/// A bare name loses this share for each radius, up to two, that the location lies from its middle.
const OFF_CENTRE_LOSS: f64 = 0.15;

/// Those that win no name bid again, with more of the names near them and more of their landforms.
#[derive(Clone, Copy)]
pub(super) struct Round {
    near_names: usize,
    landforms: usize,
    /// How many times the usual reach.
    reach: f64,
}

impl Round {
    pub const ALL: [Self; 4] = [
        Self { near_names: 4, landforms: 1, reach: 1.0 },
        Self { near_names: 4, landforms: 4, reach: 1.0 },
        Self { near_names: 12, landforms: 8, reach: 2.0 },
        Self { near_names: 60, landforms: 8, reach: 8.0 },
    ];

    fn is_first(self) -> bool {
        self.landforms == 1
    }
}

/// A name that may be borrowed.
#[derive(Clone, Copy)]
struct Lender<'a> {
    name: &'a str,
    point: Point,
    sort: Sort,
}

#[derive(Clone, Copy)]
enum Sort {
    Town,
    Land,
    Lake,
}

/// What is to be named: a location of the cut, or one that hand work has made in it.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub id: LocationId,
    pub kind: Kind,
    pub point: Point,
    pub centre: Position,
}

impl Spot {
    pub fn of(id: LocationId, world: &World) -> Self {
        let site = &world.sites[id];
        Self { id, kind: site.kind, point: site.point, centre: site.centre }
    }
}

pub(super) struct Bidder<'a> {
    world: &'a World,
    namesakes: &'a Namesakes,
    names: &'a ByLocation<Name>,
    words: Words<'a>,
    have_rivers_names: bool,
    lenders: Vec<Lender<'a>>,
    nearby: Nearby,
}

impl<'a> Bidder<'a> {
    pub fn new(
        world: &'a World,
        namesakes: &'a Namesakes,
        gazetteer: &'a Gazetteer,
        names: &'a ByLocation<Name>,
        plan: &NamePlan<'a>,
    ) -> Self {
        let words = Words::of(plan);
        let named = names.iter().filter(|&(id, name)| name.may_be_borrowed() && !world.board.plot(id).is_pass());
        let mut lenders: Vec<_> = named
            .map(|(id, name)| Lender { name: &name.text, point: world.sites[id].point, sort: Sort::Town })
            .collect();
        let lands = gazetteer.lands.iter().filter(|land| land.kind == LandKind::Land);
        lenders.extend(lands.map(|land| Lender { name: &land.name, point: land.point, sort: Sort::Land }));
        for lake in &gazetteer.lakes {
            let corner = lake.polygons.first().and_then(|polygon| polygon[0].first());
            lenders.extend(corner.map(|&point| Lender { name: words.tidy(&lake.name), point, sort: Sort::Lake }));
        }
        let positions = marchland_geo::parallel::each(&lenders, |lender| world.board.grid.position(lender.point));
        let nearby = Nearby::new(positions.into_iter().zip(0..));
        Self { world, namesakes, names, words, have_rivers_names: plan.lenders.rivers, lenders, nearby }
    }

    pub fn bids(&self, spot: Spot, round: Round) -> Vec<Bid> {
        match self.namesakes.waters_of(spot.id) {
            _ if spot.kind == Kind::Land => self.on_land(spot, round),
            Some(waters) => self.in_named_waters(spot, &self.namesakes.list[waters], round),
            None => self.in_nameless_waters(spot, round),
        }
    }

    /// The nearest names to borrow, each with its distance in widths of the location.
    fn near(&self, spot: Spot, round: Round) -> impl Iterator<Item = (Lender<'a>, f64)> {
        let is_land = spot.kind == Kind::Land;
        let width_km = self.world.sites[spot.id].area_km2.sqrt().max(self.world.layers.scale.km(LEAST_WIDTH_KM));
        let reach_km = round.reach * BORROWING_REACH * width_km * if is_land { 1.0 } else { REACH_OVER_WATER };
        let is_far_round = round.reach > 1.0;
        let may_lend = |number: u32| match self.lenders[number as usize].sort {
            Sort::Town => true,
            // A land's name is for its own locations first.
            Sort::Land => !is_land || is_far_round,
            Sort::Lake => is_land && (is_far_round || !self.world.board.plot(spot.id).is_pass()),
        };
        let found = self.nearby.closest(spot.centre, round.near_names, reach_km, may_lend);
        found.into_iter().map(move |(number, km)| (self.lenders[number as usize], km / width_km))
    }

    fn directed(&self, name: &str, offset: [f64; 2], worth: f64) -> impl Iterator<Item = Bid> + use<> {
        let bids = self.words.directed(name, offset).into_iter();
        bids.map(move |bid| bid.valued(|fit| worth * (DIRECTED_SHARE + FIT_SHARE * fit)))
    }

    /// Bids for a name with a direction before it, and as it stands.
    fn directed_and_bare(&self, name: String, offset: [f64; 2], worth: f64) -> impl Iterator<Item = Bid> + use<> {
        let bare = worth * (1.0 - OFF_CENTRE_LOSS * (offset[0].abs() + offset[1].abs()).min(2.0));
        self.directed(&name, offset, worth).chain([Bid::new(name, bare)])
    }

    /// The rivers of a location that lend their names, each with its pixels there.
    fn rivers(&self, spot: Spot) -> impl Iterator<Item = (&'a River, &'a str, u32)> {
        let all = self.world.sites[spot.id]
            .rivers
            .iter()
            .map(|&(river, pixels)| (&self.world.layers.rivers[river as usize], pixels));
        let named = all.filter(|(river, _)| self.have_rivers_names && !river.name.is_empty());
        named.map(|(river, pixels)| (river, self.words.formerly(&river.name).unwrap_or(&river.name), pixels))
    }
}
