//! Connected pieces of a raster.

use crate::{DisjointSets, Grid, Pixel, Row, Runs};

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
        let mut firsts = vec![0];
        raster.rows().iter().for_each(|row| firsts.push(firsts[firsts.len() - 1] + row.run_count()));
        let mut sets = DisjointSets::new(firsts[firsts.len() - 1]);
        for (y, row) in raster.rows().iter().enumerate() {
            if let Some(below) = raster.rows().get(y + 1) {
                for (_, i, j) in row.overlaps(below).filter(|&(_, i, j)| row.value(i) == below.value(j)) {
                    sets.join((firsts[y] + i) as u32, (firsts[y + 1] + j) as u32);
                }
            }
            if grid.wraps && row.value(0) == row.value(row.run_count() - 1) {
                sets.join(firsts[y] as u32, firsts[y + 1] as u32 - 1);
            }
        }
        let numbers = sets.into_numbers();

        let mut list: Vec<Piece<T>> = Vec::new();
        for ((y, xs, value), &number) in raster.iter().zip(&numbers) {
            if number as usize == list.len() {
                list.push(Piece { value, pixels: 0, km2: 0.0, first: [xs.start, y] });
            }
            list[number as usize].pixels += xs.len() as u64;
            list[number as usize].km2 += grid.run_km2(y, xs);
        }
        let image = Runs::from_fn(raster.size(), |y| {
            let mut row = Row::default();
            raster.row(y).iter().zip(&numbers[firsts[y as usize]..]).for_each(|((xs, _), &n)| row.push(xs.end, n));
            row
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
