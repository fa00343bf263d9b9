//! Esri's LERC compression, which stores numbers and not bytes.

use std::io::Read;

use crate::error::Fault;
use crate::limits;

/// The first `count` samples of a chunk, as `f64`s. `wrapping` numbers the further compression round it.
pub(super) fn decode(chunk: &[u8], wrapping: u32, [row, count]: [usize; 2]) -> Result<Vec<u8>, Fault> {
    let unwrapped: Box<dyn Read> = match wrapping {
        0 => Box::new(chunk),
        1 => Box::new(flate2::bufread::ZlibDecoder::new(chunk)),
        _ => Box::new(ruzstd::decoding::StreamingDecoder::new(chunk).map_err(Fault::damaged)?),
    };
    let mut blob = Vec::new();
    unwrapped.take(limits::BLOCK_CELLS.most).read_to_end(&mut blob).map_err(Fault::damaged)?;
    let info = lerc_reader::inspect_first(&blob).map_err(Fault::damaged)?;
    let [width, height, depth] = [info.width, info.height, info.depth].map(u128::from);
    limits::BLOCK_CELLS.check(width * height * depth)?;
    if width * depth != row as u128 || width * height * depth < count as u128 {
        return Err(Fault::new("its LERC blocks do not match its bands; save it with Deflate or LZW"));
    }
    let decoded = lerc_reader::decode_first_to_f64(&blob).map_err(Fault::damaged)?;
    let is_void = |index: usize| decoded.mask.as_ref().and_then(|mask| mask.get(index / depth as usize)) == Some(&0);
    let values = (decoded.pixels.iter().take(count).enumerate())
        .map(|(index, &value)| if is_void(index) { f64::NAN } else { value });
    Ok(values.flat_map(f64::to_le_bytes).collect())
}
