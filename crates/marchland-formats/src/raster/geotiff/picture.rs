//! A TIFF as a paint program or a terrain generator saves it: a picture, which lies nowhere.

use tiff::tags::Tag;

use super::band::{Band, Kind};
use super::{Decoder, Meaning, choose_band};
use crate::error::Fault;
use crate::image::Samples;
use crate::raster::reduce::Area;
use crate::{Image, Options, limits};

// What the samples stand for, by the tag PhotometricInterpretation.
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const PALETTE: u16 = 3;
const Y_CB_CR: u16 = 6;

// What a sample after the colour is, by the tag ExtraSamples.
const PREMULTIPLIED_ALPHA: u16 = 1;
const STRAIGHT_ALPHA: u16 = 2;

const ROWS_FROM_TOP_LEFT: u16 = 1;

/// Whether its pixels are red, green and blue, and so no measurements.
pub(super) fn is_in_colour(decoder: &mut Decoder) -> bool {
    colour_model(decoder) == RGB
}

fn colour_model(decoder: &mut Decoder) -> u16 {
    decoder.get_tag_unsigned(Tag::PhotometricInterpretation).unwrap_or(BLACK_IS_ZERO)
}

pub(super) fn read(bytes: &[u8], decoder: &mut Decoder, meaning: &Meaning, options: &Options) -> Result<Image, Fault> {
    let (width, height) = decoder.dimensions().map_err(Fault::damaged)?;
    limits::PIXELS.check(u64::from(width) * u64::from(height))?;
    if decoder.get_tag_unsigned(Tag::Orientation).unwrap_or(ROWS_FROM_TOP_LEFT) != ROWS_FROM_TOP_LEFT {
        return Err(Fault::new("its pixels are stored turned or mirrored; open it and save it as PNG"));
    }
    let model = colour_model(decoder);
    let colours = match model {
        WHITE_IS_ZERO | BLACK_IS_ZERO | PALETTE => 1,
        RGB => 3,
        Y_CB_CR => return Err(Fault::new("JPEG has blurred its colours; save the original as PNG")),
        _ => return Err(Fault::new("its colours are CMYK or Lab; convert it to RGB or grey, and save it again")),
    };
    let extra = decoder.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default().first().copied();
    let has_alpha = matches!(extra, Some(PREMULTIPLIED_ALPHA | STRAIGHT_ALPHA)) && model != PALETTE;
    let samples_per_pixel = usize::from(decoder.get_tag_unsigned::<u16>(Tag::SamplesPerPixel).unwrap_or(1));
    // Some writers do not say that the fourth sample is opacity.
    let has_alpha = has_alpha || (model == RGB && extra.is_none() && samples_per_pixel == 4);
    let first = if colours == 1 && !has_alpha { choose_band(decoder, options)?.0 } else { 0 };

    let (size, channels) = ([width as usize, height as usize], colours + usize::from(has_alpha));
    let bands = Band::several(bytes, decoder, first..first + channels)?;
    let (kind, bits) = (bands[0].kind, bands[0].bits());
    let is_grey = channels == 1 && model == BLACK_IS_ZERO;
    let holds_tones = !is_grey || (meaning.scale == 1.0 && meaning.offset == 0.0);
    let samples = match kind {
        Kind::U8 if holds_tones => {
            let no_data = meaning.whole_no_data().filter(|_| is_grey);
            Samples::Eight(pixels(&bands, size, |bytes| blacken(bytes, no_data))?)
        }
        Kind::U16 if holds_tones => {
            let no_data = meaning.whole_no_data().filter(|_| is_grey);
            Samples::Sixteen(pixels(&bands, size, |bytes| blacken(words(&bytes), no_data))?)
        }
        _ if has_alpha || colours > 1 => {
            return Err(Fault::new("its colours are signed or over 16 bits deep; save it with 8 or 16 bits"));
        }
        _ => return Ok(Image::of_values(size, pixels(&bands, size, |bytes| meaning.values(kind, &bytes))?)),
    };
    if model == PALETTE {
        return Ok(Image::new(size, 3, look_up(&samples, decoder)?));
    }
    let tones = Tones { bits, channels, is_inverted: model == WHITE_IS_ZERO, extra };
    let samples = match samples {
        Samples::Eight(levels) => Samples::Eight(tones.restore(levels, u8::MAX)),
        Samples::Sixteen(levels) => Samples::Sixteen(tones.restore(levels, u16::MAX)),
        other => other,
    };
    Ok(Image::new(size, channels, samples))
}

