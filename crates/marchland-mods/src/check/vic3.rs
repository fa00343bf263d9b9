//! Victoria 3.

use std::collections::{BTreeMap, BTreeSet};

use marchland_package::Kind;
use marchland_paradox::script::Node;
use marchland_paradox::table::Row;

use super::atlas::{Atlas, Entry};
use super::inspector::Inspector;
use super::jomini::{self, DefaultMap};
use super::{descriptor, rivers};

const FEWEST_PROVINCES: usize = 21;
const HUBS: [&str; 5] = ["city", "farm", "mine", "wood", "port"];
/// The folders whose base files name the base game's places.
const HIDDEN: [&str; 8] = [
    "common/history/buildings",
    "common/history/characters",
    "common/history/countries",
    "common/history/diplomacy",
    "common/history/pops",
    "common/history/population",
    "common/history/states",
    "common/strategic_regions",
];

pub(super) fn check(inspector: &mut Inspector) -> Option<()> {
    descriptor::check(inspector, "map_data/state_regions");
    descriptor::require_hidden(inspector, &HIDDEN);
    let names = inspector.localisation(&["localization"]);
    let map = DefaultMap::read(inspector, "map_data")?;
    let image = map.provinces(inspector, "provinces.png")?;
    // The image is the only list of provinces.
    let colours = image.runs::<3>();
    let distinct: BTreeSet<_> =
        colours.iter().map(|(_, _, colour)| colour).filter(|&colour| colour != [0; 3]).collect();
    let entry = |colour @ [r, g, b]: [u8; 3]| Entry::new(&format!("x{r:02X}{g:02X}{b:02X}"), colour, &image.at);
    let mut atlas = Atlas::new(inspector, &image, &colours, distinct.into_iter().map(entry).collect(), map.wraps());
    let message = format_args!("it has {} provinces, and the game needs {FEWEST_PROVINCES}", atlas.entries.len());
    inspector.require(atlas.entries.len() >= FEWEST_PROVINCES, "province_count", &image.at, message);
    for (key, kind) in [("sea_starts", Kind::Sea), ("lakes", Kind::Lake)] {
        atlas.find_all(inspector, map.root.items(key)).into_iter().for_each(|index| atlas.entries[index].kind = kind);
    }

    for entry in inspector.script("map_data/province_terrains.txt").iter().flat_map(|root| &root.children) {
        atlas.find(inspector, &entry.key, &entry.at);
    }
    for (row, ends) in atlas.adjacencies(inspector, &map.path("adjacencies", "adjacencies.csv"), false) {
        check_strait(inspector, &atlas, &row, ends);
    }
    rivers::check(inspector, &map.path("rivers", "rivers.png"), &atlas);
    jomini::check_heights(inspector, &map, &atlas, Some(atlas.grid.size().map(|side| 2 * side)));
    let locators = jomini::check_locators(inspector, "gfx/map/map_object_data", &atlas);

    let files = inspector.scripts("map_data/state_regions");
    let states: Vec<&Node> = files.blocks().collect();
    let state_of = check_states(inspector, &atlas, &states, &names);
    if inspector.is_whole {
        atlas.blame_each(inspector, "no_state", &files.at, "is in no state region", |index, entry| {
            entry.kind == Kind::Land && state_of[index].is_none()
        });
        let place_of: BTreeMap<&str, usize> = states.iter().map(|state| state.key.as_str()).zip(0..).collect();
        check_hub_models(inspector, &states, &locators);
        check_regions(inspector, &atlas, &states, &place_of);
        check_owners(inspector, &atlas, &state_of, &place_of);
    }
    Some(())
}

fn check_strait(inspector: &mut Inspector, atlas: &Atlas, row: &Row, ends: [usize; 2]) {
    for (end, column) in ends.into_iter().zip([4, 6]).filter(|&(_, column)| row.cell(column) != "-1") {
        let (pixel, found) = atlas.under(row.cell(column), row.cell(column + 1)).unzip();
        if found.flatten() != Some(end) {
            inspector.fault_at(
                "position",
                &row.at,
                pixel,
                format_args!("this point is not in {}", atlas.entries[end].name),
            );
        }
    }
}

