//! Worlds from images.

use std::collections::BTreeSet;

use marchland_package::{Kind, Location, Package};

use crate::desk::{Desk, at};

const SIZE: [u32; 2] = [384, 256];
const RECIPE: &str = "format = 1\ngrid.projection = \"flat\"\ncut = { method = \"grow\", land = 60, water = 10 }\n";

fn source(role: &str, more: &str) -> String {
    format!("[sources.{role}]\npath = \"{role}.png\"\nlicence = \"own\"\n{more}\n")
}

fn is_island(x: u32, y: u32) -> bool {
    (x.abs_diff(192).pow(2) * 4 + y.abs_diff(128).pow(2) * 9) < 330 * 330
}

fn island() -> (Desk, String) {
    let desk = Desk::new();
    desk.draw("land.png", SIZE, |x, y| if is_island(x, y) { [110; 3] } else { [5, 20, 18] });
    (desk, RECIPE.to_owned() + &source("land", ""))
}

fn land(package: &Package) -> impl Iterator<Item = &Location> {
    package.map.locations.iter().filter(|location| location.is_land())
}

#[test]
fn a_mask_alone_makes_a_named_world() {
    let (desk, recipe) = island();
    let package = desk.build("isle", &recipe);
    assert_eq!(
        (package.grid.size(), package.map.manifest.grid.proj.as_ref(), land(&package).count()),
        (SIZE, None, 60)
    );
    assert!(at(&package, [192.0, 128.0]).is_land() && at(&package, [3.0, 3.0]).kind == Kind::Sea);
    let names: BTreeSet<&str> = land(&package).map(|location| location.name.as_str()).collect();
    assert!(names.len() == 60 && names.iter().all(|name| name.chars().all(char::is_alphabetic)));
}

#[test]
fn invented_names_stay_with_their_keys_through_another_seed_and_width() {
    let (desk, recipe) = island();
    let before = desk.build("isle", &recipe);
    let after = desk.build("isle", &recipe.replace("format = 1", "format = 1\nseed = 9\ngrid.width = 768"));
    let kept: Vec<_> =
        land(&before).filter_map(|old| Some((old, land(&after).find(|new| new.key == old.key)?))).collect();
    assert!(kept.len() >= 45, "{}", kept.len());
    assert!(kept.iter().all(|(old, new)| old.name == new.name && (2.0 * old.lon - new.lon).abs() < 100.0));
}

#[test]
fn names_come_from_a_list_while_it_lasts() {
    let (desk, recipe) = island();
    desk.build("isle", &recipe);
    let list: Vec<String> = (0..40).map(|number| format!("Østby {number}")).collect();
    desk.write("names.txt", list.join("\r\n"));
    let recipe = recipe + "[sources.names]\npath = \"names.txt\"\nlicence = \"own\"";
    let package = desk.build("isle", &recipe);
    assert_eq!(land(&package).filter(|location| list.contains(&location.name)).count(), 40);
    assert_eq!(desk.build("isle", &recipe).map.locations, package.map.locations);
}

#[test]
fn borders_density_terrain_and_heights_are_followed() {
    let (desk, recipe) = island();
    desk.draw("borders.png", SIZE, |x, _| if x.abs_diff(150) < 2 { [0; 3] } else { [255; 3] });
    desk.draw("density.png", [96, 64], |_, y| if y < 32 { [255; 3] } else { [10; 3] });
    desk.draw("terrain.png", SIZE, |x, _| if x < 150 { [0, 200, 0] } else { [200, 200, 0] });
    desk.draw("elevation.png", SIZE, |_, _| [51; 3]);
    let more = [
        ("borders", ""),
        ("density", ""),
        ("terrain", "colours = { fen = \"#00c800\", dunes = \"#c8c800\" }"),
        ("elevation", "range = [0, 1000]"),
    ];
    let package = desk.build("isle", &(recipe + &more.map(|(role, more)| source(role, more)).concat()));
    for (_, xs, id) in package.ids().unwrap().iter().filter(|(_, xs, _)| xs.start < 147 && xs.end > 154) {
        assert!(!package.map.location(id).unwrap().is_land(), "{xs:?} crosses the border");
    }
    let [west, east] = [100.0, 250.0].map(|x| at(&package, [x, 128.0]));
    assert!(west.country != east.country && !west.owner.is_empty());
    assert_eq!((west.terrain.as_str(), east.terrain.as_str(), west.elevation_m), ("fen", "dunes", Some(200)));
    let north = land(&package).filter(|location| location.lat < 128.0).count();
    assert!(north > 38, "{north} of 60 are in the dense half");
}

