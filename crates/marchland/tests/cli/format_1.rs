//! What the first release wrote. Every later one must open it and build on it, so `tests/format-1` is never rewritten.

use marchland_map::Board;
use marchland_package::Package;

use crate::desk::Desk;

const METHODS: [&str; 3] = ["grow", "merge", "painted"];

#[test]
fn its_packages_open_whole() {
    let desk = Desk::new();
    desk.copy("tests/format-1", "old");
    for method in METHODS {
        let folder = format!("old/{method}/package");
        let (package, board) = (Package::open(desk.path(&folder)).unwrap(), Board::open(desk.path(&folder)).unwrap());

        assert_eq!((package.check().unwrap(), package.map.manifest.method.as_str()), (Vec::new(), method));
        for location in &package.map.locations {
            let found = board.by_key(&location.key).unwrap();
            assert_eq!((found.serial(), found.name()), (location.serial, location.name.as_str()));
        }

        desk.ok(&["export", &folder, "--to", "geojson", "--out", method]);
    }
}

#[test]
fn its_recipes_and_ledgers_can_be_extended() {
    let desk = Desk::new();
    desk.copy("tests/format-1", "old");
    for method in METHODS {
        let (recipe, folder) = (format!("old/{method}/recipe.toml"), format!("old/{method}/package"));
        let old = Package::open(desk.path(&folder)).unwrap().map;
        let largest =
            old.locations.iter().filter(|location| location.is_land()).max_by_key(|location| location.area_km2 as u64);
        desk.write(&recipe, desk.read(&recipe) + &format!("\n[[edits]]\nsplit = \"{}\"\n", largest.unwrap().key));
        desk.ok(&["build", &recipe, "--out", &folder]);
        desk.ok(&["check", &folder]);
        let new = Package::open(desk.path(&folder)).unwrap().map;
        assert_eq!(new.locations.len(), old.locations.len() + 1, "{method}");
        assert!(old.locations.iter().all(|old| new.find(&old.key).unwrap().serial == old.serial), "{method}");
    }
}
