//! Rivers from an image of lines. Each system is thinned to a pixel, and followed from its sources to its mouth.

use std::collections::{BTreeSet, VecDeque};

use marchland_geo::{Grid, Pixel, RING, Runs, side_groups};
use marchland_package::Kind;
use rustc_hash::FxHashMap;

use crate::sources::{Picture, RiverLine};

/// A shorter branch is a burr that thinning has left.
const LEAST_PIXELS: usize = 4;
/// A river that drains this share of what the greatest does has this rank.
const RANKS: [(f64, f64); 3] = [(0.4, 3.0), (0.08, 6.0), (0.0, 9.0)];

pub(super) fn follow(picture: &Picture, surface: &Runs<Option<Kind>>, map: &Grid) -> Vec<RiverLine> {
    let grid = &picture.own_grid(map);
    let lines = picture.lines();
    let drawn = lines.iter().filter(|&(_, _, is_line)| is_line).flat_map(|(y, xs, _)| xs.map(move |x| [x, y]));
    let pixels = thinned(drawn.collect(), grid);

    // Each system is entered at its pixel nearest to the sea, or failing that to a lake.
    let remoteness = |pixel: Pixel| {
        let from = map.pixel_at(grid.centre(pixel))?;
        [(Kind::Sea, 0), (Kind::Lake, 100)].into_iter().find_map(|(wanted, penalty)| {
            let water = surface.nearest(map, from, 12, |kind| kind == Some(wanted))?;
            Some(map.between(from, water).len() + penalty)
        })
    };
    let mut mouths: Vec<Pixel> = pixels.iter().copied().collect();
    mouths.sort_by_cached_key(|&pixel| (remoteness(pixel).unwrap_or(usize::MAX), around(pixel, &pixels, grid).count()));
    let (mut downstream, mut order) = (FxHashMap::<Pixel, Option<Pixel>>::default(), Vec::new());
    for mouth in mouths {
        let mut front = VecDeque::from([(mouth, None, 0)]);
        while let Some((pixel, next, distance)) = front.pop_front() {
            if let std::collections::hash_map::Entry::Vacant(slot) = downstream.entry(pixel) {
                slot.insert(next);
                order.push((distance, pixel));
                front.extend(around(pixel, &pixels, grid).map(|other| (other, Some(pixel), distance + 1)));
            }
        }
    }
    order.sort_unstable_by(|a, b| b.cmp(a));

    let mut drained = FxHashMap::<Pixel, u32>::default();
    for &(_, pixel) in &order {
        let own = *drained.entry(pixel).and_modify(|count| *count += 1).or_insert(1);
        downstream[&pixel].into_iter().for_each(|next| *drained.entry(next).or_default() += own);
    }
    let greatest = f64::from(drained.values().copied().max().unwrap_or(1));
    let mut rivers = Vec::new();
    for &(_, source) in &order {
        let mut course = vec![source];
        while let Some(Some(next)) = downstream.remove(&course[course.len() - 1]) {
            course.push(next);
        }
        if course.len() >= LEAST_PIXELS {
            let share = f64::from(drained[&course[course.len() - 2]]) / greatest;
            let rank = RANKS.iter().find(|(least, _)| share >= *least).map(|&(_, rank)| rank);
            let stretches = course.chunk_by(|a, b| a[0].abs_diff(b[0]) <= 1);
            let points = |pixels: &[Pixel]| {
                pixels.iter().map(|pixel| grid.to_unwrapped_point(pixel.map(|axis| f64::from(axis) + 0.5))).collect()
            };
            rivers.extend(stretches.map(|pixels| RiverLine { name: String::new(), rank, points: points(pixels) }));
        }
    }
    rivers
}

fn around<'a>(pixel: Pixel, pixels: &'a BTreeSet<Pixel>, grid: &'a Grid) -> impl Iterator<Item = Pixel> + 'a {
    RING.into_iter().filter_map(move |(dx, dy)| grid.step(pixel, dx, dy)).filter(|other| pixels.contains(other))
}

/// Peels pixels from each side in turn, except those that end a line or hold it together.
fn thinned(mut pixels: BTreeSet<Pixel>, grid: &Grid) -> BTreeSet<Pixel> {
    let ring = |pixel: Pixel, pixels: &BTreeSet<Pixel>| {
        RING.map(|(dx, dy)| grid.step(pixel, dx, dy).is_some_and(|other| pixels.contains(&other)))
    };
    let mut suspects = pixels.clone();
    while !suspects.is_empty() {
        let mut peeled = Vec::new();
        for side in [0, 4, 2, 6] {
            let exposed: Vec<Pixel> = suspects.iter().copied().filter(|&pixel| !ring(pixel, &pixels)[side]).collect();
            for pixel in exposed {
                let is_on = ring(pixel, &pixels);
                let gaps = side_groups(is_on.map(|is_on| !is_on));
                if gaps == 1 && is_on.iter().filter(|is_on| **is_on).count() > 1 && pixels.remove(&pixel) {
                    peeled.push(pixel);
                }
            }
        }
        suspects = peeled.into_iter().flat_map(|pixel| around(pixel, &pixels, grid)).collect();
    }
    pixels
}
