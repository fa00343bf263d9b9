//! The groups while hand work changes them. A member moves only when it is told to, so the rest stay as they are.

use marchland_geo::Position;
use marchland_package::{Group, Kind};
use marchland_recipe::tables::Level;
use marchland_recipe::{Error, Result};
use rustc_hash::FxHashMap;

use super::members::{Guides, Member};
use super::names::Headings;
use super::{GroupKeys, Tier};
use crate::ids::{ByLocation, LocationId};
use crate::layers::Layers;

/// A location, by its label, at height 0; or a group, from height 1 up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Knot {
    pub height: usize,
    pub index: u32,
}

impl Knot {
    pub fn location(label: u32) -> Self {
        Self { height: 0, index: label }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Branch {
    /// Both are empty for a location, and for a new group until it is christened.
    pub key: String,
    pub name: String,
    pub kind: Kind,
    pub guides: Guides,
    /// The label of the location whose name a group bears.
    pub namesake: Option<u32>,
    /// An empty group keeps this, and returns there with its next member.
    pub(super) parent: Option<u32>,
    pub(super) members: Vec<u32>,
    /// Whether an edit has put it in its parent, which no rule may then undo.
    pub is_pinned: bool,
    /// Whether it was made only to hold what fitted nowhere else.
    pub(super) is_offshoot: bool,
}

pub(crate) struct Tree<'a> {
    pub(super) levels: Vec<&'a Level>,
    /// For each level, how far over water it looks for a group.
    pub(super) reach_km: Vec<f64>,
    /// By height.
    pub(super) tiers: Vec<Vec<Branch>>,
    /// By label.
    pub(super) centres: Vec<Position>,
    by_key: FxHashMap<String, Knot>,
    /// The groups that have been made since this was last asked, and have no key yet.
    pub nameless: Vec<Knot>,
}

impl<'a> Tree<'a> {
    pub fn new(
        tiers: &[Tier],
        Headings(headings): &Headings,
        keys: &GroupKeys,
        members: &ByLocation<Member>,
        levels: Vec<&'a Level>,
        layers: &Layers,
    ) -> Self {
        let mut tree = Self::of_locations(members, levels, layers);
        for (height, ((Tier(clusters), headings), keys)) in (1..).zip(tiers.iter().zip(headings).zip(&keys.keys)) {
            let mut tier = Vec::with_capacity(clusters.len());
            for (index, ((cluster, heading), key)) in (0..).zip(clusters.iter().zip(headings).zip(keys)) {
                let members: Vec<u32> = cluster.members.iter().map(|&member| member + u32::from(height == 1)).collect();
                for &member in &members {
                    tree.tiers[height - 1][member as usize].parent = Some(index);
                }
                tree.by_key.insert(key.clone(), Knot { height, index });
                tier.push(Branch {
                    key: key.clone(),
                    name: heading.name.clone(),
                    kind: cluster.kind,
                    guides: cluster.guides,
                    namesake: heading.namesake.map(LocationId::label),
                    members,
                    ..Branch::default()
                });
            }
            tree.tiers.push(tier);
        }
        tree
    }

    /// With no groups yet.
    pub(super) fn of_locations(members: &ByLocation<Member>, levels: Vec<&'a Level>, layers: &Layers) -> Self {
        let leaf = |member: &Member| Branch { kind: member.kind, guides: member.guides, ..Branch::default() };
        let leaves = [Branch::default()].into_iter().chain(members.values().iter().map(leaf)).collect();
        let centres = [Position::default()].into_iter().chain(members.values().iter().map(|it| it.centre)).collect();
        let reach_km = levels.iter().map(|level| layers.scale.km(level.overseas_km.map_or(0.0, |km| *km))).collect();
        Self { levels, reach_km, tiers: vec![leaves], centres, by_key: FxHashMap::default(), nameless: Vec::new() }
    }

    /// The key of the level at a height, if the map has one.
    pub fn level(&self, height: usize) -> Option<&'a str> {
        self.levels.get(height.checked_sub(1)?).map(|level| &*level.key)
    }

    pub fn height_of(&self, level: &str) -> Option<usize> {
        self.levels.iter().position(|known| *known.key == *level).map(|index| index + 1)
    }

    /// An empty group is found too.
    pub fn by_key(&self, key: &str) -> Option<Knot> {
        self.by_key.get(key).copied()
    }

    /// Those with members, from the lowest level up.
    pub fn groups(&self) -> impl Iterator<Item = Knot> {
        let of_tier = |height: usize| (0..self.tiers[height].len() as u32).map(move |index| Knot { height, index });
        (1..self.tiers.len()).flat_map(of_tier).filter(|&group| !self.is_empty(group))
    }

