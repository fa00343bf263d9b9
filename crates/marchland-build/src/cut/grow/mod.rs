//! Grow: locations are flooded from seeds. The sea is cut by itself, so that nothing on land can redraw it.

mod atoms;
mod corridors;
mod islets;
mod land;
mod sea;
mod sizes;
mod wastes;

use marchland_map::{Class, Kind};

pub(crate) use self::atoms::AtomSettings;
pub(crate) use self::corridors::CorridorSettings;
pub(crate) use self::sizes::SizeSettings;
pub(crate) use self::wastes::WasteSettings;
use super::{Board, Ground, repair, split};
use crate::error::{Error, Result};
use crate::layers::Layers;
use crate::progress::Progress;
use crate::recipe::Settings;
use crate::sources::Sources;

/// Each round halves what is too large, so this is more than any location needs.
const MAX_SPLIT_ROUNDS: usize = 10;

pub(crate) fn grow(
    sources: &Sources,
    layers: &Layers,
    ground: &Ground,
    recipe: &Settings,
    progress: &mut Progress,
) -> Result<Board> {
    let surface = &layers.surface;
    if !surface.iter().any(|(_, _, kind)| kind == Some(Kind::Land)) {
        return Err(Error::new("there is no land on the map")
            .at(recipe.grid.span())
            .hint("check `grid.bounds`, and the source of `land`"));
    }
    progress.stage("sea");
    let sea = sea::cut(surface, layers, recipe);
    progress.stage("wastes");
    let classes = wastes::classify(surface, sources, layers, recipe);
    progress.stage("atoms");
    let zones = atoms::zones(&classes, sources, layers, recipe);
    progress.stage("seeds");
    let sown = land::sow(&zones, sources, layers, recipe);
    progress.stage("flood");
    let mut board = sown.flood(&zones, sources, ground, recipe);
    progress.stage("repair");
    lay_in_sea(&mut board, sea);
    let limit_km2 = recipe.sizes.split_km2(sown.mean_km2);
    for _ in 0..MAX_SPLIT_ROUNDS {
        repair(&mut board, &layers.grid, *recipe.cut.get_ref().min_pixels);
        let oversized = oversized(&board, layers, limit_km2);
        if oversized.is_empty() {
            break;
        }
        let halves = split::halves(&mut board, &oversized, None, ground);
        board.ids = board.divided(0, &halves, &layers.grid);
    }
    Ok(board)
}

fn lay_in_sea(board: &mut Board, sea: Board) {
    let first = board.plots.len() as u32;
    board.ids = board.ids.zip(&sea.ids, |land, water| if land == 0 && water != 0 { first + water } else { land });
    board.plots.extend(sea.plots);
}

fn oversized(board: &Board, layers: &Layers, limit_km2: f64) -> Vec<u32> {
    let plots = (0..).zip(board.plots.iter().zip(board.extents(&layers.grid)));
    plots
        .filter(|(_, (plot, extent))| plot.class == Some(Class::Settled) && extent.km2 > limit_km2)
        .map(|(id, _)| id)
        .collect()
}
