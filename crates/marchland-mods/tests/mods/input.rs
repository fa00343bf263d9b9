//! Maps that do not fit, awkward names, and a user's mappings.

use std::fs;

use marchland_mods::{Game, Options, check, detect};
use tempfile::{NamedTempFile, TempDir};

use crate::files::contents;
use crate::isles::{Isles, id};

fn with_mappings(text: &str) -> (Options, NamedTempFile) {
    let (mut options, file) = (Options::default(), NamedTempFile::new().unwrap());
    fs::write(&file, text).unwrap();
    options.mappings = Some(file.path().to_owned());
    (options, file)
}

#[test]
fn a_map_that_cannot_fit_is_refused_with_the_settings_that_would() {
    let refusal = |game, size: [u32; 2]| {
        let mut isles = Isles::new();
        isles.ids = isles.ids.resized(size);
        [isles.map.manifest.grid.width, isles.map.manifest.grid.height] = size;
        isles.refusal(game, &Options::default())
    };
    assert!(
        refusal(Game::Hoi4, [600, 300]).ends_with("--set grid.width=512 --set grid.height=256 --set cut.min_pixels=9")
    );
    assert!(refusal(Game::Hoi4, [5632, 2816]).contains("--set grid.width=5120 --set grid.height=2560"));
    assert!(refusal(Game::Vic3, [16_384, 256]).ends_with("--set grid.width=8192 --set grid.height=128"));

    let mut isles = Isles::new();
    (32..48).for_each(|y| isles.ids.paint(y, 32 + 8 * u32::from(y == 32)..48, id(3, 2)));
    assert!(isles.refusal(Game::Hoi4, &Options::default()).contains("fewer pixels than 9: p2_2"));
    let mut isles = Isles::new();
    isles.remove(|location| !(30..40).contains(&location.id), 30);
    assert!(isles.refusal(Game::Vic3, &Options::default()).contains("10 provinces, and the game needs 21"));
}

#[test]
fn a_package_that_was_edited_badly_is_refused() {
    let mut isles = Isles::new();
    isles.location(2, 2).key = "a = { b".to_owned();
    assert!(isles.refusal(Game::Eu5, &Options::default()).contains("locations.csv: the key \"a = { b\" is malformed"));
    let mut isles = Isles::new();
    isles.ids.set([3, 4], 999);
    assert!(isles.refusal(Game::Triplea, &Options::default()).contains("no location has the id 999, at pixel 3,4"));
}

#[test]
fn no_file_is_named_like_a_device_of_windows() {
    let mut isles = Isles::new();
    isles.map.manifest.name = "aux".to_owned();
    for location in &mut isles.map.locations {
        location.owner = location.owner.replace("Aldmark", "Con").replace("Brae Isles", "COM1");
    }
    for game in Game::ALL {
        let made = isles.export(game);
        made.assert_sound();
        for path in contents(&made.folder).keys() {
            let is_device = |name: &str| ["aux", "con", "com1"].contains(&name.to_lowercase().as_str());
            assert!(!path.split(['/', '.']).any(is_device), "{path}");
        }
    }
}

#[test]
fn names_stay_text() {
    const AWKWARD: &str = "Ōtsu \"}$x$ [y] #z §R\\\n<a>&(b): Sea Zone";
    let mut isles = Isles::new();
    isles.map.manifest.name = format!("../{AWKWARD}");
    isles.map.groups.iter_mut().for_each(|group| group.name = AWKWARD.to_owned());
    isles.map.edges.iter_mut().for_each(|edge| edge.name = format!(";{AWKWARD}"));
    for location in &mut isles.map.locations {
        location.name = AWKWARD.to_owned();
        location.owner = location.owner.replace("Aldmark", AWKWARD).replace("Brae Isles", "Neutral");
    }
    isles.location(2, 2).key = "no".to_owned();
    for game in Game::ALL {
        let made = isles.export(game);
        made.assert_sound();
        let (file, name) = match game {
            Game::Triplea => (".xml", "\"Ōtsu &quot;}$x$ [y] #z §R\\ a &amp; b Sea-Zone 2\""),
            _ => ("_l_english.yml", ":0 \"Ōtsu }x y z R <a>&(b): Sea Zone\"\n"),
        };
        assert!(made.text(contents(&made.folder).keys().find(|path| path.ends_with(file)).unwrap()).contains(name));
    }
    assert_eq!(isles.export(Game::Eu5).province_at(40, 40), "no_2");
    assert_eq!(isles.export(Game::Hoi4).values("descriptor.mod", "name").len(), 1);
}

#[test]
fn mappings_can_be_overridden() {
    let mut isles = Isles::new();
    isles.location(2, 2).vegetation = "fen".to_owned();
    let made = isles.export(Game::Ck3);
    assert!(made.report.to_string().contains("default of [ck3.terrain] in the mappings: plains fen"));
    let (options, _file) = with_mappings("[ck3.terrain]\nfen = \"wetlands\"\n[ck3.levels]\nduchy = [\"region\"]");
    let report = isles.export_into(Game::Ck3, &made.folder, &options).unwrap();
    assert!(made.text("common/province_terrain/00_province_terrain.txt").contains("\n35 = wetlands\n36 = forest\n"));
    assert_eq!([made.report.counts["duchies"], report.counts["duchies"]], [12, 4]);
}

#[test]
fn bad_mappings_are_explained() {
    let cases = [
        ("[hoi4]\nrivrs = [3]", "unknown key `hoi4.rivrs`"),
        ("[hoi4]\nrivers = [1]", "`hoi4.rivers` must be from 3 to 11"),
        ("[hoi4]\nreplace = [\"../up\"]", "`hoi4.replace` must be folders"),
        ("[hoi4.terrain]\nfen = \"a;b\"", "`hoi4.terrain.fen` must be one word"),
        ("hoi4 = 3", "`hoi4` must be of the type table"),
        ("[ground]\nfen = \"green\"", "`ground.fen` must be a colour"),
        ("[hoi4", "line 1"),
    ];
    for (text, message) in cases {
        let refusal = Isles::new().refusal(Game::Hoi4, &with_mappings(text).0);
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn an_empty_folder_is_no_mod() {
    let folder = TempDir::new().unwrap();
    assert_eq!(detect(folder.path()), None);
    for game in Game::ALL {
        assert!(check(folder.path(), game).unwrap().iter().any(|fault| fault.rule == "missing_file"));
        assert!(check(&folder.path().join("absent"), game).is_err());
    }
}

#[test]
fn the_ground_starts_from_the_shared_palette() {
    use marchland_render::{hex, palette};

    let mappings: toml::Table = include_str!("../../mappings.toml").parse().unwrap();
    for (word, colour) in mappings["ground"].as_table().unwrap() {
        let shared = palette::of_type(word).unwrap_or(palette::LAND);
        assert_eq!(colour.as_str(), hex(shared).strip_prefix('#'), "{word}");
    }
}
