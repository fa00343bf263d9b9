//! PNG images, compressed on every core and yet the same bytes everywhere.

use std::ops::Range;

use marchland_geo::parallel;

use super::deflate::{Block, END_OF_BLOCK, LONGEST, LONGEST_REPEAT, SYMBOLS, lengths_for};

/// Bands of about this many bytes are compressed apart, whatever the number of threads.
const BAND_BYTES: usize = 1 << 20;
/// A band's code is chosen from one word in so many.
const SAMPLING: usize = 7;
pub(super) const ADLER_BASE: u64 = 65_521;
pub(super) const FILTER_UP: u8 = 2;

/// What a pixel holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Red, green and blue, a byte each.
    Rgb,
    /// One number of two bytes, the higher first.
    Grey16,
}

impl Layout {
    fn pixel_bytes(self) -> usize {
        if self == Self::Rgb { 3 } else { 2 }
    }
}

/// Encodes an image. `fill` writes the bytes of a row, and may be asked for a row twice.
pub fn encode(size: [u32; 2], layout: Layout, fill: impl Fn(u32, &mut [u8]) + Sync) -> Vec<u8> {
    encode_reusing(size, layout, fill, |_, compress| compress())
}

/// As [`encode`], for an image that changes little. `reuse` is given the rows that each band depends on and the means
/// to compress it, and may return what that gave for the same band of the same rows before.
pub fn encode_reusing(
    [width, height]: [u32; 2],
    layout: Layout,
    fill: impl Fn(u32, &mut [u8]) + Sync,
    reuse: impl Fn(Range<u32>, &dyn Fn() -> Vec<u8>) -> Vec<u8> + Sync,
) -> Vec<u8> {
    let row_bytes = width as usize * layout.pixel_bytes();
    assemble([width, height], layout, |rows| {
        reuse(rows.start.saturating_sub(1)..rows.end, &|| compress(rows.clone(), height, row_bytes, &fill))
    })
}

/// A PNG from bands of rows. Each is deflated, ends on a whole byte, and is followed by its Adler-32.
pub(super) fn assemble(
    [width, height]: [u32; 2],
    layout: Layout,
    band: impl Fn(Range<u32>) -> Vec<u8> + Sync,
) -> Vec<u8> {
    let (colour, depth) = match layout {
        Layout::Rgb => (png::ColorType::Rgb, png::BitDepth::Eight),
        Layout::Grey16 => (png::ColorType::Grayscale, png::BitDepth::Sixteen),
    };
    let row_bytes = width as usize * layout.pixel_bytes();
    let band_rows = (BAND_BYTES / row_bytes).max(48) as u32;
    let band = |number: u32| {
        let rows = number * band_rows..(number * band_rows + band_rows).min(height);
        let mut deflated = band(rows.clone());
        let checksum = deflated.split_off(deflated.len().saturating_sub(4)).try_into().map_or(0, u32::from_be_bytes);
        Band { deflated, checksum, length: (rows.len() * (row_bytes + 1)) as u64 }
    };
    let bands: Vec<Band> = parallel::tasks(height.div_ceil(band_rows) as usize, &|index| band(index as u32));

    let mut stream = Vec::with_capacity(bands.iter().map(|band| band.deflated.len()).sum::<usize>() + 6);
    stream.extend([0x78, 0x01]);
    bands.iter().for_each(|band| stream.extend(&band.deflated));
    stream.extend(bands.iter().fold(1, |checksum, band| band.extend_checksum(checksum)).to_be_bytes());

    let mut file = Vec::with_capacity(stream.len() + 4096);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let written = encoder.write_header().and_then(|mut writer| {
        stream.chunks(1 << 20).try_for_each(|chunk| writer.write_chunk(png::chunk::IDAT, chunk))?;
        writer.finish()
    });
    written.expect("an image with pixels can be written to memory");
    file
}

struct Band {
    deflated: Vec<u8>,
    checksum: u32,
    length: u64,
}