/// Returns each province's state.
fn check_states(
    inspector: &mut Inspector,
    atlas: &Atlas,
    states: &[&Node],
    names: &BTreeSet<String>,
) -> Vec<Option<usize>> {
    let members: Vec<_> = states.iter().map(|it| (&it.at, atlas.find_all(inspector, it.items("provinces")))).collect();
    let state_of = atlas.partition(inspector, "state region", &members);
    let is_sea = |place: usize| members[place].1.iter().any(|&index| atlas.entries[index].kind == Kind::Sea);
    let mut place_of = BTreeMap::new();
    for (place, state) in states.iter().enumerate() {
        let is_new = place_of.insert(state.word("id"), place).is_none() && state.word("id").parse::<u32>().is_ok();
        inspector.require(is_new, "repeated_id", &state.at, format_args!("{} needs an id of its own", state.key));
    }
    let number = |place: usize| states[place].word("id").parse::<u32>().ok();
    let last_land = (0..states.len()).filter(|&place| !is_sea(place)).filter_map(number).max();
    for (place, state) in states.iter().enumerate() {
        let hubs = HUBS.into_iter().flat_map(|hub| state.all(hub));
        for index in atlas.find_all(inspector, hubs.chain(state.items("impassable"))) {
            if state_of[index] != Some(place) {
                atlas.blame(inspector, "hub", index, &state.at, format_args!("is not one of {}'s own", state.key));
            }
        }
        let has_exit = match state.get("naval_exit_id") {
            Some(exit) => place_of.get(exit.value.as_str()).map_or(!inspector.is_whole, |&sea| is_sea(sea)),
            None => state.get("port").is_none(),
        };
        inspector.require(has_exit, "port", &state.at, "a port needs the id of a sea as its `naval_exit_id`");
        if is_sea(place) {
            inspector.require(members[place].1.len() == 1, "sea_state", &state.at, "a sea must have one province");
            inspector.require(number(place) > last_land, "sea_state", &state.at, "its id must be above all land's");
            continue;
        }
        inspector.require_name(names, &state.key, &state.at);
        for hub in HUBS.into_iter().filter(|hub| state.get(hub).is_some()) {
            inspector.require_name(names, &format!("HUB_NAME_{}_{hub}", state.key), &state.at);
        }
    }
    state_of
}

fn check_hub_models(inspector: &mut Inspector, states: &[&Node], locators: &[Node]) {
    for hub in HUBS {
        let instances = locators.iter().filter(|it| it.word("name") == hub).flat_map(|it| it.items("instances"));
        let placed: BTreeSet<&str> = instances.map(|instance| instance.word("id")).collect();
        for state in states.iter().filter(|state| state.get(hub).is_some() && !placed.contains(state.word("id"))) {
            inspector.fault("locator", &state.at, format_args!("{} has no locator for its {hub}", state.key));
        }
    }
}

fn check_regions(inspector: &mut Inspector, atlas: &Atlas, states: &[&Node], place_of: &BTreeMap<&str, usize>) {
    let regions = inspector.scripts("common/strategic_regions");
    atlas.find_all(inspector, regions.blocks().flat_map(|region| region.all("capital_province")));
    let mut counts = vec![0; states.len()];
    for item in regions.blocks().flat_map(|region| region.items("states")) {
        if let Some(place) = find_state(inspector, place_of, &item.value, item) {
            counts[place] += 1;
        }
    }
    for (state, count) in states.iter().zip(counts) {
        let message = format_args!("{} is in {count} strategic regions, and must be in one", state.key);
        inspector.require(count == 1, "no_region", &state.at, message);
    }
}

fn check_owners(
    inspector: &mut Inspector,
    atlas: &Atlas,
    state_of: &[Option<usize>],
    place_of: &BTreeMap<&str, usize>,
) {
    let (history, pops) = (inspector.scripts("common/history/states"), inspector.scripts("common/history/pops"));
    let mut shares = BTreeSet::new();
    for state in history.items("STATES").filter(|it| it.key.starts_with("s:")) {
        let place = find_state(inspector, place_of, &state.key[2..], state);
        for created in state.all("create_state") {
            shares.insert((&state.key, created.word("country").trim_start_matches("c:")));
            for index in atlas.find_all(inspector, created.items("owned_provinces")) {
                if state_of[index] != place {
                    atlas.blame(inspector, "owner", index, &created.at, format_args!("is not in {}", state.key));
                }
            }
        }
    }
    for state in pops.items("POPS") {
        for (tag, share) in state.blocks().filter_map(|it| Some((it.key.strip_prefix("region_state:")?, it))) {
            let message = format_args!("{tag} owns no part of {}", state.key);
            inspector.require(shares.contains(&(&state.key, tag)), "owner", &share.at, message);
        }
    }
}

fn find_state(inspector: &mut Inspector, place_of: &BTreeMap<&str, usize>, key: &str, node: &Node) -> Option<usize> {
    let place = place_of.get(key).copied();
    inspector.require(place.is_some(), "unknown_state", &node.at, format_args!("there is no state region `{key}`"));
    place
}
