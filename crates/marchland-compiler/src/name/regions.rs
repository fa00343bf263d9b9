//! The names of merged regions, as sets of the parts that they are made of.

use marchland_geo::hash::HashRng;
use marchland_geo::parallel;
use marchland_package::Kind;
use marchland_recipe::Result;
use rustc_hash::FxHashSet;

use super::auction::{Bid, auction};
use super::locations::after_town;
use super::sets::{Notable, SAME, SetBidder};
use super::{NamePlan, Namesakes};
use crate::cut::merge::{Members, RegionNames};
use crate::ids::LocationId;
use crate::measure::World;

/// Of two regions with a good claim to one name, the second adds its country, at this much less worth.
const QUALIFIED_LOSS: f64 = 0.2;

/// `world` is that of the parts.
pub(crate) fn name_regions(
    world: &World,
    namesakes: &Namesakes,
    regions: &Members,
    plan: &NamePlan,
) -> Result<RegionNames> {
    let names = world.sites.map(|id, _| after_town(id, world, plan));
    let notables = names.map(|id, name| Notable { name: &name.text, population: world.population(id) });
    let bidder = SetBidder { world, namesakes, notables: &notables, plan, is_lowest: false };
    let bids_of = |parts: &Vec<LocationId>| {
        let mut bids = bidder.bids(Kind::Land, parts);
        let country = &*world.sites[parts[0]].owner;
        let good = bids.iter().filter(|bid| bid.worth > SAME && !country.is_empty() && bid.name != country);
        let qualified = good.map(|bid| Bid::new(format!("{} ({country})", bid.name), bid.worth - QUALIFIED_LOSS));
        bids.extend(qualified.collect::<Vec<_>>());
        bids
    };
    let bids = parallel::each(regions, bids_of);
    let mut taken = FxHashSet::default();
    let won = auction(&bids, &mut taken);

    let mut numbered = FxHashSet::default();
    let mut last_resort = |part: LocationId| {
        let site = &world.sites[part];
        let unit = &world.layers.politics.states[site.state as usize].name;
        let rng = HashRng::new(plan.seed, "names").with(site.point[0].to_bits());
        let attempt = |number| {
            if unit.trim().is_empty() {
                world.layers.tongues.name(site.centre, rng, number)
            } else {
                format!("{unit} {number}")
            }
        };
        (2..)
            .map(attempt)
            .find(|name| !taken.contains(name.as_str()) && numbered.insert(name.clone()))
            .unwrap_or_default()
    };
    Ok(won
        .into_iter()
        .zip(regions)
        .map(|(name, parts)| name.map_or_else(|| last_resort(parts[0]), String::from))
        .collect())
}
