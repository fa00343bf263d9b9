//! The conditions of rules, and the facts that they are tested on.

use marchland_geo::Point;
use marchland_map::{Class, Kind, Location};
use schemars::JsonSchema;
use serde::Deserialize;

use super::values::{Amount, Bounds, Key, OneOrMany};

/// An entry that gives its key as a type to whatever meets its condition. The last such entry in a list wins.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TypeRule {
    pub key: Key,
    /// The type, where several entries give the same one.
    #[serde(rename = "type")]
    pub name: Option<String>,
    #[serde(default)]
    pub when: When,
}

impl TypeRule {
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.key)
    }

    /// The type that some rules give.
    pub fn choose<'a>(rules: &'a [Self], facts: &Facts) -> Option<&'a str> {
        rules.iter().rev().find(|rule| rule.when.holds(facts)).map(Self::name)
    }
}

/// An entry that gives a weight to whatever meets its condition.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weight {
    pub key: Key,
    #[serde(default)]
    pub when: When,
    pub weight: Amount,
}

impl Weight {
    /// The product of the weights that apply.
    pub fn product(rules: &[Self], facts: &Facts) -> f64 {
        rules.iter().filter(|rule| rule.when.holds(facts)).map(|rule| *rule.weight).product()
    }
}

/// Every condition that is given must hold.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct When {
    kind: Option<Kind>,
    class: Option<Class>,
    terrain: Option<OneOrMany>,
    /// A name in the legend of the `vegetation` source.
    cover: Option<OneOrMany>,
    vegetation: Option<OneOrMany>,
    climate: Option<OneOrMany>,
    country: Option<OneOrMany>,
    coastal: Option<bool>,
    river: Option<bool>,
    elevation_m: Option<Limits>,
    /// How far the ground lies from the mean of its surroundings, on average.
    relief_m: Option<Limits>,
    /// The share of the land that is farmed or built on.
    farmland: Option<Limits>,
    /// Degrees from the equator, north or south.
    latitude: Option<Limits>,
    population: Option<Limits>,
    bounds: Option<Bounds>,
}

/// From `min`, up to but not including `max`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limits {
    min: Option<f64>,
    max: Option<f64>,
}

impl Limits {
    #[inline]
    pub fn contain(self, value: f64) -> bool {
        self.min.is_none_or(|min| value >= min) && self.max.is_none_or(|max| value < max)
    }
}

/// What is known of a location or a cell. A condition on something unknown does not hold.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Facts<'a> {
    pub kind: Kind,
    pub class: Option<Class>,
    pub terrain: &'a str,
    pub cover: &'a str,
    pub vegetation: &'a str,
    pub climate: &'a str,
    pub country: &'a str,
    pub coastal: bool,
    pub river: bool,
    pub elevation_m: Option<f64>,
    pub relief_m: Option<f64>,
    pub farmland: f64,
    pub population: Option<f64>,
    /// Unknown on a flat grid.
    pub point: Option<Point>,
    /// Degrees to add to the latitude, so that a limit on it draws no ruled line.
    pub wobble: f64,
}

impl<'a> Facts<'a> {
    /// The facts that a location's record holds.
    pub fn of(location: &'a Location) -> Self {
        Self {
            kind: location.kind,
            class: location.class,
            terrain: &location.terrain,
            vegetation: &location.vegetation,
            climate: &location.climate,
            country: &location.country,
            coastal: location.coastal == Some(true),
            elevation_m: location.elevation_m.map(f64::from),
            population: location.population.map(|people| people as f64),
            ..Self::default()
        }
    }
}

impl When {
    pub fn holds(&self, facts: &Facts) -> bool {
        self.holds_for_types(facts) && self.holds_for_measures(facts)
    }

    pub fn counts_people(&self) -> bool {
        self.population.is_some()
    }

    /// The half of the test that has few possible inputs, and so can be tabled.
    pub fn holds_for_types(&self, facts: &Facts) -> bool {
        let is_among = |names: &Option<OneOrMany>, name: &str| {
            names.as_ref().is_none_or(|names| names.iter().any(|one| one == name))
        };
        self.kind.is_none_or(|kind| kind == facts.kind)
            && self.class.is_none_or(|class| Some(class) == facts.class)
            && self.coastal.is_none_or(|coastal| coastal == facts.coastal)
            && self.river.is_none_or(|river| river == facts.river)
            && is_among(&self.terrain, facts.terrain)
            && is_among(&self.cover, facts.cover)
            && is_among(&self.vegetation, facts.vegetation)
            && is_among(&self.climate, facts.climate)
            && is_among(&self.country, facts.country)
    }

    #[inline]
    pub fn holds_for_measures(&self, facts: &Facts) -> bool {
        let is_within = |limits: &Option<Limits>, value: Option<f64>| {
            limits.is_none_or(|limits| value.is_some_and(|value| limits.contain(value)))
        };
        is_within(&self.elevation_m, facts.elevation_m)
            && is_within(&self.relief_m, facts.relief_m)
            && is_within(&self.farmland, Some(facts.farmland))
            && is_within(&self.latitude, facts.point.map(|[_, lat]| (lat.abs() + facts.wobble).max(0.0)))
            && is_within(&self.population, facts.population)
            && self.bounds.is_none_or(|bounds| facts.point.is_some_and(|point| bounds.contains(point)))
    }
}
