//! Pronounceable names for places that no source names.
//!
//! A new key is made from the name, so on an invented world a key that is inherited spells its name again.

use std::collections::BTreeMap;

use marchland_geo::hash::Dice;
use marchland_map::{Kind, Location, fold};
use rustc_hash::FxHashSet;

use super::{Gazetteer, fill};
use crate::recipe::Settings;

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
pub(crate) fn invent(dice: Dice) -> String {
    let is_long = dice.with(0).bits().is_multiple_of(3);
    let parts: &[&[&str]] = if is_long {
        &[&ONSETS, &VOWELS, &BRIDGES, &VOWELS, &BRIDGES, &ENDINGS]
    } else {
        &[&ONSETS, &VOWELS, &BRIDGES, &ENDINGS]
    };
    let mut name: String =
        (1..).zip(parts).map(|(i, choices)| choices[(dice.with(i).bits() % choices.len() as u64) as usize]).collect();
    name[..1].make_ascii_uppercase();
    name
}

/// Names all that has no name yet: land from the user's `list` while that lasts, and water after its shore.
/// `heirs` are the keys that the locations inherit.
pub(super) fn name_the_rest(
    locations: &mut [Location],
    heirs: &[Option<&str>],
    list: &[String],
    gazetteer: &Gazetteer,
    recipe: &Settings,
) {
    let mut taken: FxHashSet<String> = locations.iter().map(|location| fold(&location.name)).collect();
    let mut stock: BTreeMap<u64, &str> = BTreeMap::new();
    let place_in_stock = |folded: &str| Dice::new(recipe.seed, "listed names").with_text(folded).bits();
    list.iter().for_each(|name| _ = stock.entry(place_in_stock(&fold(name))).or_insert(name));
    let listed = stock.clone();
    let pattern = |kind: Kind| match kind {
        Kind::Land => "{}",
        Kind::Sea => &recipe.names.sea,
        Kind::Lake => &recipe.names.lake,
    };

    let mut order: Vec<usize> = (0..locations.len()).filter(|&index| locations[index].name.is_empty()).collect();
    let is_listed = |key: &str| listed.contains_key(&place_in_stock(key));
    order.sort_by_cached_key(|&index| {
        (!locations[index].is_land(), !heirs[index].is_some_and(is_listed), heirs[index].is_none(), heirs[index])
    });
    // A newcomer must not take the name that an old key spells.
    let spoken_for: FxHashSet<&str> = heirs.iter().flatten().copied().collect();
    for index in order {
        let (location, pattern) = (&locations[index], pattern(locations[index].kind));
        let dice = Dice::new(recipe.seed, "names").with(location.lon.to_bits()).with(location.lat.to_bits());
        let start = heirs[index].map_or(dice.bits(), place_in_stock);
        let mut from_stock = std::iter::from_fn(|| {
            let next = *stock.range(start..).next().or(stock.first_key_value()).filter(|_| location.is_land())?.0;
            stock.remove(&next).map(String::from)
        });
        let from_key = heirs[index].map(|key| {
            let stem = stem(key, pattern);
            listed.get(&place_in_stock(stem)).map_or_else(|| capitalised(stem), |name| (*name).to_owned())
        });
        let shores = gazetteer.shores[index].iter().map(|&land| locations[land].name.clone());
        let inventions = (0..).map(|attempt| invent(dice.with(attempt)));
        let is_free = |name: &String| {
            let key = fold(name);
            (heirs[index] == Some(&key) || !spoken_for.contains(key.as_str())) && taken.insert(key)
        };
        let stems = from_stock.by_ref().chain(from_key).chain(shores).chain(inventions);
        locations[index].name = stems.map(|stem| fill(pattern, &[&stem])).find(is_free).unwrap_or_default();
    }
}

/// A key without the words of the pattern that its name was made by.
fn stem<'a>(key: &'a str, pattern: &str) -> &'a str {
    let (before, after) = pattern.split_once("{}").unwrap_or_default();
    let rest = key.strip_prefix(&format!("{}_", fold(before))).unwrap_or(key);
    rest.strip_suffix(&format!("_{}", fold(after))).unwrap_or(rest)
}

fn capitalised(key: &str) -> String {
    let words = key.split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>().join(" ")
}
