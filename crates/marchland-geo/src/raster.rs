//! Dense rasters, for fields that vary from cell to cell.

use std::ops::{Index, IndexMut};

use rayon::prelude::*;

use crate::{Grid, Pixel, parallel};

/// Rows are blurred in bands of a fixed height, so that the rounding does not depend on the thread count.
const BAND: usize = 64;

/// A value per cell, in rows from the top.
#[derive(Debug, Clone, PartialEq)]
pub struct Raster<T> {
    size: [u32; 2],
    cells: Vec<T>,
}

impl<T: Copy + Default + Send + Sync> Raster<T> {
    /// One value everywhere.
    pub fn filled(size: [u32; 2], value: T) -> Self {
        Self { size, cells: vec![value; size[0] as usize * size[1] as usize] }
    }

    /// Fills the rows in parallel. They start out as the default value.
    pub fn from_rows(size: [u32; 2], fill: impl Fn(u32, &mut [T]) + Sync) -> Self {
        let mut raster = Self::filled(size, T::default());
        raster.update(fill);
        raster
    }

    /// Computes the cells in parallel.
    pub fn from_fn(size: [u32; 2], cell: impl Fn(Pixel) -> T + Sync) -> Self {
        Self::from_rows(size, |y, row| (0..).zip(row).for_each(|(x, value)| *value = cell([x, y])))
    }

    /// Changes the rows in parallel.
    pub fn update(&mut self, change: impl Fn(u32, &mut [T]) + Sync) {
        parallel::rows_mut(&mut self.cells, self.size[0] as usize, &|y, row| change(y as u32, row));
    }

    /// Changes every value.
    pub fn map<U: Copy + Default + Send + Sync>(&self, change: impl Fn(T) -> U + Sync) -> Raster<U> {
        Raster::from_rows(self.size, |y, row| {
            for (new, &old) in row.iter_mut().zip(self.row(y)) {
                *new = change(old);
            }
        })
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// One row.
    pub fn row(&self, y: u32) -> &[T] {
        &self.cells[y as usize * self.size[0] as usize..][..self.size[0] as usize]
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }
}

/// The cells go as one block of bytes, which is many times quicker than one by one.
#[cfg(feature = "serde")]
impl<T: bytemuck::Pod> serde::Serialize for Raster<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Block<'a>(&'a [u8]);
        impl serde::Serialize for Block<'_> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_bytes(self.0)
            }
        }
        (self.size, Block(bytemuck::cast_slice(&self.cells))).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: bytemuck::Pod> serde::Deserialize<'de> for Raster<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (size, bytes) = <([u32; 2], &[u8])>::deserialize(deserializer)?;
        Ok(Self { size, cells: bytemuck::pod_collect_to_vec(bytes) })
    }
}

impl<T> Index<Pixel> for Raster<T> {
    type Output = T;

    #[inline]
    fn index(&self, [x, y]: Pixel) -> &T {
        &self.cells[y as usize * self.size[0] as usize + x as usize]
    }
}

impl<T> IndexMut<Pixel> for Raster<T> {
    #[inline]
    fn index_mut(&mut self, [x, y]: Pixel) -> &mut T {
        &mut self.cells[y as usize * self.size[0] as usize + x as usize]
    }
}

impl Raster<f32> {
    /// Interpolates the field at the pixels of `grid`, an image of the same map, along a row from `start` on.
    pub fn interpolate_row(&self, grid: &Grid, [start, y]: Pixel, values: &mut [f32]) {
        let [width, height] = self.size;
        let down = ((y as f32 + 0.5) * (height as f32 / grid.height as f32) - 0.5).clamp(0.0, (height - 1) as f32);
        let (upper, lower, share) = (self.row(down as u32), self.row((down as u32 + 1).min(height - 1)), down.fract());
        // Columns count from one to the left of the first, which keeps them positive.
        let column = |x: u32| {
            let x = match x {
                0 if grid.wraps => width,
                x if x > width && grid.wraps => 1,
                x => x.clamp(1, width),
            } as usize;
            upper[x - 1] + (lower[x - 1] - upper[x - 1]) * share
        };
        // Positions have 32 bits after the point.
        let pitch = (u64::from(width) << 32) / u64::from(grid.width);
        let mut across = u64::from(start) * pitch + pitch / 2 + (1 << 31);
        let mut current = (across >> 32) as u32;
        let (mut left, mut right) = (column(current), column(current + 1));
        for value in values {
            let cell = (across >> 32) as u32;
            if cell != current {
                (left, right) = (if cell == current + 1 { right } else { column(cell) }, column(cell + 1));
                current = cell;
            }
            *value = left + (right - left) * ((across as u32 >> 8) as i32 as f32 / (1 << 24) as f32);
            across += pitch;
        }
    }

