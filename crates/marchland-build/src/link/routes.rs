//! Sea routes between merged regions, which have no sea locations to sail through.

use marchland_geo::{DisjointSets, Raster, Ways};
use marchland_map::{Edge, EdgeKind, Kind, Location};

use super::Settings;
use crate::describe::World;

/// Routes are found on a grid about this wide.
const WIDTH: u32 = 640;

/// Each coastal region's shortest ways over water to regions that it does not border, and any more that it takes to
/// join the map up. `known` are the edges so far.
pub(super) fn find(world: &World, locations: &[Location], known: &[Edge], settings: &Settings) -> Vec<Edge> {
    let (grid, surface) = (&world.layers.grid, &world.layers.surface);
    let coarse = grid.coarsened(grid.width.div_ceil(WIDTH));
    let mut is_sea = Raster::filled(coarse.size(), false);
    for (y, xs, _) in surface.iter().filter(|&(_, _, kind)| kind == Some(Kind::Sea)) {
        let [first, last] = [xs.start, xs.end - 1].map(|x| coarse.pixel_from(grid, [x, y]));
        (first[0]..=last[0]).for_each(|x| is_sea[[x, first[1]]] = true);
    }
    let ports = world.ports.iter().map(|&(pixel, id)| (coarse.pixel_from(grid, pixel), id));
    let mut ways = Ways::spread(&coarse, ports, |cell| is_sea[cell].then_some(1.0)).meetings;
    ways.sort_by(|a, b| a.km.total_cmp(&b.km));

    // On an open coast nobody lies across the water, so ships may also pass one region to reach the next.
    let mut beside = vec![Vec::new(); locations.len() + 1];
    for [a, b] in ways.iter().map(|way| way.labels) {
        beside[a as usize].push(b);
        beside[b as usize].push(a);
    }
    let pairs = beside
        .iter()
        .flat_map(|ids| ids.iter().flat_map(|&a| ids.iter().filter(move |&&b| a < b).map(move |&b| [a, b])));
    let mut coasting: Vec<_> = pairs
        .map(|[a, b]| ([a, b], grid.distance_km(locations[a as usize - 1].point(), locations[b as usize - 1].point())))
        .collect();
    coasting.sort_by(|a, b| a.1.total_cmp(&b.1));

    let mut linked: rustc_hash::FxHashSet<[u32; 2]> = known.iter().map(|edge| [edge.a, edge.b]).collect();
    let mut parts = DisjointSets::new(beside.len());
    known.iter().for_each(|edge| _ = parts.join(edge.a, edge.b));
    let mut counts = vec![0; beside.len()];
    let is_wanted = |&(ends, km): &([u32; 2], f64)| {
        let is_among_nearest = ends.iter().any(|&id| counts[id as usize] < settings.routes) && km <= *settings.route_km;
        let is_new = (parts.join(ends[0], ends[1]) || is_among_nearest) && linked.insert(ends);
        ends.into_iter().for_each(|id| counts[id as usize] += u32::from(is_new));
        is_new
    };
    let all = ways.iter().map(|way| (way.labels, way.km)).chain(coasting);
    all.filter(is_wanted).map(|([a, b], _)| super::edge(EdgeKind::Route, a, b)).collect()
}
