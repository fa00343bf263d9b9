//! Corridors: the ways that caravans would take through a waste.
//!
//! Paths of least cost spread from every settlement at once, and where two settlements' paths meet there is a possible
//! road. Roads over open land exist already. One through a waste is built, shortest first, if it saves a long detour.

use marchland_geo::draw::{Window, crossed};
use marchland_geo::hash::HashRng;
use marchland_geo::{
    Dijkstra, Grid, Meeting, Noise, Octave, Pieces, Pixel, Position, Raster, ShortestPaths, Visit, chord_km,
};

use super::GrowPlan;
use crate::layers::Layers;

/// Roads are planned on a grid this many times as coarse as the survey.
const COARSENESS: u32 = 3;

/// As shares of a corridor's mean width: that at a well, at an end, which has its oasis, and far from either. The last
/// is the share of `well_km` over which it narrows.
const AT_A_WELL: f64 = 1.9;
const AT_AN_END: f64 = 1.0;
const BETWEEN_WELLS: f64 = 0.55;
const TAPER: f64 = 0.28;
/// No corridor reaches less far from its middle, or the noise would close it.
const LEAST_REACH_CELLS: f64 = 1.2;

/// The cells of the survey along the middle of every corridor, the given routes among them, each with half its width.
/// `hardship` is 1 on open land, more in a waste, and `None` where no road can go. `lands` numbers the pieces of open land.
pub(super) fn find(
    hardship: impl Fn(Pixel) -> Option<f32> + Sync,
    lands: &Pieces<bool>,
    settlements: &[Pixel],
    layers: &Layers,
    plan: &GrowPlan,
) -> Vec<(Pixel, f64)> {
    let (survey, settings) = (&layers.survey, plan.corridors);
    let grid = survey.coarsened(COARSENESS);
    let relief = layers.ruggedness(&grid);
    // Without it, a road over flat sand would follow the eight directions of the grid.
    let wander =
        Noise::new(HashRng::new(plan.seed, "corridors"), &[Octave { pixels: 5.0, strength: 0.4 }]).exponential();
    let terrain = Raster::from_fn(grid.size(), |cell| {
        let hardship = hardship(survey.pixel_from(&grid, cell))?;
        let roughness = 1.0 + relief.as_ref().map_or(0.0, |relief| relief[cell]) / *settings.rough_m as f32;
        Some((hardship * roughness * wander.at(cell), hardship > 1.0))
    });

    // A settlement gives way only to one on the same piece of open land, so every oasis gets its road.
    let mut taken_by = Raster::filled(grid.size(), None);
    let (mut towns, mut homes) = (Vec::new(), Vec::new());
    let places = settlements.iter().map(|&pixel| survey.pixel_from(&layers.grid, pixel));
    let places: Vec<_> = places.map(|place| (grid.pixel_from(survey, place), lands.image.get(place))).collect();
    for (cell, home) in
        places.into_iter().filter(|&(_, land)| lands.list[land as usize].value).map(|(cell, land)| (cell, Some(land)))
    {
        if terrain[cell].is_some() && taken_by[cell] != home {
            grid.around(cell, *settings.spacing_km).for_each(|(near, _)| taken_by[near] = home);
            towns.push(cell);
            homes.push(home);
        }
    }

    let paths =
        ShortestPaths::spread(&grid, towns.iter().copied().zip(0..), |cell| terrain[cell].map(|(price, _)| price));
    let crosses_waste = |road: &&Meeting| {
        let is_waste = |&cell: &Pixel| terrain[cell].is_some_and(|(_, is_waste)| is_waste);
        homes[road.labels[0] as usize] != homes[road.labels[1] as usize] || paths.path(road).iter().any(is_waste)
    };
    let (through_waste, open) = paths.meetings.iter().partition(crosses_waste);
    let built = worth_building(open, through_waste, towns.len(), *settings.detour);
    let window = Window::of(survey);
    let given = layers.routes.iter().flat_map(|route| window.line(route));
    let roads = given.chain(built.into_iter().map(|road| smoothed(&paths.path(road), &grid, survey)));
    let ruggedness = |cell: Pixel| relief.as_ref().map_or(0.0, |relief| relief[grid.pixel_from(survey, cell)].into());
    roads.flat_map(|road| with_reaches(road, ruggedness, layers, plan)).collect()
}

