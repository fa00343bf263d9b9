use crate::*;

fn kml(body: &str) -> Vec<File> {
    file("map.kml", format!(r#"<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{body}</Document></kml>"#))
}

#[test]
fn each_placemark_is_a_feature() {
    let realm = features(&fixture("globe.kml"), &none());
    assert_eq!(realm.texts("name").unwrap(), ["Évora & <Isles>", "Gent", "Road"]);
    assert_eq!(realm.texts("folder").unwrap(), ["Provinces", "Towns", "Other"]);
    assert_eq!(realm.numbers("people").unwrap(), [Some(1200.0), Some(900.0), None]);
    assert_eq!((area(&realm.geometries[0]), polygons(&realm.geometries[0]).len()), (17.0, 3));
    assert_eq!(realm.geometries[1], Geometry::Points(vec![[3.7, 51.05]]));
    assert_eq!(realm.geometries[2], Geometry::Lines(vec![vec![[1.0, 2.0], [3.0, 4.0]]]));
}

#[test]
fn a_kmz_is_its_document_and_a_layer_is_a_folder() {
    let named = |name: &str, source: &str| File::new(name, fixture(source).remove(0).bytes);
    let kmz = zipped(&[
        named("files/icon.png", "palette.png"),
        named("files/a.tif", "plain.tif"),
        named("doc.kml", "globe.kml"),
    ]);
    assert_eq!(features(&kmz, &none()).len(), 3);
    assert_eq!(features(&kmz, &layer("other")).texts("name").unwrap(), ["Gent", "Road"]);
    assert_refused(
        &kmz,
        &layer("Rivers"),
        "no folder `Rivers`; set `layer` to one of `An invented realm`, `Provinces`",
    );
    assert_eq!(features(&zipped(&[named("towns.kml", "globe.kml")]), &layer("Towns")).len(), 1);
}

#[test]
fn prefixes_and_declared_encodings_make_no_difference() {
    let text = r#"<k:kml xmlns:k="k"><k:Placemark><k:name>Évora</k:name></k:Placemark></k:kml>"#;
    let latin =
        format!("\n<?xml version='1.0' encoding='ISO-8859-1'?>{text}").chars().map(|letter| letter as u8).collect();
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), latin, wide] {
        assert_eq!(features(&file("a.kml", bytes), &none()).texts("name").unwrap(), ["Évora"]);
    }
}

#[test]
fn links_and_overlays_are_refused_alone_and_counted_beside_placemarks() {
    let link = "<NetworkLink><Link><href>more.kml</href></Link></NetworkLink>";
    assert_refused(&kml(link), &none(), "only a NetworkLink to `more.kml`");
    let overlay = "<GroundOverlay><Icon><href>scan.png</href></Icon></GroundOverlay>";
    assert_refused(&kml(overlay), &none(), "only a GroundOverlay, the picture `scan.png`");
    let warnings = read(&kml(&format!("{link}<Placemark/>")), &none()).unwrap().warnings;
    assert_eq!(warnings, ["skipped NetworkLinks: 1 in all, from `more.kml`"]);
}

#[test]
fn bad_coordinates_and_a_cut_file_are_refused() {
    let commas = kml("<Placemark/><Placemark><Point><coordinates>3,7,51,05</coordinates></Point></Placemark>");
    assert_refused(&commas, &none(), "feature 2: `3,7,51,05` is not a longitude");
    assert_refused(&file("a.kml", &fixture("globe.kml")[0].bytes[..700]), &none(), "cut short");
}
