//! `marchland init`

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use marchland_build::Preset;
use serde_json::json;

use crate::output::Output;

/// Write a short, commented recipe to start from
#[derive(Debug, clap::Args)]
#[command(after_help = presets())]
pub struct Init {
    /// The preset that the recipe extends
    #[arg(default_value = "world")]
    preset: String,
    /// Look at a file of your own, and write a recipe for it: shapes, towns, heights, a land mask or a painted map
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    from: Option<PathBuf>,
    /// The file to write; it must not exist
    #[arg(long, value_name = "FILE", default_value = "map.toml")]
    out: PathBuf,
}

const EXAMPLES: &str = "\
Examples:
  marchland init world-1836 --out my.toml   start from a preset
  marchland init --from provinces.bmp       start from a file";

fn presets() -> String {
    Preset::ALL.iter().fold(format!("{EXAMPLES}\n\nPresets:"), |list, preset| {
        format!("{list}\n  {:<13}{}", preset.name, preset.summary())
    })
}

impl Init {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let text = match &self.from {
            Some(file) => marchland_build::starter_from(file, self.out.parent().unwrap_or(&self.out))?,
            None => marchland_build::starter(&self.preset)?,
        };
        let path = self.out.display();
        let folder = self.out.parent().map_or(Ok(()), std::fs::create_dir_all);
        folder.and_then(|()| File::create_new(&self.out)?.write_all(text.as_bytes())).map_err(|error| {
            match error.kind() {
                ErrorKind::AlreadyExists => anyhow!("{path} exists already; choose another name with --out"),
                _ => anyhow!("{path}: {error}"),
            }
        })?;
        output.report(&json!({ "recipe": path.to_string() }), |out| {
            writeln!(out, "Wrote {path}. Edit it, then run: marchland build {path}")
        })
    }
}
