//! The name of every rule, and how much it matters.
//!
//! A fault is an error if the game is known to crash, hang or refuse to start on it, or if play cannot work. It is a
//! warning if the game fills in what is missing or only logs it, or if a published mod has it.

use marchland_package::Severity;

use crate::Game::{self, Ck3, Eu4, Eu5, Hoi4, Triplea, Vic3};

const EVERY_GAME: &[Game] = &[Hoi4, Ck3, Vic3, Eu4, Eu5, Triplea];
/// A rule of warnings may still have a grave case, which is made an error where it is found.
const NO_GAME: &[Game] = &[];

/// Each rule, with the games in which its faults are errors.
const RULES: &[(&str, &[Game])] = &[
    ("adjacency", NO_GAME),
    ("base_files", NO_GAME),
    ("black_pixel", &[Hoi4, Eu4, Eu5]),
    ("buildings", NO_GAME),
    ("canal", EVERY_GAME),
    ("closing_row", EVERY_GAME),
    ("coastal_flag", NO_GAME),
    ("country", NO_GAME),
    ("definition", EVERY_GAME),
    ("descriptor", NO_GAME),
    ("empty_title", EVERY_GAME),
    ("encoding", &[Hoi4, Triplea]),
    ("extents", EVERY_GAME),
    ("four_way_corner", EVERY_GAME),
    ("fractioned_region", EVERY_GAME),
    ("hollow_region", NO_GAME),
    ("holy_sites", EVERY_GAME),
    ("hub", NO_GAME),
    ("id_gap", EVERY_GAME),
    ("image_format", EVERY_GAME),
    ("image_size", EVERY_GAME),
    ("isolated", NO_GAME),
    ("key_hash", NO_GAME),
    ("landlocked", NO_GAME),
    ("line_ends", &[Hoi4]),
    ("listed_twice", &[Hoi4, Ck3, Vic3]),
    ("localisation", NO_GAME),
    ("locator", NO_GAME),
    ("map_size", EVERY_GAME),
    ("max_provinces", EVERY_GAME),
    ("missing_file", EVERY_GAME),
    ("mixed_area", NO_GAME),
    ("naval_terrain", NO_GAME),
    ("no_area", NO_GAME),
    ("no_barony", EVERY_GAME),
    ("no_bookmark", EVERY_GAME),
    ("no_capital", &[Hoi4]),
    ("no_continent", EVERY_GAME),
    ("no_flag", EVERY_GAME),
    ("no_holding", EVERY_GAME),
    ("no_owner", EVERY_GAME),
    ("no_port", &[Hoi4]),
    ("no_region", &[Hoi4, Eu5]),
    ("no_state", &[Hoi4]),
    ("no_trade_node", NO_GAME),
    ("owner", NO_GAME),
    ("packed_heights", EVERY_GAME),
    ("palette", EVERY_GAME),
    ("player_name", EVERY_GAME),
    ("pop", NO_GAME),
    ("port", &[Hoi4]),
    ("position", NO_GAME),
    ("province_count", &[Vic3]),
    ("province_type", EVERY_GAME),
    ("repeated_colour", &[Hoi4, Eu4, Eu5]),
    ("repeated_id", &[Hoi4, Ck3, Eu4, Eu5, Triplea]),
    ("river_dry", NO_GAME),
    ("river_ends", NO_GAME),
    ("river_loop", NO_GAME),
    ("river_marker", NO_GAME),
    ("river_width", NO_GAME),
    ("sea_level", NO_GAME),
    ("sea_name", NO_GAME),
    ("sea_state", NO_GAME),
    ("spans_the_map", EVERY_GAME),
    ("state_category", EVERY_GAME),
    ("state_in_two_regions", EVERY_GAME),
    ("supply", EVERY_GAME),
    ("syntax", EVERY_GAME),
    ("table_format", EVERY_GAME),
    ("template", NO_GAME),
    ("terrain", NO_GAME),
    ("territory_name", EVERY_GAME),
    ("tiers", EVERY_GAME),
    ("title", NO_GAME),
    ("too_large_box", EVERY_GAME),
    ("too_small", &[Hoi4]),
    ("trade_route", EVERY_GAME),
    ("unchecked", NO_GAME),
    ("unknown_colour", &[Hoi4, Eu4, Eu5]),
    ("unknown_group", NO_GAME),
    ("unknown_player", EVERY_GAME),
    ("unknown_province", NO_GAME),
    ("unknown_state", NO_GAME),
    ("unknown_territory", EVERY_GAME),
    ("unlisted_territory", EVERY_GAME),
    ("unnamed", NO_GAME),
    ("unreadable", EVERY_GAME),
    ("weather", NO_GAME),
];

/// The name of every rule that [`check`](super::check) knows, in order.
pub fn rules() -> impl Iterator<Item = &'static str> {
    RULES.iter().map(|&(name, _)| name)
}

pub(super) fn severity(rule: &str, game: Game) -> Severity {
    let is_mild = RULES.iter().any(|&(name, grave_in)| name == rule && !grave_in.contains(&game));
    if is_mild { Severity::Warning } else { Severity::Error }
}
