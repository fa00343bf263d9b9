//! A recipe that is being written, with a comment above each guess.

use std::fmt::Display;

use marchland_recipe::HOLD_COUNT;

use super::{Guess, Suggestion};

/// Comments are wrapped at this many characters.
const COMMENT_WIDTH: usize = 112;
const LOCATIONS_TO_A_FACTION: usize = 40;
const MOST_FACTIONS: usize = 60;
/// The order of the tables. Contents come after these.
const TABLES: [&str; 4] = ["", "grid", "cut", "painted"];
/// These come last, since they fill in what the sources leave.
const LAST_TABLES: [&str; 2] = ["generate", "realms"];

pub(super) struct RecipeText {
    kind: &'static str,
    taken_for: String,
    lines: Vec<Line>,
}

struct Line {
    table: String,
    text: String,
    /// What it assumes.
    guess: Option<String>,
}

impl RecipeText {
    pub fn new(kind: &'static str, taken_for: impl Display) -> Self {
        let mut draft = Self { kind, taken_for: taken_for.to_string(), lines: Vec::new() };
        draft.set("", "format = 1");
        draft
    }

    /// One that is made from no file.
    pub fn blank() -> Self {
        Self::new("", "")
    }

    /// Adds a line to a table.
    pub fn set(&mut self, table: &str, line: impl Display) {
        self.lines.push(Line { table: table.into(), text: line.to_string(), guess: None });
    }

    /// Adds a comment to a table.
    pub fn explain(&mut self, table: &str, sentences: &str) {
        for line in comment(sentences) {
            self.set(table, line);
        }
    }

    /// Adds a line that the user should check, with a sentence on what it assumes.
    pub fn guess(&mut self, table: &str, line: impl Display, says: impl Display) {
        self.lines.push(Line { table: table.into(), text: line.to_string(), guess: Some(says.to_string()) });
    }

    /// Asks for so many grown locations on land.
    pub fn grow(&mut self, count: impl Display) {
        self.set("cut", format!("land = {count}    # locations to aim for"));
        self.set("cut", HOLD_COUNT);
    }

    /// Asks for all that a coast does not give, with a faction for every so many of its locations.
    pub fn compute_nature(&mut self, locations: usize, is_flat: bool, has_heights: bool) {
        let says = "What the file does not give is computed: heights, rivers, climate, people and towns.";
        self.guess("generate", "missing = true", says);
        if !has_heights {
            self.set("generate", "# coast = 1    # makes a scribbled coast natural, and adds lakes");
        }
        self.set("generate", "# warmth = 0    # degrees warmer than the Earth");
        self.set("generate", "# wetness = 1    # times its rain");
        if is_flat {
            self.set("generate", "# latitudes = [30, 55]    # of the lower and the upper edge");
        }
        let factions = (locations / LOCATIONS_TO_A_FACTION).clamp(2, MOST_FACTIONS);
        self.set("realms", format!("count = {factions}    # factions to grow"));
    }

    pub fn finish(self) -> Suggestion {
        let mut text = vec!["# A Marchland recipe. Build it with `marchland build` and this file's name.".to_owned()];
        if !self.taken_for.is_empty() {
            text.extend(comment(&format!("The file is taken for {}.", self.taken_for)));
        }
        let mut tables = TABLES.to_vec();
        for line in &self.lines {
            if !tables.contains(&line.table.as_str()) {
                tables.push(&line.table);
            }
        }
        tables.sort_by_key(|table| LAST_TABLES.iter().position(|last| last == table));
        let mut guesses = Vec::new();
        for table in tables {
            let mut lines = self.lines.iter().filter(|line| line.table == table).peekable();
            if !table.is_empty() && lines.peek().is_some() {
                text.extend([String::new(), format!("[{table}]")]);
            }
            for line in lines {
                if let Some(says) = &line.guess {
                    text.extend(comment(says));
                    let key = line.text.trim_start_matches("# ").split(' ').next().unwrap_or_default();
                    let key = if table.is_empty() { key.into() } else { format!("{table}.{key}") };
                    guesses.push(Guess { says: says.clone(), key, line: text.len() + 1 });
                }
                text.push(line.text.clone());
            }
        }
        Suggestion { text: text.join("\n") + "\n", kind: self.kind, taken_for: self.taken_for, guesses }
    }
}

/// The lines of a comment. A file's own words may be in it, so it drops what could end a line.
fn comment(sentence: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(|letter: char| letter == ' ' || letter.is_control()).filter(|word| !word.is_empty()) {
        match lines.last_mut().filter(|line| line.len() + word.len() < COMMENT_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("# {word}")),
        }
    }
    lines
}

/// A text as TOML writes it.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// A list of texts as TOML writes it.
pub(super) fn list(texts: impl IntoIterator<Item = impl Display>) -> String {
    let texts: Vec<String> = texts.into_iter().map(|text| quoted(&text.to_string())).collect();
    format!("[{}]", texts.join(", "))
}

/// A number as TOML writes it.
pub(super) fn number(number: f64) -> String {
    format!("{number:?}").trim_end_matches(".0").into()
}

/// A column's name as a key of TOML.
pub(super) fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare { name.into() } else { quoted(name) }
}

/// Some things in a sentence, of which only the first few are named.
pub(super) fn few(things: impl IntoIterator<Item = impl Display>) -> String {
    let things: Vec<String> = things.into_iter().map(|thing| thing.to_string()).collect();
    match &things[..] {
        [] => "nothing".into(),
        [one] => one.clone(),
        [first @ .., last] if first.len() < 4 => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", things[..3].join(", "), things.len() - 3),
    }
}
