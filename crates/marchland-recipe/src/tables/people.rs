//! `[people]`: how each country's people are shared among its locations.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::Weight;
use crate::values::{Amount, Number, Share};

#[derive(Debug, Clone, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PeopleSettings {
    /// A town in the water moves to land this near.
    pub offshore_km: Number<0, 500>,
    /// The most of a country's people that its cities may hold. Lists of cities count some people twice.
    pub urban_share: Share,
    /// The share of the rest that lives around the cities, and not on the land at large.
    pub near_cities: Share,
    /// But they are no more than this multiple of the cities' own people.
    pub suburbs: Amount,
    /// The people on the land follow the nearness of towns to this power.
    pub town_pull: Number<0, 2>,
    /// But towns draw no more where they lie thicker than this multiple of what is usual round a town.
    pub enough_towns: Amount,
    /// How many times as many live on farmland as on wild land.
    pub farmland: Number<1, 1_000_000>,
    /// These multiply the density of people.
    pub weights: Vec<Weight>,
}
