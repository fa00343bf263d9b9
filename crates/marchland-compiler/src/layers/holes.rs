//! Holes in the heights: land for which a source has no value takes after its surroundings.

use marchland_geo::{Raster, Rows, Runs};
use marchland_package::Kind;

/// Fills the land that is NaN. The sea counts as lying at 0, so an island that the source has missed is low.
pub(super) fn fill(heights: &mut Raster<f32>, surface: &Runs<Option<Kind>>) {
    let surface = surface.resized(heights.size());
    let known = |y: u32, row: &mut [f32]| {
        row.copy_from_slice(heights.row(y));
        for (xs, _) in surface.row(y).iter().filter(|&(_, kind)| kind == Some(Kind::Sea)) {
            row[xs.start as usize..xs.end as usize].iter_mut().for_each(|height| *height = height.max(0.0));
        }
    };
    let coarse = whole(halved(heights.size(), &known));
    heights.update(|y, row| {
        let land = surface.row(y).iter().filter(|&(_, kind)| kind == Some(Kind::Land)).flat_map(|(xs, _)| xs);
        for x in land {
            if row[x as usize].is_nan() {
                row[x as usize] = between(&coarse, [x, y]);
            }
        }
    });
}

/// Each hole takes its values from the field at half the size, in which it is half as wide, and so on until it closes.
fn whole(mut field: Raster<f32>) -> Raster<f32> {
    if field.size() == [1, 1] || !field.cells().iter().any(|value| value.is_nan()) {
        return field;
    }
    let coarse = whole(halved(field.size(), &field.mapped(|value| value)));
    field.update(|y, row| {
        for (x, value) in (0..).zip(row).filter(|(_, value)| value.is_nan()) {
            *value = between(&coarse, [x, y]);
        }
    });
    field
}

/// Each cell is the mean of those of its four that are known.
fn halved([width, height]: [u32; 2], field: Rows) -> Raster<f32> {
    Raster::from_rows([width.div_ceil(2), height.div_ceil(2)], |y, row| {
        let [upper, lower] = [2 * y, (2 * y + 1).min(height - 1)].map(|y| {
            let mut values = vec![f32::NAN; 2 * row.len()];
            field(y, &mut values[..width as usize]);
            values
        });
        for (mean, (&[a, b], &[c, d])) in row.iter_mut().zip(upper.as_chunks().0.iter().zip(lower.as_chunks().0)) {
            let (mut sum, mut count) = (0.0, 0.0);
            for value in [a, b, c, d] {
                sum += if value.is_nan() { 0.0 } else { value };
                count += if value.is_nan() { 0.0 } else { 1.0 };
            }
            *mean = sum / count;
        }
    })
}

/// A field's value at a cell of one that is twice its size.
fn between(coarse: &Raster<f32>, cell: [u32; 2]) -> f32 {
    let [columns, rows] = [0, 1].map(|axis| {
        let (own, last) = (cell[axis] / 2, coarse.size()[axis] - 1);
        let other = if cell[axis].is_multiple_of(2) { own.saturating_sub(1) } else { last.min(own + 1) };
        [(own, 0.75), (other, 0.25)]
    });
    rows.iter().flat_map(|&(y, down)| columns.map(|(x, across)| coarse[[x, y]] * down * across)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hole_in_a_slope_is_filled_and_the_sea_stays_unknown() {
        let is_hole = |[x, y]: [u32; 2]| (20..28).contains(&x) && (10..22).contains(&y);
        let slope = |x: u32| 500.0 + 10.0 * x as f32;
        let mut heights =
            Raster::from_fn([64, 32], |[x, y]| if is_hole([x, y]) || x >= 60 { f32::NAN } else { slope(x) });
        let sea = (0..32).map(|y| (y, 60..64, Some(Kind::Sea)));
        fill(&mut heights, &Runs::from_spans([64, 32], Some(Kind::Land), sea));
        assert!((20..28).all(|x| (heights[[x, 16]] - slope(x)).abs() < 40.0), "{:?}", heights.row(16));
        assert!(heights[[61, 16]].is_nan());
    }
}
