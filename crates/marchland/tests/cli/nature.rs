//! Layers that are computed: for a seed, for a scribble, and for a part of the Earth that is finer than its data.

use std::collections::BTreeSet;

use marchland_package::{Kind, Location, Package};

use crate::desk::{Desk, PLANET, at};

const SCRIBBLE: &str = "format = 1\ngrid = { projection = \"flat\", km_per_pixel = 4 }\n\
    cut = { method = \"grow\", land = 80, water = 10 }\nsources.land = { path = \"land.png\", licence = \"own\" }\n";
const SHIKOKU: &str = "format = 1\nextends = \"world\"\n\
    grid = { projection = \"lambert-conic\", bounds = [132, 32.6, 135, 34.5], width = 384 }\ncut.land = 40\n";

fn land(package: &Package) -> impl Iterator<Item = &Location> {
    package.map.locations.iter().filter(|location| location.is_land())
}

fn share(package: &Package, is_such: impl Fn(&Location) -> bool) -> f64 {
    land(package).filter(|it| is_such(it)).map(|it| it.area_km2).sum::<f64>()
        / land(package).map(|it| it.area_km2).sum::<f64>()
}

fn keys(package: &Package) -> BTreeSet<&str> {
    land(package).map(|location| location.key.as_str()).collect()
}

fn is_in_blob(x: u32, y: u32) -> bool {
    x.abs_diff(192).pow(2) * 4 + y.abs_diff(128).pow(2) * 9 < 330 * 330
}

fn scribble() -> Desk {
    let desk = Desk::new();
    desk.draw("land.png", [384, 256], |x, y| if is_in_blob(x, y) { [255; 3] } else { [0; 3] });
    desk
}

#[test]
fn a_seed_makes_a_whole_world() {
    let desk = Desk::new();
    let package = desk.build("planet", PLANET);
    let kinds = |column: fn(&Location) -> &str| land(&package).map(column).collect::<BTreeSet<_>>();
    assert!(
        kinds(|it| &it.climate).len() >= 6
            && kinds(|it| &it.vegetation).len() >= 6
            && kinds(|it| &it.terrain).len() >= 3
    );
    assert!(land(&package).all(|it| !it.climate.is_empty() && !it.vegetation.is_empty() && it.elevation_m > Some(0)));
    assert!(land(&package).filter_map(|it| it.population).sum::<u64>() > 100_000_000);
    assert!(package.map.factions.len() == 40 && package.map.edges.iter().any(|edge| edge.road.is_some()));

    let rivers = package.rivers().unwrap();
    assert!(rivers.iter().all(|river| river.size < 2 || !river.name.is_empty()));
    let waterways: BTreeSet<&str> =
        package.map.edges.iter().map(|it| it.waterway.as_str()).filter(|it| !it.is_empty()).collect();
    assert!(
        !waterways.is_empty() && waterways.iter().all(|name| rivers.iter().any(|it| it.name == *name && it.size == 3))
    );
    assert!(package.map.manifest.files.contains_key("political.png"));
}

#[test]
fn the_settings_turn_the_world_their_way() {
    let desk = Desk::new();
    let usual = desk.build("usual", PLANET);
    let other = desk.build("other", &format!("{PLANET}generate = {{ warmth = -12, wetness = 3, mountains = 0 }}"));
    let [polar, arid] =
        ["polar", "arid"].map(|climate| [&usual, &other].map(|it| share(it, |own| own.climate == climate)));
    assert!(polar[1] > polar[0] + 0.05 && arid[1] < arid[0] / 2.0, "{polar:?} {arid:?}");
    let highest = |package: &Package| package.heights().unwrap().unwrap().cells().iter().copied().fold(0.0, f32::max);
    assert!(highest(&usual) > 4000.0 && highest(&other) < 2500.0);
}

#[test]
fn another_planet_has_its_own_keys_and_the_first_gets_its_keys_back() {
    let desk = Desk::new();
    let first = desk.build("planet", PLANET);
    let second = desk.build("planet", &format!("seed = 2\n{PLANET}"));
    assert!(keys(&first).is_disjoint(&keys(&second)));
    assert!(first.map.groups.iter().all(|old| second.map.groups.iter().all(|new| new.key != old.key)));

    let warmer = desk.build("planet", &format!("{PLANET}generate.warmth = 1"));
    assert!(keys(&first).intersection(&keys(&warmer)).count() > 200);
    assert_eq!(keys(&desk.build("planet", PLANET)), keys(&first));
}

