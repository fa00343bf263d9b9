//! Resources, drawn by rules. Each key has its own dice for each resource, so nothing reshuffles when another changes.

use marchland_geo::hash::Dice;
use marchland_map::Location;
use rayon::prelude::*;

use super::Site;
use crate::recipe::Settings;

/// Sets the column `resource`. Of the rules that hold, each wins in proportion to its weight.
pub(crate) fn draw_resources(locations: &mut [Location], sites: &[Site], recipe: &Settings) {
    locations.par_iter_mut().zip(sites).filter(|(location, _)| location.is_passable()).for_each(|(location, site)| {
        let (facts, dice) = (site.facts(location), Dice::new(recipe.seed, "resources").with_text(&location.key));
        let runners = recipe.resources.iter().filter(|rule| *rule.weight > 0.0 && rule.when.holds(&facts));
        let times = runners.map(|rule| (rule, -libm::log(1.0 - dice.with_text(&rule.key).unit()) / *rule.weight));
        if let Some((winner, _)) = times.min_by(|a, b| a.1.total_cmp(&b.1)) {
            location.extra.insert("resource".into(), winner.key.to_string());
        }
    });
}
