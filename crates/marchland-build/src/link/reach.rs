//! The last guarantee that no passable land is cut off: an oasis gets a corridor, and an island in a lake a ferry.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use marchland_geo::{DisjointSets, Grid, Nearby};
use marchland_map::{Class, Edge, EdgeKind, Kind, Location};

/// Water is crossed by an edge of the kind `overseas`.
pub(super) fn connect(locations: &mut [Location], edges: &mut Vec<Edge>, overseas: EdgeKind, grid: &Grid) {
    let mut neighbours = vec![Vec::new(); locations.len()];
    let mut parts = DisjointSets::new(locations.len());
    for (a, b) in edges.iter().filter(|edge| edge.kind != EdgeKind::Canal).map(|edge| (edge.a - 1, edge.b - 1)) {
        neighbours[a as usize].push(b);
        neighbours[b as usize].push(a);
        if locations[a as usize].is_open() && locations[b as usize].is_open() {
            parts.join(a, b);
        }
    }
    let passable: Vec<u32> =
        (0..locations.len() as u32).filter(|&index| locations[index as usize].is_passable()).collect();
    let mut sizes = vec![0; locations.len()];
    passable.iter().for_each(|&index| sizes[parts.find(index) as usize] += 1);
    let Some(&mainland) = passable.iter().max_by_key(|&&index| sizes[parts.find(index) as usize]) else { return };

    for &start in &passable {
        while parts.find(start) != parts.find(mainland) {
            let path = way_out(start, &mut parts, locations, &neighbours, grid)
                .unwrap_or_else(|| shortest_gap(start, &mut parts, &passable, locations, grid).to_vec());
            open(&path, locations, &neighbours, overseas, edges);
            path.iter()
                .filter(|&&index| locations[index as usize].is_open())
                .for_each(|&index| _ = parts.join(start, index));
        }
    }
}

/// The nearest two of `passable` of which only the first is in the part of `start`. It serves where nothing leads out,
/// as between two corners of a map that has no sea.
fn shortest_gap(
    start: u32,
    parts: &mut DisjointSets,
    passable: &[u32],
    locations: &[Location],
    grid: &Grid,
) -> [u32; 2] {
    let (own, others): (Vec<u32>, Vec<u32>) = passable.iter().partition(|&&it| parts.find(it) == parts.find(start));
    let position = |index: u32| grid.position(locations[index as usize].point());
    let nearby = Nearby::new(others.iter().map(|&other| (position(other), other)));
    let (mut shortest, mut least_km) = ([start, others[0]], f64::MAX);
    for from in own {
        if let Some((to, km)) = nearby.nearest(position(from), least_km, |_| true) {
            (shortest, least_km) = ([from, to], km);
        }
    }
    shortest
}

/// The shortest chain of locations from `start` to passable land of another part.
fn way_out(
    start: u32,
    parts: &mut DisjointSets,
    locations: &[Location],
    neighbours: &[Vec<u32>],
    grid: &Grid,
) -> Option<Vec<u32>> {
    let mut previous = rustc_hash::FxHashMap::default();
    let mut queue = BinaryHeap::from([Reverse((0, start, start))]);
    while let Some(Reverse((cost, index, from))) = queue.pop() {
        if previous.contains_key(&index) {
            continue;
        }
        previous.insert(index, from);
        let (here, is_home) = (&locations[index as usize], parts.find(index) == parts.find(start));
        if !is_home && here.is_passable() {
            return Some(
                std::iter::successors(Some(index), |index| (*index != start).then(|| previous[index])).collect(),
            );
        }
        for &next in &neighbours[index as usize] {
            let is_free = is_home && parts.find(next) == parts.find(start);
            let metres = if is_free {
                0
            } else {
                1 + (1e3 * grid.distance_km(here.point(), locations[next as usize].point())) as u64
            };
            queue.push(Reverse((cost + metres, next, index)));
        }
    }
    None
}

/// Makes corridors of the impassable land on a path, and straits of its lakes and gaps.
fn open(path: &[u32], locations: &mut [Location], neighbours: &[Vec<u32>], overseas: EdgeKind, edges: &mut Vec<Edge>) {
    let (mut shore, mut lake): (Option<u32>, _) = (None, None);
    for &index in path {
        let location = &mut locations[index as usize];
        match location.kind {
            Kind::Lake => lake = lake.or(Some(index + 1)),
            Kind::Sea => (shore, lake) = (None, None),
            Kind::Land => {
                location.class =
                    location.class.map(|class| if class == Class::Impassable { Class::Corridor } else { class });
                if let Some(other) = shore.filter(|other| !neighbours[index as usize].contains(other)) {
                    edges.push(Edge { via: lake, ..super::edge(overseas, other + 1, index + 1) });
                }
                (shore, lake) = (Some(index), None);
            }
        }
    }
}
