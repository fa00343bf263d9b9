//! Forming groups by merging the best neighbouring pair, again and again.
//!
//! Whether a pair may merge depends on the pair alone and never on a count of the whole map, so a change in one place
//! regroups only its surroundings.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use marchland_geo::{chord_km, parallel};
use marchland_recipe::tables::{Guide, Level};

use super::graph::{Graph, Node};
use crate::tally::tally;

/// How much it counts that two groups merely lie near each other, against a border as long as the smaller is wide.
const LEAST_CONTACT: f64 = 0.3;
/// What crossing each of the borders that a level follows adds to the cost, as a multiple of it.
const CROSSING_COST: usize = 4;

/// Why a pair would merge, from the best reason to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Natural,
    /// One is too small, and there is water or a followed border between them.
    Needed,
    /// One is too small, and together they are too large.
    Forced,
}

struct Forming {
    node: Node,
    members: Vec<u32>,
}

/// Groups the free nodes. With `in_one_piece`, no group has two parts on one landmass.
pub(super) fn cluster(
    graph: &Graph,
    level: &Level,
    is_free: impl Fn(usize) -> bool,
    in_one_piece: bool,
) -> Vec<Vec<u32>> {
    if let Some(guide) = level.by {
        let mut sets: BTreeMap<_, Vec<u32>> = BTreeMap::new();
        for (number, node) in (0..).zip(&graph.nodes).filter(|&(number, _)| is_free(number as usize)) {
            sets.entry((node.kind, node.guides.get(guide), node.guides.is_outside())).or_default().push(number);
        }
        return sets.into_values().collect();
    }
    // No group leaves its kind or crosses what it is `within`, so each such part of the map is a task of its own.
    let mut parts: BTreeMap<_, Vec<u32>> = BTreeMap::new();
    for (number, node) in (0..).zip(&graph.nodes).filter(|&(number, _)| is_free(number as usize)) {
        parts.entry((node.kind, node.guides.binding(level))).or_default().push(number);
    }
    let parts: Vec<Vec<u32>> = parts.into_values().collect();
    let in_parts = parallel::largest_first(&parts, Vec::len, &|part| cluster_part(part, graph, level, in_one_piece));
    let mut sets: Vec<Vec<u32>> = in_parts.into_iter().flatten().collect();
    sets.sort_unstable();
    sets
}

fn cluster_part(part: &[u32], graph: &Graph, level: &Level, in_one_piece: bool) -> Vec<Vec<u32>> {
    let start = |&number: &u32| {
        let node = &graph.nodes[number as usize];
        let links =
            node.links.iter().filter_map(|&(other, km)| Some((part.binary_search(&other).ok()? as u32, km))).collect();
        Some(Forming { node: node.with_links(links), members: vec![number] })
    };
    let mut groups: Vec<Option<Forming>> = part.iter().map(start).collect();
    let offer = |groups: &[Option<Forming>], a: u32, (b, km): (u32, f64)| {
        let (first, second) = (groups[a as usize].as_ref()?, groups[b as usize].as_ref()?);
        let (reason, cost) = price(first, second, km, level, in_one_piece)?;
        Some(Reverse((reason, cost.to_bits(), a, b)))
    };
    let pairs = (0..)
        .zip(groups.iter().flatten())
        .flat_map(|(a, group)| group.node.links.iter().filter(move |link| link.0 < a).map(move |&link| (a, link)));
    let mut offers: BinaryHeap<_> = pairs.filter_map(|(a, link)| offer(&groups, a, link)).collect();

    // A merged group gets a new number, which voids every offer made for its parts.
    while let Some(Reverse((_, _, a, b))) = offers.pop() {
        if groups[a as usize].is_none() || groups[b as usize].is_none() {
            continue;
        }
        let (Some(mut merged), Some(other)) = (groups[a as usize].take(), groups[b as usize].take()) else { continue };
        merged.node.absorb(&other.node);
        merged.members.extend(other.members);
        for (neighbour, km) in other.node.links {
            tally(&mut merged.node.links, neighbour, km);
        }
        merged.node.links.retain(|&(neighbour, _)| groups[neighbour as usize].is_some());
        let (number, links) = (groups.len() as u32, merged.node.links.clone());
        groups.push(Some(merged));
        for (neighbour, km) in links {
            if let Some(Forming { node, .. }) = &mut groups[neighbour as usize] {
                node.links.retain(|&(old, _)| old != a && old != b);
                node.links.push((number, km));
            }
            offers.extend(offer(&groups, number, (neighbour, km)));
        }
    }
    let mut sets: Vec<Vec<u32>> = groups.into_iter().flatten().map(|group| group.members).collect();
    for set in &mut sets {
        set.sort_unstable();
    }
    sets
}

fn price(a: &Forming, b: &Forming, border_km: f64, level: &Level, in_one_piece: bool) -> Option<(Reason, f64)> {
    let differs = |guide: &Guide| a.node.guides.get(*guide) != b.node.guides.get(*guide);
    let touch = border_km > 0.0;
    if in_one_piece && a.node.shared_masses(&b.node) > usize::from(touch) {
        return None;
    }
    let (fewer, together) = (a.members.len().min(b.members.len()) as u32, (a.members.len() + b.members.len()) as u32);
    let crossings = level.follow.iter().filter(|guide| differs(guide)).count();
    let reason = match (together <= level.most, touch && crossings == 0) {
        (true, true) if fewer < level.enough => Reason::Natural,
        _ if fewer >= level.least => return None,
        (true, _) => Reason::Needed,
        (false, _) => Reason::Forced,
    };

    // Ward's measure of how much less compact the merge makes them, in units of their members' own size.
    let counts = [a, b].map(|group| group.members.len() as f64);
    let (km2, distance) = (a.node.km2 + b.node.km2, chord_km(a.node.centre, b.node.centre));
    let spread = counts[0] * counts[1] * distance * distance / km2.max(1e-9);
    let contact = LEAST_CONTACT + border_km / a.node.km2.min(b.node.km2).max(1e-9).sqrt();
    let reluctance: f64 = level.avoid.iter().filter(|(guide, _)| differs(guide)).map(|(_, factor)| **factor).product();
    Some((reason, spread / contact * reluctance * (1 + CROSSING_COST * crossings) as f64))
}
