//! Each rule of `check`, with a fault planted in a sound mod.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, RgbImage};
use marchland_mods::{Fault, Game, check, rules};

use self::Damage::{Append, Bytes, Delete, Paint, Picture, River, Swap, Without};
use crate::files::contents;
use crate::isles::{Isles, Mod, SIDE};

/// Something done to a file.
pub enum Damage<'a> {
    /// Replaces the first of some text.
    Swap(&'a str, &'a str),
    /// Removes the lines that hold some text.
    Without(&'a str),
    Append(&'a str),
    Delete,
    Bytes(fn(&mut Vec<u8>)),
    /// Gives the pixels from one corner to another the colour found at a third.
    Paint([u32; 2], [u32; 2], (u32, u32)),
    Picture(fn(RgbImage) -> DynamicImage),
    /// Draws indices on open land, in rows with spaces between.
    River(&'a str),
}

impl Damage<'_> {
    fn apply(&self, path: &Path) {
        let (mut bytes, picture) = (fs::read(path).unwrap(), || image::open(path).unwrap().into_rgb8());
        let text = String::from_utf8_lossy(&bytes).into_owned();
        match *self {
            Swap(old, new) => bytes = text.replacen(old, new, 1).into(),
            Without(part) => {
                bytes = text.split_inclusive('\n').filter(|it| !it.contains(part)).collect::<String>().into()
            }
            Append(more) => bytes.extend(more.bytes()),
            Delete => return fs::remove_file(path).unwrap(),
            Bytes(change) => change(&mut bytes),
            Picture(change) => return change(picture()).save(path).unwrap(),
            Paint(from, to, like) => {
                let mut image = picture();
                let colour = image[like];
                (from[1]..=to[1]).for_each(|y| (from[0]..=to[0]).for_each(|x| image[(x, y)] = colour));
                return image.save(path).unwrap();
            }
            River(rows) => bytes = with_river(&bytes, rows),
        }
        fs::write(path, bytes).unwrap();
    }
}

fn with_river(file: &[u8], rows: &str) -> Vec<u8> {
    let mut indices = vec![0; (SIDE * SIDE) as usize];
    png::Decoder::new(Cursor::new(file)).read_info().unwrap().next_frame(&mut indices).unwrap();
    for (y, row) in (40..).zip(rows.split(' ')) {
        let digits = (40..).zip(row.bytes()).filter(|(_, digit)| *digit != b'.');
        digits.for_each(|(x, digit)| indices[y * SIDE as usize + x] = digit - b'0');
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE, SIDE);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![0; 768]);
    encoder.write_header().unwrap().write_image_data(&indices).unwrap();
    file
}

/// The faults after some damage to the first file whose path has `part`. The file is then restored.
pub fn faults_after(made: &Mod, part: &str, damage: &Damage) -> Vec<Fault> {
    let (file, original) = contents(&made.folder).into_iter().find(|(path, _)| path.contains(part)).expect(part);
    damage.apply(&made.folder.join(&file));
    let faults = check(&made.folder, made.game).unwrap();
    fs::write(made.folder.join(file), original).unwrap();
    assert!(faults.iter().all(|fault| rules().any(|rule| rule == fault.rule)), "{faults:?}");
    faults
}

pub fn assert_caught(made: &Mod, cases: &[(&str, &str, Damage)]) {
    let is_missed = |(_, (rule, file, damage)): &(usize, &(&str, &str, Damage))| {
        faults_after(made, file, damage).iter().all(|fault| fault.rule != *rule)
    };
    let missed: Vec<_> = cases.iter().enumerate().filter(is_missed).map(|(at, case)| (at, case.0, case.1)).collect();
    assert_eq!(missed, []);
    made.assert_sound();
}

fn with_pixel(mut image: RgbImage, colour: [u8; 3]) -> DynamicImage {
    image[(40, 41)].0 = colour;
    image.into()
}

