//! `marchland sources`

use std::path::PathBuf;

use indicatif::DecimalBytes;
use marchland_build::{Options, Recipe};
use serde_json::json;

use crate::output::Output;
use crate::progress::{ask, with_progress};

const EXAMPLES: &str = "\
Examples:
  marchland sources world-1337              what a build would download
  marchland sources world-1337 --download   fetch it now, to build offline later";

/// List a recipe's sources: licence, size, pin, and whether each is at hand
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Sources {
    /// A .toml file, or the name of a preset
    #[arg(default_value = "world", value_hint = clap::ValueHint::FilePath)]
    recipe: String,
    /// Download those that are missing
    #[arg(long)]
    download: bool,
    /// Override one key of the recipe; the value is TOML, or a bare word
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    fetching: Fetching,
}

/// Where the files that a recipe gives by address may come from.
#[derive(Debug, clap::Args)]
pub struct Fetching {
    /// A folder whose files are taken in place of a download with the same SHA-256, or of the same name if it has no pin
    #[arg(long, value_name = "DIR")]
    data: Vec<PathBuf>,
    /// Never download
    #[arg(long)]
    offline: bool,
    /// Make downloads over 1 GB without asking
    #[arg(long)]
    yes: bool,
}

impl Fetching {
    pub fn options(self, out: PathBuf) -> Options {
        let mut options = Options::new(out);
        options.data = self.data;
        options.offline = self.offline;
        options.consent = if self.yes { |_, _| true } else { ask };
        options
    }
}

impl Sources {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let recipe = Recipe::load(&self.recipe, &self.set)?;
        let options = self.fetching.options(PathBuf::new());
        let files =
            with_progress(|listener| marchland_build::source_files(&recipe, &options, self.download, listener))?;
        output.report(&json!({ "sources": files }), |out| {
            for file in &files {
                let size = file.bytes.map_or(String::new(), |bytes| DecimalBytes(bytes).to_string());
                let pin: String = file.sha256.as_deref().unwrap_or("no pin").chars().take(12).collect();
                let state = if file.is_at_hand { "at hand" } else { "missing" };
                writeln!(out, "{:<20}{:<23}{size:>10}  {pin:<13}{state}  {}", file.source, file.licence, file.address)?;
            }
            Ok(())
        })
    }
}
