//! Painted maps: a flat grid, the painter's numbers and colours, and none of the columns that data would fill.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Runs, contacts, extents};
use marchland_mods::{Error, Game, Mod, Options, check, in_memory};
use marchland_package::{Class, Edge, EdgeKind, GridInfo, Kind, Location, Method};
use tempfile::TempDir;

use crate::isles::{Isles, SIDE, id};
use crate::readback::PARADOX;

/// A map of an image whose ids run from 1 with no gaps. `serial` and `kind` are of an id.
fn painted(ids: Runs<u32>, serial: impl Fn(u32) -> u32, kind: impl Fn(u32) -> Kind) -> Isles {
    let (grid, mut isles) = (Grid::flat(ids.size(), 1.0, false), Isles { has_relief: false, ..Isles::new() });
    let count = ids.iter().map(|(_, _, id)| id).max().unwrap();
    let measures = extents(&ids, count as usize + 1, &grid);
    let location = |id: u32| {
        let mut location = Location::default();
        location.id = id;
        location.serial = serial(id);
        location.key = format!("p{id}");
        location.name = format!("Place {id}");
        location.kind = kind(id);
        location.class = (kind(id) == Kind::Land).then_some(Class::Settled);
        location.lon = f64::from(measures[id as usize].middle[0]) + 0.5;
        location.lat = f64::from(measures[id as usize].middle[1]) + 0.5;
        location.extra = [("colour".to_owned(), format!("#10{id:04x}"))].into();
        location
    };
    let map = &mut isles.map;
    (map.locations, map.groups) = ((1..=count).map(location).collect(), Vec::new());
    let borders = contacts(&ids, &grid).into_iter().filter(|it| it.a != 0);
    map.edges = borders.map(|it| Edge::new(it.a, it.b, EdgeKind::Border)).collect();
    (map.manifest.method, map.manifest.grid, map.manifest.levels) = (Method::Painted, GridInfo::of(&grid), Vec::new());
    Isles { ids, ..isles }
}

/// 256 cells, four of which meet at every corner.
fn chessboard([width, height]: [u32; 2]) -> Runs<u32> {
    Runs::from_fn([width, height], |y| (0..width).map(|x| id(x * 16 / width, y * 16 / height)).collect())
}

fn sea_in_the_north(id: u32) -> Kind {
    if id <= 32 { Kind::Sea } else { Kind::Land }
}

fn colour(id: u32) -> [u8; 3] {
    [0x10, (id >> 8) as u8, id as u8]
}

#[test]
fn corners_and_stray_pixels_leave_every_number_and_colour() {
    let mut ids = chessboard([SIDE; 2]);
    [[200, 200], [0, 100], [41, 90]].into_iter().for_each(|pixel| ids.set(pixel, id(2, 2)));
    let isles = painted(ids, |id| 257 - id, sea_in_the_north);
    isles.export(Game::Triplea).assert_sound();
    for game in PARADOX {
        let made = isles.export(game);
        made.assert_sound();
        let (image, table) = (made.image(made.provinces_file()), made.table());
        assert!(table.keys().copied().eq((1..=256).map(colour)), "{game}");
        if [Game::Hoi4, Game::Ck3].contains(&game) {
            assert!((1..=256).all(|id| table[&colour(id)] == (257 - id).to_string()), "{game}");
        }
        let changed = image.enumerate_pixels().filter(|(x, y, pixel)| pixel.0 != colour(isles.ids.get([*x, *y])));
        // Only one game forbids them: it changes a pixel at each corner, and the three strays.
        assert!(changed.count() <= if game == Game::Hoi4 { 16 * 15 + 3 } else { 0 }, "{game}");
        assert_eq!(made.report.to_string().contains("the rest of them: p35"), game == Game::Hoi4);
    }
}

#[test]
fn only_the_numbers_beyond_a_gap_move_and_the_painters_table_wins_later() {
    for game in [Game::Hoi4, Game::Ck3] {
        let gapped = painted(chessboard([SIDE; 2]), |id| if id < 100 { id } else { id + 2 }, sea_in_the_north);
        let made = gapped.export(game);
        made.assert_sound();
        assert_eq!(made.text("renumbered-provinces.txt"), "p255 from 257 to 100\np256 from 258 to 101\n");
        assert_eq!([99, 100, 254].map(|id| made.table()[&colour(id)].clone()), ["99", "102", "256"]);
        let table = made.table();
        gapped.export_into(game, &made.folder, &Options::default()).unwrap();
        assert_eq!(made.table(), table);

        let closed = painted(chessboard([SIDE; 2]), |id| id, sea_in_the_north);
        closed.export_into(game, &made.folder, &Options::default()).unwrap();
        let table = made.table();
        assert!((1..=256).all(|id| table[&colour(id)] == id.to_string()), "{game}");
    }
}

