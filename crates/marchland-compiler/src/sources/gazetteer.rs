//! The names that the sources give to expanses and to old towns, and their stock of spare ones.

use std::collections::BTreeMap;

use marchland_recipe::Result;
use serde::{Deserialize, Serialize};

use super::{Contents, Expanse, Land, Period};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Gazetteer {
    /// Deserts, ranges, peninsulas and islands.
    pub features: Vec<Expanse>,
    pub seas: Vec<Expanse>,
    pub lakes: Vec<Expanse>,
    /// Names for an invented world.
    pub stock: Vec<String>,
    /// Those of the map's year.
    pub lands: Vec<Land>,
    pub chronicle: Vec<Period>,
}

impl Gazetteer {
    pub fn gather(sources: Vec<&Contents>) -> Result<Self> {
        let all = Contents::gather(&sources);
        let named = |expanses: &[Expanse]| expanses.iter().filter(|it| !it.name.trim().is_empty()).cloned().collect();
        Ok(Self {
            features: named(&all.named_expanses),
            seas: named(&all.seas),
            lakes: named(&all.lakes),
            stock: all.names.to_vec(),
            lands: all.lands.to_vec(),
            chronicle: all.chronicle.to_vec(),
        })
    }
}

/// Each source's plain list of names.
pub(crate) fn name_lists(sources: Vec<&Contents>) -> Result<Vec<Vec<String>>> {
    Ok(sources.into_iter().map(|source| source.names.to_vec()).filter(|list| !list.is_empty()).collect())
}

/// The names that tables give by key. A later table wins.
pub(crate) type KeyedNames = BTreeMap<String, String>;

pub(crate) fn keyed_names(sources: Vec<&Contents>) -> Result<KeyedNames> {
    Ok(Contents::gather(&sources).keyed_names.iter().cloned().collect())
}
