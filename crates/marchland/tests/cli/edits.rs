//! Edits, the cache and `diff`.

use std::collections::BTreeSet;

use marchland_geo::hash::HashRng;
use marchland_package::{Class, EdgeKind, Kind, Map};
use serde_json::Value;

use crate::desk::{ANATOLIA, Desk, FRANCE, at};

fn keys(map: &Map) -> BTreeSet<(&str, u32)> {
    let groups = map.groups.iter().map(|group| (group.key.as_str(), 0));
    map.locations.iter().map(|location| (location.key.as_str(), location.serial)).chain(groups).collect()
}

fn people(map: &Map) -> u64 {
    map.locations.iter().filter_map(|location| location.population).sum()
}

#[test]
fn every_kind_of_edit_does_what_it_says() {
    let desk = Desk::new();
    let before = desk.build("map", ANATOLIA);
    let (ankara, neighbour) = (before.map.find("ankara").unwrap(), at(&before, [32.3, 39.3]));
    let edits = format!(
        r#"edits = [
            {{ split = "Konya" }},
            {{ give = "Ankara", brush = [[32.86, 39.93], [33.8, 40.0]], km = 12 }},
            {{ paint = "impassable", area = [[37, 38.6], [38, 38.6], [38, 39.2], [37, 39.2]] }},
            {{ make = "land", brush = [[34, 42.6]], km = 20 }},
            {{ make = "water", brush = [[35.5, 39.5]], km = 20 }},
            {{ link = ["34,42.6", "Samsun"], name = "Ferry" }},
            {{ unlink = ["istanbul", "uskudar"] }},
            {{ rename = "{}", name = "Gordion" }},
            {{ move = "Gordion", group = "{}" }},
        ]"#,
        neighbour.key,
        before.map.find("istanbul").unwrap().parent
    );
    let after = desk.build("map", &format!("{ANATOLIA}{edits}"));
    assert!(after.map.find("konya").unwrap().area_km2 < 0.9 * before.map.find("konya").unwrap().area_km2);
    assert_eq!((&at(&after, [33.75, 40.0]).key, at(&after, [33.75, 40.0]).serial), (&ankara.key, ankara.serial));
    assert_eq!(at(&after, [37.5, 38.9]).class, Some(Class::Impassable));
    assert_eq!([[34.0, 42.6], [35.5, 39.5]].map(|point| at(&after, point).kind), [Kind::Land, Kind::Lake]);
    assert!(
        after.map.edges.iter().any(|edge| edge.name == "Ferry" && edge.kind == EdgeKind::Strait && edge.via.is_some())
    );
    assert!(after.map.edges.iter().all(|edge| edge.name != "Bosphorus"));
    let gordion = after.map.find("Gordion").unwrap();
    assert_eq!((&gordion.key, &gordion.parent), (&neighbour.key, &after.map.find("istanbul").unwrap().parent));
    assert!(people(&after.map).abs_diff(people(&before.map)) < people(&before.map) / 1000);
}

#[test]
fn a_retired_key_is_given_to_nobody_and_comes_back_with_its_place() {
    for (recipe, place) in [(ANATOLIA, "ankara"), (FRANCE, "switzerland")] {
        let desk = Desk::new();
        let before = desk.build("map", recipe).map;
        std::fs::rename(desk.path("out/map"), desk.path("before")).unwrap();
        let first = before.find(place).unwrap();
        let second = before
            .location(
                before
                    .edges
                    .iter()
                    .filter(|edge| edge.kind == EdgeKind::Border)
                    .find_map(|edge| edge.other(first.id))
                    .unwrap(),
            )
            .unwrap();
        let joining = format!("{recipe}edits = [{{ join = [\"{place}\", \"{}\"] }}]", second.key);
        let joined = desk.build("map", &joining).map;
        assert!((joined.find(place).unwrap().area_km2 - first.area_km2 - second.area_km2).abs() < 0.5);
        assert_eq!(people(&joined), people(&before));
        let changes: Value =
            serde_json::from_str(&desk.ok(&["diff", "before", "out/map", "--json", "--out", "diff"])).unwrap();
        assert_eq!((&changes["retired"], &changes["reshaped"]), (&[&*second.key].into(), &[place].into()));
        assert!(desk.read("diff/successors.csv").contains(&format!("{},{place},1", second.key)));

        let (package, ledger) = (desk.digests("out/map"), desk.read("map.ledger.csv"));
        desk.build("map", &joining);
        assert!(desk.digests("out/map") == package && desk.read("map.ledger.csv") == ledger);
        let restored = desk.build("map", recipe).map;
        assert!(
            keys(&restored).contains(&(&second.key, second.serial))
                && restored.locations.len() == before.locations.len()
        );
    }
}

