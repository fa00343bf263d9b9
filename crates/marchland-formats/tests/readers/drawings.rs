use marchland_formats::Plane;

use crate::*;

fn svg(body: &str) -> Vec<File> {
    file("map.svg", format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#))
}

fn square(attributes: &str, x: u32, y: u32, side: u32) -> String {
    format!(r#"<rect {attributes} x="{x}" y="{y}" width="{side}" height="{side}"/>"#)
}

/// Four nameless squares along the top of the page.
fn squares(side: u32) -> String {
    (0..4).map(|column| square("", 20 * column, 0, side)).collect()
}

fn chosen(layer: &str) -> Options {
    Options { layer: Some(layer.into()), ..flat() }
}

/// Each feature's name and area.
fn places(files: &[File], options: &Options) -> Vec<String> {
    let drawing = features(files, options);
    let names = drawing.texts("name").unwrap().into_iter();
    names.zip(&drawing.geometries).map(|(name, shape)| format!("{name} {:.0}", area(shape))).collect()
}

#[test]
fn a_drawing_gives_what_it_shows_in_its_own_units() {
    let drawing = features(&fixture("drawing.svg"), &flat());
    assert_eq!(drawing.plane(), Some(Plane { extent: [-10.0, 0.0, 190.0, 100.0], y_down: true }));
    assert_eq!(drawing.texts("name").unwrap(), ["Ring", "Côte d'Or", "Mark", "Fen", "Round", "Brook"]);
    assert_eq!(drawing.texts("fill").unwrap(), ["#00aa00", "#00aa00", "#ff0000", "", "#000000", ""]);
    assert_eq!(drawing.texts("class").unwrap()[..3], ["land", "land", ""]);
    assert_eq!(drawing.texts("group").unwrap(), ["Realm"; 6]);
    assert_eq!((drawing.texts("id").unwrap()[0], drawing.texts("data-owner").unwrap()[2]), ("path12", "Duke"));

    let shapes = &drawing.geometries;
    assert_eq!(shapes[..4].iter().map(area).collect::<Vec<_>>(), [800.0, 104.0, 100.0, 50.0]);
    assert!((area(&shapes[4]) - 400.0 * std::f64::consts::PI).abs() < 1.0);
    assert!(polygons(&shapes[2])[0][0].contains(&[80.0, 10.0]));
    let Geometry::Lines(brook) = &shapes[5] else { panic!("no line") };
    let lowest = brook[0].iter().map(|point| point[1]).fold(0.0, f64::max);
    assert!((lowest - 55.0).abs() < 0.01, "{lowest}");
}

#[test]
fn a_drawing_is_off_the_globe() {
    let error = read(&fixture("drawing.svg"), &none()).unwrap_err();
    assert!(error.is_off_the_globe() && error.to_string().contains("`grid.projection = \"flat\"`"), "{error}");
}

#[test]
fn a_gzipped_drawing_is_the_same() {
    let packed = file("map.svgz", gzipped(&fixture("drawing.svg")[0].bytes));
    assert_eq!(features(&packed, &flat()).geometries, features(&fixture("drawing.svg"), &flat()).geometries);
}

#[test]
fn the_fill_rule_decides_what_is_a_hole() {
    for (rule, inner, expected) in
        [("nonzero", "h10v10h-10z", " 900"), ("nonzero", "v10h10v-10z", " 800"), ("evenodd", "h10v10h-10z", " 800")]
    {
        let path = format!(r#"<path fill-rule="{rule}" d="M0 0h30v30H0z M10 10{inner}"/>"#);
        assert_eq!(places(&svg(&path), &flat()), [expected]);
    }
}

#[test]
fn a_group_is_one_place_unless_it_is_a_layer() {
    let (sea, all) = (square(r#"id="Gulf""#, 0, 50, 20), squares(10));
    assert_eq!(places(&svg(&format!(r#"<g id="Orkney">{all}</g>{sea}"#)), &flat()), ["Orkney 400", "Gulf 400"]);
    for layer in ["Provinces", "Layer_1", "g830"] {
        assert_eq!(places(&svg(&format!(r#"<g id="{layer}">{all}</g>{sea}"#)), &flat()).len(), 5, "{layer}");
    }
    let whole = svg(&format!(r#"<g id="Orkney">{all}</g>"#));
    assert_eq!(places(&whole, &flat()), [" 100"; 4]);
}

#[test]
fn a_blank_map_gives_its_countries_without_the_ocean() {
    let islands = square(r#"id="Java""#, 30, 30, 10) + &square(r#"id="path7""#, 50, 30, 5);
    let body = format!(
        r#"<circle class="oceanxx" cx="50" cy="50" r="50"/><g id="id"><title>Indonesia</title>{islands}</g>
           <path id="pe" d="M30 50h10v10H30z"><title>Peru</title></path>"#
    );
    assert_eq!(places(&svg(&body), &flat()), ["Indonesia 125", "Peru 100"]);
}

#[test]
fn seas_beside_the_land_are_places() {
    let body = [square("", 0, 0, 100), square(r#"id="a" class="sea""#, 0, 0, 50), square(r#"id="b""#, 50, 0, 50)];
    assert_eq!(places(&svg(&body.concat()), &flat()), ["a 2500", "b 2500"]);
}

#[test]
fn symbols_a_legend_and_scraps_are_left_out_with_a_warning() {
    let (provinces, towns, key, scrap) = (squares(20), squares(2), square("", 0, 80, 5), square("", 200, 0, 5));
    let drawing = svg(&format!(r#"{provinces}<g id="Städte">{towns}</g><g id="legend">{key}</g>{scrap}"#));
    assert_eq!(places(&drawing, &flat()), [" 400"; 4]);
    let expected = [
        "left out shapes that are off the page: 1 in all, from `rect`",
        "left out what is drawn over or beside the map: `Städte`, `legend`; `layer` can choose it",
    ];
    assert_eq!(read(&drawing, &flat()).unwrap().warnings, expected);
    assert_eq!(places(&drawing, &chosen("städte")), [" 4"; 4]);
    assert_eq!(places(&drawing, &chosen("Städte, legend")).len(), 5);
}

#[test]
fn one_map_over_another_needs_a_layer() {
    let drawing = svg(&format!(r#"<g id="cults">{}</g><g id="provs">{}</g>"#, squares(20), squares(19)));
    assert_eq!(read(&drawing, &flat()).unwrap_err().layers(), ["cults", "provs"]);
    assert_eq!(places(&drawing, &chosen("provs")), [" 361"; 4]);
    assert_refused(&drawing, &chosen("states"), "no visible layer `states`; set `layer` to one of `cults`, `provs`");
}

#[test]
fn a_cloned_group_keeps_its_names_and_a_stamp_has_none() {
    let group = square(r#"id="North""#, 0, 0, 10) + &square(r#"id="South""#, 0, 10, 20);
    let cloned = format!(r##"<defs><g id="all">{group}</g></defs><use href="#all" x="5"/>"##);
    assert_eq!(places(&svg(&cloned), &flat()), ["North 100", "South 400"]);
    let stamps: String = (0..3).map(|column| format!(r##"<use href="#hex" x="{column}0"/>"##)).collect();
    assert_eq!(
        places(&svg(&format!("<defs>{}</defs>{stamps}", square(r#"id="hex""#, 0, 0, 10))), &flat()),
        [" 100"; 3]
    );
}

#[test]
fn an_outline_map_gives_areas() {
    let drawing = svg(&format!(r#"<g fill="none" stroke="black">{}{}</g>"#, square("", 0, 0, 100), squares(20)));
    assert_eq!(places(&drawing, &flat()), [" 400"; 4]);
}

#[test]
fn a_page_with_no_size_is_the_box_round_the_shapes() {
    let drawing = features(&file("a.svg", r#"<svg><path d="M-5 -5h10v20z"/></svg>"#), &flat());
    assert_eq!(drawing.plane().unwrap().extent, [-5.0, -5.0, 5.0, 15.0]);
}

#[test]
fn a_picture_in_a_drawing_is_never_opened() {
    let body = format!(r#"<image width="9" height="9" href="{}"/>"#, path_of("drawing.svg").display());
    assert_refused(&svg(&body), &flat(), "holds a picture and no shapes; export it as PNG");
}

#[test]
fn nesting_clones_and_entities_have_limits() {
    assert_refused(&svg(&("<g>".repeat(100_000) + &"</g>".repeat(100_000))), &flat(), "128 levels of nesting");
    let doubling =
        |level: u32| format!(r##"<g id="n{}"><use href="#n{level}"/><use href="#n{level}"/></g>"##, level + 1);
    let clones = square(r#"id="n0""#, 0, 0, 1) + &(0..40).map(doubling).collect::<String>();
    assert_refused(&svg(&clones), &flat(), "repeated by entities or clones");
    assert_refused(&svg(r##"<g id="a"><use href="#a"/></g>"##), &flat(), "a copy of itself");
    let (long, often) = ("x".repeat(50_000), "&long;".repeat(50_000));
    let entities = format!(r#"<!DOCTYPE svg [<!ENTITY long "{long}">]><svg><title>{often}</title></svg>"#);
    assert_refused(&file("a.svg", entities), &flat(), "repeated by entities or clones");
}

#[test]
fn vast_arcs_and_scribbles_are_refused() {
    for shape in
        [r#"<path d="M0 0A1e60 1e60 0 1 1 1 1"/>"#, r#"<path d="M0 0L1e60 0A1 1 0 1 1 1 1"/>"#, r#"<circle r="1e30"/>"#]
    {
        assert_refused(&svg(shape), &flat(), "line 1: an arc is far too large");
    }
    let corners: String = (0..40_000u64).map(|step| format!("{} {} ", step * 7919 % 101, step * step % 103)).collect();
    assert_refused(&svg(&format!(r#"<path id="a" d="M{corners}"/>"#)), &flat(), "`a` crosses itself far too often");
}

#[test]
fn a_layer_of_rivers_is_left_out_unless_it_is_all_there_is() {
    let rivers = format!(r#"<g id="rivers">{}</g><path d="M0 50h9" stroke="red"/>"#, squares(2));
    assert_eq!(features(&svg(&rivers), &flat()).len(), 5);
    assert_eq!(features(&svg(&(rivers + &square("", 0, 60, 20))), &flat()).len(), 2);
}

#[test]
fn a_named_rectangle_as_large_as_the_page_is_a_province_if_it_has_only_an_enclave() {
    let outer = square(r#"id="Natal""#, 0, 0, 100);
    assert_eq!(places(&svg(&(outer.clone() + &square("", 9, 9, 2))), &flat()), ["Natal 10000", " 4"]);
    let warnings = read(&svg(&(outer + &squares(20))), &flat()).unwrap().warnings;
    assert_eq!(warnings, ["took rectangles as large as the page for its background: 1 in all, from `Natal`"]);
}
