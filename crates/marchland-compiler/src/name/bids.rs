//! The names that a location with no settlement bids for. A bid's worth is about 1 for a name that plainly suits.

use marchland_geo::{Nearby, Point, Position};
use marchland_package::Kind;
use marchland_recipe::TypeRule;

use super::auction::Bid;
use super::namesakes::{Namesake, Sort};
use super::words::{Words, fill};
use super::{Name, Namesakes};
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;
use crate::sources::Gazetteer;

/// How many of the nearest names a location bids with.
const NEAR_NAMES: usize = 4;
/// Land borrows a name from at most this many times its own width away, and water from three times as far.
const BORROWING_REACH: f64 = 8.0;
const REACH_OVER_WATER: f64 = 3.0;
/// On a whole world, no location counts as narrower than this.
const LEAST_WIDTH_KM: f64 = 40.0;

/// A desert or a range says more about a place than the unit that it lies in.
const FEATURE_WORTH: f64 = 1.3;
const POLITICAL_WORTH: f64 = 0.9;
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
const BARE_WATERS_WORTH: f64 = 0.1;
/// A sea is "off" land that is at most this many widths away.
const OFFSHORE_WIDTHS: f64 = 1.2;
/// Bearings, and a direction from a distant town.
const LAST_RESORT_WORTH: f64 = 0.01;

/// A name that may be borrowed.
#[derive(Clone, Copy)]
struct Lender<'a> {
    name: &'a str,
    point: Point,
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
    /// The settlements, and then the lakes.
    lenders: Vec<Lender<'a>>,
    settlements: u32,
    nearby: Nearby,
}

impl<'a> Bidder<'a> {
    pub fn new(
        world: &'a World,
        namesakes: &'a Namesakes,
        gazetteer: &'a Gazetteer,
        names: &'a ByLocation<Name>,
        words: Words<'a>,
    ) -> Self {
        let named = names.iter().filter(|(_, name)| name.may_be_borrowed());
        let mut lenders: Vec<_> =
            named.map(|(id, name)| Lender { name: &name.text, point: world.sites[id].point }).collect();
        let settlements = lenders.len() as u32;
        for lake in &gazetteer.lakes {
            let corner = lake.polygons.first().and_then(|polygon| polygon[0].first());
            lenders.extend(corner.map(|&point| Lender { name: &lake.name, point }));
        }
        let positions = marchland_geo::parallel::each(&lenders, |lender| world.board.grid.position(lender.point));
        let nearby = Nearby::new(positions.into_iter().zip(0..));
        Self { world, namesakes, names, words, lenders, settlements, nearby }
    }

    pub fn bids(&self, spot: Spot) -> Vec<Bid> {
        match self.namesakes.waters_of(spot.id) {
            _ if spot.kind == Kind::Land => self.on_land(spot),
            Some(waters) => self.in_named_waters(spot, &self.namesakes.list[waters]),
            None => self.in_nameless_waters(spot),
        }
    }

