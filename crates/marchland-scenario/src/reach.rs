//! Land by its nearness to capitals. Rivers and ranges use up a realm's reach, so its borders come to lie on them.

use std::collections::BTreeMap;

use marchland_geo::hash::HashRng;
use marchland_geo::{Dijkstra, Visit};
use marchland_tables::{Class, EdgeKind, Map};

use crate::graph::weight;
use crate::{Graph, Step, UNREACHED};

/// A realm's whole reach, in the units of the search.
const WHOLE: f64 = 1e9;
/// Each size class of a river that is crossed takes this share of the reach.
const RIVER_TOLL: f64 = 0.15;
/// The least size takes less, since on a fine map a stream runs along most borders.
const STREAM_TOLL: f64 = 0.03;
/// A kilometre by ship, or through a pass or a waste, counts as this many.
const HARD_GOING: f64 = 2.0;
/// The reaches of grown realms differ by up to this factor either way.
const MOST_UNEVEN: f64 = 1.3;
/// A grown realm's capital is the greatest town that is at least this share as far from the others as any.
const ALOOFNESS: f64 = 0.7;
/// Its landmass must have a mean realm's free locations, divided by this.
const LEAST_ROOM_DIVISOR: usize = 4;

/// A capital, and how far its realm reaches.
#[derive(Debug, Clone, Copy)]
pub struct Seat {
    /// Its id.
    pub capital: u32,
    /// Along the map.
    pub reach_km: f64,
}

/// By id, the index of the seat that reaches each location with the most to spare.
///
/// `barriers` are by id, and multiply the kilometres through each. A realm never crosses what it may not enter.
/// With `is_endless`, realms go on until they meet.
pub fn spread(
    graph: &Graph,
    seats: &[Seat],
    barriers: &[f64],
    may_enter: impl Fn(usize, u32) -> bool,
    is_endless: bool,
) -> Vec<Option<usize>> {
    let mut holders = vec![None; graph.id_count()];
    let mut search = Dijkstra::new();
    for (index, seat) in seats.iter().enumerate() {
        search.start(seat.capital, (0_u64, index));
    }
    while let Some(Visit { node: id, cost: (spent, index), .. }) = search.settle() {
        holders[id as usize] = Some(index);
        for &step in graph.steps(id).iter().filter(|step| may_enter(index, step.to)) {
            let toll = match graph.edge(step).river.unwrap_or(0) {
                1 => STREAM_TOLL,
                size => RIVER_TOLL * f64::from(size),
            };
            let share = effort_km(graph, id, step, barriers) / seats[index].reach_km.max(1e-3) + toll;
            let spent = spent.saturating_add(1 + (WHOLE * share) as u64);
            if is_endless || spent as f64 <= WHOLE {
                search.offer(step.to, (spent, index), id);
            }
        }
    }
    holders
}

fn effort_km(graph: &Graph, from: u32, step: Step, barriers: &[f64]) -> f64 {
    let going = |id: u32| match graph.location(id).class {
        Some(Class::Settled) => barriers[id as usize],
        _ => barriers[id as usize].max(HARD_GOING),
    };
    let edge = graph.edge(step);
    let mean = f64::midpoint(going(from), going(step.to));
    edge.distance_km * if edge.kind == EdgeKind::Border { mean } else { mean.max(HARD_GOING) }
}

