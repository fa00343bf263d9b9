//! Writing Paradox script: `key = value` and `key = { … }`.

use std::fmt::{Display, Write};

use super::{BOM, joined};

/// A longer list is broken into lines of this many.
const LIST_LINE: usize = 12;

#[derive(Debug, Default)]
pub(crate) struct Script {
    text: String,
    depth: usize,
}

impl Script {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn line(&mut self, line: impl Display) -> &mut Self {
        self.text.extend(std::iter::repeat_n('\t', self.depth));
        writeln!(self.text, "{line}").expect("a string takes any text");
        self
    }

    pub fn set(&mut self, key: impl Display, value: impl Display) -> &mut Self {
        self.line(format_args!("{key} = {value}"))
    }

    pub fn flag(&mut self, key: &str, is_on: bool) -> &mut Self {
        self.set(key, if is_on { "yes" } else { "no" })
    }

    /// A quoted value, as ASCII and without anything that could end the quotes.
    pub fn text(&mut self, key: impl Display, value: impl Display) -> &mut Self {
        let mut value = any_ascii::any_ascii(&value.to_string());
        value.retain(|letter| !letter.is_control() && !"\"\\".contains(letter));
        self.set(key, format_args!("\"{value}\""))
    }

    pub fn list(&mut self, key: impl Display, items: impl IntoIterator<Item = impl Display>) -> &mut Self {
        let items: Vec<_> = items.into_iter().collect();
        match items.len() {
            0 => self.set(key, "{ }"),
            1..=LIST_LINE => self.set(key, format_args!("{{ {} }}", joined(items, " "))),
            _ => self.block(key, |list| items.chunks(LIST_LINE).for_each(|line| _ = list.line(joined(line, " ")))),
        }
    }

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

    pub fn with_bom(self) -> String {
        format!("{BOM}{}", self.text)
    }
}
