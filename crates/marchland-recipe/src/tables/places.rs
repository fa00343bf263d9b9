//! `[[places]]` and `[[overrides]]`: locations that must exist, and values that they must have.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use crate::values::{Coordinate, Key, Point};

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub key: Key,
    pub name: Option<String>,
    pub lon: Coordinate,
    pub lat: Coordinate,
    /// Whether it may be left out where it is off the map or there is no room, as a preset's places are.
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

/// A `place`, and a value for each of some columns.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Override(#[schemars(with = "BTreeMap<String, Value>")] pub BTreeMap<Spanned<String>, Spanned<Value>>);

impl Override {
    pub fn get(&self, column: &str) -> Option<&Spanned<Value>> {
        self.0.get(column)
    }
}
