//! `definition.csv` and `adjacencies.csv`.

use std::collections::BTreeMap;

use marchland_paradox::definitions::read_as_the_games_do;
use marchland_paradox::is_utf_16;
use marchland_paradox::sheet::{ADJACENCIES, Columns};
use marchland_paradox::table::Row;

use crate::Result;
use crate::folder::{Folder, IS_UTF_16};
use crate::world::{Crossing, Province, World};

/// The type of a row of `adjacencies.csv` that closes a border.
pub(crate) const BARRIER: &str = "impassable";

/// The provinces of `definition.csv`. `describe` reads the cells that follow the colour.
pub(crate) fn definitions(
    folder: &Folder,
    path: &str,
    columns: Columns,
    describe: impl Fn(&mut Province, &Row),
) -> Result<Vec<Province>> {
    if is_utf_16(&folder.require(path)?) {
        return Err(folder.error(path, IS_UTF_16));
    }
    let (mut provinces, mut lines) = (Vec::new(), BTreeMap::new());
    for row in &folder.sheet(path, columns) {
        match read_as_the_games_do(row).filter(|(number, _)| *number <= i32::MAX as u64) {
            Some((0, _)) => {}
            Some((number, _)) if lines.contains_key(&number) => {
                folder.warn(
                    &row.at,
                    format_args!("line {} has the number {number} too, so this is passed over", lines[&number]),
                );
            }
            Some((number, [red, green, blue])) => {
                lines.insert(number, row.at.line.unwrap_or(0));
                let colour = u32::from_be_bytes([0, red, green, blue]);
                let mut province = Province { id: number.to_string(), colour, ..Province::default() };
                describe(&mut province, row);
                provinces.push(province);
            }
            // Above the first province it is a title or the header.
            None if provinces.is_empty() && row.cell(0).parse::<u64>().is_err() => {}
            None if row.cells.iter().all(String::is_empty) => {}
            None => folder.warn(&row.at, "this is not `number;red;green;blue;…`, so it is passed over"),
        }
    }
    match provinces.is_empty() {
        true => Err(folder.error(path, "no row is `number;red;green;blue;…`")),
        false => Ok(provinces),
    }
}

pub(super) fn read_adjacencies(world: &mut World, folder: &Folder, path: &str) {
    let rows = folder.sheet(path, ADJACENCIES);
    let header = rows.iter().position(|row| row.cell(0).eq_ignore_ascii_case("from"));
    let comment = header.and_then(|it| rows[it].cells.iter().position(|cell| cell.eq_ignore_ascii_case("comment")));
    for row in rows.iter().skip(header.map_or(0, |it| it + 1)).take_while(|row| row.cell(0) != "-1") {
        let Some((from, to)) = world.find(row.cell(0)).zip(world.find(row.cell(1))) else {
            if row.cells.iter().any(|cell| !cell.is_empty()) {
                folder.warn(&row.at, "this does not start with two provinces, so it is passed over");
            }
            continue;
        };
        // With no comment, the name of its rule will do.
        let words = row.cells.iter().take(comment.map_or(usize::MAX, |it| it + 1)).skip(ADJACENCIES.len());
        let name = words.rev().find(|cell| !cell.is_empty()).cloned().unwrap_or_default();
        let (through, is_barrier) = (world.find(row.cell(3)), row.cell(2) == BARRIER);
        world.crossings.push(Crossing { ends: [from, to], through, name, is_barrier });
    }
}
