//! `marchland init --from PACKAGE`. Builds overwrite a package's folder, so the recipe gets a copy of its own.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use marchland_compiler::{Blob, Suggestion};
use marchland_formats::File;
use marchland_package::Package;
use marchland_recipe::{Error, Result};

use crate::paths::fault_of;

/// The folder of the package that a path means: itself, or that of a `map.json`. None if it is some other file.
pub fn package_at(path: &Path) -> Option<&Path> {
    let is_manifest = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("map.json"));
    let folder = if is_manifest { path.parent()? } else { path };
    // Any JSON may be called map.json, and a package may have lost its own.
    let is_package = folder.join("locations.png").is_file() || folder == path && folder.join("map.json").is_file();
    is_package.then_some(folder)
}

/// A recipe that starts from a package, and the copy that it names.
#[derive(Debug)]
#[non_exhaustive]
pub struct Adopted {
    /// What the recipe says.
    pub suggestion: Suggestion,
    /// The folder of the copy.
    pub copy: PathBuf,
}

/// Writes a recipe that starts from a package, and beside it a copy of the package. It replaces nothing, and if it fails
/// it leaves nothing.
pub fn adopt(package: &Path, recipe: &Path) -> Result<Adopted> {
    let (copy, ledger) = (recipe.with_extension("package"), recipe.with_extension("ledger.csv"));
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let files = read(package)?;
    let suggestion =
        marchland_compiler::suggest_for_package(&Blob::of_files(files.clone()), &name(&copy), &name(&ledger))?;

    if let Some(folder) = recipe.parent() {
        fs::create_dir_all(folder).map_err(|error| unwritten(folder, &error))?;
    }
    let mut text = fs::File::create_new(recipe).map_err(|error| unwritten(recipe, &error))?;
    let written = text.write_all(suggestion.text.as_bytes()).map_err(|error| unwritten(recipe, &error));
    drop(text);
    written.and_then(|()| write_copy(&copy, &files)).inspect_err(|_| _ = fs::remove_file(recipe))?;
    Ok(Adopted { suggestion, copy })
}

/// The manifest of a package, and every file that it lists.
pub(crate) fn read(folder: &Path) -> Result<Vec<File>> {
    Ok(Package::read_files(folder)?.into_iter().map(|(name, bytes)| File::new(name, bytes)).collect())
}

fn write_copy(copy: &Path, files: &[File]) -> Result<()> {
    fs::create_dir(copy).map_err(|error| unwritten(copy, &error))?;
    for file in files {
        let path = copy.join(&file.name);
        let folder = path.parent().unwrap_or(copy);
        if let Err(error) = fs::create_dir_all(folder).and_then(|()| fs::write(&path, &file.bytes)) {
            _ = fs::remove_dir_all(copy);
            return Err(unwritten(&path, &error));
        }
    }
    Ok(())
}

fn unwritten(path: &Path, error: &std::io::Error) -> Error {
    match error.kind() {
        ErrorKind::AlreadyExists => {
            Error::new(format!("{} exists already; choose another name with --out", path.display()))
        }
        _ => fault_of(path, error),
    }
}
