//! Dense rasters, for fields that vary from cell to cell.

use std::ops::{Index, IndexMut, Range};

use crate::{Blur, Grid, Pixel, Rows, parallel};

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
        Raster::from_rows(self.size, self.mapped(change))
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

    pub(crate) fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The changed values row by row, for work that needs no raster of them.
    pub fn mapped<U>(&self, change: impl Fn(T) -> U + Sync) -> impl Fn(u32, &mut [U]) + Sync {
        move |y, row| {
            for (new, &old) in row.iter_mut().zip(self.row(y)) {
                *new = change(old);
            }
        }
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
        if self.size == grid.size() {
            return values.copy_from_slice(&self.row(y)[start as usize..][..values.len()]);
        }
        let [width, height] = self.size;
        let down = ((y as f32 + 0.5) * (height as f32 / grid.height as f32) - 0.5).clamp(0.0, (height - 1) as f32);
        let (top, bottom) = (down as u32, (down as u32 + 1).min(height - 1));
        let (upper, lower, share) = (self.row(top), self.row(bottom), down - top as f32);
        let between = |x: usize| upper[x] + (lower[x] - upper[x]) * share;

        // The usual case, in which each cell gives one vector of four pixels.
        let (first, count) = (start as usize / 4, values.len() / 4);
        let is_whole_cells = start.is_multiple_of(4) && values.len().is_multiple_of(4);
        if grid.width == 4 * width && is_whole_cells && first > 0 && first + count < width as usize {
            let (mut before, mut own) = (between(first - 1), between(first));
            for (four, next) in values.as_chunks_mut::<4>().0.iter_mut().zip((first + 1..).map(between)) {
                let (from, to) = ([before, before, own, own], [own, own, next, next]);
                *four = std::array::from_fn(|i| from[i] + (to[i] - from[i]) * [0.625, 0.875, 0.125, 0.375][i]);
                (before, own) = (own, next);
            }
            return;
        }

        // Columns count from one to the left of the first, which keeps them positive.
        let column = |x: u32| match x {
            0 if grid.wraps => between(width as usize - 1),
            x if x > width && grid.wraps => between(0),
            x => between(x.clamp(1, width) as usize - 1),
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
        self.means_of(|value| value, size)
    }

    /// As [`reduced`](Self::reduced), of the changed values.
    pub fn means_of(&self, change: impl Fn(f32) -> f32 + Sync, size: [u32; 2]) -> Self {
        Self::reduced_from(self.size, &self.mapped(change), size)
    }

    /// As [`reduced`](Self::reduced), from the rows of a field of the size `from`.
    pub fn reduced_from(from: [u32; 2], field: Rows, size: [u32; 2]) -> Self {
        let covered = |axis: usize, i: u32| {
            let edge = |i: u32| (u64::from(i) * u64::from(from[axis]) / u64::from(size[axis])) as usize;
            edge(i)..edge(i + 1).max(edge(i) + 1)
        };
        let columns: Vec<Range<usize>> = (0..size[0]).map(|x| covered(0, x)).collect();
        Self::from_rows(size, |y, row| {
            let (mut values, mut sums) = (vec![0.0; from[0] as usize], vec![0.0; from[0] as usize]);
            let ys = covered(1, y);
            for y in ys.clone() {
                field(y as u32, &mut values);
                for (sum, value) in sums.iter_mut().zip(&values) {
                    *sum += value;
                }
            }
            for (mean, xs) in row.iter_mut().zip(&columns) {
                *mean = sums[xs.clone()].iter().sum::<f32>() / (xs.len() * ys.len()) as f32;
            }
        })
    }

    /// A [`Blur`] with a deviation of `km` on the ground.
    pub fn blurred(&self, grid: &Grid, km: f64) -> Self {
        Blur::new(grid, km).of(&self.mapped(|value| value))
    }
}
