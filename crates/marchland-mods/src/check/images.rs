//! Reading a mod's images, as strictly as the games do.

use std::error::Error;
use std::io::Cursor;

use marchland_geo::{Pixel, Row, Runs};
use marchland_paradox::Spot;
use png::{BitDepth, ColorType};

use super::inspector::Inspector;

const MOST_PIXELS: u64 = 1 << 29;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Rgb,
    Rgba,
    Indexed,
    /// Of 8 or 16 bits.
    Grey,
}

pub(super) struct Image {
    pub at: Spot,
    pub size: [u32; 2],
    /// Of a bitmap: blue, green, red and a spare byte.
    pub palette: Vec<[u8; 4]>,
    pub pixel_bytes: usize,
    /// Rows from the top.
    bytes: Vec<u8>,
}

impl Image {
    /// Reads an image that must have a layout, and perhaps a size.
    pub fn read(inspector: &mut Inspector, file: &str, layout: Layout, size: Option<[u32; 2]>) -> Option<Self> {
        let (bytes, at) = (inspector.bytes(file)?, Spot::of(file));
        let decode = if file.ends_with(".bmp") { Self::from_bmp } else { Self::from_png };
        let image =
            decode(&bytes, layout, at.clone()).inspect_err(|it| inspector.fault("image_format", &at, it)).ok()?;
        if let Some([width, height]) = size.filter(|&size| size != image.size) {
            let [found_width, found_height] = image.size;
            inspector.fault(
                "image_size",
                &at,
                format_args!("it is {found_width} × {found_height}, not {width} × {height}"),
            );
            return None;
        }
        Some(image)
    }

    fn from_png(file: &[u8], layout: Layout, at: Spot) -> Result<Self, Box<dyn Error>> {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
        let size = sane(reader.info().size().into())?;
        let pixel_bytes = reader.info().bytes_per_pixel();
        match (layout, reader.output_color_type()) {
            (Layout::Rgb, (ColorType::Rgb, BitDepth::Eight))
            | (Layout::Rgba, (ColorType::Rgba, BitDepth::Eight))
            | (Layout::Indexed, (ColorType::Indexed, BitDepth::Eight))
            | (Layout::Grey, (ColorType::Grayscale, BitDepth::Eight | BitDepth::Sixteen)) => {}
            (_, (colour, depth)) => {
                return Err(format!("it is {}-bit {colour:?}, and must be 8-bit {layout:?}", depth as u8).into());
            }
        }
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
        reader.next_frame(&mut bytes)?;
        Ok(Self { at, size, palette: Vec::new(), pixel_bytes, bytes })
    }

    fn from_bmp(file: &[u8], layout: Layout, at: Spot) -> Result<Self, Box<dyn Error>> {
        let header = file.strip_prefix(b"BM").and_then(|rest| rest.get(8..32)).ok_or("it is not a bitmap")?;
        let [start, length, width, height, planes_and_bits, compression] =
            std::array::from_fn(|field| u32::from_le_bytes(header.as_chunks().0[field]));
        let pixel_bytes = match layout {
            Layout::Rgba => 4,
            Layout::Rgb => 3,
            Layout::Indexed | Layout::Grey => 1,
        };
        let rules = [
            (length == 40, "its header must be the 40-byte one: save it without colour space information".to_owned()),
            (planes_and_bits >> 16 == 8 * pixel_bytes, format!("it must have {} bits a pixel", 8 * pixel_bytes)),
            (compression == 0, "it must not be compressed".to_owned()),
            (height.cast_signed() > 0, "its rows must run from the bottom up".to_owned()),
        ];
        if let Some((_, broken)) = rules.into_iter().find(|(holds, _)| !holds) {
            return Err(broken.into());
        }
        let (size, row_bytes) = (sane([width, height])?, width as usize * pixel_bytes as usize);
        let (start, stride) = (start as usize, row_bytes.next_multiple_of(4));
        let rows = file.get(start..start + stride * height as usize).ok_or("it is cut short")?;
        let bytes = rows.chunks(stride).rev().map(|row| &row[..row_bytes]).collect::<Vec<_>>().concat();
        let mut image = Self { at, size, palette: Vec::new(), pixel_bytes: pixel_bytes as usize, bytes };
        image.palette = file.get(54..start).unwrap_or_default().as_chunks().0.to_vec();
        if layout == Layout::Rgb {
            for pixel in image.bytes.as_chunks_mut::<3>().0.iter_mut() {
                pixel.reverse();
            }
        }
        Ok(image)
    }

    pub fn row(&self, y: u32) -> &[u8] {
        let row_bytes = self.size[0] as usize * self.pixel_bytes;
        &self.bytes[y as usize * row_bytes..][..row_bytes]
    }

    pub fn pixel(&self, [x, y]: Pixel) -> &[u8] {
        &self.row(y)[x as usize * self.pixel_bytes..][..self.pixel_bytes]
    }

    /// A grey pixel, from 0 to 1.
    pub fn brightness(&self, pixel: Pixel) -> f64 {
        match *self.pixel(pixel) {
            [high, low] => f64::from(u16::from_be_bytes([high, low])) / 65_535.0,
            ref bytes => f64::from(bytes[0]) / 255.0,
        }
    }

    /// The image as runs, where a pixel has `N` bytes.
    pub fn runs<const N: usize>(&self) -> Runs<[u8; N]> {
        let (bytes, width) = (self.bytes.as_chunks::<N>().0, self.size[0] as usize);
        Runs::from_fn(self.size, |y| bytes[y as usize * width..][..width].iter().copied().collect::<Row<_>>())
    }
}

/// Checks that a texture, if the mod has it, is one. The game stretches one of another size.
pub(super) fn check_texture(inspector: &mut Inspector, file: &str, [width, height]: [u32; 2]) -> Option<()> {
    let (bytes, at) = (inspector.has(file).then(|| inspector.bytes(file))??, Spot::of(file));
    match bytes.strip_prefix(b"DDS ").and_then(|rest| rest.get(8..16)) {
        Some(sides) if sides == [height, width].map(u32::to_le_bytes).as_flattened() => {}
        Some(_) => {
            inspector.report("image_size", &at, None, format_args!("it should be {width} × {height}")).make_mild()
        }
        None => inspector.fault("image_format", &at, "it is not a DirectDraw texture"),
    }
    Some(())
}

fn sane(size @ [width, height]: [u32; 2]) -> Result<[u32; 2], String> {
    let pixels = u64::from(width) * u64::from(height);
    (1..=MOST_PIXELS).contains(&pixels).then_some(size).ok_or(format!("{width} × {height} is no size for a map"))
}
