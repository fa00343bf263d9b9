//! What one export leaves for the next: the numbers that it gave, and the files that it wrote.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{Error, Game};

/// The name of the file in which a mod says what numbers it has given.
pub const FILE: &str = "marchland-record.json";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub game: Game,
    pub numbers: BTreeMap<String, Series>,
    /// The SHA-256 of each file.
    pub files: BTreeMap<String, String>,
}

impl Record {
    /// The record that was found in a folder, or a blank one. Only `force` sets aside one that is damaged or for
    /// another game.
    pub fn of(bytes: Option<&[u8]>, folder: &Path, game: Game, force: bool) -> Result<Self, Error> {
        let path = folder.join(FILE);
        let blank = Self { game, numbers: BTreeMap::new(), files: BTreeMap::new() };
        let Some(bytes) = bytes else { return Ok(blank) };
        match serde_json::from_slice::<Self>(bytes) {
            Ok(record) if record.game == game => Ok(record),
            Ok(record) if force => Ok(Self { files: record.files, ..blank }),
            Err(_) if force => Ok(blank),
            Ok(record) => Err(Error::file(folder, format!("this is a mod for {}; choose another folder", record.game))),
            Err(error) => Err(Error::file(path, format!("{error}; restore it, or use --force to number afresh"))),
        }
    }
}

/// The numbers of one kind of thing, by key.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Series(BTreeMap<String, u32>);

impl Series {
    /// Numbers things from 1 with no gaps. Each has a key, and may wish for a number in case it is new.
    ///
    /// New things fill the places of those that have gone. If places are still empty, the last things move into them.
    /// The second result tells of all that did not keep the number they had, or wished for in a first export.
    pub fn without_gaps(&mut self, things: &[(&str, Option<u32>)]) -> (Vec<u32>, Vec<String>) {
        let had = |index: usize| self.0.get(things[index].0).copied().or(things[index].1.filter(|_| self.0.is_empty()));
        let mut free: BTreeSet<u32> = (1..=things.len() as u32).collect();
        let kept: Vec<_> = (0..things.len()).map(|index| had(index).and_then(|number| free.take(&number))).collect();
        let mut moved = Vec::new();
        let numbers: Vec<u32> = (0..things.len())
            .map(|index| {
                kept[index].unwrap_or_else(|| {
                    let wished = things[index].1.and_then(|number| free.take(&number));
                    let number = wished.or_else(|| free.pop_first()).expect("there is a number for each");
                    moved.extend(had(index).map(|old| format!("{} from {old} to {number}", things[index].0)));
                    number
                })
            })
            .collect();
        self.0 = things.iter().map(|(key, _)| key.to_string()).zip(numbers.iter().copied()).collect();
        (numbers, moved)
    }

    /// Gives each thing the number that it wishes for, if that leaves no gap, and takes it from whatever had it.
    pub fn insist(&mut self, things: &[(&str, Option<u32>)]) {
        let wishes = || things.iter().filter_map(|&(key, wish)| Some((key, wish?)));
        let granted = || wishes().filter(|&(_, number)| number as usize <= things.len());
        let numbers: BTreeSet<u32> = granted().map(|(_, number)| number).collect();
        self.0.retain(|_, number| !numbers.contains(number));
        self.0.extend(granted().map(|(key, number)| (key.to_owned(), number)));
        // The rest must move, and are then told of by the numbers that they came with.
        for (key, number) in wishes() {
            self.0.entry(key.to_owned()).or_insert(number);
        }
    }

    /// Hands a number to another key, unless that has one.
    pub fn rename(&mut self, old: &str, new: &str) {
        if !self.0.contains_key(new) {
            let number = self.0.remove(old);
            self.0.extend(number.map(|number| (new.to_owned(), number)));
        }
    }

    /// Numbers things from 1, and never gives a number to a second key.
    pub fn for_ever<'a>(&mut self, keys: impl IntoIterator<Item = &'a str>) -> Vec<u32> {
        let mut taken: BTreeSet<u32> = BTreeSet::new();
        // A record that was merged by hand may hold a number twice, or one that nothing could have reached.
        self.0.retain(|_, number| (1..1 << 24).contains(number) && taken.insert(*number));
        let mut last = taken.last().copied().unwrap_or(0);
        let mut next = || {
            last += 1;
            last
        };
        keys.into_iter().map(|key| *self.0.entry(key.to_owned()).or_insert_with(&mut next)).collect()
    }
}
