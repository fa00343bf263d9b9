//! Hand work on tiny maps. `tests/cli/histories.rs` in the command line's crate walks random histories on real ones.

use crate::sketch::{Outcome, Project};
use crate::{Compiler, Ledger};

const ROW: [&str; 3] = ["aaabbbcccddd~~~~", "aaabbbcccddd~~~~", "aaabbbcccddd~~~~"];
const ISLE: [&str; 5] = ["~~~~~~~~~~~~", "~aaaaaaaaaa~", "~aaaaaaaaaa~", "~aaaaaaaaaa~", "~~~~~~~~~~~~"];
const PAIRS: &str = "levels = [
    { key = 'province', least = 2, enough = 2, most = 2, within = ['owner'], methods = ['painted'] },
    { key = 'area', least = 2, enough = 2, most = 2 },
    { key = 'region', remove = true },
    { key = 'subcontinent', remove = true },
]";

/// Each entry is its list and its keys.
fn with(project: Project, entries: &[(&str, &str)]) -> Project {
    entries
        .iter()
        .fold(project, |project, (list, keys)| project.with(&format!("[[{list}]]\n{}", keys.replace("; ", "\n"))))
}

fn row(entries: &[(&str, &str)]) -> Project {
    with(Project::painted(&ROW).with("grid.km_per_pixel = 1").with(PAIRS), entries)
}

fn parents<const N: usize>(map: &Outcome, keys: [&str; N]) -> [String; N] {
    keys.map(|key| map.by_key(key).parent.clone())
}

#[test]
fn a_record_stays_with_its_location_when_its_point_is_given_away_or_flooded() {
    for edit in ["give = 'b'; brush = [[30, 12], [12, 12]]; km = 3", "make = 'water'; brush = [[12, 12]]; km = 4"] {
        let map = row(&[
            ("overrides", "place = '12,12'; fort = 1"),
            ("edits", "rename = 'a'; name = 'Avon'"),
            ("edits", edit),
        ]);
        let map = map.compile();
        let bearers = map.locations().iter().filter(|it| it.name == "Avon" || it.extra.contains_key("fort"));
        assert_eq!(bearers.map(|it| &*it.key).collect::<Vec<_>>(), ["a"]);
        assert_ne!(map.at([12, 12]).key, "a");
    }
}

#[test]
fn a_point_goes_with_its_part_of_a_later_split_and_an_owner_with_both() {
    let entries = [
        ("overrides", "place = '1,12'; west = true"),
        ("overrides", "place = '23,12'; east = true"),
        ("overrides", "place = 'a'; owner = 'Mercia'; fort = 1"),
        ("edits", "split = 'a'; line = [[8, 0], [8, 9]]"),
    ];
    let map = row(&entries).compile();
    let columns = |pixel| {
        (
            map.at(pixel).extra.keys().filter(|it| *it != "colour" && *it != "undefined").cloned().collect(),
            &*map.at(pixel).owner,
        )
    };
    assert_eq!(columns([1, 12]), (vec!["west".to_owned()], "Mercia"));
    assert_eq!(columns([23, 12]), (vec!["east".to_owned(), "fort".to_owned()], "Mercia"));
}

#[test]
fn a_place_stands_on_drawn_land_and_in_a_joined_location_in_either_order() {
    let (land, place) =
        (("edits", "make = 'land'; brush = [[114, 12]]; km = 6"), ("places", "key = 'isle'; lon = 114; lat = 12"));
    for entries in [[land, place], [place, land]] {
        let map = row(&entries).with("[people]\noffshore_km = 0").compile();
        assert_eq!((map.count(), &*map.at([110, 12]).key), (6, "isle"));
    }
    let map = row(&[("edits", "join = ['a', 'b']"), ("places", "key = 'ford'; lon = 44; lat = 4")]).compile();
    assert_eq!([[44, 4], [4, 4]].map(|pixel| &*map.at(pixel).key), ["ford", "a"]);
}

#[test]
fn an_entry_may_stand_above_what_makes_its_location() {
    let split = ("edits", "split = 'a'");
    let first = row(&[split]).compile();
    let part = &first.locations().iter().find(|it| it.serial == 6).unwrap().key;
    let fort = format!("places = ['{part}', 'ford']; fort = 1");
    let project = row(&[("overrides", &fort), split, ("places", "key = 'ford'; lon = 90; lat = 4")]);
    for map in [project.compile(), project.compile_on(&first.ledger)] {
        assert!(map.count() == 7 && [part, "ford"].iter().all(|key| map.by_key(key).extra.contains_key("fort")));
    }
}

