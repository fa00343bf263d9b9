//! Pronounceable names for places that no source names.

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

/// Names all that has no name yet: land from the user's `list` while that lasts, and water after its shore. A location
/// keeps its `old` name, the one that its key had, unless the list has one to spare and lacks that.
pub(super) fn name_the_rest(
    locations: &mut [Location],
    old: &[Option<&str>],
    list: &[String],
    gazetteer: &Gazetteer,
    recipe: &Settings,
) {
    let place_in_stock = |name: &str| Dice::new(recipe.seed, "listed names").with_text(name).bits();
    let mut stock: BTreeMap<u64, &String> = list.iter().map(|name| (place_in_stock(name), name)).collect();
    let mut taken: FxHashSet<String> = locations.iter().map(|location| fold(&location.name)).collect();
    // A newcomer must not take the name of a key that is still to come.
    let spoken_for: FxHashSet<&str> = old.iter().flatten().copied().collect();
    let is_listed = |index: usize| old[index].is_some_and(|name| stock.contains_key(&place_in_stock(name)));
    let mut order: Vec<usize> = (0..locations.len()).filter(|&index| locations[index].name.is_empty()).collect();
    order.sort_by_cached_key(|&index| {
        (!locations[index].is_land(), !is_listed(index), old[index].is_none(), old[index])
    });
    for index in order {
        let location = &locations[index];
        let pattern = match location.kind {
            Kind::Land => "{}",
            Kind::Sea => &recipe.names.sea,
            Kind::Lake => &recipe.names.lake,
        };
        let dice = Dice::new(recipe.seed, "names").with(location.lon.to_bits()).with(location.lat.to_bits());
        let start = old[index].map_or(dice.bits(), place_in_stock);
        let listed = std::iter::from_fn(|| {
            let next = *stock.range(start..).next().or(stock.first_key_value()).filter(|_| location.is_land())?.0;
            stock.remove(&next).cloned()
        });
        let shores = gazetteer.shores[index].iter().map(|&land| locations[land].name.clone());
        let new = shores.chain((0..).map(|attempt| invent(dice.with(attempt)))).map(|stem| fill(pattern, &[&stem]));
        let is_free = |name: &String| {
            (old[index] == Some(name) || !spoken_for.contains(name.as_str())) && taken.insert(fold(name))
        };
        locations[index].name = listed.chain(old[index].map(String::from)).chain(new).find(is_free).unwrap_or_default();
    }
}
