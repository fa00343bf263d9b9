//! Reading the image of location ids.

use std::io::Cursor;

use marchland_geo::{Row, Runs};

/// Decodes `locations.png`, which must have the given size.
pub fn decode_ids(file: &[u8], size: [u32; 2]) -> Result<Runs<u32>, String> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().map_err(|error| error.to_string())?;
    let info = reader.info();
    if [info.width, info.height] != size {
        return Err(format!("it is {} × {} pixels, not {} × {}", info.width, info.height, size[0], size[1]));
    }
    if info.interlaced || reader.output_color_type() != (png::ColorType::Rgb, png::BitDepth::Eight) {
        return Err("it must be 8-bit RGB, and not interlaced".into());
    }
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
