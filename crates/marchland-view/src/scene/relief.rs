//! The picture that the page lays under its colours. Red is the light on the slopes, green is the root of the
//! height, with the sea's surface in the middle, and blue is steepness.

use std::io::Cursor;
use std::sync::OnceLock;

use marchland_geo::{Grid, Raster};
use marchland_map::image::{Layout, encode};

pub(super) const HEIGHTS: &str = "heights.png";
/// Small enough to be on screen at once.
pub(super) const COARSE_SIDE: u32 = 1024;
/// The largest texture that phones take.
pub(super) const FINE_SIDE: u32 = 4096;

const SEA_LEVEL: i32 = 16_384;
/// The height and the depth at which green ends.
const EXTREME_M: f32 = 8000.0;
/// The rise that is lit half as brightly as can be, over a pixel a kilometre wide.
const HALF_LIT_M: f32 = 75.0;
/// The sea bed is lit as if it were this much as steep.
const UNDER_WATER: f32 = 0.2;

pub(super) struct Relief {
    file: Option<Vec<u8>>,
    metres: OnceLock<Result<Heights, String>>,
}

struct Heights {
    width: u32,
    rows: Vec<Vec<i16>>,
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
        let source = self.metres.get_or_init(|| decode(file).map_err(|cause| cause.to_string())).as_ref()?;
        let heights = source.within(side);
        let grid = grid.resized(heights.size());
        // Coarse pixels flatten the slopes, by about the root of their width.
        let half_lit_m = 2.0 * HALF_LIT_M * (grid.pixel_km([grid.width / 2, grid.height / 2])[0] as f32).sqrt();
        Ok(encode(grid.size(), Layout::Rgb, |y, bytes| {
            for (x, texel) in (0..).zip(bytes.as_chunks_mut().0) {
                let ground = |dx, dy| {
                    let metres = heights[grid.step([x, y], dx, dy).unwrap_or([x, y])];
                    metres.max(metres * UNDER_WATER)
                };
                let rise = [ground(1, 0) - ground(-1, 0), ground(0, 1) - ground(0, -1)];
                *texel = shade(heights[[x, y]], rise.map(|metres| metres / half_lit_m));
            }
        }))
    }
}

/// The sun is in the north-west.
fn shade(metres: f32, [east, south]: [f32; 2]) -> [u8; 3] {
    let saturated = |value: f32| value / (1.0 + value.abs());
    let height = (metres.abs() / EXTREME_M).sqrt().copysign(metres);
    // Few steps of steepness are enough, and compress well.
    let steepness = (saturated((east * east + south * south).sqrt()) * 15.0).round() / 15.0;
    [0.5 + 0.5 * saturated(east + south), 0.5 + 0.5 * height, steepness].map(|share| (share * 255.0).round() as u8)
}

impl Heights {
    /// The means of the smallest blocks that bring the image within a side.
    fn within(&self, side: u32) -> Raster<f32> {
        let size = [self.width, self.rows.len() as u32];
        let block = size[0].max(size[1]).div_ceil(side);
        Raster::from_rows(size.map(|side| side.div_ceil(block)), |y, means| {
            let rows = &self.rows[(y * block) as usize..size[1].min(y * block + block) as usize];
            for row in rows {
                for (mean, cells) in means.iter_mut().zip(row.chunks(block as usize)) {
                    *mean += cells.iter().copied().map(f32::from).sum::<f32>() / (cells.len() * rows.len()) as f32;
                }
            }
        })
    }
}

fn decode(file: &[u8]) -> Result<Heights, Box<dyn std::error::Error>> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
    let (width, height) = reader.info().size();
    let is_grey = reader.output_color_type() == (png::ColorType::Grayscale, png::BitDepth::Sixteen);
    if !is_grey || reader.info().interlaced || width.min(height) < 2 {
        return Err("it must be 16-bit grey, not interlaced, and at least 2 × 2 pixels".into());
    }
    let metres = |sample| (i32::from(u16::from_be_bytes(sample)) - SEA_LEVEL).min(i16::MAX.into()) as i16;
    let mut rows = Vec::new();
    while let Some(row) = reader.next_row()? {
        rows.push(row.data().as_chunks().0.iter().copied().map(metres).collect());
    }
    Ok(Heights { width, rows })
}
