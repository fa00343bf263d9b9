//! Merged maps.

use marchland_package::{EdgeKind, Map};
use serde_json::json;

use crate::desk::{Desk, FRANCE, at, rectangles};

fn values<'a>(map: &'a Map, country: &'a str) -> impl Iterator<Item = f64> + 'a {
    map.locations.iter().filter(move |region| region.country == country).filter_map(|region| region.value)
}

#[test]
fn a_country_is_divided_evenly_into_the_regions_that_it_is_given() {
    let desk = Desk::new();
    let package = desk.build("map", &format!("{FRANCE}merge.regions = {{ DEU = 6 }}"));
    let map = &package.map;
    assert_eq!((map.locations.len(), values(map, "DEU").count()), (30, 6));
    let (least, most) =
        values(map, "FRA").fold((f64::MAX, 0.0), |(least, most), value| (value.min(least), value.max(most)));
    assert!(most < 1.4 * least, "{least} to {most}");
    let switzerland = at(&package, [8.2, 46.8]);
    assert_eq!(
        (&*switzerland.name, &*switzerland.terrain, switzerland.coastal),
        ("Switzerland", "mountains", Some(false))
    );
    assert_eq!(map.groups_of(switzerland).map(|group| &*group.level).collect::<Vec<_>>(), ["country"]);
    assert!(map.edges.iter().any(|edge| edge.kind == EdgeKind::Route));
    assert!(map.locations.iter().all(|region| region.coastal == Some(true) || region.extra["resource"] != "fish"));
}

#[test]
fn with_fewer_regions_than_countries_the_count_is_still_met() {
    assert_eq!(Desk::new().build("map", &FRANCE.replace("land = 30", "land = 5")).map.locations.len(), 5);
}

#[test]
fn own_units_that_miss_by_a_metre_are_neighbours_and_keep_their_names() {
    let desk = Desk::new();
    let unit = |name: &str, gold: u32, bounds| (json!({ "name": name, "gold": gold }), bounds);
    let units = [
        unit("North", 1, [178.0, 1.0, 180.0, 2.0]),
        unit("=1+<b>", 1, [178.0, 0.0, 179.03, 0.99999]),
        unit("Gamma Region", 1, [179.03001, 0.0, 180.0, 1.00001]),
        unit("Beyond", 3, [-180.0, 0.2, -179.0, 0.8]),
    ];
    desk.write("units.geojson", rectangles(&units));
    let recipe = "format = 1\ncut = { method = \"merge\", land = 4 }\ngrid.width = 256\nvalue = { area = 0, field = 1 }\n\
                  sources.units = { path = \"units.geojson\", licence = \"own\", fields = { value = \"gold\" } }";
    let map = desk.build("map", recipe).map;
    let name = |id| map.location(id).unwrap().name.as_str();
    let mut borders: Vec<_> = map
        .edges
        .iter()
        .filter(|edge| edge.kind == EdgeKind::Border)
        .map(|edge| [name(edge.a).min(name(edge.b)), name(edge.a).max(name(edge.b))])
        .collect();
    borders.sort();
    assert_eq!(
        borders,
        [["=1+<b>", "Gamma Region"], ["=1+<b>", "North"], ["Beyond", "Gamma Region"], ["Gamma Region", "North"]]
    );
    assert_eq!(map.find("Beyond").unwrap().value, Some(2.0));

    desk.ok(&["export", "out/map", "--to", "svg", "--out", "."]);
    desk.ok(&["export", "out/map", "--to", "json", "--out", "."]);
    assert!(desk.read("map.svg").contains("<title>=1+&lt;b&gt;</title>") && !desk.read("world.json").contains('<'));
}

#[test]
fn overrides_set_any_column_and_one_more_resource_reshuffles_nothing() {
    let desk = Desk::new();
    let before = desk.build("map", FRANCE).map;
    let added = "resources = [{ key = \"cheese\", weight = 3 }]\noverrides = [{ place = \"Switzerland\", terrain = \"alps\", neutral = true }]";
    let after = desk.build("map", &format!("{FRANCE}{added}")).map;
    let pairs = || {
        before.locations.iter().zip(&after.locations).map(|(old, new)| (&old.extra["resource"], &new.extra["resource"]))
    };
    assert!(pairs().all(|(old, new)| old == new || new == "cheese") && pairs().any(|(_, new)| new == "cheese"));
    let switzerland = after.find("switzerland").unwrap();
    assert_eq!((&*switzerland.terrain, &*switzerland.extra["neutral"]), ("alps", "true"));
    desk.write("map.toml", format!("{FRANCE}overrides = [{{ place = \"Switzerland\", terain = \"alps\" }}]"));
    assert!(desk.refused(&["build", "map.toml"]).contains("did you mean `terrain`?"));
}
