//! A file for each command.

mod apply;
mod build;
mod check;
mod completions;
mod diff;
mod export;
pub mod init;
mod inspect;
mod report;
mod route;
mod schema;
mod sources;
pub mod view;

use std::path::Path;
use std::process::ExitCode;

use marchland_package::{Guard, Location, Map, Package, parse_point};

use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Build(build::Build),
    Init(init::Init),
    Check(check::Check),
    Inspect(inspect::Inspect),
    Route(route::Route),
    Report(report::Report),
    Diff(diff::Diff),
    Sources(sources::Sources),
    Schema(schema::Schema),
    View(view::View),
    Export(export::Export),
    Apply(apply::Apply),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, output: Output) -> anyhow::Result<ExitCode> {
        match self {
            Self::Build(command) => command.run(output)?,
            Self::Init(command) => command.run(output)?,
            Self::Check(command) => return command.run(output),
            Self::Inspect(command) => command.run(output)?,
            Self::Route(command) => command.run(output)?,
            Self::Report(command) => command.run(output)?,
            Self::Diff(command) => command.run(output)?,
            Self::Sources(command) => command.run(output)?,
            Self::Schema(command) => command.run()?,
            Self::View(command) => command.run(output)?,
            Self::Export(command) => command.run(output)?,
            Self::Apply(command) => command.run(output)?,
            Self::Completions(command) => command.run(output)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The flag of every command that writes into a folder.
#[derive(Debug, Clone, Copy, clap::Args)]
struct Force {
    /// Replace even files that Marchland did not write, or that have changed since; never a source of the recipe
    #[arg(long = "force")]
    is_given: bool,
}

impl Force {
    /// The guard for what is made of some packages, which spares the files that those were built from.
    fn guard(self, packages: &[&Path]) -> Guard {
        let inputs = packages.iter().flat_map(|package| marchland_build::Options::new(package).last_inputs());
        Guard::new(self.is_given).sparing(inputs)
    }
}

/// The location that a key, a name, a serial, a painted colour or `LON,LAT` means.
fn locate<'a>(package: &'a Package, place: &str) -> anyhow::Result<&'a Location> {
    let Some(point) = parse_point(place) else {
        return Ok(package.map.find(place).or_else(|error| by_number_or_colour(&package.map, place).ok_or(error))?);
    };
    let id = package.grid.pixel_at(point).map(|pixel| package.ids().map(|ids| ids.get(pixel))).transpose()?;
    id.and_then(|id| package.map.location(id))
        .ok_or_else(|| anyhow::anyhow!("{place} is off the map; the order is LON,LAT"))
}

/// A colour is `#30a050`, `x30A050` or `48;160;80`, as one game or another writes it.
fn by_number_or_colour<'a>(map: &'a Map, place: &str) -> Option<&'a Location> {
    let channels: Option<Vec<_>> = place.split([';', ',']).map(|part| part.trim().parse::<u8>().ok()).collect();
    let colour = match channels.as_deref() {
        Some([red, green, blue]) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => format!("#{}", place.trim_start_matches(['#', 'x', 'X']).to_lowercase()),
    };
    let by_number = map.locations.iter().find(|location| place.parse() == Ok(location.serial));
    by_number.or_else(|| map.locations.iter().find(|location| location.extra.get(Location::COLOUR) == Some(&colour)))
}
