//! Names for a world that no source names.

use std::collections::BTreeMap;

use marchland_geo::hash::HashRng;
use marchland_package::fold;
use rustc_hash::FxHashSet;

use super::locations::rng_at;
use super::words::{Words, fill};
use super::{Name, NamePlan, Namesakes};
use crate::ids::{ByLocation, LocationId};
use crate::measure::World;

/// Names all that has no name yet: land from the user's `list` while that lasts, and water after its shore. A location
/// keeps its `old` name, the one that its key had, unless the list has one to spare and lacks that.
pub(super) fn name_the_rest(
    names: &mut ByLocation<Name>,
    old: &ByLocation<Option<String>>,
    list: &[String],
    world: &World,
    namesakes: &Namesakes,
    plan: &NamePlan,
) {
    let place_in_stock = |name: &str| HashRng::new(plan.seed, "listed names").with_text(name).bits();
    let mut stock: BTreeMap<u64, &String> = list.iter().map(|name| (place_in_stock(name), name)).collect();
    let mut taken: FxHashSet<String> = names.values().iter().map(|name| fold(&name.text)).collect();
    // A newcomer must not take the name of a key that is still to come.
    let spoken_for: FxHashSet<&String> = old.values().iter().flatten().collect();

    // Land comes before the water that is named after it, and old names before new.
    let is_listed = |id: LocationId| old[id].as_ref().is_some_and(|name| stock.contains_key(&place_in_stock(name)));
    let mut order: Vec<LocationId> = names.ids().filter(|&id| names[id].text.is_empty()).collect();
    order.sort_by_cached_key(|&id| (!world.sites[id].is_land(), !is_listed(id), old[id].is_none(), &old[id]));

    for id in order {
        let site = &world.sites[id];
        let is_pass = world.board.plot(id).is_pass();
        let is_waste = site.is_land() && !site.is_passable() && !world.layers.tongues.is_common();
        let landform = is_waste.then(|| Words::of(plan).landforms(&world.facts(id)).first().copied()).flatten();
        let pattern =
            if is_pass { &plan.names.pass } else { landform.unwrap_or(Words::of(plan).pattern_for(site.kind)) };
        let rng = rng_at(site.point, plan);
        let start = old[id].as_deref().map_or(rng.bits(), place_in_stock);
        let listed = std::iter::from_fn(|| {
            let (&next, _) =
                stock.range(start..).next().or(stock.first_key_value()).filter(|_| site.is_land() && !is_pass)?;
            stock.remove(&next).cloned()
        });
        let shores = namesakes.shores[id].iter().map(|&land| names[land].text.clone());
        let new = shores
            .chain((0..).map(|attempt| world.layers.tongues.name(site.centre, rng, attempt)))
            .map(|stem| fill(pattern, &[&stem]));
        let is_free =
            |name: &String| (old[id].as_ref() == Some(name) || !spoken_for.contains(name)) && taken.insert(fold(name));
        names[id].text = listed.chain(old[id].clone()).chain(new).find(is_free).unwrap_or_default();
    }
}
