//! `marchland diff`

use std::cmp::Reverse;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use marchland_package::words::{counted, grouped};
use marchland_package::{
    Changes, FactionChanges, FolderWriter, GroupChange, GroupSize, Guard, Handover, LevelChanges, NetworkChanges,
    Package,
};

use super::Force;
use crate::output::{Output, first_few};

/// How many of each kind of change are listed for a person.
const LISTED: usize = 20;
/// How many keys are named on one line.
const NAMED: usize = 3;

const EXAMPLES: &str = "\
Examples:
  marchland diff out/atlas out/next                 the locations, groups and factions that came, went or changed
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
        for (new, share) in heirs {
            table.serialize((old, new, share))?;
        }
    }
    let writer = FolderWriter::new(out, guard)?;
    writer.add("diff.png", &changes.picture)?;
    writer.add("successors.csv", &table.into_inner()?)?;
    Ok(writer.commit_as("diff", &[])?)
}

fn describe(changes: &Changes, out: &mut dyn Write) -> io::Result<()> {
    let with_heirs = |key: &String| {
        let heirs: Vec<_> = changes.successors[key]
            .iter()
            .take(NAMED)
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
    let mut levels = changes.levels.iter().filter(|level| !level.is_empty()).peekable();
    if sections.iter().all(|(_, lines)| lines.is_empty()) && levels.peek().is_none() {
        writeln!(out, "No location or group was added, retired, reshaped, renamed or regrouped")?;
    }
    for (heading, lines) in &sections {
        list(heading, lines, "", out)?;
    }
    for level in levels {
        describe_level(level, out)?;
    }
    describe_factions(&changes.factions, out)?;
    describe_network(&changes.network, out)
}

fn describe_level(changes: &LevelChanges, out: &mut dyn Write) -> io::Result<()> {
    let LevelChanges { level, moved_locations, .. } = changes;
    match moved_locations {
        0 => writeln!(out, "Level {level}:")?,
        _ => writeln!(out, "Level {level}: {} in another {level}", counted(*moved_locations, "location"))?,
    }
    let arrow = |it: &GroupChange| (format!("{}: {} → {}", it.key, it.old, it.new), it.locations);
    list("added", &sizes(&changes.added), "  ", out)?;
    list("retired", &sizes(&changes.retired), "  ", out)?;
    list("renamed", &largest_first(changes.renamed.iter().map(arrow)), "  ", out)?;
    list("regrouped", &largest_first(changes.regrouped.iter().map(arrow)), "  ", out)
}

fn describe_factions(changes: &FactionChanges, out: &mut dyn Write) -> io::Result<()> {
    if *changes == FactionChanges::default() {
        return Ok(());
    }
    match changes.handovers.iter().map(|handover| handover.locations.len()).sum() {
        0 => writeln!(out, "Factions:")?,
        count => writeln!(out, "Factions: {} changed hands", counted(count, "location"))?,
    }
    let handover = |Handover { from, to, locations, .. }: &Handover| {
        let [from, to] = [from, to].map(|key| if key.is_empty() { "nobody" } else { key });
        format!("{from} → {to}: {}", first_few(locations, NAMED))
    };
    let handovers: Vec<String> = changes.handovers.iter().map(handover).collect();
    list("added", &sizes(&changes.added), "  ", out)?;
    list("retired", &sizes(&changes.retired), "  ", out)?;
    list("renamed", &arrows(&changes.renamed), "  ", out)?;
    list("recoloured", &arrows(&changes.recoloured), "  ", out)?;
    list("with another capital", &arrows(&changes.capitals), "  ", out)?;
    list(if handovers.len() == 1 { "handover" } else { "handovers" }, &handovers, "  ", out)
}

/// Roads and ports follow from the rest and move by the hundred, so they are only counted.
fn describe_network(changes: &NetworkChanges, out: &mut dyn Write) -> io::Result<()> {
    let NetworkChanges { roads, ports, closed, .. } = changes;
    for (heading, added, removed) in [
        ("Links with a road", roads.added.len(), roads.removed.len()),
        ("Ports", ports.added.len(), ports.removed.len()),
    ] {
        if added + removed > 0 {
            writeln!(out, "{heading}: {} added, {} removed", grouped(added), grouped(removed))?;
        }
    }
    if closed.added.len() + closed.removed.len() > 0 {
        writeln!(out, "Borders:")?;
    }
    let between = |links: &[[String; 2]]| links.iter().map(|ends| ends.join(" – ")).collect::<Vec<_>>();
    list("closed", &between(&closed.added), "  ", out)?;
    list("no longer closed", &between(&closed.removed), "  ", out)
}

fn arrows(rows: &[[String; 3]]) -> Vec<String> {
    rows.iter().map(|[key, old, new]| format!("{key}: {old} → {new}")).collect()
}

fn sizes(groups: &[GroupSize]) -> Vec<String> {
    largest_first(groups.iter().map(|it| (it.key.clone(), it.locations)))
}

/// A line for each change and the count of locations that it carries, so that a long list is cut at the least.
fn largest_first(changes: impl Iterator<Item = (String, usize)>) -> Vec<String> {
    let mut changes: Vec<_> = changes.collect();
    changes.sort_by_key(|&(_, locations)| Reverse(locations));
    changes.into_iter().map(|(what, locations)| format!("{what} ({})", counted(locations, "location"))).collect()
}

fn list(heading: &str, lines: &[String], indent: &str, out: &mut dyn Write) -> io::Result<()> {
    if !lines.is_empty() {
        writeln!(out, "{indent}{} {heading}", grouped(lines.len()))?;
    }
    for line in lines.iter().take(LISTED) {
        writeln!(out, "{indent}  {line}")?;
    }
    if lines.len() > LISTED {
        writeln!(out, "{indent}  and more, which --json lists")?;
    }
    Ok(())
}
