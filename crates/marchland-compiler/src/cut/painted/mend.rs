//! Repairing a painted map, and saying what that has changed.

use std::collections::VecDeque;

use marchland_geo::{Grid, Pieces, Runs, contacts};
use rustc_hash::FxHashSet;

use crate::cut::{Partition, repair};
use crate::sources::Definitions;
use crate::tally::first_few;
use marchland_package::words::counted;

/// Where Marchland has drawn the pixels itself, a change is worth a word from this many times the smallest location.
const NOTABLE_CHANGE: u64 = 8;

/// `is_as_painted` says that the user chose each pixel, and so hears of any that changes.
pub(super) fn mend(
    partition: &mut Partition,
    definitions: &Definitions,
    is_as_painted: bool,
    grid: &Grid,
    min_pixels: u32,
    warnings: &mut Vec<String>,
) {
    let (before, first_new) = (partition.ids.clone(), partition.plots.len());
    enlarge_specks(partition, definitions, grid, min_pixels.into());
    repair(partition, grid, min_pixels);
    for id in first_new..partition.plots.len() {
        partition.plots[id].pin = partition.plots[id].seed.and_then(|seed| partition.plot(before.get(seed)).pin);
    }

    let lost = lost(partition, definitions);
    if !lost.is_empty() {
        warnings.push(format!("repair found no room for the provinces {}", lost.join(", ")));
    }
    let changes = before.zip(&partition.ids, |old, new| if old == new { 0 } else { old });
    if is_as_painted {
        warnings.extend(changed_pixels(&changes));
        return;
    }
    let mut exclaves = Vec::new();
    for piece in Pieces::of(&changes, grid).list {
        if piece.value != 0 && piece.pixels >= NOTABLE_CHANGE * u64::from(min_pixels) {
            let name = partition.plot(piece.value).pin.map(|pin| partition.register.pins[pin as usize].name.clone());
            exclaves.push(name.unwrap_or_else(|| format!("at {},{}", piece.first[0], piece.first[1])));
        }
    }
    if !exclaves.is_empty() {
        warnings.push(format!(
            "{} detached parts of provinces have joined a neighbour or become locations, first {}",
            exclaves.len(),
            first_few(&exclaves)
        ));
    }
}

/// The names or numbers of the provinces that have no pixel left.
fn lost(partition: &Partition, definitions: &Definitions) -> Vec<String> {
    let left = partition.ids.values();
    let mut lost = Vec::new();
    for (_, plot) in (0..).zip(&partition.plots).filter(|(id, _)| left.binary_search(id).is_err()) {
        let row = plot.colour.and_then(|colour| definitions.get(&colour));
        let name = plot.pin.map(|pin| partition.register.pins[pin as usize].name.clone());
        lost.extend(name.or(row.map(|row| row.number.to_string())));
    }
    lost
}

fn changed_pixels(changes: &Runs<u32>) -> Option<String> {
    let changed = || changes.iter().filter(|&(_, _, old)| old != 0);
    let (y, xs, _) = changed().next()?;
    let count: usize = changed().map(|(_, xs, _)| xs.len()).sum();
    Some(format!("repair has changed {}, first at {},{y}", counted(count, "pixel"), xs.start))
}

/// A province with a name or a row in the table is meant, however small, and so is one with no neighbour to join. They grow.
fn enlarge_specks(partition: &mut Partition, definitions: &Definitions, grid: &Grid, min_pixels: u64) {
    let pieces = Pieces::of(&partition.ids, grid);
    let mut pixels: Vec<u64> = partition.extents(grid).iter().map(|extent| extent.pixels).collect();
    let mut has_host = vec![false; pixels.len()];
    for contact in contacts(&partition.ids, grid).iter().filter(|contact| contact.a != 0) {
        if partition.plot(contact.a).is_land() == partition.plot(contact.b).is_land() {
            (has_host[contact.a as usize], has_host[contact.b as usize]) = (true, true);
        }
    }
    let mut grown = FxHashSet::default();
    for id in 1..partition.plots.len() as u32 {
        let plot = *partition.plot(id);
        let is_named = plot.pin.is_some() || plot.colour.is_some_and(|colour| definitions.contains_key(&colour));
        let is_meant = is_named || !has_host[id as usize];
        let Some(seed) = plot.seed.filter(|&seed| is_meant && pieces.at(seed).pixels < min_pixels) else { continue };
        let (mut front, mut reached) = (VecDeque::from([seed]), FxHashSet::default());
        while let Some(pixel) = front.pop_front().filter(|_| (reached.len() as u64) < min_pixels + 2) {
            let holder = partition.ids.get(pixel);
            let can_spare = holder != 0
                && pixels[holder as usize] > 2 * min_pixels
                && !grown.contains(&pixel)
                && partition.plot(holder).seed != Some(pixel);
            if (holder == id || can_spare) && reached.insert(pixel) {
                pixels[holder as usize] -= u64::from(holder != id);
                partition.ids.set(pixel, id);
                front.extend(grid.sides(pixel));
            }
        }
        grown.extend(reached);
    }
}
