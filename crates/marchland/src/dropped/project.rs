//! The recipe that a drop opens, and the folder of its package.
//!
//! Nothing is written in the working folder, which may be any, nor beside a file that is not a recipe. Such a file gets a
//! folder of its own within `Marchland` in the user's home, which the next drop of it finds again.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use marchland_build::{FileOptions, is_writable, mod_at};
use marchland_package::sha256;
use marchland_recipe::is_recipe;

use crate::commands::init;

/// What a double click opens.
const PRESET: &str = "world";
/// So much of a digest of the path tells two files of one name apart.
const TAG_DIGITS: usize = 6;

pub struct Project {
    pub recipe: PathBuf,
    pub out: PathBuf,
}

impl Project {
    /// Today's Earth, as a recipe that the user can edit.
    pub fn of_the_world() -> anyhow::Result<Self> {
        let recipe = home()?.join(PRESET).join(format!("{PRESET}.toml"));
        if !recipe.exists() {
            init::write_new(&recipe, &marchland_build::starter(PRESET)?)?;
        }
        Self::of_recipe(recipe)
    }

    /// That of a recipe, a mod or a file of data, by its full path.
    pub fn of(path: &Path) -> anyhow::Result<Self> {
        if let Some(folder) = mod_at(path)? {
            Self::of_source(&marchland_build::full_path(&folder))
        } else if path.is_dir() {
            Self::of_recipe(only_recipe_in(path)?)
        } else if is_recipe(path) {
            Self::of_recipe(path.to_owned())
        } else {
            Self::of_source(path)
        }
    }

    /// The package goes where `marchland build` would put it from the recipe's folder, if that can be written.
    fn of_recipe(recipe: PathBuf) -> anyhow::Result<Self> {
        let folder = match recipe.parent() {
            Some(folder) if is_writable(folder) => folder.to_owned(),
            _ => folder_for(&recipe)?,
        };
        let out = folder.join("out").join(recipe.file_stem().unwrap_or_default());
        Ok(Self { recipe, out })
    }

    fn of_source(source: &Path) -> anyhow::Result<Self> {
        let recipe = folder_for(source)?.join(format!("{}.toml", name_of(source)));
        if !recipe.exists() {
            let suggestion = init::suggest(source, &recipe, &FileOptions::default()).map_err(with_a_way_to_flags)?;
            init::write_new(&recipe, &suggestion.text)?;
            init::tell_guesses(source, &recipe, &suggestion);
        }
        Self::of_recipe(recipe)
    }
}

fn home() -> anyhow::Result<PathBuf> {
    let home = std::env::home_dir().context("this user has no home folder to keep maps in")?;
    Ok(marchland_build::full_path(&home.join("Marchland")))
}

fn folder_for(path: &Path) -> anyhow::Result<PathBuf> {
    let digest = sha256(path.as_os_str().as_encoded_bytes());
    Ok(home()?.join(format!("{}-{}", name_of(path), &digest[..TAG_DIGITS])))
}

/// A folder's name may have a dot in it, as in `Isle 1.2`, and a drive has no name.
fn name_of(path: &Path) -> String {
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.map_or("map".into(), |name| name.to_string_lossy().into_owned())
}

fn only_recipe_in(folder: &Path) -> anyhow::Result<PathBuf> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let recipes: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(|path| is_recipe(path)).collect();
    match &recipes[..] {
        [recipe] => Ok(recipe.clone()),
        [] => bail!(
            "{}: this folder is not a mod or a package, and holds no recipe\n\
             hint: a mod's folder is the one that holds map/, map_data/ or in_game/",
            folder.display()
        ),
        _ => bail!("{}: this folder holds several recipes; choose one", folder.display()),
    }
}

/// A reader may ask for a flag such as `--bounds`, which a drop cannot give.
fn with_a_way_to_flags(error: anyhow::Error) -> anyhow::Error {
    if !error.to_string().contains(" --") {
        return error;
    }
    anyhow!(
        "{error:#}\nhint: give that to `marchland init --from FILE` in a terminal, and open the recipe that it writes"
    )
}
