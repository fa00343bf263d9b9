//! `marchland inspect`

use std::io::{self, Write};
use std::path::PathBuf;

use marchland_package::{Edge, Location, Map, Package};
use serde_json::{Value, json};

use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  marchland inspect out/world Paris        by name or key
  marchland inspect out/world 2.35,48.86   by longitude and latitude";

/// Show a location's record and neighbours
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Inspect {
    /// The package's folder
    package: PathBuf,
    /// A key, a name, or LON,LAT
    #[arg(allow_hyphen_values = true)]
    place: String,
}

impl Inspect {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let package = Package::open(&self.package)?;
        let (map, location) = (&package.map, super::locate(&package, &self.place)?);
        let links: Vec<_> =
            map.edges.iter().filter_map(|edge| Some((edge, map.location(edge.other(location.id)?)?))).collect();

        let record = map.record(location);
        let neighbours: Vec<_> =
            links.iter().map(|(edge, other)| json!({ "key": other.key, "name": other.name, "edge": edge })).collect();
        let data = json!({ "location": record, "groups": map.groups_of(location).collect::<Vec<_>>(), "neighbours": neighbours });
        output.report(&data, |out| {
            writeln!(out, "{}", location.name)?;
            let columns = Location::COLUMNS.into_iter().chain(location.extra.keys().map(String::as_str));
            for column in columns.filter(|column| !["name", "parent"].contains(column)) {
                match &record[column] {
                    Value::Null => {}
                    Value::String(text) if text.is_empty() => {}
                    Value::String(text) => writeln!(out, "  {column:<22}{text}")?,
                    other => writeln!(out, "  {column:<22}{other}")?,
                }
            }
            map.groups_of(location)
                .try_for_each(|group| writeln!(out, "  {:<22}{} ({})", group.level, group.name, group.key))?;
            writeln!(out, "Neighbours")?;
            links.iter().try_for_each(|(edge, other)| describe_link(map, edge, other, out))
        })
    }
}

fn describe_link(map: &Map, edge: &Edge, other: &Location, out: &mut dyn Write) -> io::Result<()> {
    let notes = [
        Some(edge.name.clone()).filter(|name| !name.is_empty()),
        edge.via.and_then(|via| map.location(via)).map(|via| format!("through {}", via.name)),
        edge.river.map(|size| format!("over a river of size {size}")),
        (!edge.waterway.is_empty()).then(|| format!("along the {}", edge.waterway)),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!(", {note}")).collect();
    writeln!(out, "  {:<7}{:>6.0} km  {} ({}){notes}", edge.kind, edge.distance_km, other.name, other.key)
}
