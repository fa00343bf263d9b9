//! Classes: land is settled, impassable, or a corridor through what is impassable.
//!
//! The share of waste around each cell is a smooth field, and a pixel is impassable where that field, interpolated
//! and roughened, passes one half. So the edge shows no trace of the cells.

use marchland_geo::hash::HashRng;
use marchland_geo::parallel;
use marchland_geo::{Blur, Grid, Noise, Pieces, Pixel, Raster, Row, Runs};
use marchland_package::{Class, Kind};

use super::GrowPlan;
use super::corridors;
use crate::cut::absorb::absorb;
use crate::layers::{Layers, RuleIndex, noise_of};
use crate::sources::{Town, Towns};

/// The most that noise may move the share, so that it makes no specks far from an edge.
const MAX_ROUGHNESS: f32 = 0.4;
/// Land under this share is seldom closed by the noise.
const SURELY_OPEN: f32 = 0.35;
/// The share of waste leaves water out, but counts at least this much of the surroundings as land.
const LEAST_LAND: f32 = 0.01;
/// No opening reaches farther.
const MOST_CELLS: f64 = 512.0;
/// Pixels are classed so many at a time.
const BATCH: u32 = 64;

/// The pixels of the towns, of any time, that keep land open, and the people of each.
pub(super) fn settlements(towns: &Towns, grid: &Grid, plan: &GrowPlan) -> (Vec<Pixel>, Vec<f64>) {
    let oases = towns.named_points.iter().filter(|place| place.people >= plan.wastes.oasis_people.max(1.0));
    let settled: Vec<&Town> = towns.cities.iter().chain(oases).collect();
    parallel::each(&settled, |town| Some((grid.pixel_at(town.point)?, town.people))).into_iter().flatten().unzip()
}

/// The wastes as they are before any corridor.
pub(super) struct Wastes {
    /// The land, on the survey.
    land: Runs<bool>,
    kinds: Raster<Option<RuleIndex>>,
    /// The share of the land around each cell that is waste, less what towns and rivers keep open.
    unsettled: Raster<f32>,
}

/// None if there are none.
pub(super) fn find(towns: &[Pixel], layers: &Layers, plan: &GrowPlan) -> Option<Wastes> {
    let (grid, survey, settings) = (&layers.grid, &layers.survey, plan.wastes);
    let land = layers.surface.resized(survey.size()).map(|kind| kind == Some(Kind::Land));
    let kinds = layers.last_rule(settings.conditions(), &land);
    kinds.cells().iter().find_map(|&kind| kind)?;
    let is_waste = kinds.mapped(|kind| f32::from(kind.is_some()));
    let mut unsettled = Blur::new(survey, *settings.blur_km).mean(&is_waste, &land.mapped(f32::from), LEAST_LAND);
    drop(is_waste);

    let oases = towns.iter().map(|&town| (survey.pixel_from(grid, town), *settings.oasis_km));
    clear(&mut unsettled, survey, oases.collect());
    let rivers = layers.rivers.iter().filter(|river| u32::from(river.size) >= *settings.river_size);
    let banks = rivers.flat_map(|river| river.pixels.iter().step_by(2)).map(|&pixel| survey.pixel_from(grid, pixel));
    let banks =
        banks.filter(|&cell| kinds[cell].is_none_or(|kind| settings.kinds[usize::from(kind)].crossing.is_some()));
    clear(&mut unsettled, survey, banks.map(|cell| (cell, *settings.river_km)).collect());
    Some(Wastes { land, kinds, unsettled })
}

/// The class of each pixel of land, and `None` elsewhere.
pub(super) fn classify(
    wastes: Option<Wastes>,
    towns: &[Pixel],
    layers: &Layers,
    plan: &GrowPlan,
) -> Runs<Option<Class>> {
    let (grid, survey, settings) = (&layers.grid, &layers.survey, plan.wastes);
    let is_land = layers.surface.map(|kind| kind == Some(Kind::Land));
    let Some(Wastes { land, kinds, unsettled }) = wastes else {
        return is_land.map(|is_land| is_land.then_some(Class::Settled));
    };
    let waste_at = |cell: Pixel| kinds[cell].map(|kind| &settings.kinds[usize::from(kind)]);
    let is_dry = land.to_raster();
    let hardship = |cell: Pixel| match waste_at(cell) {
        Some(waste) if unsettled[cell] > 0.5 => waste.crossing.map(|crossing| *crossing as f32),
        _ => is_dry[cell].then_some(1.0),
    };
    let is_open = Runs::from_fn(survey.size(), |y| unsettled.row(y).iter().map(|&share| share < SURELY_OPEN).collect());
    let lands = Pieces::of(&is_open.zip(&land, |is_open, is_land| is_open && is_land), survey);
    let corridors = corridors::find(hardship, &lands, towns, layers, plan);
    // The next field takes their memory.
    drop((kinds, is_dry));
    let mut impassable = unsettled.map(|share| share);
    clear(&mut impassable, survey, corridors);

    let noise = noise_of(&settings.noise, HashRng::new(plan.seed, "wastes"), 1.0);
    let classes =
        Runs::from_fn(grid.size(), |y| classify_row(is_land.row(y), y, [&unsettled, &impassable], &noise, grid));
    drop_specks(&classes, towns, grid, layers.scale.km2(*settings.speck_km2))
}

