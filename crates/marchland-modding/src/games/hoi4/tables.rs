//! The tables of provinces, railways, supply hubs and unit stacks.

use std::collections::BTreeSet;

use marchland_paradox::definitions::TYPED;
use marchland_paradox::sheet::UNNAMED;
use marchland_paradox::table::Row;
use marchland_paradox::{Editor, Span};

use super::RAILWAYS;
use crate::change::adjacencies::{self, Demands};
use crate::change::{Draft, Succession, definitions};
use crate::games::Numbering;
use crate::games::common::MapFolder;
use crate::names::in_words;
use crate::world::Place;

const COASTAL: usize = 5;
const TERRAIN: usize = 6;

pub(super) fn write(draft: &Draft, succession: &Succession) {
    let Succession { before, after, .. } = succession;
    let map = MapFolder::open(draft.folder, "map");
    let table = map.definitions();
    definitions::write(draft, succession, &table, TYPED, Numbering::Gapless, |place, row| {
        let is_coastal = after.is_coastal(place);
        let mut cells = vec![(TERRAIN, after[place].terrain.clone())];
        let is_due = succession.is_new(place) || is_coastal != before.is_coastal(place);
        if is_due && !row.cell(COASTAL).eq_ignore_ascii_case(&is_coastal.to_string()) {
            let flag = is_coastal.to_string();
            let has_capital = ["True", "False"].contains(&row.cell(COASTAL));
            cells.push((COASTAL, if has_capital { in_words(&flag) } else { flag }));
        }
        cells
    });
    let demands = Demands { has_barriers: true, has_rules: true, ..Demands::default() };
    adjacencies::write(draft, succession, &map.adjacencies(), demands);
    if !succession.reshaped.is_empty() {
        draft.edit_rows(RAILWAYS, |editor, rows| {
            for row in rows {
                railway(editor, row, succession);
            }
        });
        draft.edit_rows("map/supply_nodes.txt", |editor, rows| supply_hubs(editor, rows, succession));
        draft.edit_sheet("map/unitstacks.txt", UNNAMED, |editor, sheet| {
            for row in &sheet.rows {
                unit_stack(editor, row, succession);
            }
        });
    }
}

/// `level count province province …`
fn railway(editor: &mut Editor, row: &Row, succession: &Succession) -> Option<()> {
    let cells = row.cells.get(2..)?;
    let stops: Vec<Place> = cells.iter().filter_map(|cell| succession.before.find(cell)).collect();
    let ids: Vec<&str> = succession.route(&stops).into_iter().map(|stop| &*succession.after[stop].id).collect();
    let is_unchanged = stops.iter().map(|&stop| &*succession.before[stop].id).eq(ids.iter().copied());
    match ids.len() {
        _ if is_unchanged => {}
        ..2 => editor.remove(row.span),
        count => editor
            .replace(Span { start: row.cell_spans[1].start, end: row.span.end }, &format!("{count} {}", ids.join(" "))),
    }
    Some(())
}

/// `level province`
fn supply_hubs(editor: &mut Editor, rows: &[Row], succession: &Succession) {
    let hubs = || rows.iter().filter_map(|row| Some((row, succession.before.find(row.cell(1))?)));
    let mut served: BTreeSet<Place> = hubs().map(|(_, place)| place).collect();
    for (row, place) in hubs() {
        let heir = succession.heir(place);
        if heir != place && !served.insert(heir) {
            editor.remove(row.span);
        } else if succession.after[heir].id != row.cell(1) {
            editor.replace(row.cell_spans[1], &succession.after[heir].id);
        }
    }
}

/// `province;kind;x;height;y;…`
fn unit_stack(editor: &mut Editor, row: &Row, succession: &Succession) -> Option<()> {
    let (axes, after) = ([*row.cell_spans.get(2)?, *row.cell_spans.get(4)?], &succession.after);
    let Some(place) = succession.before.find(row.cell(0)) else {
        return after.find(row.cell(0)).map(|_| editor.remove(row.span));
    };
    let fill = |editor: &mut Editor, place: Place| {
        if after[place].id != row.cell(0) {
            editor.replace(row.cell_spans[0], &after[place].id);
        }
        if succession.reshaped.contains(&place) {
            succession.mend_site(editor, place, axes);
        }
    };
    let copies = succession.children(place).map(|child| editor.copy(row.span, |copy| fill(copy, child)));
    let mut copies = copies.collect::<Vec<_>>().into_iter();
    match succession.is_gone(place).then(|| copies.next()) {
        None => fill(editor, place),
        Some(None) => editor.remove(row.span),
        Some(Some(first)) => editor.splice(row.span, first),
    }
    for copy in copies {
        editor.add_line_after(row.span, copy);
    }
    Some(())
}
