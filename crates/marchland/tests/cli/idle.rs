//! Entries that would have no effect, and counts that would be missed.

use std::collections::BTreeSet;

use crate::desk::{ANATOLIA, Desk};

#[test]
fn an_entry_that_can_have_no_effect_is_refused_at_its_line() {
    let desk = Desk::new();
    for (entry, message) in [
        (r#"straits = [{ key = "s", name = "S", from = [40.1, 26.3], to = [40.2, 26.4] }]"#, "is off the map"),
        (r#"canals = [{ key = "c", name = "C", from = [33, 39], to = [34, 39] }]"#, "no sea near it"),
        (r#"anchors = [{ key = "a", name = "A", level = "area", points = [[2, 48]] }]"#, "optional = true"),
        (r#"anchors = [{ key = "a", name = "A", level = "area", points = [[31, 42.8]] }]"#, "no point on or near land"),
        (r#"anchors = [{ key = "a", name = "A", level = "country", points = [[33, 39]] }]"#, "no level `country`"),
        (r#"waterways = [{ key = "w", name = "Eufrates" }]"#, "did you mean `Euphrates`?"),
        (r#"levels = [{ key = "realm", least = 9 }]"#, "at least 9 members and at most 8"),
        (r#"resources = [{ key = "r", weight = 1, when.terrain = "montains" }]"#, "did you mean `mountains`?"),
        (r#"resources = [{ key = "r", weight = 1, when.country = "Turkey" }]"#, "the country `Turkey`"),
        (r#"resources = [{ key = "r", weight = 1, when.kind = "sea" }]"#, "only on land"),
        (r#"resources = [{ key = "r", weight = 1, when.latitude = { min = 9, max = 1 } }]"#, "above `min`"),
        (r#"land_use = [{ key = "town", when.population.min = 1000 }]"#, "`population` is not known yet"),
        (r#"vegetation = [{ key = "dunes", when.coastal = true }]"#, "`coastal` is not known yet"),
        ("sources.citys = false", "did you mean `cities`?"),
        (r#"straits = [{ key = "bosforus", remove = true }]"#, "none to remove"),
        (r#"wastes.kinds = [{ key = "peaks", when.terrain = "mountains" }]"#, "nothing gives the terrain"),
    ] {
        let stderr = desk.write("map.toml", format!("{ANATOLIA}{entry}")).refused(&["build", "map.toml"]);
        assert!(stderr.contains(message) && stderr.contains("map.toml:5:"), "{entry}\n{stderr}");
    }
}

#[test]
fn an_entry_that_falls_short_is_warned_of_and_an_optional_or_sound_one_is_not() {
    let desk = Desk::new();
    for (entry, warning) in [
        (r#"straits = [{ key = "s", name = "S", from = [32.85, 39.92], to = [32.86, 39.92] }]"#, "in one location"),
        (r#"resources = [{ key = "r", weight = 1, when.terrain = ["hills", "montains"] }]"#, "`montains`"),
        (r#"waterways = [{ key = "w", name = "W", rivers = "Euphrates", bounds = [0, 0, 1, 1] }]"#, "no border runs"),
        (r#"anchors = [{ key = "a", name = "A", level = "area", points = [[33, 39], [2, 48]] }]"#, "the point 2,48"),
        (r#"edits = [{ link = ["Ankara", "Athens"], kind = "route" }]"#, "ankara, which has no shore"),
        (r#"resources = [{ key = "r", weight = 1, when.bounds = [100, 0, 110, 10] }]"#, "bounds are off the map"),
        (r#"overrides = [{ place = "Ankara", terrain = "hils" }]"#, "did you mean `hills`?"),
        (r#"overrides = [{ place = "Ankara", terrain = "volcano" }]"#, ""),
        (r#"channels = [{ key = "c", line = [[40.2, 26.4], [40.3, 26.5]] }]"#, "does not cross the map"),
        (r#"sizes.emphasis = [{ key = "e", bounds = [0, 50, 5, 55], weight = 2 }]"#, "`e` is off the map"),
        (r#"straits = [{ key = "s", name = "S", from = [1, 50], to = [2, 51], optional = true }]"#, ""),
        (r#"resources = [{ key = "r", weight = 1, when = { vegetation = "farmland", country = "TUR" } }]"#, ""),
    ] {
        let run = desk.write("map.toml", format!("{ANATOLIA}{entry}")).run(&["build", "map.toml"]);
        assert_eq!(run.status, Some(0), "{entry}\n{}", run.stderr);
        assert!(run.stderr.contains(warning), "{entry}\n{}", run.stderr);
        assert_eq!(run.stderr.contains("map.toml:5:"), !warning.is_empty(), "{entry}\n{}", run.stderr);
    }
}

#[test]
fn an_anchored_province_stays_within_its_owner() {
    let anchor =
        r#"anchors = [{ key = "thrace", name = "T", level = "province", points = [[27, 41.6]], reach_km = 300 }]"#;
    let map = Desk::new().build("map", &format!("{ANATOLIA}{anchor}")).map;
    let members = map.locations.iter().filter(|location| location.parent == "thrace");
    assert!(members.clone().count() > 8);
    assert_eq!(members.map(|location| location.country.as_str()).collect::<BTreeSet<_>>(), ["TUR"].into());
}

#[test]
fn a_small_count_is_met_or_its_excess_explained() {
    let desk = Desk::new();
    let build = |bounds: &str, cut: &str| {
        let recipe =
            format!("format = 1\nextends = 'world'\ngrid = {{ bounds = {bounds}, width = 512 }}\ncut = {{ {cut} }}");
        let run = desk.write("map.toml", recipe).run(&["build", "map.toml", "--json"]);
        let summary: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        (summary["land"].as_u64().unwrap(), run.stderr)
    };
    let (made, stderr) = build("[-11, 30, 5, 44]", "land = 100");
    assert!(
        made > 110 && stderr.contains(&format!("there are {made} land")) && stderr.contains("hold_count"),
        "{stderr}"
    );
    let (made, stderr) = build("[-11, 30, 5, 44]", "land = 100, hold_count = true");
    assert!((95..=110).contains(&made) && !stderr.contains("locations"), "{made} {stderr}");
    let (made, stderr) = build("[5, 36, 30, 52]", "land = 5, hold_count = true");
    assert!(stderr.contains(&format!("there are {made} land locations, and not the 5")), "{stderr}");
}
