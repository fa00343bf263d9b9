//! Continents and islands from a seed.
//!
//! The *crust* is a field that is above 0 on land. On a globe it is always planned for the whole of it, so that any bounds
//! and any width show the same planet.

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, Pixel, Projection, Runs};

use super::coast::{shore, without_holes};
use super::{Globe, Plates};
use crate::Field;
use crate::field::{bell, halved_to, level_below, mix, ramp, reprojected};
use crate::fractal::Fractal;
use crate::places::{Spot, distance, draw_cells, in_space, spot_of, spread_out};

/// About how many cells the crust is planned on.
const CRUST_CELLS: f32 = 131_072.0;
/// A continent is so many old cores that have run together.
const CORES: u64 = 9;
/// The areas of the smallest and the largest continent, as multiples of each other's mean.
const SIZES: [f32; 2] = [0.4, 1.7];
/// How strongly gulfs and peninsulas break a continent's outline.
const RAGGEDNESS: f32 = 0.24;
/// How deep the strait between two continents is cut.
const PARTING: f32 = 1.3;
/// How far the crust sinks at sea, and how far colliding plates and scattered shoals raise it.
const OCEAN: f32 = 0.5;
const ARCS: f32 = 0.5;
const RIFTS: f32 = 0.35;
const SHOALS: f32 = 0.34;
/// The widest bays and capes that the crust leaves to the shore, as a share of the span, and how much they count.
const SHORE_SPAN: f32 = 0.022;
const SHORE_ROUGHNESS: f32 = 0.07;
/// Enclosed water is an inland sea if it has this share of the whole.
const LEAST_SEA: f32 = 0.0006;
/// Continents favour this latitude, where most of a game is played. By chance alone a third would lie in the deserts' belts.
const MILD_DEGREES: f32 = 42.0;
/// Between these latitudes, land gives way to the polar seas.
const POLAR_DEGREES: [f32; 2] = [50.0, 80.0];
/// On a flat map it gives way to the sea between these shares of the shorter side from an edge.
const MARGIN: [f32; 2] = [0.2, 0.0];
/// Between these shares of land, on a flat map and on a globe, it ceases to give way, or it would take the shape of its frame.
const CROWDED_MAP: [f32; 2] = [0.35, 0.6];
const CROWDED_GLOBE: [f32; 2] = [0.5, 0.8];
/// A map with this share of a globe needs to know nothing of the rest.
const NEARLY_ALL: f64 = 0.85;

/// What a designer says of the land.
#[derive(Debug, Clone, Copy)]
pub struct PlanetPlan {
    /// Of the whole globe, or of a flat map.
    pub land_share: f32,
    /// How many there are, islands apart.
    pub continents: u32,
    /// The share of the land that lies in ranges.
    pub mountains: f32,
    /// Of all chance.
    pub seed: u64,
}

/// An invented world's land.
#[derive(Debug)]
pub struct Planet {
    /// At the size of the map.
    pub land: Runs<bool>,
    /// They have shaped the land, and so should raise its ranges.
    pub plates: Plates,
    /// If the map shows only a part of it.
    pub globe: Option<Globe>,
}

impl Planet {
    /// As much of it as a grid shows.
    pub fn new(grid: &Grid, plan: PlanetPlan) -> Self {
        let rng = HashRng::new(plan.seed, "continents");
        let whole = whole_of(grid);
        let plates = Plates::over(&whole, plan.seed);
        let crust = crust(&whole, &plates, plan, rng);
        let is_part = grid.projection().is_some() && !(grid.wraps && grid.km2() > NEARLY_ALL * whole.km2());
        let land = || crust.map(|height| f32::from(height > 0.0));
        let globe = is_part.then(|| Globe::new(land(), &plates, plan.mountains, whole.clone(), plan.seed));
        let crust = match grid.projection() {
            Some(_) => reprojected(&crust, &whole, &halved_to(super::PLANNING_CELLS, grid)),
            None => crust,
        };
        let land = shore(&crust, SHORE_SPAN * plates.span_km, SHORE_ROUGHNESS, grid, rng);
        // Lakes belong where water gathers, and not where the noise has left a hole.
        let least_sea_km2 = f64::from(LEAST_SEA * plates.span_km * plates.span_km);
        Self { land: without_holes(&land, least_sea_km2, grid), plates, globe }
    }
}

/// The grid that the crust is planned on.
fn whole_of(grid: &Grid) -> Grid {
    let aspect = if grid.projection().is_some() { 2.0 } else { grid.width as f32 / grid.height as f32 };
    let size = [aspect, 1.0 / aspect].map(|ratio| ((CRUST_CELLS * ratio).sqrt() as u32).max(8));
    match grid.projection() {
        Some(_) => Grid::covering(Projection::Equirectangular, [-180.0, -90.0, 180.0, 90.0], size),
        None => grid.resized(size),
    }
}

