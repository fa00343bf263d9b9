//! An apply is whole or not at all, can be undone, and loses nothing.

use std::fs;

use super::{JOIN, SPLIT, Workbench, isle};

#[test]
fn a_dry_run_shows_the_diff_and_out_writes_only_the_changed_files() {
    let bench = Workbench::open(isle::eu4);
    let (files, desk) = (bench.files(), bench.add(JOIN));
    assert!(desk.ok(&["apply", "map.toml", "--dry-run"]).contains("--- a/map/area.txt\n+++ b/map/area.txt\n"));
    desk.ok(&["apply", "map.toml", "--out", "changes"]);
    assert!(desk.path("changes/map/area.txt").exists() && !desk.path("changes/map/region.txt").exists());
    desk.refused(&["apply", "map.toml", "--out", "mod", "--force"]);
    assert_eq!((bench.files(), desk.read("map.toml")), (files, bench.recipe.clone() + JOIN));
}

#[test]
fn applies_are_undone_one_by_one_but_never_over_later_work() {
    let bench = Workbench::open(isle::eu4);
    let (files, undo) = (bench.files(), ["apply", "map.toml", "--undo"]);
    bench.apply(JOIN);
    bench.apply(SPLIT);
    let area = fs::read(bench.desk.path("mod/map/area.txt")).unwrap();
    assert!(bench.desk.write("mod/map/area.txt", "mine").refused(&undo).contains("map/area.txt"));
    bench.desk.write("mod/map/area.txt", area).ok(&undo);
    assert_eq!(bench.desk.read("map.toml"), bench.recipe.clone() + SPLIT);
    bench.desk.ok(&undo);
    assert_eq!(bench.files(), files);
    assert!(bench.desk.refused(&undo).contains("no apply"));
    // The recipe had the split again, so the join is set aside.
    assert_eq!(bench.desk.names("map.undo").len(), 1);
}

#[test]
fn edits_are_not_applied_to_a_map_that_they_were_not_seen_on() {
    let bench = Workbench::open(isle::vic3);
    let desk = bench.add(SPLIT).draw("mod/map_data/provinces.png", [96, 64], |x, _| [1 + (x / 20) as u8; 3]);
    assert!(desk.refused(&["apply", "map.toml"]).contains("has changed since"));
    desk.ok(&["apply", "map.toml", "--dry-run"]);
    desk.ok(&["apply", "map.toml"]);
}

#[test]
fn a_run_that_was_killed_before_it_changed_the_recipe_is_not_applied_twice() {
    let bench = Workbench::open(isle::ck3);
    bench.apply(SPLIT);
    let files = bench.files();
    bench.add(SPLIT).write("map.toml.next", &bench.recipe).refused(&["apply", "map.toml"]);
    assert_eq!((bench.files(), bench.desk.read("map.toml")), (files, bench.recipe.clone()));
}

#[test]
fn an_undo_sets_the_edits_aside_if_the_recipe_has_changed() {
    let bench = Workbench::open(isle::eu4);
    bench.apply(JOIN);
    bench.add("# mine\n").ok(&["apply", "map.toml", "--undo"]);
    let left = fs::read_dir(bench.desk.path("map.undo")).unwrap();
    let texts: Vec<String> = left.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    assert_eq!(texts, [bench.recipe.clone() + JOIN]);
    assert!(bench.desk.read("map.toml").ends_with("# mine\n"));
}

#[test]
fn a_killed_run_is_remembered_for_as_long_as_its_recipe_cannot_be_changed() {
    let bench = Workbench::open(isle::ck3);
    bench.apply(SPLIT);
    let files = bench.files();
    let desk = bench.add(&format!("{SPLIT}# mine\n")).write("map.toml.next", &bench.recipe);
    for _ in 0..2 {
        assert!(desk.refused(&["apply", "map.toml"]).contains("delete the .next file"));
    }
    assert!(bench.files() == files && desk.read("map.toml").ends_with("# mine\n"));
}

#[test]
fn work_on_a_mod_is_not_taken_for_that_of_a_run_that_was_killed_before_it() {
    let bench = Workbench::open(isle::eu4);
    let files = bench.files();
    bench.apply(JOIN);
    let area = bench.text("map/area.txt");
    for (name, bytes) in &files {
        bench.desk.write(&format!("mod/{name}"), bytes);
    }
    for added in bench.files().keys().filter(|name| !files.contains_key(*name)) {
        fs::remove_file(bench.desk.path("mod").join(added)).unwrap();
    }
    bench.swap("map/area.txt", "north_area", "# mine\r\nnorth_area");
    bench.add(JOIN).write("map.toml.next", &bench.recipe).ok(&["apply", "map.toml"]);
    assert_eq!(bench.text("map/area.txt"), area.replace("north_area", "# mine\r\nnorth_area"));
}

