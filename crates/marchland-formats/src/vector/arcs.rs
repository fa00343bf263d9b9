//! The arcs of a TopoJSON file, which are nearly all of its text.

use std::ops::Range;

use serde_json::value::RawValue;

use super::json::{self, Position};
use crate::Point;
use crate::error::Fault;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Arcs {
    points: Vec<Point>,
    /// The points of each.
    spans: Vec<Range<usize>>,
}

impl Arcs {
    pub fn read(arcs: &RawValue) -> Result<Self, Fault> {
        let mut all = Self::default();
        for (index, arc) in json::parse::<Vec<&RawValue>>(arcs, "its arcs")?.into_iter().enumerate() {
            let arc: Vec<Position> = json::parse(arc, "it").map_err(|fault| fault.at(format!("arc {index}")))?;
            all.points.extend(arc.into_iter().map(|Position(point)| point));
            all.end_arc();
        }
        Ok(all)
    }

    /// Pairs of whole numbers with no blanks, as programs write quantised arcs, are read several times as fast.
    /// Gives the arcs that a text starts with, and what follows them.
    pub fn quantised(text: &str) -> Option<(Self, &str)> {
        let mut rest = text.as_bytes().strip_prefix(b"[[[")?;
        let mut all = Self { points: Vec::with_capacity(text.len() / "[1,23],".len()), spans: Vec::new() };
        loop {
            let x = whole_number(&mut rest)?;
            rest = rest.strip_prefix(b",")?;
            all.points.push([x, whole_number(&mut rest)?]);
            if let Some(next) = rest.strip_prefix(b"],[") {
                rest = next;
                continue;
            }
            all.end_arc();
            if let Some(after) = rest.strip_prefix(b"]]]") {
                return Some((all, &text[text.len() - after.len()..]));
            }
            rest = rest.strip_prefix(b"]],[[")?;
        }
    }

    fn end_arc(&mut self) {
        self.spans.push(self.spans.last().map_or(0, |last| last.end)..self.points.len());
    }

    pub fn get(&self, index: usize) -> Option<&[Point]> {
        Some(&self.points[self.spans.get(index)?.clone()])
    }

    /// Takes each point as a step from the one before, and puts the sum where `place` says.
    pub fn add_up(&mut self, place: impl Fn(Point) -> Point) {
        for span in &self.spans {
            let mut sum = [0.0; 2];
            for point in &mut self.points[span.clone()] {
                sum = [sum[0] + point[0], sum[1] + point[1]];
                *point = place(sum);
            }
        }
    }
}

/// Takes up to eight digits at once, since how many there are cannot be predicted.
#[inline]
fn whole_number(text: &mut &[u8]) -> Option<f64> {
    let is_negative = text.first() == Some(&b'-');
    let rest = &text[usize::from(is_negative)..];
    let padded = || std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    let values = u64::from_le_bytes(rest.first_chunk().copied().unwrap_or_else(padded)) ^ (u64::from(b'0') * EACH_BYTE);
    let above_nine = (values.wrapping_add(6 * EACH_BYTE) | values) & (0xf0 * EACH_BYTE);
    let count = above_nine.trailing_zeros() / 8;
    let digits = values.checked_shl(64 - 8 * count)?;
    let pairs = (10 * digits + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (100 * pairs + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let number = (10_000 * (fours & 0xffff) + (fours >> 32)) as i32;
    *text = &rest[count as usize..];
    Some(f64::from(std::hint::select_unpredictable(is_negative, -number, number)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Arcs {
        Arcs::read(serde_json::from_str(text).unwrap()).unwrap()
    }

    #[test]
    fn arcs_are_the_same_however_they_are_spelt() {
        let (expected, rest) = Arcs::quantised("[[[120,-3],[0,7]],[[-45,6]]]}").unwrap();
        assert_eq!((expected.get(1), rest), (Some(&[[-45.0, 6.0]][..]), "}"));
        for text in
            ["[[[120, -3],[0,7]],[[-45,6]]]", "[[[1.2e2,-3],[0,7]],[[-45,6.0]]]", "[[[120,-3,9],[0,7]],[[-45,6]]]"]
        {
            assert_eq!(Arcs::quantised(text), None, "{text}");
            assert_eq!(read(text), expected, "{text}");
        }
    }

    #[test]
    fn a_number_of_any_length_is_read_rightly_or_not_at_all() {
        for length in 1..=12 {
            let text = format!("[[[{},-{}]]]", &"987654321098"[..length], &"909999999999"[..length]);
            assert_eq!(Arcs::quantised(&text), (length <= 8).then(|| (read(&text), "")), "{text}");
        }
        assert_eq!(Arcs::quantised("[[[-,1]]]"), None);
    }
}