    pub fn is_empty(&self, knot: Knot) -> bool {
        knot.height > 0 && self[knot].members.is_empty()
    }

    pub fn parent(&self, knot: Knot) -> Option<Knot> {
        self[knot].parent.map(|index| Knot { height: knot.height + 1, index })
    }

    pub fn ancestor(&self, knot: Knot, height: usize) -> Option<Knot> {
        std::iter::successors(Some(knot), |&knot| self.parent(knot)).find(|knot| knot.height == height)
    }

    pub fn members(&self, group: Knot) -> Vec<Knot> {
        self[group].members.iter().map(|&index| Knot { height: group.height - 1, index }).collect()
    }

    /// The labels of all the locations under a knot.
    pub fn labels(&self, knot: Knot) -> Vec<u32> {
        match knot.height {
            0 => vec![knot.index],
            _ => self.members(knot).into_iter().flat_map(|member| self.labels(member)).collect(),
        }
    }

    pub fn christen(&mut self, group: Knot, key: String, name: String) {
        self.by_key.insert(key.clone(), group);
        self[group].key = key;
        self[group].name = name;
    }

    /// Takes a member out of its group, and that out of its own if it is left empty.
    pub(super) fn detach(&mut self, knot: Knot) {
        let Some(parent) = self.parent(knot) else { return };
        self[parent].members.retain(|&member| member != knot.index);
        if self.is_empty(parent) {
            self.detach(parent);
        }
    }

    pub fn attach(&mut self, knot: Knot, group: Knot) {
        if self.parent(knot) == Some(group) && self[group].members.contains(&knot.index) {
            return;
        }
        self.detach(knot);
        if let Some(above) = self.parent(group).filter(|_| self.is_empty(group)) {
            self.attach(group, above);
        }
        self[group].members.push(knot.index);
        self[knot].parent = Some(group.index);
    }

    /// A new group above a member, like it and with no members yet. It is in the group that is above the member's own.
    pub(super) fn sprout(&mut self, member: Knot) -> Knot {
        let height = member.height + 1;
        let parent = self.ancestor(member, height + 1).map(|knot| knot.index);
        let group = Branch { kind: self[member].kind, guides: self[member].guides, parent, ..Branch::default() };
        self.tiers[height].push(group);
        Knot { height, index: self.tiers[height].len() as u32 - 1 }
    }

    /// For a location that has no ground left.
    pub fn remove(&mut self, label: u32) {
        self.detach(Knot::location(label));
        self[Knot::location(label)].parent = None;
    }

    /// Refuses a member that cannot be in a group of a height and kind. `name` is what the recipe calls it.
    pub fn check_fit(&self, member: Knot, name: &str, height: usize, kind: Kind) -> Result<()> {
        let sort = |height: usize| self.level(height).unwrap_or("location");
        let Some(level) = self.level(height) else {
            return Err(Error::new(format!("the map has no level of groups above that of `{name}`")));
        };
        if member.height + 1 != height {
            let message = format!(
                "`{name}` is of the level {}, and each member of a {level} is of the level {}",
                sort(member.height),
                sort(height - 1)
            );
            return Err(Error::new(message));
        }
        match self[member].kind {
            own if own != kind => Err(Error::new(format!("`{name}` is {own}, and the group is {kind}"))),
            _ => Ok(()),
        }
    }

    pub fn move_by_hand(&mut self, member: Knot, group: Knot) {
        self.attach(member, group);
        self[member].is_pinned = true;
    }

    /// A group for an edit to fill, which starts with `first`.
    pub fn form(&mut self, first: Knot, key: &str, name: &str) -> Knot {
        let group = self.sprout(first);
        self[group].is_pinned = true;
        self.christen(group, key.into(), name.into());
        group
    }

    /// The rows of `groups.csv`.
    pub fn rows(&self, name: impl Fn(Knot) -> String) -> Vec<Group> {
        let row = |knot: Knot| {
            let branch = &self[knot];
            let mut group =
                Group::new(self.level(knot.height).unwrap_or_default(), &branch.key, name(knot), branch.kind);
            group.parent = self.parent_key(knot).into();
            group
        };
        self.groups().map(row).collect()
    }

    pub fn parent_key(&self, knot: Knot) -> &str {
        self.parent(knot).map_or("", |parent| &self[parent].key)
    }
}

impl std::ops::Index<Knot> for Tree<'_> {
    type Output = Branch;

    fn index(&self, knot: Knot) -> &Branch {
        &self.tiers[knot.height][knot.index as usize]
    }
}

impl std::ops::IndexMut<Knot> for Tree<'_> {
    fn index_mut(&mut self, knot: Knot) -> &mut Branch {
        &mut self.tiers[knot.height][knot.index as usize]
    }
}