#[test]
fn a_merged_region_can_be_split_and_given_a_place() {
    let desk = Desk::new();
    let package = desk.build(
        "map",
        &format!("{FRANCE}places = [{{ key = \"geneva\", lon = 6.6, lat = 46.6 }}]\nedits = [{{ split = \"2,47\" }}]"),
    );
    assert_eq!((package.map.locations.len(), &*at(&package, [6.6, 46.6]).key), (32, "geneva"));
    assert!((package.map.locations.iter().filter_map(|region| region.value).sum::<f64>() - 32.0).abs() < 0.01);
}

#[test]
fn keys_outlive_a_change_of_width_and_projection() {
    let desk = Desk::new();
    let before = desk.build("map", ANATOLIA).map;
    let after = desk.build("map", &ANATOLIA.replace("width = 768", "width = 1152, projection = \"miller\"")).map;
    let kept = keys(&before).intersection(&keys(&after)).filter(|(_, serial)| *serial != 0).count();
    assert!(kept * 10 >= before.locations.len() * 9, "{kept} of {}", before.locations.len());
}

#[test]
fn an_edit_that_does_not_apply_is_an_error_at_its_line() {
    let desk = Desk::new();
    for (edit, message) in [
        ("split = \"Atlantis\"", "no location has the key or name `Atlantis`"),
        ("join = [\"Ankara\", \"Konya\"]", "do not touch"),
        ("join = [\"Ankara\", \"34,42.7\"]", "land and water do not mix"),
        ("give = \"Ankara\", brush = [[38, 38.5]], km = 30", "does not touch"),
        ("make = \"land\", brush = [[39.5, 53]], km = 10", "off the map"),
        ("make = \"water\", brush = [[33, 39.5]], km = 2", "changes nothing"),
        ("move = \"Ankara\", group = \"nowhere\"", "no group"),
        ("paint = \"settled\"", "needs an `area`"),
        ("split = \"Ankara\", name = \"Two\"", "does one thing"),
    ] {
        let stderr =
            desk.write("map.toml", format!("{ANATOLIA}edits = [{{ {edit} }}]")).refused(&["build", "map.toml"]);
        assert!(stderr.contains(message) && stderr.contains("map.toml:5:"), "{edit}\n{stderr}");
    }
}

#[test]
fn a_place_cannot_carry_off_the_key_of_another() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    desk.write("map.toml", format!("{ANATOLIA}places = [{{ key = \"ankara\", lon = 27.5, lat = 38.5 }}]"));
    assert!(desk.refused(&["build", "map.toml"]).contains("has given the key `ankara` to another place"));
}

#[test]
fn a_cached_build_of_random_edits_has_the_bytes_of_an_uncached_one() {
    let mut built = 0;
    let desk = Desk::new();
    for case in 0..6 {
        let edit = |index: u64| {
            let rng = HashRng::new(case, "edits").with(index);
            let (lon, lat, km) =
                (27.0 + 11.0 * rng.with(0).unit(), 36.5 + 4.5 * rng.with(1).unit(), 8 + rng.with(2).bits() % 40);
            let brush = format!("brush = [[{lon}, {lat}], [{}, {}]], km = {km}", lon + 0.7, lat + 0.4);
            let kinds = [
                format!("split = \"{lon},{lat}\""),
                format!("give = \"{lon},{lat}\", {brush}"),
                format!("paint = \"impassable\", {brush}"),
                format!("make = \"water\", {brush}"),
            ];
            format!(
                "[[edits]]\n{}\n",
                kinds[(rng.with(3).bits() % 4) as usize].replace(", brush", "\nbrush").replace(", km", "\nkm")
            )
        };
        desk.write("map.toml", ANATOLIA.to_owned() + &(0..4).map(edit).collect::<String>());
        let runs = [&["--out", "warm"][..], &["--out", "cold", "--no-cache"]].map(|flags| {
            desk.run(&[&["build", "map.toml", "--ledger", &format!("{case}{}.csv", flags[1])], flags].concat())
        });
        assert_eq!(runs[0].stderr, runs[1].stderr);
        assert!(!runs[0].stderr.contains("faults"), "{}", runs[0].stderr);
        if runs[0].status == Some(0) {
            assert_eq!(desk.digests("warm"), desk.digests("cold"));
            built += 1;
        }
    }
    assert!(built >= 3);
}

