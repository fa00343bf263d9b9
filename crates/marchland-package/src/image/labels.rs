//! An image of labels as a PNG, deflated straight from its runs.
//!
//! A general compressor must be shown every byte, and a world has 400 million. But each row less the one above is
//! zeros with a few short stretches between, and the runs say where those are.

use std::ops::Range;

use marchland_geo::Runs;

use super::deflate::{Block, LONGEST_REPEAT};
use super::encode::{ADLER_BASE, FILTER_UP, Layout, assemble};

/// Zeros, long repeats and the small steps between neighbouring ids are short. The lengths leave no code unused.
fn code_length(symbol: usize) -> u32 {
    match symbol {
        0 => 2,
        LONGEST_REPEAT => 3,
        1..=19 | 237..=255 | 257.. => 7,
        20..=22 | 234..=236 => 10,
        _ => 11,
    }
}

/// Encodes location ids as `locations.png` holds them: the three lower bytes of each are its red, green and blue.
pub fn encode_ids(ids: &Runs<u32>) -> Vec<u8> {
    assemble(ids.size(), Layout::Rgb, |rows| deflate(ids, rows))
}

fn deflate(ids: &Runs<u32>, rows: Range<u32>) -> Vec<u8> {
    let [width, height] = ids.size();
    let mut band = Band { block: Block::start(&std::array::from_fn(code_length)), zeros: 0, sums: (1, 0) };
    let blank = Runs::filled([width, 1], 0_u32);
    for y in rows.clone() {
        band.byte(FILTER_UP);
        for (xs, above, below) in ids.rows().get((y as usize).wrapping_sub(1)).unwrap_or(blank.row(0)).zip(ids.row(y)) {
            let step = |shift: u32| ((below >> shift) as u8).wrapping_sub((above >> shift) as u8);
            band.pixels([step(16), step(8), step(0)], xs.end - xs.start);
        }
    }
    band.flush_zeros();
    let checksum = ((band.sums.1 % ADLER_BASE) << 16) | (band.sums.0 % ADLER_BASE);
    band.block.finish(rows.end == height, checksum as u32)
}

struct Band {
    block: Block,
    /// Zeros that are not written yet, since more may follow.
    zeros: u32,
    /// The two sums of Adler-32.
    sums: (u64, u64),
}

impl Band {
    #[inline]
    fn byte(&mut self, byte: u8) {
        if byte == 0 {
            self.zeros += 1;
        } else {
            self.flush_zeros();
            self.block.bytes(&[byte]);
            self.sums = (self.sums.0 + u64::from(byte), self.sums.1 + self.sums.0 + u64::from(byte));
        }
    }

    #[inline]
    fn pixels(&mut self, pixel: [u8; 3], count: u32) {
        if pixel == [0; 3] {
            self.zeros += 3 * count;
            return;
        }
        pixel.into_iter().for_each(|byte| self.byte(byte));
        if count > 1 {
            self.flush_zeros();
            self.block.repeat(3 * (count - 1), true);
            let ([red, green, blue], more, (sum, weighted)) = (pixel.map(u64::from), u64::from(count - 1), self.sums);
            let each = red + green + blue;
            let gained = more * (3 * sum + 3 * red + 2 * green + blue) + 3 * each * (more * (more - 1) / 2);
            self.sums = (sum + more * each, weighted + gained);
        }
        if self.sums.1 >= 1 << 40 {
            self.sums = (self.sums.0 % ADLER_BASE, self.sums.1 % ADLER_BASE);
        }
    }

    #[inline]
    fn flush_zeros(&mut self) {
        let zeros = std::mem::take(&mut self.zeros);
        self.sums.1 += self.sums.0 * u64::from(zeros);
        self.block.zeros(zeros);
    }
}
