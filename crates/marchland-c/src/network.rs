//! Networks from arrays of costs. None changes once it is made, so threads may share it.

use std::sync::Arc;

use marchland_map::{Carriage, LocationRef, Step, SupplyRules};

use crate::arguments::{amount, array_of, required};
use crate::board::{self, Board, step_count};
use crate::status::{Failure, Out, Owned, Status, answer, create};

const CARRIAGES: usize = 4;
const FRIENDLY: u8 = 1;
const PORT: u8 = 2;

pub struct Network {
    pub base: Arc<marchland_map::Network>,
    /// By step, the costs that searches use where they are above the base's.
    pub adjusted: Option<Vec<Option<u32>>>,
}

impl From<marchland_map::Network> for Network {
    fn from(base: marchland_map::Network) -> Self {
        Self { base: Arc::new(base), adjusted: None }
    }
}

impl Network {
    fn cost(&self, step: Step) -> Option<u32> {
        let cost = self.base.cost(step)?;
        self.adjusted.as_ref().map_or(Some(cost), |costs| Some(costs[step.index()]?.max(cost)))
    }

    /// The same costs, with any adjustments worked in.
    fn flattened(&self) -> marchland_map::Network {
        marchland_map::Network::new(self.base.board(), |step| self.cost(step))
    }
}

/// Checks an array that has `per_step` costs for each step of a board.
///
/// # Safety
///
/// As for [`array_of`].
unsafe fn read_costs(
    map: &marchland_map::Board,
    per_step: usize,
    costs: *const f64,
    count: usize,
) -> Result<Vec<Option<u32>>, Failure> {
    // SAFETY: the caller's promise is the same.
    let costs = unsafe { array_of(per_step * step_count(map), costs, count, "costs") }?;
    let check = |(index, &cost): (usize, &f64)| amount(cost, format_args!("the cost of step {}", index / per_step));
    costs.iter().enumerate().map(check).collect()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_network_new(
    board: Option<&Board>,
    costs: *const f64,
    count: usize,
    out: Out<Owned<Network>>,
) -> Status {
    create(out, || {
        let map = &required(board, "board")?.map;
        // SAFETY: the header's rule for arrays.
        let costs = unsafe { read_costs(map, 1, costs, count) }?;
        Ok(marchland_map::Network::new(map, |step| costs[step.index()]).into())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_network_for_supply(
    board: Option<&Board>,
    flags: *const u8,
    flag_count: usize,
    costs: *const f64,
    cost_count: usize,
    out: Out<Owned<Network>>,
) -> Status {
    create(out, || {
        let map = &required(board, "board")?.map;
        // SAFETY: the header's rule for arrays.
        let flags = unsafe { array_of(map.locations().len() + 1, flags, flag_count, "flags") }?;
        // SAFETY: the header's rule for arrays.
        let costs = unsafe { read_costs(map, CARRIAGES, costs, cost_count) }?;
        Ok(marchland_map::Network::for_supply(map, &ListedRules { flags, costs }).into())
    })
}

#[unsafe(no_mangle)]
extern "C" fn marchland_network_with_landmarks(network: Option<&Network>, out: Out<Owned<Network>>) -> Status {
    create(out, || Ok(required(network, "network")?.flattened().with_landmarks().into()))
}

#[unsafe(no_mangle)]
extern "C" fn marchland_network_reversed(network: Option<&Network>, out: Out<Owned<Network>>) -> Status {
    create(out, || Ok(required(network, "network")?.flattened().reversed().into()))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn marchland_network_adjusted(
    network: Option<&Network>,
    costs: *const f64,
    count: usize,
    out: Out<Owned<Network>>,
) -> Status {
    create(out, || {
        let Network { base, adjusted } = required(network, "network")?;
        // SAFETY: the header's rule for arrays.
        let mut costs = unsafe { read_costs(base.board(), 1, costs, count) }?;
        for (cost, earlier) in costs.iter_mut().zip(adjusted.iter().flatten()) {
            *cost = cost.zip(*earlier).map(|(cost, earlier)| cost.max(earlier));
        }
        Ok(Network { base: base.clone(), adjusted: Some(costs) })
    })
}

#[unsafe(no_mangle)]
extern "C" fn marchland_network_cost(network: Option<&Network>, step: u32, out: Out<f64>) -> Status {
    answer(out, || {
        let network = required(network, "network")?;
        Ok(network.cost(board::step(network.base.board(), step)?).map_or(f64::INFINITY, f64::from))
    })
}

#[unsafe(no_mangle)]
extern "C" fn marchland_network_free(network: Owned<Network>) {
    drop(network);
}

struct ListedRules<'a> {
    /// By id.
    flags: &'a [u8],
    /// By step, and then by carriage.
    costs: Vec<Option<u32>>,
}

impl SupplyRules for ListedRules<'_> {
    fn is_friendly(&self, location: LocationRef) -> bool {
        self.flags[location.id() as usize] & FRIENDLY != 0
    }

    fn cost(&self, step: Step, carriage: Carriage) -> Option<u32> {
        self.costs[CARRIAGES * step.index() + carriage as usize]
    }

    fn is_port(&self, land: LocationRef) -> bool {
        self.flags[land.id() as usize] & PORT != 0
    }

    /// The caller closes a canal by its cost.
    fn is_open(&self, _canal: &str) -> bool {
        true
    }
}
