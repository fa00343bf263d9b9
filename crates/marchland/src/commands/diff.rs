//! `marchland diff`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use marchland_package::{Changes, FolderWriter, Guard, Package};

use super::Force;
use crate::output::{Output, grouped};

/// How many of each kind of change are listed for a person.
const LISTED: usize = 20;

const EXAMPLES: &str = "\
Examples:
  marchland diff out/atlas out/next                 the keys that came, went or changed
  marchland diff out/atlas out/next --out changes   also a picture, and each key's successors";

/// Show what a rebuild changed
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Diff {
    /// The earlier package
    old: PathBuf,
    /// The later package
    new: PathBuf,
    /// Also write diff.png, and successors.csv for migrating saves, in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Diff {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let (old, new) = (Package::open(&self.old)?, Package::open(&self.new)?);
        let changes = marchland_package::diff(&old, &new)?;
        if let Some(out) = &self.out {
            let guard = self.force.guard(&[&self.old, &self.new]).sparing(old.paths().chain(new.paths()));
            write_files(&changes, out, &guard)?;
        }
        output.report(&changes, |out| describe(&changes, out))
    }
}

fn write_files(changes: &Changes, out: &Path, guard: &Guard) -> anyhow::Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["old", "new", "share"])?;
    for (old, heirs) in &changes.successors {
        heirs.iter().try_for_each(|(new, share)| table.serialize((old, new, share)))?;
    }
    let writer = FolderWriter::new(out, guard)?;
    writer.add("diff.png", &changes.picture)?;
    writer.add("successors.csv", &table.into_inner()?)?;
    Ok(writer.commit_as("diff", &[])?)
}

fn describe(changes: &Changes, out: &mut dyn Write) -> io::Result<()> {
    let arrows = |rows: &[[String; 3]]| rows.iter().map(|[key, old, new]| format!("{key}: {old} → {new}")).collect();
    let with_heirs = |key: &String| {
        let heirs: Vec<_> = changes.successors[key]
            .iter()
            .take(3)
            .map(|(heir, share)| format!("{heir} {:.0}%", 100.0 * share))
            .collect();
        if heirs.is_empty() { key.clone() } else { format!("{key} → {}", heirs.join(", ")) }
    };
    let sections: [(&str, Vec<String>); 5] = [
        ("added", changes.added.clone()),
        ("retired", changes.retired.iter().map(with_heirs).collect()),
        ("reshaped", changes.reshaped.clone()),
        ("renamed", arrows(&changes.renamed)),
        ("regrouped", arrows(&changes.regrouped)),
    ];
    if sections.iter().all(|(_, lines)| lines.is_empty()) {
        return writeln!(out, "No location was added, retired, reshaped, renamed or regrouped");
    }
    for (heading, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        writeln!(out, "{} {heading}", grouped(lines.len()))?;
        lines.iter().take(LISTED).try_for_each(|line| writeln!(out, "  {line}"))?;
        if lines.len() > LISTED {
            writeln!(out, "  and more, which --json lists")?;
        }
    }
    Ok(())
}
