//! Class numbers, types and rules beyond what a byte holds.

use marchland_package::Class;
use serde_json::json;

use crate::desk::{Desk, at, rectangles};

const RECIPE: &str = "format = 1\ncut = { method = \"grow\", land = 40, water = 2 }\n\
                      grid = { bounds = [-1, -1, 9, 3], width = 256 }\n\
                      sources.land = { path = \"zones.json\", licence = \"own\" }\n";
const NUMBERS: [f64; 4] = [311.0, 312.0, -4.0, 2.5];

/// Four squares in a row, each with one of the numbers, and a legend of 300 other types before theirs.
fn zones(role: &str) -> (Desk, String) {
    let square = |n: usize| (json!({ "class": NUMBERS[n] }), [2.0 * n as f64, 0.0, 2.0 * n as f64 + 2.0, 2.0]);
    let desk = Desk::new();
    desk.write("zones.json", rectangles(&[0, 1, 2, 3].map(square)));
    let mut recipe = format!("{RECIPE}[sources.{role}]\npath = \"zones.json\"\nlicence = \"own\"\n");
    recipe.extend((0..300).map(|n| format!("legend.other_{n} = [{n}]\n")));
    recipe.extend((0..4).map(|n| format!("legend.zone_{n} = [{}]\n", NUMBERS[n])));
    (desk, recipe)
}

#[test]
fn class_numbers_may_be_large_negative_or_fractional_and_types_many() {
    let (desk, recipe) = zones("terrain");
    let package = desk.build("map", &recipe);
    let terrains = [1.0, 3.0, 5.0, 7.0].map(|lon| at(&package, [lon, 1.0]).terrain.as_str());
    assert_eq!(terrains, ["zone_0", "zone_1", "zone_2", "zone_3"]);
}

#[test]
fn the_last_of_many_rules_holds() {
    let (desk, mut recipe) = zones("vegetation");
    for n in 0..300 {
        let cover = if n < 299 { format!("other_{n}") } else { "zone_0".into() };
        recipe += &format!("[[vegetation]]\nkey = \"type_{n}\"\nwhen = {{ cover = \"{cover}\" }}\n");
        recipe += &format!("[[wastes.kinds]]\nkey = \"waste_{n}\"\nwhen = {{ cover = \"{cover}\" }}\n");
    }
    let package = desk.build("map", &recipe);
    let first = at(&package, [0.5, 1.0]);
    assert_eq!((first.vegetation.as_str(), first.class), ("type_299", Some(Class::Impassable)));
}

#[test]
fn more_sizes_of_river_than_a_package_holds_are_refused() {
    let (desk, _) = zones("terrain");
    desk.write("map.toml", format!("{RECIPE}rivers.ranks = {:?}", [1; 256]));
    assert!(desk.refused(&["build", "map.toml"]).contains("past the limit of 255"));
}
