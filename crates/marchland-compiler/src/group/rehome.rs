//! Finding a group for what has none, or no longer fits its own.

use std::collections::{BTreeMap, BTreeSet};

use marchland_geo::{Position, chord_km};
use marchland_package::Kind;
use marchland_recipe::{Error, Result};

use super::members::Guides;
use super::tree::{Branch, Knot, Tree};
use crate::edit::Revision;
use crate::tally::commonest;

/// What all the members of a group have in common.
pub(super) type Bond = (Kind, Guides, Option<u64>);

impl Tree<'_> {
    pub(super) fn bond(&self, knot: Knot, height: usize) -> Bond {
        let (level, branch) = (self.levels[height - 1], &self[knot]);
        (branch.kind, branch.guides.binding(level), level.by.map(|guide| branch.guides.get(guide)))
    }

    /// What lies beside some knots at a height, once for each border, with its length.
    fn beside(&self, knots: &[Knot], height: usize, revision: &Revision) -> Vec<(Knot, f64)> {
        let labels = knots.iter().flat_map(|&knot| self.labels(knot));
        let borders = labels.flat_map(|label| revision.neighbours(label));
        let is_known = |&&(label, _): &&(u32, f64)| (label as usize) < self.tiers[0].len();
        borders
            .filter(is_known)
            .filter_map(|&(label, km)| Some((self.ancestor(Knot::location(label), height)?, km)))
            .collect()
    }

    /// The nearest location in some group that is wanted, and how far it is.
    fn nearest(&self, to: Position, is_wanted: impl Fn(Knot) -> bool) -> Option<(Knot, f64)> {
        let leaves = (0..self.tiers[0].len() as u32).map(Knot::location).filter(|&leaf| self[leaf].parent.is_some());
        let distances =
            leaves.filter(|&leaf| is_wanted(leaf)).map(|leaf| (leaf, chord_km(to, self.centres[leaf.index as usize])));
        distances.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Adds a new location. It joins the group of the one that it was a part of, or of its neighbours, or else the
    /// lowest group in whose reach it is.
    pub fn lodge(&mut self, label: u32, kind: Kind, centre: Position, whole: u32, revision: &Revision) {
        let (leaf, count) = (Knot::location(label), self.tiers[0].len().max(label as usize + 1));
        self.tiers[0].resize(count, Branch::default());
        self.centres.resize(count, centre);
        self.centres[label as usize] = centre;
        self[leaf].kind = kind;

        let is_like = |other: Knot| self[other].kind == kind && self[other].parent.is_some();
        let neighbours = self.beside(&[leaf], 0, revision).into_iter().filter(|&(other, _)| is_like(other));
        let touching = Some(Knot::location(whole)).filter(|&whole| is_like(whole)).or_else(|| commonest(neighbours));
        let model = touching.map(|other| (other, 0.0)).or_else(|| self.nearest(centre, is_like));
        self[leaf].guides = model.map_or(Guides::default(), |(other, _)| self[other].guides);

        self[leaf].is_pinned = touching.is_some_and(|other| other.index == whole && self[other].is_pinned);

        let mut chain = vec![leaf];
        for height in 1..self.tiers.len() {
            let is_in_reach = |km: f64| km <= self.reach_km[height - 1] || self.levels[height - 1].by.is_some();
            let old = model.filter(|&(_, km)| is_in_reach(km)).and_then(|(other, _)| self.ancestor(other, height));
            let group = old.unwrap_or_else(|| self.offshoot(chain[height - 1]));
            self.attach(chain[height - 1], group);
            chain.push(group);
            if old.is_some() {
                break;
            }
        }
    }

    fn offshoot(&mut self, member: Knot) -> Knot {
        let group = self.sprout(member);
        self[group].is_offshoot = true;
        self.nameless.push(group);
        group
    }

    /// Some locations have another kind or other guides. Each that now breaks a level's `within` leaves its group,
    /// unless the whole group has changed alike.
    pub fn rehome(&mut self, labels: impl IntoIterator<Item = u32>, revision: &Revision) {
        let mut changed: BTreeSet<Knot> = labels.into_iter().map(Knot::location).collect();
        for height in 1..self.tiers.len() {
            let mut misfits: BTreeMap<Knot, BTreeMap<Bond, Vec<Knot>>> = BTreeMap::new();
            for knot in std::mem::take(&mut changed) {
                let Some(group) = self.parent(knot) else { continue };
                if self.bond(knot, height) != self.bond(group, height) {
                    misfits.entry(group).or_default().entry(self.bond(knot, height)).or_default().push(knot);
                }
            }
            for (group, sets) in misfits {
                let mut sets: Vec<Vec<Knot>> = sets.into_values().collect();
                // The largest comes last, and keeps the group if nothing else is left in it.
                sets.sort_by_key(Vec::len);
                for set in sets {
                    changed.extend(self.leave(group, set, revision));
                }
            }
        }
    }

    /// Returns the groups that have been made or changed for the set.
    fn leave(&mut self, group: Knot, mut set: Vec<Knot>, revision: &Revision) -> Vec<Knot> {
        // What an edit has put here neither leaves nor holds the group back.
        let (model, is_whole) = (set[0], set.len() == self[group].members.len());
        set.retain(|&member| !self[member].is_pinned);
        let free = self.members(group).into_iter().filter(|&member| !self[member].is_pinned).count();
        let is_all = is_whole || free > 0 && set.len() == free;
        let is_by_guide = self.levels[group.height - 1].by.is_some();
        let may_merge = (self[group].is_offshoot || is_by_guide) && !set.is_empty();
        if is_all && !(may_merge && self.refuge(&set, revision).is_some()) {
            self[group].kind = self[model].kind;
            self[group].guides = self[model].guides;
            return vec![group];
        }
        let mut made = Vec::new();
        for part in self.connected(set, revision) {
            let home = self.refuge(&part, revision).unwrap_or_else(|| {
                made.push(self.offshoot(part[0]));
                made[made.len() - 1]
            });
            for member in part {
                self.attach(member, home);
            }
        }
        made
    }

    /// A group that some members fit and have room in, if they are too few to be one themselves.
    fn refuge(&self, members: &[Knot], revision: &Revision) -> Option<Knot> {
        let height = members[0].height + 1;
        let (level, bond) = (self.levels[height - 1], self.bond(members[0], height));
        if level.by.is_some() {
            return self.groups().find(|&group| group.height == height && self.bond(group, height) == bond);
        }
        let has_room = |group: Knot| self[group].members.len() + members.len() <= level.most as usize;
        let beside = self.beside(members, height, revision).into_iter();
        let fitting = beside.filter(|&(group, _)| self.bond(group, height) == bond && has_room(group));
        commonest(fitting).filter(|_| members.len() < level.least as usize)
    }

    /// Some knots of one height, in the parts that touch.
    fn connected(&self, knots: Vec<Knot>, revision: &Revision) -> Vec<Vec<Knot>> {
        let mut left: BTreeSet<Knot> = knots.into_iter().collect();
        let mut parts = Vec::new();
        while let Some(first) = left.pop_first() {
            let (mut part, mut searched) = (vec![first], 0);
            while let Some(&knot) = part.get(searched) {
                let beside = self.beside(&[knot], knot.height, revision).into_iter().map(|(other, _)| other);
                part.extend(beside.filter(|other| left.remove(other)));
                searched += 1;
            }
            parts.push(part);
        }
        parts
    }

    /// Makes a new group of those members that are nearer to `home` than to the group's own, unless that is all or none.
    pub fn divide(&mut self, group: Knot, own_home: Position, home: Position) -> Option<Knot> {
        let km = |member: Knot, to: Position| {
            self.labels(member).into_iter().map(|label| chord_km(self.centres[label as usize], to).to_bits()).min()
        };
        let is_leaving = |&member: &Knot| !self[member].is_pinned && km(member, home) < km(member, own_home);
        let leaving: Vec<Knot> = self.members(group).into_iter().filter(is_leaving).collect();
        if leaving.is_empty() || leaving.len() == self[group].members.len() {
            return None;
        }
        let new = self.sprout(leaving[0]);
        for member in leaving {
            self.attach(member, new);
        }
        Some(new)
    }

    /// Gives each member of a group to the one beside it, for choice one of its own owner and under the same parent.
    pub fn dissolve(&mut self, group: Knot, revision: &Revision) -> Result<()> {
        let height = group.height;
        while let Some(&first) = self.members(group).first() {
            let is_other = |other: Knot| other != group && self[other].kind == self[group].kind;
            let best_beside = |member: Knot| {
                let beside: Vec<_> =
                    self.beside(&[member], height, revision).into_iter().filter(|it| is_other(it.0)).collect();
                let rank = |other: Knot| {
                    (self.bond(other, height) == self.bond(member, height), self.parent(other) == self.parent(group))
                };
                let best = beside.iter().map(|&(other, _)| rank(other)).max()?;
                Some((member, commonest(beside.into_iter().filter(|&(other, _)| rank(other) == best))?))
            };
            let mut moves: Vec<(Knot, Knot)> = self.members(group).into_iter().filter_map(best_beside).collect();
            if moves.is_empty() {
                let centre = self.centres[self.labels(first)[0] as usize];
                let nearest = self.nearest(centre, |leaf| self.ancestor(leaf, height).is_some_and(is_other));
                let heir = nearest.and_then(|(leaf, _)| self.ancestor(leaf, height));
                moves.push((first, heir.ok_or_else(|| Error::new("there is no other group to take its members"))?));
            }
            for (member, heir) in moves {
                self.move_by_hand(member, heir);
            }
        }
        Ok(())
    }
}
