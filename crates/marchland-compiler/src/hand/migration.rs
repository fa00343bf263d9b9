//! Keeping a map as it was when its ledger had format 1.
//!
//! Entries were then made list by list, a split or a place could be of any size, and groups were formed after all of
//! them. The entries of that time keep their order for good. They keep their shapes for as long as the cut is the same,
//! and the groups stay for as long as the cut's own would be.

use marchland_geo::hash::HashRng;
use marchland_recipe::tables::{Edit, HandWork};

use super::script::Task;
use super::{Base, Bench};
use crate::group::{Knot, Tree};
use crate::ids::LocationId;
use crate::ledger::{Deed, Deeds, Entry, Origin};

pub(super) fn turn_in_format_1(work: HandWork) -> u8 {
    match work {
        HandWork::Place(_) => 0,
        _ if work.reshapes() => 1,
        HandWork::Edit(Edit::Rename(..)) => 2,
        HandWork::Override(_) => 3,
        HandWork::Edit(_) => 4,
    }
}

/// The fingerprints of the cut and of its groups, if they are those of the migration. The ledger has each as a deed.
pub(super) struct Migration {
    cut: Option<u64>,
    groups: Option<u64>,
}

impl Migration {
    pub fn find(base: &Base, tree: &Tree) -> Self {
        let ledger = base.ledger;
        let is_migrated = ledger.entries().first().is_some_and(|entry| entry.origin == Origin::Unknown);
        if !is_migrated || ledger.is_migrated() && !has_the_ledgers_seeds(base) {
            return Self { cut: None, groups: None };
        }
        let sizes = base.tokens.ids().map(|id| base.board.extent(id).pixels);
        let cut = sizes.fold(HashRng::new(0, "cut"), HashRng::with);
        let members = tree.groups().flat_map(|group| tree.members(group)).map(|member| u64::from(member.index));
        let groups = members.fold(cut, HashRng::with);
        let [cut, groups] = [cut, groups].map(|hash| Some(hash.bits()).filter(|&bits| ledger.deed(bits).is_some()));
        Self { cut, groups }
    }

    pub fn keeps_shape_of(&self, task: &Task) -> bool {
        task.is_migrated && self.cut.is_some()
    }

    pub fn deeds(&self) -> Deeds {
        let deed = Deed { is_migrated: true, ..Deed::default() };
        self.cut.into_iter().chain(self.groups).map(|fingerprint| (fingerprint, deed.clone())).collect()
    }
}

/// Whether most of the land that has no city grew from just the seeds that its keys' homes are.
fn has_the_ledgers_seeds(base: &Base) -> bool {
    let board = base.board;
    let free = base.tokens.ids().filter(|&id| board.plot(id).is_land() && !board.plot(id).is_fixed());
    let is_as_it_was = |&id: &LocationId| {
        let home = base.ledger.rows_of(&base.keyed.identities[id].key).next().and_then(|entry| entry.home);
        home.and_then(|home| board.exact().0.pixel_at(home.point(&board.grid)?)) == Some(board.seed(id))
    };
    2 * free.clone().filter(is_as_it_was).count() >= free.count()
}

impl Bench<'_> {
    /// Puts a location in the groups that it had, and makes those of them that the cut lacks.
    pub(super) fn restore_groups(&mut self, label: u32) {
        if self.migration.groups.is_none() {
            return;
        }
        let ledger = self.base.ledger;
        let (mut member, mut key) = (Knot::location(label), self.roster[label].key.to_string());
        while let Some(parent) = ledger.rows_of(&key).next().map(|entry| &entry.parent) {
            let level = ledger.rows_of(parent).next().map(|entry| entry.level.as_str());
            if level.is_none() || level != self.tree.level(member.height + 1) {
                return;
            }
            let group = self.tree.by_key(parent).unwrap_or_else(|| {
                let group = self.tree.form(member, parent, &self.roster[label].name);
                self.tree[group].namesake = Some(label);
                group
            });
            self.tree.attach(member, group);
            (member, key) = (group, parent.clone());
        }
    }

    /// To an edit of that time, a key meant whatever held its home.
    pub(super) fn as_in_format_1(&self, task: &Task, entry: &Entry) -> Option<Knot> {
        let is_meant = self.migration.keeps_shape_of(task) && task.work.reshapes() && !entry.parent.is_empty();
        self.holder_of(entry).filter(|_| is_meant && entry.is_location())
    }

    /// What an entry of that time touches is in the right group already.
    pub(super) fn keep_groups_of(&mut self, task: &Task, labels: impl IntoIterator<Item = u32>) {
        for label in labels.into_iter().filter(|_| task.is_migrated && self.migration.groups.is_some()) {
            self.tree[Knot::location(label)].is_pinned = true;
        }
    }
}
