//! `marchland build`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use marchland_build::{Recipe, Summary};
use marchland_package::words::{counted, grouped};

use super::Force;
use super::sources::Fetching;
use crate::output::Output;
use crate::progress::with_progress;

/// Build a map package from a recipe
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Build {
    /// A .toml file, or the name of a preset
    #[arg(default_value = "world", value_hint = clap::ValueHint::FilePath)]
    recipe: String,
    /// The package's folder [default: out/RECIPE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Override one key of the recipe; the value is TOML, or a bare word
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The ledger of keys [default: RECIPE.ledger.csv beside the recipe; none for a preset]
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,
    #[command(flatten)]
    fetching: Fetching,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Neither read nor write cached results
    #[arg(long)]
    no_cache: bool,
    /// Also report the time of each stage
    #[arg(long)]
    timings: bool,
}

const EXAMPLES: &str = "\
Examples:
  marchland build                              today's Earth, in out/world
  marchland build world-1337 --set year=1066   another year
  marchland build my.toml --out game/map       a recipe of your own";

impl Build {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let recipe = Recipe::load(&self.recipe, &self.set)?;
        let mut options = self.fetching.options(self.out.unwrap_or_else(|| default_folder(&recipe)));
        options.ledger = self.ledger;
        options.no_cache = self.no_cache;
        options.force = self.force.is_given;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build()?;

        let summary = pool.install(|| with_progress(|listener| marchland_build::build(&recipe, &options, listener)))?;
        output.report(&summary, |out| describe(&summary, recipe.name(), self.timings, out))
    }
}

pub fn default_folder(recipe: &Recipe) -> PathBuf {
    Path::new("out").join(recipe.name())
}

fn describe(summary: &Summary, name: &str, timings: bool, out: &mut dyn Write) -> io::Result<()> {
    let seconds: f64 = summary.stages.iter().map(|stage| stage.seconds).sum();
    let [width, height] = summary.size.map(grouped);
    writeln!(out, "Built {name} in {seconds:.1} s, {width} × {height} pixels")?;
    let [land, impassable, sea, lake] = [summary.land, summary.impassable, summary.sea, summary.lake].map(grouped);
    writeln!(out, "  locations  {land} land ({impassable} impassable), {sea} sea, {lake} lake")?;
    let groups: Vec<_> = summary.groups.iter().map(|(level, count)| counted(*count, level)).collect();
    let edges: Vec<_> = summary.edges.iter().map(|(kind, count)| counted(*count, kind.as_str())).collect();
    let start = [(summary.factions, "faction"), (summary.ports, "port"), (summary.roads, "road link")];
    let start: Vec<_> = start.into_iter().filter(|it| it.0 > 0).map(|(count, what)| counted(count, what)).collect();
    let lists = [("groups", groups), ("links", edges), ("start", start)];
    for (heading, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        writeln!(out, "  {heading:<11}{}", list.join(", "))?;
    }
    if summary.population > 0 {
        writeln!(out, "  people     {}", grouped(summary.population))?;
    }
    if let Some(value) = &summary.value {
        let [low, median, high] = value.percentiles;
        writeln!(out, "  value      p10 {low:.2}, median {median:.2}, p90 {high:.2}, cv {:.2}", value.cv)?;
        for (heading, regions) in [("richest", &value.richest), ("poorest", &value.poorest)] {
            let regions: Vec<_> = regions.iter().map(|(name, value)| format!("{name} {value:.2}")).collect();
            writeln!(out, "  {heading:<11}{}", regions.join(", "))?;
        }
    }
    for stage in summary.stages.iter().filter(|_| timings) {
        writeln!(out, "  {:>7.2} s  {}", stage.seconds, stage.stage)?;
    }
    writeln!(out, "Open {}", summary.folder.join("preview.png").display())
}
