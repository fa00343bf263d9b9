use crate::*;

fn embedded(name: &str) -> Vec<File> {
    let mut files = marchland_earth::FILES.iter().chain(marchland_atlas::FILES);
    vec![File::new(name, files.find(|(other, _)| *other == name).unwrap().1)]
}

#[test]
fn the_data_fit_their_crates() {
    let [earth, atlas] = [marchland_earth::FILES, marchland_atlas::FILES]
        .map(|files| files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>());
    assert!(earth.max(atlas) < 10 << 20 && earth + atlas <= 16 << 20);
}

#[test]
fn outlines_have_the_parts_and_areas_that_gdal_finds() {
    for (name, parts, square_degrees) in [
        ("land.zip", 6836, 21_429.5),
        ("states.zip", 8690, 21_364.2),
        ("seas.zip", 347, 43_423.2),
        ("glaciers.zip", 1893, 6742.8),
    ] {
        let shapes = features(&embedded(name), &none()).geometries;
        assert_eq!(shapes.iter().map(|shape| polygons(shape).len()).sum::<usize>(), parts, "{name}");
        assert!((shapes.iter().map(area).sum::<f64>() - square_degrees).abs() < 0.1, "{name}");
    }
}

#[test]
fn cities_have_their_usual_names_and_districts_are_gone() {
    let towns = features(&embedded("towns.zip"), &none());
    let largest = &towns.texts("name").unwrap()[..500];
    assert!(["Istanbul", "New York", "Mecca"].iter().all(|city| largest.contains(city)));
    assert!(!["Brooklyn", "Pudong"].iter().any(|district| largest.contains(district)));
    assert!(towns.numbers("population").unwrap().is_sorted_by(|a, b| a >= b));
}

#[test]
fn every_town_and_state_has_a_country() {
    let countries = features(&embedded("countries.zip"), &none());
    let codes = countries.texts("adm0_a3").unwrap();
    for (name, column) in [("towns.zip", "country"), ("states.zip", "adm0_a3")] {
        assert!(features(&embedded(name), &none()).texts(column).unwrap().iter().all(|code| codes.contains(code)));
    }
}

#[test]
fn fields_are_forest_in_france_and_grass_in_ukraine() {
    let [cover, farmland] = ["cover.tif", "farmland.tif"].map(|name| raster(&embedded(name), &none()));
    for (place, class) in [([1.7, 48.2], 4.0), ([83.0, 26.2], 4.0), ([33.0, 47.6], 10.0), ([-98.0, 47.0], 10.0)] {
        assert_eq!([value_at(&farmland, place), value_at(&cover, place)], [Some(100.0), Some(class)], "{place:?}");
    }
}
