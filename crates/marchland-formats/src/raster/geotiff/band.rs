//! One band of a TIFF, decoded a few tiles or strips at a time.

use std::ops::Range;

use rayon::prelude::*;
use tiff::decoder::ChunkType;
use tiff::tags::Tag;

use super::Decoder;
use super::coding::{Coding, LERC, too_short};
use crate::error::Fault;
use crate::limits;
use crate::raster::reduce::Area;

const LERC_PARAMETERS: Tag = Tag::Unknown(50674);

/// The type of a sample.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F16,
    F32,
    F64,
}

pub(super) struct Band<'a> {
    pub kind: Kind,
    pub chunk_size: [usize; 2],
    chunks_across: usize,
    /// A sparse file gives no bytes to a chunk with no data.
    chunks: Vec<&'a [u8]>,
    coding: Coding,
    /// Where this band's sample is within a pixel.
    place: usize,
    /// How many samples are taken from there on: one, or all the channels of a picture.
    depth: usize,
}

impl<'a> Band<'a> {
    /// A band of the image that `decoder` is at.
    pub fn new(bytes: &'a [u8], decoder: &mut Decoder, index: usize) -> Result<Self, Fault> {
        let tags = [
            Tag::BitsPerSample,
            Tag::SampleFormat,
            Tag::SamplesPerPixel,
            Tag::PlanarConfiguration,
            Tag::Compression,
            Tag::Predictor,
        ];
        let [bits, format, bands, planar, compression, predictor] = tags.map(|tag| {
            decoder.get_tag_u16_vec(tag).ok().and_then(|values| values.first().copied()).map_or(1, usize::from)
        });
        if index >= bands {
            return Err(Fault::damaged("a band is missing"));
        }
        let mut chunks = chunks(bytes, decoder)?;
        let (stride, place) = if planar == 2 { (1, 0) } else { (bands, index) };
        if planar == 2 {
            // Bands that are stored apart follow each other.
            chunks.drain(..index * chunks.len() / bands);
        }
        let (width, height) = decoder.dimensions().map_err(Fault::damaged)?;
        let (across, down) = decoder.chunk_dimensions();
        let [across, down] = [across, down.min(height)].map(|side| side.max(1) as usize);
        limits::BLOCK_CELLS.check(across as u128 * down as u128 * stride as u128)?;
        let (format, bits) = if compression == LERC { (3, 64) } else { (format, bits) };
        let coding = Coding {
            compression,
            lerc_wrapping: decoder.get_tag_u32_vec(LERC_PARAMETERS).ok().and_then(|mut both| both.pop()).unwrap_or(0),
            predictor,
            is_big_endian: bytes[0] == b'M',
            bits,
            stride,
            row_samples: across * stride,
        };
        let chunks_across = (width as usize).div_ceil(across);
        Ok(Self {
            kind: kind(format, bits)?,
            chunk_size: [across, down],
            chunks_across,
            chunks,
            coding,
            place,
            depth: 1,
        })
    }

    /// Neighbouring bands. Where their samples are stored together they come as one, which is decoded once.
    pub fn several(bytes: &'a [u8], decoder: &mut Decoder, indices: Range<usize>) -> Result<Vec<Self>, Fault> {
        let last = Self::new(bytes, decoder, indices.end - 1)?;
        if last.coding.stride > 1 {
            return Ok(vec![Self { place: indices.start, depth: indices.len(), ..last }]);
        }
        indices.map(|index| Self::new(bytes, decoder, index)).collect()
    }

    pub fn bits(&self) -> usize {
        self.coding.bits
    }

