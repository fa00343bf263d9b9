use proptest::prelude::*;

use crate::*;

fn shape(kind: &str, coordinates: impl std::fmt::Debug) -> Geometry {
    let text = format!(r#"{{"type":"{kind}","coordinates":{coordinates:?}}}"#);
    features(&file("a.json", text), &none()).geometries.remove(0)
}

#[test]
fn winding_closing_and_repeats_make_no_difference() {
    let clean = Geometry::Polygons(vec![vec![vec![[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0]]]]);
    assert_eq!(shape("Polygon", [[[0, 0], [1, 1], [1, 1], [1, 0]]]), clean);
}

#[test]
fn a_collection_keeps_its_polygons_and_not_the_lines_among_them() {
    let text = r#"{"type":"GeometryCollection","geometries":[{"type":"LineString","coordinates":[[0,0],[1,1]]},
        {"type":"Polygon","coordinates":[[[0,0],[2,0],[2,2]]]},
        {"type":"Polygon","coordinates":[[[5,0],[7,0],[7,2]]]}]}"#;
    let feature = format!(r#"{{"type":"Feature","geometry":{text}}}"#);
    assert_eq!(area(&features(&file("a.json", feature), &none()).geometries[0]), 4.0);
}

#[test]
fn a_file_that_is_one_collection_has_a_feature_for_each_member() {
    let text = r#"{"type":"GeometryCollection","geometries":[{"type":"Polygon","coordinates":[[[0,0],[2,0],[2,2]]]},
        {"type":"Polygon","coordinates":[[[5,0],[8,0],[8,2]]]}]}"#;
    assert_eq!(features(&file("a.json", text), &none()).geometries.iter().map(area).collect::<Vec<_>>(), [2.0, 3.0]);
}

#[test]
fn spikes_and_crossings_are_told_from_sound_rings() {
    let is_tangled = |ring: &[[i32; 2]]| shape("Polygon", [ring]).is_tangled();
    assert!(!is_tangled(&[[0, 0], [2, 0], [4, 0], [4, 4], [2, 1], [0, 4]]));
    assert!(!is_tangled(&[[0, -80], [120, -80], [-120, -80]]));
    assert!(is_tangled(&[[2, -1], [2, 0], [4, 0], [4, 4], [0, 0], [2, 0]]));
    let bow_tie: Vec<_> = (0..40).map(|x| [2 * x, 2 * x]).chain((0..40).map(|x| [79 - 2 * x, 2 * x])).collect();
    assert!(is_tangled(&bow_tie));
}

#[test]
fn a_horseshoe_across_the_date_line_falls_into_three() {
    let ring = [[178, 0], [-178, 0], [-178, 1], [179, 1], [179, 2], [-178, 2], [-178, 3], [178, 3]];
    let cut = shape("Polygon", [ring]);
    assert_eq!((polygons(&cut).len(), area(&cut)), (3, 9.0));
}

#[test]
fn a_hole_beyond_the_date_line_stays_in_its_piece() {
    let cut =
        shape("Polygon", [[[178, 0], [-176, 0], [-176, 4], [178, 4]], [[-179, 1], [-178, 1], [-178, 2], [-179, 2]]]);
    assert_eq!((polygons(&cut).iter().map(Vec::len).collect(), area(&cut)), (vec![1, 2], 23.0));
}

#[test]
fn a_band_round_the_world_is_as_drawn_even_if_it_is_rounded() {
    assert_eq!(area(&shape("Polygon", [[[-180.000001, 0.0], [180.0, 0.0], [180.0, 1.0], [-180.0, 1.0]]])), 360.0);
}

#[test]
fn a_ring_round_a_pole_takes_it_in() {
    assert_eq!(area(&shape("Polygon", [[[0, -80], [120, -80], [-120, -80]]])), 3600.0);
}

#[test]
fn lines_are_cut_and_points_wrapped() {
    let pieces = vec![vec![[179.0, 0.0], [180.0, 1.0]], vec![[-180.0, 1.0], [-179.0, 2.0]]];
    assert_eq!(shape("LineString", [[179, 0], [-179, 2]]), Geometry::Lines(pieces));
    assert_eq!(shape("Point", [350, 5]), Geometry::Points(vec![[-10.0, 5.0]]));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_comb_keeps_its_area_wherever_it_lies(
        teeth in prop::collection::vec(1i32..20, 1..8),
        west in 160i32..200,
        is_wrapped: bool,
    ) {
        let comb = |west: i32| {
            let tips = (0..).zip(&teeth).flat_map(|(row, length)| [[west + length, row], [west + length, row + 1]]);
            let ring = tips.chain([[west, teeth.len() as i32], [west, 0]]);
            let wrap = |lon: i32| if is_wrapped && lon >= 180 { lon - 360 } else { lon };
            shape("Polygon", [ring.map(|[lon, lat]| [wrap(lon), lat]).collect::<Vec<_>>()])
        };
        let cut = comb(west);
        prop_assert_eq!(area(&cut), area(&comb(0)));
        prop_assert!(polygons(&cut).iter().flatten().flatten().all(|point| point[0].abs() <= 180.0));
    }
}
