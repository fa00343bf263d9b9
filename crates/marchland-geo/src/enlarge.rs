//! Enlarging a raster of labels without staircases.

use std::ops::Range;

use crate::{Grid, Row, Runs, parallel};

/// The side of the square of cells that vote on a pixel.
const VOTERS: usize = 6;

/// Some columns of all the pixel rows that lie between two rows of cells.
enum Stretch {
    Plain {
        end: u32,
        label: u32,
    },
    /// Between four cells that differ.
    Contested {
        xs: Range<u32>,
        rivals: Range<usize>,
    },
}

struct Rival {
    label: u32,
    /// For each column of the voters, a bit for each row that has the label.
    voters: [u8; VOTERS],
}

/// What the pixel rows between two rows of cells have in common.
#[derive(Default)]
struct Ballot {
    stretches: Vec<Stretch>,
    rivals: Vec<Rival>,
}

impl Runs<u32> {
    /// The raster at the size of `grid`. Between four cells that differ, a pixel takes whichever of their labels has
    /// most of the cells around it, weighted by distance. Label 0 gets no votes, so the others spread a little into it.
    pub fn enlarged(&self, grid: &Grid) -> Self {
        let [width, height] = self.size();
        if self.size() == grid.size() {
            return self.clone();
        }
        let columns: Vec<_> = (0..grid.width).map(|x| voters(x, grid.width, width)).collect();
        let rows: Vec<_> = (0..grid.height).map(|y| voters(y, grid.height, height)).collect();
        let firsts: Vec<u32> = (-1..=i64::from(width))
            .map(|cell| columns.partition_point(|&(first, _)| first + 2 < cell) as u32)
            .collect();
        let between_cells: Vec<_> = rows.chunk_by(|a, b| a.0 == b.0).collect();
        let rows = parallel::each(&between_cells, |rows| {
            let ballot = Ballot::new(self, rows[0].0, grid.wraps, |cell| firsts[(cell + 1) as usize]);
            rows.iter().map(|&(_, down)| ballot.count(down, &columns)).collect::<Vec<_>>()
        });
        Self::from_rows(grid.width, rows.into_iter().flatten().collect())
    }
}

impl Ballot {
    /// `top` is the first row of the voters, and `first_past` gives the first pixel past the centre of a cell.
    fn new(labels: &Runs<u32>, top: i64, wraps: bool, first_past: impl Fn(i64) -> u32) -> Self {
        let [width, height] = labels.size();
        let rows: [&Row<u32>; VOTERS] =
            std::array::from_fn(|i| labels.row((top + i as i64).clamp(0, i64::from(height) - 1) as u32));
        let cells = rows.map(|row| {
            let mut cells = vec![0; width as usize];
            row.decode(0, &mut cells);
            cells
        });
        let mut ballot = Self::default();
        let add_after = |ballot: &mut Self, left: i64| {
            let block = std::array::from_fn(|row| window(&cells[row], left - 2, wraps));
            ballot.add(first_past(left)..first_past(left + 1), &block);
        };
        for (xs, upper, lower) in rows[2].zip(rows[3]) {
            let (first, last) = (i64::from(xs.start), i64::from(xs.end) - 1);
            add_after(&mut ballot, first - 1);
            if upper == lower {
                ballot.stretches.push(Stretch::Plain { end: first_past(last), label: upper });
            } else {
                (first..last).for_each(|left| add_after(&mut ballot, left));
            }
        }
        add_after(&mut ballot, i64::from(width) - 1);
        ballot
    }

    /// Adds the pixels between the middle four of a block of voters.
    fn add(&mut self, xs: Range<u32>, block: &[[u32; VOTERS]; VOTERS]) {
        let middle = [block[2][2], block[2][3], block[3][2], block[3][3]];
        let greatest = middle.into_iter().fold(0, u32::max);
        if middle.iter().all(|&label| label == 0 || label == greatest) {
            return self.stretches.push(Stretch::Plain { end: xs.end, label: greatest });
        }
        let first = self.rivals.len();
        for (index, &label) in middle.iter().enumerate() {
            if label != 0 && !middle[..index].contains(&label) {
                let bits = |column| (0..VOTERS).map(|row| u8::from(block[row][column] == label) << row).sum();
                self.rivals.push(Rival { label, voters: std::array::from_fn(bits) });
            }
        }
        self.stretches.push(Stretch::Contested { xs, rivals: first..self.rivals.len() });
    }

    /// The row of pixels for which the voters' rows have some weights.
    fn count(&self, down: [f32; VOTERS], columns: &[(i64, [f32; VOTERS])]) -> Row<u32> {
        let weight_of =
            |bits: usize| (0..VOTERS).filter(|row| bits >> row & 1 != 0).fold(0.0, |sum, row| sum + down[row]);
        let weights: [f32; 1 << VOTERS] = std::array::from_fn(weight_of);
        let (mut row, mut tallies) = (Row::default(), [[0.0; VOTERS]; 4]);
        for stretch in &self.stretches {
            let (xs, rivals) = match stretch {
                Stretch::Plain { end, label } => {
                    row.push(*end, *label);
                    continue;
                }
                Stretch::Contested { xs, rivals } => (xs.clone(), &self.rivals[rivals.clone()]),
            };
            for (tally, rival) in tallies.iter_mut().zip(rivals) {
                *tally = std::array::from_fn(|column| weights[usize::from(rival.voters[column]) % weights.len()]);
            }
            for x in xs {
                let across = &columns[x as usize].1;
                let standing = |(rival, tally): (&Rival, &[f32; VOTERS])| {
                    let votes: f32 = tally.iter().zip(across).map(|(down, across)| down * across).sum();
                    u64::from(votes.to_bits()) << 32 | u64::from(rival.label)
                };
                row.push(x + 1, rivals.iter().zip(&tallies).map(standing).fold(0, u64::max) as u32);
            }
        }
        row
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
