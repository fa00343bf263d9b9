//! What the three games on the Jomini engine share.

use std::collections::BTreeSet;

use super::atlas::Atlas;
use super::heights;
use super::images::{Image, Layout};
use super::inspector::{Inspector, Spot};
use super::script::Node;

/// `default.map`, which names the other files.
pub(super) struct DefaultMap {
    pub root: Node,
    folder: &'static str,
}

impl DefaultMap {
    pub fn read(inspector: &mut Inspector, folder: &'static str) -> Option<Self> {
        let file = format!("{folder}/default.map");
        inspector.insist_on(&file);
        Some(Self { root: inspector.script(&file)?, folder })
    }

    pub fn path(&self, key: &str, usual: &str) -> String {
        format!("{}/{}", self.folder, self.root.get(key).map_or(usual, |entry| &entry.value))
    }

    pub fn provinces(&self, inspector: &mut Inspector, usual: &str) -> Option<Image> {
        let file = self.path("provinces", usual);
        inspector.insist_on(&file);
        Image::read(inspector, &file, Layout::Rgb, None)
    }

    pub fn wraps(&self) -> bool {
        self.root.word("wrap_x") == "yes"
    }
}

/// Checks the packed heights, and the defines against the map.
pub(super) fn check_heights(inspector: &mut Inspector, map: &DefaultMap, atlas: &Atlas) -> Option<()> {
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
    let image = Image::read(inspector, file, Layout::Grey, None)?;
    heights::check_sea_level(inspector, atlas, &image, sea_level);
    Some(())
}

/// Checks that each model in a folder of locators stands on the map.
pub(super) fn check_locators(inspector: &mut Inspector, folder: &str, atlas: &Atlas) {
    for file in inspector.files(folder, ".txt").iter().filter(|file| file.contains("locators")) {
        let Some(root) = inspector.script(file) else { continue };
        for position in
            root.all("game_object_locator").flat_map(|it| it.items("instances")).flat_map(|it| it.all("position"))
        {
            let is_on_map = matches!(&position.children[..], [x, _, y] if atlas.under(&x.value, &y.value).is_some());
            inspector.require(is_on_map, "position", &position.at, "this position is not on the map");
        }
    }
}

/// A key that the base game cannot have a name for must have one in the mod.
pub(super) fn require_name(inspector: &mut Inspector, names: &BTreeSet<String>, key: &str, at: &Spot) {
    let is_named = !inspector.is_whole || names.contains(key);
    inspector.require(is_named, "unnamed", at, format_args!("`{key}` has no English name"));
}
