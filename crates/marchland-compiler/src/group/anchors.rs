//! Groups that grow around named points, which a game supplies.

use marchland_geo::{Dijkstra, Point, Visit, chord_km};
use marchland_package::Kind;
use marchland_recipe::tables::{Anchor, Guide, Level};

use super::graph::{Graph, Node};
use crate::cut::Board;
use crate::ids::LocationId;

/// How far from land an anchor's point may lie.
const OFFSHORE_KM: f64 = 50.0;
/// A kilometre over water counts as this many over land.
const OVERSEAS: f64 = 2.0;
/// A standard anchor gives way if its group would have more than this many times the most members of its level.
const MOST_OVERSIZE: u32 = 3;

/// An anchor's claim to a node. The least one wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    /// Along the graph.
    metres: u64,
    /// A preset's anchors are all optional, so the user's win on the same ground.
    is_optional: bool,
    /// Of two points in one node, the one nearer its middle wins. The bits of a distance are in its own order.
    off_centre: u64,
    anchor: usize,
}

/// The location that an anchor's point means.
pub(super) fn home_of(point: Point, board: &Board) -> Option<LocationId> {
    board.land_near(point, OFFSHORE_KM)
}

/// An anchor's points and those of its territories, each with the location that it means.
pub(crate) fn homes_of(anchor: &Anchor, board: &Board) -> Vec<(Point, Option<LocationId>)> {
    let territory = |id: LocationId| {
        let (pin, point) = board.place(id)?;
        anchor.territories.iter().any(|key| **key == pin.key).then_some((*point, Some(id)))
    };
    let territories = board.plots().ids().filter(|_| !anchor.territories.is_empty()).filter_map(territory);
    anchor.points().map(|point| (point, home_of(point, board))).chain(territories).collect()
}

/// For each node of land, the anchor that is nearest along the graph, if any can reach it. An anchor stays `within`
/// what its first point is within. `numbers` are those that the anchors have in the plan.
pub(super) fn claims(
    anchors: &[&Anchor],
    numbers: &[usize],
    level: &Level,
    graph: &Graph,
    board: &Board,
) -> Vec<Option<usize>> {
    let mut node_of = board.plots().filled(0);
    for (number, node) in (0..).zip(&graph.nodes) {
        for &id in &node.locations {
            node_of[id] = number;
        }
    }
    let binding = |node: u32| graph.nodes[node as usize].guides.binding(level);
    let mut bounds = vec![None; anchors.len()];
    let mut search = Dijkstra::new();
    let sphere_of = |node: &Node| {
        let number = node.guides.get(Guide::Anchor).checked_sub(1).filter(|_| node.kind == Kind::Land)?;
        numbers.iter().position(|&other| other as u64 == number)
    };
    let spheres: Vec<Option<usize>> = graph.nodes.iter().map(sphere_of).collect();
    for (anchor, entry) in anchors.iter().enumerate().filter(|&(anchor, _)| !spheres.contains(&Some(anchor))) {
        for (point, home) in homes_of(entry, board) {
            let Some(start) = home.map(|id| node_of[id]) else { continue };
            if *bounds[anchor].get_or_insert(binding(start)) == binding(start) {
                let km = chord_km(board.grid.position(point), graph.nodes[start as usize].centre);
                search.start(start, Claim { metres: 0, is_optional: entry.optional, off_centre: km.to_bits(), anchor });
            }
        }
    }
    let mut claims = vec![None; graph.nodes.len()];
    while let Some(Visit { node: number, cost: claim @ Claim { metres, anchor, .. }, .. }) = search.settle() {
        claims[number as usize] = Some(anchor);
        let node = &graph.nodes[number as usize];
        for &(next, border_km) in &node.links {
            let slowness = if border_km > 0.0 { 1.0 } else { OVERSEAS };
            let km = chord_km(node.centre, graph.nodes[next as usize].centre) * slowness;
            let metres = metres + 1 + (km * 1e3) as u64;
            let is_in_reach = anchors[anchor].reach_km.is_none_or(|km| metres as f64 <= *km * 1e3);
            if is_in_reach && bounds[anchor] == Some(binding(next)) {
                search.offer(next, Claim { metres, off_centre: 0, ..claim }, number);
            }
        }
    }
    for (node, sphere) in spheres.iter().enumerate() {
        claims[node] = claims[node].filter(|&anchor| !anchors[anchor].standard || sphere.is_none()).or(*sphere);
    }
    // A node goes with the sphere that has most of it, but not if that is optional and takes the point of one that is not.
    for (anchor, entry) in anchors.iter().enumerate().filter(|(_, entry)| entry.standard && !entry.optional) {
        for home in homes_of(entry, board).into_iter().filter_map(|(_, home)| home) {
            let claim = &mut claims[node_of[home] as usize];
            if claim.is_some_and(|rival| anchors[rival].optional) {
                *claim = Some(anchor);
            }
        }
    }
    // On a map of one country, a region of the world would hold everything.
    let mut counts = vec![0; anchors.len()];
    for &anchor in claims.iter().flatten() {
        counts[anchor] += 1;
    }
    let stands = |&anchor: &usize| !anchors[anchor].standard || counts[anchor] <= MOST_OVERSIZE * level.most;
    claims.into_iter().map(|claim| claim.filter(stands)).collect()
}
