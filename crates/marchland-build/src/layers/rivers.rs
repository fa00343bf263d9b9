//! Rivers as chains of pixels. They are joined by their sides, or the flood would slip through their corners.

use marchland_geo::Grid;
use marchland_geo::draw::Window;
use marchland_map::River;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::sources::RiverLine;

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RiverSettings {
    /// The highest rank that each size class takes, from size 1 up.
    ranks: Vec<f64>,
}

impl RiverSettings {
    /// A package keeps a river's size in a byte.
    pub(super) fn check(&self) -> Result<()> {
        if self.ranks.len() > usize::from(u8::MAX) {
            let message = format!("`rivers.ranks` has {} sizes, which is past the limit of 255", self.ranks.len());
            return Err(Error::new(message).hint("three or four are usual"));
        }
        Ok(())
    }
}

/// The rivers on the map, from the smallest size up. One with no rank has size 1.
pub(super) fn trace(lines: Vec<&RiverLine>, grid: &Grid, settings: &RiverSettings) -> Vec<River> {
    let window = Window::of(grid);
    let trace_one = |line: &RiverLine| {
        let size = line.rank.map_or(1, |rank| settings.ranks.iter().filter(|&&highest| rank <= highest).count() as u8);
        let chains = if size == 0 { Vec::new() } else { window.line(&line.points) };
        chains.into_iter().map(|pixels| River { name: line.name.clone(), size, pixels }).collect::<Vec<_>>()
    };
    let mut rivers: Vec<River> = lines.into_par_iter().flat_map_iter(trace_one).collect();
    rivers.sort_by_key(|river| river.size);
    rivers
}
