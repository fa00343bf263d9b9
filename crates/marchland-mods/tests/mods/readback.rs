//! What the exports hold.

use std::collections::{BTreeMap, BTreeSet};

use marchland_mods::{Game, detect};
use marchland_package::{Class, EdgeKind, Group, Kind, Location, Method};

use crate::files::contents;
use crate::isles::{Isles, Mod, SIDE, id};

pub const PARADOX: [Game; 4] = [Game::Hoi4, Game::Ck3, Game::Vic3, Game::Eu5];

fn pixels() -> impl Iterator<Item = (u32, u32)> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)))
}

#[test]
fn every_file_is_read_by_an_independent_parser() {
    for game in Game::ALL {
        let made = Isles::new().export(game);
        assert_eq!(detect(&made.folder), Some(game));
        made.assert_sound();
        let files = contents(&made.folder);
        assert_eq!(files.len(), made.report.files);
        for (path, bytes) in files {
            let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
            match path.rsplit('.').next().unwrap() {
                "png" | "bmp" | "jpeg" => assert!(made.image(&path).width() > 0),
                "dds" => assert_eq!((&bytes[..4], bytes.len()), (&b"DDS "[..], 128 + 4 * word(12) * word(16))),
                "tga" => assert_eq!(bytes.len(), 18 + 4 * usize::from(bytes[12]) * usize::from(bytes[14])),
                "json" => assert!(serde_json::from_slice::<serde_json::Value>(&bytes).unwrap().is_object()),
                _ if game == Game::Triplea => assert!(str::from_utf8(&bytes).is_ok()),
                "yml" => assert!(bytes.starts_with("\u{feff}l_english:\n ".as_bytes())),
                "csv" => assert!(bytes.is_ascii()),
                _ if !bytes.contains(&b'=') => assert!(made.text(&path).is_ascii()),
                _ => {
                    assert!(made.text(&path).is_ascii() && made.script(&path).iter().all(|(keys, _)| !keys.is_empty()))
                }
            }
        }
    }
}

#[test]
fn the_image_and_table_give_back_the_same_locations_and_neighbours() {
    for game in PARADOX {
        // Two games split what lies across the seam, so the seam is moved to where no brick does.
        let mut isles = Isles::new();
        if matches!(game, Game::Hoi4 | Game::Ck3) {
            (0..SIDE).filter(|y| y / 16 % 2 == 1).for_each(|y| isles.ids.paint(y, SIDE - 8..SIDE, id(15, y / 16)));
        }
        let made = isles.export(game);
        let (image, table) = (made.image(made.provinces_file()), made.table());
        let name_at = |(x, y): (u32, u32)| &table[&image[(x % SIDE, y.min(SIDE - 1))].0];
        // Hearts of Iron also mends the corners at the seam, by a pixel each.
        let is_kept = |&(x, _): &(u32, u32)| game != Game::Hoi4 || (1..SIDE - 1).contains(&x);
        let pairs: BTreeSet<_> =
            pixels().filter(is_kept).map(|(x, y)| (name_at((x, y)), isles.ids.get([x, y]))).collect();
        let ids: BTreeMap<_, _> = pairs.iter().copied().collect();
        assert_eq!([pairs.len(), ids.len(), table.len()], [256; 3], "{game}");

        let sides =
            pixels().flat_map(|(x, y)| [(x + 1, y), (x, y + 1)].map(|to| [(x, y), to].map(|at| ids[name_at(at)])));
        let drawn: BTreeSet<_> = sides.filter(|[a, b]| a != b).map(|[a, b]| (a.min(b), a.max(b))).collect();
        let borders = isles.map.edges.iter().filter(|edge| edge.kind == EdgeKind::Border).map(|edge| (edge.a, edge.b));
        let is_inland =
            |&(a, b): &(u32, u32)| !matches!(game, Game::Hoi4 | Game::Ck3) || [a, b].iter().all(|id| id % 16 > 1);
        assert!(drawn.into_iter().filter(is_inland).eq(borders.filter(is_inland)), "{game}");
    }
}

