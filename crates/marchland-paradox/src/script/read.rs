//! Reading Paradox script, with the line of every entry.

use crate::Spot;

const DEEPEST: usize = 128;

/// `key = value`, `key = { children }` or `key = value { children }`. An item of a list has no key.
#[derive(Debug)]
pub struct Node {
    /// Empty for an item of a list.
    pub key: String,
    /// Without its quotes. Empty for a plain block.
    pub value: String,
    /// What its braces hold.
    pub children: Vec<Node>,
    /// The line that it starts on.
    pub at: Spot,
}

impl Node {
    /// A block with no key.
    pub fn block(children: Vec<Self>, at: Spot) -> Self {
        Self { key: String::new(), value: String::new(), children, at }
    }

    /// The entries with a key.
    pub fn all<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.key == key)
    }

    /// The first entry with a key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key)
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
}

/// A fault of syntax.
#[derive(Debug)]
pub struct Mistake {
    /// Its line.
    pub at: Spot,
    /// What is wrong.
    pub message: &'static str,
}

/// Reads as much as it can, and tells of the first mistake.
pub fn parse(text: &str, file: &Spot) -> (Node, Option<Mistake>) {
    let (mut current, mut outer) = (Node::block(Vec::new(), file.clone()), Vec::new());
    let mut tokens = (1..).zip(text.lines()).flat_map(|(line, text)| tokens(text).map(move |it| (line, it))).peekable();
    let mut mistake = None;
    while let Some((line, token)) = tokens.next() {
        let mut node = Node::block(Vec::new(), file.on(line));
        let mut next_if = |is_wanted: fn(&Token) -> bool| tokens.next_if(|(_, it)| is_wanted(it)).map(|(_, it)| it);
        let opens = match token {
            Token::Open => true,
            Token::Word(key) if next_if(|it| *it == Token::Operator).is_some() => {
                node.key = key.to_owned();
                let value = next_if(|it| matches!(it, Token::Word(_)));
                let opens = next_if(|it| *it == Token::Open).is_some();
                match value {
                    Some(Token::Word(value)) => node.value = value.to_owned(),
                    _ => mistake = mistake.or((!opens).then(|| (file.on(line), "this key has no value"))),
                }
                opens
            }
            Token::Word(item) => {
                node.value = item.to_owned();
                false
            }
            Token::Close if !outer.is_empty() => {
                node = std::mem::replace(&mut current, outer.remove(outer.len() - 1));
                false
            }
            Token::Close | Token::Operator => {
                mistake = mistake.or(Some((file.on(line), "this brace closes nothing, or this sign has no key")));
                continue;
            }
        };
        if !opens {
            current.children.push(node);
        } else if outer.len() < DEEPEST {
            outer.push(std::mem::replace(&mut current, node));
        }
    }
    while let Some(mut parent) = outer.pop() {
        mistake = mistake.or(Some((current.at.clone(), "this block is never closed")));
        parent.children.push(current);
        current = parent;
    }
    (current, mistake.map(|(at, message)| Mistake { at, message }))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Open,
    Close,
    Operator,
    Word(&'a str),
}

fn tokens(mut line: &str) -> impl Iterator<Item = Token<'_>> {
    let is_operator = |letter: char| "=<>?!".contains(letter);
    std::iter::from_fn(move || {
        line = line.trim_start();
        let end_of = |ends: &dyn Fn(char) -> bool| line.find(ends).unwrap_or(line.len());
        let (token, length) = match line.chars().next().filter(|&first| first != '#')? {
            '{' => (Token::Open, 1),
            '}' => (Token::Close, 1),
            '"' => {
                let close = line.match_indices('"').skip(1).find(|(at, _)| !line[..*at].ends_with('\\'));
                let close = close.map_or(line.len(), |(at, _)| at);
                (Token::Word(&line[1..close]), (close + 1).min(line.len()))
            }
            first if is_operator(first) => (Token::Operator, end_of(&|letter| !is_operator(letter))),
            _ => {
                let end = end_of(&|letter| letter.is_whitespace() || is_operator(letter) || "{}#\"".contains(letter));
                (Token::Word(&line[..end]), end)
            }
        };
        line = &line[length..];
        Some(token)
    })
}
