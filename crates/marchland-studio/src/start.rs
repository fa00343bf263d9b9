//! The ways to start a map. Each gives a project, and says which of its files is the recipe.

use std::collections::BTreeMap;
use std::path::Path;

use marchland_compiler::{Blob, FileOptions, Suggestion, suggest, suggest_for_package, suggest_for_region};
use marchland_package::Method;
use marchland_recipe::values::Bounds;
use marchland_recipe::{Error, Recipe, Result, starter};
use serde::{Deserialize, Serialize};

use crate::archive;
use crate::library::no_mods;
use crate::project::{Project, ledger_of, stem};

/// The extensions of what a map can start from, likeliest first. A table beside a picture only explains it.
const KINDS: [&[&str]; 3] = [
    &["shp", "geojson", "topojson", "gpkg", "tif", "tiff", "nc", "nc4", "kml", "kmz", "svg"],
    &["png", "bmp", "webp"],
    &["json", "csv", "tsv", "xlsx", "zip"],
];
/// What games call the picture that is their map, among all their other pictures.
const MAP_PICTURES: [&str; 2] = ["provinces", "locations"];

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Start {
    Preset(String),
    Region {
        name: String,
        bounds: Bounds,
        method: Method,
        count: u32,
    },
    /// The files that have been put on the desk: a project, a package, or data of the user's own.
    Files {
        main: Option<String>,
    },
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Started {
    /// The path of the recipe. There is none if the user must choose.
    recipe: Option<String>,
    /// The files of which any could be the main one.
    choices: Vec<String>,
    /// What has been assumed.
    notes: Vec<String>,
}

impl Start {
    pub fn make(self, project: &mut Project) -> Result<Started> {
        match self {
            Self::Preset(name) => Ok(with_recipe(project, &name, starter(&name)?)),
            Self::Region { name, bounds, method, count } => {
                Ok(with_recipe(project, &name, suggest_for_region(bounds, count, method == Method::Merge)))
            }
            Self::Files { main } => from_files(project, main),
        }
    }
}

fn with_recipe(project: &mut Project, name: &str, text: String) -> Started {
    let path = format!("{}.toml", file_name(name));
    project.0.insert(path.clone(), text.into());
    Started { recipe: Some(path), ..Started::default() }
}

/// A name that every system takes for a file.
fn file_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    if name.is_empty() { "map".into() } else { name.chars().take(60).collect() }
}

fn from_files(project: &mut Project, main: Option<String>) -> Result<Started> {
    unpack_whole_map(project)?;
    project.0.retain(|path, _| !path.split('/').any(|part| part.starts_with('.') && part != ".metadata"));
    drop_common_folder(project);
    let candidates = match (recipes(project), main) {
        (_, Some(main)) => vec![main],
        (recipes, _) if !recipes.is_empty() => recipes,
        _ if is_mod(project.0.keys()) => return Err(no_mods()),
        _ if is_package(project.0.keys()) => return adopt(project),
        _ => likeliest(project),
    };
    match &candidates[..] {
        [] => Err(Error::new("there is no file to start from")),
        [recipe] if is_recipe(recipe) => reopen(project, recipe),
        [file] => {
            let suggestion = suggest(Path::new(file), project, &FileOptions::default()).map_err(without_flags)?;
            Ok(with_suggestion(project, stem(file), file, suggestion))
        }
        _ => Ok(Started { choices: candidates, ..Started::default() }),
    }
}

/// A lone zip of a project, a package or a mod stands for its files. One of data is read as it is.
fn unpack_whole_map(project: &mut Project) -> Result<()> {
    let Some((name, bytes)) = project.0.first_key_value().filter(|_| project.0.len() == 1) else { return Ok(()) };
    let paths = archive::listing(bytes);
    if paths.iter().any(|path| is_recipe(path)) || is_package(paths.iter()) || is_mod(paths.iter()) {
        project.0 = archive::unpack(name, bytes)?.into_iter().collect();
    }
    Ok(())
}

fn drop_common_folder(project: &mut Project) {
    while let Some((folder, _)) = project.0.keys().next().and_then(|path| path.split_once('/')) {
        let prefix = format!("{folder}/");
        if !project.0.keys().all(|path| path.starts_with(&prefix)) {
            return;
        }
        let files = std::mem::take(&mut project.0).into_iter();
        project.0 = files.map(|(path, bytes)| (path[prefix.len()..].to_owned(), bytes)).collect();
    }
}

