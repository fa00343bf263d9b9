//! From the chart to the image. The cells are smoothed and then bent, which hides them and opens no gap.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Noise, Octave, Pixel, Raster, Row, Runs, floor};
use marchland_package::Class;

use super::{Cell, Ground, square};

/// The scale and the strength of the bending, in cells.
const BENDS: [(f64, f64); 3] = [(3.5, 0.22), (1.5, 0.18), (0.7, 0.1)];
/// The shares of the cells around a pixel from which it is in a wall, and in a pass. A line of cells reaches 0.75.
const WALL_SHARE: f32 = 0.42;
const PASS_SHARE: f32 = 0.28;
/// Between the middles of two open cells the plain mean is 0. Land under this share stays open, so no valley is pinched off.
const FLOOR_SHARE: f32 = 0.3;
/// A pass reaches out of its wall as far as this share, so that it is sure to get through.
const MOUTH_SHARE: f32 = 0.2;

/// Settled land may become wall or pass, and a waste pass. `walls` are all the cells that are wall or pass.
pub(super) fn draw(
    plain: &Runs<Option<Ground>>,
    walls: &[Pixel],
    cells: &Raster<Cell>,
    chart: &Grid,
    grid: &Grid,
    seed: u64,
) -> Runs<Option<Ground>> {
    let spans = walls.iter().flat_map(|&cell| square(chart, cell, 1)).map(|[x, y]| (y, x..x + 1, true));
    let is_near = Runs::from_spans(chart.size(), false, spans).resized(grid.size());

    let pitch = [0, 1].map(|axis| chart.size()[axis] as f32 / grid.size()[axis] as f32);
    let octaves = BENDS.map(|(cells, strength)| Octave { pixels: cells / f64::from(pitch[0]), strength });
    let bends = [0, 1].map(|axis| Noise::new(HashRng::new(seed, "ranges").with(axis), &octaves));
    let ground_at = |pixel: Pixel, plain: Ground| {
        let position = [0, 1].map(|axis| (pixel[axis] as f32 + 0.5) * pitch[axis] + bends[axis].at(pixel));
        let [range, pass] = shares(position, spline, cells, chart);
        let is_valley_floor = || shares(position, tent, cells, chart)[0] < FLOOR_SHARE;
        match () {
            () if pass > PASS_SHARE && range > MOUTH_SHARE || pass > MOUTH_SHARE && range > WALL_SHARE => Ground::Pass,
            () if plain != Ground::SETTLED && pass > MOUTH_SHARE => Ground::Pass,
            () if plain == Ground::SETTLED && range > WALL_SHARE && !is_valley_floor() => Ground::Wall,
            () => plain,
        }
    };
    Runs::from_fn(grid.size(), |y| {
        let mut row = Row::default();
        for (xs, ground, is_near) in plain.row(y).zip(is_near.row(y)) {
            match ground.filter(|ground| is_near && ground.class() != Class::Corridor) {
                Some(plain) => xs.for_each(|x| row.push(x + 1, Some(ground_at([x, y], plain)))),
                None => row.push(xs.end, ground),
            }
        }
        row
    })
}

/// How much of what lies around a position in the chart is wall or pass, and how much is pass.
#[inline]
fn shares(position: [f32; 2], kernel: impl Fn(f32) -> [f32; 3], cells: &Raster<Cell>, chart: &Grid) -> [f32; 2] {
    let [x, y] = position.map(|axis| floor(axis.into()) as i32);
    let (across, down) = (kernel(position[0] - x as f32), kernel(position[1] - y as f32));
    // Beyond the map's edge, a wall goes on as it was.
    let [width, height] = [chart.width as i32, chart.height as i32];
    let column = |x: i32| match x {
        _ if chart.wraps && !(0..width).contains(&x) => x.rem_euclid(width) as usize,
        _ => x.clamp(0, width - 1) as usize,
    };
    let columns = [column(x - 1), column(x), column(x + 1)];
    let mut sums = [0.0; 2];
    for (y, down) in (y - 1..).zip(down) {
        let row = cells.row(y.clamp(0, height - 1) as u32);
        for (column, across) in columns.into_iter().zip(across) {
            sums[0] += f32::from(matches!(row[column], Cell::Wall | Cell::Pass)) * across * down;
            sums[1] += f32::from(row[column] == Cell::Pass) * across * down;
        }
    }
    sums
}

/// The weights of a cell and of the two beside it, for a position so far across it.
fn spline(past: f32) -> [f32; 3] {
    [(1.0 - past) * (1.0 - past) / 2.0, 0.5 + past * (1.0 - past), past * past / 2.0]
}

fn tent(past: f32) -> [f32; 3] {
    [(0.5 - past).max(0.0), 1.0 - (past - 0.5).abs(), (past - 0.5).max(0.0)]
}
