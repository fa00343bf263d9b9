//! A mod's provinces: its definitions, matched with its image.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use marchland_geo::{DisjointSets, Grid, Pieces, Pixel, Runs, contacts};
use marchland_package::Kind;
use marchland_paradox::script::Node;
use marchland_paradox::table::Row;
use marchland_paradox::{Spot, definitions, sheet};

use super::images::Image;
use super::inspector::Inspector;
use crate::Game;
use crate::world::Colour;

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

    /// Reads the rows `id;r;g;b;…` after the first, and returns each with its entry.
    pub fn read_table(inspector: &mut Inspector, file: &str) -> Option<(Vec<Self>, Vec<Row>)> {
        inspector.insist_on(file);
        let columns = if inspector.game == Game::Hoi4 { definitions::TYPED } else { definitions::NAMED };
        let mut rows = inspector.sheet(file, columns)?;
        // The game passes over the first row, which in Europa Universalis is a header.
        let is_spare = |row: &Row| !row.cell(0).parse().is_ok_and(|id: u64| id > 0);
        if rows.first().is_some_and(is_spare) {
            rows.remove(0);
        } else {
            let wanted = if inspector.game == Game::Eu4 { "a header" } else { "that of id 0" };
            inspector.fault("definition", &Spot::of(file).on(1), format_args!("the first row must be {wanted}"));
        }
        rows.retain(|row| row.cell(0) != "0" && row.cells.iter().any(|cell| !cell.is_empty()));
        let mut numbers = Vec::new();
        let read = |row: Row| {
            let Some((id, colour)) = definitions::read_as_the_games_do(&row) else {
                inspector.fault("definition", &row.at, "this is not `id;red;green;blue;…`");
                return None;
            };
            numbers.push((id, row.at.clone()));
            Some((Self::new(&id.to_string(), colour, &row.at), row))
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
    /// In a game that allows no gaps, the last number. One below it that is missing has been reported as a gap.
    last_number: u64,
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
            by_colour.entry(entry.colour).or_insert(index);
        }
        let (found, numbers) = colours.numbered();
        let entry_of =
            |colour: &[u8; 3]| by_colour.get(colour).filter(|_| *colour != [0; 3]).map_or(0, |&it| it as u32 + 1);
        let ids_of_colours: Vec<u32> = found.iter().map(entry_of).collect();
        let ids = numbers.map(|number| ids_of_colours[number as usize - 1]);
        for (y, xs, id) in ids.iter().filter(|&(_, _, id)| id != 0) {
            let entry = &mut entries[id as usize - 1];
            entry.pixels += xs.len() as u64;
            entry.first = entry.first.or(Some([xs.start, y]));
        }
        for (index, entry) in entries.iter().enumerate() {
            // Where a game allows spare rows, they may share a colour that is not on the map.
            let first = &entries[by_colour[&entry.colour]];
            let is_sound = by_colour[&entry.colour] == index || first.pixels == 0 && inspector.game != Game::Hoi4;
            let message = format_args!("{} has the colour of {}", entry.name, first.name);
            inspector.require(is_sound, "repeated_colour", &entry.at, message);
        }

        let grid = Grid::flat(image.size, 1.0, wraps);
        inspector.has_base_size = image.size == base_size(inspector.game);
        if ids_of_colours.contains(&0) {
            report_strays(inspector, &image.at, colours, &Pieces::of(&ids.map(|id| id == 0), &grid));
        }
        for contact in contacts(&ids, &grid).into_iter().filter(|contact| contact.a != 0) {
            let [a, b] = [contact.a, contact.b].map(|id| id as usize - 1);
            entries[a].neighbours.push(b);
            entries[b].neighbours.push(a);
        }
        let by_name = entries.iter().enumerate().map(|(index, entry)| (entry.name.to_lowercase(), index)).collect();
        let numbered = entries.iter().filter(|_| matches!(inspector.game, Game::Hoi4 | Game::Ck3));
        let last_number = numbered.filter_map(|entry| entry.name.parse().ok()).max().unwrap_or(0);
        Self { at: image.at.clone(), grid, image: ids, entries, by_name, last_number }
    }

    /// The province that a file names. The game logs a name that it does not know, and goes on.
    pub fn find(&self, inspector: &mut Inspector, name: &str, at: &Spot) -> Option<usize> {
        self.look_up(inspector, name, at, false)
    }

    /// The province that a file names, where the game stops at a name that it does not know.
    pub fn find_vital(&self, inspector: &mut Inspector, name: &str, at: &Spot) -> Option<usize> {
        self.look_up(inspector, name, at, true)
    }

    /// The provinces that the items of a list name.
    pub fn find_all<'a>(&self, inspector: &mut Inspector, items: impl Iterator<Item = &'a Node>) -> Vec<usize> {
        items.filter(|item| !item.value.is_empty()).filter_map(|it| self.find(inspector, &it.value, &it.at)).collect()
    }

    /// As [`find_all`](Self::find_all), where the game stops at a name that it does not know.
    pub fn find_all_vital<'a>(&self, inspector: &mut Inspector, items: impl Iterator<Item = &'a Node>) -> Vec<usize> {
        items.filter_map(|item| self.find_vital(inspector, &item.value, &item.at)).collect()
    }

    fn look_up(&self, inspector: &mut Inspector, name: &str, at: &Spot, is_vital: bool) -> Option<usize> {
        let number = name.parse::<u64>().ok();
        let spelling = number.map_or_else(|| name.to_lowercase(), |number| number.to_string());
        let found = self.by_name.get(&spelling).copied();
        // Number 0 stands for no province.
        if found.is_none() && number.is_none_or(|number| number > self.last_number) {
            let cause = format!("{spelling} {is_vital}");
            let message = format_args!("there is no province `{name}`");
            let fault = inspector.fault_once("unknown_province", &cause, at, None, message, at);
            if is_vital {
                fault.make_grave();
            }
        }
        found
    }

    /// A fault of a province, told as a sentence that starts with its name.
    pub fn blame(&self, inspector: &mut Inspector, rule: &'static str, index: usize, at: &Spot, what: impl Display) {
        let Entry { name, first, .. } = &self.entries[index];
        inspector.fault_at(rule, at, *first, format_args!("province {name} {what}"));
    }

    /// As [`blame`](Self::blame), but once for all the provinces that have the same `cause`.
    pub fn blame_once(
        &self,
        inspector: &mut Inspector,
        rule: &'static str,
        cause: &str,
        index: usize,
        at: &Spot,
        what: impl Display,
    ) {
        let Entry { name, first, .. } = &self.entries[index];
        inspector.fault_once(rule, cause, at, *first, format_args!("province {name} {what}"), name);
    }

    /// Blames the provinces that are drawn, and of which something holds. Those that touch are taken for one mistake.
    pub fn blame_each(
        &self,
        inspector: &mut Inspector,
        rule: &'static str,
        at: &Spot,
        what: &str,
        is_faulty: impl Fn(usize, &Entry) -> bool,
    ) {
        if inspector.is_garbled(at) {
            return;
        }
        let drawn = self.entries.iter().enumerate().filter(|(_, entry)| entry.pixels > 0);
        let faulty: BTreeSet<usize> = drawn.filter(|&(index, it)| is_faulty(index, it)).map(|it| it.0).collect();
        let mut stretches = DisjointSets::new(self.entries.len());
        for &index in &faulty {
            for &other in self.entries[index].neighbours.iter().filter(|other| faulty.contains(other)) {
                stretches.join(index as u32, other as u32);
            }
        }
        for index in faulty {
            let cause = format!("{at} {what} {}", stretches.find(index as u32));
            self.blame_once(inspector, rule, &cause, index, at, what);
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
                // The games do not mind a list that repeats itself.
                if let Some(first) = group_of[index].replace(group).filter(|&first| first != group) {
                    let (cause, other) = (format!("{what} {first} {group}"), groups[first].0);
                    let fault = format_args!("is in the {what} at {other} already");
                    self.blame_once(inspector, "listed_twice", &cause, index, at, fault);
                }
            }
        }
        group_of
    }

    /// Whether it is land beside a sea, or a sea beside land.
    pub fn is_coastal(&self, entry: &Entry) -> bool {
        let touches = |kind: Kind| entry.neighbours.iter().any(|&other| self.entries[other].kind == kind);
        match entry.kind {
            Kind::Land => touches(Kind::Sea),
            Kind::Sea => touches(Kind::Land),
            Kind::Lake => false,
        }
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
        let Some(rows) = inspector.sheet(file, sheet::ADJACENCIES) else { return Vec::new() };
        let is_sound = !is_closed || rows.iter().any(|row| row.cell(0) == "-1");
        inspector.require(
            is_sound,
            "closing_row",
            &Spot::of(file),
            "the game hangs unless the last row is `-1;-1;;-1;…`",
        );
        let read = |row: Row| {
            if !["-1", ""].contains(&row.cell(3)) {
                self.find_vital(inspector, row.cell(3), &row.at);
            }
            let [from, to] = [0, 1].map(|column| self.find_vital(inspector, row.cell(column), &row.at));
            Some((row, [from?, to?]))
        };
        rows.into_iter().skip(1).filter(|row| !["-1", ""].contains(&row.cell(0))).filter_map(read).collect()
    }
}

