//! `[generate]`: the layers that are computed, and what a designer says of them.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::Role;
use crate::values::{Count, Key, LonLat, Number, Share};

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GenerateSettings {
    /// The layers to compute, in place of any source of that role.
    #[schemars(with = "Vec<Role>")]
    pub roles: Vec<Spanned<Role>>,
    /// Whether to compute every layer that no source gives.
    pub missing: bool,
    /// Whether to add detail where the map is finer than its data. Without this key, all but your own sources get it.
    pub detail: Option<bool>,
    /// Keeps one world, while the recipe's `seed` draws other borders on it.
    pub seed: Option<u64>,
    /// Of the globe, or of a flat map.
    #[schemars(with = "Share")]
    pub land_share: Spanned<Share>,
    #[schemars(with = "Count<1, 40>")]
    pub continents: Spanned<Count<1, 40>>,
    /// How far a given coast is made natural: 0 keeps it, and 1 is usual for a scribble.
    #[schemars(with = "Number<0, 3>")]
    pub coast: Spanned<Number<0, 3>>,
    /// The share of the land that is mountainous, beside any sketched ranges.
    #[schemars(with = "Option<Share>")]
    pub mountains: Option<Spanned<Share>>,
    #[schemars(with = "Vec<SketchedRange>")]
    pub ranges: Vec<Spanned<SketchedRange>>,
    /// Degrees warmer than the Earth.
    #[schemars(with = "Number<-30, 30>")]
    pub warmth: Spanned<Number<-30, 30>>,
    /// Times as much rain as on the Earth.
    #[schemars(with = "Number<0, 10>")]
    pub wetness: Spanned<Number<0, 10>>,
    /// Of a flat map's lower and upper edges.
    #[schemars(with = "Option<[Number<-90, 90>; 2]>")]
    pub latitudes: Option<Spanned<[Number<-90, 90>; 2]>>,
    /// Times as many rivers as usual.
    #[schemars(with = "Number<0, 20>")]
    pub rivers: Spanned<Number<0, 20>>,
    /// Times as many people as the land would feed before any industry.
    #[schemars(with = "Number<0, 1000>")]
    pub people: Spanned<Number<0, 1000>>,
}

impl GenerateSettings {
    /// The roles that can be computed.
    pub const ROLES: [Role; 10] = [
        Role::Land,
        Role::Elevation,
        Role::Depth,
        Role::Lakes,
        Role::Rivers,
        Role::Climate,
        Role::Vegetation,
        Role::LandUse,
        Role::Density,
        Role::Cities,
    ];

    /// Whether `roles` has one.
    pub fn lists(&self, role: Role) -> bool {
        self.roles.iter().any(|listed| *listed.get_ref() == role)
    }
}

/// A range along a line.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SketchedRange {
    pub key: Key,
    /// Along its crest. One point makes a lone mountain.
    pub line: Vec<LonLat>,
    /// Of its peaks.
    pub height_m: Option<Number<1, 12_000>>,
    /// From foot to foot.
    pub width_km: Option<Number<1, 5000>>,
}
