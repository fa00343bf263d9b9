//! Recipes: inheritance, and the messages that a bad one gets.

use crate::desk::{ANATOLIA, Desk};

fn refusal(lines: &str) -> String {
    Desk::new().write("bad.toml", format!("format = 1\nextends = \"world\"\n{lines}")).refused(&["build", "bad.toml"])
}

#[test]
fn a_misspelt_key_is_shown_at_its_line_with_the_key_that_was_meant() {
    let expected =
        "error: unknown key `widht`\n --> bad.toml:4:1\n4 | widht = 4096\n  | ^^^^^\nhint: did you mean `width`?\n";
    assert_eq!(refusal("[grid]\nwidht = 4096"), expected);
}

#[test]
fn a_recipe_that_extends_nothing_is_told_why_at_its_own_line() {
    for (lines, message) in [
        ("extend = \"world\"", "did you mean `extends`?"),
        ("[grid]\nextends = \"world\"", "unknown key `extends`"),
        ("seed = 2", "does not say how to cut the map"),
    ] {
        let stderr = Desk::new().write("bad.toml", format!("format = 1\n{lines}")).refused(&["build", "bad.toml"]);
        assert!(stderr.contains(message) && stderr.contains("bad.toml:"), "{stderr}");
    }
}

#[test]
fn each_kind_of_mistake_is_named_at_its_line() {
    for (line, message) in [
        ("grid.projection = \"mercater\"", "did you mean `mercator`?"),
        ("grid.width = \"wide\"", "expected a whole number, found string \"wide\""),
        ("grid.width = 1000000", "must be from 64 to 65536"),
        ("grid.bounds = [0, 50, 10, 40]", "south must be less than north"),
        ("cut.min_pixels = 2", "must be from 8"),
        ("waters.pond_km2 = nan", "must be from 0"),
        ("places = [{ key = \"New Town\", lon = 1, lat = 2 }]", "a key starts with a letter"),
        ("places = [{ key = \"a\", lon = 1 }]", "the key `lat` is missing"),
        ("places = [{ key = \"a\", lon = 1, lat = 2 }, { key = \"a\", lon = 3, lat = 4 }]", "given twice"),
        ("sources.land.path = \"C:\\maps\\land.shp\"", "forward slashes"),
        ("sources.river = { path = \"a\", licence = \"own\" }", "did you mean `rivers`?"),
        ("sources.cities.fields.peple = \"n\"", "no use for a field `peple`"),
        ("sources.land.sha256 = \"00\"", "the recipe pins 00"),
        ("sources.routes.path = \"roads.json\"", "states no licence"),
        ("sources.land.licence = \"CC-BY-NC-4.0\"", "non-commercial"),
        ("sources.land.licence = \"ODbL-1.0\"", "share-alike"),
        ("sources.land.licence = \"MIT\"", "accept_licences = [\"MIT\"]"),
        ("sources.land.licence = \"free\"", "is not known"),
    ] {
        let stderr = refusal(line);
        assert!(stderr.contains(message) && stderr.contains("bad.toml:3:"), "{line}\n{stderr}");
    }
}

#[test]
fn mistakes_outside_the_file_are_named_too() {
    let desk = Desk::new();
    desk.write("a.toml", "format = 1\nextends = \"sub/b.toml\"")
        .write("sub/b.toml", "format = 1\nextends = \"../a.toml\"");
    desk.write("new.toml", "format = 2").write("bare.toml", "extends = \"world\"");
    for (arguments, message) in [
        (&["build", "a.toml"][..], "cycle"),
        (&["build", "new.toml"], "reads recipes of format 1"),
        (&["build", "bare.toml"], "format = 1"),
        (&["build", "wrold"], "did you mean `world`?"),
        (&["build", "none.toml"], "no recipe file at none.toml"),
        (&["build", "--set", "cut.lnad=5"], "did you mean `land`?"),
        (&["build", "--set", "grid.width"], "KEY=VALUE"),
        (&["build", "--set", "grid.bounds=[-30, -40, -29, -39]", "--set", "grid.width=64"], "no land on the map"),
    ] {
        let stderr = desk.refused(arguments);
        assert!(stderr.contains(message), "{arguments:?}\n{stderr}");
    }
    assert_eq!(desk.run(&["build", "--threads", "0"]).status, Some(2));
}

#[test]
fn later_recipes_win_and_paths_belong_to_the_file_that_gives_them() {
    let desk = Desk::new();
    desk.write("shared/towns.csv", "Name;Lon;Lat;Population\r\nHattusa;34,62;40,02;40000\r\n");
    desk.write("shared/base.toml", format!("\u{feff}{ANATOLIA}year = 1\nsources.cities.path = \"towns.csv\"\n"));
    let recipe = "format = 1\nextends = [\"shared/base.toml\"]\nyear = 2\nsources.climate = false\n\
                  straits = [{ key = \"bosphorus\", remove = true }]\n\
                  terrain = [{ key = \"plains\", type = \"flats\" }, { key = \"upland\", when = { elevation_m = { min = 1400 } } }]";
    desk.write("map.toml", recipe).ok(&["build", "map.toml", "--set", "year=3", "--set", "grid.projection=miller"]);
    let map = marchland_package::Package::open(desk.path("out/map")).unwrap().map;
    assert_eq!((map.manifest.year, map.manifest.grid.proj.as_deref()), (3, Some("+proj=mill +lon_0=31 +R=6371008.8")));
    assert_eq!(map.find("hattusa").unwrap().point(), [34.62, 40.02]);
    let has_terrain = |name: &str| map.locations.iter().any(|location| location.terrain == name);
    assert_eq!(["flats", "upland", "hills", "plains"].map(has_terrain), [true, true, true, false]);
    assert_eq!(["Dardanelles", "Bosphorus"].map(|name| map.edges.iter().any(|edge| edge.name == name)), [true, false]);
    assert!(desk.read("out/map/CREDITS.md").contains("GeoNames") && !desk.read("out/map/CREDITS.md").contains("Beck"));
}

#[test]
fn init_writes_a_recipe_that_builds_and_never_overwrites_one() {
    let desk = Desk::new();
    desk.ok(&["init", "--out", "mine.toml"]);
    assert!(desk.refused(&["init", "--out", "mine.toml"]).contains("exists already"));
    assert!(desk.ok(&["build", "mine.toml", "--set", "grid.width=512"]).contains("preview.png"));
}

#[test]
fn line_ends_in_a_recipe_make_no_difference() {
    let desk = Desk::new();
    let recipe = format!("{}sources.land.credit = \"\"\"Two\nlines\"\"\"\n", crate::desk::ANATOLIA);
    desk.build("map", &recipe);
    let plain = desk.digests("out/map");
    desk.build("map", &recipe.replace('\n', "\r\n"));
    assert_eq!(desk.digests("out/map"), plain);
}
