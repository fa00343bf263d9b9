use marchland_formats::read_path;

use crate::*;

fn cell(x: usize, y: usize) -> Option<f32> {
    Some(((y * 24 + x) * 7 % 101) as f32).filter(|&value| value != 7.0)
}

#[track_caller]
fn assert_clean(name: &str, raster: &Raster) {
    let &Raster { width, height, west, north, cell_width, cell_height, .. } = raster;
    assert_eq!((width, height, west, north, cell_width, cell_height), (24, 20, 10.0, 50.0, 0.5, 0.5), "{name}");
    for (x, y) in (0..width * height).map(|at| (at % width, at / width)) {
        assert_eq!(raster.get(x, y), cell(x, y), "{name} at {x}, {y}");
    }
}

fn year(year: i32) -> Options {
    Options { year: Some(year), ..none() }
}

#[test]
fn every_way_to_write_a_tiff_gives_the_same_grid() {
    for name in [
        "lzw-tiles",
        "big-endian-bigtiff",
        "float-nan",
        "zstd",
        "palette",
        "south-up",
        "points",
        "packed",
        "masked",
        "alpha",
        "lzma",
        "lerc",
        "twelve-bits",
        "half-floats",
        "baseline",
        "mask-beside",
        "control-points",
    ] {
        assert_clean(name, &raster(&fixture(&format!("{name}.tif")), &none()));
    }
}

#[test]
fn one_of_several_bands_must_be_chosen() {
    assert_refused(&fixture("two-bands.tif"), &none(), "several bands: `1`, `2`; choose one with `layer`");
    assert_clean("band 2", &raster(&fixture("two-bands.tif"), &layer("2")));
}

#[test]
fn a_plain_tiff_needs_bounds_or_a_world_file() {
    let plain = fixture("plain.tif");
    assert!(matches!(read(&plain, &none()).unwrap().data, Data::Image(_)));
    assert_clean("bounds", &raster(&plain, &Options { bounds: Some([10.0, 40.0, 22.0, 50.0]), ..none() }));
    let world = file("plain.tfw", "0.5\n0\n0\n-0.5\n10.25\n49.75\n");
    assert_clean("world file", &raster(&[plain, world].concat(), &none()));
}

#[test]
fn every_cell_of_a_rotated_grid_is_in_its_place() {
    // The sine and cosine of 10°.
    let (sin, cos, rotated) = (0.173_648, 0.984_808, raster(&fixture("rotated.tif"), &none()));
    for (x, y) in (0..24 * 20).map(|at| (at % 24, at / 24)) {
        let [across, down] = [x, y].map(|index| (index as f64 + 0.5) / 2.0);
        let point = [10.0 + across * cos - down * sin, 50.0 - across * sin - down * cos];
        assert_eq!(value_at(&rotated, point), cell(x, y), "{x}, {y}");
    }
}

#[test]
fn control_points_that_bend_the_grid_are_refused() {
    assert_refused(&fixture("bent.tif"), &none(), "control points do not fit one straight grid");
}

#[test]
fn what_lies_beside_a_tiff_is_found_in_a_zip_and_wins_over_its_tags() {
    assert_clean("zipped", &raster(&zipped(&fixture("baseline.tif")), &none()));
    let beside = |text| [fixture("points.tif"), file("points.tif.aux.xml", text)].concat();
    let band = r#"<PAMDataset><PAMRasterBand band="1"><NoDataValue>14</NoDataValue></PAMRasterBand></PAMDataset>"#;
    let heights = raster(&beside(band), &none());
    assert_eq!([heights.get(1, 0), heights.get(2, 0)], [Some(7.0), None]);
    assert_refused(&beside(&band[..40]), &none(), "points.tif.aux.xml: the file is damaged");
}

#[test]
fn a_grid_in_another_datum_may_run_past_the_date_line() {
    let options = Options { bounds: Some([174.0, 40.0, 186.0, 50.0]), crs: Some("EPSG:4322".into()), ..none() };
    assert_eq!(value_at(&raster(&fixture("plain.tif"), &options), [185.75, 49.75]), cell(23, 0));
}

