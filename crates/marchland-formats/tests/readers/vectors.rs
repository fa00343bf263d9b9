use std::fs;

use marchland_formats::Filter;

use crate::*;

pub const TOPOLOGY: &str = r#"{"type":"Topology","transform":{"scale":[0.5,0.5],"translate":[10,40]},
    "arcs":[[[2,0],[0,2]],[[2,2],[-2,0],[0,-2],[2,0]],[[2,0],[4,0],[0,2],[-4,0]]],
    "objects":{"units":{"type":"GeometryCollection","geometries":[
        {"type":"Polygon","id":"west","arcs":[[0,1]]},{"type":"MultiPolygon","id":"east","arcs":[[[2,-1]]]},
        {"type":"Point","coordinates":[1,1]},{"type":null}]}}}"#;

#[track_caller]
fn assert_clean(units: &Features) {
    assert_eq!(units.texts("name").unwrap(), ["Évora", "Wash"]);
    assert_eq!(units.numbers("share").unwrap(), [Some(1.125), None]);
    assert_eq!(polygons(&units.geometries[0])[0].len(), 2, "one hole");
    assert!((area(&units.geometries[0]) - 0.9375).abs() < 1e-4);
    // Within about three metres.
    let is_corner = |[lon, lat]: &Point| (lon - lon.round()).abs() < 4e-5 && (lat - lat.round()).abs() < 3e-5;
    let ring = &polygons(&units.geometries[1])[0][0];
    assert!(ring.iter().all(|point| is_corner(point) && point[0] < 0.5 && point[1] > 51.5), "{ring:?}");
}

/// The shapefile, with one of its parts changed or left out.
fn shapefile_with(extension: &str, change: impl Fn(&mut Vec<u8>)) -> Vec<File> {
    let mut files = fixture("units.shp");
    files.iter_mut().filter(|file| file.name.ends_with(extension)).for_each(|file| change(file.bytes.to_mut()));
    files.retain(|file| !file.bytes.is_empty());
    files
}

#[test]
fn every_format_gives_the_same_units_from_its_own_coordinate_system() {
    assert_clean(&features(&fixture("units.shp"), &none()));
    assert_clean(&features(&zipped(&fixture("units.shp")), &none()));
    assert_clean(&features(&fixture("units.geojson"), &none()));
    assert_clean(&features(&fixture("units.gpkg.zip"), &layer("copy")));
}

#[test]
fn a_shapefiles_parts_are_found_in_any_case_and_order() {
    let folder = tempfile::tempdir().unwrap();
    for file in fixture("units.shp") {
        fs::write(folder.path().join(file.name[file.name.len() - 9..].to_uppercase()), &file.bytes).unwrap();
    }
    let mut files = open(&folder.path().join("UNITS.SHP")).unwrap();
    files.reverse();
    assert_clean(&features(&files, &none()));
}

#[test]
fn a_shapefile_can_do_without_its_index_but_not_its_columns() {
    assert_clean(&features(&shapefile_with("shx", Vec::clear), &none()));
    assert_refused(&shapefile_with("dbf", Vec::clear), &none(), "its .dbf is missing");
}

#[test]
fn the_index_says_which_shape_belongs_to_a_row() {
    let swapped = features(&shapefile_with("shx", |index| index[100..].rotate_left(8)), &none());
    assert_eq!(polygons(&swapped.geometries[1])[0].len(), 2);
}

#[test]
fn a_cut_file_is_refused_by_its_own_name() {
    assert_refused(&shapefile_with("shp", |bytes| bytes.truncate(300)), &none(), "units.shp: the file is damaged");
    assert_refused(&shapefile_with("dbf", |bytes| bytes.truncate(150)), &none(), "units.dbf: the file is damaged");
}

#[test]
fn a_deleted_row_takes_its_shape_with_it() {
    let delete_first = |dbf: &mut Vec<u8>| {
        let header_length = usize::from(dbf[8]);
        dbf[header_length] = b'*';
    };
    let units = features(&shapefile_with("dbf", delete_first), &none());
    assert_eq!((units.texts("name").unwrap(), units.place_of(0)), (vec!["Wash"], "feature 2".into()));
    assert_eq!(polygons(&units.geometries[0])[0].len(), 1);
}

