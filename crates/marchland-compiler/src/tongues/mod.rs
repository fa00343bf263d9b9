//! Invented names. A world may have several tongues, each with a homeland, so that neighbours sound alike and far lands do not.

mod common;
mod imitation;
mod phonology;
mod styles;

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Position, Raster, chord_km};
use marchland_package::fold;
use serde::{Deserialize, Serialize};

pub(crate) use self::common::common_name;
use self::imitation::Imitation;
use self::phonology::Phonology;

/// The Earth's land would have so many tongues, and less land has fewer by the fourth root.
const ON_THE_EARTH: f64 = 14.0;
const EARTHS_LAND_KM2: f64 = 1.5e8;
/// A place that is at most this much further from another homeland than from the nearest may have a name from either.
const BORDERLAND: f64 = 0.12;
/// The most letters in a name, and in a short one.
const LONGEST: usize = 11;
const LONGEST_SHORT: usize = 7;
const SHORTEST: usize = 4;
/// A tongue has so many tries for a fit name, and then the common one stands in. So names never run out.
const TRIES: u64 = 24;
const BORROWED_ONE_IN: u64 = 400;
/// No name may hold these.
const UNFIT: [&str; 28] = [
    "anal", "anus", "arse", "cock", "coon", "cum", "cunt", "dick", "dyke", "fag", "fart", "fuc", "fuk", "gook", "kike",
    "kkk", "nazi", "nig", "penis", "piss", "poo", "porn", "rape", "semen", "sex", "shit", "slut", "tit",
];

#[derive(Debug, Hash)]
pub(crate) struct TonguePlan {
    /// Without it, as many as suit the land.
    pub count: Option<u32>,
    pub seed: u64,
}

#[derive(Debug, Serialize, Deserialize)]
enum Tongue {
    Invented(Phonology),
    Imitated(Imitation),
}

/// With none, every name is in the common tongue.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tongues {
    /// Each with the middle of its homeland.
    homelands: Vec<(Position, Tongue)>,
}

impl Tongues {
    /// Each of the `lists` is imitated by one tongue. If the plan asks for more than that, the others are invented.
    pub fn over(land: &Raster<f32>, grid: &Grid, lists: &[Vec<String>], plan: &TonguePlan) -> Self {
        let rng = HashRng::new(plan.seed, "tongues");
        let rows =
            (0..grid.height).map(|y| grid.run_km2(y, 0..1) * land.row(y).iter().map(|&it| f64::from(it)).sum::<f64>());
        let suiting = (ON_THE_EARTH * (rows.sum::<f64>() / EARTHS_LAND_KM2).sqrt().sqrt()).max(2.0) as usize;
        let count =
            plan.count.map_or(if lists.is_empty() { suiting } else { 0 }, |count| count as usize).max(lists.len());
        let imitated = lists.iter().map(|list| Tongue::Imitated(Imitation::of(list)));
        let tongues = imitated.chain(Phonology::many(rng).map(Tongue::Invented));
        Self { homelands: marchland_nature::centres(count, land, grid, rng).into_iter().zip(tongues).collect() }
    }

    pub fn is_common(&self) -> bool {
        self.homelands.is_empty()
    }

    /// For a location.
    pub fn name(&self, place: Position, rng: HashRng) -> String {
        self.fit_name(place, LONGEST, rng)
    }

    /// For a river.
    pub fn short_name(&self, place: Position, rng: HashRng) -> String {
        self.fit_name(place, LONGEST_SHORT, rng)
    }

    fn fit_name(&self, place: Position, longest: usize, rng: HashRng) -> String {
        let remoteness = |(number, (home, _)): &(usize, &(Position, Tongue))| {
            (chord_km(place, *home) * (1.0 + BORDERLAND * rng.with_text("border").with(*number as u64).unit()))
                .to_bits()
        };
        let Some((_, (_, tongue))) = self.homelands.iter().enumerate().min_by_key(remoteness) else {
            return common_name(rng);
        };
        let word = |attempt: u64| match tongue {
            Tongue::Invented(phonology) => Some(phonology.word(longest < LONGEST, rng.with(attempt)))
                .filter(|it| (SHORTEST..=longest).contains(&it.chars().count())),
            Tongue::Imitated(imitation) => imitation.word(rng.with(attempt)),
        };
        let is_decent = |word: &String| !UNFIT.iter().any(|unfit| fold(word).contains(unfit));
        let tries = if rng.with_text("loan").bits().is_multiple_of(BORROWED_ONE_IN) { 0 } else { TRIES };
        (0..tries).filter_map(word).find(is_decent).unwrap_or_else(|| common_name(rng))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Two islands, at the ends of a strip.
    fn islands(lists: &[Vec<String>], count: Option<u32>) -> (Tongues, [Position; 2]) {
        let grid = Grid::flat([40, 8], 100.0, false);
        let land = Raster::from_fn(grid.size(), |[x, _]| f32::from(!(8..32).contains(&x)));
        let ends = [4.0, 36.0].map(|x| grid.position([x, 4.0]));
        (Tongues::over(&land, &grid, lists, &TonguePlan { count, seed: 3 }), ends)
    }

    fn names(tongues: &Tongues, place: Position, purpose: &str) -> Vec<String> {
        (0..200).map(|number| tongues.name(place, HashRng::new(number, purpose))).collect()
    }

    #[test]
    fn neighbours_share_their_endings_and_far_lands_do_not() {
        let (tongues, [west, east]) = islands(&[], Some(2));
        let ending = |name: &String| name[name.len() - 3..].to_owned();
        let own: BTreeSet<String> = names(&tongues, west, "first").iter().map(ending).collect();
        let shared = |place| names(&tongues, place, "second").iter().filter(|name| own.contains(&ending(name))).count();
        assert!(shared(west) > 150 && shared(east) < 50, "{} and {}", shared(west), shared(east));
    }

    #[test]
    fn a_list_is_imitated_and_not_copied() {
        let list = "Ελάτεια Ερέτρια Μέγαρα Μαντίνεια Τεγέα Τανάγρα Νεμέα Λαμία Λάρισα Μεθώνη Κορώνη Ελευσίνα";
        let list: Vec<String> = list.split(' ').map(String::from).collect();
        let (tongues, [west, _]) = islands(std::slice::from_ref(&list), None);
        let new: BTreeSet<String> = names(&tongues, west, "names").into_iter().collect();
        assert!(new.iter().filter(|name| name.chars().all(|letter| list.concat().contains(letter))).count() > 100);
        assert!(list.iter().all(|name| !new.contains(name)));
    }

    #[test]
    fn a_list_of_one_name_still_gives_many() {
        let (tongues, [west, _]) = islands(&[vec!["A".into()]], None);
        assert!(names(&tongues, west, "names").into_iter().collect::<BTreeSet<_>>().len() > 190);
    }
}
