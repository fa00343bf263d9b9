//! Giving some pixels of the image of provinces other colours, in the format that the file has.

use std::io::Cursor;
use std::ops::Range;

use marchland_package::image::encode_ids;
use png::{BitDepth, ColorType};

use super::bmp::Bmp;

const SIGNATURE_BYTES: usize = 8;
/// A chunk's length, name and checksum.
const FRAME_BYTES: usize = 12;

/// Each stroke is a row, some of its columns and their colour, as `0xRRGGBB`.
pub(crate) fn repaint(file: &[u8], strokes: &[(u32, Range<u32>, u32)]) -> Result<Vec<u8>, String> {
    if file.starts_with(b"BM") { repaint_bmp(file, strokes) } else { repaint_png(file, strokes) }
}

fn repaint_bmp(file: &[u8], strokes: &[(u32, Range<u32>, u32)]) -> Result<Vec<u8>, String> {
    let (bmp, mut file) = (Bmp::read(file)?, file.to_vec());
    if bmp.pixel_bytes < 3 {
        return Err("it has a palette; save it with 24 bits to a pixel, as the game needs".into());
    }
    for (y, xs, colour) in strokes {
        for x in xs.clone() {
            let start = bmp.row_start(*y) + x as usize * bmp.pixel_bytes;
            file[start..start + 3].copy_from_slice(&colour.to_le_bytes()[..3]);
        }
    }
    Ok(file)
}

fn repaint_png(file: &[u8], strokes: &[(u32, Range<u32>, u32)]) -> Result<Vec<u8>, String> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().map_err(|error| error.to_string())?;
    let encoded = match reader.output_color_type() {
        (ColorType::Rgb, BitDepth::Eight) => {
            let mut image = super::colours(file)?;
            for (y, xs, colour) in strokes {
                image.paint(*y, xs.clone(), *colour);
            }
            encode_ids(&image)
        }
        (ColorType::Rgba, BitDepth::Eight) => {
            let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
            let frame = reader.next_frame(&mut bytes).map_err(|error| error.to_string())?;
            for (y, xs, colour) in strokes {
                let row = bytes[*y as usize * frame.line_size..].as_chunks_mut::<4>().0;
                for x in xs.clone() {
                    row[x as usize][..3].copy_from_slice(&colour.to_be_bytes()[1..]);
                }
            }
            encode_with_alpha(&bytes, [frame.width, frame.height]).map_err(|error| error.to_string())?
        }
        _ => return Err("it must be saved as 8-bit RGB, as the game needs".into()),
    };
    // All but the pixels stays: the header, and whatever else an editor has put there.
    let is_pixels = |chunk: &&[u8]| &chunk[4..8] == b"IDAT";
    let head = chunks(file).take_while(|chunk| !is_pixels(chunk));
    let tail = chunks(file).skip_while(|chunk| !is_pixels(chunk)).filter(|chunk| !is_pixels(chunk));
    let parts = [&file[..SIGNATURE_BYTES]].into_iter().chain(head).chain(chunks(&encoded).filter(is_pixels));
    Ok(parts.chain(tail).collect::<Vec<_>>().concat())
}

fn encode_with_alpha(bytes: &[u8], [width, height]: [u32; 2]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.write_header()?.write_image_data(bytes)?;
    Ok(file)
}

fn chunks(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = &file[SIGNATURE_BYTES..];
    std::iter::from_fn(move || {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        rest.split_off(..length + FRAME_BYTES)
    })
}
