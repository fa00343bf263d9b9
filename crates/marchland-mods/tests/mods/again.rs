//! A second export over the first.

use std::fs;

use marchland_mods::{Error, Game, Options};
use marchland_package::Method;

use crate::files::contents;
use crate::isles::{Isles, id};
use crate::readback::PARADOX;

#[test]
fn the_same_map_gives_the_same_bytes_on_any_number_of_threads() {
    for game in Game::ALL {
        let first = Isles::new().export(game);
        let files = contents(&first.folder);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
        assert!(files == contents(&pool.install(|| Isles::new().export(game)).folder), "{game}");
        Isles::new().export_into(game, &first.folder, &Options::default()).unwrap();
        assert!(files == contents(&first.folder), "{game}");
    }
}

#[test]
fn after_a_join_only_the_last_number_moves() {
    for game in PARADOX {
        let made = Isles::new().export(game);
        let before = made.table();
        let mut isles = Isles::new();
        isles.remove(|location| location.key == "p3_3", id(2, 3));
        let report = isles.export_into(game, &made.folder, &Options::default()).unwrap();
        made.assert_sound();
        let after = made.table();
        let moved: Vec<_> = after.iter().filter(|(colour, name)| before[*colour] != **name).map(|it| it.1).collect();
        assert_eq!(after.len(), before.len() - 1);
        if [Game::Hoi4, Game::Ck3].contains(&game) {
            assert_eq!(moved, ["52"]);
            assert!(report.to_string().contains(&format!("from {} to 52", before.len())));
        } else {
            assert!(moved.is_empty());
        }
    }
}

#[test]
fn a_new_owner_leaves_the_tags_and_states_of_the_others() {
    let made = Isles::new().export(Game::Hoi4);
    let lines = || made.text("localisation/english/replace/isles_l_english.yml");
    let before = lines();
    let mut isles = Isles::new();
    isles.location(2, 2).owner = "Aaa".to_owned();
    isles.export_into(Game::Hoi4, &made.folder, &Options::default()).unwrap();
    let after = lines();
    assert!(before.lines().all(|line| after.contains(line)) && after.contains(" Q03:0 \"Aaa\""));
}

#[test]
fn a_painted_map_keeps_its_numbers_and_colours() {
    let mut isles = Isles::new();
    isles.map.manifest.method = Method::Painted;
    for location in &mut isles.map.locations {
        location.serial = 257 - location.id;
        location.extra.insert("colour".to_owned(), format!("#10{:04x}", location.id));
    }
    for game in [Game::Hoi4, Game::Ck3] {
        let made = isles.export(game);
        assert_eq!((made.image(made.provinces_file())[(40, 40)].0, &*made.province_at(40, 40)), ([16, 0, 35], "222"));
    }
}

#[test]
fn a_modders_work_is_overwritten_only_by_force() {
    let made = Isles::new().export(Game::Ck3);
    fs::write(made.folder.join("history/titles/mine.txt"), "# mine").unwrap();
    fs::write(made.folder.join("history/titles/isles.txt"), "# edited").unwrap();
    fs::write(made.folder.join("history/titles/renamed.txt"), "# in the way").unwrap();
    let before = contents(&made.folder);
    let mut isles = Isles::new();
    isles.map.manifest.name = "renamed".to_owned();
    let mut options = Options::default();
    let refusal = isles.export_into(Game::Ck3, &made.folder, &options);
    let Err(Error::File(marchland_package::Error::WouldOverwrite { files, .. })) = refusal else { panic!() };
    assert_eq!(files, ["history/titles/isles.txt", "history/titles/renamed.txt"]);
    assert!(before == contents(&made.folder));

    options.guard.force = true;
    isles.export_into(Game::Ck3, &made.folder, &options).unwrap();
    assert!(contents(&made.folder.join("history/titles")).keys().eq(["mine.txt", "renamed.txt"]));
}

#[test]
fn another_games_mod_or_a_damaged_record_is_left_alone() {
    let made = Isles::new().export(Game::Ck3);
    let failure = |game| Isles::new().export_into(game, &made.folder, &Options::default()).unwrap_err().to_string();
    assert!(failure(Game::Vic3).contains("this is a mod for Crusader Kings III"));
    fs::write(made.folder.join("marchland-record.json"), "<<<<<<<").unwrap();
    assert!(failure(Game::Ck3).contains("restore it, or use --force"));
}
