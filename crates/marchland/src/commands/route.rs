//! `marchland route`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use marchland_map::{Board, LocationRef, RouteRules, Step};
use marchland_package::words::{counted, grouped};
use marchland_package::{EdgeKind, Kind, Package, Road, fold};
use serde::Serialize;

use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  marchland route out/world Paris Rome --by land                 a march
  marchland route out/world Paris Rome --by land --roads         the same, keeping to the roads
  marchland route out/world Lisbon Mumbai --by sea --open Suez   a voyage through a canal";

/// Find the shortest way between two locations, with each leg and what it crosses
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Route {
    /// The package's folder
    package: PathBuf,
    /// A key, a name, or LON,LAT
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// A key, a name, or LON,LAT
    #[arg(allow_hyphen_values = true)]
    to: String,
    /// Keep to one of them [default: use both]
    #[arg(long)]
    by: Option<Way>,
    /// Prefer roads, and the larger to the smaller
    #[arg(long)]
    roads: bool,
    /// Open a canal, such as Suez; all are closed otherwise
    #[arg(long, value_name = "NAME")]
    open: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Way {
    /// Over borders and straits
    Land,
    /// From coast to coast
    Sea,
}

impl Route {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let package = Package::open(&self.package)?;
        let board = Board::from_bytes(package.map.to_tables_bin()?)?;
        let open: Vec<_> = self.open.iter().map(|name| find_canal(&board, name)).collect::<Result<_, _>>()?;
        let rules = self.rules();
        let end = |place: &str| {
            let location = board.location(super::locate(&package, place)?.id).context("it is not in the tables")?;
            let end = rules.usable_end(&board, location)?;
            if end != location {
                eprintln!(
                    "warning: {} is inland, so the route uses the nearest coast, at {}",
                    location.name(),
                    end.name()
                );
            }
            anyhow::Ok(end)
        };
        let ends = [end(&self.from)?, end(&self.to)?];

        let roads = package.roads()?;
        if self.roads && roads.is_empty() {
            eprintln!("warning: this map has no roads to prefer");
        }

        let steps = rules.find(&board, ends, |canal| open.contains(&canal));
        let steps = steps.map_err(|none| anyhow!("{none}{}", none.canal().map_or("", |_| ": see --open")))?;
        let legs: Vec<_> = steps.into_iter().map(|step| Leg::new(step, &roads)).collect();
        let distance_km = total_km(legs.iter());
        let road_km = total_km(legs.iter().filter(|leg| leg.road.is_some()));
        let journey = Journey { from: ends[0].into(), to: ends[1].into(), by: self.by, distance_km, road_km, legs };
        output.report(&journey, |out| journey.describe(out))
    }

    fn rules(&self) -> RouteRules {
        let way = self.by.map(|way| match way {
            Way::Land => marchland_map::Way::Land,
            Way::Sea => marchland_map::Way::Sea,
        });
        RouteRules::by(way).preferring_roads(self.roads)
    }
}

/// To the metre.
fn total_km<'a>(legs: impl Iterator<Item = &'a Leg<'a>>) -> f64 {
    (legs.fold(0.0, |km, leg| km + leg.distance_km) * 1e3).round() / 1e3
}

/// The canal with a name, whatever its case, and with or without the word "canal".
fn find_canal<'a>(board: &'a Board, wanted: &str) -> anyhow::Result<&'a str> {
    let bare = |name: &str| fold(name).split('_').filter(|&word| word != "canal").collect::<String>();
    let canals = board.edges().filter(|edge| edge.kind() == EdgeKind::Canal);
    let names: Vec<_> = canals.filter_map(|edge| edge.name()).collect();
    names.iter().copied().find(|name| bare(name) == bare(wanted)).with_context(|| match names[..] {
        [] => format!("no canal is named `{wanted}`; this map has none"),
        _ => format!("no canal is named `{wanted}`; this map has {}", names.join(", ")),
    })
}

#[derive(Serialize)]
struct Journey<'a> {
    from: Place<'a>,
    to: Place<'a>,
    by: Option<Way>,
    distance_km: f64,
    road_km: f64,
    legs: Vec<Leg<'a>>,
}

impl Journey<'_> {
    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let (km, legs) = (grouped(self.distance_km.round() as u64), counted(self.legs.len(), "leg"));
        writeln!(out, "{} to {}: {km} km in {legs}", self.from.name, self.to.name)?;
        for leg in &self.legs {
            let Place { name, key, .. } = leg.to;
            writeln!(out, "  {:>5.0} km  {name} ({key}){}{}", leg.distance_km, leg.crossing(), leg.road())?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Place<'a> {
    id: u32,
    key: &'a str,
    name: &'a str,
    kind: Kind,
}

impl<'a> From<LocationRef<'a>> for Place<'a> {
    fn from(location: LocationRef<'a>) -> Self {
        Self { id: location.id(), key: location.key(), name: location.name(), kind: location.kind() }
    }
}

#[derive(Serialize)]
struct Leg<'a> {
    from: Place<'a>,
    to: Place<'a>,
    kind: EdgeKind,
    distance_km: f64,
    name: Option<&'a str>,
    via: Option<Place<'a>>,
    river: Option<u8>,
    waterway: Option<&'a str>,
    road: Option<u8>,
    road_name: Option<&'a str>,
}

impl<'a> Leg<'a> {
    fn new(step: Step<'a>, roads: &'a [Road]) -> Self {
        let edge = step.edge();
        // The edge's own name may be that of a strait or a pass.
        let ends = edge.ends().map(LocationRef::id);
        let course = edge.road().and_then(|_| roads.iter().find(|road| [road.a, road.b] == ends));
        Self {
            from: step.from().into(),
            to: step.to().into(),
            kind: edge.kind(),
            distance_km: edge.distance_km(),
            name: edge.name(),
            via: edge.via().map(Place::from),
            river: edge.river(),
            waterway: edge.waterway(),
            road: edge.road(),
            road_name: course.map(|road| road.name.as_str()).filter(|name| !name.is_empty()),
        }
    }

    /// The road that it follows, as the end of a line.
    fn road(&self) -> String {
        match (self.road_name, self.road) {
            (Some(name), _) => format!(", by road: {name}"),
            (None, Some(size)) => format!(", by a road of size {size}"),
            (None, None) => String::new(),
        }
    }

    /// What it crosses, as the end of a line.
    fn crossing(&self) -> String {
        match (self.kind, self.waterway, self.river) {
            (EdgeKind::Border, ..) if self.from.kind != self.to.kind => {
                if self.to.kind == Kind::Land { ", landing" } else { ", putting to sea" }.into()
            }
            (EdgeKind::Border, ..) if self.name == Some(self.to.name) => ", a pass".into(),
            (EdgeKind::Border, Some(river), _) => format!(", over the {river}"),
            (EdgeKind::Border, None, Some(size)) => format!(", over a river of size {size}"),
            (EdgeKind::Border, None, None) => String::new(),
            (kind, ..) => {
                let name = self.name.or(self.via.as_ref().map(|via| via.name));
                format!(", by {kind}{}", name.map(|name| format!(": {name}")).unwrap_or_default())
            }
        }
    }
}
