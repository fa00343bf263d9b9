//! From the bytes of a tile or strip to little-endian samples.
//!
//! The `tiff` crate reads only the tags. Its own decoding refuses palettes and masks, and fails on some sound LZW
//! tiles at the edge of an image.

use std::io::Read;

use super::lerc;
use crate::error::Fault;

/// The compression whose samples always come out as 64-bit floats.
pub(super) const LERC: usize = 34887;
/// Four times what the strongest preset of LZMA needs.
const LZMA_KIB: u32 = 1 << 18;

pub(super) struct Coding {
    pub compression: usize,
    pub lerc_wrapping: u32,
    pub predictor: usize,
    pub is_big_endian: bool,
    pub bits: usize,
    /// The samples in a pixel, and in a row.
    pub stride: usize,
    pub row_samples: usize,
}

impl Coding {
    pub fn sample_bytes(&self) -> usize {
        self.bits.div_ceil(8)
    }

    /// The first `rows` rows of a chunk.
    pub fn decode(&self, chunk: &[u8], rows: usize) -> Result<Vec<u8>, Fault> {
        if self.compression == LERC {
            return lerc::decode(chunk, self.lerc_wrapping, [self.row_samples, rows * self.row_samples]);
        }
        let (size, row_bytes) = (self.sample_bytes(), (self.row_samples * self.bits).div_ceil(8));
        let mut bytes = self.decompress(chunk, rows * row_bytes)?;
        if !self.bits.is_multiple_of(8) {
            return Ok(bytes.chunks(row_bytes).flat_map(|row| self.unpack(row)).collect());
        }
        if self.is_big_endian && self.predictor != 3 {
            bytes.chunks_mut(size).for_each(<[u8]>::reverse);
        }
        for row in bytes.chunks_mut(row_bytes) {
            match (self.predictor, size) {
                (1, _) => break,
                (2, 1) => add_up::<1>(row, self.stride),
                (2, 2) => add_up::<2>(row, self.stride),
                (2, 4) => add_up::<4>(row, self.stride),
                (2, 8) => add_up::<8>(row, self.stride),
                (3, _) => {
                    add_up::<1>(row, self.stride);
                    interleave(row, size);
                }
                (other, _) => return Err(Fault::damaged(format!("there is no predictor {other}"))),
            }
        }
        Ok(bytes)
    }

    fn decompress(&self, chunk: &[u8], length: usize) -> Result<Vec<u8>, Fault> {
        let mut bytes = vec![0; length];
        match self.compression {
            1 => (&*chunk).read_exact(&mut bytes).map_err(Fault::damaged),
            5 => lzw(chunk, &mut bytes),
            8 | 32946 => flate2::bufread::ZlibDecoder::new(chunk).read_exact(&mut bytes).map_err(Fault::damaged),
            32773 => pack_bits(chunk, &mut bytes).ok_or_else(too_short),
            34925 => {
                let mut decoder = lzma_rust2::XzReader::new_mem_limit(chunk, false, LZMA_KIB);
                decoder.read_exact(&mut bytes).map_err(Fault::damaged)
            }
            6 | 7 | 50001 => {
                Err(Fault::new("JPEG or WebP has blurred its values; save the original with Deflate or LZW"))
            }
            50000 => {
                let mut decoder = ruzstd::decoding::StreamingDecoder::new(chunk).map_err(Fault::damaged)?;
                decoder.read_exact(&mut bytes).map_err(Fault::damaged)
            }
            other => {
                Err(Fault::new(format!("its compression, number {other}, cannot be read; save it with Deflate or LZW")))
            }
        }?;
        Ok(bytes)
    }

    /// Samples that are not whole bytes follow each other from the top bit.
    fn unpack(&self, row: &[u8]) -> impl Iterator<Item = u8> {
        (0..self.row_samples * self.bits).step_by(self.bits).flat_map(move |bit| {
            let around = u32::from_be_bytes([0, 1, 2, 3].map(|next| row.get(bit / 8 + next).copied().unwrap_or(0)));
            ((around << (bit % 8)) >> (32 - self.bits)).to_le_bytes().into_iter().take(self.sample_bytes())
        })
    }
}

pub(super) fn too_short() -> Fault {
    Fault::damaged("a tile or strip is too short")
}

fn lzw(mut chunk: &[u8], mut unfilled: &mut [u8]) -> Result<(), Fault> {
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    loop {
        let step = decoder.decode_bytes(chunk, unfilled);
        (chunk, unfilled) = (&chunk[step.consumed_in..], &mut unfilled[step.consumed_out..]);
        if unfilled.is_empty() {
            return Ok(());
        }
        if !matches!(step.status.map_err(Fault::damaged)?, weezl::LzwStatus::Ok) {
            return Err(too_short());
        }
    }
}

fn pack_bits(mut chunk: &[u8], mut unfilled: &mut [u8]) -> Option<()> {
    while !unfilled.is_empty() {
        let header = *chunk.split_off_first()? as i8;
        let length = unfilled.len().min(usize::from(header.unsigned_abs()) + 1);
        match header {
            i8::MIN => {}
            -127..0 => unfilled.split_off_mut(..length)?.fill(*chunk.split_off_first()?),
            0.. => unfilled.split_off_mut(..length)?.copy_from_slice(chunk.split_off(..length)?),
        }
    }
    Some(())
}

/// Undoes the storing of each `N`-byte sample as its difference from the pixel before.
fn add_up<const N: usize>(row: &mut [u8], stride: usize) {
    let (samples, _) = row.as_chunks_mut::<N>();
    for band in 0..stride {
        let mut sum = 0u64;
        for sample in samples[band..].iter_mut().step_by(stride) {
            let mut wide = [0; 8];
            wide[..N].copy_from_slice(sample);
            sum = sum.wrapping_add(u64::from_le_bytes(wide));
            sample.copy_from_slice(&sum.to_le_bytes()[..N]);
        }
    }
}

/// The predictor for floats stores all the top bytes of a row, then all the next ones.
fn interleave(row: &mut [u8], size: usize) {
    let planes = row.to_vec();
    for (place, plane) in planes.chunks(row.len() / size).rev().enumerate() {
        row.chunks_exact_mut(size).zip(plane).for_each(|(sample, &byte)| sample[place] = byte);
    }
}
