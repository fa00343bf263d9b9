//! Keys that are unique within a mod, and that no script mistakes for one of its own words.

use std::collections::BTreeSet;

const SCRIPT_WORDS: &str = "yes no none not and or nor nand if else root this prev from rgb hsv hsv360 hex list range";

#[derive(Debug, Clone)]
pub(crate) struct Keys(BTreeSet<String>);

impl Keys {
    pub fn new() -> Self {
        Self(SCRIPT_WORDS.split(' ').map(str::to_owned).collect())
    }

    /// The wanted key if it is free, and else that key with a number.
    pub fn claim(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}_{number}"));
        let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
        candidates.find(|key| self.0.insert(key.clone())).expect("numbers do not run out")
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
