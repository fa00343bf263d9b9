//! A path that was found.

use std::fmt;

use super::search::Arrival;
use crate::{Board, Step};

/// The cheapest way between two locations. To keep it past the next search, copy its [`ids`](Self::ids).
#[derive(Clone, Copy)]
pub struct Path<'a> {
    pub(super) board: &'a Board,
    pub(super) arrivals: &'a [Arrival],
    pub(super) ids: &'a [u32],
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

impl<'a> Path<'a> {
    /// What it costs in all.
    pub fn cost(self) -> u32 {
        self.ids.last().map_or(0, |&end| self.arrivals[end as usize].cost)
    }

    /// The locations on it, with both ends.
    pub fn ids(self) -> &'a [u32] {
        self.ids
    }

    /// Its steps, in order; none if it ends where it starts.
    pub fn legs(self) -> impl DoubleEndedIterator<Item = Leg<'a>> + Clone {
        self.ids.windows(2).filter_map(move |ends| {
            let [before, after] = [ends[0], ends[1]].map(|id| self.arrivals[id as usize]);
            Some(Leg { step: self.board.edge(after.edge as usize)?.leaving(ends[0]), cost: after.cost - before.cost })
        })
    }
}

impl fmt::Debug for Path<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Path").field("cost", &self.cost()).field("ids", &self.ids).finish()
    }
}
