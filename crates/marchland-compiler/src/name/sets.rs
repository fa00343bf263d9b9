//! The names that a set of locations bids for, as a group or a merged region does.
//!
//! Likeness is the share of all the locations of a set and a namesake that they have in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use marchland_geo::Point;
use marchland_package::Kind;

use super::auction::Bid;
use super::namesakes::{Namesake, Sort, middle};
use super::words::{Words, fill};
use super::{NamePlan, Namesakes};
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;

/// A set takes a namesake's name outright at this likeness, and bids that much more for it.
pub(super) const SAME: f64 = 0.58;
const OUTRIGHT_BONUS: f64 = 0.1;
/// At this likeness it may still, at a share of the worth, but a name with a direction is better.
const ALIKE: f64 = 0.35;
const ALIKE_SHARE: f64 = 0.6;
/// For an old land this likeness will do. The name is worth the second, and the third more at full likeness.
const ROUGHLY: f64 = 0.2;
const ROUGH_WORTH: f64 = 0.3;
const ROUGH_LIKENESS_WORTH: f64 = 0.4;
/// It takes the name with a direction if this share of it lies in the namesake, and with less at half the worth.
const MOSTLY: f64 = 0.65;
/// It takes no direction if it is this much of the namesake.
const NEARLY_ALL: f64 = 0.8;
/// A name with a direction is worth this, and the second more at full likeness.
const DIRECTED_WORTH: f64 = 0.2;
const DIRECTED_LIKENESS_WORTH: f64 = 0.45;
/// The share of that for any direction that fits at all, and the rest for a perfect fit.
const ANY_FIT_SHARE: f64 = 0.7;
const PERFECT_FIT_SHARE: f64 = 0.3;
/// A sort's bonus counts in full from a likeness of one in this many.
const BONUS_RAMP: f64 = 4.0;
/// The second of two namesakes must hold this share of the set, and two names are this much clumsier than one.
const LEAST_SECOND_SHARE: f64 = 0.2;
const PAIR_LOSS: f64 = 0.22;
/// A merged region is what its parts are, but a group of small locations is better called after its chief part alone.
const GROUP_PAIR_SHARE: f64 = 0.4;
/// A namesake that has fewer than this share of a set's people loses its worth, down to the second share of it.
const ENOUGH_PEOPLE: f64 = 0.5;
const EMPTY_SHARE: f64 = 0.1;
/// For a namesake that lies within the set and has all its people.
const HEARTLAND_WORTH: f64 = 0.45;
/// A stretch of sea is less known than the sea itself.
const STRETCH_SHARE: f64 = 0.3;
/// Lakes named after their shores: the least worth, which beats any one lake's name; the part that does not depend on
/// how much of that land the shores are; and what a perfect direction adds to [`ANY_FIT_SHARE`].
const LAKES_WORTH: f64 = 0.06;
const SHORES_WORTH: f64 = 0.3;
const LAKES_FIT_SHARE: f64 = 0.2;
/// A province is well named after its chief town. A larger set is so only when nothing else fits, or after the next two.
const CHIEF_OF_PROVINCE_WORTH: f64 = 0.45;
const CHIEF_WORTHS: [f64; 3] = [0.05, 0.02, 0.01];

/// What a set may be named after in each of its locations.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Notable<'a> {
    pub name: &'a str,
    pub population: Option<u64>,
}

/// A namesake, and the weight of a set's locations that lie in it.
#[derive(Clone, Copy)]
struct Overlap<'a> {
    namesake: &'a Namesake,
    shared: f64,
    /// How many of the set's people live there, and what share of them that is.
    people: f64,
    share_of_people: f64,
}

pub(crate) struct SetBidder<'a> {
    pub world: &'a World,
    pub namesakes: &'a Namesakes,
    pub notables: &'a ByLocation<Notable<'a>>,
    pub plan: &'a NamePlan<'a>,
    /// Whether the sets are of the lowest level, and so too small to be named after two things.
    pub is_lowest: bool,
}

