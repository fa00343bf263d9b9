//! Writing a finished map into the ledger.

use std::collections::BTreeMap;

use marchland_geo::{Grid, Pixel, Point};
use marchland_package::{Kind, Map};
use marchland_recipe::Result;
use marchland_recipe::values::spelled;
use rustc_hash::FxHashSet;

use crate::cut::Board;
use crate::ids::ByLocation;
use crate::ledger::{Entry, Ledger};
use crate::measure::{World, stretches};
use crate::name::Name;
use crate::tally::rounded;

/// How many points stand for a location's shape, beside its seed.
const SAMPLES: u64 = 6;
/// How many quarters along its run each sample lies, so that they fall left and right of the middle by turns.
const QUARTERS: [u32; 3] = [2, 1, 3];

/// For each location, its seed and points that share its pixels evenly. `earlier` is of the board before its edits.
pub(crate) fn find_footprints(
    board: &Board,
    earlier: Option<&ByLocation<Vec<Point>>>,
) -> Result<ByLocation<Vec<Point>>> {
    let (grid, labels) = board.exact();
    let runs = stretches(&board.without_carried(labels, earlier), board.plots().len());
    Ok(runs.map(|id, runs| {
        if let Some(footprint) = board.carried(id, earlier) {
            return footprint.clone();
        }
        let mut pixels = vec![board.seed(id)];
        let mut passed = 0;
        for (y, xs) in runs {
            let taken = pixels.len() as u64 - 1;
            passed += xs.len() as u64;
            if taken < SAMPLES && passed * 2 * SAMPLES > board.extent(id).pixels * (2 * taken + 1) {
                pixels.push([xs.start + xs.len() as u32 * QUARTERS[taken as usize % QUARTERS.len()] / 4, *y]);
            }
        }
        pixels.into_iter().map(|pixel| shortest_point(pixel, grid)).collect()
    }))
}

/// A pixel's centre, with no more digits than keep it in the pixel.
fn shortest_point(pixel: Pixel, grid: &Grid) -> Point {
    let centre = grid.centre(pixel);
    let mut roundings = (2..12).map(|digits| centre.map(|axis| rounded(axis, digits)));
    roundings.find(|&point| grid.pixel_at(point) == Some(pixel)).unwrap_or(centre)
}

/// The ledger after a build: its keys as they now lie, and the rest retired. `names` are as before any hand work.
pub(crate) fn next_ledger(
    old: &Ledger,
    map: &Map,
    world: &World,
    names: &ByLocation<Name>,
    footprints: &ByLocation<Vec<Point>>,
) -> Ledger {
    let of_locations = world.board.plots().map(|id, plot| {
        let location = &map.locations[id.index()];
        let city = plot.city.map(|city| world.towns[city].name.clone());
        let entry = Entry {
            serial: location.serial,
            is_water: !location.is_land(),
            parent: location.parent.clone(),
            name: names[id].text.clone(),
            city: city.or(plot.colour.map(spelled)).unwrap_or_default(),
            points: footprints[id].clone(),
            ..Entry::default()
        };
        (location.key.clone(), entry)
    });
    let of_groups = map.groups.iter().map(|group| {
        let (level, parent) = (group.level.clone(), group.parent.clone());
        (group.key.clone(), Entry { level, parent, is_water: group.kind != Kind::Land, ..Entry::default() })
    });
    let mut entries: BTreeMap<String, Entry> = of_locations.into_values().into_iter().chain(of_groups).collect();
    for (key, entry) in old.entries() {
        match entries.get_mut(key) {
            Some(live) => live.notes.clone_from(&entry.notes),
            None => _ = entries.insert(key.clone(), Entry { is_retired: true, ..entry.clone() }),
        }
    }

    // A painted map's table has the last word on its numbers, even on one that a retired key had.
    let live: FxHashSet<u32> = map.locations.iter().map(|location| location.serial).collect();
    let mut last = entries.values().map(|entry| entry.serial).max().unwrap_or(0);
    for entry in entries.values_mut().filter(|entry| entry.is_retired && live.contains(&entry.serial)) {
        last += 1;
        entry.serial = last;
    }
    old.with_entries(entries)
}
