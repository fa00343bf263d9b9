//! Europa Universalis V. Its provinces are called locations, and each is known by a key.

mod read;
mod write;

use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Encoding};

use super::common::{is_script_or_locators, sounds_like_a_province};
use super::{Conventions, Dialect, Facts, Game, Numbering, Unused};
use crate::Result;
use crate::change::{Draft, Role, Succession, Trail, regrouping};
use crate::folder::Folder;
use crate::world::{Group, Place, Province, World};

const MAP: &str = "in_game/map_data";
const COLOURS: &str = "in_game/map_data/named_locations";
const SETUP: &str = "main_menu/setup";
/// In thousands. The game takes a smaller pop for none.
const LEAST_POP: f64 = 0.01;
/// The keys whose value is a location wherever they stand.
const POINTERS: [&str; 5] = ["birth", "capital", "home", "location", "origin"];

pub(super) struct Eu5;

impl Game for Eu5 {
    fn facts(&self) -> Facts {
        let levels = &["province", "area", "region", "subcontinent", "continent"];
        Facts { key: "eu5", name: "Europa Universalis V", levels }
    }

    fn read(&self, folder: &Folder) -> Result<World> {
        read::read(folder)
    }

    fn dialect(&self) -> Option<&dyn Dialect> {
        Some(self)
    }
}

/// The block of each country in a file of the start.
fn countries(root: &Node) -> impl Iterator<Item = &Node> {
    root.items("countries").filter(|inner| inner.key == "countries").flat_map(Node::blocks)
}

/// The lists of the locations that a country owns.
fn holdings(country: &Node) -> impl Iterator<Item = &Node> {
    country.blocks().filter(|list| list.key.starts_with("own_"))
}

impl Dialect for Eu5 {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            numbering: Numbering::None,
            encoding: Encoding::Utf8,
            has_bom: true,
            names_folder: "main_menu/localization/{}/replace",
            name_prefix: None,
            names_every_province: true,
            has_locators: true,
            has_tags: true,
            vital_levels: 0,
            nested_from: 1,
            base_lists: &["in_game/map_data/definitions.txt", "in_game/map_data/location_templates.txt", SETUP],
            columns: &["name", "owner", "faction", "terrain", "vegetation", "climate"],
        }
    }

    fn identify(&self, province: &mut Province, key: &str, _: (&World, Place), unused: &mut Unused) {
        if province.id.is_empty() {
            province.id = unused(key);
            province.name_key.clone_from(&province.id);
        }
    }

    fn may_name_provinces(&self, path: &str) -> bool {
        is_script_or_locators(path)
    }

    fn key_role(&self, trail: &Trail, node: &Node) -> Option<Role> {
        match (trail.parent(), trail.is_in(&[SETUP])) {
            ("", _) if trail.is_at_top() && trail.is_in(&[MAP]) && !trail.file.ends_with("definitions.txt") => {
                Some(Role::Record)
            }
            ("locations", true) => Some(if node.get("define_pop").is_some() { Role::Wealth } else { Role::Prize }),
            ("development", true) => Some(Role::Record),
            ("road_network", _) => None,
            (_, is_setup) => (is_setup && node.body.is_some()).then_some(Role::Doubtful),
        }
    }

    fn value_role(&self, trail: &Trail, node: &Node) -> Option<Role> {
        let is_list_of_locations = trail.is_in(&[MAP, SETUP]) || trail.parent().contains("location");
        match &*node.key {
            "" => Some(if is_list_of_locations { Role::Member } else { Role::Doubtful }),
            _ if trail.parent() == "road_network" => None,
            "add_market" => Some(Role::Stop),
            key if POINTERS.contains(&key) || trail.parent() == "sound_toll" => Some(Role::Pointer),
            key => (trail.is_in(&[SETUP]) || sounds_like_a_province(key)).then_some(Role::Doubtful),
        }
    }

    fn is_province(&self, before: &[u8], _: &[u8]) -> bool {
        before.strip_suffix(b"location:").is_some_and(|rest| !rest.ends_with(b"_"))
    }

    fn adapt(&self, editor: &mut Editor, succession: &Succession, trail: &Trail, record: &Node, place: Place) {
        if trail.is_in(&[COLOURS]) && succession.is_new(place) {
            editor.replace(record.value_span, &format!("{:06x}", succession.after[place].colour));
        }
        for size in record.all("define_pop").filter_map(|pop| pop.get("size")) {
            if let Some((thousands, share)) = size.value.parse::<f64>().ok().zip(succession.share(place)) {
                editor.replace(size.value_span, &format!("{:.3}", (thousands * share).max(LEAST_POP.min(thousands))));
            }
        }
    }

    fn lists<'a>(&self, root: &'a Node, group: &Group) -> Vec<&'a Node> {
        regrouping::lists(root, group, "")
    }

    fn found(&self, draft: &Draft, succession: &Succession, pair: [usize; 2]) -> Option<String> {
        let groups = &succession.after.groups;
        regrouping::found_nested(draft, self, groups, pair, &format!("{} = {{ }}", groups[pair[0]].id))
    }

    fn write(&self, draft: &Draft, succession: &Succession) {
        write::write(draft, succession);
    }
}
