//! An image of labels as a PNG, deflated straight from its runs.
//!
//! A general compressor must be shown every byte, and a world has 400 million. But each row less the one above is
//! zeros with a few short stretches between, and the runs say where those are. This is RFC 1951 with one fixed code.

use std::ops::Range;
use std::sync::LazyLock;

use marchland_geo::Runs;

use super::encode::{ADLER_BASE, FILTER_UP, Layout, assemble};

const END_OF_BLOCK: usize = 256;
const LONGEST: u32 = 258;
/// The symbol for a repeat of that length.
const LONGEST_REPEAT: usize = 285;

/// Each symbol's bits, in the order in which they are written, and how many they are.
static CODES: LazyLock<Vec<(u32, u32)>> = LazyLock::new(|| {
    // Zeros, long repeats and the small steps between neighbouring ids are short. The lengths fill the code exactly.
    let length = |symbol: usize| match symbol {
        0 => 2,
        LONGEST_REPEAT => 3,
        1..=19 | 237..=255 | 257.. => 7,
        20..=22 | 234..=236 => 10,
        _ => 11,
    };
    let mut symbols: Vec<usize> = (0..=LONGEST_REPEAT).collect();
    symbols.sort_by_key(|&symbol| length(symbol));
    let (mut codes, mut next) = (vec![(0, 0); symbols.len()], 0_u32);
    for symbol in symbols {
        codes[symbol] = (next.reverse_bits(), length(symbol));
        next = next.wrapping_add(1 << (32 - length(symbol)));
    }
    codes
});

/// Encodes location ids as `locations.png` holds them: the three lower bytes of each are its red, green and blue.
pub fn encode_ids(ids: &Runs<u32>) -> Vec<u8> {
    assemble(ids.size(), Layout::Rgb, |rows| deflate(ids, rows))
}

fn deflate(ids: &Runs<u32>, rows: Range<u32>) -> Vec<u8> {
    let ([width, height], mut block) = (ids.size(), Block::start());
    let blank = Runs::filled([width, 1], 0_u32);
    for y in rows.clone() {
        block.byte(FILTER_UP);
        for (xs, above, below) in ids.rows().get((y as usize).wrapping_sub(1)).unwrap_or(blank.row(0)).zip(ids.row(y)) {
            let step = |shift: u32| ((below >> shift) as u8).wrapping_sub((above >> shift) as u8);
            block.pixels([step(16), step(8), step(0)], xs.end - xs.start);
        }
    }
    block.finish(rows.end == height)
}

struct Block {
    codes: &'static [(u32, u32)],
    bytes: Vec<u8>,
    /// Bits that do not fill a word yet, and how many they are.
    pending: (u64, u32),
    /// Zeros that are not written yet, since more may follow.
    zeros: u32,
    /// The two sums of Adler-32.
    sums: (u64, u64),
}

impl Block {
    fn start() -> Self {
        let mut block = Self { codes: &CODES, bytes: Vec::new(), pending: (0, 0), zeros: 0, sums: (1, 0) };
        // A block with its own code: 286 symbols, 3 distances, and the lengths from 0 to 15 in four bits each.
        [(0b100, 3), (29, 5), (2, 5), (15, 4), (0, 9)]
            .into_iter()
            .chain([(4, 3); 16])
            .for_each(|bits| block.write(bits));
        // The only distances are 1 and 3: a byte back, and a pixel back.
        let lengths = CODES.iter().map(|&(_, length)| length).chain([1, 0, 1]);
        lengths.for_each(|length: u32| block.write((length.reverse_bits() >> 28, 4)));
        block
    }

    #[inline]
    fn write(&mut self, (bits, count): (u32, u32)) {
        self.pending = (self.pending.0 | u64::from(bits) << self.pending.1, self.pending.1 + count);
        if self.pending.1 >= 32 {
            self.bytes.extend((self.pending.0 as u32).to_le_bytes());
            self.pending = (self.pending.0 >> 32, self.pending.1 - 32);
        }
    }

    #[inline]
    fn byte(&mut self, byte: u8) {
        if byte == 0 {
            self.zeros += 1;
        } else {
            self.flush_zeros();
            self.write(self.codes[usize::from(byte)]);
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
            self.repeat(3 * (count - 1), true);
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
        (0..if zeros < 6 { zeros } else { 1 }).for_each(|_| self.write(self.codes[0]));
        if zeros >= 6 {
            self.repeat(zeros - 1, false);
        }
    }

    /// Repeats the last byte or the last pixel, for three bytes or more.
    #[inline]
    fn repeat(&mut self, mut bytes: u32, is_pixel: bool) {
        while bytes > 0 {
            let length = if bytes > LONGEST { (bytes - 3).min(LONGEST) } else { bytes };
            let excess = length - 3;
            let extra = if length == LONGEST { 0 } else { (excess | 4).ilog2() - 2 };
            let symbol =
                if length == LONGEST { LONGEST_REPEAT } else { 257 + (4 * extra + (excess >> extra)) as usize };
            self.write(self.codes[symbol]);
            self.write((excess & ((1 << extra) - 1) | u32::from(is_pixel) << extra, extra + 1));
            bytes -= length;
        }
    }

    /// An empty stored block brings the band to a whole byte.
    fn finish(mut self, is_last: bool) -> Vec<u8> {
        self.flush_zeros();
        self.write(self.codes[END_OF_BLOCK]);
        self.write((is_last.into(), 3));
        self.bytes.extend(&self.pending.0.to_le_bytes()[..self.pending.1.div_ceil(8) as usize]);
        self.bytes.extend([0, 0, 0xff, 0xff]);
        self.bytes.extend(((((self.sums.1 % ADLER_BASE) << 16) | (self.sums.0 % ADLER_BASE)) as u32).to_be_bytes());
        self.bytes
    }
}