#[test]
fn a_fault_has_its_file_and_its_line_or_pixel() {
    let made = Isles::new().export(Game::Hoi4);
    let first = |file, damage| faults_after(&made, file, &damage)[0].to_string();
    let stray = first("provinces.bmp", Picture(|image| with_pixel(image, [1, 2, 3])));
    assert_eq!(stray, "map/provinces.bmp: 1;2;3 is not defined (pixel 40,41)");
    assert_eq!(first("adjacencies", Swap("125;", "999;")), "map/adjacencies.csv:2: there is no province `999`");
}

#[test]
#[rustfmt::skip]
fn hearts_of_iron() {
    let (state, land_region, sea_region) = ("-land_0_0_area", "-land_0_0_region", "-sea_0_0_area");
    assert_caught(&Isles::new().export(Game::Hoi4), &[
        ("descriptor", "descriptor.mod", Without("name")),
        ("missing_file", "terrain.bmp", Delete),
        ("syntax", state, Append("}")),
        ("syntax", state, Append("a = {")),
        ("encoding", state, Swap("state", "\u{feff}state")),
        ("encoding", "l_english", Swap("\u{feff}", "")),
        ("encoding", "definition.csv", Swap("0;", "\u{feff}0;")),
        ("localisation", "l_english", Without("l_english:")),
        ("localisation", "l_english", Append(" key:0 \"open\n")),
        ("image_format", "provinces.bmp", Picture(|image| DynamicImage::from(image).into_rgba8().into())),
        ("image_format", "provinces.bmp", Bytes(|bytes| bytes[14] = 124)),
        ("image_format", "provinces.bmp", Bytes(|bytes| bytes[25] = 255)),
        ("image_format", "rivers.bmp", Bytes(|bytes| bytes[30] = 1)),
        ("image_format", "trees.bmp", Bytes(|bytes| bytes.truncate(2000))),
        ("image_format", "heightmap.bmp", Picture(DynamicImage::from)),
        ("image_size", "terrain.bmp", Bytes(|bytes| bytes[22..24].copy_from_slice(&[128, 0]))),
        ("palette", "cities.bmp", Picture(|image| DynamicImage::from(image).into_luma8().into())),
        ("map_size", "provinces.bmp", Picture(|image| DynamicImage::from(image).crop_imm(0, 0, 256, 250))),
        ("black_pixel", "provinces.bmp", Picture(|image| with_pixel(image, [0; 3]))),
        ("too_small", "provinces.bmp", Paint([32, 32], [47, 47], (50, 40))),
        ("too_large_box", "provinces.bmp", Paint([80, 40], [80, 40], (40, 40))),
        ("too_large_box", "provinces.bmp", Paint([255, 8], [255, 8], (0, 8))),
        ("four_way_corner", "provinces.bmp", Paint([40, 48], [47, 50], (30, 50))),
        ("sea_level", "heightmap.bmp", Bytes(|bytes| bytes[1078..].fill(94))),
        ("definition", "definition.csv", Without("unknown")),
        ("definition", "definition.csv", Append("x;y\r\n")),
        ("table_format", "adjacencies.csv", Swap("From;To", "To;From")),
        ("line_ends", "definition.csv", Swap("\r\n", "\n")),
        ("id_gap", "definition.csv", Swap("\n7;", "\n700;")),
        ("repeated_id", "definition.csv", Swap("\n7;", "\n6;")),
        ("repeated_colour", "definition.csv", Append("265;9;9;9;lake;false;lakes;0\r\n266;9;9;9;lake;false;lakes;0\r\n")),
        ("province_count", "definition.csv", Append(&"300;9;9;9;lake;false;lakes;0\r\n".repeat(20_000))),
        ("province_type", "definition.csv", Swap("ocean;0", "ocean;1")),
        ("terrain", "definition.csv", Swap(";lakes", ";plains")),
        ("province_type", "definition.csv", Swap("forest;1", "forest;2")),
        ("coastal_flag", "definition.csv", Swap("land;true", "land;false")),
        ("closing_row", "adjacencies", Without("-1;-1;;-1")),
        ("adjacency", "adjacencies", Swap("125;157", "125;1")),
        ("adjacency", "adjacencies", Swap("125;157", "125;124")),
        ("adjacency", "adjacencies", Swap(";sea;", ";impassable;")),
        ("adjacency", "adjacency_rules", Swap("RULE_", "OTHER_")),
        ("id_gap", state, Swap("id = ", "id = 9")),
        ("no_state", state, Without("provinces")),
        ("no_owner", state, Without("owner")),
        ("listed_twice", state, Swap("provinces = {", "provinces = { 157")),
        ("no_region", sea_region, Delete),
        ("state_in_two_regions", state, Swap("provinces = {", "provinces = { 1")),
        ("fractioned_region", "-sea_3_3_area", Append("strategic_region = { provinces = { 205 256 } }")),
        ("listed_twice", land_region, Swap("provinces = {", "provinces = { 157")),
        ("weather", "weatherpositions", Bytes(Vec::clear)),
        ("no_capital", "history/countries/Q01", Without("capital")),
        ("no_capital", "history/countries/Q01", Delete),
        ("buildings", "buildings.txt", Append("\n")),
        ("buildings", "buildings.txt", Without("air_base")),
        ("position", "buildings.txt", Append("\n1;bunker;3.5;10;3.5;0;0")),
        ("no_port", "buildings.txt", Without("naval_base")),
        ("port", "buildings.txt", Append("\n1;naval_base_spawn;40.5;10;215.5;0;36")),
        ("supply", "railways", Bytes(Vec::clear)),
        ("supply", "railways", Append("6 2 35 36")),
        ("supply", "supply_nodes", Append("1 1")),
        ("supply", "railways", Append("1 2 35 38")),
        ("descriptor", "descriptor.mod", Without("supported_version")),
        ("base_files", "descriptor.mod", Append("replace_path=\"common/country_tags\"")),
        ("palette", "heightmap.bmp", Bytes(|bytes| bytes[60] = 200)),
        ("image_size", "world_normal", Picture(|image| DynamicImage::from(image).crop_imm(0, 0, 64, 64))),
        ("image_size", "colormap_water_1", Bytes(|bytes| bytes[12] += 1)),
        ("image_format", "fow_rgb", Bytes(|bytes| bytes[0] = b'B')),
        ("unnamed", "l_english", Without("subcontinent_adj")),
        ("unnamed", "l_english", Without(" STATE_1:")),
        ("unnamed", "l_english", Without(" STRATEGICREGION_1:")),
        ("adjacency", "adjacencies", Swap(";sea;140;", ";sea;-1;")),
        ("adjacency", "adjacency_rules", Without("submarine")),
        ("state_category", state, Swap("state_category = ", "state_category = mega")),
        ("unknown_province", state, Swap("victory_points = { ", "victory_points = { 99")),
        ("hollow_region", sea_region, Swap("provinces = {", "provinces = { 241 242 243 244 245 246 247 248")),
        ("naval_terrain", sea_region, Without("naval_terrain")),
        ("weather", land_region, Swap("30.11", "31.12")),
        ("weather", "weatherpositions", Swap("small", "tiny")),
        ("country", "common/countries/Q01", Without("color")),
        ("no_bookmark", "common/bookmarks", Delete),
        ("missing_file", "tutorial", Delete),
        ("missing_file", "unitstacks", Delete),
        ("unknown_province", "unitstacks", Append("\n999;0;1;1;1;0;0")),
        ("unknown_province", "airports", Append("99={ 999 }")),
        ("buildings", "buildings.txt", Without("dockyard")),
        ("buildings", "buildings.txt", Without(";bunker")),
        ("buildings", "buildings.txt", Without("supply_node")),
        ("buildings", "buildings.txt", Without("coastal_bunker")),
        ("buildings", "buildings.txt", Swap("floating_harbor", "air_base")),
    ]);
}