    /// The field at another resolution, interpolated.
    pub fn interpolated(&self, grid: &Grid) -> Self {
        Self::from_rows(grid.size(), |y, row| self.interpolate_row(grid, [0, y], row))
    }

    /// The field at a lower resolution: each new cell is the mean of those that it covers.
    pub fn reduced(&self, size: [u32; 2]) -> Self {
        let covered = |axis: usize, i: u32| {
            let edge = |i: u32| (u64::from(i) * u64::from(self.size[axis]) / u64::from(size[axis])) as usize;
            edge(i)..edge(i + 1).max(edge(i) + 1)
        };
        let columns: Vec<_> = (0..size[0]).map(|x| covered(0, x)).collect();
        Self::from_rows(size, |y, row| {
            let (ys, mut sums) = (covered(1, y), vec![0.0; self.size[0] as usize]);
            ys.clone().for_each(|y| sums.iter_mut().zip(self.row(y as u32)).for_each(|(sum, value)| *sum += value));
            for (mean, xs) in row.iter_mut().zip(&columns) {
                *mean = sums[xs.clone()].iter().sum::<f32>() / (xs.len() * ys.len()) as f32;
            }
        })
    }

    /// A blur with a deviation of `km` on the ground: two passes of a box each way, across the seam too.
    pub fn blurred(&self, grid: &Grid, km: f64) -> Self {
        // A box of this half-width, applied twice, has the wanted variance.
        let reach = |y: usize, axis: usize| {
            let cells = km * 1.225 / grid.pixel_km([grid.width / 2, y as u32])[axis];
            (cells as f32 - 0.5).clamp(0.0, (self.size[axis] as f32 / 2.0 - 2.0).max(0.0))
        };
        let mut result = self.box_down(|y| reach(y, 1)).box_down(|y| reach(y, 1));
        result.update(|y, row| (0..2).for_each(|_| box_along(row, reach(y as usize, 0), grid.wraps)));
        result
    }

    fn box_down(&self, reach: impl Fn(usize) -> f32 + Sync) -> Self {
        let width = self.size[0] as usize;
        let row = |y: i64| self.row(y.clamp(0, i64::from(self.size[1]) - 1) as u32);
        let mut result = Self::filled(self.size, 0.0);
        result.cells.par_chunks_mut(width * BAND).enumerate().for_each(|(band, cells)| {
            let mut sums = vec![0.0_f64; width];
            let mut summed = ((band * BAND) as i64, (band * BAND) as i64);
            for (y, out) in (band * BAND..).zip(cells.chunks_mut(width)) {
                let reach = reach(y);
                let (top, bottom) = (y as i64 - reach as i64, y as i64 + reach as i64 + 1);
                let gained = (top..summed.0).chain(summed.1..bottom).map(|y| (y, 1.0));
                for (y, sign) in gained.chain((summed.0..top).chain(bottom..summed.1).map(|y| (y, -1.0))) {
                    sums.iter_mut().zip(row(y)).for_each(|(sum, &value)| *sum += sign * f64::from(value));
                }
                summed = (top, bottom);
                let (fringe, scale) = (reach.fract(), 1.0 / (2.0 * reach + 1.0));
                for (((out, &sum), above), below) in out.iter_mut().zip(&sums).zip(row(top - 1)).zip(row(bottom)) {
                    *out = (sum as f32 + fringe * (above + below)) * scale;
                }
            }
        });
        result
    }
}

/// The mean over `reach` cells either way; a fraction of a cell counts in part.
fn box_along(row: &mut [f32], reach: f32, wraps: bool) {
    let (whole, width) = (reach as usize, row.len());
    let mut padded = Vec::with_capacity(width + 2 * whole + 2);
    padded.extend((0..=whole).map(|i| if wraps { row[width - 1 - whole + i] } else { row[0] }));
    padded.extend_from_slice(row);
    padded.extend((0..=whole).map(|i| if wraps { row[i] } else { row[width - 1] }));
    let mut sum: f64 = padded[..=2 * whole].iter().map(|&value| f64::from(value)).sum();
    let (fringe, scale) = (reach.fract(), 1.0 / (2.0 * reach + 1.0));
    for (out, window) in row.iter_mut().zip(padded.windows(2 * whole + 3)) {
        sum += f64::from(window[2 * whole + 1]) - f64::from(window[0]);
        *out = (sum as f32 + fringe * (window[0] + window[2 * whole + 2])) * scale;
    }
}