/// A road is wide at its ends, which are settlements or stages, and at its wells, which are its deepest hollows. Rugged
/// ground hems it in.
fn with_reaches(
    road: Vec<Pixel>,
    ruggedness: impl Fn(Pixel) -> f64,
    layers: &Layers,
    plan: &GrowPlan,
) -> Vec<(Pixel, f64)> {
    let (survey, settings) = (&layers.survey, plan.corridors);
    let positions: Vec<Position> = road.iter().map(|&cell| survey.position(survey.centre(cell))).collect();
    let depth = |&index: &usize| {
        let chance = HashRng::new(plan.seed, "wells").with(road[index][0].into()).with(road[index][1].into()).bits();
        (layers.ridges.as_ref().map_or(0, |ridges| ridges[road[index]] as i32), chance)
    };
    let mut hollows: Vec<usize> = (0..road.len()).collect();
    hollows.sort_by_cached_key(depth);
    let mut wells: Vec<Position> = positions.first().into_iter().chain(positions.last()).copied().collect();
    let to_a_well =
        |wells: &[Position], position| wells.iter().map(|&well| chord_km(well, position)).fold(f64::MAX, f64::min);
    for position in hollows.into_iter().map(|index| positions[index]) {
        if to_a_well(&wells, position) >= *settings.well_km {
            wells.push(position);
        }
    }
    let reach = |(cell, position): (Pixel, Position)| {
        let swell = |wells: &[Position], widest: f64| {
            let tapers = to_a_well(wells, position) / (TAPER * *settings.well_km);
            BETWEEN_WELLS + (widest - BETWEEN_WELLS) * libm::exp(-tapers * tapers)
        };
        let (ends, wells) = wells.split_at(wells.len().min(2));
        let share = swell(wells, AT_A_WELL).max(swell(ends, AT_AN_END));
        let share = share / (ruggedness(cell) / *settings.rough_m).max(1.0);
        let least = (LEAST_REACH_CELLS * survey.pixel_km2(cell).sqrt()).min(*settings.width_km / 2.0);
        (cell, (share * *settings.width_km / 2.0).max(least))
    };
    road.iter().copied().zip(positions.iter().copied()).map(reach).collect()
}

/// The roads through wastes that a greedy spanner keeps.
fn worth_building<'a>(
    open: Vec<&Meeting>,
    mut through_waste: Vec<&'a Meeting>,
    towns: usize,
    detour: f64,
) -> Vec<&'a Meeting> {
    let mut network = vec![Vec::new(); towns];
    let build = |network: &mut [Vec<(u32, f64)>], &Meeting { labels: [a, b], km, .. }: &Meeting| {
        network[a as usize].push((b, km));
        network[b as usize].push((a, km));
    };
    open.into_iter().for_each(|road| build(&mut network, road));
    through_waste.sort_by(|a, b| a.km.total_cmp(&b.km));
    through_waste.retain(|road| {
        let is_needed = !is_within(&network, road.labels, road.km * detour);
        if is_needed {
            build(&mut network, road);
        }
        is_needed
    });
    through_waste
}

fn is_within(network: &[Vec<(u32, f64)>], [from, to]: [u32; 2], budget_km: f64) -> bool {
    // The bits of positive numbers are in the numbers' own order.
    let mut search = Dijkstra::new();
    search.start(from, 0);
    while let Some(Visit { node: town, cost, .. }) = search.settle() {
        let km = f64::from_bits(cost);
        if km > budget_km || town == to {
            return km <= budget_km;
        }
        for &(next, step_km) in &network[town as usize] {
            search.offer(next, (km + step_km).to_bits(), town);
        }
    }
    false
}

/// A path of coarse cells as a curve on the survey.
fn smoothed(path: &[Pixel], grid: &Grid, survey: &Grid) -> Vec<Pixel> {
    let stretch = [0, 1].map(|axis| f64::from(survey.size()[axis]) / f64::from(grid.size()[axis]));
    let mut points: Vec<[f64; 2]> =
        path.iter().map(|cell| [0, 1].map(|axis| (f64::from(cell[axis]) + 0.5) * stretch[axis])).collect();
    for i in 1..points.len() {
        let turns = ((points[i][0] - points[i - 1][0]) / f64::from(survey.width)).round();
        points[i][0] -= turns * f64::from(survey.width);
    }
    for _ in 0..2 {
        let old = points.clone();
        for (point, around) in points[1..].iter_mut().zip(old.windows(3)) {
            *point = [0, 1].map(|axis| (around[0][axis] + 2.0 * around[1][axis] + around[2][axis]) / 4.0);
        }
    }
    let mut cells = Vec::new();
    points.windows(2).for_each(|step| crossed(step[0], step[1], |x, y| cells.extend(survey.pixel(x, y))));
    cells
}
