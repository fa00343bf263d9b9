//! Reading the images of ids and of heights, and the pictures.

use std::io::Cursor;

use marchland_geo::{Raster, Row, Runs};

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

/// Decodes `locations.png`, which must have the given size.
pub fn decode_ids(file: &[u8], size: [u32; 2]) -> Result<Runs<u32>, String> {
    let mut reader = open(file)?;
    let info = reader.info();
    if [info.width, info.height] != size {
        return Err(format!("it is {} × {} pixels, not {} × {}", info.width, info.height, size[0], size[1]));
    }
    require_rgb(&reader)?;
    let mut rows = Vec::new();
    while let Some(bytes) = reader.next_row().map_err(|error| error.to_string())? {
        let (mut row, mut end) = (Row::default(), 0);
        for run in bytes.data().as_chunks::<3>().0.chunk_by(|a, b| a == b) {
            end += run.len() as u32;
            row.push(end, u32::from_be_bytes([0, run[0][0], run[0][1], run[0][2]]));
        }
        rows.push(row);
    }
    Ok(Runs::from_rows(size[0], rows))
}

/// Decodes a picture, such as `preview.png`.
pub fn decode_colours(file: &[u8]) -> Result<Raster<[u8; 3]>, String> {
    let mut reader = open(file)?;
    let (width, height) = reader.info().size();
    require_rgb(&reader)?;
    let rows = rows(&mut reader)?;
    Ok(Raster::from_rows([width, height], |y, pixels| pixels.copy_from_slice(rows[y as usize].as_chunks().0)))
}

fn open(file: &[u8]) -> Result<Reader<'_>, String> {
    png::Decoder::new(Cursor::new(file)).read_info().map_err(|error| error.to_string())
}

fn require_rgb(reader: &Reader) -> Result<(), String> {
    if reader.info().interlaced || reader.output_color_type() != (png::ColorType::Rgb, png::BitDepth::Eight) {
        return Err("it must be 8-bit RGB, and not interlaced".into());
    }
    Ok(())
}

/// Row by row, so that a false size in the header claims no memory.
fn rows(reader: &mut Reader) -> Result<Vec<Vec<u8>>, String> {
    let mut rows = Vec::new();
    while let Some(row) = reader.next_row().map_err(|error| error.to_string())? {
        rows.push(row.data().to_vec());
    }
    Ok(rows)
}

/// What `heights.png` adds to metres, so that depths are positive.
pub const SEA_LEVEL: f32 = 16_384.0;

/// Decodes `heights.png` into metres above the sea.
pub fn decode_heights(file: &[u8]) -> Result<Raster<f32>, String> {
    let mut reader = open(file)?;
    let (width, height) = reader.info().size();
    let is_grey = reader.output_color_type() == (png::ColorType::Grayscale, png::BitDepth::Sixteen);
    if !is_grey || reader.info().interlaced || width.min(height) < 2 {
        return Err("it must be 16-bit grey, not interlaced, and at least 2 × 2 pixels".into());
    }
    let rows = rows(&mut reader)?;
    Ok(Raster::from_rows([width, height], |y, metres| {
        for (metres, &sample) in metres.iter_mut().zip(rows[y as usize].as_chunks().0) {
            *metres = f32::from(u16::from_be_bytes(sample)) - SEA_LEVEL;
        }
    }))
}
