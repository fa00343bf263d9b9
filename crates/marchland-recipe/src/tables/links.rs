//! `[links]`, and the named straits, canals, routes and waterways.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::values::{Bounds, Key, Km, LonLat, Number, OneOrMany, Point, Share};

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LinkSettings {
    /// Landmasses closer than this get a strait.
    pub strait_km: Number<0, 500>,
    /// A border is a river crossing if this share of it runs along a river.
    pub river_share: Share,
    /// A border is a waterway if this share of it runs along a navigable river.
    pub waterway_share: Share,
    /// A merged region has sea routes to this many of its nearest, within `route_km`.
    pub routes: u32,
    pub route_km: Km,
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Crossing {
    pub key: Key,
    pub name: String,
    pub from: LonLat,
    pub to: LonLat,
    /// Whether it may be left out where the map has no place for it.
    #[serde(default)]
    pub optional: bool,
}

/// A navigable river.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Waterway {
    pub key: Key,
    pub name: String,
    /// What the `rivers` source calls its stretches, if that is not `name` throughout.
    pub rivers: Option<OneOrMany>,
    /// The part that is navigable, which also tells it from its namesakes.
    pub bounds: Option<Bounds>,
    /// Whether it may be left out where the map has no such river.
    #[serde(default)]
    pub optional: bool,
}

impl Waterway {
    /// The source's names for it.
    pub fn rivers(&self) -> &[String] {
        self.rivers.as_deref().unwrap_or(std::slice::from_ref(&self.name))
    }
}

impl Crossing {
    pub fn ends(&self) -> [Point; 2] {
        [self.from.0, self.to.0]
    }
}
