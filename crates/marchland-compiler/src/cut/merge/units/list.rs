//! The units by number, with the source that each came from.

use marchland_geo::Point;

use crate::sources::{Contents, Unit, UnitTable};

/// How many examples a message gives.
const EXAMPLES: usize = 3;

/// Units are numbered from 1.
pub(super) struct UnitList<'a> {
    sources: &'a Contents,
    /// By unit, the index of its table. A later table lies over an earlier one.
    layers: Vec<usize>,
}

impl<'a> UnitList<'a> {
    pub fn of(sources: &'a Contents) -> Self {
        let mut layers = vec![0];
        for (layer, table) in sources.unit_tables.iter().enumerate() {
            layers.extend(std::iter::repeat_n(layer, table.units));
        }
        Self { sources, layers }
    }

    /// One more than the last number.
    pub fn count(&self) -> usize {
        self.layers.len()
    }

    pub fn numbers(&self) -> std::ops::Range<u32> {
        1..self.count() as u32
    }

    pub fn unit(&self, number: u32) -> &'a Unit {
        &self.sources.units[number as usize - 1]
    }

    pub fn layer(&self, number: u32) -> usize {
        self.layers[number as usize]
    }

    pub fn table(&self, number: u32) -> &'a UnitTable {
        &self.sources.unit_tables[self.layer(number)]
    }

    pub fn is_embedded(&self, number: u32) -> bool {
        self.table(number).is_embedded()
    }

    pub fn is_all_embedded(&self) -> bool {
        self.sources.unit_tables.iter().all(|table| table.is_embedded())
    }

    pub fn is_named(&self, number: u32) -> bool {
        !self.unit(number).name.trim().is_empty()
    }

    /// What a message calls it.
    pub fn label(&self, number: u32) -> String {
        let unit = self.unit(number);
        let place = self.table(number).features.place_of(unit.row);
        if self.is_named(number) { format!("{} ({place})", unit.name) } else { place }
    }

    /// The area within a unit's outer rings, in square degrees. It only tells the larger of two neighbours.
    pub fn size(&self, number: u32) -> f64 {
        self.unit(number).polygons.iter().map(|polygon| ring_size(&polygon[0])).sum()
    }
}

pub(super) fn ring_size(ring: &[Point]) -> f64 {
    let under = |edge: &[Point]| (edge[1][0] - edge[0][0]) * (edge[1][1] + edge[0][1] - 2.0 * ring[0][1]) / 2.0;
    ring.windows(2).map(under).sum::<f64>().abs()
}

/// The first examples of a list.
pub(in crate::cut::merge) fn first_few(examples: impl IntoIterator<Item = String>) -> String {
    examples.into_iter().take(EXAMPLES).collect::<Vec<_>>().join(", ")
}