#[test]
fn a_far_island_is_joined_by_its_key_and_not_by_its_name() {
    let joined = |place: &str, km_per_pixel: u32| {
        let project = Project::painted(&["a~~~~~~~~b"]).with(&format!("grid.km_per_pixel = {km_per_pixel}"));
        with(project, &[("edits", "rename = 'b'; name = 'Dover'"), ("edits", &format!("join = ['a', '{place}']"))])
    };
    assert!(joined("Dover", 50).refusal().contains("`Dover` is the name of `b`"));
    for project in [joined("b", 50), joined("Dover", 1)] {
        assert_eq!(project.compile().at([76, 4]).key, "a");
    }
}

#[test]
fn one_run_lists_every_wrong_entry() {
    let entries = [
        ("edits", "split = 'atlantis'"),
        ("edits", "join = ['a', 'c']"),
        ("places", "key = 'thule'; lon = 900; lat = 4"),
        ("edits", "move = 'a'; group = 'cockaigne'"),
        ("overrides", "place = 'b'; terain = 'hills'"),
        ("edits", "link = ['a', 'sea']"),
    ];
    let error = row(&entries).try_with(&mut Compiler::transient(), &Ledger::default()).err().unwrap();
    let messages: Vec<&str> = [&error].into_iter().chain(&error.others).map(|it| &*it.message).collect();
    let words = ["atlantis", "do not touch", "thule", "cockaigne", "terain", "cannot have a strait"];
    assert!(messages.len() == 6 && messages.iter().zip(words).all(|(it, word)| it.contains(word)), "{messages:#?}");
    assert!(error.others.iter().all(|other| other.excerpt.is_some()));
}

#[test]
fn an_entry_that_has_been_made_is_passed_over_when_it_no_longer_applies() {
    let (between, across) = (("edits", "join = ['a', 'b']"), ("edits", "join = ['a', 'c']"));
    let first = row(&[between, across]).compile();
    let map = row(&[across]).compile_on(&first.ledger);
    assert!(map.count() == 5 && map.warnings[0].contains("do not touch"), "{:?}", map.warnings);
}

#[test]
fn a_town_that_is_named_keeps_a_location_and_open_country_leaves_an_heir() {
    let towns = [("Ely", [14, 20], 90_000), ("Rye", [30, 20], 20_000)];
    let grown = |count| Project::grown(&ISLE, count).with_towns(&towns);
    let first = grown(12).compile();
    let open = &first.at([84, 28]).key;
    let entries = [("overrides", &*format!("places = ['rye', '{open}']; fort = 1"))];
    let coarse = with(grown(1), &entries).compile_on(&first.ledger);
    assert_eq!((&*coarse.at([30, 20]).key, coarse.at([30, 20]).serial), ("rye", first.by_key("rye").serial));
    assert!(coarse.by_key("rye").extra.contains_key("fort"));
    let heir = format!("`{open}` is not on this map, and is passed over; its heir is `{}`", coarse.at([84, 28]).key);
    assert!(coarse.warnings.iter().any(|warning| warning.starts_with(&heir)), "{:?}", coarse.warnings);

    let by_name = with(grown(1), &[("overrides", "place = 'Rye'; fort = 1")]).compile();
    assert_eq!(by_name.at([30, 20]).name, "Rye");
}

#[test]
fn points_on_a_flat_map_keep_to_the_width_that_they_were_given_in() {
    let entries =
        [("places", "key = 'ford'; lon = 80; lat = 20"), ("edits", "make = 'water'; brush = [[40, 20]]; km = 4")];
    let first = with(Project::grown(&ISLE, 3), &entries).compile();
    let wider =
        with(Project::grown(&ISLE, 3).with("grid.width = 192\ngrid.height = 80"), &entries).compile_on(&first.ledger);
    assert_eq!((&*wider.at([160, 40]).key, &wider.at([80, 40]).key), ("ford", &first.at([40, 20]).key));
}

