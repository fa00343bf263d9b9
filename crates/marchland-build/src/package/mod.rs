//! Package: the map is checked, and written whole or not at all.

mod preview;

use std::sync::OnceLock;

use marchland_geo::{Grid, Raster};
use marchland_map::image::{self, Layout, SEA_LEVEL};
use marchland_map::{FORMAT, FaultKind, GridInfo, Kind, Location, Manifest, Map, Method, PackageWriter};
use rayon::prelude::*;

pub(crate) use self::preview::PreviewSettings;
use crate::cache::Cache;
use crate::describe::World;
use crate::error::{Error, Result};
use crate::group;
use crate::layers::Layers;
use crate::recipe::{Recipe, Settings};
use crate::sources::Role;

const PAINTED_FAULTS: [(FaultKind, &str); 4] = [
    (FaultKind::TooSmall, "provinces that are only stray pixels"),
    (FaultKind::InPieces, "stray pieces of provinces"),
    (FaultKind::FourWayCorner, "four-way corners"),
    (FaultKind::Undefined, "colours that the definitions lack"),
];

/// A map that has no edges or groups yet.
pub(crate) fn start_map(recipe: &Recipe, grid: &Grid, locations: Vec<Location>) -> Map {
    let settings = &recipe.settings;
    let manifest = Manifest {
        format: FORMAT,
        name: settings.name.clone().unwrap_or_else(|| recipe.name().into()),
        method: settings.cut.get_ref().method,
        year: settings.year,
        grid: GridInfo::of(grid),
        levels: group::level_names(settings),
        columns: Default::default(),
        files: Default::default(),
    };
    Map { manifest, locations, edges: Vec::new(), groups: Vec::new() }
}

/// Adds the files that follow from the board and the layers. The package is not in place until the writer commits.
pub(crate) fn write_images(writer: &PackageWriter, world: &World, cache: &Cache, recipe: &Settings) -> Result<()> {
    let (layers, regions) = (world.layers, world.board.regions.as_ref());
    let kept = |name: &str, make: &dyn Fn() -> Vec<u8>| Ok(writer.add(name, &cache.keep_bytes(name, make))?);
    all(&[
        &|| Ok(writer.add("locations.png", &image::encode_ids(&world.board.ids))?),
        &|| {
            regions.map_or(Ok(()), |regions| {
                Ok(writer.add("locations.topojson", regions.lattice.to_topojson(&world.inner_cells[1..]).as_bytes())?)
            })
        },
        &|| layers.heights.as_ref().map_or(Ok(()), |metres| kept("heights.png", &|| heights(metres, layers))),
        &|| {
            let rivers = || serde_json::to_vec(&layers.rivers).unwrap_or_default();
            if recipe.has_source(Role::Rivers) { kept("rivers.json", &rivers) } else { Ok(()) }
        },
    ])
}

/// Checks the map and adds the rest of the files. Returns warnings.
pub(crate) fn write_tables(
    writer: &PackageWriter,
    map: &Map,
    world: &World,
    credits: &str,
    cache: &Cache,
    recipe: &Settings,
) -> Result<Vec<String>> {
    let add = |name: &str, bytes: Option<Vec<u8>>| Ok(bytes.map_or(Ok(()), |bytes| writer.add(name, &bytes))?);
    let (layers, warnings) = (world.layers, OnceLock::new());
    let other_years = layers.realms.as_ref().map_or(&[][..], |realms| &realms.years[1..]);
    // Where there is no ground to show, the states are all the colour there is.
    let is_political =
        world.board.regions.is_some() || layers.heights.is_none() && !recipe.has_source(Role::Vegetation);
    all(&[
        &|| examine(map, world, recipe).map(|found| _ = warnings.set(found)),
        &|| Ok(writer.add_tables(map)?),
        &|| add("CREDITS.md", Some(credits.into())),
        &|| add("political.png", layers.realms.as_ref().map(|_| preview::paint(map, world, true, cache, recipe))),
        &|| other_years.iter().try_for_each(|&year| add(&format!("owners-{year}.csv"), owners(map, year))),
        &|| add("preview.png", Some(preview::paint(map, world, is_political, cache, recipe))),
    ])?;
    Ok(warnings.into_inner().unwrap_or_default())
}

/// Runs jobs in parallel, and fails as the first of them does.
fn all(jobs: &[&(dyn Fn() -> Result<()> + Sync)]) -> Result<()> {
    jobs.par_iter().with_max_len(1).map(|job| job()).collect::<Vec<_>>().into_iter().collect()
}

/// Refuses a map with faults, except those that it was painted with, of which it returns a warning for each kind.
fn examine(map: &Map, world: &World, recipe: &Settings) -> Result<Vec<String>> {
    let mut faults = marchland_map::check(map, &world.board.ids, &world.layers.grid);
    let mut warnings = Vec::new();
    for (kind, what) in PAINTED_FAULTS.into_iter().filter(|_| map.manifest.method == Method::Painted) {
        let found: Vec<String> =
            faults.extract_if(.., |fault| fault.kind == kind).map(|fault| fault.to_string()).collect();
        let can_repair = kind != FaultKind::Undefined && !recipe.painted.repair;
        let remedy = if can_repair { ", and `painted.repair = true` mends them" } else { "" };
        if !found.is_empty() {
            let (count, first) = (found.len(), found[..found.len().min(3)].join("; "));
            warnings.push(format!("{what}: {count}, first {first}. `marchland check` lists them all{remedy}"));
        }
    }
    let listed: String = faults.iter().take(5).map(|fault| format!("\n  {fault}")).collect();
    match faults.len() {
        0 => Ok(warnings),
        count => Err(Error::new(format!("the map was not written, because it has {count} faults:{listed}"))
            .hint("another `seed` or a larger `grid.width` may avoid them; please report the recipe")),
    }
}

fn owners(map: &Map, year: i32) -> Option<Vec<u8>> {
    let (mut table, column) = (csv::Writer::from_writer(Vec::new()), format!("owner_{year}"));
    table.write_record(["key", "owner"]).ok()?;
    for location in &map.locations {
        if let Some(mut owner) = location.extra.get(&column).cloned() {
            marchland_map::cell::escape(&mut owner);
            table.write_record([&location.key, &owner]).ok()?;
        }
    }
    table.into_inner().ok()
}

fn heights(land: &Raster<f32>, layers: &Layers) -> Vec<u8> {
    let is_sea = layers.surface.map(|kind| kind == Some(Kind::Sea)).resized(layers.survey.size());
    image::encode(layers.survey.size(), Layout::Grey16, |y, bytes| {
        for (xs, is_sea) in is_sea.row(y).iter() {
            let xs = xs.start as usize..xs.end as usize;
            let (levels, ceiling) = (&mut bytes.as_chunks_mut().0[xs.clone()], if is_sea { 0.0 } else { f32::MAX });
            let Some(field) = (if is_sea { layers.depths.as_ref() } else { Some(land) }) else {
                levels.fill((SEA_LEVEL as u16).to_be_bytes());
                continue;
            };
            for (level, &metres) in levels.iter_mut().zip(&field.row(y)[xs]) {
                let metres = if metres.is_nan() { 0.0 } else { metres.min(ceiling) };
                *level = ((metres + SEA_LEVEL + 0.5) as u16).to_be_bytes();
            }
        }
    })
}
