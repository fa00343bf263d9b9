//! The difference that one edit makes to a partition.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use marchland_geo::{Extent, Grid, Pixel, Point, Runs, contacts, extents, parallel};
use marchland_recipe::Result;
use serde::{Deserialize, Serialize};

use crate::cut::{Board, Partition, Pin, Plot, Settled};
use crate::tally::{commonest, tally};

/// A row, some of its columns, and their new label.
type Stroke = (u32, Range<u32>, u32);
/// Labels, each with the length of the border that is shared with it.
type Neighbours = Vec<(u32, f64)>;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Patch {
    image: Vec<Stroke>,
    /// Those that have changed or are new, by label.
    plots: Vec<(u32, Plot)>,
    /// Those that are new.
    places: Vec<(Pin, Point)>,
    regions: Option<RegionPatch>,
    /// In order of their labels.
    pub changes: Vec<Change>,
    /// The rows of the exact raster in which those lie.
    pub rows: Range<u32>,
    /// For each of the step's settlers, if it has any.
    pub settled: Vec<Settled>,
}

/// A label that has won or lost ground.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Change {
    pub label: u32,
    /// On the exact raster, afterwards.
    pub extent: Extent,
    /// The labels that it has won most from, and lost most to; 0 for none.
    pub giver: u32,
    pub taker: u32,
    neighbours: Neighbours,
}

#[derive(Debug, Serialize, Deserialize)]
struct RegionPatch {
    lattice: Vec<Stroke>,
    extents: Vec<Extent>,
    values: Vec<f64>,
    names: Vec<String>,
}

impl Patch {
    pub(super) fn between(before: &Partition, after: Partition, settled: Vec<Settled>, grid: &Grid) -> Self {
        let image = strokes(&before.ids, &after.ids);
        let lattice = before.regions.as_ref().map(|_| strokes(before.exact(grid).1, after.exact(grid).1));
        let (changes, rows) = changes(lattice.as_ref().unwrap_or(&image), before.exact(grid).1, &after, grid);
        let places = after.register.places[before.register.places.len()..].to_vec();
        let plots = (0..).zip(after.plots).filter(|(label, plot)| before.plots.get(*label as usize) != Some(plot));
        let regions = lattice.zip(after.regions).map(|(lattice, after)| RegionPatch {
            lattice,
            extents: after.lattice.extents,
            values: after.values,
            names: after.names,
        });
        Self { image, plots: plots.collect(), places, regions, changes, rows, settled }
    }

    /// Whether it changes a pixel of the exact raster.
    pub(super) fn repaints(&self, [x, y]: Pixel) -> bool {
        let strokes = self.regions.as_ref().map_or(&self.image, |regions| &regions.lattice);
        strokes.iter().any(|(row, xs, _)| *row == y && xs.contains(&x))
    }

    /// Whether the wish was true already.
    pub fn is_idle(&self) -> bool {
        self.changes.is_empty() && self.plots.is_empty()
    }
}

/// With their rows. `strokes` lead from `before` to the exact raster of `after`.
fn changes(strokes: &[Stroke], before: &Runs<u32>, after: &Partition, grid: &Grid) -> (Vec<Change>, Range<u32>) {
    let mut transfers = BTreeMap::new();
    for (y, xs, new) in strokes {
        *transfers.entry((before.get([xs.start, *y]), *new)).or_insert(0.0) += xs.len() as f64;
    }
    let mut parties: BTreeMap<u32, [Vec<(u32, f64)>; 2]> = BTreeMap::new();
    for ((old, new), pixels) in transfers {
        parties.entry(new).or_default()[0].push((old, pixels));
        parties.entry(old).or_default()[1].push((new, pixels));
    }
    parties.remove(&0);

    let (grid, labels) = after.exact(grid);
    let mut is_changed = vec![false; after.plots.len()];
    for &label in parties.keys() {
        is_changed[label as usize] = true;
    }
    let rows = parallel::each(labels.rows(), |row| row.iter().any(|(_, label)| is_changed[label as usize]));
    let [first, last] =
        [rows.iter().position(|&it| it), rows.iter().rposition(|&it| it)].map(|y| y.unwrap_or(0) as u32);
    let band = labels.only_rows(first.saturating_sub(1)..grid.height.min(last + 2));
    let (extents, contacts) = (extents(&band, after.plots.len(), grid), contacts(&band, grid));
    let mut neighbours: BTreeMap<u32, Neighbours> = BTreeMap::new();
    for contact in contacts.iter().filter(|contact| contact.a != 0) {
        for (own, other) in [(contact.a, contact.b), (contact.b, contact.a)] {
            if is_changed[own as usize] {
                neighbours.entry(own).or_default().push((other, contact.km));
            }
        }
    }
    let change = |(label, parties): (u32, [Vec<(u32, f64)>; 2])| {
        let [giver, taker] = parties.map(|list| commonest(list).unwrap_or(0));
        let neighbours = neighbours.remove(&label).unwrap_or_default();
        Change { label, extent: extents[label as usize], giver, taker, neighbours }
    };
    (parties.into_iter().map(change).collect(), first..last + 1)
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
    neighbours: Vec<Neighbours>,
}

impl Revision {
    pub fn of(board: &Board) -> Self {
        let partition = board.to_partition();
        let mut neighbours = vec![Vec::new(); partition.plots.len()];
        for border in board.borders() {
            let [a, b] = border.ends.map(|id| id.label());
            neighbours[a as usize].push((b, border.km));
            neighbours[b as usize].push((a, border.km));
        }
        Self { is_changed: vec![false; partition.plots.len()], neighbours, partition }
    }

    pub fn is_changed(&self, label: u32) -> bool {
        self.is_changed[label as usize]
    }

    pub fn is_edited(&self) -> bool {
        self.is_changed.contains(&true)
    }

    pub fn neighbours(&self, label: u32) -> &[(u32, f64)] {
        &self.neighbours[label as usize]
    }

    pub fn apply(&mut self, patch: &Patch) {
        let Self { partition, is_changed, neighbours } = self;
        partition.register.places.extend_from_slice(&patch.places);
        for &(label, plot) in &patch.plots {
            match partition.plots.get_mut(label as usize) {
                Some(old) => *old = plot,
                None => partition.plots.push(plot),
            }
        }
        paint(&mut partition.ids, &patch.image);
        if let Some((regions, patch)) = partition.regions.as_mut().zip(patch.regions.as_ref()) {
            paint(Arc::make_mut(&mut regions.lattice.ids), &patch.lattice);
            regions.lattice.extents.clone_from(&patch.extents);
            regions.values.clone_from(&patch.values);
            regions.names.clone_from(&patch.names);
        }

        is_changed.resize(partition.plots.len(), true);
        let reshaped = patch.changes.iter().map(|change| change.label);
        for label in reshaped.chain(patch.plots.iter().map(|&(label, _)| label)) {
            is_changed[label as usize] = true;
        }
        neighbours.resize(partition.plots.len(), Vec::new());
        for change in &patch.changes {
            for (old, _) in std::mem::take(&mut neighbours[change.label as usize]) {
                neighbours[old as usize].retain(|&(other, _)| other != change.label);
            }
            for &(other, km) in &change.neighbours {
                tally(&mut neighbours[other as usize], change.label, km);
            }
            neighbours[change.label as usize].clone_from(&change.neighbours);
        }
    }

    /// The finished board. `original` is the one that this is a revision of.
    pub fn finish(&self, original: &Board) -> Result<Board> {
        Ok(original.edited(&self.partition, &self.is_changed))
    }
}
