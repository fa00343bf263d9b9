//! DirectDraw textures, uncompressed and without mipmaps.

use marchland_geo::{Pixel, Raster};

/// Capabilities, height, width, pitch and pixel format are given.
const HAS_FIELDS: u32 = 0x100f;
const RGB_WITH_ALPHA: u32 = 0x41;
const IS_TEXTURE: u32 = 0x1000;

pub(crate) fn encode([width, height]: [u32; 2], rgba: impl Fn(Pixel) -> [u8; 4] + Sync) -> Vec<u8> {
    let mut header = [0; 31];
    header[..5].copy_from_slice(&[124, HAS_FIELDS, height, width, 4 * width]);
    header[18..27].copy_from_slice(&[32, RGB_WITH_ALPHA, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000, IS_TEXTURE]);
    let pixels = Raster::from_fn([width, height], |pixel| {
        let [red, green, blue, alpha] = rgba(pixel);
        [blue, green, red, alpha]
    });
    [b"DDS ", header.map(u32::to_le_bytes).as_flattened(), pixels.cells().as_flattened()].concat()
}

/// A picture with the same alpha all over.
pub(crate) fn of_picture(picture: &Raster<[u8; 3]>, alpha: u8) -> Vec<u8> {
    encode(picture.size(), |pixel| [picture[pixel][0], picture[pixel][1], picture[pixel][2], alpha])
}