/// A cell with no data counts as dark, as a transparent one does.
fn blacken<T: Copy + Default + PartialEq>(levels: Vec<T>, no_data: Option<T>) -> Vec<T> {
    levels.into_iter().map(|level| if Some(level) == no_data { T::default() } else { level }).collect()
}

fn words(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect()
}

/// Every sample of `bands`, pixel by pixel.
fn pixels<T: Copy + Default + Send + Sync>(
    bands: &[Band],
    [width, height]: [usize; 2],
    convert: impl Fn(Vec<u8>) -> Vec<T> + Sync,
) -> Result<Vec<T>, Fault> {
    /// A few strips at a time keep the cores busy, and never hold the picture twice.
    const LEAST_ROWS_AT_ONCE: usize = 256;
    let rows_at_once = LEAST_ROWS_AT_ONCE.next_multiple_of(bands[0].chunk_size[1]);
    let mut samples = Vec::new();
    for top in (0..height).step_by(rows_at_once) {
        let area = Area { columns: 0..width, rows: top..height.min(top + rows_at_once) };
        if let [interleaved] = bands {
            interleaved.read(&area, T::default(), &convert, &mut samples)?;
            continue;
        }
        let mut planes = vec![Vec::new(); bands.len()];
        for (band, plane) in bands.iter().zip(&mut planes) {
            band.read(&area, T::default(), &convert, plane)?;
        }
        for pixel in 0..planes[0].len() {
            samples.extend(planes.iter().map(|plane| plane[pixel]));
        }
    }
    Ok(samples)
}

/// The colours of a palette's indices. The tag lists every red, then every green, then every blue.
fn look_up(indices: &Samples, decoder: &mut Decoder) -> Result<Samples, Fault> {
    let Samples::Eight(indices) = indices else {
        return Err(Fault::new("its palette has over 256 colours; convert it to RGB, and save it again"));
    };
    let levels = decoder.get_tag_u16_vec(Tag::ColorMap).map_err(Fault::damaged)?;
    let count = levels.len() / 3;
    let mut palette = [[0; 3]; 256];
    for (index, colour) in palette.iter_mut().enumerate().take(count) {
        *colour = [0, 1, 2].map(|channel| (levels[channel * count + index] >> 8) as u8);
    }
    Ok(Samples::Eight(indices.iter().flat_map(|&index| palette[usize::from(index)]).collect()))
}

/// How stored levels differ from those of an [`Image`].
struct Tones {
    bits: usize,
    channels: usize,
    is_inverted: bool,
    extra: Option<u16>,
}

impl Tones {
    fn restore<T: Copy + Into<u32> + TryFrom<u32>>(&self, mut levels: Vec<T>, white: T) -> Vec<T> {
        let (full, stored_full) = (white.into(), (1 << self.bits) - 1);
        let level = |wide: u32| T::try_from(wide).unwrap_or(white);
        if stored_full != full {
            for stored in &mut levels {
                *stored = level((*stored).into() * full / stored_full);
            }
        }
        if self.is_inverted {
            for grey in levels.iter_mut().step_by(self.channels) {
                *grey = level(full - (*grey).into());
            }
        }
        if self.extra == Some(PREMULTIPLIED_ALPHA) {
            for pixel in levels.chunks_mut(self.channels) {
                let Some((opacity, colour)) = pixel.split_last_mut() else { continue };
                let opacity = (*opacity).into().max(1);
                for channel in colour {
                    *channel = level((*channel).into() * full / opacity);
                }
            }
        }
        levels
    }
}
