//! PNG and BMP: masks, height maps and painted maps.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::error::Fault;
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
}

#[derive(Debug)]
enum Samples {
    Eight(Vec<u8>),
    Sixteen(Vec<u16>),
}

impl Image {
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
            Samples::Sixteen(_) => (0..self.width).map(|x| self.grey(x, y)).collect(),
        }
    }

    /// On a scale of 65,535, over black.
    #[inline]
    fn wide_rgb(&self, x: usize, y: usize) -> [u32; 3] {
        let first = (y * self.width + x) * self.channels;
        let channel = |index: usize| match &self.samples {
            Samples::Eight(samples) => u32::from(samples[first + index]) * 257,
            Samples::Sixteen(samples) => u32::from(samples[first + index]),
        };
        let colour = if self.channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
        let has_alpha = self.channels.is_multiple_of(2);
        if has_alpha { colour.map(|level| level * channel(self.channels - 1) / 65535) } else { colour }
    }
}

/// Whether a file is a PNG or a BMP.
pub fn is_image(file: &File) -> bool {
    crate::Format::of(&file.bytes) == crate::Format::Image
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
    Ok(Data::Image(Image { width: width as usize, height: height as usize, channels, samples }).into())
}
