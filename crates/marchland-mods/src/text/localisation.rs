//! The names that players see.

use std::fmt::{Display, Write};

use marchland_paradox::BOM;

use crate::draft::Draft;
use crate::world::World;

/// What the games read as markup: variables, functions, styles, icons and escapes.
const MARKUP: &str = "\"$[]#§£¤@\\";

#[derive(Debug, Default)]
pub(crate) struct Localisation(String);

impl Localisation {
    pub fn add(&mut self, key: impl Display, name: &str) {
        let words = name.split(|letter: char| letter.is_whitespace() || letter.is_control());
        let words =
            words.map(|word| word.replace(|letter| MARKUP.contains(letter), "")).filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join(" ");
        let name: &dyn Display = if name.is_empty() { &key } else { &name };
        writeln!(self.0, " {key}:0 \"{name}\"").expect("a string takes any text");
    }

    /// A name, and the same again as its adjective.
    pub fn add_with_adjective(&mut self, key: impl Display, suffix: &str, name: &str) {
        self.add(&key, name);
        self.add(format_args!("{key}_{suffix}"), name);
    }

    /// The base games have many of the same keys, and a file in `replace` wins over them.
    pub fn write(self, folder: &str, world: &World, draft: &mut Draft) {
        let path = format!("{folder}/english/replace/{}_l_english.yml", world.slug);
        draft.add(path, format!("{BOM}l_english:\n{}", self.0));
    }
}
