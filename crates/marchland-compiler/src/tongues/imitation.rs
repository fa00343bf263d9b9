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
    /// In order.
    examples: Vec<String>,
    /// The fewest and the most letters of the examples.
    lengths: [usize; 2],
}

impl Imitation {
    pub fn of(list: &[String]) -> Self {
        let examples = Vec::from_iter(list.iter().map(|name| name.replace(EDGE, " ")).collect::<BTreeSet<_>>());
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
                return self.if_new(word);
            }
            word.push(letter);
            last = [last[1], letter];
        }
        None
    }

    /// The first half of one example and the second of another, for a list whose letters seldom recur.
    pub fn splice(&self, rng: HashRng) -> Option<String> {
        let example = |which: u64| self.examples.get((rng.with(which).unit() * self.examples.len() as f64) as usize);
        let (head, tail) = (example(0)?, example(1)?);
        let half = |name: &str| name.chars().count() / 2;
        self.if_new(head.chars().take(half(head).max(1)).chain(tail.chars().skip(half(tail).max(1))).collect())
    }

    fn if_new(&self, word: String) -> Option<String> {
        Some(word).filter(|word| word.chars().count() >= self.lengths[0] && self.examples.binary_search(word).is_err())
    }
}
