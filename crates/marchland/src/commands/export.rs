//! `marchland export`

use std::path::PathBuf;

use marchland_map::Package;
use serde_json::json;

use crate::output::Output;

/// Write a package in the form that an engine, a game or another tool reads
#[derive(Debug, clap::Args)]
pub struct Export {
    /// The package's folder
    package: PathBuf,
    /// What to write
    #[arg(long, value_name = "TARGET")]
    to: Target,
    /// The folder to write it in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    /// A Godot 4 project: the add-on, the map and a demo
    Godot,
}

impl Export {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let (package, out) = (Package::open(&self.package)?, &self.out);
        match self.to {
            Target::Godot => marchland_godot::export(&package, out)?,
        }
        let data = json!({ "target": self.to, "folder": out.display().to_string() });
        output.report(&data, |text| writeln!(text, "Wrote {}", out.display()))
    }
}
