//! A mod's provinces: its definitions, matched with its image.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use marchland_geo::{Grid, Pixel, Runs, contacts};
use marchland_package::Kind;
use marchland_paradox::script::Node;
use marchland_paradox::table::Row;
use marchland_paradox::{Spot, definitions};

use super::images::Image;
use super::inspector::Inspector;

/// A province, as the mod defines it.
pub(super) struct Entry {
    /// Its number, key or colour: whatever the game's files call it.
    pub name: String,
    pub colour: [u8; 3],
    pub kind: Kind,
    pub at: Spot,
    pub pixels: u64,
    pub first: Option<Pixel>,
    pub neighbours: Vec<usize>,
}

impl Entry {
    pub fn new(name: &str, colour: [u8; 3], at: &Spot) -> Self {
        let (name, at) = (name.to_owned(), at.clone());
        Self { name, colour, kind: Kind::Land, at, pixels: 0, first: None, neighbours: Vec::new() }
    }

    /// Reads the rows `id;r;g;b;…` after the one for id 0, and returns each with its entry.
    pub fn read_table(inspector: &mut Inspector, file: &str) -> Option<(Vec<Self>, Vec<Row>)> {
        inspector.insist_on(file);
        let mut rows = inspector.rows(file, ';')?;
        let has_zero = rows.first().is_some_and(|first| first.cell(0) == "0");
        inspector.require(has_zero, "definition", &Spot::of(file).on(1), "the first row must be that of id 0");
        rows.retain(|row| row.cell(0) != "0");
        let mut numbers = Vec::new();
        let read = |row: Row| {
            let Some((id, colour)) = definitions::read_as_the_games_do(&row) else {
                inspector.fault("definition", &row.at, "this is not `id;red;green;blue;…`");
                return None;
            };
            numbers.push((id, row.at.clone()));
            Some((Self::new(row.cell(0), colour, &row.at), row))
        };
        let table = rows.into_iter().filter_map(read).unzip();
        inspector.require_sequence("province", numbers);
        Some(table)
    }
}

pub(super) struct Atlas {
    /// The image's file.
    pub at: Spot,
    pub grid: Grid,
    /// Each pixel's index in `entries`, plus 1. It is 0 where the colour is not defined.
    pub image: Runs<u32>,
    pub entries: Vec<Entry>,
    by_name: BTreeMap<String, usize>,
}

impl Atlas {
    pub fn new(
        inspector: &mut Inspector,
        image: &Image,
        colours: &Runs<[u8; 3]>,
        mut entries: Vec<Entry>,
        wraps: bool,
    ) -> Self {
        let mut by_colour = BTreeMap::new();
        for (index, entry) in entries.iter().enumerate() {
            let first = *by_colour.entry(entry.colour).or_insert(index);
            let message = format_args!("{} has the colour of {}", entry.name, entries[first].name);
            inspector.require(first == index, "repeated_colour", &entry.at, message);
        }
        let (found, numbers) = colours.numbered();
        let entry_of: Vec<Option<usize>> = found.iter().map(|colour| by_colour.get(colour).copied()).collect();
        let mut strays = BTreeSet::new();
        for (y, xs, number) in numbers.iter() {
            let colour @ [red, green, blue] = found[number as usize - 1];
            let pixel = Some([xs.start, y]);
            match entry_of[number as usize - 1].filter(|_| colour != [0; 3]) {
                Some(index) => {
                    entries[index].pixels += xs.len() as u64;
                    entries[index].first = entries[index].first.or(pixel);
                }
                None if !strays.insert(colour) => {}
                None if colour == [0; 3] => inspector.fault_at("black_pixel", &image.at, pixel, "black is no province"),
                None => {
                    let message = format!("{red};{green};{blue} is not defined");
                    inspector.fault_at("unknown_colour", &image.at, pixel, message);
                }
            }
        }
        let ids = numbers.map(|number| entry_of[number as usize - 1].map_or(0, |index| index as u32 + 1));
        let grid = Grid::flat(image.size, 1.0, wraps);
        for contact in contacts(&ids, &grid).into_iter().filter(|contact| contact.a != 0) {
            let [a, b] = [contact.a, contact.b].map(|id| id as usize - 1);
            entries[a].neighbours.push(b);
            entries[b].neighbours.push(a);
        }
        let by_name = entries.iter().enumerate().map(|(index, entry)| (entry.name.to_lowercase(), index)).collect();
        Self { at: image.at.clone(), grid, image: ids, entries, by_name }
    }

