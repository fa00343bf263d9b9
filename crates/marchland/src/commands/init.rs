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
    /// The file to write; it must not exist
    #[arg(long, value_name = "FILE", default_value = "map.toml")]
    out: PathBuf,
}

fn presets() -> String {
    Preset::ALL
        .iter()
        .fold("Presets:".into(), |list, preset| format!("{list}\n  {:<13}{}", preset.name, preset.summary()))
}

impl Init {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let (text, path) = (marchland_build::starter(&self.preset)?, self.out.display());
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
