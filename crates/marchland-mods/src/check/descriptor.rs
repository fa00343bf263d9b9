//! What the launcher reads, and what it hides of the base game.

use std::path::Path;

use marchland_paradox::Spot;

use super::inspector::Inspector;
use crate::Game;

/// Checks the descriptor, and learns from it whether the mod replaces a folder that only a whole map would.
pub(super) fn check(inspector: &mut Inspector, telling_folder: &str) {
    let replaced = match inspector.game {
        Game::Hoi4 | Game::Ck3 => read_script(inspector),
        _ => read_metadata(inspector),
    };
    let is_unread = replaced.is_none();
    inspector.replaced = replaced.unwrap_or_default();
    inspector.is_whole = is_unread || replaces(inspector, telling_folder);
}

pub(super) fn replaces(inspector: &Inspector, folder: &str) -> bool {
    inspector.replaced.iter().any(|path| Path::new(path) == Path::new(folder))
}

/// A whole map must replace the folders whose files name the base game's places, or override them file by file.
pub(super) fn require_hidden(inspector: &mut Inspector, folders: &[&str]) {
    for folder in folders {
        let is_hidden = !inspector.is_whole || replaces(inspector, folder) || inspector.has(folder);
        let message = "replace this folder: the base game's files in it name places that are gone";
        inspector.require(is_hidden, "base_files", &Spot::of(folder), message);
    }
}

fn read_script(inspector: &mut Inspector) -> Option<Vec<String>> {
    let root = inspector.script("descriptor.mod")?;
    for key in ["name", "version", "supported_version"] {
        inspector.require(!root.word(key).is_empty(), "descriptor", &root.at, format_args!("it has no `{key}`"));
    }
    Some(root.all("replace_path").map(|path| path.value.clone()).collect())
}

fn read_metadata(inspector: &mut Inspector) -> Option<Vec<String>> {
    let at = Spot::of(".metadata/metadata.json");
    let parsed = serde_json::from_str::<serde_json::Value>(&inspector.text(&at.file, None)?);
    let metadata = parsed.inspect_err(|error| inspector.fault("syntax", &at, error)).ok()?;
    for key in ["name", "id", "version", "supported_game_version", "short_description"] {
        inspector.require(metadata[key].is_string(), "descriptor", &at, format_args!("it has no text for `{key}`"));
    }
    for key in ["tags", "relationships"] {
        inspector.require(metadata[key].is_array(), "descriptor", &at, format_args!("it has no list for `{key}`"));
    }
    let paths = metadata["game_custom_data"]["replace_paths"].as_array().into_iter().flatten();
    Some(paths.filter_map(|path| path.as_str().map(str::to_owned)).collect())
}
