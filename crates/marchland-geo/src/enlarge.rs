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
        let firsts: Vec<u32> = (-1..=i64::from(width))
            .map(|cell| columns.partition_point(|&(first, _)| first + 2 < cell) as u32)
            .collect();
        let first_at = |cell: i64| firsts[(cell + 1) as usize];
        let (plain, cells) = (self.resized(grid.size()), self.to_raster());
        Runs::from_fn(grid.size(), |y| {
            let (top, down) = voters(y, grid.height, height);
            let ys: [u32; VOTERS] = std::array::from_fn(|i| (top + i as i64).clamp(0, i64::from(height) - 1) as u32);
            let (mut row, mut plain) = (Row::default(), plain.row(y).iter().peekable());
            let mut vote_between = |left: i64| {
                let xs = first_at(left)..first_at(left + 1);
                while let Some((run, label)) = plain.next_if(|(run, _)| run.end < xs.start) {
                    row.push(run.end, label);
                }
                plain.peek().into_iter().for_each(|(_, label)| row.push(xs.start, *label));
                let [upper, lower] = [ys[2], ys[3]].map(|y| window(cells.row(y), left - 2, grid.wraps));
                let rivals = [upper[2], upper[3], lower[2], lower[3]];
                let greatest = rivals.into_iter().fold(0, u32::max);
                if rivals.iter().all(|&label| label == 0 || label == greatest) {
                    return row.push(xs.end, greatest);
                }
                let block = ys.map(|y| window(cells.row(y), left - 2, grid.wraps));
                let mut tallies = [(0, [0.0; VOTERS]); 4];
                let distinct = (0..4).filter(|&i| rivals[i] != 0 && !rivals[..i].contains(&rivals[i]));
                let count = tallies.iter_mut().zip(distinct).map(|(tally, i)| tally.0 = rivals[i]).count();
                for (label, tally) in &mut tallies[..count] {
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
                    let winner = tallies[..count].iter().map(|(label, tally)| (votes(tally).to_bits(), *label)).max();
                    row.push(x + 1, winner.map_or(0, |(_, label)| label));
                }
            };
            for (xs, upper, lower) in self.row(ys[2]).zip(self.row(ys[3])) {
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

#[inline]
fn window(row: &[u32], first: i64, wraps: bool) -> [u32; VOTERS] {
    let width = row.len() as i64;
    let inside = |x: i64| if wraps { x.rem_euclid(width) } else { x.clamp(0, width - 1) };
    let whole = row.get(first as usize..).and_then(<[u32]>::first_chunk).copied();
    whole.unwrap_or_else(|| std::array::from_fn(|i| row[inside(first + i as i64) as usize]))
}