#[test]
fn a_mask_stays_a_blank_unless_it_asks_and_keeps_its_coast_if_it_does() {
    let desk = scribble();
    let blank = desk.build("blank", SCRIBBLE);
    assert!(
        blank.heights().unwrap().is_none() && land(&blank).all(|it| it.climate.is_empty() && it.population.is_none())
    );

    desk.ok(&["init", "--from", "land.png", "--out", "asked.toml"]);
    let asked = desk.build("asked", &desk.read("asked.toml"));
    assert!(land(&asked).all(|it| !it.climate.is_empty() && it.population.is_some()) && !asked.map.factions.is_empty());
    let moved = |package: &Package| {
        let ids = package.image().unwrap();
        let is_land = |x: u32, y: u32| {
            let pixel = package.grid.pixel_at([x, y].map(|axis| f64::from(axis) + 0.5)).unwrap();
            package.map.location(ids.get(pixel)).unwrap().is_land()
        };
        (0..384 * 256).filter(|it| is_land(it % 384, it / 384) != is_in_blob(it % 384, it / 384)).count()
    };
    assert_eq!(moved(&asked), 0);
    assert!(
        (500..10_000)
            .contains(&moved(&desk.build("natural", &format!("{SCRIBBLE}generate = {{ missing = true, coast = 1 }}"))))
    );
}

#[test]
fn a_pen_drawing_is_a_coast_and_brown_strokes_are_ranges() {
    let desk = Desk::new();
    let is_on_line =
        |x: u32, y: u32| is_in_blob(x, y) != is_in_blob(x + 3, y) || is_in_blob(x, y) != is_in_blob(x, y + 3);
    desk.draw("pen.png", [384, 256], |x, y| if is_on_line(x, y) { [0; 3] } else { [255; 3] });
    desk.draw("brush.png", [384, 256], |x, y| match is_in_blob(x, y) {
        true if x.abs_diff(130) < 5 && y.abs_diff(128) < 60 => [139, 69, 19],
        true => [70, 140, 60],
        false => [40, 90, 200],
    });
    let [pen, brush] = ["pen", "brush"].map(|name| {
        desk.ok(&["init", "--from", &format!("{name}.png"), "--out", &format!("{name}.toml")]);
        desk.build(name, &desk.read(&format!("{name}.toml")))
    });
    assert!(land(&pen).count() > 50 && at(&pen, [192.0, 128.0]).is_land() && !at(&pen, [9.0, 9.0]).is_land());
    let heights = brush.heights().unwrap().unwrap();
    let along = |x: u32| (90..170).map(|y| heights[[x, y]]).sum::<f32>() / 80.0;
    assert!(along(130) > 3.0 * along(250), "{} and {}", along(130), along(250));
}

#[test]
fn a_part_of_a_planet_has_the_climate_that_it_has_in_the_whole() {
    let desk = Desk::new();
    let small = "format = 1\nextends = \"invented\"\nseed = 7\ncut = { land = 150, water = 20 }\nrealms.count = 2\n";
    let whole = desk.build("whole", &format!("{small}grid.width = 512").replace("150", "2000"));
    let part = desk.build("part", &format!("{small}grid = {{ width = 256, bounds = [0, 10, 60, 60] }}"));
    assert!(share(&part, |it| it.climate == at(&whole, it.point()).climate) > 0.7);
}