#[test]
fn a_memo_is_refused_only_if_it_is_asked_for() {
    let units = features(&shapefile_with("dbf", |dbf| dbf[32 + 11] = b'M'), &none());
    assert!(units.texts("name").unwrap_err().to_string().contains("column `name` is a memo"));
    assert_eq!(units.numbers("share").unwrap(), [Some(1.125), None]);
}

#[test]
fn each_of_many_loose_rings_finds_the_one_around_it() {
    // Islands in rows, each with a lake that has an islet, in no helpful order.
    let square = |(island, radius): (u32, f64)| {
        let [x, y] = [island % 10, island / 10].map(f64::from);
        [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]]
            .map(|[dx, dy]| [x + dx * radius, y + dy * radius])
    };
    let rings: Vec<_> = [0.25, 0.125, 0.375]
        .iter()
        .flat_map(|&radius| (0..100).map(move |at| (at * 37 % 100, radius)))
        .map(square)
        .collect();
    let counts = [5, 0, 0, 0, 0, 0, 0, 0, 0, 300, 1500].into_iter().chain((0..300).map(|ring| ring * 5));
    let mut record: Vec<u8> = counts.flat_map(u32::to_le_bytes).collect();
    record.extend(rings.as_flattened().as_flattened().iter().flat_map(|x| x.to_le_bytes()));
    let mut files = shapefile_with("shp", |shapes| {
        shapes.truncate(100);
        for record in [&record[..], &[0; 4]] {
            shapes.extend([[0; 4], (record.len() as u32 / 2).to_be_bytes()].as_flattened().iter().chain(record));
        }
        let words = shapes.len() as u32 / 2;
        shapes[24..28].copy_from_slice(&words.to_be_bytes());
    });
    files.retain(|file| file.name.ends_with("shp") || file.name.ends_with("dbf") || file.name.ends_with("cpg"));
    let islands = &features(&files, &none()).geometries[0];
    assert_eq!((polygons(islands).len(), area(islands)), (200, 100.0 * (0.5625 - 0.25 + 0.0625)));
}

#[test]
fn metres_with_no_prj_need_a_crs() {
    let files = shapefile_with("prj", Vec::clear);
    assert_refused(&files, &none(), "the .prj is missing, so set `crs`");
    assert_clean(&features(&files, &Options { crs: Some("EPSG:27700".into()), ..none() }));
}

#[test]
fn a_system_that_cannot_be_converted_is_refused_by_name() {
    for (known, unknown) in [("Transverse_Mercator", "Fuller"), ("D_OSGB_1936", "D_Atlantis")] {
        let rename = |prj: &mut Vec<u8>| *prj = str::from_utf8(prj).unwrap().replace(known, unknown).into();
        assert_refused(&shapefile_with("prj", rename), &none(), "coordinate system `British_National_Grid`");
    }
}

