//! Writing Paradox script: `key = value` and `key = { … }`.

use std::fmt::{Display, Write};

use crate::BOM;

/// A longer list is broken into lines of this many.
const LIST_LINE: usize = 12;

/// A script that is being written.
#[derive(Debug, Default)]
pub struct Script {
    text: String,
    depth: usize,
}

impl Script {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Any line, indented.
    pub fn line(&mut self, line: impl Display) -> &mut Self {
        self.text.extend(std::iter::repeat_n('\t', self.depth));
        writeln!(self.text, "{line}").expect("a string takes any text");
        self
    }

    /// `key = value`
    pub fn set(&mut self, key: impl Display, value: impl Display) -> &mut Self {
        self.line(format_args!("{key} = {value}"))
    }

    /// `key = yes` or `key = no`
    pub fn flag(&mut self, key: &str, is_on: bool) -> &mut Self {
        self.set(key, if is_on { "yes" } else { "no" })
    }

    /// A quoted value, as ASCII and without anything that could end the quotes.
    pub fn text(&mut self, key: impl Display, value: impl Display) -> &mut Self {
        let mut value = any_ascii::any_ascii(&value.to_string());
        value.retain(|letter| !letter.is_control() && !"\"\\".contains(letter));
        self.set(key, format_args!("\"{value}\""))
    }

    /// `key = { items }`
    pub fn list(&mut self, key: impl Display, items: impl IntoIterator<Item = impl Display>) -> &mut Self {
        let items: Vec<_> = items.into_iter().collect();
        match items.len() {
            0 => self.set(key, "{ }"),
            1..=LIST_LINE => self.set(key, format_args!("{{ {} }}", spaced(&items))),
            _ => self.block(key, |list| {
                for line in items.chunks(LIST_LINE) {
                    list.line(spaced(line));
                }
            }),
        }
    }

    /// `key = KIND { items }`, on one line.
    pub fn marked_list(&mut self, key: impl Display, kind: &str, items: &[impl Display]) -> &mut Self {
        self.set(key, format_args!("{kind} {{ {} }}", spaced(items)))
    }

    /// `key = { … }`, with what `fill` writes inside.
    pub fn block(&mut self, key: impl Display, fill: impl FnOnce(&mut Self)) -> &mut Self {
        self.set(key, "{").depth += 1;
        fill(self);
        self.depth -= 1;
        self.line("}")
    }

    /// As Hearts of Iron wants it, and the later games' `default.map`.
    pub fn plain(self) -> String {
        self.text
    }

    /// As the later games want their other files.
    pub fn with_bom(self) -> String {
        format!("{BOM}{}", self.text)
    }
}

fn spaced(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
