//! What the wind carries, once it has blown for long.

use marchland_geo::{Grid, Pixel, Raster};

use crate::Field;

/// Each round sweeps the map from all four corners.
const ROUNDS: usize = 5;

/// What a cell does to the air over it, in each kilometre that this travels at a speed of 1.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Exchange {
    pub gain: f32,
    /// A share of what the air holds.
    pub loss: f32,
}

/// The amount over each cell. `eddies` is the speed at which air mixes every way, beside the wind's `flow`. Air from
/// beyond an edge is like that at the edge, but what the wind brings in holds at least `least_beyond`.
pub(super) fn carry(
    flow: &Raster<[f32; 2]>,
    eddies: f32,
    least_beyond: f32,
    grid: &Grid,
    exchange: impl Fn(Pixel) -> Exchange + Sync,
) -> Field {
    // Each cell's amount is its own part and a weighted sum of those to its west, east, north and south.
    let terms = Raster::from_fn(grid.size(), |cell| {
        let Exchange { gain, loss } = exchange(cell);
        let [wide, high] = grid.pixel_km(cell).map(|km| km as f32);
        let [from_west, from_east, from_north, from_south] = incoming(flow[cell]);
        let inflows = [(from_west, wide), (from_east, wide), (from_north, high), (from_south, high)]
            .map(|(speed, km)| (speed + eddies) / km);
        let total = inflows.iter().sum::<f32>() + loss;
        (gain / total, inflows.map(|inflow| inflow / total), gain / loss.max(1e-9))
    });
    let mut amounts = terms.map(|(.., settled)| settled);
    let [last_x, last_y] = grid.size().map(|side| side - 1);
    let [before_first, after_last] = if grid.wraps { [last_x, 0] } else { [0, last_x] };
    for sweep in 0..4 * ROUNDS {
        for y in (0..=last_y).map(|y| if sweep & 2 == 0 { y } else { last_y - y }) {
            for x in (0..=last_x).map(|x| if sweep & 1 == 0 { x } else { last_x - x }) {
                let (west, east) =
                    (x.checked_sub(1).unwrap_or(before_first), if x < last_x { x + 1 } else { after_last });
                let cells = [[west, y], [east, y], [x, y.saturating_sub(1)], [x, last_y.min(y + 1)]];
                let mut sides = cells.map(|cell| amounts[cell]);
                for side in (0..4).filter(|&side| cells[side] == [x, y]) {
                    let speed = incoming(flow[[x, y]])[side];
                    sides[side] += (least_beyond - sides[side]).max(0.0) * speed / (speed + eddies);
                }
                let (own, weights, _) = terms[[x, y]];
                amounts[[x, y]] = (own + weights[2] * sides[2] + weights[3] * sides[3])
                    + (weights[0] * sides[0] + weights[1] * sides[1]);
            }
        }
    }
    amounts
}

/// The speeds at which a wind comes from the west, east, north and south.
fn incoming([east, north]: [f32; 2]) -> [f32; 4] {
    [east, -east, -north, north].map(|speed| speed.max(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_edge_that_the_wind_blows_in_over_is_moistened() {
        let grid = Grid::flat([40, 9], 100.0, false);
        let westerly = Raster::filled(grid.size(), [1.0, 0.0]);
        let amounts = carry(&westerly, 0.1, 0.6, &grid, |_| Exchange { gain: 0.0, loss: 1e-3 });
        assert!(amounts[[0, 4]] > 0.4 && amounts[[39, 4]] < 0.1);
        assert!((amounts[[30, 0]] - amounts[[30, 4]]).abs() < 0.01);
    }
}
