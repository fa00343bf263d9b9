//! Resources, drawn by rules. Each key has its own draw for each resource, so nothing reshuffles when another changes.

use marchland_geo::hash::HashRng;
use marchland_recipe::Weight;

use super::RecordPlan;
use crate::ids::LocationId;
use crate::measure::World;

/// The rules that hold run a race, in which each wins in proportion to its weight.
pub(super) fn draw<'a>(key: &str, id: LocationId, world: &World, plan: &RecordPlan<'a>) -> Option<&'a str> {
    if plan.resources.is_empty() || !world.sites[id].is_passable() {
        return None;
    }
    let (facts, rng) = (world.facts(id), HashRng::new(plan.seed, "resources").with_text(key));
    let time = |rule: &Weight| -libm::log(1.0 - rng.with_text(&rule.key).unit()) / *rule.weight;
    let runners = plan.resources.iter().filter(|rule| *rule.weight > 0.0 && rule.when.holds(&facts));
    let (winner, _) = runners.map(|rule| (rule, time(rule))).min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(&winner.key)
}
