//! `marchland view`

mod rebuild;

use std::path::{Path, PathBuf};

use marchland_build::{Options, Preset, Recipe};
use marchland_view::{Server, Subject};
use rebuild::Rebuild;
use serde_json::json;

use super::Force;
use super::build::default_folder;
use crate::browser;
use crate::output::Output;
use crate::progress::with_progress;

const EXAMPLES: &str = "\
Examples:
  marchland view                   today's Earth
  marchland view out/regions-400   a package
  marchland view my.toml           build a recipe, and edit it on the map";

/// Show a map in the browser, or edit a recipe there
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct View {
    /// A package's folder, a .toml file to edit, or a preset, which is built if out/PRESET is not there
    #[arg(default_value = "world", value_name = "PACKAGE | RECIPE", value_hint = clap::ValueHint::AnyPath)]
    subject: String,
    /// The port to listen on [default: 4737, or any free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    force: Force,
}

impl View {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let server = Server::bind(self.subject()?, self.port)?;
        let url = server.url();
        output.report(&json!({ "url": url }), |out| writeln!(out, "Showing the map at {url} until Ctrl+C"))?;
        if !self.no_open {
            browser::open(&url);
        }
        Ok(server.run()?)
    }

    fn subject(&self) -> anyhow::Result<Subject> {
        let path = PathBuf::from(&self.subject);
        if path.is_dir() {
            return Ok(Subject::Package(path));
        }
        // A recipe with a mistake in it still opens, so that the page can show the message and follow the mending.
        if path.is_file() && Preset::named(&self.subject).is_none() {
            let out = Path::new("out").join(path.file_stem().unwrap_or_default());
            return Ok(editable(&path, &out, self.force.is_given));
        }
        let recipe = Recipe::load(&self.subject, &[])?;
        let out = default_folder(&recipe);
        if !out.is_dir() {
            with_progress(|listener| marchland_build::build(&recipe, &Options::new(&out), listener))?;
        }
        Ok(Subject::Package(out))
    }
}

/// A recipe that the page can edit, and that is built into `out`.
pub fn editable(recipe: &Path, out: &Path, force: bool) -> Subject {
    let builder = Box::new(Rebuild::new(&recipe.to_string_lossy(), out, force));
    Subject::Recipe { file: recipe.to_owned(), out: out.to_owned(), builder }
}
