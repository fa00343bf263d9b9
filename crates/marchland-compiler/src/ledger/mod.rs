//! The ledger: every key and serial ever given, with where its location lay. It is what makes them permanent.
//!
//! A location is recorded as a few points in longitude and latitude, so its key also outlives a change of width,
//! projection or bounds. A group is recorded by its members.

pub(crate) mod matching;
mod text;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use marchland_geo::{Grid, Point};
use marchland_package::{Map, fold};
use marchland_recipe::values::hash_bits;

use crate::digest::Digest;
use crate::tally::rounded;

/// One key, and what last held it.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Entry {
    /// 0 for a group.
    pub serial: u32,
    /// Empty for a location.
    pub level: String,
    pub is_water: bool,
    pub is_retired: bool,
    pub parent: String,
    /// A location's, before any edit or override. Edits find it by this, and an invented one is kept.
    pub name: String,
    /// The name of the city that it grew from, or the colour that it is painted.
    pub city: String,
    /// Its seed, and then points spread over it.
    pub points: Vec<Point>,
    /// Its cells in the columns that the user has added.
    pub notes: Vec<String>,
}

impl Hash for Entry {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { serial, level, is_water, is_retired, parent, name, city, points, notes } = self;
        (serial, level, is_water, is_retired, parent, name, city, points.len(), notes).hash(state);
        hash_bits(points.iter().flatten().copied(), state);
    }
}

/// The keys that a recipe's builds have given. A first build takes an empty one.
#[derive(Debug, Clone, PartialEq)]
pub struct Ledger {
    entries: BTreeMap<String, Entry>,
    /// On a flat grid, the width of the image in which the points lie.
    width: Option<u32>,
    /// The names of the columns that the user has added.
    note_columns: Vec<String>,
    /// Of all the rest. Several stages take the ledger, and it is large.
    digest: Digest,
}

impl Default for Ledger {
    fn default() -> Self {
        Self::new(BTreeMap::new(), None, Vec::new())
    }
}

impl Hash for Ledger {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl Ledger {
    fn new(entries: BTreeMap<String, Entry>, width: Option<u32>, note_columns: Vec<String>) -> Self {
        Self { digest: Digest::of(&(&entries, width, &note_columns)), entries, width, note_columns }
    }

    /// Whether its live keys and serials are just those of a map.
    pub fn describes(&self, map: &Map) -> bool {
        let live = self.entries.iter().filter(|(_, entry)| !entry.is_retired).map(|(key, entry)| (key, entry.serial));
        let locations = map.locations.iter().map(|location| (&location.key, location.serial));
        live.eq(locations.chain(map.groups.iter().map(|group| (&group.key, 0))).collect::<BTreeMap<_, _>>())
    }

    pub(crate) fn entries(&self) -> &BTreeMap<String, Entry> {
        &self.entries
    }

    /// The ledger that follows this one.
    pub(crate) fn with_entries(&self, entries: BTreeMap<String, Entry>) -> Self {
        Self::new(entries, self.width, self.note_columns.clone())
    }

    /// The ledger for a grid. Points on a flat one follow its width.
    pub(crate) fn on(&self, grid: &Grid) -> Cow<'_, Self> {
        let width = grid.projection().is_none().then_some(grid.width);
        if width == self.width {
            return Cow::Borrowed(self);
        }
        let mut entries = self.entries.clone();
        if let Some((old, new)) = self.width.zip(width) {
            for axis in entries.values_mut().flat_map(|entry| &mut entry.points).flatten() {
                *axis = rounded(*axis * f64::from(new) / f64::from(old), 2);
            }
        }
        Cow::Owned(Self::new(entries, width, self.note_columns.clone()))
    }

    /// The entry of a key, or else of the one location that is meant by a name.
    pub(crate) fn find(&self, place: &str) -> Option<&Entry> {
        self.entries.get(place).or_else(|| {
            let mut named = self.entries.values().filter(|entry| entry.name == place);
            match (named.next(), named.next()) {
                (only, None) => only,
                _ => self.entries.get(&fold(place)).filter(|entry| entry.name == place),
            }
        })
    }
}