/// Presses cones into the field that bring it under one half around some cells, each within its own distance.
fn clear(share: &mut Raster<f32>, survey: &Grid, centres: Vec<(Pixel, f64)>) {
    let is_near_waste = |&(centre, km): &(Pixel, f64)| {
        let reach = (km / survey.pixel_km2(centre).sqrt()) as i32;
        let probes = [(0, 0), (reach, 0), (-reach, 0), (0, reach), (0, -reach)].into_iter();
        km > 0.0 && probes.filter_map(|(dx, dy)| survey.step(centre, dx, dy)).any(|cell| share[cell] > 0.01)
    };
    let near = parallel::each(&centres, |&centre| Some(centre).filter(is_near_waste));
    let mut centres: Vec<(Pixel, f64)> = near.into_iter().flatten().collect();
    centres.sort_unstable_by_key(|&(centre, km)| (centre, km.to_bits()));
    centres.dedup();
    // For each row, the cones that reach it.
    let mut cones = vec![Vec::new(); survey.height as usize];
    for cone @ &(centre, km) in &centres {
        let rows = (2.0 * km / survey.pixel_km(centre)[1] + 1e-6).min(MOST_CELLS) as u32;
        for y in centre[1].saturating_sub(rows)..survey.height.min(centre[1] + rows + 1) {
            cones[y as usize].push(cone);
        }
    }
    share.update(|y, row| {
        for &&(centre, km) in &cones[y as usize] {
            let [wide, high] = survey.pixel_km(centre).map(|side| side / (2.0 * km));
            let down = f64::from(centre[1].abs_diff(y)) * high;
            let columns = if down > 1.0 { -1 } else { ((1.0 - down * down).sqrt() / wide).min(MOST_CELLS) as i32 };
            for dx in -columns..columns + 1 {
                let Some([x, _]) = survey.step(centre, dx, 0) else { continue };
                let distance = (f64::from(dx * dx) * wide * wide + down * down).sqrt();
                row[x as usize] = row[x as usize].min(distance as f32);
            }
        }
    });
}

fn classify_row(
    is_land: &Row<bool>,
    y: u32,
    shares: [&Raster<f32>; 2],
    noise: &Noise,
    grid: &Grid,
) -> Row<Option<Class>> {
    let mut row = Row::default();
    let (mut unsettled, mut impassable) = ([0.0; BATCH as usize], [0.0; BATCH as usize]);
    for (xs, is_land) in is_land.iter() {
        // Batches start on round columns, from which interpolation is quickest.
        for start in (xs.start / BATCH * BATCH..xs.end).step_by(BATCH as usize).filter(|_| is_land) {
            let count = BATCH.min(grid.width - start) as usize;
            let (end, unsettled, impassable) =
                (xs.end.min(start + BATCH), &mut unsettled[..count], &mut impassable[..count]);
            shares[0].interpolate_row(grid, [start, y], unsettled);
            if unsettled.iter().fold(true, |all, &share| all & (share <= 0.5 - MAX_ROUGHNESS)) {
                row.push(end, Some(Class::Settled));
                continue;
            }
            shares[1].interpolate_row(grid, [start, y], impassable);
            if impassable.iter().fold(true, |all, &share| all & (share > 0.5 + MAX_ROUGHNESS)) {
                row.push(end, Some(Class::Impassable));
                continue;
            }
            for x in xs.start.max(start)..end {
                let (at, half) = ((x - start) as usize, 0.5 + noise.at([x, y]).clamp(-MAX_ROUGHNESS, MAX_ROUGHNESS));
                let class = if impassable[at] > half {
                    Class::Impassable
                } else if unsettled[at] > half {
                    Class::Corridor
                } else {
                    Class::Settled
                };
                row.push(x + 1, Some(class));
            }
        }
        row.push(xs.end, None);
    }
    row
}

/// Small wastes open up and small holes fill, except that a settlement keeps its opening and an islet its class.
fn drop_specks(classes: &Runs<Option<Class>>, towns: &[Pixel], grid: &Grid, speck_km2: f64) -> Runs<Option<Class>> {
    let pieces = Pieces::of(classes, grid);
    let mut has_town = vec![false; pieces.list.len()];
    for home in parallel::each(towns, |&town| pieces.image.get(town)) {
        has_town[home as usize] = true;
    }
    let class = |piece: usize| pieces.list[piece].value;
    let is_speck = |piece: usize| {
        class(piece).is_some()
            && pieces.list[piece].km2 < speck_km2
            && !(has_town[piece] && class(piece) == Some(Class::Settled))
    };
    // A scrap of corridor or of open land stays passable if it can, or it would cut the way that it is on.
    let suits = |_, host: usize| class(host).map(|class| u8::from(class != Class::Impassable));
    let hosts = absorb(&pieces, grid, is_speck, suits);
    pieces.painted(&hosts.into_iter().map(class).collect::<Vec<_>>())
}
