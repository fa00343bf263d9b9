//! A built package as a source: the map that a recipe starts from.

use std::sync::Arc;

use marchland_geo::Runs;
use marchland_package::{Class, Fault, FaultKind, Location, Map, Package};
use marchland_recipe::{Error, Result};
use rustc_hash::FxHashMap;

use super::{Town, Towns};
use crate::host::Blob;

/// The faults that a painted map may have been built with.
const PAINTED_FAULTS: [FaultKind; 5] =
    [FaultKind::TooSmall, FaultKind::InPieces, FaultKind::FourWayCorner, FaultKind::Undefined, FaultKind::Unreached];
/// How many faults an error lists.
const LISTED: usize = 5;

/// The tables, with the other files as they are.
pub(crate) fn open(blob: &Blob) -> Result<Package> {
    if let Some(package) = blob.package() {
        return Ok(package.clone());
    }
    let files = blob.files().iter().map(|file| (file.name.clone(), file.bytes.to_vec()));
    let mut package = Package::of_files(files).map_err(damaged)?;
    restore_blank_cells(&mut package)?;
    Ok(package)
}

/// The image of ids, once it and the tables have been found sound. Later stages rely on that.
pub(crate) fn checked_image(package: &Package, keeps_faults: bool) -> Result<Arc<Runs<u32>>> {
    let (map, image) = (&package.map, package.checked_image().map_err(damaged)?);
    if map.locations.is_empty() {
        return Err(damaged("it has no locations"));
    }
    let mut faults = marchland_package::check(map, &image, &package.grid);
    faults.retain(|fault| !(keeps_faults && PAINTED_FAULTS.contains(&fault.kind)));
    if !faults.is_empty() {
        let first: Vec<String> = faults.iter().take(LISTED).map(Fault::to_string).collect();
        return Err(damaged(first.join("; ")));
    }
    match first_off_its_level(map) {
        Some(key) => Err(damaged(format!("{key} is not in a group of the next level"))),
        None => Ok(image),
    }
}

pub(crate) fn damaged(cause: impl std::fmt::Display) -> Error {
    let error = Error::new(format!("the package is damaged: {cause}"));
    error.hint("restore its files from version control, or from a release; `marchland check` lists every fault")
}

/// Whether a location is taken to have a town at its point.
pub(crate) fn has_town(location: &Location) -> bool {
    location.class == Some(Class::Settled)
}

/// A package does not say which points are towns, so each settled location gets one, in the order of the ids. It keeps
/// the point through edits. Their people are in the rows.
pub(crate) fn towns(package: &Package) -> Result<Towns> {
    let town = |location: &Location| Town {
        name: location.name.clone(),
        country: location.country.clone(),
        ..Town::nameless(location.point(), 0.0)
    };
    let cities = package.map.locations.iter().filter(|location| has_town(location)).map(town).collect();
    Ok(Towns { cities, named_points: Vec::new() })
}

/// The years for which it has an `owners-YEAR.csv`.
pub(crate) fn owner_years(package: &Package) -> impl Iterator<Item = i32> {
    let year = |name: &String| name.strip_prefix("owners-")?.strip_suffix(".csv")?.parse().ok();
    package.map.manifest.files.keys().filter_map(year)
}

/// A blank cell is read as no cell. That would drop a column that is all blank, and land that nobody owns from the
/// tables of owners.
fn restore_blank_cells(package: &mut Package) -> Result<()> {
    let table = package.file("locations.csv").map_err(damaged)?.unwrap_or_default();
    let header = csv::Reader::from_reader(&table[..]).headers().map_err(damaged)?.clone();
    let years: Vec<String> = owner_years(package).map(|year| format!("owner_{year}")).collect();
    let filled = package.map.extra_columns();
    let is_blank = |column: &&str| !Location::COLUMNS.contains(column) && !filled.contains(column);
    let blank: Vec<String> = header.iter().filter(is_blank).map(String::from).collect();
    for location in package.map.locations.iter_mut().filter(|location| location.is_land()) {
        for column in years.iter().chain(&blank) {
            location.extra.entry(column.clone()).or_default();
        }
    }
    Ok(())
}

/// The key of a location or group whose parent is not of the level above it.
fn first_off_its_level(map: &Map) -> Option<&str> {
    let levels = &map.manifest.levels;
    let height = |level: &String| levels.iter().position(|known| known == level);
    let heights: FxHashMap<&str, _> =
        map.groups.iter().map(|group| (group.key.as_str(), height(&group.level))).collect();
    let is_at = |parent: &str, wanted: usize| parent.is_empty() || heights.get(parent) == Some(&Some(wanted));
    let location = map.locations.iter().find(|location| !is_at(&location.parent, 0));
    let group = || map.groups.iter().find(|it| height(&it.level).is_none_or(|own| !is_at(&it.parent, own + 1)));
    location.map(|location| location.key.as_str()).or_else(|| Some(&group()?.key))
}
