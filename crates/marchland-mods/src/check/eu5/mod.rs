//! Europa Universalis V.

mod ports;
mod start;

use std::collections::{BTreeMap, BTreeSet};

use marchland_package::Kind;
use marchland_paradox::Spot;
use marchland_paradox::script::Node;

use super::atlas::{Atlas, Entry, hex_colour};
use super::default_map::DefaultMap;
use super::images::{Image, Layout};
use super::inspector::Inspector;
use super::{descriptor, heights, jomini, rivers};
use crate::world::key_hash;

const NAMES: &str = "in_game/map_data/named_locations";
const BASE_NAMES: &str = "00_default.txt";
const LOCATORS: [&str; 6] = ["city", "combat", "unit_stack", "vfx", "dock", "volcano_eruption"];
const HEIGHTS: &str = "in_game/gfx/terrain2/heightmap.png";
const SEA_LEVEL: f64 = 5466.0 / 65_535.0;
/// How many tiers lie above a location, and which of them is the area, counted from the top.
const TIERS: usize = 5;
const AREA: usize = 4;

pub(super) fn check(inspector: &mut Inspector) -> Option<()> {
    descriptor::check(inspector, NAMES, &[BASE_NAMES]);
    if !inspector.is_whole {
        inspector.insist_on(&format!("{NAMES}/{BASE_NAMES}"));
    }
    let names = inspector.localisation(&["main_menu/localization", "in_game/localization"]);
    let map = DefaultMap::read(inspector, "in_game/map_data").filter(|_| inspector.is_whole)?;
    check_hashes(inspector, &names);
    let entries = read_names(inspector);
    let image = map.provinces(inspector, "locations.png")?;
    let mut atlas = Atlas::new(inspector, &image, &image.runs(), entries, map.wraps());
    drop(image);
    for (index, entry) in atlas.entries.iter().enumerate() {
        // Mods keep the base game's names without pixels, for the scripts that use them.
        match entry.pixels {
            0 => atlas.blame_once(inspector, "too_small", &entry.at.file, index, &entry.at, "has no pixels"),
            _ => inspector.require_name(&names, &entry.name, &entry.at),
        }
    }
    let mut is_barren = vec![false; atlas.entries.len()];
    let mut is_passable = vec![true; atlas.entries.len()];
    let lists = [
        ("impassable_mountains", Kind::Land),
        ("non_ownable", Kind::Land),
        ("sea_zones", Kind::Sea),
        ("lakes", Kind::Lake),
    ];
    for (key, kind) in lists {
        for index in atlas.find_all(inspector, map.root.items(key)) {
            (atlas.entries[index].kind, is_barren[index]) = (kind, true);
            is_passable[index] &= key == "non_ownable";
        }
    }

    check_belts(inspector, &atlas);
    check_hierarchy(inspector, &atlas, &map.path("setup", "definitions.txt"));
    check_templates(inspector, &atlas, &map.path("location_templates", "location_templates.txt"), &is_barren);
    let links = atlas.adjacencies(inspector, &map.path("adjacencies", "adjacencies.csv"), false);
    let has_port = ports::check(inspector, &atlas, &map.path("ports", "ports.csv"));
    if let Some(has_port) = &has_port {
        ports::check_reach(inspector, &atlas, &is_passable, has_port, links.into_iter().map(|(_, ends)| ends));
    }
    rivers::check(inspector, &map.path("rivers", "rivers.png"), &atlas);
    let locators = jomini::check_locators(inspector, "in_game/gfx/map/map_objects", &LOCATORS, &atlas);
    let is = |index: usize, kind: Kind| atlas.entries[index].kind == kind;
    let mut require = |name, is_needed: &dyn Fn(usize) -> bool| {
        jomini::require_models(inspector, &atlas, &locators, name, is_needed);
    };
    require("city", &|index| !is_barren[index]);
    require("combat", &|index| is_passable[index] || is(index, Kind::Sea));
    require("unit_stack", &|index| is_passable[index] || is(index, Kind::Sea));
    require("vfx", &|_| true);
    require("dock", &|index| !is_barren[index] && has_port.as_ref().is_some_and(|has_port| has_port[index]));
    require("volcano_eruption", &|_| false);
    start::check(inspector, &atlas);
    check_heights(inspector, &atlas)
}

fn check_heights(inspector: &mut Inspector, atlas: &Atlas) -> Option<()> {
    let size = inspector.has(HEIGHTS).then(|| atlas.grid.size().map(|side| side.div_ceil(2)))?;
    let image = Image::read(inspector, HEIGHTS, Layout::Grey, Some(size))?;
    inspector.require(image.pixel_bytes == 2, "image_format", &image.at, "it must have 16 bits a pixel");
    heights::check_sea_level(inspector, atlas, &image, SEA_LEVEL);
    Some(())
}

