//! Reading a script's tokens into a tree, as forgivingly as the games do.

use std::iter::Peekable;

use super::{Node, Token, TokenKind, tokens};
use crate::{Span, Spot, decode, is_utf_16};

/// The longest script that is read: 128 MiB. The longest in a mod are lists of trees, of some tens.
pub const MOST_BYTES: usize = 128 << 20;
/// How deep blocks may lie within each other.
pub const DEEPEST: usize = 128;

/// A fault of syntax.
#[derive(Debug, Clone)]
pub struct Mistake {
    /// Its line.
    pub at: Spot,
    /// What is wrong.
    pub message: &'static str,
}

impl Mistake {
    const TOO_LONG: &str = "it is longer than the 128 MiB that a script may be";
    const TOO_DEEP: &str = "blocks lie more than 128 deep here";
    const UTF_16: &str = "it is saved as UTF-16, which the games cannot read";

    /// Whether the file was refused, so that the tree is empty. After any other mistake the reading goes on.
    pub fn is_refusal(&self) -> bool {
        [Self::TOO_LONG, Self::TOO_DEEP, Self::UTF_16].contains(&self.message)
    }
}

/// Reads as much as it can of a file's bytes, and tells of the first mistake.
pub fn parse(text: impl AsRef<[u8]>, file: &Spot) -> (Node, Option<Mistake>) {
    let bytes = text.as_ref();
    let mut root = Node::block(Vec::new(), file.clone());
    root.span = Span::of_text(bytes);
    root.body = Some(root.span);
    let refusal = |at: Spot, message| (root.clone(), Some(Mistake { at, message }));
    if bytes.len() > MOST_BYTES {
        return refusal(file.clone(), Mistake::TOO_LONG);
    }
    if is_utf_16(bytes) {
        return refusal(file.clone(), Mistake::UTF_16);
    }
    let tokens = tokens(bytes).filter(|token| token.kind != TokenKind::Comment).peekable();
    let mut parser = Parser { bytes, file, tokens, mistake: None };
    match parser.entries(0) {
        Ok((children, _)) => (Node { children, ..root }, parser.mistake),
        Err(TooDeep { line }) => refusal(file.on(line), Mistake::TOO_DEEP),
    }
}

struct TooDeep {
    line: usize,
}

struct Parser<'a, Tokens: Iterator<Item = Token>> {
    bytes: &'a [u8],
    file: &'a Spot,
    tokens: Peekable<Tokens>,
    mistake: Option<Mistake>,
}

impl<Tokens: Iterator<Item = Token>> Parser<'_, Tokens> {
    fn note(&mut self, line: usize, message: &'static str) {
        self.mistake.get_or_insert_with(|| Mistake { at: self.file.on(line), message });
    }

    fn take(&mut self, kind: TokenKind) -> Option<Token> {
        self.tokens.next_if(|token| token.kind == kind)
    }

    fn text(&mut self, token: Token) -> (String, Span) {
        if token.kind == TokenKind::Unclosed {
            self.note(token.line, "this quote is never closed");
        }
        (decode(&self.bytes[token.inner().range()]), token.inner())
    }

    /// The entries up to the brace that closes their block, and that brace.
    fn entries(&mut self, depth: usize) -> Result<(Vec<Node>, Option<Token>), TooDeep> {
        let mut entries = Vec::new();
        while let Some(token) = self.tokens.next() {
            match token.kind {
                TokenKind::Close if depth > 0 => return Ok((entries, Some(token))),
                TokenKind::Close => self.note(token.line, "this brace closes nothing"),
                TokenKind::Operator => self.note(token.line, "this sign has no key"),
                _ => entries.push(self.entry(token, depth)?),
            }
        }
        Ok((entries, None))
    }

    fn entry(&mut self, first: Token, depth: usize) -> Result<Node, TooDeep> {
        let mut node = Node::block(Vec::new(), self.file.on(first.line));
        let nowhere = Span::at(first.span.start);
        (node.span, node.key_span, node.value_span) = (first.span, nowhere, nowhere);
        let open = if first.kind == TokenKind::Open { Some(first) } else { self.head(first, &mut node) };
        let Some(open) = open else { return Ok(node) };
        if depth == DEEPEST {
            return Err(TooDeep { line: open.line });
        }
        let (children, close) = self.entries(depth + 1)?;
        if close.is_none() {
            self.note(first.line, "this block is never closed");
        }
        let close = close.map_or(Span::at(self.bytes.len()), |close| close.span);
        node.children = children;
        node.body = Some(Span { start: open.span.end, end: close.start });
        node.span.end = close.end;
        Ok(node)
    }

    /// Reads an entry's key and value. Returns the brace that opens its block, if it has one.
    fn head(&mut self, first: Token, node: &mut Node) -> Option<Token> {
        let Some(operator) = self.take(TokenKind::Operator) else {
            // The games let `key { … }` stand for `key = { … }`.
            let open = self.tokens.next_if(|next| next.kind == TokenKind::Open && next.line == first.line);
            match open {
                Some(_) => (node.key, node.key_span) = self.text(first),
                None => (node.value, node.value_span) = self.text(first),
            }
            return open;
        };
        (node.key, node.key_span) = self.text(first);
        let value = self.tokens.next_if(Token::is_text);
        let open = self.take(TokenKind::Open);
        node.span.end = value.unwrap_or(operator).span.end;
        match value {
            Some(value) => (node.value, node.value_span) = self.text(value),
            None if open.is_none() => self.note(first.line, "this key has no value"),
            None => {}
        }
        open
    }
}
