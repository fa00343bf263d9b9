//! Carrying a raster of labels from one grid to another.

use crate::draw::Window;
use crate::{Grid, Row, Runs};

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
                    row.push(
                        x + 1,
                        from.pixel(column.floor() as i64, line.floor() as i64).map_or(0, |pixel| self.get(pixel)),
                    );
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
        Runs::from_fn(to.size(), |y| {
            let mut row = Row::default();
            let source = from.pixel_at([lon, to.centre([0, y])[1]]).map(|[_, y]| self.row(y));
            while let Some(source) = source.filter(|_| row.end() < to.width) {
                let rest = &columns[row.end() as usize..];
                let (length, label) = match rest[0].and_then(|x| source.within(x..from.width).next()) {
                    Some((xs, label)) => (rest.partition_point(|x| x.is_some_and(|x| xs.contains(&x))), label),
                    None => (rest.iter().take_while(|x| x.is_none()).count(), 0),
                };
                row.push(row.end() + length.max(1) as u32, label);
            }
            row.push(to.width, 0);
            row
        })
    }
}
