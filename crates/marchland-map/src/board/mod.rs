//! The map as a running game sees it.

mod coast;
mod edge;
mod faction;
mod group;
mod location;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use coast::{PortRef, ShoreRef};
pub use edge::{EdgeRef, Step};
pub use faction::FactionRef;
pub use group::GroupRef;
pub use location::LocationRef;
use marchland_tables::binary::{self, Field, Tables};

use crate::{Error, GridInfo, Method};

/// A map's locations, edges, groups and factions, read in place from `tables.bin`.
///
/// Looking things up and walking them allocates nothing. A clone shares the bytes, so it is cheap.
#[derive(Clone)]
pub struct Board {
    tables: Arc<Tables>,
}

impl Board {
    /// Opens the package in a folder. Only its `tables.bin` is read.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let path = folder.as_ref().join(binary::FILE);
        let bytes = std::fs::read(&path).map_err(|error| Error::file(&path, error))?;
        Self::new(bytes.into(), &path)
    }

    /// Takes the bytes of a `tables.bin`: a `Vec<u8>`, or what `include_bytes!` gives. They are checked, not copied.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, Error> {
        Self::new(bytes.into(), Path::new(binary::FILE))
    }

    fn new(bytes: Cow<'static, [u8]>, path: &Path) -> Result<Self, Error> {
        Ok(Self { tables: Arc::new(Tables::new(bytes).map_err(|cause| Error::file(path, cause))?) })
    }

    /// The name of the recipe that built it.
    pub fn name(&self) -> &str {
        self.tables.text(Field::MapName, 1)
    }

    /// How its locations were made.
    pub fn method(&self) -> Method {
        self.tables.choice(Field::Method, 1, Method::ALL).unwrap_or_default()
    }

    /// The year that it shows.
    pub fn year(&self) -> i32 {
        self.tables.cell(Field::Year, 1).unwrap_or(0) as i32
    }

    /// The size of its image, and where that lies.
    pub fn grid(&self) -> GridInfo {
        let tables = &*self.tables;
        GridInfo {
            width: tables.row(Field::Width, 1),
            height: tables.row(Field::Height, 1),
            wrap_x: tables.flag(Field::WrapX, 1) == Some(true),
            proj: present(tables.text(Field::Proj, 1)).map(str::to_owned),
            bounds: [1, 2, 3, 4].map(|row| tables.text(Field::Bound, row).parse().unwrap_or_default()),
            km_per_pixel: tables.text(Field::KmPerPixel, 1).parse().ok(),
        }
    }

    /// Every location, in id order. Ids run from 1 to the length of this.
    pub fn locations(&self) -> impl ExactSizeIterator<Item = LocationRef<'_>> + DoubleEndedIterator + Clone {
        self.rows(Field::Key).map(|id| LocationRef { tables: &self.tables, id })
    }

    /// The location with an id. Ids may change with each build, so save keys or serials.
    #[inline]
    pub fn location(&self, id: u32) -> Option<LocationRef<'_>> {
        self.rows(Field::Key).contains(&id).then_some(LocationRef { tables: &self.tables, id })
    }

    /// The location with a key.
    pub fn by_key(&self, key: &str) -> Option<LocationRef<'_>> {
        self.location(self.tables.search(Field::ByKey, key, |id| self.tables.text(Field::Key, id))?)
    }

    /// The location with a serial.
    pub fn by_serial(&self, serial: u32) -> Option<LocationRef<'_>> {
        self.location(self.tables.search(Field::BySerial, serial, |id| self.tables.row(Field::Serial, id))?)
    }

    /// Every edge, in order of its ends.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = EdgeRef<'_>> + DoubleEndedIterator + Clone {
        self.rows(Field::A).map(|row| EdgeRef { tables: &self.tables, row })
    }

    /// The edge with an [`index`](EdgeRef::index).
    #[inline]
    pub fn edge(&self, index: usize) -> Option<EdgeRef<'_>> {
        (index < self.edges().len()).then(|| EdgeRef { tables: &self.tables, row: index as u32 + 1 })
    }

    /// The levels of groups, from the lowest up.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator + Clone {
        self.rows(Field::Level).map(|row| self.tables.text(Field::Level, row))
    }

    /// Every group, from the lowest level up.
    pub fn groups(&self) -> impl ExactSizeIterator<Item = GroupRef<'_>> + DoubleEndedIterator + Clone {
        self.rows(Field::GroupKey).map(|row| GroupRef { tables: &self.tables, row })
    }

    /// The group with a key.
    pub fn group(&self, key: &str) -> Option<GroupRef<'_>> {
        let row = self.tables.search(Field::GroupByKey, key, |row| self.tables.text(Field::GroupKey, row))?;
        Some(GroupRef { tables: &self.tables, row })
    }

    /// The group with an [`index`](GroupRef::index).
    pub fn group_at(&self, index: usize) -> Option<GroupRef<'_>> {
        (index < self.groups().len()).then(|| GroupRef { tables: &self.tables, row: index as u32 + 1 })
    }

    /// The names of the recipe's own columns, which [`LocationRef::extra`] reads.
    pub fn extra_columns(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator + Clone {
        self.rows(Field::ExtraName).map(|row| self.tables.text(Field::ExtraName, row))
    }

    /// Every faction, in order of their keys.
    pub fn factions(&self) -> impl ExactSizeIterator<Item = FactionRef<'_>> + DoubleEndedIterator + Clone {
        self.rows(Field::FactionKey).map(|row| FactionRef { tables: &self.tables, row })
    }

    /// The faction with a key.
    pub fn faction(&self, key: &str) -> Option<FactionRef<'_>> {
        let row = self.tables.search(Field::FactionByKey, key, |row| self.tables.text(Field::FactionKey, row))?;
        Some(FactionRef { tables: &self.tables, row })
    }

    /// The faction with an [`index`](FactionRef::index).
    pub fn faction_at(&self, index: usize) -> Option<FactionRef<'_>> {
        (index < self.factions().len()).then(|| FactionRef { tables: &self.tables, row: index as u32 + 1 })
    }

    /// The names of the recipe's own columns of the factions, which [`FactionRef::extra`] reads.
    pub fn faction_columns(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator + Clone {
        self.rows(Field::FactionExtraName).map(|row| self.tables.text(Field::FactionExtraName, row))
    }

    fn rows(&self, field: Field) -> std::ops::Range<u32> {
        1..self.tables.rows(field) + 1
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Board({}, {} locations)", self.name(), self.locations().len())
    }
}

fn present(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// Makes handles equal when they are the same row of the same board.
macro_rules! compare_by {
    ($handle:ident . $row:ident) => {
        impl PartialEq for $handle<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.$row == other.$row && std::ptr::eq(self.tables, other.tables)
            }
        }

        impl Eq for $handle<'_> {}

        impl std::hash::Hash for $handle<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.$row.hash(state);
            }
        }
    };
}
compare_by!(LocationRef.id);
compare_by!(EdgeRef.row);
compare_by!(GroupRef.row);
compare_by!(FactionRef.row);
compare_by!(PortRef.row);
compare_by!(ShoreRef.row);
