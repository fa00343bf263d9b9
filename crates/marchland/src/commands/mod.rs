//! A file for each command.

mod build;
mod check;
mod completions;
mod diff;
mod export;
mod init;
mod inspect;
mod route;
mod schema;
mod sources;
mod view;

use std::process::ExitCode;

use marchland_map::{Location, Package, parse_point};

use crate::output::Output;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Build(build::Build),
    Init(init::Init),
    Check(check::Check),
    Inspect(inspect::Inspect),
    Route(route::Route),
    Diff(diff::Diff),
    Sources(sources::Sources),
    Schema(schema::Schema),
    View(view::View),
    Export(export::Export),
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
            Self::Diff(command) => command.run(output)?,
            Self::Sources(command) => command.run(output)?,
            Self::Schema(command) => command.run()?,
            Self::View(command) => command.run(output)?,
            Self::Export(command) => command.run(output)?,
            Self::Completions(command) => command.run(output)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The location that a key, a name or `LON,LAT` means.
fn locate<'a>(package: &'a Package, place: &str) -> anyhow::Result<&'a Location> {
    let Some(point) = parse_point(place) else { return Ok(package.map.find(place)?) };
    let id = package.grid.pixel_at(point).map(|pixel| package.ids().map(|ids| ids.get(pixel))).transpose()?;
    id.and_then(|id| package.map.location(id))
        .ok_or_else(|| anyhow::anyhow!("{place} is off the map; the order is LON,LAT"))
}
