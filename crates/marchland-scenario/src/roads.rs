//! Roads: which edges they cross, and how large they are.
//!
//! Each size has its hubs, the greatest towns within some steps. Hubs whose hinterlands touch are joined, from the
//! largest roads down and from the nearest pairs up. A road that is there is cheaper than a new one, so ways share
//! their trunks, and a pair that is well enough joined gets nothing new.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use marchland_geo::{Dijkstra, Grid, Position, Visit, chord_km, parallel};
use marchland_tables::{Edge, EdgeKind, Map};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::graph::{threshold, weight};
use crate::{Graph, UNREACHED};

/// The largest size.
pub const HIGHWAY: u8 = 3;

/// What a way along a road of the same size or larger costs, and one along a smaller, against a new one.
const SHARED: f64 = 0.66;
const WIDENED: f64 = 0.8;
/// A metre up or down counts as this many along.
const CLIMB: f64 = 15.0;
/// Each size class of a river adds this share to the step that crosses it.
const FORD: f64 = 0.3;
/// A ferry is this many times as dear, and is only found over so much water.
const FERRY: f64 = 2.0;
const FERRY_KM: f64 = 40.0;
/// These shares of the locations are too empty to be hubs, and so full that they always are.
const EMPTY_SHARE: f64 = 0.35;
const CITY_SHARE: f64 = 0.06;
/// On a small map, so many always are.
const FEWEST_CITIES: usize = 6;
/// The roads of a size are searched for in so many batches. Few in a batch then lie near each other.
const BATCHES: usize = 128;
/// Most searches reach no more locations than this.
const USUAL_SEARCH: usize = 100;

/// Lays roads on a map.
#[derive(Debug)]
pub struct Roadworks<'a> {
    graph: Graph<'a>,
    /// By id.
    positions: Vec<Position>,
    /// In the order of the locations, how much each counts for as a town.
    weights: Vec<f64>,
    /// By edge: the metres that it counts as, whether it is too much water for a found road, and the size of its road.
    costs: Vec<f32>,
    is_voyage: Vec<bool>,
    sizes: Vec<u8>,
}

impl<'a> Roadworks<'a> {
    /// `hardship` multiplies the kilometres through the location with an id. The map's own roads are kept.
    pub fn new(map: &'a Map, grid: &Grid, hardship: impl Fn(u32) -> f64 + Sync) -> Self {
        let ground = parallel::each(&map.locations, |it| {
            (grid.position(it.point()), hardship(it.id), it.elevation_m.unwrap_or(0))
        });
        let cost = |edge: &Edge| {
            let [(_, a, low), (_, b, high)] = [edge.a, edge.b].map(|id| ground[id as usize - 1]);
            let crossing =
                if edge.kind == EdgeKind::Border { 1.0 + FORD * f64::from(edge.river.unwrap_or(0)) } else { FERRY };
            (1e3 * edge.distance_km * f64::midpoint(a, b) * crossing + CLIMB * f64::from(low.abs_diff(high))) as f32
        };
        let is_voyage = |edge: &Edge| {
            edge.kind == EdgeKind::Route && edge.shores().is_none_or(|[a, b]| grid.distance_km(a, b) > FERRY_KM)
        };
        Self {
            graph: Graph::over_land(map),
            positions: [[0.0; 3]].into_iter().chain(ground.iter().map(|it| it.0)).collect(),
            weights: parallel::each(&map.locations, weight),
            costs: parallel::each(&map.edges, cost),
            is_voyage: map.edges.iter().map(is_voyage).collect(),
            sizes: map.edges.iter().map(|edge| edge.road.unwrap_or(0)).collect(),
        }
    }

    /// Lays a road along the best way between two locations, by sea routes too, and returns the indices of its edges.
    /// None if there is no way.
    pub fn lay(&mut self, from: u32, to: u32, size: u8) -> Option<Vec<usize>> {
        let way = [false, true].into_iter().find_map(|may_sail| self.search(from, to, size, may_sail).way)?;
        self.pave(&way, size);
        Some(way)
    }

    /// Lays a road straight from a location to its neighbour, and returns the index of its edge. None if there is none.
    pub fn bridge(&mut self, from: u32, to: u32, size: u8) -> Option<usize> {
        let edges = self.graph.steps(from).iter().filter(|step| step.to == to).map(|step| step.edge as usize);
        let edge = edges.min_by_key(|&edge| self.costs[edge].to_bits())?;
        self.pave(&[edge], size);
        Some(edge)
    }

    fn pave(&mut self, edges: &[usize], size: u8) {
        for &edge in edges {
            self.sizes[edge] = self.sizes[edge].max(size);
        }
    }

