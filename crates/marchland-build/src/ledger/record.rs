//! Writing a finished map into the ledger.

use std::collections::BTreeMap;

use marchland_geo::{Pixel, Point};
use marchland_map::{Kind, Location, Map};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Entry, Ledger};
use crate::cut::Plot;
use crate::describe::{World, rounded};
use crate::sources::picture::spelled;

/// How many points stand for a location's shape, beside its seed.
const SAMPLES: usize = 6;

impl Ledger {
    /// The ledger after a build: its keys as they now lie, and the rest retired.
    pub fn after(&self, map: &Map, names: Vec<String>, world: &World) -> Self {
        let locations = (&map.locations, &world.board.plots[1..], names, footprints(world)).into_par_iter();
        let entry = |(location, plot, name, points): (&Location, &Plot, String, Vec<Point>)| {
            let city = plot.city.map(|city| world.sources.cities[city as usize].name.clone());
            let city = city.or(plot.colour.map(spelled)).unwrap_or_default();
            let (serial, is_water, parent) = (location.serial, !location.is_land(), location.parent.clone());
            (location.key.clone(), Entry { serial, is_water, parent, name, city, points, ..Entry::default() })
        };
        let mut entries: BTreeMap<String, Entry> = locations.map(entry).collect::<Vec<_>>().into_iter().collect();
        for group in &map.groups {
            let entry = Entry {
                level: group.level.clone(),
                is_water: group.kind != Kind::Land,
                parent: group.parent.clone(),
                ..Entry::default()
            };
            entries.insert(group.key.clone(), entry);
        }
        let gone: Vec<_> = self.entries.par_iter().filter(|(key, _)| !entries.contains_key(*key)).collect();
        entries.extend(gone.into_iter().map(|(key, old)| (key.clone(), Entry { is_retired: true, ..old.clone() })));
        // A painted map's table has the last word on its numbers, even on one that a retired key had.
        let live: FxHashSet<u32> = map.locations.iter().map(|location| location.serial).collect();
        let mut last = entries.values().map(|entry| entry.serial).max().unwrap_or(0);
        for entry in entries.values_mut().filter(|entry| entry.is_retired && live.contains(&entry.serial)) {
            last += 1;
            entry.serial = last;
        }
        Self { entries, width: self.width }
    }
}

/// For each location, its seed and points that share its pixels evenly, each with no more digits than keep it in its pixel.
fn footprints(world: &World) -> Vec<Vec<Point>> {
    let ((grid, ids), seeds) = (world.exact(), world.seeds());
    let runs = world.runs(ids);
    let pixels = |id: usize| {
        let (mut pixels, mut passed) = (vec![seeds[id]], 0);
        for (y, xs) in runs[id].iter().flatten() {
            let taken = pixels.len() as u64 - 1;
            passed += xs.len() as u64;
            if taken < SAMPLES as u64 && passed * 2 * SAMPLES as u64 > world.extents[id].pixels * (2 * taken + 1) {
                // Left and right of the middle by turns.
                pixels.push([xs.start + xs.len() as u32 * [2, 1, 3][taken as usize % 3] / 4, *y]);
            }
        }
        pixels
    };
    let shortest = |pixel: Pixel| {
        let centre = grid.centre(pixel);
        (2..12)
            .map(|digits| centre.map(|axis| rounded(axis, digits)))
            .find(|&point| grid.pixel_at(point) == Some(pixel))
            .unwrap_or(centre)
    };
    (1..seeds.len()).into_par_iter().map(|id| pixels(id).into_iter().map(shortest).collect()).collect()
}
