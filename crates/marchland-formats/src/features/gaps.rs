//! Columns of numbers from a table that nobody can correct, in which a bad cell is a gap and no refusal.

use super::Features;
use super::column::Cell;
use crate::Error;
use crate::numbers::{self, Mark};

/// A column's numbers, and the rows whose cells are filled but cannot be read. Those rows have `None`.
type WithGaps = (Vec<Option<f64>>, Vec<usize>);

/// A decimal mark is the column's if this many cells need it for each that needs the other.
const GREAT_MAJORITY: usize = 3;

impl Features {
    /// As [`numbers`](Self::numbers), but only a missing column is refused. The great majority of the cells decides
    /// the decimal mark. The second list has the rows whose cells cannot be read, which are `None` in the first.
    pub fn numbers_or_gaps(&self, column: &str) -> Result<WithGaps, Error> {
        let (mut points, mut commas) = (0, 0);
        for (_, cell) in self.column(column)?.filled() {
            let Cell::Text(text) = cell else { continue };
            match [Mark::Point, Mark::Comma].map(|mark| numbers::parse(text, mark)) {
                [Some(_), None] => points += 1,
                [None, Some(_)] => commas += 1,
                _ => {}
            }
        }
        let mark = match (points, commas) {
            (0, 0) => self.mark_of_other_columns(),
            _ if points >= GREAT_MAJORITY * commas => Some(Mark::Point),
            _ if commas >= GREAT_MAJORITY * points => Some(Mark::Comma),
            _ => None,
        };
        self.read_with_gaps(column, |text| mark.map_or_else(|| only_reading(text), |mark| numbers::parse(text, mark)))
    }

    /// As [`numbers_or_gaps`](Self::numbers_or_gaps), for longitudes or latitudes. These are never in the thousands,
    /// so a point or a comma is always the decimal mark. A cell that has lost it, such as `53383`, is that number.
    pub fn degrees_or_gaps(&self, column: &str) -> Result<WithGaps, Error> {
        self.read_with_gaps(column, |text| numbers::parse(text, Mark::inside(text)))
    }

    fn read_with_gaps(&self, column: &str, parse: impl Fn(&str) -> Option<f64>) -> Result<WithGaps, Error> {
        let (mut numbers, mut gaps) = (vec![None; self.len()], Vec::new());
        for (row, cell) in self.column(column)?.filled() {
            numbers[row] = match cell {
                Cell::Text(text) => parse(text),
                Cell::Number(text) => numbers::parse(text, Mark::Point),
            };
            if numbers[row].is_none() && !numbers::is_unknown(cell.text()) {
                gaps.push(row);
            }
        }
        Ok((numbers, gaps))
    }
}

/// The number, unless it depends on the mark.
fn only_reading(text: &str) -> Option<f64> {
    match [Mark::Point, Mark::Comma].map(|mark| numbers::parse(text, mark)) {
        [Some(with_point), Some(with_comma)] if with_point != with_comma => None,
        [with_point, with_comma] => with_point.or(with_comma),
    }
}
