//! Victoria 3. A province has no number and no name: it is `x` and its colour. Only the hubs of a state are named.

mod hubs;
mod owners;
mod people;
mod read;
mod states;

use marchland_paradox::Encoding;
use marchland_paradox::default_map::colour_of;
use marchland_paradox::script::Node;

use super::common::{MapFolder, is_script_or_locators, roles_of_a_key};
use super::{Conventions, Dialect, Facts, Game, Numbering, Unused};
use crate::Result;
use crate::change::adjacencies::{self, Demands};
use crate::change::{Draft, Role, Succession, Trail, regrouping, terrain};
use crate::folder::Folder;
use crate::world::{Group, Place, Province, World};

const STATE: usize = 0;
const HUBS: [&str; 5] = ["city", "port", "farm", "mine", "wood"];
const TERRAINS: &str = "map_data/province_terrains.txt";

pub(super) struct Vic3;

fn id_of(colour: u32) -> String {
    format!("x{colour:06X}")
}

impl Game for Vic3 {
    fn facts(&self) -> Facts {
        Facts { key: "vic3", name: "Victoria 3", levels: &["state_region", "strategic_region"] }
    }

    fn read(&self, folder: &Folder) -> Result<World> {
        read::read(folder)
    }

    fn dialect(&self) -> Option<&dyn Dialect> {
        Some(self)
    }
}

impl Dialect for Vic3 {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            numbering: Numbering::None,
            encoding: Encoding::Utf8,
            has_bom: true,
            names_folder: "localization/{}/replace",
            name_prefix: None,
            names_every_province: false,
            has_locators: false,
            has_tags: true,
            vital_levels: 2,
            nested_from: usize::MAX,
            base_lists: &[owners::HISTORY, "map_data/state_regions", TERRAINS],
            columns: &["name", "owner", "faction", "terrain"],
        }
    }

    fn identify(&self, province: &mut Province, _: &str, _: (&World, Place), _: &mut Unused) {
        province.id = id_of(province.colour);
    }

    fn identify_group(&self, level: usize, key: &str, _: &World, unused: &mut Unused) -> (String, String) {
        let of_state = format!("STATE_{}", key.strip_prefix("state_").unwrap_or(key).to_uppercase());
        let id = unused(if level == STATE { &of_state } else { key });
        (id.clone(), id)
    }

    fn may_name_provinces(&self, path: &str) -> bool {
        is_script_or_locators(path)
    }

    fn key_role(&self, trail: &Trail, _: &Node) -> Option<Role> {
        trail.is_in(&[TERRAINS]).then_some(Role::Record)
    }

    fn value_role(&self, trail: &Trail, node: &Node) -> Option<Role> {
        match &*node.key {
            "" => Some(Role::Member),
            hub if HUBS.contains(&hub) && trail.is_in(&["map_data/state_regions/"]) => {
                Some(Role::Seat { needs_coast: hub == "port" })
            }
            _ => None,
        }
    }

    fn is_province(&self, _: &[u8], part: &[u8]) -> bool {
        str::from_utf8(part).is_ok_and(|part| colour_of(part).is_some())
    }

    fn lists<'a>(&self, root: &'a Node, group: &Group) -> Vec<&'a Node> {
        regrouping::lists(root, group, ["provinces", "states"][group.level])
    }

    fn found(&self, draft: &Draft, succession: &Succession, [new, model]: [usize; 2]) -> Option<String> {
        let (after, groups) = (&succession.after, &succession.after.groups);
        if groups[new].level == STATE {
            return states::found(draft, succession, [new, model]);
        }
        let capital = after.members(new).find(|&member| after[member].is_passable());
        let capital = capital.map_or(String::new(), |it| format!("\tcapital_province = {}\n", after[it].id));
        draft.append(&groups[model].file, &format!("{} = {{\n{capital}\tstates = {{ }}\n}}", groups[new].id));
        Some(groups[model].file.clone())
    }

    fn group_roles(&self, _: usize, trail: &Trail, node: &Node) -> [Option<Role>; 2] {
        match trail.is_in(&[owners::HISTORY]) && trail.blocks.len() == 1 {
            true => [Some(Role::Own), None],
            false => roles_of_a_key(trail, node),
        }
    }

    fn retire(&self, draft: &Draft, succession: &Succession) {
        let is_state = |(gone, _): &(&usize, _)| succession.after.groups[**gone].level == STATE;
        for (&gone, &heir) in succession.group_heirs.iter().filter(is_state) {
            states::retire(draft, succession, [gone, heir]);
            people::hand_to_heir(draft, &succession.after, [gone, heir]);
        }
    }

    fn write(&self, draft: &Draft, succession: &Succession) {
        let map = MapFolder::open(draft.folder, "map_data");
        let demands = Demands { needs_points: true, has_rules: true, ..Demands::default() };
        adjacencies::write(draft, succession, &map.adjacencies(), demands);
        let unlisted = terrain::rewrite(draft, succession, &[TERRAINS.into()]);
        let lines: Vec<String> = unlisted.iter().map(|it| format!("{}=\"{}\"", it.id, it.terrain)).collect();
        draft.append(TERRAINS, &lines.join("\n"));
        states::carry_marks(draft, succession);
        hubs::write(draft, succession);
        people::share_out(draft, succession);
        owners::write(draft, succession);
    }
}
