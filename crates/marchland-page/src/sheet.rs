//! A table that the user drops on the page, as columns of texts and numbers.

use marchland_csv::numbers::{self, Mark, Reading};
use marchland_csv::{Hints, Refusal, Table};
use serde::Serialize;

const SAVE_AS_UTF_8: &str = "save it as CSV UTF-8";

#[derive(Serialize)]
pub struct Sheet {
    columns: Vec<Column>,
    /// Each row's line in the file.
    lines: Vec<usize>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Column {
    name: String,
    /// As given.
    cells: Vec<String>,
    /// Those of its cells that say there is no figure, trimmed and each once.
    unknowns: Vec<String>,
    /// Whether most of its cells are numbers. A word among them is then refused, and does not make them all words.
    is_numeric: bool,
    /// `%`, if every number has it.
    unit: &'static str,
    numbers: Result<Vec<Option<f64>>, String>,
}

pub fn read(bytes: &[u8]) -> Result<Sheet, String> {
    let (text, wanted) = (decode(bytes)?, ["key".to_owned()]);
    let table = Table::new(&text, Hints { wanted: &wanted, ..Hints::default() });
    if table.names().is_empty() {
        return Err("the file is empty; download or export it again".into());
    }
    let (mut lines, mut columns) = (Vec::new(), vec![Vec::new(); table.names().len()]);
    let warnings = table.read(|line, cells| {
        lines.push(line);
        columns.iter_mut().for_each(|column| column.push(cells.next().unwrap_or_default().to_owned()));
        Ok(())
    });
    let warnings = warnings.map_err(|Refusal { row, cause }| format!("row {row}: {cause}"))?;
    let agreed = numbers::agreed_mark(columns.iter().map(|cells| reading(cells, "")), table.usual_mark());
    let columns = table.names().iter().zip(columns).map(|(name, cells)| Column::new(name, cells, &lines, agreed));
    Ok(Sheet { columns: columns.collect(), lines, warnings })
}

impl Column {
    /// `agreed` is the decimal mark that the table's columns need, if they agree.
    fn new(name: &str, cells: Vec<String>, lines: &[usize], agreed: Option<Mark>) -> Self {
        let filled = || cells.iter().filter(|cell| !numbers::is_unknown(cell));
        let unit = if filled().all(|cell| cell.trim_end().ends_with('%')) { "%" } else { "" };
        let parse = |cell: &str, mark| numbers::parse(without(unit, cell), mark);
        let numeric = filled().filter(|cell| parse(cell, Mark::Point).or_else(|| parse(cell, Mark::Comma)).is_some());
        let is_numeric = 2 * numeric.count() > filled().count();
        let numbers = match reading(&cells, unit).mark(name, |_| agreed) {
            Ok(mark) => Ok(cells.iter().map(|cell| parse(cell, mark)).collect()),
            Err((row, cause)) => Err(format!("row {}: {cause}", lines[row])),
        };
        let mut unknowns = Vec::new();
        for cell in cells.iter().map(|cell| cell.trim()).filter(|cell| numbers::is_unknown(cell)) {
            if !unknowns.iter().any(|known| known == cell) {
                unknowns.push(cell.to_owned());
            }
        }
        Self { name: name.to_owned(), cells, unknowns, is_numeric, unit, numbers }
    }
}

fn reading<'a>(cells: &'a [String], unit: &str) -> Reading<'a> {
    numbers::reading(cells.iter().map(|cell| without(unit, cell)).enumerate())
}

fn without<'a>(unit: &str, cell: &'a str) -> &'a str {
    cell.trim_end().strip_suffix(unit).unwrap_or(cell)
}

/// By the byte-order mark, or else as UTF-8. The page has no setting for a code page, and nothing guesses.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let utf_16 = |body: &[u8], unit: fn([u8; 2]) -> u16| match body.as_chunks() {
        (pairs, []) => char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>().ok(),
        _ => None,
    };
    let (text, encoding) = match bytes {
        [b'P', b'K', 3, ..] => return Err(format!("this is a workbook or an archive; {SAVE_AS_UTF_8}")),
        [0xff, 0xfe, body @ ..] => (utf_16(body, u16::from_le_bytes), "UTF-16LE"),
        [0xfe, 0xff, body @ ..] => (utf_16(body, u16::from_be_bytes), "UTF-16BE"),
        [0xef, 0xbb, 0xbf, body @ ..] | body => (String::from_utf8(body.to_vec()).ok(), "UTF-8"),
    };
    match text {
        None => Err(format!("the text is not {encoding}; {SAVE_AS_UTF_8}")),
        Some(text) if text.contains('\0') => Err(format!("it has a NUL byte, so it is no plain text; {SAVE_AS_UTF_8}")),
        Some(text) => Ok(text),
    }
}