#[test]
fn every_pixel_is_on_its_own_side_of_sea_level() {
    let games = [
        (Game::Hoi4, "map/heightmap.bmp", 95 * 257),
        (Game::Ck3, "map_data/heightmap.png", 19 * 257),
        (Game::Vic3, "map_data/heightmap.png", 4751),
        (Game::Eu5, "in_game/gfx/terrain2/heightmap.png", 5466),
    ];
    for ((game, file, sea_level), has_relief) in games.into_iter().flat_map(|game| [(game, true), (game, false)]) {
        let isles = Isles { has_relief, ..Isles::new() };
        let heights = image::open(isles.export(game).folder.join(file)).unwrap().into_luma16();
        for (x, y, height) in heights.enumerate_pixels() {
            let under = [x, y].map(|at| (2 * at + 1) * SIDE / (2 * heights.width()));
            let is_land = isles.map.location(isles.ids.get(under)).unwrap().is_land();
            assert!(if is_land { height[0] > sea_level } else { height[0] < sea_level }, "{game} at {x},{y}");
        }
        assert!(heights.pixels().filter(|it| it[0] > sea_level).map(|it| it[0]).collect::<BTreeSet<_>>().len() > 3);
    }
}

#[test]
fn packed_heights_unpack_to_the_height_map() {
    for game in [Game::Ck3, Game::Vic3] {
        let made = Isles::new().export(game);
        let numbers = |key| made.values("map_data/heightmap.heightmap", key).into_iter().map(|it| it.parse().unwrap());
        let (cell, offsets): (u32, Vec<u32>) =
            (numbers("tile_size").sum::<u32>() - 1, numbers("level_offsets").collect());
        let upward = |name: &str| image::open(made.folder.join("map_data").join(name)).unwrap().flipv().into_rgba8();
        let [plain, packed, cells] = ["heightmap.png", "packed_heightmap.png", "indirection_heightmap.png"].map(upward);
        for (cell_x, cell_y, entry) in cells.enumerate_pixels() {
            let [column, row, step, level] = entry.0.map(u32::from);
            let samples = cell / step + 1;
            assert_eq!(step, 1 << level);
            for (i, j) in (0..samples).flat_map(|i| (0..samples).map(move |j| (i, j))) {
                let stored = packed[(column * samples + i, offsets[2 * level as usize + 1] + row * samples + j)];
                let wanted = plain.get_pixel_checked(cell_x * cell + i * step, cell_y * cell + j * step);
                assert!(wanted.is_none_or(|wanted| *wanted == stored), "{game}, cell {cell_x},{cell_y}");
            }
        }
        assert!(cells.pixels().any(|entry| entry[3] == 0) && cells.pixels().any(|entry| entry[3] > 0));
    }
}

#[test]
fn rivers_keep_their_courses_and_get_markers() {
    let count = |made: &Mod, file, colour| made.image(file).pixels().filter(|pixel| pixel.0 == colour).count();
    let (source, confluence, widest) = ([0, 255, 0], [255, 0, 0], [0, 0, 0x64]);
    let ck3 = Isles::new().export(Game::Ck3);
    assert_eq!([source, confluence].map(|colour| count(&ck3, "map_data/rivers.png", colour)), [2, 3]);
    assert_eq!([(90, 150), (24, 120)].map(|at| ck3.image("map_data/rivers.png")[at].0), [source, widest]);
    // This game takes no river that ends on dry land.
    assert_eq!(count(&Isles::new().export(Game::Eu5), "in_game/map_data/rivers.png", source), 1);
}

#[test]
fn everyone_is_counted() {
    let isles = Isles::new();
    let people: u64 = isles.map.locations.iter().filter_map(|location| location.population).sum();
    let games = [
        (Game::Hoi4, "history/states", "manpower", 1.0),
        (Game::Vic3, "common/history/pops", "size", 1.0),
        (Game::Eu5, "main_menu/setup/1337/06", "size", 1000.0),
    ];
    for (game, files, key, unit) in games {
        let sum: f64 =
            isles.export(game).values(files, key).iter().map(|size| size.parse::<f64>().unwrap() * unit).sum();
        // An empty state gets one inhabitant.
        assert!((sum - people as f64).abs() <= 1.0, "{game}: {sum}");
    }
}

#[test]
fn hearts_of_iron_has_its_strait_canal_and_wasteland() {
    let made = Isles::new().export(Game::Hoi4);
    let rows = made.text("map/adjacencies.csv");
    assert!(rows.contains("\r\n125;157;sea;140;-1;-1;-1;-1;;the_sound\r\n58;90;sea;74;-1;-1;-1;-1;RULE_THE_CUT;"));
    assert_eq!(made.values("map/adjacency_rules", "required_provinces"), ["74"]);
    assert_eq!(made.values("history/states", "impassable"), ["yes"]);
    assert_eq!(made.rows("map/definition.csv")[id(4, 2) as usize][4..], ["land", "true", "mountain", "1"]);
    // The sea across the seam is two provinces.
    assert_ne!(made.province_at(2, 24), made.province_at(253, 24));
}

