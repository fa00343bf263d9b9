//! `[names]`: the words from which names are made.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::TypeRule;
use crate::values::{Bounds, Count, Key, OneOrMany};

/// The words from which names are made. In a pattern, `{}` stands for a name.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NameSettings {
    /// Patterns for the eight directions, from the east anticlockwise.
    pub directions: [String; 8],
    pub central: String,
    /// For the outer parts of something that has more parts than there are directions.
    pub far: String,
    /// For two namesakes at once.
    pub pair: String,
    /// For a sea and the land nearest to a part of it.
    pub offshore: String,
    /// For a lake that has no name of its own.
    pub lake: String,
    /// For a group of lakes, after the land that they lie in.
    pub lakes: String,
    /// For a sea that has none.
    pub sea: String,
    /// For the land along a river.
    pub valley: String,
    /// For a way over a range.
    pub pass: String,
    /// What the land beyond the playable area is called, with a direction.
    pub outside: String,
    /// Rules whose types are patterns, for land that is named after something nearby.
    pub landforms: Vec<TypeRule>,
    /// A name with one of these words takes no direction before it.
    pub direction_words: Vec<String>,
    /// A name that ends in one of these takes no landform after it.
    pub generic_words: Vec<String>,
    /// Values of `kind` in `place_names` that name nothing.
    pub ignored_kinds: Vec<String>,
    /// Patterns that are cut down to their `{}` in the names of units and settlements.
    pub shorten: Vec<String>,
    /// Better names for some units, regions and features.
    pub respell: BTreeMap<String, String>,
    /// Whether a unit that is named only by a direction gets its country's name after it.
    pub qualify: bool,
    /// What some towns, rivers, seas and other things were called before.
    pub former: Vec<Former>,
    /// From when the towns that are in no chronicle lend their names. The latest rule that holds counts.
    pub founded: Vec<Founding>,
    /// The first year in which today's countries and their units lend their names.
    pub units_from: Option<i32>,
    /// Whether only the recipe's own sources give names, and none that is embedded or pinned.
    pub only_own: bool,
    /// How many tongues invented names are in. Without this key, a world with computed nature has as many as suit it.
    pub tongues: Option<Count<1, 60>>,
    /// Whether the sources of `names` are only examples for invented names, and are not dealt out.
    pub imitate: bool,
}

/// The towns that meet every condition which is given lend no name before a year.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Founding {
    #[serde(rename = "key")]
    _key: Key,
    pub from: i32,
    /// Codes of today's countries.
    #[serde(default)]
    pub countries: OneOrMany,
    pub bounds: Option<Bounds>,
    /// Patterns, of which a name must fit one. `*` is any text; case and accents do not count.
    #[serde(default)]
    pub names: OneOrMany,
    /// Patterns, of which it must fit none.
    #[serde(default)]
    pub except: OneOrMany,
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Former {
    #[serde(rename = "key")]
    _key: Key,
    pub name: String,
    pub was: String,
    /// The last year of the old name.
    pub until: i32,
}
