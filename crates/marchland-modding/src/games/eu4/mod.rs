//! Europa Universalis IV. A province is known by its number, which the base game's scripts use too.

mod read;
mod write;

use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Encoding};

use super::common::{self, MapFolder, is_script_or_locators, sounds_like_a_province};
use super::{Conventions, Dialect, Facts, Game, Numbering};
use crate::Result;
use crate::change::{Draft, Role, Succession, Trail, regrouping};
use crate::folder::Folder;
use crate::world::{Group, Place, World};

const HISTORY: &str = "history/provinces";
/// The highest number in the base game, at version 1.37.
const LAST_OF_THE_GAME: u32 = 4941;
/// The key under which a group of each level lists its members.
const LISTS: [&str; 3] = ["", "areas", ""];
/// The keys whose value, if it is a number, is a province wherever they stand.
const POINTERS: [&str; 31] = [
    "add_claim",
    "add_control",
    "add_core",
    "add_permanent_claim",
    "add_territorial_core",
    "capital",
    "center",
    "controls",
    "discover_province",
    "fixed_capital",
    "goto",
    "has_discovered",
    "is_claim",
    "is_core",
    "is_permanent_claim",
    "is_state_core",
    "is_territorial_core",
    "location",
    "move_capital",
    "owns",
    "owns_core_province",
    "owns_or_non_sovereign_subject_of",
    "owns_or_subject_of",
    "owns_or_vassal_of",
    "province",
    "province_id",
    "rem_control",
    "remove_claim",
    "remove_core",
    "set_capital",
    "undiscover_province",
];
/// The keys that raise a unit in a province, but in other blocks count units.
const UNITS: [&str; 7] = ["infantry", "cavalry", "artillery", "heavy_ship", "light_ship", "galley", "transport"];

pub(super) struct Eu4;

impl Game for Eu4 {
    fn facts(&self) -> Facts {
        Facts { key: "eu4", name: "Europa Universalis IV", levels: &["area", "region", "superregion"] }
    }

    fn read(&self, folder: &Folder) -> Result<World> {
        read::read(folder)
    }

    fn dialect(&self) -> Option<&dyn Dialect> {
        Some(self)
    }
}

/// The number that the name of a file of history starts with.
fn number_of(path: &str) -> &str {
    let name = common::file_name(path);
    name[..name.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(name.len())].trim_start_matches('0')
}

impl Dialect for Eu4 {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            numbering: Numbering::Lasting,
            encoding: Encoding::Windows1252,
            has_bom: false,
            names_folder: "localisation/replace",
            name_prefix: Some("PROV"),
            names_every_province: true,
            has_locators: false,
            has_tags: true,
            vital_levels: 0,
            nested_from: usize::MAX,
            base_lists: &[
                "common/tradenodes",
                "map/area.txt",
                "map/climate.txt",
                "map/continent.txt",
                "map/positions.txt",
                "map/terrain.txt",
            ],
            columns: &["name", "owner", "faction", "terrain"],
        }
    }

    fn last_retired_number(&self, folder: &Folder) -> u32 {
        let settings = MapFolder::open(folder, "map").settings;
        let of_lists = settings.items("only_used_for_random").map(|item| item.value.as_str());
        let numbers = folder.files(HISTORY, ".txt").map(number_of).chain(of_lists).filter_map(|it| it.parse().ok());
        numbers.chain((!folder.replaces(HISTORY)).then_some(LAST_OF_THE_GAME)).max().unwrap_or(0)
    }

    fn adjective(&self, key: &str) -> Option<String> {
        Some(format!("PROV_ADJ{}", key.strip_prefix("PROV")?))
    }

    fn may_name_provinces(&self, path: &str) -> bool {
        is_script_or_locators(path) && !path.starts_with("map/random/")
    }

    fn key_role(&self, trail: &Trail, node: &Node) -> Option<Role> {
        if trail.is_at_top() && trail.is_in(&["map/positions.txt", "map/trade_winds.txt"]) {
            return Some(Role::Record);
        } else if trail.is_at_top() && trail.is_in(&["common/province_names/"]) {
            return Some(Role::Own);
        }
        // `12 = { … }` is a scope, but in some blocks it is a weight, a rank or a case.
        let is_scope =
            node.body.is_some() && !trail.is_at_top() && !["random_list", "trigger_switch"].contains(&trail.parent());
        let is_sure = trail.is_in(&["events/", "decisions/", "missions/", "history/", "common/scripted_"])
            || trail.blocks.len() > 1;
        is_scope.then_some(if is_sure { Role::Pointer } else { Role::Doubtful })
    }

    fn value_role(&self, trail: &Trail, node: &Node) -> Option<Role> {
        let of_map = ["map/area.txt", "map/continent.txt", "map/climate.txt", "map/provincegroup.txt"];
        match (&*node.key, trail.parent()) {
            ("", "sea_starts" | "lakes" | "force_coastal" | "terrain_override" | "members" | "provinces") => {
                Some(Role::Member)
            }
            ("", "path") => Some(Role::Stop),
            ("", _) => (trail.is_in(&of_map) && trail.blocks.len() == 1).then_some(Role::Member),
            ("start", _) if trail.is_in(&["common/great_projects/"]) => Some(Role::Pointer),
            (key, _) if POINTERS.contains(&key) => Some(Role::Pointer),
            (key, _) => (sounds_like_a_province(key) || UNITS.contains(&key)).then_some(Role::Doubtful),
        }
    }

    fn adapt(&self, editor: &mut Editor, succession: &Succession, _: &Trail, record: &Node, place: Place) {
        for [x, y] in record.get("position").map_or(&[][..], |position| position.children.as_chunks().0) {
            succession.mend_site(editor, place, [x.value_span, y.value_span]);
        }
    }

    fn lists<'a>(&self, root: &'a Node, group: &Group) -> Vec<&'a Node> {
        regrouping::lists(root, group, LISTS[group.level])
    }

    fn found(&self, draft: &Draft, succession: &Succession, [new, model]: [usize; 2]) -> Option<String> {
        let groups = &succession.after.groups;
        let (Group { id, level, .. }, file) = (&groups[new], &groups[model].file);
        let list = if LISTS[*level].is_empty() { String::new() } else { format!(" {} = {{ }}", LISTS[*level]) };
        draft.append(file, &format!("{id} = {{{list} }}"));
        Some(file.clone())
    }

    fn write(&self, draft: &Draft, succession: &Succession) {
        write::write(draft, succession);
    }
}
