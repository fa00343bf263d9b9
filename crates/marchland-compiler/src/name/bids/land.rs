//! What land is called: after what covers it, its rivers and the names near it.

use super::{Bidder, Round, Spot};
use crate::name::auction::Bid;
use crate::name::namesakes::Sort;
use crate::name::words::fill;

/// Each later landform, for a location that has several, is worth this share of the one before.
const LANDFORM_FADING: f64 = 0.7;
/// A desert or a range says more about a place than the unit that it lies in.
const FEATURE_WORTH: f64 = 1.3;
const POLITICAL_WORTH: f64 = 0.9;
/// A land's name reads best with a landform. A state's is a last resort, since its borders soon change.
const LAND_WORTH: f64 = 1.0;
const LAND_LANDFORM_SHARE: f64 = 1.15;
const STATE_WORTH: f64 = 0.15;
/// A wall is best named for its range, and only then for a town below it.
const WALL_FEATURE_WORTH: f64 = 2.5;
const WALL_TOWN_WORTH: f64 = 0.35;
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

impl Bidder<'_> {
    pub(super) fn on_land(&self, spot: Spot, round: Round) -> Vec<Bid> {
        let (plot, grid) = (self.world.board.plot(spot.id), &self.world.board.grid);
        let mut landforms = match plot.is_pass() {
            true => vec![self.words.pass.as_str()],
            false => self.words.landforms(&self.world.facts(spot.id)),
        };
        landforms.truncate(round.landforms);
        landforms.extend(landforms.is_empty().then_some("{}"));
        let with_landforms = |bids: &mut Vec<Bid>, stem: &str, offset: [f64; 2], mut worth: f64| {
            for landform in landforms.iter().filter(|landform| self.words.takes(stem, landform)) {
                let name = fill(landform, &[stem]);
                match plot.is_pass() && round.is_first() {
                    true => bids.push(Bid::new(name, worth / stem.split(' ').count() as f64)),
                    false => bids.extend(self.directed_and_bare(name, offset, worth)),
                }
                worth *= LANDFORM_FADING;
            }
        };

        let mut bids = Vec::new();
        for namesake in self.namesakes.covering[spot.id].iter().map(|&number| &self.namesakes.list[number]) {
            let (alone, landform_share) = match namesake.sort {
                Sort::Waters | Sort::Subregion | Sort::Peak => continue,
                Sort::Unit | Sort::Region | Sort::Country | Sort::State if plot.is_pass() => continue,
                Sort::Feature if plot.is_wall() => (WALL_FEATURE_WORTH, None),
                Sort::Feature => (FEATURE_WORTH, None),
                Sort::Land => (LAND_WORTH, Some(LAND_LANDFORM_SHARE)),
                Sort::Unit => (POLITICAL_WORTH, Some(UNIT_LANDFORM_SHARE)),
                Sort::Region | Sort::Country => (POLITICAL_WORTH, None),
                Sort::State if round.reach == 1.0 => continue,
                Sort::State => (STATE_WORTH, None),
            };
            let worth = alone / libm::pow(namesake.members as f64, SHARING_POWER);
            let offset = namesake.offset(spot.point, grid);
            if plot.is_wall() && namesake.sort == Sort::Feature {
                bids.extend(
                    self.words.far(&namesake.name, offset).into_iter().map(|bid| bid.valued(|fit| worth * fit / 2.0)),
                );
            }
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
            if !plot.is_wall() && !plot.is_pass() && self.words.takes(name, &self.words.valley) {
                bids.extend(self.directed_and_bare(fill(&self.words.valley, &[name]), offset, worth));
            }
            with_landforms(&mut bids, name, offset, RIVER_LANDFORM_SHARE * worth);
        }
        for (lender, widths) in self.near(spot, round) {
            let [east, north] = grid.offset_km(lender.point, spot.point);
            let length = (east * east + north * north).sqrt().max(1e-9);
            let worth = if plot.is_wall() { WALL_TOWN_WORTH } else { 1.0 } / (1.0 + FADING_PER_WIDTH * widths);
            with_landforms(&mut bids, lender.name, [east / length, north / length], worth);
        }
        bids
    }
}
