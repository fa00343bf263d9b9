//! Telling which mod a path stands for.

use std::fs;
use std::path::{Path, PathBuf};

use marchland_modding::is_mod;
use marchland_paradox::{Spot, script};
use marchland_recipe::Result;

use crate::paths::{fault_of, full_path};

/// A folder with one of these is meant as a mod, even if it has no map.
const SIGNS: [&str; 3] = ["descriptor.mod", ".metadata", "in_game"];

/// The folder of the mod that a path means: itself, or the one that a launcher's file describes. None if it is no mod.
pub fn mod_at(path: &Path) -> Result<Option<PathBuf>> {
    if path.is_dir() {
        let is_meant = is_mod(path) || SIGNS.iter().any(|sign| path.join(sign).exists());
        return Ok(is_meant.then(|| path.to_owned()));
    }
    let folder = path.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    if name == "metadata.json" && full_path(folder).ends_with(".metadata") {
        Ok(full_path(folder).parent().map(Path::to_owned))
    } else if !name.ends_with(".mod") {
        Ok(None)
    } else if name == "descriptor.mod" || is_mod(folder) {
        Ok(Some(folder.to_owned()))
    } else {
        described_by(path, folder).map(Some)
    }
}

/// The launcher keeps a file for each mod in the `folder` called `mod`. Its `path` is whole, or starts above that.
fn described_by(file: &Path, folder: &Path) -> Result<PathBuf> {
    let text = fs::read(file).map_err(|error| fault_of(file, error))?;
    let (descriptor, _) = script::parse(text, &Spot::of(""));
    let stated = descriptor.word("path").replace('\\', "/");
    if stated.is_empty() {
        let error = fault_of(file, "it has no `path` to a mod's folder");
        return Err(error.hint("give the mod's folder itself; if the mod is a zip, unpack it first"));
    }
    let above = full_path(folder).parent().unwrap_or(folder).join(&stated);
    // A mod that has come from another computer has that one's path.
    let beside = Path::new(&stated).file_name().map(|name| folder.join(name));
    let found = [Some(above), beside].into_iter().flatten().find(|folder| folder.is_dir());
    found.ok_or_else(|| fault_of(file, format_args!("its `path` is {stated}, and there is no such folder")))
}
