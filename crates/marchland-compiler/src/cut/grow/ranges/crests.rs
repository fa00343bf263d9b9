//! Crests. A highland is worn away from its lowest cells up, but never parted, until only the lines that join its summits
//! are left. So a wall has no gaps, keeps to the watershed, and leaves the valleys open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use marchland_geo::{Grid, Pixel, RING, Raster, side_groups};

use super::highlands::{Highlands, Rank};
use super::{Cell, Chart, Settlement, square};

/// No two summits are within so many cells of each other.
const SUMMIT_SPACING: i32 = 3;
/// A cell with a town is worn away as if it were this much lower, so a crest goes round it if it can. A village counts half.
const TOWN_METRES: i16 = 900;
/// A notch is filled if so many of the eight cells round it are wall.
const NOTCH_SIDES: usize = 5;
const NOTCH_ROUNDS: usize = 3;

/// Marks the walls among the open `cells`.
pub(super) fn build(highlands: &Highlands, chart: &Chart, cells: &mut Raster<Cell>) {
    let (grid, ranks) = (&chart.grid, &highlands.ranks);
    let mut is_wall = ranks.map(|rank| rank > Rank::Lowland);
    wear_away(&mut is_wall, &summits(highlands, chart), highlands, chart);

    let may_rise = |cell: &Pixel| !chart.is_settled(*cell);
    let is_beside = |cell: &Pixel| grid.sides(*cell).any(|side| is_wall[side]);
    let shoulders = highlands.cells.iter().copied().filter(|&cell| ranks[cell] >= Rank::Shoulder);
    let shoulders: Vec<Pixel> = shoulders.filter(may_rise).filter(is_beside).collect();
    widen(&mut is_wall, shoulders, grid);
    for _ in 0..NOTCH_ROUNDS {
        let is_notch = |cell: &Pixel| {
            !is_wall[*cell] && ring(&is_wall, *cell, grid).iter().filter(|it| **it).count() >= NOTCH_SIDES
        };
        let notches: Vec<Pixel> = highlands.cells.iter().copied().filter(may_rise).filter(is_notch).collect();
        widen(&mut is_wall, notches, grid);
    }

    for &cell in &highlands.cells {
        if is_wall[cell] && cells[cell] == Cell::Open {
            cells[cell] = Cell::Wall;
        }
    }
}

/// The cells that no wear takes: the massifs, and along each ridge its highest cells.
fn summits(Highlands { ranks, levels, cells }: &Highlands, chart: &Chart) -> Raster<bool> {
    let grid = &chart.grid;
    let level = |cell: Pixel, dx: i32, dy: i32| grid.step(cell, dx, dy).map_or(i16::MAX, |other| levels[other]);
    let is_on_ridge = |&cell: &Pixel| {
        let falls = |&(dx, dy): &(i32, i32)| level(cell, dx, dy).max(level(cell, -dx, -dy)) <= levels[cell];
        RING[..4].iter().filter(|way| falls(way)).count() >= 3
    };
    let high = cells.iter().copied().filter(|&cell| ranks[cell] >= Rank::Shoulder && !chart.is_settled(cell));
    let mut peaks: Vec<Pixel> = high.clone().filter(is_on_ridge).collect();
    peaks.sort_by_key(|&cell| Reverse(levels[cell]));

    let mut is_summit = Raster::filled(grid.size(), false);
    for peak in peaks {
        is_summit[peak] = !square(grid, peak, SUMMIT_SPACING).any(|other| is_summit[other]);
    }
    for cell in high.filter(|&cell| ranks[cell] == Rank::Massif) {
        is_summit[cell] = true;
    }
    is_summit
}

fn wear_away(is_wall: &mut Raster<bool>, is_summit: &Raster<bool>, highlands: &Highlands, chart: &Chart) {
    let grid = &chart.grid;
    let turn = |cell: Pixel| {
        let level = highlands.levels[cell].saturating_sub(match chart.settlements[cell] {
            Settlement::None => 0,
            Settlement::Village => TOWN_METRES / 2,
            Settlement::Town | Settlement::City => TOWN_METRES,
        });
        (!is_summit[cell]).then_some(Reverse((level, cell)))
    };
    let mut queue: BinaryHeap<_> = highlands.cells.iter().copied().filter_map(turn).collect();
    let mut is_queued = is_wall.clone();
    while let Some(Reverse((_, cell))) = queue.pop() {
        is_queued[cell] = false;
        if !is_dispensable(ring(is_wall, cell, grid)) {
            continue;
        }
        is_wall[cell] = false;
        for next in RING.iter().filter_map(|&(dx, dy)| grid.step(cell, dx, dy)).filter(|&next| is_wall[next]) {
            if !std::mem::replace(&mut is_queued[next], true) {
                queue.extend(turn(next));
            }
        }
    }
}

/// Adds those of some cells to the wall that shut no open land off.
fn widen(is_wall: &mut Raster<bool>, cells: Vec<Pixel>, grid: &Grid) {
    for cell in cells {
        let is_open = ring(is_wall, cell, grid).map(|is_wall| !is_wall);
        is_wall[cell] |= is_dispensable(is_open);
    }
}

fn ring(is_wall: &Raster<bool>, cell: Pixel, grid: &Grid) -> [bool; 8] {
    // A wall that reaches the map's edge may end there.
    RING.map(|(dx, dy)| grid.step(cell, dx, dy).is_some_and(|other| is_wall[other]))
}

/// Whether a cell can leave a set without parting it or making a hole in it. `ring` says which neighbours are in the set.
fn is_dispensable(ring: [bool; 8]) -> bool {
    let is_alone = ring.iter().step_by(2).all(|&is_in| !is_in);
    is_alone || side_groups(ring) == 1
}
