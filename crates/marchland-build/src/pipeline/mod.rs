//! The stages of a build, in order.

mod ground_work;
mod shaping;

use marchland_geo::Runs;
use marchland_map::{Guard, Map, Package, PackageWriter};

use self::ground_work::GroundWork;
use crate::cache::Cache;
use crate::describe::{Site, World};
use crate::error::Result;
use crate::ledger::{Ledger, LedgerFile};
use crate::name::Gazetteer;
use crate::options::Options;
use crate::progress::{Event, Progress};
use crate::recipe::Recipe;
use crate::sources::Shelf;
use crate::summary::Summary;
use crate::{describe, edit, group, idle, link, name, package};

/// Builds a recipe on the current thread pool. If it fails, the package and the ledger stay as they were.
pub fn build(recipe: &Recipe, options: &Options, listener: &(dyn Fn(Event) + Sync)) -> Result<Summary> {
    build_and_keep(recipe, options, listener).map(|built| built.summary)
}

/// A package that has just been built, which need not be read again.
#[derive(Debug)]
#[non_exhaustive]
pub struct Built {
    /// What [`build`] returns.
    pub summary: Summary,
    /// Its tables.
    pub package: Package,
    /// Its image of ids.
    pub ids: Runs<u32>,
}

/// As [`build`], for a caller that goes on to use the map.
pub fn build_and_keep(recipe: &Recipe, options: &Options, listener: &(dyn Fn(Event) + Sync)) -> Result<Built> {
    run(recipe, options, Progress::new(listener)).map_err(|error| recipe.texts.locate(error))
}

fn run(recipe: &Recipe, options: &Options, mut progress: Progress) -> Result<Built> {
    let settings = &recipe.settings;
    progress.stage("sources");
    let shelf = Shelf::fetch(recipe, options, progress.listener)?;
    let ledger_file =
        options.ledger.as_deref().map(LedgerFile::new).or_else(|| LedgerFile::beside(recipe.path()?, &mut progress));
    let mut inputs = recipe.files();
    inputs.extend_from_slice(shelf.fetched_files());
    inputs.extend(ledger_file.as_ref().map(|file| file.path.clone()));
    let writer = PackageWriter::guarded(&options.out, &Guard::new(options.force).sparing(inputs.clone()))?;
    let cache = Cache::new(options, || shelf.digest() + &settings.digest_for_the_cut());
    let (ground_work, ledger) = rayon::join(
        || GroundWork::lay(&shelf, &cache, settings, &mut progress),
        || ledger_file.as_ref().map_or(Ok(Ledger::default()), |file| file.read(&options.out)),
    );
    let (ledger, GroundWork { sources, layers, painted }) = (ledger?, ground_work?);
    let ledger = ledger.on(&layers.grid);
    ledger.guard_keys(settings, &layers.grid)?;
    idle::check_against_layers(recipe, &sources, &layers)?.into_iter().for_each(|warning| progress.warn(warning));

    let board = shaping::shape(recipe, &sources, &layers, painted, &ledger, &cache, &mut progress)?;

    (progress.listener)(Event::Shaped(&board.ids));

    // The images keep the other cores busy while the tables are made, in which much is one thread's work.
    progress.stage("describe");
    let world = World::new(&sources, &layers, &board);
    let (tables, images) = rayon::join(
        || tabulate(&world, &ledger, &cache, recipe, &mut progress),
        || package::write_images(&writer, &world, &cache, settings),
    );
    let (map, names) = images.and(tables)?;

    progress.stage("package");
    let (warnings, draft) = rayon::join(
        || package::write_tables(&writer, &map, &world, &shelf.credits(), &cache, settings),
        || ledger_file.as_ref().map(|file| file.draft(&ledger.after(&map, names, &world))).transpose(),
    );
    warnings?.into_iter().for_each(|warning| progress.warn(warning));
    let manifest = match draft? {
        Some(draft) => draft.write_around(|| Ok(writer.commit(&map.manifest)?))?,
        None => writer.commit(&map.manifest)?,
    };
    options.remember_inputs(&inputs);
    let summary = Summary::new(&map, options.out.clone(), progress);
    let package = Package { folder: options.out.clone(), map: Map { manifest, ..map }, grid: layers.grid.clone() };
    // Freeing a million small things takes a tenth of a second, for which nobody need wait.
    rayon::spawn(move || drop((sources, layers, ledger)));
    Ok(Built { summary, package, ids: board.ids })
}

/// The tables, and the locations' names as they were before any edit or override.
fn tabulate(
    world: &World,
    ledger: &Ledger,
    cache: &Cache,
    recipe: &Recipe,
    progress: &mut Progress,
) -> Result<(Map, Vec<String>)> {
    let settings = &recipe.settings;
    let ((mut map, sites, gazetteer), edges) =
        rayon::join(|| describe_and_name(world, ledger, recipe), || link::find(world, cache, settings));
    let names = map.locations.iter().map(|location| location.name.clone()).collect();
    ledger.number(&mut map, world);
    describe::draw_resources(&mut map.locations, &sites, settings);
    edit::rename(&mut map, world, settings)?;
    edit::apply_overrides(&mut map, world, &settings.overrides)?;

    progress.stage("link");
    map.edges = link::complete(edges, world, &mut map.locations, settings);
    edit::relink(&mut map, world, settings)?;

    progress.stage("group");
    let tiers = group::group(world, &map.locations, &sites, &map.edges, &gazetteer, settings);
    map.groups = name::name_groups(world, ledger, &gazetteer, &mut map.locations, &tiers, settings);
    edit::regroup(&mut map, world, settings)?;
    idle::check_against_map(recipe, world, &map)?.into_iter().for_each(|warning| progress.warn(warning));
    Ok((map, names))
}

fn describe_and_name(world: &World, ledger: &Ledger, recipe: &Recipe) -> (Map, Vec<Site>, Gazetteer) {
    let settings = &recipe.settings;
    let (mut locations, sites) = describe::describe(world, settings);
    let gazetteer = Gazetteer::new(world, &locations, &sites, &settings.names);
    name::name_locations(world, ledger, &gazetteer, &mut locations, &sites, settings);
    (package::start_map(recipe, &world.layers.grid, locations), sites, gazetteer)
}
