//! `relief.png`, which the shader lays under the colours. Red is light on the slopes, green is height, and blue is
//! nearness to land.

use marchland_geo::{Grid, Raster, Runs};
use marchland_package::image::{Layout, encode};
use marchland_package::{Error, Location, Package};

/// The largest texture that phones take.
const MAX_SIDE: u32 = 4096;
const PALEST_M: f32 = 5000.0;
/// The slope, in metres a kilometre, that is lit half as brightly as can be, where a pixel is a kilometre wide.
const HALF_LIT_SLOPE: f32 = 90.0;

pub(crate) fn draw(package: &Package, ids: &Runs<u32>) -> Result<Vec<u8>, Error> {
    let grid = package.grid.coarsened(package.grid.width.max(package.grid.height).div_ceil(MAX_SIDE));
    let pixel_km = grid.pixel_km([grid.width / 2, grid.height / 2])[0];
    let heights = package.heights()?.map(|metres| fit(&metres.map(|metres| metres.max(0.0)), &grid));
    let heights = heights.unwrap_or_else(|| Raster::filled(grid.size(), 0.0));
    let is_land = |id| package.map.location(id).is_some_and(Location::is_land);
    let land = ids.resized(grid.size()).map(is_land).to_raster().map(f32::from);
    // Measured in pixels, so that the shallows are as wide all over the picture.
    let picture = Grid::flat(grid.size(), 2048.0 / f64::from(grid.width), grid.wraps);
    let [near, far] = [2.0, 16.0].map(|reach| land.blurred(&picture, reach));

    // Coarse pixels flatten the slopes, by about the root of their width.
    let half_lit_m = 2.0 * HALF_LIT_SLOPE * (pixel_km as f32).sqrt();
    Ok(encode(grid.size(), Layout::Rgb, |y, bytes| {
        for (x, texel) in (0..).zip(bytes.as_chunks_mut().0) {
            let height = |dx, dy| heights[grid.step([x, y], dx, dy).unwrap_or([x, y])];
            let facing_north_west = (height(1, 0) - height(-1, 0) + height(0, 1) - height(0, -1)) / half_lit_m;
            let light = 0.5 + 0.5 * facing_north_west / (1.0 + facing_north_west.abs());
            let shallowness = 0.8 * near[[x, y]].max(0.0) + 0.7 * far[[x, y]].max(0.0).sqrt();
            *texel = [light, height(0, 0) / PALEST_M, shallowness].map(|share| (share * 255.0).round() as u8);
        }
    }))
}

fn fit(heights: &Raster<f32>, grid: &Grid) -> Raster<f32> {
    if heights.size()[0] > grid.width { heights.reduced(grid.size()) } else { heights.interpolated(grid) }
}
