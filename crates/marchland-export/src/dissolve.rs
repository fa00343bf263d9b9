//! The outlines of sets of locations, made of the locations' own arcs so that they fit them exactly.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use marchland_geo::arcs::{Polygon, Topology, arc_number};
use marchland_geo::{DisjointSets, parallel};
use marchland_package::Map;

/// For each level from the lowest up, and each location in id order, the index of its group in `map.groups`.
pub(crate) fn groups_by_level(map: &Map) -> Vec<Vec<Option<usize>>> {
    let indices: BTreeMap<&str, usize> = map.groups.iter().map(|group| &*group.key).zip(0..).collect();
    let mut levels = vec![vec![None; map.locations.len()]; map.manifest.levels.len()];
    for (index, location) in map.locations.iter().enumerate() {
        let above = |&group: &usize| indices.get(&*map.groups[group].parent).copied();
        for group in std::iter::successors(indices.get(&*location.parent).copied(), above).take(levels.len()) {
            if let Some(level) = map.manifest.levels.iter().position(|level| *level == map.groups[group].level) {
                levels[level][index] = Some(group);
            }
        }
    }
    levels
}

/// The polygons of each of `map.groups`, largest first.
pub(crate) fn groups(shapes: &Topology, map: &Map) -> Vec<Vec<Polygon>> {
    let mut outlines = vec![Vec::new(); map.groups.len()];
    for level in groups_by_level(map) {
        for (all, of_level) in outlines.iter_mut().zip(dissolve(shapes, &level, map.groups.len())) {
            all.extend(of_level);
        }
    }
    outlines
}

/// The polygons of each of `count` sets, largest first. `sets` has the set of each location, in id order.
pub(crate) fn dissolve(shapes: &Topology, sets: &[Option<usize>], count: usize) -> Vec<Vec<Polygon>> {
    let members = shapes.shapes[1..].iter().zip(sets).filter_map(|(polygons, &set)| Some((polygons, set?)));
    let pieces: Vec<(&Polygon, usize)> =
        members.flat_map(|(polygons, set)| polygons.iter().map(move |polygon| (polygon, set))).collect();

    // Two pieces of a set that share an arc become one, and that arc goes.
    let mut joined = DisjointSets::new(pieces.len());
    let mut first_piece = vec![None; shapes.arcs.len()];
    let mut is_inner = vec![false; shapes.arcs.len()];
    for (piece, &(polygon, set)) in (0..).zip(&pieces) {
        for arc in polygon.iter().flatten().map(|&reference| arc_number(reference)) {
            let other: u32 = *first_piece[arc].get_or_insert(piece);
            if other != piece && pieces[other as usize].1 == set {
                joined.join(other, piece);
                is_inner[arc] = true;
            }
        }
    }

    let mut wholes: BTreeMap<(usize, u32), Vec<i32>> = BTreeMap::new();
    for (&(polygon, set), whole) in pieces.iter().zip(joined.into_numbers()) {
        let outer = polygon.iter().flatten().filter(|&&reference| !is_inner[arc_number(reference)]);
        wholes.entry((set, whole)).or_default().extend(outer);
    }
    let wholes: Vec<_> = wholes.into_iter().collect();
    let mut outlines = vec![Vec::new(); count];
    for (set, polygon) in parallel::each(&wholes, |((set, _), references)| (*set, shapes.polygon(references))) {
        outlines[set].push(polygon);
    }
    for polygons in &mut outlines {
        polygons.sort_by_cached_key(|rings| Reverse(rings.iter().map(|ring| shapes.twice_area(ring)).sum::<i64>()));
    }
    outlines
}
