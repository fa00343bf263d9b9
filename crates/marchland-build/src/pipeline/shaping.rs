//! From the layers to the finished board: the cut, the recipe's places, and the edits that reshape it.

use std::cell::LazyCell;

use marchland_map::Method;

use crate::cache::Cache;
use crate::cut::{self, Board, Ground};
use crate::describe::World;
use crate::edit::{self, Directory};
use crate::error::Result;
use crate::layers::Layers;
use crate::ledger::Ledger;
use crate::progress::Progress;
use crate::recipe::Recipe;
use crate::sources::Sources;

pub(super) fn shape(
    recipe: &Recipe,
    sources: &Sources,
    layers: &Layers,
    painted: Option<Board>,
    ledger: &Ledger,
    cache: &Cache,
    progress: &mut Progress,
) -> Result<Board> {
    let (settings, grid) = (&recipe.settings, &layers.grid);
    let ground = LazyCell::new(|| Ground::new(layers, &settings.borders, settings.seed));
    let cut = |progress: &mut Progress| match painted {
        Some(board) => Ok((board, Vec::new())),
        None => cache.keep("cut", || match settings.cut.get_ref().method {
            Method::Merge => cut::merge::merge(sources, layers, &ground, settings, progress),
            _ => Ok((cut::grow::grow(sources, layers, &ground, settings, progress)?, Vec::new())),
        }),
    };
    let (mut board, warnings) = cache.keep(&settings.digest_of("places"), || {
        let (mut board, mut warnings) = cut(progress)?;
        if !settings.places.is_empty() {
            progress.stage("places");
            edit::carve_places(&mut board, sources, layers, &ground, settings)?;
        }
        let own_places = settings.places.iter().filter(|place| !place.get_ref().optional).count();
        warnings.extend(settings.cut.get_ref().miscount(&board, grid, own_places));
        Ok((board.renumbered(grid), warnings))
    })?;
    warnings.into_iter().for_each(|warning| progress.warn(warning));
    if !settings.edits.iter().any(|edit| edit.get_ref().reshapes()) {
        return Ok(board);
    }

    progress.stage("edits");
    let namer = |board: &Board| {
        let board = board.renumbered(grid);
        let world = World::new(sources, layers, &board);
        let seeds = world.seeds().into_iter().skip(1).map(|seed| world.exact().0.centre(seed)).collect();
        (super::describe_and_name(&world, ledger, recipe).0, seeds)
    };
    edit::reshape(&mut board, &mut Directory::new(grid, ledger, &namer), grid, &|| &ground, settings)?;
    Ok(board.renumbered(grid))
}