#[test]
fn an_owner_takes_only_its_own_location_out_of_a_group() {
    let before = row(&[]).compile();
    let one = row(&[("overrides", "place = 'b'; owner = 'Mercia'")]).compile();
    assert_eq!(parents(&one, ["a", "c", "d"]), parents(&before, ["a", "c", "d"]));
    assert_ne!(one.by_key("b").parent, before.by_key("b").parent);

    let whole = format!("places = ['{}']; owner = 'Mercia'", before.by_key("a").parent);
    for all in [row(&[("overrides", &whole)]), row(&[("overrides", "when.kind = 'land'; owner = 'Mercia'")])] {
        let all = all.compile();
        assert_eq!((&all.package.map.groups, &*all.by_key("b").owner), (&before.package.map.groups, "Mercia"));
    }
}

#[test]
fn a_condition_sees_earlier_overrides() {
    let entries = [
        ("overrides", "places = ['a', 'd']; terrain = 'fen'"),
        ("overrides", "when = { terrain = 'fen', coastal = true }; salt = 1"),
    ];
    let map = row(&entries).compile();
    assert_eq!(["a", "c", "d"].map(|key| map.by_key(key).extra.contains_key("salt")), [false, false, true]);
}

#[test]
fn groups_are_formed_renamed_moved_and_dissolved_at_any_level() {
    let before = row(&[]).compile();
    let [west, east] = parents(&before, ["a", "d"]);
    let entries = [
        ("edits", "form = 'mid'; name = 'Middle'; members = ['b', 'c']"),
        ("edits", &format!("form = 'march'; name = 'March'; members = ['{east}']")),
        ("edits", "move = 'mid'; group = 'march'"),
        ("edits", "rename = 'march'; name = 'Mark'"),
        ("edits", &format!("dissolve = '{west}'")),
    ];
    let map = row(&entries).compile();
    assert_eq!(parents(&map, ["a", "b", "c", "d"]), ["mid", "mid", "mid", &east]);
    let land = map.package.map.groups.iter().filter(|group| group.kind == marchland_package::Kind::Land);
    let mut land: Vec<_> = land.map(|group| (&*group.key, &*group.parent)).collect();
    land.sort_unstable_by_key(|&(key, _)| key != east);
    assert_eq!(land, [(&*east, "march"), ("mid", "march"), ("march", "")]);
    assert_eq!(map.package.map.groups.iter().find(|group| group.key == "march").unwrap().name, "Mark");

    for (edit, message) in [
        ("form = 'a'; name = 'A'; members = ['b']", "has been given to a location"),
        ("form = 'x'; name = 'X'; members = ['a', 'sea']", "is sea, and the group is land"),
        (&format!("move = '{west}'; group = '{east}'"), "is of the level province"),
    ] {
        let refusal = row(&[("edits", edit)]).try_with(&mut Compiler::transient(), &before.ledger).err();
        assert!(refusal.is_some_and(|error| error.to_string().contains(message)), "{edit}");
    }
}

#[test]
fn a_repainted_province_keeps_its_key_through_later_changes() {
    let first = Project::painted(&["aabb", "aabb"]).compile();
    let repainted = Project::painted(&["aaac", "aacc"]).compile_on(&first.ledger);
    let moved = Project::painted(&["ccaa", "ccaa"]).compile_on(&repainted.ledger);
    assert_eq!([repainted.at([31, 0]), moved.at([0, 0])].map(|it| &*it.key), ["b", "b"]);
}

#[test]
fn a_group_that_is_named_outlives_a_cut_that_has_none_for_it() {
    let levels =
        |size: u32| format!("levels = [{{ key = 'province', least = {size}, enough = {size}, most = {size} }}]");
    let first = Project::painted(&ROW).with(&levels(2)).compile();
    let [west, east] = parents(&first, ["a", "d"]);
    let merged = Project::painted(&ROW).with(&levels(4));
    let whole = merged.compile_on(&first.ledger);
    let lost = if whole.by_key("a").parent == west { &east } else { &west };
    assert_eq!(whole.by_key("a").parent, whole.by_key("d").parent);

    let renamed =
        with(merged.clone(), &[("edits", &format!("rename = '{lost}'; name = 'Mercia'"))]).compile_on(&whole.ledger);
    assert_eq!((parents(&renamed, ["a", "d"]), renamed.warnings.len()), ([west.clone(), east.clone()], 0));
    let dissolved = with(merged, &[("edits", &format!("dissolve = '{lost}'"))]).compile_on(&whole.ledger);
    assert_eq!((&dissolved.package.map.groups, dissolved.warnings.len()), (&whole.package.map.groups, 0));
}

