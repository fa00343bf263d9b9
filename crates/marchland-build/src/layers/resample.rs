//! Carrying a source's raster onto the survey grid.

use marchland_geo::draw::Window;
use marchland_geo::{Grid, Point, Raster, Runs};

use super::pictures;
use crate::sources::{ClassNumbers, Classed, Field, Role, Sources};

/// A class per cell, and the names of the classes. Class 0 is "unknown", with an empty name.
#[derive(Debug, Clone)]
pub(crate) struct Classes {
    pub names: Vec<String>,
    pub cells: Raster<u8>,
}

impl Classes {
    pub fn unknown(grid: &Grid) -> Self {
        Self { names: vec![String::new()], cells: Raster::filled(grid.size(), 0) }
    }

    /// The number of a class, which is added if it is new. Past 255 classes, the rest are unknown.
    pub fn number(&mut self, name: &str) -> u8 {
        if !self.names.iter().any(|known| known == name) && self.names.len() < 256 {
            self.names.push(name.into());
        }
        self.names.iter().position(|known| known == name).unwrap_or(0) as u8
    }

    /// Each cell takes the class under its centre.
    pub fn resample(sources: &[Classed], grid: &Grid) -> Self {
        let mut classes = Self::unknown(grid);
        for source in sources {
            let mut table = [0; 256];
            source.legend.iter().for_each(|(number, name)| table[usize::from(*number)] = classes.number(name));
            match &source.numbers {
                ClassNumbers::Raster(raster) => classes.cells.update(|y, row| {
                    let lookup = Lookup::new(raster);
                    for (cell, point) in row.iter_mut().zip(grid.row_centres(y)) {
                        match lookup.nearest(point).map(|number| table[usize::from(number as u8)]) {
                            None | Some(0) => {}
                            Some(class) => *cell = class,
                        }
                    }
                }),
                ClassNumbers::Shapes(shapes) => classes
                    .paint(grid, shapes.iter().map(|(polygon, number)| (&polygon[..], table[usize::from(*number)]))),
            }
        }
        classes
    }

    /// Lays the pictures of a role over the classes.
    pub fn with_pictures(mut self, sources: &Sources, role: Role, grid: &Grid) -> Self {
        for picture in sources.pictures(role) {
            let table: Vec<u8> =
                [0].into_iter().chain(picture.legend.iter().map(|(name, _)| self.number(name))).collect();
            self.lay(&pictures::laid(&picture.classes(), picture, grid).map(|class| table[class as usize]));
        }
        self
    }

    /// Gives the cells in each polygon a class.
    pub fn paint<'a>(&mut self, grid: &Grid, polygons: impl Iterator<Item = (&'a [Vec<Point>], u8)>) {
        self.lay(&Window::of(grid).fill(&polygons.collect::<Vec<_>>(), 0));
    }

    /// Takes the classes of an image, except where they are unknown.
    pub fn lay(&mut self, painted: &Runs<u8>) {
        self.cells.update(|y, row| {
            for (xs, class) in painted.row(y).iter().filter(|(_, class)| *class != 0) {
                row[xs.start as usize..xs.end as usize].fill(class);
            }
        });
    }
}

/// Interpolates measures at the cells' centres, leaving out no-data. A cell with none at all is NaN.
pub(super) fn measures(sources: &[Field], grid: &Grid) -> Option<Raster<f32>> {
    let fill = |y: u32, row: &mut [f32]| {
        row.fill(f32::NAN);
        for Field { raster, scale } in sources {
            let lookup = Lookup::new(raster);
            for (cell, point) in row.iter_mut().zip(grid.row_centres(y)) {
                *cell = lookup.bilinear(point).map_or(*cell, |value| value * *scale as f32);
            }
        }
    };
    (!sources.is_empty()).then(|| Raster::from_rows(grid.size(), fill))
}

struct Lookup<'a> {
    raster: &'a marchland_formats::Raster,
    cells_per_degree: [f64; 2],
    /// The columns in one turn of the globe, if the raster makes one.
    turn: Option<usize>,
}

impl<'a> Lookup<'a> {
    fn new(raster: &'a marchland_formats::Raster) -> Self {
        let turn = (360.0 / raster.cell_width).round() as usize;
        let cells_per_degree = [1.0 / raster.cell_width, 1.0 / raster.cell_height];
        Self { raster, cells_per_degree, turn: (1..=raster.width).contains(&turn).then_some(turn) }
    }

    /// A point's place among the cells, if it is on the raster.
    #[inline]
    fn place(&self, [lon, lat]: Point) -> Option<[f64; 2]> {
        let east = lon - self.raster.west;
        let east = if (0.0..360.0).contains(&east) { east } else { east.rem_euclid(360.0) };
        let [x, y] = [east * self.cells_per_degree[0], (self.raster.north - lat) * self.cells_per_degree[1]];
        (x < self.raster.width as f64 && (0.0..self.raster.height as f64).contains(&y)).then_some([x, y])
    }

    #[inline]
    fn nearest(&self, point: Point) -> Option<f32> {
        let [x, y] = self.place(point)?;
        self.raster.get(x as u32 as usize, y as u32 as usize)
    }

    #[inline]
    fn bilinear(&self, point: Point) -> Option<f32> {
        let [x, y] = self.place(point)?.map(|axis| axis + 0.5);
        let (right, lower) = (x as u32 as usize, y as u32 as usize);
        let (across, down) = ((x - right as f64) as f32, (y - lower as f64) as f32);
        let columns = match self.turn {
            Some(turn) if right == 0 || right == turn => [turn - 1, 0],
            _ => [right.saturating_sub(1), right.min(self.raster.width - 1)],
        };
        let (mut sum, mut weights) = (0.0, 0.0);
        for (row, share) in [(lower.saturating_sub(1), 1.0 - down), (lower.min(self.raster.height - 1), down)] {
            for (column, weight) in [(columns[0], share * (1.0 - across)), (columns[1], share * across)] {
                if let Some(value) = self.raster.get(column, row) {
                    (sum, weights) = (sum + value * weight, weights + weight);
                }
            }
        }
        (weights > 1e-3).then(|| sum / weights)
    }
}
