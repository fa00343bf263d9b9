//! Reading a mod's text files, and keeping the list of faults.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;
use std::{fs, io};

use marchland_package::Severity;
use marchland_paradox::script::{self, Mistake, Node};
use marchland_paradox::table::{self, Row};
use marchland_paradox::{BOM, Spot, decode};

use super::{Fault, WARNINGS};
use crate::Game;

/// The later games' folders whose scripts need a byte order mark.
const MARKED: [&str; 5] =
    ["common/", "history/", "in_game/common/", "map_data/geographical_regions/", "map_data/state_regions/"];

pub(super) struct Inspector<'a> {
    pub folder: &'a Path,
    pub game: Game,
    /// Whether the mod replaces the game's whole map.
    pub is_whole: bool,
    /// The base game's folders that it hides.
    pub replaced: Vec<String>,
    pub faults: Vec<Fault>,
}

impl<'a> Inspector<'a> {
    pub fn new(folder: &'a Path, game: Game) -> Self {
        Self { folder, game, is_whole: true, replaced: Vec::new(), faults: Vec::new() }
    }

    pub fn fault(&mut self, rule: &'static str, at: &Spot, message: impl Display) {
        self.fault_at(rule, at, None, message);
    }

    pub fn fault_at(&mut self, rule: &'static str, at: &Spot, pixel: Option<[u32; 2]>, message: impl Display) {
        let severity = if WARNINGS.contains(&rule) { Severity::Warning } else { Severity::Error };
        let (file, message) = (at.file.to_string(), message.to_string());
        self.faults.push(Fault { rule, severity, file, line: at.line, pixel, message });
    }

    pub fn require(&mut self, holds: bool, rule: &'static str, at: &Spot, message: impl Display) {
        if !holds {
            self.fault(rule, at, message);
        }
    }

    pub fn has(&self, file: &str) -> bool {
        self.folder.join(file).exists()
    }

    /// A file that a whole map needs.
    pub fn bytes(&mut self, file: &str) -> Option<Vec<u8>> {
        let read = fs::read(self.folder.join(file));
        let note = |error: &io::Error| match error.kind() {
            io::ErrorKind::NotFound => self.require(!self.is_whole, "missing_file", &Spot::of(file), "it is missing"),
            _ => self.fault("unreadable", &Spot::of(file), error),
        };
        read.inspect_err(note).ok()
    }

    /// Notes the lack of a file without which nothing else can be judged, even in a mod that may inherit it.
    pub fn insist_on(&mut self, file: &str) {
        let is_noted_later = self.has(file) || self.is_whole;
        self.require(is_noted_later, "missing_file", &Spot::of(file), "copy the game's own here to check the map");
    }

    /// `has_bom` is whether it must start with a byte order mark, if that matters.
    pub fn text(&mut self, file: &str, has_bom: Option<bool>) -> Option<String> {
        let bytes = self.bytes(file)?;
        if has_bom.is_some_and(|has_bom| has_bom != bytes.starts_with(BOM.as_bytes())) && !bytes.is_empty() {
            let must = if has_bom == Some(true) { "must" } else { "must not" };
            self.fault("encoding", &Spot::of(file), format_args!("it {must} start with a byte order mark"));
        }
        Some(decode(&bytes))
    }

    /// The rows of a table, without blank lines and comments.
    pub fn rows(&mut self, file: &str, separator: char) -> Option<Vec<Row>> {
        Some(table::read(&self.text(file, Some(false))?, separator, &Spot::of(file)))
    }

    pub fn script(&mut self, file: &str) -> Option<Node> {
        // The later games ask for a mark, but their own map and start files do without.
        let has_bom = match self.game {
            Game::Hoi4 => Some(false),
            _ => MARKED.iter().any(|folder| file.starts_with(folder)).then_some(true),
        };
        let (root, mistake) = script::parse(&self.text(file, has_bom)?, &Spot::of(file));
        if let Some(Mistake { at, message }) = mistake {
            self.fault("syntax", &at, message);
        }
        Some(root)
    }

    /// The entries of all the scripts in a folder, as one block.
    pub fn scripts(&mut self, folder: &str) -> Node {
        let roots: Vec<Node> = self.files(folder, ".txt").iter().filter_map(|file| self.script(file)).collect();
        Node::block(roots.into_iter().flat_map(|root| root.children).collect(), Spot::of(folder))
    }

    /// The files in a folder and below it whose names end in some way, in order.
    pub fn files(&self, folder: &str, ending: &str) -> Vec<String> {
        let mut found = Vec::new();
        for entry in fs::read_dir(self.folder.join(folder)).into_iter().flatten().flatten() {
            let path = format!("{folder}/{}", entry.file_name().display());
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => found.extend(self.files(&path, ending)),
                _ => found.extend(path.ends_with(ending).then_some(path)),
            }
        }
        found.sort();
        found
    }

    /// Checks the English names in some folders, and returns their keys.
    pub fn localisation(&mut self, folders: &[&str]) -> BTreeSet<String> {
        let mut keys = BTreeSet::new();
        let files: Vec<_> = folders.iter().flat_map(|folder| self.files(folder, "l_english.yml")).collect();
        for file in files {
            let (text, spot) = (self.text(&file, Some(true)).unwrap_or_default(), Spot::of(&file));
            let mut lines =
                (1..).zip(text.lines().map(str::trim)).filter(|(_, it)| !it.is_empty() && !it.starts_with('#'));
            let has_header = lines.next().is_none_or(|(_, first)| first.starts_with("l_english:"));
            self.require(has_header, "localisation", &spot, "it must start with `l_english:`");
            for (line, text) in lines {
                match text.split_once(':').filter(|(_, name)| name.matches('"').count() >= 2) {
                    Some((key, _)) => _ = keys.insert(key.to_owned()),
                    None => self.require(
                        text == "l_english:",
                        "localisation",
                        &spot.on(line),
                        "this is not `key:0 \"Name\"`",
                    ),
                }
            }
        }
        keys
    }

    /// A key that the base game cannot have a name for must have one in the mod.
    pub fn require_name(&mut self, names: &BTreeSet<String>, key: &str, at: &Spot) {
        let is_named = !self.is_whole || names.contains(key);
        self.require(is_named, "unnamed", at, format_args!("`{key}` has no English name"));
    }

    /// Notes where some numbers, in order, do not run from 1 without gaps.
    pub fn require_sequence(&mut self, what: &str, mut numbers: Vec<(u64, Spot)>) {
        numbers.sort_by_key(|(number, _)| *number);
        let mut last = 0_u64;
        for (number, at) in numbers {
            self.require(number != last, "repeated_id", &at, format_args!("{what} {number} is not a free id"));
            let is_next = number - last <= 1;
            self.require(
                is_next,
                "id_gap",
                &at,
                format_args!("{what} {number} follows {last}, but ids may have no gaps"),
            );
            last = number;
        }
    }
}
