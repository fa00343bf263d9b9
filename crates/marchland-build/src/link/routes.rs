//! Sea routes between merged regions, which have no sea locations to sail through.

use marchland_geo::{DisjointSets, Grid, Raster, Ways};
use marchland_map::{Edge, EdgeKind, Location};
use rustc_hash::FxHashSet;

use super::Settings;
use crate::cut::merge::Sea;
use crate::describe::World;

/// Routes are found on a grid about this wide.
const WIDTH: u32 = 640;

/// A route that could be made.
struct Passage {
    /// Ids, the lesser first.
    ends: [u32; 2],
    km: f64,
}

/// Each coastal region's shortest ways over water to regions that it does not border, and any more that it takes to
/// join the map up. `known` are the edges so far.
///
/// Where no coastline says that what surrounds the units is sea, routes only lead from one landmass to another.
pub(super) fn find(world: &World, locations: &[Location], known: &[Edge], settings: &Settings) -> Vec<Edge> {
    let Some(sea) = world.sea() else { return Vec::new() };
    let mut parts = DisjointSets::new(locations.len() + 1);
    for edge in known {
        parts.join(edge.a, edge.b);
    }
    let mut passages = across(world, sea);
    if sea.is_known {
        passages.extend(along_coasts(&passages, locations, &world.layers.grid));
    } else {
        passages.retain(|passage| parts.find(passage.ends[0]) != parts.find(passage.ends[1]));
    }

    let mut linked: FxHashSet<[u32; 2]> = known.iter().map(|edge| [edge.a, edge.b]).collect();
    let mut counts = vec![0; locations.len() + 1];
    let mut routes = Vec::new();
    for Passage { ends: [a, b], km } in passages {
        let [a_wants, b_wants] = [a, b].map(|id| counts[id as usize] < settings.routes);
        let is_wanted = if sea.is_known { a_wants || b_wants } else { a_wants && b_wants };
        let joins_parts = parts.join(a, b);
        if (joins_parts || is_wanted && km <= *settings.route_km) && linked.insert([a, b]) {
            counts[a as usize] += 1;
            counts[b as usize] += 1;
            routes.push(super::edge(EdgeKind::Route, a, b));
        }
    }
    routes
}

/// Between the regions that face each other over the water, from the shortest up.
fn across(world: &World, sea: &Sea) -> Vec<Passage> {
    let grid = &world.layers.grid;
    let coarse = grid.coarsened(grid.width.div_ceil(WIDTH));
    let mut is_sea = Raster::filled(coarse.size(), false);
    for (y, xs, _) in sea.pixels.iter().filter(|&(_, _, is_sea)| is_sea) {
        let [first, last] = [xs.start, xs.end - 1].map(|x| coarse.pixel_from(grid, [x, y]));
        for x in first[0]..=last[0] {
            is_sea[[x, first[1]]] = true;
        }
    }
    let ports = world.ports.iter().map(|&(pixel, id)| (coarse.pixel_from(grid, pixel), id));
    let meetings = Ways::spread(&coarse, ports, |cell| is_sea[cell].then_some(1.0)).meetings;
    let mut passages: Vec<Passage> = meetings.iter().map(|way| Passage { ends: way.labels, km: way.km }).collect();
    passages.sort_by(|a, b| a.km.total_cmp(&b.km));
    passages
}

/// On an open coast nobody lies across the water, so ships may also pass one region to reach the next.
fn along_coasts(across: &[Passage], locations: &[Location], grid: &Grid) -> Vec<Passage> {
    let mut beside = vec![Vec::new(); locations.len() + 1];
    for &Passage { ends: [a, b], .. } in across {
        beside[a as usize].push(b);
        beside[b as usize].push(a);
    }
    let point = |id: u32| locations[id as usize - 1].point();
    let mut passages = Vec::new();
    for ids in &beside {
        for &a in ids {
            for &b in ids.iter().filter(|&&b| a < b) {
                passages.push(Passage { ends: [a, b], km: grid.distance_km(point(a), point(b)) });
            }
        }
    }
    passages.sort_by(|a, b| a.km.total_cmp(&b.km));
    passages
}
