//! Grids of the whole globe, twice as wide as high, with rows from the north.

use marchland_formats::Raster;

#[derive(Clone)]
pub struct Grid<T> {
    pub width: usize,
    pub cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(width: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        Self { width, cells: (0..width * width / 2).map(|index| cell(index % width, index / width)).collect() }
    }

    pub fn height(&self) -> usize {
        self.width / 2
    }

    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Grid<U> {
        Grid { width: self.width, cells: self.cells.iter().map(change).collect() }
    }
}

impl Grid<u8> {
    /// No data becomes class 0.
    pub fn of_classes(raster: &Raster) -> Self {
        Self::from_fn(raster.width, |x, y| raster.get(x, y).unwrap_or(0.0) as u8)
    }

    /// Gives cells of class 0 the class of a neighbour, `steps` times over.
    pub fn spread(self, steps: usize) -> Self {
        let (width, last_row) = (self.width, self.height() - 1);
        (0..steps).fold(self, |grid, _| {
            Self::from_fn(width, |x, y| {
                let around = [
                    (x, y),
                    ((x + 1) % width, y),
                    ((x + width - 1) % width, y),
                    (x, y.saturating_sub(1)),
                    (x, last_row.min(y + 1)),
                ];
                around.into_iter().map(|(x, y)| grid.cells[y * width + x]).find(|&class| class != 0).unwrap_or(0)
            })
        })
    }
}

impl Grid<f32> {
    /// Sums the surroundings of each cell, with a bell-shaped weight that has about this deviation.
    pub fn blurred(mut self, degrees: f64) -> Self {
        let (width, height) = (self.width, self.height());
        let radius = (degrees * width as f64 / 360.0) as usize;
        let mut smooth = |start: usize, stride: usize, count: usize| {
            let mut line: Vec<f64> = (0..count).map(|at| f64::from(self.cells[start + at * stride])).collect();
            for _ in 0..3 {
                let mut sums = vec![0.0];
                for value in &line {
                    sums.push(sums[sums.len() - 1] + value);
                }
                line =
                    (0..count).map(|at| sums[count.min(at + radius + 1)] - sums[at.saturating_sub(radius)]).collect();
            }
            for (at, value) in line.into_iter().enumerate() {
                self.cells[start + at * stride] = value as f32;
            }
        };
        for y in 0..height {
            smooth(y * width, 1, width);
        }
        for x in 0..width {
            smooth(x, width, height);
        }
        self
    }
}