#[test]
fn no_province_of_crusader_kings_lies_at_both_edges_of_its_map() {
    let made = Isles::new().export(Game::Ck3);
    assert_ne!(made.province_at(2, 24), made.province_at(253, 24));
}

#[test]
fn a_strategic_region_around_other_land_is_divided() {
    let mut isles = Isles::new();
    let regions = |isles: &Isles| isles.export(Game::Hoi4).report.counts["strategic regions"];
    let before = regions(&isles);
    // An area in the west joins the island in the east.
    let area = isles.map.groups.iter_mut().find(|group| group.key == "land_0_2_area").unwrap();
    area.parent = "land_1_1_region".to_owned();
    assert_eq!(regions(&isles), before + 1);
}

#[test]
fn islands_whose_middle_is_at_sea_join_a_strategic_region_that_holds_it() {
    let mut isles = Isles::new();
    // One state is all of its region, and lies on both sides of the sound.
    for (column, row) in [(11, 7), (12, 7), (11, 9), (12, 9)] {
        isles.location(column, row).parent = "sound".to_owned();
    }
    let model = isles.map.groups.iter().find(|group| group.kind == Kind::Land).unwrap().clone();
    for (key, level, parent) in [("sound", "area", "sounds"), ("sounds", "region", "")] {
        let mut group = Group::new(level, key, &model.name, model.kind);
        group.parent = parent.to_owned();
        isles.map.groups.push(group);
    }
    let made = isles.export(Game::Hoi4);
    made.assert_sound();
    assert_eq!(made.values("history/states", "provinces").iter().filter(|it| *it == "124").count(), 1);
    let mut files = contents(&made.folder).into_keys().filter(|path| path.starts_with("map/strategicregions"));
    let members = files.find_map(|file| Some(made.values(&file, "provinces")).filter(|it| it.contains(&"124".into())));
    assert!(members.unwrap().len() > 4);
}

#[test]
fn land_that_is_shut_in_gets_one_way_to_a_port() {
    let ring = [(3, 7), (5, 7), (3, 6), (4, 6), (3, 8), (4, 8)];
    for (kind, class) in [(Kind::Land, Some(Class::Impassable)), (Kind::Lake, None)] {
        let mut isles = Isles::new();
        for (column, row) in ring {
            (isles.location(column, row).kind, isles.location(column, row).class) = (kind, class);
        }
        let made = isles.export(Game::Eu5);
        made.assert_sound();
        let wastes = made.values("in_game/map_data/default.map", "impassable_mountains").len();
        assert_eq!((wastes, made.report.counts["straits"]), if kind == Kind::Land { (7, 1) } else { (2, 2) });
    }
}

#[test]
fn of_two_keys_with_one_hash_the_older_stays() {
    let mut isles = Isles::new();
    (isles.location(2, 2).key, isles.location(2, 2).serial) = ("town_49447".to_owned(), 900);
    isles.location(3, 2).key = "town_129930".to_owned();
    let made = isles.export(Game::Eu5);
    made.assert_sound();
    assert_eq!([40, 56].map(|x| made.province_at(x, 40)), ["town_49447_2", "town_129930"]);
    assert!(made.report.to_string().contains("town_49447 to town_49447_2"));
}

#[test]
fn groups_become_each_games_hierarchy() {
    let keys = "land_0_0_subcontinent land_0_0_region land_0_0_area land_1_1_province p2_2".split(' ');
    let titles: Vec<_> = "ekdcb".chars().zip(keys.clone()).map(|(tier, key)| format!("{tier}_{key}")).collect();
    assert_eq!(
        Isles::new().export(Game::Ck3).values("common/landed_titles", &(titles.join(".") + ".province")),
        ["35"]
    );
    let path = format!("land_continent.{}", keys.take(4).collect::<Vec<_>>().join("."));
    assert_eq!(
        Isles::new().export(Game::Eu5).values("in_game/map_data/definitions", &path),
        ["p2_2", "p3_2", "p2_3", "p3_3"]
    );
    let vic3 = Isles::new().export(Game::Vic3);
    assert!(vic3.values("map_data/state_regions", "STATE_LAND_0_0_AREA.provinces").contains(&vic3.province_at(40, 40)));
}

