//! PNG, BMP, WebP and plain TIFF: masks, height maps and painted maps.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::error::Fault;
use crate::format::Format;
use crate::raster::geotiff;
use crate::{Data, File, Read, limits};

/// A picture, with rows from the top. Transparency counts as dark, and colour profiles are not applied.
#[derive(Debug)]
pub struct Image {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Grey, grey and alpha, RGB, or RGBA.
    channels: usize,
    samples: Samples,
    value_range: Option<[f32; 2]>,
}

#[derive(Debug)]
pub(crate) enum Samples {
    Eight(Vec<u8>),
    Sixteen(Vec<u16>),
    /// Greys alone, from 0 to 1.
    Float(Vec<f32>),
}

impl Image {
    pub(crate) fn new([width, height]: [usize; 2], channels: usize, samples: Samples) -> Self {
        Self { width, height, channels, samples, value_range: None }
    }

    /// From numbers, with NaN for no data, which is black. Unless all are from 0 to 1, they are stretched to fit.
    pub(crate) fn of_values(size: [usize; 2], mut values: Vec<f32>) -> Self {
        let least = values.iter().copied().fold(f32::INFINITY, f32::min);
        let most = values.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        // A mask may have one value, and no data elsewhere.
        let least = if least == most { least.min(0.0) } else { least };
        let value_range = (least < 0.0 || most > 1.0).then_some([least, most]);
        let [black, white] = value_range.unwrap_or([0.0, 1.0]).map(f64::from);
        for value in &mut values {
            let grey = (f64::from(*value) - black) / (white - black);
            *value = if grey.is_nan() { 0.0 } else { grey as f32 };
        }
        Self { value_range, ..Self::new(size, 1, Samples::Float(values)) }
    }

    /// The numbers that black and white stand for, if the file holds measurements and not tones: a TIFF of signed or
    /// floating-point samples, such as heights in metres, that are not all from 0 to 1.
    pub fn value_range(&self) -> Option<[f32; 2]> {
        self.value_range
    }

    /// A pixel's red, green and blue.
    ///
    /// # Panics
    /// If the pixel is past the end of the image.
    #[inline]
    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        self.wide_rgb(x, y).map(|level| ((level + 128) / 257) as u8)
    }

    /// The red, green, blue and opacity of each pixel of a row. The colours are over black, as in [`rgb`](Self::rgb).
    pub fn row(&self, y: usize) -> Vec<[u8; 4]> {
        let span = y * self.width * self.channels..(y + 1) * self.width * self.channels;
        let slowly = |x: usize| {
            let ([red, green, blue], last) = (self.rgb(x, y), span.start + (x + 1) * self.channels - 1);
            let opacity = match &self.samples {
                _ if !self.channels.is_multiple_of(2) => u8::MAX,
                Samples::Eight(samples) => samples[last],
                Samples::Sixteen(samples) => (samples[last] >> 8) as u8,
                Samples::Float(_) => u8::MAX,
            };
            [red, green, blue, opacity]
        };
        match (&self.samples, self.channels) {
            (Samples::Eight(samples), 1) => samples[span].iter().map(|&grey| [grey, grey, grey, u8::MAX]).collect(),
            (Samples::Eight(samples), 3) => {
                samples[span].as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect()
            }
            (Samples::Eight(samples), 4) => {
                let pixels = samples[span.clone()].as_chunks::<4>().0.iter().enumerate();
                pixels.map(|(x, &pixel)| if pixel[3] == u8::MAX { pixel } else { slowly(x) }).collect()
            }
            _ => (0..self.width).map(slowly).collect(),
        }
    }

    /// A pixel's lightness, from 0 for black to 1 for white, at the file's full depth.
    ///
    /// # Panics
    /// If the pixel is past the end of the image.
    #[inline]
    pub fn grey(&self, x: usize, y: usize) -> f32 {
        if let Samples::Float(greys) = &self.samples {
            return greys[y * self.width + x];
        }
        let [red, green, blue] = self.wide_rgb(x, y);
        ((299 * red + 587 * green + 114 * blue) / 1000) as f32 / 65535.0
    }

    /// The lightness of each pixel of a row, as [`grey`](Self::grey) gives it but to eight bits if the file has no more.
    pub fn greys(&self, y: usize) -> Vec<f32> {
        let grey = |[red, green, blue, _]: [u8; 4]| {
            (299 * i32::from(red) + 587 * i32::from(green) + 114 * i32::from(blue)) as f32 / 255_000.0
        };
        match self.samples {
            Samples::Eight(_) => self.row(y).into_iter().map(grey).collect(),
            Samples::Sixteen(_) | Samples::Float(_) => (0..self.width).map(|x| self.grey(x, y)).collect(),
        }
    }

    /// On a scale of 65,535, over black.
    #[inline]
    fn wide_rgb(&self, x: usize, y: usize) -> [u32; 3] {
        let first = (y * self.width + x) * self.channels;
        let channel = |index: usize| match &self.samples {
            Samples::Eight(samples) => u32::from(samples[first + index]) * 257,
            Samples::Sixteen(samples) => u32::from(samples[first + index]),
            Samples::Float(greys) => (greys[first + index] * 65535.0).round() as u32,
        };
        let colour = if self.channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
        let has_alpha = self.channels.is_multiple_of(2);
        if has_alpha { colour.map(|level| level * channel(self.channels - 1) / 65535) } else { colour }
    }
}

/// Whether a file, read by itself with no options, is an image: a PNG, a BMP, a WebP or a TIFF with no georeferencing.
pub fn is_image(file: &File) -> bool {
    match Format::of(&file.bytes) {
        Format::Image => true,
        Format::Tiff => geotiff::is_plain(file),
        _ => false,
    }
}

pub(crate) fn read(file: &File) -> Result<Read, Fault> {
    let reader = ImageReader::new(Cursor::new(&file.bytes[..])).with_guessed_format().map_err(Fault::damaged)?;
    let decoder = reader.into_decoder().map_err(Fault::damaged)?;
    let (width, height) = decoder.dimensions();
    limits::PIXELS.check(u64::from(width) * u64::from(height))?;
    let channels = usize::from(decoder.color_type().channel_count());
    let samples = match DynamicImage::from_decoder(decoder).map_err(Fault::damaged)? {
        DynamicImage::ImageLuma16(pixels) => Samples::Sixteen(pixels.into_raw()),
        DynamicImage::ImageLumaA16(pixels) => Samples::Sixteen(pixels.into_raw()),
        DynamicImage::ImageRgb16(pixels) => Samples::Sixteen(pixels.into_raw()),
        DynamicImage::ImageRgba16(pixels) => Samples::Sixteen(pixels.into_raw()),
        eight => Samples::Eight(eight.into_bytes()),
    };
    Ok(Data::Image(Image::new([width as usize, height as usize], channels, samples)).into())
}
