//! Seeing that cities come through the cut. On a coarse grid a flood may leave one too few pixels, and repair would
//! then give it to a village.

use std::collections::VecDeque;

use marchland_geo::{Grid, Pixel, Runs};
use marchland_package::Class;
use rustc_hash::FxHashSet;

use crate::cut::Partition;
use crate::ids::CityId;

/// Mending a corner takes a pixel, so a core has this many to spare.
const SPARE_PIXELS: usize = 2;

/// A city that was given a seed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Seat {
    pub city: CityId,
    pub label: u32,
    pub pixel: Pixel,
    pub is_great: bool,
}

/// Gives each great city enough pixels in one piece around its seed, if it has not won them. `seats` go from the
/// largest city down, and none takes from the core of a greater.
pub(super) fn secure_cores(flooded: &mut Runs<u32>, seats: &[Seat], zones: &Runs<u32>, grid: &Grid, min_pixels: u32) {
    let mut held = FxHashSet::default();
    for seat in seats.iter().filter(|seat| seat.is_great) {
        let zone = zones.get(seat.pixel);
        let is_free = |pixel: Pixel| zones.get(pixel) == zone && !held.contains(&pixel);
        let core = core(seat, flooded, grid, min_pixels as usize + SPARE_PIXELS, is_free);
        if core.len() < min_pixels as usize {
            continue;
        }
        for pixel in core {
            flooded.set(pixel, seat.label);
            held.insert(pixel);
        }
    }
}

/// Up to `size` pixels that are joined to a seat: its own as far as they go, and then the nearest others.
fn core(seat: &Seat, flooded: &Runs<u32>, grid: &Grid, size: usize, is_free: impl Fn(Pixel) -> bool) -> Vec<Pixel> {
    let mut core = Vec::new();
    let mut seen = FxHashSet::from_iter([seat.pixel]);
    let mut own = VecDeque::from_iter(Some(seat.pixel).filter(|&pixel| is_free(pixel)));
    let mut others = VecDeque::new();
    while core.len() < size
        && let Some(pixel) = own.pop_front().or_else(|| others.pop_front())
    {
        core.push(pixel);
        for side in grid.sides(pixel).filter(|&side| is_free(side) && seen.insert(side)) {
            let queue = if flooded.get(side) == seat.label { &mut own } else { &mut others };
            queue.push_back(side);
        }
    }
    core
}

/// A city whose location was absorbed takes over the one that holds it, if that bears a lesser city. A great city
/// also takes over one that bears none.
pub(super) fn reseat_absorbed(partition: &mut Partition, seats: &[Seat]) {
    let standing: FxHashSet<u32> = partition.ids.values().into_iter().collect();
    for seat in seats.iter().filter(|seat| !standing.contains(&seat.label)) {
        let host = &mut partition.plots[partition.ids.get(seat.pixel) as usize];
        // Cities are numbered from the largest down.
        let outranks = host.city.map_or(seat.is_great, |other| seat.city.0 < other.0);
        if outranks && host.class == Some(Class::Settled) {
            host.city = Some(seat.city);
            host.seed = Some(seat.pixel);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::{Sketch, rows_of};

    fn seat(city: u32, label: u32, pixel: Pixel) -> Seat {
        Seat { city: CityId(city), label, pixel, is_great: true }
    }

    #[test]
    fn of_two_great_cities_with_room_for_one_the_greater_gets_it() {
        let board = Sketch::new(&["aaaa", "aaaa", "aaaa"]).board();
        let mut flooded = board.image().map(|_| 3);
        secure_cores(&mut flooded, &[seat(0, 1, [1, 1]), seat(1, 2, [3, 2])], board.image(), &board.grid, 8);
        assert_eq!(rows_of(&flooded), ["1113", "1111", "1113"]);
    }

    #[test]
    fn an_absorbed_city_takes_over_from_a_lesser_and_not_from_a_greater() {
        for (borne, expected) in [(Some(7), 5), (None, 5), (Some(2), 2)] {
            let mut partition = Sketch::new(&["aaaa", "aaaa"]).board().to_partition();
            partition.plots[1].city = borne.map(CityId);
            reseat_absorbed(&mut partition, &[seat(5, 2, [1, 1])]);
            assert_eq!(partition.plots[1].city, Some(CityId(expected)));
        }
    }
}