    /// The province that a file names, which must exist.
    pub fn find(&self, inspector: &mut Inspector, name: &str, at: &Spot) -> Option<usize> {
        let found = self.by_name.get(&name.to_lowercase()).copied();
        inspector.require(found.is_some(), "unknown_province", at, format_args!("there is no province `{name}`"));
        found
    }

    /// The provinces that the items of a list name.
    pub fn find_all<'a>(&self, inspector: &mut Inspector, items: impl Iterator<Item = &'a Node>) -> Vec<usize> {
        items.filter_map(|item| self.find(inspector, &item.value, &item.at)).collect()
    }

    /// A fault of a province, told as a sentence that starts with its name.
    pub fn blame(&self, inspector: &mut Inspector, rule: &'static str, index: usize, at: &Spot, what: impl Display) {
        let Entry { name, first, .. } = &self.entries[index];
        inspector.fault_at(rule, at, *first, format_args!("province {name} {what}"));
    }

    /// Blames each province that is drawn, and of which something holds.
    pub fn blame_each(
        &self,
        inspector: &mut Inspector,
        rule: &'static str,
        at: &Spot,
        what: &str,
        is_faulty: impl Fn(usize, &Entry) -> bool,
    ) {
        for (index, _) in self.entries.iter().enumerate().filter(|(index, it)| it.pixels > 0 && is_faulty(*index, it)) {
            self.blame(inspector, rule, index, at, what);
        }
    }

    /// The group that each province is in, of some that may share none. Each has its place and its provinces.
    pub fn partition(
        &self,
        inspector: &mut Inspector,
        what: &str,
        groups: &[(&Spot, Vec<usize>)],
    ) -> Vec<Option<usize>> {
        let mut group_of = vec![None; self.entries.len()];
        for (group, (at, provinces)) in groups.iter().enumerate() {
            for &index in provinces {
                if group_of[index].replace(group).is_some() {
                    self.blame(inspector, "listed_twice", index, at, format_args!("is in a {what} already"));
                }
            }
        }
        group_of
    }

    pub fn touches(&self, entry: &Entry, kind: Kind) -> bool {
        entry.neighbours.iter().any(|&other| self.entries[other].kind == kind)
    }

    /// The pixel at a position in a text file, whose y runs up, and the province there.
    pub fn under(&self, x: &str, y: &str) -> Option<(Pixel, Option<usize>)> {
        let [x, y] =
            [x, y].map(|number| number.parse::<f64>().ok().filter(|it| it.abs() < 1e9).map(|it| it.floor() as i64));
        let pixel = self.grid.pixel(x?, i64::from(self.grid.height) - 1 - y?)?;
        Some((pixel, (self.image.get(pixel) as usize).checked_sub(1)))
    }

    /// The rows of `adjacencies.csv`, each with its two ends. `is_closed` is whether the game needs a closing row.
    pub fn adjacencies(&self, inspector: &mut Inspector, file: &str, is_closed: bool) -> Vec<(Row, [usize; 2])> {
        let Some(rows) = inspector.rows(file, ';') else { return Vec::new() };
        let is_sound = !is_closed || rows.last().is_some_and(|last| last.cell(0) == "-1");
        inspector.require(
            is_sound,
            "closing_row",
            &Spot::of(file),
            "the game hangs unless the last row is `-1;-1;;-1;…`",
        );
        let read = |row: Row| {
            if !["-1", ""].contains(&row.cell(3)) {
                self.find(inspector, row.cell(3), &row.at);
            }
            let [from, to] = [0, 1].map(|column| self.find(inspector, row.cell(column), &row.at));
            Some((row, [from?, to?]))
        };
        rows.into_iter().skip(1).filter(|row| row.cell(0) != "-1").filter_map(read).collect()
    }
}

/// A colour from six hexadecimal digits.
pub(super) fn hex_colour(digits: &str) -> Option<[u8; 3]> {
    let [high, colour @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    (high == 0).then_some(colour)
}
