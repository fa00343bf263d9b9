//! Running water: where the rain goes, the lakes that it fills, and the rivers that it makes.

mod deltas;
mod lakes;
mod rivers;

use marchland_geo::hash::HashRng;
use marchland_geo::{Grid, RING, Raster};

pub use self::deltas::Delta;
pub use self::rivers::{Stream, Stretch};
use crate::Field;
use crate::air::{Weather, Year};
use crate::drainage::Drainage;
use crate::field::{halved_to, under};
use crate::fractal::{Fractal, white};
use crate::land::PLANNING_CELLS;
use crate::places::{cell_km, in_space, span_km};

/// Flows are counted in square kilometres of land that sheds so much in a year.
const USUAL_RUNOFF_MM: f32 = 300.0;
/// Wetter land counts for no more than this many times as much, or a jungle would be all rivers.
const MOST_RUNOFF: f32 = 1.8;
/// On a map a thousand kilometres square a river begins at this flow. That grows with the map's side to a power.
const SPRING_KM2: f32 = 190.0;
const SPRING_POWER: f32 = 1.32;
/// But it drains so many cells at least.
const LEAST_CELLS: f32 = 40.0;
/// The flows of the three sizes of river, as multiples of that.
const SIZES: [f32; 3] = [1.0, 6.0, 28.0];
/// Level ground is roughened by so many metres, and so many more for each kilometre of a cell, so that water winds over it.
const ROUGHNESS_M: [f32; 2] = [0.3, 0.25];

/// What each cell gives to the rivers and takes from a lake, as multiples of a usual runoff. The fields may have any size.
#[derive(Debug)]
pub struct Balance {
    /// From land.
    pub runoff: Field,
    /// From open water, less the rain on it.
    pub evaporation: Field,
}

impl Balance {
    /// Under some weather.
    pub fn of(weather: &Weather, heights: &Field, grid: &Grid) -> Self {
        let coarse = halved_to(PLANNING_CELLS, grid);
        let heights = heights.reduced(coarse.size());
        let field = |millimetres: fn(Year) -> f32| {
            Field::from_rows(coarse.size(), |y, row| {
                for (cell, year) in row.iter_mut().zip(weather.row(y, heights.row(y), &coarse)) {
                    *cell = millimetres(year) / USUAL_RUNOFF_MM;
                }
            })
        };
        Self {
            runoff: field(Year::runoff_mm).map(|runoff| MOST_RUNOFF * runoff / (MOST_RUNOFF - 1.0 + runoff)),
            evaporation: field(|year| (year.evaporation_mm() - year.rain_mm).max(0.0)),
        }
    }
}

/// Heights with slight dents. Down a slope that was drawn with a soft brush, rivers would else run side by side.
pub fn dented(heights: &Field, grid: &Grid, seed: u64) -> Field {
    /// The widest dents as a share of the map's span, and their depth as a share of the height.
    const SPAN: f32 = 0.05;
    const DEPTH: f32 = 0.035;
    let dents = Fractal::down_to(HashRng::new(seed, "dents"), SPAN * span_km(grid), 4.0 * cell_km(grid), 0.58);
    in_space(grid, |cell, spot| if heights[cell] > 0.0 { heights[cell] * (1.0 + DEPTH * dents.at(spot)) } else { 0.0 })
}

/// What a designer says of the waters.
#[derive(Debug, Clone, Copy)]
pub struct WaterPlan {
    /// Times as many rivers as usual.
    pub rivers: f32,
    /// Whether hollows hold lakes.
    pub has_lakes: bool,
    /// Of all chance.
    pub seed: u64,
}

/// The flow through every cell of the land.
pub struct Waters<'a> {
    grid: &'a Grid,
    drainage: Drainage,
    /// By node.
    flows: Vec<f32>,
    /// The nodes that lakes cover, each with its water's height.
    flooded: Vec<(u32, f32)>,
    /// The least flow of a river.
    spring: f32,
    rng: HashRng,
}

impl<'a> Waters<'a> {
    /// `is_outlet` holds for the sea, and for whatever else takes water away.
    pub fn of(heights: &Field, is_outlet: &Raster<bool>, balance: &Balance, grid: &'a Grid, plan: WaterPlan) -> Self {
        let rng = HashRng::new(plan.seed, "waters");
        let (salt, cell_km) = (rng.bits() as u32, cell_km(grid));
        let roughness_m = ROUGHNESS_M[0] + ROUGHNESS_M[1] * cell_km;
        let ground = Field::from_fn(grid.size(), |cell| heights[cell] + roughness_m * white(!salt, cell));
        let drainage = Drainage::of(&ground, is_outlet, grid, salt);
        let amounts = |field: &Field| {
            drainage.gather(|cell| grid.pixel_km2(cell) as f32 * field[under(cell, grid, field.size())])
        };
        let spring = SPRING_KM2 * libm::powf(span_km(grid) / 1000.0, SPRING_POWER);
        let spring = (spring / plan.rivers.max(1e-6)).max(LEAST_CELLS * cell_km * cell_km);

        let mut flows = drainage.accumulate(amounts(&balance.runoff));
        let mut flooded = Vec::new();
        if plan.has_lakes {
            let mut is_sink = vec![false; drainage.len()];
            for lake in lakes::find(&drainage, heights, &flows, &balance.evaporation, grid, rng) {
                lake.nodes.iter().for_each(|&node| is_sink[node as usize] = lake.is_closed);
                flooded.extend(lake.nodes.iter().map(|&node| (node, lake.level_m)));
            }
            flows = amounts(&balance.runoff);
            for (node, below) in drainage.upstream().rev() {
                flows[below] += if is_sink[node] { 0.0 } else { flows[node] };
            }
        }
        Self { grid, drainage, flows, flooded, spring, rng }
    }

    /// Which cells are lakes.
    pub fn lakes(&self) -> Raster<bool> {
        let mut is_lake = Raster::filled(self.grid.size(), false);
        for &(node, _) in &self.flooded {
            is_lake[self.drainage.cells[node as usize]] = true;
        }
        // Arms of one cell's width are left to the rivers, and specks of islands are drowned.
        Raster::from_fn(self.grid.size(), |cell| {
            let wet = || {
                RING.into_iter().filter_map(|(dx, dy)| self.grid.step(cell, dx, dy)).filter(|&it| is_lake[it]).count()
            };
            let is_near = is_lake[cell] || self.grid.step(cell, 1, 0).is_some_and(|next| is_lake[next]);
            is_near && wet() >= if is_lake[cell] { 3 } else { 5 }
        })
    }

    /// Levels the lakes, and cuts each river's bed so that it never climbs.
    pub fn carve(&self, heights: &mut Field) {
        let cells = &self.drainage.cells;
        for &(node, level_m) in &self.flooded {
            heights[cells[node as usize]] = level_m;
        }
        let is_river = |node: usize| self.flows[node] >= self.spring;
        for (node, below) in self.drainage.upstream().rev().filter(|&(node, below)| is_river(node) && is_river(below)) {
            heights[cells[below]] = heights[cells[below]].min(heights[cells[node]]);
        }
    }

    /// From 1 to 3 on a river, and 0 elsewhere.
    fn size(&self, node: usize) -> u8 {
        SIZES.iter().filter(|&&least| self.flows[node] >= least * self.spring).count() as u8
    }
}
