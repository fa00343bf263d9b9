//! The colours that Marchland draws with. A recipe's `[preview]` and a mod's `[ground]` start from these.

use crate::Rgb;

const fn rgb(bits: u32) -> Rgb {
    let [_, red, green, blue] = bits.to_be_bytes();
    [red, green, blue]
}

/// For the states on a political map.
pub const OWNERS: [Rgb; 12] = [
    rgb(0xd9897a),
    rgb(0xe2b56a),
    rgb(0xd8d27e),
    rgb(0x9cbf78),
    rgb(0x6fb39a),
    rgb(0x7fb0cf),
    rgb(0x8f93cc),
    rgb(0xbb8fc2),
    rgb(0xdd9fb4),
    rgb(0xb79b78),
    rgb(0xc46f5e),
    rgb(0x7d9e62),
];

/// Land whose vegetation has no colour.
pub const LAND: Rgb = rgb(0xb5bd8b);
/// Land that cannot be entered.
pub const IMPASSABLE: Rgb = rgb(0x8b7764);
/// The sea at the coast.
pub const SHALLOWS: Rgb = rgb(0x8fc1d1);
/// The sea at its deepest.
pub const DEEPS: Rgb = rgb(0x2d5a85);

/// For the words of the presets: terrains, vegetation, climates, classes and resources, in the order of a legend.
pub const TYPES: &[(&str, Rgb)] = &[
    ("plains", rgb(0x9dbb6c)),
    ("hills", rgb(0xcdb46c)),
    ("plateau", rgb(0xc98f5e)),
    ("mountains", rgb(0x8c7468)),
    ("farmland", rgb(0xcdc98a)),
    ("grassland", rgb(0xadbb78)),
    ("woods", rgb(0x8eab6b)),
    ("forest", rgb(0x6f9a5f)),
    ("jungle", rgb(0x4a8752)),
    ("marsh", rgb(0x7fa894)),
    ("steppe", rgb(0xd2c48e)),
    ("desert", rgb(0xecd7a4)),
    ("tundra", rgb(0xaeb29c)),
    ("ice", rgb(0xf5f8fa)),
    ("tropical", rgb(0x3f9a68)),
    ("arid", rgb(0xe3b968)),
    ("semi_arid", rgb(0xe6d795)),
    ("mediterranean", rgb(0xc2b23f)),
    ("subtropical", rgb(0x72b552)),
    ("oceanic", rgb(0x86c7a2)),
    ("temperate", rgb(0xa4c46a)),
    ("cold", rgb(0x6f9db3)),
    ("polar", rgb(0xe0e8ee)),
    ("settled", rgb(0x9fba72)),
    ("corridor", rgb(0xe8b650)),
    ("impassable", rgb(0x7d6f66)),
    ("grain", rgb(0xdcc778)),
    ("livestock", rgb(0x9dbb6c)),
    ("horses", rgb(0xb07c50)),
    ("timber", rgb(0x47784c)),
    ("fish", rgb(0x6f9fc4)),
    ("river_fish", rgb(0x8cc4c0)),
    ("spices", rgb(0xc4553f)),
    ("salt", rgb(0xefece2)),
    ("stone", rgb(0x9a968c)),
    ("iron", rgb(0x5d6673)),
    ("gold", rgb(0xf2b71e)),
    ("copper", rgb(0xd9834a)),
    ("coal", rgb(0x3f3c40)),
    ("furs", rgb(0x80604e)),
];

/// The colour of one of the [`TYPES`].
pub fn of_type(word: &str) -> Option<Rgb> {
    TYPES.iter().find(|(known, _)| *known == word).map(|&(_, colour)| colour)
}
