//! Where land meets the sea, which is where ports go.

use std::collections::BTreeMap;

use marchland_geo::{Grid, Pixel, Runs};
use marchland_package::Kind;

use super::Province;

/// Two pixels that share a side, as near as can be to a province's city.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shore {
    pub sea: usize,
    pub dry: Pixel,
    pub wet: Pixel,
}

/// A shore for each land and sea that touch, with the land's index. The nearest come first.
pub(super) fn find(image: &Runs<u32>, grid: &Grid, provinces: &[Province]) -> Vec<(usize, Shore)> {
    let kinds: Vec<Kind> = provinces.iter().map(|province| province.kind).collect();
    let mut best: BTreeMap<(usize, usize), (u64, Shore)> = BTreeMap::new();
    let mut meet = |a: (u32, Pixel), b: (u32, Pixel)| {
        let ((land, dry), (sea, wet)) = match (kinds[a.0 as usize], kinds[b.0 as usize]) {
            (Kind::Land, Kind::Sea) => (a, b),
            (Kind::Sea, Kind::Land) => (b, a),
            _ => return,
        };
        let (land, sea) = (land as usize, sea as usize);
        let square = |axis: usize| u64::from(dry[axis].abs_diff(provinces[land].pixel[axis])).pow(2);
        let found = (square(0) + square(1), Shore { sea, dry, wet });
        best.entry((land, sea)).and_modify(|best| *best = found.min(*best)).or_insert(found);
    };
    for (y, row) in (0..).zip(image.rows()) {
        let mut left = grid.wraps.then(|| (row.get(grid.width - 1), [grid.width - 1, y]));
        for (xs, index) in row.iter() {
            if let Some(left) = left.replace((index, [xs.end - 1, y])) {
                meet(left, (index, [xs.start, y]));
            }
        }
        for (xs, above, below) in image.rows().get(y as usize + 1).into_iter().flat_map(|next| row.zip(next)) {
            let x = xs.start.midpoint(xs.end - 1);
            meet((above, [x, y]), (below, [x, y + 1]));
        }
    }
    let mut shores: Vec<_> = best.into_iter().map(|((land, _), (square, shore))| (square, land, shore)).collect();
    shores.sort();
    shores.into_iter().map(|(_, land, shore)| (land, shore)).collect()
}