#[test]
fn what_the_game_cannot_hold_is_refused_and_nothing_is_written() {
    let bench = Workbench::open(isle::ck3);
    let files = bench.files();
    for (edit, reason) in [
        ("make = 'water'\narea = [[16, 16], [24, 16], [24, 24], [16, 24]]", "moves the coast"),
        ("close = ['b_aldby', 'b_brae']", "cannot close"),
    ] {
        let desk = bench.desk.write("map.toml", format!("{}{SPLIT}[[edits]]\n{edit}\n", bench.recipe));
        let refusal = desk.refused(&["apply", "map.toml"]);
        assert!(refusal.contains(reason), "{refusal}");
    }
    assert_eq!(bench.files(), files);
}

#[test]
fn what_only_marchland_knows_stays_in_the_recipe_and_follows_its_province() {
    let bench = Workbench::open(isle::hoi4);
    bench
        .add(&format!("{JOIN}[[overrides]]\nplace = 'p5' # mine\nterrain = 'hills'\nholy = true\n"))
        .ok(&["apply", "map.toml"]);
    assert_eq!(
        bench.desk.read("map.toml"),
        format!("{}[[overrides]]\nplace = \"p4\" # mine\nholy = true\n", bench.recipe)
    );
}

#[test]
fn a_damaged_mod_is_refused_by_the_name_of_its_file() {
    let bench = Workbench::open(isle::eu4);
    let image = fs::read(bench.desk.path("mod/map/provinces.bmp")).unwrap();
    for length in [0, 20, 54, image.len() - 1] {
        let refusal = bench.desk.write("mod/map/provinces.bmp", &image[..length]).refused(&["build", "map.toml"]);
        assert!(refusal.contains("provinces.bmp"), "{refusal}");
    }
    let refusal = bench.desk.write("mod/map/definition.csv", "1 1 1 1 Sea").refused(&["build", "map.toml"]);
    assert!(refusal.contains("definition.csv: no row is"), "{refusal}");
}

#[test]
fn a_new_file_never_takes_the_place_of_an_old_one_with_its_name() {
    let bench = Workbench::open(isle::hoi4);
    bench.desk.write("mod/history/states/3-east.txt", "# notes");
    bench.apply("[[edits]]\nform = 'east'\nname = 'East'\nmembers = ['p5']\n");
    assert_eq!(bench.text("history/states/3-east.txt"), "# notes");
    assert!(bench.text("history/states/3-east_2.txt").contains("provinces = { 5 }"));
}

#[test]
fn an_apply_that_is_killed_while_it_moves_files_leaves_a_mod_that_opens_and_its_edits() {
    let apply = ["apply", "map.toml"];
    let wanted = Workbench::open(isle::eu4);
    wanted.apply(JOIN);
    for sign in [".mod.writing/journal.json", ".mod.writing/old/map/provinces.bmp"] {
        let bench = Workbench::open(isle::eu4);
        let before = bench.files();
        bench.add(JOIN).kill_at(sign, &apply);
        // The kill may have come too late, and the edit then names a province that has been joined already.
        bench.desk.run(&["build", "map.toml"]);
        assert!([before, wanted.files()].contains(&bench.files()), "{sign}");
        bench.desk.run(&apply);
        assert_eq!((bench.files(), bench.desk.read("map.toml")), (wanted.files(), bench.recipe.clone()));
    }
}

#[cfg(windows)]
#[test]
fn an_open_file_is_named_and_stops_an_apply_or_an_undo_with_nothing_changed() {
    use crate::desk::{Holder, side_by_side};
    let (apply, undo): (&[&str], &[&str]) = (&["apply", "map.toml"], &["apply", "map.toml", "--undo"]);
    let cases = [
        (apply, "mod/map/area.txt", Holder::Spreadsheet),
        (apply, "map.toml", Holder::Spreadsheet),
        (undo, "mod/map/area.txt", Holder::Spreadsheet),
        (undo, "mod/map/area.txt", Holder::Scanner),
        (undo, "map.toml", Holder::Spreadsheet),
    ];
    side_by_side(cases, |(command, file, holder)| {
        let bench = Workbench::open(isle::eu4);
        let state = || (bench.files(), bench.desk.read("map.toml"));
        let desk = bench.add(JOIN);
        let unapplied = state();
        if command == undo {
            desk.ok(apply);
        }
        let before = state();
        let held = desk.hold(file, holder);
        let stderr = desk.refused(command);
        drop(held);
        let name = file.rsplit('/').next().unwrap();
        assert!(stderr.contains(&format!("{name}: another program has it open")), "{stderr}");
        assert!(state() == before, "{command:?} {file}");
        desk.ok(command);
        assert_eq!(state() == unapplied, command == undo);
    });
}

#[test]
fn an_undo_that_cannot_give_the_edits_back_keeps_them() {
    let bench = Workbench::open(isle::eu4);
    bench.apply(JOIN);
    let files = bench.files();
    bench.desk.make_read_only("map.toml");
    assert!(bench.desk.refused(&["apply", "map.toml", "--undo"]).contains("map.toml: it is read-only"));
    assert!(bench.files() == files && bench.desk.path("map.undo").exists());
}
