//! The columns of a source of units, kept so that a message can say where a unit is in its file and how to skip it.

use std::collections::BTreeMap;

use marchland_formats::{Data, Features};

use super::open::Opened;

/// A source of units, without its shapes.
#[derive(Debug)]
pub(crate) struct UnitTable {
    /// The source's name in the recipe.
    pub name: String,
    /// Its `path`, if it has one.
    pub path: Option<String>,
    /// What the recipe skips already.
    pub skip: BTreeMap<String, Vec<String>>,
    pub features: Features,
    /// How many units it gave. They follow those of the table before it.
    pub units: usize,
}

impl UnitTable {
    pub fn is_embedded(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.starts_with("embedded:"))
    }

    pub(super) fn of(opened: Opened, units: usize) -> Self {
        let skip = opened.source.skip.iter().map(|(column, values)| (column.clone(), values.to_vec()));
        Self {
            name: opened.name.into(),
            path: opened.source.path.as_ref().map(|path| path.get_ref().clone()),
            skip: skip.collect(),
            features: if let Data::Features(features) = opened.data { features } else { Features::default() },
            units,
        }
    }
}
