//! The stages of a build, in order.

use std::path::PathBuf;

use marchland_geo::{Grid, box_around};
use marchland_map::{Method, PackageWriter};

use crate::cut::{Board, Ground};
use crate::describe::World;
use crate::error::Result;
use crate::layers::Layers;
use crate::progress::{Event, Progress};
use crate::recipe::{Recipe, Settings};
use crate::sources::{Shelf, Sources};
use crate::summary::Summary;
use crate::{cut, describe, edit, group, layers, link, name, package};

/// How to run a build. Nothing here changes the map.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The folder of the package.
    pub out: PathBuf,
}

impl Options {
    /// A build into a folder.
    pub fn new(out: impl Into<PathBuf>) -> Self {
        Self { out: out.into() }
    }
}

/// Builds a recipe on the current thread pool. If it fails, a package that was at `options.out` stays as it was.
pub fn build(recipe: &Recipe, options: &Options, listener: &(dyn Fn(Event) + Sync)) -> Result<Summary> {
    run(recipe, options, Progress::new(listener)).map_err(|error| recipe.texts.locate(error))
}

fn run(recipe: &Recipe, options: &Options, mut progress: Progress) -> Result<Summary> {
    let settings = &recipe.settings;
    progress.stage("sources");
    let shelf = Shelf::fetch(recipe)?;
    let writer = PackageWriter::new(&options.out)?;
    let (mut sources, grid) = read(&shelf, settings)?;
    sources.warnings.drain(..).for_each(|warning| progress.warn(warning));

    progress.stage("layers");
    let layers = Layers::draw(&sources, grid, settings);
    sources.drop_rasters();

    let board = cut(&sources, &layers, settings, &mut progress)?;

    progress.stage("describe");
    let world = World::new(&sources, &layers, &board);
    let (locations, sites) = describe::describe(&world, settings);
    let mut map = package::start_map(recipe, &layers.grid, locations);

    progress.stage("name");
    let gazetteer = name::Gazetteer::new(&world, &map.locations, &sites, &settings.names);
    name::name_locations(&world, &gazetteer, &mut map.locations, &sites, settings);
    describe::draw_resources(&mut map.locations, &sites, settings);
    edit::apply_overrides(&mut map, &world, &settings.overrides)?;

    progress.stage("link");
    map.edges = link::link(&world, &mut map.locations, settings);

    progress.stage("group");
    let tiers = group::group(&world, &map.locations, &sites, &map.edges, &gazetteer, settings);
    map.groups = name::name_groups(&world, &gazetteer, &mut map.locations, &tiers, settings);

    progress.stage("package");
    package::write(writer, &map, &world, &shelf.credits(), settings)?;
    Ok(Summary::new(&map, options.out.clone(), progress))
}

/// Without bounds, the source that is cut must be read first: it sets the grid, and so what is needed of the rest.
fn read(shelf: &Shelf, settings: &Settings) -> Result<(Sources, Grid)> {
    let (grid, mut sources) = (settings.grid.get_ref(), Sources::default());
    let first = grid.bounds.is_none().then(|| settings.cut.get_ref().role());
    shelf.read(|role| Some(role) == first, None, &mut sources)?;
    let polygons = sources.land.iter().chain(sources.units.iter().flat_map(|unit| &unit.polygons));
    let boxes = polygons.map(|polygon| box_around(polygon[0].iter().copied()));
    let grid = grid.lay_out(boxes).map_err(|error| error.at(settings.grid.span()))?;
    shelf.read(|role| Some(role) != first, Some(layers::need_of(&grid)), &mut sources)?;
    Ok((sources, grid))
}

fn cut(sources: &Sources, layers: &Layers, settings: &Settings, progress: &mut Progress) -> Result<Board> {
    let ground = Ground::new(layers, &settings.borders, settings.seed);
    let board = if settings.cut.get_ref().method == Method::Merge {
        cut::merge::merge(sources, layers, &ground, settings, progress)?
    } else {
        let mut board = cut::grow::grow(sources, layers, &ground, settings, progress)?;
        progress.stage("edits");
        edit::carve_places(&mut board, sources, layers, &ground, settings)?;
        board.renumbered(&layers.grid)
    };

    let (made, wanted) =
        (board.plots[1..].iter().filter(|plot| plot.is_land()).count(), settings.cut.get_ref().land() as usize);
    if made * 20 < wanted * 19 {
        let can_split = board.regions.is_some() && !settings.cut.get_ref().split_oversized;
        let remedy = if can_split { "set `cut.split_oversized`" } else { "raise `grid.width`" };
        progress.warn(format!("there is room for only {made} of the {wanted} land locations; {remedy} for more"));
    }
    Ok(board)
}
