//! The names that the sources give to expanses, and their stock of spare ones.

use marchland_recipe::Result;
use serde::{Deserialize, Serialize};

use super::{Contents, Expanse};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Gazetteer {
    /// Deserts, ranges, peninsulas and islands.
    pub features: Vec<Expanse>,
    pub seas: Vec<Expanse>,
    pub lakes: Vec<Expanse>,
    /// Names for an invented world.
    pub stock: Vec<String>,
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
        })
    }
}
