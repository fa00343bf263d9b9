//! Name: what a player reads, and the keys that a game's scripts use.
//!
//! Whatever has no settlement to be named after makes bids for names from its surroundings, and each name goes to
//! its best bid.

mod auction;
mod gazetteer;
mod groups;
mod invented;
mod keys;
mod locations;

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use self::gazetteer::Gazetteer;
pub(crate) use self::groups::{name_groups, name_regions};
pub(crate) use self::invented::invent;
pub(crate) use self::locations::name_locations;
use crate::recipe::TypeRule;
use crate::recipe::values::Key;

/// The words from which names are made. In a pattern, `{}` stands for a name.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    /// Patterns for the eight directions, from the east anticlockwise.
    directions: [String; 8],
    central: String,
    /// For two namesakes at once.
    pair: String,
    /// For a sea and the land nearest to a part of it.
    offshore: String,
    /// For a lake that has no name of its own.
    lake: String,
    /// For a group of lakes, after the land that they lie in.
    lakes: String,
    /// For a sea that has none.
    sea: String,
    /// For the land along a river.
    valley: String,
    /// Rules whose types are patterns, for land that is named after something nearby.
    pub landforms: Vec<TypeRule>,
    /// A name with one of these words takes no direction before it.
    direction_words: Vec<String>,
    /// Values of `kind` in `place_names` that name nothing.
    ignored_kinds: Vec<String>,
    /// Patterns that are cut down to their `{}` in the names of units and settlements.
    shorten: Vec<String>,
    /// Better names for some units, regions and features.
    respell: BTreeMap<String, String>,
    /// Whether a unit that is named only by a direction gets its country's name after it.
    qualify: bool,
    /// What some towns were called before.
    former: Vec<Former>,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Former {
    #[serde(rename = "key")]
    _key: Key,
    name: String,
    was: String,
    /// The last year of the old name.
    until: i32,
}

fn fill(pattern: &str, names: &[&str]) -> String {
    pattern
        .split("{}")
        .zip(names.iter().chain([&""].into_iter().cycle()))
        .flat_map(|(words, name)| [words, name])
        .collect()
}

impl Settings {
    /// A source's name as a player should read it.
    fn tidy<'a>(&'a self, name: &'a str) -> &'a str {
        let stem = |pattern: &String| {
            let (before, after) = pattern.split_once("{}")?;
            name.strip_prefix(before)?.strip_suffix(after).filter(|stem| !stem.trim().is_empty())
        };
        self.respell.get(name).map(String::as_str).or_else(|| self.shorten.iter().find_map(stem)).unwrap_or(name)
    }

    /// A town's name in a year.
    fn of_town<'a>(&'a self, name: &'a str, year: i32) -> &'a str {
        let former = self
            .former
            .iter()
            .filter(|former| former.name == name && year <= former.until)
            .min_by_key(|former| former.until);
        former.map_or(self.tidy(name), |former| &former.was)
    }

    /// For each word of a name, whether it is a direction.
    fn directions_in(&self, name: &str) -> impl Iterator<Item = bool> {
        name.split([' ', '-']).map(|word| self.direction_words.iter().any(|known| known.eq_ignore_ascii_case(word)))
    }

    /// Names for something that lies at `offset` from the middle of its namesake, in units of the namesake's radius,
    /// each with how well it fits from 0 to 1. There are none for a name that has a direction already.
    fn directed(&self, name: &str, offset: [f64; 2]) -> Vec<(String, f64)> {
        if self.directions_in(name).any(|is_direction| is_direction) { Vec::new() } else { self.sectors(name, offset) }
    }

    /// As [`directed`](Self::directed), for any name. Oceans can bear it: there is an Eastern North Pacific.
    fn sectors(&self, name: &str, [east, north]: [f64; 2]) -> Vec<(String, f64)> {
        let distance = (east * east + north * north).sqrt();
        let eighths = libm::atan2(north, east) / TAU * 8.0;
        let mut names = vec![(fill(&self.central, &[name]), 1.0 - distance / 0.7)];
        for eighth in [eighths.floor(), eighths.floor() + 1.0] {
            // The four plain directions read best, so they get the wider sectors.
            let width = if eighth % 2.0 == 0.0 { 1.6 } else { 0.9 };
            let fit = (1.0 - (eighths - eighth).abs() / width) * (distance / 0.7).min(1.0);
            names.push((fill(&self.directions[eighth.rem_euclid(8.0) as usize], &[name]), fit));
        }
        names.retain(|&(_, fit)| fit > 0.2);
        names
    }
}
