//! Reading a mod's text files, and keeping the list of faults.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::Path;
use std::{fs, io};

use marchland_package::Severity;
use marchland_paradox::script::{self, Node};
use marchland_paradox::sheet::{Columns, Sheet};
use marchland_paradox::table::{self, Row};
use marchland_paradox::{BOM, Spot, decode, is_utf_16, localisation};

use super::{Fault, descriptor, rules};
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
    /// Whether its provinces' image has the size of the base game's, so that the game's other images fit it.
    pub has_base_size: bool,
    pub faults: Vec<Fault>,
    /// The place among the faults of each rule and cause that may come up again.
    causes: BTreeMap<(&'static str, String), usize>,
}

impl<'a> Inspector<'a> {
    pub fn new(folder: &'a Path, game: Game) -> Self {
        let (replaced, faults, causes) = Default::default();
        Self { folder, game, is_whole: true, replaced, has_base_size: false, faults, causes }
    }

    pub fn fault(&mut self, rule: &'static str, at: &Spot, message: impl Display) {
        self.fault_at(rule, at, None, message);
    }

    pub fn fault_at(&mut self, rule: &'static str, at: &Spot, pixel: Option<[u32; 2]>, message: impl Display) {
        self.report(rule, at, pixel, message);
    }

    /// Returns the fault, so that its severity can be changed.
    pub fn report(
        &mut self,
        rule: &'static str,
        at: &Spot,
        pixel: Option<[u32; 2]>,
        message: impl Display,
    ) -> &mut Fault {
        let file = at.file.to_string();
        let message = message.to_string();
        let severity = rules::severity(rule, self.game);
        let place = self.faults.len();
        self.faults.push(Fault { rule, severity, file, line: at.line, pixel, message, also: Vec::new() });
        &mut self.faults[place]
    }

    /// Reports the first fault of a rule that has some cause. Any later one only adds its `item` to that.
    pub fn fault_once(
        &mut self,
        rule: &'static str,
        cause: &str,
        at: &Spot,
        pixel: Option<[u32; 2]>,
        message: impl Display,
        item: impl Display,
    ) -> &mut Fault {
        let place = *self.causes.entry((rule, cause.to_owned())).or_insert(self.faults.len());
        if place == self.faults.len() {
            return self.report(rule, at, pixel, message);
        }
        let (fault, item) = (&mut self.faults[place], item.to_string());
        let is_told = fault.also.last() == Some(&item)
            || item == Spot { file: fault.file.as_str().into(), line: fault.line }.to_string();
        fault.also.extend((!is_told).then_some(item));
        fault
    }

