//! `marchland check`

use std::path::PathBuf;
use std::process::ExitCode;

use marchland_map::Package;
use serde_json::json;

use crate::output::{Output, counted};

/// List every fault of a package, with its place; exit 1 if there is one
#[derive(Debug, clap::Args)]
pub struct Check {
    /// The package's folder
    package: PathBuf,
}

impl Check {
    pub fn run(self, output: Output) -> anyhow::Result<ExitCode> {
        let package = Package::open(&self.package)?;
        let faults = package.check()?;
        output.report(&json!({ "faults": faults }), |out| {
            faults.iter().try_for_each(|fault| writeln!(out, "{fault}"))?;
            let found = if faults.is_empty() { "No faults".into() } else { counted(faults.len(), "fault") };
            writeln!(out, "{found} in {}", counted(package.map.locations.len(), "location"))
        })?;
        Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
