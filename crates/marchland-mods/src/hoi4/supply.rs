//! A supply hub in each state, and the railways: the map's larger roads, with a branch to each hub that they miss.

use std::collections::BTreeMap;

use marchland_geo::DisjointSets;
use marchland_package::Map;
use marchland_paradox::table;
use marchland_scenario::Graph;
use marchland_scenario::roads::Roadworks;

use super::Theatre;
use crate::draft::Draft;
use crate::text::joined;
use crate::world::{World, ends};

/// A road of this size or more is a railway, whose level is its size.
const SMALLEST_RAILWAY: u8 = 2;
const BRANCH_LEVEL: u8 = 1;

/// The level of a railway, and the provinces along it.
type Line = (u8, Vec<usize>);

pub(super) fn write(theatre: &Theatre, draft: &mut Draft) {
    let (world, ids) = (theatre.world, &theatre.ids);
    let heads = theatre.states.iter().map(|state| state.head);
    let hubs: Vec<usize> = heads.filter(|&hub| world.provinces[hub].is_passable).collect();
    draft.add("map/supply_nodes.txt", table::write(hubs.iter().map(|&hub| format!("1 {}", ids[hub]))));

    let mut map = world.road_map();
    let mut levels: Vec<_> = map.edges.iter().map(|edge| edge.road.filter(|&size| size >= SMALLEST_RAILWAY)).collect();
    // Supply flows through a country's own land.
    for edge in &mut map.edges {
        let [a, b] = ends(edge).map(|end| &world.provinces[end].faction);
        edge.closed = edge.closed.or((a != b).then_some(true));
    }
    lay_branches(world, &map, &hubs, &mut levels);

    let mut lines = lines(&map, &levels);
    if lines.is_empty() {
        // The file may not be empty, so the first hub gets a siding.
        let beside = world.provinces[hubs[0]].neighbours.iter().find(|&&next| world.provinces[next].is_land());
        lines.push((BRANCH_LEVEL, [hubs[0]].into_iter().chain(beside.copied()).collect()));
    }
    let row = |(level, line): &Line| format!("{level} {} {}", line.len(), joined(line.iter().map(|&at| ids[at]), " "));
    draft.add("map/railways.txt", table::write(lines.iter().map(row)));
    draft.count("railways", lines.len());
}

/// Joins the hubs of each stretch of land, from its foremost outward. `levels` is by edge.
fn lay_branches(world: &World, map: &Map, hubs: &[usize], levels: &mut [Option<u8>]) {
    let mut networks = DisjointSets::new(world.provinces.len() + 1);
    for (edge, _) in map.edges.iter().zip(&*levels).filter(|(edge, level)| level.is_some() && !edge.is_closed()) {
        networks.join(edge.a, edge.b);
    }
    let stretch_of = Graph::over_land(map).parts();
    let mut stretches: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for &hub in hubs {
        stretches.entry(stretch_of[hub + 1]).or_default().push(hub);
    }

    let grid = &world.network.grid;
    let metres =
        |a: usize, b: usize| (1e3 * grid.distance_km(map.locations[a].point(), map.locations[b].point())) as u64;
    let mut works = Roadworks::new(map, grid, |_| 1.0);
    for mut hubs in stretches.into_values() {
        let root = world.head(&hubs);
        hubs.sort_by_cached_key(|&hub| (hub != root, metres(root, hub)));
        for (count, &hub) in hubs.iter().enumerate() {
            let is_served =
                |networks: &mut DisjointSets| networks.find(hub as u32 + 1) == networks.find(root as u32 + 1);
            if is_served(&mut networks) {
                continue;
            }
            let nearest = hubs[..count].iter().copied().min_by_key(|&served| metres(served, hub)).unwrap_or(root);
            for edge in works.lay(hub as u32 + 1, nearest as u32 + 1, BRANCH_LEVEL).unwrap_or_default() {
                if networks.join(map.edges[edge].a, map.edges[edge].b) {
                    levels[edge] = Some(BRANCH_LEVEL);
                }
                if is_served(&mut networks) {
                    break;
                }
            }
        }
    }
}

/// The track as lines, each of which runs on until it meets a junction or another level.
fn lines(map: &Map, levels: &[Option<u8>]) -> Vec<Line> {
    let mut tracks = vec![Vec::new(); map.locations.len()];
    for (index, edge) in map.edges.iter().enumerate().filter(|&(index, _)| levels[index].is_some()) {
        for end in ends(edge) {
            tracks[end].push(index);
        }
    }
    let (mut unwritten, mut lines) = (levels.to_vec(), Vec::new());
    for (first, edge) in map.edges.iter().enumerate() {
        let Some(level) = unwritten[first].take() else { continue };
        let mut line = ends(edge).to_vec();
        for _each_end in 0..2 {
            while let Some(&end) = line.last()
                && let [one, other] = tracks[end][..]
                && let Some(next) = [one, other].into_iter().find(|&track| unwritten[track] == Some(level))
            {
                unwritten[next] = None;
                line.extend(ends(&map.edges[next]).into_iter().filter(|&province| province != end));
            }
            line.reverse();
        }
        lines.push((level, line));
    }
    lines
}
