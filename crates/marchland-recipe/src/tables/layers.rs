//! The tables that say how the sources are laid on the grid.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::values::{Amount, Count, Key, Km, LonLat, Number, Real, Share};
use crate::{Error, Result};

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReliefSettings {
    /// How far the surroundings reach with which a height is compared.
    pub surroundings_km: Km,
    /// The most cells on which heights and other smooth layers are kept.
    pub cells: Count<10_000, 1_000_000_000>,
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FarmlandSettings {
    /// How far a share may move to find good land.
    pub spread_km: Km,
    /// The suitability is smoothed over this distance.
    pub grain_km: Km,
    /// The suitability of the worst land.
    pub worst: Share,
    /// Relief of this much halves the suitability.
    pub rough_m: Number<1, 100_000>,
    /// Farms crowd onto the best land by its suitability to this power.
    pub crowding: Number<0, 10>,
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RiverSettings {
    /// The highest rank that each size class takes, from size 1 up.
    pub ranks: Vec<Real>,
}

impl RiverSettings {
    /// A package keeps a river's size in a byte.
    pub fn check(&self) -> Result<()> {
        if self.ranks.len() > usize::from(u8::MAX) {
            let message = format!("`rivers.ranks` has {} sizes, which is past the limit of 255", self.ranks.len());
            return Err(Error::new(message).hint("three or four are usual"));
        }
        Ok(())
    }
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WaterSettings {
    /// Smaller lakes become land.
    pub pond_km2: Amount,
    /// An arm of the sea this large, which the pixels have cut off, is joined to it again.
    pub inlet_km2: Amount,
    /// An island too small for a location is sunk, unless there is no other land within this distance.
    pub remote_km: Km,
}

/// A line that is made water (a channel) or land (an isthmus), whatever the pixels would have made it.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    #[schemars(with = "Key")]
    pub key: Spanned<Key>,
    pub line: Vec<LonLat>,
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BorderSettings {
    /// Ground this far above its surroundings costs e times as much.
    pub ridge_m: Number<1, 100_000>,
    /// The least and the most that relief may multiply the cost by.
    pub ridge_limits: [Amount; 2],
    /// What a river costs, in pixels of level ground, for each size class from 1 up.
    pub river_pixels: Vec<Number<0, 42>>,
    pub noise: Octaves,
    pub sea_noise: Octaves,
}

/// For each octave, its scale in pixels and its strength.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
pub struct Octaves(pub Vec<(Number<1, 512>, Number<0, 10>)>);
