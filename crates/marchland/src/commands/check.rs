//! `marchland check`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;
use clap::error::ErrorKind;
use marchland_mods::{Fault, Game};
use marchland_package::words::{counted, grouped};
use marchland_package::{Package, Severity};
use serde::Serialize;
use serde_json::json;

use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  marchland check out/world                                   a package
  marchland check mod/mine --json                             a mod, for a script to read
  marchland check mod/mine --ignore unnamed,locator           without two rules
  marchland check mod/mine --ignore syntax:history/countries  without one rule in one folder";

/// List every fault of a package or a game's mod, with its place; exit 1 if one is an error
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// The folder of the package or mod
    package: PathBuf,
    /// Leave out a rule's faults in a mod, or only those in one of its files or folders
    #[arg(long, value_name = "RULE[:PATH]", value_delimiter = ',', value_parser = Exemption::parse)]
    ignore: Vec<Exemption>,
}

/// A rule that is not applied within a path.
#[derive(Debug, Clone)]
struct Exemption {
    rule: String,
    /// Empty for the whole mod.
    path: PathBuf,
}

#[derive(Debug, Clone, Copy, Default, Serialize)]
struct Tally {
    errors: usize,
    warnings: usize,
}

impl Check {
    pub fn run(self, output: Output) -> anyhow::Result<ExitCode> {
        if let Some(game) = marchland_mods::detect(&self.package) {
            return self.check_mod(game, output);
        }
        if ["descriptor.mod", ".metadata"].iter().any(|name| self.package.join(name).exists()) {
            bail!("{}: this mod has no map of its own, so there is nothing to check", self.package.display());
        }
        if !self.ignore.is_empty() {
            clap::Error::raw(ErrorKind::ArgumentConflict, "--ignore applies only to a mod\n").exit();
        }
        self.check_package(output)
    }

    fn check_package(&self, output: Output) -> anyhow::Result<ExitCode> {
        let package = Package::open(&self.package)?;
        let faults = package.check()?;
        let lines: Vec<_> = faults.iter().map(|fault| (fault.severity(), fault.to_string())).collect();
        let total = Tally::of(lines.iter().map(|line| line.0));
        output.report(&json!({ "faults": faults }), |out| {
            write_faults(out, lines)?;
            writeln!(out, "{} in {}", total.summary(), counted(package.map.locations.len(), "location"))
        })?;
        Ok(total.status())
    }

    fn check_mod(&self, game: Game, output: Output) -> anyhow::Result<ExitCode> {
        let is_ignored = |fault: &Fault| self.ignore.iter().any(|exemption| exemption.covers(fault));
        let (ignored, faults): (Vec<_>, Vec<_>) =
            marchland_mods::check(&self.package, game)?.into_iter().partition(is_ignored);
        let total = Tally::of(faults.iter().map(|fault| fault.severity));
        let mut counts: BTreeMap<&str, Tally> = BTreeMap::new();
        for fault in &faults {
            counts.entry(fault.rule).or_default().add(fault.severity);
        }

        let report = json!({ "game": game, "faults": faults, "counts": counts, "ignored": ignored.len() });
        output.report(&report, |out| {
            let lines = faults.iter().map(|fault| (fault.severity, format!("{fault} [{}]", fault.rule)));
            write_faults(out, lines.collect())?;
            write_counts(out, &counts)?;
            let aside =
                if ignored.is_empty() { String::new() } else { format!(", and {} ignored", grouped(ignored.len())) };
            writeln!(out, "{} in the mod{aside}", total.summary())
        })?;
        Ok(total.status())
    }
}

impl Exemption {
    fn parse(text: &str) -> Result<Self, String> {
        let (rule, path) = text.split_once(':').unwrap_or((text, ""));
        if !marchland_mods::rules().any(|known| known == rule) {
            return Err(format!("the rules are {}", Vec::from_iter(marchland_mods::rules()).join(", ")));
        }
        Ok(Self { rule: rule.into(), path: path.replace('\\', "/").into() })
    }

    fn covers(&self, fault: &Fault) -> bool {
        fault.rule == self.rule && Path::new(&fault.file).starts_with(&self.path)
    }
}

impl Tally {
    fn of(severities: impl Iterator<Item = Severity>) -> Self {
        let mut tally = Self::default();
        for severity in severities {
            tally.add(severity);
        }
        tally
    }

    fn add(&mut self, severity: Severity) {
        match severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
    }

    fn summary(self) -> String {
        match (self.errors, self.warnings) {
            (0, 0) => "No faults".into(),
            (errors, 0) => counted(errors, "fault"),
            (0, warnings) => format!("No errors and {}", counted(warnings, "warning")),
            (errors, warnings) => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
        }
    }

    fn status(self) -> ExitCode {
        if self.errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// The errors come last, where a long list leaves them in sight.
fn write_faults(out: &mut dyn Write, mut lines: Vec<(Severity, String)>) -> io::Result<()> {
    lines.sort_by_key(|line| line.0);
    for (severity, line) in lines {
        writeln!(out, "{}{line}", if severity == Severity::Warning { "warning: " } else { "" })?;
    }
    Ok(())
}

fn write_counts(out: &mut dyn Write, counts: &BTreeMap<&str, Tally>) -> io::Result<()> {
    if counts.is_empty() {
        return Ok(());
    }
    let cell = |count: usize| if count == 0 { String::new() } else { grouped(count) };
    writeln!(out, "\n{:>8} {:>8}  rule", "errors", "warnings")?;
    for (rule, tally) in counts {
        writeln!(out, "{:>8} {:>8}  {rule}", cell(tally.errors), cell(tally.warnings))?;
    }
    writeln!(out)
}
