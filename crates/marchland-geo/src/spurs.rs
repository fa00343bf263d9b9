//! Trimming the single pixels that stick out of a rough border.

use crate::{Row, Runs};

impl Runs<u32> {
    /// The raster in which a pixel with at most one neighbour of its own label has gone to a label that has two or
    /// more, if it `may_pass` from the one to the other. The image's outermost pixels stay.
    pub fn without_spurs(&self, may_pass: impl Fn(u32, u32) -> bool + Sync) -> Self {
        let [width, height] = self.size();
        Runs::from_fn(self.size(), |y| {
            if y == 0 || y + 1 == height {
                return self.row(y).clone();
            }
            let (mut above, mut below) = (self.row(y - 1).reader(), self.row(y + 1).reader());
            let mut row = Row { runs: Vec::with_capacity(self.row(y).run_count() + 4) };
            for (xs, own) in self.row(y).iter() {
                // Only the ends of a run can be spurs.
                for x in [xs.start, xs.end - 1].into_iter().take(xs.len()).filter(|&x| x > 0 && x + 1 < width) {
                    let (above, below) = (above(x), below(x));
                    if u8::from(above == own) + u8::from(below == own) + u8::from(xs.len() > 1) > 1 {
                        continue;
                    }
                    let [left, _, right] = self.row(y).around(x);
                    let sides = [above, below, left, right];
                    let count = |label: u32| sides.iter().filter(|&&side| side == label).count();
                    if let Some(other) = sides.into_iter().find(|&side| count(side) >= 2 && may_pass(own, side)) {
                        row.push(x, own);
                        row.push(x + 1, other);
                    }
                }
                row.push(xs.end, own);
            }
            row
        })
    }
}
