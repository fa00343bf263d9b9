//! The tables that the games part with semicolons, read as a spreadsheet may have saved them.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

use crate::spot::whole_lines;
use crate::table::Row;
use crate::{Encoding, Span, Spot, decode};

/// For each column in the games' order, the words that a header may have for it.
pub type Columns = &'static [&'static [&'static str]];

/// The columns of `adjacencies.csv` that every game has.
pub const ADJACENCIES: Columns =
    &[&["from"], &["to"], &["type"], &["through"], &["start_x"], &["start_y"], &["stop_x"], &["stop_y"]];
/// Those of Europa Universalis V's `ports.csv`.
pub const PORTS: Columns = &[&["landprovince"], &["seazone"], &["x"], &["y"]];
/// For a table that never has a header.
pub const UNNAMED: Columns = &[];

/// The games' own comes first, and wins a tie.
const SEPARATORS: [(u8, &str); 4] = [(b';', "semicolons"), (b',', "commas"), (b'\t', "tabs"), (b'|', "bars")];
/// Every table has so many columns at least, and they say which province a row is about.
const LEADING: usize = 4;
/// The separator and the header are told from so many lines.
const SAMPLE: usize = 50;

/// A table. Each row has its cells in the games' order, wherever the file has them.
#[derive(Debug, Clone)]
pub struct Sheet {
    /// With any header and title, but without blank lines and comments.
    pub rows: Vec<Row>,
    separator: (u8, &'static str),
    /// The file's column for each of the games'. Empty if they are the same.
    order: Vec<usize>,
    has_quotes: bool,
}

impl Sheet {
    /// Reads a file whose header, if it has one, may put some `columns` in any order.
    pub fn read(text: impl AsRef<[u8]>, columns: Columns, file: &Spot) -> Self {
        let bytes = text.as_ref();
        let rows = |separator| {
            let mut splitter = Splitter::new(bytes, separator);
            whole_lines(bytes).filter_map(move |(line, span)| splitter.row(span, file.on(line)))
        };
        let fit = |separator| rows(separator).take(SAMPLE).filter(|row| row.cells.len() >= LEADING).count();
        let separator = SEPARATORS.into_iter().rev().max_by_key(|(separator, _)| fit(*separator));
        let separator = separator.unwrap_or(SEPARATORS[0]);
        let mut rows: Vec<Row> = rows(separator.0).collect();
        let order = order_of(columns, &rows[..rows.len().min(SAMPLE)]).unwrap_or_default();
        for row in &mut rows {
            reorder(row, &order);
            row.cells.iter_mut().take(LEADING).for_each(respell_number);
        }
        let is_quoted = |cell: &Span| bytes[..cell.start].ends_with(b"\"");
        let has_quotes = rows.iter().any(|row| row.cell_spans.iter().take(LEADING).any(is_quoted));
        Self { rows, separator, order, has_quotes }
    }

    /// Why the games cannot read it, if they cannot.
    pub fn complaint(&self) -> Option<String> {
        let habits = [
            (self.separator != SEPARATORS[0]).then(|| format!("{} between its cells", self.separator.1)),
            self.has_quotes.then(|| "quotes around its cells".to_owned()),
            (!self.order.is_empty()).then(|| "its columns in another order".to_owned()),
        ];
        let habits = habits.into_iter().flatten().reduce(|all, habit| format!("{all} and {habit}"))?;
        Some(format!("it has {habits}; the game needs semicolons, no quotes and its own order of columns"))
    }

    /// A text as it may stand in any cell: without what would end that, or make a spreadsheet work it out.
    pub fn plain(&self, text: &str, encoding: Encoding) -> Vec<u8> {
        let mut bytes = encoding.encode(&text.replace(char::is_control, " "));
        bytes.retain(|&byte| byte != self.separator.0 && !b";#\"".contains(&byte));
        bytes.into_iter().skip_while(|byte| b"=+-@ ".contains(byte)).collect()
    }

    /// A new row in the file's style, from [`plain`](Self::plain) cells in the games' order.
    pub fn line(&self, cells: &[String]) -> String {
        let mut placed = vec![""; cells.len().max(self.order.len())];
        for (column, cell) in cells.iter().enumerate() {
            placed[self.order.get(column).copied().unwrap_or(column)] = cell;
        }
        let quote = if self.has_quotes { "\"" } else { "" };
        format!("{quote}{}{quote}", placed.join(&format!("{quote}{}{quote}", char::from(self.separator.0))))
    }
}

/// Parts lines into cells, each with its bytes.
struct Splitter<'a> {
    bytes: &'a [u8],
    separator: u8,
    reader: Reader,
    scratch: Vec<u8>,
}

impl<'a> Splitter<'a> {
    fn new(bytes: &'a [u8], separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build();
        Self { bytes, separator, reader, scratch: Vec::new() }
    }

    /// None if the line is blank or a comment.
    fn row(&mut self, line: Span, at: Spot) -> Option<Row> {
        let bytes = self.bytes;
        self.reader.reset();
        self.scratch.resize(line.range().len() + 1, 0);
        let mut row = Row { cells: Vec::new(), at, span: line, cell_spans: Vec::new() };
        let mut start = line.start;
        loop {
            let (result, length, _) = self.reader.read_field(&bytes[start..line.end], &mut self.scratch);
            let has_more = result == ReadFieldResult::Field { record_end: false };
            let cell = Span { start, end: start + length - usize::from(has_more) };
            let comment = comment_in(cell, bytes);
            row.span.end = comment.unwrap_or(cell.end);
            let (text, span) = unquoted(Span { start, end: row.span.end }.trimmed(bytes), bytes);
            row.cells.push(text);
            row.cell_spans.push(span);
            if comment.is_some() || !has_more {
                break;
            }
            start += length;
        }
        let is_blank = row.span.trimmed(bytes).range().is_empty();
        // A tab at either end may part an empty cell.
        if self.separator != b'\t' {
            row.span = row.span.trimmed(bytes);
            let last = row.cell_spans.last_mut()?;
            *last = Span { start: last.start.min(row.span.end), end: last.end.min(row.span.end) };
        }
        (!is_blank).then_some(row)
    }
}

/// Where a `#` stands in a cell, unless that is within its quotes.
fn comment_in(cell: Span, bytes: &[u8]) -> Option<usize> {
    let is_quoted = bytes[cell.trimmed(bytes).range()].starts_with(b"\"");
    let closing = cell.range().rfind(|&index| is_quoted && bytes[index] == b'"');
    (closing.unwrap_or(cell.start)..cell.end).find(|&index| bytes[index] == b'#')
}

/// A cell's text, and its bytes within any quotes.
fn unquoted(cell: Span, bytes: &[u8]) -> (String, Span) {
    match &bytes[cell.range()] {
        [b'"', inner @ .., b'"'] => {
            (decode(inner).trim().replace("\"\"", "\""), Span { start: cell.start + 1, end: cell.end - 1 })
        }
        bare => (decode(bare), cell),
    }
}

/// Spreadsheets may write 12 as `12.0`, `012` or `1.2E+01`.
fn respell_number(cell: &mut String) {
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    // Three zeros may be a thousand.
    let plain = whole.parse::<i64>().ok().filter(|_| ["", "0", "00"].contains(&fraction));
    let raised = || cell.parse::<f64>().ok().filter(|it| cell.contains("E+") && it.fract() == 0.0).map(|it| it as i64);
    if let Some(number) = plain.or_else(raised) {
        *cell = number.to_string();
    }
}

/// The file's column for each of the games', if a header names the leading ones and puts any in another place.
fn order_of(columns: Columns, sample: &[Row]) -> Option<Vec<usize>> {
    let find = |row: &Row, words: &[&str]| {
        words.iter().find_map(|word| row.cells.iter().position(|cell| cell.eq_ignore_ascii_case(word)))
    };
    let leading = columns.get(..LEADING)?;
    let index = sample.iter().position(|row| leading.iter().all(|words| find(row, words).is_some()))?;
    let (header, body) = (&sample[index], &sample[index + 1..]);
    let named: Vec<Option<usize>> = columns.iter().map(|words| find(header, words)).collect();
    if named.iter().enumerate().all(|(own, found)| found.is_none_or(|found| found == own)) {
        return None;
    }
    // The other columns fill the other places. One with no heading, or with nothing to say, comes last.
    let width = header.cells.len();
    let mut others: Vec<usize> = (0..width).filter(|column| !named.contains(&Some(*column))).collect();
    others.sort_by_key(|&it| (header.cell(it).is_empty(), body.iter().all(|row| row.cell(it) == "x")));
    let mut others = others.into_iter().chain(width..);
    let places = named.into_iter().chain(std::iter::repeat(None)).take(width.max(columns.len()));
    places.map(|found| found.or_else(|| others.next())).collect()
}

fn reorder(row: &mut Row, order: &[usize]) {
    if !order.is_empty() {
        let span = |&column: &usize| row.cell_spans.get(column).copied().unwrap_or(Span::at(row.span.end));
        row.cell_spans = order.iter().map(span).collect();
        row.cells = order.iter().map(|&column| row.cell(column).to_owned()).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::definitions::NAMED;

    fn read(text: &str) -> Sheet {
        Sheet::read(text, NAMED, &Spot::of("definition.csv"))
    }

    #[test]
    fn each_way_of_saving_gives_the_same_cells_and_only_the_games_own_no_complaint() {
        for (text, complaint) in [
            ("7;1;2;3;Kent, East;x # shire\r\n", ""),
            ("\u{feff}7,1,2,3,\"Kent, East\",x", "commas between"),
            ("7.0\t1.00E+00\t2\t3\tKent, East\t\r", "tabs between"),
            ("\"007\";\"1\";\"2\";\"3\";\"Kent, East\"\n", "quotes around"),
            ("A title\n;x;x;Blue;Green;Red;province\n0;x;Kent, East;3;2;1;7\n", "another order"),
        ] {
            let sheet = read(text);
            let row = sheet.rows.last().unwrap();
            assert_eq!(row.cells[..5], ["7", "1", "2", "3", "Kent, East"], "{text}");
            assert_eq!(&text[row.cell_spans[4].range()], "Kent, East");
            assert_eq!(sheet.complaint().map(|it| it.contains(complaint)), (!complaint.is_empty()).then_some(true));
        }
    }

    #[test]
    fn a_new_row_is_in_the_files_style_and_a_name_stays_one_cell_of_text() {
        let sheet = read("\"name\",\"id\",\"r\",\"g\",\"b\"\n");
        assert_eq!(sheet.line(&["7", "1", "2", "3", "Kent"].map(String::from)), r#""Kent","7","1","2","3""#);
        assert_eq!(sheet.plain("=A1,\"b\";#c\n，", Encoding::Windows1252), b"A1bc ");
    }
}
