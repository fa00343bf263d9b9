//! Keys that are unique within a mod, and that no script mistakes for one of its own words.

use rustc_hash::FxHashSet;

use super::key_hash;

const SCRIPT_WORDS: &str = "yes no none not and or nor nand if else root this prev from rgb hsv hsv360 hex list range";

#[derive(Debug, Clone)]
pub(crate) enum Keys {
    Spelt(FxHashSet<String>),
    /// For a game that takes two keys with one hash for the same.
    Hashed(FxHashSet<u32>),
}

impl Keys {
    pub fn new() -> Self {
        Self::Spelt(SCRIPT_WORDS.split(' ').map(str::to_owned).collect())
    }

    /// Keys whose hashes differ from each other's, and from those of some that are `reserved`.
    pub fn hashed(reserved: impl Iterator<Item = String>) -> Self {
        Self::Hashed(SCRIPT_WORDS.split(' ').map(key_hash).chain(reserved.map(|key| key_hash(&key))).collect())
    }

    /// The wanted key if it is free, and else that key with a number.
    pub fn claim(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
        candidates.find(|key| self.take(key)).expect("numbers do not run out")
    }

    /// Takes a key if it is free.
    pub fn take(&mut self, key: &str) -> bool {
        match self {
            Self::Spelt(keys) => keys.insert(key.to_owned()),
            Self::Hashed(hashes) => hashes.insert(key_hash(key)),
        }
    }
}

/// Any text as `[a-z][a-z0-9_]*`.
pub(crate) fn slug(text: &str) -> String {
    let ascii = any_ascii::any_ascii(text).to_ascii_lowercase();
    let words: Vec<_> = ascii.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let starts_well = words.first().is_some_and(|word| word.starts_with(char::is_alphabetic));
    (!starts_well).then_some("map").into_iter().chain(words).collect::<Vec<_>>().join("_")
}

/// A [`slug`] that can name a file. Windows takes some names for devices, whatever their extension.
pub(crate) fn file_slug(text: &str) -> String {
    let slug = slug(text);
    let is_port = matches!(slug.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    if is_port || ["aux", "con", "nul", "prn"].contains(&slug.as_str()) { slug + "_1" } else { slug }
}
