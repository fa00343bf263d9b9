use crate::*;

const POINT: &str = r#"{"type":"Feature","properties":{"name":"a};"},"geometry":{"type":"Point","coordinates":[1,2]}}"#;

#[test]
fn geojson_in_a_script_is_read() {
    for script in [
        "var provinces = JSON;\n",
        "\u{feff}// Made by me\n/* in 2020 */\nconst provinces=JSON\nexport default provinces;",
        "export default JSON",
        "Highcharts.maps[\"custom/my-realm\"] = JSON;",
        "callback(JSON);",
    ] {
        let provinces = features(&file("provinces", script.replace("JSON", POINT)), &none());
        assert_eq!(provinces.texts("name").unwrap(), ["a};"], "{script}");
    }
}

#[test]
fn any_other_script_is_named() {
    for script in ["var a = {type: 'Point'};", "var a = JSON;\nvar b = JSON;", "function draw() {}"] {
        assert_refused(&file("provinces.js", script.replace("JSON", POINT)), &none(), "this is a script");
    }
}

#[test]
fn raw_heights_are_named_whatever_they_start_with() {
    let slope: Vec<u8> = (0..40_000u16).flat_map(u16::to_le_bytes).collect();
    for bytes in [slope.clone(), vec![0; 200_000], vec![b'{'; 512], vec![0x80; 512]] {
        assert_refused(&file("heights.r16", bytes), &none(), "raw binary, which does not say how wide it is");
    }
    assert_refused(&file("heights", slope), &none(), "save heights as a 16-bit PNG");
}

#[test]
fn each_kind_of_text_has_its_own_name() {
    for (text, name) in [
        ("<!doctype html><meta charset=utf-8><svg/>", "a web page"),
        ("<?xml version='1.0'?><!-- a <svg> --><gpx/>", "GPX"),
        ("<ogr:FeatureCollection xmlns:gml='http://www.opengis.net/gml'>", "GML"),
        ("<?xml version='1.0'?><Error><Code>AccessDenied</Code></Error>", "a server's error message"),
        ("<towns><town/></towns>", "XML, but neither KML nor SVG"),
        ("NCOLS 2\nNROWS 1\n1 2", "an Esri ASCII grid"),
    ] {
        assert_refused(&file("data", text), &none(), &format!("this is {name}"));
    }
    assert_eq!(features(&file("ages.csv", "<5,5-9\n1,2\n"), &none()).columns(), ["<5", "5-9"]);
}

#[test]
fn a_part_of_a_shapefile_points_to_the_whole() {
    for part in ["units.shx", "units.dbf", "units.prj"] {
        assert_refused(&fixture(part), &none(), "give the .shp");
    }
}

#[test]
fn the_advice_on_an_encoding_works() {
    let wide = file("towns.csv", "name\nÉvora\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_refused(&wide, &none(), "\"utf-16le\"");
    let towns = features(&wide, &Options { encoding: Some("utf-16le".into()), ..none() });
    assert_eq!(towns.texts("name").unwrap(), ["Évora"]);
}

#[test]
fn following_the_lists_of_layers_reaches_one_within_a_member() {
    let member = |name: &str| File::new(name, damage::geopackage());
    let archive = zipped(&[member("old/units.gpkg"), member("new/units.gpkg")]);
    let members = read(&archive, &none()).unwrap_err().layers().to_vec();
    let layers = read(&archive, &layer(&members[1])).unwrap_err().layers().to_vec();
    assert_eq!(layers, ["new/units.gpkg/copy", "new/units.gpkg/units"]);
    assert_eq!(features(&archive, &layer(&layers[1])).len(), 2);
    // A layer may have its file's name.
    assert_eq!(features(&fixture("units.gpkg.zip"), &layer("units")).len(), 2);
}

#[test]
fn a_geopackage_takes_the_encoding_that_its_refusal_asks_for() {
    let mut database = damage::geopackage();
    while let Some(name) = database.windows(4).position(|text| text == b"Wash") {
        database[name + 1] = 0xe4;
    }
    let files = file("a.gpkg", database);
    assert_refused(&files, &layer("units"), "set `encoding`");
    let units = features(&files, &Options { encoding: Some("windows-1252".into()), ..layer("units") });
    assert_eq!(units.texts("name").unwrap()[1], "Wäsh");
}

#[test]
fn a_name_in_a_prj_needs_no_encoding() {
    let mut files = fixture("units.shp");
    let prj = files.iter_mut().find(|file| file.name.ends_with(".prj")).unwrap().bytes.to_mut();
    prj.insert("PROJCS[\"B".len(), 0xe9);
    assert_eq!(features(&files, &none()).geometries, features(&fixture("units.shp"), &none()).geometries);
}
