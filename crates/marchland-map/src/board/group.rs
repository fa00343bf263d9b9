//! A group of a board.

use std::fmt;

use marchland_tables::binary::{Field, Tables};

use super::LocationRef;
use crate::Kind;

/// A set of a [`Board`](crate::Board)'s locations, such as a province or a region.
#[derive(Clone, Copy)]
pub struct GroupRef<'a> {
    pub(super) tables: &'a Tables,
    pub(super) row: u32,
}

impl<'a> GroupRef<'a> {
    /// The group that a cell refers to.
    pub(super) fn named_by(tables: &'a Tables, field: Field, row: u32) -> Option<Self> {
        tables.cell(field, row).map(|row| Self { tables, row: row as u32 })
    }

    /// Its place among the board's groups, from 0: an index for a game's own lists.
    pub fn index(self) -> usize {
        self.row as usize - 1
    }

    /// Such as `province`.
    pub fn level(self) -> &'a str {
        self.tables.text(Field::GroupLevel, self.row)
    }

    /// Its permanent name, unique among locations and groups.
    pub fn key(self) -> &'a str {
        self.tables.text(Field::GroupKey, self.row)
    }

    /// For display.
    pub fn name(self) -> &'a str {
        self.tables.text(Field::GroupName, self.row)
    }

    /// What its members are.
    pub fn kind(self) -> Kind {
        self.tables.choice(Field::GroupKind, self.row, Kind::ALL).unwrap_or_default()
    }

    /// Its group at the next level.
    pub fn parent(self) -> Option<Self> {
        Self::named_by(self.tables, Field::GroupParent, self.row)
    }

    /// Its groups at the level below; none at the lowest level.
    pub fn children(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
        let Self { tables, row } = self;
        tables.stretch(Field::ChildrenEnd, row).map(move |child| Self { tables, row: tables.row(Field::Child, child) })
    }

    /// All the locations under it, child by child.
    pub fn locations(self) -> impl ExactSizeIterator<Item = LocationRef<'a>> + DoubleEndedIterator + Clone {
        let Self { tables, row } = self;
        let members = tables.row(Field::MembersFirst, row).max(1)..tables.row(Field::MembersLast, row) + 1;
        members.map(move |member| LocationRef { tables, id: tables.row(Field::Member, member) })
    }
}

impl fmt::Debug for GroupRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.level(), self.key())
    }
}
