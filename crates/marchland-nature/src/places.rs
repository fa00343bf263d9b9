//! Where cells lie in space, and spreading a few points over a map.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pixel, Position, Raster, parallel};

use crate::Field;

/// A position in kilometres, in single precision.
pub(crate) type Spot = [f32; 3];

/// How many cells are drawn to find the centres of a field, and how often each centre moves to the middle of its own.
const SAMPLES: usize = 4000;
const ROUNDS: usize = 8;

#[inline]
pub(crate) fn distance(a: Spot, b: Spot) -> f32 {
    let gap = [0, 1, 2].map(|axis| a[axis] - b[axis]);
    dot(gap, gap).sqrt()
}

#[inline]
pub(crate) fn dot(a: Spot, b: Spot) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn spot_of(cell: Pixel, grid: &Grid) -> Spot {
    grid.position(grid.centre(cell)).map(|km| km as f32)
}

/// The side of a square as large as the map.
pub(crate) fn span_km(grid: &Grid) -> f32 {
    grid.km2().sqrt() as f32
}

/// The side of a mean cell.
pub(crate) fn cell_km(grid: &Grid) -> f32 {
    span_km(grid) / (grid.pixel_count() as f32).sqrt()
}

/// The spots of a row's cells. They are exact every few cells, and in a straight line between.
pub(crate) fn row_of_spots(y: u32, grid: &Grid) -> Vec<Spot> {
    let stride = (grid.width / 256).max(1);
    let exact = |x: u32| spot_of([x, y], grid);
    let (mut spots, mut from) = (Vec::with_capacity((grid.width + stride) as usize), exact(0));
    for start in (0..grid.width).step_by(stride as usize) {
        let to = exact(start + stride);
        let pitch = [0, 1, 2].map(|axis| (to[axis] - from[axis]) / stride as f32);
        spots.extend((0..stride).map(|step| [0, 1, 2].map(|axis| from[axis] + pitch[axis] * step as f32)));
        from = to;
    }
    spots.truncate(grid.width as usize);
    spots
}

/// A value for each cell, from the cell and its spot.
pub(crate) fn in_space<T>(grid: &Grid, value: impl Fn(Pixel, Spot) -> T + Sync) -> Raster<T>
where
    T: Copy + Default + Send + Sync,
{
    Raster::from_rows(grid.size(), |y, row| {
        for ((x, cell), spot) in (0..).zip(row).zip(row_of_spots(y, grid)) {
            *cell = value([x, y], spot);
        }
    })
}

/// Cells drawn by chance, each as often as its area and its weight say. There are none if nothing has any weight.
pub(crate) fn draw_cells(count: usize, weight: impl Fn(Pixel) -> f32, grid: &Grid, rng: HashRng) -> Vec<Pixel> {
    let cells = || (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| [x, y]));
    let mut total = 0.0;
    let mut running = |cell| {
        total += f64::from(weight(cell).max(0.0)) * grid.pixel_km2(cell);
        total
    };
    let sums: Vec<f64> = cells().map(&mut running).collect();
    let draw = |number: usize| {
        let mark = rng.with(number as u64).unit() * total;
        let index = sums.partition_point(|&sum| sum <= mark) as u32;
        [index % grid.width, index / grid.width]
    };
    (0..count).filter(|_| total > 0.0).map(draw).collect()
}

/// Of each `choices` spots in turn, the one that is furthest from those already taken.
pub(crate) fn spread_out(spots: &[Spot], choices: usize) -> Vec<Spot> {
    let mut taken: Vec<Spot> = Vec::new();
    for rivals in spots.chunks(choices) {
        let room = |spot: &&Spot| taken.iter().map(|&other| distance(**spot, other).to_bits()).min();
        taken.extend(rivals.iter().max_by_key(room));
    }
    taken
}

/// The centres of `count` compact parts of where a field is above 0, such as the land.
pub fn centres(count: usize, weights: &Field, grid: &Grid, rng: HashRng) -> Vec<Position> {
    const CHOICES: usize = 12;
    let cells = draw_cells(SAMPLES.max(count * CHOICES), |cell| weights[cell], grid, rng);
    let samples: Vec<Spot> = cells.into_iter().map(|cell| spot_of(cell, grid)).collect();
    let mut centres = spread_out(&samples[..samples.len().min(count * CHOICES)], CHOICES);
    for _ in 0..ROUNDS {
        let nearest = |&spot: &Spot| (0..centres.len()).min_by_key(|&index| distance(spot, centres[index]).to_bits());
        let mut sums = vec![([0.0; 3], 0.0); centres.len()];
        for (spot, home) in samples.iter().zip(parallel::each(&samples, nearest)) {
            let Some((sum, count)) = home.map(|home| &mut sums[home]) else { continue };
            *sum = [0, 1, 2].map(|axis| sum[axis] + spot[axis]);
            *count += 1.0;
        }
        for (centre, (sum, count)) in centres.iter_mut().zip(sums).filter(|(_, (_, count))| *count > 0.0) {
            *centre = sum.map(|axis| axis / count);
        }
    }
    centres.into_iter().map(|centre| centre.map(f64::from)).collect()
}
