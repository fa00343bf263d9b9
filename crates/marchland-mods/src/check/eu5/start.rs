//! The start of play.

use marchland_paradox::Spot;
use marchland_paradox::script::Node;

use crate::check::atlas::Atlas;
use crate::check::descriptor;
use crate::check::inspector::Inspector;

const FOLDER: &str = "main_menu/setup/start";
/// How many files the base game has there. All of them name its own places.
const BASE_FILES: usize = 25;
/// In thousands.
const FEWEST_PEOPLE: f64 = 0.01;

/// Whatever names a location at the start of play must name one that exists.
pub(super) fn check(inspector: &mut Inspector, atlas: &Atlas) {
    let start = inspector.scripts(FOLDER);
    let count = inspector.files(FOLDER, ".txt").len();
    let is_hidden = count >= BASE_FILES || descriptor::replaces(inspector, FOLDER);
    let message = format_args!("it has {count} files, and must override all {BASE_FILES} of the base game's");
    inspector.require(is_hidden, "base_files", &start.at, message);
    for location in start.items("locations") {
        atlas.find(inspector, &location.key, &location.at);
        for size in location.all("define_pop").flat_map(|pop| pop.all("size")) {
            let is_seen = size.value.parse().is_ok_and(|size: f64| size >= FEWEST_PEOPLE);
            inspector.require(is_seen, "pop", &size.at, format_args!("a pop under {FEWEST_PEOPLE} counts as none"));
        }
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