#[test]
#[rustfmt::skip]
fn crusader_kings() {
    let titles = "00_isles_titles";
    assert_caught(&Isles::new().export(Game::Ck3), &[
        ("image_format", "provinces.png", Picture(|image| DynamicImage::from(image).into_rgba8().into())),
        ("image_format", "rivers.png", Picture(DynamicImage::from)),
        ("encoding", titles, Swap("\u{feff}", "")),
        ("id_gap", "definition.csv", Without("p5_5")),
        ("unknown_province", "default.map", Append("lakes = RANGE { 250 300 }")),
        ("unknown_province", "adjacencies", Swap(";140;", ";999;")),
        ("unknown_province", "00_province_terrain", Append("999 = hills")),
        ("closing_row", "adjacencies", Without("-1;-1;;-1")),
        ("no_barony", "default.map", Without("impassable")),
        ("empty_title", titles, Append("c_void = { color = { 1 2 3 } }")),
        ("repeated_id", titles, Swap("b_p2_2", "b_p3_2")),
        ("listed_twice", titles, Swap("province = 35", "province = 36")),
        ("no_capital", titles, Swap("capital = c_", "capital = c_no_")),
        ("unnamed", "l_english", Without("b_p2_2")),
        ("no_holding", "history/provinces", Swap("castle_holding", "none")),
        ("no_region", "geographical_regions", Without("graphical = yes")),
        ("extents", "defines", Swap("255", "8191")),
        ("sea_level", "defines", Swap("3.8", "30")),
        ("packed_heights", "heightmap.heightmap", Swap("{ 0 0 }", "{ 0 9000 }")),
        ("image_size", "heightmap.heightmap", Swap("33", "65")),
        ("position", "building_locators", Swap("36.5", "936.5")),
        ("locator", "combat_locators", Without("id = 1 ")),
        ("locator", "siege_locators", Delete),
        ("encoding", "history/provinces", Swap("\u{feff}", "")),
        ("unnamed", "l_english", Without(" p0_0:")),
        ("unnamed", "l_english", Without("area_adj")),
        ("title", titles, Without("color")),
        ("title", titles, Append("d_low = { color = { 1 2 3 } k_high = { color = { 1 2 3 } } }")),
        ("no_capital", titles, Without("capital")),
        ("terrain", "00_province_terrain", Without("default_sea")),
        ("river_width", "rivers.png", River("03333 ..3.. ..3..")),
        ("river_loop", "rivers.png", River("333 3.3 333")),
        ("river_marker", "rivers.png", River("33033")),
        ("river_marker", "rivers.png", River("3331")),
        ("river_marker", "rivers.png", River("3331333")),
        ("river_ends", "rivers.png", River("3333")),
        ("river_ends", "rivers.png", River("03333 ..1.. ..3.. ..3.. ..0..")),
    ]);
}

