//! What each part of a merged map is worth: a blend of its weighted area, its people and a field of its source.

use std::collections::BTreeMap;

use marchland_recipe::tables::ValueSettings;
use marchland_recipe::{Error, Result, Weight};

use super::{Population, Site};
use crate::cut::merge::{Lot, LotPlan, Node, Surveyor, unit_of};
use crate::cut::{Board, allot};
use crate::ids::{ByLocation, LocationId};
use crate::layers::Layers;

/// Land that the quotas leave no region for is still worth this much of one.
const LEAST_REGIONS: f64 = 0.01;

/// One measure in the blend.
struct Ingredient<'a> {
    share: f64,
    measure: &'a (dyn Fn(LocationId) -> f64 + Sync),
    /// What to say if the map has none of it.
    lack: &'static str,
}

/// The parts as a graph, with values that add up to `regions`. `people` are given if the value depends on them.
pub(crate) fn appraise(
    parts: &Board,
    sites: &ByLocation<Site>,
    people: Option<&ByLocation<Option<Population>>>,
    layers: &Layers,
    settings: &ValueSettings,
    regions: u32,
    plan: &LotPlan,
) -> Result<ByLocation<Node>> {
    let population = |id: LocationId| people.and_then(|people| people[id]);
    let weight = |weights: &[Weight], id: LocationId| Weight::product(weights, &sites[id].facts(population(id)));
    let mut unit_km2 = vec![0.0; layers.politics.states.len()];
    for (id, site) in sites.iter() {
        unit_km2[unit_of(parts, id).0 as usize] += site.area_km2;
    }
    let ingredients = [
        Ingredient {
            share: *settings.area,
            measure: &|id| sites[id].area_km2 * weight(&settings.area_weights, id),
            lack: "`value.area_weights` leave no land",
        },
        Ingredient {
            share: *settings.population,
            measure: &|id| population(id).map_or(0.0, |population| population.people as f64),
            lack: "`value.population` needs a source of `country_population` or `cities`",
        },
        Ingredient {
            share: *settings.field,
            measure: &|id| {
                let (unit, value) = unit_of(parts, id);
                value * sites[id].area_km2 / f64::max(unit_km2[unit as usize], 1e-9)
            },
            lack: "`value.field` needs `fields.value` in the source of `units`",
        },
    ];
    let mut values = sites.filled(0.0);
    for Ingredient { share, measure, lack } in ingredients.into_iter().filter(|it| it.share > 0.0) {
        let amounts = sites.map(|id, _| measure(id));
        let total: f64 = amounts.values().iter().sum();
        if total <= 0.0 {
            return Err(Error::new(lack));
        }
        for id in sites.ids() {
            values[id] += share * amounts[id] / total * weight(&settings.weights, id);
        }
    }
    let surveyor = Surveyor::new(plan, layers);
    let lots =
        sites.map(|id, site| surveyor.lot(unit_of(parts, id).0, site.owners.first().copied().unwrap_or(0), site.point));
    if lots.values().iter().all(|&lot| lot == Lot::Outside) {
        return Ok(graph(parts, sites, |_| 0.0, &lots, layers));
    }
    apply_lots(&mut values, &lots, plan, regions);

    let mean = values.values().iter().sum::<f64>() / f64::from(regions.max(1));
    if !mean.is_normal() {
        let error = Error::new("nothing on the map has any value");
        return Err(error.hint("give `value.area`, `value.population` or `value.field` a weight"));
    }
    Ok(graph(parts, sites, |id| values[id] / mean, &lots, layers))
}

/// Land outside is worth nothing, and that of a quota its share of the regions.
fn apply_lots(values: &mut ByLocation<f64>, lots: &ByLocation<Lot>, plan: &LotPlan, regions: u32) {
    let (mut natural, mut playable) = (vec![0.0; plan.quotas.len() + 1], 0.0);
    for (id, &lot) in lots.iter() {
        match lot {
            Lot::Free(quota) => natural[quota] += values[id],
            Lot::Outside => values[id] = 0.0,
            Lot::Territory(_) => {}
        }
        playable += values[id];
    }
    if plan.quotas.is_empty() || playable == 0.0 {
        return;
    }
    let per_region = playable / f64::from(regions.max(1));
    let allotted = allot(plan.quotas, &natural, natural.iter().sum::<f64>() / per_region);
    for (id, &lot) in lots.iter() {
        if let Lot::Free(quota) = lot {
            values[id] *= allotted[quota].max(LEAST_REGIONS) * per_region / natural[quota].max(f64::MIN_POSITIVE);
        }
    }
}

fn graph(
    parts: &Board,
    sites: &ByLocation<Site>,
    value: impl Fn(LocationId) -> f64,
    lots: &ByLocation<Lot>,
    layers: &Layers,
) -> ByLocation<Node> {
    let mut parents = BTreeMap::new();
    let node = |(id, site): (LocationId, &Site)| {
        let (unit, _) = unit_of(parts, id);
        let state = &layers.politics.states[unit as usize];
        let next = parents.len() as u32 + 1;
        let has_parent = !state.region.is_empty();
        Node {
            value: value(id),
            km2: site.area_km2.max(1e-6),
            centre: site.centre,
            point: site.point,
            unit,
            parent: if has_parent { *parents.entry((state.country, &state.region)).or_insert(next) } else { 0 },
            country: state.country,
            lot: lots[id],
            links: Vec::new(),
        }
    };
    let mut nodes: ByLocation<Node> = sites.iter().map(node).collect();
    for border in parts.borders() {
        let [a, b] = border.ends;
        nodes[a].links.push((b.index() as u32, border.km));
        nodes[b].links.push((a.index() as u32, border.km));
    }
    nodes
}