/// Seats for so many realms among the `free` locations: great towns that lie well apart, and far from the `taken` ones.
pub fn sow(graph: &Graph, count: usize, free: &[u32], taken: &[u32], seed: u64) -> Vec<Seat> {
    let mut steps = vec![UNREACHED; graph.id_count()];
    for &id in taken {
        graph.lower_counts(&mut steps, id, UNREACHED - 1);
    }
    // A realm needs land around it, which an islet far out at sea lacks.
    let parts = Graph::over_land(graph.map).parts();
    let mut part_sizes = vec![0; parts.len()];
    for &id in free {
        part_sizes[parts[id as usize] as usize] += 1;
    }
    let has_room = |id: u32| LEAST_ROOM_DIVISOR * count * part_sizes[parts[id as usize] as usize] >= free.len();
    let roomy: Vec<u32> = free.iter().copied().filter(|&id| has_room(id)).collect();
    let sites = if roomy.len() >= count { &roomy } else { free };

    let km2: f64 = free.iter().map(|&id| graph.location(id).area_km2).sum();
    let chance = |id: u32| HashRng::new(seed, "realms").with_text(&graph.location(id).key);
    let appeals: Vec<f64> = sites.iter().map(|&id| weight(graph.location(id)) * (0.2 + chance(id).unit())).collect();
    let mut seats = Vec::new();
    while seats.len() < count {
        let farthest = sites.iter().map(|&id| steps[id as usize]).max().unwrap_or(0);
        let is_aloof = |id: u32| farthest > 0 && f64::from(steps[id as usize]) >= ALOOFNESS * f64::from(farthest);
        let aloof = sites.iter().zip(&appeals).filter(|&(&id, _)| is_aloof(id));
        let Some((&capital, _)) = aloof.max_by(|a, b| a.1.total_cmp(b.1)) else { break };
        graph.lower_counts(&mut steps, capital, UNREACHED - 1);
        let strength = libm::pow(MOST_UNEVEN, 2.0 * chance(capital).with(1).unit() - 1.0);
        seats.push(Seat { capital, reach_km: strength * (km2 / count as f64).sqrt() / 2.0 });
    }
    seats
}

/// Gives each impassable location to the holder of most of its border with passable land, if one has over half.
pub fn enclose(map: &Map, holders: &mut [Option<usize>]) {
    let mut borders: BTreeMap<u32, BTreeMap<Option<usize>, f64>> = BTreeMap::new();
    for edge in map.edges.iter().filter(|edge| edge.kind == EdgeKind::Border) {
        for (waste, other) in [(edge.a, edge.b), (edge.b, edge.a)] {
            let [own, beside] = [waste, other].map(|id| &map.locations[id as usize - 1]);
            if own.is_land() && !own.is_passable() && !own.is_outside() && beside.is_passable() {
                let km = borders.entry(waste).or_default().entry(holders[other as usize]).or_default();
                *km += edge.length_km.unwrap_or(0.0);
            }
        }
    }
    for (waste, shares) in borders {
        let all: f64 = shares.values().sum();
        let most = shares.into_iter().find(|&(_, km)| 2.0 * km > all).and_then(|(holder, _)| holder);
        holders[waste as usize] = holders[waste as usize].or(most);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::sketch;

    fn held(map: &Map, seats: &[(u32, f64)]) -> String {
        let seats: Vec<Seat> = seats.iter().map(|&(capital, reach_km)| Seat { capital, reach_km }).collect();
        let mut holders = spread(&Graph::over_land(map), &seats, &[1.0; 99], |_, _| true, false);
        enclose(map, &mut holders);
        holders[1..].iter().map(|holder| holder.map_or('.', |index| char::from(b'a' + index as u8))).collect()
    }

    #[test]
    fn a_realm_ends_at_its_reach_or_where_another_has_more_to_spare() {
        let map = sketch(&[".........."]);
        assert_eq!(held(&map, &[(1, 31.0)]), "aaaa......");
        assert_eq!(held(&map, &[(1, 70.0), (10, 35.0)]), "aaaaaaabbb");
    }

    #[test]
    fn a_river_or_a_wall_stops_a_realm_short() {
        let mut map = sketch(&["......"]);
        map.edges[2].river = Some(3);
        assert_eq!(held(&map, &[(1, 50.0)]), "aaa...");
        assert_eq!(held(&sketch(&["..#..."]), &[(1, 500.0)]), "aa....");
    }

    #[test]
    fn streams_hardly_do() {
        let mut map = sketch(&["......"]);
        map.edges.iter_mut().for_each(|edge| edge.river = Some(1));
        assert_eq!(held(&map, &[(1, 50.0)]), "aaaaa.");
    }

    #[test]
    fn a_waste_within_a_realm_is_its_own() {
        assert_eq!(held(&sketch(&["...", ".#.", "..."]), &[(1, 500.0)]), "aaaaaaaaa");
    }

    #[test]
    fn grown_realms_start_from_great_towns_that_lie_apart() {
        let map = sketch(&["9....8.......7."]);
        let seats = sow(&Graph::over_land(&map), 2, &(1..=15).collect::<Vec<_>>(), &[14], 1);
        assert_eq!(seats.iter().map(|seat| seat.capital).collect::<Vec<_>>(), [1, 6]);
    }
}
