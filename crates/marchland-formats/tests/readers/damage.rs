//! Damaged files are read or refused, and never bring a panic.

use std::io::Read;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::*;

static SOURCES: LazyLock<Vec<Vec<File>>> = LazyLock::new(|| {
    let mut names: Vec<String> =
        path_of("").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| !name.ends_with(".py") && name != "tables.json");
    names.sort();
    let written = [
        file("a.gpkg", geopackage()),
        file("a.json", vectors::TOPOLOGY),
        file("a.csv", "Title\nname;lat\r\n\"Évora\";38,5\n"),
        file("a.tsv", "name\tnote\tlat\n\"É\"\t\"\\\"é\\\"\"\t\"38,5\"\n"),
        file("a.js", format!("// A map\nvar map = {};", vectors::TOPOLOGY)),
        file("a.svgz", gzipped(&fixture("drawing.svg")[0].bytes)),
    ];
    names.iter().map(|name| fixture(name)).chain(written).collect()
});

pub fn geopackage() -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path_of("units.gpkg.zip")).unwrap()).unwrap();
    let mut database = Vec::new();
    archive.by_index(0).unwrap().read_to_end(&mut database).unwrap();
    database
}

#[test]
fn a_geopackage_whose_column_name_is_not_text_is_refused() {
    let mut database = geopackage();
    let name = database.windows(5).position(|text| text == b"SHARE").unwrap();
    database[name] = 0xfd;
    assert_refused(&file("a.gpkg", database), &layer("units"), "a.gpkg: the file is damaged");
}

/// Bytes that make sizes, signs and syntax go wrong, or any other.
fn harmful_byte() -> impl Strategy<Value = u8> {
    prop_oneof![prop::sample::select(b"\0\x01\x7f\x80\xff\"[]-9e,\n".to_vec()), any::<u8>()]
}

fn is_tidy(shape: &Geometry, is_flat: bool) -> bool {
    let [most_x, most_y] = if is_flat { [f64::MAX; 2] } else { [180.0, 90.0] };
    let is_in_range = |[x, y]: &Point| x.abs() <= most_x && y.abs() <= most_y;
    match shape {
        Geometry::None => true,
        Geometry::Points(points) => points.iter().all(is_in_range),
        Geometry::Lines(lines) => lines.iter().all(|line| line.len() > 1 && line.iter().all(is_in_range)),
        Geometry::Polygons(polygons) => polygons
            .iter()
            .flatten()
            .all(|ring| ring.len() > 3 && ring.first() == ring.last() && ring.iter().all(is_in_range)),
    }
}

fn is_usable(data: &Data) -> bool {
    match data {
        Data::Features(features) => features.geometries.iter().all(|shape| is_tidy(shape, features.plane().is_some())),
        Data::Raster(raster) => !raster.get(raster.width - 1, raster.height - 1).is_some_and(f32::is_nan),
        Data::Image(image) => image.grey(image.width - 1, image.height - 1) <= 1.0,
    }
}

/// Those with which the file would be read if it were sound.
fn options_for(name: &str) -> Options {
    let layers = [(".gpkg", "units"), (".xlsx", "Towns"), ("two-bands", "2")];
    let layer = layers.iter().find(|(part, _)| name.contains(part)).map(|(_, layer)| layer.to_string());
    let flat = ["svg", "picture", "colour", "planes", "one-bit"].iter().any(|part| name.contains(part));
    Options {
        layer,
        flat,
        lenient: name.ends_with(".tsv"),
        year: Some(1025),
        bounds: Some([10.0, 40.0, 22.0, 50.0]),
        ..none()
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_refused_by_name_or_gives_usable_data(
        part: Index,
        changes in vec((any::<Index>(), harmful_byte()), 1..5),
        cut in prop::option::weighted(0.1, any::<Index>()),
    ) {
        for source in SOURCES.iter() {
            let mut files = source.clone();
            let bytes = part.get_mut(&mut files).bytes.to_mut();
            changes.iter().for_each(|(at, byte)| *at.get_mut(bytes) = *byte);
            bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
            match read(&files, &options_for(&source[0].name)) {
                Ok(read) => prop_assert!(is_usable(&read.data)),
                Err(error) => prop_assert!(files.iter().any(|file| error.to_string().starts_with(&file.name))),
            }
        }
    }

    #[test]
    fn any_tangle_of_paths_comes_out_tidy(
        paths in vec("M0 0([LCQAZ] (-?[0-9]{1,2}(e-?[0-9]{1,2})? ){2}([01] ){5}){1,5}", 2..4),
        scale in "[0-9]e-?[0-9]{1,2}",
    ) {
        let drawn: String = paths[1..].iter().map(|path| format!(r#"<path d="{path}" stroke="red"/>"#)).collect();
        let clip = format!(r#"<clipPath id="a"><path d="{}"/></clipPath>"#, paths[0]);
        let text = format!(r#"<svg>{clip}<g id="b" clip-path="url(#a)" transform="scale({scale})">{drawn}</g></svg>"#);
        if let Ok(read) = read(&file("a.svg", text), &flat()) {
            prop_assert!(is_usable(&read.data));
        }
    }

    #[test]
    fn any_tangle_of_rings_comes_out_tidy(
        rings in vec(vec((-12i32..=12, -3i32..=3).prop_map(|(x, y)| [x * 30, y * 30]), 0..9), 0..4),
    ) {
        for kind in ["Polygon", "MultiLineString"] {
            let text = format!(r#"{{"type":"{kind}","coordinates":{rings:?}}}"#);
            prop_assert!(is_tidy(&features(&file("a.json", text), &none()).geometries[0], false));
        }
    }
}
