//! Numbers that say what they count.

use std::ops::{Index, IndexMut};

use marchland_geo::parallel;
use serde::{Deserialize, Serialize};

/// A location of a finished board. It is the location's label in the image, and its `id` in the package.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct LocationId(u32);

impl LocationId {
    /// Label 0 is no location.
    #[inline]
    pub fn of_label(label: u32) -> Option<Self> {
        (label != 0).then_some(Self(label))
    }

    #[inline]
    pub fn label(self) -> u32 {
        self.0
    }

    /// From a place in a list of all locations, which is also a node's number in a graph of them.
    #[inline]
    pub fn of_index(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize - 1
    }
}

/// A city, by its place in the list of all cities.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct CityId(pub u32);

/// A value for each location.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct ByLocation<T>(Vec<T>);

impl<T> ByLocation<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = LocationId> + Clone + use<T> {
        (0..self.len()).map(LocationId::of_index)
    }

    pub fn iter(&self) -> impl Iterator<Item = (LocationId, &T)> + Clone {
        self.ids().zip(&self.0)
    }

    pub fn values(&self) -> &[T] {
        &self.0
    }

    pub fn into_values(self) -> Vec<T> {
        self.0
    }

    /// One value for each of the same locations.
    pub fn filled<U: Clone>(&self, value: U) -> ByLocation<U> {
        ByLocation(vec![value; self.len()])
    }

    /// A value for each of the same locations, worked out in parallel.
    pub fn map<'a, U: Send>(&'a self, value: impl Fn(LocationId, &'a T) -> U + Sync) -> ByLocation<U>
    where
        T: Sync,
    {
        ByLocation(parallel::map(self.len(), |index| value(LocationId::of_index(index), &self.0[index])))
    }
}

/// The values in the order of the ids.
impl<T> From<Vec<T>> for ByLocation<T> {
    fn from(values: Vec<T>) -> Self {
        Self(values)
    }
}

impl<T> FromIterator<T> for ByLocation<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> Index<LocationId> for ByLocation<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: LocationId) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<LocationId> for ByLocation<T> {
    #[inline]
    fn index_mut(&mut self, id: LocationId) -> &mut T {
        &mut self.0[id.index()]
    }
}
