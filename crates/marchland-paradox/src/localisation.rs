//! The games' lists of names: a line `l_english:`, and then lines of `key:0 "Name"`. They only look like YAML.

use crate::spot::lines;
use crate::{Span, Spot, decode};

/// A line that gives a key its text.
#[derive(Debug, Clone)]
pub struct Entry {
    /// What scripts call it.
    pub key: String,
    /// As it is written, with any `$key$` and marks of style.
    pub text: String,
    /// Its line.
    pub at: Spot,
    /// Its bytes, from the key to the last quote.
    pub span: Span,
    /// The bytes of the key.
    pub key_span: Span,
    /// The bytes between the quotes.
    pub text_span: Span,
}

/// The entries of a file, in order. Any other line is passed over.
pub fn read<'a>(bytes: &'a [u8], file: &'a Spot) -> impl Iterator<Item = Entry> + 'a {
    lines(bytes).filter_map(|(number, line)| entry(bytes, line, file.on(number)))
}

fn entry(bytes: &[u8], line: Span, at: Spot) -> Option<Entry> {
    let find = |from: usize, wanted: u8| (from..line.end).find(|&index| bytes[index] == wanted);
    let key_span = Span { start: line.start, end: find(line.start, b':')? }.trimmed(bytes);
    if bytes[key_span.range()].iter().any(|byte| b"#\" ".contains(byte)) {
        return None;
    }
    let open = find(key_span.end, b'"')?;
    // A text may hold bare quotes, so it ends at the first quote that only a comment follows, or else at the last.
    let quotes = || (open + 1..line.end).filter(|&index| bytes[index] == b'"' && bytes[index - 1] != b'\\');
    let is_end = |&quote: &usize| bytes[quote + 1..line.end].starts_with(b" #");
    let close = quotes().find(is_end).or_else(|| quotes().next_back())?;
    let text_span = Span { start: open + 1, end: close };
    let (key, text) = (decode(&bytes[key_span.range()]), decode(&bytes[text_span.range()]));
    Some(Entry { key, text, at, span: Span { start: line.start, end: close + 1 }, key_span, text_span })
}

/// A name as it may stand between an entry's quotes: without what would end it, or call for a value, style or icon.
pub fn plain(name: &str) -> String {
    let letter = |letter: char| match letter {
        '"' => Some('\''),
        '[' => Some('('),
        ']' => Some(')'),
        '\\' | '$' | '#' | '§' | '£' | '@' | '¤' => None,
        _ => Some(if letter.is_control() { ' ' } else { letter }),
    };
    name.chars().filter_map(letter).collect::<String>().trim().to_owned()
}
