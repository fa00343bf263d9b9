use marchland_formats::{Image, is_image};

use crate::*;

fn image(name: &str) -> Image {
    let Data::Image(image) = read(&fixture(name), &none()).unwrap().data else { panic!("no image") };
    image
}

#[test]
fn every_kind_of_image_gives_the_same_mask() {
    let common = ["sixteen.png", "transparent.png", "palette.png", "colour.bmp", "lossless.webp"];
    let tiffs = ["sixteen-picture.tif", "transparent-picture.tif", "palette-picture.tif", "float-picture.tif"];
    for name in common.into_iter().chain(tiffs).chain(["colour.tif", "planes.tif", "one-bit.tif", "metres.tif"]) {
        assert!(is_image(&fixture(name)[0]), "{name}");
        let image = image(name);
        let light: Vec<bool> = (0..6).map(|at| image.grey(at % 3, at / 3) > 0.5).collect();
        assert_eq!(
            (image.width, image.height, &light[..]),
            (3, 2, &[false, false, true, false, false, false][..]),
            "{name}"
        );
    }
}

#[test]
fn colours_and_sixteen_bit_greys_are_exact() {
    for name in ["colour.bmp", "colour.tif", "planes.tif", "lossless.webp"] {
        assert_eq!(image(name).rgb(2, 0), [255, 240, 200], "{name}");
    }
    assert_eq!(image("sixteen-picture.tif").greys(0), image("sixteen.png").greys(0));
    assert_eq!((image("sixteen.png").grey(2, 0) * 65535.0).round(), f32::from(0xf0f1u16));
}

#[test]
fn a_claim_of_too_many_pixels_is_refused() {
    let mut bytes = fixture("colour.bmp")[0].bytes.to_vec();
    bytes[18..26].copy_from_slice(&[60_000u32.to_le_bytes(); 2].concat());
    assert_refused(&file("huge.bmp", bytes), &none(), "over the limit of 1073741824 pixels");
}

#[test]
fn floats_keep_their_precision_and_metres_their_range() {
    let (shares, metres) = (image("float-picture.tif"), image("metres.tif"));
    assert_eq!((shares.greys(0), shares.value_range()), (vec![0.0, 0.0, 0.765_432_1], None));
    assert_eq!((metres.greys(0), metres.value_range()), (vec![0.0, 0.0, 1.0], Some([-500.0, 2000.25])));
}

#[test]
fn a_lossy_webp_is_an_image() {
    let mask = image("lossy.webp");
    assert!(mask.grey(40, 8) > 0.8 && mask.grey(8, 24) < 0.1);
}

#[test]
fn a_tiff_that_says_where_it_lies_is_an_image_only_on_a_flat_map() {
    let placed = fixture("lzw-tiles.tif");
    assert!(!is_image(&placed[0]));
    let Data::Image(image) = read(&placed, &flat()).unwrap().data else { panic!("no image") };
    assert_eq!(image.rgb(23, 19), [((19 * 24 + 23) * 7 % 101) as u8; 3]);
}

#[test]
fn printers_colours_are_refused_by_name() {
    assert_refused(&fixture("cmyk.tif"), &none(), "CMYK");
}

#[test]
fn a_picture_honours_its_packing_and_no_data_is_dark() {
    let on_flat = |name| match read(&fixture(name), &flat()).unwrap().data {
        Data::Image(image) => image,
        _ => panic!("no image"),
    };
    assert_eq!([1, 2].map(|x| on_flat("plain.tif").rgb(x, 0)[0]), [0, 14]);
    assert_eq!(on_flat("packed.tif").value_range(), Some([0.0, 100.0]));
}
