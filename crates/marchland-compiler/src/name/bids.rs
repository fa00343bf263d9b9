//! The names that a location with no settlement bids for. A bid's worth is about 1 for a name that plainly suits.

use marchland_geo::{Nearby, Point, Position};
use marchland_package::{Kind, River};

use super::auction::Bid;
use super::namesakes::{Namesake, Sort};
use super::words::{Words, fill};
use super::{Name, NamePlan, Namesakes};
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;
use crate::sources::Gazetteer;

/// Each later landform, for a location that has several, is worth this share of the one before.
const LANDFORM_FADING: f64 = 0.7;
/// Land borrows a name from at most this many times its own width away, and water from three times as far.
const BORROWING_REACH: f64 = 8.0;
const REACH_OVER_WATER: f64 = 3.0;
/// On a whole world, no location counts as narrower than this.
const LEAST_WIDTH_KM: f64 = 40.0;

/// A desert or a range says more about a place than the unit that it lies in.
const FEATURE_WORTH: f64 = 1.3;
const POLITICAL_WORTH: f64 = 0.9;
/// A land's name reads best with a landform. A state's is a last resort, since its borders soon change.
const LAND_WORTH: f64 = 1.0;
const LAND_LANDFORM_SHARE: f64 = 1.15;
const STATE_WORTH: f64 = 0.15;
/// The fewer locations share a namesake, the more it says about each: its worth falls by this power of their number.
const SHARING_POWER: f64 = 0.17;
/// No one location takes the bare name of something that covers more than this many.
const MOST_FOR_A_BARE_NAME: usize = 6;
/// A landform, such as "Hills", after a unit's name and after a river's, against the name itself.
const UNIT_LANDFORM_SHARE: f64 = 0.4;
const RIVER_LANDFORM_SHARE: f64 = 0.85;
/// A river's worth grows with each of its pixels in the location, up to so many.
const RIVER_WORTH: f64 = 0.6;
const RIVER_PIXEL_WORTH: f64 = 0.01;
const MOST_RIVER_PIXELS: u32 = 25;
/// How fast a borrowed name loses its worth with each width of distance.
const FADING_PER_WIDTH: f64 = 0.3;
/// A name with a direction has this share of the worth, and the second more if the direction fits perfectly.
const DIRECTED_SHARE: f64 = 0.5;
const FIT_SHARE: f64 = 0.3;
/// A bare name loses this share for each radius, up to two, that the location lies from its middle.
const OFF_CENTRE_LOSS: f64 = 0.15;

