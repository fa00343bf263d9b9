//! The viewer's builder: a resident compiler, for texts that the recipe's file may not hold yet.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use marchland_build::{Destination, Error, Event, Excerpt, Options, Recipe, Workspace};
use marchland_recipe::tables::{FactionEntry, GenerateSettings, Reference, Role};
use marchland_recipe::{Files, Settings, Spanned};
use marchland_view::{Builder, EntryValues, Failure, ModStep, Nature, News, Problem, Spot};
use serde_json::json;

pub struct Rebuild {
    workspace: Workspace,
    recipe: String,
    out: PathBuf,
    /// The last recipe that could be loaded.
    loaded: Option<Recipe>,
    /// Only for the first build that succeeds. What is changed by hand after that is spared again.
    force: bool,
}

impl Rebuild {
    pub fn new(recipe: &str, out: &Path, force: bool) -> Self {
        Self { workspace: Workspace::default(), recipe: recipe.to_owned(), out: out.to_owned(), loaded: None, force }
    }

    /// A line on the terminal for as long as the package is behind. Ctrl+C leaves it standing.
    fn notice(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
        let notice = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        let (out, recipe) = (self.out.display(), &self.recipe);
        notice.set_message(format!("{out} is not written yet; if you stop now, run `marchland build {recipe}`"));
        notice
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

impl Builder for Rebuild {
    fn build(&mut self, text: &str, tell: &(dyn Fn(News) + Sync)) -> Result<(), Failure> {
        let name = self.recipe.as_str();
        let files = DraftFiles { path: Path::new(name), text, sought: RefCell::default() };
        let recipe = Recipe::load_from(&files, name, &[]);
        if let Ok(recipe) = &recipe {
            let is_of_mod = recipe.settings().has_source(Role::Mod);
            tell(News::FromPackage(is_of_mod || recipe.settings().has_source(Role::Package)));
            tell(News::FromMod(is_of_mod));
            tell(News::Nature(&nature(recipe.settings())));
            self.loaded = Some(recipe.clone());
        }
        let mut reads = [self.loaded.as_ref().map(Recipe::files).unwrap_or_default(), files.sought.take()].concat();
        reads.retain(|path| path != files.path);
        tell(News::Reads(&reads));

        let notice = self.notice();
        let listener = |event: Event| match event {
            Event::Stage(stage) => tell(News::Stage(stage)),
            Event::Mapped(package) => tell(News::Mapped(package)),
            Event::Warning(warning) => notice.suspend(|| eprintln!("warning: {warning}")),
            Event::Unmet(warning) => {
                notice.suspend(|| eprintln!("warning: {warning}"));
                tell(News::Unmet(&problem(warning, name, text)));
            }
            _ => {}
        };
        let mut options = Options::new(&self.out);
        options.force = self.force;
        let built = recipe.and_then(|recipe| self.workspace.build(&recipe, &options, &listener));
        built.map_err(|error| failure(&error, name, text))?;
        self.force = false;
        Ok(())
    }

    fn apply(&mut self, step: ModStep) -> Result<serde_json::Value, Failure> {
        let (recipe, options) = (Recipe::load(&self.recipe, &[]).map_err(Failure::new)?, Options::new(&self.out));
        let apply = |to| marchland_build::apply(&recipe, to, &options, &|_| {}).map(serde_json::to_value);
        let report = match step {
            ModStep::Preview => apply(Destination::Nowhere),
            ModStep::Write => apply(Destination::Mod),
            ModStep::Undo => marchland_build::undo(&recipe, &options).map(serde_json::to_value),
        };
        report.map_err(Failure::new)?.map_err(Failure::new)
    }

    fn has_key(&self, key: &str) -> bool {
        let mut roads = self.loaded.iter().flat_map(|recipe| &recipe.settings().roads);
        self.workspace.ledger().is_some_and(|ledger| ledger.has_key(key))
            || roads.any(|road| *road.get_ref().key == *key)
    }

    fn faction_entry(&self, key: &str) -> Option<EntryValues> {
        let mut entries = self.loaded.as_ref()?.settings().factions.iter().map(|entry| entry.get_ref());
        entries.find(|entry| *entry.key == *key).map(values_of)
    }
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

fn failure(error: &Error, file: &str, text: &str) -> Failure {
    let all = std::iter::once(error).chain(&error.others);
    Failure { message: error.to_string(), problems: all.map(|error| problem(error, file, text)).collect() }
}

/// `text` is that of the recipe's own `file`.
fn problem(error: &Error, file: &str, text: &str) -> Problem {
    let mut reason = error.message.clone();
    if let Some(hint) = &error.hint {
        reason = format!("{reason}; {hint}");
    }
    match error.excerpt.as_deref() {
        Some(excerpt) if Path::new(&excerpt.file) == Path::new(file) => {
            Problem { reason, spot: Some(spot(excerpt, text)) }
        }
        Some(Excerpt { file, line, .. }) => Problem { reason: format!("{file}:{line}: {reason}"), spot: None },
        None => Problem { reason, spot: None },
    }
}

/// An excerpt of a long line lacks its start, and counts its column from where it begins.
fn spot(excerpt: &Excerpt, text: &str) -> Spot {
    let line = text.trim_start_matches('\u{feff}').lines().nth(excerpt.line.saturating_sub(1)).unwrap_or_default();
    let line = line.replace(char::is_control, " ");
    let lacking = line.find(&excerpt.text).map_or(0, |start| line[..start].chars().count());
    Spot { line: excerpt.line, column: lacking + excerpt.column }
}

/// The disk, but for the text of one file.
struct DraftFiles<'a> {
    path: &'a Path,
    text: &'a str,
    /// Each file that was looked for. Mending or making one of them may mend a recipe that cannot be loaded.
    sought: RefCell<Vec<PathBuf>>,
}

impl Files for DraftFiles<'_> {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match path == self.path {
            true => self.text.as_bytes().take(most).read_to_end(&mut bytes)?,
            false => std::fs::File::open(path)?.take(most).read_to_end(&mut bytes)?,
        };
        Ok(bytes)
    }

    fn identify(&self, path: &Path) -> Option<PathBuf> {
        self.sought.borrow_mut().push(path.to_owned());
        path.is_file().then(|| path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }
}
