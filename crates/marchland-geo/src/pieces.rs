//! Connected pieces of a raster.

use crate::runs::BAND;
use crate::{DisjointSets, Grid, Pixel, Row, Runs, parallel};

/// A largest set of equal pixels that are joined by their sides.
#[derive(Debug, Clone, Copy)]
pub struct Piece<T> {
    /// What its pixels hold.
    pub value: T,
    /// How many they are.
    pub pixels: u64,
    /// Their area on the ground.
    pub km2: f64,
    /// The first of them, in reading order.
    pub first: Pixel,
}

/// A raster taken apart into its pieces, which are numbered from 0 in reading order.
#[derive(Debug, Clone)]
pub struct Pieces<T> {
    /// The number of each pixel's piece.
    pub image: Runs<u32>,
    /// The pieces, by number.
    pub list: Vec<Piece<T>>,
}

impl<T: Copy + PartialEq + Send + Sync> Pieces<T> {
    /// Finds the pieces, across the seam too.
    pub fn of(raster: &Runs<T>, grid: &Grid) -> Self {
        let rows: Vec<&[Row<T>]> = raster.rows().chunks(BAND as usize).collect();
        let bands = parallel::tasks(rows.len(), &|band| Band::of(rows[band], band as u32 * BAND, grid));
        let mut firsts = vec![0];
        bands.iter().for_each(|band| firsts.push(firsts[firsts.len() - 1] + band.pieces.len() as u32));
        let piece_at = |y: u32, run: usize| {
            let (band, y) = ((y / BAND) as usize, (y % BAND) as usize);
            firsts[band] + bands[band].numbers[bands[band].firsts[y] + run]
        };
        let mut sets = DisjointSets::new(firsts[bands.len()] as usize);
        for y in (0..raster.size()[1]).step_by(BAND as usize).skip(1) {
            joints(raster.row(y - 1), raster.row(y))
                .for_each(|(i, j)| _ = sets.join(piece_at(y - 1, i), piece_at(y, j)));
        }
        let numbers = sets.into_numbers();

        let mut list: Vec<Piece<T>> = Vec::new();
        for (part, &number) in bands.iter().flat_map(|band| &band.pieces).zip(&numbers) {
            match list.get_mut(number as usize) {
                Some(piece) => (piece.pixels, piece.km2) = (piece.pixels + part.pixels, piece.km2 + part.km2),
                None => list.push(*part),
            }
        }
        let image = Runs::from_fn(raster.size(), |y| {
            let runs = raster.row(y).iter().enumerate();
            Row::of_ends(
                raster.row(y).run_count(),
                runs.map(|(run, (xs, _))| (xs.end, numbers[piece_at(y, run) as usize])),
            )
        });
        Self { image, list }
    }

    /// The piece that holds a pixel.
    pub fn at(&self, pixel: Pixel) -> &Piece<T> {
        &self.list[self.image.get(pixel) as usize]
    }

    /// A raster in which each piece has the value listed under its number.
    pub fn painted<U: Copy + PartialEq + Send + Sync>(&self, values: &[U]) -> Runs<U> {
        self.image.map(|number| values[number as usize])
    }
}

/// The pieces of some rows, taken by themselves.
struct Band<T> {
    /// For each row, the index of its first run.
    firsts: Vec<usize>,
    /// The piece of each run.
    numbers: Vec<u32>,
    pieces: Vec<Piece<T>>,
}

impl<T: Copy + PartialEq> Band<T> {
    fn of(rows: &[Row<T>], top: u32, grid: &Grid) -> Self {
        let mut firsts = vec![0];
        rows.iter().for_each(|row| firsts.push(firsts[firsts.len() - 1] + row.run_count()));
        let mut sets = DisjointSets::new(firsts[rows.len()]);
        for (y, row) in rows.iter().enumerate() {
            if let Some(below) = rows.get(y + 1) {
                joints(row, below).for_each(|(i, j)| _ = sets.join((firsts[y] + i) as u32, (firsts[y + 1] + j) as u32));
            }
            if grid.wraps && row.value(0) == row.value(row.run_count() - 1) {
                sets.join(firsts[y] as u32, firsts[y + 1] as u32 - 1);
            }
        }
        let (numbers, mut pieces) = (sets.into_numbers(), Vec::new());
        for ((y, row), &first) in (top..).zip(rows).zip(&firsts) {
            for ((xs, value), &number) in row.iter().zip(&numbers[first..]) {
                if number as usize == pieces.len() {
                    pieces.push(Piece { value, pixels: 0, km2: 0.0, first: [xs.start, y] });
                }
                pieces[number as usize].pixels += u64::from(xs.end - xs.start);
                pieces[number as usize].km2 += grid.run_km2(y, xs);
            }
        }
        Self { firsts, numbers, pieces }
    }
}

/// The numbers of the runs of two rows that touch and are equal.
fn joints<'a, T: Copy + PartialEq>(above: &'a Row<T>, below: &'a Row<T>) -> impl Iterator<Item = (usize, usize)> + 'a {
    above.overlaps(below).map(|(_, i, j)| (i, j)).filter(|&(i, j)| above.value(i) == below.value(j))
}
