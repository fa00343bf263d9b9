//! One band of a TIFF, decoded a few tiles or strips at a time.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;

use rayon::prelude::*;
use tiff::TiffError;
use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;

use crate::error::Fault;
use crate::limits;
use crate::raster::reduce::Area;

pub(super) type Decoder<'a> = tiff::decoder::Decoder<AsGrey<'a>>;

pub(super) fn decoder(bytes: &[u8]) -> Result<Decoder<'_>, Fault> {
    decoder_of(bytes, 0, None)
}

fn decoder_of(bytes: &[u8], image: usize, interpretation_at: Option<u64>) -> Result<Decoder<'_>, Fault> {
    let mut most = Limits::default();
    most.decoding_buffer_size = limits::BLOCK_CELLS.most as usize * size_of::<f32>();
    most.intermediate_buffer_size = most.decoding_buffer_size;
    let source = AsGrey { file: Cursor::new(bytes), interpretation_at };
    let mut decoder = Decoder::new(source).map_err(undecodable)?.with_limits(most);
    if image > 0 {
        decoder.seek_to_image(image).map_err(undecodable)?;
    }
    Ok(decoder)
}

fn undecodable(error: TiffError) -> Fault {
    match error {
        TiffError::UnsupportedError(what) => {
            Fault::new(format!("this kind of TIFF cannot be read ({what}); save it with Deflate or LZW"))
        }
        _ => Fault::damaged(error),
    }
}

/// Presents an image as plain grey, so that the library gives a palette's indices and a mask's bits as stored.
pub(super) struct AsGrey<'a> {
    file: Cursor<&'a [u8]>,
    /// The low byte of the photometric interpretation.
    interpretation_at: Option<u64>,
}

impl Read for AsGrey<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const BLACK_IS_ZERO: u8 = 1;
        let (start, length) = (self.file.position(), self.file.read(buffer)?);
        if let Some(at) = self.interpretation_at.filter(|at| (start..self.file.position()).contains(at)) {
            buffer[(at - start) as usize] = BLACK_IS_ZERO;
        }
        Ok(length)
    }
}

impl Seek for AsGrey<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

fn find_interpretation(bytes: &[u8], directory: u64) -> Option<u64> {
    let (is_big_endian, is_big_tiff) = (bytes[0] == b'M', bytes[2..4].contains(&43));
    let (count_bytes, entry_bytes, value_at) = if is_big_tiff { (8, 20, 12) } else { (2, 12, 8) };
    let tag = Tag::PhotometricInterpretation.to_u16();
    let tag = if is_big_endian { tag.to_be_bytes() } else { tag.to_le_bytes() };
    let first = usize::try_from(directory).ok()?.checked_add(count_bytes)?;
    let index = bytes.get(first..)?.chunks(entry_bytes).position(|entry| entry.starts_with(&tag))?;
    Some((first + index * entry_bytes + value_at + usize::from(is_big_endian)) as u64)
}

/// The sample types that are kept as they are.
pub(super) enum Kind {
    U8,
    I16,
    Other,
}

pub(super) struct Band<'a> {
    pub kind: Kind,
    pub chunk_size: [usize; 2],
    bytes: &'a [u8],
    image: usize,
    interpretation_at: Option<u64>,
    width: usize,
    bits: usize,
    /// The samples from one pixel to the next in a chunk, and where this band's is among them.
    stride: usize,
    place: usize,
    /// Bands that are stored apart follow each other.
    first_chunk: usize,
    /// A sparse file gives no bytes to a chunk with no data.
    chunk_lengths: Vec<u64>,
}

impl<'a> Band<'a> {
    pub fn new(bytes: &'a [u8], image: usize, index: usize) -> Result<Self, Fault> {
        let mut decoder = decoder_of(bytes, image, None)?;
        let mut first_of =
            |tag| decoder.get_tag_u16_vec(tag).ok().and_then(|values| values.first().copied()).map_or(1, usize::from);
        let [bits, format, bands, planar] =
            [Tag::BitsPerSample, Tag::SampleFormat, Tag::SamplesPerPixel, Tag::PlanarConfiguration].map(&mut first_of);
        if !bits.is_power_of_two() {
            return Err(Fault::new(format!(
                "it has {bits} bits a sample, which cannot be read; save it with 16 or 32"
            )));
        }
        let kind = match (format, bits) {
            (1, ..=8) => Kind::U8,
            (2, 16) => Kind::I16,
            _ => Kind::Other,
        };
        let lengths =
            decoder.get_tag_u64_vec(Tag::TileByteCounts).or_else(|_| decoder.get_tag_u64_vec(Tag::StripByteCounts));
        let chunk_lengths = lengths.map_err(undecodable)?;
        let (stride, place, first_chunk) =
            if planar == 2 { (1, 0, index * chunk_lengths.len() / bands.max(1)) } else { (bands, index, 0) };
        let ((width, height), (across, down)) =
            (decoder.dimensions().map_err(undecodable)?, decoder.chunk_dimensions());
        let chunk_size = [across.min(width), down.min(height)].map(|side| side.max(1) as usize);
        limits::BLOCK_CELLS.check(chunk_size[0] as u128 * chunk_size[1] as u128 * stride as u128)?;
        let interpretation_at = decoder.ifd_pointer().and_then(|directory| find_interpretation(bytes, directory.0));
        let width = width as usize;
        Ok(Self {
            kind,
            chunk_size,
            bytes,
            image,
            interpretation_at,
            width,
            bits,
            stride,
            place,
            first_chunk,
            chunk_lengths,
        })
    }

