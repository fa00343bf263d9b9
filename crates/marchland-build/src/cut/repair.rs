//! Repair: every location is one piece on each landmass, has enough pixels, and no four meet at a corner.

use marchland_geo::{Grid, Pieces};
use rustc_hash::FxHashMap;

use super::absorb::Neighbours;
use super::{Board, corners};

/// A stray piece with this share of its location's pixels becomes a location itself.
const LARGE_SHARE: f64 = 0.35;
/// Mending a corner seldom breaks a piece off, so two rounds are usual. Past this, the final check refuses the map.
const MAX_ROUNDS: usize = 12;

/// Changes as few pixels as it can, and never the coast. Water changes only if it is at fault itself.
pub(crate) fn repair(board: &mut Board, grid: &Grid, min_pixels: u32) {
    let masses = Pieces::of(&board.ids.map(|id| id != 0 && board.plot(id).is_land()), grid);
    for _ in 0..MAX_ROUNDS {
        let pixels = mend_pieces(board, &masses, grid, min_pixels.into());
        if corners::mend(board, grid, pixels, min_pixels.into()) == corners::Outcome::Clean {
            break;
        }
    }
}

/// Returns how many pixels each plot then has.
fn mend_pieces(board: &mut Board, masses: &Pieces<bool>, grid: &Grid, min_pixels: u64) -> Vec<u64> {
    let pieces = Pieces::of(&board.ids, grid);
    let is_kept = kept_pieces(board, &pieces, masses, min_pixels);
    let count = |board: &Board, ids: &[u32]| {
        let mut pixels = vec![0; board.plots.len()];
        ids.iter().zip(&pieces.list).for_each(|(&id, piece)| pixels[id as usize] += piece.pixels);
        pixels
    };
    let old_ids: Vec<u32> = pieces.list.iter().map(|piece| piece.value).collect();
    let pixels = count(board, &old_ids);
    if is_kept.iter().all(|&is_kept| is_kept) {
        return pixels;
    }

    let is_scrap = |piece: usize| {
        let size = pieces.list[piece].pixels;
        !is_kept[piece]
            && (size < 8 * min_pixels || (size as f64) < LARGE_SHARE * pixels[old_ids[piece] as usize] as f64)
    };
    let hosts = Neighbours::of(&pieces, grid).absorb(&pieces, is_scrap, |scrap, host| {
        let (own, other) = (board.plot(old_ids[scrap]), board.plot(old_ids[host]));
        let likeness = 2 * u8::from(own.atom == other.atom) + u8::from(own.class == other.class);
        (old_ids[host] != 0 && own.is_land() == other.is_land()).then_some(likeness)
    });
    let mut ids = old_ids;
    for piece in (0..ids.len()).filter(|&piece| hosts[piece] == piece && !is_kept[piece]) {
        ids[piece] = board.add(board.plot(ids[piece]).offshoot(pieces.list[piece].first));
    }
    let ids: Vec<u32> = hosts.iter().map(|&host| ids[host]).collect();
    board.ids = pieces.painted(&ids);
    count(board, &ids)
}

/// A location keeps one piece on each landmass: that of its seed, or else the largest. One that is too small keeps none.
fn kept_pieces(board: &Board, pieces: &Pieces<u32>, masses: &Pieces<bool>, min_pixels: u64) -> Vec<bool> {
    let homes: Vec<_> = (0..pieces.list.len())
        .map(|number| (pieces.list[number].value, masses.image.get(pieces.list[number].first)))
        .collect();
    let mut best = FxHashMap::default();
    for (number, piece) in pieces.list.iter().enumerate() {
        let has_seed = board.plot(piece.value).seed.is_some_and(|seed| pieces.image.get(seed) as usize == number);
        let claim = (has_seed && piece.pixels >= min_pixels, piece.pixels, number);
        best.entry(homes[number]).and_modify(|held| *held = claim.max(*held)).or_insert(claim);
    }
    let is_best = |number: usize| best[&homes[number]].2 == number;
    let mut kept_pixels = vec![0; board.plots.len()];
    (0..homes.len())
        .filter(|&number| is_best(number))
        .for_each(|number| kept_pixels[homes[number].0 as usize] += pieces.list[number].pixels);
    let is_sound = |id: u32| board.plot(id).seed.is_some() && kept_pixels[id as usize] >= min_pixels;
    (0..homes.len()).map(|number| homes[number].0 == 0 || is_best(number) && is_sound(homes[number].0)).collect()
}
