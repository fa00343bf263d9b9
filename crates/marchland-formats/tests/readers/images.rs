use marchland_formats::Image;

use crate::*;

fn image(name: &str) -> Image {
    let Data::Image(image) = read(&fixture(name), &none()).unwrap().data else { panic!("no image") };
    image
}

#[test]
fn every_kind_of_image_gives_the_same_mask() {
    for name in ["sixteen.png", "transparent.png", "palette.png", "colour.bmp"] {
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
    assert_eq!(image("colour.bmp").rgb(2, 0), [255, 240, 200]);
    assert_eq!((image("sixteen.png").grey(2, 0) * 65535.0).round(), f32::from(0xf0f1u16));
}

#[test]
fn a_claim_of_too_many_pixels_is_refused() {
    let mut bytes = fixture("colour.bmp")[0].bytes.to_vec();
    bytes[18..26].copy_from_slice(&[60_000u32.to_le_bytes(); 2].concat());
    assert_refused(&file("huge.bmp", bytes), &none(), "over the limit of 1073741824 pixels");
}
