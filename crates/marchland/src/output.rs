//! Results on stdout, for a person or for a program.

use std::io::{self, Write};

use marchland_package::words::grouped;
use serde::Serialize;

#[derive(Debug, Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints `data` as JSON, or else whatever `text` writes.
    pub fn report(
        self,
        data: &impl Serialize,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let mut stdout = io::BufWriter::new(io::stdout().lock());
        if self.json {
            writeln!(stdout, "{}", serde_json::to_string_pretty(data)?)?
        } else {
            text(&mut stdout)?
        }
        Ok(stdout.flush()?)
    }
}

/// The first of some words, and how many more there are.
pub fn first_few(words: &[String], most: usize) -> String {
    match words.split_at_checked(most) {
        Some((first, rest)) if rest.len() > 1 => format!("{} and {} more", first.join(", "), grouped(rest.len())),
        _ => words.join(", "),
    }
}
