//! Numbers as people write them: `1,234.5`, `1.234,5`, `1 234,5` or `1'234.5`.

use crate::quote;

const AMBIGUOUS: &str =
    "could have decimals or thousands; take out the thousands separators or, if it has decimals, add a 0 at its end";
const INVALID: &str = "is not a number, or not written like those above it; correct it or leave it empty";

/// The character between a number's whole part and its fraction.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mark {
    /// As in `1,234.5`.
    Point,
    /// As in `1.234,5`.
    Comma,
}

impl Mark {
    /// The mark that makes a cell with two readings, such as `51,054`, a number with decimals.
    pub fn inside(cell: &str) -> Self {
        if cell.contains(',') { Self::Comma } else { Self::Point }
    }
}

/// What a column's cells allow.
pub enum Reading<'a> {
    /// Both marks give the same numbers.
    Plain,
    /// One mark fits.
    Only(Mark),
    /// Both marks fit, and first disagree at this row and cell.
    Ambiguous((usize, &'a str)),
    /// Neither mark fits; the one that lasts longer fails at this row and cell.
    Invalid((usize, &'a str)),
}

impl Reading<'_> {
    /// The mark to read a column with, or the row at fault and what is wrong with it.
    /// `settle` is given a cell with two readings, if the column itself allows both.
    pub fn mark(self, column: &str, settle: impl FnOnce(&str) -> Option<Mark>) -> Result<Mark, (usize, String)> {
        let refusal = |(row, cell), cause| (row, format!("{} in column {} {cause}", quote(cell), quote(column)));
        match self {
            Self::Only(mark) => Ok(mark),
            Self::Plain => Ok(Mark::Point),
            Self::Ambiguous(cell) => settle(cell.1).ok_or_else(|| refusal(cell, AMBIGUOUS)),
            Self::Invalid(cell) => Err(refusal(cell, INVALID)),
        }
    }
}

/// The mark of a table's columns that need one, if they agree; or `usual`, if none does.
pub fn agreed_mark<'a>(columns: impl Iterator<Item = Reading<'a>>, usual: Option<Mark>) -> Option<Mark> {
    let mut marks = columns.filter_map(|reading| match reading {
        Reading::Only(mark) => Some(mark),
        _ => None,
    });
    marks.next().map_or(usual, |first| marks.all(|mark| mark == first).then_some(first))
}

/// Blank, or one of the usual ways to say that there is no figure.
pub fn is_unknown(cell: &str) -> bool {
    const SIGNS: [&str; 11] = ["", "-", "–", "—", "..", "...", "na", "n/a", "#n/a", "nan", "null"];
    let cell = cell.trim();
    !cell.ends_with(|last: char| last.is_ascii_digit()) && SIGNS.iter().any(|sign| sign.eq_ignore_ascii_case(cell))
}

/// What some cells allow. Each comes with its row.
pub fn reading<'a>(cells: impl Iterator<Item = (usize, &'a str)>) -> Reading<'a> {
    let (mut point_fits, mut comma_fits, mut disagreement) = (true, true, None);
    for (row, cell) in cells {
        if cell.bytes().all(|byte| byte.is_ascii_digit()) || is_unknown(cell) {
            continue;
        }
        let with_point = if point_fits { parse(cell, Mark::Point) } else { None };
        let with_comma = if comma_fits { parse(cell, Mark::Comma) } else { None };
        (point_fits, comma_fits) = (with_point.is_some(), with_comma.is_some());
        if !point_fits && !comma_fits {
            return Reading::Invalid((row, cell));
        }
        if with_point != with_comma {
            disagreement.get_or_insert((row, cell));
        }
    }
    match (point_fits, comma_fits) {
        (true, true) => disagreement.map_or(Reading::Plain, Reading::Ambiguous),
        (true, false) => Reading::Only(Mark::Point),
        (false, _) => Reading::Only(Mark::Comma),
    }
}

/// A finite number, or nothing.
pub fn parse(cell: &str, mark: Mark) -> Option<f64> {
    let cell = cell.trim();
    let plain = if mark == Mark::Point || !cell.contains('.') { cell.parse().ok() } else { None };
    plain.or_else(|| parse_grouped(cell, mark)).filter(|number: &f64| number.is_finite())
}

fn parse_grouped(cell: &str, mark: Mark) -> Option<f64> {
    let (decimal, other) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    let (sign, digits) = match cell.strip_prefix(['-', '−']) {
        Some(digits) => ("-", digits),
        None => ("", cell.strip_prefix('+').unwrap_or(cell)),
    };
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    // A number has one kind of separator, so the comma of `1 234,125` is its decimal mark.
    let groups: Vec<&str> = match whole.contains(other) {
        true => whole.split(other).collect(),
        false => whole.split(|c: char| c == '\'' || c == '’' || c.is_whitespace()).collect(),
    };
    if let [first, middle @ .., last] = &groups[..] {
        // India groups in twos above the thousands: 12,34,567.
        let is_even = [2, 3].iter().any(|&size| first.len() <= size && middle.iter().all(|group| group.len() == size));
        if first.is_empty() || first.starts_with('0') || last.len() != 3 || !is_even {
            return None;
        }
    }
    format!("{sign}{}.{fraction}", groups.concat()).parse().ok()
}