#[test]
fn a_netcdf_projection_may_be_given_by_its_parameters() {
    assert_eq!(value_at(&raster(&fixture("grid-mapping.nc"), &none()), [20.0, 40.0]), cell(3, 2));
}

#[test]
fn a_projected_grid_comes_out_in_degrees() {
    let near = Options { window: Some([19.99, 39.99, 20.01, 40.01]), ..none() };
    for options in [none(), near] {
        assert_eq!(value_at(&raster(&fixture("own-projection.tif"), &options), [20.0, 40.0]), cell(3, 2));
    }
}

#[test]
fn reducing_takes_the_mean_of_the_cells_that_have_data() {
    for name in ["lzw-tiles.tif", "south-up.tif"] {
        let reduced = raster(&fixture(name), &Options { cell_degrees: Some(1.0), ..none() });
        assert_eq!((reduced.width, reduced.height, reduced.north), (12, 10, 50.0));
        // The first block holds 0, no data, 67 and 74.
        assert_eq!(reduced.get(0, 0), Some(47.0));
    }
}

#[test]
fn every_reduced_cell_of_a_real_grid_is_the_mean_of_its_block() {
    let (name, bytes) = marchland_earth::FILES.iter().find(|(name, _)| *name == "farmland.tif").unwrap();
    let [fine, coarse] =
        [None, Some(0.15)].map(|cell_degrees| raster(&[File::new(*name, *bytes)], &Options { cell_degrees, ..none() }));
    assert_eq!(coarse.width * 3, fine.width);
    for (x, y) in (0..coarse.height).step_by(7).flat_map(|y| (0..coarse.width).map(move |x| (x, y))) {
        let block: Vec<f64> = (0..9).filter_map(|at| fine.get(3 * x + at % 3, 3 * y + at / 3)).map(f64::from).collect();
        let mean = (!block.is_empty()).then(|| (block.iter().sum::<f64>() / block.len() as f64) as f32);
        assert_eq!(coarse.get(x, y), mean, "{x}, {y}");
    }
}

#[test]
fn reducing_classes_invents_none() {
    let reduced = raster(&fixture("lzw-tiles.tif"), &Options { cell_degrees: Some(1.0), classes: true, ..none() });
    assert_eq!(reduced.get(0, 0), Some(74.0));
}

#[test]
fn a_window_keeps_its_cells_in_their_places() {
    for name in ["lzw-tiles.tif", "south-up.tif", "alpha.tif", "version-4.nc"] {
        let part = raster(&fixture(name), &Options { window: Some([17.5, 41.0, 19.0, 43.0]), ..year(1025) });
        assert!(part.width < 8 && part.height < 8, "{name}");
        assert_eq!(
            [[17.6, 42.9], [18.9, 41.1]].map(|point| value_at(&part, point)),
            [cell(15, 14), cell(17, 17)],
            "{name}"
        );
    }
}

#[test]
fn netcdf_is_unpacked_and_interpolated_to_the_year() {
    for name in ["classic.nc", "version-4.nc"] {
        assert_clean(name, &raster(&fixture(name), &year(1025)));
        let Data::Raster(from_disk) = read_path(&path_of(name), &year(1025)).unwrap().data else { panic!("no raster") };
        assert_clean(name, &from_disk);
    }
}

#[test]
fn netcdf_needs_a_year_and_says_when_it_has_only_a_near_one() {
    assert_refused(&fixture("classic.nc"), &none(), "several slices along `time`; set `year`");
    let warnings = read(&fixture("classic.nc"), &year(1337)).unwrap().warnings;
    assert_eq!(warnings, ["its years do not reach 1337, so 1100 stands in"]);
}

#[test]
fn a_zstandard_variable_in_a_group_is_found_by_its_name_or_its_path() {
    for options in [none(), layer("z"), layer("survey/land/z"), layer("/survey/land/z")] {
        assert_clean("zstd", &raster(&fixture("zstd-group.nc"), &options));
    }
    assert_refused(&fixture("zstd-group.nc"), &layer("depth"), "set `layer` to one of `survey/land/z`");
}

#[test]
fn a_compression_that_cannot_be_read_is_named() {
    assert_refused(&fixture("bzip2-group.nc"), &none(), "it is compressed with bzip2, which cannot be read");
}
