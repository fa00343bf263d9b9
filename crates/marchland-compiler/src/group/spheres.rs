//! The sphere of each standard anchor, location by location. The levels below keep to these, so that Iberia ends at the
//! Pyrenees and not wherever some area happens to.

use marchland_geo::{Dijkstra, Nearby, Visit, chord_km};
use marchland_package::EdgeKind;

use super::GroupPlan;
use super::anchors::home_of;
use crate::ids::ByLocation;
use crate::link::{Links, ends};
use crate::measure::World;

/// What it counts as to cross each of these. Today's borders serve every year, as the best record of where lands part.
const COUNTRY_KM: f64 = 350.0;
const UNIT_KM: f64 = 45.0;
const WALL_KM: f64 = 120.0;
const STRAIT_KM: f64 = 250.0;
/// Land is also reached in a straight line, as if across a border. From a point beyond the map's edge, the distance
/// counts this many times.
const DETOUR_FROM_BEYOND: f64 = 1.5;
/// From any other point the whole cost counts this many times, so that it decides only for islands.
const DETOUR_TO_ISLANDS: f64 = 4.0;

/// For each location on land, the number of the nearest standard anchor, of the lowest level that has any.
pub(super) fn find(world: &World, links: &Links, plan: &GroupPlan) -> ByLocation<Option<usize>> {
    let (board, sites) = (&world.board, &world.sites);
    let mut spheres = sites.filled(None);
    let standard = || plan.anchors.iter().enumerate().filter(|(_, anchor)| anchor.standard);
    let Some(level) = plan.levels.iter().find(|level| standard().any(|(_, anchor)| anchor.level == *level.key)) else {
        return spheres;
    };
    let of_level = standard().filter(|(_, anchor)| anchor.level == *level.key);
    let points: Vec<_> =
        of_level.flat_map(|(number, anchor)| anchor.points().map(move |point| (number, point))).collect();

    let mut neighbours = sites.filled(Vec::new());
    for edge in links.edges.iter().filter(|edge| matches!(edge.kind, EdgeKind::Border | EdgeKind::Strait)) {
        let [a, b] = ends(edge);
        if sites[a].is_land() && sites[b].is_land() {
            let km = chord_km(sites[a].centre, sites[b].centre)
                + COUNTRY_KM * f64::from(sites[a].country != sites[b].country)
                + UNIT_KM * f64::from(sites[a].state != sites[b].state)
                + WALL_KM * f64::from(board.plot(a).is_wall() != board.plot(b).is_wall())
                + STRAIT_KM * f64::from(edge.kind == EdgeKind::Strait);
            neighbours[a].push((b, km as u64));
            neighbours[b].push((a, km as u64));
        }
    }
    let mut search = Dijkstra::new();
    // In a tie an optional anchor gives way.
    let rank = |anchor: usize| (plan.anchors[anchor].optional, anchor);
    for &(anchor, point) in &points {
        if let Some(home) = home_of(point, board) {
            search.start(home, (0, rank(anchor)));
        }
    }
    let nearby = Nearby::new((0..).zip(&points).map(|(number, &(_, point))| (board.grid.position(point), number)));
    let is_on_map: Vec<bool> = points.iter().map(|&(_, point)| board.grid.pixel_at(point).is_some()).collect();
    let straight = sites.map(|_, site| {
        let (nearest, km) = site.is_land().then(|| nearby.nearest(site.centre, f64::MAX, |_| true))??;
        let (anchor, _) = points[nearest as usize];
        let cost = match is_on_map[nearest as usize] {
            false => COUNTRY_KM + DETOUR_FROM_BEYOND * km,
            true => DETOUR_TO_ISLANDS * (COUNTRY_KM + km),
        };
        Some((cost as u64, rank(anchor)))
    });
    for (id, cost) in straight.iter().filter_map(|(id, &cost)| Some((id, cost?))) {
        search.start(id, cost);
    }
    while let Some(Visit { node: id, cost: (so_far, (_, anchor)), .. }) = search.settle() {
        spheres[id] = Some(anchor);
        for &(next, km) in &neighbours[id] {
            search.offer(next, (so_far + km, rank(anchor)), id);
        }
    }
    spheres
}
