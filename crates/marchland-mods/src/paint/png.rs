//! PNG images in the layouts that a package has no use for.

use std::io::Write;

use marchland_geo::Runs;
use marchland_package::image::{self, Layout};
use png::{ColorType, DeflateCompression, Encoder, Filter};

use crate::world::World;

/// The provinces, each in its colour.
pub(crate) fn provinces(world: &World) -> Vec<u8> {
    let colours = world.painted(|province| province.colour.0);
    let fill = colours.mapped(|colour| colour);
    image::encode(colours.size(), Layout::Rgb, |y, bytes| fill(y, bytes.as_chunks_mut().0))
}

pub(crate) fn indexed(indices: &Runs<u8>, palette: &[[u8; 3]; 256]) -> Vec<u8> {
    encode(indices.size(), ColorType::Indexed, palette.as_flattened(), indices.mapped(|index| index))
}

pub(crate) fn grey(size: [u32; 2], fill: impl Fn(u32, &mut [u8])) -> Vec<u8> {
    encode(size, ColorType::Grayscale, &[], fill)
}

pub(crate) fn rgba(size: [u32; 2], pixel: impl Fn([u32; 2]) -> [u8; 4]) -> Vec<u8> {
    encode(size, ColorType::Rgba, &[], |y, row| {
        for (x, bytes) in (0..).zip(row.as_chunks_mut().0) {
            *bytes = pixel([x, y]);
        }
    })
}

fn encode([width, height]: [u32; 2], colour: ColorType, palette: &[u8], fill: impl Fn(u32, &mut [u8])) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    // The other compressors depend on the processor, and on which crates are built alongside.
    encoder.set_deflate_compression(DeflateCompression::FdeflateUltraFast);
    encoder.set_filter(Filter::Up);
    let written = encoder.write_header().and_then(|mut writer| {
        let mut stream = writer.stream_writer_with_size(1 << 20)?;
        let mut row = vec![0; width as usize * colour.samples()];
        for y in 0..height {
            fill(y, &mut row);
            stream.write_all(&row)?;
        }
        stream.finish()?;
        writer.finish()
    });
    written.expect("an image with pixels can be written to memory");
    file
}
