//! An invented tongue: the sounds of one style, with its own favourites among them.

use marchland_geo::hash::HashRng;
use serde::{Deserialize, Serialize};

use super::styles::{STYLES, Style};

/// A tongue keeps this share of its style's sounds, so that two of one style are dialects.
const KEPT: f64 = 0.8;

/// In each list, the earlier are the commoner.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Phonology {
    onsets: Vec<String>,
    vowels: Vec<String>,
    bridges: Vec<String>,
    endings: Vec<String>,
    /// The share of names that have a syllable more.
    long_share: f64,
}

impl Phonology {
    /// Without end. Each style comes once before any comes again.
    pub fn many(rng: HashRng) -> impl Iterator<Item = Self> {
        let mut styles: Vec<&Style> = STYLES.iter().collect();
        styles.sort_by_key(|style| rng.with_text(style.onsets));
        (0..).zip(styles.into_iter().cycle()).map(move |(number, style)| Self::of(style, rng.with(number)))
    }

    fn of(style: &Style, rng: HashRng) -> Self {
        let favourites = |sounds: &str| {
            // A dash stands for no sound at all.
            let mut sounds: Vec<(usize, &str)> =
                sounds.split(' ').map(|sound| sound.trim_matches('-')).enumerate().collect();
            sounds.sort_by_key(|&(number, sound)| rng.with_text(sound).with(number as u64));
            sounds.truncate((KEPT * sounds.len() as f64).ceil() as usize);
            sounds.into_iter().map(|(_, sound)| sound.to_owned()).collect()
        };
        let [onsets, vowels, bridges, endings] =
            [style.onsets, style.vowels, style.bridges, style.endings].map(favourites);
        Self { onsets, vowels, bridges, endings, long_share: style.long_share }
    }

    pub fn word(&self, is_short: bool, rng: HashRng) -> String {
        let is_long = !is_short && rng.with(0).unit() < self.long_share;
        let middle = [&self.vowels, &self.bridges].into_iter().cycle().take(if is_long { 4 } else { 2 });
        let parts = [&self.onsets].into_iter().chain(middle).chain([&self.endings]);
        let pick = |(number, sounds): (u64, &'_ Vec<String>)| {
            let chance = rng.with(number).unit();
            sounds[(chance * (0.5 + 0.5 * chance) * sounds.len() as f64) as usize].clone()
        };
        let word: String = (1..).zip(parts).map(pick).collect();
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}
