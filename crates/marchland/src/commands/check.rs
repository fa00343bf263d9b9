//! `marchland check`

use std::fmt::Display;
use std::path::PathBuf;
use std::process::ExitCode;

use marchland_package::{Fault, Package, Severity};
use serde::Serialize;
use serde_json::json;

use crate::output::{Output, counted};

const EXAMPLES: &str = "\
Examples:
  marchland check out/world         a package
  marchland check mod/mine --json   a mod, for a script to read";

/// List every fault of a package or a game's mod, with its place; exit 1 if one is an error
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// The folder of the package or mod
    package: PathBuf,
}

impl Check {
    pub fn run(self, output: Output) -> anyhow::Result<ExitCode> {
        if let Some(game) = marchland_mods::detect(&self.package) {
            let faults = marchland_mods::check(&self.package, game)?;
            return report(&faults, |fault| fault.severity, "the mod", output);
        }
        let package = Package::open(&self.package)?;
        report(&package.check()?, Fault::severity, &counted(package.map.locations.len(), "location"), output)
    }
}

fn report<F: Serialize + Display>(
    faults: &[F],
    severity: impl Fn(&F) -> Severity,
    subject: &str,
    output: Output,
) -> anyhow::Result<ExitCode> {
    let (errors, warnings): (Vec<&F>, Vec<&F>) = faults.iter().partition(|fault| severity(fault) == Severity::Error);
    output.report(&json!({ "faults": faults }), |out| {
        // The errors come last, where a long list leaves them in sight.
        for warning in &warnings {
            writeln!(out, "warning: {warning}")?;
        }
        for error in &errors {
            writeln!(out, "{error}")?;
        }
        let found = match (errors.len(), warnings.len()) {
            (0, 0) => "No faults".into(),
            (errors, 0) => counted(errors, "fault"),
            (0, warnings) => format!("No errors and {}", counted(warnings, "warning")),
            (errors, warnings) => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
        };
        writeln!(out, "{found} in {subject}")
    })?;
    Ok(if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
