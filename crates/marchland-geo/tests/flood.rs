//! The flood against a plain Dijkstra.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use marchland_geo::flood::{COST_LIMIT, InstructionSet, Seed, Steps, flood_with};
use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pixel, Projection, Raster, Runs};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn dijkstra(grid: &Grid, zones: &Raster<u32>, seeds: &[Seed], costs: &Raster<u8>) -> Raster<u32> {
    let mut labels = Raster::filled(grid.size(), 0);
    let mut queue: BinaryHeap<_> = seeds.iter().map(|seed| Reverse((0, seed.label, seed.pixel))).collect();
    while let Some(Reverse((cost, label, pixel))) = queue.pop() {
        if labels[pixel] != 0 || zones[pixel] == 0 || cost >= COST_LIMIT {
            continue;
        }
        labels[pixel] = label;
        for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
            if let Some(next) = grid.step(pixel, dx, dy).filter(|&next| zones[next] == zones[pixel]) {
                let steps = Steps::at(grid, next);
                let length =
                    [[0, steps.down], [steps.across, steps.diagonal]][usize::from(dx != 0)][usize::from(dy != 0)];
                queue.push(Reverse((cost + length * u32::from(costs[next]), label, next)));
            }
        }
    }
    labels
}

fn assert_agrees(grid: &Grid, zones: &Raster<u32>, seeds: &[Seed], costs: &Raster<u8>) -> Raster<u32> {
    let expected = dijkstra(grid, zones, seeds, costs);
    let runs = Runs::from_fn(grid.size(), |y| zones.row(y).iter().copied().collect());
    for instructions in InstructionSet::all() {
        let found = flood_with(instructions, grid, &runs, seeds, |[x, y], out| {
            out.copy_from_slice(&costs.row(y)[x as usize..][..out.len()]);
        });
        assert!(found.to_raster() == expected, "{instructions:?} differs from Dijkstra");
    }
    expected
}

fn roll(rng: HashRng, [x, y]: Pixel, sides: u32) -> u32 {
    (rng.with(x.into()).with(y.into()).bits() % u64::from(sides)) as u32
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_instruction_set_agrees_with_dijkstra(
        width in 3..260u32, height in 1..200u32, wraps: bool, seed: u64, count in 0..60u32,
        dearest in prop::sample::select(vec![1, 3, 40, 255]), patch in 1..90u32,
    ) {
        let east = if wraps { 180.0 } else { 20.0 };
        let grid = Grid::covering(Projection::Gall, [-180.0, -56.0, east, 80.0], [width, height]);
        let rng = HashRng::new(seed, "flood");
        let zones = Raster::from_fn(grid.size(), |pixel| roll(rng.with(1), pixel.map(|axis| axis / patch), 6).min(2));
        let costs = Raster::from_fn(grid.size(), |pixel| 1 + roll(rng.with(2), pixel, dearest) as u8);
        let seeds: Vec<_> = (0..count)
            .map(|i| Seed { pixel: [roll(rng, [i, 0], width), roll(rng, [i, 1], height)], label: 1 + roll(rng, [i, 2], 1 << 22) })
            .collect();
        assert_agrees(&grid, &zones, &seeds, &costs);
    }
}

#[test]
fn a_seed_in_every_pixel_keeps_it() {
    let grid = Grid::flat([130, 70], 1.0, true);
    let seeds: Vec<_> = (0..130 * 70).map(|i| Seed { pixel: [i % 130, i / 130], label: 10_000 - i }).collect();
    let labels = assert_agrees(&grid, &Raster::filled(grid.size(), 1), &seeds, &Raster::filled(grid.size(), 1));
    assert_eq!(labels[[129, 0]], 10_000 - 129);
}

#[test]
fn pixels_past_the_cost_limit_stay_dry() {
    let grid = Grid::flat([400, 3], 1.0, false);
    let seeds = [Seed { pixel: [0, 1], label: 7 }];
    let labels = assert_agrees(&grid, &Raster::filled(grid.size(), 1), &seeds, &Raster::filled(grid.size(), 255));
    assert_eq!((labels[[100, 1]], labels[[399, 1]]), (7, 0));
}

#[test]
fn tiles_that_have_fallen_asleep_wake_for_a_better_path() {
    // Each band has rows enough to sleep, and the seeds below the dear rows at the top win them back late.
    let grid = Grid::flat([70, 24 * 64], 1.0, true);
    let rng = HashRng::new(1, "flood");
    let costs = Raster::from_fn(grid.size(), |pixel| 1 + roll(rng, pixel, 3) as u8 + 40 * u8::from(pixel[1] < 20));
    let seeds =
        [Seed { pixel: [5, 0], label: 1 }, Seed { pixel: [60, 380], label: 2 }, Seed { pixel: [9, 1500], label: 3 }];
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let labels = one_thread.install(|| assert_agrees(&grid, &Raster::filled(grid.size(), 1), &seeds, &costs));
    assert_eq!([labels[[5, 150]], labels[[5, 1000]]], [2, 3]);
}
