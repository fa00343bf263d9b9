//! Where in a file something is.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::BOM;

/// A file, or a line of one.
#[derive(Debug, Clone)]
pub struct Spot {
    /// The file's name.
    pub file: Arc<str>,
    /// From 1.
    pub line: Option<usize>,
}

impl Spot {
    /// A whole file.
    pub fn of(file: &str) -> Self {
        Self { file: file.into(), line: None }
    }

    /// A line of the same file.
    pub fn on(&self, line: usize) -> Self {
        Self { file: self.file.clone(), line: Some(line) }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.file)?;
        self.line.map_or(Ok(()), |line| write!(formatter, ":{line}"))
    }
}

/// Some bytes of a file, counted from its very start, so with any byte order mark.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl Span {
    /// The place before a byte.
    pub fn at(start: usize) -> Self {
        Self { start, end: start }
    }

    /// As an index of a slice.
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Without the blanks at either end.
    pub(crate) fn trimmed(self, bytes: &[u8]) -> Self {
        let start = self.end - bytes[self.range()].trim_ascii_start().len();
        Self { start, end: start + bytes[start..self.end].trim_ascii_end().len() }
    }

    /// The pieces between some byte.
    pub(crate) fn split(self, bytes: &[u8], is_separator: impl Fn(&u8) -> bool) -> impl Iterator<Item = Self> {
        bytes[self.range()].split(is_separator).scan(self.start, |start, piece| {
            let span = Self { start: *start, end: *start + piece.len() };
            *start = span.end + 1;
            Some(span)
        })
    }

    /// All of a file but its byte order mark.
    pub(crate) fn of_text(bytes: &[u8]) -> Self {
        Self { start: if bytes.starts_with(BOM.as_bytes()) { BOM.len() } else { 0 }, end: bytes.len() }
    }
}

/// The byte that a file's lines end in. Only a file from an old Macintosh has no line feed.
pub(crate) fn last_of_line(bytes: &[u8]) -> u8 {
    if bytes.contains(&b'\n') || !bytes.contains(&b'\r') { b'\n' } else { b'\r' }
}

/// The lines of a file with their numbers, each without its end.
pub(crate) fn whole_lines(bytes: &[u8]) -> impl Iterator<Item = (usize, Span)> {
    let last = last_of_line(bytes);
    let unended = |line: Span| Span { end: line.end - usize::from(bytes[line.range()].ends_with(b"\r")), ..line };
    (1..).zip(Span::of_text(bytes).split(bytes, move |&byte| byte == last).map(unended))
}

/// The same, without the blanks around each.
pub(crate) fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, Span)> {
    whole_lines(bytes).map(|(number, line)| (number, line.trimmed(bytes)))
}