#[test]
fn a_town_that_a_split_is_to_make_is_not_carved_before_it() {
    let project = Project::painted(&ROW).with_towns(&[("Ely", [2, 2], 9000), ("Rye", [2, 22], 8000)]);
    let (place, split) =
        (("places", "key = 'ford'; lon = 90; lat = 4"), ("edits", "split = 'a'; line = [[0, 10], [9, 10]]"));
    let first = with(project.clone(), &[place, split]).compile();
    let noted = with(project, &[place, ("overrides", "place = 'ely'; fort = 1"), split]);
    for map in [noted.compile(), noted.compile_on(&first.ledger)] {
        assert_eq!(map.package.image().unwrap(), first.package.image().unwrap());
        assert!(map.at([20, 2]).extra.contains_key("fort"));
    }
}

#[test]
fn a_group_keeps_what_was_put_in_it_through_a_new_owner_and_a_split() {
    let [west] = parents(&row(&[]).compile(), ["a"]);
    let (moved, split) = (format!("move = 'c'; group = '{west}'"), ("edits", "split = 'c'"));
    let owned = format!("places = ['{west}']; owner = 'Mercia'");
    let map = row(&[("edits", &moved), ("overrides", &owned), split, ("overrides", "when.owner = 'Mercia'; fyrd = 1")])
        .compile();
    let members = map.locations().iter().filter(|it| it.parent == west && it.extra.contains_key("fyrd"));
    assert_eq!(members.count(), 4);
}

#[test]
fn a_location_that_was_joined_away_comes_back_as_a_place_or_by_a_split() {
    let (join, serial) = (("edits", "join = ['a', 'b']"), row(&[]).compile().by_key("b").serial);
    let first = row(&[join]).compile();
    for entry in [("places", "key = 'b'; lon = 40; lat = 12"), ("edits", "split = 'a'")] {
        let map = row(&[join, entry]).compile_on(&first.ledger);
        assert_eq!((&*map.at([40, 12]).key, map.at([40, 12]).serial, map.count()), ("b", serial, 5));
    }
}

#[test]
fn a_place_with_the_key_of_a_part_is_that_part_and_has_the_later_name() {
    let split = ("edits", "split = 'a'; line = [[8, 0], [8, 9]]");
    let first = row(&[split]).compile();
    let part = &first.at([2, 2]).key;
    let (rename, place) =
        (format!("rename = '{part}'; name = 'Early'"), format!("key = '{part}'; name = 'Late'; lon = 2; lat = 2"));
    let map = row(&[split, ("edits", &rename), ("places", &place)]).compile_on(&first.ledger);
    assert_eq!((map.count(), &map.at([2, 22]).key, &*map.at([2, 22]).name), (6, part, "Late"));
}

#[test]
fn the_part_of_a_split_keeps_its_key_when_a_seed_moves_the_border() {
    let split = |seed: u32| with(Project::painted(&ROW).with(&format!("seed = {seed}")), &[("edits", "split = 'b'")]);
    let keys =
        |map: &Outcome| map.locations().iter().map(|it| it.key.clone()).collect::<std::collections::BTreeSet<_>>();
    let first = split(1).compile();
    for seed in 2..9 {
        assert_eq!(keys(&split(seed).compile_on(&first.ledger)), keys(&first));
    }
}

#[test]
fn each_entry_that_cannot_be_read_is_reported_at_its_own_line() {
    let refusal = row(&[
        ("edits", "split = 'a'"),
        ("edits", "rename = 'b'"),
        ("overrides", "fort = 1"),
        ("edits", "splitt = 'c'"),
    ]);
    let error = refusal.try_with(&mut Compiler::transient(), &Ledger::default()).err().unwrap();
    let lines: Vec<usize> =
        [&error].into_iter().chain(&error.others).map(|it| it.excerpt.as_ref().unwrap().line).collect();
    assert_eq!([lines[1] - lines[0], lines[2] - lines[0]], [5, 2], "{error}");
}