impl SetBidder<'_> {
    pub fn bids(&self, kind: Kind, members: &[LocationId]) -> Vec<Bid> {
        let overlaps = self.overlaps(members);
        let centre = self.heart(members);
        let size: f64 = members.iter().map(|&id| self.namesakes.weights[id]).sum();
        let is_several_lakes = kind == Kind::Lake && size > 1.0 && overlaps.first().is_none_or(|it| it.shared < size);
        let mut bids = Vec::new();
        if is_several_lakes {
            bids = self.after_shores(members, centre);
        } else {
            for &overlap in &overlaps {
                let is_stretch = kind == Kind::Sea && overlap.namesake.sort == Sort::Land;
                let own = self.after_one(overlap, size, centre).into_iter();
                bids.extend(own.map(|bid| bid.valued(|worth| if is_stretch { STRETCH_SHARE * worth } else { worth })));
            }
            if !self.is_lowest {
                bids.extend((0..overlaps.len()).filter_map(|rank| self.after_two(&overlaps[rank..], size)));
            }
        }
        let seas =
            overlaps.iter().filter(|it| kind == Kind::Sea && it.namesake.sort == Sort::Waters && !self.is_lowest);
        bids.extend(
            seas.map(|it| {
                Bid::new(&it.namesake.name, CHIEF_WORTHS[0] * (1.0 + it.shared / it.namesake.size.max(size)))
            }),
        );
        let mut worths = CHIEF_WORTHS;
        if kind == Kind::Land && self.is_lowest {
            worths[0] = CHIEF_OF_PROVINCE_WORTH;
        }
        bids.extend(
            self.chiefs(members).into_iter().zip(worths).map(|(id, worth)| Bid::new(self.notables[id].name, worth)),
        );
        bids
    }

    /// What the recipe calls something in the map's year.
    pub fn in_year<'n>(&'n self, name: &'n str) -> &'n str {
        Words::of(self.plan).formerly(name).unwrap_or(name)
    }

    /// A set's locations from the most notable down: by people, and then by area.
    pub fn chiefs(&self, members: &[LocationId]) -> Vec<LocationId> {
        let mut ids = members.to_vec();
        ids.sort_by_cached_key(|&id| Reverse((self.notables[id].population, self.world.sites[id].area_km2.to_bits())));
        ids
    }

    /// The namesakes of some locations, from the one with the most of them down.
    fn overlaps(&self, members: &[LocationId]) -> Vec<Overlap<'_>> {
        let people_of = |id: LocationId| self.notables[id].population.unwrap_or(0) as f64;
        let mut weights: BTreeMap<usize, [f64; 2]> = BTreeMap::new();
        for &id in members {
            for &number in &self.namesakes.covering[id] {
                let [shared, people] = weights.entry(number).or_default();
                *shared += self.namesakes.weights[id];
                *people += people_of(id);
            }
        }
        let all: f64 = members.iter().map(|&id| people_of(id)).sum();
        let overlap = |(number, [shared, people]): (usize, [f64; 2])| {
            let share_of_people = if all > 0.0 { people / all } else { 1.0 };
            Overlap { namesake: &self.namesakes.list[number], shared, people, share_of_people }
        };
        let mut overlaps: Vec<Overlap> = weights.into_iter().map(overlap).collect();
        overlaps.sort_by(|a, b| b.shared.total_cmp(&a.shared));
        overlaps
    }

    fn after_one(&self, overlap: Overlap, size: f64, centre: Point) -> Vec<Bid> {
        let Overlap { namesake, shared, people, share_of_people } = overlap;
        let (words, bonus, is_water) = (Words::of(self.plan), namesake.sort.bonus(), namesake.sort == Sort::Waters);
        let likeness = shared / (size + namesake.size - shared);
        let mut bids = Vec::new();
        if likeness >= ALIKE || is_water && shared > MOSTLY * namesake.size {
            let is_outright = likeness >= SAME && shared >= MOSTLY * namesake.size;
            let worth = if is_outright { likeness + OUTRIGHT_BONUS } else { ALIKE_SHARE * likeness };
            bids.push(Bid::new(&namesake.name, bonus + worth));
        }
        // Old lands have no exact borders, so a group that is roughly one is called after it.
        if namesake.sort == Sort::Land && likeness >= ROUGHLY && shared > namesake.size / 2.0 {
            bids.push(Bid::new(&namesake.name, ROUGH_WORTH + ROUGH_LIKENESS_WORTH * likeness));
        }
        let takes_directions = !matches!(namesake.sort, Sort::State | Sort::Subregion);
        if shared / size >= ALIKE && shared < NEARLY_ALL * namesake.size && takes_directions {
            let offset = namesake.offset(centre, &self.world.board.grid);
            let directed =
                if is_water { words.sectors(&namesake.name, offset) } else { words.directed(&namesake.name, offset) };
            let full = DIRECTED_WORTH + DIRECTED_LIKENESS_WORTH * likeness + bonus * (BONUS_RAMP * likeness).min(1.0);
            let worth = if shared / size >= MOSTLY { full } else { full / 2.0 };
            bids.extend(
                directed.into_iter().map(|bid| bid.valued(|fit| worth * (ANY_FIT_SHARE + PERFECT_FIT_SHARE * fit))),
            );
        }
        // Whatever else it holds, a set may be called after the land in which its people live, if it has all of that.
        if people > NEARLY_ALL * namesake.people && shared > ALIKE * namesake.size && namesake.sort != Sort::State {
            bids.push(Bid::new(
                &namesake.name,
                bonus + HEARTLAND_WORTH * share_of_people.min(2.0 * likeness).max(share_of_people / 2.0),
            ));
        }
        bids.into_iter().map(|bid| bid.valued(|worth| worth * heed(share_of_people))).collect()
    }

    /// The middle of a set. That of a merged region is halfway to where its people are.
    fn heart(&self, members: &[LocationId]) -> Point {
        let (grid, centre) = (&self.world.board.grid, middle(members, self.world));
        let people = |id: LocationId| self.notables[id].population.unwrap_or(0) as f64;
        let all: f64 = members.iter().map(|&id| people(id)).sum();
        if !self.is_merged() || all == 0.0 {
            return centre;
        }
        let lived =
            |axis: usize| members.iter().map(|&id| self.world.sites[id].centre[axis] * people(id) / all).sum::<f64>();
        grid.point_under([0, 1, 2].map(|axis| grid.position(centre)[axis].midpoint(lived(axis))))
    }

    fn is_merged(&self) -> bool {
        !self.world.board.is_fine_grained()
    }

    /// The first of `overlaps` together with the next of its sort.
    fn after_two(&self, overlaps: &[Overlap], size: f64) -> Option<Bid> {
        let (first, rest) = overlaps
            .split_first()
            .filter(|(first, _)| ![Sort::Feature, Sort::State, Sort::Land].contains(&first.namesake.sort))?;
        let one = first.namesake;
        let second = rest.iter().find(|it| it.namesake.sort == one.sort && it.namesake.name != one.name)?;
        let (other, both) = (second.namesake, first.shared + second.shared);
        let likeness = both / (size + one.size + other.size - both);
        let joint = self.plan.names.pair.replace("{}", "");
        let share_a_word = one.name.split(' ').any(|word| other.name.split(' ').any(|it| it == word));
        let reads_well = !one.name.contains(&joint) && !other.name.contains(&joint) && !share_a_word;
        (second.shared / size >= LEAST_SECOND_SHARE && likeness >= ALIKE && reads_well).then(|| {
            let worth =
                (likeness + one.sort.bonus() - PAIR_LOSS) * heed(first.share_of_people + second.share_of_people);
            Bid::new(
                fill(&self.plan.names.pair, &[&one.name, &other.name]),
                worth * if self.is_merged() { 1.0 } else { GROUP_PAIR_SHARE },
            )
        })
    }

    /// Several lakes are named after the smallest land that holds most of them.
    fn after_shores(&self, members: &[LocationId], centre: Point) -> Vec<Bid> {
        let shores: Vec<LocationId> =
            members.iter().filter_map(|&id| self.namesakes.shores[id].first().copied()).collect();
        let mut bids = Vec::new();
        for Overlap { namesake: land, shared, .. } in
            self.overlaps(&shores).into_iter().filter(|it| it.namesake.sort != Sort::State)
        {
            let share = shared / shores.len() as f64;
            let worth = share * share * (SHORES_WORTH + shared / land.size);
            let directed = Words::of(self.plan).directed(&land.name, land.offset(centre, &self.world.board.grid));
            let directed = directed.into_iter().map(|bid| bid.valued(|fit| ANY_FIT_SHARE + LAKES_FIT_SHARE * fit));
            for stem in directed.chain([Bid::new(&land.name, 1.0)]) {
                bids.push(Bid::new(fill(&self.plan.names.lakes, &[&stem.name]), LAKES_WORTH + worth * stem.worth));
            }
        }
        bids
    }
}

/// The share of its worth that a name keeps, if it stands for a share of the set's people.
fn heed(share_of_people: f64) -> f64 {
    EMPTY_SHARE + (1.0 - EMPTY_SHARE) * (share_of_people / ENOUGH_PEOPLE).min(1.0)
}
