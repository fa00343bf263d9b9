//! Each border once, with the locations on its two sides.

use std::borrow::Cow;
use std::collections::BTreeSet;

use marchland_geo::Grid;
use marchland_geo::arcs::{Topology, Vertex, arc_number};
use marchland_package::{Location, Map};
use serde::Serialize;

use crate::plane;

/// Left and right are those of one who walks along the points, on a map with y down. An id of 0 is no location.
#[derive(Serialize)]
pub(crate) struct Border<'a> {
    pub left: u32,
    pub right: u32,
    pub points: Cow<'a, [Vertex]>,
}

impl Border<'_> {
    /// The locations on its left and right, if there are both.
    pub fn between<'a>(&self, map: &'a Map) -> Option<[&'a Location; 2]> {
        Some([map.location(self.left)?, map.location(self.right)?])
    }
}

/// Tells whether the border between two locations is closed.
pub(crate) fn closed_in(map: &Map) -> impl Fn([&Location; 2]) -> bool {
    let closed: BTreeSet<[u32; 2]> = map.edges.iter().filter(|it| it.is_closed()).map(|it| [it.a, it.b]).collect();
    move |[a, b]| closed.contains(&[a.id.min(b.id), a.id.max(b.id)])
}

/// The ids on the left and on the right of each arc.
pub(crate) fn sides(shapes: &Topology) -> Vec<[u32; 2]> {
    let mut sides = vec![[0; 2]; shapes.arcs.len()];
    for (id, polygons) in (0..).zip(&shapes.shapes) {
        // A ring has its shape on its right.
        for &reference in polygons.iter().flatten().flatten() {
            sides[arc_number(reference)][usize::from(reference >= 0)] = id;
        }
    }
    sides
}

/// On a map that wraps, the seam is a border only where two different things meet across it.
pub(crate) fn borders<'a>(shapes: &'a Topology, grid: &Grid) -> Vec<Border<'a>> {
    let width = plane::size(grid)[0] as i32;
    let is_seam = |[a, b]: [Vertex; 2]| grid.wraps && a[0] == b[0] && (a[0] == 0 || a[0] == width);
    let (mut borders, mut on_seam) = (Vec::new(), [Vec::new(), Vec::new()]);
    for (arc, [left, right]) in shapes.arcs.iter().zip(sides(shapes)) {
        let mut start = 0;
        for end in 1..=arc.len() {
            let edge = arc.get(end).map(|&next| [arc[end - 1], next]);
            if edge.is_some_and(|edge| !is_seam(edge)) {
                continue;
            }
            if end - start > 1 {
                borders.push(Border { left, right, points: arc[start..end].into() });
            }
            if let Some([[x, from], [_, to]]) = edge {
                let stretch = Stretch { top: from.min(to), bottom: from.max(to), id: left.max(right) };
                on_seam[usize::from(x == width)].push(stretch);
            }
            start = end;
        }
    }
    borders.extend(across_seam(on_seam, width));
    borders
}

/// Where a location lies against one side of the map.
struct Stretch {
    top: i32,
    bottom: i32,
    id: u32,
}

/// From the stretches on the map's left side and on its right. A border is drawn on the left, unless nothing is there.
fn across_seam(mut sides: [Vec<Stretch>; 2], width: i32) -> Vec<Border<'static>> {
    for side in &mut sides {
        side.sort_by_key(|stretch| stretch.top);
    }
    let mut cuts: Vec<i32> = sides.iter().flatten().flat_map(|stretch| [stretch.top, stretch.bottom]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    let id_below = |side: &[Stretch], y: i32| {
        let next = side.get(side.partition_point(|stretch| stretch.bottom <= y));
        next.filter(|stretch| stretch.top <= y).map_or(0, |stretch| stretch.id)
    };
    let border = |ys: &[i32]| {
        let [left, right] = sides.each_ref().map(|side| id_below(side, ys[0]));
        let x = if left == 0 { width } else { 0 };
        (left != right).then(|| Border { left, right, points: vec![[x, ys[0]], [x, ys[1]]].into() })
    };
    cuts.windows(2).filter_map(border).collect()
}
