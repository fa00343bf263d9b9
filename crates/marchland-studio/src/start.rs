//! The ways to start a map. Each gives a project, and says which of its files is the recipe.

use std::path::Path;

use marchland_compiler::{Blob, FileOptions, Suggestion, suggest, suggest_for_package, suggest_for_region};
use marchland_package::Method;
use marchland_recipe::values::Bounds;
use marchland_recipe::{Error, Recipe, Result, is_recipe, starter};
use serde::{Deserialize, Serialize};

use crate::archive;
use crate::library::{Library, no_mods};
use crate::project::{Project, ledger_of, stem};

/// The extensions of what a map can start from, likeliest first. A table beside a picture only explains it.
const KINDS: [&[&str]; 3] = [
    &["shp", "geojson", "topojson", "gpkg", "tif", "tiff", "nc", "nc4", "kml", "kmz", "svg"],
    &["png", "bmp", "webp"],
    &["json", "csv", "tsv", "xlsx", "zip"],
];
/// What games call the picture that is their map, among all their other pictures.
const MAP_PICTURES: [&str; 2] = ["provinces", "locations"];
/// So many other files get a word on whether they are read.
const MOST_NOTED: usize = 8;
/// In letters. Windows limits the length of a whole path.
const LONGEST_NAME: usize = 60;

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
    /// The files that have been put in the project: a project, a package, or data of the user's own.
    Files {
        main: Option<String>,
        #[serde(default)]
        about: About,
    },
}

/// What the user has said of a file that does not say it itself. See [`FileOptions`].
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct About {
    layer: Option<String>,
    encoding: Option<String>,
    crs: Option<String>,
    bounds: Option<[f64; 4]>,
    /// With commas between them.
    columns: Option<String>,
    flat: bool,
}

impl About {
    /// Each as the flag of `init --from`, by which a refusal asks for it.
    const KEYS: [&str; 6] = ["layer", "encoding", "crs", "bounds", "columns", "flat"];

