//! One build in the tab: the compiler, its host and the ledger.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use marchland_compiler::{Blob, Compiled, Compiler, Event, Host, Ledger};
use marchland_recipe::{Error, Recipe, Result};
use marchland_view::{Builder, EntryValues, Failure, Loader, News};
use serde_json::json;

use crate::project::ledger_of;
use crate::workspace::{Built, Workspace, lock};

pub(crate) struct TabBuilder {
    workspace: Arc<Workspace>,
    loader: Loader,
    compiler: Compiler,
    ledger_path: String,
    ledger: Ledger,
    /// What the ledger was read from or written as, so that it is parsed again only if it has been replaced.
    ledger_text: Option<Vec<u8>>,
    most_pixels: u64,
}

impl TabBuilder {
    pub fn new(workspace: Arc<Workspace>, recipe: &str, most_pixels: u64) -> Self {
        let loader = Loader::new(recipe);
        let compiler = Compiler::resident();
        let ledger_path = ledger_of(recipe);
        Self { workspace, loader, compiler, ledger_path, ledger: Ledger::default(), ledger_text: None, most_pixels }
    }

    fn read_ledger(&mut self) -> Result<()> {
        let project = lock(&self.workspace.project);
        let Some((path, text)) = project.find(Path::new(&self.ledger_path)) else { return Ok(()) };
        if self.ledger_text.as_deref() != Some(text) {
            let damaged = |cause| Error::new(format!("{path}: {cause}")).hint("add a sound copy under Project");
            self.ledger = Ledger::from_csv(text).map_err(damaged)?;
            (self.ledger_path, self.ledger_text) = (path.to_owned(), Some(text.to_vec()));
        }
        Ok(())
    }

    fn keep_ledger(&mut self, ledger: Ledger) {
        let text = ledger.to_csv();
        self.workspace.save(&self.ledger_path, text.clone());
        (self.ledger, self.ledger_text) = (ledger, Some(text));
    }

    fn compile(&mut self, recipe: &Recipe, text: &str, tell: &(dyn Fn(News) + Sync)) -> Result<()> {
        let sources = sources(&self.workspace, recipe)?;
        self.read_ledger()?;
        let warnings = Mutex::new(Vec::new());
        let listener = |event: Event| match event {
            Event::Stage(stage) => tell(News::Stage(stage)),
            Event::Mapped(package) => tell(News::Mapped(package)),
            Event::Warning(warning) => lock(&warnings).push(warning.to_owned()),
            Event::Unmet(warning) => tell(News::Unmet(&self.loader.problem(warning, text))),
            _ => {}
        };
        let host = Worker { workspace: &self.workspace, sources, most_pixels: self.most_pixels, listener: &listener };
        let Compiled { package, ledger, .. } = self.compiler.compile(&host, recipe, &self.ledger)?;
        if let Some(ledger) = ledger {
            self.keep_ledger(ledger);
        }
        (self.workspace.post)(&json!({ "warnings": *lock(&warnings) }), &[]);
        *lock(&self.workspace.built) = Some(Built { text: text.to_owned(), package: Arc::new(package) });
        Ok(())
    }
}

impl Builder for TabBuilder {
    fn build(&mut self, text: &str, tell: &(dyn Fn(News) + Sync)) -> Result<(), Failure> {
        let recipe = self.loader.load(&*lock(&self.workspace.project), text, tell);
        let built = recipe.and_then(|recipe| self.compile(&recipe, text, tell).map_err(|error| recipe.locate(error)));
        built.map_err(|error| self.loader.failure(&error, text))
    }

    fn has_key(&self, key: &str) -> bool {
        self.ledger.has_key(key) || self.loader.has_road(key)
    }

    fn faction_entry(&self, key: &str) -> Option<EntryValues> {
        self.loader.faction_entry(key)
    }
}

/// Every source of a recipe, by its name. If the site has some that have not come, they are noted as missed.
fn sources<'a>(workspace: &Workspace, recipe: &'a Recipe) -> Result<BTreeMap<&'a str, Blob>> {
    let (library, project) = (lock(&workspace.library), lock(&workspace.project));
    let lacking = library.lacking(recipe);
    if !lacking.is_empty() {
        lock(&workspace.missed).extend(lacking);
        return Err(Error::new("some of the map's data have not arrived from the site"));
    }
    let sources = recipe.settings().sources.iter();
    sources
        .map(|(name, source)| Ok((name.get_ref().as_str(), library.source(name, source, recipe, &project)?)))
        .collect()
}

/// The compiler's view of the tab.
struct Worker<'a> {
    workspace: &'a Workspace,
    sources: BTreeMap<&'a str, Blob>,
    most_pixels: u64,
    listener: &'a (dyn Fn(Event) + Sync),
}

impl Host for Worker<'_> {
    fn source(&self, name: &str) -> Result<Blob> {
        self.sources.get(name).cloned().ok_or_else(|| Error::new(format!("the recipe has no source `{name}`")))
    }

    fn built_in(&self, name: &str) -> Result<Blob> {
        lock(&self.workspace.library).embedded(name)
    }

    fn most_pixels(&self) -> u64 {
        self.most_pixels
    }

    fn report(&self, event: Event) {
        (self.listener)(event);
    }
}
