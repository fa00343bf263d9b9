//! Grow: locations are flooded from seeds. The sea is cut by itself, so that nothing on land can redraw it.

mod atoms;
mod cities;
mod corridors;
mod islets;
mod land;
mod playable;
mod quotas;
mod ranges;
mod sea;
mod sizes;
mod wastes;

use marchland_geo::{Grid, Pixel, parallel};
use marchland_package::{Class, Kind};
use marchland_recipe::tables::{
    AtomSettings, BorderSettings, CorridorSettings, Pass, Quota, RangeSettings, Scope, SizeSettings, WasteSettings,
};
use marchland_recipe::values::Number;
use marchland_recipe::{Error, Result, Spanned};

use self::land::Sown;
use super::{Partition, Pin, outside, repair, repair_changes, split};
use crate::layers::{CostSurface, Layers};
use crate::memo::{Lazy, Log};
use crate::sources::Towns;

/// Each round halves what is too large, so this is more than any location needs.
const MAX_SPLIT_ROUNDS: usize = 10;
/// Land with more than this share too many locations is grown again, until it misses by no more than the next.
const TOLERATED_EXCESS: f64 = 0.08;
const NEAR_ENOUGH: f64 = 0.04;
const MAX_TRIES: usize = 5;

#[derive(Debug, Clone, Hash)]
pub(crate) struct GrowPlan<'a> {
    /// The counts to aim for.
    pub land: u32,
    pub water: Option<u32>,
    /// If so, and `water` is not given, each lake adds one to the count that suits the sea.
    pub has_computed_lakes: bool,
    pub hold_count: bool,
    pub min_pixels: u32,
    pub seed: u64,
    pub atoms: &'a AtomSettings,
    pub wastes: &'a WasteSettings,
    pub corridors: &'a CorridorSettings,
    pub ranges: &'a RangeSettings,
    pub passes: &'a [Spanned<Pass>],
    pub sizes: &'a SizeSettings,
    pub borders: &'a BorderSettings,
    pub play: Scope<'a>,
    pub quotas: &'a [Spanned<Quota>],
    /// A town in the water moves to land this near.
    pub offshore_km: Number<0, 500>,
}

pub(crate) fn grow(
    towns: &Towns,
    layers: &Layers,
    costs: Lazy<CostSurface>,
    plan: &GrowPlan,
    log: Log,
) -> Result<Partition> {
    let surface = &layers.surface;
    if !surface.iter().any(|(_, _, kind)| kind == Some(Kind::Land)) {
        return Err(Error::new("there is no land on the map")
            .at_grid()
            .hint("check `grid.bounds`, and the source of `land`"));
    }
    let playable = playable::find(towns, layers, &costs, plan)?;

    log.step("wastes");
    let (settlements, people) = wastes::settlements(towns, &layers.grid, plan);
    let wastes = wastes::find(&settlements, layers, plan);

    // Much of the planning of corridors and of passes is one thread's work, so the costs and the sea are done meanwhile.
    let (classes, costs) = parallel::join(|| wastes::classify(wastes, &settlements, layers, plan), || costs.get());
    let costs = costs?;
    let wanted = plan.land;
    let land = || {
        log.step("ranges");
        let country = ranges::raise(&classes, &settlements, &people, layers, plan);
        log.step("atoms");
        let zones = atoms::zones(&country.ground, playable.as_ref(), towns, layers, plan);
        log.step("seeds");
        let sown = land::sow(&zones, wanted, towns, layers, costs, plan);
        (zones, sown, country.passes)
    };
    let ((zones, sown, passes), sea) = parallel::join(land, || sea::cut(surface, layers, plan));
    log.step("flood");
    let flooded = sown.flood(&zones, costs, plan);
    log.step("repair");
    let mut partition = finish(flooded, &sea, &sown, costs, plan);
    let grow_again = |count: u32| {
        let sown = land::sow(&zones, count, towns, layers, costs, plan);
        finish(sown.flood(&zones, costs, plan), &sea, &sown, costs, plan)
    };
    if plan.hold_count {
        partition = nearest_to_count(partition, wanted, &layers.grid, grow_again);
    }
    pin_passes(&mut partition, passes);
    Ok(partition)
}

fn pin_passes(partition: &mut Partition, passes: Vec<(Pixel, Pin)>) {
    for (pixel, pin) in passes {
        let plot = &mut partition.plots[partition.ids.get(pixel) as usize];
        if plot.is_pass() && plot.pin.is_none() {
            plot.pin = Some(partition.register.pins.len() as u32);
            partition.register.pins.push(pin);
        }
    }
}