#[test]
fn a_locator_counts_from_the_bottom() {
    let city =
        Isles::new().export(Game::Eu5).text("in_game/gfx/map/map_objects/generated_map_object_locators_city.txt");
    assert!(city.contains("{ id = p2_2 position = { 36.5 0 215.5 }"));
}

#[test]
fn triplea_polygons_cover_each_territory_exactly() {
    let made = Isles::new().export(Game::Triplea);
    let polygons = made.text("map/polygons.txt");
    assert!(polygons.contains("Place 2-2  < (32,32) (48,32) (48,48) (32,48) >\n"));
    assert!(
        polygons
            .contains("Place 0-1 Sea Zone  < (0,16) (8,16) (8,32) (0,32) > < (248,16) (256,16) (256,32) (248,32) >\n")
    );
    let game = made.text("map/games/isles.xml");
    assert!(game.contains("<connection t1=\"Place 12-7\" t2=\"Place 12-9\"/>"));
    assert_eq!(["\"capital\"", "\"canalName\"", "\"isImpassable\""].map(|option| game.matches(option).count()), [2; 3]);
}

#[test]
fn blank_pixels_become_sea_on_a_merged_map_and_waste_on_any_other() {
    for (game, method) in Game::ALL.into_iter().flat_map(|game| [(game, Method::Merge), (game, Method::Painted)]) {
        let mut isles = Isles { has_relief: false, ..Isles::new() };
        isles.map.manifest.method = method;
        let is_blank = |it: &Location| it.kind == Kind::Sea && (method == Method::Merge || it.id > id(15, 12));
        isles.remove(is_blank, 0);
        let made = isles.export(game);
        made.assert_sound();
        if game == Game::Hoi4 {
            let row = &made.rows("map/definition.csv")[made.province_at(100, 250).parse::<usize>().unwrap()];
            assert_eq!(row[4], if method == Method::Merge { "sea" } else { "land" });
        }
    }
}

#[test]
fn a_merged_maps_specks_are_enlarged_and_its_narrows_opened() {
    let mut isles = Isles::new();
    isles.map.manifest.method = Method::Merge;
    (32..48).for_each(|y| isles.ids.paint(y, 32 + u32::from(y == 32)..48, id(3, 2)));
    // The lake grows to within four pixels of the sea.
    (102..106).for_each(|y| isles.ids.paint(y, 112..124, id(6, 6)));
    isles.remove(|location| !location.is_land(), 0);
    let [hoi4, triplea] = [Game::Hoi4, Game::Triplea].map(|game| isles.export(game));
    for made in [&hoi4, &triplea] {
        made.assert_sound();
        assert!(made.report.to_string().contains("took pixels from around them: p2_2"));
    }
    assert_eq!(triplea.text("map/games/isles.xml").matches("value=\"narrows_of_p7_6\"").count(), 2);
}

#[test]
fn a_location_around_the_whole_world_is_cut() {
    let mut isles = Isles::new();
    isles.remove(|location| (2..=16).contains(&location.id), 1);
    for game in [Game::Hoi4, Game::Eu5] {
        let made = isles.export(game);
        made.assert_sound();
        assert!(made.report.to_string().contains("adds these: p0_0_2"));
    }
}

#[test]
fn a_map_with_no_groups_owners_or_people_is_still_a_mod() {
    let mut isles = Isles { has_relief: false, ..Isles::new() };
    (isles.map.groups, isles.map.manifest.levels) = (Vec::new(), Vec::new());
    for location in &mut isles.map.locations {
        (location.parent, location.owner, location.population) = Default::default();
    }
    Game::ALL.into_iter().for_each(|game| isles.export(game).assert_sound());
    assert_eq!(isles.export(Game::Triplea).report.counts["players"], 8);
    assert!(isles.export(Game::Ck3).report.to_string().contains("the one below: county, duchy, empire, kingdom"));
}

#[test]
fn a_report_has_one_of_a_thing_in_the_singular() {
    let mut report = Isles::new().export(Game::Triplea).report;
    let counts = [("counties", 2), ("duchies", 1), ("empires", 1), ("straits", 0)];
    report.counts = counts.map(|(plural, count)| (plural.to_owned(), count)).into();
    let text = report.to_string();
    let lines: Vec<&str> = text.lines().skip(1).take(4).map(str::trim).collect();
    assert_eq!(lines, ["2 counties", "1 duchy", "1 empire", "0 straits"]);
}
