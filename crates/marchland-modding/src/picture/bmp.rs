//! Where the pixels of an uncompressed BMP lie, so that some can be changed and all its other bytes kept.

use super::{Palette, checked_size};

const FILE_HEADER_BYTES: usize = 14;
/// The two values of the field of compression that mean none. The second has masks, which editors set as usual.
const UNCOMPRESSED: [u32; 2] = [0, 3];

pub(super) struct Bmp {
    pub size: [u32; 2],
    pub pixel_bytes: usize,
    is_top_down: bool,
    palette_start: usize,
    pixels_start: usize,
}

impl Bmp {
    pub fn read(file: &[u8]) -> Result<Self, String> {
        let field = |start: usize| file.get(start..).and_then(|rest| rest.first_chunk()).ok_or("it is cut short");
        let number = |start: usize| field(start).map(|bytes| u32::from_le_bytes(*bytes));
        let (height, bits) = (number(22)?.cast_signed(), number(28)? & 0xffff);
        if ![8, 24, 32].contains(&bits) || !UNCOMPRESSED.contains(&number(30)?) {
            return Err("it must be uncompressed, with 8 or 24 bits to a pixel".into());
        }
        let bmp = Self {
            size: checked_size([number(18)?, height.unsigned_abs()])?,
            pixel_bytes: bits as usize / 8,
            is_top_down: height < 0,
            palette_start: FILE_HEADER_BYTES + number(14)? as usize,
            pixels_start: number(10)? as usize,
        };
        let end = bmp.row_start(0).max(bmp.row_start(bmp.size[1] - 1)) + bmp.row_bytes();
        if end <= file.len() { Ok(bmp) } else { Err("it is cut short".into()) }
    }

    fn row_bytes(&self) -> usize {
        self.size[0] as usize * self.pixel_bytes
    }

    pub fn row_start(&self, y: u32) -> usize {
        let stored = if self.is_top_down { y } else { self.size[1] - 1 - y };
        self.pixels_start + stored as usize * self.row_bytes().next_multiple_of(4)
    }

    /// A row's samples with red first, and how many a pixel has.
    pub fn row(&self, file: &[u8], y: u32, palette: Palette) -> (Vec<u8>, usize) {
        let stored = &file[self.row_start(y)..][..self.row_bytes()];
        if self.pixel_bytes > 1 {
            let mut row = stored.to_vec();
            for pixel in row.chunks_exact_mut(self.pixel_bytes) {
                pixel.swap(0, 2);
            }
            return (row, self.pixel_bytes);
        }
        let colour = |&index: &u8| {
            let entry = file.get(self.palette_start + 4 * usize::from(index)..).and_then(|rest| rest.first_chunk());
            entry.map_or([0; 3], |&[blue, green, red]| [red, green, blue])
        };
        match palette {
            Palette::Indices => (stored.to_vec(), 1),
            Palette::Colours => (stored.iter().flat_map(colour).collect(), 3),
        }
    }
}
