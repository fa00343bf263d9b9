//! The provinces: their table, their shapes and the links between them.

use std::collections::BTreeSet;

use marchland_geo::four_way_corners;
use marchland_package::Kind;
use marchland_paradox::Spot;
use marchland_paradox::script::Node;
use marchland_paradox::table::Row;

use crate::check::atlas::{Atlas, Entry};
use crate::check::images::{Image, Layout};
use crate::check::inspector::Inspector;
use crate::world::bounds;

const DEFINITIONS: &str = "map/definition.csv";
const IMAGE: &str = "map/provinces.bmp";
/// These have names already.
const BASE_CONTINENTS: &str = "europe north_america south_america australia africa asia middle_east";
const MOST_AREA: u64 = 13_238_272;
const MOST_PROVINCES: usize = 20_000;
const FEWEST_PIXELS: u64 = 9;

pub(super) fn check(inspector: &mut Inspector, names: &BTreeSet<String>) -> Option<Atlas> {
    let (mut entries, rows) = Entry::read_table(inspector, DEFINITIONS)?;
    let (text, file) = (inspector.text(DEFINITIONS, None)?, Spot::of(DEFINITIONS));
    if text.matches('\n').count() != text.matches("\r\n").count() {
        // Git takes the line ends out of what it stores, and puts them back on Windows.
        let is_stored = inspector.has(".gitattributes");
        let fault = inspector.report("line_ends", &file, None, "its lines must end in CR LF, as on Windows");
        if is_stored {
            fault.make_mild();
        }
    }
    let message = format_args!("it has {} provinces, and the game takes {MOST_PROVINCES}", entries.len());
    inspector.require(entries.len() <= MOST_PROVINCES, "province_count", &file, message);
    let continents = inspector.own_script("map/continent.txt");
    for Node { value, at, .. } in continents.iter().flat_map(|root| root.items("continents")) {
        if !BASE_CONTINENTS.split(' ').any(|base| base == value) {
            for ending in &["", "_adj"] {
                inspector.require_name(names, &format!("{value}{ending}"), at);
            }
        }
    }
    let continents = continents.map(|root| root.items("continents").count());
    for (entry, row) in entries.iter_mut().zip(&rows) {
        entry.kind = check_definition(inspector, row, continents.unwrap_or(usize::MAX));
    }

    inspector.insist_on(IMAGE);
    let image = Image::read(inspector, IMAGE, Layout::Rgb, None)?;
    let atlas = Atlas::new(inspector, &image, &image.runs(), entries, true);
    check_shapes(inspector, &atlas);
    for (index, (entry, row)) in atlas.entries.iter().zip(&rows).enumerate() {
        let (flag, wanted) = (row.cell(5), atlas.is_coastal(entry).to_string());
        if !flag.eq_ignore_ascii_case(&wanted) {
            let what = format_args!("should have `{wanted}` for coastal; the game goes by the pixels");
            atlas.blame(inspector, "coastal_flag", index, &row.at, what);
        } else if flag != wanted {
            let what = format_args!("has `{flag}` for coastal, where the game writes `{wanted}`");
            atlas.blame_once(inspector, "coastal_flag", "case", index, &row.at, what);
        }
    }
    Some(atlas)
}

fn check_definition(inspector: &mut Inspector, row: &Row, continents: usize) -> Kind {
    let (terrain, continent) = (row.cell(6), row.cell(7).parse::<usize>().ok());
    let (kind, is_sound, rule) = match row.cell(4) {
        "sea" => (Kind::Sea, continent == Some(0), "a sea needs continent 0"),
        "lake" => (Kind::Lake, true, ""),
        "land" => {
            let is_sound = continent.is_some_and(|number| (1..=continents).contains(&number));
            (Kind::Land, is_sound, "land needs one of the continents, counted from 1")
        }
        _ => (Kind::Land, false, "the type must be `land`, `sea` or `lake`"),
    };
    if !is_sound {
        inspector.fault_once("province_type", &format!("{rule} {continent:?}"), &row.at, None, rule, row.cell(0));
    }
    let wanted = if kind == Kind::Sea { "ocean" } else { "lakes" };
    if kind != Kind::Land && terrain != wanted {
        let message = format_args!("a {kind} should have the terrain `{wanted}`");
        inspector.fault_once("terrain", wanted, &row.at, None, message, row.cell(0));
    }
    kind
}

