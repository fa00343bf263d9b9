//! The readers, through the public API. `tests/files/make.py` says what each file there holds.

mod archives;
mod damage;
mod drawings;
mod embedded;
mod geopackages;
mod globes;
mod images;
mod mistakes;
mod planes;
mod rasters;
mod shapes;
mod tables;
mod vectors;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use marchland_formats::{Data, Features, File, Geometry, Options, Point, Raster, open, read};
use proptest::test_runner::{Config, RngSeed};
use zip::write::SimpleFileOptions;

fn path_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name)
}

fn fixture(name: &str) -> Vec<File> {
    open(&path_of(name)).unwrap()
}

fn file(name: &str, content: impl AsRef<[u8]>) -> Vec<File> {
    vec![File::new(name, content.as_ref().to_vec())]
}

fn zipped(members: &[File]) -> Vec<File> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for member in members {
        archive.start_file(&member.name, SimpleFileOptions::default()).unwrap();
        archive.write_all(&member.bytes).unwrap();
    }
    file("data.zip", archive.finish().unwrap().into_inner())
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn none() -> Options {
    Options::default()
}

fn flat() -> Options {
    Options { flat: true, ..none() }
}

fn layer(name: &str) -> Options {
    Options { layer: Some(name.into()), ..none() }
}

fn features(files: &[File], options: &Options) -> Features {
    let Data::Features(features) = read(files, options).unwrap().data else { panic!("no features") };
    features
}

fn raster(files: &[File], options: &Options) -> Raster {
    let Data::Raster(raster) = read(files, options).unwrap().data else { panic!("no raster") };
    raster
}

#[track_caller]
fn assert_refused(files: &[File], options: &Options, expected: &str) {
    let message = read(files, options).unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

fn value_at(raster: &Raster, [lon, lat]: Point) -> Option<f32> {
    raster.get(((lon - raster.west) / raster.cell_width) as usize, ((raster.north - lat) / raster.cell_height) as usize)
}

fn polygons(shape: &Geometry) -> &[Vec<Vec<Point>>] {
    let Geometry::Polygons(polygons) = shape else { panic!("no polygons in {shape:?}") };
    polygons
}

/// In square degrees. Rings that turn the wrong way count against it.
fn area(shape: &Geometry) -> f64 {
    let sides = polygons(shape).iter().flatten().flat_map(|ring| ring.windows(2));
    sides.map(|side| (side[0][0] - side[1][0]) * (side[0][1] + side[1][1]) / 2.0).sum()
}

/// The same cases on every run. `PROPTEST_CASES` asks for more.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
