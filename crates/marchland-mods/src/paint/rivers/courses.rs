//! From a tangle of lines to courses that run downstream, each after the one that it flows into.

use std::cmp::Reverse;

use marchland_geo::Pixel;
use marchland_package::{Kind, River};
use rustc_hash::FxHashMap;

use super::{NARROWEST, is_inland, sides};
use crate::paint::Heights;
use crate::world::World;

/// Pixels from the head down, each with its index in the river image.
pub(super) type Course = Vec<(Pixel, u8)>;

/// `indices` is by size of river, from 1.
pub(super) fn find(world: &World, heights: &Heights, rivers: &[River], indices: &[u8]) -> Vec<Course> {
    let mut unvisited: FxHashMap<Pixel, u8> = FxHashMap::default();
    let mut outlets = Vec::new();
    for river in rivers {
        let index = indices.get(usize::from(river.size.max(1)) - 1).or(indices.last()).copied().unwrap_or(NARROWEST);
        for stretch in river.pixels.split(|&pixel| !is_inland(&world.land, pixel)) {
            for &pixel in stretch {
                unvisited.entry(pixel).and_modify(|widest| *widest = index.max(*widest)).or_insert(index);
            }
            outlets.extend(stretch.first().into_iter().chain(stretch.last()).map(|&end| (end, index)));
        }
    }
    // A system drains at its best end: the widest on the sea, or else the lowest.
    outlets.sort_by_cached_key(|&(end, index)| {
        let is_on_sea =
            sides(end).iter().any(|&side| world.provinces[world.image.get(side) as usize].kind == Kind::Sea);
        (!is_on_sea, if is_on_sea { -i32::from(index) } else { heights.metres_at(end) as i32 }, end)
    });
    outlets.into_iter().flat_map(|(outlet, _)| drain(outlet, &mut unvisited)).collect()
}

/// A pixel in the tree of a system of rivers.
struct Node {
    pixel: Pixel,
    /// In the river image.
    index: u8,
    /// The place in the tree of the pixel that it flows to.
    downstream: Option<usize>,
}

/// Takes the system that reaches an outlet, and divides it into courses, from the longest and widest down.
fn drain(outlet: Pixel, unvisited: &mut FxHashMap<Pixel, u8>) -> Vec<Course> {
    let mut take = |pixel: Pixel, downstream| Some(Node { pixel, index: unvisited.remove(&pixel)?, downstream });
    let mut tree = Vec::from_iter(take(outlet, None));
    let mut next = 0;
    while let Some(&Node { pixel, .. }) = tree.get(next) {
        tree.extend(sides(pixel).into_iter().filter_map(|side| take(side, Some(next))));
        next += 1;
    }
    let mut flows = vec![0_u64; tree.len()];
    for (place, &Node { index, downstream, .. }) in tree.iter().enumerate() {
        flows[place] = u64::from(index) + downstream.map_or(0, |downstream| flows[downstream]);
    }
    let mut heads: Vec<usize> = (0..tree.len()).collect();
    heads.sort_by_key(|&head| Reverse(flows[head]));
    let mut is_taken = vec![false; tree.len()];
    let course_from = |head: usize| -> Course {
        let downstream = std::iter::successors(Some(head), |&place| tree[place].downstream);
        let untaken = downstream.take_while(|&place| !std::mem::replace(&mut is_taken[place], true));
        untaken.map(|place| (tree[place].pixel, tree[place].index)).collect()
    };
    heads.into_iter().map(course_from).filter(|course| !course.is_empty()).collect()
}
