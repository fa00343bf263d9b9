//! Changing some spans of a file, and keeping every other byte.

use crate::script::{Node, TokenKind, tokens};
use crate::spot::last_of_line;
use crate::{Encoding, Span};

/// The changes to one file. All spans are of the file as it was, so one reading serves any number of changes.
///
/// ```
/// use marchland_paradox::{Editor, Encoding, Spot, script};
///
/// let file = b"area = { 4 7 9 } # K\xe5ge\r\n";
/// let (root, _) = script::parse(file, &Spot::of("area.txt"));
/// let items = &root.children[0].children;
/// let mut editor = Editor::new(file, Encoding::Windows1252);
/// editor.add_after(items[0].span, b"12".to_vec());
/// editor.remove(items[2].span);
/// assert_eq!(editor.finish(), b"area = { 4 12 7 } # K\xe5ge\r\n");
/// ```
#[derive(Debug, Clone)]
pub struct Editor<'a> {
    bytes: &'a [u8],
    encoding: Encoding,
    line_end: &'static str,
    changes: Vec<(Span, Vec<u8>)>,
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

impl<'a> Editor<'a> {
    /// `usual` is the encoding that the game expects, which counts if the file is plain ASCII so far.
    pub fn new(bytes: &'a [u8], usual: Encoding) -> Self {
        let first_line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        let line_end = match last_of_line(bytes) {
            b'\r' => "\r",
            _ if first_line.ends_with(b"\r\n") => "\r\n",
            _ => "\n",
        };
        Self { bytes, encoding: Encoding::of(bytes).unwrap_or(usual), line_end, changes: Vec::new() }
    }

