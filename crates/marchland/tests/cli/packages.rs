//! Writing, checking and inspecting packages.

use marchland_package::{FaultKind, image};

use crate::desk::{ANATOLIA, Desk};

#[test]
fn a_failed_build_leaves_the_package_as_it_was() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    let before = desk.digests("out/map");
    for (fault, message) in [
        ("sources.land.path = \"gone.shp\"", "gone.shp"),
        ("places = [{ key = \"atlantis\", lon = 34, lat = 42.9 }]", "the place `atlantis` is in the water"),
        ("places = [{ key = \"rome\", lon = 12.5, lat = 41.9 }]", "the place `rome` is off the map"),
    ] {
        let stderr = desk.write("map.toml", format!("{ANATOLIA}{fault}")).refused(&["build", "map.toml"]);
        assert!(stderr.contains(message) && stderr.contains("map.toml:5:"), "{stderr}");
        assert_eq!(desk.digests("out/map"), before);
        assert_eq!(std::fs::read_dir(desk.path("out")).unwrap().count(), 1);
    }
}

#[test]
fn a_build_never_destroys_what_it_did_not_write() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    desk.write("out/map/notes/todo.txt", "mine").write("essays/one.txt", "mine too");
    desk.build("map", &format!("{ANATOLIA}sources.rivers = false"));
    assert_eq!(desk.read("out/map/notes/todo.txt"), "mine");
    assert!(!desk.path("out/map/rivers.json").exists());
    desk.ok(&["build", "map.toml", "--out", "essays"]);
    assert_eq!(desk.read("essays/one.txt"), "mine too");
}

#[test]
fn check_finds_each_planted_fault() {
    let desk = Desk::new();
    let package = desk.build("map", ANATOLIA);
    assert!(desk.ok(&["check", "out/map"]).starts_with("No faults"));
    let (ids, ankara) = (package.ids().unwrap(), package.map.find("ankara").unwrap());
    let (index, [x, y]) = (ankara.id as usize - 1, package.grid.pixel_at(ankara.point()).unwrap());
    let finds = |kind: FaultKind, plant: &dyn Fn(&mut marchland_package::Map, &mut marchland_geo::Runs<u32>)| {
        let (mut map, mut ids) = (package.map.clone(), ids.clone());
        plant(&mut map, &mut ids);
        assert!(marchland_package::check(&map, &ids, &package.grid).iter().any(|fault| fault.kind == kind), "{kind:?}");
    };
    finds(FaultKind::Record, &|map, _| map.locations[index].key = "istanbul".into());
    finds(FaultKind::Group, &|map, _| map.locations[index].parent = "nowhere".into());
    finds(FaultKind::Edge, &|map, _| map.edges.push(map.edges[0].clone()));
    finds(FaultKind::CutOff, &|map, _| map.edges.retain(|edge| edge.other(ankara.id).is_none()));
    finds(FaultKind::Border, &|map, _| map.edges.retain(|edge| edge.other(ankara.id).is_none()));
    finds(FaultKind::Measure, &|map, _| map.locations[index].area_km2 *= 1.1);
    finds(FaultKind::UnknownId, &|_, ids| ids.set([x, y], 99_999));
    finds(FaultKind::InPieces, &|_, ids| ids.set([x + 100, y], ankara.id));
    finds(FaultKind::TooSmall, &|_, ids| *ids = ids.map(|id| if id == ankara.id { 1 } else { id }));
    finds(FaultKind::FourWayCorner, &|_, ids| (1..4).for_each(|i| ids.set([x + i % 2, y + i / 2], i)));

    let mut painted = ids.clone();
    painted.set([x + 100, y], ankara.id);
    desk.write("out/map/locations.png", image::encode_ids(&painted));
    let run = desk.run(&["check", "out/map"]);
    assert_eq!(run.status, Some(1));
    assert!(
        run.stdout.contains("locations.png has changed") && run.stdout.contains("ankara is in pieces (pixel"),
        "{}",
        run.stdout
    );
    desk.write("out/map/edges.csv", "a,b\n1,x\n");
    assert!(desk.refused(&["check", "out/map"]).contains("edges.csv"));
}

#[test]
fn inspect_takes_a_key_a_name_or_a_point() {
    let desk = Desk::new();
    desk.build("map", ANATOLIA);
    for place in ["uskudar", "ÜSKÜDAR", "Uskudar", "29.06, 41.02"] {
        let report: serde_json::Value =
            serde_json::from_str(&desk.ok(&["inspect", "out/map", place, "--json"])).unwrap();
        assert_eq!(report["location"]["key"], "uskudar");
        assert_eq!(report["groups"].as_array().unwrap().len(), 4);
    }
    assert!(desk.ok(&["inspect", "out/map", "uskudar"]).contains("Istanbul (istanbul), Bosphorus"));
    assert!(desk.refused(&["inspect", "out/map", "-3.7,40.4"]).contains("off the map"));
    assert!(desk.refused(&["inspect", "out/map", "ankar"]).contains("did you mean ankara"));
    assert!(desk.refused(&["inspect", "out", "ankara"]).contains("not a package"));
}
