//! A path that was found.

use std::fmt;

use super::search::Arrival;
use crate::{Board, Step};

/// The cheapest way between two locations. To keep it past the next search, collect its ids or its legs.
#[derive(Clone, Copy)]
pub struct Path<'search, 'board> {
    pub(super) board: &'board Board,
    pub(super) arrivals: &'search [Arrival],
    pub(super) ids: &'search [u32],
}

/// One step of a [`Path`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg<'a> {
    /// Its ends, and what it crosses.
    pub step: Step<'a>,
    /// What this step alone costs.
    pub cost: u32,
}

impl<'search, 'board> Path<'search, 'board> {
    /// What it costs in all.
    pub fn cost(self) -> u32 {
        self.ids.last().map_or(0, |&end| self.arrivals[end as usize].cost)
    }

    /// The locations on it, with both ends.
    pub fn ids(self) -> &'search [u32] {
        self.ids
    }

    /// Its steps, in order; none if it ends where it starts.
    pub fn legs(self) -> impl DoubleEndedIterator<Item = Leg<'board>> + Clone {
        self.ids.windows(2).filter_map(move |ends| {
            let [before, after] = [ends[0], ends[1]].map(|id| self.arrivals[id as usize]);
            Some(Leg { step: self.board.edge(after.edge as usize)?.leaving(ends[0]), cost: after.cost - before.cost })
        })
    }
}

impl fmt::Debug for Path<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Path").field("cost", &self.cost()).field("ids", &self.ids).finish()
    }
}
