//! The tree that a script is read into.

use crate::{Span, Spot};

/// `key = value`, `key = { children }` or `key = value { children }`. An item of a list has no key.
#[derive(Debug, Clone)]
pub struct Node {
    /// Empty for an item of a list.
    pub key: String,
    /// Without its quotes. Empty for a plain block.
    pub value: String,
    /// What its braces hold.
    pub children: Vec<Node>,
    /// The line that it starts on.
    pub at: Spot,
    /// All of its bytes, from its key to its value or closing brace.
    pub span: Span,
    /// The bytes of its key, within any quotes.
    pub key_span: Span,
    /// The bytes of its value, within any quotes.
    pub value_span: Span,
    /// The bytes between its braces, if it has braces.
    pub body: Option<Span>,
}

impl Node {
    /// A block with no key.
    pub fn block(children: Vec<Self>, at: Spot) -> Self {
        let (key, value, span) = (String::new(), String::new(), Span::default());
        Self { key, value, children, at, span, key_span: span, value_span: span, body: None }
    }

    /// The entries with a key. As in the games, its case does not matter.
    pub fn all<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.key.eq_ignore_ascii_case(key))
    }

    /// The first entry with a key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key.eq_ignore_ascii_case(key))
    }

    /// The value of a key, or nothing.
    pub fn word(&self, key: &str) -> &str {
        self.get(key).map_or("", |child| &child.value)
    }

    /// The items of every list with a key.
    pub fn items<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Self> {
        self.all(key).flat_map(|list| &list.children)
    }

    /// The entries that are blocks, which leaves out variables such as `@size = 3`.
    pub fn blocks(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| child.value.is_empty())
    }

    /// Every entry within it at any depth, in the file's order.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting: Vec<&Self> = self.children.iter().rev().collect();
        std::iter::from_fn(move || waiting.pop().inspect(|node| waiting.extend(node.children.iter().rev())))
    }
}
