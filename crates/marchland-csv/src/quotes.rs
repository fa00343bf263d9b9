//! Brings a table's quotes into the one form that RFC 4180 knows, a cell at a time, so that a fault in one cell
//! changes no other.

use std::borrow::Cow;

/// A table that the CSV library can split.
pub struct Mended<'a> {
    /// It has the lines that the file has.
    pub text: Cow<'a, str>,
    /// False where a quote is a letter like any other, as in a GeoNames dump.
    pub has_quoting: bool,
    /// In order, each with its byte in `text`.
    pub flaws: Vec<(usize, Flaw)>,
}

/// What was wrong with a cell that opens with a quote.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// It has a quote too many, which is kept as text.
    Stray,
    /// Nothing shows where it ends.
    Unclosed,
}

/// How a quote is written within a quoted cell.
#[derive(Clone, Copy, PartialEq)]
enum Escape {
    Doubled,
    Backslash,
}

/// The counts by which a table's way of quoting is told.
#[derive(Default)]
struct Tally {
    /// Cells that open and close as they should.
    sound: usize,
    /// Cells that open with a quote and do not.
    broken: usize,
    /// Quotes within cells that do not open with one. A program that quotes never writes these.
    loose: usize,
    /// Sound cells with a space outside their quotes.
    padded: usize,
}

pub fn mend(text: &str, delimiter: u8) -> Mended<'_> {
    let table = Table::new(text, delimiter);
    let unchanged = |has_quoting| Mended { text: text.into(), has_quoting, flaws: Vec::new() };
    let doubled = table.tally(Escape::Doubled);
    let backslash = text.contains("\\\"").then(|| table.tally(Escape::Backslash));
    let (escape, tally) = match backslash {
        Some(backslash) if backslash.misfits() < doubled.misfits() => (Escape::Backslash, backslash),
        _ => (Escape::Doubled, doubled),
    };
    if delimiter == b'\t' && tally.broken > 0 && tally.sound <= tally.misfits() {
        unchanged(false)
    } else if escape == Escape::Doubled && tally.broken + tally.padded == 0 {
        unchanged(true)
    } else {
        table.rewrite(escape)
    }
}

impl Tally {
    fn misfits(&self) -> usize {
        self.broken + self.loose
    }
}

struct Table<'a> {
    text: &'a str,
    delimiter: u8,
    /// A quoted stretch that has a line end and this many tabs has swallowed a row, and is no cell.
    tabs_in_a_row: Option<usize>,
}

impl<'a> Table<'a> {
    fn new(text: &'a str, delimiter: u8) -> Self {
        let mut tabs = text.split(['\n', '\r']).map(|line| line.matches('\t').count());
        let tabs_in_a_row = if delimiter == b'\t' { tabs.find(|&count| count > 0) } else { None };
        Self { text, delimiter, tabs_in_a_row: tabs_in_a_row.filter(|&count| count > 1) }
    }

    fn tally(&self, escape: Escape) -> Tally {
        let (mut tally, mut at) = (Tally::default(), 0);
        while let Some(quote) = self.next_quote(at) {
            at = quote + 1;
            let Some(start) = self.start_of_cell(quote) else {
                tally.loose += 1;
                continue;
            };
            match self.close(quote, escape) {
                Some((close, end)) => {
                    tally.sound += 1;
                    tally.padded += usize::from(start < quote || close + 1 < end);
                    at = end;
                }
                None if start == quote => tally.broken += 1,
                None => tally.loose += 1,
            }
        }
        tally
    }

