//! Repair: every location is one piece on each landmass, has enough pixels, and no four meet at a corner.

use std::ops::Range;

use marchland_geo::{Grid, Pieces, Pixel, Runs, four_way_corners, parallel};
use rustc_hash::{FxHashMap, FxHashSet};

use super::absorb::absorb;
use super::{Partition, corners};

/// A stray piece with this share of its location's pixels becomes a location itself.
const LARGE_SHARE: f64 = 0.35;
/// Mending a corner seldom breaks a piece off, so two rounds are usual. Past this, the final check refuses the map.
const MAX_ROUNDS: usize = 12;
/// The rows looked at beyond the changed locations, in which corners are mended.
const RIM: u32 = 16;

/// The plots that may be mended, and the rows that hold them and their rims.
pub(super) struct Scope {
    /// By id. Plots that are added later are in the scope too.
    is_in: Vec<bool>,
    pub rows: Range<u32>,
    /// The four-way corners that a mod had before the edit, in reading order. They are its own to keep.
    pub old_corners: Vec<Pixel>,
}

impl Scope {
    pub fn has(&self, id: u32) -> bool {
        id != 0 && self.is_in.get(id as usize).is_none_or(|&is_in| is_in)
    }
}

/// Changes as few pixels as it can, and the coast only where land and water cross like a checkerboard. Water changes
/// only if it is at fault itself.
pub(crate) fn repair(partition: &mut Partition, grid: &Grid, min_pixels: u32) {
    mend(partition, grid, min_pixels, &Scope { is_in: Vec::new(), rows: 0..grid.height, old_corners: Vec::new() });
}

/// Repairs only the locations that differ from `before`. That is quick, and leaves a painted map its other faults.
pub(crate) fn repair_changes(partition: &mut Partition, before: &Runs<u32>, grid: &Grid, min_pixels: u32) {
    let mut is_in = vec![false; partition.plots.len()];
    for (old, new) in before.rows().iter().zip(partition.ids.rows()).filter(|(old, new)| old != new) {
        for (_, old, new) in old.zip(new).filter(|(_, old, new)| old != new) {
            (is_in[old as usize], is_in[new as usize]) = (true, true);
        }
    }
    let is_touched = |y: &u32| partition.ids.row(*y).iter().any(|(_, id)| id != 0 && is_in[id as usize]);
    let rows = parallel::map(grid.height as usize, |y| Some(y as u32).filter(is_touched));
    let rows: Vec<u32> = rows.into_iter().flatten().collect();
    if let Some((first, last)) = rows.first().zip(rows.last()) {
        let rows = first.saturating_sub(RIM)..(last + 1 + RIM).min(grid.height);
        let old_corners = partition.register.is_mod.then(|| four_way_corners(&before.only_rows(rows.clone()), grid));
        mend(partition, grid, min_pixels, &Scope { is_in, rows, old_corners: old_corners.unwrap_or_default() });
    }
}

fn mend(partition: &mut Partition, grid: &Grid, min_pixels: u32, scope: &Scope) {
    for _ in 0..MAX_ROUNDS {
        let pixels = mend_pieces(partition, grid, min_pixels.into(), scope);
        if corners::mend(partition, grid, pixels, min_pixels.into(), scope) == corners::Outcome::Clean {
            break;
        }
    }
}

