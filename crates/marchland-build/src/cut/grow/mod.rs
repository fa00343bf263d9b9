//! Grow: locations are flooded from seeds. The sea is cut by itself, so that nothing on land can redraw it.

mod atoms;
mod corridors;
mod islets;
mod land;
mod sea;
mod sizes;
mod wastes;

use marchland_geo::Grid;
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
/// Land with more than this share too many locations is grown again, until it misses by no more than the next.
const TOLERATED_EXCESS: f64 = 0.08;
const NEAR_ENOUGH: f64 = 0.04;
const MAX_TRIES: usize = 5;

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
    let wanted = recipe.cut.get_ref().land();
    let land = || {
        progress.stage("wastes");
        let classes = wastes::classify(surface, sources, layers, recipe);
        progress.stage("atoms");
        let zones = atoms::zones(&classes, sources, layers, recipe);
        progress.stage("seeds");
        let sown = land::sow(&zones, wanted, sources, layers, ground, recipe);
        (zones, sown)
    };
    let ((zones, sown), sea) = rayon::join(land, || sea::cut(surface, layers, recipe));
    progress.stage("flood");
    let flooded = sown.flood(&zones, sources, ground, recipe);
    progress.stage("repair");
    let board = finish(flooded, &sea, sown.mean_km2, ground, recipe);
    if !recipe.cut.get_ref().hold_count {
        return Ok(board);
    }

    let grow_again = |count: u32| {
        let sown = land::sow(&zones, count, sources, layers, ground, recipe);
        finish(sown.flood(&zones, sources, ground, recipe), &sea, sown.mean_km2, ground, recipe)
    };
    Ok(nearest_to_count(board, wanted, &layers.grid, grow_again))
}

/// Cities can use up the count before every zone has its seed, and splits add more. On a small map that is a large
/// share, so the land is grown again from fewer seeds.
fn nearest_to_count(first: Board, wanted: u32, grid: &Grid, grow: impl Fn(u32) -> Board) -> Board {
    let miss = |made: usize| (made as f64 / f64::from(wanted) - 1.0).abs();
    let (mut seeds, mut made) = (wanted, first.land_count(grid));
    let mut best = (first, made);
    if made <= wanted as usize || miss(made) <= TOLERATED_EXCESS {
        return best.0;
    }
    // The numbers of seeds between which the right one lies.
    let (mut too_few, mut too_many) = (0, wanted);
    for _ in 0..MAX_TRIES {
        if made > wanted as usize {
            too_many = seeds
        } else {
            too_few = seeds
        }
        if miss(best.1) <= NEAR_ENOUGH || too_many - too_few < 2 {
            break;
        }
        seeds = ((f64::from(seeds) * f64::from(wanted) / made as f64) as u32).clamp(too_few + 1, too_many - 1);
        let board = grow(seeds);
        made = board.land_count(grid);
        if miss(made) >= miss(best.1) && made > wanted as usize && too_few == 0 {
            // Fewer seeds no longer help: the zones alone are too many.
            break;
        } else if miss(made) < miss(best.1) {
            best = (board, made);
        }
    }
    best.0
}

/// Adds the sea to the flooded land, repairs it, and splits what is too large.
fn finish(mut board: Board, sea: &Board, mean_km2: f64, ground: &Ground, recipe: &Settings) -> Board {
    lay_in_sea(&mut board, sea);
    let limit_km2 = recipe.sizes.split_km2(mean_km2);
    let (grid, min_pixels) = (ground.grid, *recipe.cut.get_ref().min_pixels);
    repair(&mut board, grid, min_pixels);
    for _ in 0..MAX_SPLIT_ROUNDS {
        let oversized = oversized(&board, grid, limit_km2);
        if oversized.is_empty() {
            break;
        }
        let halves = split::halves(&mut board, &oversized, None, ground);
        let divided = board.ids.zip(&halves, |old, new| if new == 0 { old } else { new });
        let before = std::mem::replace(&mut board.ids, divided);
        repair_changes(&mut board, &before, grid, min_pixels);
    }
    board
}

fn lay_in_sea(board: &mut Board, sea: &Board) {
    let first = board.plots.len() as u32;
    board.ids = board.ids.zip(&sea.ids, |land, water| if land == 0 && water != 0 { first + water } else { land });
    board.plots.extend(&sea.plots);
}

fn oversized(board: &Board, grid: &Grid, limit_km2: f64) -> Vec<u32> {
    let mut km2 = vec![0.0; board.plots.len()];
    let in_bands = board.ids.by_band(|km2: &mut f64, y, xs, _| *km2 += grid.run_km2(y, xs));
    in_bands.for_each(|(id, part)| km2[id as usize] += part);
    (0..km2.len() as u32)
        .filter(|&id| board.plot(id).class == Some(Class::Settled) && km2[id as usize] > limit_km2)
        .collect()
}