#[test]
#[rustfmt::skip]
fn victoria() {
    let made = Isles::new().export(Game::Vic3);
    let (states, far) = ("state_regions/00", made.province_at(200, 150));
    let with_far = |list: &str| format!("{list} {far}");
    assert_caught(&made, &[
        ("descriptor", "metadata.json", Without("\"id\"")),
        ("syntax", "metadata.json", Append(",")),
        ("province_count", "provinces.png", Paint([0, 16], [255, 255], (40, 40))),
        ("unknown_province", "province_terrains", Append("x010203=\"plains\"")),
        ("unknown_province", "default.map", Swap("lakes = {", "lakes = { x010203")),
        ("no_state", "provinces.png", Picture(|image| with_pixel(image, [1, 2, 3]))),
        ("position", "adjacencies", Swap(";-1;1", ";-1;")),
        ("listed_twice", states, Swap("provinces = {", &with_far("provinces = {"))),
        ("hub", states, Swap("impassable = {", &with_far("impassable = {"))),
        ("repeated_id", "99_seas", Swap("id = 3000", "id = 1")),
        ("port", states, Without("naval_exit_id")),
        ("port", states, Swap("naval_exit_id = ", "naval_exit_id = 9")),
        ("unnamed", "l_english", Without(" STATE_LAND_0_0_AREA")),
        ("no_region", "strategic_regions", Swap("STATE_LAND_0_0_AREA", "")),
        ("no_region", "strategic_regions", Append("region_more = { states = { STATE_LAND_0_0_AREA } }")),
        ("unknown_state", "history/states", Swap("s:STATE", "s:NO")),
        ("owner", "history/states", Swap("owned_provinces = {", &with_far("owned_provinces = {"))),
        ("descriptor", "metadata.json", Without("relationships")),
        ("encoding", states, Swap("\u{feff}", "")),
        ("image_size", "map_data/heightmap.png", Picture(|image| DynamicImage::from(image).crop_imm(0, 0, 256, 256).into_luma8().into())),
        ("sea_state", "99_seas", Swap("id = 3000", "id = 0")),
        ("sea_state", "99_seas", Swap("provinces = {", &with_far("provinces = {"))),
        ("unnamed", "l_english", Without("_AREA_mine")),
        ("locator", "locators_farm", Without("id = 1 ")),
        ("unknown_province", "strategic_regions", Swap("capital_province = x", "capital_province = x0")),
        ("owner", "history/pops", Swap("region_state:Q", "region_state:Z")),
    ]);
}

