//! Drawing the units on the lattice, so that each cell has one owner and neighbours meet.

mod crumbs;
mod gaps;
mod levels;
mod overlaps;
mod roll;
mod stack;
mod tolerance;

use marchland_geo::{Grid, Runs};

use self::overlaps::Overlaps;
use self::roll::Roll;
pub(super) use self::roll::first_few;
use self::stack::Stack;
use super::MergeSettings;
use super::lattice::{Frame, Lattice};
use crate::error::Result;
use crate::sources::Sources;

/// How many cells a unit that is smaller than one may be moved, to find one that it can have.
const SPECK_REACH: u32 = 16;

/// The units that a map shows, each under its number from 1. All that is repaired is told in `warnings`.
pub(super) fn draw(
    sources: &Sources,
    map: &Grid,
    settings: &MergeSettings,
    warnings: &mut Vec<String>,
) -> Result<Lattice> {
    let (roll, frame) = (Roll::of(sources), Frame::under(map, *settings.cells));
    let grid = &frame.grid;
    let shown = map.projection().map(|_| map.footprint_on(grid)).filter(|shown| shown.iter().any(|run| !run.2));
    let stack = Stack::draw(&roll, grid, shown.as_ref());

    // The embedded units are known to fit together.
    let (mut cells, is_absorbed) = if roll.is_all_embedded() {
        (gaps::close_hairlines(&stack.cells), vec![false; roll.count()])
    } else {
        let overlaps = Overlaps::find(&stack, &roll, grid);
        levels::refuse(&overlaps, &roll)?;
        let heirs = overlaps.settle(&roll, warnings);
        let cells = stack.cells.map(|unit| heirs[unit as usize]);
        let cells = gaps::close(&cells, &overlaps, &roll, grid, settings.gap_km.map(|km| *km), warnings);
        let is_absorbed = (0..).zip(&heirs).map(|(unit, &heir)| heir != unit);
        (crumbs::sweep(&cells, grid), is_absorbed.collect())
    };
    mark_specks(&mut cells, &is_absorbed, &roll, grid, shown.as_ref());

    let lattice = Lattice::new(frame, cells, roll.count());
    warn_of_nameless(&lattice, &roll, warnings);
    Ok(lattice)
}

/// Gives a cell to each unit that holds no cell's centre, and has not been made a part of another.
fn mark_specks(cells: &mut Runs<u32>, is_absorbed: &[bool], roll: &Roll, grid: &Grid, shown: Option<&Runs<bool>>) {
    let mut sizes = vec![0; roll.count()];
    for (_, xs, unit) in cells.iter() {
        sizes[unit as usize] += xs.len();
    }
    let specks: Vec<u32> = roll.numbers().filter(|&it| sizes[it as usize] == 0 && !is_absorbed[it as usize]).collect();
    for speck in specks {
        let polygons = &roll.unit(speck).polygons;
        let Some(mut cell) = grid.pixel_at(polygons[0][0][0]) else { continue };
        let holder = cells.get(cell);
        let is_twin = holder != 0 && roll.unit(holder).polygons == *polygons;
        if is_twin || shown.is_some_and(|shown| !shown.get(cell)) {
            continue;
        }
        if !roll.is_embedded(speck) {
            let can_spare = |unit: u32| unit == 0 || sizes[unit as usize] > 1;
            cell = cells.nearest(grid, cell, SPECK_REACH, can_spare).unwrap_or(cell);
        }
        let giver = &mut sizes[cells.get(cell) as usize];
        *giver = giver.saturating_sub(1);
        sizes[speck as usize] = 1;
        cells.set(cell, speck);
    }
}

fn warn_of_nameless(lattice: &Lattice, roll: &Roll, warnings: &mut Vec<String>) {
    let is_shown = |&unit: &u32| lattice.extents[unit as usize].pixels > 0 && !roll.is_embedded(unit);
    let shown: Vec<u32> = roll.numbers().filter(is_shown).collect();
    let nameless: Vec<u32> = shown.iter().copied().filter(|&unit| !roll.is_named(unit)).collect();
    if nameless.is_empty() {
        return;
    }
    let remedy = if nameless.len() == shown.len() { "; `fields.name` says which column has the names" } else { "" };
    let first = first_few(nameless.iter().map(|&unit| roll.label(unit)));
    warnings
        .push(format!("units with no name, whose regions get one made up: {}, first {first}{remedy}", nameless.len()));
}
