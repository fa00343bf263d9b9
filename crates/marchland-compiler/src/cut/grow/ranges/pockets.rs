//! What the walls have shut in: a town gets a way to the nearest open land, and a valley is filled or gets a mouth.

use marchland_geo::{Dijkstra, DisjointSets, Grid, Pieces, Pixel, Runs, Visit, contacts, parallel};
use marchland_package::{Class, Kind};

use super::{Ground, Settlement};
use crate::layers::Layers;

/// A town's way out is at most so many pixels long, and no search for a valley's visits more than so many.
const TOWN_PIXELS: u32 = 24;
const MOST_VISITS: usize = 40_000;
const BUTTRESS_PIXELS: f64 = 3.2;
/// A valley with no town is filled if it is less than this share of a mean location.
const LEAST_VALLEY: f64 = 0.4;
/// A pixel of wall costs as much as so many of open land.
const WALL_COST: u32 = 50;

/// A village may lie in a pass.
pub(super) fn free_towns(ground: &mut Runs<Option<Ground>>, towns: &[(Pixel, Settlement)], grid: &Grid) {
    let ways_out = |ground: &Runs<Option<Ground>>| {
        let way_out = |&(town, size): &(Pixel, Settlement)| {
            let suits = |it| it == Some(Ground::SETTLED) || it == Some(Ground::Pass) && size == Settlement::Village;
            let is_shut_in = matches!(ground.get(town), Some(Ground::Wall | Ground::Pass)) && !suits(ground.get(town));
            let exit = is_shut_in.then(|| ground.nearest(grid, town, TOWN_PIXELS, suits)).flatten()?;
            Some((grid.between(town, exit), ground.get(exit)))
        };
        parallel::each(towns, way_out).into_iter().flatten().collect::<Vec<_>>()
    };
    for (way, _) in ways_out(ground) {
        if ground.nearest(grid, way[0], 2 * BUTTRESS_PIXELS as u32, |it| it == Some(Ground::Pass)).is_none() {
            buttress(ground, &way, grid);
        }
    }
    for (way, open) in ways_out(ground) {
        dig(ground, &way, open, grid);
    }
}

/// Thickens the wall behind the start of a way, so that digging that makes no breach.
fn buttress(ground: &mut Runs<Option<Ground>>, way: &[Pixel], grid: &Grid) {
    let [town, exit] = [way[0], way[way.len() - 1]];
    let (ahead, pixel_km) = (grid.offset_km(grid.centre(town), grid.centre(exit)), grid.pixel_km2(town).sqrt());
    let is_behind = |pixel: Pixel| {
        let offset = grid.offset_km(grid.centre(town), grid.centre(pixel));
        offset[0] * ahead[0] + offset[1] * ahead[1] < 0.0
    };
    let is_in_wall = ground.get(town) == Some(Ground::Wall);
    for (pixel, _) in grid.around(town, BUTTRESS_PIXELS * pixel_km).filter(|&(pixel, _)| is_in_wall && is_behind(pixel))
    {
        if ground.get(pixel) == Some(Ground::SETTLED) {
            ground.set(pixel, Some(Ground::Wall));
        }
    }
}

/// Turns the wall on and beside a way, and a pass on it, into other ground.
fn dig(ground: &mut Runs<Option<Ground>>, way: &[Pixel], new: Option<Ground>, grid: &Grid) {
    let beside = way.iter().flat_map(|&pixel| grid.sides(pixel).chain([pixel])).map(|pixel| (pixel, Ground::Wall));
    for (pixel, old) in beside.chain(way.iter().map(|&pixel| (pixel, Ground::Pass))) {
        if ground.get(pixel) == Some(old) {
            ground.set(pixel, new);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Going {
    /// Passable land, and the sea.
    Open,
    Wall,
    Closed,
}

pub(super) fn free_valleys(
    ground: &Runs<Option<Ground>>,
    towns: &[Pixel],
    location_km2: f64,
    layers: &Layers,
) -> Runs<Option<Ground>> {
    let grid = &layers.grid;
    let going = |ground: Option<Ground>, kind| match ground {
        Some(Ground::Wall) => Going::Wall,
        Some(ground) if ground.class() != Class::Impassable => Going::Open,
        _ if kind == Some(Kind::Sea) => Going::Open,
        _ => Going::Closed,
    };
    let pieces = Pieces::of(&ground.zip(&layers.surface, going), grid);
    let is = |piece: u32, going: Going| pieces.list[piece as usize].value == going;
    let open = (0..pieces.list.len() as u32).filter(|&piece| is(piece, Going::Open));
    let mainland = open.max_by_key(|&piece| pieces.list[piece as usize].pixels).unwrap_or(0);
    let sides = contacts(&pieces.image, grid).into_iter().flat_map(|it| [[it.a, it.b], [it.b, it.a]]);
    let beside_walls = sides.filter(|&[own, other]| is(own, Going::Open) && is(other, Going::Wall) && own != mainland);
    let mut valleys: Vec<u32> = beside_walls.map(|[own, _]| own).collect();
    valleys.sort_unstable();
    valleys.dedup();

    let mut is_filled = vec![false; pieces.list.len()];
    for &valley in &valleys {
        is_filled[valley as usize] = pieces.list[valley as usize].km2 < LEAST_VALLEY * location_km2;
    }
    for home in parallel::each(towns, |&town| pieces.image.get(town)) {
        is_filled[home as usize] = false;
    }
    let mut ground = ground
        .zip(&pieces.image, |ground, piece| ground.map(|it| if is_filled[piece as usize] { Ground::Wall } else { it }));

    let mut joined = DisjointSets::new(pieces.list.len());
    for valley in valleys.into_iter().filter(|&valley| !is_filled[valley as usize]) {
        while joined.find(valley) != joined.find(mainland) {
            let is_goal = |piece: u32| {
                is(piece, Going::Open) && !is_filled[piece as usize] && joined.find(piece) != joined.find(valley)
            };
            let Some(way) = way_out(&pieces, valley, is_goal, grid) else { break };
            joined.join(valley, pieces.image.get(way[0]));
            dig(&mut ground, &way, Some(Ground::SETTLED), grid);
        }
    }
    ground
}

/// The way through the least wall, from a pixel of a wanted piece back into the valley.
fn way_out(
    pieces: &Pieces<Going>,
    valley: u32,
    mut is_goal: impl FnMut(u32) -> bool,
    grid: &Grid,
) -> Option<Vec<Pixel>> {
    let mut search = Dijkstra::new();
    search.start(pieces.list[valley as usize].first, 0);
    for _ in 0..MOST_VISITS {
        let Visit { node: pixel, cost, .. } = search.settle()?;
        if is_goal(pieces.image.get(pixel)) {
            return Some(search.way_back(pixel).collect());
        }
        for next in grid.sides(pixel) {
            match pieces.at(next).value {
                Going::Open => search.offer(next, cost + 1, pixel),
                Going::Wall => search.offer(next, cost + WALL_COST, pixel),
                Going::Closed => {}
            }
        }
    }
    None
}