    /// Multiplies what the town with each id counts for. No road is built for one that counts for nothing.
    pub fn weigh_towns(&mut self, pull: impl Fn(u32) -> f64) {
        for (id, weight) in (1..).zip(&mut self.weights) {
            *weight *= pull(id);
        }
    }

    /// Joins the towns. `spacing` is the fewest steps between the hubs of each size, from the smallest road up, and
    /// `seats` are hubs of the middle size whatever their people.
    pub fn join_towns(&mut self, spacing: [u16; 3], seats: &[u32]) {
        let ids = (1..self.graph.id_count() as u32).filter(|&id| self.may_be_hub(id));
        let mut towns: Vec<(f64, u32)> = ids.map(|id| (self.weights[id as usize - 1], id)).collect();
        towns.sort_by(|a, b| b.0.total_cmp(&a.0));
        let weights: Vec<f64> = towns.iter().map(|town| town.0).collect();
        let least = threshold(weights.clone(), EMPTY_SHARE);
        let city_count = ((CITY_SHARE * towns.len() as f64) as usize).max(FEWEST_CITIES);

        let (mut hubs, mut by_size) = (Vec::new(), Vec::new());
        for size in (1..=HIGHWAY).rev() {
            match size {
                1 => hubs.extend(towns.iter().take(city_count).map(|city| city.1)),
                2 => hubs.extend(seats.iter().filter(|&&id| self.may_be_hub(id))),
                _ => {}
            }
            let apart = spacing[usize::from(size) - 1];
            let mut steps = vec![UNREACHED; self.graph.id_count()];
            for &hub in &hubs {
                self.graph.lower_counts(&mut steps, hub, apart);
            }
            for &(_, id) in towns.iter().take_while(|town| town.0 >= least) {
                if steps[id as usize] >= apart {
                    self.graph.lower_counts(&mut steps, id, apart);
                    hubs.push(id);
                }
            }
            by_size.push((size, hubs.clone()));
        }
        let pairs = parallel::each(&by_size, |(_, hubs)| self.neighbouring_hubs(hubs));
        for (&(size, _), pairs) in by_size.iter().zip(pairs) {
            for batch in pairs.chunks(pairs.len().div_ceil(BATCHES).max(1)) {
                self.join_pairs(batch, size);
            }
        }
    }

    /// Each road is laid in turn. All are searched for at once, and again if an earlier one has crossed their search.
    fn join_pairs(&mut self, pairs: &[[u32; 2]], size: u8) {
        let searches = parallel::each(pairs, |&[from, to]| self.search(from, to, size, false));
        let mut changed = FxHashSet::default();
        for (&[from, to], Search { way, visited }) in pairs.iter().zip(searches) {
            let is_stale = visited.iter().any(|id| changed.contains(id));
            let way = if is_stale { self.search(from, to, size, false).way } else { way }.unwrap_or_default();
            for edge in way.iter().filter(|&&edge| self.sizes[edge] < size).map(|&edge| &self.graph.map.edges[edge]) {
                changed.extend([edge.a, edge.b]);
            }
            self.pave(&way, size);
        }
    }

    fn may_be_hub(&self, id: u32) -> bool {
        self.graph.location(id).is_passable() && self.weights[id as usize - 1] > 0.0
    }

    /// By edge, the size of its road.
    pub fn finish(self) -> Vec<Option<u8>> {
        self.sizes.into_iter().map(|size| Some(size).filter(|&size| size > 0)).collect()
    }

    /// The pairs of hubs whose hinterlands touch, from the nearest up.
    fn neighbouring_hubs(&self, hubs: &[u32]) -> Vec<[u32; 2]> {
        let mut nearest: Vec<Option<(u64, u32)>> = vec![None; self.graph.id_count()];
        let mut offers = vec![u64::MAX; self.graph.id_count()];
        let mut pairs: FxHashMap<[u32; 2], u64> = FxHashMap::default();
        // Every location is reached, so lists are quicker than the general search.
        let mut queue: BinaryHeap<_> = hubs.iter().map(|&hub| Reverse((0, hub, hub))).collect();
        while let Some(Reverse((metres, hub, id))) = queue.pop() {
            if nearest[id as usize].is_some() {
                continue;
            }
            nearest[id as usize] = Some((metres, hub));
            for step in self.graph.steps(id).iter().filter(|step| !self.is_voyage[step.edge as usize]) {
                let metres = metres + 1 + self.costs[step.edge as usize] as u64;
                match nearest[step.to as usize] {
                    Some((_, other)) if other == hub => {}
                    Some((rest, other)) => {
                        let least = pairs.entry([hub.min(other), hub.max(other)]).or_insert(u64::MAX);
                        *least = (metres + rest).min(*least);
                    }
                    None if metres < offers[step.to as usize] => {
                        offers[step.to as usize] = metres;
                        queue.push(Reverse((metres, hub, step.to)));
                    }
                    None => {}
                }
            }
        }
        let mut pairs: Vec<([u32; 2], u64)> = pairs.into_iter().collect();
        pairs.sort_unstable_by_key(|&(pair, metres)| (metres, pair));
        pairs.into_iter().map(|(pair, _)| pair).collect()
    }

