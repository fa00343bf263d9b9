//! Finding a location by where it is.

use marchland_map::{LocationRef, Picker};
use marchland_package::image::encode_ids;

use crate::isles;

#[test]
fn a_pixel_or_a_point_gives_its_location() {
    let board = isles::board();
    let picker = Picker::from_bytes(&board, &encode_ids(&isles::ids())).unwrap();
    for location in board.locations() {
        assert_eq!(picker.at_point(location.point()), Some(location));
        assert_eq!(picker.at_pixel(location.pixel().map(i64::from)), Some(location));
    }
    assert_eq!([[7, 3], [8, 0], [-1, 0], [0, 4]].map(|pixel| picker.at_pixel(pixel)), [None; 4]);
    assert_eq!([[9.0, 1.0], [f64::NAN, 1.0], [1.0, 1e300]].map(|point| picker.at_point(point)), [None; 3]);
}

#[test]
fn columns_go_round_a_map_that_wraps() {
    let mut map = isles::map();
    map.manifest.grid.wrap_x = true;
    let picker = Picker::from_bytes(&isles::board_of(&map), &encode_ids(&isles::ids())).unwrap();
    assert_eq!(
        [[-1, 0], [10, 0]].map(|pixel| picker.at_pixel(pixel).map(LocationRef::key)),
        [Some("inch"), Some("aldby")]
    );
}

#[test]
fn a_damaged_image_or_that_of_another_map_is_refused() {
    let (board, image) = (isles::board(), encode_ids(&isles::ids().map(|id| id + 1)));
    let error = Picker::from_bytes(&board, &image).unwrap_err();
    assert_eq!(error.to_string(), "locations.png: it is of another map: no location has the id 12");
    assert!((0..image.len()).all(|length| Picker::from_bytes(&board, &image[..length]).is_err()));
}
