//! `[[places]]`: locations that must exist.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::values::{Coordinate, Key, Point};

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub key: Key,
    pub name: Option<String>,
    pub lon: Coordinate,
    pub lat: Coordinate,
    /// Whether it may be left out where it is off the map or there is no room, as a preset's places are.
    /// Such a place is a part of the cut, and is carved before any hand work.
    #[serde(default)]
    pub optional: bool,
}

impl Place {
    pub fn name(&self) -> String {
        self.name.clone().filter(|name| !name.trim().is_empty()).unwrap_or_else(|| self.key.to_string())
    }

    pub fn point(&self) -> Point {
        [*self.lon, *self.lat]
    }
}
