//! `marchland apply`

use std::io::{self, Write};
use std::path::PathBuf;

use marchland_build::{Applied, Destination, Options, Recipe};
use marchland_package::words::counted;

use super::Force;
use crate::output::Output;
use crate::progress::with_progress;

const EXAMPLES: &str = "\
Examples:
  marchland apply map.toml --dry-run       show the diff
  marchland apply map.toml                 change the mod, and take the edits out of the recipe
  marchland apply map.toml --undo          take the last change back
  marchland apply map.toml --out changes   write only the changed files, elsewhere";

/// Write a recipe's edits into the mod that it started from
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Apply {
    /// A .toml file that `init --from MOD` wrote
    #[arg(value_hint = clap::ValueHint::FilePath)]
    recipe: String,
    /// Show the diff, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Write only the changed files, into this folder, and leave the mod and the recipe alone
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Put the mod and the recipe back as they were before the last apply
    #[arg(long, conflicts_with_all = ["dry_run", "out", "is_given"])]
    undo: bool,
    #[command(flatten)]
    force: Force,
}

impl Apply {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let recipe = Recipe::load(&self.recipe, &[])?;
        let mut options = Options::new(self.out.clone().unwrap_or_default());
        options.force = self.force.is_given;
        if self.undo {
            let undone = marchland_build::undo(&recipe, &options)?;
            return output.report(&undone, |out| {
                for line in &undone.summary {
                    writeln!(out, "Undone: {line}")?;
                }
                let edits = match &undone.former_recipe {
                    None => "has the edits again".into(),
                    Some(path) => format!("has changed since, so those edits are in {}", path.display()),
                };
                writeln!(out, "Put {} back. {} {edits}.", counted(undone.files.len(), "file"), self.recipe)
            });
        }
        let destination = match &self.out {
            _ if self.dry_run => Destination::Nowhere,
            Some(_) => Destination::Aside,
            None => Destination::Mod,
        };
        let applied = with_progress(|listener| marchland_build::apply(&recipe, destination, &options, listener))?;
        output.report(&applied, |out| self.describe(&applied, out))
    }

    fn describe(&self, applied: &Applied, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", applied.diff.as_deref().unwrap_or_default())?;
        for line in &applied.summary {
            writeln!(out, "{line}")?;
        }
        for file in &applied.files {
            writeln!(out, "  {:<8}{}", file.outcome, file.path)?;
        }
        if !applied.notes.is_empty() {
            writeln!(out, "To look at:")?;
        }
        for note in &applied.notes {
            writeln!(out, "  {note}")?;
        }
        let files = counted(applied.files.len(), "file");
        let folder = applied.folder.file_name().map_or("the mod".into(), |_| applied.folder.display().to_string());
        match &self.out {
            _ if applied.files.is_empty() && !applied.notes.is_empty() => writeln!(out, "No file of {folder} changes."),
            _ if applied.files.is_empty() => writeln!(out, "{folder} is as the recipe says already."),
            _ if self.dry_run => writeln!(out, "Would change {files} of {folder}. Nothing was written."),
            Some(aside) => {
                writeln!(out, "Wrote {files} to {}. The mod and the recipe are as they were.", aside.display())
            }
            None => {
                writeln!(out, "Changed {files} of {folder}. To take it back: marchland apply {} --undo", self.recipe)
            }
        }
    }
}
