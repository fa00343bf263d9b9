//! Keys: names in plain letters, made unique.

use marchland_map::fold;
use rustc_hash::FxHashSet;

const MAX_LENGTH: usize = 48;

/// The keys that have been given out.
pub(super) struct Keys(FxHashSet<String>);

impl Keys {
    pub fn reserving<'a>(keys: impl Iterator<Item = &'a str>) -> Self {
        Self(keys.map(String::from).collect())
    }

    /// A new key for a name. If it is taken, the first of `qualifiers` that makes it new is added, or else a number.
    pub fn issue(&mut self, name: &str, qualifiers: &[&str]) -> String {
        let mut stem = fold(&name.replace('°', ""));
        stem.truncate(stem[..stem.len().min(MAX_LENGTH)].trim_end_matches('_').len());
        if !stem.starts_with(|first: char| first.is_ascii_lowercase()) {
            stem = format!("place_{stem}").trim_end_matches('_').into();
        }
        let suffixes =
            qualifiers.iter().map(|qualifier| fold(qualifier)).filter(|suffix| !suffix.is_empty() && *suffix != stem);
        let mut key = stem.clone();
        let mut suffixes = suffixes.chain((2..).map(|number: u32| number.to_string()));
        while self.0.contains(&key) {
            key = format!("{stem}_{}", suffixes.next().unwrap_or_default());
        }
        self.0.insert(key.clone());
        key
    }
}
