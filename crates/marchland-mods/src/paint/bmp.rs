//! Bitmaps of the one sort that Hearts of Iron reads: uncompressed, bottom up, with the 40-byte header.

use marchland_geo::parallel;

const FILE_HEADER: u32 = 14;
const INFO_HEADER: u32 = 40;
const PIXELS_PER_METRE: u32 = 2835;

pub(crate) fn rgb(size: [u32; 2], fill: impl Fn(u32, &mut [[u8; 3]]) + Sync) -> Vec<u8> {
    encode(size, 3, &[], |y, bytes| {
        let pixels = bytes.as_chunks_mut().0;
        fill(y, pixels);
        for pixel in pixels.iter_mut() {
            pixel.reverse();
        }
    })
}

pub(crate) fn indexed(size: [u32; 2], palette: &[[u8; 3]; 256], fill: impl Fn(u32, &mut [u8]) + Sync) -> Vec<u8> {
    encode(size, 1, palette, fill)
}

fn encode(size: [u32; 2], pixel_bytes: u32, palette: &[[u8; 3]], fill: impl Fn(u32, &mut [u8]) + Sync) -> Vec<u8> {
    let ([width, height], colours) = (size, palette.len() as u32);
    let stride = (width * pixel_bytes).next_multiple_of(4);
    let (start, length) = (FILE_HEADER + INFO_HEADER + 4 * colours, stride * height);
    let planes_and_bits = 1 | (8 * pixel_bytes) << 16;
    let info = [INFO_HEADER, width, height, planes_and_bits, 0, length, PIXELS_PER_METRE, PIXELS_PER_METRE, colours, 0];

    let mut file = b"BM".to_vec();
    file.extend([start + length, 0, start].into_iter().chain(info).flat_map(u32::to_le_bytes));
    file.extend(palette.iter().flat_map(|&[red, green, blue]| [blue, green, red, 0]));
    file.resize((start + length) as usize, 0);
    // The rows are stored from the bottom up.
    parallel::rows_mut(&mut file[start as usize..], stride as usize, &|stored, row| {
        fill(height - 1 - stored as u32, &mut row[..(width * pixel_bytes) as usize]);
    });
    file
}
