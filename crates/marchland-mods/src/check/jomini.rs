//! What the three games on the Jomini engine share.

use marchland_paradox::script::Node;

use super::atlas::Atlas;
use super::default_map::DefaultMap;
use super::heights;
use super::images::{Image, Layout};
use super::inspector::Inspector;

/// Checks the packed heights, and the defines against the map. `size` is that of the heights, if it is fixed.
pub(super) fn check_heights(
    inspector: &mut Inspector,
    map: &DefaultMap,
    atlas: &Atlas,
    size: Option<[u32; 2]>,
) -> Option<()> {
    heights::check_packed(inspector, &map.path("topology", "heightmap.heightmap"));
    let defines = inspector.scripts("common/defines");
    let define = |key: &str| {
        let entry = defines.items("NJominiMap").filter(|entry| entry.key == key).last()?;
        Some((entry.value.parse::<f64>().ok()?, &entry.at))
    };
    for (key, side) in [("WORLD_EXTENTS_X", atlas.grid.width), ("WORLD_EXTENTS_Z", atlas.grid.height)] {
        if let Some((extent, at)) = define(key) {
            let message = format_args!("{key} must be {} for this map", side - 1);
            inspector.require((extent - f64::from(side)).abs() <= 1.0, "extents", at, message);
        }
    }
    let sea_level = define("WATERLEVEL")?.0 / define("WORLD_EXTENTS_Y")?.0;
    let file = Some("map_data/heightmap.png").filter(|file| inspector.has(file))?;
    let image = Image::read(inspector, file, Layout::Grey, size)?;
    heights::check_sea_level(inspector, atlas, &image, sea_level);
    Some(())
}

/// Checks that each model of some kinds stands on the map, and returns their locators. Others, such as the things on
/// the table, may lie beside it.
pub(super) fn check_locators(inspector: &mut Inspector, folder: &str, kinds: &[&str], atlas: &Atlas) -> Vec<Node> {
    let files = inspector.files(folder, ".txt").into_iter().filter(|file| file.contains("locators"));
    let roots = files.filter_map(|file| inspector.script(&file));
    let is_wanted = |entry: &Node| entry.key == "game_object_locator" && kinds.contains(&entry.word("name"));
    let locators: Vec<_> = roots.flat_map(|root| root.children).filter(is_wanted).collect();
    // The editor writes a dummy with the id 0.
    let instances = locators.iter().flat_map(|it| it.items("instances")).filter(|it| it.word("id") != "0");
    for Node { children, at, .. } in instances.flat_map(|instance| instance.all("position")) {
        if !matches!(&children[..], [x, _, y] if atlas.under(&x.value, &y.value).is_some()) {
            inspector.fault_once("position", &at.file, at, None, "this position is not on the map", at);
        }
    }
    locators
}

/// Blames the provinces that need a model of one kind, and have none. In a whole map, that kind must be there.
pub(super) fn require_models(
    inspector: &mut Inspector,
    atlas: &Atlas,
    locators: &[Node],
    name: &str,
    is_needed: impl Fn(usize) -> bool,
) {
    if !inspector.is_whole {
        return;
    }
    let Some(locator) = locators.iter().find(|locator| locator.word("name") == name) else {
        return inspector.fault("locator", &atlas.at, format_args!("the map has no locators named `{name}`"));
    };
    let mut has_model = vec![false; atlas.entries.len()];
    let ids = locator.items("instances").flat_map(|instance| instance.all("id"));
    for index in atlas.find_all(inspector, ids) {
        has_model[index] = true;
    }
    atlas.blame_each(inspector, "locator", &locator.at, "has no locator", |it, _| is_needed(it) && !has_model[it]);
}
