//! Corridors: the ways that caravans would take through a waste.
//!
//! Paths of least cost spread from every settlement at once, and where two settlements' paths meet there is a possible
//! road. Roads over open land exist already. One through a waste is built, shortest first, if it saves a long detour.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use marchland_geo::draw::{Window, crossed};
use marchland_geo::hash::Dice;
use marchland_geo::{Grid, Noise, Octave, Pieces, Pixel, Raster};
use serde::Deserialize;

use crate::layers::Layers;
use crate::recipe::Settings;
use crate::recipe::values::Number;
use crate::sources::Sources;

/// Roads are planned on a grid this many times as coarse as the survey.
const COARSENESS: u32 = 3;
const NEIGHBOURS: [(i32, i32); 8] = [(1, 0), (0, 1), (1, 1), (-1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1)];

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CorridorSettings {
    pub width_km: Number<0, 1000>,
    /// Of settlements closer than this, only the largest is the end of a road.
    spacing_km: Number<0, 2000>,
    /// A corridor is made where the way round costs this many times as much.
    detour: Number<1, 1000>,
    /// Relief of this much doubles the cost of a path.
    rough_m: Number<1, 100_000>,
}

/// The cheapest known path from a cell to any settlement.
#[derive(Debug, Clone, Copy, Default)]
struct Way {
    cost: u32,
    town: u32,
    next: Option<Pixel>,
    crosses_waste: bool,
}

struct Road {
    towns: [u32; 2],
    cost: u32,
    /// The cells at which the two settlements' paths meet.
    meeting: [Pixel; 2],
    crosses_waste: bool,
}

/// The cells of the survey along the middle of every corridor, the given routes among them.
/// `hardship` is 1 on open land, more in a waste, and `None` where no road can go. `lands` numbers the pieces of open land.
pub(super) fn find(
    hardship: impl Fn(Pixel) -> Option<f32> + Sync,
    lands: &Pieces<bool>,
    sources: &Sources,
    layers: &Layers,
    recipe: &Settings,
) -> Vec<Pixel> {
    let (survey, settings) = (&layers.survey, &recipe.corridors);
    let grid = survey.coarsened(COARSENESS);
    let relief = layers.ridges.as_ref().map(|ridges| ridges.map(f32::abs).reduced(grid.size()));
    // Without it, a road over flat sand would follow the eight directions of the grid.
    let wander =
        Noise::new(Dice::new(recipe.seed, "corridors"), &[Octave { pixels: 5.0, strength: 0.4 }]).exponential();
    let terrain = Raster::from_fn(grid.size(), |cell| {
        let hardship = hardship(survey.pixel_from(&grid, cell))?;
        let roughness = 1.0 + relief.as_ref().map_or(0.0, |relief| relief[cell]) / *settings.rough_m as f32;
        Some((hardship * roughness * wander.at(cell), hardship > 1.0))
    });

    // A settlement gives way only to one on the same piece of open land, so every oasis gets its road.
    let mut taken_by = Raster::filled(grid.size(), None);
    let (mut towns, mut homes) = (Vec::new(), Vec::new());
    for place in sources.cities.iter().filter_map(|town| survey.pixel_at(town.point)) {
        let (cell, home) = (grid.pixel_from(survey, place), Some(lands.image.get(place)));
        if terrain[cell].is_some() && taken_by[cell] != home && lands.at(place).value {
            grid.around(cell, *settings.spacing_km).for_each(|(near, _)| taken_by[near] = home);
            towns.push(cell);
            homes.push(home);
        }
    }

    let (ways, mut roads) = survey_roads(&towns, &terrain, &grid);
    roads
        .iter_mut()
        .for_each(|road| road.crosses_waste |= homes[road.towns[0] as usize] != homes[road.towns[1] as usize]);
    let mut cells: Vec<Pixel> =
        sources.routes.iter().flat_map(|route| Window::of(survey).line(route)).flatten().collect();
    for road in worth_building(roads, towns.len(), *settings.detour) {
        let [mut path, back] =
            road.meeting.map(|cell| std::iter::successors(Some(cell), |&cell| ways[cell]?.next).collect::<Vec<_>>());
        path.reverse();
        path.extend(back);
        cells.extend(smoothed(&path, &grid, survey));
    }
    cells
}