    fn into_options(self) -> FileOptions {
        let Self { layer, encoding, crs, bounds, columns, flat } = self;
        let columns = columns.map(|names| names.split(',').map(|name| name.trim().to_owned()).collect());
        FileOptions { layer, encoding, crs, bounds, columns, flat }
    }
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Started {
    /// The path of the recipe. There is none if the user must first choose, or say more.
    recipe: Option<String>,
    /// The files of which any could be the main one.
    choices: Vec<String>,
    /// The keys of an [`About`] that would let the file be read.
    questions: Vec<&'static str>,
    /// What has been assumed, or why it asks.
    notes: Vec<String>,
}

impl Start {
    pub fn make(self, project: &mut Project, library: &Library) -> Result<Started> {
        match self {
            Self::Preset(name) => {
                if !library.has_all_for(&Recipe::load_from(project, &name, &[])?) {
                    let error = Error::new(format!("this site does not hold the data that `{name}` downloads"));
                    return Err(error.hint(format!("build it with the program: `marchland build {name}`")));
                }
                Ok(with_recipe(project, &name, starter(&name)?))
            }
            Self::Region { name, bounds, method, count } => {
                Ok(with_recipe(project, &name, suggest_for_region(bounds, count, method == Method::Merge)))
            }
            Self::Files { main, about } => from_files(project, main, about),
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
    if name.is_empty() { "map".into() } else { name.chars().take(LONGEST_NAME).collect() }
}

fn from_files(project: &mut Project, main: Option<String>, about: About) -> Result<Started> {
    unpack_lone_zip(project)?;
    project.0.retain(|path, _| !path.split('/').any(|part| part.starts_with('.') && part != ".metadata"));
    drop_common_folder(project);
    let candidates = match (recipes(project), main) {
        (_, Some(main)) => vec![main],
        (recipes, _) if !recipes.is_empty() => recipes,
        _ if is_mod(project) => return Err(no_mods()),
        _ if is_package(project) => return adopt(project),
        _ => likeliest(project),
    };
    match &candidates[..] {
        [] => Err(Error::new("there is no file to start from")),
        [recipe] if is_recipe(recipe) => reopen(project, recipe),
        [file] => from_data(project, file, about),
        _ => Ok(Started { choices: candidates, ..Started::default() }),
    }
}

fn unpack_lone_zip(project: &mut Project) -> Result<()> {
    if let Some((name, bytes)) = project.0.first_key_value().filter(|_| project.0.len() == 1)
        && name.to_lowercase().ends_with(".zip")
    {
        project.0 = archive::unpack(name, bytes)?.into_iter().collect();
    }
    Ok(())
}

fn from_data(project: &mut Project, file: &str, about: About) -> Result<Started> {
    let suggestion = match suggest(Path::new(file), project, &about.into_options()) {
        Ok(suggestion) => suggestion,
        Err(error) => return question(&error).ok_or(error),
    };
    let mut started = with_suggestion(project, stem(file), file, suggestion);
    let recipe = Recipe::load_from(project, started.recipe.as_deref().unwrap_or_default(), &[])?;
    // A file's companions, such as a `.dbf`, are of none of the kinds that get a note.
    let read: Vec<&str> = recipe.files().iter().filter_map(|path| Some(project.find(path)?.0)).collect();
    for other in project.0.keys().filter(|other| *other != file && kind_of(other) < KINDS.len()).take(MOST_NOTED) {
        started.notes.push(match read.contains(&other.as_str()) {
            true => format!("{other} is read with it."),
            false => format!("{other} is not used. To use it, give it a table under [sources]."),
        });
    }
    Ok(started)
}

/// A refusal that names flags of `init --from`, as a question for their values.
fn question(error: &Error) -> Option<Started> {
    let text = error.hint.as_ref().map_or(error.message.clone(), |hint| format!("{}; {hint}", error.message));
    let questions: Vec<&str> = About::KEYS.into_iter().filter(|key| text.contains(&format!("--{key}"))).collect();
    let why = questions.iter().fold(text, |text, key| text.replace(&format!("--{key}"), key));
    (!questions.is_empty()).then(|| Started { questions, notes: vec![why], ..Started::default() })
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
        let files = recipe.files().into_iter().filter_map(|file| Some(project.find(&file)?.0));
        extended.extend(files.filter(|file| file != own));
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
    project.0 = files.map(|(path, bytes)| (format!("{folder}/{path}"), bytes)).collect();
    Ok(with_suggestion(project, &name, "This", suggestion))
}

fn with_suggestion(project: &mut Project, name: &str, subject: &str, suggestion: Suggestion) -> Started {
    let guesses = suggestion.guesses.iter().map(|guess| format!("{} (line {}: {})", guess.says, guess.line, guess.key));
    let notes = [format!("{subject} is taken for {}.", suggestion.taken_for)].into_iter().chain(guesses).collect();
    Started { notes, ..with_recipe(project, name, suggestion.text) }
}

/// The files that are likeliest to be the one to start from.
fn likeliest(project: &Project) -> Vec<String> {
    let rank = |path: &String| (kind_of(path), !MAP_PICTURES.contains(&stem(path).to_lowercase().as_str()));
    let best = project.0.keys().map(rank).min();
    project.0.keys().filter(|path| Some(rank(path)) == best).cloned().collect()
}

/// An index into `KINDS`, or one past them.
fn kind_of(path: &str) -> usize {
    let extension = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    KINDS.iter().position(|kind| kind.contains(&extension.as_str())).unwrap_or(KINDS.len())
}

fn has_ledger(project: &Project, recipe: &str) -> bool {
    project.find(Path::new(&ledger_of(recipe))).is_some()
}

fn is_package(project: &Project) -> bool {
    ["map.json", "locations.png"].iter().all(|name| project.0.contains_key(*name))
}

fn is_mod(project: &Project) -> bool {
    let is_mark =
        |path: &String| ["descriptor.mod", ".metadata/metadata.json"].iter().any(|it| Path::new(path).ends_with(it));
    project.0.keys().any(is_mark)
}
