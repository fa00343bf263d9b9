//! Files that another program holds, and runs that are killed or must wait.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use marchland_package::FileLock;

use crate::desk::{Desk, Holder};

const BUILD: [&str; 2] = ["build", "map.toml"];

/// A small map that has been built, and whose recipe has since gained a place.
fn about_to_grow() -> Desk {
    let desk = Desk::new();
    desk.paint_isle(".").ok(&BUILD);
    desk.write("map.toml", desk.read("map.toml") + "[[places]]\nkey = 'fort'\nlon = 10\nlat = 10\n");
    desk
}

#[track_caller]
fn assert_grown(desk: &Desk) {
    desk.ok(&["check", "out/map"]);
    assert!(["out/map/locations.csv", "map.ledger.csv"].iter().all(|file| desk.read(file).contains("fort,")));
    assert_eq!(desk.names("out"), ["map"]);
    assert_eq!(desk.names("."), ["cache", "isle.png", "map.ledger.csv", "map.toml", "out"]);
}

#[cfg(windows)]
#[test]
fn an_open_file_is_named_and_both_the_package_and_the_ledger_stay_as_they_were() {
    let cases = [
        ("out/map/locations.csv", Holder::Spreadsheet),
        ("out/map/map.json", Holder::Scanner),
        ("map.ledger.csv", Holder::Spreadsheet),
        ("map.ledger.csv", Holder::Scanner),
    ];
    crate::desk::side_by_side(cases, |(file, holder)| {
        let desk = about_to_grow();
        let state = || (desk.digests("out/map"), desk.read("map.ledger.csv"), desk.names("."), desk.names("out"));
        let before = state();
        let held = desk.hold(file, holder);
        let stderr = desk.refused(&BUILD);
        drop(held);
        let name = file.rsplit('/').next().unwrap();
        assert!(stderr.contains(&format!("{name}: another program has it open")), "{stderr}");
        assert!(state() == before, "{file}");
        desk.ok(&BUILD);
        assert_grown(&desk);
    });
}

#[test]
fn a_read_only_ledger_is_named_before_the_package_is_changed() {
    let desk = about_to_grow();
    let package = desk.digests("out/map");
    desk.make_read_only("map.ledger.csv");
    assert!(desk.refused(&BUILD).contains("map.ledger.csv: it is read-only"));
    assert_eq!(desk.digests("out/map"), package);
}

#[test]
fn open_files_do_not_stop_a_build_that_leaves_them_as_they_are() {
    let desk = about_to_grow();
    desk.ok(&BUILD);
    let files = ["map.toml", "isle.png", "map.ledger.csv", "out/map/locations.csv"];
    let _held = files.map(|file| desk.hold(file, Holder::Spreadsheet));
    desk.ok(&BUILD);
    assert_grown(&desk);
}

#[test]
fn a_file_that_is_open_for_a_moment_is_waited_for() {
    let desk = about_to_grow();
    let held = desk.hold("out/map/locations.csv", Holder::Scanner);
    let mut build = desk.command(&BUILD).stdout(Stdio::null()).spawn().unwrap();
    // The manifest is the last file to be staged.
    desk.wait_for("out/.map.writing/new/map.json", &mut build);
    std::thread::sleep(std::time::Duration::from_millis(200));
    drop(held);
    assert!(build.wait().unwrap().success());
    assert_grown(&desk);
}

#[test]
fn a_package_that_version_control_has_made_read_only_is_renewed() {
    let desk = about_to_grow();
    for name in desk.names("out/map") {
        desk.make_read_only(&format!("out/map/{name}"));
    }
    desk.ok(&BUILD);
    assert_grown(&desk);
}

#[test]
fn a_build_that_is_killed_while_it_moves_files_is_mended_by_the_next() {
    for sign in ["map.ledger.csv.next", "out/.map.writing/journal.json", "out/.map.writing/old/locations.csv"] {
        let desk = about_to_grow();
        desk.kill_at(sign, &BUILD).ok(&BUILD);
        assert_grown(&desk);
    }
}

#[test]
fn a_build_waits_for_the_ledger_and_says_so() {
    let desk = about_to_grow();
    let ledger = fs::read(desk.path("map.ledger.csv")).unwrap();
    let turn = FileLock::try_beside(&desk.path("map.ledger.csv")).unwrap();
    let mut build = desk.command(&BUILD).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut warnings = BufReader::new(build.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(warnings.any(|line| line.contains("waiting for another build that uses map.ledger.csv")));
    assert_eq!(fs::read(desk.path("map.ledger.csv")).unwrap(), ledger);
    drop(turn);
    assert!(build.wait().unwrap().success());
    assert_grown(&desk);
}
