//! The one search behind paths, distances, reach and supply: A*, which without a goal is Dijkstra's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use super::{Costs, Depot, Distances, Path, Supply};

/// The best way known to a location. Of two, the lesser is the better: the fields are in the order that breaks ties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    pub cost: u32,
    pub steps: u32,
    /// The location before; 0 at a source.
    pub from: u32,
    pub edge: u32,
}

impl Arrival {
    const NEVER: Self = Self { cost: u32::MAX, steps: u32::MAX, from: 0, edge: 0 };

    pub fn is_real(self) -> bool {
        self.steps != u32::MAX
    }
}

/// A location that waits to be left, as one number so that the queue compares quickly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting(u128);

impl Waiting {
    fn new(least_total: u32, arrival: Arrival, id: u32) -> Self {
        Self(
            [least_total, arrival.steps, id, arrival.cost]
                .into_iter()
                .fold(0, |all, part| all << 32 | u128::from(part)),
        )
    }

    fn id(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Whether no cheaper or shorter way has been found since.
    fn is_for(self, arrival: Arrival) -> bool {
        (self.0 as u32, (self.0 >> 64) as u32) == (arrival.cost, arrival.steps)
    }
}

/// Finds paths, distances, reach and supply.
///
/// Keep one for each thread: it reuses its memory, so a search allocates nothing once one as large has run, and
/// takes time only for the locations that it visits. Results borrow that memory until the next search.
///
/// Locations are given by id. An id that the board does not have is a place that nothing reaches or leaves.
#[derive(Clone, Default)]
pub struct Search {
    /// By id.
    pub(super) arrivals: Vec<Arrival>,
    /// The locations whose arrival is final, the cheapest first.
    pub(super) settled: Vec<u32>,
    /// By id, the source that each settled location's way starts from.
    pub(super) sources: Vec<u32>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<Waiting>>,
    route: Vec<u32>,
}

impl Search {
    /// A search with no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cheapest path between two locations, if there is one.
    pub fn path<'a>(&mut self, costs: impl Costs<'a>, from: u32, to: u32) -> Option<Path<'_, 'a>> {
        let network = Some(costs.network()).filter(|network| network.has(to))?;
        match &network.landmarks {
            Some(landmarks) => self.run(&costs, [(from, 0)], u32::MAX, Some(to), landmarks.least_cost_to(to)),
            None => self.run(&costs, [(from, 0)], u32::MAX, Some(to), |_| 0),
        }
        let arrivals = &self.arrivals;
        let end = arrivals[to as usize].is_real().then_some(to)?;
        self.route.clear();
        self.route
            .extend(std::iter::successors(Some(end), |&id| Some(arrivals[id as usize].from).filter(|&id| id != 0)));
        self.route.reverse();
        Some(Path { board: network.board(), arrivals, ids: &self.route })
    }

    /// The cost of reaching every location from the nearest of some sources.
    pub fn distances<'a>(&mut self, costs: impl Costs<'a>, sources: impl IntoIterator<Item = u32>) -> Distances<'_> {
        self.reach(costs, sources, u32::MAX)
    }

    /// The locations that can be reached from some sources for `budget` or less.
    pub fn reach<'a>(
        &mut self,
        costs: impl Costs<'a>,
        sources: impl IntoIterator<Item = u32>,
        budget: u32,
    ) -> Distances<'_> {
        self.run(&costs, sources.into_iter().map(|id| (id, 0)), budget, None, |_| 0);
        Distances { search: self }
    }

    /// Spreads supply from depots. Each step uses up its cost, and a location draws on the depot that leaves it most.
    ///
    /// Any network will do; [`Network::for_supply`](super::Network::for_supply) makes the usual kind.
    pub fn supply<'a>(&mut self, costs: impl Costs<'a>, depots: &[Depot]) -> Supply<'_> {
        // A weaker depot is a source that starts with the difference already spent.
        let strongest = depots.iter().map(|depot| depot.strength).max().unwrap_or(0);
        let sources = depots.iter().map(|depot| (depot.location, strongest - depot.strength));
        self.run(&costs, sources, strongest, None, |_| 0);
        Supply { distances: Distances { search: self }, strongest }
    }

    /// Settles locations in order of their least total cost and then their steps. A step adds to the second even if
    /// it is free, so every way that ties for a location is seen before that location is left.
    fn run<'a>(
        &mut self,
        costs: &impl Costs<'a>,
        sources: impl IntoIterator<Item = (u32, u32)>,
        budget: u32,
        goal: Option<u32>,
        least_remaining: impl Fn(u32) -> u32,
    ) {
        let network = costs.network();
        self.reset(network.slots());
        let offer = |search: &mut Self, id: u32, arrival: Arrival| {
            let known = search.arrivals[id as usize];
            if arrival >= known {
                return;
            }
            if (arrival.cost, arrival.steps) != (known.cost, known.steps) {
                let Some(total) = arrival.cost.checked_add(least_remaining(id)).filter(|&total| total <= budget) else {
                    return;
                };
                search.queue.push(Reverse(Waiting::new(total, arrival, id)));
            }
            if !known.is_real() {
                search.touched.push(id);
            }
            search.arrivals[id as usize] = arrival;
        };

        for (id, cost) in sources.into_iter().filter(|source| network.has(source.0)) {
            offer(self, id, Arrival { cost, steps: 0, from: 0, edge: 0 });
        }
        while let Some(Reverse(waiting)) = self.queue.pop() {
            let (id, here) = (waiting.id(), self.arrivals[waiting.id() as usize]);
            if !waiting.is_for(here) {
                continue;
            }
            self.settled.push(id);
            self.sources[id as usize] = if here.from == 0 { id } else { self.sources[here.from as usize] };
            if goal == Some(id) {
                return;
            }
            for exit in network.exits(id) {
                if let Some(cost) = costs.adjust(id, exit.edge, exit.cost).and_then(|cost| cost.checked_add(here.cost))
                {
                    offer(self, exit.to, Arrival { cost, steps: here.steps + 1, from: id, edge: exit.edge });
                }
            }
        }
    }

    fn reset(&mut self, slots: usize) {
        self.touched.drain(..).for_each(|id| self.arrivals[id as usize] = Arrival::NEVER);
        self.arrivals.resize(slots, Arrival::NEVER);
        self.sources.resize(slots, 0);
        self.settled.clear();
        self.queue.clear();
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Search").finish_non_exhaustive()
    }
}
