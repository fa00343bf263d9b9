//! Passes. Ways climb into the wall from all the open land beside it, and where two meet there is a possible pass. The
//! recipe's come first and then the lowest, and each is opened if the way round is still long.

use std::collections::BTreeMap;

use marchland_geo::{Dijkstra, Grid, Nearby, Pixel, RING, Raster, Visit, parallel};
use marchland_recipe::tables::Pass;
use rustc_hash::FxHashMap;

use super::highlands::{Highlands, Rank};
use super::{Cell, Chart, square};
use crate::cut::Pin;
use crate::cut::grow::GrowPlan;

/// Each cell of a pass's length counts as this much more height, and a town near either end as this much less.
const LENGTH_METRES: i32 = 70;
const TOWN_METRES: i32 = 150;
const TOWN_CELLS: i32 = 4;
/// Where no town is near, the way round may be this many times as long.
const WILDERNESS: f64 = 2.0;
/// The longest that a pass may be, by how many of its ends have a town near.
const MOST_CELLS: [u64; 3] = [7, 10, 15];
/// An optional pass needs only this share of the usual detour. It may lie so many cells from its point, or kilometres.
const NAMED_SHARE: f64 = 0.3;
const NAMED_CELLS: f64 = 2.5;
const NAMED_KM: f64 = 18.0;
/// The lengths of a step by a side and by a corner.
const STRAIGHT: u64 = 5;
const SLANTING: u64 = 7;
/// Of the ways that run in one direction through a square of so many cells, only the lowest is tried.
const SQUARE_CELLS: u32 = 3;
/// A smaller valley that walls enclose gets no pass, unless a town in it calls for one later.
const LEAST_VALLEY_CELLS: usize = 24;

struct Crossing {
    /// From one open cell to another.
    path: Vec<Pixel>,
    /// In sides of a cell.
    length: u64,
    saddle: Pixel,
    effort: i32,
    /// How many of its two ends have a town near.
    towns: usize,
}

/// Marks the passes among the `cells`. Returns the saddles of the recipe's.
pub(super) fn open(
    highlands: &Highlands,
    chart: &Chart,
    cells: &mut Raster<Cell>,
    plan: &GrowPlan,
) -> Vec<(Pixel, Pin)> {
    let grid = &chart.grid;
    let crossings = crossings(highlands, chart, cells);
    let saddles =
        Nearby::new((0..).zip(&crossings).map(|(number, it)| (grid.position(grid.centre(it.saddle)), number)));
    let detour_km = *plan.ranges.detour * chart.location_km;
    let mut scout = Scout { grid, visits: Raster::filled(grid.size(), 0), search: 0 };

    let mut named = Vec::new();
    // One that is not optional comes first, and is opened however short the way round.
    let mut wishes: Vec<&Pass> = plan.passes.iter().map(|pass| pass.get_ref()).collect();
    wishes.sort_by_key(|pass| pass.optional);
    for &Pass { ref key, ref name, at, optional } in wishes {
        let reach_km = (NAMED_CELLS * chart.cell_km).max(NAMED_KM);
        let mut near = saddles.within(grid.position(at.0), reach_km);
        near.sort_by_key(|&(number, km)| (km.to_bits(), number));
        let mut near = near.into_iter().map(|(number, _)| &crossings[number as usize]);
        let least_km =
            |it: &Crossing| if optional { NAMED_SHARE * detour_km } else { 2.0 * it.length as f64 * chart.cell_km };
        if let Some(crossing) = near.find(|it| scout.is_far_round(it, least_km(it), cells)) {
            crossing.open(cells, grid);
            named.push((crossing.saddle, Pin { name: name.clone(), key: key.to_string() }));
        }
    }
    let has_towns = crossings.iter().any(|crossing| crossing.towns > 0);
    for crossing in &crossings {
        let is_wild = has_towns && crossing.towns == 0;
        let is_too_long = crossing.length > MOST_CELLS[if has_towns { crossing.towns } else { 2 }];
        if !is_too_long && scout.is_far_round(crossing, detour_km * if is_wild { WILDERNESS } else { 1.0 }, cells) {
            crossing.open(cells, grid);
        }
    }
    named
}

impl Crossing {
    fn open(&self, cells: &mut Raster<Cell>, grid: &Grid) {
        for cell in self.path.windows(2).flat_map(|step| grid.between(step[0], step[1])) {
            if matches!(cells[cell], Cell::Wall | Cell::Waste) {
                cells[cell] = Cell::Pass;
            }
        }
    }
}