fn check_shapes(inspector: &mut Inspector, atlas: &Atlas) {
    let (size @ [width, height], at) = (atlas.grid.size(), &atlas.at);
    let fits = size.iter().all(|side| side % 256 == 0) && atlas.grid.pixel_count() <= MOST_AREA;
    let message =
        format_args!("it is {width} × {height}; sides must be multiples of 256, and the area at most {MOST_AREA}");
    inspector.require(fits, "map_size", at, message);
    for (index, (entry, found)) in
        atlas.entries.iter().zip(&bounds(&atlas.image, atlas.entries.len() + 1)[1..]).enumerate()
    {
        if entry.pixels < FEWEST_PIXELS {
            atlas.blame(
                inspector,
                "too_small",
                index,
                at,
                format_args!("has {} pixels, and needs {FEWEST_PIXELS}", entry.pixels),
            );
        } else if !found.fits(size.map(|side| side / 8)) {
            let [wide, high] = found.size();
            let what = format_args!("spans {wide} × {high}, over an eighth of the map (TOO LARGE BOX)");
            atlas.blame(inspector, "too_large_box", index, at, what);
        }
    }
    for corner in four_way_corners(&atlas.image, &atlas.grid) {
        inspector.fault_at("four_way_corner", at, Some(corner), "four provinces meet at a corner (invalid X crossing)");
    }
}

/// Returns the ends of each link.
pub(super) fn check_adjacencies(inspector: &mut Inspector, atlas: &Atlas) -> Vec<[usize; 2]> {
    let rules = inspector.script("map/adjacency_rules.txt");
    for rule in rules.iter().flat_map(|rules| rules.all("adjacency_rule")) {
        atlas.find_all(inspector, rule.items("required_provinces").chain(rule.all("icon")));
        for holder in ["contested", "enemy", "friend", "neutral"] {
            let is_given = |who: &&str| rule.get(holder).is_some_and(|it| ["yes", "no"].contains(&it.word(who)));
            let is_whole = ["army", "navy", "submarine", "trade"].iter().all(is_given);
            let message = format_args!("`{holder}` needs `yes` or `no` for army, navy, submarine and trade");
            inspector.require(is_whole, "adjacency", &rule.at, message);
        }
    }
    let rows = atlas.adjacencies(inspector, "map/adjacencies.csv", true);
    for &(ref row, [from, to]) in &rows {
        let (entry, name) = (&atlas.entries[from], row.cell(8));
        let is_closure = row.cell(2) == "impassable";
        let has_rule = |rules: &Node| rules.all("adjacency_rule").any(|it| it.word("name") == name);
        let laws = [
            (
                !is_closure || (3..8).all(|column| row.cell(column) == "-1"),
                "a closed border needs -1 in all five numbers",
            ),
            (is_closure || entry.kind == atlas.entries[to].kind, "both ends must be of one type"),
            (
                row.cell(2) != "sea" || entry.kind != Kind::Land || !entry.neighbours.contains(&to),
                "the ends of a strait must not border",
            ),
            (row.cell(2) != "sea" || !["-1", ""].contains(&row.cell(3)), "a strait must pass through a province"),
            (name.is_empty() || rules.as_ref().is_none_or(has_rule), "its rule is not in adjacency_rules.txt"),
        ];
        for (holds, law) in laws {
            inspector.require(holds, "adjacency", &row.at, law);
        }
    }
    rows.into_iter().filter(|(row, _)| row.cell(2) != "impassable").map(|(_, ends)| ends).collect()
}
