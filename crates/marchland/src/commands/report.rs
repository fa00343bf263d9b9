//! `marchland report`

mod table;

use std::io::{self, Write};
use std::path::PathBuf;

use marchland_package::Package;
use marchland_package::words::{counted, grouped};
use marchland_scenario::report::{self, Chokepoint, Tally};

use self::table::Table;
use crate::output::{Output, first_few};

/// How many rows of each table, and how many keys of each list, are shown without `--all`.
const LEADING_ROWS: usize = 12;
const LEADING_KEYS: usize = 4;

const EXAMPLES: &str = "\
Examples:
  marchland report out/classic-42              the starts, chokepoints, dead ends and gates
  marchland report out/world --level region    the gates of each region
  marchland report out/world --json            every row, for a script";

/// Show what a map is balanced by: each faction's land and room to grow, chokepoints, dead ends and gates
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Report {
    /// The package's folder
    package: PathBuf,
    /// The level of groups whose gates are listed [default: continent, or else the top level]
    #[arg(long, value_name = "LEVEL")]
    level: Option<String>,
    /// Show every row, and not only the leading ones
    #[arg(long)]
    all: bool,
}

impl Report {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let map = Package::open(&self.package)?.map;
        let levels = &map.manifest.levels;
        if let Some(level) = self.level.as_ref().filter(|level| !levels.contains(level)) {
            let known = if levels.is_empty() { "no groups".into() } else { levels.join(", ") };
            anyhow::bail!("there is no level `{level}`; this map has {known}");
        }
        let report = report::Report::of(&map, self.level.as_deref());
        output.report(&report, |out| Page { report: &report, is_whole: self.all }.write(&map.manifest.name, out))
    }
}

/// A report as text. It gives keys and not names, since a recipe and `inspect` take those.
struct Page<'a> {
    report: &'a report::Report,
    is_whole: bool,
}

impl Page<'_> {
    fn write(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        let report::Report { land, landmasses, chokepoints, .. } = self.report;
        let locations = counted(land.locations as usize, "passable location");
        let pieces = counted(*landmasses, "piece");
        writeln!(
            out,
            "{name}: {locations} in {pieces}, {} km², {} people",
            short(land.area_km2),
            short(land.population)
        )?;

        let tables = [
            self.starts(),
            self.factions(),
            self.chokepoints("Chokepoints: locations whose loss parts the land", &chokepoints.locations),
            self.chokepoints("Chokepoints: links whose loss parts the land", &chokepoints.links),
            self.narrows(),
            self.dead_ends(),
            self.continents(),
        ];
        let most = if self.is_whole { usize::MAX } else { LEADING_ROWS };
        for table in tables.iter().filter(|table| !table.is_empty()) {
            table.write(most, out)?;
        }
        let empty: Vec<&str> = [
            ("factions", self.report.starts.is_empty() && self.report.factions.is_empty()),
            ("chokepoints", chokepoints.locations.is_empty() && chokepoints.links.is_empty()),
            ("narrows", self.report.narrows.is_empty()),
            ("dead ends", self.report.dead_ends.is_empty()),
        ]
        .into_iter()
        .filter_map(|(what, is_empty)| is_empty.then_some(what))
        .collect();
        if !empty.is_empty() {
            writeln!(out, "\nThere are no {}.", empty.join(", no "))?;
        }
        Ok(())
    }

    fn starts(&self) -> Table {
        let rooms = || self.report.starts.iter().map(|start| start.standing.room.locations);
        let spread = rooms().fold(0.0, f64::max) / rooms().fold(f64::MAX, f64::min);
        let mut table = Table::new(format!("Starts: the most room is {spread:.2} times the least"));
        for start in &self.report.starts {
            let standing = &start.standing;
            table.row("start", &standing.key);
            table.text("capital", standing.capital.clone());
            self.add_tally(&mut table, &standing.land);
            table.figure("room", in_tenths(standing.room.locations));
            if self.report.land.population > 0.0 {
                table.figure("its people", short(standing.room.population));
            }
            table.figure("exits", grouped(start.exits));
            let rival = start.rivals.first().map(|it| format!("{}, {}", it.key, counted(it.steps.into(), "step")));
            table.text("nearest rival", rival.unwrap_or_default());
            table.text("neighbours", self.keys(&standing.neighbours));
        }
        table
    }

    fn factions(&self) -> Table {
        let mut table =
            Table::new("Factions: room is the land where each is nearer than any third, and free is nobody's");
        for faction in &self.report.factions {
            table.row("faction", &faction.key);
            self.add_tally(&mut table, &faction.land);
            table.figure("room", in_tenths(faction.room.locations));
            table.figure("free", in_tenths(faction.free_room.locations));
            table.text("neighbours", self.keys(&faction.neighbours));
        }
        table
    }

    fn chokepoints(&self, title: &str, chokepoints: &[Chokepoint]) -> Table {
        let mut table = Table::new(title);
        // One long isthmus would fill the page.
        let is_brief = !self.is_whole && chokepoints.len() > LEADING_ROWS;
        for chokepoint in chokepoints {
            if is_brief && chokepoint.is_sequel {
                table.skip_row();
                continue;
            }
            table.row("at", &chokepoint.at.join(" – "));
            table.figure("cuts off", grouped(chokepoint.cuts_off));
            if self.report.land.population > 0.0 {
                table.figure("people", short(chokepoint.cuts_off_population as f64));
            }
        }
        table
    }

    fn narrows(&self) -> Table {
        let mut table = Table::new("Narrows: short lines that many journeys cross");
        for narrows in &self.report.narrows {
            table.row("at", &narrows.at.join(" + "));
            table.figure("journeys", format!("{:.0}%", 100.0 * narrows.traffic));
            table.figure("way round", narrows.way_round.map_or("none".into(), |steps| counted(steps, "step")));
        }
        table
    }

    fn dead_ends(&self) -> Table {
        let mut table = Table::new("Dead ends: locations with one neighbour");
        for dead_end in &self.report.dead_ends {
            table.row("at", &dead_end.key);
            table.text("way out", dead_end.way_out.clone());
        }
        table
    }

    fn continents(&self) -> Table {
        let level = self.report.level.as_deref().unwrap_or_default();
        let mut table =
            Table::new(format!("Gates: locations with a link to another {level} (--level chooses the groups)"));
        for continent in &self.report.continents {
            let gates: Vec<String> = continent.gates.iter().map(|gate| gate.key.clone()).collect();
            table.row("group", &continent.key);
            self.add_tally(&mut table, &continent.land);
            table.figure("gates", grouped(gates.len()));
            table.text("at", self.keys(&gates));
        }
        table
    }

    /// A figure that the whole map lacks gets no column.
    fn add_tally(&self, table: &mut Table, tally: &Tally) {
        let all = &self.report.land;
        table.figure("land", grouped(tally.locations as u64));
        table.figure("km²", short(tally.area_km2));
        if all.population > 0.0 {
            table.figure("people", short(tally.population));
        }
        if all.value != 0.0 {
            table.figure("value", in_tenths(tally.value));
        }
        if all.ports > 0.0 {
            table.figure("ports", grouped(tally.ports as u64));
        }
    }

    fn keys(&self, keys: &[String]) -> String {
        first_few(keys, if self.is_whole { usize::MAX } else { LEADING_KEYS })
    }
}

fn in_tenths(figure: f64) -> String {
    format!("{figure:.1}")
}

/// In millions, from one million up.
fn short(figure: f64) -> String {
    if figure < 1e6 { grouped(figure.round() as u64) } else { format!("{:.1}M", figure / 1e6) }
}
