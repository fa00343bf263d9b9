//! The arcs of a TopoJSON file, which are nearly all of its text.

use serde_json::value::RawValue;

use super::json::{self, Position};
use crate::Point;
use crate::error::Fault;

/// Any more might not be exact.
const MOST_DIGITS: usize = 15;

pub(super) fn read(arcs: &RawValue) -> Result<Vec<Vec<Point>>, Fault> {
    if let Some(arcs) = quantised(arcs.get().as_bytes()) {
        return Ok(arcs);
    }
    let arcs: Vec<Vec<Position>> = json::parse(arcs, "its arcs")?;
    Ok(arcs.into_iter().map(|arc| arc.into_iter().map(|Position(point)| point).collect()).collect())
}

/// Pairs of whole numbers with no blanks, as every program writes quantised arcs, are read in a quarter of the time.
fn quantised(text: &[u8]) -> Option<Vec<Vec<Point>>> {
    let (mut rest, mut arcs, mut arc) = (text.strip_prefix(b"[[[")?, Vec::new(), Vec::new());
    loop {
        let x = whole_number(&mut rest)?;
        rest = rest.strip_prefix(b",")?;
        arc.push([x, whole_number(&mut rest)?]);
        if let Some(next) = rest.strip_prefix(b"],[") {
            rest = next;
            continue;
        }
        arcs.push(arc.clone());
        arc.clear();
        if rest == b"]]]" {
            return Some(arcs);
        }
        rest = rest.strip_prefix(b"]],[[")?;
    }
}

#[inline]
fn whole_number(text: &mut &[u8]) -> Option<f64> {
    let is_negative = text.first() == Some(&b'-');
    let digits = &text[usize::from(is_negative)..];
    let (mut number, mut count) = (0, 0);
    while let Some(digit) = digits.get(count).filter(|digit| digit.is_ascii_digit() && count < MOST_DIGITS) {
        number = 10 * number + i64::from(digit - b'0');
        count += 1;
    }
    *text = &digits[count..];
    (count > 0).then_some(if is_negative { -number } else { number } as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arcs_are_the_same_however_they_are_spelt() {
        let expected = vec![vec![[120.0, -3.0], [0.0, 7.0]], vec![[-45.0, 6.0]]];
        let plain = "[[[120,-3],[0,7]],[[-45,6]]]";
        assert_eq!(quantised(plain.as_bytes()), Some(expected.clone()));
        for text in [
            plain,
            "[[[120, -3],[0,7]],[[-45,6]]]",
            "[[[1.2e2,-3],[0,7]],[[-45,6.0]]]",
            "[[[120,-3,9],[0,7]],[[-45,6]]]",
        ] {
            assert_eq!(read(serde_json::from_str(text).unwrap()).ok(), Some(expected.clone()), "{text}");
        }
        let long = read(serde_json::from_str("[[[12345678901234567890,1]]]").unwrap());
        assert_eq!(long.ok(), Some(vec![vec![[1.234_567_890_123_456_7e19, 1.0]]]));
    }
}
