//! Drawing the units on the lattice, so that each cell has one owner and neighbours meet.

mod crumbs;
mod gaps;
mod levels;
mod list;
mod overlaps;
mod stack;
mod tolerance;

use marchland_geo::{Grid, Runs};
use marchland_recipe::Result;
use marchland_recipe::tables::MergeSettings;

use self::list::UnitList;
pub(super) use self::list::first_few;
use self::overlaps::Overlaps;
use self::stack::Stack;
use super::lattice::{Frame, Lattice};
use crate::sources::Contents;

/// How many cells a unit that is smaller than one may be moved, to find one that it can have.
const SPECK_REACH: u32 = 16;

/// The units that a map shows, each under its number from 1. All that is repaired is told in `warnings`.
pub(super) fn draw(
    sources: &Contents,
    map: &Grid,
    settings: &MergeSettings,
    warnings: &mut Vec<String>,
) -> Result<Lattice> {
    let (list, frame) = (UnitList::of(sources), Frame::under(map, *settings.cells));
    let grid = &frame.grid;
    let shown = map.projection().map(|_| map.footprint_on(grid)).filter(|shown| shown.iter().any(|run| !run.2));
    let stack = Stack::draw(&list, grid, shown.as_ref());

    // The embedded units are known to fit together.
    let (mut cells, is_absorbed) = if list.is_all_embedded() {
        (gaps::close_hairlines(&stack.cells), vec![false; list.count()])
    } else {
        let overlaps = Overlaps::find(&stack, &list, grid);
        levels::refuse(&overlaps, &list)?;
        let heirs = overlaps.settle(&list, warnings);
        let cells = stack.cells.map(|unit| heirs[unit as usize]);
        let cells = gaps::close(&cells, &overlaps, &list, grid, settings.gap_km.map(|km| *km), warnings);
        let is_absorbed = (0..).zip(&heirs).map(|(unit, &heir)| heir != unit);
        (crumbs::sweep(&cells, grid), is_absorbed.collect())
    };
    mark_specks(&mut cells, &is_absorbed, &list, grid, shown.as_ref());

    let lattice = Lattice::new(frame, cells, list.count());
    warn_of_nameless(&lattice, &list, warnings);
    Ok(lattice)
}

/// Gives a cell to each unit that holds no cell's centre, and has not been made a part of another.
fn mark_specks(cells: &mut Runs<u32>, is_absorbed: &[bool], list: &UnitList, grid: &Grid, shown: Option<&Runs<bool>>) {
    let mut sizes = cells.pixel_counts(list.count());
    let specks: Vec<u32> = list.numbers().filter(|&it| sizes[it as usize] == 0 && !is_absorbed[it as usize]).collect();
    for speck in specks {
        let polygons = &list.unit(speck).polygons;
        let Some(mut cell) = grid.pixel_at(polygons[0][0][0]) else { continue };
        let holder = cells.get(cell);
        let is_twin = holder != 0 && list.unit(holder).polygons == *polygons;
        if is_twin || shown.is_some_and(|shown| !shown.get(cell)) {
            continue;
        }
        if !list.is_embedded(speck) {
            let can_spare = |unit: u32| unit == 0 || sizes[unit as usize] > 1;
            cell = cells.nearest(grid, cell, SPECK_REACH, can_spare).unwrap_or(cell);
        }
        let giver = &mut sizes[cells.get(cell) as usize];
        *giver = giver.saturating_sub(1);
        sizes[speck as usize] = 1;
        cells.set(cell, speck);
    }
}

fn warn_of_nameless(lattice: &Lattice, list: &UnitList, warnings: &mut Vec<String>) {
    let is_shown = |&unit: &u32| lattice.extents[unit as usize].pixels > 0 && !list.is_embedded(unit);
    let shown: Vec<u32> = list.numbers().filter(is_shown).collect();
    let nameless: Vec<u32> = shown.iter().copied().filter(|&unit| !list.is_named(unit)).collect();
    if nameless.is_empty() {
        return;
    }
    let remedy = if nameless.len() == shown.len() { "; `fields.name` says which column has the names" } else { "" };
    let first = first_few(nameless.iter().map(|&unit| list.label(unit)));
    warnings
        .push(format!("units with no name, whose regions get one made up: {}, first {first}{remedy}", nameless.len()));
}