#[test]
fn a_black_province_gets_another_colour_and_is_named() {
    let mut isles = painted(chessboard([SIDE; 2]), |id| id, sea_in_the_north);
    isles.location(2, 2).extra.insert("colour".to_owned(), "#000000".to_owned());
    let made = isles.export(Game::Ck3);
    made.assert_sound();
    assert!(made.report.to_string().contains("black or another's: p35"));
}

#[test]
fn a_refusal_says_what_to_do_to_the_image() {
    let refusal = |game, ids| painted(ids, |id| id, sea_in_the_north).refusal(game, &Options::default());
    assert!(refusal(Game::Hoi4, chessboard([600, 300])).ends_with("extend its canvas to 768 × 512"));
    assert!(refusal(Game::Vic3, chessboard([16_384, 256])).ends_with("without blending colours, to 8192 × 128"));
    let mut ids = chessboard([SIDE; 2]);
    ids.set([70, 90], 257);
    assert!(refusal(Game::Hoi4, ids).contains("fewer pixels than 9: p257 (near pixel 70,90)"));
    let inland = painted(chessboard([SIDE; 2]), |id| id, |_| Kind::Land);
    assert!(inland.refusal(Game::Eu5, &Options::default()).contains("has no coast"));
    [Game::Hoi4, Game::Ck3, Game::Vic3, Game::Triplea].into_iter().for_each(|it| inland.export(it).assert_sound());
}

#[test]
fn rectangles_at_the_limit_of_size_or_beyond_it_are_cut_so_that_their_corners_can_be_mended() {
    let bricks = |x: u32, y: u32| 1 + y / 32 * 4 + ((x + y / 32 % 2 * 16) / 64).min(3);
    let squares = |x: u32, y: u32| 1 + y / 32 * 8 + x / 32;
    for label in [bricks, squares] {
        let ids = Runs::from_fn([SIDE; 2], |y| (0..SIDE).map(|x| label(x, y)).collect());
        painted(ids, |id| id, |id| if id <= 8 { Kind::Sea } else { Kind::Land }).export(Game::Hoi4).assert_sound();
    }
}

/// Cells around scattered points, with noise on them and perhaps a blank band.
fn scribble(rng: HashRng, size @ [width, height]: [u32; 2]) -> Runs<u32> {
    let roll = |number: u32, sides: u32| (rng.with(number.into()).bits() % u64::from(sides)) as u32;
    let points: Vec<_> = (0..2 + roll(0, 90)).map(|n| [roll(2 * n + 1, width), roll(2 * n + 2, height)]).collect();
    let nearest = |x: u32, y: u32| {
        (1..).zip(&points).min_by_key(|(_, at)| at[0].abs_diff(x).pow(2) + at[1].abs_diff(y).pow(2)).unwrap().0
    };
    let blank_rows = roll(500, 2) * height / 8;
    let mut ids = Runs::from_fn(size, |y| (0..width).map(|x| if y < blank_rows { 0 } else { nearest(x, y) }).collect());
    for n in (1000..).step_by(3).take(roll(501, 60) as usize) {
        ids.set([roll(n, width), roll(n + 1, height)], 1 + roll(n + 2, points.len() as u32));
    }
    let drawn: Vec<_> = ids.iter().map(|(_, _, id)| id).chain([0]).collect::<BTreeSet<_>>().into_iter().collect();
    ids.map(|id| drawn.binary_search(&id).unwrap() as u32)
}

/// An export waits until each file is safe on the disk, which for thousands of files takes longer than making them.
fn write_plainly(made: &Mod, folder: &Path) {
    for (path, file) in &made.files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, file.bytes()).unwrap();
    }
}

#[test]
fn any_scribble_is_a_sound_mod_or_is_refused() {
    let sizes = [[256, 256], [512, 256], [301, 77], [33, 130], [256, 256], [7, 5], [40, 2]];
    let (mut exported, mut faults) = (0, Vec::new());
    for (seed, size) in (0..28).zip(sizes.into_iter().cycle()) {
        let rng = HashRng::new(seed, "scribble");
        let kind = |id: u32| match rng.with_text("kind").with(id.into()).bits() % 10 {
            _ if id == 1 => Kind::Land,
            0..3 => Kind::Sea,
            3 => Kind::Lake,
            _ => Kind::Land,
        };
        let home = TempDir::new().unwrap();
        let package = painted(scribble(rng, size), |id| 3 * id, kind).package(home.path());
        for game in Game::ALL {
            match in_memory(&package, game, None) {
                Ok(made) => {
                    exported += 1;
                    let folder = home.path().join(game.key());
                    write_plainly(&made, &folder);
                    let found = check(&folder, game).unwrap();
                    faults.extend(found.first().map(|fault| format!("seed {seed}, {game}: {fault}")));
                }
                Err(Error::MustRepaint { .. }) => {}
                Err(error) => assert!(error.to_string().contains("has no coast"), "seed {seed}, {game}: {error}"),
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(exported > 100, "{exported}");
}