/// The recipes that no other one extends, or those of them that have ledgers.
fn recipes(project: &Project) -> Vec<String> {
    let all = || project.0.keys().filter(|path| is_recipe(path));
    let loaded = all().filter_map(|path| Some((path, Recipe::load_from(project, path, &[]).ok()?)));
    let mut extended = Vec::new();
    for (own, recipe) in loaded {
        extended
            .extend(recipe.files().iter().filter_map(|file| Some(project.find(file)?.0)).filter(|file| file != own));
    }
    let tops = all().filter(|path| !extended.contains(&path.as_str())).cloned();
    let (built, unbuilt): (Vec<_>, Vec<_>) = tops.partition(|path| has_ledger(project, path));
    if built.is_empty() { unbuilt } else { built }
}

/// Without its ledger a recipe would be numbered afresh, so one that seems to have been parted from it is refused.
fn reopen(project: &Project, recipe: &str) -> Result<Started> {
    let mut started = Started { recipe: Some(recipe.to_owned()), ..Started::default() };
    if has_ledger(project, recipe) {
        return Ok(started);
    }
    let has_no_recipe = |stem: &str| project.find(Path::new(&format!("{stem}.toml"))).is_none();
    if let Some(stray) = project.0.keys().find(|path| path.strip_suffix(".ledger.csv").is_some_and(has_no_recipe)) {
        let message = format!("there is no ledger {}, but {stray} has no recipe", ledger_of(recipe));
        return Err(Error::new(message).hint("if the recipe has been renamed, give that ledger the new name too"));
    }
    let advice = "If it has one, open the two together, so that the map keeps its keys and serials.";
    started.notes.push(format!("{recipe} came without a ledger. {advice}"));
    Ok(started)
}

/// Moves a package into a folder of its own, beside a recipe that starts from it.
fn adopt(project: &mut Project) -> Result<Started> {
    let manifest = project.0.get("map.json").and_then(|text| serde_json::from_slice::<serde_json::Value>(text).ok());
    let name = file_name(manifest.as_ref().and_then(|manifest| manifest["name"].as_str()).unwrap_or_default());
    let (folder, ledger) = (format!("{name}.package"), format!("{name}.ledger.csv"));
    let suggestion = suggest_for_package(&Blob::of_files(project.within(Path::new(""))), &folder, &ledger)?;
    let files = std::mem::take(&mut project.0).into_iter();
    project.0 = files.map(|(path, bytes)| (format!("{folder}/{path}"), bytes)).collect::<BTreeMap<_, _>>();
    Ok(with_suggestion(project, &name, "This", suggestion))
}

fn with_suggestion(project: &mut Project, name: &str, subject: &str, suggestion: Suggestion) -> Started {
    let guesses = suggestion.guesses.iter().map(|guess| format!("{} (line {}: {})", guess.says, guess.line, guess.key));
    let notes = [format!("{subject} is taken for {}.", suggestion.taken_for)].into_iter().chain(guesses).collect();
    Started { notes, ..with_recipe(project, name, suggestion.text) }
}

/// The files that are likeliest to be the one to start from.
fn likeliest(project: &Project) -> Vec<String> {
    let rank = |path: &String| {
        let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
        let kind = KINDS.iter().position(|kind| kind.contains(&extension.as_str())).unwrap_or(KINDS.len());
        (kind, !MAP_PICTURES.contains(&stem(path).to_lowercase().as_str()))
    };
    let best = project.0.keys().map(rank).min();
    project.0.keys().filter(|path| Some(rank(path)) == best).cloned().collect()
}

/// The hints of `init` name its flags, and the studio has none.
fn without_flags(error: Error) -> Error {
    if error.to_string().contains(" --") {
        let hint = [error.hint.as_deref(), Some("such flags are those of the program's `marchland init --from`")];
        let hint = hint.into_iter().flatten().collect::<Vec<_>>().join("; ");
        return error.hint(hint);
    }
    error
}

fn is_recipe(path: &str) -> bool {
    path.to_lowercase().ends_with(".toml")
}

fn has_ledger(project: &Project, recipe: &str) -> bool {
    project.find(Path::new(&ledger_of(recipe))).is_some()
}

fn is_package<'a>(paths: impl Iterator<Item = &'a String>) -> bool {
    paths.filter(|path| ["map.json", "locations.png"].iter().any(|name| Path::new(path).ends_with(name))).count() == 2
}

fn is_mod<'a>(mut paths: impl Iterator<Item = &'a String>) -> bool {
    paths.any(|path| ["descriptor.mod", ".metadata/metadata.json"].iter().any(|name| Path::new(path).ends_with(name)))
}