    /// Adds the cells of an area to `cells`, row by row. Those of chunks that the file leaves out are `unwritten`.
    pub fn read<T: Copy + Send + Sync>(
        &self,
        Area { columns, rows }: &Area,
        unwritten: T,
        convert: impl Fn(DecodingResult) -> Vec<T> + Sync,
        cells: &mut Vec<T>,
    ) -> Result<(), Fault> {
        let [across, down] = self.chunk_size;
        let (lefts, tops) = (pieces(columns, across), pieces(rows, down));
        let areas: Vec<Area> = tops
            .iter()
            .flat_map(|rows| lefts.iter().map(|columns| Area { columns: columns.clone(), rows: rows.clone() }))
            .collect();
        // A decoder parses the whole directory, so each thread makes only one.
        let shares = areas.par_chunks(areas.len().div_ceil(rayon::current_num_threads())).map(|areas| {
            let mut decoder = decoder_of(self.bytes, self.image, self.interpretation_at)?;
            areas.iter().map(|area| self.read_chunk(&mut decoder, area, unwritten, &convert)).collect()
        });
        let chunks: Vec<Vec<T>> = shares
            .collect::<Vec<Result<Vec<_>, Fault>>>()
            .into_iter()
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .flatten()
            .collect();
        for (rows, chunks) in tops.iter().zip(chunks.chunks(lefts.len())) {
            for y in 0..rows.len() {
                for (columns, chunk) in lefts.iter().zip(chunks) {
                    cells.extend_from_slice(&chunk[y * columns.len()..][..columns.len()]);
                }
            }
        }
        Ok(())
    }

    /// The cells of an area that lies within one chunk.
    fn read_chunk<T: Copy>(
        &self,
        decoder: &mut Decoder,
        Area { columns, rows }: &Area,
        unwritten: T,
        convert: impl Fn(DecodingResult) -> Vec<T>,
    ) -> Result<Vec<T>, Fault> {
        let [across, down] = self.chunk_size;
        let index = self.first_chunk + rows.start / down * self.width.div_ceil(across) + columns.start / across;
        let size = columns.len() * rows.len();
        if self.chunk_lengths.get(index) == Some(&0) {
            return Ok(vec![unwritten; size]);
        }
        let row_samples = across.min(self.width - columns.start / across * across) * self.stride;
        let chunk = convert(match decoder.read_chunk(index as u32).map_err(undecodable)? {
            DecodingResult::U8(packed) if self.bits < 8 => DecodingResult::U8(unpack(&packed, self.bits, row_samples)),
            whole => whole,
        });
        if self.stride == 1 && chunk.len() == size {
            return Ok(chunk);
        }
        let mut cells = Vec::with_capacity(size);
        for row in chunk.chunks_exact(row_samples).skip(rows.start % down).take(rows.len()) {
            cells.extend(
                row[columns.start % across * self.stride + self.place..]
                    .iter()
                    .step_by(self.stride)
                    .take(columns.len()),
            );
        }
        if cells.len() == size { Ok(cells) } else { Err(Fault::damaged("a tile is too short")) }
    }
}

/// Cuts a range at the multiples of `size`.
fn pieces(cells: &Range<usize>, size: usize) -> Vec<Range<usize>> {
    let piece = |index: usize| cells.start.max(index * size)..cells.end.min((index + 1) * size);
    (cells.start / size..cells.end.div_ceil(size)).map(piece).collect()
}

/// Samples of under eight bits fill each byte from the top, and each row starts on a new byte.
fn unpack(packed: &[u8], bits: usize, row_samples: usize) -> Vec<u8> {
    let sample = |row: &[u8], bit: usize| (row[bit / 8] << (bit % 8)) >> (8 - bits);
    let rows = packed.chunks_exact((row_samples * bits).div_ceil(8));
    rows.flat_map(|row| (0..row_samples).map(move |index| sample(row, index * bits))).collect()
}
