//! The stages of a build, in order.

use std::cell::LazyCell;

use marchland_geo::{Grid, Point};
use marchland_map::{Map, Method, PackageWriter};

use crate::cache::Cache;
use crate::cut::{Board, Ground};
use crate::describe::{Site, World};
use crate::error::Result;
use crate::layers::Layers;
use crate::ledger::{Ledger, LedgerFile};
use crate::name::Gazetteer;
use crate::options::Options;
use crate::progress::{Event, Progress};
use crate::recipe::{Recipe, Settings};
use crate::sources::{Shelf, Sources};
use crate::summary::Summary;
use crate::{cut, describe, edit, group, layers, link, name, package};

/// Builds a recipe on the current thread pool. If it fails, the package and the ledger stay as they were.
pub fn build(recipe: &Recipe, options: &Options, listener: &(dyn Fn(Event) + Sync)) -> Result<Summary> {
    run(recipe, options, Progress::new(listener)).map_err(|error| recipe.texts.locate(error))
}

fn run(recipe: &Recipe, options: &Options, mut progress: Progress) -> Result<Summary> {
    let settings = &recipe.settings;
    progress.stage("sources");
    let shelf = Shelf::fetch(recipe, options, progress.listener)?;
    let writer = PackageWriter::new(&options.out)?;
    let ledger_file =
        options.ledger.as_deref().map(LedgerFile::new).or_else(|| LedgerFile::beside(recipe.path()?, &mut progress));
    let ledger = ledger_file.as_ref().map_or(Ok(Ledger::default()), |file| file.read(&options.out))?;
    let (mut sources, grid) = read(&shelf, settings)?;
    let ledger = ledger.on(&grid);
    ledger.guard_keys(settings, &grid)?;
    sources.warnings.drain(..).for_each(|warning| progress.warn(warning));

    progress.stage("layers");
    let is_painted = settings.cut.get_ref().method == Method::Painted;
    let painted = is_painted.then(|| cut::painted::import(&sources, &grid, settings, &mut progress)).transpose()?;
    let layers = Layers::draw(&sources, grid, painted.as_ref().map(Board::surface), settings);
    sources.drop_rasters();
    layers.towns_at_sea(&sources, settings).into_iter().for_each(|warning| progress.warn(warning));

    let cache = (!options.no_cache).then(|| Cache::new(&options.cache, &(shelf.digest() + &settings.fingerprint)));
    let board =
        Cutter { recipe, sources: &sources, layers: &layers, ledger: &ledger }.run(painted, cache, &mut progress)?;

    progress.stage("describe");
    let world = World::new(&sources, &layers, &board);
    let (mut map, sites, gazetteer) = describe_and_name(&world, &ledger, recipe);
    ledger.number(&mut map, &world);
    describe::draw_resources(&mut map.locations, &sites, settings);
    edit::rename(&mut map, &world, settings)?;
    edit::apply_overrides(&mut map, &world, &settings.overrides)?;

    progress.stage("link");
    map.edges = link::link(&world, &mut map.locations, settings);
    edit::relink(&mut map, &world, settings)?;

    progress.stage("group");
    let tiers = group::group(&world, &map.locations, &sites, &map.edges, &gazetteer, settings);
    map.groups = name::name_groups(&world, &ledger, &gazetteer, &mut map.locations, &tiers, settings);
    edit::regroup(&mut map, &world, settings)?;

    progress.stage("package");
    package::write(&writer, &map, &world, &shelf.credits(), settings)?
        .into_iter()
        .for_each(|warning| progress.warn(warning));
    match &ledger_file {
        Some(file) => file.write_around(&ledger.after(&map, &world), || Ok(writer.commit(&map.manifest)?))?,
        None => writer.commit(&map.manifest)?,
    }
    Ok(Summary::new(&map, options.out.clone(), progress))
}

/// Without bounds, the source that is cut must be read first: it sets the grid, and so what is needed of the rest.
fn read(shelf: &Shelf, settings: &Settings) -> Result<(Sources, Grid)> {
    let (grid, mut sources) = (settings.grid.get_ref(), Sources::default());
    let cut = settings.cut.get_ref().role();
    let first = (grid.bounds.is_none() || grid.is_flat() || shelf.has_image(cut)).then_some(cut);
    shelf.read(|role| Some(role) == first, None, &mut sources)?;
    let laid_out = grid.lay_out(&sources, cut).map_err(|error| error.at(settings.grid.span()))?;
    shelf.read(|role| Some(role) != first, Some(layers::need_of(&laid_out)), &mut sources)?;
    grid.check_pictures(&sources, cut)?;
    if let Some(picture) = sources.pictures(cut).next().filter(|_| settings.cut.get_ref().method == Method::Merge) {
        return Err(picture.error("is an image, and the method `merge` needs shapes").hint("use the method `painted`"));
    }
    let grid = laid_out;
    sources.settle(&grid);
    Ok((sources, grid))
}

fn describe_and_name(world: &World, ledger: &Ledger, recipe: &Recipe) -> (Map, Vec<Site>, Gazetteer) {
    let settings = &recipe.settings;
    let (mut locations, sites) = describe::describe(world, settings);
    let gazetteer = Gazetteer::new(world, &locations, &sites, &settings.names);
    name::name_locations(world, ledger, &gazetteer, &mut locations, &sites, settings);
    (package::start_map(recipe, &world.layers.grid, locations), sites, gazetteer)
}

/// The cut, and the edits that reshape it.
struct Cutter<'a> {
    recipe: &'a Recipe,
    sources: &'a Sources,
    layers: &'a Layers,
    ledger: &'a Ledger,
}

impl Cutter<'_> {
    fn run(&self, painted: Option<Board>, cache: Option<Cache>, progress: &mut Progress) -> Result<Board> {
        let (settings, sources, layers) = (&self.recipe.settings, self.sources, self.layers);
        let (cut, ground) =
            (settings.cut.get_ref(), LazyCell::new(|| Ground::new(layers, &settings.borders, settings.seed)));
        let mut board = match painted.or_else(|| cache.as_ref().and_then(Cache::read)) {
            Some(board) => board,
            None if cut.method == Method::Merge => cut::merge::merge(sources, layers, &ground, settings, progress)?,
            None => {
                let board = cut::grow::grow(sources, layers, &ground, settings, progress)?.renumbered(&layers.grid);
                cache.inspect(|cache| cache.write(&board));
                board
            }
        };
        cut.shortfall(&board).into_iter().for_each(|warning| progress.warn(warning));
        if settings.places.is_empty() && settings.edits.is_empty() {
            return Ok(board);
        }

        progress.stage("edits");
        edit::carve_places(&mut board, sources, layers, &ground, settings)?;
        let namer = |board: &Board| self.name(&board.renumbered(&layers.grid));
        edit::reshape(&mut board, &mut edit::Directory::new(&layers.grid, self.ledger, &namer), &ground, settings)?;
        Ok(board.renumbered(&layers.grid))
    }

    /// A board's locations as they would be named now, and the point of each one's seed.
    fn name(&self, board: &Board) -> (Map, Vec<Point>) {
        let world = World::new(self.sources, self.layers, board);
        let seeds = world.seeds().into_iter().skip(1).map(|seed| world.exact().0.centre(seed)).collect();
        (describe_and_name(&world, self.ledger, self.recipe).0, seeds)
    }
}
