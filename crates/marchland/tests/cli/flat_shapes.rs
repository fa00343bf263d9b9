//! Shapes in plain x and y, on a flat grid.

use marchland_package::Kind;
use serde_json::json;

use crate::desk::{Desk, at, rectangles};

const GROWN: &str = "format = 1\ngrid.projection = \"flat\"\ncut = { method = \"grow\", land = 12, water = 4 }\n";
/// A pixel for every two units.
const FRAMED: &str = "grid.extent = [0, 0, 800, 600]\ngrid.width = 400\n";

fn source(role: &str, file: &str) -> String {
    format!("sources.{role} = {{ path = \"{file}\", licence = \"own\" }}\n")
}

/// An island towards low y, with a lake and a town.
fn island() -> (Desk, String) {
    let desk = Desk::new();
    desk.write("land.json", rectangles(&[(json!({}), [100.0, 100.0, 700.0, 300.0])]));
    desk.write("lakes.json", rectangles(&[(json!({ "name": "Mere" }), [200.0, 150.0, 300.0, 250.0])]));
    desk.write("towns.csv", "name,lon,lat,population\nAmbry,601,201,90000\n");
    (
        desk,
        [GROWN, &source("land", "land.json"), &source("lakes", "lakes.json"), &source("cities", "towns.csv")].concat(),
    )
}

#[test]
fn all_sources_share_one_frame_in_which_y_runs_either_way() {
    let (desk, recipe) = island();
    for (axis, y) in [("", 100.5), ("grid.y_axis = \"up\"", 199.5)] {
        let package = desk.build("isle", &format!("{recipe}{FRAMED}{axis}"));
        assert_eq!(package.grid.size(), [400, 300]);
        assert_eq!((at(&package, [125.0, y]).kind, at(&package, [300.0, 300.0 - y]).kind), (Kind::Lake, Kind::Sea));
        let town = at(&package, [300.5, y]);
        assert_eq!((town.name.as_str(), town.point()), ("Ambry", [300.5, y]));
    }
}

#[test]
fn the_grid_follows_from_the_shapes_and_pixels_keep_their_origin() {
    let (desk, recipe) = island();
    let package = desk.build("isle", &format!("{recipe}grid.width = 800"));
    assert_eq!((package.grid.size(), at(&package, [250.0, 200.0]).kind), ([800, 400], Kind::Lake));
}

#[test]
fn shapes_lie_on_an_image_in_its_pixels_or_as_a_gis_traced_them() {
    let desk = Desk::new();
    desk.draw("land.png", [400, 300], |x, _| if x > 20 { [255; 3] } else { [0; 3] });
    let recipe = [GROWN, "grid.width = 200\n", &source("land", "land.png"), &source("lakes", "lakes.json")].concat();
    for lake in [[200.0, 40.0, 300.0, 120.0], [200.0, -120.0, 300.0, -40.0]] {
        desk.write("lakes.json", rectangles(&[(json!({}), lake)]));
        assert_eq!(at(&desk.build("isle", &recipe), [125.0, 40.0]).kind, Kind::Lake);
    }
    desk.write("lakes.json", rectangles(&[(json!({}), [900.0, 40.0, 950.0, 120.0])]));
    assert!(desk.refused(&["build", "isle.toml"]).contains("outside the map"));
}

#[test]
fn an_image_among_shapes_needs_an_extent() {
    let (desk, recipe) = island();
    desk.draw("heights.png", [80, 60], |_, _| [51; 3]);
    let recipe = recipe + &source("elevation", "heights.png");
    assert!(
        desk.write("isle.toml", &recipe).refused(&["build", "isle.toml"]).contains("`grid.extent = [0, 0, 80, 60]`")
    );
    assert_eq!(at(&desk.build("isle", &(recipe + FRAMED)), [300.0, 100.0]).elevation_m, Some(800));
}

#[test]
fn painted_shapes_are_locations_and_what_none_covers_is_water() {
    let desk = Desk::new();
    let shapes = [
        ("Freeport", [150.0, 150.0, 200.0, 200.0]),
        ("West", [100.0, 100.0, 400.0, 400.0]),
        ("East", [403.0, 100.0, 700.0, 400.0]),
        ("Sound", [100.0, 400.0, 700.0, 450.0]),
    ];
    desk.write("units.json", rectangles(&shapes.map(|(name, edges)| (json!({ "name": name }), edges))));
    let recipe = "format = 1\ngrid.projection = \"flat\"\ncut.method = \"painted\"\npainted.sea = [\"Sound\"]\n";
    let package = desk.build("map", &[recipe, FRAMED, &source("units", "units.json")].concat());
    let [port, west, east, sound] =
        [[88.0, 88.0], [150.0, 150.0], [300.0, 150.0], [200.0, 212.0]].map(|point| at(&package, point));
    assert_eq!([port, west, east, sound].map(|location| location.name.as_str()), shapes.map(|(name, _)| name));
    assert_eq!((sound.kind, at(&package, [3.0, 3.0]).kind), (Kind::Sea, Kind::Sea));
    assert!(at(&package, [200.5, 125.0]).is_land(), "the slip between West and East is closed");
}

#[test]
fn a_warm_build_is_a_cold_one() {
    let (desk, recipe) = island();
    desk.write("glaciers.json", rectangles(&[(json!({}), [10.0, 10.0, 20.0, 20.0])]));
    desk.write("isle.toml", recipe + &source("glaciers", "glaciers.json") + "grid.width = 400");
    let build = |out: &str| desk.run(&["build", "isle.toml", "--out", out, "--ledger", &format!("{out}.csv")]).stderr;
    let (cold, warm) = (build("cold"), build("warm"));
    assert!(cold.contains("look like degrees") && warm.contains("look like degrees"), "{cold}{warm}");
    assert_eq!(desk.digests("cold"), desk.digests("warm"));
}
