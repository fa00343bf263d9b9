//! Package: the map is checked, and written whole or not at all.

mod preview;

use marchland_geo::Grid;
use marchland_map::image::{self, Layout};
use marchland_map::{FORMAT, GridInfo, Kind, Location, Manifest, Map, PackageWriter};
use rayon::prelude::*;

pub(crate) use self::preview::PreviewSettings;
use crate::describe::World;
use crate::error::{Error, Result};
use crate::group;
use crate::recipe::{Recipe, Settings};

/// What `heights.png` adds to metres, so that depths are positive.
const SEA_LEVEL: f32 = 16_384.0;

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
        files: Default::default(),
    };
    Map { manifest, locations, edges: Vec::new(), groups: Vec::new() }
}

pub(crate) fn write(writer: PackageWriter, map: &Map, world: &World, credits: &str, recipe: &Settings) -> Result<()> {
    let add = |name: &str, bytes: Option<Vec<u8>>| Ok(bytes.map_or(Ok(()), |bytes| writer.add(name, &bytes))?);
    let jobs: [&(dyn Fn() -> Result<()> + Sync); 8] = [
        &|| refuse_if_unsound(map, world),
        &|| Ok(writer.add_tables(map)?),
        &|| add("CREDITS.md", Some(credits.into())),
        &|| add("rivers.json", rivers(world)),
        &|| add("locations.png", Some(image::encode_ids(&world.board.ids))),
        &|| add("locations.topojson", world.board.regions.as_ref().map(|regions| regions.lattice.to_topojson().into())),
        &|| add("heights.png", heights(world)),
        &|| add("preview.png", Some(preview::paint(map, world, world.board.regions.is_some(), recipe))),
    ];
    jobs.par_iter().with_max_len(1).map(|job| job()).collect::<Vec<_>>().into_iter().collect::<Result<()>>()?;
    Ok(writer.commit(&map.manifest)?)
}

fn refuse_if_unsound(map: &Map, world: &World) -> Result<()> {
    let faults = marchland_map::check(map, &world.board.ids, &world.layers.grid);
    let listed: String = faults.iter().take(5).map(|fault| format!("\n  {fault}")).collect();
    match faults.len() {
        0 => Ok(()),
        count => Err(Error::new(format!("the map was not written, because it has {count} faults:{listed}"))
            .hint("another `seed` or a larger `grid.width` may avoid them; please report the recipe")),
    }
}

fn rivers(world: &World) -> Option<Vec<u8>> {
    (!world.sources.rivers.is_empty()).then(|| serde_json::to_vec(&world.layers.rivers).ok())?
}

fn heights(world: &World) -> Option<Vec<u8>> {
    let layers = world.layers;
    let heights = layers.heights.as_ref()?;
    let is_sea = layers.surface.map(|kind| kind == Some(Kind::Sea)).resized(layers.survey.size());
    Some(image::encode(layers.survey.size(), Layout::Grey16, |y, bytes| {
        for (xs, is_sea) in is_sea.row(y).iter() {
            for x in xs {
                let metres = if is_sea {
                    layers.depths.as_ref().map_or(0.0, |depths| depths[[x, y]].min(0.0))
                } else {
                    heights[[x, y]]
                };
                let level = if metres.is_nan() { SEA_LEVEL } else { metres + SEA_LEVEL };
                bytes.as_chunks_mut().0[x as usize] = ((level + 0.5) as u16).to_be_bytes();
            }
        }
    }))
}