    /// The nearest names to borrow, each with its distance in widths of the location.
    fn near(&self, spot: Spot) -> impl Iterator<Item = (Lender<'a>, f64)> {
        let is_land = spot.kind == Kind::Land;
        let width_km = self.world.sites[spot.id].area_km2.sqrt().max(self.world.layers.scale.km(LEAST_WIDTH_KM));
        let reach_km = BORROWING_REACH * width_km * if is_land { 1.0 } else { REACH_OVER_WATER };
        let may_lend = |number: u32| is_land || number < self.settlements;
        let found = self.nearby.closest(spot.centre, NEAR_NAMES, reach_km, may_lend);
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

    fn on_land(&self, spot: Spot) -> Vec<Bid> {
        let (site, grid) = (&self.world.sites[spot.id], &self.world.board.grid);
        let landform = TypeRule::choose(&self.words.0.landforms, &self.world.facts(spot.id)).unwrap_or("{}");
        let mut bids = Vec::new();
        let covering = self.namesakes.covering[spot.id].iter().map(|&number| &self.namesakes.list[number]);
        for namesake in covering.filter(|namesake| namesake.sort != Sort::Waters) {
            let alone = if namesake.sort == Sort::Feature { FEATURE_WORTH } else { POLITICAL_WORTH };
            let worth = alone / libm::pow(namesake.members as f64, SHARING_POWER);
            let offset = namesake.offset(spot.point, grid);
            if namesake.members > MOST_FOR_A_BARE_NAME {
                bids.extend(self.directed(&namesake.name, offset, worth));
            } else {
                bids.extend(self.directed_and_bare(namesake.name.clone(), offset, worth));
            }
            if namesake.sort == Sort::Unit {
                let name = fill(landform, &[&namesake.name]);
                bids.extend(self.directed_and_bare(name, offset, UNIT_LANDFORM_SHARE * worth));
            }
        }
        for &(river, pixels) in &site.rivers {
            let river = &self.world.layers.rivers[river as usize];
            if river.name.is_empty() {
                continue;
            }
            let worth = RIVER_WORTH + RIVER_PIXEL_WORTH * f64::from(pixels.min(MOST_RIVER_PIXELS));
            let middle = grid.centre(river.pixels[river.pixels.len() / 2]);
            let radius_km = grid.distance_km(middle, grid.centre(river.pixels[0])).max(1.0) / 2.0;
            let offset = grid.offset_km(middle, spot.point).map(|km| km / radius_km);
            bids.extend(self.directed_and_bare(fill(&self.words.valley, &[&river.name]), offset, worth));
            bids.extend(self.directed_and_bare(fill(landform, &[&river.name]), offset, RIVER_LANDFORM_SHARE * worth));
        }
        for (lender, widths) in self.near(spot) {
            let [east, north] = grid.offset_km(lender.point, spot.point);
            let length = (east * east + north * north).sqrt().max(1e-9);
            let worth = 1.0 / (1.0 + FADING_PER_WIDTH * widths);
            bids.extend(self.directed_and_bare(fill(landform, &[lender.name]), [east / length, north / length], worth));
        }
        bids
    }

    /// The names on a location's shore and then those near it, each with its distance in widths and its worth.
    fn lands(&self, spot: Spot) -> impl Iterator<Item = (&str, f64, f64)> {
        let on_shore = self.namesakes.shores[spot.id].iter().map(|&land| &self.names[land]);
        let on_shore = on_shore.filter(|name| name.may_be_borrowed()).take(NEAR_NAMES).map(|name| (&*name.text, 0.0));
        let all = on_shore.chain(self.near(spot).map(|(lender, widths)| (lender.name, widths)));
        let worth = |rank: u32, widths: f64| SHORE_WORTH / (1.0 + widths) - RANK_LOSS * f64::from(rank);
        (0..).zip(all).map(move |(rank, (name, widths))| (name, widths, worth(rank, widths)))
    }

    fn in_nameless_waters(&self, spot: Spot) -> Vec<Bid> {
        let site = &self.world.sites[spot.id];
        let pattern = self.words.pattern_for(spot.kind);
        let word = pattern.replace("{}", "");
        let reads_well = |name: &str| !name.contains(word.trim());

        let rivers = site.rivers.iter().map(|&(river, _)| self.world.layers.rivers[river as usize].name.as_str());
        let stems =
            self.lands(spot).map(|(name, _, worth)| (name, worth)).chain(rivers.map(|name| (name, INFLOW_WORTH)));
        let mut bids = Vec::new();
        for (stem, worth) in stems.filter(|(stem, _)| !stem.is_empty() && reads_well(stem)) {
            bids.push(Bid::new(fill(pattern, &[stem]), worth / stem.split(' ').count() as f64));
        }
        for (lender, _) in self.near(spot).filter(|(lender, _)| reads_well(lender.name)) {
            let offset = self.world.board.grid.offset_km(lender.point, spot.point);
            let directed = self.words.directed(&fill(pattern, &[lender.name]), offset);
            bids.extend(directed.into_iter().map(|bid| bid.valued(|fit| LAST_RESORT_WORTH * fit)));
        }
        bids
    }

    fn in_named_waters(&self, spot: Spot, waters: &Namesake) -> Vec<Bid> {
        let (point, grid) = (spot.point, &self.world.board.grid);
        let mut bids = Vec::new();
        if waters.members == 1 {
            bids.push(Bid::new(&waters.name, WHOLE_WATERS_WORTH));
        } else if waters.members <= MOST_DIRECTED {
            let directed = self.words.directed(&waters.name, waters.offset(point, grid));
            bids.extend(directed.into_iter().map(|bid| bid.valued(|fit| DIRECTED_WATERS_WORTH + fit)));
        }
        for (land, widths, worth) in self.lands(spot) {
            if widths < OFFSHORE_WIDTHS && land != waters.name {
                bids.push(Bid::new(fill(&self.words.offshore, &[&waters.name, land]), worth));
            }
        }
        if waters.members <= MOST_DIRECTED {
            bids.push(Bid::new(&waters.name, BARE_WATERS_WORTH));
        }
        for digits in (0..3).filter(|_| grid.projection().is_some()) {
            let name = format!("{} {}", waters.name, bearings(point, digits));
            bids.push(Bid::new(name, LAST_RESORT_WORTH / (1 + digits) as f64));
        }
        bids
    }
}

/// A position as a sailor gives it.
fn bearings([lon, lat]: Point, digits: usize) -> String {
    let (north, east) = (if lat < 0.0 { 'S' } else { 'N' }, if lon < 0.0 { 'W' } else { 'E' });
    format!("{:.digits$}°{north} {:.digits$}°{east}", lat.abs(), lon.abs())
}
