//! The rows that a build adds to the ledger, and the new keys and serials in them.

use std::borrow::Cow;

use marchland_geo::hash::HashRng;
use marchland_package::fold;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Entry, Ledger, Origin};

/// The serials of hand work are drawn from so many after those of the cut.
const SCATTER: u64 = 10_000;

pub(crate) struct Draft<'a> {
    ledger: &'a Ledger,
    added: Vec<Entry>,
    /// Those that this build has given.
    keys: FxHashSet<Cow<'a, str>>,
    serials: FxHashSet<u32>,
    /// The last number that each stem was given, so that many namesakes do not each count from the start.
    counts: FxHashMap<String, u32>,
    /// The highest serial that a cut has given.
    last_of_cut: u32,
    turn: u32,
}

impl<'a> Draft<'a> {
    /// `earlier` are the rows that this build has drafted already.
    pub fn new(ledger: &'a Ledger, earlier: &[&'a [Entry]]) -> Self {
        let count = earlier.iter().map(|entries| entries.len()).sum();
        let earlier = earlier.iter().copied().flatten();
        let mut keys = FxHashSet::with_capacity_and_hasher(count, FxBuildHasher);
        keys.extend(earlier.clone().map(|entry| Cow::from(&entry.key)));
        let all = ledger.entries().iter().chain(earlier.clone());
        let of_cut = all.clone().filter(|entry| matches!(entry.origin, Origin::Cut | Origin::Unknown));
        Self {
            ledger,
            added: Vec::new(),
            keys,
            serials: earlier.map(|entry| entry.serial).collect(),
            counts: FxHashMap::default(),
            last_of_cut: of_cut.map(|entry| entry.serial).max().unwrap_or(0),
            turn: all.map(|entry| entry.turn).max().unwrap_or(0) + 1,
        }
    }

    /// Makes the rows that follow younger than those so far.
    pub fn next_turn(&mut self) {
        self.turn += 1;
    }

    pub fn add(&mut self, entry: Entry) {
        self.added.push(Entry { turn: self.turn, notes: Vec::new(), ..entry });
    }

    pub fn into_entries(self) -> Vec<Entry> {
        self.added
    }

    /// A new key from a stem. If that is taken or barred, the first of `qualifiers` that helps is added, or else a number.
    pub fn new_key(&mut self, stem: &str, qualifiers: &[&str], is_barred: impl Fn(&str) -> bool) -> String {
        let words = qualifiers.iter().map(|qualifier| fold(qualifier)).filter(|word| !word.is_empty() && word != stem);
        let next_number = || self.counts.entry(stem.into()).and_modify(|last| *last += 1).or_insert(2).to_string();
        let suffixes = words.chain(std::iter::repeat_with(next_number));
        let mut keys = std::iter::once(stem.to_owned()).chain(suffixes.map(|suffix| format!("{stem}_{suffix}")));
        keys.find(|key| !is_barred(key) && !self.ledger.has_key(key) && self.keys.insert(key.clone().into()))
            .unwrap_or_default()
    }

    /// Keeps the numbers of a map's own table from any other location, even one that had them.
    pub fn reserve_serials(&mut self, numbers: impl IntoIterator<Item = u32>) {
        for number in numbers {
            self.serials.insert(number);
            self.last_of_cut = self.last_of_cut.max(number);
        }
    }

    /// A key's serial, unless it has none or another has a better right to it.
    pub fn old_serial(&self, key: &str) -> Option<u32> {
        let is_own = |serial: &u32| self.ledger.owner_of(*serial) == Some(key) && !self.serials.contains(serial);
        self.ledger.rows_of(key).map(|entry| entry.serial).find(is_own)
    }

    pub fn next_serial(&mut self) -> u32 {
        self.last_of_cut = self.free_serial_after(self.last_of_cut);
        self.last_of_cut
    }

    /// One that follows from the key, so that two branches which each add a location do not give the same.
    pub fn scattered_serial(&mut self, key: &str) -> u32 {
        let offset = HashRng::new(0, "serials").with_text(key).bits() % SCATTER;
        self.free_serial_after(self.last_of_cut + offset as u32)
    }

    fn free_serial_after(&mut self, last: u32) -> u32 {
        let is_free = |&serial: &u32| self.ledger.owner_of(serial).is_none() && self.serials.insert(serial);
        (last + 1..).find(is_free).unwrap_or_default()
    }

    /// What to say when a key that the ledger has is given a new serial.
    pub fn renumbering(&self, key: &str, serial: u32) -> Option<String> {
        let old = self.ledger.rows_of(key).last()?.serial;
        let rival = self.ledger.owner_of(old).filter(|&owner| owner != key);
        let rival = rival.map_or("the map's table".to_owned(), |owner| format!("`{owner}`"));
        Some(format!("`{key}` now has the serial {serial}, since {rival} has {old} too"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_key_gets_a_qualifier_and_then_a_number() {
        let ledger = Ledger::default();
        let mut draft = Draft::new(&ledger, &[]);
        let keys = [(); 3].map(|()| draft.new_key("cordoba", &["ARG"], |key| key == "cordoba"));
        assert_eq!(keys, ["cordoba_arg", "cordoba_2", "cordoba_3"]);
    }
}
