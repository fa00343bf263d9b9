//! The rules for the pixels of a river image.

use marchland_geo::{DisjointSets, Pixel};
use rustc_hash::FxHashMap;

use super::atlas::Atlas;
use super::images::{Image, Layout};
use super::inspector::Inspector;
use crate::Game;

const SOURCE: u8 = 0;
const NARROWEST: u8 = 3;
const WIDEST: u8 = 15;
const WATER: u8 = 254;

pub(super) fn check(inspector: &mut Inspector, file: &str, atlas: &Atlas) -> Option<()> {
    let image = Image::read(inspector, file, Layout::Indexed, Some(atlas.grid.size()))?;
    let runs = image.runs::<1>();
    let wet = runs.iter().filter(|&(_, _, [index])| index <= WIDEST);
    let pixels: Vec<(Pixel, u8)> = wet.flat_map(|(y, xs, [index])| xs.map(move |x| ([x, y], index))).collect();
    let places: FxHashMap<Pixel, u32> = pixels.iter().map(|&(pixel, _)| pixel).zip(0..).collect();
    let beside = |pixel: Pixel| atlas.grid.sides(pixel).filter_map(|side| places.get(&side).copied());
    let is_river = |place: &u32| pixels[*place as usize].1 >= NARROWEST;
    let is_mid_run = |place: u32| beside(pixels[place as usize].0).filter(is_river).count() > 1;
    let must_reach_water = inspector.game == Game::Eu5;
    let mut faults = Vec::new();
    let mut fault = |rule: &'static str, pixel: Pixel, message: &'static str| faults.push((rule, pixel, message));

    // A run is river pixels alone, and a system is runs with the markers that join them.
    let mut runs = DisjointSets::new(pixels.len());
    let mut systems = DisjointSets::new(pixels.len());
    for (place, &(pixel, index)) in (0..).zip(&pixels) {
        match (index, beside(pixel).filter(is_river).count()) {
            (1 | 2, 2) if !beside(pixel).filter(is_river).any(is_mid_run) => {
                fault("river_marker", pixel, "a junction must touch the side of a river, and not two ends");
            }
            (SOURCE, 1) | (1 | 2, 2) | (NARROWEST.., ..=2) => {}
            (SOURCE, _) => fault("river_marker", pixel, "a source must touch exactly one pixel of river"),
            (1 | 2, _) => fault("river_marker", pixel, "a junction must touch exactly two pixels of river"),
            _ => fault("river_width", pixel, "a river must be one pixel wide, and fork only at a junction"),
        }
        for other in beside(pixel).filter(|&other| other > place) {
            systems.join(place, other);
            if is_river(&place) && is_river(&other) && !runs.join(place, other) {
                fault("river_loop", pixel, "this river runs in a loop");
            }
        }
    }

    let (mut markers, mut reaches_water) = (vec![0; pixels.len()], vec![false; pixels.len()]);
    for (place, &(pixel, index)) in (0..).zip(&pixels) {
        if index >= NARROWEST && beside(pixel).filter(is_river).count() < 2 {
            markers[runs.find(place) as usize] += beside(pixel).filter(|other| !is_river(other)).count();
        }
        reaches_water[systems.find(place) as usize] |= atlas.grid.sides(pixel).any(|side| image.pixel(side) == [WATER]);
    }
    for (place, &(pixel, index)) in (0..).zip(&pixels) {
        if index >= NARROWEST && runs.find(place) == place && markers[place as usize] != 1 {
            fault("river_ends", pixel, "this run of river must have one source or junction at its ends");
        }
        if must_reach_water && systems.find(place) == place && !reaches_water[place as usize] {
            fault("river_dry", pixel, "this river reaches no water");
        }
    }
    // One wrong pixel breaks several rules around it, so a system of rivers has one fault.
    let mut first_rules = FxHashMap::default();
    for (rule, pixel @ [x, y], message) in faults {
        let system = systems.find(places[&pixel]);
        let first_rule = *first_rules.entry(system).or_insert(rule);
        inspector.fault_once(first_rule, &system.to_string(), &image.at, Some(pixel), message, format_args!("{x},{y}"));
    }
    Some(())
}
