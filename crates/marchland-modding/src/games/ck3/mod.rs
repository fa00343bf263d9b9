//! Crusader Kings III. A province is known by its number, and by the key of its barony.

mod holders;
mod read;
mod seats;
mod write;

use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Encoding};

use super::common::{is_script_or_locators, roles_of_a_key, sounds_like_a_province};
use super::{Conventions, Dialect, Facts, Game, Numbering, Unused, colour_for};
use crate::Result;
use crate::change::{Draft, Role, Succession, Trail, regrouping};
use crate::folder::Folder;
use crate::world::{Group, Place, Province, World};

const BARONY: &str = "b_";
/// The prefixes of the titles above that.
const TIERS: [&str; 5] = ["c_", "d_", "k_", "e_", "h_"];
/// What a new barony takes over from the history of its parent's province. Holdings and buildings stay where they are.
const INHERITED: [&str; 4] = ["culture", "religion", "faith", "terrain"];

pub(super) struct Ck3;

impl Game for Ck3 {
    fn facts(&self) -> Facts {
        Facts { key: "ck3", name: "Crusader Kings III", levels: &["county", "duchy", "kingdom", "empire", "hegemony"] }
    }

    fn read(&self, folder: &Folder) -> Result<World> {
        read::read(folder)
    }

    fn dialect(&self) -> Option<&dyn Dialect> {
        Some(self)
    }
}

fn with_prefix(prefix: &str, key: &str) -> String {
    format!("{prefix}{}", key.strip_prefix(prefix).unwrap_or(key))
}

impl Dialect for Ck3 {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            numbering: Numbering::Gapless,
            encoding: Encoding::Utf8,
            has_bom: true,
            names_folder: "localization/{}/replace",
            name_prefix: None,
            names_every_province: true,
            has_locators: true,
            has_tags: false,
            vital_levels: 1,
            nested_from: 0,
            base_lists: &[
                "common/landed_titles",
                "common/province_terrain",
                "history/provinces",
                "map_data/adjacencies.csv",
            ],
            columns: &["name", "owner", "faction", "terrain"],
        }
    }

    fn identify(&self, province: &mut Province, key: &str, (world, origin): (&World, Place), unused: &mut Unused) {
        if !world[origin].title.is_empty() {
            if province.title.is_empty() {
                province.title = unused(&with_prefix(BARONY, key));
                province.name_key.clone_from(&province.title);
            }
            return;
        }
        // A province with no barony is named by a key in the table of definitions, which several may share.
        let bearers = world.provinces.iter().filter(|other| other.name_key == province.name_key).count();
        if bearers > 1 || !world.names.has(&province.name_key) {
            province.name_key = unused(&crate::tables::key_of(&province.name));
        }
    }

    fn identify_group(&self, level: usize, key: &str, _: &World, unused: &mut Unused) -> (String, String) {
        let id = unused(&with_prefix(TIERS[level], key));
        (id.clone(), id)
    }

    fn adjective(&self, key: &str) -> Option<String> {
        Some(format!("{key}_adj"))
    }

    fn may_name_provinces(&self, path: &str) -> bool {
        is_script_or_locators(path)
    }

    fn key_role(&self, trail: &Trail, node: &Node) -> Option<Role> {
        let by_number =
            ["common/province_terrain/", "history/provinces/", "history/province_mapping/", "map_data/positions"];
        match node.key.starts_with(BARONY) {
            true if trail.is_in(&["common/landed_titles/"]) => Some(Role::Record),
            true => trail.is_at_top().then_some(Role::Own),
            false => (trail.is_at_top() && trail.is_in(&by_number)).then_some(Role::Record),
        }
    }

    fn value_role(&self, trail: &Trail, node: &Node) -> Option<Role> {
        if node.key.is_empty() {
            let is_of_map = trail.is_in(&["map_data/default.map", "map_data/climate.txt"]) && trail.blocks.len() == 1;
            return (is_of_map || trail.parent() == "provinces").then_some(Role::Member);
        }
        let is_sure = ["province", "province_id", "capital_province"].contains(&&*node.key);
        match is_sure || trail.is_in(&["history/province_mapping/"]) {
            true => Some(Role::Pointer),
            false => sounds_like_a_province(&node.key).then_some(Role::Doubtful),
        }
    }

    fn is_province(&self, before: &[u8], part: &[u8]) -> bool {
        part.starts_with(BARONY.as_bytes()) && !before.ends_with(b"scope:")
            || before.strip_suffix(b"province:").is_some_and(|rest| !rest.ends_with(b"_"))
    }

    fn adapt(&self, editor: &mut Editor, succession: &Succession, trail: &Trail, record: &Node, place: Place) {
        if !succession.is_new(place) {
            return;
        }
        for names in record.all("cultural_names") {
            editor.remove(names.span);
        }
        for entry in record.children.iter().filter(|_| trail.is_in(&["history/provinces/"])) {
            let is_inherited = |node: &Node| INHERITED.contains(&&*node.key);
            match &*entry.key {
                "holding" => editor.replace(entry.value_span, "none"),
                _ if is_inherited(entry) => {}
                _ if entry.children.iter().any(is_inherited) => {
                    for it in entry.children.iter().filter(|it| !is_inherited(it)) {
                        editor.remove(it.span);
                    }
                }
                _ => editor.remove(entry.span),
            }
        }
    }

    fn lists<'a>(&self, root: &'a Node, group: &Group) -> Vec<&'a Node> {
        regrouping::lists(root, group, "")
    }

    fn found(&self, draft: &Draft, succession: &Succession, pair: [usize; 2]) -> Option<String> {
        let (after, groups) = (&succession.after, &succession.after.groups);
        let Group { id, level, .. } = &groups[pair[0]];
        let [red, green, blue] = colour_for(id);
        let county = after.members(pair[0]).find_map(|member| after.group_at(member, 0)).filter(|_| *level > 0);
        let capital = county.map_or(String::new(), |county| format!("\n\tcapital = {}", groups[county].id));
        let text = format!("{id} = {{\n\tcolor = {{ {red} {green} {blue} }}{capital}\n}}");
        regrouping::found_nested(draft, self, groups, pair, &text)
    }

    fn group_roles(&self, _: usize, trail: &Trail, node: &Node) -> [Option<Role>; 2] {
        match trail.is_in(&["common/landed_titles/"]) {
            true if node.key == "capital" => [None, Some(Role::Seat { needs_coast: false })],
            true if node.key.starts_with(TIERS[0]) => [Some(Role::Own), None],
            _ => roles_of_a_key(trail, node),
        }
    }

    fn write(&self, draft: &Draft, succession: &Succession) {
        write::write(draft, succession);
    }
}
