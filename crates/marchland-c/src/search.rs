//! Paths, reach and supply. A search keeps its last result, and lends it to the caller.

use marchland_map::{Depot, Step};

use crate::arguments::{amount, array, required};
use crate::board::location;
use crate::network::Network;
use crate::status::{Failure, Out, Owned, Status, answer, create};

#[derive(Default)]
pub struct Search {
    finder: marchland_map::Search,
    legs: Vec<Leg>,
    arrivals: Vec<Arrival>,
}

#[repr(C)]
pub struct Leg {
    step: u32,
    to: u32,
    cost: u32,
}

#[repr(C)]
pub struct Path {
    is_found: bool,
    cost: u32,
    legs: *const Leg,
    leg_count: usize,
}

#[repr(C)]
pub struct Arrival {
    location: u32,
    amount: u32,
    source: u32,
    previous: u32,
}

#[repr(C)]
pub struct Arrivals {
    items: *const Arrival,
    count: usize,
}

/// Evaluates `$body` with `$costs` as a network's costs. These are of two types, and the plain one is the faster.
macro_rules! with_costs {
    ($network:expr, |$costs:ident| $body:expr) => {
        match &$network.adjusted {
            None => {
                let $costs = &*$network.base;
                $body
            }
            Some(adjusted) => {
                let $costs = $network.base.adjusted(|step: Step, _| adjusted[step.index()]);
                $body
            }
        }
    };
}

#[unsafe(no_mangle)]
extern "C" fn marchland_search_new(out: Out<Owned<Search>>) -> Status {
    create(out, || Ok(Search::default()))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_search_free(search: Owned<Search>) {
    drop(search);
}

#[unsafe(no_mangle)]
extern "C" fn marchland_search_path(
    search: Option<&mut Search>,
    network: Option<&Network>,
    from: u32,
    to: u32,
    out: Out<Path>,
) -> Status {
    answer(out, || {
        let Search { finder, legs, .. } = required(search, "search")?;
        let network = required(network, "network")?;
        check_ids(network, &[from, to])?;
        let path = with_costs!(network, |costs| finder.path(costs, from, to));
        legs.clear();
        for leg in path.into_iter().flat_map(|path| path.legs()) {
            legs.push(Leg { step: leg.step.index() as u32, to: leg.step.to().id(), cost: leg.cost });
        }
        let cost = path.map_or(0, |path| path.cost());
        Ok(Path { is_found: path.is_some(), cost, legs: legs.as_ptr(), leg_count: legs.len() })
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_search_reach(
    search: Option<&mut Search>,
    network: Option<&Network>,
    sources: *const u32,
    count: usize,
    budget: f64,
    out: Out<Arrivals>,
) -> Status {
    answer(out, || {
        let Search { finder, arrivals, .. } = required(search, "search")?;
        let network = required(network, "network")?;
        // SAFETY: the header's rule for arrays.
        let sources = unsafe { array(sources, count, "sources") }?;
        check_ids(network, sources)?;
        let budget = amount(budget, "the budget")?.unwrap_or(u32::MAX);
        let reach = with_costs!(network, |costs| finder.reach(costs, sources.iter().copied(), budget));
        Ok(lend(arrivals, reach.iter().map(|(id, cost)| Arrival::new(id, cost, reach.source(id), reach.way_back(id)))))
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_search_supply(
    search: Option<&mut Search>,
    network: Option<&Network>,
    depots: *const u32,
    strengths: *const f64,
    count: usize,
    out: Out<Arrivals>,
) -> Status {
    answer(out, || {
        let Search { finder, arrivals, .. } = required(search, "search")?;
        let network = required(network, "network")?;
        // SAFETY: the header's rule for arrays.
        let (ids, strengths) = unsafe { (array(depots, count, "depots")?, array(strengths, count, "strengths")?) };
        check_ids(network, ids)?;
        let depots: Vec<Depot> = ids.iter().zip(strengths).map(|(&id, &it)| depot(id, it)).collect::<Result<_, _>>()?;
        let supply = with_costs!(network, |costs| finder.supply(costs, &depots));
        Ok(lend(arrivals, supply.iter().map(|(id, level)| Arrival::new(id, level, supply.depot(id), supply.line(id)))))
    })
}

/// The Rust library takes an unknown id for a place that nothing reaches. From C it is more likely a slip.
fn check_ids(network: &Network, ids: &[u32]) -> Result<(), Failure> {
    ids.iter().try_for_each(|&id| location(network.base.board(), id).map(drop))
}

fn depot(location: u32, strength: f64) -> Result<Depot, Failure> {
    let name = format_args!("the strength of the depot in location {location}");
    let strength = amount(strength, name)?.ok_or_else(|| Failure::argument(format!("{name} must be finite")))?;
    Ok(Depot { location, strength })
}

impl Arrival {
    fn new(location: u32, amount: u32, source: Option<u32>, mut way_back: impl Iterator<Item = u32>) -> Self {
        Self { location, amount, source: source.unwrap_or(0), previous: way_back.nth(1).unwrap_or(0) }
    }
}

fn lend(kept: &mut Vec<Arrival>, found: impl Iterator<Item = Arrival>) -> Arrivals {
    kept.clear();
    kept.extend(found);
    Arrivals { items: kept.as_ptr(), count: kept.len() }
}
