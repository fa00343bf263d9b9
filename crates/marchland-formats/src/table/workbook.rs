//! Excel workbooks. Formulas give the values that were saved with them.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};
use marchland_csv::{Header, SAMPLE_ROWS};

use super::hints;
use crate::error::Fault;
use crate::features::{Builder, Cell};
use crate::{File, Geometry, Options, Read, archive, limits};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A row's number on the screen, and its filled cells.
struct Row {
    number: usize,
    cells: Vec<Value>,
}

struct Value {
    column: usize,
    text: String,
    is_number: bool,
    /// A formula that was saved without its result, as scripts do.
    is_unworked: bool,
}

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    archive::check_size(file)?;
    let mut workbook = Workbook::new(Cursor::new(&file.bytes)).map_err(Fault::damaged)?;
    let sheets =
        if options.layer.is_some() { workbook.sheet_names() } else { likeliest_sheets(&mut workbook, options)? };
    let rows = rows(&mut workbook, &sheets[options.choose_layer("sheet", &sheets)?], usize::MAX)?;
    let sample = sample(&rows);
    let header = Header::find(&sample, hints(options));

    let mut builder = Builder::of_rows(&file.name, None, options);
    for name in header.names {
        builder.add_column(name)?;
    }
    for Row { number, cells } in &rows[header.rows_above_data..] {
        for Value { column, text, is_number, is_unworked } in
            cells.iter().filter(|cell| cell.column < header.names.len())
        {
            if *is_unworked {
                builder.spoil(*column, Some(*number), "has a formula with no result; open the workbook and save it");
            }
            builder.set(*column, if *is_number { Cell::Number(text) } else { Cell::Text(text) })?;
        }
        builder.end_row(*number, || Ok(Geometry::None))?;
    }
    Ok(builder.finish())
}

/// Of the sheets that are not empty, those with the most wanted columns.
fn likeliest_sheets(workbook: &mut Workbook, options: &Options) -> Result<Vec<String>, Fault> {
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let sample = sample(&rows(workbook, &name, SAMPLE_ROWS)?);
        if !sample.is_empty() {
            sheets.push((Header::find(&sample, hints(options)).wanted(hints(options)), name));
        }
    }
    let best = sheets.iter().map(|&(wanted, _)| wanted).max();
    Ok(sheets.into_iter().filter(|&(wanted, _)| Some(wanted) == best).map(|(_, name)| name).collect())
}

/// The first `most` filled rows. Cells are taken one by one, since a stray one far away would make a huge rectangle.
fn rows(workbook: &mut Workbook, sheet: &str, most: usize) -> Result<Vec<Row>, Fault> {
    let mut reader = match workbook.worksheet_cells_reader(sheet) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        reader => reader.map_err(Fault::damaged)?,
    };
    let mut rows: Vec<Row> = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(Fault::damaged)? {
        let (number, column) = (cell.pos.0 as usize + 1, cell.pos.1 as usize);
        let is_number = matches!(cell.value, DataRef::Int(_) | DataRef::Float(_));
        let is_unworked = cell.formula.is_some() && matches!(cell.value, DataRef::Empty);
        let text = match cell.value {
            // Excel turns `1.5` into a date in some countries, and its count of days must not pass for the number.
            DataRef::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year:04}-{month:02}-{day:02}")
            }
            other => calamine::Data::from(other).to_string(),
        };
        if text.trim().is_empty() && !is_unworked {
            continue;
        }
        limits::COLUMNS.check(column + 1)?;
        let value = Value { column, text, is_number, is_unworked };
        let is_full = rows.len() == most;
        match rows.last_mut().filter(|row| row.number == number) {
            Some(row) => row.cells.push(value),
            None if is_full => break,
            None => rows.push(Row { number, cells: vec![value] }),
        }
    }
    Ok(rows)
}

fn sample(rows: &[Row]) -> Vec<Vec<String>> {
    let spread = |row: &Row| {
        let mut cells = vec![String::new(); row.cells.iter().map(|cell| cell.column + 1).max().unwrap_or(0)];
        for cell in &row.cells {
            cells[cell.column].clone_from(&cell.text);
        }
        cells
    };
    rows.iter().take(SAMPLE_ROWS).map(spread).collect()
}
