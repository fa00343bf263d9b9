//! Writes a package as shapes: glTF, SVG, a game's JSON, GeoJSON or TopoJSON.
//!
//! Neighbours share their borders, so the shapes are valid and watertight however far they are simplified.

mod borders;
mod budget;
mod dissolve;
mod geojson;
mod gltf;
mod json;
mod label;
mod lonlat;
mod plane;
mod roads;
mod seam;
mod shapes;
mod style;
mod svg;

use std::path::{Path, PathBuf};

use marchland_package::{FolderWriter, Guard, Location, Map, Package, with_record};
use serde::Serialize;
use serde_json::Value;

use self::budget::{Budget, Rendering, fit};
use self::shapes::Shapes;

/// What to write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `map.svg`: a path for each location, whose `id` is its key.
    Svg,
    /// `world.json`: those paths, the records, the links, the factions and the roads.
    Json,
    /// `locations.geojson` and `roads.geojson`, as RFC 7946 has them.
    GeoJson,
    /// `locations.topojson`, with outer rings clockwise as d3 wants them, and `roads.topojson`.
    TopoJson,
    /// `map.glb`: a node with a mesh for each location, named by its key. `map.glb.import` tells Godot how to import it.
    Gltf,
}

impl Format {
    /// The word for it on the command line, and the name of its file.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Svg => ("svg", "map.svg"),
            Self::Json => ("json", "world.json"),
            Self::GeoJson => ("geojson", "locations.geojson"),
            Self::TopoJson => ("topojson", "locations.topojson"),
            Self::Gltf => ("gltf", "map.glb"),
        }
    }
}

/// How to export. With no limit on the size, one is chosen that suits the number of locations.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Of the whole file that has the locations.
    pub max_bytes: Option<usize>,
    /// Of each location's path, in SVG and JSON.
    pub max_path_bytes: Option<usize>,
    /// Whether `world.json` also has its shapes as lists of points: polygons, borders, groups' outlines, rivers and
    /// label points.
    pub geometry: bool,
    /// What may be replaced.
    pub guard: Guard,
}

/// The file that was written.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Where it is.
    pub file: PathBuf,
    /// Its size.
    pub bytes: usize,
    /// The file of the roads, if they have one of their own.
    pub roads: Option<PathBuf>,
}

/// Why a package cannot be exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The package cannot be read, or the file cannot be written.
    #[error(transparent)]
    File(#[from] marchland_package::Error),
    /// The budget is too small for valid shapes.
    #[error("{what} cannot fit in {wanted} bytes; the least that can is {least}")]
    #[non_exhaustive]
    Budget {
        /// The file, or each path.
        what: &'static str,
        /// What was asked for.
        wanted: usize,
        /// A budget that can be met.
        least: usize,
    },
}

/// Writes a format's files into the folder `out`, whole or not at all.
pub fn export(package: &Package, format: Format, out: &Path, options: &Options) -> Result<Report, Error> {
    let files = render(package, format, options)?;
    let writer = FolderWriter::new(out, &options.guard.sparing(package.paths()))?;
    for (name, bytes) in &files {
        if name != gltf::GODOT_SETTINGS.0 {
            writer.add(name, bytes)?;
        } else if !out.join(name).exists() {
            // Godot keeps the user's own choices in it from then on.
            writer.hand_over(name, bytes)?;
        }
    }
    writer.commit_as(format.names().0, &[])?;
    let (name, bytes) = &files[0];
    let roads = files.iter().find(|(name, _)| name.starts_with("roads."));
    Ok(Report { file: out.join(name), bytes: bytes.len(), roads: roads.map(|(name, _)| out.join(name)) })
}

/// The files that [`export`] writes into an empty folder.
pub fn files(package: &Package, format: Format, options: &Options) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let all = render(package, format, options)?.into_iter();
    let (settings, recorded): (Vec<_>, _) = all.partition(|(name, _)| name == gltf::GODOT_SETTINGS.0);
    Ok([with_record(format.names().0, recorded), settings].concat())
}

/// The name and bytes of each of a format's files, with that of the locations first.
fn render(package: &Package, format: Format, options: &Options) -> Result<Vec<(String, Vec<u8>)>, Error> {
    check_ids(package)?;
    let budget = Budget::new(format, package.map.locations.len(), options);
    let (kind, name) = format.names();
    let roads_file = |text: String| (format!("roads.{kind}"), text);
    let (main, beside) = match format {
        Format::Svg => (svg::write(package, budget)?, None),
        Format::Json => (json::write(package, budget, options)?, None),
        Format::GeoJson => {
            (in_degrees(package, format, budget)?, roads::geojson(package, &package.roads()?).map(roads_file))
        }
        Format::TopoJson => {
            (in_degrees(package, format, budget)?, roads::topojson(package, &package.roads()?).map(roads_file))
        }
        Format::Gltf => {
            let (name, text) = gltf::GODOT_SETTINGS;
            (gltf::write(package, budget)?, Some((name.to_owned(), text.to_owned())))
        }
    };
    Ok([(name.to_owned(), main)].into_iter().chain(beside.map(|(name, text)| (name, text.into_bytes()))).collect())
}

/// Shapes and links find a location by its id, which must be the number of its row.
fn check_ids(package: &Package) -> Result<(), marchland_package::Error> {
    let Some((_, stray)) = (1..).zip(&package.map.locations).find(|(id, location)| location.id != *id) else {
        return Ok(());
    };
    Err(marchland_package::Error::file(package.label().join("locations.csv"), format!("{} is out of order", stray.key)))
}

/// `locations.geojson` or `locations.topojson`.
fn in_degrees(package: &Package, format: Format, budget: Budget) -> Result<Vec<u8>, Error> {
    let lonlat::InDegrees { topology, per_degree, grain } = lonlat::shapes(package)?;
    let records: Vec<String> =
        package.map.locations.iter().map(|location| record(&package.map, location).to_string()).collect();
    fit(&mut Shapes::new(topology), grain, budget, |shapes| match format {
        Format::GeoJson => Rendering::of(geojson::write(shapes.locations(), per_degree, &records)),
        _ => Rendering::of(shapes.locations().to_topojson(per_degree, |id| Some(records[id - 1].clone()))),
    })
}

/// A location's columns, the recipe's own among them. An empty cell is null.
fn record(map: &Map, location: &Location) -> Value {
    let mut record = map.record(location);
    for cell in record.as_object_mut().into_iter().flat_map(|cells| cells.values_mut()) {
        if *cell == "" {
            *cell = Value::Null;
        }
    }
    record
}

/// An object without the members that do not apply.
fn compact(mut object: Value) -> Value {
    if let Some(members) = object.as_object_mut() {
        members.retain(|_, value| !value.is_null() && *value != "");
    }
    object
}