    /// For the cheapest way, by A*.
    fn search(&self, from: u32, to: u32, size: u8, may_sail: bool) -> Search {
        let least_left =
            |id: u32| (SHARED * 1e3 * chord_km(self.positions[id as usize], self.positions[to as usize])) as u64;
        let price = |edge: usize| {
            let share = match self.sizes[edge] {
                0 => 1.0,
                old if old < size => WIDENED,
                _ => SHARED,
            };
            1 + (share * f64::from(self.costs[edge])) as u64
        };
        let steps =
            |id: u32| self.graph.steps(id).iter().filter(|step| may_sail || !self.is_voyage[step.edge as usize]);

        let (mut search, mut visited) = (Dijkstra::with_capacity(USUAL_SEARCH), Vec::new());
        search.start(from, (least_left(from), 0));
        loop {
            let Some(Visit { node: id, cost: (_, metres), .. }) = search.settle() else {
                return Search { way: None, visited };
            };
            visited.push(id);
            if id == to {
                break;
            }
            for step in steps(id) {
                let metres = metres + price(step.edge as usize);
                search.offer(step.to, (metres + least_left(step.to), metres), id);
            }
        }
        let ids: Vec<u32> = search.way_back(to).collect();
        let edge = |pair: &[u32]| {
            steps(pair[0]).filter(|step| step.to == pair[1]).map(|step| step.edge as usize).min_by_key(|&it| price(it))
        };
        Search { way: ids.windows(2).rev().map(edge).collect(), visited }
    }
}

struct Search {
    /// The indices of its edges.
    way: Option<Vec<usize>>,
    /// The locations whose edges it has priced.
    visited: Vec<u32>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::{at, grid, sketch};

    /// The largest road at each location.
    fn drawn(map: &Map, sizes: &[Option<u8>], width: usize) -> Vec<String> {
        let mut letters = vec![b'.'; map.locations.len()];
        for (edge, size) in map.edges.iter().zip(sizes).filter_map(|(edge, size)| Some((edge, (*size)?))) {
            for id in [edge.a, edge.b] {
                letters[id as usize - 1] = letters[id as usize - 1].max(b'0' + size);
            }
        }
        letters.chunks(width).map(|row| String::from_utf8_lossy(row).into()).collect()
    }

    fn laid(map: &Map, roads: &[([u32; 2], [u32; 2], u8)], width: usize) -> Vec<String> {
        let mut works = Roadworks::new(map, &grid(), |_| 1.0);
        for &(from, to, size) in roads {
            works.lay(at(map, from).id, at(map, to).id, size).unwrap();
        }
        drawn(map, &works.finish(), width)
    }

    #[test]
    fn a_road_crosses_a_wall_at_its_pass() {
        let map = sketch(&["..#..", "..#..", "....."]);
        assert_eq!(laid(&map, &[([1, 0], [3, 0], 2)], 5), [".2.2.", ".2.2.", ".222."]);
    }

    #[test]
    fn a_road_goes_round_to_a_ford() {
        let mut map = sketch(&["...", "..."]);
        map.edges.iter_mut().filter(|edge| edge.a == 2 && edge.b == 3).for_each(|edge| edge.river = Some(3));
        assert_eq!(laid(&map, &[([1, 0], [2, 1], 1)], 3), [".1.", ".11"]);
    }

    #[test]
    fn a_later_road_shares_a_trunk_that_is_near() {
        let map = sketch(&["..........", ".........."]);
        let roads = [([0, 0], [9, 0], 3), ([0, 1], [9, 1], 1)];
        assert_eq!(laid(&map, &roads, 10), ["3333333333", "1........1"]);
    }

    #[test]
    fn no_road_crosses_a_closed_border_or_the_open_sea() {
        let mut map = sketch(&["..~."]);
        assert_eq!(Roadworks::new(&map, &grid(), |_| 1.0).lay(1, 4, 1), None);
        map.edges[0].closed = Some(true);
        assert_eq!(Roadworks::new(&map, &grid(), |_| 1.0).lay(1, 2, 1), None);
    }

    #[test]
    fn the_greatest_towns_get_the_largest_road() {
        let map = sketch(&["9.......8", "~~~~.~~~~", "~~~~.~~~~", "~~~~5~~~~"]);
        let mut works = Roadworks::new(&map, &grid(), |_| 1.0);
        works.join_towns([5, 5, 8], &[]);
        assert_eq!(drawn(&map, &works.finish(), 9), ["333333333", "....2....", "....2....", "....2...."]);
    }
}
