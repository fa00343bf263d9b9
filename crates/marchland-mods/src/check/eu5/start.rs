//! The start of play.

use marchland_paradox::Spot;
use marchland_paradox::script::Node;

use crate::check::atlas::Atlas;
use crate::check::descriptor;
use crate::check::inspector::Inspector;

/// Where version 1.4 has the start, and where the earlier ones do.
const FOLDERS: [&str; 2] = ["main_menu/setup/1337", "main_menu/setup/start"];
/// The files that every version has there. All of them name the base game's places.
const BASE_FILES: &str = "02_core 03_markets 04_dynasties 05_characters 06_pops 07_cities_and_buildings \
     08_institutions 09_roads 10_countries 11_art 12_diplomacy 13_religion 14_development \
     15_international_organizations 16_wars 18_opinions 19_diseases 20_rivals 21_locations 22_situations 23_colonies";
const HOLY_SITES: &str = "in_game/common/holy_sites";
/// In thousands.
const FEWEST_PEOPLE: f64 = 0.01;

/// Whatever names a location at the start of play must name one that exists.
pub(super) fn check(inspector: &mut Inspector, atlas: &Atlas) {
    let folder = find_folder(inspector);
    let start = inspector.scripts(&folder);
    for location in start.items("locations") {
        atlas.find(inspector, &location.key, &location.at);
        for size in location.all("define_pop").flat_map(|pop| pop.all("size")) {
            if !size.value.parse().is_ok_and(|size: f64| size >= FEWEST_PEOPLE) {
                let message = format_args!("a pop under {FEWEST_PEOPLE} counts as none");
                inspector.fault_once("pop", &size.at.file, &size.at, None, message, &size.at);
            }
        }
    }
    for country in start.items("countries").flat_map(Node::blocks) {
        atlas.find_all(inspector, country.items("own_control_core").chain(country.all("capital")));
    }
    for road in start.items("road_network").filter(|road| !road.key.is_empty() && !road.value.is_empty()) {
        for end in [&road.key, &road.value] {
            atlas.find(inspector, end, &road.at);
        }
    }

    for site in inspector.scripts(HOLY_SITES).blocks() {
        atlas.find_all_vital(inspector, site.all("location"));
    }
    let is_hidden = inspector.has(HOLY_SITES) || descriptor::replaces(inspector, HOLY_SITES);
    let message = "override this folder: the game crashes on a holy site of its own whose location is gone";
    inspector.require(is_hidden, "holy_sites", &Spot::of(HOLY_SITES), message);
}

/// The folder that the mod's first bookmark names, or else the base game's, whose files it must then override.
fn find_folder(inspector: &mut Inspector) -> String {
    let bookmarks = inspector.scripts("main_menu/common/bookmarks");
    let named = bookmarks.blocks().find_map(|it| it.get("setup_folder")).map(|it| format!("main_menu/{}", it.value));
    let folder = named.unwrap_or_else(|| FOLDERS.into_iter().find(|it| inspector.has(it)).unwrap_or(FOLDERS[0]).into());
    if FOLDERS.contains(&folder.as_str()) && !descriptor::replaces(inspector, &folder) {
        for file in BASE_FILES.split(' ').map(|name| format!("{folder}/{name}.txt")) {
            if !inspector.has(&file) {
                let message = "override this file: the base game's names places that are gone";
                inspector.fault_once("base_files", &folder, &Spot::of(&file), None, message, &file);
            }
        }
    }
    folder
}
