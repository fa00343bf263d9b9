//! Crusader Kings III.

use std::collections::{BTreeMap, BTreeSet};

use marchland_package::Kind;
use marchland_paradox::default_map::is_range;
use marchland_paradox::script::Node;

use super::atlas::{Atlas, Entry};
use super::default_map::DefaultMap;
use super::inspector::Inspector;
use super::{descriptor, jomini, rivers};

const TITLES: &str = "common/landed_titles";
const REGIONS: &str = "map_data/geographical_regions";
/// The prefixes of titles, from the lowest up.
const TIERS: [&str; 6] = ["b_", "c_", "d_", "k_", "e_", "h_"];
/// The lists in `default.map` of provinces that need no barony.
const UNHELD: [(&str, Kind); 5] = [
    ("sea_zones", Kind::Sea),
    ("impassable_seas", Kind::Sea),
    ("river_provinces", Kind::Lake),
    ("lakes", Kind::Lake),
    ("impassable_mountains", Kind::Land),
];
/// The folders whose base files name the base game's places.
const HIDDEN: [&str; 6] = [
    "common/bookmark_portraits",
    "common/bookmarks",
    "history/characters",
    "history/province_mapping",
    "history/provinces",
    "history/titles",
];
/// The name of each kind of locator, and whether the seas need it too.
const LOCATORS: [(&str, bool); 5] = [
    ("buildings", false),
    ("special_building", false),
    ("siege", false),
    ("combat", true),
    ("unit_stack_player_owned", true),
];

pub(super) fn check(inspector: &mut Inspector) -> Option<()> {
    descriptor::check(inspector, TITLES, &["00_landed_titles.txt"]);
    descriptor::require_hidden(inspector, &HIDDEN);
    let names = inspector.localisation(&["localization"]);
    let map = DefaultMap::read(inspector, "map_data")?;
    let (entries, rows) = Entry::read_table(inspector, &map.path("definitions", "definition.csv"))?;
    let image = map.provinces(inspector, "provinces.png")?;
    let mut atlas = Atlas::new(inspector, &image, &image.runs(), entries, false);
    let mut is_unheld = vec![false; atlas.entries.len()];
    let mut is_sailed = vec![false; atlas.entries.len()];
    for (key, kind) in UNHELD {
        for index in map.root.all(key).flat_map(|list| listed(inspector, &atlas, list)).collect::<Vec<_>>() {
            (atlas.entries[index].kind, is_unheld[index], is_sailed[index]) = (kind, true, key == "sea_zones");
        }
    }
    atlas.adjacencies(inspector, &map.path("adjacencies", "adjacencies.csv"), true);
    rivers::check(inspector, &map.path("rivers", "rivers.png"), &atlas);
    jomini::check_heights(inspector, &map, &atlas, None);
    for (_, row) in rows.iter().enumerate().filter(|(index, row)| is_sailed[*index] && !row.cell(4).is_empty()) {
        inspector.require_name(&names, row.cell(4), &row.at);
    }
    let locators =
        jomini::check_locators(inspector, "gfx/map/map_object_data", &LOCATORS.map(|(name, _)| name), &atlas);
    for (name, covers_seas) in LOCATORS {
        let is_needed = |index: usize| !is_unheld[index] || covers_seas && is_sailed[index];
        jomini::require_models(inspector, &atlas, &locators, name, is_needed);
    }
    let terrain = inspector.scripts("common/province_terrain");
    // The first versions had one `default`.
    let needs_defaults = !terrain.children.is_empty() && terrain.get("default").is_none();
    for key in ["default_land", "default_sea", "default_coastal_sea"] {
        if needs_defaults && terrain.get(key).is_none() {
            inspector.fault_once("terrain", "", &terrain.at, None, format_args!("it needs a `{key}`"), key);
        }
    }
    for entry in &terrain.children {
        if entry.key.parse::<u32>().is_ok_and(|id| id > 0) {
            atlas.find(inspector, &entry.key, &entry.at);
        }
    }

    let files = inspector.scripts(TITLES);
    let mut titles = Vec::new();
    gather_titles(&files, &mut titles);
    let barony_of = check_titles(inspector, &atlas, &titles, &names);
    if inspector.is_whole {
        atlas.blame_each(inspector, "no_barony", &files.at, "is passable land with no barony", |index, _| {
            !is_unheld[index] && barony_of[index].is_none()
        });
        if descriptor::replaces(inspector, "history/provinces") {
            check_seats(inspector, &atlas, &titles);
        }
        if descriptor::hides(inspector, REGIONS, &["geographical_region.txt"]) {
            check_graphical_regions(inspector, &atlas, &is_unheld, &titles);
        }
    }
    Some(())
}

/// The provinces of a `LIST` or a `RANGE`.
fn listed(inspector: &mut Inspector, atlas: &Atlas, list: &Node) -> Vec<usize> {
    let found = atlas.find_all(inspector, list.children.iter());
    let number = |text: &str| text.parse::<u64>().unwrap_or(0);
    match &list.children[..] {
        [first, last] if is_range(list) => {
            let range = number(&first.value)..=number(&last.value);
            (0..atlas.entries.len()).filter(|&index| range.contains(&number(&atlas.entries[index].name))).collect()
        }
        _ => found,
    }
}

