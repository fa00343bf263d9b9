//! What every builder does before it compiles: loading a text that may not be saved yet, and saying what it holds.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use marchland_recipe::tables::{FactionEntry, GenerateSettings, Reference, Role};
use marchland_recipe::{Error, Excerpt, Files, Recipe, Settings, Spanned};
use serde_json::json;

use crate::builder::{EntryValues, Failure, Nature, News, Problem, Spot};

/// Loads the texts of one recipe for a [`Builder`](crate::Builder).
pub struct Loader {
    file: String,
    /// The last text that could be loaded.
    loaded: Option<Recipe>,
}

impl Loader {
    /// For the recipe at a path.
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), loaded: None }
    }

    /// Loads `text` as if the recipe's file among `files` held it, and tells what the page needs to know of it.
    pub fn load(&mut self, files: &dyn Files, text: &str, tell: &dyn Fn(News)) -> Result<Recipe, Error> {
        let files = DraftFiles { saved: files, path: Path::new(&self.file), text, sought: RefCell::default() };
        let recipe = Recipe::load_from(&files, &self.file, &[]);
        if let Ok(recipe) = &recipe {
            tell(News::FromPackage(recipe.settings().starts_from_whole_map()));
            tell(News::FromMod(recipe.settings().has_source(Role::Mod)));
            tell(News::Nature(&nature(recipe.settings())));
            self.loaded = Some(recipe.clone());
        }
        let mut reads = [self.loaded.as_ref().map(Recipe::files).unwrap_or_default(), files.sought.take()].concat();
        reads.retain(|path| path != files.path);
        tell(News::Reads(&reads));
        recipe
    }

    /// Whether a road of the recipe has a key.
    pub fn has_road(&self, key: &str) -> bool {
        self.loaded.iter().flat_map(|recipe| &recipe.settings().roads).any(|road| *road.get_ref().key == *key)
    }

    /// See [`Builder::faction_entry`](crate::Builder::faction_entry).
    pub fn faction_entry(&self, key: &str) -> Option<EntryValues> {
        let mut entries = self.loaded.as_ref()?.settings().factions.iter().map(|entry| entry.get_ref());
        entries.find(|entry| *entry.key == *key).map(values_of)
    }

    /// An error in building a text, with all the others that it holds.
    pub fn failure(&self, error: &Error, text: &str) -> Failure {
        let all = std::iter::once(error).chain(&error.others);
        Failure { message: error.to_string(), problems: all.map(|error| self.problem(error, text)).collect() }
    }

    /// One error, with its place in the text if it has one there.
    pub fn problem(&self, error: &Error, text: &str) -> Problem {
        let mut reason = error.message.clone();
        if let Some(hint) = &error.hint {
            reason = format!("{reason}; {hint}");
        }
        match error.excerpt.as_deref() {
            Some(excerpt) if Path::new(&excerpt.file) == Path::new(&self.file) => {
                Problem { reason, spot: Some(spot(excerpt, text)) }
            }
            Some(Excerpt { file, line, .. }) => Problem { reason: format!("{file}:{line}: {reason}"), spot: None },
            None => Problem { reason, spot: None },
        }
    }
}

fn nature(settings: &Settings) -> Nature {
    let generate = &settings.generate;
    let seed = generate.seed.map_or(("seed", settings.seed), |own| ("generate.seed", own));
    let is_computed =
        GenerateSettings::ROLES.into_iter().any(|role| settings.computes(role)) || settings.roughens_coast();
    let dials = settings.dials().into_iter().filter(|dial| dial.has_effect);
    let dials = dials.map(|dial| (dial.key, dial.value.map(Spanned::into_inner).unwrap_or_default()));
    Nature { seed: is_computed.then_some(seed), missing: generate.missing, dials: dials.collect() }
}

fn values_of(entry: &FactionEntry) -> EntryValues {
    let FactionEntry { key: _, name, short_name, colour, capital, holds, countries, reach_km, columns } = entry;
    let list =
        |places: &[Reference]| (!places.is_empty()).then(|| Vec::from_iter(places.iter().map(ToString::to_string)));
    let colour = colour.map(|colour| format!("#{:02x}{:02x}{:02x}", colour.0[0], colour.0[1], colour.0[2]));
    let known = [
        ("name", json!(name)),
        ("short_name", json!(short_name)),
        ("colour", json!(colour)),
        ("capital", json!(capital.as_ref().map(ToString::to_string))),
        ("holds", json!(list(holds))),
        ("countries", json!(list(countries))),
        ("reach_km", json!(reach_km.map(|km| *km))),
    ];
    let own = columns.iter().map(|(column, value)| (column.to_string(), value.get_ref().clone()));
    known.into_iter().map(|(key, value)| (key.to_owned(), value)).chain(own).collect()
}

/// An excerpt of a long line lacks its start, and counts its column from where it begins.
fn spot(excerpt: &Excerpt, text: &str) -> Spot {
    let line = text.trim_start_matches('\u{feff}').lines().nth(excerpt.line.saturating_sub(1)).unwrap_or_default();
    let line = line.replace(char::is_control, " ");
    let lacking = line.find(&excerpt.text).map_or(0, |start| line[..start].chars().count());
    Spot { line: excerpt.line, column: lacking + excerpt.column }
}

/// Some files, but for the text of one.
struct DraftFiles<'a> {
    saved: &'a dyn Files,
    path: &'a Path,
    text: &'a str,
    /// Each file that was looked for. Mending or making one of them may mend a recipe that cannot be loaded.
    sought: RefCell<Vec<PathBuf>>,
}

impl Files for DraftFiles<'_> {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        if path != self.path {
            return self.saved.read(path, most);
        }
        let mut bytes = Vec::new();
        self.text.as_bytes().take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn identify(&self, path: &Path) -> Option<PathBuf> {
        self.sought.borrow_mut().push(path.to_owned());
        self.saved.identify(path)
    }
}
