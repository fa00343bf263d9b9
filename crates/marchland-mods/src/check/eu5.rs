//! Europa Universalis V.

use std::collections::{BTreeMap, BTreeSet};

use marchland_map::Kind;

use super::atlas::{Atlas, Entry, hex_colour};
use super::images::{Image, Layout};
use super::inspector::{Inspector, Spot};
use super::jomini::{self, DefaultMap};
use super::script::Node;
use super::{heights, rivers};

const HEIGHTS: &str = "in_game/gfx/terrain2/heightmap.png";
const SEA_LEVEL: f64 = 5466.0 / 65_535.0;
/// How many tiers lie above a location, and which of them is the area, counted from the top.
const TIERS: usize = 5;
const AREA: usize = 4;

pub(super) fn check(inspector: &mut Inspector) -> Option<()> {
    inspector.read_descriptor("");
    // Its map is single files, so a mod that has the list of locations has replaced it.
    let list = "in_game/map_data/named_locations/00_default.txt";
    inspector.is_whole = inspector.has(list);
    inspector.insist_on(list);
    let names = inspector.localisation(&["main_menu/localization", "in_game/localization"]);
    let map = DefaultMap::read(inspector, "in_game/map_data").filter(|_| inspector.is_whole)?;
    let entries = read_names(inspector, &names);
    let image = map.provinces(inspector, "locations.png")?;
    let mut atlas = Atlas::new(inspector, &image, &image.runs(), entries, map.wraps());
    drop(image);
    for (index, entry) in atlas.entries.iter().enumerate().filter(|(_, entry)| entry.pixels == 0) {
        atlas.blame(inspector, "too_small", index, &entry.at, "has no pixels");
    }
    let mut is_barren = vec![false; atlas.entries.len()];
    let lists = [
        ("impassable_mountains", Kind::Land),
        ("non_ownable", Kind::Land),
        ("sea_zones", Kind::Sea),
        ("lakes", Kind::Lake),
    ];
    for (key, kind) in lists {
        for index in atlas.find_all(inspector, map.root.items(key)) {
            (atlas.entries[index].kind, is_barren[index]) = (kind, true);
        }
    }

    check_belts(inspector, &atlas);
    check_hierarchy(inspector, &atlas, &map.path("setup", "definitions.txt"));
    check_templates(inspector, &atlas, &map.path("location_templates", "location_templates.txt"), &is_barren);
    check_ports(inspector, &atlas, &map.path("ports", "ports.csv"), &is_barren);
    atlas.adjacencies(inspector, &map.path("adjacencies", "adjacencies.csv"), false);
    rivers::check(inspector, &map.path("rivers", "rivers.png"), &atlas);
    jomini::check_locators(inspector, "in_game/gfx/map/map_objects", &atlas);
    check_start(inspector, &atlas);
    if let Some(image) = inspector.has(HEIGHTS).then(|| Image::read(inspector, HEIGHTS, Layout::Grey, None)).flatten() {
        heights::check_sea_level(inspector, &atlas, &image, SEA_LEVEL);
    }
    Some(())
}

fn read_names(inspector: &mut Inspector, names: &BTreeSet<String>) -> Vec<Entry> {
    let (files, mut keys) = (inspector.scripts("in_game/map_data/named_locations"), BTreeSet::new());
    let read = |Node { key, value, at, .. }: &Node| {
        inspector.require(keys.insert(key.clone()), "repeated_id", at, format_args!("{key} is named twice"));
        jomini::require_name(inspector, names, key, at);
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
    node.blocks().for_each(|child| descend(inspector, atlas, child, depth + 1, lists));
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
        has_template[index] = true;
        let needs = ["topography", "climate", "raw_material"].into_iter().take(if is_barren[index] { 2 } else { 3 });
        for key in needs.filter(|key| template.get(key).is_none()) {
            atlas.blame(inspector, "template", index, &template.at, format_args!("needs a `{key}`"));
        }
    }
    atlas.blame_each(inspector, "template", &root.at, "has no template", |index, _| !has_template[index]);
    Some(())
}

fn check_ports(inspector: &mut Inspector, atlas: &Atlas, file: &str, is_barren: &[bool]) -> Option<()> {
    let (rows, spot) = (inspector.rows(file, ';')?, Spot::of(file));
    inspector.require(rows.len() > 1, "no_port", &spot, "the game crashes if there is no port at all");
    let mut has_port = vec![false; atlas.entries.len()];
    for row in rows.iter().skip(1) {
        let [Some(land), Some(sea)] = [0, 1].map(|column| atlas.find(inspector, row.cell(column), &row.at)) else {
            continue;
        };
        (has_port[land], has_port[sea]) = (true, true);
        let (pixel, found) = atlas.under(row.cell(2), row.cell(3)).unzip();
        if [land, sea].map(|index| atlas.entries[index].kind) != [Kind::Land, Kind::Sea] {
            inspector.fault_at("port", &row.at, pixel, "a port must join land to a sea, and not to a lake");
        } else if found.flatten() != Some(sea) {
            inspector.fault_at("position", &row.at, pixel, format_args!("this point is not in {}", row.cell(1)));
        }
    }
    let is_open = |index: usize| atlas.entries[index].kind == Kind::Land && !is_barren[index];
    atlas.blame_each(inspector, "no_port", &spot, "is on a coast, but has no port", |index, entry| {
        let is_coastal = match entry.kind {
            Kind::Sea => entry.neighbours.iter().any(|&other| is_open(other)),
            _ => is_open(index) && atlas.touches(entry, Kind::Sea),
        };
        is_coastal && !has_port[index]
    });
    Some(())
}

/// Whatever names a location at the start of play must name one that exists.
fn check_start(inspector: &mut Inspector, atlas: &Atlas) {
    let start = inspector.scripts("main_menu/setup/start");
    for location in start.items("locations") {
        atlas.find(inspector, &location.key, &location.at);
    }
    for country in start.items("countries").flat_map(Node::blocks) {
        atlas.find_all(inspector, country.items("own_control_core").chain(country.all("capital")));
    }
    for site in inspector.scripts("in_game/common/holy_sites").blocks() {
        atlas.find_all(inspector, site.all("location"));
    }
    let folder = "in_game/common/holy_sites";
    let message = "override this folder: the game crashes on a holy site of its own whose location is gone";
    inspector.require(inspector.has(folder), "holy_sites", &Spot::of(folder), message);
}
