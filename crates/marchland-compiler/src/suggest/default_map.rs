//! What a Paradox game's `default.map` says is water. The definitions of most do not tell.

use marchland_paradox::default_map::{self, Listing, Provinces};

/// Each key of `[painted]`, and the lists of the file that go into it.
const KEYS: [(&str, Listing); 3] =
    [("sea", Listing::Sea), ("lakes", Listing::Lake), ("impassable", Listing::Impassable)];

/// The lines of `[painted]` that say what the file does.
pub(super) fn kinds(script: &[u8]) -> Vec<String> {
    let line = |(key, listing)| {
        let entries: Vec<String> = default_map::read(script, listing).into_iter().map(spelled).collect();
        (!entries.is_empty()).then(|| format!("{key} = [{}]", entries.join(", ")))
    };
    KEYS.into_iter().filter_map(line).collect()
}

fn spelled(provinces: Provinces) -> String {
    match provinces {
        Provinces::One(number) => number.to_string(),
        Provinces::Range(first, last) => format!("\"{first}-{last}\""),
    }
}