#[test]
fn a_drawn_river_runs_to_the_sea_and_becomes_a_border() {
    let (desk, recipe) = island();
    desk.draw("rivers.png", SIZE, |x, y| {
        if x.abs_diff(160 + y / 4) < 2 && (60..245).contains(&y) { [0, 0, 200] } else { [255; 3] }
    });
    let package = desk.build("isle", &(recipe + &source("rivers", "")));
    let rivers = package.rivers().unwrap();
    assert!(rivers.len() == 1 && rivers[0].pixels[0][1] < 70 && rivers[0].pixels.last().unwrap()[1] > 230);
    assert!(package.map.edges.iter().filter(|edge| edge.river.is_some()).count() >= 5);
}

#[test]
fn a_world_that_wraps_has_borders_across_its_seam() {
    let desk = Desk::new();
    desk.draw("land.png", SIZE, |_, y| if y.abs_diff(128) < 60 { [255; 3] } else { [0; 3] });
    let package = desk.build("ring", &(RECIPE.to_owned() + "grid.wrap = true\n" + &source("land", "")));
    let ids = package.ids().unwrap();
    assert!(package.grid.wraps && (70..186).filter(|&y| ids.get([0, y]) == ids.get([383, y])).count() > 58);
}

#[test]
fn an_image_is_laid_on_a_globe_only_where_the_recipe_says() {
    let (desk, recipe) = island();
    let recipe = recipe.replace("\"flat\"", "\"miller\"");
    assert!(desk.write("isle.toml", &recipe).refused(&["build", "isle.toml"]).contains("does not say where it lies"));
    let package = desk.build("isle", &(recipe + "bounds = [160, 10, -170, 30]"));
    assert!(
        at(&package, [175.0, 20.0]).is_land()
            && at(&package, [-179.0, 20.0]).is_land()
            && !at(&package, [161.0, 29.0]).is_land()
    );
}

#[test]
fn a_flat_map_is_exported_in_columns_and_rows() {
    let (desk, recipe) = island();
    desk.build("isle", &recipe);
    desk.ok(&["export", "out/isle", "--to", "geojson", "--out", "shapes"]);
    let file: serde_json::Value = serde_json::from_str(&desk.read("shapes/locations.geojson")).unwrap();
    let mut twice_area = 0.0;
    for feature in file["features"].as_array().unwrap() {
        let shape = &feature["geometry"];
        let all = if shape["type"] == "Polygon" {
            serde_json::json!([shape["coordinates"]])
        } else {
            shape["coordinates"].clone()
        };
        for ring in serde_json::from_value::<Vec<Vec<Vec<[f64; 2]>>>>(all).unwrap().concat() {
            assert!(ring.iter().all(|[x, y]| (0.0..=384.0).contains(x) && (0.0..=256.0).contains(y)));
            twice_area += ring.windows(2).map(|side| side[0][0] * side[1][1] - side[1][0] * side[0][1]).sum::<f64>();
        }
    }
    assert_eq!(twice_area, 2.0 * 384.0 * 256.0);
}

#[test]
fn images_that_do_not_fit_are_refused() {
    let (desk, recipe) = island();
    desk.draw("density.png", [100, 100], |_, _| [9; 3]).draw("terrain.png", SIZE, |_, _| [1, 2, 3]);
    let refusal = |more: String| desk.write("isle.toml", recipe.clone() + &more).refused(&["build", "isle.toml"]);
    assert!(refusal(source("density", "")).contains("100 × 100 pixels, another shape than the 384 × 256"));
    assert!(refusal(source("terrain", "")).contains("#010203"));
    assert!(
        refusal("[sources.lakes]\npath = \"embedded:lakes.zip\"\nlicence = \"own\"".into())
            .contains("the grid is flat")
    );
}