fn tier(title: &Node) -> Option<usize> {
    TIERS.iter().position(|prefix| title.key.starts_with(prefix))
}

fn gather_titles<'a>(parent: &'a Node, titles: &mut Vec<&'a Node>) {
    for title in parent.blocks().filter(|child| tier(child).is_some()) {
        titles.push(title);
        gather_titles(title, titles);
    }
}

/// Returns each province's barony.
fn check_titles(
    inspector: &mut Inspector,
    atlas: &Atlas,
    titles: &[&Node],
    names: &BTreeSet<String>,
) -> Vec<Option<usize>> {
    let mut keys: BTreeMap<&str, &Node> = BTreeMap::new();
    let mut baronies = Vec::new();
    for title @ Node { key, at, .. } in titles.iter().copied() {
        if let Some(earlier) = keys.insert(key, title) {
            let fault =
                inspector.report("repeated_id", at, None, format_args!("{key} is defined at {} too", earlier.at));
            // A later block adds to a title, unless both give it a province.
            if [earlier, title].iter().any(|block| block.get("province").is_none()) {
                fault.make_mild();
            }
        }
        let has_land = title.blocks().any(|child| tier(child).is_some());
        // Mods keep the base game's titles as such stubs, for the scripts that name them.
        if tier(title) > Some(0) && !has_land && title.word("landless") == "yes" {
            continue;
        }
        inspector.require_name(names, key, at);
        if tier(title) > Some(0) {
            if names.contains(key) {
                inspector.require_name(names, &format!("{key}_adj"), at);
            }
            inspector.require(title.get("color").is_some(), "title", at, format_args!("{key} needs a `color`"));
        }
        let lacks_capital = tier(title) > Some(1) && title.get("capital").is_none();
        inspector.require(!(lacks_capital && has_land), "no_capital", at, format_args!("{key} has no capital"));
        for child in title.blocks().filter(|child| tier(child).is_some() && tier(child) >= tier(title)) {
            inspector.fault("title", &child.at, format_args!("{} must be of a lower tier than {key}", child.key));
        }
        let is_sound = match tier(title) {
            Some(0) => {
                baronies.push((at, atlas.find_all_vital(inspector, title.all("province"))));
                title.get("province").is_some()
            }
            Some(1) => title.word("landless") == "yes" || title.blocks().any(|child| tier(child) == Some(0)),
            _ => true,
        };
        inspector.require(is_sound, "empty_title", at, format_args!("{key} has no land"));
    }
    for capital in titles.iter().flat_map(|title| title.all("capital")) {
        let Node { value, at, .. } = capital;
        if !value.starts_with("c_") || inspector.is_whole && !keys.contains_key(value.as_str()) {
            inspector.fault_once("no_capital", value, at, None, format_args!("{value} is not a county"), at);
        }
    }
    atlas.partition(inspector, "barony", &baronies)
}

/// A county's first barony must have a holding.
fn check_seats(inspector: &mut Inspector, atlas: &Atlas, titles: &[&Node]) {
    let history = inspector.scripts("history/provinces");
    let holds = |it: &Node| !["", "none"].contains(&it.word("holding"));
    let mut held = BTreeSet::new();
    for province in history.blocks() {
        atlas.find(inspector, &province.key, &province.at);
        held.extend((holds(province) || province.blocks().any(holds)).then_some(province.key.as_str()));
    }
    if inspector.is_garbled(&history.at) {
        return;
    }
    for county in titles.iter().filter(|title| tier(title) == Some(1)) {
        if let Some(seat) = county.blocks().find(|child| tier(child) == Some(0) && child.get("province").is_some()) {
            let message = format_args!("{} is the seat of {}, but has no holding", seat.key, county.key);
            inspector.require(held.contains(seat.word("province")), "no_holding", &seat.at, message);
        }
    }
}

fn check_graphical_regions(inspector: &mut Inspector, atlas: &Atlas, is_unheld: &[bool], titles: &[&Node]) {
    let files = inspector.scripts(REGIONS);
    let by_key: BTreeMap<&str, &Node> = titles.iter().copied().chain(files.blocks()).map(|it| (&*it.key, it)).collect();
    let mut is_covered = vec![false; atlas.entries.len()];
    // A region lists provinces, titles and other regions, and a title holds titles.
    let mut open: Vec<&Node> = files.blocks().filter(|region| region.word("graphical") == "yes").collect();
    let mut seen = BTreeSet::new();
    while let Some(node) = open.pop() {
        if seen.insert(&node.key) {
            let provinces = atlas.find_all(inspector, node.items("provinces").chain(node.all("province")));
            for index in provinces {
                is_covered[index] = true;
            }
            let named =
                ["regions", "empires", "kingdoms", "duchies", "counties"].into_iter().flat_map(|it| node.items(it));
            open.extend(named.filter_map(|item| by_key.get(&*item.value)));
            open.extend(node.blocks().filter(|child| tier(child).is_some()));
        }
    }
    atlas.blame_each(inspector, "no_region", &files.at, "is land in no graphical region", |index, _| {
        !is_unheld[index] && !is_covered[index]
    });
}
