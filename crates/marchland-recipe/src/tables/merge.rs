//! The tables of the method `merge`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Weight;
use crate::values::{Amount, Count, Km, Share};

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MergeSettings {
    /// About how many cells of the lattice span the map. Shapes follow their source to within one.
    pub cells: Count<3600, 360_000>,
    /// Narrower gaps between units are closed. Without this, the width is judged from how well the units fit.
    pub gap_km: Option<Km>,
    /// A smaller unit with no neighbour is left out.
    pub island_km2: Amount,
    /// A country under both of these, in its share of all value and in area, joins another.
    pub small_country_share: Share,
    pub small_country_km2: Amount,
    /// A part of a country that is farther than this from the rest, and at least this large, stands alone.
    pub reach_km: Km,
    pub alone_km2: Amount,
    /// How many regions these countries get, whatever their value.
    pub regions: BTreeMap<String, Count<1, 1_000_000>>,
    /// With `split_oversized`, a unit worth this share of a region may be split.
    pub split_above: Amount,
    /// What it costs to divide a unit, a parent region or a country, against the square of a region's excess value.
    pub unit_cost: Amount,
    pub region_cost: Amount,
    pub country_cost: Amount,
    /// What a border as long as a region is wide costs, which makes regions compact.
    pub border_cost: Amount,
}

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ValueSettings {
    /// The parts of the blend. Each is first scaled to the same total.
    pub area: Amount,
    pub population: Amount,
    pub field: Amount,
    /// These multiply the area.
    pub area_weights: Vec<Weight>,
    /// These multiply the blend.
    pub weights: Vec<Weight>,
}

impl ValueSettings {
    pub fn counts_people(&self) -> bool {
        *self.population > 0.0
            || self.area_weights.iter().chain(&self.weights).any(|weight| weight.when.counts_people())
    }
}
