//! The costs from some sources to all that they reach.

use super::Search;
use super::search::Arrival;

/// For each location that some sources reach: at what cost, from which, and by what way.
#[derive(Debug, Clone, Copy)]
pub struct Distances<'a> {
    pub(super) search: &'a Search,
}

impl<'a> Distances<'a> {
    /// The cost of reaching a location, if it is reached.
    pub fn cost(self, id: u32) -> Option<u32> {
        self.arrival(id).map(|arrival| arrival.cost)
    }

    /// The source that reaches a location most cheaply.
    pub fn source(self, id: u32) -> Option<u32> {
        self.arrival(id).map(|_| self.search.sources[id as usize])
    }

    /// The way from a location back to its source, with both ends; empty if it is not reached.
    pub fn way_back(self, id: u32) -> impl Iterator<Item = u32> + Clone + use<'a> {
        let before = move |&id: &u32| Some(self.arrival(id)?.from).filter(|&from| from != 0);
        std::iter::successors(self.arrival(id).map(|_| id), before)
    }

    /// The id and cost of every location that is reached, the cheapest first.
    pub fn iter(self) -> impl ExactSizeIterator<Item = (u32, u32)> + DoubleEndedIterator + Clone + use<'a> {
        self.search.settled.iter().map(move |&id| (id, self.search.arrivals[id as usize].cost))
    }

    fn arrival(self, id: u32) -> Option<Arrival> {
        self.search.arrivals.get(id as usize).copied().filter(|arrival| arrival.is_real())
    }
}