    /// Whether a file, or one in a folder, has an error of syntax. What seems to be missing from it may then be there.
    pub fn is_garbled(&self, path: &Spot) -> bool {
        let is_within = |fault: &Fault| Path::new(&fault.file).starts_with(&*path.file);
        self.faults.iter().any(|fault| fault.rule == "syntax" && fault.severity == Severity::Error && is_within(fault))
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
            io::ErrorKind::NotFound => self.miss(file),
            _ => self.fault("unreadable", &Spot::of(file), error),
        };
        read.inspect_err(note).ok()
    }

    fn miss(&mut self, file: &str) {
        let is_image = [".bmp", ".png", ".heightmap"].iter().any(|ending| file.ends_with(ending));
        if self.is_in_replaced_folder(file) || self.is_whole && !(is_image && self.has_base_size) {
            self.fault("missing_file", &Spot::of(file), "it is missing");
        } else if self.is_whole {
            self.report("missing_file", &Spot::of(file), None, "it is missing, so the base game's shows").make_mild();
        }
    }

    fn is_in_replaced_folder(&self, file: &str) -> bool {
        file.rsplit_once('/').is_some_and(|(folder, _)| descriptor::replaces(self, folder))
    }

    /// Notes the lack of a file without which nothing else can be judged, even in a mod that may inherit it.
    pub fn insist_on(&mut self, file: &str) {
        let is_noted_later = self.has(file) || self.is_whole || self.is_in_replaced_folder(file);
        self.require(is_noted_later, "unchecked", &Spot::of(file), "copy the game's own here to check the map");
    }

    /// `has_bom` is whether it must start with a byte order mark, if that matters.
    pub fn text(&mut self, file: &str, has_bom: Option<bool>) -> Option<String> {
        let bytes = self.bytes(file)?;
        self.check_mark(file, &bytes, has_bom);
        Some(decode(&bytes))
    }

    fn check_mark(&mut self, file: &str, bytes: &[u8], has_bom: Option<bool>) {
        let at = Spot::of(file);
        match (has_bom, bytes.starts_with(BOM.as_bytes())) {
            (Some(false), true) => self.fault("encoding", &at, "it must not start with a byte order mark"),
            (Some(true), false) if !bytes.is_empty() => {
                self.report("encoding", &at, None, "it must start with a byte order mark").make_mild();
            }
            _ => {}
        }
    }

    /// The rows of a table, without blank lines and comments.
    pub fn rows(&mut self, file: &str, separator: char) -> Option<Vec<Row>> {
        Some(table::read(self.text(file, Some(false))?, separator, &Spot::of(file)))
    }

    /// The same for a table that the game parts with semicolons. One that is saved otherwise is one fault.
    pub fn sheet(&mut self, file: &str, columns: Columns) -> Option<Vec<Row>> {
        let (bytes, at) = (self.bytes(file)?, Spot::of(file));
        if is_utf_16(&bytes) {
            self.fault("table_format", &at, "it is saved as UTF-16, which the game cannot read");
            return None;
        }
        self.check_mark(file, &bytes, Some(false));
        let sheet = Sheet::read(bytes, columns, &at);
        if let Some(complaint) = sheet.complaint() {
            self.fault("table_format", &at, complaint);
        }
        Some(sheet.rows)
    }

    pub fn script(&mut self, file: &str) -> Option<Node> {
        let bytes = self.bytes(file)?;
        let (root, mistake) = script::parse(&bytes, &Spot::of(file));
        // The later games ask for a mark, but their own map and start files do without.
        let has_bom = match self.game {
            Game::Hoi4 | Game::Eu4 => Some(false),
            _ => MARKED.iter().any(|folder| file.starts_with(folder)).then_some(true),
        };
        self.check_mark(file, &bytes, has_bom.filter(|_| root.children.iter().any(|entry| !entry.key.is_empty())));
        if let Some(mistake) = mistake {
            let is_harmless = !mistake.is_refusal() && !hides_entries(&root, bytes.len());
            let fault = self.report("syntax", &mistake.at, None, mistake.message);
            if is_harmless {
                fault.make_mild();
            }
        }
        Some(root)
    }

    /// A script that even a whole map may inherit.
    pub fn own_script(&mut self, file: &str) -> Option<Node> {
        self.has(file).then(|| self.script(file))?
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
            let mut read = BTreeSet::new();
            for entry in localisation::read(text.as_bytes(), &spot) {
                read.extend(entry.at.line);
                keys.insert(entry.key);
            }
            let mut lines =
                (1..).zip(text.lines().map(str::trim)).filter(|(_, it)| !it.is_empty() && !it.starts_with('#'));
            let has_header = lines.next().is_none_or(|(_, first)| first.starts_with("l_english:"));
            self.require(has_header, "localisation", &spot, "it must start with `l_english:`");
            for (line, _) in lines.filter(|(line, text)| !read.contains(line) && !text.starts_with("l_english:")) {
                self.fault("localisation", &spot.on(line), "this is not `key:0 \"Name\"`");
            }
        }
        keys
    }

    /// A key in a whole map should have a name. Those that one folder lacks are one fault.
    pub fn require_name(&mut self, names: &BTreeSet<String>, key: &str, at: &Spot) {
        if self.is_whole && !names.contains(key) {
            let folder = at.file.rsplit_once('/').map_or("", |(folder, _)| folder);
            self.fault_once("unnamed", folder, at, None, format_args!("`{key}` has no English name in the mod"), key);
        }
    }

    /// Notes where some numbers are repeated, or do not run from 1 without gaps in a game that allows none.
    pub fn require_sequence(&mut self, what: &str, mut numbers: Vec<(u64, Spot)>) {
        numbers.sort_by_key(|(number, _)| *number);
        let mut last = 0_u64;
        for (number, at) in numbers {
            self.require(number != last, "repeated_id", &at, format_args!("{what} {number} is not a free id"));
            let message = format_args!("{what} {number} follows {last}, but ids may have no gaps");
            self.require(number - last <= 1 || self.game == Game::Eu4, "id_gap", &at, message);
            last = number;
        }
    }
}

/// Whether a mistake of syntax has put entries where the game does not look for them. The games forgive a brace too many
/// or too few at the end of a file.
fn hides_entries(root: &Node, file_length: usize) -> bool {
    let Some(last) = root.children.last() else { return false };
    let is_left_open = last.body.is_some_and(|body| body.end == file_length);
    // What an open block has swallowed looks like the block itself, and what has fallen out of one like its entries.
    let is_like_last = |node: &Node| node.body.is_some() && shape(node).is_some() && shape(node) == shape(last);
    let has_swallowed = is_left_open && last.descendants().any(is_like_last);
    let has_spilt = !is_left_open && last.body.is_none() && root.children.first().is_some_and(|it| it.body.is_some());
    has_swallowed || has_spilt
}

/// The key of a block's first entry, by which blocks of one sort are known.
fn shape(block: &Node) -> Option<&str> {
    block.children.first().map(|first| first.key.as_str())
}