    /// The file's encoding.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// A text in the file's encoding, and with its line ends.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(&text.replace('\n', self.line_end))
    }

    /// Writes a text in place of a span.
    pub fn replace(&mut self, span: Span, text: &str) {
        self.splice(span, self.encode(text));
    }

    /// Writes bytes in place of a span.
    pub fn splice(&mut self, span: Span, bytes: Vec<u8>) {
        self.changes.push((span, bytes));
    }

    /// Takes an entry out. If it has its lines to itself they go too, but a comment after it stays.
    pub fn remove(&mut self, span: Span) {
        let (before, after) = (self.spaces_before(span.start), self.spaces_after(span.end));
        let gone = match (self.starts_line(span), self.bytes.get(after)) {
            (true, Some(b'\r' | b'\n')) => Span { start: before, end: self.next_line(after) },
            (true, None) => Span { start: before, end: after },
            (true, Some(_)) => Span { start: span.start, end: after },
            (false, _) if before == span.start => Span { start: span.start, end: after },
            (false, _) => Span { start: before, end: span.end },
        };
        self.splice(gone, Vec::new());
    }

    /// Adds an entry after another: on a line of its own if that has one, and else beside it.
    pub fn add_after(&mut self, sibling: Span, entry: Vec<u8>) {
        if self.stands_alone(sibling) {
            self.add_line_after(sibling, entry);
        } else {
            self.add_beside(sibling, entry);
        }
    }

    /// Adds an item right after another, on its line.
    pub fn add_beside(&mut self, sibling: Span, item: Vec<u8>) {
        self.splice(Span::at(sibling.end), [b" ", &item[..]].concat());
    }

    /// Adds a line after the one that a span ends on, indented as the one that it starts on.
    pub fn add_line_after(&mut self, sibling: Span, line: Vec<u8>) {
        let end = self.end_of_line(sibling.end);
        // A file may mix its line ends, and then the new line ends as its neighbour does.
        let line_end = match self.bytes.get(end) {
            Some(_) => &self.bytes[end..self.next_line(end)],
            None => self.line_end.as_bytes(),
        };
        self.splice(Span::at(end), [line_end, self.indent(sibling), &line].concat());
    }

    /// Adds an entry as the last of a block, or of the file if the block is its root.
    pub fn add_within(&mut self, block: &Node, entry: Vec<u8>) {
        let Some(body) = block.body else { return };
        match block.children.last() {
            _ if body == block.span => self.append(entry),
            Some(last) => self.add_after(last.span, entry),
            None => self.add_beside(Span::at(body.start), entry),
        }
    }

    /// Adds a line at the end of the file.
    pub fn append(&mut self, line: Vec<u8>) {
        let line_end = self.line_end.as_bytes();
        let parts = if self.is_ended() { [&line[..], line_end] } else { [line_end, &line[..]] };
        self.splice(Span::at(self.bytes.len()), parts.concat());
    }

    /// The bytes of a span with some changes, which are made by an editor of the same file.
    pub fn copy(&self, span: Span, change: impl FnOnce(&mut Self)) -> Vec<u8> {
        let mut editor = Self { changes: Vec::new(), ..*self };
        change(&mut editor);
        editor.render(span)
    }

    /// Takes out the comments within a span, with the blanks before them.
    pub fn remove_comments(&mut self, within: Span) {
        for comment in tokens(&self.bytes[within.range()]).filter(|token| token.kind == TokenKind::Comment) {
            self.remove(Span { start: within.start + comment.span.start, end: within.start + comment.span.end });
        }
    }

    /// The bytes of a span as they were.
    pub fn original(&self, span: Span) -> &'a [u8] {
        &self.bytes[span.range()]
    }

    /// The blanks at the start of the line that a span starts on.
    pub fn indent(&self, span: Span) -> &'a [u8] {
        let start = self.start_of_line(span.start);
        &self.bytes[start..self.spaces_after(start)]
    }

    /// Whether an entry has its lines to itself, but for a comment.
    pub fn stands_alone(&self, entry: Span) -> bool {
        let next = self.bytes.get(self.spaces_after(entry.end));
        self.starts_line(entry) && next.is_none_or(|next| is_line_end(next) || *next == b'#')
    }

    /// The comment after such an entry, with the blanks before that.
    pub fn comment_after(&self, entry: Span) -> Option<Span> {
        let has_comment = self.stands_alone(entry) && self.bytes.get(self.spaces_after(entry.end)) == Some(&b'#');
        has_comment.then(|| Span { start: entry.end, end: self.end_of_line(entry.end) })
    }

    /// Whether nothing has been changed.
    pub fn is_idle(&self) -> bool {
        self.changes.is_empty()
    }

    /// The file with its changes. Additions at one place come in the order in which they were made. A change that lies
    /// within a span that was replaced or removed goes with that span.
    pub fn finish(self) -> Vec<u8> {
        let whole = Span { start: 0, end: self.bytes.len() };
        let is_unended = !self.is_ended();
        let mut result = self.render(whole);
        // Some tables must have no end to their last line, even when that is another line now.
        if is_unended {
            result.pop_if(|last| *last == b'\n');
            result.pop_if(|last| *last == b'\r');
        }
        result
    }

    fn render(mut self, within: Span) -> Vec<u8> {
        self.changes.sort_by_key(|(span, _)| (span.start, span.start < span.end, std::cmp::Reverse(span.end)));
        let (mut result, mut done) = (Vec::new(), within.start);
        for (span, bytes) in self.changes.iter().filter(|(span, _)| span.start <= within.end) {
            if span.start >= done {
                result.extend(&self.bytes[done..span.start]);
                result.extend(bytes);
            }
            done = done.max(span.end.min(within.end));
        }
        result.extend(&self.bytes[done..within.end]);
        result
    }

    fn is_ended(&self) -> bool {
        self.bytes[Span::of_text(self.bytes).range()].last().is_none_or(is_line_end)
    }

    fn spaces_before(&self, index: usize) -> usize {
        index - self.bytes[..index].iter().rev().take_while(|byte| is_space(byte)).count()
    }

    fn spaces_after(&self, index: usize) -> usize {
        index + self.bytes[index..].iter().take_while(|byte| is_space(byte)).count()
    }

    fn starts_line(&self, span: Span) -> bool {
        let before = self.spaces_before(span.start);
        before <= Span::of_text(self.bytes).start || is_line_end(&self.bytes[before - 1])
    }

    fn start_of_line(&self, index: usize) -> usize {
        let previous_end = self.bytes[..index].iter().rposition(is_line_end);
        previous_end.map_or(Span::of_text(self.bytes).start, |end| end + 1)
    }

    fn end_of_line(&self, index: usize) -> usize {
        index + self.bytes[index..].iter().take_while(|byte| !is_line_end(byte)).count()
    }

    fn next_line(&self, line_end: usize) -> usize {
        line_end + if self.bytes[line_end..].starts_with(b"\r\n") { 2 } else { 1 }
    }
}
