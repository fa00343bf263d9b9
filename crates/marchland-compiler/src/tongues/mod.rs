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
/// A tongue has so many tries for a fit name, and so many attempts at a free one. Then the common one stands in, so names
/// never run out.
const TRIES: u64 = 24;
const ATTEMPTS: u64 = 48;
/// No name may hold these.
const UNFIT: &str = "anal anus arse bitch boob cock coon crap cum cunt dick dyke fag fart fuc fuk gook jizz kike nazi \
                     nig paki penis piss poo porn rape semen sex shit slut spic tit turd twat wank whor";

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

    /// For a location. Each `attempt` gives another.
    pub fn name(&self, place: Position, rng: HashRng, attempt: u64) -> String {
        self.fit_name(place, LONGEST, rng, attempt)
    }

    /// For a river.
    pub fn short_name(&self, place: Position, rng: HashRng, attempt: u64) -> String {
        self.fit_name(place, LONGEST_SHORT, rng, attempt)
    }

    fn fit_name(&self, place: Position, longest: usize, rng: HashRng, attempt: u64) -> String {
        let rng = rng.with(attempt);
        let remoteness = |(number, (home, _)): &(usize, &(Position, Tongue))| {
            (chord_km(place, *home) * (1.0 + BORDERLAND * rng.with_text("border").with(*number as u64).unit()))
                .to_bits()
        };
        let Some((_, (_, tongue))) = self.homelands.iter().enumerate().min_by_key(remoteness) else {
            return common_name(rng);
        };
        let word = |number: u64| match tongue {
            Tongue::Invented(phonology) => Some(phonology.word(longest < LONGEST, rng.with(number)))
                .filter(|it| (SHORTEST..=longest).contains(&it.chars().count())),
            Tongue::Imitated(imitation) if number < TRIES / 2 => imitation.word(rng.with(number)),
            Tongue::Imitated(imitation) => imitation.splice(rng.with(number)),
        };
        let own = (0..if attempt < ATTEMPTS { TRIES } else { 0 }).filter_map(word);
        own.chain((0..).map(|number| common_name(rng.with(number)))).find(|word| is_fit(word)).unwrap_or_default()
    }
}

fn is_fit(word: &str) -> bool {
    let folded = fold(word);
    let stutters =
        folded.as_bytes().windows(3).any(|it| it[0].is_ascii_alphabetic() && it[0] == it[1] && it[1] == it[2]);
    !stutters && !UNFIT.split(' ').any(|unfit| folded.contains(unfit))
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
        (0..200).map(|number| tongues.name(place, HashRng::new(number, purpose), 0)).collect()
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
    fn names_of_two_signs_are_imitated_too() {
        let list: Vec<String> =
            "北京 上海 天津 重庆 成都 武汉 西安 洛阳 苏州 长沙".split(' ').map(String::from).collect();
        let (tongues, [west, _]) = islands(std::slice::from_ref(&list), None);
        assert!(names(&tongues, west, "names").iter().all(|name| !name.is_ascii() && !list.contains(name)));
    }

    #[test]
    fn a_list_of_one_name_still_gives_many() {
        let (tongues, [west, _]) = islands(&[vec!["A".into()]], None);
        assert!(names(&tongues, west, "names").into_iter().collect::<BTreeSet<_>>().len() > 190);
    }
}
