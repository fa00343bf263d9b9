//! The tables of the method `grow`.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::Octaves;
use crate::When;
use crate::values::{Amount, Bounds, Count, Key, Km, LonLat, Number, Share};

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AtomSettings {
    /// Whether the borders of units bind locations, as those of countries do.
    pub units: bool,
    /// With `polities`: whether today's countries still bind them.
    pub countries: bool,
    /// With `polities`: the other years whose borders bind them.
    pub years: Vec<i32>,
    /// About how far a historical border may be bent.
    pub bend_km: Km,
    /// Unclaimed land this near to both a state and the water is that state's.
    pub shore_km: Number<0, 500>,
    /// A smaller piece of an atom joins a neighbour, unless it is the largest of its country.
    pub sliver_km2: Amount,
    /// A smaller piece of one class joins a neighbour in the same atom.
    pub fringe_km2: Amount,
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WasteSettings {
    pub kinds: Vec<Waste>,
    /// The deviation of the blur that gives the share of waste around a pixel.
    pub blur_km: Km,
    pub noise: Octaves,
    /// Land stays open this far around a settlement.
    pub oasis_km: Number<0, 500>,
    /// One of the `place_names` with this many people counts as a settlement. Today's towns show where there is water.
    pub oasis_people: Amount,
    /// Land stays open this far from a river of at least `river_size`.
    pub river_km: Number<0, 500>,
    pub river_size: Count<1, 255>,
    /// A smaller patch of any class takes that of its surroundings.
    pub speck_km2: Amount,
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Waste {
    #[serde(rename = "key")]
    _key: Key,
    pub when: When,
    /// How many times as hard to cross as open land. Without it, no corridor crosses and no river opens it.
    pub crossing: Option<Number<1, 1000>>,
}

impl WasteSettings {
    pub fn conditions(&self) -> impl Iterator<Item = &When> {
        self.kinds.iter().map(|waste| &waste.when)
    }
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RangeSettings {
    /// Whether high crests are impassable.
    pub walls: bool,
    /// A range is a wall if it stands this far above its foot. It takes more in the tropics, and less near the poles.
    pub rise_m: Number<1, 100_000>,
    /// How far away its foot may be.
    pub foot_km: Number<1, 2000>,
    /// A pass is made where the way round is so many times the width of a mean location.
    pub detour: Number<1, 100>,
}

/// A way over a range that is to be open, and to have this name.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pass {
    pub key: Key,
    pub name: String,
    pub at: LonLat,
    /// Whether it may be left out where the map has no wall for it to cross.
    #[serde(default)]
    pub optional: bool,
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CorridorSettings {
    /// On average. It is wider at a well, and narrower between two.
    pub width_km: Number<0, 1000>,
    /// The least distance between wells, which lie in the hollows along the way.
    pub well_km: Number<1, 5000>,
    /// Of settlements closer than this, only the largest is the end of a road.
    pub spacing_km: Number<0, 2000>,
    /// A corridor is made where the way round costs this many times as much.
    pub detour: Number<1, 1000>,
    /// Relief of this much doubles the cost of a path.
    pub rough_m: Number<1, 100_000>,
}

/// Sizes with no unit are multiples of the mean size of a location.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SizeSettings {
    /// The number of locations per km² follows the density of people to this power.
    pub contrast: Number<0, 2>,
    /// Without a `density` source: the people per km² that farmland counts as, beside those of the towns.
    pub farmland_density: Amount,
    pub smallest: Number<0, 1>,
    pub largest: Number<1, 1000>,
    pub corridor: Number<0, 1000>,
    pub impassable: Number<0, 1000>,
    /// A settled location is split if it is larger than both of these.
    pub split_km2: Amount,
    pub split: Number<2, 1000>,
    /// A smaller island joins land within `islet_reach_km`.
    pub islet_km2: Amount,
    pub islet_reach_km: Km,
    /// A city of this many people gets a location where there is room.
    pub city_people: Amount,
    /// A city of this many needs less room, holds both banks of its river, and keeps an islet to itself.
    pub great_city_people: Amount,
    /// The room that a city needs, as a share of the spacing of locations there.
    pub city_room: Number<0, 10>,
    pub great_city_room: Number<0, 10>,
    /// How often free seeds move to the middle of their locations.
    pub rounds: Count<0, 20>,
    /// How many times as large a location is on the open ocean as on a coast.
    pub ocean: Number<1, 1000>,
    /// How far out a coast makes the sea's locations smaller.
    pub coast_km: Km,
    /// The share of land within that distance at which they are smallest.
    pub coast_share: Share,
    pub emphasis: Vec<Emphasis>,
}

/// A part of the map with more locations than its people would give it, or fewer.
#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Emphasis {
    #[schemars(with = "Key")]
    pub key: Spanned<Key>,
    pub bounds: Bounds,
    pub weight: Number<0, 1000>,
}

impl SizeSettings {
    pub fn split_km2(&self, mean_km2: f64) -> f64 {
        // The table rounds areas, and must not round one up past the limit.
        self.split_km2.max(*self.split * mean_km2) - 1.0
    }
}
