//! Hearts of Iron IV. A province is known by its number. A state and a strategic region each list theirs.

mod buildings;
mod read;
mod retiring;
mod states;
mod tables;

use marchland_paradox::Encoding;
use marchland_paradox::script::Node;

use super::common::{is_script_or_locators, sounds_like_a_province};
use super::{Conventions, Dialect, Facts, Game, Numbering, Unused};
use crate::Result;
use crate::change::regrouping::Transfer;
use crate::change::{Draft, Role, Succession, Trail};
use crate::folder::Folder;
use crate::world::{Group, World};

const NAME_PREFIX: &str = "VICTORY_POINTS_";
const STATE: usize = 0;
const REGION: usize = 1;
/// Where the groups of each level are.
const FOLDERS: [&str; 2] = ["history/states", "map/strategicregions"];
/// The scripts that give each state a province for something.
const SITES: [&str; 2] = ["map/airports.txt", "map/rocketsites.txt"];
const BUILDINGS: &str = "map/buildings.txt";
const RAILWAYS: &str = "map/railways.txt";
/// The files of `map` that are tables, and no script.
const TABLES: [&str; 5] = ["buildings", "railways", "supply_nodes", "unitstacks", "weatherpositions"];
/// The keys whose value is a province wherever they stand.
const POINTERS: [&str; 10] = [
    "controls_province",
    "goto_province",
    "prioritize_location",
    "province",
    "province_id",
    "reset_province_name",
    "set_province_controller",
    "start_province",
    "target_province",
    "teleport_to_province",
];

pub(super) struct Hoi4;

impl Game for Hoi4 {
    fn facts(&self) -> Facts {
        Facts { key: "hoi4", name: "Hearts of Iron IV", levels: &["state", "strategic_region"] }
    }

    fn read(&self, folder: &Folder) -> Result<World> {
        read::read(folder)
    }

    fn dialect(&self) -> Option<&dyn Dialect> {
        Some(self)
    }
}

/// A group's block in its file.
fn block_of<'a>(root: &'a Node, group: &Group) -> Option<&'a Node> {
    root.blocks().find(|block| block.word("id") == group.id)
}

impl Dialect for Hoi4 {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            numbering: Numbering::Gapless,
            encoding: Encoding::Utf8,
            has_bom: false,
            names_folder: "localisation/{}/replace",
            name_prefix: Some(NAME_PREFIX),
            names_every_province: false,
            has_locators: false,
            has_tags: true,
            vital_levels: 2,
            nested_from: usize::MAX,
            base_lists: &[
                "history/states",
                "map/adjacencies.csv",
                BUILDINGS,
                RAILWAYS,
                "map/strategicregions",
                "map/supply_nodes.txt",
            ],
            columns: &["name", "owner", "faction", "terrain"],
        }
    }

    fn identify_group(&self, level: usize, _: &str, world: &World, unused: &mut Unused) -> (String, String) {
        let ids = world.groups.iter().filter(|it| it.level == level).filter_map(|it| it.id.parse::<u32>().ok());
        let id = ids.max().unwrap_or(0).saturating_add(1);
        (id.to_string(), unused(&format!("{}_{id}", ["STATE", "STRATEGICREGION"][level])))
    }

    fn may_name_provinces(&self, path: &str) -> bool {
        let is_table = |name: &&str| path == format!("map/{name}.txt");
        is_script_or_locators(path) && !TABLES.iter().any(is_table)
    }

    fn key_role(&self, trail: &Trail, node: &Node) -> Option<Role> {
        if trail.is_in(&["map/positions.txt"]) && trail.is_at_top() {
            return Some(Role::Record);
        }
        let is_on_coast = node.get("naval_base").or(node.get("coastal_bunker")).is_some();
        let role = if is_on_coast { Role::Harbour } else { Role::Pointer };
        (trail.is_in(&["history/states/"]) && trail.parent() == "buildings").then_some(role)
    }

    fn value_role(&self, trail: &Trail, node: &Node) -> Option<Role> {
        // Victory points come in pairs of a province and a worth.
        let is_odd_item =
            || trail.blocks.last().is_some_and(|list| list.children.iter().step_by(2).any(|it| it.span == node.span));
        match (&*node.key, trail.parent()) {
            ("", "provinces") if trail.is_in(&["history/states/", "map/strategicregions/"]) => Some(Role::Member),
            ("", list) if list.ends_with("provinces") || list == "path" => Some(Role::Stop),
            ("", "victory_points") => is_odd_item().then_some(Role::Pointer),
            ("", _) => trail.is_in(&SITES).then_some(Role::Seat { needs_coast: false }),
            ("naval_base", _) | ("location", "task_force") if trail.is_in(&["history/units/"]) => Some(Role::Harbour),
            ("location", _) if trail.is_in(&["history/units/"]) => Some(Role::Pointer),
            ("icon", "adjacency_rule") | ("id", "province" | "set_province_name") => Some(Role::Pointer),
            ("target" | "direction_pointer", _) if trail.is_in(&["tutorial/"]) => Some(Role::Doubtful),
            (key, _) if POINTERS.contains(&key) => Some(Role::Pointer),
            (key, _) => sounds_like_a_province(key).then_some(Role::Doubtful),
        }
    }

    fn lists<'a>(&self, root: &'a Node, group: &Group) -> Vec<&'a Node> {
        block_of(root, group).into_iter().flat_map(|block| block.all("provinces")).collect()
    }

    fn transfers(&self, succession: &Succession) -> Vec<Transfer> {
        let Succession { before, after, .. } = succession;
        let transfer = |place, level| {
            let from = before.group_at(succession.origin(place), level);
            let to = after.group_at(place, level);
            (from != to).then(|| Transfer { member: after[place].id.clone(), level, from, to })
        };
        after.places().flat_map(|place| [transfer(place, STATE), transfer(place, REGION)]).flatten().collect()
    }

    fn found(&self, draft: &Draft, succession: &Succession, pair: [usize; 2]) -> Option<String> {
        states::found(draft, succession, pair)
    }

    fn group_roles(&self, level: usize, trail: &Trail, node: &Node) -> [Option<Role>; 2] {
        retiring::roles(level, trail, node)
    }

    fn retire(&self, draft: &Draft, succession: &Succession) {
        retiring::write(draft, succession);
    }

    fn write(&self, draft: &Draft, succession: &Succession) {
        tables::write(draft, succession);
        buildings::write(draft, succession);
        states::write(draft, succession);
    }
}
