//! Where and how scripts name provinces.

use std::collections::BTreeMap;

use marchland_geo::Pixel;
use marchland_paradox::default_map::is_range;
use marchland_paradox::script::Node;

use crate::change::{Role, Trail};
use crate::folder::Folder;
use crate::world::{Place, World};

/// The provinces that are the items of a list, or lie in its range.
pub(crate) fn listed(world: &World, list: &Node) -> Vec<Place> {
    let items = || list.children.iter().filter(|item| item.key.is_empty());
    let ends: Vec<u32> = items().filter(|_| is_range(list)).filter_map(|item| item.value.parse().ok()).collect();
    match ends[..] {
        [first, last] => {
            let is_within = |&place: &Place| world[place].number().is_some_and(|it| (first..=last).contains(&it));
            (1..world.provinces.len()).filter(is_within).collect()
        }
        _ => items().filter_map(|item| world.find(&item.value)).collect(),
    }
}

/// The id and the pixel of each model in a file of locators.
pub(crate) fn locators(world: &World, folder: &Folder, path: &str) -> BTreeMap<String, Pixel> {
    let site = |instance: &Node| {
        let [x, _, y] = &instance.get("position")?.children[..] else { return None };
        Some((instance.word("id").to_owned(), world.ground.pixel_at(&x.value, &y.value)?))
    };
    folder.script(path).all("game_object_locator").flat_map(|it| it.items("instances")).filter_map(site).collect()
}

/// Gives each province the town that a file of locators has for it.
pub(crate) fn read_towns(world: &mut World, folder: &Folder, path: &str) {
    for (id, pixel) in locators(world, folder, path) {
        if let Some(province) = world.get_mut(&id) {
            province.town = Some(pixel);
        }
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether a file is outside `gfx`, or is one of locators. The rest of that is large, and names no province.
pub(crate) fn is_script_or_locators(path: &str) -> bool {
    let is_of_map =
        ["/map_object_data/", "/map_objects/"].iter().any(|it| path.contains(it)) && !path.contains("/generated/");
    !path.split('/').any(|part| part == "gfx") || is_of_map
}

/// Whether a key sounds as if its value were a province, and not a count or a measure of them.
pub(crate) fn sounds_like_a_province(key: &str) -> bool {
    let measures = ["provinces", "num_", "count", "cost", "modifier", "image", "distance", "advantage", "max_", "min_"];
    let is_named = key.contains("province") || key.contains("location") || key.split('_').any(|word| word == "prov");
    is_named && !measures.iter().any(|it| key.contains(it))
}

/// What an entry's key and value mean by the key of a group, which can be nothing else.
pub(crate) fn roles_of_a_key(trail: &Trail, node: &Node) -> [Option<Role>; 2] {
    let of_key = if trail.is_at_top() { Role::Own } else { Role::Pointer };
    let of_value = match node.key.is_empty() {
        true if trail.is_in(&["map_data/", "common/strategic_regions/"]) => Role::Member,
        true => Role::Stop,
        false => Role::Pointer,
    };
    [Some(of_key), Some(of_value)]
}
