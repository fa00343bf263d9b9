use marchland_formats::Plane;

use crate::*;

/// Clockwise, with a side that would go round the back of the globe.
const REALM: &str = r#"{"type":"Polygon","coordinates":[[[-170,0],[-170,500],[179.999999,500],[179.999999,0]]]}"#;

#[test]
fn plain_coordinates_stay_as_they_are() {
    let realm = features(&file("realm.json", REALM), &flat());
    let ring = [[-170.0, 0.0], [179.999999, 0.0], [179.999999, 500.0], [-170.0, 500.0], [-170.0, 0.0]];
    assert_eq!(polygons(&realm.geometries[0]), [[ring]]);
    assert_eq!(realm.plane(), Some(Plane { extent: [-170.0, 0.0, 179.999999, 500.0], y_down: false }));
}

#[test]
fn a_declared_system_is_not_converted_on_a_flat_map() {
    assert!(features(&fixture("units.shp"), &flat()).plane().unwrap().extent[0] > 300_000.0);
    assert_eq!(features(&fixture("units.shp"), &none()).plane(), None);
}

#[test]
fn only_a_file_with_no_system_is_off_the_globe() {
    let error = read(&file("realm.json", REALM), &none()).unwrap_err();
    assert!(error.is_off_the_globe());
    for advice in [".prj", "`crs`", "`grid.projection = \"flat\"`"] {
        assert!(error.to_string().contains(advice), "{error}");
    }
    let declared = Options { crs: Some("EPSG:4326".into()), ..none() };
    assert!(!read(&file("realm.json", REALM), &declared).unwrap_err().is_off_the_globe());
}

#[test]
fn several_layers_are_listed_as_data() {
    assert_eq!(read(&fixture("units.gpkg.zip"), &none()).unwrap_err().layers(), ["copy", "units"]);
    assert!(read(&fixture("units.gpkg.zip"), &layer("rivers")).unwrap_err().layers().is_empty());
}
