//! The steps of `scripts/build-studio` that a shell cannot take.

use std::fs::File;
use std::io::BufReader;

use anyhow::{Context, Result, bail, ensure};
use jpeg_encoder::{ColorType, Encoder};
use wasm_bindgen_cli_support::Bindgen;

const QUALITY: u8 = 80;

fn main() -> Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [step, module, folder] if step == "bind" => bind(module, folder),
        [step, png, jpeg] if step == "jpeg" => to_jpeg(png, jpeg),
        _ => bail!("usage: studio-tool bind WASM DIR | jpeg PNG JPEG"),
    }
}

/// `wasm-bindgen --target web`, in the version that `Cargo.lock` has, which must be that of the library.
fn bind(module: &str, folder: &str) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("bindings").web(true)?;
    bindgen.typescript(false).remove_name_section(true).remove_producers_section(true).generate(folder)
}

/// A preview is a fifth of its size as a JPEG.
fn to_jpeg(png: &str, jpeg: &str) -> Result<()> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(png)?)).read_info()?;
    let mut pixels = vec![0; reader.output_buffer_size().context("the picture is too large")?];
    let frame = reader.next_frame(&mut pixels)?;
    ensure!(frame.color_type == png::ColorType::Rgb, "{png} is not in RGB");
    let encoder = Encoder::new_file(jpeg, QUALITY)?;
    Ok(encoder.encode(&pixels, frame.width.try_into()?, frame.height.try_into()?, ColorType::Rgb)?)
}