    /// Adds the cells of an area to `cells`, row by row. `convert` takes little-endian samples, and the cells of
    /// chunks that the file leaves out are `unwritten`.
    pub fn read<T: Copy + Send + Sync>(
        &self,
        Area { columns, rows }: &Area,
        unwritten: T,
        convert: impl Fn(Vec<u8>) -> Vec<T> + Sync,
        cells: &mut Vec<T>,
    ) -> Result<(), Fault> {
        let (lefts, tops) = (pieces(columns, self.chunk_size[0]), pieces(rows, self.chunk_size[1]));
        let chunks = (0..tops.len() * lefts.len()).into_par_iter().map(|index| {
            let (columns, rows) = (&lefts[index % lefts.len()], &tops[index / lefts.len()]);
            let left_out = || vec![unwritten; columns.len() * rows.len() * self.depth];
            Ok(self.samples(columns, rows)?.map_or_else(left_out, &convert))
        });
        // In order, so that the fault reported does not depend on the threads.
        let chunks = chunks.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>, Fault>>()?;
        for (rows, chunks) in tops.iter().zip(chunks.chunks(lefts.len())) {
            for y in 0..rows.len() {
                for (columns, chunk) in lefts.iter().zip(chunks) {
                    let length = columns.len() * self.depth;
                    cells.extend_from_slice(&chunk[y * length..][..length]);
                }
            }
        }
        Ok(())
    }

    /// The samples of an area within one chunk, or nothing if the file leaves it out.
    fn samples(&self, columns: &Range<usize>, rows: &Range<usize>) -> Result<Option<Vec<u8>>, Fault> {
        let [across, down] = self.chunk_size;
        let chunk =
            self.chunks.get(rows.start / down * self.chunks_across + columns.start / across).ok_or_else(too_short)?;
        if chunk.is_empty() {
            return Ok(None);
        }
        let decoded = self.coding.decode(chunk, rows.start % down + rows.len())?;
        let (size, stride) = (self.coding.sample_bytes(), self.coding.stride);
        let taken = size * self.depth;
        if stride == self.depth && decoded.len() == columns.len() * rows.len() * taken {
            return Ok(Some(decoded));
        }
        let mut samples = Vec::with_capacity(columns.len() * rows.len() * taken);
        for row in decoded.chunks(across * stride * size).skip(rows.start % down) {
            let pixels = row.chunks(stride * size).skip(columns.start % across).take(columns.len());
            pixels.for_each(|pixel| samples.extend_from_slice(&pixel[self.place * size..][..taken]));
        }
        Ok(Some(samples))
    }
}

fn kind(format: usize, bits: usize) -> Result<Kind, Fault> {
    Ok(match (format, bits) {
        (1, 1..=8) => Kind::U8,
        (1, 9..=16) => Kind::U16,
        (1, 32) => Kind::U32,
        (1, 64) => Kind::U64,
        (2, 8) => Kind::I8,
        (2, 16) => Kind::I16,
        (2, 32) => Kind::I32,
        (2, 64) => Kind::I64,
        (3, 16) => Kind::F16,
        (3, 32) => Kind::F32,
        (3, 64) => Kind::F64,
        _ => return Err(Fault::new(format!("its kind of {bits}-bit sample cannot be read; save it as 32-bit floats"))),
    })
}

fn chunks<'a>(bytes: &'a [u8], decoder: &mut Decoder) -> Result<Vec<&'a [u8]>, Fault> {
    let tags = match decoder.get_chunk_type() {
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
    };
    let [offsets, lengths] = tags.map(|tag| decoder.get_tag_u64_vec(tag).map_err(Fault::damaged));
    let chunk = |(offset, length): (u64, u64)| bytes.get(offset.try_into().ok()?..)?.get(..length.try_into().ok()?);
    offsets?.into_iter().zip(lengths?).map(|place| chunk(place).ok_or_else(too_short)).collect()
}

/// Cuts a range at the multiples of `size`.
fn pieces(cells: &Range<usize>, size: usize) -> Vec<Range<usize>> {
    let piece = |index: usize| cells.start.max(index * size)..cells.end.min((index + 1) * size);
    (cells.start / size..cells.end.div_ceil(size)).map(piece).collect()
}
