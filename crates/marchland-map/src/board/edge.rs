//! An edge of a board, and a step along one.

use std::fmt;

use marchland_tables::binary::{Field, THOUSANDTHS, Tables};

use super::{LocationRef, ShoreRef, present};
use crate::{EdgeKind, Kind};

/// A link between two locations of a [`Board`](crate::Board), usable both ways.
#[derive(Clone, Copy)]
pub struct EdgeRef<'a> {
    pub(super) tables: &'a Tables,
    pub(super) row: u32,
}

impl<'a> EdgeRef<'a> {
    /// Its place among the board's edges, from 0: an index for a game's own list of roads or bridges.
    #[inline]
    pub fn index(self) -> usize {
        self.row as usize - 1
    }

    /// The two locations, the lesser id first.
    #[inline]
    pub fn ends(self) -> [LocationRef<'a>; 2] {
        [Field::A, Field::B].map(|end| LocationRef { tables: self.tables, id: self.tables.row(end, self.row) })
    }

    /// How they are joined.
    #[inline]
    pub fn kind(self) -> EdgeKind {
        self.tables.choice(Field::EdgeKind, self.row, EdgeKind::ALL).unwrap_or_default()
    }

    /// The length of a border.
    pub fn length_km(self) -> Option<f64> {
        self.tables.decimal(Field::Length, self.row, THOUSANDTHS)
    }

    /// Between the two locations' points, along a great circle.
    pub fn distance_km(self) -> f64 {
        self.tables.decimal(Field::Distance, self.row, THOUSANDTHS).unwrap_or_default()
    }

    /// That distance as a whole number, to make costs from.
    #[inline]
    pub fn distance_m(self) -> u32 {
        self.tables.cell(Field::Distance, self.row).unwrap_or(0).clamp(0, u32::MAX.into()) as u32
    }

    /// The location that a strait or canal passes through.
    pub fn via(self) -> Option<LocationRef<'a>> {
        self.tables.cell(Field::Via, self.row).map(|id| LocationRef { tables: self.tables, id: id as u32 })
    }

    /// The size class of the river that is crossed, from 1 for the smallest.
    #[inline]
    pub fn river(self) -> Option<u8> {
        self.tables.cell(Field::River, self.row).map(|size| size as u8)
    }

    /// The name of the navigable river that the border runs along.
    #[inline]
    pub fn waterway(self) -> Option<&'a str> {
        self.tables.cell(Field::Waterway, self.row).map(|_| self.tables.text(Field::Waterway, self.row))
    }

    /// The size class of the road that crosses it, from 1 for the smallest to 3.
    #[inline]
    pub fn road(self) -> Option<u8> {
        self.tables.cell(Field::Road, self.row).map(|size| size as u8)
    }

    /// What is left of a cost where there is a road: a percentage for each size, from the smallest up.
    ///
    /// With `[80, 65, 50]`, the largest roads halve it. Off the roads it stays as it is.
    #[inline]
    pub fn discount_for_road(self, cost: u32, percents: [u32; 3]) -> u32 {
        let percent = self.road().map_or(100, |size| percents[usize::from(size.clamp(1, 3)) - 1]);
        u32::try_from(u64::from(cost) * u64::from(percent) / 100).unwrap_or(u32::MAX)
    }

    /// Whether it is a border that nobody may cross. No [`Network`](crate::Network) has a step over one.
    #[inline]
    pub fn is_closed(self) -> bool {
        self.tables.flag(Field::Closed, self.row) == Some(true)
    }

    /// Where a strait or a route meets the land, in the order of its [`ends`](Self::ends).
    pub fn shores(self) -> Option<[ShoreRef<'a>; 2]> {
        let shore = |end| self.tables.cell(end, self.row).map(|row| ShoreRef { tables: self.tables, row: row as u32 });
        Some([shore(Field::ShoreOfA)?, shore(Field::ShoreOfB)?])
    }

    /// The name of a named strait, canal, route, road or pass.
    pub fn name(self) -> Option<&'a str> {
        present(self.tables.text(Field::EdgeName, self.row))
    }

    /// The steps along it: from the first of its [`ends`](Self::ends), and back.
    pub fn steps(self) -> [Step<'a>; 2] {
        self.ends().map(|end| self.leaving(end.id))
    }

    /// The step along it from one of its ends.
    #[inline]
    pub(crate) fn leaving(self, from: u32) -> Step<'a> {
        let [a, b] = self.ends();
        if a.id == from { Step { edge: self, from, to: b.id } } else { Step { edge: self, from, to: a.id } }
    }
}

impl fmt::Debug for EdgeRef<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{:?}", self.kind(), self.ends())
    }
}

/// An edge, taken in one direction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step<'a> {
    edge: EdgeRef<'a>,
    from: u32,
    to: u32,
}

impl<'a> Step<'a> {
    /// Its place in a list of every edge's two [`steps`](EdgeRef::steps): an index for a game's own list of costs.
    #[inline]
    pub fn index(self) -> usize {
        2 * self.edge.index() + usize::from(self.from > self.to)
    }

    /// The location that it leaves.
    #[inline]
    pub fn from(self) -> LocationRef<'a> {
        LocationRef { tables: self.edge.tables, id: self.from }
    }

    /// The location that it enters.
    #[inline]
    pub fn to(self) -> LocationRef<'a> {
        LocationRef { tables: self.edge.tables, id: self.to }
    }

    /// What it crosses.
    #[inline]
    pub fn edge(self) -> EdgeRef<'a> {
        self.edge
    }

    /// Whether an army can take it: from passable land to passable land, over an open border or a strait.
    pub fn is_by_land(self) -> bool {
        matches!(self.edge.kind(), EdgeKind::Border | EdgeKind::Strait)
            && !self.edge.is_closed()
            && self.from().is_passable()
            && self.to().is_passable()
    }

    /// Whether a ship can take it: from sea to sea, along a route, or through a canal whose name `is_open` accepts.
    pub fn is_by_sea(self, is_open: impl FnOnce(&str) -> bool) -> bool {
        match self.edge.kind() {
            _ if self.edge.is_closed() => false,
            EdgeKind::Border => self.from().kind() == Kind::Sea && self.to().kind() == Kind::Sea,
            EdgeKind::Canal => is_open(self.edge.name().unwrap_or_default()),
            EdgeKind::Route => true,
            _ => false,
        }
    }

    /// If it leads between passable land and the sea, either way, that land.
    pub fn shore(self) -> Option<LocationRef<'a>> {
        let (land, water) = if self.from().is_land() { (self.from(), self.to()) } else { (self.to(), self.from()) };
        let is_open = self.edge.kind() == EdgeKind::Border && !self.edge.is_closed();
        (is_open && land.is_passable() && water.kind() == Kind::Sea).then_some(land)
    }

    /// The navigable river that both of its ends lie on, so that a boat could take it.
    pub fn waterway(self) -> Option<&'a str> {
        self.from().waterways().find(|&river| self.to().waterways().any(|other| other == river))
    }
}

impl fmt::Debug for Step<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?} to {:?} by {}", self.from(), self.to(), self.edge.kind())
    }
}
