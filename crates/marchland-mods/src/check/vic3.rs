//! Victoria 3.

use std::collections::{BTreeMap, BTreeSet};

use marchland_package::Kind;
use marchland_paradox::Spot;
use marchland_paradox::script::Node;
use marchland_paradox::table::Row;

use super::atlas::{Atlas, Entry};
use super::default_map::DefaultMap;
use super::inspector::Inspector;
use super::{descriptor, jomini, rivers};

const STATES: &str = "map_data/state_regions";
const FEWEST_PROVINCES: usize = 21;
const HUBS: [&str; 5] = ["city", "farm", "mine", "wood", "port"];
/// Some of the base game's files of states, from all over its map. Only a whole map overrides them all.
const BASE_STATES: [&str; 4] = ["00_west_europe.txt", "05_north_america.txt", "11_east_asia.txt", "99_seas.txt"];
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
    descriptor::check(inspector, STATES, &BASE_STATES);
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
        for index in atlas.find_all(inspector, map.root.items(key)) {
            atlas.entries[index].kind = kind;
        }
    }
    let files = inspector.scripts(STATES);
    let states: Vec<&Node> = files.blocks().collect();
    find_unlisted_seas(inspector, &mut atlas, &states);

    for entry in inspector.script("map_data/province_terrains.txt").iter().flat_map(|root| &root.children) {
        atlas.find_vital(inspector, &entry.key, &entry.at);
    }
    for (row, ends) in atlas.adjacencies(inspector, &map.path("adjacencies", "adjacencies.csv"), false) {
        check_strait(inspector, &atlas, &row, ends);
    }
    rivers::check(inspector, &map.path("rivers", "rivers.png"), &atlas);
    jomini::check_heights(inspector, &map, &atlas, Some(atlas.grid.size().map(|side| 2 * side)));
    let locators = jomini::check_locators(inspector, "gfx/map/map_object_data", &HUBS, &atlas);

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

/// A sea that `sea_starts` lacks is reported, and then taken for a sea, or all that names it would seem wrong too.
fn find_unlisted_seas(inspector: &mut Inspector, atlas: &mut Atlas, states: &[&Node]) {
    let is_bare = |state: &Node| state.children.iter().all(|entry| ["id", "provinces"].contains(&&*entry.key));
    for state in states.iter().filter(|state| is_bare(state) && state.at.file.contains("seas")) {
        if let [index] = atlas.find_all(inspector, state.items("provinces"))[..]
            && atlas.entries[index].kind == Kind::Land
        {
            atlas.blame(inspector, "sea_state", index, &state.at, "is in a sea's state, but not in `sea_starts`");
            atlas.entries[index].kind = Kind::Sea;
        }
    }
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
    // A sea whose colour is misspelt has no provinces.
    let is_sea = |place: usize| match &members[place].1[..] {
        [] => states[place].at.file.contains("seas"),
        provinces => provinces.iter().any(|&index| atlas.entries[index].kind == Kind::Sea),
    };
    let mut place_of = BTreeMap::new();
    for (place, state) in states.iter().enumerate() {
        let (Node { key, at, .. }, id) = (state, state.word("id"));
        match place_of.insert(id, place) {
            Some(other) => {
                inspector.fault("repeated_id", at, format_args!("{key} has the id of {}", states[other].key))
            }
            None => inspector.require(id.parse::<u32>().is_ok(), "repeated_id", at, format_args!("{key} needs an id")),
        }
    }
    let number = |place: usize| states[place].word("id").parse::<u32>().ok();
    let may_lack_seas = !inspector.is_whole || inspector.is_garbled(&Spot::of(STATES));
    let first_sea = (0..states.len()).filter(|&place| is_sea(place)).filter_map(number).min().unwrap_or(u32::MAX);
    for (place, state) in states.iter().enumerate() {
        let hubs = HUBS.into_iter().flat_map(|hub| state.all(hub));
        for index in atlas.find_all(inspector, hubs.chain(state.items("impassable"))) {
            if state_of[index] != Some(place) {
                let what = format_args!("is not one of {}'s own", state.key);
                atlas.blame_once(inspector, "hub", &state.key, index, &state.at, what);
            }
        }
        let has_exit = match state.get("naval_exit_id") {
            Some(exit) => place_of.get(exit.value.as_str()).map_or(may_lack_seas, |&sea| is_sea(sea)),
            None => state.word("port").is_empty(),
        };
        if !has_exit {
            let message = format_args!("the port of {} needs the id of a sea as its `naval_exit_id`", state.key);
            inspector.fault_once("port", state.word("naval_exit_id"), &state.at, None, message, &state.key);
        }
        if is_sea(place) {
            let count = state.items("provinces").count();
            inspector.require(count == 1, "sea_state", &state.at, "a sea must have one province");
            continue;
        }
        if number(place) > Some(first_sea) {
            let message =
                format_args!("{} is land, and should have an id below the seas', from {first_sea}", state.key);
            inspector.fault_once("sea_state", "", &state.at, None, message, &state.key);
        }
        inspector.require_name(names, &state.key, &state.at);
        for hub in HUBS.into_iter().filter(|hub| !state.word(hub).is_empty()) {
            inspector.require_name(names, &format!("HUB_NAME_{}_{hub}", state.key), &state.at);
        }
    }
    state_of
}

fn check_hub_models(inspector: &mut Inspector, states: &[&Node], locators: &[Node]) {
    for hub in HUBS {
        let instances = locators.iter().filter(|it| it.word("name") == hub).flat_map(|it| it.items("instances"));
        let placed: BTreeSet<&str> = instances.map(|instance| instance.word("id")).collect();
        for state in states.iter().filter(|state| !state.word(hub).is_empty() && !placed.contains(state.word("id"))) {
            // Where a whole file is missing, that is the mistake.
            let cause = if placed.is_empty() { hub } else { &state.key };
            let message = format_args!("{} has no locator for its {hub}", state.key);
            let item = if placed.is_empty() { &state.key } else { hub };
            inspector.fault_once("locator", cause, &state.at, None, message, item);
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
    if inspector.is_garbled(&regions.at) {
        return;
    }
    for (Node { key, at, .. }, count) in states.iter().copied().zip(counts).filter(|&(_, count)| count != 1) {
        let message = format_args!("{key} is in {count} strategic regions, and must be in one");
        inspector.fault_once("no_region", &format!("{} {count}", at.file), at, None, message, key);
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
                // A province in no state, and a state that does not exist, have been reported.
                if state_of[index].zip(place).is_some_and(|(own, place)| own != place) {
                    let what = format_args!("is not in {}", state.key);
                    atlas.blame_once(inspector, "owner", &state.key, index, &created.at, what);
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
    if place.is_none() && !inspector.is_garbled(&Spot::of(STATES)) {
        let message = format_args!("there is no state region `{key}`");
        inspector.fault_once("unknown_state", key, &node.at, None, message, &node.at);
    }
    place
}
