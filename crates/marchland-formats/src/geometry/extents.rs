//! Finds the boxes that surround or meet a box, without looking at them all.

use super::rings::extent;

/// West, south, east and north.
pub(crate) type Extent = [f64; 4];

/// The box round all of these.
pub(crate) fn union(boxes: impl IntoIterator<Item = Extent>) -> Extent {
    let filled = boxes.into_iter().filter(|[west, _, east, _]| west <= east);
    extent(filled.flat_map(|[west, south, east, north]| [[west, south], [east, north]]))
}

/// What two boxes share. If that is nothing, its least edges are past its greatest.
pub(crate) fn overlap(a: Extent, b: Extent) -> Extent {
    [a[0].max(b[0]), a[1].max(b[1]), a[2].min(b[2]), a[3].min(b[3])]
}

pub(crate) fn meet(a: Extent, b: Extent) -> bool {
    let [west, south, east, north] = overlap(a, b);
    west <= east && south <= north
}

pub(crate) fn area([west, south, east, north]: Extent) -> f64 {
    (east - west).max(0.0) * (north - south).max(0.0)
}

/// Below this many boxes a branch is searched whole.
const LEAF: usize = 16;

/// Boxes, halved again and again by their middles.
pub(super) struct Extents<'a> {
    around_all: Extent,
    boxes: &'a [(usize, Extent)],
    halves: Option<Box<[Extents<'a>; 2]>>,
}

impl<'a> Extents<'a> {
    /// Each box comes with the number by which it will be reported.
    pub fn new(boxes: &'a mut [(usize, Extent)]) -> Self {
        arrange(boxes);
        Self::of_arranged(boxes)
    }

    fn of_arranged(boxes: &'a [(usize, Extent)]) -> Self {
        let (low, high) = boxes.split_at(boxes.len() / 2);
        let halves = (boxes.len() > LEAF).then(|| Box::new([low, high].map(Self::of_arranged)));
        Self { around_all: union(boxes.iter().map(|&(_, edges)| edges)), boxes, halves }
    }

    /// Adds the numbers of the boxes that `fit` to `found`. Any box round one that fits must fit too.
    pub fn search(&self, fits: &impl Fn(Extent) -> bool, found: &mut Vec<usize>) {
        match &self.halves {
            _ if !fits(self.around_all) => {}
            Some(halves) => {
                for half in halves.iter() {
                    half.search(fits, found);
                }
            }
            None => found.extend(self.boxes.iter().filter(|(_, edges)| fits(*edges)).map(|(number, _)| number)),
        }
    }
}

fn arrange(boxes: &mut [(usize, Extent)]) {
    if boxes.len() > LEAF {
        let middle = |(_, edges): &(usize, Extent)| [edges[0] + edges[2], edges[1] + edges[3]];
        let [west, south, east, north] = extent(boxes.iter().map(middle));
        let (axis, half) = (usize::from(north - south > east - west), boxes.len() / 2);
        boxes.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
        let (low, high) = boxes.split_at_mut(half);
        arrange(low);
        arrange(high);
    }
}
