//! A supply hub in each state, and railways that join the hubs of each country.

use std::collections::VecDeque;

use marchland_geo::DisjointSets;
use marchland_paradox::table;

use super::Theatre;
use crate::draft::Draft;
use crate::text::joined;

pub(super) fn write(theatre: &Theatre, draft: &mut Draft) {
    let provinces = &theatre.world.provinces;
    let hubs: Vec<usize> =
        theatre.states.iter().map(|state| state.head).filter(|&hub| provinces[hub].is_passable).collect();
    draft.add("map/supply_nodes.txt", table::write(hubs.iter().map(|&hub| format!("1 {}", theatre.ids[hub]))));

    // Track spreads from every hub at once, and a line is laid wherever it first joins two networks.
    let mut toward_hub: Vec<Option<usize>> = vec![None; provinces.len()];
    let mut networks = DisjointSets::new(provinces.len());
    hubs.iter().for_each(|&hub| toward_hub[hub] = Some(hub));
    let (mut queue, mut lines) = (VecDeque::from(hubs.clone()), Vec::new());
    while let Some(here) = queue.pop_front() {
        let is_open = |next: &&usize| provinces[**next].is_passable && provinces[**next].owner == provinces[here].owner;
        for &next in provinces[here].neighbours.iter().filter(is_open) {
            let is_new = networks.join(here as u32, next as u32);
            if toward_hub[next].is_none() {
                toward_hub[next] = Some(here);
                queue.push_back(next);
            } else if is_new {
                let way = |from| std::iter::successors(Some(from), |&at: &usize| toward_hub[at].filter(|&on| on != at));
                let mut line: Vec<usize> = way(here).collect();
                line.reverse();
                line.extend(way(next));
                lines.push(line);
            }
        }
    }
    if lines.is_empty() {
        // The file may not be empty, so the first hub gets a siding.
        let beside = provinces[hubs[0]].neighbours.iter().find(|&&next| provinces[next].is_land());
        lines.push([hubs[0]].into_iter().chain(beside.copied()).collect());
    }
    let row = |line: &Vec<usize>| format!("1 {} {}", line.len(), joined(line.iter().map(|&at| theatre.ids[at]), " "));
    draft.add("map/railways.txt", table::write(lines.iter().map(row)));
}
