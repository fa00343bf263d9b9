//! The groups that hand work makes without being told to: for what fits no other, and for a key that it names.

use std::collections::BTreeMap;

use marchland_package::Kind;
use marchland_recipe::tables::{Edit, HandWork};

use super::Bench;
use super::lookup::Absence;
use super::script::Task;
use crate::group::Knot;
use crate::ledger::{Entry, Origin};
use crate::name::keys::stem;

impl Bench<'_> {
    /// A group that an entry names and the cut lacks is parted from its heir, which has the homes of both.
    pub(super) fn keep_groups(&mut self, task: &Task) {
        let dissolved =
            if let HandWork::Edit(Edit::Dissolve(group, _)) = task.work { group.get_ref().as_str() } else { "" };
        for absence in self.absences(task) {
            let Absence::Dormant(entry) = absence else { continue };
            let is_of_a_cut = !entry.is_location() && matches!(entry.origin, Origin::Cut | Origin::Unknown);
            if is_of_a_cut && entry.key != dissolved && self.by_key(&entry.key).is_none() && !task.work.reshapes() {
                self.part_from_its_heir(entry);
            }
        }
    }

    fn part_from_its_heir(&mut self, entry: &Entry) -> Option<()> {
        let (heir, grid) = (self.holder_of(entry)?, &self.base.canvas.grid);
        let home = |entry: &Entry| Some(grid.position(entry.home?.point(grid)?));
        let heirs_row = self.base.ledger.rows_of(&self.tree[heir].key).next();
        let heirs_row = heirs_row.filter(|row| row.origin != Origin::Given && row.is_water == entry.is_water)?;
        let group = self.tree.divide(heir, home(heirs_row)?, home(entry)?)?;
        self.tree.christen(group, entry.key.clone(), entry.name.clone());
        // The heir may have been given the very name.
        if entry.name.is_empty() || entry.name == self.tree[heir].name {
            self.tree[group].namesake = self.chief(group);
        }
        self.indexes.groups.take();
        Some(())
    }

    /// The location that a group is best known by.
    pub(super) fn chief(&self, group: Knot) -> Option<u32> {
        self.tree.labels(group).into_iter().max_by_key(|&label| (self.roster[label].people, std::cmp::Reverse(label)))
    }

    /// Names the groups that have just been made after their chief locations. One takes the key that such a group had
    /// before, if that was made for one of its locations.
    pub(super) fn christen_groups(&mut self) {
        let base = self.base;
        for group in std::mem::take(&mut self.tree.nameless) {
            let (Some(chief), Some(level)) = (self.chief(group), self.tree.level(group.height)) else { continue };
            let former = self.former_groups.get_or_init(|| {
                let rows = base.ledger.entries().iter().filter(|it| !it.is_location() && it.origin == Origin::Edit);
                rows.fold(BTreeMap::new(), |mut index, entry| {
                    index.entry(entry.mark.as_str()).or_insert_with(Vec::new).push(entry);
                    index
                })
            });
            let rows =
                self.tree.labels(group).into_iter().filter_map(|label| former.get(&*self.roster[label].key)).flatten();
            let is_free = |key: &str| self.by_key(key).is_none() && !base.plan.keys.own_keys.contains_key(key);
            let old = rows.filter(|entry| entry.level == level && is_free(&entry.key)).min_by_key(|entry| entry.turn);

            let name = self.roster[chief].name.to_string();
            let country = &base.namer.world.sites[self.roster[chief].root].country_code;
            let is_barred = |key: &str| base.plan.keys.own_keys.contains_key(key);
            let new = || self.draft.new_key(&stem(&format!("{name} {level}")), &[country], is_barred);
            let key = old.map(|entry| entry.key.clone()).unwrap_or_else(new);
            self.tree.christen(group, key, name);
            self.tree[group].namesake = Some(chief);
            self.indexes.groups.take();
            self.record_group(group, Origin::Edit);
        }
    }

    /// Unless the ledger has it.
    pub(super) fn record_group(&mut self, group: Knot, origin: Origin) {
        let branch = &self.tree[group];
        let Some(chief) = self.chief(group).filter(|_| !self.base.ledger.has_key(&branch.key)) else { return };
        self.record(Entry {
            key: branch.key.clone(),
            level: self.tree.level(group.height).unwrap_or_default().into(),
            is_water: branch.kind != Kind::Land,
            origin,
            name: branch.name.clone(),
            mark: self.roster[chief].key.to_string(),
            ..self.row_at(chief)
        });
    }
}
