//! The picture that the page lays under its colours. Red is the light on the slopes, green is the root of the
//! height, with the sea's surface in the middle, and blue is steepness.

use std::sync::OnceLock;

use marchland_geo::{Grid, Raster};
use marchland_package::image::{Layout, decode_heights, encode};
use marchland_render::hillshade::{Slope, Slopes};

pub(super) const HEIGHTS: &str = "heights.png";
/// Small enough to be on screen at once.
pub(super) const COARSE_SIDE: u32 = 1024;
/// The largest texture that phones take.
pub(super) const FINE_SIDE: u32 = 4096;

/// The height and the depth at which green ends.
const EXTREME_M: f32 = 8000.0;
/// The rise that is lit half as brightly as can be, over a pixel a kilometre wide.
const HALF_LIT_M: f32 = 75.0;
/// Few steps of steepness are enough, and compress well.
const STEEPNESS_STEPS: f32 = 15.0;

pub(super) struct Relief {
    file: Option<Vec<u8>>,
    metres: OnceLock<Result<Raster<f32>, String>>,
}

impl Relief {
    /// Takes the bytes of `heights.png`. Without them the ground is level.
    pub fn new(file: Option<Vec<u8>>) -> Self {
        Self { file, metres: OnceLock::new() }
    }

    /// A PNG of the whole grid, at most `side` pixels wide and high.
    pub fn draw(&self, grid: &Grid, side: u32) -> Result<Vec<u8>, String> {
        let Some(file) = &self.file else {
            return Ok(encode([1, 1], Layout::Rgb, |_, pixel| pixel.copy_from_slice(&[128, 128, 0])));
        };
        // Not inside `get_or_init`: a thread that waits for rayon may take up the other size.
        if self.metres.get().is_none() {
            _ = self.metres.set(decode_heights(file));
        }
        let source = self.metres.wait().as_ref()?;
        let block = source.size()[0].max(source.size()[1]).div_ceil(side);
        let heights = source.reduced(source.size().map(|side| side.div_ceil(block)));
        let grid = grid.resized(heights.size());
        let slopes = Slopes::new(&heights, &grid, HALF_LIT_M);
        Ok(encode(grid.size(), Layout::Rgb, |y, bytes| {
            for (x, texel) in (0..).zip(bytes.as_chunks_mut().0) {
                *texel = shade(heights[[x, y]], slopes.at([x, y]));
            }
        }))
    }
}

fn shade(metres: f32, slope: Slope) -> [u8; 3] {
    let height = (metres.abs() / EXTREME_M).sqrt().copysign(metres);
    let steepness = (slope.steepness() * STEEPNESS_STEPS).round() / STEEPNESS_STEPS;
    [0.5 + 0.5 * slope.light(), 0.5 + 0.5 * height, steepness].map(|share| (share * 255.0).round() as u8)
}
