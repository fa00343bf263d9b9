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
use super::{Board, Ground, repair, repair_changes, split};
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
    // Much of the land's planning is one thread's work, so the sea is cut meanwhile.
    let land = || {
        progress.stage("wastes");
        let classes = wastes::classify(surface, sources, layers, recipe);
        progress.stage("atoms");
        let zones = atoms::zones(&classes, sources, layers, recipe);
        progress.stage("seeds");
        let sown = land::sow(&zones, sources, layers, ground, recipe);
        (zones, sown)
    };
    let ((zones, sown), sea) = rayon::join(land, || sea::cut(surface, layers, recipe));
    progress.stage("flood");
    let mut board = sown.flood(&zones, sources, ground, recipe);
    progress.stage("repair");
    lay_in_sea(&mut board, sea);
    let limit_km2 = recipe.sizes.split_km2(sown.mean_km2);
    let (grid, min_pixels) = (&layers.grid, *recipe.cut.get_ref().min_pixels);
    repair(&mut board, grid, min_pixels);
    for _ in 0..MAX_SPLIT_ROUNDS {
        let oversized = oversized(&board, layers, limit_km2);
        if oversized.is_empty() {
            break;
        }
        let halves = split::halves(&mut board, &oversized, None, ground);
        let divided = board.ids.zip(&halves, |old, new| if new == 0 { old } else { new });
        let before = std::mem::replace(&mut board.ids, divided);
        repair_changes(&mut board, &before, grid, min_pixels);
    }
    Ok(board)
}

fn lay_in_sea(board: &mut Board, sea: Board) {
    let first = board.plots.len() as u32;
    board.ids = board.ids.zip(&sea.ids, |land, water| if land == 0 && water != 0 { first + water } else { land });
    board.plots.extend(sea.plots);
}

fn oversized(board: &Board, layers: &Layers, limit_km2: f64) -> Vec<u32> {
    let mut km2 = vec![0.0; board.plots.len()];
    let in_bands = board.ids.by_band(|km2: &mut f64, y, xs, _| *km2 += layers.grid.run_km2(y, xs));
    in_bands.for_each(|(id, part)| km2[id as usize] += part);
    (0..km2.len() as u32)
        .filter(|&id| board.plot(id).class == Some(Class::Settled) && km2[id as usize] > limit_km2)
        .collect()
}