/// The size of the base game's image of provinces. That of Crusader Kings has changed between versions.
fn base_size(game: Game) -> [u32; 2] {
    match game {
        Game::Hoi4 | Game::Eu4 => [5632, 2048],
        Game::Vic3 => [8192, 3616],
        Game::Eu5 => [16_384, 8192],
        Game::Ck3 | Game::Triplea => [0; 2],
    }
}

/// Reports the colours that are no province's. A soft brush leaves many in one stroke, which are one fault.
fn report_strays(inspector: &mut Inspector, at: &Spot, colours: &Runs<[u8; 3]>, strays: &Pieces<bool>) {
    let mut seen = BTreeSet::new();
    for (y, xs, (colour, piece)) in colours.zip(&strays.image, |colour, piece| (colour, piece)).iter() {
        if !strays.list[piece as usize].value || !seen.insert(colour) {
            continue;
        }
        let (pixel, name) = (Some([xs.start, y]), Colour(colour).joined(";"));
        if colour == [0; 3] {
            inspector.fault_at("black_pixel", at, pixel, "black is no province");
        } else {
            let message = format_args!("{name} is not defined");
            inspector.fault_once("unknown_colour", &piece.to_string(), at, pixel, message, &name);
        }
    }
}

/// A colour from six hexadecimal digits.
pub(super) fn hex_colour(digits: &str) -> Option<[u8; 3]> {
    let [high, colour @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    (high == 0).then_some(colour)
}
