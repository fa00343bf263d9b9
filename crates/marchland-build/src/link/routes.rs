//! Sea routes between merged regions, which have no sea locations to sail through.

use marchland_geo::{DisjointSets, Meeting, Raster, Ways};
use marchland_map::{Edge, EdgeKind, Kind};

use super::Settings;
use crate::describe::World;

/// Routes are found on a grid about this wide.
const WIDTH: u32 = 1024;

/// Each coastal region's shortest ways over water to regions that it does not border, and any more that it takes to
/// join the map up. `known` are the edges so far.
pub(super) fn find(world: &World, known: &[Edge], settings: &Settings) -> Vec<Edge> {
    let (grid, surface) = (&world.layers.grid, &world.layers.surface);
    let coarse = grid.coarsened(grid.width.div_ceil(WIDTH));
    let mut is_sea = Raster::filled(coarse.size(), false);
    for (y, xs, _) in surface.iter().filter(|&(_, _, kind)| kind == Some(Kind::Sea)) {
        let [first, last] = [xs.start, xs.end - 1].map(|x| coarse.pixel_from(grid, [x, y]));
        (first[0]..=last[0]).for_each(|x| is_sea[[x, first[1]]] = true);
    }
    let ports = world.ports().into_iter().map(|(pixel, id)| (coarse.pixel_from(grid, pixel), id));
    let mut ways = Ways::spread(&coarse, ports, |cell| is_sea[cell].then_some(1.0)).meetings;
    ways.sort_by(|a, b| a.km.total_cmp(&b.km));

    let linked: rustc_hash::FxHashSet<[u32; 2]> = known.iter().map(|edge| [edge.a, edge.b]).collect();
    ways.retain(|way| !linked.contains(&way.labels));
    let mut parts = DisjointSets::new(world.board.plots.len());
    known.iter().for_each(|edge| _ = parts.join(edge.a, edge.b));
    let mut offers = vec![0; world.board.plots.len()];
    let is_wanted = |Meeting { labels: [a, b], km, .. }: &Meeting| {
        let is_among_nearest =
            [a, b].iter().any(|&&id| offers[id as usize] < settings.routes) && *km <= *settings.route_km;
        [a, b].into_iter().for_each(|&id| offers[id as usize] += 1);
        parts.join(*a, *b) || is_among_nearest
    };
    ways.retain(is_wanted);
    ways.iter().map(|way| super::edge(EdgeKind::Route, way.labels[0], way.labels[1])).collect()
}
