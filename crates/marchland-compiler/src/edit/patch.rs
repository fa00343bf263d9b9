//! The difference that one edit makes to a partition.

use std::ops::Range;

use marchland_geo::{Extent, Runs, parallel};
use marchland_recipe::Result;
use serde::{Deserialize, Serialize};

use crate::cut::{Board, Partition, Pin, Plot};

/// A row, some of its columns, and their new label.
type Stroke = (u32, Range<u32>, u32);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Patch {
    image: Vec<Stroke>,
    /// The labels that have lost pixels.
    losers: Vec<u32>,
    /// Those that have changed or are new, by label.
    plots: Vec<(u32, Plot)>,
    regions: Option<RegionPatch>,
}

#[derive(Debug, Serialize, Deserialize)]
struct RegionPatch {
    lattice: Vec<Stroke>,
    extents: Vec<Extent>,
    values: Vec<f64>,
    names: Vec<String>,
}

impl Patch {
    pub(super) fn between(before: &Partition, after: Partition) -> Self {
        let image = strokes(&before.ids, &after.ids);
        let mut losers: Vec<u32> = image.iter().map(|(y, xs, _)| before.ids.get([xs.start, *y])).collect();
        losers.sort_unstable();
        losers.dedup();
        let plots = (0..).zip(after.plots).filter(|(label, plot)| before.plots.get(*label as usize) != Some(plot));
        let regions = before.regions.as_ref().zip(after.regions).map(|(before, after)| RegionPatch {
            lattice: strokes(&before.lattice.ids, &after.lattice.ids),
            extents: after.lattice.extents,
            values: after.values,
            names: after.names,
        });
        Self { image, losers, plots: plots.collect(), regions }
    }
}

/// Each stroke covers pixels of one old label.
fn strokes(before: &Runs<u32>, after: &Runs<u32>) -> Vec<Stroke> {
    let in_row = |y: usize| {
        let (old, new) = (before.row(y as u32), after.row(y as u32));
        if old == new {
            return Vec::new();
        }
        old.zip(new).filter(|(_, old, new)| old != new).map(|(xs, _, new)| (y as u32, xs, new)).collect()
    };
    parallel::map(before.rows().len(), in_row).concat()
}

fn paint(raster: &mut Runs<u32>, strokes: &[Stroke]) {
    for (y, xs, label) in strokes {
        raster.paint(*y, xs.clone(), *label);
    }
}

/// A board with some edits made on it.
pub(crate) struct Revision {
    pub partition: Partition,
    /// By label.
    is_changed: Vec<bool>,
}

impl Revision {
    pub fn of(board: &Board) -> Self {
        let partition = board.to_partition();
        Self { is_changed: vec![false; partition.plots.len()], partition }
    }

    pub fn apply(&mut self, patch: &Patch) {
        let Self { partition, is_changed } = self;
        for &(label, plot) in &patch.plots {
            match partition.plots.get_mut(label as usize) {
                Some(old) => *old = plot,
                None => partition.plots.push(plot),
            }
        }
        paint(&mut partition.ids, &patch.image);
        if let Some((regions, patch)) = partition.regions.as_mut().zip(patch.regions.as_ref()) {
            paint(&mut regions.lattice.ids, &patch.lattice);
            regions.lattice.extents.clone_from(&patch.extents);
            regions.values.clone_from(&patch.values);
            regions.names.clone_from(&patch.names);
        }

        is_changed.resize(partition.plots.len(), true);
        let winners = patch.image.iter().map(|&(_, _, label)| label);
        for label in winners.chain(patch.losers.iter().copied()).chain(patch.plots.iter().map(|&(label, _)| label)) {
            is_changed[label as usize] = true;
        }
    }

    /// The finished board. `original` is the one that this is a revision of, and `pins` are those that joins have added.
    pub fn finish(&self, original: &Board, pins: &[Pin]) -> Result<Board> {
        Ok(original.edited(&self.partition, &self.is_changed).with_pins(pins))
    }
}
