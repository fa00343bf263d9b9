//! The colours that the project shares with the preview and the other exports.

use std::collections::BTreeMap;

use marchland_package::Map;
use marchland_render::{colours_by, hex, palette};

/// `owners.json`: each owner's colour, or on a map with no owners each country's.
pub(crate) fn owners(map: &Map) -> Vec<u8> {
    let has_owners = map.locations.iter().any(|location| !location.owner.is_empty());
    let colours = colours_by(map, &palette::OWNERS, |it| if has_owners { &it.owner } else { &it.country });
    // The shader draws a border where the colour changes, so realms that come to meet must not have quite the same one.
    let colours = colours.made_unique();
    let by_name: BTreeMap<&str, String> = colours.iter().map(|(name, colour)| (name, hex(colour))).collect();
    serde_json::to_vec(&by_name).expect("its keys are texts")
}

/// The add-on's `colours.gd`.
pub(crate) fn script() -> String {
    let owners = palette::OWNERS.map(|colour| format!("\tColor(\"{}\"),\n", hex(colour))).concat();
    let types = palette::TYPES.iter().map(|&(word, colour)| format!("\t\"{word}\": Color(\"{}\"),\n", hex(colour)));
    let types: String = types.collect();
    format!(
        "extends RefCounted\n## Marchland's palettes, as the export wrote them.\n\n\
         const OWNERS: Array[Color] = [\n{owners}]\n\
         const TYPES: Dictionary[String, Color] = {{\n{types}}}\n"
    )
}
