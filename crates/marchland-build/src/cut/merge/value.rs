//! What each unit is worth: a blend of its weighted area, its people and a field of its source.

use marchland_map::Location;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::describe::{Site, World};
use crate::error::{Error, Result};
use crate::recipe::values::Amount;
use crate::recipe::{Settings, Weight};

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ValueSettings {
    /// The parts of the blend. Each is first scaled to the same total.
    area: Amount,
    population: Amount,
    field: Amount,
    /// These multiply the area.
    pub area_weights: Vec<Weight>,
    /// These multiply the blend.
    pub weights: Vec<Weight>,
}

/// A figure for each node, by its index.
type Measure<'a> = &'a dyn Fn(usize) -> f64;

impl ValueSettings {
    pub fn counts_people(&self) -> bool {
        *self.population > 0.0
            || self.area_weights.iter().chain(&self.weights).any(|weight| weight.when.counts_people())
    }
}

pub(super) fn appraise(world: &World, locations: &[Location], sites: &[Site], recipe: &Settings) -> Result<Vec<f64>> {
    let settings = &recipe.value;
    let weight = |weights: &[Weight], index: usize| Weight::product(weights, &sites[index].facts(&locations[index]));
    let unit = |index: usize| world.board.plots[index + 1].atom as usize;
    let mut unit_km2 = vec![0.0; world.sources.units.len() + 1];
    locations.iter().enumerate().for_each(|(index, location)| unit_km2[unit(index)] += location.area_km2);

    let area = |index: usize| locations[index].area_km2 * weight(&settings.area_weights, index);
    let people = |index: usize| locations[index].population.unwrap_or(0) as f64;
    let field = |index: usize| {
        world.sources.units[unit(index) - 1].value * locations[index].area_km2 / unit_km2[unit(index)].max(1e-9)
    };
    let measures: [(f64, Measure, &str); 3] = [
        (*settings.area, &area, "`value.area_weights` leave no land"),
        (*settings.population, &people, "`value.population` needs a source of `country_population` or `cities`"),
        (*settings.field, &field, "`value.field` needs `fields.value` in the source of `units`"),
    ];
    let mut values = vec![0.0; locations.len()];
    for (share, measure, lack) in measures.into_iter().filter(|&(share, ..)| share > 0.0) {
        let total: f64 = (0..values.len()).map(measure).sum();
        if total <= 0.0 {
            return Err(Error::new(lack));
        }
        values
            .iter_mut()
            .enumerate()
            .for_each(|(index, value)| *value += share * measure(index) / total * weight(&settings.weights, index));
    }
    let mean = values.iter().sum::<f64>() / f64::from(recipe.cut.get_ref().land());
    if !mean.is_normal() {
        return Err(Error::new("nothing on the map has any value")
            .hint("give `value.area`, `value.population` or `value.field` a weight"));
    }
    Ok(values.into_iter().map(|value| value / mean).collect())
}
