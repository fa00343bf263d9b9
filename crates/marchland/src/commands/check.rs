//! `marchland check`

use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use marchland_map::Package;
use serde::Serialize;
use serde_json::json;

use crate::output::{Output, counted};

const EXAMPLES: &str = "\
Examples:
  marchland check out/world         a package
  marchland check mod/mine --json   a mod, for a script to read";

/// List every fault of a package or a game's mod, with its place; exit 1 if there is one
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// The folder of the package or mod
    package: PathBuf,
}

impl Check {
    pub fn run(self, output: Output) -> anyhow::Result<ExitCode> {
        if let Some(game) = marchland_mods::detect(&self.package) {
            return report(&marchland_mods::check(&self.package, game)?, "the mod", output);
        }
        let package = Package::open(&self.package)?;
        report(&package.check()?, &counted(package.map.locations.len(), "location"), output)
    }
}

fn report(faults: &[impl Serialize + Display], subject: &str, output: Output) -> anyhow::Result<ExitCode> {
    output.report(&json!({ "faults": faults }), |out| {
        faults.iter().try_for_each(|fault| writeln!(out, "{fault}"))?;
        let found = if faults.is_empty() { "No faults".into() } else { counted(faults.len(), "fault") };
        writeln!(out, "{found} in {subject}")
    })?;
    Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