/// Returns how many pixels each plot then has in the scope's rows.
fn mend_pieces(partition: &mut Partition, grid: &Grid, min_pixels: u64, scope: &Scope) -> Vec<u64> {
    let pieces = Pieces::of(&partition.ids.only_rows(scope.rows.clone()), grid);
    let mut is_kept = kept_pieces(partition, &pieces, &masses_of(&pieces, partition, grid, scope), min_pixels);
    is_kept.iter_mut().zip(&pieces.list).for_each(|(is_kept, piece)| *is_kept |= !scope.has(piece.value));
    let count = |partition: &Partition, ids: &[u32]| {
        let mut pixels = vec![0; partition.plots.len()];
        ids.iter().zip(&pieces.list).for_each(|(&id, piece)| pixels[id as usize] += piece.pixels);
        pixels
    };
    let old_ids: Vec<u32> = pieces.list.iter().map(|piece| piece.value).collect();
    let pixels = count(partition, &old_ids);
    if is_kept.iter().all(|&is_kept| is_kept) {
        return pixels;
    }

    // In a mod, ground changes hands only among the edited, and an exclave stays one.
    let is_mod = partition.register.is_mod;
    let is_scrap = |piece: usize| {
        let size = pieces.list[piece].pixels;
        !is_kept[piece]
            && (size < 8 * min_pixels || (size as f64) < LARGE_SHARE * pixels[old_ids[piece] as usize] as f64)
    };
    let hosts = absorb(&pieces, grid, is_scrap, |scrap, host| {
        let (own, other) = (partition.plot(old_ids[scrap]), partition.plot(old_ids[host]));
        let likeness = 2 * u8::from(own.atom == other.atom) + u8::from(own.class == other.class);
        let may_take = if is_mod { scope.has(old_ids[host]) } else { old_ids[host] != 0 };
        (may_take && own.is_land() == other.is_land()).then_some(likeness)
    });
    let mut ids = old_ids;
    for piece in (0..ids.len()).filter(|&piece| hosts[piece] == piece && !is_kept[piece]) {
        let plot = *partition.plot(ids[piece]);
        if !is_mod || plot.seed.is_none() {
            ids[piece] = partition.add(plot.offshoot(pieces.list[piece].first));
        }
    }
    let ids: Vec<u32> = hosts.iter().map(|&host| ids[host]).collect();
    partition.ids.take_rows(pieces.painted(&ids), scope.rows.clone());
    count(partition, &ids)
}

/// The landmass or body of water of each piece. Finding them takes the whole image, and after most edits there is no
/// need, since no location is in pieces.
fn masses_of(pieces: &Pieces<u32>, partition: &Partition, grid: &Grid, scope: &Scope) -> Vec<u32> {
    let mut seen = FxHashSet::default();
    if pieces.list.iter().filter(|piece| scope.has(piece.value)).all(|piece| seen.insert(piece.value)) {
        return vec![0; pieces.list.len()];
    }
    let masses = Pieces::of(&partition.ids.map(|id| id != 0 && partition.plot(id).is_land()), grid);
    parallel::each(&pieces.list, |piece| masses.image.get(piece.first))
}

/// A location keeps one piece on each landmass: that of its seed, or else the largest. One that is too small keeps none.
fn kept_pieces(partition: &Partition, pieces: &Pieces<u32>, masses: &[u32], min_pixels: u64) -> Vec<bool> {
    let homes: Vec<_> = pieces.list.iter().zip(masses).map(|(piece, &mass)| (piece.value, mass)).collect();
    let seeds = parallel::each(&partition.plots, |plot| Some(pieces.image.get(plot.seed?) as usize));
    let mut best = FxHashMap::default();
    for (number, piece) in pieces.list.iter().enumerate() {
        let has_seed = seeds[piece.value as usize] == Some(number);
        let claim = (has_seed && piece.pixels >= min_pixels, piece.pixels, number);
        best.entry(homes[number]).and_modify(|held| *held = claim.max(*held)).or_insert(claim);
    }
    let is_best = |number: usize| best[&homes[number]].2 == number;
    let mut kept_pixels = vec![0; partition.plots.len()];
    (0..homes.len())
        .filter(|&number| is_best(number))
        .for_each(|number| kept_pixels[homes[number].0 as usize] += pieces.list[number].pixels);
    let is_sound = |id: u32| partition.plot(id).seed.is_some() && kept_pixels[id as usize] >= min_pixels;
    (0..homes.len()).map(|number| homes[number].0 == 0 || is_best(number) && is_sound(homes[number].0)).collect()
}
