//! The edits of groups.

use marchland_package::Kind;
use marchland_recipe::Error;
use marchland_recipe::tables::Reference;

use super::Bench;
use super::lookup::{Absence, Sort};
use super::script::Task;
use crate::group::Knot;
use crate::ledger::Origin;

type Members<'r> = Vec<(Knot, &'r Reference)>;

impl Bench<'_> {
    pub(super) fn move_members(&mut self, task: &Task, members: &[Reference], group: &Reference) {
        let members = self.find_members(task, members);
        let height = members.first().map(|(member, _)| member.height + 1);
        let Some(group) = self.find_group(task, group, height) else { return };
        for member in self.those_that_fit(task, members, group.height, self.tree[group].kind) {
            self.tree.move_by_hand(member, group);
        }
    }

    /// To form a group that is there already names it and adds to it.
    pub(super) fn form_group(&mut self, task: &Task, key: &str, name: &str, members: &[Reference]) {
        let members = self.find_members(task, members);
        let Some(&(first, _)) = members.first() else { return };
        let (height, old) = (first.height + 1, self.by_key(key));
        let is_elsewhere = |level: &str| self.tree.level(height).is_some_and(|own| own != level);
        if old.is_some_and(|old| old.height != height)
            || self.base.ledger.rows_of(key).any(|it| is_elsewhere(&it.level))
        {
            let error =
                Error::new(format!("the key `{key}` has been given to a location, or to a group of another level"));
            return self.verdicts.refuse(task, error.hint("choose another key"));
        }
        let members = self.those_that_fit(task, members, height, self.tree[old.unwrap_or(first)].kind);
        let Some(&first) = members.first() else { return };
        let group = old.unwrap_or_else(|| self.tree.form(first, key, name));
        for member in members {
            self.tree.move_by_hand(member, group);
        }
        self.rename_group(group, name);
        if old.is_none() {
            self.record_group(group, Origin::Given);
        }
    }

    /// A group that the cut no longer has is dissolved already.
    pub(super) fn dissolve_group(&mut self, task: &Task, reference: &Reference, heir: Option<&Reference>) {
        if matches!(self.look_up(task, reference.get_ref(), Sort::Group(None)), Err(Absence::Dormant(_))) {
            return;
        }
        let Some(group) = self.find_group(task, reference, None) else { return };
        let Some(heir) = heir else {
            if let Err(error) = self.tree.dissolve(group, &self.revision) {
                self.verdicts.miss(task, error);
            }
            return;
        };
        let Some(heir) = self.find_group(task, heir, Some(group.height)) else { return };
        if heir == group || heir.height != group.height {
            return self.verdicts.refuse(task, Error::new("a group is dissolved into another of its own level"));
        }
        let members = self.tree.members(group).into_iter().map(|member| (member, reference)).collect();
        for member in self.those_that_fit(task, members, heir.height, self.tree[heir].kind) {
            self.tree.move_by_hand(member, heir);
        }
    }

    pub(super) fn rename_group(&mut self, group: Knot, name: &str) {
        self.tree[group].name = name.into();
        self.tree[group].namesake = None;
        self.renamed.insert(group);
        self.indexes.groups.take();
    }

    fn find_members<'r>(&mut self, task: &Task, members: &'r [Reference]) -> Members<'r> {
        members.iter().filter_map(|member| Some((self.find_standing(task, member)?.knot, member))).collect()
    }

    /// A point means the group that holds it, at `height` or else at the lowest level.
    fn find_group(&mut self, task: &Task, reference: &Reference, height: Option<usize>) -> Option<Knot> {
        let knot = self.find(task, reference, Sort::Group(height))?.knot;
        let group = if knot.height == 0 { self.tree.ancestor(knot, height.unwrap_or(1)) } else { Some(knot) };
        if group.is_none() {
            self.verdicts.refuse(task, Error::new("the map has no such level of groups").at(reference.span()));
        }
        group
    }

    fn those_that_fit(&mut self, task: &Task, members: Members, height: usize, kind: Kind) -> Vec<Knot> {
        let mut fitting = Vec::new();
        for (member, reference) in members {
            match self.tree.check_fit(member, reference.get_ref(), height, kind) {
                Ok(()) => fitting.push(member),
                Err(error) => self.verdicts.miss(task, error.at(reference.span())),
            }
        }
        fitting
    }
}
