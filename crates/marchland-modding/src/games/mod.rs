//! The games: how each one's files are read, and where they name provinces.

mod ck3;
mod common;
mod eu4;
mod eu5;
mod hoi4;
mod triplea;
mod vic3;

use marchland_paradox::script::Node;
use marchland_paradox::{Editor, Encoding, Layout};

pub(crate) use self::common::{BARRIER, colour_for};
use crate::Result;
use crate::change::regrouping::{self, Transfer};
use crate::change::{Draft, Role, Succession, Trail};
use crate::folder::Folder;
use crate::world::{Group, Place, Province, World};

pub(crate) struct Facts {
    /// As in `export --to`.
    pub key: &'static str,
    pub name: &'static str,
    /// The levels of its groups, from the lowest up.
    pub levels: &'static [&'static str],
}

pub(crate) trait Game: Sync {
    fn facts(&self) -> Facts;

    fn read(&self, folder: &Folder) -> Result<World>;

    /// None if its maps can only be read.
    fn dialect(&self) -> Option<&dyn Dialect>;
}

/// The game whose map a folder holds.
pub(crate) fn recognise(folder: &Folder) -> Option<&'static dyn Game> {
    Some(match Layout::of(&|path| folder.has(path))? {
        Layout::Ck3 => &ck3::Ck3,
        Layout::Eu4 => &eu4::Eu4,
        Layout::Eu5 => &eu5::Eu5,
        Layout::Hoi4 => &hoi4::Hoi4,
        Layout::TripleA => &triplea::TripleA,
        Layout::Vic3 => &vic3::Vic3,
    })
}

/// What a game asks of its provinces' numbers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Numbering {
    /// They have none.
    None,
    /// They run from 1 with no gap, so the last must move when one goes.
    Gapless,
    /// They may have gaps, and the base game names them, so none moves or is given again.
    Lasting,
}

pub(crate) struct Conventions {
    pub numbering: Numbering,
    /// Of its scripts.
    pub encoding: Encoding,
    pub has_bom: bool,
    /// The folder for names that override the base game's, with `{}` for the language.
    pub names_folder: &'static str,
    /// What comes before a province's number in the key of its name, if that is how it is known.
    pub name_prefix: Option<&'static str>,
    pub names_every_province: bool,
    /// Whether the ids of its locators are provinces.
    pub has_locators: bool,
    /// Whether its countries are known by three letters.
    pub has_tags: bool,
    /// How many levels, from the lowest up, may have no empty group.
    pub vital_levels: usize,
    /// From this level up, a group holds its members' whole blocks, and not a list of their ids.
    pub nested_from: usize,
    /// The files and folders in which the base game lists provinces, unless a mod has its own.
    pub base_lists: &'static [&'static str],
    /// The columns of a location that its files can hold.
    pub columns: &'static [&'static str],
}

/// Gives the first key from a stem that nothing in the mod has.
pub(crate) type Unused<'a> = dyn FnMut(&str) -> String + 'a;

/// How a game's files speak of provinces.
pub(crate) trait Dialect: Sync {
    fn conventions(&self) -> &'static Conventions;

    /// The highest number that is spoken for, though the table of definitions may lack it.
    fn last_retired_number(&self, _folder: &Folder) -> u32 {
        0
    }

    /// Gives a new or renamed province those of its id, title and key of a name that it lacks. A new one has its number
    /// and its colour. `key` is that of the edited package, and `origin` the old province that it is or takes after.
    fn identify(&self, _province: &mut Province, _key: &str, _origin: (&World, Place), _unused: &mut Unused) {}

    /// The id of a new group, and the key of its name.
    fn identify_group(&self, _level: usize, key: &str, _world: &World, unused: &mut Unused) -> (String, String) {
        let id = unused(key);
        (id.clone(), id)
    }

    /// The key of the adjective that goes with the key of a name.
    fn adjective(&self, _key: &str) -> Option<String> {
        None
    }

    /// Whether a file, by its path in lower case, is a script that may name provinces.
    fn may_name_provinces(&self, path: &str) -> bool;

    /// What an entry's key means, if it is a province there.
    fn key_role(&self, trail: &Trail, node: &Node) -> Option<Role>;

    /// The same for its value.
    fn value_role(&self, trail: &Trail, node: &Node) -> Option<Role>;

    /// Whether a part of any word is a province, given what comes before it in the word.
    fn is_province(&self, _before: &[u8], _part: &[u8]) -> bool {
        false
    }

    /// Fits the record of a reshaped province, or the copy of it for a new one, to the ground that it has.
    fn adapt(&self, _editor: &mut Editor, _succession: &Succession, _trail: &Trail, _record: &Node, _place: Place) {}

    /// The blocks of a group's file that list its members.
    fn lists<'a>(&self, root: &'a Node, group: &Group) -> Vec<&'a Node>;

    fn transfers(&self, succession: &Succession) -> Vec<Transfer> {
        regrouping::transfers(succession, self.conventions().nested_from)
    }

    /// Writes a new group with no members, after the model of an old one, and returns its file. None if it cannot.
    fn found(&self, draft: &Draft, succession: &Succession, new_and_model: [usize; 2]) -> Option<String>;

    /// What an entry's key and its value mean, if either has the id of a group of some level that may not be empty.
    fn group_roles(&self, _level: usize, _trail: &Trail, _node: &Node) -> [Option<Role>; 2] {
        [None; 2]
    }

    /// Hands what the emptied groups have to their heirs, and mends what names a group but is no such entry.
    fn retire(&self, _draft: &Draft, _succession: &Succession) {}

    /// Writes all else: its tables, owners and terrain.
    fn write(&self, draft: &Draft, succession: &Succession);
}
