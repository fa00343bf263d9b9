//! `definition.csv`, whose rows stay in the order of their numbers.

use std::collections::BTreeMap;

use marchland_paradox::Editor;
use marchland_paradox::sheet::Columns;
use marchland_paradox::table::Row;

use super::{Draft, Succession};
use crate::games::Numbering;
use crate::world::Place;

/// `cells` gives those of a province's later cells that must change, each with its column.
pub(crate) fn write(
    draft: &Draft,
    succession: &Succession,
    path: &str,
    columns: Columns,
    numbering: Numbering,
    cells: impl Fn(Place, &Row) -> Vec<(usize, String)>,
) {
    let Succession { before, after, .. } = succession;
    draft.edit_sheet(path, columns, |editor, sheet| {
        let rows: BTreeMap<Place, &Row> =
            sheet.rows.iter().rev().filter_map(|it| Some((before.find(it.cell(0))?, it))).collect();
        let fill = |editor: &mut Editor, place: Place, row: &Row| {
            let colour = (1..).zip(after[place].rgb().map(|channel| channel.to_string()));
            let colour = colour.filter(|_| succession.is_new(place));
            for (column, cell) in [(0, after[place].id.clone())].into_iter().chain(colour).chain(cells(place, row)) {
                if let Some(&span) = row.cell_spans.get(column).filter(|_| row.cell(column) != cell) {
                    editor.splice(span, sheet.plain(&cell, editor.encoding()));
                }
            }
        };
        let row_for = |editor: &Editor, place: Place| {
            let model = rows.get(&succession.origin(place))?;
            Some(editor.copy(model.span, |copy| fill(copy, place, model)))
        };
        let last = rows.iter().max_by_key(|(place, _)| before[**place].number()).map(|(_, row)| row.span);
        for (&place, row) in &rows {
            match after.find(row.cell(0)) {
                Some(holder) if holder == place => fill(editor, place, row),
                Some(holder) => editor.splice(row.span, row_for(editor, holder).unwrap_or_default()),
                None if numbering == Numbering::Gapless => editor.remove(row.span),
                // The row stays, and keeps its number and colour from being given again.
                None => {}
            }
        }
        for &place in succession.parents.keys().filter(|&&place| before.find(&after[place].id).is_none()) {
            if let Some((last, row)) = last.zip(row_for(editor, place)) {
                editor.add_line_after(last, row);
            }
        }
    });
}
