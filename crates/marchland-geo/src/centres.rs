//! The size and the middle of each label of a raster.

use crate::{Grid, Pixel, Runs};

/// How much of a raster a label covers, and where.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Extent {
    /// How many pixels it has.
    pub pixels: u64,
    /// Their area on the ground.
    pub km2: f64,
    /// One of them, near its centre of mass and away from the ends of a run.
    pub middle: Pixel,
}

/// The extent of every label below `count`. A label that lies across the seam is measured across it.
pub fn extents(labels: &Runs<u32>, count: usize, grid: &Grid) -> Vec<Extent> {
    let width = f64::from(grid.width);
    let across = |from: f64, to: f64| match to - from {
        gap if grid.wraps && gap.abs() > width / 2.0 => gap - width.copysign(gap),
        gap => gap,
    };
    // Until the second pass, `middle` is the pixel from which columns are measured.
    let in_bands = labels.by_band(|(extent, moment): &mut (Extent, [f64; 2]), y, xs, _| {
        if extent.pixels == 0 {
            extent.middle = [xs.start, y];
        }
        let km2 = grid.run_km2(y, xs.clone());
        moment[0] += km2 * across(extent.middle[0].into(), f64::from(xs.start + xs.end - 1) / 2.0);
        moment[1] += km2 * f64::from(y);
        extent.pixels += u64::from(xs.end - xs.start);
        extent.km2 += km2;
    });
    let (mut found, mut moments) = (vec![Extent::default(); count], vec![[0.0; 2]; count]);
    for (label, (part, own)) in in_bands {
        let (extent, moment) = (&mut found[label as usize], &mut moments[label as usize]);
        let middle = if extent.pixels == 0 { part.middle } else { extent.middle };
        *moment = [moment[0] + own[0] + part.km2 * across(middle[0].into(), part.middle[0].into()), moment[1] + own[1]];
        *extent = Extent { pixels: extent.pixels + part.pixels, km2: extent.km2 + part.km2, middle };
    }

    let centre = |(extent, moment): (&Extent, &[f64; 2])| {
        [f64::from(extent.middle[0]) + moment[0] / extent.km2, moment[1] / extent.km2]
    };
    let centres: Vec<[f64; 2]> = found.iter().zip(&moments).map(centre).collect();
    let mut least = vec![f64::MAX; count];
    for (y, row) in (0..).zip(labels.rows()) {
        for (xs, label) in row.iter() {
            let ([centre_x, centre_y], least) = (centres[label as usize], &mut least[label as usize]);
            let down = f64::from(y) - centre_y;
            if down * down >= *least {
                continue;
            }
            let (middle, slack) = (f64::from(xs.start + xs.end - 1) / 2.0, f64::from(xs.end - xs.start) / 4.0);
            let gap = across(middle, centre_x);
            let shift = gap.clamp(-slack, slack);
            let square = (gap - shift) * (gap - shift) + down * down;
            if square < *least {
                *least = square;
                found[label as usize].middle = [(middle + shift + 0.5) as u32, y];
            }
        }
    }
    found
}