/// Dijkstra's algorithm from all towns at once, and the cheapest road between each two whose paths meet.
fn survey_roads(
    towns: &[Pixel],
    terrain: &Raster<Option<(f32, bool)>>,
    grid: &Grid,
) -> (Raster<Option<Way>>, Vec<Road>) {
    let mut ways: Raster<Option<Way>> = Raster::filled(grid.size(), None);
    let mut is_final = Raster::filled(grid.size(), false);
    (0..).zip(towns).for_each(|(town, &cell)| ways[cell] = Some(Way { town, ..Way::default() }));
    let mut queue: BinaryHeap<_> = towns.iter().map(|&cell| Reverse((0, cell))).collect();
    let mut roads: BTreeMap<[u32; 2], Road> = BTreeMap::new();
    while let Some(Reverse((_, cell))) = queue.pop() {
        let Some(way) = ways[cell].filter(|_| !std::mem::replace(&mut is_final[cell], true)) else { continue };
        let [wide, high] = grid.pixel_km(cell).map(|km| km as f32);
        for (dx, dy) in NEIGHBOURS {
            let Some((next, (price, is_waste))) = grid.step(cell, dx, dy).and_then(|next| Some((next, terrain[next]?)))
            else {
                continue;
            };
            let km = (wide * wide * (dx * dx) as f32 + high * high * (dy * dy) as f32).sqrt();
            let (cost, crosses_waste) =
                (way.cost.saturating_add(1 + (16.0 * km * price) as u32), way.crosses_waste || is_waste);
            match ways[next] {
                Some(other) if is_final[next] && other.town != way.town => {
                    let towns = [way.town.min(other.town), way.town.max(other.town)];
                    let (cost, crosses_waste) = (cost.saturating_add(other.cost), crosses_waste || other.crosses_waste);
                    if roads.get(&towns).is_none_or(|known| cost < known.cost) {
                        roads.insert(towns, Road { towns, cost, meeting: [cell, next], crosses_waste });
                    }
                }
                Some(other) if other.cost <= cost => {}
                _ => {
                    ways[next] = Some(Way { cost, town: way.town, next: Some(cell), crosses_waste });
                    queue.push(Reverse((cost, next)));
                }
            }
        }
    }
    (ways, roads.into_values().collect())
}

/// The roads through wastes that a greedy spanner keeps.
fn worth_building(mut roads: Vec<Road>, towns: usize, detour: f64) -> Vec<Road> {
    roads.sort_by_key(|road| (road.crosses_waste, road.cost));
    let mut network = vec![Vec::new(); towns];
    roads.retain(|road| {
        let [a, b] = road.towns;
        let is_built = !road.crosses_waste || !is_within(&network, a, b, (f64::from(road.cost) * detour) as u64);
        if is_built {
            network[a as usize].push((b, road.cost));
            network[b as usize].push((a, road.cost));
        }
        is_built && road.crosses_waste
    });
    roads
}

fn is_within(network: &[Vec<(u32, u32)>], from: u32, to: u32, budget: u64) -> bool {
    let mut seen = rustc_hash::FxHashSet::default();
    let mut queue = BinaryHeap::from([Reverse((0, from))]);
    while let Some(Reverse((cost, town))) = queue.pop().filter(|Reverse((cost, _))| *cost <= budget) {
        if town == to {
            return true;
        }
        if seen.insert(town) {
            queue.extend(network[town as usize].iter().map(|&(next, step)| Reverse((cost + u64::from(step), next))));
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
