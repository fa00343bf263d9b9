//! `marchland inspect`

use std::io::{self, Write};
use std::path::PathBuf;

use marchland_package::{Edge, EdgeKind, Location, Map, Package};
use serde_json::{Value, json};

use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  marchland inspect out/world Paris        by name or key
  marchland inspect out/world 2.35,48.86   by longitude and latitude
  marchland inspect out/map 412            by a mod's number, or a colour like x30A050";

/// Show a location's record and neighbours
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Inspect {
    /// The package's folder
    package: PathBuf,
    /// A key, a name, LON,LAT, a serial or a painted colour
    #[arg(allow_hyphen_values = true)]
    place: String,
}

impl Inspect {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let package = Package::open(&self.package)?;
        let map = &package.map;
        let location = super::locate(&package, &self.place)?;
        let links: Vec<_> =
            map.edges.iter().filter_map(|edge| Some((edge, map.location(edge.other(location.id)?)?))).collect();

        let neighbours: Vec<_> =
            links.iter().map(|(edge, other)| json!({ "key": other.key, "name": other.name, "edge": edge })).collect();
        let data = json!({
            "location": map.record(location),
            "groups": map.groups_of(location).collect::<Vec<_>>(),
            "faction": map.faction(&location.faction).map(|faction| map.faction_record(faction)),
            "neighbours": neighbours,
        });
        output.report(&data, |out| {
            describe_location(map, location, out)?;
            writeln!(out, "Neighbours")?;
            links.iter().try_for_each(|(edge, other)| describe_link(map, edge, other, out))
        })
    }
}

fn describe_location(map: &Map, location: &Location, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", location.name)?;
    let record = map.record(location);
    for column in Location::COLUMNS.into_iter().chain(location.extra.keys().map(String::as_str)) {
        let text = match (column, &record[column]) {
            ("name" | "parent" | "port_lon" | "port_lat", _) | (_, Value::Null) => None,
            ("faction", _) => describe_faction(map, location),
            ("port", _) => describe_port(map, location),
            (_, Value::String(text)) => Some(text.clone()).filter(|text| !text.is_empty()),
            (_, other) => Some(other.to_string()),
        };
        if let Some(text) = text {
            writeln!(out, "  {column:<22}{text}")?;
        }
    }
    map.groups_of(location).try_for_each(|group| writeln!(out, "  {:<22}{} ({})", group.level, group.name, group.key))
}

fn describe_faction(map: &Map, location: &Location) -> Option<String> {
    let faction = map.faction(&location.faction)?;
    let capital = if faction.capital == location.key { "here" } else { &faction.capital };
    Some(format!("{}, {}, whose capital is {capital}", faction.key, faction.colour))
}

fn describe_port(map: &Map, location: &Location) -> Option<String> {
    let [lon, lat] = location.harbour()?;
    Some(match map.locations.iter().find(|water| water.key == location.port) {
        Some(water) => format!("at {lon},{lat}, on {} ({})", water.name, water.key),
        None => format!("at {lon},{lat}"),
    })
}

fn describe_link(map: &Map, edge: &Edge, other: &Location, out: &mut dyn Write) -> io::Result<()> {
    let way = if edge.kind == EdgeKind::Border { "road" } else { "ferry" };
    let notes = [
        edge.is_closed().then(|| "closed".into()),
        Some(edge.name.clone()).filter(|name| !name.is_empty()),
        edge.road.map(|size| format!("by a {way} of size {size}")),
        edge.via.and_then(|via| map.location(via)).map(|via| format!("through {}", via.name)),
        edge.river.map(|size| format!("over a river of size {size}")),
        (!edge.waterway.is_empty()).then(|| format!("along the {}", edge.waterway)),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!(", {note}")).collect();
    writeln!(out, "  {:<7}{:>6.0} km  {} ({}){notes}", edge.kind, edge.distance_km, other.name, other.key)
}
