//! Painted maps.

use std::collections::BTreeSet;

use marchland_package::{FaultKind, Kind, Package};

use crate::desk::{ANATOLIA, Desk, at};

const SIZE: [u32; 2] = [200, 120];
const RECIPE: &str = "format = 1\ngrid.projection = \"flat\"\ncut.method = \"painted\"\n\
                      sources.units = { path = \"provinces.png\", licence = \"own\" }\n\
                      sources.definitions = { path = \"definition.csv\", licence = \"own\" }\n";

/// A sea above two staggered rows of bricks.
fn brick(x: u32, y: u32) -> u8 {
    [1, 2 + x / 50, 6 + (x + 25) / 50][y as usize / 40] as u8
}

fn colour(brick: u8) -> [u8; 3] {
    [brick * 10, 200 - brick, 7]
}

fn table(rest: impl Fn(u8) -> String) -> String {
    (1..=10).map(|brick| format!("{};{};{};7;{}\r\n", 3 * brick, brick * 10, 200 - brick, rest(brick))).collect()
}

fn wall(brick: impl Fn(u32, u32) -> u8 + Sync) -> Desk {
    let desk = Desk::new();
    let kinds = table(|brick| if brick == 1 { "sea;false;ocean;0" } else { "land;true;forest;1" }.into());
    desk.draw("provinces.png", SIZE, |x, y| colour(brick(x, y)))
        .write("definition.csv", format!("0;0;0;0;land;false;unknown;0\r\n{kinds}"));
    desk
}

/// A stray pixel of a province, one of no province, and a four-way corner.
fn flawed(x: u32, y: u32) -> u8 {
    match (x, y) {
        (20, 60) => 4,
        (20, 10) => 20,
        (150..175, 80..) => 10,
        _ => brick(x, y),
    }
}

fn build_as_painted(desk: &Desk, recipe: &str) -> (Package, String) {
    let run = desk.write("map.toml", recipe).run(&["build", "map.toml"]);
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    (Package::open(desk.path("out/map")).unwrap(), run.stderr)
}

#[test]
fn numbers_colours_kinds_and_names_are_kept() {
    let desk = wall(brick);
    let package = desk.build("map", RECIPE);
    let own = at(&package, [60.0, 60.0]);
    assert_eq!((own.serial, own.extra["colour"].as_str(), own.terrain.as_str()), (9, "#1ec507", "forest"));
    assert_eq!((package.map.locations.len(), at(&package, [9.0, 9.0]).kind), (10, Kind::Sea));

    desk.write(
        "definition.csv",
        format!("province;red;green;blue;x;x\n# The north\n{}", table(|brick| format!("Sør {brick};x"))),
    );
    let package = desk.build("named", &format!("{RECIPE}painted = {{ sea = [3], impassable = [\"27-30\"] }}"));
    assert_eq!((at(&package, [60.0, 60.0]).name.as_str(), at(&package, [9.0, 9.0]).kind), ("Sør 3", Kind::Sea));
    assert!(!at(&package, [199.0, 119.0]).is_passable());
}

#[test]
fn faults_are_listed_with_their_pixels_and_mended_only_on_request() {
    let desk = wall(flawed);
    let (package, warnings) = build_as_painted(&desk, RECIPE);
    let faults: BTreeSet<_> =
        package.check().unwrap().into_iter().map(|fault| (fault.kind, fault.pixel.unwrap())).collect();
    let expected = [
        (FaultKind::TooSmall, [20, 10]),
        (FaultKind::Undefined, [20, 10]),
        (FaultKind::InPieces, [20, 60]),
        (FaultKind::FourWayCorner, [149, 79]),
    ];
    assert_eq!(faults, expected.into());
    assert!(warnings.contains("pixel 149,79") && desk.run(&["check", "out/map"]).status == Some(1));

    let mended = desk.build("map", &format!("{RECIPE}painted.repair = true"));
    assert_eq!(
        (mended.map.locations.len(), at(&mended, [20.5, 10.5]).serial, at(&mended, [20.5, 60.5]).serial),
        (10, 3, 6)
    );
}

#[test]
fn repair_enlarges_a_province_that_the_table_names() {
    let desk = wall(|x, y| if (x, y) == (90, 20) { 10 } else { brick(x, y).min(9) });
    let package = desk.build("map", &format!("{RECIPE}painted.repair = true"));
    assert!(at(&package, [90.5, 20.5]).serial == 30 && at(&package, [91.5, 20.5]).is_land());
}

