//! Ranges: high crests are narrow walls of impassable land, and passes lead through them.
//!
//! They are planned on a *chart*, a grid with several cells to the width of a location, so a map with larger locations
//! has only the greater ranges. The `highlands` are thinned to their `crests`, `passes` are opened where the way round is
//! long, and `drawing` lays both on the image. `pockets` then sees that no town or valley is shut in.

mod crests;
mod drawing;
mod highlands;
mod passes;
mod pockets;

use marchland_geo::{Grid, Pixel, Raster, Runs};
use marchland_package::Class;

use super::GrowPlan;
use crate::cut::Pin;
use crate::layers::Layers;
use crate::tally::in_steps;

/// A mean location is about so many cells of the chart wide, and a cell is at least so many pixels.
const CELLS_PER_LOCATION: f64 = 8.0;
const LEAST_CELL_PIXELS: f64 = 2.0;
/// Finer cells than this would show gullies, and not ranges.
const LEAST_CELL_KM: f64 = 3.0;

/// What a pixel of land is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Ground {
    /// Beyond the ranges.
    Plain(Class),
    Wall,
    Pass,
}

impl Ground {
    const SETTLED: Self = Self::Plain(Class::Settled);

    pub fn class(self) -> Class {
        match self {
            Self::Plain(class) => class,
            Self::Wall => Class::Impassable,
            Self::Pass => Class::Corridor,
        }
    }
}

pub(super) struct Country {
    /// `None` is water.
    pub ground: Runs<Option<Ground>>,
    /// The recipe's passes that have been opened, each with a pixel in it.
    pub passes: Vec<(Pixel, Pin)>,
}

/// What a cell of the chart is to a traveller.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Cell {
    #[default]
    Water,
    Open,
    Waste,
    Wall,
    Pass,
}

struct Chart {
    grid: Grid,
    /// The mean side of a cell, and the width of a mean location.
    cell_km: f64,
    location_km: f64,
    settlements: Raster<Settlement>,
}

/// The largest that a cell has. No wall is widened over any, and a city keeps its surroundings too.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Settlement {
    #[default]
    None,
    Village,
    Town,
    City,
}

impl Settlement {
    /// A list that gives no people means every one of its towns.
    fn of(people: f64) -> Self {
        match people {
            100_000.0.. => Self::City,
            1.0..5_000.0 => Self::Village,
            _ => Self::Town,
        }
    }
}

/// The cells within so many rows and columns of one.
fn square(grid: &Grid, cell: Pixel, reach: i32) -> impl Iterator<Item = Pixel> {
    (-reach..=reach).flat_map(move |dy| (-reach..=reach).filter_map(move |dx| grid.step(cell, dx, dy)))
}

/// Raises walls on the settled land among some classes. `towns` are in pixels, and each has its `people`.
pub(super) fn raise(
    classes: &Runs<Option<Class>>,
    towns: &[Pixel],
    people: &[f64],
    layers: &Layers,
    plan: &GrowPlan,
) -> Country {
    let plain = classes.map(|class| class.map(Ground::Plain));
    let Some(heights) = layers.heights.as_ref().filter(|_| plan.ranges.walls) else {
        return Country { ground: plain, passes: Vec::new() };
    };
    let sized: Vec<(Pixel, Settlement)> =
        towns.iter().copied().zip(people.iter().copied().map(Settlement::of)).collect();
    let chart = Chart::new(classes, &sized, layers, plan);
    let highlands = highlands::survey(heights, &chart, layers, plan.ranges);
    if highlands.cells.is_empty() {
        return Country { ground: plain, passes: Vec::new() };
    }
    let as_cell = |class| match class {
        None => Cell::Water,
        Some(Class::Impassable) => Cell::Waste,
        Some(_) => Cell::Open,
    };
    let mut cells = classes.map(as_cell).resized(chart.grid.size()).to_raster();
    crests::build(&highlands, &chart, &mut cells);
    let named = passes::open(&highlands, &chart, &mut cells, plan);

    let is_in_range = |&cell: &Pixel| matches!(cells[cell], Cell::Wall | Cell::Pass);
    let walls: Vec<Pixel> = highlands.cells.iter().copied().filter(is_in_range).collect();
    let mut ground = drawing::draw(&plain, &walls, &cells, &chart.grid, &layers.grid, plan.seed);
    pockets::free_towns(&mut ground, &sized, &layers.grid);
    let ground = pockets::free_valleys(&ground, towns, chart.location_km * chart.location_km, layers);
    let find = |(cell, pin)| {
        let reach = 2 * layers.grid.width.div_ceil(chart.grid.width);
        let middle = layers.grid.pixel_from(&chart.grid, cell);
        Some((ground.nearest(&layers.grid, middle, reach, |it| it == Some(Ground::Pass))?, pin))
    };
    Country { passes: named.into_iter().filter_map(find).collect(), ground }
}

impl Chart {
    fn new(classes: &Runs<Option<Class>>, towns: &[(Pixel, Settlement)], layers: &Layers, plan: &GrowPlan) -> Self {
        let side_km = |grid: &Grid| (grid.km2() / grid.pixel_count() as f64).sqrt();
        let survey = &layers.survey;
        let land = classes.map(|class| class.is_some()).resized(survey.size());
        let land_km2: f64 = land.iter().filter(|run| run.2).map(|(y, xs, _)| survey.run_km2(y, xs)).sum();
        // In steps, so that a slightly higher count has the same walls.
        let location_km = in_steps(land_km2 / in_steps(plan.land.into(), 4.0), 4.0).sqrt();
        let wanted_km = (location_km / CELLS_PER_LOCATION).max(LEAST_CELL_KM);
        let least = (LEAST_CELL_PIXELS * f64::from(survey.width) / f64::from(layers.grid.width)).ceil();
        let grid = survey.coarsened((wanted_km / side_km(survey)).round().max(least) as u32);

        let mut settlements = Raster::filled(grid.size(), Settlement::None);
        for &(town, size) in towns {
            let cell = grid.pixel_from(&layers.grid, town);
            for cell in grid.sides(cell).filter(|_| size == Settlement::City).chain([cell]) {
                settlements[cell] = size.max(settlements[cell]);
            }
        }
        Self { cell_km: side_km(&grid), location_km, grid, settlements }
    }

    fn is_settled(&self, cell: Pixel) -> bool {
        self.settlements[cell] > Settlement::None
    }
}

#[cfg(test)]
mod tests;