#[test]
fn a_system_is_followed_to_where_proj_puts_it() {
    let mercator = r#"PROJCS["Web",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],
        UNIT["degree",0.0174532925199433]],PROJECTION["Mercator_1SP"],UNIT["metre",1],
        EXTENSION["PROJ4","+proj=merc +a=6378137 +b=6378137 +units=m +nadgrids=@null +wktext +no_defs"]]"#;
    let greek = r#"GEOGCS["GGRS87",DATUM["Greek_Geodetic_Reference_System_1987",
        SPHEROID["GRS 1980",6378137,298.257222101],AUTHORITY["EPSG","6121"]],UNIT["degree",0.0174532925199433]]"#;
    let point = |at: Point| file("a.json", format!(r#"{{"type":"Point","coordinates":{at:?}}}"#));
    let given = |crs: &str| Options { crs: Some(crs.into()), ..none() };
    for (crs, at, [lon, lat]) in [
        (mercator, [1113194.9, 6446275.8], [10.0, 50.0]),
        (greek, [23.9983, 37.99741], [24.0, 38.0]),
        ("EPSG:5513", [1058147.3, 703011.9], [15.0, 50.0]),
        ("ESRI:102003", [507398.5, 296214.1], [-90.0, 40.0]),
    ] {
        let Geometry::Points(found) = &features(&point(at), &given(crs)).geometries[0] else { panic!("no point") };
        assert!((found[0][0] - lon).abs() < 2e-4 && (found[0][1] - lat).abs() < 2e-4, "{crs}: {found:?}");
    }
    assert_refused(&point([4e5, 2e6]), &given("EPSG:2000"), "`EPSG:2000` (its datum's place is unknown)");
}

#[test]
fn one_of_several_layers_must_be_chosen() {
    assert_refused(&fixture("units.gpkg.zip"), &none(), "layers: `copy`, `units`; choose one with `layer`");
}

#[test]
fn topojson_follows_shared_arcs_both_ways() {
    let units = features(&file("download", TOPOLOGY), &none());
    assert_eq!(units.texts("id").unwrap(), ["west", "east", "", ""]);
    assert_eq!([area(&units.geometries[0]), area(&units.geometries[1])], [1.0, 2.0]);
    assert_eq!(units.geometries[2..], [Geometry::Points(vec![[10.5, 40.5]]), Geometry::None]);
}

#[test]
fn geojson_may_be_a_collection_a_feature_a_geometry_or_a_sequence() {
    let point = r#"{"coordinates":[3,51,9],"type":"Point"}"#;
    let feature = format!(r#"{{"type":"Feature","properties":null,"geometry":{point}}}"#);
    let collection =
        format!("\u{feff}{{\"bbox\":[3,51,3,51],\"features\":[{feature}],\"type\":\"FeatureCollection\"}}");
    let [lines, records] = ["", "\x1e"].map(|separator| format!("{separator}{feature}\n").repeat(2));
    for (text, count) in [(point, 1), (&feature, 1), (&collection, 1), (&lines, 2), (&records, 2)] {
        assert_eq!(
            features(&file("a.json", text), &none()).geometries,
            vec![Geometry::Points(vec![[3.0, 51.0]]); count]
        );
    }
}

#[test]
fn nested_properties_become_columns() {
    let text = r#"{"type":"Feature","geometry":null,"properties":{"place":{"name":"\u00c9vora","lat":38.571}}}"#;
    let places = features(&file("a.json", text), &none());
    assert_eq!(places.texts("place.name").unwrap(), ["Évora"]);
    assert_eq!(places.numbers("place.lat").unwrap(), [Some(38.571)]);
}

#[test]
fn a_coordinate_that_is_no_number_names_its_feature_unless_that_is_filtered_out() {
    let text = |bad: &str| {
        let shapes = ["1", bad]
            .map(|lon| format!(r#"{{"id":{},"geometry":{{"type":"Point","coordinates":[{lon},2]}}}}"#, lon.len()));
        file("a.json", format!(r#"{{"features":[{}]}}"#, shapes.join(",")))
    };
    assert_refused(&text("null"), &none(), "a.json: feature 2: cannot read its coordinates");
    assert_refused(&text("NaN"), &none(), "feature 2");
    assert_refused(&text("NaN"), &none(), "at `NaN,2]");
    let filter = Some(Filter::new(|row| row.text("id") == "1"));
    assert_eq!(features(&text("null"), &Options { filter, ..none() }).len(), 1);
}

#[test]
fn endless_nesting_is_refused() {
    let text = r#"{"type":"GeometryCollection","geometries":["#.repeat(5000) + &"]}".repeat(5000);
    assert_refused(&file("a.json", text), &none(), "limit of 32 levels");
    let crs = Some("GEOGCS[".repeat(5000));
    assert_refused(&fixture("units.shp"), &Options { crs, ..none() }, "limit of 32 levels");
}
