//! Writing XML that has only elements and attributes.

use std::fmt::Display;

/// Names and values.
pub(super) type Attributes<'a> = [(&'a str, &'a dyn Display)];

pub(super) struct Xml {
    pub text: String,
    depth: usize,
}

impl Xml {
    pub fn new(prologue: &str) -> Self {
        Self { text: prologue.to_owned(), depth: 0 }
    }

    pub fn leaf(&mut self, name: &str, attributes: &Attributes) {
        self.tag(name, attributes, "/>");
    }

    /// An element with children. One that gets none is left out, since the game's DTD allows no empty list.
    pub fn branch(&mut self, name: &str, attributes: &Attributes, fill: impl FnOnce(&mut Self)) {
        let start = self.text.len();
        self.tag(name, attributes, ">");
        let opened = self.text.len();
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        if self.text.len() == opened { self.text.truncate(start) } else { self.tag(&format!("/{name}"), &[], ">") }
    }

    fn tag(&mut self, name: &str, attributes: &Attributes, end: &str) {
        self.text += &format!("{}<{name}", "  ".repeat(self.depth));
        for (name, value) in attributes {
            let value = value.to_string().replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
            self.text += &format!(" {name}=\"{value}\"");
        }
        self.text += end;
        self.text += "\n";
    }
}
