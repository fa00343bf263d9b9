//! New names in the manner of a list: each letter is one that follows the last two somewhere in it.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::hash::HashRng;
use serde::{Deserialize, Serialize};

/// Stands before and after each name.
const EDGE: char = '\n';
/// A list has too few pairs of letters to make many names, so one letter in so many of its names follows only the last.
const LOOSENESS: f64 = 6.0;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Imitation {
    /// The letters that follow two letters, and one, as often as they do.
    after_two: BTreeMap<[char; 2], Vec<char>>,
    after_one: BTreeMap<char, Vec<char>>,
    examples: BTreeSet<String>,
    /// The fewest and the most letters of the examples.
    lengths: [usize; 2],
}

impl Imitation {
    pub fn of(list: &[String]) -> Self {
        let examples: BTreeSet<String> = list.iter().map(|name| name.replace(EDGE, " ")).collect();
        let (mut after_two, mut after_one) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for name in &examples {
            let mut last = [EDGE; 2];
            for letter in name.chars().chain([EDGE]) {
                after_two.entry(last).or_default().push(letter);
                after_one.entry(last[1]).or_default().push(letter);
                last = [last[1], letter];
            }
        }
        let lengths = || examples.iter().map(|name| name.chars().count());
        Self { lengths: [lengths().min().unwrap_or(0), lengths().max().unwrap_or(0)], after_two, after_one, examples }
    }

    /// Nothing if it comes out too short, too long, or as one of the examples.
    pub fn word(&self, rng: HashRng) -> Option<String> {
        let loose_share = (LOOSENESS / self.examples.len() as f64).min(0.5);
        let (mut word, mut last) = (String::new(), [EDGE; 2]);
        for length in 0..=self.lengths[1] {
            let rng = rng.with(length as u64);
            let strict = self.after_two.get(&last).filter(|_| rng.with(0).unit() >= loose_share);
            let choices = strict.or(self.after_one.get(&last[1]))?;
            let letter = choices[(rng.bits() % choices.len() as u64) as usize];
            if letter == EDGE {
                return Some(word).filter(|word| length >= self.lengths[0] && !self.examples.contains(word));
            }
            word.push(letter);
            last = [last[1], letter];
        }
        None
    }
}
