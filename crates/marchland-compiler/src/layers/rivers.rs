//! Rivers as chains of pixels. They are joined by their sides, or the flood would slip through their corners.

use marchland_geo::draw::Window;
use marchland_geo::{Grid, parallel};
use marchland_package::River;
use marchland_recipe::tables::RiverSettings;

use crate::sources::RiverLine;

/// Rivers that are followed in this order find their rows of the image in the processor's cache.
pub(crate) fn middle_row(river: &River) -> u32 {
    river.pixels.get(river.pixels.len() / 2).map_or(0, |&[_, y]| y)
}

/// The rivers on the map, from the smallest size up. One with no rank has size 1.
pub(super) fn trace(lines: &[&RiverLine], grid: &Grid, settings: &RiverSettings) -> Vec<River> {
    let window = Window::of(grid);
    let trace_one = |line: &RiverLine| {
        let size = line.rank.map_or(1, |rank| settings.ranks.iter().filter(|highest| rank <= highest.0).count() as u8);
        let chains = if size == 0 { Vec::new() } else { window.line(&line.points) };
        chains.into_iter().map(|pixels| River { name: line.name.clone(), size, pixels }).collect::<Vec<_>>()
    };
    let mut rivers: Vec<River> = parallel::each(lines, |line| trace_one(line)).into_iter().flatten().collect();
    rivers.sort_by_key(|river| river.size);
    rivers
}