#[test]
fn a_rebuild_skips_the_cut_and_outlives_damage_to_the_cache() {
    let desk = Desk::new();
    for (name, recipe, stage, place) in
        [("grown", ANATOLIA, "flood", "33.5,39.5"), ("merged", FRANCE, "merge", "2.3,48.8")]
    {
        let file = format!("{name}.toml");
        let cuts = || desk.ok(&["build", &file, "--timings"]).contains(&format!(" s  {stage}\n"));
        desk.write(&file, recipe);
        assert!(cuts());
        desk.write(&file, format!("{recipe}edits = [{{ split = \"{place}\" }}]\npreview.borders = \"#202040\""));
        assert!(!cuts());
        let warm = desk.digests(&format!("out/{name}"));
        desk.ok(&["build", &file, "--no-cache", "--out", "cold"]);
        assert_eq!(desk.digests("cold"), warm);

        for (index, entry) in desk.digests("cache/results").keys().enumerate() {
            let mut bytes = std::fs::read(desk.path("cache/results").join(entry)).unwrap();
            let middle = bytes.len() / 2;
            if index % 2 == 0 {
                bytes.truncate(middle)
            } else {
                bytes[middle] ^= 1
            }
            desk.write(&format!("cache/results/{entry}"), bytes);
        }
        assert!(cuts());
        assert_eq!(desk.digests(&format!("out/{name}")), warm);
    }
}

#[test]
fn two_builds_at_once_share_a_cache() {
    let desk = Desk::new();
    desk.write("map.toml", ANATOLIA);
    std::thread::scope(|scope| {
        for out in ["one", "two"] {
            let desk = &desk;
            scope.spawn(move || desk.ok(&["build", "map.toml", "--out", out, "--ledger", &format!("{out}.csv")]));
        }
    });
    assert_eq!(desk.digests("one"), desk.digests("two"));
}

#[test]
fn a_merged_map_takes_every_kind_of_edit() {
    let desk = Desk::new();
    let before = desk.build("map", FRANCE);
    let edits = r#"edits = [
        { give = "2.3,48.8", brush = [[2.3, 48.8], [2.3, 46.0]], km = 30 },
        { paint = "impassable", area = [[-4, 40], [-3, 40], [-3, 41], [-4, 41]] },
        { make = "land", brush = [[-6, 45.5]], km = 40 },
        { make = "water", brush = [[10, 50]], km = 40 },
        { link = ["2.3,48.8", "12.5,42"], name = "Pilgrims' Way" },
        { rename = "12.5,42", name = "Latium" },
    ]"#;
    let after = desk.build("map", &format!("{FRANCE}{edits}"));
    assert_eq!(at(&after, [2.3, 46.1]).key, at(&after, [2.3, 48.8]).key);
    assert!(!at(&after, [-3.5, 40.5]).is_passable() && at(&after, [-6.0, 45.5]).is_land());
    assert_eq!(after.ids().unwrap().get(after.grid.pixel_at([10.0, 50.0]).unwrap()), 0);
    assert!(
        after.map.edges.iter().any(|edge| edge.name == "Pilgrims' Way") && at(&after, [12.5, 42.0]).name == "Latium"
    );
    assert!(before.map.locations.iter().all(|old| after.map.find(&old.key).unwrap().serial == old.serial));
}

#[test]
fn a_build_that_is_killed_leaves_a_whole_package_and_its_ledger() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    let start = std::time::Instant::now();
    desk.build("map", ANATOLIA);
    let whole = start.elapsed();
    for moment in 0..12 {
        desk.write("map.toml", format!("{ANATOLIA}places = [{{ key = \"town_{moment}\", lon = 33.5, lat = 39.5 }}]"));
        let mut build = desk.command(&["build", "map.toml"]).stdout(std::process::Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole * (moment + 2) / 11);
        _ = build.kill();
        build.wait().unwrap();
        // Windows cannot swap two folders. Killed among its moves, a build leaves no manifest until the next has run.
        if cfg!(windows)
            && desk.path("out/.map.writing/journal.json").exists()
            && !desk.path("out/map/map.json").exists()
        {
            continue;
        }
        desk.ok(&["check", "out/map"]);
        let map = marchland_package::Package::open(desk.path("out/map")).unwrap().map;
        let lists_all = |file: &str| {
            std::fs::read_to_string(desk.path(file)).is_ok_and(|ledger| {
                map.locations
                    .iter()
                    .all(|location| ledger.contains(&format!("\n{},{},", location.key, location.serial)))
            })
        };
        assert!(lists_all("map.ledger.csv") || lists_all("map.ledger.csv.next"));
    }
    desk.build("map", ANATOLIA);
    assert!(!desk.path("map.ledger.csv.next").exists());
}