/// From the easiest up.
fn crossings(highlands: &Highlands, chart: &Chart, cells: &Raster<Cell>) -> Vec<Crossing> {
    let (grid, levels) = (&chart.grid, &highlands.levels);
    // A crest is no less one for being ice or desert.
    let bars = |cell: Pixel| matches!(cells[cell], Cell::Wall | Cell::Waste) && highlands.ranks[cell] > Rank::Lowland;
    let walls = highlands.cells.iter().copied().filter(|&cell| bars(cell));
    let mut search = Dijkstra::new();
    for side in walls.flat_map(|cell| grid.sides(cell)).filter(|&side| cells[side] == Cell::Open) {
        search.start(side, 0);
    }
    // By cell, the open one that its way comes from.
    let mut feet: FxHashMap<Pixel, Pixel> = FxHashMap::default();
    let mut meetings = Vec::new();
    while let Some(Visit { node: cell, cost, from }) = search.settle() {
        let foot = from.map_or(cell, |from| feet[&from]);
        feet.insert(cell, foot);
        let is_across = |next: &Pixel| from.is_some() && feet.get(next).is_some_and(|&other| are_apart(foot, other));
        meetings.extend(grid.sides(cell).filter(is_across).map(|next| [cell, next]));
        for (dx, dy) in RING {
            if let Some(next) = grid.step(cell, dx, dy).filter(|&next| bars(next)) {
                search.offer(next, cost + climb(levels[next]) * step_length(cell, next), cell);
            }
        }
    }

    let has_town_near = |cell: Pixel| square(grid, cell, TOWN_CELLS).any(|it| chart.is_settled(it));
    let crossing = |&[here, there]: &[Pixel; 2]| {
        let mut path: Vec<Pixel> = search.way_back(here).collect();
        path.reverse();
        path.extend(search.way_back(there));
        let saddle = path[1..path.len() - 1].iter().copied().max_by_key(|&cell| levels[cell]).unwrap_or(here);
        let length = path.windows(2).map(|step| step_length(step[0], step[1])).sum::<u64>() / STRAIGHT;
        let effort = i32::from(levels[saddle]) + LENGTH_METRES * length as i32;
        Crossing { path, length, saddle, effort, towns: 0 }
    };
    let mut best: BTreeMap<_, Crossing> = BTreeMap::new();
    for ([here, there], crossing) in meetings.iter().zip(parallel::each(&meetings, crossing)) {
        let square = (crossing.saddle.map(|axis| axis / SQUARE_CELLS), here[0] == there[0]);
        if best.get(&square).is_none_or(|known| crossing.effort < known.effort) {
            best.insert(square, crossing);
        }
    }
    let mut crossings: Vec<Crossing> = best.into_values().collect();
    parallel::each_mut(&mut crossings, &|crossing| {
        crossing.towns = ends(&crossing.path).into_iter().filter(|&end| has_town_near(end)).count();
    });
    crossings.sort_by_key(|crossing| crossing.effort - TOWN_METRES * crossing.towns as i32);
    crossings
}

/// What a cell costs. It grows so steeply with height that a way winds along the valleys.
fn climb(metres: i16) -> u64 {
    u64::from(1 + metres.max(0).unsigned_abs() / 32).pow(5)
}

fn step_length(from: Pixel, to: Pixel) -> u64 {
    if from[0] == to[0] || from[1] == to[1] { STRAIGHT } else { SLANTING }
}

fn ends(path: &[Pixel]) -> [Pixel; 2] {
    [path[0], path[path.len() - 1]]
}

/// Whether two cells neither touch nor meet at a corner.
fn are_apart(a: Pixel, b: Pixel) -> bool {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) > 1
}

/// Looks for ways round.
struct Scout<'a> {
    grid: &'a Grid,
    /// When each cell was last reached, and the number of the current search.
    visits: Raster<u32>,
    search: u32,
}

impl Scout<'_> {
    /// Whether no way of so many kilometres joins the ends of a crossing. It is not so if either end is a dead one.
    fn is_far_round(&mut self, crossing: &Crossing, km: f64, cells: &Raster<Cell>) -> bool {
        let [from, to] = ends(&crossing.path);
        // A way by the sides of cells is on average this much longer than a straight one.
        let steps = (km / self.grid.pixel_km2(from).sqrt() * 4.0 / std::f64::consts::PI) as u32;
        self.search += 2;
        let mut fronts = [vec![from], vec![to]];
        let mut reached = [1, 1];
        self.visits[from] = self.search;
        self.visits[to] = self.search + 1;
        for side in (0..steps as usize).map(|step| step % 2) {
            let (own, other) = (self.search + side as u32, self.search + 1 - side as u32);
            let mut front = Vec::with_capacity(2 * fronts[side].len() + 2);
            for &cell in &fronts[side] {
                for next in self.grid.sides(cell) {
                    if self.visits[next] == other {
                        return false;
                    } else if self.visits[next] != own && matches!(cells[next], Cell::Open | Cell::Pass) {
                        self.visits[next] = own;
                        front.push(next);
                    }
                }
            }
            reached[side] += front.len();
            fronts[side] = front;
        }
        (0..2).all(|side| !fronts[side].is_empty() || reached[side] >= LEAST_VALLEY_CELLS)
    }
}
