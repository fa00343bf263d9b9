//! Any bytes are read or refused, and what is read keeps the crate's promises. From the crate's folder:
//!
//! ```text
//! mkdir -p fuzz/corpus/read
//! cargo fuzz run --sanitizer none read fuzz/corpus/read tests/files -- -max_len=8192 -timeout=10
//! ```

#![no_main]

use marchland_formats::{Data, Features, File, Geometry, Options, Point, read};

macro_rules! fixture {
    ($name:literal) => {
        File::new($name, &include_bytes!(concat!("../../tests/files/", $name))[..])
    };
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options {
        wanted: vec!["name".into()],
        year: Some(1025),
        bounds: Some([10.0, 40.0, 22.0, 50.0]),
        // The length chooses, so that a sound file is a seed as it stands.
        cell_degrees: bytes.len().is_multiple_of(2).then_some(1.5),
        window: bytes.len().is_multiple_of(3).then_some([12.0, 42.0, 19.0, 47.0]),
        flat: bytes.len().is_multiple_of(5) || bytes.windows(4).any(|start| start == b"<svg"),
        lenient: bytes.len().is_multiple_of(7),
        ..Options::default()
    };
    match read(&source_with(bytes), &options).map(|read| read.data) {
        Ok(Data::Features(features)) => check(&features),
        Ok(Data::Raster(raster)) => assert!(!raster.get(raster.width - 1, raster.height - 1).is_some_and(f32::is_nan)),
        Ok(Data::Image(image)) => assert!(image.grey(image.width - 1, image.height - 1) <= 1.0),
        Err(_) => {}
    }
});

/// A companion is read only beside its main file, so the bytes take the place of the part that they look like.
fn source_with(bytes: &[u8]) -> Vec<File> {
    let own = |name: &str| File::new(name, bytes.to_vec());
    match bytes {
        [0, 0, 0x27, 0x0a, ..] if bytes.len() < 120 => vec![fixture!("units.shp"), fixture!("units.dbf"), own("a.shx")],
        [0, 0, 0x27, 0x0a, ..] if bytes.len() % 2 == 1 => {
            vec![own("a.shp"), fixture!("units.dbf"), fixture!("units.cpg")]
        }
        [0, 0, 0x27, 0x0a, ..] => {
            vec![own("a.shp"), fixture!("units.dbf"), fixture!("units.cpg"), fixture!("units.prj")]
        }
        [3, ..] => vec![fixture!("units.shp"), own("a.dbf"), fixture!("units.cpg"), fixture!("units.prj")],
        _ if bytes.starts_with(b"<PAM") => vec![fixture!("plain.tif"), own("a.aux.xml")],
        _ if bytes.starts_with(b"PROJCS") || bytes.starts_with(b"GEOGCS") || bytes.starts_with(b"+proj") => {
            vec![fixture!("units.shp"), fixture!("units.dbf"), fixture!("units.cpg"), own("a.prj")]
        }
        _ => vec![own("a")],
    }
}

fn check(features: &Features) {
    let [most_x, most_y] = if features.plane().is_some() { [f64::MAX; 2] } else { [180.0, 90.0] };
    let is_in_range = |points: &[Point]| points.iter().all(|[x, y]| x.abs() <= most_x && y.abs() <= most_y);
    let is_ring = |ring: &Vec<Point>| ring.len() > 3 && ring.first() == ring.last() && is_in_range(ring);
    assert_eq!(features.geometries.len(), features.len());
    for shape in &features.geometries {
        let is_tidy = match shape {
            Geometry::None => true,
            Geometry::Points(points) => is_in_range(points),
            Geometry::Lines(lines) => lines.iter().all(|line| line.len() > 1 && is_in_range(line)),
            Geometry::Polygons(polygons) => polygons.iter().all(|rings| !rings.is_empty() && rings.iter().all(is_ring)),
        };
        assert!(is_tidy, "{shape:?}");
        std::hint::black_box(shape.is_tangled());
    }
    for column in features.columns().iter().take(8) {
        assert!(features.numbers(column).into_iter().flatten().flatten().all(f64::is_finite));
    }
}