#[cfg(unix)]
#[test]
fn a_build_that_runs_out_of_space_changes_nothing() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    let (package, ledger) = (desk.digests("out/map"), desk.read("map.ledger.csv"));
    // With the signal ignored, a write past the limit on file size fails as one to a full disk does.
    let script = "trap '' XFSZ; ulimit -f 64; exec \"$0\" build map.toml --no-cache --set seed=2";
    let run = std::process::Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_marchland")])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert!(desk.digests("out/map") == package && desk.read("map.ledger.csv") == ledger);
    assert_eq!(std::fs::read_dir(desk.path("out")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_recipe_in_a_read_only_folder_builds_without_a_ledger() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let set_mode = |mode| std::fs::set_permissions(desk.path("shelf"), std::fs::Permissions::from_mode(mode)).unwrap();
    desk.write("shelf/map.toml", ANATOLIA);
    set_mode(0o555);
    let run = desk.run(&["build", "shelf/map.toml"]);
    set_mode(0o755);
    assert!(run.status == Some(0) && run.stderr.contains("keeps no ledger"), "{}", run.stderr);
    assert_eq!(desk.digests("shelf").len(), 1);
}

#[test]
fn a_location_keeps_its_country_and_group_whatever_land_it_is_given() {
    let desk = Desk::new();
    let before = desk.build("map", ANATOLIA).map;
    let borders = before.edges.iter().filter(|edge| edge.kind == EdgeKind::Border);
    let mut pairs = borders.map(|edge| [edge.a, edge.b].map(|id| before.location(id).unwrap()));
    let [small, large] =
        pairs.find(|[a, b]| a.is_land() && b.is_land() && a.owner != b.owner && a.area_km2 < b.area_km2).unwrap();
    let after = desk.build("map", &format!("{ANATOLIA}edits = [{{ join = ['{}', '{}'] }}]", small.key, large.key)).map;
    let kept = after.find(&small.key).unwrap();
    assert_eq!((&kept.country, &kept.owner, &kept.parent), (&small.country, &small.owner, &small.parent));
}

#[test]
fn places_make_no_other_location_and_gut_no_neighbour() {
    let desk = Desk::new();
    let before = desk.build("map", ANATOLIA);
    let points = (0..40).map(|number| [28.1 + 1.17 * f64::from(number % 8), 37.3 + 0.83 * f64::from(number / 8)]);
    let points: Vec<_> = points.filter(|&point| at(&before, point).class == Some(Class::Settled)).collect();
    let hosts_km2: Vec<f64> = points.iter().map(|&point| at(&before, point).area_km2).collect();
    let place =
        |(number, [lon, lat]): (usize, &[f64; 2])| format!("[[places]]\nkey = 'p{number}'\nlon = {lon}\nlat = {lat}\n");
    let after = desk.build("map", &(ANATOLIA.to_owned() + &points.iter().enumerate().map(place).collect::<String>()));
    assert!(after.map.locations.len() <= before.map.locations.len() + points.len());
    for (number, host_km2) in hosts_km2.into_iter().enumerate() {
        assert!(after.map.find(&format!("p{number}")).unwrap().area_km2 > 0.12 * host_km2);
    }
    for old in before.map.locations.iter().filter(|old| after.map.locations.iter().any(|new| new.key == old.key)) {
        assert!(after.map.find(&old.key).unwrap().area_km2 > 0.15 * old.area_km2, "{}", old.key);
    }
}

#[test]
fn a_draft_of_a_flat_map_has_its_places_where_the_recipe_does() {
    let desk = Desk::new();
    desk.copy("../../examples/invented-continent", ".");
    let recipe = "format = 1\nextends = 'recipe.toml'\ngrid.width = 384\ncut.land = 60\nplaces = [{ key = 'ford', lon = 150, lat = 124 }]";
    desk.write("map.toml", recipe).ok(&["build", "map.toml", "--set", "grid.width=192", "--out", "draft"]);
    let draft = marchland_package::Package::open(desk.path("draft")).unwrap();
    assert_eq!([&at(&draft, [75.0, 62.0]).key, &at(&desk.build("map", recipe), [150.0, 124.0]).key], ["ford"; 2]);
}
