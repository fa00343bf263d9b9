//! Connected pieces of a raster.

use crate::runs::BAND;
use crate::{DisjointSets, Grid, Pixel, Row, Runs, parallel};

const UNNUMBERED: u32 = u32::MAX;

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
            let band = (y / BAND) as usize;
            firsts[band] + bands[band].numbers_in(y % BAND)[run]
        };
        let mut sets = DisjointSets::new(firsts[bands.len()] as usize);
        for y in (0..raster.size()[1]).step_by(BAND as usize).skip(1) {
            let (above, below) = (raster.row(y - 1), raster.row(y));
            for (_, i, j) in above.overlaps(below).filter(|&(_, i, j)| above.value(i) == below.value(j)) {
                sets.join(piece_at(y - 1, i), piece_at(y, j));
            }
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
            // Neighbouring runs differ, and so do their pieces.
            let band = (y / BAND) as usize;
            let (own, numbers) = (bands[band].numbers_in(y % BAND), &numbers[firsts[band] as usize..]);
            let runs = raster.row(y).runs.iter().zip(own);
            Row { runs: runs.map(|(&(end, _), &own)| (end, numbers[own as usize])).collect() }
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
        let (mut numbers, mut sets) = (vec![UNNUMBERED; firsts[rows.len()]], DisjointSets::new(0));
        for (y, row) in rows.iter().enumerate() {
            let (earlier, own) = numbers[..firsts[y + 1]].split_at_mut(firsts[y]);
            if let Some(above) = y.checked_sub(1) {
                inherit((&rows[above], &earlier[firsts[above]..]), (row, own), &mut sets);
            }
            for number in own.iter_mut().filter(|number| **number == UNNUMBERED) {
                *number = sets.add();
            }
            if grid.wraps && row.value(0) == row.value(own.len() - 1) {
                sets.join(own[0], own[own.len() - 1]);
            }
        }
        let (joined, mut pieces) = (sets.into_numbers(), Vec::new());
        for ((y, row), &first) in (top..).zip(rows).zip(&firsts) {
            for ((xs, value), number) in row.iter().zip(&mut numbers[first..]) {
                *number = joined[*number as usize];
                if *number as usize == pieces.len() {
                    pieces.push(Piece { value, pixels: 0, km2: 0.0, first: [xs.start, y] });
                }
                let piece = &mut pieces[*number as usize];
                piece.pixels += u64::from(xs.end - xs.start);
                piece.km2 += grid.run_km2(y, xs);
            }
        }
        Self { firsts, numbers, pieces }
    }

    /// The piece of each run in one of its rows.
    fn numbers_in(&self, y: u32) -> &[u32] {
        &self.numbers[self.firsts[y as usize]..self.firsts[y as usize + 1]]
    }
}

/// Gives each run the number of an equal run that it touches in the row above, and joins the numbers of several.
fn inherit<T: Copy + PartialEq>(
    (above, theirs): (&Row<T>, &[u32]),
    (below, own): (&Row<T>, &mut [u32]),
    sets: &mut DisjointSets,
) {
    for (_, i, j) in above.overlaps(below) {
        let (is_equal, held, offered) = (above.value(i) == below.value(j), own[j], theirs[i]);
        // Only this is rare enough to be worth a branch.
        if is_equal & (held != UNNUMBERED) & (held != offered) {
            sets.join(held, offered);
        }
        own[j] = std::hint::select_unpredictable(is_equal, offered, held);
    }
}
