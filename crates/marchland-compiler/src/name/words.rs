//! Making names from the recipe's words.

use std::f64::consts::TAU;
use std::ops::Deref;

use marchland_package::Kind;
use marchland_recipe::tables::NameSettings;
use marchland_recipe::{Facts, TypeRule};

use super::NamePlan;
use super::auction::Bid;
use crate::sources::Town;

/// Nearer the middle than this, in radii of the namesake, "central" fits better than a direction.
const CENTRAL_RADIUS: f64 = 0.7;
/// Beyond this, a part may be called far.
const FAR_RADIUS: f64 = 0.9;
/// How many eighths of a turn a direction reaches. The four plain ones read best, so they get the wider sectors.
const PLAIN_SECTOR: f64 = 1.6;
const DIAGONAL_SECTOR: f64 = 0.9;
/// A direction that fits worse is not offered.
const LEAST_FIT: f64 = 0.2;

/// A pattern with a name in place of each `{}`.
pub(super) fn fill(pattern: &str, names: &[&str]) -> String {
    let mut filled = String::with_capacity(pattern.len() + names.iter().map(|name| name.len()).sum::<usize>());
    for (index, words) in pattern.split("{}").enumerate() {
        filled += words;
        filled += names.get(index).unwrap_or(&"");
    }
    filled
}

#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    settings: &'a NameSettings,
    year: i32,
}

impl Deref for Words<'_> {
    type Target = NameSettings;

    fn deref(&self) -> &NameSettings {
        self.settings
    }
}

impl<'a> Words<'a> {
    pub fn of(plan: &NamePlan<'a>) -> Self {
        Self { settings: plan.names, year: plan.year }
    }

    /// A source's name as a player should read it in the map's year.
    pub fn tidy(self, name: &'a str) -> &'a str {
        let stem = |pattern: &String| {
            let (before, after) = pattern.split_once("{}")?;
            name.strip_prefix(before)?.strip_suffix(after).filter(|stem| !stem.trim().is_empty())
        };
        let respelled = || self.settings.respell.get(name).map(String::as_str);
        self.formerly(name).or_else(respelled).or_else(|| self.shorten.iter().find_map(stem)).unwrap_or(name)
    }

    pub fn formerly(self, name: &str) -> Option<&'a str> {
        let applying = self.settings.former.iter().filter(|former| self.year <= former.until && former.name == name);
        applying.min_by_key(|former| former.until).map(|former| former.was.as_str())
    }

    /// The recipe's own word wins over a chronicle's.
    pub fn of_town(self, town: &'a Town) -> &'a str {
        self.formerly(&town.name).unwrap_or_else(|| self.tidy(town.called.as_deref().unwrap_or(&town.name)))
    }

    /// The patterns for land of some sort, from the best down.
    pub fn landforms(self, facts: &Facts) -> Vec<&'a str> {
        let fitting = self.settings.landforms.iter().rev().filter(|rule| rule.when.holds(facts));
        fitting.map(TypeRule::name).collect()
    }

    /// Whether a name reads well in a pattern. It does not if it ends in a word of a pattern already, as "Black Hills" does.
    pub fn takes(self, name: &str, pattern: &str) -> bool {
        let last = name.rsplit_once(' ').map(|(_, last)| last);
        let is_generic = |last: &str| self.generic_words.iter().any(|word| word == last);
        pattern == "{}"
            || !last.is_some_and(is_generic) && !pattern.split(' ').any(|word| name.split(' ').any(|own| own == word))
    }

    /// What makes a name of its own into that of a sea or a lake.
    pub fn pattern_for(self, kind: Kind) -> &'a str {
        match kind {
            Kind::Land => "{}",
            Kind::Sea => &self.settings.sea,
            Kind::Lake => &self.settings.lake,
        }
    }

    /// For each word of a name, whether it is a direction.
    pub fn directions_in(self, name: &'a str) -> impl Iterator<Item = bool> {
        let is_direction = move |word| self.direction_words.iter().any(|known| known.eq_ignore_ascii_case(word));
        name.split([' ', '-']).map(is_direction)
    }

    /// Names for something that lies at `offset` from the middle of its namesake, in units of the namesake's radius,
    /// each with how well it fits from 0 to 1. There are none for a name that has a direction already.
    pub fn directed(self, name: &str, offset: [f64; 2]) -> Vec<Bid> {
        let has_direction = self.directions_in(name).any(|is_direction| is_direction);
        if has_direction { Vec::new() } else { self.sectors(name, offset) }
    }

    /// As [`directed`](Self::directed), for any name. Oceans can bear it: there is an Eastern North Pacific.
    pub fn sectors(self, name: &str, [east, north]: [f64; 2]) -> Vec<Bid> {
        let distance = (east * east + north * north).sqrt() / CENTRAL_RADIUS;
        let eighths = libm::atan2(north, east) / TAU * 8.0;
        let toward = |eighth: f64| {
            let width = if eighth % 2.0 == 0.0 { PLAIN_SECTOR } else { DIAGONAL_SECTOR };
            let fit = (1.0 - (eighths - eighth).abs() / width) * distance.min(1.0);
            (&self.settings.directions[eighth.rem_euclid(8.0) as usize], fit)
        };
        let patterns =
            [(&self.settings.central, 1.0 - distance), toward(eighths.floor()), toward(eighths.floor() + 1.0)];
        let fitting = patterns.into_iter().filter(|&(_, fit)| fit > LEAST_FIT);
        fitting.map(|(pattern, fit)| Bid { name: fill(pattern, &[name]), worth: fit }).collect()
    }

    /// As [`directed`](Self::directed), for the outer parts. The farther out, the better they fit.
    pub fn far(self, name: &str, [east, north]: [f64; 2]) -> Vec<Bid> {
        let radii = (east * east + north * north).sqrt();
        let directed = self.directed(name, [east, north]).into_iter().filter(|_| radii > FAR_RADIUS);
        directed.map(|bid| Bid::new(fill(&self.far, &[&bid.name]), bid.worth * radii / (1.0 + radii))).collect()
    }
}
