//! Smooth fields, and the little arithmetic that every step does with them.

use marchland_geo::{Blur, Grid, Pixel, Raster, Rows};

/// A number for each cell of a map, at any size.
pub type Field = Raster<f32>;

/// 0 at `from` and 1 at `to`, with a smooth rise between. `to` may be the lesser.
#[inline]
pub(crate) fn ramp(value: f32, [from, to]: [f32; 2]) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// 1 at 0, about a third at ±1, and nothing from ±3 on.
#[inline]
pub(crate) fn bell(value: f32) -> f32 {
    let rest = (1.0 - value * value / 8.0).max(0.0);
    let fourth = (rest * rest) * (rest * rest);
    fourth * fourth
}

#[inline]
pub(crate) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Two fields of one size, cell by cell.
pub(crate) fn zip(a: &Field, b: &Field, combine: impl Fn(f32, f32) -> f32 + Sync) -> Field {
    Field::from_rows(a.size(), |y, row| {
        for ((cell, &a), &b) in row.iter_mut().zip(a.row(y)).zip(b.row(y)) {
            *cell = combine(a, b);
        }
    })
}

/// Changes each cell in place, which spares a large field's memory.
pub fn change(field: &mut Field, new: impl Fn(Pixel, f32) -> f32 + Sync) {
    field.update(|y, row| {
        for (x, value) in (0..).zip(row) {
            *value = new([x, y], *value);
        }
    });
}

/// The map halved until it has at most so many cells. Drafts of half the width get the same grid.
pub fn halved_to(cells: u32, grid: &Grid) -> Grid {
    let fits = |factor: &u32| grid.pixel_count() <= u64::from(cells) * u64::from(*factor).pow(2);
    match (0..16).map(|halvings| 1 << halvings).find(fits) {
        Some(1) | None => grid.clone(),
        Some(factor) => grid.roughly_coarsened(factor),
    }
}

/// A field on another grid of its map. It grows by doubling, which leaves none of the creases of one interpolation.
pub fn resampled(field: &Field, grid: &Grid) -> Field {
    let [width, height] = field.size();
    if width >= grid.width && height >= grid.height {
        return field.reduced(grid.size());
    } else if 2 * width >= grid.width {
        return field.interpolated(grid);
    }
    let half = Grid::flat(grid.size().map(|side| side.div_ceil(2)), 1.0, grid.wraps);
    resampled(field, &half).interpolated(grid)
}

/// The mean within about `km`, worked out on as few cells as will do.
pub(crate) fn smoothed(field: &Field, grid: &Grid, km: f32) -> Field {
    match coarser_for(km, grid) {
        Some(coarse) => resampled(&field.reduced(coarse.size()).blurred(&coarse, km.into()), grid),
        None => field.blurred(grid, km.into()),
    }
}

/// A coarser grid that will do for a blur.
fn coarser_for(km: f32, grid: &Grid) -> Option<Grid> {
    const CELLS_PER_DEVIATION: f32 = 1.5;
    let factor = (km / crate::places::cell_km(grid) / CELLS_PER_DEVIATION) as u32;
    let factor = factor.min(grid.width.min(grid.height) / 8);
    (factor >= 2).then(|| grid.roughly_coarsened(factor))
}

/// The level that a share of some weighted area lies above.
pub(crate) fn level_below(share: f32, field: &Field, weight: impl Fn(Pixel) -> f32, grid: &Grid) -> f32 {
    const MOST_SAMPLES: usize = 60_000;
    // A step that shares no factor with the usual widths, so that every column is met.
    let step = (field.cells().len() / MOST_SAMPLES) | 1;
    let cells = (0..field.cells().len() as u32).step_by(step).map(|index| [index % grid.width, index / grid.width]);
    let samples = cells.map(|cell| (field[cell], f64::from(weight(cell)) * grid.pixel_km2(cell)));
    let mut samples: Vec<(f32, f64)> = samples.filter(|&(_, km2)| km2 > 0.0).collect();
    samples.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut left = f64::from(share) * samples.iter().map(|(_, km2)| km2).sum::<f64>();
    let last = samples.iter().find(|(_, km2)| {
        left -= km2;
        left <= 0.0
    });
    last.or(samples.last()).map_or(0.0, |&(level, _)| level)
}

/// The value at a position in a field's image, between its four nearest cells.
#[inline]
pub(crate) fn between(field: &Field, wraps: bool, at: [f32; 2]) -> f32 {
    let [width, height] = field.size().map(|side| side as i32);
    let [left, top] = at.map(|axis| (axis - 0.5) as i32 - i32::from(axis < 0.5));
    let column = |x: i32| if wraps { x.rem_euclid(width) } else { x.clamp(0, width - 1) } as usize;
    let (columns, across) = ([left, left + 1].map(column), at[0] - 0.5 - left as f32);
    let along = |y: i32| {
        let row = field.row(y.clamp(0, height - 1) as u32);
        mix(row[columns[0]], row[columns[1]], across)
    };
    mix(along(top), along(top + 1), at[1] - 0.5 - top as f32)
}

/// A field of the grid `from` on the grid `to`, which may have another projection. Beyond its edge it is as at the edge.
pub(crate) fn reprojected(field: &Field, from: &Grid, to: &Grid) -> Field {
    Field::from_rows(to.size(), |y, row| {
        for (cell, point) in row.iter_mut().zip(to.row_centres(y)) {
            let at = from.to_image(point).map(|axis| axis.clamp(-1e6, 1e6) as f32);
            *cell = between(field, from.wraps, at);
        }
    })
}

/// How much a field rises in a kilometre, to the right and downwards.
#[inline]
pub(crate) fn gradient(field: &Field, cell: Pixel, grid: &Grid) -> [f32; 2] {
    let at = |dx, dy| field[grid.step(cell, dx, dy).unwrap_or(cell)];
    let [wide, high] = grid.pixel_km(cell).map(|km| 2.0 * km as f32);
    [(at(1, 0) - at(-1, 0)) / wide, (at(0, 1) - at(0, -1)) / high]
}

/// The cell of a raster of some size that lies under a cell of a grid of the same map.
#[inline]
pub(crate) fn under(cell: Pixel, grid: &Grid, size: [u32; 2]) -> Pixel {
    [0, 1].map(|axis| (u64::from(cell[axis]) * u64::from(size[axis]) / u64::from(grid.size()[axis])) as u32)
}

/// The mean of a field's values within about `km`, each counting by its weight.
pub(crate) fn smoothed_by(weights: &Field, field: &Field, grid: &Grid, km: f32) -> Field {
    let weighted = |y: u32, row: &mut [f32]| {
        for (cell, (value, weight)) in row.iter_mut().zip(field.row(y).iter().zip(weights.row(y))) {
            *cell = value * weight;
        }
    };
    weighted_mean(&weighted, &weights.mapped(|weight| weight), grid, km)
}

/// As [`smoothed_by`], from rows of values that are weighted already.
pub(crate) fn weighted_mean(weighted: Rows, weights: Rows, grid: &Grid, km: f32) -> Field {
    const LEAST_WEIGHT: f32 = 1e-4;
    let Some(coarse) = coarser_for(km, grid) else {
        return Blur::new(grid, km.into()).mean(weighted, weights, LEAST_WEIGHT);
    };
    let smooth =
        |rows| resampled(&Field::reduced_from(grid.size(), rows, coarse.size()).blurred(&coarse, km.into()), grid);
    zip(&smooth(weighted), &smooth(weights), |sum, weight| sum / weight.max(LEAST_WEIGHT))
}