/// Some rows, deflated, and then their Adler-32.
fn compress(rows: Range<u32>, height: u32, row_bytes: usize, fill: impl Fn(u32, &mut [u8])) -> Vec<u8> {
    let (mut above, mut row) = (vec![0; row_bytes], vec![0; row_bytes]);
    if let Some(y) = rows.start.checked_sub(1) {
        fill(y, &mut above);
    }
    let mut filtered = Vec::with_capacity(rows.len() * (row_bytes + 1));
    for y in rows.clone() {
        fill(y, &mut row);
        filtered.push(FILTER_UP);
        filtered.extend(row.iter().zip(&above).map(|(byte, above)| byte.wrapping_sub(*above)));
        std::mem::swap(&mut above, &mut row);
    }
    deflate(&filtered).finish(rows.end == height, simd_adler32::adler32(&filtered.as_slice()))
}

/// Zeros count as a run only in whole words, so that the other bytes need not be looked at one by one.
fn deflate(bytes: &[u8]) -> Block {
    let (words, rest) = bytes.as_chunks::<8>();
    let mut block = Block::start(&lengths_for(&sampled_counts(words)));
    let mut zeros = 0;
    for word in words {
        if *word == [0; 8] {
            zeros += 8;
        } else {
            block.zeros(std::mem::take(&mut zeros));
            block.bytes(&word[..4]);
            block.bytes(&word[4..]);
        }
    }
    block.zeros(zeros);
    rest.chunks(4).for_each(|bytes| block.bytes(bytes));
    block
}

/// Roughly how often each symbol will be written.
fn sampled_counts(words: &[[u8; 8]]) -> [u32; SYMBOLS] {
    let (mut counts, mut runs, mut zeros) = ([0; SYMBOLS], 0, 0);
    for pair in words.windows(2).step_by(SAMPLING) {
        if pair[1] == [0; 8] {
            runs += u32::from(pair[0] != [0; 8]);
            zeros += 8;
        } else {
            pair[1].iter().for_each(|&byte| counts[usize::from(byte)] += 1);
        }
    }
    counts[0] += runs;
    counts[END_OF_BLOCK + 1..].fill(runs / 16);
    counts[LONGEST_REPEAT] += zeros / LONGEST;
    counts
}

impl Band {
    /// The Adler-32 of some bytes followed by this band's, from the checksum of those bytes.
    fn extend_checksum(&self, before: u32) -> u32 {
        let halves = |checksum: u32| (u64::from(checksum & 0xffff), u64::from(checksum >> 16));
        let ((sum, weighted), (own_sum, own_weighted)) = (halves(before), halves(self.checksum));
        let carried = sum + ADLER_BASE - 1;
        let (sum, weighted) = (carried + own_sum, weighted + own_weighted + self.length * carried);
        (((weighted % ADLER_BASE) << 16) | (sum % ADLER_BASE)) as u32
    }
}

#[cfg(test)]
mod tests {
    use marchland_geo::Raster;
    use marchland_geo::hash::HashRng;

    use super::*;
    use crate::image::decode_colours;

    #[test]
    fn noise_and_plain_ground_come_back_as_they_were() {
        // The last size has two bands.
        for size in [[1, 1], [3, 2], [701, 520]] {
            let noise = |[x, y]: [u32; 2]| HashRng::new(x.into(), "").with(y.into()).bits().to_le_bytes();
            let colour = |[x, y]: [u32; 2]| match noise([x, y]) {
                [red, green, blue, ..] if x < y % 400 || x % 97 == 0 => [red, green % 3, blue / 64],
                _ => [9, 80, 200],
            };
            let picture = Raster::from_fn(size, colour);
            let file = encode(size, Layout::Rgb, |y, bytes| bytes.copy_from_slice(picture.row(y).as_flattened()));
            assert!(decode_colours(&file).unwrap() == picture, "{size:?}");
        }
    }
}