/// Cities can use up the count before every zone has its seed, and splits add more. On a small map that is a large
/// share, so the land is grown again from fewer seeds.
fn nearest_to_count(first: Partition, wanted: u32, grid: &Grid, grow: impl Fn(u32) -> Partition) -> Partition {
    let miss = |made: usize| (made as f64 / f64::from(wanted) - 1.0).abs();
    let (mut seeds, mut made) = (wanted, first.land_count(grid));
    let mut best = (first, made);
    if made <= wanted as usize || miss(made) <= TOLERATED_EXCESS {
        return best.0;
    }
    // The numbers of seeds between which the right one lies.
    let (mut too_few, mut too_many) = (0, wanted);
    for _ in 0..MAX_TRIES {
        if made > wanted as usize {
            too_many = seeds
        } else {
            too_few = seeds
        }
        if miss(best.1) <= NEAR_ENOUGH || too_many - too_few < 2 {
            break;
        }
        seeds = ((f64::from(seeds) * f64::from(wanted) / made as f64) as u32).clamp(too_few + 1, too_many - 1);
        let partition = grow(seeds);
        made = partition.land_count(grid);
        if miss(made) >= miss(best.1) && made > wanted as usize && too_few == 0 {
            // Fewer seeds no longer help: the zones alone are too many.
            break;
        } else if miss(made) < miss(best.1) {
            best = (partition, made);
        }
    }
    best.0
}

/// Adds the sea to the flooded land, repairs it, and splits what is too large.
fn finish(mut partition: Partition, sea: &Partition, sown: &Sown, costs: &CostSurface, plan: &GrowPlan) -> Partition {
    lay_in_sea(&mut partition, sea);
    let limit_km2 = plan.sizes.split_km2(sown.coarsest_km2);
    let (grid, min_pixels) = (&costs.grid, plan.min_pixels);
    repair(&mut partition, grid, min_pixels);
    for _ in 0..MAX_SPLIT_ROUNDS {
        let oversized = oversized(&partition, grid, limit_km2);
        if oversized.is_empty() {
            break;
        }
        let halves = split::halves(&mut partition, &oversized, None, costs);
        let divided = partition.ids.zip(&halves, |old, new| if new == 0 { old } else { new });
        let before = std::mem::replace(&mut partition.ids, divided);
        repair_changes(&mut partition, &before, grid, min_pixels);
    }
    cities::reseat_absorbed(&mut partition, &sown.seats);
    outside::join(&mut partition, grid);
    partition
}

fn lay_in_sea(partition: &mut Partition, sea: &Partition) {
    let first = partition.plots.len() as u32;
    partition.ids =
        partition.ids.zip(&sea.ids, |land, water| if land == 0 && water != 0 { first + water } else { land });
    partition.plots.extend(&sea.plots);
}

fn oversized(partition: &Partition, grid: &Grid, limit_km2: f64) -> Vec<u32> {
    let mut km2 = vec![0.0; partition.plots.len()];
    for (y, row) in (0..).zip(partition.ids.rows()) {
        for (xs, id) in row.iter() {
            km2[id as usize] += grid.run_km2(y, xs);
        }
    }
    (0..km2.len() as u32)
        .filter(|&id| partition.plot(id).class == Some(Class::Settled) && km2[id as usize] > limit_km2)
        .collect()
}

#[cfg(test)]
mod tests {
    use marchland_package::Kind;

    use crate::sketch::Project;

    const ISLES: [&str; 6] =
        ["~~~~~~~~~~~~", "~aaaaaa~~~~~", "~aaaaaa~~aa~", "~aaaaaa~~aa~", "~aaaaaa~~~~~", "~~~~~~~~~~~~"];

    #[test]
    fn the_land_gets_its_count_and_the_coast_stays_where_it_is() {
        let map = Project::grown(&ISLES, 7).compile();
        assert_eq!(map.locations().iter().filter(|location| location.is_land()).count(), 7);
        let kinds = [[7, 7], [8, 8], [55, 39], [56, 39], [80, 24]].map(|pixel| map.at(pixel).kind);
        assert_eq!(kinds, [Kind::Sea, Kind::Land, Kind::Land, Kind::Sea, Kind::Land]);
    }

    #[test]
    fn a_city_gets_a_location_with_its_name() {
        let map =
            Project::grown(&ISLES, 7).with_towns(&[("Ely", [12, 12], 50_000), ("Rye", [50, 34], 90_000)]).compile();
        assert_eq!([[12, 12], [50, 34]].map(|pixel| map.at(pixel).key.as_str()), ["ely", "rye"]);
    }
}
