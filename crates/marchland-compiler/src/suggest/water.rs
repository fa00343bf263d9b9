//! Shapes that are water, in a file that tiles both land and sea.

use std::collections::BTreeSet;

use marchland_formats::Features;

use super::columns::{self, folded};

const SEAS: [&str; 8] = ["ocean", "sea", "water", "marine", "deepwater", "shallowwater", "deepocean", "seazone"];
const LAKES: [&str; 2] = ["lake", "freshwater"];
/// Columns of yes and no, by what yes means.
const WET_FLAGS: [&str; 8] = ["water", "iswater", "ocean", "isocean", "sea", "issea", "lake", "islake"];
const DRY_FLAGS: [&str; 2] = ["land", "island"];
const YES: [&str; 3] = ["true", "1", "yes"];
const NO: [&str; 3] = ["false", "0", "no"];

/// A column, and its values that mean water.
pub(super) struct Water<'a> {
    pub column: &'a str,
    pub seas: Vec<&'a str>,
    pub lakes: Vec<&'a str>,
}

impl<'a> Water<'a> {
    /// Only a column of a few kinds counts, for there are counties called Ocean and Lake.
    pub fn find(features: &'a Features) -> Option<Self> {
        let mut found = Vec::new();
        for column in features.columns() {
            let values = columns::distinct(features, column);
            let among = |words: &[&str]| -> Vec<&str> {
                values.iter().copied().filter(|value| words.contains(&folded(value).as_str())).collect()
            };
            let (seas, lakes) = match folded(column).as_str() {
                flag if WET_FLAGS.contains(&flag) && !among(&YES).is_empty() => (among(&YES), Vec::new()),
                flag if DRY_FLAGS.contains(&flag) && !among(&NO).is_empty() => (among(&NO), Vec::new()),
                _ => (among(&SEAS), among(&LAKES)),
            };
            if !seas.is_empty() && seas.len() + lakes.len() < values.len() && values.len() * 2 <= features.len() {
                found.push(Self { column, seas, lakes });
            }
        }
        found.into_iter().rev().max_by_key(|water| water.rows(features, &water.values()).len())
    }

    pub fn values(&self) -> Vec<&'a str> {
        [&self.seas[..], &self.lakes[..]].concat()
    }

    /// Whether each shape of water has a name that no land has.
    pub fn is_named(&self, features: &Features, column: &str) -> bool {
        let (names, kinds) =
            (features.texts(column).unwrap_or_default(), features.texts(self.column).unwrap_or_default());
        let values = self.values();
        let (mut wet, mut dry) = (BTreeSet::new(), BTreeSet::from([""]));
        for (name, kind) in names.into_iter().zip(kinds) {
            let side = if values.contains(&kind) { &mut wet } else { &mut dry };
            side.insert(name.trim());
        }
        wet.is_disjoint(&dry)
    }

    /// The rows that have one of some values.
    pub fn rows(&self, features: &Features, values: &[&str]) -> Vec<usize> {
        let cells = features.texts(self.column).unwrap_or_default();
        (0..cells.len()).filter(|&row| values.contains(&cells[row])).collect()
    }
}
