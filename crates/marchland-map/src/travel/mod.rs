//! Paths, distances and supply, at costs that the game gives.
//!
//! Every search has one right answer, whatever the order of its work: the cheapest way, then the one with the
//! fewest steps, then the one that enters each location from the neighbour with the lowest id.

mod distances;
mod landmarks;
mod network;
mod path;
mod route;
mod search;
mod supply;

pub use distances::Distances;
pub use network::{Adjusted, Costs, Network};
pub use path::{Leg, Path};
pub use route::{NoRoute, RouteRules, Way};
pub use search::Search;
pub use supply::{Carriage, Depot, Supply, SupplyRules};
