//! The ledger: every key and serial ever given, and the entries of hand work that have been made.
//!
//! A key has a *home*, a point on the ground, and goes to whatever holds that point. Where several homes lie in one
//! location, the oldest key wins. Rows are only ever added, and a younger row cannot outrank an older, so a map that has
//! been built once gets the same keys ever after.

mod banners;
mod claims;
mod draft;
mod format_1;
mod home;
mod reading;
mod shipped;
mod writing;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use marchland_package::{Location, Package};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::banners::Banner;
pub(crate) use self::claims::{Claim, oldest_first};
pub(crate) use self::draft::Draft;
pub(crate) use self::home::Home;
use crate::digest::Digest;

/// What made a key.
#[derive(Debug, Clone, Copy, Default, PartialEq, Hash)]
pub(crate) enum Origin {
    #[default]
    Cut,
    /// An edit, which left the key to Marchland.
    Edit,
    /// The recipe gave the key itself, so nothing else may inherit it by lying there.
    Given,
    /// Format 1 does not say.
    Unknown,
}

/// A key. It has a further row if it is given another mark or serial.
#[derive(Debug, Clone, Default, PartialEq, Hash)]
pub(crate) struct Entry {
    pub key: String,
    /// 0 for a group.
    pub serial: u32,
    /// Empty for a location.
    pub level: String,
    pub is_water: bool,
    pub origin: Origin,
    /// Its age: the keys of one cut share a turn, and each later row has a later one.
    pub turn: u32,
    /// As it was first called. An invented name is kept.
    pub name: String,
    /// What it is known by besides its home: its town's name in plain letters, or the colour that it is painted.
    /// A group that an edit made has the key of its first member.
    pub mark: String,
    pub home: Option<Home>,
    /// For hand work, the key of the cut that it is filed under. So two branches add their rows in different places.
    pub beside: String,
    /// The group that it was in when a ledger of format 1 was last written.
    pub parent: String,
    /// For a key of an invented world's cut: which world.
    pub planet: String,
    /// Its cells in the columns that the user has added.
    pub notes: Vec<String>,
}

impl Entry {
    pub fn is_location(&self) -> bool {
        self.level.is_empty()
    }

    pub fn is_painted(&self) -> bool {
        self.mark.starts_with('#')
    }

    pub fn is_town(&self) -> bool {
        self.is_location() && !self.is_water && !self.mark.is_empty() && !self.is_painted()
    }
}

/// That an entry of hand work has been made. If a later cut has no room for it, that is the cut's doing and no mistake.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Deed {
    /// Whether it was first made on a ledger of format 1.
    pub is_migrated: bool,
    /// On a flat grid, the width of the image in which its points were given.
    pub width: Option<u32>,
    /// As for an [`Entry`].
    pub beside: String,
    pub notes: Vec<String>,
}

/// By the fingerprints of their entries.
pub(crate) type Deeds = BTreeMap<u64, Deed>;

/// The keys that a recipe's builds have given. A first build takes an empty one.
#[derive(Debug, Clone, PartialEq)]
pub struct Ledger {
    /// From the oldest on.
    entries: Vec<Entry>,
    deeds: Deeds,
    banners: Vec<Banner>,
    /// The names of the columns that the user has added.
    note_columns: Vec<String>,
    /// Format 1 has no deeds, so this one stands for that of every entry.
    presumed: Option<Deed>,
    /// Whether its file must be written again even if nothing is added.
    is_untidy: bool,
    /// The numbers of each key's rows, and of the first row that has each serial.
    rows: FxHashMap<String, Vec<usize>>,
    serials: FxHashMap<u32, usize>,
    /// Of the entries, which are all that a remembered stage may read.
    digest: Digest,
}

impl Default for Ledger {
    fn default() -> Self {
        Self::new(Vec::new(), Deeds::new(), Vec::new())
    }
}

impl Hash for Ledger {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl Ledger {
    fn new(mut entries: Vec<Entry>, deeds: Deeds, note_columns: Vec<String>) -> Self {
        entries.sort_by(|a, b| (a.turn, a.serial, &a.key).cmp(&(b.turn, b.serial, &b.key)));
        let mut rows: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        let mut serials = FxHashMap::default();
        rows.reserve(entries.len());
        for (row, entry) in entries.iter().enumerate() {
            rows.entry(entry.key.clone()).or_default().push(row);
            serials.entry(entry.serial).or_insert(row);
        }
        let digest = Digest::of(&entries);
        Self {
            entries,
            deeds,
            banners: Vec::new(),
            note_columns,
            presumed: None,
            is_untidy: false,
            rows,
            serials,
            digest,
        }
    }

    /// Whether a key has ever been given.
    pub fn has_key(&self, key: &str) -> bool {
        self.rows.contains_key(key)
    }

    /// Whether it has given a location's key together with its serial.
    pub fn knows(&self, location: &Location) -> bool {
        self.rows_of(&location.key).any(|entry| entry.serial == location.serial)
    }

    /// Whether it has every key that an earlier one has.
    pub fn follows(&self, earlier: &Self) -> bool {
        earlier.entries.iter().all(|entry| self.has_key(&entry.key))
    }

    /// The share of a package's locations that have the home of one of its keys. It is 1 for a map that it has seen.
    pub fn coverage(&self, package: &Package) -> f64 {
        let Ok(ids) = package.image() else { return 0.0 };
        let homes = self.entries.iter().filter_map(|entry| entry.home?.pixel(&package.grid));
        let housed: FxHashSet<u32> = homes.map(|pixel| ids.get(pixel)).filter(|&id| id != 0).collect();
        housed.len() as f64 / package.map.locations.len().max(1) as f64
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub(crate) fn rows_of<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.rows.get(key).into_iter().flatten().map(|&row| &self.entries[row])
    }

    /// The key that a serial was first given to.
    pub(crate) fn owner_of(&self, serial: u32) -> Option<&str> {
        self.serials.get(&serial).map(|&row| self.entries[row].key.as_str())
    }

    pub(crate) fn deed(&self, fingerprint: u64) -> Option<&Deed> {
        self.deeds.get(&fingerprint).or(self.presumed.as_ref())
    }

    /// The deed of an entry, and not the one that format 1 is presumed to have.
    pub(crate) fn has_deed(&self, fingerprint: u64) -> bool {
        self.deeds.contains_key(&fingerprint)
    }

    /// Whether its oldest rows were written in format 1.
    pub(crate) fn is_from_format_1(&self) -> bool {
        self.entries.first().is_some_and(|entry| entry.origin == Origin::Unknown)
    }

    /// The ledger that follows this one, unless this one will do.
    pub(crate) fn extended(&self, entries: Vec<Entry>, mut deeds: Deeds, banners: Vec<Banner>) -> Option<Self> {
        let banners = self.new_banners(banners);
        deeds.retain(|fingerprint, _| !self.deeds.contains_key(fingerprint));
        if entries.is_empty() && deeds.is_empty() && banners.is_empty() && !self.is_untidy {
            return None;
        }
        deeds.extend(self.deeds.clone());
        let entries = self.entries.iter().cloned().chain(entries).collect();
        Some(
            Self::new(entries, deeds, self.note_columns.clone()).with_banners([self.banners.clone(), banners].concat()),
        )
    }
}