fn crust(whole: &Grid, plates: &Plates, plan: PlanetPlan, rng: HashRng) -> Field {
    let continents = continents(whole, plates.span_km, plan, rng);
    let continent_km = plates.span_km * (plan.land_share.max(0.1) / plan.continents.max(1) as f32).sqrt();
    let bends = Fractal::new(rng.with_text("bends"), 0.8 * continent_km, 3, 0.5);
    let gulfs = Fractal::down_to(rng.with_text("gulfs"), 0.55 * continent_km, SHORE_SPAN * plates.span_km, 0.66);
    let shyness = 1.0 - ramp(plan.land_share, whole.projection().map_or(CROWDED_MAP, |_| CROWDED_GLOBE));
    let broad = in_space(whole, |cell, spot| {
        let bent = bends.warp(spot, 0.09 * continent_km);
        let (mut first, mut second) = (f32::MIN, -1.0_f32);
        for cores in &continents {
            let own = inwardness(cores, bent);
            (first, second) = (first.max(own), second.max(first.min(own)));
        }
        let strait = PARTING * bell((first - second) / 0.3) * ramp(second, [-1.0, -0.3]);
        let remoteness = shyness * remoteness(cell, whole);
        first + RAGGEDNESS * (1.0 + remoteness) * gulfs.at(bent) - strait - 2.0 * remoteness * remoteness
    });

    let sea_level = level_below(plan.land_share, &broad, |_| 1.0, whole);
    let shoals = Fractal::new(rng.with_text("shoals"), 0.07 * plates.span_km, 3, 0.6);
    let crust = in_space(whole, |cell, spot| {
        let (height, strain) = (broad[cell] - sea_level, plates.strain(spot));
        let height = height / (1.0 + (height / OCEAN) * (height / OCEAN)).sqrt();
        let islands = ARCS * strain.crest * strain.crest + SHOALS * ramp(shoals.at(spot), [0.9, 2.6]);
        height + islands - RIFTS * strain.rift - OCEAN * shyness * remoteness(cell, whole)
    });
    let sea_level = level_below(plan.land_share, &crust, |_| 1.0, whole);
    crust.map(|height| height - sea_level)
}

/// From 0 to 1 at the poles, at the edges of a flat map, and a little along a globe's seam.
fn remoteness(cell: Pixel, whole: &Grid) -> f32 {
    const SEAM: f32 = 0.3;
    let [across, down] = [0, 1].map(|axis| cell[axis].min(whole.size()[axis] - 1 - cell[axis]) as f32);
    let side = whole.width.min(whole.height) as f32;
    let [at_side, at_top] = [across, down].map(|cells| ramp(cells / side, MARGIN));
    let at_side = if whole.wraps { SEAM * at_side } else { at_side };
    let at_top = whole.projection().map_or(at_top, |_| ramp(whole.centre(cell)[1].abs() as f32, POLAR_DEGREES));
    1.0 - (1.0 - at_side) * (1.0 - at_top)
}

/// A part of a continent: its middle and its radius.
type Core = (Spot, f32);

/// The cores of each continent. Each lies beside an earlier one, which makes arms and bays.
fn continents(whole: &Grid, span_km: f32, plan: PlanetPlan, rng: HashRng) -> Vec<Vec<Core>> {
    const CHOICES: usize = 10;
    const ATTEMPTS: u64 = 6;
    const CRAMPED: f32 = 0.2;
    let count = plan.continents.max(1) as usize;
    let mildness =
        |cell| whole.projection().map_or(1.0, |_| bell((whole.centre(cell)[1].abs() as f32 - MILD_DEGREES) / 14.0));
    let room = |cell| ramp(remoteness(cell, whole), [0.05, 0.0]) * (0.12 + mildness(cell));
    let cells = draw_cells(count * CHOICES, room, whole, rng);
    let middles = spread_out(&cells.into_iter().map(|cell| spot_of(cell, whole)).collect::<Vec<_>>(), CHOICES);
    let continent = |(number, middle): (usize, Spot)| {
        let rank = if count == 1 { 0.5 } else { number as f32 / (count - 1) as f32 };
        let km2 = span_km * span_km * plan.land_share / count as f32 * mix(SIZES[1], SIZES[0], rank);
        let radius = (km2 / CORES as f32 / 2.0).sqrt();
        let mut cores = vec![(middle, 1.2 * radius)];
        for core in 1..CORES {
            let attempt =
                |attempt: u64| next_core(&cores, radius, whole, rng.with(number as u64).with(core).with(attempt));
            // A continent that ran off the map would be cut straight along its edge.
            let has_room = |&(middle, _): &Core| {
                whole
                    .pixel_at(whole.point_under(middle.map(f64::from)))
                    .is_some_and(|cell| remoteness(cell, whole) < CRAMPED)
            };
            cores.extend((0..ATTEMPTS).map(attempt).find(has_room));
        }
        cores
    };
    middles.into_iter().enumerate().map(continent).collect()
}

/// One of about a radius that overlaps one of the last few.
fn next_core(cores: &[Core], radius: f32, whole: &Grid, rng: HashRng) -> Core {
    let chance = |what: u64| rng.with(what).unit() as f32;
    let on_ground = |spot: Spot| whole.position(whole.point_under(spot.map(f64::from))).map(|km| km as f32);
    let (parent, reach) = cores[cores.len().saturating_sub(1 + (4.0 * chance(0) * chance(0)) as usize)];
    let aim = on_ground([0, 1, 2].map(|axis| parent[axis] + radius * (chance(1 + axis as u64) - 0.5)));
    let own = radius * (0.5 + 0.8 * chance(4));
    let stretch = 0.7 * (reach + own) / distance(parent, aim).max(1e-3);
    (on_ground([0, 1, 2].map(|axis| parent[axis] + stretch * (aim[axis] - parent[axis]))), own)
}

/// About 0 on a continent's outline, rising to 1 inside it and falling ever more slowly outside.
fn inwardness(cores: &[Core], spot: Spot) -> f32 {
    let pull = |&(middle, radius): &Core| {
        let square = (radius / distance(middle, spot).max(1e-3)).min(1e3);
        (square * square) * (square * square)
    };
    let radii = 1.0 / cores.iter().map(pull).sum::<f32>().sqrt().sqrt();
    (1.0 - radii).min(0.6) / (1.0 + 0.3 * radii)
}
