//! The route that `marchland route` gives.

use marchland_map::{Board, RouteRules, Way};
use serde::Serialize;

/// In the order of the page's `WAYS`.
const WAYS: [RouteRules; 4] = [
    RouteRules::by(Some(Way::Land)),
    RouteRules::by(Some(Way::Land)).preferring_roads(true),
    RouteRules::by(Some(Way::Sea)),
    RouteRules::by(None),
];

#[derive(Serialize)]
pub struct Route {
    /// Those that were asked for, or for a voyage from inland the nearest on the coast.
    ends: [u32; 2],
    legs: Vec<Leg>,
}

/// Two locations may be joined by edges of several kinds.
#[derive(Serialize)]
struct Leg {
    from: u32,
    to: u32,
    kind: &'static str,
}

pub fn find(board: &Board, ids: [u32; 2], way: usize) -> Result<Route, String> {
    let rules = WAYS.get(way).ok_or("there is no such way to travel")?;
    let [from, to] = ids.map(|id| {
        let location = board.location(id).ok_or_else(|| format!("no location has the id {id}"))?;
        rules.usable_end(board, location).map_err(|error| error.to_string())
    });
    let ends = [from?, to?];
    let steps = rules.find(board, ends, |_| false).map_err(|none| none.to_string())?;
    let legs = steps.iter().map(|it| Leg { from: it.from().id(), to: it.to().id(), kind: it.edge().kind().as_str() });
    Ok(Route { ends: ends.map(|end| end.id()), legs: legs.collect() })
}