/// Water named after land on its shore. Each later land is worth a hair less, which breaks ties.
const SHORE_WORTH: f64 = 0.4;
const RANK_LOSS: f64 = 0.001;
/// A lake named after its river.
const INFLOW_WORTH: f64 = 0.3;
/// A sea or lake that is one location has its name outright. Parts of one take directions, unless they are too many
/// for directions to tell apart, and one may take the bare name if all else fails.
const WHOLE_WATERS_WORTH: f64 = 2.0;
const DIRECTED_WATERS_WORTH: f64 = 0.5;
const MOST_DIRECTED: usize = 20;
/// A larger sea gives its name with a direction where no land is near, and an ocean gives way to its stretches.
const MOST_FOR_A_SEA: usize = 70;
const SEA_WORTH: f64 = 0.2;
const STRETCH_WORTH: f64 = 0.15;
const BARE_WATERS_WORTH: f64 = 0.1;
/// A sea is "off" land that is at most this many widths away.
const OFFSHORE_WIDTHS: f64 = 1.2;
/// A direction from a distant town.
const LAST_RESORT_WORTH: f64 = 0.01;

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
    /// Or a lake. If not, it is a land.
    is_town: bool,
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
    /// The settlements and the lands, and then the lakes.
    lenders: Vec<Lender<'a>>,
    on_land: u32,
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
        let mut lenders: Vec<_> =
            named.map(|(id, name)| Lender { name: &name.text, point: world.sites[id].point, is_town: true }).collect();
        let lands = gazetteer.lands.iter().filter(|land| !land.is_water);
        lenders.extend(lands.map(|land| Lender { name: &land.name, point: land.point, is_town: false }));
        let on_land = lenders.len() as u32;
        for lake in &gazetteer.lakes {
            let corner = lake.polygons.first().and_then(|polygon| polygon[0].first());
            lenders.extend(corner.map(|&point| Lender { name: words.tidy(&lake.name), point, is_town: true }));
        }
        let positions = marchland_geo::parallel::each(&lenders, |lender| world.board.grid.position(lender.point));
        let nearby = Nearby::new(positions.into_iter().zip(0..));
        Self { world, namesakes, names, words, have_rivers_names: plan.lenders.rivers, lenders, on_land, nearby }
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
        // A land's name is for its own locations first.
        let may_lend = |number: u32| match is_land {
            true => round.reach > 1.0 || self.lenders[number as usize].is_town,
            false => number < self.on_land,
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
        named.map(|(river, pixels)| (river, self.words.tidy(&river.name), pixels))
    }

    fn on_land(&self, spot: Spot, round: Round) -> Vec<Bid> {
        let (plot, grid) = (self.world.board.plot(spot.id), &self.world.board.grid);
        let mut landforms = match plot.is_pass() {
            true => vec![self.words.pass.as_str()],
            false => self.words.landforms(&self.world.facts(spot.id)),
        };
        landforms.truncate(round.landforms);
        landforms.extend(landforms.is_empty().then_some("{}"));
        let with_landforms = |bids: &mut Vec<Bid>, stem: &str, offset: [f64; 2], mut worth: f64| {
            for landform in landforms.iter().filter(|landform| self.words.takes(stem, landform)) {
                bids.extend(self.directed_and_bare(fill(landform, &[stem]), offset, worth));
                worth *= LANDFORM_FADING;
            }
        };

        let mut bids = Vec::new();
        for namesake in self.namesakes.covering[spot.id].iter().map(|&number| &self.namesakes.list[number]) {
            let (alone, landform_share) = match namesake.sort {
                Sort::Waters | Sort::Subregion => continue,
                Sort::Feature => (FEATURE_WORTH, None),
                Sort::Land => (LAND_WORTH, Some(LAND_LANDFORM_SHARE)),
                Sort::Unit => (POLITICAL_WORTH, Some(UNIT_LANDFORM_SHARE)),
                Sort::Region | Sort::Country => (POLITICAL_WORTH, None),
                Sort::State if round.reach == 1.0 => continue,
                Sort::State => (STATE_WORTH, None),
            };
            let worth = alone / libm::pow(namesake.members as f64, SHARING_POWER);
            let offset = namesake.offset(spot.point, grid);
            if let Some(share) = landform_share {
                with_landforms(&mut bids, &namesake.name, offset, share * worth);
            }
            match namesake.members {
                _ if plot.is_pass() => {}
                ..=MOST_FOR_A_BARE_NAME => bids.extend(self.directed_and_bare(namesake.name.clone(), offset, worth)),
                _ => bids.extend(self.directed(&namesake.name, offset, worth)),
            }
        }
        for (river, name, pixels) in self.rivers(spot) {
            let worth = RIVER_WORTH + RIVER_PIXEL_WORTH * f64::from(pixels.min(MOST_RIVER_PIXELS));
            let middle = grid.centre(river.pixels[river.pixels.len() / 2]);
            let radius_km = grid.distance_km(middle, grid.centre(river.pixels[0])).max(1.0) / 2.0;
            let offset = grid.offset_km(middle, spot.point).map(|km| km / radius_km);
            if !plot.is_wall() && !plot.is_pass() {
                bids.extend(self.directed_and_bare(fill(&self.words.valley, &[name]), offset, worth));
            }
            with_landforms(&mut bids, name, offset, RIVER_LANDFORM_SHARE * worth);
        }
        for (lender, widths) in self.near(spot, round) {
            let [east, north] = grid.offset_km(lender.point, spot.point);
            let length = (east * east + north * north).sqrt().max(1e-9);
            let worth = 1.0 / (1.0 + FADING_PER_WIDTH * widths);
            with_landforms(&mut bids, lender.name, [east / length, north / length], worth);
        }
        bids
    }

    /// The names on a location's shore and then those near it, each with its distance in widths and its worth.
    fn shores(&self, spot: Spot, round: Round) -> impl Iterator<Item = (&str, f64, f64)> {
        let on_shore = self.namesakes.shores[spot.id].iter().map(|&land| &self.names[land]);
        let on_shore =
            on_shore.filter(|name| name.may_be_borrowed()).take(round.near_names).map(|name| (&*name.text, 0.0));
        let all = on_shore.chain(self.near(spot, round).map(|(lender, widths)| (lender.name, widths)));
        let worth = |rank: u32, widths: f64| SHORE_WORTH / (1.0 + widths) - RANK_LOSS * f64::from(rank);
        (0..).zip(all).map(move |(rank, (name, widths))| (name, widths, worth(rank, widths)))
    }

    fn in_nameless_waters(&self, spot: Spot, round: Round) -> Vec<Bid> {
        let pattern = self.words.pattern_for(spot.kind);
        let rivers = self.rivers(spot).map(|(_, name, _)| (name, INFLOW_WORTH));
        let stems = self.shores(spot, round).map(|(name, _, worth)| (name, worth)).chain(rivers);
        let stems = stems.filter(|(stem, _)| self.words.takes(stem, pattern));
        let mut bids: Vec<Bid> = stems
            .map(|(stem, worth)| Bid::new(fill(pattern, &[stem]), worth / stem.split(' ').count() as f64))
            .collect();
        bids.extend(self.in_a_stretch(spot, round));
        bids.extend(self.after_distant_shores(spot, round));
        bids
    }

    fn in_named_waters(&self, spot: Spot, waters: &Namesake, round: Round) -> Vec<Bid> {
        let offset = waters.offset(spot.point, &self.world.board.grid);
        let directed = self.words.directed(&waters.name, offset).into_iter();
        let mut bids = Vec::new();
        match waters.members {
            1 => bids.push(Bid::new(&waters.name, WHOLE_WATERS_WORTH)),
            2..=MOST_DIRECTED => bids.extend(directed.map(|bid| bid.valued(|fit| DIRECTED_WATERS_WORTH + fit))),
            _ => bids.extend(directed.map(|bid| bid.valued(|fit| SEA_WORTH + LAST_RESORT_WORTH * fit))),
        }
        if waters.members <= MOST_FOR_A_SEA {
            let far = self.words.far(&waters.name, offset).into_iter();
            bids.extend(far.map(|bid| bid.valued(|fit| SEA_WORTH - LAST_RESORT_WORTH * (1.0 - fit))));
            bids.push(Bid::new(
                &waters.name,
                if waters.members <= MOST_DIRECTED { BARE_WATERS_WORTH } else { SEA_WORTH },
            ));
        }
        for (land, widths, worth) in self.shores(spot, round) {
            if widths < OFFSHORE_WIDTHS * round.reach && land != waters.name {
                bids.push(Bid::new(fill(&self.words.offshore, &[&waters.name, land]), worth));
            }
        }
        if waters.members > MOST_FOR_A_SEA || !round.is_first() {
            bids.extend(self.in_a_stretch(spot, round));
        }
        if round.reach > 1.0 {
            bids.extend(self.after_distant_shores(spot, round));
        }
        bids
    }

    fn in_a_stretch(&self, spot: Spot, round: Round) -> Vec<Bid> {
        let Some(stretch) = self.namesakes.of_sort(spot.id, Sort::Land) else { return Vec::new() };
        let stretch = &self.namesakes.list[stretch];
        let offset = stretch.offset(spot.point, &self.world.board.grid);
        let far = self.words.far(&stretch.name, offset).into_iter().filter(|_| !round.is_first());
        let far = far.map(|bid| bid.valued(|fit| STRETCH_WORTH * FIT_SHARE * fit));
        self.directed_and_bare(stretch.name.clone(), offset, STRETCH_WORTH).chain(far).collect()
    }

    fn after_distant_shores(&self, spot: Spot, round: Round) -> Vec<Bid> {
        let pattern = self.words.pattern_for(spot.kind);
        let mut bids = Vec::new();
        for (lender, widths) in self.near(spot, round).filter(|(lender, _)| self.words.takes(lender.name, pattern)) {
            let offset = self.world.board.grid.offset_km(lender.point, spot.point);
            let directed = self.words.directed(&fill(pattern, &[lender.name]), offset);
            bids.extend(directed.into_iter().map(|bid| bid.valued(|fit| LAST_RESORT_WORTH * fit / (1.0 + widths))));
        }
        bids
    }
}
