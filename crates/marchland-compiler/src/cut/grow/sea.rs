//! The locations of seas and lakes. They are flooded on a coarser grid and enlarged smoothly, which is quick, and gives
//! the calm borders that water should have.

use marchland_geo::flood::{Seed, flood};
use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pieces, Pixel, Runs};
use marchland_package::Kind;

use super::GrowPlan;
use super::sizes::Sizes;
use crate::cut::scatter::{Scatter, centre_seeds};
use crate::cut::{Partition, Plot, repair};
use crate::layers::{Layers, noise_of};
use crate::tally::in_steps;

/// The cost of open water.
const OPEN: f32 = 16.0;
/// How many times as dear a cell is if it touches land, which brings borders to the narrows.
const SHORE: f32 = 1.6;
/// A location of water against one of land, where the recipe does not count them.
const TIMES_AS_LARGE: f64 = 7.0;
/// So many locations on a coast would fit in a mean one.
const FINEST_PER_MEAN: f64 = 12.0;
/// The sea is flooded on a grid on which a mean location is so many cells wide.
const FLOODING_CELLS: f64 = 20.0;

/// A sound partition of the water, on which all land is one plot.
pub(super) fn cut(surface: &Runs<Option<Kind>>, layers: &Layers, plan: &GrowPlan) -> Partition {
    let grid = &layers.grid;
    let bodies = Pieces::of(&surface.map(|kind| kind.filter(|&kind| kind != Kind::Land)), grid);
    let lakes = bodies.list.iter().filter(|body| plan.has_computed_lakes && body.value == Some(Kind::Lake)).count();
    let count = plan.water.unwrap_or_else(|| suiting_count(surface, grid, plan) + lakes as u32);
    let numbers: Vec<u32> = (1..).zip(&bodies.list).map(|(number, body)| body.value.map_or(0, |_| number)).collect();
    let kinds = std::iter::once(None).chain(bodies.list.iter().map(|body| body.value));
    let zone_plots: Vec<Plot> = (0..)
        .zip(kinds)
        .map(|(atom, kind)| Plot { kind: kind.unwrap_or(Kind::Sea), atom, ..Plot::default() })
        .collect();
    let zones = bodies.painted(&numbers);

    let sizes = Sizes::on_water(surface, count, layers, plan);
    let coarse = &layers.grid_for(sizes.mean_km2, FLOODING_CELLS);
    let mut scatter = Scatter::new(grid, &zones, &zone_plots, count);
    scatter.fill(
        count,
        HashRng::new(plan.seed, "water"),
        |_| true,
        |pixel, _| sizes.km2(pixel, None, 1.0),
        sizes.mean_km2 / FINEST_PER_MEAN,
    );
    let mut plots = scatter.plots;

    let (wet, shore) = (touched(&zones, grid, coarse), touched(&zones.map(|zone| u32::from(zone == 0)), grid, coarse));
    let shrink = f64::from(grid.width) / f64::from(coarse.width);
    let noise = noise_of(&plan.borders.sea_noise, HashRng::new(plan.seed, "sea borders"), shrink).exponential();
    let spread = |seeds: &[Seed]| {
        flood(coarse, &wet, seeds, |[start, y], costs| {
            for (xs, is_shore) in shore.row(y).within(start..start + costs.len() as u32) {
                let level = if is_shore == 0 { OPEN } else { OPEN * SHORE };
                xs.for_each(|x| costs[(x - start) as usize] = (level * noise.at([x, y])).max(1.0) as u8);
            }
        })
    };
    for _ in 0..(*plan.sizes.rounds).min(1) {
        centre_seeds(&mut plots, &zones, grid, coarse, spread);
    }
    let seeds =
        (0..).zip(&plots).filter_map(|(label, plot)| Some(Seed { pixel: coarse.pixel_from(grid, plot.seed?), label }));
    let labels = spread(&seeds.collect::<Vec<_>>()).enlarged(grid);
    let labels = labels.zip(&zones, |label, zone| if plots[label as usize].atom == zone { label } else { 0 });

    let mut partition = Partition::of_flood(&labels, plots, &zones, &zone_plots);
    let land = partition.add(Plot { kind: Kind::Land, seed: Some(Pixel::default()), ..Plot::default() });
    partition.ids = partition.ids.zip(surface, |id, kind| if kind == Some(Kind::Land) { land } else { id });
    repair(&mut partition, grid, plan.min_pixels);
    partition
}

/// One that suits the land's. That is taken in wide steps, so that it seldom redraws the sea.
fn suiting_count(surface: &Runs<Option<Kind>>, grid: &Grid, plan: &GrowPlan) -> u32 {
    let km2 = |is_land: bool| {
        let runs = surface.iter().filter(|(_, _, kind)| kind.is_some_and(|kind| (kind == Kind::Land) == is_land));
        runs.map(|(y, xs, _)| grid.run_km2(y, xs)).sum::<f64>()
    };
    (in_steps(plan.land.into(), 1.0) * (km2(false) / km2(true) / TIMES_AS_LARGE).min(1.0)).ceil() as u32
}

/// Gives each cell of a coarser grid a zone that any of its pixels has, so that a narrow strait stays open.
fn touched(zones: &Runs<u32>, grid: &Grid, coarse: &Grid) -> Runs<u32> {
    let spans = zones.iter().filter(|(_, _, zone)| *zone != 0).map(|(y, xs, zone)| {
        let [first, last] = [xs.start, xs.end - 1].map(|x| coarse.pixel_from(grid, [x, y]));
        (first[1], first[0]..last[0] + 1, zone)
    });
    Runs::from_spans(coarse.size(), 0, spans)
}