    fn rewrite(&self, escape: Escape) -> Mended<'a> {
        let (mut text, mut flaws) = (String::with_capacity(self.text.len()), Vec::new());
        let (mut at, mut copied) = (0, 0);
        while let Some(quote) = self.next_quote(at) {
            at = quote + 1;
            let Some(start) = self.start_of_cell(quote) else { continue };
            let (content, end, flaw) = match self.sound_cell(quote, escape) {
                Some((content, end)) => (content, end, None),
                None if start < quote => continue,
                None => {
                    let (content, end, flaw) = self.broken_cell(quote);
                    (content.to_owned(), end, Some(flaw))
                }
            };
            text += &self.text[copied..start];
            flaws.extend(flaw.map(|flaw| (text.len(), flaw)));
            text.extend(["\"", &content.replace('"', "\"\""), "\""]);
            (at, copied) = (end, end);
        }
        text += &self.text[copied..];
        Mended { text: text.into(), has_quoting: true, flaws }
    }

    /// The content and the end of a cell that is written in the table's way, or else in the other.
    fn sound_cell(&self, open: usize, usual: Escape) -> Option<(String, usize)> {
        [usual, Escape::Doubled, Escape::Backslash].into_iter().find_map(|escape| {
            let (close, end) = self.close(open, escape)?;
            Some((unescape(&self.text[open + 1..close], escape), end))
        })
    }

    /// The content and the end of a cell such as `"La "Corunna""`, `"Old" Town` or `"Gent`.
    fn broken_cell(&self, open: usize) -> (&'a str, usize, Flaw) {
        let bytes = self.text.as_bytes();
        for at in open + 1..bytes.len() {
            let opens_another = bytes[at] == b'"' && bytes[at - 1] == self.delimiter;
            if opens_another || matches!(bytes[at], b'\n' | b'\r') {
                break;
            }
            if bytes[at] == b'"'
                && let Some(end) = self.end_of_cell(at)
            {
                return (&self.text[open + 1..at], end, Flaw::Stray);
            }
        }
        let end = (open..bytes.len()).find(|&at| self.is_edge(bytes[at])).unwrap_or(bytes.len());
        let content = &self.text[open..end];
        let is_paired = content.matches('"').count().is_multiple_of(2);
        (content, end, if is_paired { Flaw::Stray } else { Flaw::Unclosed })
    }

    /// The quote that closes the cell which `open` opens, and the cell's end.
    fn close(&self, open: usize, escape: Escape) -> Option<(usize, usize)> {
        let (bytes, mut at) = (self.text.as_bytes(), open + 1);
        loop {
            at += match (escape, bytes.get(at..)?) {
                (Escape::Doubled, [b'"', b'"', ..]) | (Escape::Backslash, [b'\\', _, ..]) => 2,
                (_, [b'"', ..]) => break,
                _ => 1,
            };
        }
        let content = &self.text[open..at];
        let swallows = |tabs: usize| content.contains(['\n', '\r']) && content.matches('\t').count() >= tabs;
        if self.tabs_in_a_row.is_some_and(swallows) {
            return None;
        }
        Some((at, self.end_of_cell(at)?))
    }

    fn next_quote(&self, from: usize) -> Option<usize> {
        self.text[from..].find('"').map(|offset| from + offset)
    }

    /// Where the cell starts, if only spaces come before this quote in it.
    fn start_of_cell(&self, quote: usize) -> Option<usize> {
        let before = self.text[..quote].trim_end_matches(' ');
        before.bytes().next_back().is_none_or(|byte| self.is_edge(byte)).then_some(before.len())
    }

    /// Where the cell ends, if only spaces come after this quote in it.
    fn end_of_cell(&self, quote: usize) -> Option<usize> {
        let after = self.text[quote + 1..].trim_start_matches(' ');
        after.bytes().next().is_none_or(|byte| self.is_edge(byte)).then_some(self.text.len() - after.len())
    }

    fn is_edge(&self, byte: u8) -> bool {
        byte == self.delimiter || byte == b'\n' || byte == b'\r'
    }
}

fn unescape(content: &str, escape: Escape) -> String {
    match escape {
        Escape::Doubled => content.replace("\"\"", "\""),
        Escape::Backslash => {
            let parts: Vec<String> = content.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
            parts.join("\\")
        }
    }
}
