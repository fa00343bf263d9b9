//! `[grid]`: the size of the image, and what it shows.

use std::hash::{Hash, Hasher};

use marchland_tables::MAX_SIDE;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::values::{Bounds, Count, Number, hash_bits};

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GridSettings {
    pub projection: ProjectionName,
    pub bounds: Option<Bounds>,
    pub width: Option<Count<64, MAX_SIDE>>,
    pub height: Option<Count<64, MAX_SIDE>>,
    /// On a flat grid: whether the left edge joins the right.
    pub wrap: bool,
    /// On a flat grid: the side of a pixel, at the size that the map has if `width` is left out.
    pub km_per_pixel: Number<0, 1000>,
    /// On a flat grid: the least x and y that it shows, and then the greatest, in the units of the sources' shapes.
    pub extent: Option<Extent>,
    /// On a flat grid: which way the shapes' y grows.
    pub y_axis: Option<YAxis>,
}

/// `[least x, least y, greatest x, greatest y]`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<f64>")]
pub struct Extent(pub [f64; 4]);

impl TryFrom<Vec<f64>> for Extent {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, &'static str> {
        let is_length = |length: f64| length.is_normal() && length > 0.0;
        match numbers[..] {
            [left, top, right, bottom] if is_length(right - left) && is_length(bottom - top) => {
                Ok(Self([left, top, right, bottom]))
            }
            _ => Err("an extent is four numbers: the least x and y, and then the greatest"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ProjectionName {
    Gall,
    Equirectangular,
    Miller,
    Mercator,
    EqualEarth,
    LambertConic,
    LambertAzimuthal,
    Flat,
}

/// Which way y grows.
#[derive(Debug, Clone, Copy, PartialEq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum YAxis {
    Down,
    Up,
}

impl GridSettings {
    pub fn is_flat(&self) -> bool {
        self.projection == ProjectionName::Flat
    }
}

impl Hash for Extent {
    fn hash<H: Hasher>(&self, state: &mut H) {
        hash_bits(self.0, state);
    }
}