#[test]
fn ranges_rise_along_a_line_a_shape_or_a_stroke() {
    let desk = scribble();
    desk.draw("ranges.png", [384, 256], |x, y| {
        if x.abs_diff(130) < 2 && y.abs_diff(128) < 60 { [90, 50, 10] } else { [255; 3] }
    });
    desk.write("ranges.geojson", r#"{"type":"LineString","coordinates":[[130,70],[130,190]]}"#);
    let sketches = [
        "generate.ranges = [{ key = \"spine\", line = [[130, 70], [130, 190]] }]",
        "sources.ranges = { path = \"ranges.png\", licence = \"own\" }",
        "sources.ranges = { path = \"ranges.png\", licence = \"own\", colours = { range = \"#5a320a\" } }",
        "sources.ranges = { path = \"ranges.geojson\", licence = \"own\" }",
    ];
    for (number, sketch) in sketches.into_iter().enumerate() {
        let package = desk.build(&format!("map{number}"), &format!("{SCRIBBLE}generate.missing = true\n{sketch}"));
        let heights = package.heights().unwrap().unwrap();
        let along = |x: u32| (90..170).map(|y| heights[[x, y]]).sum::<f32>() / 80.0;
        assert!(along(130) > 1500.0 && along(250) < 700.0, "{sketch}: {} and {}", along(130), along(250));
    }
    assert!(
        desk.write("idle.toml", format!("{SCRIBBLE}{}", sketches[0]))
            .refused(&["build", "idle.toml"])
            .contains("need computed `elevation`")
    );
}

#[test]
fn what_a_source_gives_is_kept_and_the_rest_follows_it() {
    let desk = scribble();
    desk.draw("climate.png", [384, 256], |x, _| if x < 192 { [255, 0, 0] } else { [0, 255, 0] });
    let climate = "sources.climate = { path = \"climate.png\", licence = \"own\", colours = { arid = \"#ff0000\", tropical = \"#00ff00\" } }";
    let recipe = format!("{SCRIBBLE}{climate}\ngenerate.missing = true\n");
    let package = desk.build("given", &recipe);
    assert!(land(&package).all(|it| ["arid", "tropical"].contains(&it.climate.as_str())));
    assert!(
        share(&package, |it| it.climate == "arid" && it.vegetation == "desert")
            > 0.7 * share(&package, |it| it.climate == "arid")
    );

    let replaced = desk.build("replaced", &format!("{recipe}generate.roles = [\"climate\"]"));
    assert!(land(&replaced).all(|it| it.climate != "tropical"));
}

#[test]
fn a_setting_that_cannot_work_is_named() {
    let desk = scribble();
    desk.write("idle.toml", format!("{SCRIBBLE}generate.warmth = 5"));
    assert!(desk.run(&["build", "idle.toml"]).stderr.contains("`generate.warmth` has no effect"));
    for (setting, cause) in
        [("generate.roles=[\"polities\"]", "cannot be computed"), ("generate.land_share=1", "from 0.02 to 0.95")]
    {
        assert!(desk.refused(&["build", "invented", "--set", setting]).contains(cause));
    }
}

#[test]
fn odd_worlds_build() {
    let desk = Desk::new();
    let small =
        "format = 1\nextends = \"invented\"\nrealms.count = 2\ncut = { land = 30, water = 8 }\ngrid.width = 192\n";
    let odd = [
        "grid.projection = \"flat\"",
        "grid.projection = \"flat\"\ngrid.wrap = true\ngrid.height = 64",
        "grid.projection = \"equal-earth\"\ngenerate = { land_share = 0.95, continents = 1, mountains = 1 }",
        "grid.projection = \"lambert-azimuthal\"\ngrid.bounds = [-180, 20, 180, 90]",
        "generate = { wetness = 0, rivers = 0, people = 0, warmth = 10 }",
    ];
    for (number, settings) in odd.into_iter().enumerate() {
        let package = desk.build(&format!("odd{number}"), &format!("{small}{settings}"));
        assert!(
            land(&package).count() >= 15 && package.map.locations.iter().any(|it| it.kind == Kind::Sea),
            "{settings}"
        );
    }
}

#[test]
fn a_small_part_of_the_earth_gets_valleys_and_rivers_and_keeps_its_heights() {
    let desk = Desk::new();
    let [fine, plain] = [("fine", ""), ("plain", "generate.detail = false")]
        .map(|(name, more)| desk.build(name, &format!("{SHIKOKU}{more}")));
    assert!(plain.rivers().unwrap().is_empty() && fine.rivers().unwrap().len() > 30);
    let [fine, plain] = [fine, plain].map(|package| package.heights().unwrap().unwrap().map(|metres| metres.max(0.0)));
    let bulk = |heights: &[f32]| heights.iter().map(|&metres| f64::from(metres)).sum::<f64>();
    let steps = |heights: &[f32]| heights.windows(2).map(|pair| f64::from((pair[0] - pair[1]).abs())).sum::<f64>();
    assert!((bulk(fine.cells()) / bulk(plain.cells()) - 1.0).abs() < 0.05);
    assert!(steps(fine.cells()) > 1.5 * steps(plain.cells()));
}

#[test]
fn the_earths_computed_climate_is_mostly_its_real_one() {
    let desk = Desk::new();
    let earth = "format = 1\nextends = \"world\"\ngrid.width = 1024\ncut = { land = 1000, water = 100 }\n";
    let real = desk.build("real", earth);
    let computed = desk.build("computed", &format!("{earth}generate.roles = [\"climate\"]"));
    let group = |climate: &str| match climate {
        "semi_arid" => "arid".to_owned(),
        "mediterranean" | "subtropical" | "oceanic" => "temperate".to_owned(),
        other => other.to_owned(),
    };
    assert!(share(&computed, |it| group(&it.climate) == at(&real, it.point()).climate) > 0.72);
}
