//! Enlarging a raster of labels without staircases.

use crate::{Grid, Row, Runs};

/// The side of the square of cells that vote on a pixel.
const VOTERS: usize = 6;

impl Runs<u32> {
    /// The raster at the size of `grid`. Between four cells that differ, a pixel takes whichever of their labels has
    /// most of the cells around it, weighted by distance. Label 0 gets no votes, so the others spread a little into it.
    pub fn enlarged(&self, grid: &Grid) -> Self {
        let [width, height] = self.size();
        if self.size() == grid.size() {
            return self.clone();
        }
        let columns: Vec<_> = (0..grid.width).map(|x| voters(x, grid.width, width)).collect();
        let first_at = |cell: i64| columns.partition_point(|&(first, _)| first + 2 < cell) as u32;
        let plain = self.resized(grid.size());
        Runs::from_fn(grid.size(), |y| {
            let (top, down) = voters(y, grid.height, height);
            let rows: [&Row<u32>; VOTERS] =
                std::array::from_fn(|i| self.row((top + i as i64).clamp(0, i64::from(height) - 1) as u32));
            let mut row = Row::default();
            let mut vote_between = |left: i64| {
                let xs = first_at(left)..first_at(left + 1);
                plain.row(y).within(row.end()..xs.start.max(row.end())).for_each(|(xs, label)| row.push(xs.end, label));
                let block = rows.map(|row| window(row, left - 2, width, grid.wraps));
                let mut tallies =
                    [block[2][2], block[2][3], block[3][2], block[3][3]].map(|label| (label, [0.0; VOTERS]));
                for (label, tally) in tallies.iter_mut().filter(|(label, _)| *label != 0) {
                    for (cells, weight) in block.iter().zip(down) {
                        tally
                            .iter_mut()
                            .zip(cells)
                            .for_each(|(sum, cell)| *sum += if cell == label { weight } else { 0.0 });
                    }
                }
                for x in xs {
                    let votes = |tally: &[f32; VOTERS]| {
                        tally.iter().zip(columns[x as usize].1).map(|(sum, weight)| sum * weight).sum::<f32>()
                    };
                    let winner = tallies.iter().map(|(label, tally)| (votes(tally).to_bits(), *label)).max();
                    row.push(x + 1, winner.map_or(0, |(_, label)| label));
                }
            };
            for (xs, upper, lower) in rows[2].zip(rows[3]) {
                let last = if upper == lower { xs.start } else { xs.end - 1 };
                (i64::from(xs.start) - 1..i64::from(last)).for_each(&mut vote_between);
            }
            vote_between(i64::from(width) - 1);
            row
        })
    }
}

/// The first of the cells that vote on a pixel along one axis, and the weight of each.
fn voters(pixel: u32, pixels: u32, cells: u32) -> (i64, [f32; VOTERS]) {
    let place = (f64::from(pixel) + 0.5) * f64::from(cells) / f64::from(pixels) - 0.5;
    let first = place.floor() as i64 - 2;
    let weight = |i: usize| {
        let distance = ((first + i as i64) as f64 - place) / 3.0;
        let bell = 1.0 - distance * distance;
        (bell * bell) as f32
    };
    (first, std::array::from_fn(weight))
}

fn window(row: &Row<u32>, first: i64, width: u32, wraps: bool) -> [u32; VOTERS] {
    let mut cells = [0; VOTERS];
    if first >= 0 && first as u32 + VOTERS as u32 <= width {
        row.decode(first as u32, &mut cells);
    } else {
        let inside = |x: i64| if wraps { x.rem_euclid(width.into()) } else { x.clamp(0, i64::from(width) - 1) };
        (first..).zip(&mut cells).for_each(|(x, cell)| *cell = row.get(inside(x) as u32));
    }
    cells
}
