//! Two builds of a map side by side. One split shifts most ids, so it is keys that tell which locations are the same.

use std::collections::HashMap;

use marchland_geo::{Row, Runs, parallel};
use marchland_package::{Column, Location, Package};

use super::columns;

/// The heir of a location that is not in the new build.
pub(super) const GONE: u32 = u32::MAX;

/// A pixel that has gone from one location to another, both by their new ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Transfer {
    pub from: u32,
    pub to: u32,
}

pub(super) struct Comparison<'a> {
    pub old: &'a Package,
    pub new: &'a Package,
    /// By new id, the old one; 0 for a new location.
    pub origins: Vec<u32>,
    /// By old id, the new one, or [`GONE`].
    pub heirs: Vec<u32>,
    /// The new ids whose records are new or differ in more than the id, in order.
    pub rewritten: Vec<u32>,
    /// None if the grids differ.
    pub transfers: Option<Runs<Option<Transfer>>>,
    /// By new id, whether a location has won or lost a pixel. On another grid, all have.
    pub is_reshaped: Vec<bool>,
}

impl<'a> Comparison<'a> {
    /// Every id in the old image must be a location's.
    pub fn new(old: &'a Package, old_ids: &Runs<u32>, new: &'a Package, new_ids: &Runs<u32>) -> Self {
        let [old_rows, new_rows] = [old, new].map(|package| &package.map.locations);
        let matches = match_by_key(old_rows, new_rows, |location| &location.key);
        let mut origins = vec![0; new_rows.len() + 1];
        let mut heirs = vec![GONE; old_rows.len() + 1];
        heirs[0] = 0;
        for (id, old_row) in (1..).zip(&matches) {
            if let Some(old_row) = old_row {
                origins[id as usize] = *old_row as u32 + 1;
                heirs[old_row + 1] = id;
            }
        }

        let columns: Vec<_> = columns::fixed().collect();
        let is_rewritten = |&id: &u32| {
            let row = id as usize - 1;
            matches[row].is_none_or(|old_row| !is_same_record(&columns, &old_rows[old_row], &new_rows[row]))
        };
        let is_same_grid = old.map.manifest.grid == new.map.manifest.grid && old_ids.size() == new_ids.size();
        let (rewritten, transfers) = parallel::join(
            || (1..=new_rows.len() as u32).filter(is_rewritten).collect(),
            || is_same_grid.then(|| transfers(old_ids, new_ids, &heirs)),
        );

        let mut is_reshaped = vec![transfers.is_none(); origins.len()];
        for Transfer { from, to } in transfers.iter().flat_map(Runs::iter).filter_map(|(_, _, transfer)| transfer) {
            for id in [from, to] {
                if let Some(flag) = is_reshaped.get_mut(id as usize) {
                    *flag = true;
                }
            }
        }
        Self { old, new, origins, heirs, rewritten, transfers, is_reshaped }
    }

    /// The record that a location of the new build had in the old.
    pub fn origin(&self, id: u32) -> Option<&'a Location> {
        self.old.map.location(self.origins[id as usize])
    }

    /// Each location of the new build, with its id as the image has it.
    pub fn locations(&self) -> impl Iterator<Item = (u32, &'a Location)> + use<'a> {
        (1..).zip(&self.new.map.locations)
    }
}

/// For each new row, the old row with its key. No old row is given twice.
pub(super) fn match_by_key<T>(old: &[T], new: &[T], key: impl Fn(&T) -> &str) -> Vec<Option<usize>> {
    // Most rows follow the same row as before, so only the others are looked up.
    const LOOK_AHEAD: usize = 8;
    let mut matches = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    let mut next = 0;
    for (row, found) in new.iter().zip(&mut matches) {
        *found = (next..old.len().min(next + LOOK_AHEAD)).find(|&old_row| key(&old[old_row]) == key(row));
        if let Some(old_row) = *found {
            is_taken[old_row] = true;
            next = old_row + 1;
        }
    }
    let untaken = (0..old.len()).filter(|&old_row| !is_taken[old_row]);
    let mut strays: HashMap<&str, usize> = untaken.map(|old_row| (key(&old[old_row]), old_row)).collect();
    for (row, found) in new.iter().zip(&mut matches) {
        *found = found.or_else(|| strays.remove(key(row)));
    }
    matches
}

fn is_same_record(columns: &[&Column], old: &Location, new: &Location) -> bool {
    columns.iter().all(|column| column.get(old) == column.get(new)) && old.extra == new.extra
}

fn transfers(old: &Runs<u32>, new: &Runs<u32>, heirs: &[u32]) -> Runs<Option<Transfer>> {
    if std::ptr::eq(old, new) && (0..).zip(heirs).all(|(id, &heir)| id == heir) {
        return Runs::filled(new.size(), None);
    }
    Runs::from_fn(new.size(), |y| {
        let (old, new) = (old.row(y), new.row(y));
        let mut row = Row::default();
        let mut runs = old.iter().zip(new.iter());
        if runs.all(|((old_xs, was), (xs, is))| old_xs.end == xs.end && heirs[was as usize] == is) {
            row.push(new.end(), None);
            return row;
        }
        for (xs, was, to) in old.zip(new) {
            let from = heirs[was as usize];
            row.push(xs.end, (from != to).then_some(Transfer { from, to }));
        }
        row
    })
}