#[test]
fn a_split_follows_the_river_and_changes_nothing_else() {
    let desk = wall(flawed);
    desk.draw("rivers.png", SIZE, |x, y| if x == 72 && y > 38 { [0, 0, 255] } else { [255; 3] });
    let recipe = format!("{RECIPE}sources.rivers = {{ path = \"rivers.png\", licence = \"own\" }}\n");
    let before = build_as_painted(&desk, &recipe).0;
    let old_ids = before.ids().unwrap();
    let after = build_as_painted(&desk, &format!("{recipe}edits = [{{ split = \"75,60\" }}]")).0;
    let changes = old_ids.zip(&after.ids().unwrap(), |old, new| (old, new));
    for (_, _, (old, new)) in changes.iter() {
        let (old, new) = (before.map.location(old).unwrap(), after.map.location(new).unwrap());
        assert!(
            (&old.key, old.serial, &old.name) == (&new.key, new.serial, &new.name)
                || old.serial == 9 && new.serial > 30
        );
    }
    let banks = |y: u32| [69.5, 75.5].map(|x| at(&after, [x, f64::from(y)]).serial);
    assert!((42..78).filter(|&y| banks(y)[0] != banks(y)[1]).count() > 25);
}

#[test]
fn a_table_that_is_at_odds_is_reported() {
    let desk = wall(brick);
    let rows = desk.read("definition.csv").replace(";7;", ";7.0;");
    desk.write("definition.csv", format!("{rows}40;10;199;7;land\r\n41;1;2;3;land\r\n"));
    let warnings = build_as_painted(&desk, RECIPE).1;
    assert!(warnings.contains("#0ac707 in row 2 and row 12") && warnings.contains("first in row 13"), "{warnings}");
    for (row, cause) in [("3;1;2;3;land", "number 3 twice"), ("40;1;2;300;land", "row 12"), ("40;1;2;3;bog", "`bog`")] {
        assert!(
            desk.write("definition.csv", format!("{rows}{row}\r\n")).refused(&["build", "map.toml"]).contains(cause)
        );
    }
}

#[test]
fn an_anti_aliased_map_is_refused() {
    let desk = wall(brick);
    let blend = |x: u32, y: u32| {
        [0, 1, 2].map(|i| {
            ([(0, 0), (2, 0), (0, 2), (1, 1), (2, 1)]
                .iter()
                .map(|(dx, dy)| u32::from(colour(brick(x + dx, (y + dy).min(119)))[i]))
                .sum::<u32>()
                / 5) as u8
        })
    };
    desk.draw("provinces.png", SIZE, blend).write("map.toml", RECIPE);
    assert!(desk.refused(&["build", "map.toml"]).contains("far too many colours"));
}

#[test]
fn a_mod_imported_again_has_the_same_provinces_and_neighbours() {
    let desk = Desk::new();
    let recipe =
        ANATOLIA.replace("\"world\"", "[\"world\", \"GAME\"]").replace("width = 768", "width = 1024, height = 512");
    // Hearts of Iron IV would cut a province that is an eighth of the map across.
    let recipe = recipe.replace("land = 220, water = 40", "land = 1500, water = 900")
        + "wastes.kinds = []\nsizes = { largest = 1.2, ocean = 1.5, islet_reach_km = 1, islet_km2 = 0 }";
    for (game, folder, image) in [("hoi4", "map", "provinces.bmp"), ("ck3", "map_data", "provinces.png")] {
        let built = desk.build(game, &recipe.replace("GAME", &format!("for-{game}")));
        desk.ok(&["export", &format!("out/{game}"), "--to", game, "--out", &format!("{game}-mod")]);
        desk.ok(&["init", "--from", &format!("{game}-mod/{folder}/{image}"), "--out", &format!("{game}-again.toml")]);
        let again = desk.build("again", &desk.read(&format!("{game}-again.toml")));
        std::fs::remove_file(desk.path("again.ledger.csv")).unwrap();

        // Its map also wraps, so a four-way corner may be mended in the outer columns.
        let mut pairs = built.ids().unwrap().zip(&again.ids().unwrap(), |old, new| (old, new));
        for (x, y) in (0..512).flat_map(|y| [(0, y), (1023, y)]).filter(|_| game == "hoi4") {
            pairs.set([x, y], pairs.get([1, 1]));
        }
        let pairs = pairs.values();
        assert!(pairs.len() == built.map.locations.len() && pairs.len() == again.map.locations.len(), "{game}");
        let borders = |package: &Package, id: &dyn Fn(u32) -> u32| -> BTreeSet<_> {
            let all = package.map.edges.iter().filter(|edge| edge.length_km.is_some());
            all.map(|edge| (id(edge.a).min(id(edge.b)), id(edge.a).max(id(edge.b)))).collect()
        };
        assert_eq!(borders(&built, &|id| pairs[id as usize - 1].1), borders(&again, &|id| id));
        assert!(
            pairs
                .iter()
                .all(|&(old, new)| built.map.location(old).unwrap().kind == again.map.location(new).unwrap().kind),
            "{game}"
        );
    }
}