/// The game keeps one name for each hash.
fn check_hashes(inspector: &mut Inspector, names: &BTreeSet<String>) {
    let mut by_hash = BTreeMap::new();
    for key in names {
        if let Some(other) = by_hash.insert(key_hash(key), key) {
            let message = format_args!("`{other}` and `{key}` have the same hash, so one loses its name");
            inspector.fault("key_hash", &Spot::of("main_menu/localization"), message);
        }
    }
}

fn read_names(inspector: &mut Inspector) -> Vec<Entry> {
    let (files, mut keys) = (inspector.scripts(NAMES), BTreeSet::new());
    let read = |Node { key, value, at, .. }: &Node| {
        inspector.require(keys.insert(key.clone()), "repeated_id", at, format_args!("{key} is named twice"));
        inspector.require(hex_colour(value).is_some(), "definition", at, "this is not `key = rrggbb`");
        Some(Entry::new(key, hex_colour(value)?, at))
    };
    files.children.iter().filter_map(read).collect()
}

fn check_belts(inspector: &mut Inspector, atlas: &Atlas) {
    let width = atlas.grid.width;
    let mut spans: BTreeMap<u32, Vec<[u32; 2]>> = BTreeMap::new();
    for row in atlas.image.rows().iter().filter(|_| atlas.grid.wraps) {
        spans.entry(row.get(0)).or_default();
    }
    for (_, xs, id) in atlas.image.iter() {
        spans.entry(id).and_modify(|spans| spans.push([xs.start, xs.end]));
    }
    for (id, mut spans) in spans.into_iter().filter(|&(id, _)| id != 0) {
        spans.sort_unstable();
        if spans.into_iter().fold(0, |reach, [start, end]| if start <= reach { end.max(reach) } else { reach }) == width
        {
            atlas.blame(
                inspector,
                "spans_the_map",
                id as usize - 1,
                &atlas.at,
                "lies in every column, which eats all memory",
            );
        }
    }
}

fn check_hierarchy(inspector: &mut Inspector, atlas: &Atlas, file: &str) -> Option<()> {
    let root = inspector.script(file)?;
    let mut provinces = Vec::new();
    descend(inspector, atlas, &root, 0, &mut provinces);
    let province_of = atlas.partition(inspector, "group", &provinces);
    atlas.blame_each(inspector, "no_region", &root.at, "is not listed", |index, _| province_of[index].is_none());
    Some(())
}

/// Adds the lists of locations below a node, which has `depth` tiers down to and including itself.
fn descend<'a>(
    inspector: &mut Inspector,
    atlas: &Atlas,
    node: &'a Node,
    depth: usize,
    lists: &mut Vec<(&'a Spot, Vec<usize>)>,
) {
    let first = lists.len();
    let locations = atlas.find_all(inspector, node.all(""));
    if !locations.is_empty() {
        let message = "locations must lie five tiers down: continent, subcontinent, region, area and province";
        inspector.require(depth == TIERS, "tiers", &node.at, message);
        lists.push((&node.at, locations));
    }
    for child in node.blocks() {
        descend(inspector, atlas, child, depth + 1, lists);
    }
    let has =
        |kind: Kind| lists[first..].iter().flat_map(|list| &list.1).any(|&index| atlas.entries[index].kind == kind);
    let is_mixed = depth == AREA && has(Kind::Land) && has(Kind::Sea);
    inspector.require(!is_mixed, "mixed_area", &node.at, format_args!("{} has both land and sea", node.key));
}

fn check_templates(inspector: &mut Inspector, atlas: &Atlas, file: &str, is_barren: &[bool]) -> Option<()> {
    let root = inspector.script(file)?;
    let mut has_template = vec![false; atlas.entries.len()];
    for template in root.blocks() {
        let Some(index) = atlas.find(inspector, &template.key, &template.at) else { continue };
        if std::mem::replace(&mut has_template[index], true) {
            atlas.blame(inspector, "listed_twice", index, &template.at, "has a template already");
        }
        let is_water = atlas.entries[index].kind != Kind::Land;
        for key in
            ["culture", "religion", "raw_material"].into_iter().filter(|it| is_water && template.get(it).is_some())
        {
            atlas.blame(inspector, "template", index, &template.at, format_args!("is water, and can have no `{key}`"));
        }
        let needs = ["topography", "climate", "raw_material"].into_iter().take(if is_barren[index] { 2 } else { 3 });
        for key in needs.filter(|key| template.get(key).is_none()) {
            atlas.blame(inspector, "template", index, &template.at, format_args!("needs a `{key}`"));
        }
    }
    atlas.blame_each(inspector, "template", &root.at, "has no template", |index, _| !has_template[index]);
    Some(())
}
