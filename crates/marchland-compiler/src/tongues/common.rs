//! The common tongue, for a map that has no others.

use marchland_geo::hash::HashRng;

const ONSETS: [&str; 28] = [
    "b", "br", "c", "d", "dr", "f", "g", "gl", "h", "k", "l", "m", "n", "p", "r", "s", "st", "t", "th", "tr", "v", "w",
    "al", "el", "or", "ar", "is", "ul",
];
const VOWELS: [&str; 8] = ["a", "e", "i", "o", "a", "e", "o", "u"];
const BRIDGES: [&str; 14] = ["l", "r", "n", "m", "v", "s", "d", "th", "rr", "ld", "nd", "rv", "lm", "st"];
const ENDINGS: [&str; 20] = [
    "a", "ia", "en", "on", "is", "or", "an", "ar", "eth", "ora", "ane", "ell", "ick", "und", "ay", "ester", "ova",
    "ium", "ory", "esk",
];

/// One of about six million names.
pub(crate) fn common_name(rng: HashRng) -> String {
    let is_long = rng.with(0).bits().is_multiple_of(3);
    let parts: &[&[&str]] = if is_long {
        &[&ONSETS, &VOWELS, &BRIDGES, &VOWELS, &BRIDGES, &ENDINGS]
    } else {
        &[&ONSETS, &VOWELS, &BRIDGES, &ENDINGS]
    };
    let mut name: String =
        (1..).zip(parts).map(|(i, choices)| choices[(rng.with(i).bits() % choices.len() as u64) as usize]).collect();
    name[..1].make_ascii_uppercase();
    name
}
