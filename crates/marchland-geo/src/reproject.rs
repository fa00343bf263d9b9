//! Carrying a raster of labels from one grid to another.

use std::ops::Range;

use crate::draw::Window;
use crate::{Grid, Row, Runs, floor};

/// Between curved grids, the projection is computed every this many pixels and interpolated between.
const STRIDE: u32 = 16;

impl Runs<u32> {
    /// This raster of the grid `from`, on the grid `to`: each pixel takes the label under its centre, or 0.
    pub fn reprojected(&self, from: &Grid, to: &Grid) -> Self {
        if from.is_rectilinear() && to.is_rectilinear() {
            return self.restretched(from, to);
        }
        let labels = Runs::from_fn(to.size(), |y| {
            let source = |x: u32| from.to_image(to.centre([x, y]));
            let mut row = Row::default();
            for start in (0..to.width).step_by(STRIDE as usize) {
                let [first, middle, last] = [0, STRIDE / 2, STRIDE].map(|offset| source(start + offset));
                let is_straight = (0..2).all(|axis| (first[axis] + last[axis] - 2.0 * middle[axis]).abs() < 0.5);
                for x in start..(start + STRIDE).min(to.width) {
                    let share = f64::from(x - start) / f64::from(STRIDE);
                    let [column, line] = if is_straight {
                        [0, 1].map(|axis| first[axis] + share * (last[axis] - first[axis]))
                    } else {
                        source(x)
                    };
                    row.push(x + 1, from.pixel(floor(column), floor(line)).map_or(0, |pixel| self.get(pixel)));
                }
            }
            row
        });
        labels.zip(&Window::of(to).mask(), |label, is_on_map| if is_on_map { label } else { 0 })
    }

    /// Between two grids whose rows are parallels, whole runs can be carried.
    fn restretched(&self, from: &Grid, to: &Grid) -> Self {
        let [lon, lat] = from.centre([from.width / 2, from.height / 2]);
        let columns: Vec<Option<u32>> =
            to.row_centres(0).into_iter().map(|[lon, _]| from.pixel_at([lon, lat]).map(|[x, _]| x)).collect();
        let mut strips = Vec::new();
        let mut start = 0;
        for columns in columns.chunk_by(|a, b| a.is_some() == b.is_some() && a <= b) {
            strips.extend(Strip::new(start, columns));
            start += columns.len() as u32;
        }
        Runs::from_fn(to.size(), |y| {
            let mut row = Row::default();
            if let Some([_, y]) = from.pixel_at([lon, to.centre([0, y])[1]]) {
                strips.iter().for_each(|strip| strip.carry(self.row(y), &mut row));
            }
            row.push(to.width, 0);
            row
        })
    }
}

/// Some columns of a new raster that show those of the old one in order.
struct Strip {
    shown: Range<u32>,
    /// For each old column that is shown, and for the one after, the first new column that is not before it.
    starts: Vec<u32>,
}

impl Strip {
    /// `columns` are the old ones under the new, from `start` on. None if there are none.
    fn new(start: u32, columns: &[Option<u32>]) -> Option<Self> {
        let shown = columns[0]?..columns[columns.len() - 1]? + 1;
        let start_of = |old: u32| start + columns.partition_point(|&column| column < Some(old)) as u32;
        Some(Self { starts: (shown.start..=shown.end).map(start_of).collect(), shown })
    }

    fn carry(&self, old: &Row<u32>, new: &mut Row<u32>) {
        new.push(self.starts[0], 0);
        for (xs, label) in old.within(self.shown.clone()) {
            new.push(self.starts[(xs.end - self.shown.start) as usize], label);
        }
    }
}