#[test]
#[rustfmt::skip]
fn europa_universalis() {
    let made = Isles::new().export(Game::Eu5);
    assert_caught(&made, &[
        ("spans_the_map", "locations.png", Paint([0, 0], [255, 0], (8, 8))),
        ("unknown_colour", "00_default", Without("p2_2")),
        ("too_small", "00_default", Append("nowhere = 010203")),
        ("repeated_id", "00_default", Append("p2_2 = 010203")),
        ("definition", "00_default", Append("nowhere = green")),
        ("no_region", "definitions", Swap("p2_2 ", "")),
        ("listed_twice", "definitions", Swap("p2_2 ", "p2_2 p2_4 ")),
        ("tiers", "definitions", Append("shallow = { tier = { p2_2 } }")),
        ("mixed_area", "definitions", Swap("p2_2 ", "p2_2 p0_0 ")),
        ("template", "location_templates", Without("p0_0")),
        ("template", "location_templates", Swap("raw_material", "nothing")),
        ("no_port", "ports.csv", Bytes(Vec::clear)),
        ("no_port", "ports.csv", Without("p2_2;")),
        ("port", "ports.csv", Append("\np5_6;p6_6;100;150;x")),
        ("position", "ports.csv", Append("\np2_2;p1_2;40;215;x")),
        ("unknown_province", "adjacencies", Swap("p12_7", "dover")),
        ("unknown_province", "10_countries", Swap("capital = ", "capital = old_")),
        ("unknown_province", "holy_sites", Append("shrine = { location = rome }")),
        ("no_port", "ports.csv", Without(";p1_2;")),
        ("no_port", "default.map", Swap("lakes = {", "lakes = { p0_0 } sea_zones = { p3_4")),
        ("port", "ports.csv", Append("\np2_2;p1_2;20;215;x")),
        ("line_ends", "ports.csv", Append("\n")),
        ("landlocked", "default.map", Swap("impassable_mountains = {", "impassable_mountains = { p3_7 p5_7 p4_6 p3_6 p3_8 p4_8")),
        ("key_hash", "l_english", Append(" TWS_THE:0 \"A\"\n WE_PERFORM_iv2_ga_select_national_idea_army_30_3_ACTION_TITLE:0 \"B\"\n")),
        ("listed_twice", "location_templates", Append("p0_0 = { topography = narrows climate = arctic }")),
        ("template", "location_templates", Swap("p0_0 = {", "p0_0 = { culture = english")),
        ("locator", "locators_city", Without("p2_2")),
        ("locator", "locators_dock", Without("p2_2")),
        ("locator", "locators_vfx", Without("p4_4")),
        ("locator", "locators_combat", Without("p0_0")),
        ("locator", "locators_volcano", Delete),
        ("unknown_province", "locators_unit_stack", Swap("p2_2", "dover")),
        ("base_files", "09_roads", Delete),
        ("pop", "06_pops", Swap("size = 35.000", "size = 0.009")),
        ("image_format", "heightmap.png", Picture(|image| DynamicImage::from(image).into_luma8().into())),
        ("river_dry", "rivers.png", River("0333")),
    ]);
    fs::remove_dir_all(made.folder.join("in_game/common/holy_sites")).unwrap();
    assert_caught(&made, &[("holy_sites", "metadata.json", Without("holy_sites"))]);
}

