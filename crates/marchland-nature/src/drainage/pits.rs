//! Leading the water out of pits. The passes that it takes are a least spanning tree of the pits' basins.

use marchland_geo::{DisjointSets, Grid, Pixel, Raster, parallel};
use rustc_hash::FxHashMap;

use super::{BAND, OUTLET, PIT, Way, beside, opposite};
use crate::Field;

/// Water leaves by the edge of the map only where that is this much lower than the way to the sea.
const EDGE_TOLL_M: f32 = 30.0;
/// The basin of all that drains to an outlet, and of a cell that has not been followed yet.
const DRAINED: u32 = 0;
const UNKNOWN: u32 = u32::MAX;

/// From a cell of one basin to a side in another, or off the map as [`OUTLET`].
#[derive(Debug, Clone, Copy)]
struct Pass {
    height_m: f32,
    basins: [u32; 2],
    cell: Pixel,
    way: Way,
}

/// Leaves no [`PIT`] among the ways.
pub(super) fn lead_out(ways: &mut Raster<Way>, heights: &Field, grid: &Grid) {
    let (basins, count) = basins(ways, grid);
    let band =
        |band: usize| passes(band as u32 * BAND..grid.height.min((band as u32 + 1) * BAND), &basins, heights, grid);
    let mut passes = parallel::tasks(grid.height.div_ceil(BAND) as usize, &band).concat();
    passes.sort_by(|a, b| a.height_m.total_cmp(&b.height_m));
    let mut joined = DisjointSets::new(count);
    passes.retain(|pass| joined.join(pass.basins[0], pass.basins[1]));

    // A basin with one pass left must drain by it, and then that pass is gone from the basin beyond. Of each basin's
    // passes only their count and the exclusive or of their numbers is kept, which is the number of the last.
    let mut left = vec![(0_u32, 0); count];
    for (number, pass) in passes.iter().enumerate() {
        for basin in pass.basins {
            left[basin as usize] = (left[basin as usize].0 + 1, left[basin as usize].1 ^ number);
        }
    }
    for mut basin in 1..count as u32 {
        while let (1, number) = left[basin as usize]
            && basin != DRAINED
        {
            let Pass { basins: [from, to], cell, way, .. } = passes[number];
            match beside(cell, way, grid).filter(|_| basin == to) {
                Some(other) => turn_round(other, opposite(way), ways, grid),
                None => turn_round(cell, way, ways, grid),
            }
            for end in [from, to] {
                left[end as usize] = (left[end as usize].0 - 1, left[end as usize].1 ^ number);
            }
            basin = if basin == to { from } else { to };
        }
    }
}

/// Each cell's basin, and how many there are.
fn basins(ways: &Raster<Way>, grid: &Grid) -> (Raster<u32>, usize) {
    let mut basins = ways.map(|way| if way == OUTLET { DRAINED } else { UNKNOWN });
    let (mut count, mut course) = (1, Vec::new());
    for start in (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| [x, y])) {
        let mut cell = start;
        while basins[cell] == UNKNOWN {
            course.push(cell);
            match beside(cell, ways[cell], grid) {
                Some(next) => cell = next,
                None => (basins[cell], count) = (count, count + 1),
            }
        }
        while let Some(upstream) = course.pop() {
            basins[upstream] = basins[cell];
        }
    }
    (basins, count as usize)
}

/// The lowest pass in some rows between each two basins.
fn passes(rows: std::ops::Range<u32>, basins: &Raster<u32>, heights: &Field, grid: &Grid) -> Vec<Pass> {
    let (mut passes, mut numbers) = (Vec::<Pass>::new(), FxHashMap::default());
    let mut offer = |pass: Pass| {
        let number = *numbers.entry(pass.basins).or_insert(passes.len());
        match passes.get_mut(number) {
            Some(known) if known.height_m <= pass.height_m => {}
            Some(known) => *known = pass,
            None => passes.push(pass),
        }
    };
    for cell in rows.flat_map(|y| (0..grid.width).map(move |x| [x, y])).filter(|&cell| basins[cell] != DRAINED) {
        for side in 0..PIT {
            let (beyond, height_m, way) = match beside(cell, side, grid) {
                Some(other) => (basins[other], heights[cell].max(heights[other]), side),
                None => (DRAINED, heights[cell] + EDGE_TOLL_M, OUTLET),
            };
            // Each pair is seen from both sides, and taken from the later basin's.
            if beyond < basins[cell] {
                offer(Pass { height_m, basins: [basins[cell], beyond], cell, way });
            }
        }
    }
    passes
}

/// Makes a cell drain by a way, and the stream from it down to its pit run back to it.
fn turn_round(mut cell: Pixel, mut way: Way, ways: &mut Raster<Way>, grid: &Grid) {
    loop {
        let old = std::mem::replace(&mut ways[cell], way);
        let Some(next) = beside(cell, old, grid) else { return };
        (cell, way) = (next, opposite(old));
    }
}
