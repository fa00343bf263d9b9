//! The units laid on one another. Of two polygons in one file the smaller lies on top, so their order does not matter.

use std::cmp::Reverse;
use std::ops::Range;

use marchland_geo::draw::Window;
use marchland_geo::parallel;
use marchland_geo::{Grid, Runs};

use super::list::{UnitList, ring_size};
use crate::sources::Polygon;

/// A row, some of its columns, and a unit.
pub(super) type Span = (u32, Range<u32>, u32);

pub(super) struct Stack {
    /// The unit on top.
    pub cells: Runs<u32>,
    /// Each polygon, as if it were alone.
    pub polygons: Vec<Vec<Span>>,
}

impl Stack {
    /// `shown` are the cells on the map, unless all are.
    pub fn draw(list: &UnitList, grid: &Grid, shown: Option<&Runs<bool>>) -> Self {
        let mut order = Vec::new();
        for unit in list.numbers() {
            order.extend(Rank::of_polygons(unit, list).into_iter().zip(&list.unit(unit).polygons));
        }
        order.sort_by_key(|&(rank, _)| rank);

        let window = Window::of(grid);
        let draw = |&(rank, polygon): &(Rank, &Polygon)| clipped(window.spans(polygon, rank.unit), shown);
        let polygons: Vec<Vec<Span>> = parallel::each(&order, draw);
        Self { cells: Runs::from_lists(grid.size(), 0, &polygons), polygons }
    }
}

/// A polygon's place in the stack, from the bottom up. Each field settles the ties of those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank<'a> {
    layer: usize,
    size: Reverse<u32>,
    /// An island has the same outline in a province as in its country.
    unit_size: Reverse<u32>,
    rings: usize,
    name: &'a str,
    unit: u32,
}

impl<'a> Rank<'a> {
    fn of_polygons(unit: u32, list: &UnitList<'a>) -> Vec<Self> {
        let (layer, polygons) = (list.layer(unit), &list.unit(unit).polygons);
        if list.is_embedded(unit) {
            return vec![Self { layer, unit, ..Self::default() }; polygons.len()];
        }
        // Rounded, so that two copies of a ring tie wherever each starts.
        let larger_first = |size: f64| Reverse((size as f32).to_bits());
        let (unit_size, name) = (larger_first(list.size(unit)), list.unit(unit).name.as_str());
        let rank = |rings: &Polygon| Self {
            layer,
            size: larger_first(ring_size(&rings[0])),
            unit_size,
            rings: rings.len(),
            name,
            unit,
        };
        polygons.iter().map(rank).collect()
    }
}

fn clipped(spans: Vec<Span>, shown: Option<&Runs<bool>>) -> Vec<Span> {
    let Some(shown) = shown else { return spans };
    let mut kept = Vec::new();
    for (y, xs, unit) in spans {
        kept.extend(shown.row(y).within(xs).filter(|&(_, is_shown)| is_shown).map(|(xs, _)| (y, xs, unit)));
    }
    kept
}
