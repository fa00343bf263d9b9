//! The viewer's builder: a resident compiler, for texts that the recipe's file may not hold yet.

use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use marchland_build::{Destination, Event, Options, Recipe, Workspace};
use marchland_recipe::Disk;
use marchland_view::{Builder, EntryValues, Failure, Loader, ModStep, News};

pub struct Rebuild {
    workspace: Workspace,
    recipe: String,
    out: PathBuf,
    loader: Loader,
    /// Only for the first build that succeeds. What is changed by hand after that is spared again.
    force: bool,
}

impl Rebuild {
    pub fn new(recipe: &str, out: &Path, force: bool) -> Self {
        let (workspace, loader) = (Workspace::default(), Loader::new(recipe));
        Self { workspace, recipe: recipe.to_owned(), out: out.to_owned(), loader, force }
    }

    /// A line on the terminal for as long as the package is behind. Ctrl+C leaves it standing.
    fn notice(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
        let notice = ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
        notice
            .set_message(format!("{} is not written yet; if you stop now, open the recipe again", self.out.display()));
        notice
    }
}

impl Builder for Rebuild {
    fn build(&mut self, text: &str, tell: &(dyn Fn(News) + Sync)) -> Result<(), Failure> {
        let recipe = self.loader.load(&Disk, text, tell);
        let notice = self.notice();
        let listener = |event: Event| match event {
            Event::Stage(stage) => tell(News::Stage(stage)),
            Event::Mapped(package) => tell(News::Mapped(package)),
            Event::Warning(warning) => notice.suspend(|| eprintln!("warning: {warning}")),
            Event::Unmet(warning) => {
                notice.suspend(|| eprintln!("warning: {warning}"));
                tell(News::Unmet(&self.loader.problem(warning, text)));
            }
            _ => {}
        };
        let mut options = Options::new(&self.out);
        options.force = self.force;
        let built = recipe.and_then(|recipe| self.workspace.build(&recipe, &options, &listener));
        if let Err(error) = built {
            notice.suspend(|| eprintln!("error: {error}"));
            return Err(self.loader.failure(&error, text));
        }
        self.force = false;
        Ok(())
    }

    fn apply(&mut self, step: ModStep) -> Result<serde_json::Value, Failure> {
        let recipe = Recipe::load(&self.recipe, &[]).map_err(Failure::new)?;
        let options = Options::new(&self.out);
        let apply = |to| marchland_build::apply(&recipe, to, &options, &|_| {}).map(serde_json::to_value);
        let report = match step {
            ModStep::Preview => apply(Destination::Nowhere),
            ModStep::Write => apply(Destination::Mod),
            ModStep::Undo => marchland_build::undo(&recipe, &options).map(serde_json::to_value),
        };
        report.map_err(Failure::new)?.map_err(Failure::new)
    }

    fn has_key(&self, key: &str) -> bool {
        self.workspace.ledger().is_some_and(|ledger| ledger.has_key(key)) || self.loader.has_road(key)
    }

    fn faction_entry(&self, key: &str) -> Option<EntryValues> {
        self.loader.faction_entry(key)
    }
}
