//! Sea routes on a board that has no sea locations to sail through.

use marchland_geo::{DisjointSets, Grid, Pixel, Position, Raster, ShortestPaths, parallel};
use marchland_package::{Edge, EdgeKind};
use marchland_recipe::tables::LinkSettings;
use rustc_hash::FxHashSet;

use super::{Waypoint, ends};
use crate::cut::Board;
use crate::cut::merge::Sea;
use crate::ids::{ByLocation, LocationId};

/// Routes are found on a grid about this wide.
const WIDTH: u32 = 640;
/// So many points of each coast are tried for a route's end.
const MOST_LANDINGS: usize = 100;
/// A route past a region may cut across other land for this share of its way. With more, its ends are on two seas.
const MOST_OVERLAND: f64 = 0.25;

/// A route that could be made.
struct Passage {
    /// The lesser first.
    ends: [LocationId; 2],
    km: f64,
    /// The region whose coast it follows, if it does not lead straight over.
    past: Option<LocationId>,
}

/// Each coastal region's shortest ways over water to regions that it does not border, and any more that it takes to
/// join the map up. `known` are the edges so far.
///
/// Where no coastline says that what surrounds the units is sea, routes only lead from one landmass to another.
pub(super) fn find(
    board: &Board,
    waypoints: &ByLocation<Waypoint>,
    known: &[Edge],
    settings: &LinkSettings,
) -> Vec<Edge> {
    let Some(sea) = board.open_sea() else { return Vec::new() };
    let mut parts = DisjointSets::new(waypoints.len() + 1);
    for edge in known.iter().filter(|edge| ends(edge).iter().all(|&id| !waypoints[id].is_outside)) {
        parts.join(edge.a, edge.b);
    }
    let mut passages = across(board, sea);
    if sea.is_known {
        passages.extend(along_coasts(&passages, waypoints, &board.grid));
    } else {
        passages.retain(|Passage { ends: [a, b], .. }| parts.find(a.label()) != parts.find(b.label()));
    }

    passages.retain(|passage| passage.ends.iter().all(|&id| !waypoints[id].is_outside));

    let mut coasts = waypoints.filled(Vec::new());
    for &(pixel, id) in board.ports() {
        coasts[id].push(pixel);
    }
    let coasts = coasts.map(|_, coast| landings(coast, &board.grid));
    let mut linked: FxHashSet<[LocationId; 2]> = known.iter().map(ends).collect();
    let mut counts = waypoints.filled(0);
    let mut routes = Vec::new();
    for Passage { ends: [a, b], km, past } in passages {
        let [a_wants, b_wants] = [a, b].map(|id| counts[id] < settings.routes);
        let is_wanted = if sea.is_known { a_wants || b_wants } else { a_wants && b_wants };
        let joins_parts = parts.join(a.label(), b.label());
        let is_afloat = || past.is_none_or(|past| keeps_to_the_coast([a, b], past, waypoints, &coasts, board));
        if !linked.contains(&[a, b]) && (joins_parts || is_wanted && km <= *settings.route_km && is_afloat()) {
            linked.insert([a, b]);
            counts[a] += 1;
            counts[b] += 1;
            routes.push([a, b]);
        }
    }
    parallel::each(&routes, |&ends| route(ends, &coasts, board))
}

/// Some pixels off a coast, with their positions.
type Landings = Vec<(Pixel, Position)>;

fn landings(coast: &[Pixel], grid: &Grid) -> Landings {
    let sample = coast.iter().step_by(coast.len().div_ceil(MOST_LANDINGS).max(1));
    sample.map(|&pixel| (pixel, grid.position(grid.centre(pixel)))).collect()
}

/// Where two coasts come nearest.
fn narrows([from, to]: [LocationId; 2], coasts: &ByLocation<Landings>) -> Option<[Pixel; 2]> {
    let (mut least, mut nearest) = (f64::MAX, None);
    for &(own, here) in &coasts[from] {
        for &(other, there) in &coasts[to] {
            let square: f64 = (0..3).map(|axis| (here[axis] - there[axis]) * (here[axis] - there[axis])).sum();
            if square < least {
                (least, nearest) = (square, Some([own, other]));
            }
        }
    }
    nearest
}

fn keeps_to_the_coast(
    ends: [LocationId; 2],
    past: LocationId,
    waypoints: &ByLocation<Waypoint>,
    coasts: &ByLocation<Landings>,
    board: &Board,
) -> bool {
    let Some([from, to]) = narrows(ends, coasts) else { return false };
    let line = board.grid.between(from, to);
    let is_in_the_way = |id: &LocationId| *id != past || waypoints[past].is_outside;
    let overland = line.iter().filter_map(|&pixel| board.at(pixel)).filter(is_in_the_way).count();
    overland as f64 <= MOST_OVERLAND * line.len() as f64
}

fn route(ends: [LocationId; 2], coasts: &ByLocation<Landings>, board: &Board) -> Edge {
    let edge = super::edge(EdgeKind::Route, ends);
    let Some(offshore) = narrows(ends, coasts) else { return edge };
    let ashore = |end: usize| board.quay(ends[end], offshore[end]);
    match ashore(0).zip(ashore(1)) {
        Some((from, to)) => super::landed(edge, [from, to], board),
        None => edge,
    }
}

/// Between the regions that face each other over the water, from the shortest up.
fn across(board: &Board, sea: &Sea) -> Vec<Passage> {
    let grid = &board.grid;
    let coarse = grid.coarsened(grid.width.div_ceil(WIDTH));
    let mut is_sea = Raster::filled(coarse.size(), false);
    for (y, xs, _) in sea.pixels.iter().filter(|&(_, _, is_sea)| is_sea) {
        let [first, last] = [xs.start, xs.end - 1].map(|x| coarse.pixel_from(grid, [x, y]));
        for x in first[0]..=last[0] {
            is_sea[[x, first[1]]] = true;
        }
    }
    let ports = board.ports().iter().map(|&(pixel, id)| (coarse.pixel_from(grid, pixel), id.index() as u32));
    let meetings = ShortestPaths::spread(&coarse, ports, |cell| is_sea[cell].then_some(1.0)).meetings;
    let mut passages: Vec<Passage> = meetings
        .iter()
        .map(|way| Passage { ends: way.labels.map(|it| LocationId::of_index(it as usize)), km: way.km, past: None })
        .collect();
    passages.sort_by(|a, b| a.km.total_cmp(&b.km));
    passages
}

/// On an open coast nobody lies across the water, so ships may also pass one region to reach the next.
fn along_coasts(across: &[Passage], waypoints: &ByLocation<Waypoint>, grid: &Grid) -> Vec<Passage> {
    let mut beside = waypoints.filled(Vec::new());
    for &Passage { ends: [a, b], .. } in across {
        beside[a].push(b);
        beside[b].push(a);
    }
    let point = |id: LocationId| waypoints[id].point;
    let mut passages = Vec::new();
    for (past, ids) in beside.iter() {
        for &a in ids {
            for &b in ids.iter().filter(|&&b| a < b) {
                passages.push(Passage { ends: [a, b], km: grid.distance_km(point(a), point(b)), past: Some(past) });
            }
        }
    }
    passages.sort_by(|a, b| a.km.total_cmp(&b.km));
    passages
}