#[test]
#[rustfmt::skip]
fn triplea() {
    assert_caught(&Isles::new().export(Game::Triplea), &[
        ("map_size", "map.properties", Without("map.width")),
        ("unlisted_territory", "place.txt", Without("Place 2-2")),
        ("syntax", "polygons.txt", Swap("(32,32)", "(32.5,32)")),
        ("position", "centers.txt", Swap("(", "(900")),
        ("missing_file", ".xml", Delete),
        ("syntax", ".xml", Without("</map>")),
        ("repeated_id", ".xml", Swap("name=\"Place 2-2\"", "name=\"Place 3-2\"")),
        ("territory_name", ".xml", Swap("name=\"Place 2-2\"", "name=\"Place (2)\"")),
        ("sea_name", ".xml", Swap("water=\"false\"", "water=\"true\"")),
        ("isolated", ".xml", Swap("<map>", "<map><territory name=\"Alone\"/>")),
        ("unknown_territory", ".xml", Swap("t2=\"", "t2=\"Old ")),
        ("player_name", ".xml", Swap("name=\"Brae_Isles\"", "name=\"Brae Isles\"")),
        ("unknown_player", ".xml", Swap("owner=\"", "owner=\"Old")),
        ("missing_file", "smallMap", Delete),
        ("no_flag", "flags/Aldmark.png", Delete),
        ("canal", ".xml", Swap("Place 9-3 Sea Zone\" water=\"true", "Place 9-3 Sea Zone\" water=\"false")),
        ("canal", ".xml", Swap("value=\"the_cut\"", "value=\"other\"")),
    ]);
}

#[test]
fn a_mod_that_changes_part_of_the_base_map_may_inherit_the_rest() {
    let made = Isles::new().export(Game::Hoi4);
    Without("replace_path").apply(&made.folder.join("descriptor.mod"));
    Delete.apply(&made.folder.join("map/terrain.bmp"));
    fs::remove_dir_all(made.folder.join("history/states")).unwrap();
    assert_caught(&made, &[("black_pixel", "provinces.bmp", Picture(|image| with_pixel(image, [0; 3])))]);
}

#[test]
fn a_whole_map_must_hide_the_base_files_that_name_places() {
    let games = [
        (Game::Hoi4, "descriptor.mod", "history/units"),
        (Game::Ck3, "descriptor.mod", "history/province_mapping"),
        (Game::Vic3, "metadata.json", "common/history/buildings"),
    ];
    for (game, descriptor, folder) in games {
        let made = Isles::new().export(game);
        fs::remove_dir_all(made.folder.join(folder)).unwrap();
        assert_caught(&made, &[("base_files", descriptor, Without(folder))]);
    }
}

#[test]
fn no_file_that_is_cut_short_or_scrambled_causes_a_panic() {
    let damages = [
        Bytes(|bytes| bytes.truncate(bytes.len() / 2)),
        Bytes(|bytes| bytes.iter_mut().step_by(7).for_each(|it| *it ^= 9)),
    ];
    for game in Game::ALL {
        let made = Isles::new().export(game);
        let files = contents(&made.folder).into_keys().filter(|path| !path.contains("/units/") && !path.contains('-'));
        let caught = files.flat_map(|file| damages.each_ref().map(|damage| faults_after(&made, &file, damage).len()));
        assert!(caught.filter(|&faults| faults > 0).count() > 8, "{game}");
    }
}

#[test]
fn a_bitmap_of_one_channel_is_no_table_of_tiles() {
    let (made, other) = (Isles::new().export(Game::Ck3), Isles::new().export(Game::Hoi4));
    fs::copy(other.folder.join("map/terrain.bmp"), made.folder.join("map_data/tiles.bmp")).unwrap();
    let faults = faults_after(&made, "heightmap.heightmap", &Swap("indirection_heightmap.png", "tiles.bmp"));
    assert!(faults.iter().any(|fault| fault.rule == "image_format"), "{faults:?}");
}
