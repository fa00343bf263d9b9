//! What the merge knows of its regions beyond their pixels, and how that follows an edit.

use std::sync::Arc;

use marchland_geo::{Grid, Runs};
use serde::{Deserialize, Serialize};

use super::lattice::Lattice;
use super::sea::Sea;
use super::shards::onto_lattice;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Regions {
    pub lattice: Lattice,
    /// Until the regions are formed, what each unit is worth by its source's own measure.
    pub unit_values: Arc<Vec<f64>>,
    /// By id, after a blank. The values have a mean of 1. A region that an edit has made has no name yet.
    pub values: Vec<f64>,
    pub names: Vec<String>,
    /// None until the regions are formed.
    pub sea: Option<Arc<Sea>>,
}

impl Regions {
    /// Takes new labels, all below `count`. Land takes its value with it. Returns the old labels.
    pub fn redraw(&mut self, ids: Runs<u32>, count: usize) -> Runs<u32> {
        let (old, mut values) = (&self.lattice, vec![0.0; count]);
        for y in 0..old.grid.height {
            for (xs, was, is) in old.ids.row(y).zip(ids.row(y)).filter(|&(_, was, is)| was != 0 && is != 0) {
                values[is as usize] +=
                    self.values[was as usize] * old.grid.run_km2(y, xs) / old.extents[was as usize].km2;
            }
        }
        self.names.resize(count, String::new());
        self.values = values;
        let new = old.with(ids, count);
        Arc::unwrap_or_clone(std::mem::replace(&mut self.lattice, new).ids)
    }

    /// The lattice's labels, with one region divided as `halves`, an image on `grid` of labels below `count`, divides it.
    pub fn divided(&self, id: u32, halves: &Runs<u32>, count: usize, grid: &Grid) -> Runs<u32> {
        let owners: Vec<u32> = (0..count).map(|label| if label == 0 { 0 } else { id }).collect();
        let first = self.lattice.extents.len() as u32;
        onto_lattice(halves, &owners, &self.lattice, grid).map(|label| label.checked_sub(first).unwrap_or(label))
    }

    /// The regions that still have land, and the old id of each, after 0. None if no edit has left a gap in their
    /// numbers or moved the mean of their values.
    pub fn compacted(&self) -> Option<(Self, Vec<usize>)> {
        let extents = &self.lattice.extents[1..];
        let is_balanced =
            self.values.is_empty() || (self.values.iter().sum::<f64>() - extents.len() as f64).abs() < 1e-6;
        if is_balanced && extents.iter().all(|extent| extent.pixels > 0) {
            return None;
        }
        let mut lattice = self.lattice.clone();
        let kept = lattice.compact();
        let mean = self.values.iter().sum::<f64>() / (kept.len() - 1).max(1) as f64;
        let (values, names) = kept.iter().map(|&id| (self.values[id] / mean, self.names[id].clone())).unzip();
        Some((Self { lattice, values, names, unit_values: Arc::default(), sea: self.sea.clone() }, kept))
    }
}
